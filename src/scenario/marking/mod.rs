//! Marking what students hand in.

mod identity;
mod networks;
mod occam;
mod origin;
mod points;

use std::rc::Rc;

use super::{Criterion, Error, Lab, Part, Scenario, Task, View, link};
use crate::curves::{Curve, Estimate, Score};
use crate::networks::Variant;
use crate::occam::Marks;
pub use identity::TaskIdentity;
pub use networks::Attempt;
pub use occam::{gives_one_outcome, with_unseen_cases};
pub use origin::{Given, Mismatch};
pub use points::{Points, Scale};

/// A student's work, moved onto the instructor's scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct HandIn {
    /// The instructor's scenario with only the student's hierarchy or rules, and their words.
    /// Where those earn no points, it has the student's whole lab.
    pub rerun: Scenario,
    pub flags: Vec<Flag>,
}

/// Something that the marker should know about a hand-in.
#[derive(Clone, Debug, PartialEq)]
pub enum Flag {
    /// An earlier row, from 0, has the very same link or file.
    SameAs {
        row: usize,
    },
    OtherTitle(String),
    /// A key that the task locks.
    Changed(String),
    /// So many cases met a limit.
    Stopped {
        cases: u32,
    },
    /// It shows the hidden hierarchy itself, or something made from that, and not a drawing.
    TrueHierarchy,
    /// Its hierarchy is flat, or empty.
    NoConcepts,
    /// Its hierarchy has only some of the inputs that the true one has.
    FewerInputs {
        kept: usize,
        needed: usize,
    },
    /// Its rules give every case the same outcome.
    OneOutcome,
    /// Its lesson lacks the step at this place in ours, from 0.
    StepMissing(usize),
    /// Its lesson has the question of that step, about some other change.
    StepChanged(usize),
    /// Its lesson has so many steps that ours lacks.
    ExtraSteps(usize),
    /// Its hierarchy or rules are just as they were given out.
    Unchanged,
}

impl Flag {
    /// The most that a hand-in with this flag can earn, as a share of the points for its score.
    pub fn ceiling(&self) -> f64 {
        match *self {
            Self::TrueHierarchy | Self::NoConcepts | Self::OneOutcome => 0.0,
            Self::FewerInputs { kept, needed } => kept as f64 / needed as f64,
            Self::SameAs { .. }
            | Self::OtherTitle(_)
            | Self::Changed(_)
            | Self::Stopped { .. }
            | Self::StepMissing(_)
            | Self::StepChanged(_)
            | Self::ExtraSteps(_)
            | Self::Unchanged => 1.0,
        }
    }
}

/// A hand-in's two scores, in per cent. A score with nothing to be taken on is `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    pub first: Option<f64>,
    pub second: Option<f64>,
    pub flag: Option<Flag>,
}

/// Right answers over all examples, and in the last block.
impl From<&Curve> for Scores {
    fn from(curve: &Curve) -> Self {
        let right = |error: Estimate| Some(100.0 * (1.0 - error.mean));
        let tested = curve.points().iter().map(|point| point.tested).sum();
        Self {
            first: right(curve.mean(tested, &Score::mistakes_in)),
            second: right(curve.error(curve.points().len() - 1)),
            flag: None,
        }
    }
}

/// Right answers on the held-back cases, and on those that students had.
impl From<Marks> for Scores {
    fn from(marks: Marks) -> Self {
        Self {
            first: marks.held_back.percentage(),
            second: marks.shown.percentage(),
            flag: (marks.stopped > 0).then_some(Flag::Stopped {
                cases: marks.stopped,
            }),
        }
    }
}

impl Scenario {
    /// Reads a hand-in, which is a link or a file's text.
    pub fn read_hand_in(text: &str) -> Result<Self, Error> {
        if text
            .trim_start_matches('\u{feff}')
            .trim_start()
            .starts_with('{')
        {
            Self::from_json(text)
        } else if text.contains('#') || text.contains("%23") {
            link::read(text)
        } else {
            Err(Error::NotAHandIn)
        }
    }

    /// The scenario as it was set. A marker who opens a students' copy, such as a lesson from the
    /// menu, may have tried it first.
    pub fn as_set(&self) -> Self {
        let mut set = self.at_start();
        if set.task.as_ref().and_then(Task::rubric).is_some()
            && let Some(start) = set.start.take()
        {
            set.lab = start.lab.clone();
            set.view = start.view.clone();
        }
        set.work = Default::default();
        set
    }

    /// Takes a student's hierarchy or rules. Nothing else of theirs can affect the score.
    pub fn take_in(&self, student: &Self) -> Result<HandIn, Error> {
        let task = self.task.clone().unwrap_or_default();
        let mut flags = Vec::new();
        if student.title != self.title {
            flags.push(Flag::OtherTitle(student.title.clone()));
        }
        let is_only_looked_at = task.rubric().is_some() && !task.is_scored();
        let mut view = View::default();
        let lab = match (&self.lab, &student.lab) {
            (ours, theirs) if ours.name() == theirs.name() && is_only_looked_at => {
                view = student.view.clone();
                theirs.clone()
            }
            (Lab::Networks(ours), Lab::Networks(theirs)) => {
                let shown = &theirs.variants[student.view.networks.variant];
                Lab::Networks(Rc::new(with_hierarchy(
                    ours, &task, theirs, shown, &mut flags,
                )?))
            }
            (Lab::Occam(ours), Lab::Occam(theirs)) => {
                Lab::Occam(Rc::new(ours.with_rules_of(theirs)))
            }
            _ => return Err(Error::HandInForOtherLab),
        };
        // The rerun holds all that our own copy does, and is shared with the same care.
        let task = Task {
            is_authors_copy: true,
            ..task
        };
        let rerun = Self {
            lab,
            view,
            task: Some(task),
            work: student.work.clone(),
            start: None,
            ..self.clone()
        };
        rerun.check()?;
        flags.extend(self.locks_broken_by(student).into_iter().map(Flag::Changed));
        Ok(HandIn { rerun, flags })
    }

    /// The criteria whose points a student's own page can't work out, or not in full.
    pub fn left_for_the_marker(&self) -> Vec<Criterion> {
        let Some(task) = &self.task else {
            return Vec::new();
        };
        let has_all_it_needs = match &self.lab {
            Lab::Networks(_) => task.hide.contains(&Part::World),
            Lab::Occam(lab) if task.is_authors_copy => !lab.holds_cases_back(),
            Lab::Occam(_) => task.anchors.is_some_and(|anchors| anchors.share >= 1.0),
        };
        let is_left = |criterion: &Criterion| match criterion {
            Criterion::Steps | Criterion::Predictions => false,
            Criterion::Score => !has_all_it_needs,
            Criterion::Written => true,
        };
        let rubric = task.rubric().unwrap_or_default();
        rubric.criteria().filter(is_left).collect()
    }

    /// The locked keys in which a student's lab is neither as it was given out nor as ours is.
    fn locks_broken_by(&self, student: &Self) -> Vec<String> {
        let Some(task) = &self.task else {
            return Vec::new();
        };
        // A hand-in may leave out the task's data, and that is no change.
        let comparable = |lab: &Lab| {
            if student.lab.lacks_its_file() {
                lab.without_data()
            } else {
                lab.carrying_rows(false)
            }
        };
        let theirs = comparable(&student.lab);
        let unlike_ours = task.broken_locks(&comparable(&self.lab), &theirs);
        let mut broken = task.broken_locks(&comparable(&self.for_sharing().lab), &theirs);
        broken.retain(|key| unlike_ours.contains(key));
        // What we have changed since the task went out is not the student's doing.
        if let Some(start) = &student.start {
            let own_changes = task.broken_locks(&comparable(&start.lab), &theirs);
            broken.retain(|key| own_changes.contains(key));
        }
        broken
    }
}

/// Our lab with the hierarchy that a student has `shown`. Adds any `flags` that it raises.
fn with_hierarchy(
    ours: &crate::networks::Lab,
    task: &Task,
    theirs: &crate::networks::Lab,
    shown: &Variant,
    flags: &mut Vec<Flag>,
) -> Result<crate::networks::Lab, Error> {
    let is_hidden = task.hide.contains(&Part::World);
    if !task.is_scored() {
        if is_hidden && shown.has_true_shape() {
            return Err(Error::TrueHierarchyHandedIn);
        }
        return networks::as_shown(ours, task.learner(ours), theirs, shown);
    }
    let is_own_work =
        shown.hierarchy.is_some() || shown.flat || shown.guess || shown.has_random_fault();
    if is_hidden && !is_own_work {
        flags.push(Flag::TrueHierarchy);
    }
    let attempt = Attempt::new(ours, task, theirs, shown)?;
    flags.extend(attempt.flag);
    Ok(attempt.lab)
}
