//! The OCCAM engine, through its public interface.

mod acts;
mod editing;
mod english;
mod experiment;
mod forms;
mod layers;
mod limits;
mod matching;
mod navigation;
mod notation;
mod outside;
mod paper;
mod predictions;
mod properties;
mod provisos;
mod replay;
mod reviser;
mod stops;
mod table;
mod unspoken;
mod weighing;

use std::sync::Arc;

use faultline::curves::{Curve, Experiment, run_trial};
use faultline::occam::{
    Case, Event, Frame, Lab, Party, Rule, Stop, Table, Trials, Variant, Verdict, Walk,
};
use faultline::scenario::{self, Scenario};

const EXAMPLES: [&str; 4] = ["cup", "grain-embargo", "kidnapping", "sanctions"];

/// The variants of Figure 3, with the second repair.
const FIGURE_3: [Variant; 4] = [
    Variant::Correct,
    Variant::Faulty,
    Variant::Repaired,
    Variant::Nearest,
];

fn load(path: &str) -> Lab {
    match Scenario::from_json(&std::fs::read_to_string(path).unwrap())
        .unwrap()
        .lab
    {
        scenario::Lab::Occam(lab) => (*lab).clone(),
        _ => panic!("{path} is for another lab"),
    }
}

fn example(name: &str) -> Lab {
    load(&format!("static/examples/{name}.json"))
}

fn frame(text: &str) -> Frame {
    text.parse().unwrap()
}

fn rule(name: &str, text: &str) -> Rule {
    Rule::new(name, frame("(A)"), frame("(B)"))
        .with_notation(text)
        .unwrap()
}

fn party(name: &str, text: &str) -> Party {
    Party {
        name: name.into(),
        about: String::new(),
        frame: frame(text),
    }
}

/// A lab whose rules are named r1, r2, ... and whose cases c1, c2, ... The default outcome is NO.
fn lab(rules: &[&str], cases: &[&str]) -> Lab {
    let mut lab = Lab::default();
    lab.domain.default = Some("NO".into());
    lab.rules = (1..)
        .zip(rules)
        .map(|(n, text)| rule(&format!("r{n}"), text))
        .collect();
    lab.cases = (1..)
        .zip(cases)
        .map(|(n, text)| Case::new(&format!("c{n}"), frame(text)))
        .collect();
    lab
}

/// Presents every case, and gives the events of the last.
fn learn(lab: &Lab) -> (Walk, Vec<Event>) {
    let mut walk = Walk::new(lab).unwrap();
    let mut events = Vec::new();
    for case in 0..lab.cases.len() {
        events = walk.present(case);
    }
    (walk, events)
}

fn stop(lab: &Lab) -> Option<Stop> {
    if let Some(Event::Stopped(stop)) = learn(lab).1.pop() {
        Some(stop)
    } else {
        None
    }
}

fn verdicts(lab: &Lab) -> Vec<Verdict> {
    let mut table = Table::new(lab).unwrap();
    (0..lab.cases.len())
        .map(|case| table.verdict(case))
        .collect()
}

fn explained(lab: &Lab) -> Vec<bool> {
    verdicts(lab)
        .iter()
        .map(|verdict| matches!(verdict, Verdict::Explained(_)))
        .collect()
}

/// A curve for each variant.
fn experiment_of(lab: &Lab) -> Arc<dyn Experiment> {
    Arc::new(Trials::of(lab).unwrap().unwrap())
}

fn run(lab: &Lab) -> Vec<Curve> {
    let experiment = experiment_of(lab);
    let plan = experiment.plan();
    let curve = |series: usize| {
        let mut curve = Curve::new(&plan.points, plan.trials);
        for trial in 0..plan.trials {
            curve.record(
                trial,
                &run_trial(experiment.clone().trial(trial, &[series])).unwrap(),
            );
        }
        curve
    };
    (0..plan.series.len()).map(curve).collect()
}

fn final_error(curve: &Curve) -> f64 {
    curve.error(curve.points().len() - 1).mean
}
