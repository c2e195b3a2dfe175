//! What one student handed in.

use serde::{Deserialize, Serialize};

use super::Student;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub student: Student,
    pub source: Source,
    /// A link's fragment or a scenario file's text, for `Scenario::read_hand_in`.
    pub content: Result<String, Problem>,
    pub notes: Vec<Note>,
}

/// Where a submission was found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Empty for pasted text.
    pub file: String,
    /// In a table, the line on which its row starts, from 1.
    pub line: Option<u32>,
}

/// Why a submission has nothing to mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Problem {
    NoLink,
    /// It is a PDF or a picture, say.
    NotText,
    NotUtf8,
    TooLarge,
    /// It is a zip inside the platform's zip.
    Zipped,
}

/// Something that the marker should know about a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    Late,
    /// The student gave so many different pieces of work.
    Several {
        pieces: usize,
    },
    /// It took the place of different work that was given to the marker earlier.
    Replaced,
}

impl Submission {
    /// Whether this belongs in the row of one that was given earlier: it is by the same student,
    /// or else it is the very same thing again.
    pub fn belongs_with(&self, earlier: &Self) -> bool {
        self.student.is_same_as(&earlier.student)
            || (self.student == earlier.student
                && self.source == earlier.source
                && self.content == earlier.content)
    }

    /// What a row holds once a `later` submission has joined it. Work is never replaced by nothing.
    pub fn updated_by(&self, later: &Self) -> Self {
        let is_replaced = later.content.is_ok() && later.content != self.content;
        let mut updated = if is_replaced { later } else { self }.clone();
        updated.student.complete_from(&self.student);
        updated.student.complete_from(&later.student);
        if is_replaced && self.content.is_ok() {
            updated.notes.push(Note::Replaced);
        }
        updated
    }
}
