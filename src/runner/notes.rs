//! What a reader must be told about a job's numbers, besides their source.

use std::iter::repeat_n;

use crate::curves::{Plan, Series};
use crate::networks::{self, Scored, Study, Varied};
use crate::occam::{Faults, Variant};
use crate::scenario::Lab;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub fault_settings: Option<FaultSettings>,
    /// Whether the series are OCCAM's variants, whose names are keys that no user chose.
    pub are_names_keys: bool,
    /// How many cases an OCCAM lab has of its own.
    pub cases: usize,
    /// The variants whose random faults are drawn once and kept for every trial. Their intervals
    /// leave out how much another draw would differ.
    pub drawn_once: Vec<String>,
    /// For each series, whether it rests on such a variant.
    rests_on_one_draw: Vec<bool>,
    /// For each series, whether its learner mends the knowledge that it was given.
    mends: Vec<bool>,
}

/// The faults that a job adds in each trial.
#[derive(Clone, Debug, PartialEq)]
pub enum FaultSettings {
    /// Those of an OCCAM experiment, with the chance of a wrong outcome in a training case.
    Planted { faults: Faults, noise: f64 },
    /// What a sweep does to the variant with this name.
    Swept {
        variant: String,
        varied: Varied,
        scored: Scored,
    },
}

impl Notes {
    /// The notes on a lab's own experiment.
    pub fn of_lab(lab: &Lab, plan: &Plan) -> Self {
        match lab {
            Lab::Networks(lab) => Self::of_variants(lab, plan, 0..lab.variants.len()),
            Lab::Occam(lab) => Self {
                fault_settings: lab
                    .experiment
                    .as_ref()
                    .map(|design| FaultSettings::Planted {
                        faults: design.faults,
                        noise: design.noise,
                    }),
                are_names_keys: true,
                cases: lab.cases.len(),
                mends: plan.series.iter().map(is_repaired_theory).collect(),
                ..Self::default()
            },
        }
    }

    pub fn of_study(lab: &networks::Lab, study: Study, plan: &Plan) -> Self {
        let series = plan.series.len();
        match study {
            Study::Floor => Self::of_variants(lab, plan, 0..series),
            Study::Sensitivity { variant, .. } => {
                Self::of_variants(lab, plan, repeat_n(variant, series))
            }
            Study::Sweep {
                variant,
                varied,
                scored,
            } => Self {
                fault_settings: Some(FaultSettings::Swept {
                    variant: lab.variants[variant].name.clone(),
                    varied,
                    scored,
                }),
                // Its series are named after what it varies, whatever the variant does about that.
                mends: Vec::new(),
                ..Self::of_variants(lab, plan, repeat_n(variant, series))
            },
            // The finder gives no interval.
            Study::Finder { .. } => Self::default(),
        }
    }

    /// `variants` gives the variant behind each series.
    fn of_variants(
        lab: &networks::Lab,
        plan: &Plan,
        variants: impl Iterator<Item = usize>,
    ) -> Self {
        let mut notes = Self::default();
        for variant in variants.map(|variant| &lab.variants[variant]) {
            // One trial has no interval to qualify.
            let is_drawn_once = variant.has_random_fault() && plan.trials > 1;
            notes.rests_on_one_draw.push(is_drawn_once);
            notes.mends.push(variant.method.mend);
            if is_drawn_once && !notes.drawn_once.contains(&variant.name) {
                notes.drawn_once.push(variant.name.clone());
            }
        }
        notes
    }

    pub fn is_empty(&self) -> bool {
        self.fault_settings.is_none() && self.drawn_once.is_empty()
    }

    /// Whether a series' learner mends the knowledge that it was given.
    pub fn mends(&self, series: usize) -> bool {
        self.mends.get(series) == Some(&true)
    }

    /// Whether a series rests on a variant whose random fault is drawn once.
    pub fn rests_on_one_draw(&self, series: usize) -> bool {
        self.rests_on_one_draw.get(series) == Some(&true)
    }
}

fn is_repaired_theory(series: &Series) -> bool {
    let left_alone = [Variant::Correct, Variant::Faulty, Variant::Written];
    left_alone.iter().all(|it| it.name() != series.name)
}
