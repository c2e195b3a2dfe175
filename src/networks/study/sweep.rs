//! The sweep: how a variant's error changes with more random faults, more noise or more probing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inquiry::{Inquiry, series};
use super::unharmed::{Retraining, Unharmed};
use crate::curves::{Key, Point, Score, fingerprint};
use crate::networks::{Error, FaultKind, Hierarchy, Lab, Method, Quantity};

const MAX_FAULTS: u64 = 100;
/// The kinds of fault that a sweep has a series for.
const SWEPT: [FaultKind; 3] = [FaultKind::Ablate, FaultKind::Prune, FaultKind::Move];

/// What changes from one point of a sweep to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Varied {
    /// The number of further faults, from none to the most. Each kind of fault has a curve.
    Faults {
        most: u32,
    },
    Share(Share),
}

/// One of the shares in a [`Method`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Share {
    Noise,
    Probed,
}

impl Share {
    /// Its value at each point of a sweep. The first few per cent make the most difference.
    pub fn percents(self) -> &'static [u32] {
        match self {
            Self::Noise => &[0, 2, 5, 10, 15, 20, 30, 40, 50],
            Self::Probed => &[0, 2, 5, 10, 20, 35, 50, 75, 100],
        }
    }

    fn method_at(self, point: usize, mut method: Method) -> Method {
        let share = f64::from(self.percents()[point]) / 100.0;
        match self {
            Self::Noise => method.noise = share,
            Self::Probed => method.probed = share,
        }
        method
    }
}

/// The examples that a score is taken over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Scored {
    AllExamples,
    LastBlock,
}

/// What one curve of a sweep changes.
#[derive(Clone, Copy, Hash)]
enum Change {
    Fault(FaultKind),
    Share(Share),
}

/// Every point of a curve is at the end of a training of its own, on the same examples.
pub(super) fn inquiry(
    lab: &Lab,
    unharmed: Arc<Unharmed>,
    varied: Varied,
    scored: Scored,
) -> Result<Inquiry<Score>, Error> {
    let (changes, points) = match varied {
        Varied::Faults { most } => {
            Quantity::SweptFaults.check(most.into(), 1..=MAX_FAULTS)?;
            (SWEPT.map(Change::Fault).to_vec(), most as usize + 1)
        }
        Varied::Share(share) => (vec![Change::Share(share)], share.percents().len()),
    };
    let point = match scored {
        Scored::AllExamples => Point {
            examples: lab.examples,
            tested: lab.examples,
        },
        Scored::LastBlock => unharmed.last_block,
    };
    let mut plan = lab.plan(vec![point; points]);
    for &change in &changes {
        let key = fingerprint(&(unharmed.key, unharmed.hierarchy(), change, points, scored));
        plan.series.push(match change {
            Change::Fault(kind) => {
                let seconds = 2.0 * unharmed.seconds * points as f64;
                series(&kind.to_string(), key, seconds)
            }
            Change::Share(share) => {
                let method_at = |point| share.method_at(point, unharmed.method());
                let seconds = (0..points).map(|point| unharmed.seconds_with(method_at(point)));
                series(&share.to_string(), key, seconds.sum())
            }
        });
    }
    plan.check_size()?;
    Ok(Inquiry::new(plan, move |trial, series| {
        let hierarchy = unharmed.hierarchy().clone();
        let change = changes[series];
        let mut sweep = Sweep {
            training: match change {
                Change::Fault(_) => unharmed.retrain(hierarchy.clone(), trial),
                Change::Share(share) => {
                    unharmed.retrain_by(share.method_at(0, unharmed.method()), trial)
                }
            },
            unharmed: unharmed.clone(),
            change,
            scored,
            trial,
            hierarchy,
            points,
            scores: Vec::new(),
        };
        Box::new(move || sweep.advance())
    }))
}

/// One trial of one curve. It trains a new network for each point, and draws its own faults.
struct Sweep {
    unharmed: Arc<Unharmed>,
    change: Change,
    scored: Scored,
    trial: Key,
    hierarchy: Hierarchy,
    training: Retraining,
    points: usize,
    scores: Vec<Score>,
}

impl Sweep {
    fn advance(&mut self) -> Option<Vec<Score>> {
        let retrained = self.training.train_a_while()?;
        let score = match self.scored {
            Scored::AllExamples => retrained.all_examples,
            Scored::LastBlock => retrained.last_block,
        };
        self.scores.push(score);
        if self.scores.len() < self.points
            && let Some(training) = self.next_training()
        {
            self.training = training;
            return None;
        }
        // Once no more faults can be made, the last result stands.
        self.scores.resize(self.points, score);
        Some(std::mem::take(&mut self.scores))
    }

    fn next_training(&mut self) -> Option<Retraining> {
        let unharmed = &self.unharmed;
        let point = self.scores.len();
        match self.change {
            Change::Fault(kind) => {
                let key = self.trial.with(point as u64);
                self.hierarchy
                    .apply_at_random(unharmed.target(), kind, key)
                    .ok()?;
                Some(unharmed.retrain(self.hierarchy.clone(), self.trial))
            }
            Change::Share(share) => {
                let method = share.method_at(point, unharmed.method());
                Some(unharmed.retrain_by(method, self.trial))
            }
        }
    }
}
