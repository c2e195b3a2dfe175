//! What was found in a platform's files, and why some are refused.

use std::fmt::{Display, Formatter, Result};

use crate::platforms::{Note, PlatformId, Problem, Source, Student};
use crate::text;

impl Display for PlatformId {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Moodle(number) => write!(f, "Participant {number}"),
            Self::Canvas(number) => write!(f, "Canvas ID {number}"),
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
            Self::Several { pieces } => write!(
                f,
                "gave {pieces} different pieces of work, of which this one is marked"
            ),
            Self::Replaced => f.write_str("replaces different work by the same student"),
        }
    }
}
