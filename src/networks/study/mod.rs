//! Questions about a lab other than its learning curves. Each is an experiment of its own, so that
//! the same workers run it and the same cache remembers it.
//!
//! | Study | Its series | What a trial of one gives | Its result |
//! |---|---|---|---|
//! | `floor` | The variants | The least error | A [`Floor`] for each variant |
//! | `sensitivity` | The nodes | The mistakes without that node | A [`NodeCost`] for each node |
//! | `finder` | Only one | The findings | The [`Findings`] |
//! | `sweep` | The kinds of fault, or a share | A score for each step | A curve for each series |
//!
//! `capacity` is quick, and needs no trials.

mod capacity;
mod finder;
mod floor;
mod inquiry;
mod measurement;
mod module;
mod outlook;
mod sensitivity;
mod sweep;
mod unharmed;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::examples::Domain;
use super::experiment::Design;
use super::{Engine, Error, FaultKind, Lab, Quantity};
use crate::curves::Work;
pub use capacity::Capacity;
pub use finder::{Finder, Finding, Findings};
pub use floor::Floor;
pub use measurement::{Measurement, Measurements};
pub use sensitivity::NodeCost;
pub use sweep::{Scored, Share, Varied};
use unharmed::Unharmed;

const MAX_MEASUREMENTS: u64 = 15_000_000;

/// A `variant` is a place in the lab's list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Study {
    /// The lowest error that any learner could reach from the inputs that each variant sees.
    Floor,
    /// What one more fault of this kind would cost, at each node in turn.
    Sensitivity { variant: usize, kind: FaultKind },
    /// The error with each number of random faults, or at each level of noise or of probing.
    Sweep {
        variant: usize,
        varied: Varied,
        scored: Scored,
    },
    /// The search for repairs, by probing every concept in this many examples.
    Finder { variant: usize, examples: u32 },
}

impl Lab {
    pub fn study(&self, study: Study) -> Result<Work<Measurement>, Error> {
        self.require_rows()?;
        let domain = Domain::new(self)?;
        let inquiry = match study {
            Study::Floor => floor::inquiry(self, domain)?,
            Study::Sensitivity { variant, kind } => {
                sensitivity::inquiry(self, Unharmed::new(self, domain, variant)?, kind)
            }
            Study::Finder { variant, examples } => {
                finder::inquiry(self, domain, variant, examples)?
            }
            Study::Sweep {
                variant,
                varied,
                scored,
            } => {
                let unharmed = Unharmed::new(self, domain, variant)?;
                let sweep = sweep::inquiry(self, unharmed, varied, scored)?;
                return Ok(Work::Curves(Arc::new(sweep)));
            }
        };
        let measurements = u64::from(inquiry.plan.trials) * inquiry.plan.series.len() as u64;
        Quantity::Measurements.check(measurements, 0..=MAX_MEASUREMENTS)?;
        Ok(Work::Measurements(Arc::new(inquiry)))
    }

    /// The design of the variant that a study is about.
    fn studied_design(&self, domain: &Domain, variant: usize) -> Result<Design, Error> {
        let variant = self.variants.get(variant).filter(|variant| !variant.guess);
        let variant = variant.ok_or(Error::StudyOfTheGuess)?;
        Design::new(self, &domain.target, variant, Engine::Fastest)
    }
}
