//! Running experiments: in a pool of web workers for the page, and on threads for the program.
//!
//! A [`Job`] becomes a [`Run`], which hands out [`Batch`]es of trials and gathers their [`Outputs`]
//! into [`Results`]. A [`Worker`] does a batch a slice at a time, so that it can be redirected.

mod answer_key;
mod cache;
pub mod csv;
mod error;
mod job;
pub mod marking;
mod notes;
#[cfg(target_arch = "wasm32")]
pub mod pool;
mod record;
mod results;
mod run;
#[cfg(target_arch = "wasm32")]
pub mod thread;
#[cfg(not(target_arch = "wasm32"))]
pub mod threads;
mod worker;

pub use answer_key::AnswerKey;
pub use cache::Cache;
pub use error::Error;
pub use job::{Job, Work};
pub use notes::{FaultSettings, Notes};
pub use record::Outputs;
pub use results::{Results, Row};
pub use run::{Batch, Run};
pub use worker::{Request, Worker};
