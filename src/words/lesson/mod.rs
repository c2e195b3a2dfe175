//! The words of lessons: what a step showed, what is wrong with one, and drafts for its author.

mod finding;
mod problem;

pub use finding::{prediction, result, verdict};
