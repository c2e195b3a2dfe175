//! What was found in a platform's files, why some are refused, and what went into a gradebook.

use std::fmt::{Display, Formatter, Result};

use super::numbers::{counted, grouped};
use crate::platforms::gradebook::{Caution, Filled, MatchedBy, Miss, Outcome};
use crate::platforms::{self, Error, Note, PlatformId, Problem, Source, Student, TableKind};
use crate::sheet::MAX_COLUMNS;
use crate::text;

const MEGABYTE: usize = 1_000_000;

impl Display for PlatformId {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Moodle(number) => write!(f, "Participant {number}"),
            Self::Canvas(number) => write!(f, "Canvas ID {number}"),
            Self::Brightspace(number) => write!(f, "Brightspace ID {number}"),
        }
    }
}

impl Student {
    /// The surest thing that the platform knows them by, or nothing.
    pub fn known_as(&self) -> String {
        let others = [&self.email, &self.username, &self.number];
        let other = others.into_iter().find(|it| !it.is_empty());
        let id = self.id.map(|id| id.to_string());
        id.or(other.cloned()).unwrap_or_default()
    }

    /// Their name, with whatever else they are known by.
    pub fn label(&self) -> String {
        let known_as = self.known_as();
        if self.name.is_empty() || known_as.is_empty() {
            known_as + &self.name
        } else {
            format!("{} ({known_as})", self.name)
        }
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.line {
            None => f.write_str(&self.file),
            Some(line) if self.file.is_empty() => write!(f, "line {line}"),
            Some(line) => write!(f, "{}, line {line}", self.file),
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::NoLink => f.write_str("This holds no link to the student’s work."),
            Self::NotText => f.write_str(
                "This holds no link that can be read here. If the document has one, paste it in.",
            ),
            Self::NotUtf8 => text::Error::NotUtf8.fmt(f),
            Self::TooLarge => {
                let limit = text::MAX_DATA_FILE;
                text::Error::TooLarge { limit }.fmt(f)
            }
            Self::Zipped => f.write_str(
                "This is a zip inside the zip, and only one level is opened. Unpack it yourself.",
            ),
        }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Late => f.write_str("handed in late"),
            Self::Several { number, of } => write!(f, "hand-in {number} of {of} counts"),
            Self::Untouched => f.write_str("has no name or answer, and may be the task’s own link"),
            Self::LaterUnreadable => {
                f.write_str("later gave something that can’t be read, so this earlier work counts")
            }
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let past = |f: &mut Formatter, what: &str, limit: usize, unit: &str| {
            write!(
                f,
                "{what} past the limit of {} {unit}.",
                grouped(limit as u64)
            )
        };
        match self {
            Self::Text(error) => error.fmt(f),
            Self::Table(error) => error.fmt(f),
            Self::TooManyRows => past(f, "The table is", platforms::MAX_ROWS, "rows"),
            Self::TooManyColumns => past(f, "The table is", MAX_COLUMNS, "columns"),
            Self::NoStudents => f.write_str(
                "The table holds no links to mark. Nor is it a gradebook, which has a header and \
                 then each student’s id, email address, username or name.",
            ),
            Self::NoGradeColumn => f.write_str(
                "The table holds no links to mark, and no column that takes points. For a \
                 gradebook, make the assignment on the platform, graded in points, and download \
                 the file again.",
            ),
            Self::DamagedZip => f.write_str("The zip is cut short or damaged. Download it again."),
            Self::EncryptedZip => f.write_str(
                "The zip is encrypted. Unpack it with its password, and drop its files here.",
            ),
            Self::EmptyZip => f.write_str("The zip holds no files."),
            Self::UnusualZip => f.write_str(
                "The zip is packed by a method other than Deflate. Unpack it, and drop its files here.",
            ),
            Self::TooManyEntries => past(f, "The zip is", platforms::MAX_ENTRIES, "files"),
            Self::UnpacksTooLarge => {
                let limit = platforms::MAX_UNPACKED / MEGABYTE;
                past(f, "Unpacked, the zip would be", limit, "MB")
            }
            Self::SwellsTooMuch => {
                let limit = platforms::MAX_SWELLING;
                past(f, "Unpacked, the zip would be", limit, "times its own size")
            }
            Self::NestedZip(name) => write!(
                f,
                "The zip holds another zip, “{name}”, and the limit is one level. Unpack it, and \
                 drop what is inside here."
            ),
            Self::EntryTooLarge(name) => {
                let limit = text::MAX_DATA_FILE / MEGABYTE;
                past(f, &format!("In the zip, “{name}” is"), limit, "MB")
            }
        }
    }
}

impl Display for TableKind {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::MoodleWorksheet => "Moodle’s grading worksheet",
            Self::MoodleGrades => "Moodle’s export of grades",
            Self::Canvas => "Canvas’s gradebook",
            Self::Brightspace => "Brightspace’s gradebook",
            Self::Blackboard => "Blackboard’s gradebook",
            Self::Other => "a class list",
        })
    }
}

/// How the filled file gets back to its platform.
pub fn how_to_upload(kind: TableKind) -> &'static str {
    match kind {
        TableKind::MoodleWorksheet => {
            "In the assignment, choose Upload grading worksheet. Moodle shows the changes before it makes them."
        }
        TableKind::MoodleGrades => {
            "In Moodle’s Grades, choose Import. Map the email address and this one column, and ignore the others."
        }
        TableKind::Canvas => {
            "In Canvas’s Grades, choose Import, and check the changes that it lists."
        }
        TableKind::Brightspace => "In Brightspace’s Grades, choose Import, and check its preview.",
        TableKind::Blackboard => {
            "In Blackboard’s gradebook, choose Upload, and tick only this column."
        }
        TableKind::Other => {
            "Import it on your platform. If that is Moodle, first delete the rows that have no grade, since a blank erases one."
        }
    }
}

impl Display for MatchedBy {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Hand => "you",
            Self::Id => "the platform’s id",
            Self::Number => "student number",
            Self::Email => "email address",
            Self::Username => "username",
            Self::Name => "name",
            Self::StartOfEmail => "the start of the email address",
            Self::SignedName => "the name that the student typed",
        })
    }
}

impl Display for Miss {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::NotFound => "No row of the gradebook is this student’s.",
            Self::SeveralRows => "More than one row of the gradebook could be this student’s.",
            Self::SeveralHandIns => "Another hand-in fits the same row of the gradebook.",
        })
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Filled => "Filled in",
            Self::Replaced => "Replaces the grade that is there",
            Self::AlreadyThere => "Already there",
            Self::Kept => "Left as it is, as you chose",
            Self::NotANumber => "Left as it is, since it is not a number",
            Self::Locked => "Left as it is, since Moodle has locked it",
            Self::NoScore => "Left as it is, since the hand-in has no score",
            Self::Unfinished => "Left as it is, until the written answers are marked",
        })
    }
}

impl Display for Caution {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::BlanksErase { rows } => write!(
                f,
                "{} no grade. On import, Moodle erases any grade that was given there since this \
                 file was exported, so use a fresh export.",
                counted(*rows as u64, "row still has", "rows still have")
            ),
            Self::DecimalComma => f.write_str(
                "This file has decimal commas, which Moodle refuses in English. Use the file as \
                 Moodle gave it, without saving it from a spreadsheet.",
            ),
            Self::NoLastModified => f.write_str(
                "Moodle refuses a worksheet that lacks the column “Last modified (grade)”. Use \
                 the whole worksheet, as Moodle gave it.",
            ),
            Self::NotUnicode => f.write_str(
                "This file is not UTF-8, so names with accents look wrong here and match nobody. \
                 They are written back just as they were.",
            ),
        }
    }
}

/// Says how many cells change, and how many are left.
impl Display for Filled {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let count = |outcome| {
            self.matched
                .iter()
                .filter(|it| it.outcome == outcome)
                .count() as u64
        };
        let filled = count(Outcome::Filled);
        let replaced = count(Outcome::Replaced);
        let same = count(Outcome::AlreadyThere);
        let left = self.matched.len() as u64 - filled - replaced - same;
        let parts = [
            (filled, "grade is filled in.", "grades are filled in."),
            (
                replaced,
                "existing grade changes.",
                "existing grades change.",
            ),
            (
                same,
                "grade was already there.",
                "grades were already there.",
            ),
            (
                left,
                "row is left as it was.",
                "rows are left as they were.",
            ),
        ];
        let sentences: Vec<String> = parts
            .into_iter()
            .filter(|&(count, ..)| count > 0)
            .map(|(count, one, many)| counted(count, one, many))
            .collect();
        if sentences.is_empty() {
            return f.write_str("No hand-in matches a row of this gradebook.");
        }
        f.write_str(&sentences.join(" "))
    }
}
