//! Loading OCCAM labs and running them, for both programs here.

use std::sync::Arc;
use std::time::Instant;

use faultline::curves::{Curve, Experiment};
use faultline::occam::{Design, Lab, Trials, Walk};
use faultline::scenario::{self, Scenario};
use faultline::sheet::Sheet;

pub fn experiment_of(lab: &Lab) -> Arc<dyn Experiment> {
    Arc::new(Trials::of(lab).unwrap().unwrap())
}

pub fn load(path: &str) -> Lab {
    match Scenario::from_json(&std::fs::read_to_string(path).unwrap())
        .unwrap()
        .lab
    {
        scenario::Lab::Occam(lab) => (*lab).clone(),
        _ => panic!("{path} is for another lab"),
    }
}

/// A theory with its public data set, if `../shared/data` holds that.
pub fn outside(name: &str) -> Option<Lab> {
    let text = std::fs::read_to_string(format!("../shared/data/{name}.csv")).ok()?;
    Some(
        load(&format!("tests/outside/{name}.json"))
            .with_cases(&Sheet::parse(&text).unwrap())
            .unwrap(),
    )
}

pub fn with(lab: &Lab, change: impl Fn(&mut Design)) -> Lab {
    let mut lab = lab.clone();
    change(lab.experiment.get_or_insert_default());
    lab
}

/// A curve for each variant, and the longest that a trial went without pausing, in seconds.
pub fn run(lab: &Lab) -> (Vec<Curve>, f64) {
    let experiment = experiment_of(lab);
    let plan = experiment.plan();
    let mut longest = 0f64;
    let mut curves = vec![Curve::new(&plan.points, plan.trials); plan.series.len()];
    for number in 0..plan.trials {
        let mut trial = experiment
            .clone()
            .trial(number, &Vec::from_iter(0..curves.len()));
        let scores = loop {
            let start = Instant::now();
            let scores = trial.advance().unwrap();
            longest = longest.max(start.elapsed().as_secs_f64());
            if let Some(scores) = scores {
                break scores;
            }
        };
        for (curve, scores) in curves.iter_mut().zip(scores.chunks(plan.points.len())) {
            curve.record(number, scores);
        }
    }
    (curves, longest)
}

pub fn walk(lab: &Lab) -> Walk {
    let mut walk = Walk::new(lab).unwrap();
    for case in 0..lab.cases.len() {
        walk.present(case);
    }
    walk
}
