//! A browser's copy of what a package gave its platform, or tried to. It saves the work when the
//! platform can't, and carries it into a new attempt.

use serde::{Deserialize, Serialize};

use super::{FORMAT, Suspended};
use crate::scenario::Scenario;
use crate::scenario::saved::digest;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LocalCopy {
    /// In milliseconds since 1970.
    pub time: u64,
    /// The [`Scenario::signature`] of the task.
    pub task: String,
    pub work: Suspended,
    /// The [`digest`] of each text that the platform held, or was given, during this copy's visit.
    pub follows: Vec<u64>,
    /// Whether the platform said that it had kept this work.
    pub is_confirmed: bool,
}

/// How a copy stands to what the platform holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// It went on from there.
    Ahead,
    /// The platform has this work, or what was made of it later.
    Behind,
    /// The platform has lost it, or the student has since done other work elsewhere.
    Apart,
}

impl LocalCopy {
    /// What the storage key of each of a student's copies starts with. It outlasts edits to the task.
    pub fn prefix(student_id: &str, task: &Scenario) -> String {
        let student = digest(student_id);
        let title = digest(&task.title);
        format!("{FORMAT}:scorm:{student:x}:{}:{title:x}:", task.lab.name())
    }

    /// Given the platform's text, whether that can be read, and the signature of today's task.
    pub fn standing(&self, held: &str, is_readable: bool, task: &str) -> Standing {
        let is_a_new_attempt = held.is_empty() && self.is_confirmed;
        if self.work == Suspended::from_numbered(held) {
            Standing::Behind
        } else if self.follows.contains(&digest(held)) && self.task == task && !is_a_new_attempt {
            Standing::Ahead
        } else if self.is_confirmed && is_readable {
            Standing::Behind
        } else {
            Standing::Apart
        }
    }
}
