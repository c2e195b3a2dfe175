//! The variant from which the sensitivity map and the sweep start, before their further faults.

use std::sync::Arc;

use crate::curves::{Key, Point, Score, fingerprint};
use crate::networks::examples::Domain;
use crate::networks::experiment::{Design, Training};
use crate::networks::{Error, Hierarchy, Lab, Method, Target};

/// A variant that is ready to be trained with other wiring, or with other probes.
pub struct Unharmed {
    domain: Arc<Domain>,
    design: Design,
    /// The examples before the last block, which may be none.
    earlier: Point,
    pub last_block: Point,
    /// A guess at the time that one training takes.
    pub seconds: f64,
    pub key: u64,
}

impl Unharmed {
    pub fn new(lab: &Lab, domain: Arc<Domain>, variant: usize) -> Result<Arc<Self>, Error> {
        let design = lab.studied_design(&domain, variant)?;
        let early = (lab.examples - 1) / lab.block * lab.block;
        let earlier = Point {
            examples: early,
            tested: early,
        };
        let last_block = Point {
            examples: lab.examples,
            tested: lab.examples - early,
        };
        // A harmed network makes more mistakes, and has to be built anew for each trial.
        let building = 1e-6 * design.concepts().len() as f64;
        Ok(Arc::new(Self {
            seconds: 2.0 * design.cost(&domain.target).seconds + building,
            key: fingerprint(&(domain.key(), last_block, design.key())),
            domain,
            design,
            earlier,
            last_block,
        }))
    }

    pub fn target(&self) -> &Target {
        &self.domain.target
    }

    pub fn hierarchy(&self) -> &Hierarchy {
        &self.design.hierarchy
    }

    pub fn method(&self) -> Method {
        self.design.method
    }

    /// A guess at the time that a training by another method takes.
    pub fn seconds_with(&self, method: Method) -> f64 {
        self.design.with_method(method).cost(self.target()).seconds
    }

    /// Starts to train a new network by another method.
    pub fn retrain_by(&self, method: Method, trial: Key) -> Retraining {
        self.start(
            &self.design.with_method(method),
            self.seconds_with(method),
            trial,
        )
    }

    /// Starts to train a new network that has this wiring.
    pub fn retrain(&self, hierarchy: Hierarchy, trial: Key) -> Retraining {
        let design = self.design.with_hierarchy(self.target(), hierarchy);
        self.start(&design, self.seconds, trial)
    }

    fn start(&self, design: &Design, seconds: f64, trial: Key) -> Retraining {
        let subjects = vec![design.subject(self.target(), trial)];
        let points = [self.earlier, self.last_block].into();
        Retraining(Training::new(
            &self.domain,
            trial,
            points,
            subjects,
            seconds,
        ))
    }
}

pub struct Retraining(Training);

pub struct Retrained {
    pub all_examples: Score,
    pub last_block: Score,
}

impl Retraining {
    /// Trains on the next few examples. After the last, gives the scores.
    pub fn train_a_while(&mut self) -> Option<Retrained> {
        let scores = self.0.train_a_while()?;
        let earlier = scores[0];
        let last_block = scores[1];
        let all_examples = Score {
            mistakes: earlier.mistakes + last_block.mistakes,
            unanswered: earlier.unanswered + last_block.unanswered,
            probes: earlier.probes + last_block.probes,
        };
        Some(Retrained {
            all_examples,
            last_block,
        })
    }
}
