//! What a user edits and saves: a [`Lab`], with its checks, edits, lints and vocabulary, and
//! all that a form does to it.

mod check;
mod content;
mod design;
mod drawing;
mod earlier_fillers;
mod edit;
mod error;
mod filler;
mod form;
mod item;
mod lab;
mod lint;
mod phrase;
mod provisos;
mod repair;
mod starters;
mod strata;
mod view;
mod vocabulary;
mod wording;

pub use check::{MAX_CASES, MAX_CONDITIONS, Within, check_question};
pub use content::Content;
pub use design::{Borrowing, Design, Faults, Generator, PredictFrom, TestOn, Variant};
pub use drawing::{Paint, Shape};
pub use earlier_fillers::EarlierFillers;
pub use edit::{Edit, EditError};
pub use error::{Counted, FillerError, ItemError, LabError};
pub use filler::{FieldError, Sort, read_name, read_names, read_numbers, write_names};
pub use form::FieldEdit;
pub use item::{Item, List};
pub use lab::{Ask, Case, Domain, IF, Kind, Lab, Party, Question};
pub use lint::{Lint, Mistake};
pub use phrase::{Key, MAX_PHRASE, Phrase, PhraseError, Slot, Token, key_for_frame, key_for_role};
pub use repair::Repair;
pub use view::{Act, Cue, Presented, Tab, View};
pub use vocabulary::Vocabulary;
pub use wording::{Texts, Wording, name_key, party_key};

/// Files leave out any key that has its default value.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
