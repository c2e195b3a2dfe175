//! Lessons: steps in which a student predicts, acts, and is told what the run showed.
//!
//! A step holds no answer. How right a prediction was is worked out from the run itself.
//!
//! | File | Job |
//! |---|---|
//! | `change`, `patch` | Doing what a step asks, and telling whether it has been done |
//! | `finding`, `sketch`, `node`, `condition` | What the run showed, and how near a prediction came |
//! | `following` | A student's way through the steps |
//! | `recording`, `writing` | An author's changes as steps, and the editor's actions |
//! | `rehearsal`, `problem` | The whole lesson replayed, to check it and to mark it |

mod change;
mod condition;
mod finding;
mod following;
mod node;
mod patch;
mod problem;
mod recording;
mod rehearsal;
pub mod sketch;
mod writing;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Error, Scenario};
use crate::networks::{FaultKind, Variant};
pub use condition::{Blame, Condition};
pub use finding::{Experiment, Finding, Standing};
pub use problem::{Problem, StepProblem};
pub use rehearsal::{Likeness, Rehearsal, Review};
pub use writing::Page;

/// In `compare`, the name that stands for the student's own variant.
pub const SHOWN: &str = "shown";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// The question.
    pub ask: String,
    #[serde(skip_serializing_if = "Kind::is_choice")]
    pub kind: Kind,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// What to do, in words. The next three are the step's *change*, and say when it is done.
    pub act: String,
    /// Variants that must be on the chart, under any names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub make: Vec<Variant>,
    /// Values that keys of the lab must have.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub set: Map<String, Value>,
    /// The cases that must have been presented, in order. The last one decides the outcome.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub present: Vec<String>,
    /// The curves that the question is about: two for a choice that no case decides, and one for a
    /// sketch or a costliest node. Each is a name from `make`, a name on the chart, or [`SHOWN`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub compare: Vec<String>,
    /// Goes by the error at the last point, and not by the mistakes over the whole run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub at_end: bool,
    /// What to take from it.
    pub moral: String,
}

/// What a step asks the student for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Choice,
    /// The shape of a curve that isn't on the chart yet.
    Sketch,
    /// The concept that it would cost most to ablate.
    CostliestAblation,
    /// The node that it would cost most to prune.
    CostliestPruning,
    /// A node that hangs in the wrong place.
    MisplacedNode,
    /// The condition of a rule that OCCAM will blame.
    BlamedCondition,
    /// Words of the student's own, which only a person can mark.
    Reason,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: String,
    /// The outcome that makes this choice right.
    pub when: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The first curve is clearly better than the second, clearly worse, or neither.
    Better,
    Worse,
    Unclear,
    /// The last case was predicted, was explained, led to a revised rule, or stopped the learner.
    Predicted,
    Explained,
    Revised,
    Stopped,
}

/// A student's answer to one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prediction {
    Sketch(sketch::Sketch),
    Node(String),
    Condition(Condition),
    Reason(String),
    /// The place of a choice, from 0. A file has the bare number.
    #[serde(untagged)]
    Choice(usize),
}

/// All that a student or an author can do to a lesson.
#[derive(Clone, Debug)]
pub enum Action {
    /// Answers the step on show.
    Predict(Prediction),
    /// Goes on from a step that is finished.
    Next,

    /// Opens the editor. A lesson that was set for students becomes the user's own copy.
    Write,
    /// Closes the editor, and puts the lab back at the lesson's starting point.
    Close,
    TurnTo(Page),
    /// Changes the step on show, and leaves the lab as it is.
    Reword(Box<Step>),
    /// Replaces the step on show, and puts the lab as the new one leaves it.
    Replace(Box<Step>),
    /// Adds a step after the one on show.
    Add(Box<Step>),
    /// Moves the step on show to this place.
    MoveTo(usize),
    Delete,
    /// An edit, and the steps as they are to be worded once it is made.
    AndReword(Box<Action>, Vec<Step>),
}

impl Action {
    /// Whether the editor sets the lab anew, and drops any change that wasn't recorded.
    pub(super) fn leaves_the_page(&self) -> bool {
        match self {
            Self::Close | Self::TurnTo(_) | Self::MoveTo(_) | Self::Delete => true,
            Self::AndReword(edit, _) => edit.leaves_the_page(),
            _ => false,
        }
    }
}

impl Kind {
    fn is_choice(&self) -> bool {
        *self == Self::Choice
    }

    /// The fault whose cost at each node the question is about, if it is about one.
    pub fn fault(self) -> Option<FaultKind> {
        match self {
            Self::CostliestAblation => Some(FaultKind::Ablate),
            Self::CostliestPruning => Some(FaultKind::Prune),
            _ => None,
        }
    }

    pub fn asks_for_a_node(self) -> bool {
        self.fault().is_some() || self == Self::MisplacedNode
    }
}

impl Step {
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.is_decided() {
            return Ok(());
        }
        Err(Error::UndecidedStep {
            ask: self.ask.clone(),
        })
    }

    /// Whether it says all that it takes to judge an answer.
    pub(super) fn is_decided(&self) -> bool {
        let presents = !self.present.is_empty();
        match self.kind {
            Kind::Choice => !self.choices.is_empty() && (self.compare.len() == 2) != presents,
            Kind::Sketch | Kind::CostliestAblation | Kind::CostliestPruning => {
                self.compare.len() == 1 && self.is_scripted()
            }
            Kind::BlamedCondition => presents,
            Kind::MisplacedNode | Kind::Reason => true,
        }
    }

    /// Whether the page can do what the step asks. It can't find a student's own answer.
    pub fn is_scripted(&self) -> bool {
        !self.compare.iter().any(|name| name == SHOWN)
    }

    /// Whether one run decides what is right for every student.
    pub fn is_judged(&self) -> bool {
        self.kind != Kind::Reason && self.is_scripted()
    }

    pub fn has_a_change(&self) -> bool {
        !(self.make.is_empty() && self.set.is_empty() && self.present.is_empty())
    }

    /// The outcomes that its choices can stand for.
    pub fn possible_outcomes(&self) -> &'static [Outcome] {
        use Outcome::*;
        if self.present.is_empty() {
            &[Better, Unclear, Worse]
        } else {
            &[Predicted, Explained, Revised, Stopped]
        }
    }
}

impl Scenario {
    /// The steps of its lesson, if it has one.
    pub fn steps(&self) -> &[Step] {
        self.task.as_ref().map_or(&[], |task| &task.steps)
    }

    pub fn act_on_the_lesson(&mut self, action: Action) -> Result<(), Error> {
        match action {
            Action::Predict(prediction) => self.predict(prediction),
            Action::Next => self.go_on(),
            Action::Write => self.start_writing(),
            Action::Close => *self = self.at_start(),
            Action::TurnTo(page) => self.turn_to(page),
            Action::Reword(step) => self.reword_step(*step),
            Action::Replace(step) => self.replace_step(*step),
            Action::Add(step) => self.add_step(*step),
            Action::MoveTo(place) => self.move_step(place),
            Action::Delete => self.delete_step(),
            Action::AndReword(edit, steps) => {
                self.act_on_the_lesson(*edit)?;
                self.task.get_or_insert_default().steps = steps;
            }
        }
        self.check_view()
    }
}
