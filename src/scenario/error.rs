//! Why a scenario can't be read, written, changed or marked. `words::scenario` has the sentences.

use super::Part;
use crate::{networks, occam, sheet};

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    File(FileError),
    Link(LinkError),
    Networks(networks::Error),
    Occam(occam::LabError),
    OccamEdit(occam::EditError),
    OccamImport(occam::ImportError),
    Sheet(sheet::Error),
    /// Something is wrong with the data file of this name.
    InFile {
        name: String,
        error: Box<Self>,
    },
    /// The view shows a variant past the last.
    NoSuchVariant,
    /// A step of a lesson lacks its choices, or doesn't say what decides it.
    UndecidedStep {
        ask: String,
    },
    /// The change would show the result of a step that the student has yet to answer.
    NotYetPredicted,
    EditForOtherLab,
    /// A student on a course platform has tried to change the task itself.
    TaskIsFixed,
    /// The task locks this key of the lab's file.
    LockedKey(String),
    /// The task doesn't offer this tool.
    HiddenTool(Part),
    /// A task that hides the true hierarchy would be left with no drawing to work on.
    LastDrawing,
    NotAHandIn,
    HandInForOtherLab,
    /// A hand-in shows the intact learner, where the task asked for a drawing.
    TrueHierarchyHandedIn,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileError {
    TooBig,
    TooDeep,
    CutShort {
        line: usize,
    },
    /// With the JSON parser's own account.
    NotJson(String),
    NotAnObject,
    OtherFormat(u64),
    /// With the JSON that stands in place of a lab's name.
    UnknownLab(String),
    MissingKey {
        key: &'static str,
        found: Vec<String>,
    },
    /// A value isn't what its key needs. The cause is the deserializer's own account.
    WrongValue {
        path: String,
        cause: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkError {
    /// The scenario is too big, before compression.
    TooBig,
    /// The link is too long, after it.
    TooLong,
    Damaged,
    FromLaterVersion,
    UnknownExample(String),
}

impl From<networks::Error> for Error {
    fn from(error: networks::Error) -> Self {
        Self::Networks(error)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl From<LinkError> for Error {
    fn from(error: LinkError) -> Self {
        Self::Link(error)
    }
}
