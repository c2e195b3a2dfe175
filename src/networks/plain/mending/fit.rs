//! How well some children explain a concept's probes.
//!
//! The remembered examples are taken in order, and each repeat of a cell is predicted from the
//! cell's earlier probes. Evidence is how much likelier that makes the probes than guessing from how
//! common each value is. All evidence is a natural logarithm, so 3 means odds of 20 to 1. A needless
//! child loses evidence by making repeats rarer, and a missing one by making exceptions.

use libm::{log, pow, sqrt};

use super::memory::{Cells, Memory, NO_CELL};
use crate::networks::Id;
use crate::networks::examples::BLANK;
use crate::networks::plain::record::{Agreement, Tally};

/// The share of exceptions that is allowed for even when the probes seem to be true.
const LEAST_EXCEPTIONS: f64 = 1e-4;
/// The most evidence that a fit loses by having more exceptions than wrong probes would make.
const UNEXPLAINED: f64 = 40.0;
/// A fit tells of the noise only if it has at most this share of exceptions.
const TELLING_EXCEPTIONS: f64 = 0.4;
/// Luck may have spared the fits so many exceptions in all, up to this share of their probes.
const UNSEEN_EXCEPTIONS: f64 = 8.0;
const MOST_UNSEEN: f64 = 0.1;
/// The noise is taken to be this much more than it seems, since some concepts suffer more from it.
const ALLOWANCE: f64 = 1.4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    pub agreement: Agreement,
    /// Minus the log-likelihood that guessing would give the same hits and exceptions.
    surprise: f64,
    /// The probes that each repeat rests on: the concept's own, and one for each concept under it.
    probes: u32,
}

impl Fit {
    /// The evidence, if exceptions may come at any rate.
    pub fn evidence(&self) -> f64 {
        self.evidence_at(self.agreement.share_of_exceptions())
    }

    fn evidence_at(&self, share: f64) -> f64 {
        let share = share.clamp(LEAST_EXCEPTIONS, 1.0 - LEAST_EXCEPTIONS);
        let exceptions = f64::from(self.agreement.exceptions);
        let hits = f64::from(self.agreement.repeats) - exceptions;
        self.surprise + hits * log(1.0 - share) + exceptions * log(share)
    }

    fn probes_tested(&self) -> f64 {
        f64::from(self.agreement.repeats * self.probes)
    }
}

/// A share of exceptions that each probe causes. The learner isn't told the true noise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Noise(f64);

/// What the probes say of their own noise.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoiseEstimate {
    pub likely: Noise,
    /// As much as can't yet be ruled out. A concept's present children get the benefit of it.
    pub possible: Noise,
}

impl NoiseEstimate {
    /// Judges from one good fit for each concept. Wrong probes strike every concept and wrong wiring
    /// only some, so it takes the median, but no more than the steadiest concept leaves room for.
    pub fn from(fits: impl Iterator<Item = Fit>) -> Self {
        let mut shares: Vec<f64> = Vec::new();
        let mut ceiling: f64 = 1.0;
        let mut probes = 0.0;
        for fit in fits.filter(|fit| fit.agreement.share_of_exceptions() <= TELLING_EXCEPTIONS) {
            let exceptions = f64::from(fit.agreement.exceptions);
            let share = exceptions / fit.probes_tested();
            shares.insert(shares.partition_point(|&less| less < share), share);
            let most_exceptions = exceptions + 3.0 * sqrt(exceptions) + 4.0;
            ceiling = ceiling.min(most_exceptions / f64::from(fit.agreement.repeats));
            probes += fit.probes_tested();
        }
        let median = shares.get(shares.len().saturating_sub(1) / 2);
        let likely = median.map_or(0.0, |median| median.min(ceiling));
        let unseen = (UNSEEN_EXCEPTIONS / probes).min(MOST_UNSEEN);
        Self {
            likely: Noise(likely),
            possible: Noise(likely + unseen),
        }
    }
}

impl Noise {
    pub fn is_none(self) -> bool {
        self.0 == 0.0
    }

    /// The share of exceptions to expect where each repeat rests on this many probes.
    pub fn exceptions(self, probes: u32) -> f64 {
        1.0 - pow(1.0 - ALLOWANCE * self.0, probes.into())
    }

    /// Whether wrong probes could well account for all of a fit's exceptions.
    pub fn explains(self, fit: &Fit) -> bool {
        let expected = f64::from(fit.agreement.repeats) * self.exceptions(fit.probes);
        f64::from(fit.agreement.exceptions) <= expected + 2.0 * sqrt(expected)
    }

    /// A fit's evidence, less what it loses by having more exceptions than this noise would make.
    pub fn score(self, fit: &Fit) -> f64 {
        let share = fit.agreement.share_of_exceptions();
        let as_noise = fit.evidence_at(share.min(self.exceptions(fit.probes)));
        as_noise.max(fit.evidence() - UNEXPLAINED)
    }
}

impl Memory {
    /// How far a concept's probes agree with each other, if it has these children.
    pub fn agreement(&self, concept: Id, children: &[Id]) -> Agreement {
        let is_concept = vec![false; self.sizes().len()];
        let judge = Judge::new(self, &is_concept, concept);
        judge.fit(children).agreement
    }
}

/// Measures the fit of any children to one concept.
pub struct Judge<'a> {
    pub memory: &'a Memory,
    pub concept: Id,
    /// The concept's value in each row.
    pub outputs: Vec<u8>,
    is_concept: &'a [bool],
    /// For each value, how surprising it is that a guess of it is right, and that one is wrong.
    if_right: Vec<f64>,
    if_wrong: Vec<f64>,
}

impl<'a> Judge<'a> {
    pub fn new(memory: &'a Memory, is_concept: &'a [bool], concept: Id) -> Self {
        let outputs: Vec<u8> = memory.column(concept).collect();
        // Half a count each keeps a value that hasn't turned up possible.
        let mut counts = vec![0.5; memory.sizes()[concept]];
        for &output in outputs.iter().filter(|&&output| output != BLANK) {
            counts[usize::from(output)] += 1.0;
        }
        let total: f64 = counts.iter().sum();
        Self {
            memory,
            concept,
            outputs,
            is_concept,
            if_right: counts.iter().map(|count| -log(count / total)).collect(),
            if_wrong: counts
                .iter()
                .map(|count| -log(1.0 - count / total))
                .collect(),
        }
    }

    pub fn fit(&self, children: &[Id]) -> Fit {
        self.fit_of_cells(children, &self.memory.cells(self.concept, children))
    }

    /// The same, where the children's cells are already known.
    pub fn fit_of_cells(&self, children: &[Id], cells: &Cells) -> Fit {
        let probed_children = children.iter().filter(|&&id| self.is_concept[id]).count();
        let mut fit = Fit {
            probes: 1 + probed_children as u32,
            ..Fit::default()
        };
        let mut tallies = vec![Tally::default(); cells.count];
        let mut cells_seen = 0;
        for (&cell, &output) in cells.of_row.iter().zip(&self.outputs) {
            if cell == NO_CELL {
                continue;
            }
            let tally = &mut tallies[usize::from(cell)];
            if cell == cells_seen {
                cells_seen += 1;
            } else if output == tally.leader {
                fit.agreement.repeats += 1;
                fit.surprise += self.if_right[usize::from(output)];
            } else {
                fit.agreement.repeats += 1;
                fit.agreement.exceptions += 1;
                fit.surprise += self.if_wrong[usize::from(tally.leader)];
            }
            tally.add(output);
        }
        fit
    }
}
