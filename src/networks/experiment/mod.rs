//! The paper's experiment: in each trial every variant learns from the same examples.

mod cause;
mod cost;
mod design;
mod guess;
mod subject;
mod training;
mod verdict;

use std::sync::Arc;

use super::examples::Domain;
use super::plain::Trainee;
use super::{Error, Hierarchy, Lab, Method, Target, Variant};
use crate::curves::{self, Key, Plan, Point, Role, Score, Series, fingerprint, unused_name};
pub use cause::{Cause, Growth};
use cost::Cost;
pub use design::{Design, Engine};
use guess::Guess;
pub use subject::Subject;
pub use training::Training;
pub use verdict::{Outcome, Verdict};

/// What the rows of results give as their source, if there is no file.
pub const SYNTHETIC: &str = "synthetic";
/// What the learners of one trial may store.
pub const MAX_MEGABYTES: f64 = 512.0;

impl Lab {
    /// Checks the whole document. The rows of its data may still be missing.
    pub fn check(&self) -> Result<(), Error> {
        Comparison::new(self, Engine::Fastest).map(drop)
    }

    pub fn experiment(&self) -> Result<Arc<dyn curves::Experiment>, Error> {
        self.experiment_on(Engine::Fastest)
    }

    /// The same experiment on an engine of one's choice. The scores don't depend on which.
    pub fn experiment_on(&self, engine: Engine) -> Result<Arc<dyn curves::Experiment>, Error> {
        let comparison = Comparison::new(self, engine)?;
        self.require_rows()?;
        Ok(Arc::new(comparison))
    }

    /// Trains any plain network on the examples of one trial, and scores each block. This is the
    /// way to try a learner or a diagnosis that no [`Method`] names yet.
    pub fn train(&self, trainee: Trainee, trial: Key, noise: f64) -> Result<Vec<Score>, Error> {
        self.check_limits()?;
        self.require_rows()?;
        let domain = Domain::new(self)?;
        let subject = Subject::plain(trainee, &domain.target, trial, Method::with_noise(noise));
        let training = Training::new(&domain, trial, self.points().into(), vec![subject], 0.0);
        Ok(training.finish())
    }

    /// Whether a variant differs from the intact learner only in the order of some children. Edits
    /// never leave one so, but a file or a link may hold one.
    pub fn is_intact_but_for_order(&self, variant: usize) -> bool {
        let variant = &self.variants[variant];
        let Ok(target) = Target::new(self) else {
            return false;
        };
        variant.learning() == self.usual_method()
            && Hierarchy::new(&target, variant)
                .is_ok_and(|it| it.is_true_but_for_order(&target, variant.method))
    }

    /// A plan with no series yet.
    pub(super) fn plan(&self, points: Vec<Point>) -> Plan {
        let source = self.data.as_ref().map_or(SYNTHETIC, |data| &data.file);
        Plan {
            source: source.to_owned(),
            seed: self.seed,
            trials: self.trials,
            points,
            series: Vec::new(),
        }
    }

    /// One point for each block of examples. The last block may be short.
    fn points(&self) -> Vec<Point> {
        let point = |start: u32| {
            let tested = self.block.min(self.examples - start);
            Point {
                examples: start + tested,
                tested,
            }
        };
        (0..self.examples)
            .step_by(self.block as usize)
            .map(point)
            .collect()
    }
}

/// A lab's variants and the three references, ready to run side by side.
struct Comparison {
    plan: Plan,
    domain: Arc<Domain>,
    points: Arc<[Point]>,
    /// How each series of the plan learns. The guess has no network, and so no design.
    designs: Vec<Option<Design>>,
}

impl Comparison {
    fn new(lab: &Lab, engine: Engine) -> Result<Self, Error> {
        lab.check_limits()?;
        let domain = Domain::new(lab)?;
        let mut plan = lab.plan(lab.points());
        let mut designs = Vec::new();
        let mut megabytes = 0.0;
        let examples_key = fingerprint(&(domain.key(), lab.examples, lab.block));
        let missing = missing_references(lab);
        for (place, variant) in lab.variants.iter().chain(&missing).enumerate() {
            let design = Design::new(lab, &domain.target, variant, engine)?;
            let Cost { seconds, bytes } = design.cost(&domain.target);
            megabytes += bytes / 1e6;
            let is_taken = |name: &str| plan.series.iter().any(|series| series.name == name);
            let is_repeat = plan
                .series
                .iter()
                .any(|series| series.role == role(lab, variant));
            plan.series.push(Series {
                name: unused_name(&variant.name, &is_taken),
                role: if is_repeat {
                    Role::Subject
                } else {
                    role(lab, variant)
                },
                key: fingerprint(&(examples_key, design.key(), variant.guess)),
                seconds,
                implied: place >= lab.variants.len(),
            });
            designs.push((!variant.guess).then_some(design));
        }
        check_memory(megabytes)?;
        plan.check_size()?;
        Ok(Self {
            points: plan.points[..].into(),
            plan,
            domain,
            designs,
        })
    }

    fn subject(&self, series: usize, trial: Key) -> Subject {
        match &self.designs[series] {
            Some(design) => design.subject(&self.domain.target, trial),
            None => Subject::Guess(Guess::new(&self.domain, trial)),
        }
    }
}

impl curves::Experiment for Comparison {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn trial(self: Arc<Self>, trial: u32, series: &[usize]) -> Box<dyn curves::Trial> {
        let trial = Key::trial(self.plan.seed, trial);
        let seconds = series
            .iter()
            .map(|&series| self.plan.series[series].seconds)
            .sum();
        let subjects = series
            .iter()
            .map(|&series| self.subject(series, trial))
            .collect();
        Box::new(Training::new(
            &self.domain,
            trial,
            self.points.clone(),
            subjects,
            seconds,
        ))
    }
}

fn role(lab: &Lab, variant: &Variant) -> Role {
    if !lab.is_reference(variant) {
        Role::Subject
    } else if variant.flat {
        Role::Flat
    } else if variant.guess {
        Role::Guess
    } else {
        Role::Correct
    }
}

/// The references that a chart needs, and that are not among a lab's own variants.
fn missing_references(lab: &Lab) -> Vec<Variant> {
    let [mut intact, flat, guess] = Variant::references();
    intact.method = lab.usual_method();
    let mut references = vec![intact, flat, guess];
    references.retain(|reference| {
        lab.variants
            .iter()
            .all(|variant| role(lab, variant) != role(lab, reference))
    });
    references
}

fn check_memory(megabytes: f64) -> Result<(), Error> {
    if megabytes > MAX_MEGABYTES {
        return Err(Error::TooMuchMemory { megabytes });
    }
    Ok(())
}
