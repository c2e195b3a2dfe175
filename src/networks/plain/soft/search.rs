//! The M-step, and restarts. EM often settles on tables that are only better than their neighbours,
//! so four fits run side by side, one in each lane of a SIMD vector. The leader carries on from where
//! it was. The others start at random, and have some rounds in which to become likelier than it.

use std::rc::Rc;

use wide::f32x4;

use super::circuit::Circuit;
use super::layout::{Layout, entry_count};
use crate::curves::Stream;
use crate::networks::plain::quad::{Quad, everywhere, load, store};

const FITS: usize = 4;
/// The rounds between one contest and the next.
const ROUNDS_IN_A_CONTEST: u32 = 60;
/// The log-likelihood by which a fit must beat the leader, so that equals don't keep trading places.
const WINNING_MARGIN: f32 = 0.5;
/// Added to every count, so that no chance falls to zero, from which it could never rise.
const PRIOR_COUNT: f32 = 0.03;
/// Each step of EM is taken twice over, but the second changes no chance by more than this factor.
const MAX_OVERSHOOT: f32 = 4.0;

#[derive(Clone)]
pub struct Search {
    /// The chance in every entry of every table, in each fit.
    tables: Rc<Vec<Quad>>,
    /// How often probes have shown each entry to be used. These counts are never forgotten.
    taught: Rc<Vec<f32>>,
    leader: usize,
    rounds_left: u32,
    random: Stream,
    /// Whether the leader may get some example wrong.
    pub has_misfits: bool,
}

impl Search {
    pub fn new(layouts: &[Layout], random: Stream) -> Self {
        let entries = entry_count(layouts);
        let mut search = Self {
            tables: Rc::new(vec![[0.0; FITS]; entries]),
            taught: Rc::new(vec![0.0; entries]),
            leader: 0,
            rounds_left: ROUNDS_IN_A_CONTEST,
            random,
            has_misfits: true,
        };
        for fit in 0..FITS {
            search.restart(layouts, fit);
        }
        search
    }

    pub fn teach(&mut self, entry: usize) {
        Rc::make_mut(&mut self.taught)[entry] += 1.0;
    }

    /// One round of EM in every fit.
    pub fn round(&mut self, layouts: &[Layout], circuit: &mut Circuit) {
        circuit.forward(&self.tables);
        circuit.backward();
        self.rounds_left -= 1;
        if self.rounds_left == 0 {
            self.hold_contest(layouts, circuit);
            self.rounds_left = ROUNDS_IN_A_CONTEST;
        } else {
            self.maximize(layouts, circuit);
        }
    }

    /// After a round, how often each entry of a table was used, as the leader sees it.
    pub fn leaders_counts(&self, layout: &Layout, circuit: &Circuit) -> Vec<f32> {
        let count = |entry| circuit.count(entry).to_array()[self.leader] + self.taught[entry];
        layout.entries.clone().map(count).collect()
    }

    fn maximize(&mut self, layouts: &[Layout], circuit: &Circuit) {
        let tables = Rc::make_mut(&mut self.tables);
        let count = |entry| circuit.count(entry) + everywhere(self.taught[entry] + PRIOR_COUNT);
        for layout in layouts {
            for cell in layout.entries.clone().step_by(layout.values) {
                let entries = cell..cell + layout.values;
                let mut examples = f32x4::ZERO;
                for entry in entries.clone() {
                    examples += count(entry);
                }
                let mut total = f32x4::ZERO;
                for entry in entries.clone() {
                    let chance = overshoot(load(&tables[entry]), count(entry) / examples);
                    store(&mut tables[entry], chance);
                    total += chance;
                }
                for chance in &mut tables[entries] {
                    store(chance, load(chance) / total);
                }
            }
        }
    }

    /// The likeliest fit takes the lead, and the others start again.
    fn hold_contest(&mut self, layouts: &[Layout], circuit: &Circuit) {
        let mut scores = self.log_likelihoods(circuit);
        scores[self.leader] += WINNING_MARGIN;
        for fit in 0..FITS {
            if scores[fit] > scores[self.leader] {
                self.leader = fit;
            }
        }
        let leader = self.leader;
        self.has_misfits = circuit.told().any(|(chances, _)| chances[leader] < 0.5);
        for fit in (0..FITS).filter(|&fit| fit != leader) {
            self.restart(layouts, fit);
        }
    }

    fn log_likelihoods(&self, circuit: &Circuit) -> Quad {
        let mut sums = [0.0; FITS];
        let mut add = |chances: &Quad, times: f32| {
            for (sum, &chance) in sums.iter_mut().zip(chances) {
                *sum += times * libm::logf(chance);
            }
        };
        for (chances, times) in circuit.told() {
            add(chances, times as f32);
        }
        for (chances, &times) in self.tables.iter().zip(&*self.taught) {
            if times > 0.0 {
                add(chances, times);
            }
        }
        sums
    }

    /// Gives one fit random tables.
    fn restart(&mut self, layouts: &[Layout], fit: usize) {
        let tables = Rc::make_mut(&mut self.tables);
        for layout in layouts {
            for cell in tables[layout.entries.clone()].chunks_mut(layout.values) {
                let mut total = 0.0;
                for chances in &mut *cell {
                    chances[fit] = (1 + self.random.below(1_024)) as f32;
                    total += chances[fit];
                }
                for chances in cell {
                    chances[fit] /= total;
                }
            }
        }
    }
}

/// Goes as far again as a step of EM went, since its steps are slow and mostly in one direction.
#[inline(always)]
fn overshoot(before: f32x4, after: f32x4) -> f32x4 {
    let factor = (after / before).fast_min(everywhere(MAX_OVERSHOOT));
    after * factor.fast_max(everywhere(1.0 / MAX_OVERSHOOT))
}
