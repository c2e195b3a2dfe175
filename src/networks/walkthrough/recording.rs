//! The first trial, kept so that any of its examples can be found again quickly.

use std::rc::Rc;
use std::sync::Arc;

use super::WorkedExample;
use super::training::Training;
use super::truth::first_trial;
use crate::networks::examples::{Domain, Example, Examples, LANES, Probes, empty_batch};
use crate::networks::experiment::Design;
use crate::networks::plain::DiagnosisEvent;
use crate::networks::plain::mending::Mend;
use crate::networks::{Engine, Error, Lab, Method};
use crate::sheet::Pause;

/// Only so many examples of a trial can be watched.
pub const MAX_WORKED_EXAMPLES: u32 = 10_000;
/// The trial is copied up to this many times as it goes, within this much memory.
const MAX_CHECKPOINTS: f64 = 64.0;
const CHECKPOINT_BYTES: f64 = 50e6;
/// A trial opens about a third of the way through, or at this example if that comes sooner.
const LATEST_OPENING: u32 = 100;

/// A way to name an example of the trial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// One that is worth seeing first: an early mend, or else a mistake that is made while the
    /// tables are still filling.
    Opening,
    /// The one with this number, from 1, or the nearest that there is.
    Example(u32),
    /// The first that is answered wrongly after the one with this number.
    MistakeAfter(u32),
}

pub struct Recording {
    domain: Arc<Domain>,
    method: Method,
    last: u32,
    examples: DrawnExamples,
    /// The furthest that the trial has been run.
    frontier: Training,
    /// The trial after 0, `spacing`, twice `spacing` examples and so on.
    checkpoints: Vec<Training>,
    spacing: u32,
    /// The trial after the example that was last found, since the next one is likely to follow.
    latest: Training,
    /// The numbers of the examples that were answered wrongly, as far as the frontier.
    mistakes: Vec<u32>,
    mends: Vec<DatedMend>,
}

/// A mend, with the number of the example after which it was made.
#[derive(Clone, Debug, PartialEq)]
pub struct DatedMend {
    pub example: u32,
    pub mend: Rc<Mend>,
}

impl Recording {
    pub fn new(lab: &Lab, variant: usize) -> Result<Self, Error> {
        let variant = &lab.variants[variant];
        if variant.guess {
            return Err(Error::WorkedExampleOfTheGuess);
        }
        lab.require_rows()?;
        let domain = Domain::new(lab)?;
        let target = &domain.target;
        let design = Design::new(lab, target, variant, Engine::Plain)?;
        let start = Training::new(design.trainee(target, first_trial(&domain)));
        let last = lab.worked_examples();
        let checkpoints =
            (CHECKPOINT_BYTES / design.cost(target).bytes).clamp(4.0, MAX_CHECKPOINTS);
        Ok(Self {
            method: design.method,
            last,
            examples: DrawnExamples::new(&domain, &design),
            checkpoints: vec![start.clone()],
            spacing: last.div_ceil(checkpoints as u32),
            frontier: start.clone(),
            latest: start,
            mistakes: Vec::new(),
            mends: Vec::new(),
            domain,
        })
    }

    /// None if there is no such mistake.
    pub async fn find(&mut self, place: Place, pause: &mut impl Pause) -> Option<WorkedExample> {
        let number = match place {
            Place::Opening => self.opening(pause).await,
            Place::Example(number) => number.clamp(1, self.last),
            Place::MistakeAfter(number) => self.mistake_after(number, pause).await?,
        };
        self.record_up_to(number, pause).await;
        let before = self.training_after(number - 1, pause).await;
        let example = self.examples.get(number).clone();
        let worked = WorkedExample::new(self.domain.clone(), self.method, before, example);
        self.latest = worked.after.clone();
        Some(worked)
    }

    /// The mends that have been recorded so far.
    pub fn mends(&self) -> &[DatedMend] {
        &self.mends
    }

    /// Runs one more example, so that it can be found quickly later. False if there are no more.
    pub fn record_next(&mut self) -> bool {
        let frontier = &mut self.frontier;
        if frontier.examples_seen == self.last {
            return false;
        }
        let number = frontier.examples_seen + 1;
        let earlier_mistakes = frontier.score.mistakes;
        for event in frontier.train(&self.domain, self.examples.get(number)) {
            if let DiagnosisEvent::Mended(mend) = event {
                self.mends.push(DatedMend {
                    example: number,
                    mend,
                });
            }
        }
        if frontier.score.mistakes > earlier_mistakes {
            self.mistakes.push(number);
        }
        if number.is_multiple_of(self.spacing) {
            self.checkpoints.push(frontier.clone());
        }
        true
    }

    async fn record_up_to(&mut self, number: u32, pause: &mut impl Pause) {
        while self.frontier.examples_seen < number && self.record_next() {
            pause.pause().await;
        }
    }

    async fn opening(&mut self, pause: &mut impl Pause) -> u32 {
        let latest = (self.last / 3).clamp(1, LATEST_OPENING);
        self.record_up_to(latest, pause).await;
        if let Some(first) = self.mends.first().filter(|first| first.example <= latest) {
            return first.example;
        }
        let mistake = self.mistakes.iter().rfind(|&&number| number <= latest);
        mistake.copied().unwrap_or(latest)
    }

    async fn mistake_after(&mut self, number: u32, pause: &mut impl Pause) -> Option<u32> {
        while self.mistakes.last().is_none_or(|&last| last <= number) && self.record_next() {
            pause.pause().await;
        }
        self.mistakes
            .iter()
            .copied()
            .find(|&mistake| mistake > number)
    }

    /// The trial after `count` examples, run on from the nearest copy of it.
    async fn training_after(&mut self, count: u32, pause: &mut impl Pause) -> Training {
        let checkpoint = &self.checkpoints[(count / self.spacing) as usize];
        let mut training = [checkpoint, &self.latest, &self.frontier]
            .into_iter()
            .filter(|training| training.examples_seen <= count)
            .max_by_key(|training| training.examples_seen)
            .unwrap_or(checkpoint)
            .clone();
        for number in training.examples_seen + 1..=count {
            training.train(&self.domain, self.examples.get(number));
            pause.pause().await;
        }
        training
    }
}

impl Lab {
    /// How many examples of the first trial can be watched.
    pub fn worked_examples(&self) -> u32 {
        self.examples.min(MAX_WORKED_EXAMPLES)
    }
}

/// The trial's examples, which are drawn when they are first needed.
struct DrawnExamples {
    domain: Arc<Domain>,
    source: Examples,
    probes: Probes,
    drawn: Vec<Example>,
}

impl DrawnExamples {
    fn new(domain: &Arc<Domain>, design: &Design) -> Self {
        let trial = first_trial(domain);
        Self {
            domain: domain.clone(),
            source: Examples::new(domain, trial),
            probes: Probes::new(&domain.target, trial, design.method),
            drawn: Vec::new(),
        }
    }

    /// The example with this number, from 1.
    fn get(&mut self, number: u32) -> &Example {
        while self.drawn.len() < number as usize {
            let mut truth = empty_batch(&self.domain.target);
            self.source.draw(&mut truth);
            self.probes.start_batch(&truth);
            let probed = self.probes.results(&truth);
            let batch = (0..LANES).map(|lane| Example::in_lane(lane, &truth, probed));
            self.drawn.extend(batch);
        }
        &self.drawn[number as usize - 1]
    }
}
