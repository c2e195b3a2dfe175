//! Tests of presets, of the tasks that are refused, and of the marks that hand-ins get.

mod hierarchies;
mod identity;
mod lessons;
mod obstacles;
mod rules;

use faultline::networks::{self, Fault, VariantEdit};
use faultline::runner::csv::examples_table;
use faultline::runner::marking::{AtOnce, Mark, Scheme, own_points};
use faultline::scenario::examples::Example;
use faultline::scenario::{Action, History, Lab, Notice, Origin, Preset, Scenario, Task, link};
use faultline::sheet::at_once;
use serde_json::Value;

fn example(name: &str) -> Scenario {
    Example::named(name).unwrap().scenario()
}

fn open(json: &Value) -> Scenario {
    Scenario::from_json(&json.to_string()).unwrap()
}

/// A scenario with its file changed by hand.
fn tampered(scenario: &Scenario, change: impl FnOnce(&mut Value)) -> Scenario {
    let mut json = scenario.to_json();
    change(&mut json);
    open(&json)
}

/// The author's copy of a task from a preset.
fn set(preset: Preset, scenario: &Scenario) -> Scenario {
    Scenario {
        task: Some(scenario.task_from(preset)),
        ..scenario.clone()
    }
}

fn with_task(scenario: &Scenario, change: impl FnOnce(&mut Task)) -> Scenario {
    let mut task = scenario.authors_task();
    change(&mut task);
    Scenario {
        task: Some(task),
        ..scenario.clone()
    }
}

/// A scenario after some actions, none of which may be refused.
fn after(scenario: &Scenario, actions: impl IntoIterator<Item = Action>) -> Scenario {
    let mut history = History::new(Origin::User, scenario.clone());
    for action in actions {
        history.act(action);
        assert!(
            !matches!(history.notice, Some(Notice::Refusal(_))),
            "{:?}",
            history.notice
        );
    }
    (*history.scenario).clone()
}

fn fault(fault: Fault) -> Action {
    Action::Networks(networks::Edit::Variant(VariantEdit::Fault(fault)))
}

fn hang(node: &str, to: &str) -> Action {
    fault(Fault::Move {
        node: node.into(),
        to: to.into(),
    })
}

fn scheme(ours: &Scenario) -> Scheme {
    at_once(Scheme::new(ours, &mut AtOnce)).unwrap()
}

/// The mark of a student's work, by way of the link that they would hand in.
fn mark(scheme: &Scheme, student: &Scenario) -> Mark {
    let handed_in = link::read(&student.hand_in_link().unwrap()).unwrap();
    at_once(scheme.mark(&handed_in, &mut AtOnce)).unwrap()
}

fn grade(scheme: &Scheme, student: &Scenario) -> f64 {
    mark(scheme, student).grade().unwrap()
}

/// What a student's own page would report.
fn reported(given: &Scenario, work: &Scenario) -> f64 {
    at_once(own_points(given, work, &mut AtOnce))
        .unwrap()
        .percent()
}

/// All that an author is told against their task.
fn refusal(ours: &Scenario) -> String {
    let found = at_once(faultline::runner::marking::obstacles(ours, &mut AtOnce));
    found.iter().map(ToString::to_string).collect()
}

/// The loan's examples as a file, with a column for every concept.
fn loan_rows() -> String {
    let Lab::Networks(lab) = example("loan").lab else {
        unreachable!()
    };
    examples_table(&lab).unwrap().into_text()
}

fn loan_on_data() -> Scenario {
    let mut loan = tampered(&example("loan"), |json| json["trials"] = 10.into());
    let import = loan.lab.with_data("loans.csv", &loan_rows()).unwrap();
    loan.lab = import.lab.carrying_rows(true);
    loan
}
