//! What a worker does with a request, whichever thread it is on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Batch, Error, Job, Outputs, Work};
use crate::curves::{Experiment, Score, Trial};
use crate::networks::Measurement;

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    /// The job's source, unless the last request was for the same job.
    pub source: Option<String>,
    pub batch: Batch,
}

/// A worker has the experiment of the last job that it was sent.
#[derive(Default)]
pub enum Worker {
    #[default]
    Idle,
    Scoring(Loaded<Score>),
    Measuring(Loaded<Measurement>),
}

impl Worker {
    /// Works on a batch until it is done or `time_is_up`. Returns the outputs of the trials that
    /// ended; a request for the rest of the batch goes on from where this one paused.
    pub fn work(
        &mut self,
        request: Request,
        time_is_up: &mut dyn FnMut() -> bool,
    ) -> Result<Outputs, Error> {
        if let Some(source) = request.source {
            // The old experiment goes first, so that the two are never in memory together.
            *self = Self::Idle;
            *self = match Job::rebuild(&source)? {
                Work::Curves(experiment) => Self::Scoring(Loaded::new(experiment)),
                Work::Measurements(experiment) => Self::Measuring(Loaded::new(experiment)),
            };
        }
        let batch = request.batch;
        match self {
            Self::Idle => Err(Error::NoJob),
            Self::Scoring(loaded) => loaded.work(batch, time_is_up).map(Outputs::Scores),
            Self::Measuring(loaded) => loaded.work(batch, time_is_up).map(Outputs::Measurements),
        }
    }

    /// Goes on with the last batch before it is asked to, so that a busy page doesn't keep it
    /// waiting. If the next request is for anything else, this work is thrown away.
    pub fn work_ahead(&mut self, time_is_up: &mut dyn FnMut() -> bool) {
        match self {
            Self::Idle => {}
            Self::Scoring(loaded) => loaded.work_ahead(time_is_up),
            Self::Measuring(loaded) => loaded.work_ahead(time_is_up),
        }
    }
}

pub struct Loaded<Output> {
    experiment: Arc<dyn Experiment<Output>>,
    paused: Option<PausedTrial<Output>>,
    /// The trials of the last batch that have yet to end.
    rest: Option<Batch>,
    prepared: Option<Answer<Output>>,
}

/// What one slice of work on a batch gave.
struct Answer<Output> {
    batch: Batch,
    outputs: Result<Vec<Output>, Error>,
}

/// A trial that was under way when the worker's time ran out.
struct PausedTrial<Output> {
    number: u32,
    series: Vec<usize>,
    trial: Box<dyn Trial<Output>>,
}

impl<Output> Loaded<Output> {
    fn new(experiment: Arc<dyn Experiment<Output>>) -> Self {
        Self {
            experiment,
            paused: None,
            rest: None,
            prepared: None,
        }
    }

    fn work(
        &mut self,
        batch: Batch,
        time_is_up: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Output>, Error> {
        match self.prepared.take() {
            Some(answer) if answer.batch == batch => answer.outputs,
            _ => self.run_trials(batch, time_is_up),
        }
    }

    fn work_ahead(&mut self, time_is_up: &mut dyn FnMut() -> bool) {
        if let Some(batch) = self.rest.take() {
            let outputs = self.run_trials(batch.clone(), time_is_up);
            self.prepared = Some(Answer { batch, outputs });
        }
    }

    fn run_trials(
        &mut self,
        mut batch: Batch,
        time_is_up: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Output>, Error> {
        self.rest = None;
        let mut outputs = Vec::new();
        while batch.first < batch.end {
            let mut trial = self.start_or_resume(batch.first, &batch.series);
            let Some(trial_outputs) = advance_until(&mut *trial, time_is_up)? else {
                self.paused = Some(PausedTrial {
                    number: batch.first,
                    series: batch.series.clone(),
                    trial,
                });
                break;
            };
            outputs.extend(trial_outputs);
            batch.first += 1;
            if time_is_up() {
                break;
            }
        }
        self.rest = (batch.first < batch.end).then_some(batch);
        Ok(outputs)
    }

    fn start_or_resume(&mut self, number: u32, series: &[usize]) -> Box<dyn Trial<Output>> {
        match self.paused.take() {
            Some(paused) if paused.number == number && paused.series == series => paused.trial,
            _ => self.experiment.clone().trial(number, series),
        }
    }
}

/// The trial's outputs, if it ends before the time is up.
fn advance_until<Output>(
    trial: &mut dyn Trial<Output>,
    time_is_up: &mut dyn FnMut() -> bool,
) -> Result<Option<Vec<Output>>, Error> {
    loop {
        let outputs = trial.advance().map_err(Error::Trial)?;
        if outputs.is_some() || time_is_up() {
            return Ok(outputs);
        }
    }
}
