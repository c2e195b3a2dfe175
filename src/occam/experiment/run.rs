//! One variant's way through one trial, a case at a time so that it can pause.

use std::ops::Range;

use super::draw::Draw;
use crate::curves::{Point, Score};
use crate::occam::document::{Design, PredictFrom, Repair, TestOn, Variant};
use crate::occam::engine::{CaseId, Forecast, Limit};
use crate::occam::learning::Learner;

/// Some learning followed by some testing: a point of the curve, or a fold of leave-one-out.
pub struct Round {
    /// The point that its tests count towards.
    point: usize,
    /// How many training cases have been taught by the time of its tests.
    examples: usize,
    /// For a fold, the place of the training case that it skips. A fold starts from nothing.
    left_out: Option<usize>,
    /// Its stretch of the draw's cases to test on.
    tests: Range<usize>,
}

impl Round {
    /// The rounds of a trial, which all its variants share.
    pub fn all(design: &Design, points: &[Point], draw: &Draw) -> Vec<Self> {
        if design.test_on == TestOn::LeaveOneOut {
            let cases = draw.taught.len();
            let fold = |case| Self {
                point: 0,
                examples: cases - 1,
                left_out: Some(case),
                tests: case..case + 1,
            };
            return (0..cases).map(fold).collect();
        }
        // The cases not yet seen come just before those held back, so each test runs to the end.
        let end = draw.tested.len();
        let round = |(point, &Point { examples, tested })| Self {
            point,
            examples: examples as usize,
            left_out: None,
            tests: end - tested as usize..end,
        };
        points.iter().enumerate().map(round).collect()
    }

    /// The case that is taught in some place: first the foundational ones, then those for training.
    fn case_to_teach(&self, place: usize, draw: &Draw) -> CaseId {
        let Some(training) = place.checked_sub(draw.foundational.len()) else {
            return draw.foundational[place];
        };
        match self.left_out {
            Some(left_out) if training >= left_out => draw.taught[training + 1],
            _ => draw.taught[training],
        }
    }
}

/// A forecast, which stands for as long as the learner's knowledge is the same.
#[derive(Clone, Copy)]
struct Remembered {
    forecast: Forecast,
    version: u32,
}

pub struct VariantRun {
    learner: Learner,
    predicts_from: PredictFrom,
    round: usize,
    /// How many cases it has been taught, foundational ones included.
    taught: usize,
    /// How many of this round's tests it has taken.
    tested: usize,
    /// The last forecast for each of the draw's cases to test on.
    forecasts: Vec<Option<Remembered>>,
    pub scores: Vec<Score>,
}

impl VariantRun {
    pub fn new(
        variant: Variant,
        design: &Design,
        support: Option<u32>,
        points: usize,
        draw: &Draw,
    ) -> Self {
        let (theory, repair) = match variant {
            Variant::Correct => (&draw.correct, Repair::Off),
            Variant::Written => (&draw.written, Repair::Off),
            Variant::Faulty => (&draw.faulty, Repair::Off),
            Variant::Repaired => (&draw.faulty, Repair::Paper),
            Variant::Nearest => (&draw.faulty, Repair::Nearest),
        };
        let mut learner = Learner::new(draw.database.clone(), theory.clone(), repair, support);
        if design.predict_from == PredictFrom::Rules {
            learner.predict_from_rules();
        }
        Self {
            learner,
            predicts_from: design.predict_from,
            round: 0,
            taught: 0,
            tested: 0,
            forecasts: vec![None; draw.tested.len()],
            scores: vec![Score::default(); points],
        }
    }

    pub fn is_over(&self, rounds: &[Round]) -> bool {
        self.round == rounds.len()
    }

    /// How many conditions it has tried.
    pub fn steps(&self) -> u64 {
        self.learner.steps()
    }

    /// Admits one case, learns from one, or tests on one, whichever is next.
    pub fn take_next_case(&mut self, rounds: &[Round], draw: &Draw) -> Result<(), Limit> {
        let round = &rounds[self.round];
        // Rules that nothing repairs are the same after any number of cases.
        let cannot_change =
            self.predicts_from == PredictFrom::Rules && self.learner.repair() == Repair::Off;
        let examples = if cannot_change { 0 } else { round.examples };
        if self.taught < draw.foundational.len() + examples {
            self.learner.admit(round.case_to_teach(self.taught, draw));
            self.taught += 1;
        } else if self.learner.backlog() > 0 {
            self.learner.learn_next()?;
        } else {
            self.test_next(round, draw)?;
        }
        Ok(())
    }

    fn test_next(&mut self, round: &Round, draw: &Draw) -> Result<(), Limit> {
        let place = round.tests.start + self.tested;
        let forecast = self.forecast(place, draw)?;
        if !forecast.is_correct(&draw.database.cases[draw.tested[place]]) {
            let score = &mut self.scores[round.point];
            score.mistakes += 1;
            score.unanswered += u32::from(!forecast.wrong);
        }
        self.tested += 1;
        if self.tested == round.tests.len() {
            self.round += 1;
            self.tested = 0;
            if round.left_out.is_some() {
                self.learner.forget();
                self.taught = 0;
            }
        }
        Ok(())
    }

    fn forecast(&mut self, place: usize, draw: &Draw) -> Result<Forecast, Limit> {
        let version = self.learner.version();
        if let Some(remembered) = self.forecasts[place]
            && remembered.version == version
        {
            return Ok(remembered.forecast);
        }
        let forecast = match self.predicts_from {
            PredictFrom::Rules => self.learner.forecast_from_rules(draw.tested[place])?,
            PredictFrom::Schemata => self.learner.forecast_from_memory(draw.tested[place])?,
        };
        self.forecasts[place] = Some(Remembered { forecast, version });
        Ok(forecast)
    }
}
