//! What an instructor sets, and what a student adds to it. Each lab has a file that says which
//! parts it has, and what its students get.

mod networks;
mod obstacle;
mod occam;
mod preset;
mod rubric;
mod starting;
mod wiring;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::lesson::Step;
use super::{Error, Lab, Scenario, View, Work};
use crate::networks::{Method, Variant};
use crate::occam::Rule;
pub use obstacle::Obstacle;
pub use preset::Preset;
pub use rubric::{Anchors, Criterion, Rubric};
pub(super) use wiring::{Wiring, flattened};

/// Something that a task can hide or lock. That guides a student, and protects nothing: their
/// copy holds whatever the task needs to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// The true hierarchy, and the data.
    World,
    Rules,
    /// Cases, parties and what is to be predicted.
    Cases,
    Settings,
    Ablate,
    Prune,
    Rewire,
    /// The palette of nodes, and the words that forms suggest.
    Vocabulary,
    /// Stepping through, and the walk-through.
    Steps,
    /// The table behind the chart, and the table of cases against the theory.
    Table,
    Memory,
    /// Other learners, the sensitivity map, the fault finder and the second repair.
    Extras,
    /// The chart, and the OCCAM experiment.
    Chart,
    /// The other lab, and the menu of examples.
    Examples,
}

/// What a task lets students do with a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Open,
    Hidden,
    Locked,
}

impl Part {
    /// Only a part of the scenario itself can be shown and yet locked.
    pub fn possible_access(self) -> &'static [Access] {
        match self {
            Self::World | Self::Rules | Self::Cases | Self::Settings => {
                &[Access::Open, Access::Hidden, Access::Locked]
            }
            _ => &[Access::Open, Access::Hidden],
        }
    }
}

impl Lab {
    pub fn parts(&self) -> &'static [Part] {
        match self {
            Self::Networks(_) => networks::PARTS,
            Self::Occam(_) => occam::PARTS,
        }
    }

    fn part_of(&self, key: &str) -> Option<Part> {
        match self {
            Self::Networks(_) => networks::part_of(key),
            Self::Occam(_) => occam::part_of(key),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// A hidden part is locked too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hide: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lock: Vec<Part>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// The author's own points, in place of the usual ones. [`Task::rubric`] gives whichever apply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rubric: Option<Rubric>,
    /// The variant whose learner marks every hierarchy. With the true hierarchy hidden, students
    /// start from its wiring. It is a copy, so trying other things doesn't change the marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_from: Option<Variant>,
    /// The learner that marks every hierarchy, where students are given no variant to start from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learner: Option<Method>,
    /// The right rules, which the author kept before breaking the written ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<Rule>>,
    /// Only a course package has these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchors: Option<Anchors>,
    /// Marks the author's own copy, in which nothing is hidden or locked yet.
    #[serde(rename = "draft", skip_serializing_if = "std::ops::Not::not")]
    pub is_authors_copy: bool,
}

impl Task {
    pub fn access(&self, part: Part) -> Access {
        if self.hide.contains(&part) {
            Access::Hidden
        } else if self.lock.contains(&part) {
            Access::Locked
        } else {
            Access::Open
        }
    }

    pub fn with_access(&self, part: Part, access: Access) -> Self {
        let mut task = self.clone();
        task.hide.retain(|&other| other != part);
        task.lock.retain(|&other| other != part);
        match access {
            Access::Open => {}
            Access::Hidden => task.hide.push(part),
            Access::Locked => task.lock.push(part),
        }
        if part == Part::World && access == Access::Hidden {
            // The examples would show the true hierarchy.
            return task.with_access(Part::Examples, Access::Hidden);
        }
        task
    }

    fn locks(&self, part: Part) -> bool {
        self.access(part) != Access::Open
    }

    /// The locked keys of the lab's file that differ between two labs.
    pub(super) fn broken_locks(&self, set: &Lab, found: &Lab) -> Vec<String> {
        if self.lock.is_empty() && self.hide.is_empty() {
            return Vec::new();
        }
        let before = set.keys();
        let after = found.keys();
        let added = after.keys().filter(|key| !before.contains_key(*key));
        let is_locked = |key: &&String| set.part_of(key).is_some_and(|part| self.locks(part));
        let differs = |key: &&String| before.get(*key) != after.get(*key);
        before
            .keys()
            .chain(added)
            .filter(is_locked)
            .filter(differs)
            .cloned()
            .collect()
    }

    /// Whether a step of the lesson compares the curve with this name.
    fn compares(&self, name: &str) -> bool {
        let mut compared = self.steps.iter().flat_map(|step| &step.compare);
        compared.any(|curve| curve == name)
    }
}

impl Scenario {
    /// The task, unless this is its author's own copy.
    pub fn assigned(&self) -> Option<&Task> {
        self.task.as_ref().filter(|task| !task.is_authors_copy)
    }

    /// Whether this is the students' copy of a task that the teacher's tools would solve for them.
    pub fn is_a_puzzle_for_students(&self) -> bool {
        let preset = self.assigned().and_then(|task| task.preset);
        preset.is_some_and(Preset::has_a_solution)
    }

    pub fn shows(&self, part: Part) -> bool {
        !self
            .assigned()
            .is_some_and(|task| task.hide.contains(&part))
    }

    pub fn allows(&self, part: Part) -> bool {
        !self.assigned().is_some_and(|task| task.locks(part))
    }

    /// The students' copy of an author's task. It is built up from what they should have, key by key, so
    /// that a key which is added later has to be decided on before it can reach them.
    pub(super) fn students_copy(&self, authors: &Task) -> Self {
        let mut task = Task {
            preset: authors.preset,
            rubric: authors.rubric,
            start_from: None,
            learner: None,
            solution: None,
            anchors: None,
            text: authors.text.clone(),
            hide: authors.hide.clone(),
            lock: authors.lock.clone(),
            steps: self.steps_for_students(),
            is_authors_copy: false,
        };
        let (lab, view) = match &self.lab {
            Lab::Networks(lab) => {
                let (lab, view) = networks::for_students(lab, self.view.networks, authors);
                (Lab::Networks(Rc::new(lab)), View::from(view))
            }
            Lab::Occam(lab) => {
                let (lab, view) =
                    occam::for_students(lab, self.view.occam.clone(), authors, &mut task);
                (Lab::Occam(Rc::new(lab)), View::from(view))
            }
        };
        Self {
            title: self.title.clone(),
            about: self.about.clone(),
            view,
            lab,
            task: Some(task),
            work: Work::default(),
            start: None,
        }
    }

    /// Holds an edit to the task's locks, and keeps the lab as it was before the first one.
    pub(super) fn keep_to_task(&mut self, before: &Self) -> Result<(), Error> {
        let Some(task) = before.assigned().filter(|_| self.lab != before.lab) else {
            return Ok(());
        };
        let broken = task.broken_locks(&before.lab, &self.lab);
        // Giving the data file that a task asks for breaks no lock, and is no change to take back.
        let is_given_its_file = before.lab.lacks_its_file() && !self.lab.lacks_its_file();
        let is_the_file = |key: &str| is_given_its_file && ["cases", "source"].contains(&key);
        if let Some(key) = broken.iter().find(|key| !is_the_file(key)) {
            return Err(Error::LockedKey(key.clone()));
        }
        let start = || {
            Rc::new(Self {
                view: before.view.clone(),
                ..Self::new(before.lab.clone())
            })
        };
        self.work.own_data |= is_given_its_file;
        if !is_given_its_file {
            self.start.get_or_insert_with(start);
        }
        Ok(())
    }
}
