//! A diagnosis that probes a concept only in the cells that it hasn't verified.

use super::record::{Agreement, Record};
use super::{Diagnosis, Network};
use crate::networks::Id;

/// While no more than this share of all repeats are exceptions, one probe verifies a cell.
const NEGLIGIBLE_EXCEPTIONS: f64 = 0.02;
/// Each further share of this size calls for one more agreeing probe.
const EXCEPTIONS_PER_PROBE: f64 = 0.1;
/// A concept is erratic once it has this many exceptions, and a share of them this far above the rest.
const ERRATIC_EXCEPTIONS: u32 = 3;
const ERRATIC_EXCESS: f64 = 0.15;

/// Goes up from the inputs. Where a concept has verified the cell that its children's true values
/// pick, its own true value follows with no probe. Elsewhere it is probed, and learns the cell.
///
/// The class is always told. If a probe contradicts a verified cell, then the wiring or some probe
/// is at fault, and the concepts below are probed to find where. From then on it takes more probes
/// to verify a cell, and an erratic concept, which probably lacks an input, is probed every time.
#[derive(Clone, Default)]
pub struct ProbeWhenUnsure {
    /// One for each node.
    records: Vec<Record>,
}

/// What the diagnosis takes a node's value to be in the current example.
#[derive(Clone, Copy, Default)]
struct Deduction {
    value: u8,
    /// It could be neither probed nor deduced, so the value is only its learner's answer.
    is_guess: bool,
    /// Its probe contradicts what its cell had mostly given.
    is_surprise: bool,
}

impl Diagnosis for ProbeWhenUnsure {
    fn learn(&mut self, network: &mut Network) {
        self.records
            .resize_with(network.ids().len(), Record::default);
        let concepts = network.concepts();
        let mut deductions = self.deduce(network, &concepts);
        if deductions.iter().any(|deduction| deduction.is_surprise) {
            probe_below_surprises(network, &concepts, &deductions);
            deductions = self.deduce(network, &concepts);
        }
        for a in concepts {
            self.teach(network, a, &deductions);
        }
    }

    fn take_over(&mut self, a: Id, record: Record) {
        self.records[a] = record;
    }
}

impl ProbeWhenUnsure {
    /// Every node's value, from the inputs up, with a probe wherever it doesn't follow.
    fn deduce(&self, network: &mut Network, concepts: &[Id]) -> Vec<Deduction> {
        let observed = |id: Id| Deduction {
            value: network[id].last_value,
            ..Deduction::default()
        };
        let mut deductions: Vec<Deduction> = network.ids().map(observed).collect();
        let usual_exceptions = self.overall_agreement().share_of_exceptions();
        let lead_needed = lead_needed(usual_exceptions);
        let mut input = Vec::new();
        for &a in concepts {
            input.clear();
            input.extend(network[a].children.iter().map(|&n| deductions[n].value));
            let record = &self.records[a];
            let is_informed = !rests_on_guess(network, a, &deductions);
            let tally = record.cells.get(&input).filter(|_| is_informed);
            let is_reliable = !is_erratic(record.agreement, usual_exceptions);
            let verified = tally.filter(|tally| is_reliable && tally.lead >= lead_needed);
            let probed = if verified.is_none() || a == network.root() {
                network.probe(a)
            } else {
                network.probe_made(a)
            };
            let value = match (probed, verified) {
                // One probe doesn't outweigh a cell that would still be verified after it.
                (Some(_), Some(tally)) if tally.lead > lead_needed.max(2) => tally.leader,
                (Some(value), _) => value,
                (None, Some(tally)) => tally.leader,
                (None, None) => network.infer(a, &input),
            };
            deductions[a] = Deduction {
                value,
                is_guess: probed.is_none() && verified.is_none(),
                is_surprise: probed
                    .zip(tally)
                    .is_some_and(|(it, tally)| it != tally.leader),
            };
        }
        deductions
    }

    /// Records a concept's probe, if it had one, and teaches its learner the cell's leading value.
    fn teach(&mut self, network: &mut Network, a: Id, deductions: &[Deduction]) {
        let Some(probed) = network.probe_made(a) else {
            return;
        };
        let children = network[a].children.iter();
        let input: Vec<u8> = children.map(|&n| deductions[n].value).collect();
        if !rests_on_guess(network, a, deductions) {
            let leader = self.records[a].add(&input, probed);
            network.update(a, input, leader);
        } else if !self.records[a].cells.contains_key(&input) {
            // The cell may be the wrong one, so this verifies nothing.
            network.update(a, input, probed);
        }
    }

    fn overall_agreement(&self) -> Agreement {
        let mut overall = Agreement::default();
        for record in &self.records {
            overall.repeats += record.agreement.repeats;
            overall.exceptions += record.agreement.exceptions;
        }
        overall
    }
}

/// Probes the children of each surprising concept, and goes on down wherever a deduction was wrong.
fn probe_below_surprises(network: &mut Network, concepts: &[Id], deductions: &[Deduction]) {
    let mut is_suspect: Vec<bool> = deductions.iter().map(|it| it.is_surprise).collect();
    for &a in concepts.iter().rev() {
        if !is_suspect[a] {
            continue;
        }
        for n in network[a].children.clone() {
            let probed = network.probe(n);
            is_suspect[n] |= probed.is_some_and(|value| value != deductions[n].value);
        }
    }
}

fn rests_on_guess(network: &Network, a: Id, deductions: &[Deduction]) -> bool {
    network[a].children.iter().any(|&n| deductions[n].is_guess)
}

/// By how many probes a value must lead for its cell to be verified.
fn lead_needed(usual_exceptions: f64) -> u16 {
    let excess = (usual_exceptions - NEGLIGIBLE_EXCEPTIONS).max(0.0);
    1 + libm::ceil(excess / EXCEPTIONS_PER_PROBE) as u16
}

fn is_erratic(agreement: Agreement, usual_exceptions: f64) -> bool {
    agreement.exceptions >= ERRATIC_EXCEPTIONS
        && agreement.share_of_exceptions() > usual_exceptions + ERRATIC_EXCESS
}
