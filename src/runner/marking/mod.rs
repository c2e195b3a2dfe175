//! The part of marking that needs runs. It is `async`, so that one piece of code marks in the
//! page's workers without holding the page up, and straight through everywhere else.

mod measure;
mod own;
mod scheme;
mod vetting;

use super::{Job, Results};
use crate::scenario::marking::Mismatch;
use crate::scenario::{self, Obstacle};
use crate::sheet::Pause;
pub use own::{OwnPoints, anchors, own_points};
pub use scheme::{Mark, Scheme, Writing};
pub use vetting::obstacles;

/// Whatever runs the experiments that marking needs.
pub trait Runner: Pause {
    /// The results, once the scenario's own variants have finished.
    fn run(&mut self, job: Job) -> impl Future<Output = Result<Results, super::Error>>;
}

/// Runs on the machine's threads, and never waits. Drive it with [`crate::sheet::at_once`].
#[cfg(not(target_arch = "wasm32"))]
pub struct AtOnce;

#[cfg(not(target_arch = "wasm32"))]
impl Pause for AtOnce {
    async fn pause(&mut self) {}
}

#[cfg(not(target_arch = "wasm32"))]
impl Runner for AtOnce {
    async fn run(&mut self, job: Job) -> Result<Results, super::Error> {
        super::threads::run(job, || ())
    }
}

/// Why a hand-in, or a whole pile of them, can't be marked.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    Scenario(scenario::Error),
    Run(super::Error),
    /// The students' copy is open, and it lacks the solution.
    NeedsOwnCopy,
    /// The task names a data file, and hasn't been given it.
    NeedsData,
    /// The hand-in was made on something other than our task as it stands.
    Mismatch(Mismatch),
    /// The task has no scale to put a score on.
    NoScale(Obstacle),
}

impl From<scenario::Error> for Error {
    fn from(error: scenario::Error) -> Self {
        Self::Scenario(error)
    }
}

impl From<Mismatch> for Error {
    fn from(mismatch: Mismatch) -> Self {
        Self::Mismatch(mismatch)
    }
}

impl From<super::Error> for Error {
    fn from(error: super::Error) -> Self {
        Self::Run(error)
    }
}
