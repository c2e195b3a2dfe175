//! Rough guesses at what this engine needs for one trial. They pace the work, and decide no result.

use super::learner;
use crate::networks::{Concept, DiagnosisKind, Distance, LearnerKind, Method, Target};

/// What one concept's learner needs.
pub struct LearnerCost {
    /// The time for each example.
    pub nanoseconds: f64,
    /// The most that it could store.
    pub bytes: f64,
}

pub fn cost(target: &Target, concept: &Concept, method: &Method, examples: u32) -> LearnerCost {
    let space = learner::space(target, &concept.children, method, examples);
    let examples = f64::from(examples);
    let stored = examples.min(target.cells(&concept.children));
    let fan_in = concept.children.len() as f64;
    let k = f64::from(method.k);
    let mut cost = if method.learner != LearnerKind::Nearest {
        let values = target[concept.id].values.count() as f64;
        // A small counting table has room for all its counts from the start.
        let counted = match (method.learner, space.tabled) {
            (LearnerKind::Counting, Some(cells)) => cells as f64,
            _ => stored,
        };
        LearnerCost {
            nanoseconds: if space.tabled.is_some() {
                4.0
            } else {
                60.0 + 4.0 * fan_in
            },
            bytes: 24.0 * stored + 4.0 * values * counted,
        }
    } else if space.tabled.is_some() {
        LearnerCost {
            nanoseconds: (2.0 + stored * stored / examples / 4.0) * k,
            bytes: stored * 4.0 * k,
        }
    } else {
        let values = space.sizes().sum::<usize>() as f64;
        let is_ordinal = method.distance == Distance::Ordinal;
        let questions = if is_ordinal { values - fan_in } else { fan_in };
        let bitmaps = if is_ordinal { 2.0 * values } else { values };
        LearnerCost {
            nanoseconds: (questions + 4.0) * (3.0 + stored / 400.0) + 30.0 * (k.min(stored) - 1.0),
            bytes: stored * (bitmaps / 8.0 + 1.0),
        }
    };
    // Such a network can't skip the examples that it gets right, or gets few of them right.
    if method.diagnosis == DiagnosisKind::Every || method.noise > 0.0 {
        cost.nanoseconds += 10.0;
    }
    cost
}
