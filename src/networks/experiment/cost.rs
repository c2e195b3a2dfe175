//! Rough guesses at what one trial of a variant needs, to pace the work and to refuse too much.

use super::Design;
use crate::networks::batched::LearnerCost;
use crate::networks::plain::{MAX_REMEMBERED_EXAMPLES, mending, neural, soft};
use crate::networks::{Concept, DiagnosisKind, Hierarchy, LearnerKind, Target};

pub struct Cost {
    pub seconds: f64,
    /// The most that its learners could store.
    pub bytes: f64,
}

impl Cost {
    /// The cost of drawing a trial's examples, and of some learners that learn from them.
    pub fn of_trial(
        target: &Target,
        examples: u32,
        learners: impl Iterator<Item = LearnerCost>,
    ) -> Self {
        let mut nanoseconds = 0.2 * target.ids().len() as f64;
        let mut bytes = 0.0;
        for learner in learners {
            nanoseconds += learner.nanoseconds;
            bytes += learner.bytes;
        }
        Self {
            seconds: nanoseconds * f64::from(examples) / 1e9,
            bytes,
        }
    }
}

/// A plain learner is taken to store every input that it meets, and to search them all each time.
pub fn of_plain_learner(target: &Target, concept: &Concept, examples: u32) -> LearnerCost {
    let stored = f64::from(examples).min(target.cells(&concept.children));
    let fan_in = concept.children.len() as f64;
    LearnerCost {
        nanoseconds: 100.0 + stored * (2.0 + fan_in / 8.0),
        bytes: stored * (64.0 + fan_in),
    }
}

/// What probing when unsure and mending need, beyond the learners that a design starts with.
pub fn of_diagnosis(target: &Target, design: &Design, examples: u32) -> Vec<LearnerCost> {
    // A record of each cell takes about as much room as a learner, and is never searched.
    let record = |concept: &Concept| LearnerCost {
        nanoseconds: 150.0,
        ..of_plain_learner(target, concept, examples)
    };
    let mut costs = Vec::new();
    if design.method.diagnosis == DiagnosisKind::Unsure {
        costs.extend(design.concepts().iter().map(record));
    }
    if !design.method.mend {
        return costs;
    }
    costs.extend(design.concepts().iter().map(record));
    // It is taken to end with the true concepts, each with a learner and both kinds of record.
    let mended = Hierarchy::intact_for(target, design.method).learners(target);
    for concept in &mended {
        let learner = of_plain_learner(target, concept, examples);
        costs.push(LearnerCost {
            bytes: 3.0 * learner.bytes,
            ..learner
        });
    }
    // Its surveys take longer with more nodes, and about as long in all as its doubts last.
    let nodes = target.ids().len() as f64;
    let remembered = f64::from(examples).min(mending::MAX_REMEMBERED as f64);
    let surveys = mended.len() as f64 * remembered * (1_500.0 + 30.0 * nodes);
    costs.push(LearnerCost {
        nanoseconds: surveys / f64::from(examples),
        bytes: 2.0 * remembered * (nodes + 16.0) + 1_000.0 * nodes,
    });
    costs
}

/// What soft tables or neural nodes need, all together. Soft tables are taken never to fit the
/// examples perfectly, although they rest once they do.
pub fn of_joint_fit(target: &Target, design: &Design, examples: u32) -> LearnerCost {
    let concepts = design.concepts();
    let nodes = target.ids().len() as f64;
    let remembered = f64::from(examples).min(MAX_REMEMBERED_EXAMPLES as f64);
    let fit = if design.method.learner == LearnerKind::Soft && soft::check(target, concepts).is_ok()
    {
        of_soft_tables(target, design, examples)
    } else {
        of_neural_nodes(target, concepts, examples)
    };
    LearnerCost {
        nanoseconds: fit.nanoseconds + 60.0 * nodes + 400.0 * concepts.len() as f64,
        bytes: fit.bytes + 2.0 * nodes * remembered,
    }
}

fn of_soft_tables(target: &Target, design: &Design, examples: u32) -> LearnerCost {
    let entries = soft::entries(target, design.concepts());
    // Examples share most of their sums, so a round does those of only a few dozen.
    let round = if design.has_hidden_concepts() && design.concepts().len() > 1 {
        (entries * f64::from(examples.min(50))).min(soft::MAX_WORK_IN_A_ROUND as f64)
    } else {
        0.0
    };
    LearnerCost {
        nanoseconds: soft::most_work(round, examples) / f64::from(examples),
        bytes: 60.0 * entries + 32.0 * round,
    }
}

fn of_neural_nodes(target: &Target, concepts: &[Concept], examples: u32) -> LearnerCost {
    let mut wires_and_values = 0;
    let mut layers = 0;
    for concept in concepts {
        let values = target[concept.id].values.count();
        wires_and_values += concept.children.len() + values;
        layers += target.sizes(&concept.children).iter().sum::<usize>() + values;
    }
    let steps = 1 + neural::rehearsals(wires_and_values, examples.div_ceil(2) as usize);
    LearnerCost {
        nanoseconds: (steps * (15 * wires_and_values + layers)) as f64,
        bytes: 256.0 * layers as f64,
    }
}
