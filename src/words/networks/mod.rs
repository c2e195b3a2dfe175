//! The networks lab's errors, remarks, names and verdicts in words.
//!
//! Whatever reads the same wherever it is shown has an `impl Display` here. The rest are functions.

mod cause;
mod claim;
mod contrast;
mod data;
mod dexi;
mod edits;
mod errors;
mod finder;
mod mended;
mod mending;
mod names;
mod narration;
mod noun;
mod rules;
pub mod tiles;
mod verdict;

pub use claim::{Claim, Span, Stress};
pub use contrast::learners_of_curves;
pub use edits::edit_remarks;
pub use mending::{Mending, Reasoning, proof_captions};
pub use names::learner_in_brief;
pub use narration::{Narrator, Passage};
pub use noun::{Examples, with_regular_plural};
pub use verdict::{Account, account};

/// "a", "a and b", "a, b and c".
fn and_list(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() {
        last
    } else {
        format!("{} and {last}", parts.join(", "))
    }
}
