//! The words of lessons: what a step showed, what is wrong with one, and drafts for its author.

mod drafts;
mod finding;
mod instruction;
mod problem;

pub use drafts::{
    choice_text, condition_for, curve_name, drafted, kind_name, redrafted, with_new_drafts,
};
pub use finding::{prediction, result, verdict};
