//! Marking whatever a student hands in.

use std::rc::Rc;

use faultline::runner::marking::{AtOnce, Scheme};
use faultline::scenario::examples::EXAMPLES;
use faultline::scenario::lesson::sketch::STOPS;
use faultline::scenario::lesson::{Kind, Step};
use faultline::scenario::{Preset, Scenario};
use faultline::sheet::at_once;
use serde_json::{Value, json};

use super::{Check, Parser, accepted, assert_spoken, bytes_of, documents, example};

pub const HAND_IN: Parser = Parser {
    name: "hand-in",
    seeds: || bytes_of(tasks().iter().map(|task| work_on(task).to_json())),
    sources: documents::FORMAT,
    check: Check::Json(|text| {
        let student = accepted(Scenario::read_hand_in(text))?;
        let scheme = scheme_for(&student);
        let mark = accepted(at_once(scheme.mark(&student, &mut AtOnce)))?;
        assert_spoken(&mark.flags);
        let possible = 0.0..=scheme.out_of();
        let grade = mark.grade();
        assert!(grade.is_none_or(|it| possible.contains(&it)), "{mark:?}");
        Some(())
    }),
};

thread_local! {
    /// Each task's title, with its scheme.
    static SCHEMES: Vec<(String, Rc<Scheme>)> = tasks().iter().map(titled_scheme).collect();
}

fn titled_scheme(task: &Scenario) -> (String, Rc<Scheme>) {
    let scheme = at_once(Scheme::new(task, &mut AtOnce)).unwrap();
    (task.title.clone(), scheme.into())
}

/// The scheme of the task that has the hand-in's title, or else the first.
fn scheme_for(student: &Scenario) -> Rc<Scheme> {
    SCHEMES.with(|schemes| {
        let own = schemes.iter().find(|(title, _)| *title == student.title);
        own.unwrap_or(&schemes[0]).1.clone()
    })
}

/// The bundled lessons and a task from each scored preset, all with few trials.
pub fn tasks() -> Vec<Scenario> {
    let from_preset = |preset: Preset, name: &str| Scenario {
        title: preset.name().into(),
        task: Some(example(name).task_from(preset)),
        ..example(name)
    };
    let mut tasks = vec![
        from_preset(Preset::BuildTheHierarchy, "loan"),
        from_preset(Preset::FindTheFault, "loan"),
        without_its_first_rule(from_preset(Preset::MendTheRules, "sanctions")),
    ];
    let examples = EXAMPLES.iter().map(|example| example.scenario());
    tasks.extend(examples.filter(|scenario| scenario.task.is_some()));
    for task in &mut tasks {
        task.lab.set_trials(2);
    }
    tasks
}

/// A task whose rules need mending, with the whole set as its solution.
fn without_its_first_rule(task: Scenario) -> Scenario {
    let mut json = task.to_json();
    json["task"]["solution"] = json["rules"].clone();
    json["rules"].as_array_mut().unwrap().remove(0);
    Scenario::from_json(&json.to_string()).unwrap()
}

/// The students' copy of a task, signed and with every step answered and done.
pub fn work_on(task: &Scenario) -> Scenario {
    let given = task.for_sharing();
    let steps = given.steps();
    let mut json = given.after_steps(steps.len()).to_json();
    json["work"] = json!({
        "name": "Ann Lee",
        "answer": "It was the wiring.",
        "predictions": steps.iter().map(prediction).collect::<Vec<_>>(),
        "finished": steps.len(),
    });
    Scenario::from_json(&json.to_string()).unwrap()
}

fn prediction(step: &Step) -> Value {
    match step.kind {
        Kind::Choice => json!(0),
        Kind::Sketch => json!({"sketch": vec![30; STOPS]}),
        Kind::CostliestAblation | Kind::CostliestPruning | Kind::MisplacedNode => {
            json!({"node": "Budget"})
        }
        Kind::BlamedCondition => json!({"condition": {"rule": "1", "says": "so", "roles": ["A"]}}),
        Kind::Reason => json!({"reason": "It has less to learn."}),
    }
}
