//! What one person adds to a task: a student's words and predictions, or an author's place in it.

use serde::{Deserialize, Serialize};

use super::lesson::{Page, Prediction};
use crate::occam::Rule;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Work {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub answer: String,
    /// The answer to each step of a lesson so far. None is ever changed or taken back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub predictions: Vec<Prediction>,
    /// The answers to the steps after those, if a changed lesson has put an unanswered step before
    /// them. Each joins the predictions once the steps before it are answered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub later: Vec<Option<Prediction>>,
    /// How many steps have been both answered and carried out.
    #[serde(skip_serializing_if = "is_zero")]
    pub finished: usize,
    /// The step of the lesson that is on show, from 0.
    pub step: usize,
    /// Whether the lab's data came from the student's own file, and not with the task.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub own_data: bool,
    /// The rules that the latest prediction was about, if revised ones have since been adopted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules_before_adopting: Option<Vec<Rule>>,
    /// The page at which the lesson's author has the editor open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub writing: Option<Page>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Work {
    /// The answer to each step, up to the last that has one.
    pub(super) fn answers(&self) -> Vec<Option<Prediction>> {
        let given = self.predictions.iter().cloned().map(Some);
        given.chain(self.later.iter().cloned()).collect()
    }

    /// Answers the step at any place.
    pub(super) fn set_answer(&mut self, place: usize, prediction: Prediction) {
        let mut answers = self.answers();
        answers.resize(answers.len().max(place + 1), None);
        answers[place] = Some(prediction);
        self.predictions = answers.iter().map_while(Clone::clone).collect();
        self.later = answers.split_off(self.predictions.len());
    }

    /// Takes over the predictions of other work on the same lesson, if that has got further.
    pub(super) fn keep_predictions_of(&mut self, other: &Self) {
        if other.predictions.len() >= self.predictions.len() {
            self.predictions.clone_from(&other.predictions);
            self.later.clone_from(&other.later);
        }
        self.finished = self.finished.max(other.finished);
    }
}
