//! The fault finder: the survey that a mending learner makes, on a sample that is probed all at once.
//! It knows a variant's wiring and what the probes gave, and nothing of the target's wiring or tables.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inquiry::{Inquiry, series};
use super::{Measurement, Measurements};
use crate::curves::{Key, fingerprint};
use crate::networks::examples::{BLANK, Domain, Sample};
use crate::networks::experiment::Design;
use crate::networks::plain::Agreement;
use crate::networks::plain::mending::{Change, Memory, Mend, Nodes, Proof, Survey, Wiring};
use crate::networks::{Drawn, Error, Id, Lab, Quantity, Target};

const MAX_EXAMPLES: u64 = 10_000;
/// The survey ends after this many rounds, or once this many in a row have changed nothing.
const MAX_ROUNDS: u32 = 10;
const QUIET_ROUNDS: u32 = 2;

pub struct Finder {
    pub sample: Sample,
    domain: Arc<Domain>,
    design: Design,
}

/// All that the probes say about a variant's wiring.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub examples: u32,
    pub probes: u32,
    /// One for each concept that is in use, or would be once repaired. The likeliest suspect is first.
    pub concepts: Vec<Finding>,
    /// The repairs, in the order of their suspects.
    pub mends: Vec<Mend>,
    /// The two examples that show the first repair or, if there is none, the first contradiction.
    pub proof: Option<Proof>,
    /// The hierarchy with all the repairs.
    pub repaired: Drawn,
}

/// What the probes say about one concept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub node: Id,
    /// How its probes agree under its present children.
    pub agreement: Agreement,
    pub is_in_use: bool,
    /// False if it or one of its children is never observed.
    pub is_testable: bool,
    pub repair: Option<Change>,
}

impl Findings {
    /// None until the study's only series has been measured.
    pub fn of(measured: &Measurements) -> Option<&Self> {
        match measured.trial(0)? {
            Measurement::Finder(findings) => Some(findings),
            _ => None,
        }
    }
}

/// One trial of one series, which searches for one concept's children in each step.
pub(super) fn inquiry(
    lab: &Lab,
    domain: Arc<Domain>,
    variant: usize,
    examples: u32,
) -> Result<Inquiry<Measurement>, Error> {
    let finder = Arc::new(Finder::on(lab, domain.clone(), variant, examples)?);
    let noise = finder.design.method.noise.to_bits();
    let key = fingerprint(&(
        "finder",
        domain.key(),
        &finder.design.hierarchy,
        examples,
        noise,
    ));
    let seconds = 2e-6 * (domain.target.ids().len() * finder.sample.count) as f64;
    let mut plan = lab.plan(Vec::new());
    plan.series.push(series("", key, seconds));
    plan.trials = 1;
    Ok(Inquiry::new(plan, move |trial, _| {
        let mut search = FaultSearch::new(finder.clone(), trial);
        Box::new(move || Some(vec![Measurement::Finder(Box::new(search.step()?))]))
    }))
}

impl Finder {
    /// Probes every concept on the first examples of the first trial, with the variant's noise.
    pub fn new(lab: &Lab, variant: usize, examples: u32) -> Result<Self, Error> {
        lab.require_rows()?;
        Self::on(lab, Domain::new(lab)?, variant, examples)
    }

    fn on(lab: &Lab, domain: Arc<Domain>, variant: usize, examples: u32) -> Result<Self, Error> {
        Quantity::ExamplesToProbe.check(examples.into(), 2..=MAX_EXAMPLES)?;
        let design = lab.studied_design(&domain, variant)?;
        let available = domain.rows.as_ref().map_or(examples, |rows| rows.count);
        let sample = Sample::new(&domain, examples.min(available), design.method.noise)?;
        Ok(Self {
            sample,
            domain,
            design,
        })
    }
}

struct FaultSearch {
    finder: Arc<Finder>,
    memory: Memory,
    probes: u32,
    given: Wiring,
    survey: Survey,
    rounds: u32,
    quiet_rounds: u32,
}

impl FaultSearch {
    fn new(finder: Arc<Finder>, trial: Key) -> Self {
        let target = &finder.domain.target;
        let nodes = Nodes::of(target, trial);
        let mut memory = Memory::new(nodes.sizes.clone());
        let mut probes = 0;
        for example in 0..finder.sample.count {
            let value = |id| finder.sample.value(example, id);
            let values: Vec<u8> = target.ids().map(value).collect();
            probes += nodes.concepts().filter(|&id| values[id] != BLANK).count() as u32;
            memory.add(example as u32 + 1, &values);
        }
        let mut given = Wiring(vec![Vec::new(); nodes.sizes.len()]);
        for concept in finder.design.concepts() {
            given[concept.id].clone_from(&concept.children);
        }
        Self {
            survey: Survey::new(nodes, given.clone()),
            finder,
            memory,
            probes,
            given,
            rounds: 0,
            quiet_rounds: 0,
        }
    }

    /// Does a little of the survey. After the last step, gives the findings.
    fn step(&mut self) -> Option<Findings> {
        if self.survey.search_next(&self.memory).is_some() {
            return None;
        }
        self.rounds += 1;
        self.quiet_rounds += 1;
        if self.survey.conclude(&self.memory) {
            self.quiet_rounds = 0;
        }
        (self.rounds == MAX_ROUNDS || self.quiet_rounds == QUIET_ROUNDS).then(|| self.findings())
    }

    fn findings(&self) -> Findings {
        let repaired = &self.survey.wiring;
        let unsorted = Mend::between(&self.given, repaired, &self.memory);
        let concepts = self.concepts(&unsorted);
        let mend_of = |it: &Finding| {
            unsorted
                .iter()
                .find(|mend| mend.changes[0].concept == it.node)
        };
        let mends: Vec<Mend> = concepts.iter().filter_map(mend_of).cloned().collect();
        let suspect = concepts[0].node;
        let proof = match mends.first() {
            Some(mend) => mend.changes[0].proof.clone(),
            None if concepts[0].agreement.exceptions == 0 => None,
            None => Proof::of_contradiction(&self.memory, suspect, &self.given[suspect]),
        };
        let target = &self.finder.domain.target;
        let mut is_drawn = vec![false; repaired.0.len()];
        Findings {
            examples: self.memory.rows() as u32,
            probes: self.probes,
            repaired: draw(target, repaired, target.root(), &mut is_drawn),
            concepts,
            mends,
            proof,
        }
    }

    fn concepts(&self, mends: &[Mend]) -> Vec<Finding> {
        let target = &self.finder.domain.target;
        let in_use = self.given.in_use();
        let finding = |node: Id| {
            let mut changes = mends.iter().flat_map(|mend| &mend.changes);
            Finding {
                node,
                agreement: self.memory.agreement(node, &self.given[node]),
                is_in_use: in_use[node],
                is_testable: target[node].observed
                    && self.given[node].iter().all(|&id| target[id].observed),
                repair: changes.find(|change| change.concept == node).cloned(),
            }
        };
        // Of equal findings, the one nearer the root comes first.
        let concepts = target.ids().rev().filter(|&id| !target[id].is_input());
        let mut findings: Vec<Finding> = concepts.map(finding).collect();
        findings.retain(|finding| finding.is_in_use || finding.repair.is_some());
        findings.sort_by_key(|it| {
            Reverse((it.is_in_use, it.repair.is_some(), it.agreement.exceptions))
        });
        findings
    }
}

/// A wiring from one node down, as a scenario file writes it.
fn draw(target: &Target, wiring: &Wiring, id: Id, is_drawn: &mut [bool]) -> Drawn {
    let name = &target[id].name;
    if std::mem::replace(&mut is_drawn[id], true) {
        return Drawn::same(name);
    }
    let mut drawn = Drawn::leaf(name);
    for &child in &wiring[id] {
        drawn.children.push(draw(target, wiring, child, is_drawn));
    }
    drawn
}
