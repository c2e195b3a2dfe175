//! One thing that a student gave, and how likely it is to be their work.

use serde::{Deserialize, Serialize};

use super::links::{Link, links_in};
use crate::scenario::{self, LinkError, Scenario, Work};
use crate::sheet::Pause;

/// A link, a scenario file, or a file that has neither.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub source: Source,
    /// A link's fragment or a scenario file's text, for `Scenario::read_hand_in`.
    pub content: Result<String, Problem>,
    pub(super) rank: Rank,
    pub(super) is_late: bool,
    /// The name that the student typed into it.
    pub(super) signed_name: String,
    /// Greater for what the marker gave on a later occasion.
    pub(super) round: usize,
    /// A checksum of its scenario, which is the same for a link as for its file.
    checksum: Option<u32>,
}

/// Where a version was found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Empty for pasted text.
    pub file: String,
    /// In a table, the line on which its row starts, from 1.
    pub line: Option<u32>,
}

/// Why a version has nothing to mark.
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

/// How likely a version is to be the student's work, from the least. What can't be read comes
/// above the task's own link, so that a student who quotes that isn't given 0 for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    NoLink,
    /// A link to a bundled example.
    Example,
    /// A task, just as it was given out.
    Untouched,
    Unreadable,
    Broken,
    /// It has been changed, or may have been, but has no name.
    Unsigned,
    /// It has a name, an answer or some progress in a lesson.
    Signed,
}

impl Rank {
    fn of(content: &str, opened: Option<&Scenario>) -> Self {
        match opened {
            None => Self::Broken,
            Some(_) if content.starts_with("#example=") => Self::Example,
            Some(scenario) if scenario.work != Work::default() => Self::Signed,
            Some(scenario) if scenario.task.is_some() && scenario.start.is_none() => {
                Self::Untouched
            }
            Some(_) => Self::Unsigned,
        }
    }

    /// Whether it is a whole scenario that the student may have meant to hand in.
    pub fn is_work(self) -> bool {
        matches!(self, Self::Untouched | Self::Unsigned | Self::Signed)
    }
}

impl Version {
    pub(super) fn missing(source: &Source, problem: Problem) -> Self {
        Self {
            content: Err(problem),
            rank: match problem {
                Problem::NoLink => Rank::NoLink,
                _ => Rank::Unreadable,
            },
            ..Self::new(source, "", None)
        }
    }

    pub(super) fn from_json(source: &Source, json: &str) -> Self {
        Self::new(source, json, Scenario::from_json(json).ok())
    }

    /// Takes the first reading of a link that is whole, or else its first line.
    fn from_link(source: &Source, link: &Link) -> Self {
        for reading in link.readings() {
            match scenario::link::read(reading) {
                Err(scenario::Error::Link(LinkError::Damaged | LinkError::UnknownExample(_))) => {}
                opened => return Self::new(source, reading, opened.ok()),
            }
        }
        Self::new(source, link.readings().next().unwrap_or_default(), None)
    }

    fn new(source: &Source, content: &str, opened: Option<Scenario>) -> Self {
        let checksum = |it: &Scenario| rawzip::crc32(it.to_json().to_string().as_bytes());
        Self {
            source: source.clone(),
            content: Ok(content.into()),
            rank: Rank::of(content, opened.as_ref()),
            is_late: false,
            round: 0,
            checksum: opened.as_ref().map(checksum),
            signed_name: opened.map(|it| it.work.name).unwrap_or_default(),
        }
    }

    pub(super) fn text(&self) -> &str {
        self.content.as_deref().unwrap_or_default()
    }

    pub(super) fn is_link(&self) -> bool {
        self.text().starts_with('#')
    }

    /// Whether the two are the same work, be it as a link or as a file.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        if self.rank == Rank::Unreadable {
            return self.content == other.content && self.source == other.source;
        }
        self.content == other.content
            || (self.checksum.is_some() && self.checksum == other.checksum)
    }
}

/// A version for each link in some text, or one that says that there is none.
pub async fn versions_in(text: &str, source: &Source, pause: &mut impl Pause) -> Vec<Version> {
    let mut versions = Vec::new();
    for link in links_in(text) {
        pause.pause().await;
        versions.push(Version::from_link(source, &link));
    }
    if versions.is_empty() {
        versions.push(Version::missing(source, Problem::NoLink));
    }
    versions
}
