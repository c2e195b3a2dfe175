//! Tests of what users and other programs see: files, links, edits, workers and the program.

mod attempts;
mod course;
mod edits;
mod files;
mod frozen;
mod fuzz;
mod layers;
mod lesson_editor;
mod lessons;
mod links;
mod parsers;
mod program;
mod scorm;
mod sharing;
mod work;
mod workers;

use faultline::runner::{Job, threads};
use faultline::scenario::examples::Example;
use faultline::scenario::{Error, Scenario};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn example(name: &str) -> Scenario {
    Example::named(name).unwrap().scenario()
}

fn open(json: &Value) -> Result<Scenario, Error> {
    Scenario::from_json(&json.to_string())
}

fn job(scenario: &Scenario) -> Job {
    Job::of(&scenario.lab).unwrap().unwrap()
}

fn csv(scenario: &Scenario) -> String {
    threads::run(job(scenario), || ()).unwrap().summary_csv()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, impl ToString>, cause: &str) {
    let Err(error) = result else {
        panic!("expected a refusal that names {cause:?}")
    };
    let message = error.to_string();
    assert!(message.contains(cause), "expected {cause:?} in {message:?}");
}
