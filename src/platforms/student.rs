//! Who a student is to a platform, and the grade that they are to get.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::sheet::tidy;

/// Text with more words than this is not somebody's name.
const MAX_NAME_WORDS: usize = 10;

/// What a platform says about a student. Whatever it doesn't say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    pub name: String,
    pub id: Option<PlatformId>,
    /// The institution's number for them, such as Brightspace's `OrgDefinedId`.
    pub number: String,
    pub email: String,
    pub username: String,
}

/// The number by which a platform knows a student, both in its zip and in its gradebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlatformId {
    /// The N of “Participant N”.
    Moodle(u64),
    Canvas(u64),
    /// This one is only in the zip.
    Brightspace(u64),
}

/// One row of the table of marks, as a gradebook takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// What tells it from every other row of the table of marks.
    pub id: String,
    pub student: Student,
    /// The name that the student typed into their work.
    pub signed_name: String,
    /// None if the hand-in could not be marked.
    pub points: Option<f64>,
    pub out_of: f64,
    pub has_unmarked_answers: bool,
}

impl Student {
    /// Whether anything surer than a name is known.
    pub fn is_identified(&self) -> bool {
        self.id.is_some() || self.identifiers().iter().any(|it| !it.is_empty())
    }

    /// Whether the two are surely one person. A name is never enough, and only the platform's own
    /// id outweighs different names, since anything else may have been typed or guessed.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let share_an_id = self.id.is_some() && self.id == other.id;
        let share_another = || {
            self.agreements(other).any(|agrees| agrees) && !names_differ(&self.name, &other.name)
        };
        (share_an_id || share_another()) && !self.differs_from(other)
    }

    /// Whether something surer than a name tells the two apart.
    pub fn differs_from(&self, other: &Self) -> bool {
        let ids = self.id.zip(other.id);
        let ids_differ = ids.is_some_and(|(ours, theirs)| {
            discriminant(&ours) == discriminant(&theirs) && ours != theirs
        });
        ids_differ || self.agreements(other).any(|agrees| !agrees)
    }

    /// Adds what another record of the same student knows.
    pub fn complete_from(&mut self, other: &Self) {
        self.id = self.id.or(other.id);
        for (ours, theirs) in [
            (&mut self.name, &other.name),
            (&mut self.number, &other.number),
            (&mut self.email, &other.email),
            (&mut self.username, &other.username),
        ] {
            if ours.is_empty() {
                ours.clone_from(theirs);
            }
        }
    }

    fn identifiers(&self) -> [&str; 3] {
        [&self.number, &self.email, &self.username]
    }

    /// For each identifier that both have, whether it is the same.
    fn agreements<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = bool> {
        let pairs = self.identifiers().into_iter().zip(other.identifiers());
        pairs
            .filter(|(ours, theirs)| !ours.is_empty() && !theirs.is_empty())
            .map(|(ours, theirs)| ours.eq_ignore_ascii_case(theirs))
    }
}

/// Whether each of two names has a word that the other lacks. “Ann” may well be “Lee, Ann”.
pub(super) fn names_differ(ours: &str, theirs: &str) -> bool {
    let ours = name_words(ours);
    let theirs = name_words(theirs);
    ours.iter().any(|word| !theirs.contains(word)) && theirs.iter().any(|word| !ours.contains(word))
}

/// What all the spellings of a name have in common: its words in lower case, in any order.
pub(super) fn name_key(name: &str) -> String {
    let mut words = name_words(name);
    words.sort_unstable();
    words.join(" ")
}

/// A name's key, and its words run together from each of them on, as Canvas's “leeann” is.
pub(super) fn name_keys(name: &str) -> Vec<String> {
    let words = name_words(name);
    let mut keys = vec![name_key(name)];
    if words.len() <= MAX_NAME_WORDS {
        keys.extend((0..words.len()).map(|at| words[at..].concat() + &words[..at].concat()));
    }
    keys.retain(|key| !key.is_empty());
    keys
}

fn name_words(name: &str) -> Vec<String> {
    let name = tidy(name).to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(String::from).collect()
}
