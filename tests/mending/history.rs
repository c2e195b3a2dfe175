//! Runs trials on the plain engine, and keeps all that happened in them.

use std::cell::RefCell;
use std::rc::Rc;

use faultline::curves::{Key, Score};
use faultline::networks::plain::mending::{Mend, Wiring};
use faultline::networks::plain::{Diagnosis, DiagnosisEvent, Network, Trainee};
use faultline::networks::{Hierarchy, Lab, Target};

use crate::FIRST_SEED;

/// The first trial of a lab's first variant.
pub struct History {
    pub target: Target,
    pub scores: Vec<Score>,
    /// The events of each example.
    pub events: Vec<Vec<DiagnosisEvent>>,
    /// The wiring at the end.
    wiring: Wiring,
}

/// Passes each example on to a diagnosis, and writes down what it does.
#[derive(Clone)]
struct Watched {
    diagnosis: Box<dyn Diagnosis>,
    events: Rc<RefCell<Vec<Vec<DiagnosisEvent>>>>,
}

impl Diagnosis for Watched {
    fn learn(&mut self, network: &mut Network) {
        self.diagnosis.learn(network);
        self.events.borrow_mut().push(network.events().to_vec());
    }
}

pub fn trainee(lab: &Lab, target: &Target) -> Trainee {
    let variant = &lab.variants[0];
    let hierarchy = Hierarchy::new(target, variant).unwrap();
    Trainee::new(
        target,
        &hierarchy,
        variant.learning(),
        Key::trial(lab.seed, 0),
    )
}

impl History {
    pub fn of(lab: &Lab) -> Self {
        let target = Target::new(lab).unwrap();
        let mut trainee = trainee(lab, &target);
        let children = |id| trainee.network[id].children.clone();
        let mut wiring = Wiring(target.ids().map(children).collect());
        let events = Rc::new(RefCell::new(Vec::new()));
        trainee.diagnosis = Box::new(Watched {
            diagnosis: trainee.diagnosis,
            events: events.clone(),
        });
        let noise = lab.variants[0].method.noise;
        let scores = lab.train(trainee, Key::trial(lab.seed, 0), noise).unwrap();
        let events = events.take();
        for event in events.iter().flatten() {
            if let DiagnosisEvent::Rewired { node, children } = event {
                wiring[*node].clone_from(children);
            }
        }
        Self {
            target,
            scores,
            events,
            wiring,
        }
    }

    pub fn mends(&self) -> Vec<&Mend> {
        let mut mends = Vec::new();
        for event in self.events.iter().flatten() {
            if let DiagnosisEvent::Mended(mend) = event {
                mends.push(&**mend);
            }
        }
        mends
    }

    pub fn has(&self, event: &DiagnosisEvent) -> bool {
        self.events.iter().flatten().any(|other| other == event)
    }

    /// Whether every concept ends with just its true children.
    pub fn is_rightly_wired(&self) -> bool {
        self.target.ids().all(|id| {
            let truth = &self.target[id].children;
            let children = &self.wiring[id];
            truth.len() == children.len() && truth.iter().all(|child| children.contains(child))
        })
    }
}

/// The mean of some trials, each with a seed of its own.
pub struct Curve {
    /// The error in each block of ten examples.
    pub errors: Vec<f64>,
    /// The probes so far, at the end of each block.
    probes: Vec<f64>,
    /// The share of the trials that end with the true hierarchy.
    pub rightly_wired: f64,
    /// The mends in a trial.
    pub mends: f64,
}

impl Curve {
    pub fn of(trials: u32, lab_with_seed: impl Fn(u64) -> Lab) -> Self {
        let mut curve = Self {
            errors: vec![0.0; 100],
            probes: vec![0.0; 100],
            rightly_wired: 0.0,
            mends: 0.0,
        };
        let weight = 1.0 / f64::from(trials);
        let mut rightly_wired = 0;
        for seed in (FIRST_SEED..).take(trials as usize) {
            let history = History::of(&lab_with_seed(seed));
            let mut probes = 0;
            for (block, score) in history.scores.iter().enumerate() {
                probes += score.probes;
                curve.errors[block] += weight * f64::from(score.mistakes) / 10.0;
                curve.probes[block] += weight * f64::from(probes);
            }
            rightly_wired += u32::from(history.is_rightly_wired());
            curve.mends += weight * history.mends().len() as f64;
        }
        curve.rightly_wired = f64::from(rightly_wired) / f64::from(trials);
        curve
    }

    /// The number of examples at the end of the first block with under 5% error.
    pub fn examples_to_learn(&self) -> usize {
        let block = self.errors.iter().position(|&error| error < 0.05);
        block.map_or(usize::MAX, |block| 10 * (block + 1))
    }

    pub fn probes_after(&self, examples: usize) -> f64 {
        self.probes[examples.min(1000) / 10 - 1]
    }

    /// The error over the last hundred examples.
    pub fn last_error(&self) -> f64 {
        self.errors[90..].iter().sum::<f64>() / 10.0
    }

    pub fn printed(self, name: &str) -> Self {
        let examples = self.examples_to_learn();
        let learnt = match examples {
            usize::MAX => "never under 5%".into(),
            _ => format!(
                "under 5% after {examples} examples and {:.0} probes",
                self.probes_after(examples)
            ),
        };
        println!(
            "{name}: {learnt}, {:.0} probes in all, last error {:.3}, {:.2} rightly wired, {:.1} mends",
            self.probes_after(1000),
            self.last_error(),
            self.rightly_wired,
            self.mends
        );
        self
    }
}
