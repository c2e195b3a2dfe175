//! The outline of an experiment, which is known before it runs.

use super::draw::Split;
use super::error::ExperimentError;
use crate::curves::{Plan, Point, Role, Series, fingerprint};
use crate::occam::document::{Design, Lab, TestOn, Variant};

/// The `source` of results on generated domains.
const GENERATED: &str = "generated domains";
/// The `source` of results on a lab's own cases, unless they come from a file.
pub const OWN_CASES: &str = "cases";

/// How large the domain of each trial is.
struct Counts {
    rules: u32,
    training: u32,
    held_back: u32,
}

impl Counts {
    fn of(lab: &Lab, design: &Design) -> Self {
        if let Some(generator) = design.generate {
            return Self {
                rules: generator.chains * generator.steps,
                training: generator.cases,
                held_back: generator.held_back,
            };
        }
        let split = Split::new(lab);
        Self {
            rules: lab.rules.len() as u32,
            training: split.training.len() as u32,
            held_back: split.held_back.len() as u32,
        }
    }
}

/// The plan for a checked lab.
pub fn plan(lab: &Lab, design: &Design) -> Result<Plan, ExperimentError> {
    let counts = Counts::of(lab, design);
    let points = points(design, &counts)?;
    let contents = contents_key(lab, design);
    let series = |&variant: &Variant| Series {
        name: variant.name().into(),
        role: if variant == Variant::Correct {
            Role::Correct
        } else {
            Role::Subject
        },
        key: fingerprint(&(contents, variant)),
        seconds: seconds_for_a_trial(variant, design, &counts, &points),
        implied: false,
    };
    Ok(Plan {
        source: source(lab, design).into(),
        seed: design.seed,
        trials: design.trials,
        series: design.variants.iter().map(series).collect(),
        points,
    })
}

fn source<'a>(lab: &'a Lab, design: &Design) -> &'a str {
    if design.generate.is_some() {
        GENERATED
    } else if lab.source.is_empty() {
        OWN_CASES
    } else {
        &lab.source
    }
}

/// A fingerprint of all that decides a trial's scores, apart from the variant.
fn contents_key(lab: &Lab, design: &Design) -> u64 {
    let settings = Design {
        trials: 0,
        variants: Vec::new(),
        ..design.clone()
    };
    // The settings hold fractions, which can be printed exactly but not hashed.
    let settings = format!("{settings:?}");
    let Lab {
        domain,
        kinds,
        rules,
        parties,
        cases,
        support,
        ..
    } = lab;
    fingerprint(&(settings, domain, kinds, rules, parties, cases, support))
}

/// A rough guess, by which the runner shares out its work.
fn seconds_for_a_trial(
    variant: Variant,
    design: &Design,
    counts: &Counts,
    points: &[Point],
) -> f64 {
    const SECONDS_FOR_A_CASE: f64 = 2e-6;
    const MORE_FOR_EACH_RULE: f64 = 1e-7;
    const NEAREST_IS_SLOWER_BY: f64 = 10.0;
    let folds = if design.test_on == TestOn::LeaveOneOut {
        counts.training
    } else {
        1
    };
    let learnt = points.last().map_or(0, |point| point.examples);
    let tested: f64 = points.iter().map(|point| f64::from(point.tested)).sum();
    let cases = f64::from(learnt) * f64::from(folds) + tested;
    let seconds = cases * (SECONDS_FOR_A_CASE + MORE_FOR_EACH_RULE * f64::from(counts.rules));
    if variant == Variant::Nearest {
        seconds * NEAREST_IS_SLOWER_BY
    } else {
        seconds
    }
}

fn points(design: &Design, counts: &Counts) -> Result<Vec<Point>, ExperimentError> {
    let Counts {
        training,
        held_back,
        ..
    } = *counts;
    if training < 2 {
        return Err(ExperimentError::TooFewCases);
    }
    if design.test_on == TestOn::LeaveOneOut {
        return Ok(vec![Point {
            examples: training - 1,
            tested: training,
        }]);
    }
    if design.test_on == TestOn::HeldBack && held_back == 0 {
        return Err(ExperimentError::NothingHeldBack);
    }

    let examples = if design.examples.is_empty() {
        even_spread(counts)
    } else {
        design.examples.clone()
    };
    let most = if held_back == 0 {
        training - 1
    } else {
        training
    };
    if let Some(&asked) = examples.last()
        && asked > most
    {
        return Err(ExperimentError::TooManyExamples { asked, most });
    }
    let point = |examples: u32| {
        let unseen = if design.test_on == TestOn::Unseen {
            training - examples
        } else {
            0
        };
        Point {
            examples,
            tested: held_back + unseen,
        }
    };
    Ok(examples.into_iter().map(point).collect())
}

/// A point after each of a few cases, or after each tenth of many. If none is held back, a fifth
/// of the cases is left to test on.
fn even_spread(counts: &Counts) -> Vec<u32> {
    let last = if counts.held_back == 0 {
        counts.training * 4 / 5
    } else {
        counts.training
    };
    let intervals = if last <= 20 { last } else { 10 };
    (0..=intervals)
        .map(|point| last * point / intervals)
        .collect()
}
