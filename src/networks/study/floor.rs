//! The floor: the lowest error that any learner could reach from the inputs that a variant sees.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inquiry::{Inquiry, Steps, series};
use super::module::Module;
use super::outlook::Outlook;
use super::{Measurement, Measurements};
use crate::curves::{Estimate, Key, fingerprint};
use crate::networks::examples::{Domain, Sample};
use crate::networks::{Error, Hierarchy, Id, Lab};

const MILLION: u32 = 1_000_000;

/// One trial's floor. It is a whole number, so that its sum over trials is exact in any order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeastError {
    millionths: u32,
}

/// One variant's floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    /// The variant's place in the lab's list, which is also its series on the chart.
    pub series: usize,
    pub error: Estimate,
}

impl Floor {
    /// The mean of what this series of the study measured.
    pub fn new(series: usize, measured: &Measurements) -> Self {
        let millionths = |trial| match measured.trial(trial)? {
            Measurement::Floor(error) => Some(error.millionths.into()),
            _ => None,
        };
        let error = Estimate::of((0..measured.size()).filter_map(millionths), MILLION);
        Self { series, error }
    }
}

/// A series for each variant.
pub(super) fn inquiry(lab: &Lab, domain: Arc<Domain>) -> Result<Inquiry<Measurement>, Error> {
    let target = &domain.target;
    let mut plan = lab.plan(Vec::new());
    let domain_key = domain.key();
    let seconds = 2e-6 * target.ids().len() as f64;
    let mut inputs_seen = Vec::new();
    for variant in &lab.variants {
        let mut seen = Hierarchy::new(target, variant)?.inputs(target);
        if variant.method.mend {
            // It may bring in any input that is observed.
            let is_observed_input = |&id: &Id| target[id].is_input() && target[id].observed;
            seen = target.ids().filter(is_observed_input).collect();
        }
        let key = fingerprint(&("floor", domain_key, &seen));
        plan.series.push(series(&variant.name, key, seconds));
        inputs_seen.push(seen);
    }
    // Every trial has the same rows, and so the same floor.
    if domain.rows.is_some() {
        plan.trials = 1;
    }
    Ok(Inquiry::new(plan, move |trial, series| {
        let seen = &inputs_seen[series];
        match Sample::of_rows(&domain) {
            Some(rows) => known(error_of_best_table(&domain, &rows, seen)),
            None if sees_all_that_matters(&domain, seen) => known(0.0),
            None => from_the_inputs_up(domain.clone(), trial, seen.clone()),
        }
    }))
}

fn error_of_best_table(domain: &Domain, rows: &Sample, seen: &[Id]) -> f64 {
    let groups = rows.groups(&domain.target, seen);
    let fit = rows.fit(&groups, domain.target.root());
    fit.exceptions as f64 / rows.count as f64
}

fn sees_all_that_matters(domain: &Domain, seen: &[Id]) -> bool {
    let target = &domain.target;
    let mut inputs = target
        .ids()
        .filter(|&id| target[id].is_input() && !target.is_decoy(id));
    inputs.all(|input| seen.binary_search(&input).is_ok())
}

/// Works out one node's outlook on each call, until it reaches the root's. A concept that shares
/// an input with something outside it has none of its own.
fn from_the_inputs_up(domain: Arc<Domain>, trial: Key, seen: Vec<Id>) -> Steps<Measurement> {
    let mut outlooks: Vec<Option<Outlook>> = Vec::new();
    Box::new(move || {
        let id = Id::new(outlooks.len());
        let node = &domain.target[id];
        let outlook = if !node.is_input() {
            outlook_of_concept(&domain, trial, id, &mut outlooks)
        } else if seen.binary_search(&id).is_ok() {
            Some(Outlook::of_seen_input(&node.values))
        } else {
            Some(Outlook::of_unseen_input(&node.values))
        };
        if id == domain.target.root() {
            let outlook = outlook.expect("nothing lies outside the root");
            return Some(vec![measurement(outlook.least_error())]);
        }
        outlooks.push(outlook);
        None
    })
}

/// If the concept heads a module, its outlook, which uses up those of its sources.
fn outlook_of_concept(
    domain: &Domain,
    trial: Key,
    concept: Id,
    outlooks: &mut [Option<Outlook>],
) -> Option<Outlook> {
    let module = Module::of(&domain.target, concept, &|id| outlooks[id].is_some())?;
    let take = |&source: &Id| outlooks[source].take();
    let sources: Vec<Outlook> = module.sources.iter().filter_map(take).collect();
    Some(Outlook::of_module(domain, trial, &module, &sources))
}

fn known(floor: f64) -> Steps<Measurement> {
    Box::new(move || Some(vec![measurement(floor)]))
}

fn measurement(floor: f64) -> Measurement {
    let millionths = (floor * f64::from(MILLION)).round() as u32;
    Measurement::Floor(LeastError { millionths })
}
