//! What a fault cost.

use super::Cause;
use crate::curves::{Curve, Difference, Point, Score};
use crate::networks::{Hierarchy, Lab, Target, Variant};

/// How a variant did beside the intact learner and the guess, trial by trial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub last_block: Point,
    /// The variant's error in that block.
    pub error: f64,
    /// The guess's error there.
    pub guess_error: f64,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// It is the intact learner, which makes this many mistakes in a trial.
    Intact { mistakes: f64 },
    /// It has the intact learner's very scores.
    SameScores,
    Different {
        /// Its mistakes beyond the intact learner's.
        extra: Difference,
        /// The intact learner's error in the last block.
        intact_error: f64,
        /// How far its own error is above the guess's there, unless it is the guess.
        above_guess: Option<Difference>,
    },
}

impl Verdict {
    /// The curves must be from one run, in which series that learn alike share a curve.
    pub fn new(variant: &Curve, intact: &Curve, guess: &Curve) -> Self {
        let last = variant.points().len() - 1;
        let outcome = if std::ptr::eq(variant, intact) {
            Outcome::Intact {
                mistakes: intact.mean(1, &Score::mistakes_in).mean,
            }
        } else if variant.trials().eq(intact.trials()) {
            Outcome::SameScores
        } else {
            let is_guess = std::ptr::eq(variant, guess);
            Outcome::Different {
                extra: Difference::in_mistakes(variant, intact),
                intact_error: intact.error(last).mean,
                above_guess: (!is_guess).then(|| Difference::in_error(variant, guess, last)),
            }
        };
        Self {
            last_block: variant.points()[last],
            error: variant.error(last).mean,
            guess_error: guess.error(last).mean,
            outcome,
        }
    }

    /// What is to blame for the variant's extra mistakes. Nothing is, unless it clearly makes some
    /// and differs from the intact learner only in its hierarchy. A random fault stays a puzzle.
    pub fn causes(&self, lab: &Lab, target: &Target, variant: &Variant) -> Vec<Cause> {
        let Outcome::Different { extra, .. } = self.outcome else {
            return Vec::new();
        };
        let is_costly = extra.estimate.is_clear() && !extra.favours_first();
        let is_explicable =
            variant.method == lab.usual_method() && !variant.guess && !variant.has_random_fault();
        match Hierarchy::new(target, variant) {
            Ok(hierarchy) if is_costly && is_explicable => {
                Cause::all(target, &hierarchy, variant.method)
            }
            _ => Vec::new(),
        }
    }
}
