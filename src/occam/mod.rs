//! OCCAM's detection and correction of errors of omission (Pazzani, 1989). It knows no domain, and
//! no English: `words::occam` has the sentences for all that it reports. `docs/occam-method.md`
//! gives our readings of the paper, and `docs/occam-format.md` the file format and the notation.
//!
//! # The layers
//! Each folder imports only those above it, which `tests/occam/layers.rs` checks.
//!
//! | Folder | Job |
//! |---|---|
//! | `notation` | Frames and rules, read and printed as the paper writes them |
//! | `document` | The [`Lab`] that a user edits and saves, with its checks and lints, and what forms do to it |
//! | `import` | Cases from a table |
//! | `engine` | A lab compiled to numbers: matching, chaining, generalizing and memory |
//! | `report` | The engine's state as data to show: [`Event`]s, [`Explanation`]s and [`Schema`]ta |
//! | `learning` | Presenting a case, and the repairs |
//! | `walkthrough` | A learner that tells what it does, the table of cases, and the questions |
//! | `experiment` | Figure 3: faults, generated domains and trials |
//!
//! # Using it
//! | To | Use |
//! |---|---|
//! | change a lab | [`Lab::apply`] with an [`Edit`] |
//! | change one item as a form does | [`Lab::content`], then [`Content::edit`] with a [`FieldEdit`] |
//! | refuse a lab, or find its likely mistakes | [`Lab::check`], [`Lab::mistakes`] |
//! | print notation | `{}` for one line, `{:#}` as the paper lays it out |
//! | read notation | [`Rule::with_notation`], and `str::parse` for a frame |
//! | judge each case with repair off | [`Table`], or [`Lab::score`] for the marks alone |
//! | present cases, and ask questions | [`Walk`]; [`Replay`] to move back and forth |
//! | run Figure 3 | [`Trials::of`]; [`Lab::trial`] gives one trial as a lab to walk through |
//! | make up a domain | [`Generator::lab`] |
//!
//! ```
//! use faultline::occam::{Case, Event, Lab, Rule, Walk};
//!
//! let mut lab = Lab::default();
//! let frame = |text: &str| text.parse().unwrap();
//! lab.rules.push(Rule::new("r", frame("(EVENT A (X) B (X))"), frame("(END)")));
//! lab.cases.push(Case::new("first", frame("(EVENT A (X) B (X) OUTCOME (END))")));
//! lab.cases.push(Case::new("second", frame("(EVENT A (X) B (Y) OUTCOME (END))")));
//!
//! let mut walk = Walk::new(&lab).unwrap();
//! assert!(matches!(walk.present(0).last(), Some(Event::Generalized(_))));
//! walk.present(1);
//! assert_eq!(walk.rules()[0].to_string(), "(EVENT A (X)) RESULT (END)");
//! ```

mod document;
mod engine;
mod experiment;
mod import;
mod learning;
mod notation;
mod report;
mod walkthrough;

pub use document::{
    Act, Ask, Borrowing, Case, Content, Counted, Cue, Design, Domain, EarlierFillers, Edit,
    EditError, Faults, FieldEdit, FieldError, FillerError, Generator, IF, Item, ItemError, Key,
    Kind, Lab, LabError, Lint, List, MAX_CASES, MAX_PHRASE, Mistake, Paint, Party, Phrase,
    PhraseError, PredictFrom, Presented, Question, Repair, Shape, Slot, Sort, Tab, TestOn, Texts,
    Token, Variant, View, Vocabulary, Within, Wording, key_for_frame, key_for_role, name_key,
    party_key, read_name, read_names, read_numbers, write_names,
};
pub use engine::{Limit, MAX_FACTS, MAX_FEATURES, MAX_STEPS};
pub use experiment::{ExperimentError, OWN_CASES, Trials};
pub use import::{Import, ImportError, ImportRemark, Lines, NameByLine};
pub use notation::{
    ANY, Comparison, Constraint, Expected, Formula, Frame, MAX_NESTING, Mark, Name, Operator, Path,
    Relation, Role, Rule, Spot, SyntaxError, SyntaxProblem, Term, Unclosed, UnreadableFrame,
};
pub use report::{
    Answer, Candidate, Change, Contrast, Derivation, Difference, Event, Evidence, Explanation,
    Fact, Feature, Index, Parting, Prediction, Rebuilt, Revision, Schema, Side, Stop, Trait, Unmet,
};
pub use walkthrough::{
    Audit, Cast, Cause, Ending, Fared, Fate, GeneralNode, Marks, Moment, Move, NearestSchema,
    Position, QuestionError, Replay, Table, Tally, Turn, Verdict, Walk, WhatIf,
};
