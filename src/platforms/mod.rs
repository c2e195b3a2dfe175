//! Reads the hand-ins that course platforms give out, and fills in their gradebooks.

mod student;
mod submission;

pub use student::{Grade, PlatformId, Student};
pub use submission::{Note, Problem, Source, Submission};
