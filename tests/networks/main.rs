//! The networks lab: its two engines, edits, diagrams, data, other methods, studies and the finder.
//! With `--nocapture`, these print the figures that `docs/results.md` gives.

mod data;
mod diagram;
mod edits;
mod engines;
mod finder;
mod guess;
mod hidden;
mod hidden_data;
mod hidden_lessons;
mod losses;
mod methods;
mod names;
mod noun;
mod plain;
mod properties;
mod random_labs;
mod rules;
mod sentence;
mod sharing;
mod studies;
mod watching;

use std::rc::Rc;

use faultline::networks::{Lab, Study};
use faultline::runner::{Job, Results, threads};
use faultline::scenario::{self, Scenario};
use serde_json::{Value, json};

fn open(json: &Value) -> Result<Lab, String> {
    let scenario = Scenario::from_json(&json.to_string()).map_err(|error| error.to_string())?;
    Ok(networks(&scenario.lab))
}

fn networks(lab: &scenario::Lab) -> Lab {
    let scenario::Lab::Networks(lab) = lab else {
        panic!("not a networks lab")
    };
    (**lab).clone()
}

fn wrapped(lab: &Lab) -> scenario::Lab {
    scenario::Lab::Networks(Rc::new(lab.clone()))
}

/// One of the scenarios in `tests/scenarios`, with some keys replaced.
fn fixture(name: &str, keys: Value) -> Result<Lab, String> {
    let text = std::fs::read_to_string(format!("tests/scenarios/{name}.json")).unwrap();
    let mut json: Value = serde_json::from_str(&text).unwrap();
    json.as_object_mut()
        .unwrap()
        .extend(keys.as_object().unwrap().clone());
    open(&json)
}

fn paper(keys: Value) -> Lab {
    fixture("paper", keys).unwrap()
}

fn paper_with(faults: Value) -> Lab {
    paper(json!({"variants": [{"name": "it", "faults": faults}]}))
}

fn run(lab: &Lab) -> Results {
    threads::run(Job::of(&wrapped(lab)).unwrap().unwrap(), || ()).unwrap()
}

fn study(lab: &Lab, study: Study) -> Results {
    threads::run(Job::study(&Rc::new(lab.clone()), study).unwrap(), || ()).unwrap()
}

fn floor_of(lab: &Lab, name: &str) -> f64 {
    let variant = lab.variants.iter().position(|it| it.name == name).unwrap();
    study(lab, Study::Floor).floor(variant).error.mean
}

fn sentences(remarks: &[impl ToString]) -> String {
    let sentences: Vec<String> = remarks.iter().map(ToString::to_string).collect();
    sentences.join(" ")
}

/// A series' mean error at each point.
fn errors(results: &Results, name: &str) -> Vec<f64> {
    let (_, curve) = results
        .series()
        .find(|(series, _)| series.name == name)
        .unwrap();
    (0..curve.points().len())
        .map(|point| curve.error(point).mean)
        .collect()
}

fn last_error(results: &Results, name: &str) -> f64 {
    errors(results, name).pop().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not {expected} ± {tolerance}"
    );
}

#[track_caller]
fn assert_refused<T>(result: Result<T, impl ToString>, cause: &str) {
    let message = result.err().expect("a refusal").to_string();
    assert!(message.contains(cause), "expected {cause:?} in {message:?}");
}
