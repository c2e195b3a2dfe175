//! Rules, cases, parties and questions as sentences that can be edited.
//!
//! | File | Job |
//! |---|---|
//! | `rules`, `card` | The list of rules, and one rule with its marks |
//! | `item` | One case, party or question |
//! | `chips` | Clauses as phrases that can be clicked |
//! | `editing` | Which item and which of its panels is open, and how edits reach the lab |
//! | `phrase`, `rows`, `adder`, `details`, `notation`, `provisos` | The panels |
//! | `domain`, `kinds`, `wording` | "Words and parties" |
//!
//! A new sort of filler needs only its place in `Within::sorts`: `rows` and `adder` offer them all.

mod adder;
mod below;
mod card;
mod chips;
mod details;
mod domain;
mod editing;
mod entry;
mod focus;
mod item;
mod kinds;
mod notation;
mod participants;
mod phrase;
mod provisos;
mod rows;
mod rules;
mod wording;

pub use card::{Marking, RuleMark, rule_view};
pub use domain::DomainEditor;
pub use item::{AddButtons, ItemEditor};
pub use rules::Rules;
