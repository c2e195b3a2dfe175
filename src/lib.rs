//! Faultline: what happens to a learner when the knowledge it was given is wrong?
//!
//! `docs/architecture.md` is the map of this crate.

pub mod curves;
pub mod networks;
pub mod occam;
pub mod platforms;
pub mod runner;
pub mod scenario;
pub mod sheet;
pub mod text;
#[cfg(target_arch = "wasm32")]
pub mod ui;
pub mod words;
