//! The first trial, run on the plain engine so that a person can watch it.
//!
//! A [`Recording`] finds any example of the trial as a [`WorkedExample`]. That is told in
//! [`Phase`]s, and in each phase every concept's table can be read as a [`Tile`].

mod case;
mod phase;
mod recording;
mod tile;
mod training;
mod truth;
mod worked_example;

pub use case::{Case, Reasoning};
pub use phase::{NodeState, Phase, Stage};
pub use recording::{DatedMend, MAX_WORKED_EXAMPLES, Place, Recording};
pub use tile::{Belief, CellState, MAX_DRAWN_CELLS, Tile};
pub use worked_example::WorkedExample;
