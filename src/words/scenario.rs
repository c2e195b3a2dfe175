//! Refusals and remarks about a scenario as a whole, and the names of a task's parts.

use std::fmt::{Display, Formatter, Result};

use crate::scenario::marking::Flag;
use crate::scenario::{DraftOf, Error, FileError, ImportRemark, Lab, LinkError, Part, Remark};

pub const NO_PAGE: &str = "The site’s faultline.html could not be fetched. Check the connection.";

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::Link(error) => error.fmt(f),
            Self::Networks(error) => error.fmt(f),
            Self::Occam(error) => error.fmt(f),
            Self::OccamEdit(error) => error.fmt(f),
            Self::OccamImport(error) => error.fmt(f),
            Self::Sheet(error) => error.fmt(f),
            Self::InFile { name, error } => write!(f, "{name}: {error}"),
            Self::NoSuchVariant => {
                f.write_str("The view shows a variant that doesn't exist. They count from 0.")
            }
            Self::UndecidedStep { ask } => write!(
                f,
                "The step “{ask}” needs `choices`, and either two names in `compare` or cases in \
                 `present`. A sketch or a costliest node needs one name in `compare`, and a blamed \
                 condition needs `present`."
            ),
            Self::NotYetPredicted => {
                f.write_str("The lesson has yet to ask what that will do. Make your prediction first.")
            }
            Self::EditForOtherLab => f.write_str("That edit is for the other lab."),
            Self::TaskIsFixed => {
                f.write_str("Your course has set this task, so only your instructor can change it.")
            }
            Self::LockedKey(key) => write!(f, "This task locks “{key}”."),
            Self::HiddenTool(part) => write!(f, "This task doesn’t offer the {}.", tool(*part)),
            Self::LastDrawing => f.write_str(
                "This is your only drawing, so it has to stay. To begin again, use Reset to the task.",
            ),
            Self::NotAHandIn => f.write_str("This is neither a Faultline link nor a scenario file."),
            Self::HandInForOtherLab => f.write_str("It is for the other lab."),
            Self::TrueHierarchyHandedIn => f.write_str(
                "It hands in the true hierarchy, which the task hides, in place of a drawing.",
            ),
        }
    }
}

impl std::error::Error for Error {}

impl Display for FileError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::TooBig => f.write_str("The scenario is past the limit of 100 MB for a file."),
            Self::TooDeep => f.write_str(
                "The scenario is nested past the limit: trees and frames have a depth of 64 at most.",
            ),
            Self::CutShort { line } => write!(f, "The scenario is cut short: it ends at line {line}."),
            Self::NotJson(cause) => write!(f, "The scenario is not valid JSON: {cause}."),
            Self::NotAnObject => {
                f.write_str("A scenario is a JSON object, with `format` and `lab` among its keys.")
            }
            Self::OtherFormat(format) => {
                write!(f, "This is format {format}, and this version of Faultline reads format 1.")
            }
            Self::UnknownLab(lab) => write!(f, "The lab must be \"networks\" or \"occam\", not {lab}."),
            Self::MissingKey { key, found } => {
                let found = found.join(", ");
                write!(f, "A scenario needs the key `{key}`. This one has: {found}.")
            }
            Self::WrongValue { path, cause } if path.is_empty() => {
                write!(f, "In the scenario: {}.", without_jargon(cause))
            }
            Self::WrongValue { path, cause } => write!(f, "At `{path}`: {}.", without_jargon(cause)),
        }
    }
}

/// The deserializer speaks of fields and of Rust's types.
fn without_jargon(cause: &str) -> String {
    let mut cause = cause.replacen("field `", "key `", 1);
    for integer in ["u32", "u64", "usize"] {
        let expected = format!("expected {integer}");
        cause = cause.replace(&expected, "expected a whole number within its limits");
    }
    cause
}

impl Display for LinkError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::TooBig => {
                "The scenario is past the limit of 5 MB for a link. Share it as a file."
            }
            Self::TooLong => {
                "A link to this scenario would be too long for a browser. Share it as a file."
            }
            Self::Damaged => {
                "This link is cut short or damaged. Ask for it again, and copy all of it."
            }
            Self::FromLaterVersion => "This link was made by a later version of Faultline.",
            Self::UnknownExample(name) => {
                return write!(
                    f,
                    "This link is cut short, or needs an example, “{name}”, that this version of \
                     Faultline lacks."
                );
            }
        })
    }
}

impl Display for Remark {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Networks(remarks) => {
                f.write_str(&super::networks::edit_remarks(remarks).unwrap_or_default())
            }
            Self::Import(remark) => remark.fmt(f),
            Self::ResetKeepingPredictions => f.write_str(
                "The lesson is back at its start, and the predictions that you have made stand. \
                 Undo brings back what you had.",
            ),
            Self::ChangeLeftUnrecorded => {
                f.write_str("Your change to the lab was not recorded. Undo brings it back.")
            }
            Self::OwnCopyOpened => f.write_str(
                "This is a new copy of the task, for you to change. Your work on the task is as you \
                 left it, under File, and Undo goes back to it.",
            ),
            Self::LessonsRulesRestored => f.write_str(
                "The lesson goes on with the rules as they were before you took OCCAM’s.",
            ),
            Self::Reset => f.write_str(
                "The task is back as it was set. Undo brings back what you had, which is also \
                 kept under File.",
            ),
        }
    }
}

impl Display for ImportRemark {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Sheet(note) => note.fmt(f),
            Self::Networks(remark) => remark.fmt(f),
            Self::Occam(remark) => remark.fmt(f),
        }
    }
}

impl Display for DraftOf {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Prediction(place) => write!(f, "step {} of the lesson", place + 1),
            Self::Outline => f.write_str("the outline"),
            Self::Rule(name) => write!(f, "the rule “{name}”"),
            Self::Party(name) => write!(f, "the party {name}"),
            Self::Case(name) => write!(f, "the case “{name}”"),
            Self::Table(name) => write!(f, "the rules of “{name}”"),
            Self::Question(..) => f.write_str("a question"),
        }
    }
}

impl Display for Flag {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::SameAs { row } => write!(f, "the same as row {}", row + 1),
            Self::OtherTitle(title) => write!(f, "titled “{title}”"),
            Self::Changed(key) => write!(f, "changed “{key}”"),
            Self::Stopped { cases } => write!(
                f,
                "stopped at a limit on {cases} of the cases, counted as wrong"
            ),
            Self::TrueHierarchy => {
                f.write_str("hands in the hidden hierarchy itself, so its score earns nothing")
            }
            Self::StepMissing(place) => write!(
                f,
                "its copy of the lesson lacks your step {}, which earns nothing",
                place + 1
            ),
            Self::StepChanged(place) => write!(
                f,
                "step {} did something else in its copy of the lesson, but is judged by yours",
                place + 1
            ),
            Self::ExtraSteps(steps) => write!(
                f,
                "yours lacks {steps} of the steps in its copy of the lesson, so they earn nothing"
            ),
            Self::Unchanged => f.write_str("changed nothing that is scored"),
            Self::NoConcepts => f.write_str("has no concepts, so its score earns nothing"),
            Self::FewerInputs { kept, needed } => write!(f, "uses {kept} of the {needed} inputs"),
            Self::OneOutcome => {
                f.write_str("gives every case the same outcome, so its score earns nothing")
            }
        }
    }
}

/// What a hand-in's two scores are.
pub fn score_headings(lab: &Lab) -> [&'static str; 2] {
    match lab {
        Lab::Networks(_) => ["% right over all examples", "% right in the last block"],
        Lab::Occam(_) => ["% right on held-back cases", "% right on given cases"],
    }
}

/// What a task's author calls a part of the page.
pub fn part(part: Part, lab: &Lab) -> &'static str {
    match (part, lab) {
        (Part::World, _) => "The true hierarchy (Edit the world)",
        (Part::Rules, _) => "Rules",
        (Part::Cases, _) => "Cases and parties",
        (Part::Settings, _) => "Seed and settings",
        (Part::Ablate | Part::Prune | Part::Rewire, _) => tool(part),
        (Part::Vocabulary, Lab::Networks(_)) => "Vocabulary (palette)",
        (Part::Vocabulary, Lab::Occam(_)) => "Vocabulary (suggestions)",
        (Part::Steps, Lab::Networks(_)) => "Play and Step by step",
        (Part::Steps, Lab::Occam(_)) => "The acts of a case",
        (Part::Table, Lab::Networks(_)) => "Table",
        (Part::Table, Lab::Occam(_)) => "Table of cases",
        (Part::Memory, _) => "Memory and questions",
        (Part::Extras, Lab::Networks(_)) => "Learner and the studies",
        (Part::Extras, Lab::Occam(_)) => "The second repair",
        (Part::Chart, Lab::Networks(_)) => "Chart and sentence",
        (Part::Chart, Lab::Occam(_)) => "Experiment",
        (Part::Examples, _) => "Examples, other lab",
    }
}

fn tool(part: Part) -> &'static str {
    match part {
        Part::Ablate => "Ablate tool",
        Part::Prune => "Prune tool",
        _ => "Rewire tool",
    }
}
