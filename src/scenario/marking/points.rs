//! The arithmetic of a mark.

use crate::scenario::lesson::Review;
use crate::scenario::{Criterion, Rubric};

/// The two percentages of right answers between which a score earns its points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub start: f64,
    pub solution: f64,
}

impl Scale {
    /// How far a score has come, from 0 at the start or below it to 1 at the solution or above it.
    pub fn share(self, score: f64) -> f64 {
        if score <= self.start {
            return 0.0;
        }
        if score >= self.solution {
            return 1.0;
        }
        (score - self.start) / (self.solution - self.start)
    }
}

/// What a hand-in has earned under a rubric. Each part is rounded to two decimal places, so the
/// parts that a table shows add up to its total.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Points {
    pub rubric: Rubric,
    steps: f64,
    predictions: f64,
    score: f64,
    /// None until the marker has marked what the student wrote.
    written: Option<f64>,
}

impl Points {
    /// The points for a lesson's `steps`, and for a score that has come a `share` of the way.
    /// Where nothing is written, there is nothing for the marker to mark.
    pub fn new(rubric: Rubric, steps: &[Review], share: f64, has_writing: bool) -> Self {
        let finished = steps
            .iter()
            .map(|step| f64::from(u8::from(step.is_finished)));
        // A prediction that was never put to the test is only a guess.
        let credit = |step: &Review| {
            step.credit
                .map(|it| if step.is_finished { it } else { 0.0 })
        };
        let earned = |points: u16, share: f64| rounded(f64::from(points) * share);
        let awaits_marker = has_writing && rubric.counts(Criterion::Written);
        Self {
            rubric,
            steps: earned(rubric.steps, mean(finished.collect())),
            predictions: earned(
                rubric.predictions,
                mean(steps.iter().filter_map(credit).collect()),
            ),
            score: earned(rubric.score, share),
            written: (!awaits_marker).then_some(0.0),
        }
    }

    /// These points with any that the marker gave for the written answers.
    pub fn with_written(mut self, given: Option<f64>) -> Self {
        if let Some(given) = given {
            self.written = Some(rounded(given.clamp(0.0, self.rubric.written.into())));
        }
        self
    }

    pub fn earned(self, criterion: Criterion) -> Option<f64> {
        match criterion {
            Criterion::Steps => Some(self.steps),
            Criterion::Predictions => Some(self.predictions),
            Criterion::Score => Some(self.score),
            Criterion::Written => self.written,
        }
    }

    pub fn awaits_the_marker(self) -> bool {
        self.written.is_none()
    }

    /// All that has been earned so far.
    pub fn total(self) -> f64 {
        rounded(self.steps + self.predictions + self.score + self.written.unwrap_or(0.0))
    }
}

fn mean(shares: Vec<f64>) -> f64 {
    shares.iter().sum::<f64>() / shares.len().max(1) as f64
}

fn rounded(points: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (points * 100.0).round() / 100.0 + 0.0
}
