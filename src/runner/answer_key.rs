//! What is right in each step of a lesson, once the runs that decide it are in.

use std::ops::Deref;

use super::{Job, Results};
use crate::scenario::lesson::{Experiment, Rehearsal};
use crate::scenario::{Lab, Scenario};

/// No job depends on a student, so one key serves for any number of hand-ins.
#[derive(Clone)]
pub struct AnswerKey {
    rehearsal: Rehearsal,
    /// For each step, the job that it is still waiting for.
    waiting: Vec<Option<Job>>,
}

impl AnswerKey {
    pub fn new(lesson: &Scenario) -> Self {
        let rehearsal = Rehearsal::new(lesson);
        let job = |experiment: Option<Experiment>| Job::for_step(&experiment?);
        let waiting = rehearsal.experiments().map(job).collect();
        Self { rehearsal, waiting }
    }

    /// The runs that are still wanted, each once.
    pub fn jobs(&self) -> Vec<Job> {
        let mut jobs = Vec::new();
        for job in self.waiting.iter().flatten() {
            if !jobs.contains(job) {
                jobs.push(job.clone());
            }
        }
        jobs
    }

    /// Takes the results of one of its jobs, if they have their rows.
    pub fn record(&mut self, results: &Results) {
        for (place, waiting) in self.waiting.iter_mut().enumerate() {
            if results.has_rows() && waiting.take_if(|job| *job == results.job).is_some() {
                if results.curves.is_empty() {
                    self.rehearsal.record_costs(place, results.node_costs());
                } else {
                    self.rehearsal
                        .record_curves(place, results.plan(), &results.curves);
                }
            }
        }
    }

    pub fn is_complete(&self) -> bool {
        self.waiting.iter().all(Option::is_none)
    }
}

impl Deref for AnswerKey {
    type Target = Rehearsal;

    fn deref(&self) -> &Rehearsal {
        &self.rehearsal
    }
}

impl Job {
    /// None if the lab can't be run, as when it is waiting for its data file.
    pub fn for_step(experiment: &Experiment) -> Option<Self> {
        match (&experiment.lab, experiment.study) {
            (Lab::Networks(lab), Some(study)) => Self::study(lab, study).ok(),
            (lab, _) => Self::of(lab).ok()?,
        }
    }
}
