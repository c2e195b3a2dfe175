//! All that one student handed in, and which of it counts.

use serde::{Deserialize, Serialize};

use super::Student;
use super::student::name_keys;
use super::version::{Rank, Version};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub student: Student,
    /// In the order in which they were given. There is always one at least.
    pub(super) versions: Vec<Version>,
    /// The place of the version that the marker has chosen to count.
    chosen: Option<usize>,
}

/// Something that the marker should know about a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    Late,
    /// The student gave different work, and the one with this `number`, from 1, counts.
    Several {
        number: usize,
        of: usize,
    },
    /// Something that can't be read was given after the work that counts.
    LaterUnreadable,
    /// It is the task's own link, or that of an example.
    Untouched,
}

impl Submission {
    pub(super) fn new(student: Student, versions: Vec<Version>) -> Self {
        Self {
            student,
            versions,
            chosen: None,
        }
    }

    /// The place of the version that counts. Unless the marker has chosen, it is the last of those
    /// that are likeliest to be the student's work. A version never changes its place.
    pub fn counted(&self) -> usize {
        self.chosen.unwrap_or_else(|| self.likeliest())
    }

    fn likeliest(&self) -> usize {
        let places = 0..self.versions.len();
        let likeliest = places.max_by_key(|&place| self.versions[place].rank);
        likeliest.unwrap_or_default()
    }

    /// The version that counts.
    pub fn work(&self) -> &Version {
        &self.versions[self.counted()]
    }

    /// False only for a saved submission that has been damaged.
    pub fn has_its_work(&self) -> bool {
        self.counted() < self.versions.len()
    }

    /// The places of the versions between which the marker can choose.
    pub fn candidates(&self) -> Vec<usize> {
        let likeliest = self.likeliest();
        let is_one = |&place: &usize| place == likeliest || self.versions[place].rank.is_work();
        (0..self.versions.len()).filter(is_one).collect()
    }

    /// Counts the version at the `place` of one of the candidates.
    pub fn choose(&mut self, place: usize) {
        self.chosen = Some(place);
    }

    pub fn notes(&self) -> Vec<Note> {
        let work = self.work();
        let mut notes = Vec::from_iter(work.is_late.then_some(Note::Late));
        if matches!(work.rank, Rank::Example | Rank::Untouched) {
            notes.push(Note::Untouched);
        }
        let candidates = self.candidates();
        if candidates.len() > 1 {
            notes.push(Note::Several {
                number: candidates.partition_point(|&place| place <= self.counted()),
                of: candidates.len(),
            });
        }
        let is_later_and_unreadable = |it: &Version| {
            it.round > work.round && matches!(it.rank, Rank::Unreadable | Rank::Broken)
        };
        if work.rank.is_work() && self.versions.iter().any(is_later_and_unreadable) {
            notes.push(Note::LaterUnreadable);
        }
        notes
    }

    /// Whether the two belong in one row: they are by the same student, or else they are the very
    /// same thing again, as in a second download of a form's answers.
    pub fn belongs_with(&self, other: &Self) -> bool {
        if self.student.is_same_as(&other.student) {
            return true;
        }
        let is_named = !self.student.name.is_empty();
        let is_given_again = |ours: &Version, theirs: &Version| {
            let is_in_the_same_place = match ours.source.line {
                Some(line) => theirs.source.line == Some(line),
                None => ours.source == theirs.source,
            };
            (is_named || is_in_the_same_place) && ours.content == theirs.content
        };
        let is_in_other = |ours| other.versions.iter().any(|it| is_given_again(ours, it));
        self.student.name == other.student.name
            && !self.student.differs_from(&other.student)
            && self.versions.iter().any(is_in_other)
    }

    /// Takes in what the marker gave on a later occasion. What is here already changes nothing.
    pub fn join(&mut self, later: Self) {
        self.student.complete_from(&later.student);
        let likeliest = self.likeliest();
        let round = self.versions.len();
        for mut version in later.versions {
            if !self.versions.iter().any(|it| it.repeats(&version)) {
                version.round = round;
                self.versions.push(version);
            }
        }
        if self.likeliest() != likeliest {
            self.chosen = None;
        }
    }

    /// Takes in more of what the marker gave on one occasion.
    pub(super) fn absorb(&mut self, more: Self) {
        self.student.complete_from(&more.student);
        self.versions.extend(more.versions);
    }

    /// Keeps the same work only in its last place, and as a link if it was given as one.
    pub(super) fn drop_repeats(&mut self) {
        for version in std::mem::take(&mut self.versions) {
            let place = self.versions.iter().position(|it| it.repeats(&version));
            let earlier = place.map(|place| self.versions.remove(place));
            self.versions
                .push(earlier.filter(Version::is_link).unwrap_or(version));
        }
    }

    /// Canvas writes "leeann" in a file's name. The student's own spelling reads better.
    pub(super) fn spell_out_name(&mut self) {
        let signed_name = self.work().signed_name.clone();
        if self.student.id.is_some() && name_keys(&signed_name).contains(&self.student.name) {
            self.student.name = signed_name;
        }
    }
}
