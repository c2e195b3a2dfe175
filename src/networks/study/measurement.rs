//! What the trials of a study bring back, and the store that gathers them.

use serde::{Deserialize, Serialize};

use super::finder::Findings;
use super::floor::LeastError;
use super::sensitivity::Mistakes;

/// What one series of a study found in one trial.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Measurement {
    Floor(LeastError),
    Sensitivity(Mistakes),
    Finder(Box<Findings>),
}

/// The trials of one series that have finished so far, in any order.
#[derive(Clone, Debug, PartialEq)]
pub struct Measurements {
    trials: Vec<Option<Measurement>>,
    finished: u32,
}

impl Measurements {
    pub fn new(trials: u32) -> Self {
        Self {
            trials: vec![None; trials as usize],
            finished: 0,
        }
    }

    /// The same series with room for another number of trials.
    pub fn resized(&self, trials: u32) -> Self {
        let mut resized = self.trials.clone();
        resized.resize(trials as usize, None);
        Self {
            finished: resized.iter().flatten().count() as u32,
            trials: resized,
        }
    }

    /// Adds a trial, unless it is known already or out of range.
    pub fn record(&mut self, trial: u32, measurement: &Measurement) {
        if let Some(slot @ None) = self.trials.get_mut(trial as usize) {
            *slot = Some(measurement.clone());
            self.finished += 1;
        }
    }

    pub fn trial(&self, trial: u32) -> Option<&Measurement> {
        self.trials.get(trial as usize)?.as_ref()
    }

    pub fn finished(&self) -> u32 {
        self.finished
    }

    /// How many trials it has room for.
    pub fn size(&self) -> u32 {
        self.trials.len() as u32
    }
}
