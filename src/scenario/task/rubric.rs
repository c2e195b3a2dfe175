//! What earns a task's points.

use serde::{Deserialize, Serialize};

use super::{Part, Preset, Task};
use crate::scenario::lesson::{Kind, SHOWN, Step};

/// Something that a rubric can give points for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    /// The steps of a lesson that were finished.
    Steps,
    /// How right the predictions in those steps were.
    Predictions,
    /// How far the hierarchy or rules have come from the starting point to the author's solution.
    Score,
    /// The answer and the reasons, which the marker marks by hand.
    Written,
}

impl Criterion {
    pub const ALL: [Self; 4] = [Self::Steps, Self::Predictions, Self::Score, Self::Written];
}

/// The most points that each criterion can earn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    #[serde(skip_serializing_if = "is_zero")]
    pub steps: u16,
    #[serde(skip_serializing_if = "is_zero")]
    pub predictions: u16,
    #[serde(skip_serializing_if = "is_zero")]
    pub score: u16,
    #[serde(skip_serializing_if = "is_zero")]
    pub written: u16,
}

fn is_zero(points: &u16) -> bool {
    *points == 0
}

impl Rubric {
    pub fn points(self, criterion: Criterion) -> u16 {
        match criterion {
            Criterion::Steps => self.steps,
            Criterion::Predictions => self.predictions,
            Criterion::Score => self.score,
            Criterion::Written => self.written,
        }
    }

    pub fn with(mut self, criterion: Criterion, points: u16) -> Self {
        match criterion {
            Criterion::Steps => self.steps = points,
            Criterion::Predictions => self.predictions = points,
            Criterion::Score => self.score = points,
            Criterion::Written => self.written = points,
        }
        self
    }

    pub fn counts(self, criterion: Criterion) -> bool {
        self.points(criterion) > 0
    }

    /// The criteria that earn any points.
    pub fn criteria(self) -> impl Iterator<Item = Criterion> {
        Criterion::ALL
            .into_iter()
            .filter(move |&it| self.counts(it))
    }

    pub fn total(self) -> f64 {
        let total: u32 = self.criteria().map(|it| u32::from(self.points(it))).sum();
        total.into()
    }
}

impl Task {
    /// The author's rubric, or else the usual one. A task with no preset and no lesson has none.
    pub fn rubric(&self) -> Option<Rubric> {
        self.rubric.or_else(|| self.usual_rubric())
    }

    /// Whether the student's hierarchy or rules are measured against a solution.
    pub fn is_scored(&self) -> bool {
        self.rubric().is_some_and(|it| it.counts(Criterion::Score))
    }

    pub fn usual_rubric(&self) -> Option<Rubric> {
        let all_for = |criterion| Some(Rubric::default().with(criterion, 100));
        match self.preset {
            Some(Preset::FollowALesson) => Some(self.rubric_for_a_lesson()),
            _ if !self.steps.is_empty() => Some(self.rubric_for_a_lesson()),
            Some(preset) if preset.has_a_solution() => all_for(Criterion::Score),
            Some(_) => all_for(Criterion::Written),
            None => None,
        }
    }

    /// A good lesson surprises, so finishing it counts for much more than foreseeing it.
    fn rubric_for_a_lesson(&self) -> Rubric {
        let mut rubric = Rubric::default();
        if self.steps.iter().any(|step| step.kind == Kind::Reason) {
            rubric.written = 20;
        }
        if self.has_predictions() {
            rubric.predictions = if rubric.written > 0 { 10 } else { 20 };
        }
        if self.has_a_step_to_mend() || self.preset.is_some_and(Preset::has_a_solution) {
            rubric.score = 50;
        }
        rubric.steps = 100 - rubric.written - rubric.predictions - rubric.score;
        rubric
    }

    /// Whether a run can tell if the student was right in some step.
    pub(super) fn has_predictions(&self) -> bool {
        self.steps.iter().any(Step::is_judged)
    }

    /// Whether a step has students work toward a hidden hierarchy.
    pub(super) fn has_a_step_to_mend(&self) -> bool {
        self.hide.contains(&Part::World) && self.compares(SHOWN)
    }
}

/// What a course package needs to scale a score in the student's own page. They tell nothing of
/// the solution but how well it does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Anchors {
    /// The starting point's percentage of right answers, on what students have.
    pub start: f64,
    /// The solution's.
    pub solution: f64,
    /// The share of the score's points that this accounts for. Held-back cases decide the rest.
    pub share: f64,
}
