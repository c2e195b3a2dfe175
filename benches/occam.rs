//! Prints the tables of OCCAM's results in `docs/results.md`:
//! `cargo bench --bench occam [speed] [results]`.
//! The rows for the public data sets appear if `../shared/data` holds their CSV files.

use std::sync::Arc;
use std::time::Instant;

use faultline::curves::Experiment;
use faultline::curves::{Curve, Estimate, TTest, run_trial};
use faultline::occam::Trials;
use faultline::occam::{
    Design, Faults, Generator, Lab, PredictFrom, Repair, Rule, Table, TestOn, Variant, Walk,
};
use faultline::scenario::{self, Scenario};
use faultline::sheet::Sheet;

fn experiment_of(lab: &Lab) -> Arc<dyn Experiment> {
    Arc::new(Trials::of(lab).unwrap().unwrap())
}

fn main() {
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    for (name, print) in [("speed", speed as fn()), ("results", results)] {
        if named.is_empty() || named.iter().any(|it| it == name) {
            print();
        }
    }
}

fn load(path: &str) -> Lab {
    match Scenario::from_json(&std::fs::read_to_string(path).unwrap())
        .unwrap()
        .lab
    {
        scenario::Lab::Occam(lab) => (*lab).clone(),
        _ => panic!("{path} is for another lab"),
    }
}

fn outside(name: &str) -> Option<Lab> {
    let text = std::fs::read_to_string(format!("../shared/data/{name}.csv")).ok()?;
    Some(
        load(&format!("tests/outside/{name}.json"))
            .with_cases(&Sheet::parse(&text).unwrap())
            .unwrap(),
    )
}

fn with(lab: &Lab, change: impl Fn(&mut Design)) -> Lab {
    let mut lab = lab.clone();
    change(lab.experiment.get_or_insert_default());
    lab
}

/// A curve for each variant, and the longest that a trial went without pausing, in seconds.
fn run(lab: &Lab) -> (Vec<Curve>, f64) {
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

/// Prints the best of three times.
fn time<T>(job: &str, work: impl Fn() -> T) {
    let once = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    println!(
        "| {job} | {:.1} |",
        1e3 * (0..3).map(once).fold(f64::MAX, f64::min)
    );
}

fn walk(lab: &Lab) -> Walk {
    let mut walk = Walk::new(lab).unwrap();
    for case in 0..lab.cases.len() {
        walk.present(case);
    }
    walk
}

fn speed() {
    println!("| Job | ms |\n|---|---|");
    let sanctions = load("static/examples/sanctions.json");
    time("Figure 3: 100 orders, three variants", || run(&sanctions));

    let big = Generator {
        chains: 50,
        steps: 4,
        conditions: 3,
        features: 30,
        cases: 2_000,
        ..Generator::default()
    };
    let big = with(&big.lab(1).unwrap(), |it| {
        it.trials = 1;
        it.examples = vec![2_000];
        it.faults.borrowed = 1;
    });
    for variant in [Variant::Repaired, Variant::Nearest] {
        let lab = with(&big, |it| it.variants = vec![variant]);
        time(
            &format!(
                "200 faulty rules learn from 2,000 cases, `{}`",
                variant.name()
            ),
            || run(&lab),
        );
        println!(
            "| ... longest stretch without a pause | {:.1} |",
            1e3 * run(&lab).1
        );
    }
    let faulty = big.trial(0).unwrap();
    time(
        "The same as a walk-through with every event, the paper's repair",
        || walk(&faulty),
    );
    time("The table of those cases, with every explanation", || {
        let mut table = Table::new(&faulty).unwrap();
        (0..2_000)
            .map(|case| table.verdict(case))
            .collect::<Vec<_>>()
    });
    time(
        "After an edit: check, lints, vocabulary and a new table",
        || (faulty.mistakes(), faulty.vocabulary(), Table::new(&faulty)),
    );

    time("After an edit: check and plan the experiment", || {
        Trials::of(&big)
    });

    for steps in [200, 400, 800] {
        let lab = with(&Lab::default(), |design| {
            *design = Design::for_generated_domains();
            design.generate = Some(Generator {
                steps,
                ..Generator::default()
            });
            design.variants = Variant::ALL[..4].into();
            design.trials = 2;
        });
        time(&format!("Two trials on chains of {steps} rules"), || {
            run(&lab)
        });
    }

    if let Some(lab) = outside("promoters") {
        let lab = with(&lab, |it| it.trials = 1);
        time("Promoters: one leave-one-out run, three variants", || {
            run(&lab)
        });
        println!(
            "| ... longest stretch without a pause | {:.1} |",
            1e3 * run(&lab).1
        );
    }
    let row = |n: u32| format!("s{n},{},{},none,no,no,no,yes,yes\n", n % 11, n % 16);
    let header =
        "student,absence,units,enlisted,unemployed,bankrupt,disabled,male,no_payment_due\n";
    let text = header.to_owned() + &(0..100_000).map(row).collect::<String>();
    time("Read 100,000 rows of CSV", || Sheet::parse(&text));
    let sheet = Sheet::parse(&text).unwrap();
    let loans = load("tests/outside/student-loan.json");
    time("Make cases of them", || loans.with_cases(&sheet));
    let loans = loans.with_cases(&sheet).unwrap();
    time("Start an experiment on them", || {
        run_trial(experiment_of(&loans).trial(0, &[]))
    });
    println!();
}

/// A percentage with its 95% interval.
fn percent(estimate: Estimate) -> String {
    format!(
        "{:.1} ± {:.1}",
        100.0 * estimate.mean,
        100.0 * estimate.margin().unwrap()
    )
}

fn accuracy(curve: &Curve, point: usize) -> String {
    percent(Estimate {
        mean: 1.0 - curve.error(point).mean,
        ..curve.error(point)
    })
}

fn wrong_answers(curve: &Curve, point: usize) -> Estimate {
    curve.mean(curve.points()[point].tested, &|it| {
        (it[point].mistakes - it[point].unanswered).into()
    })
}

fn results() {
    let sanctions = with(&load("static/examples/sanctions.json"), |it| {
        it.variants = Variant::ALL[..4].into();
        it.examples = vec![10, 15];
    });
    let generated = with(&sanctions, |it| it.generate = Some(Generator::default()));
    dial("Sanctions", &sanctions);
    dial("Generated domains", &generated);

    println!("Sanctions, one borrowed condition, 10 runs as in the paper");
    let curves = run(&with(&sanctions, |it| it.trials = 10)).0;
    for (point, cases) in [10, 15].into_iter().enumerate() {
        println!(
            "{cases} cases: {:?}",
            TTest::unpaired(curves[1].error(point), curves[2].error(point))
        );
    }

    noise(&generated);

    if let Some(lab) = outside("student-loan") {
        let errors: Vec<String> = run(&lab)
            .0
            .iter()
            .map(|curve| percent(curve.error(4)))
            .collect();
        println!(
            "\nStudent loans, % error after 100 cases: correct, faulty, repaired, nearest\n{errors:?}"
        );
        planted_faults(&lab);
    }
    if let Some(lab) = outside("promoters") {
        println!("\nPromoters, errors in 106: faulty, repaired, nearest");
        for seed in [1, 2] {
            let errors = |curve: &Curve| curve.mean(1, &|scores| scores[0].mistakes.into());
            let errors = run(&with(&lab, |it| it.seed = seed))
                .0
                .iter()
                .map(errors)
                .collect::<Vec<_>>();
            println!(
                "seed {seed}: {:.1?}",
                errors
                    .iter()
                    .map(|it| (it.mean, it.margin()))
                    .collect::<Vec<_>>()
            );
        }
    }
}

/// The reviser's error as cases grow, with a tenth of their labels wrong.
fn noise(generated: &Lab) {
    println!("\nNoise of 0.1, % error\n| Borrowed | Removed | 15 | 30 | 100 | 300 | 1,000 |");
    for (borrowed, removed) in [(2, 0), (0, 3), (1, 3)] {
        let lab = with(generated, |it| {
            it.generate = Some(Generator {
                cases: 1_000,
                near_misses: 0.3,
                ..Generator::default()
            });
            it.faults = Faults {
                borrowed,
                removed,
                ..Faults::default()
            };
            it.examples = vec![15, 30, 100, 300, 1_000];
            it.variants = vec![Variant::Nearest];
            it.noise = 0.1;
            it.predict_from = PredictFrom::Rules;
            it.test_on = TestOn::HeldBack;
        });
        let curve = &run(&lab).0[0];
        let errors: Vec<String> = (0..5).map(|point| percent(curve.error(point))).collect();
        println!("| {borrowed} | {removed} | {} |", errors.join(" | "));
    }
}

/// The reviser's error after 300 cases, and how many of the faults that those run into it undoes.
fn planted_faults(correct: &Lab) {
    const CASES: u32 = 300;
    println!("| Added | Removed | % error | Run into | Undone exactly | In the same rule |");
    for (random, removed) in [(3, 0), (2, 1), (1, 2), (0, 3)] {
        let lab = with(correct, |it| {
            it.faults = Faults {
                random,
                removed,
                ..Faults::default()
            };
            it.examples = vec![CASES];
            it.variants = vec![Variant::Nearest];
        });
        let mut run_into = 0;
        let mut undone = 0;
        let mut in_place = 0;
        for trial in 0..100 {
            let mut faulty = lab.trial(trial).unwrap();
            faulty.repair = Repair::Nearest;
            faulty.cases.truncate(CASES as usize);
            let revised = walk(&faulty).rules();
            for (place, true_rule) in correct.rules.iter().enumerate() {
                if is_run_into(correct, &faulty, place) {
                    let is_it = |rule: &Rule| says_the_same(rule, true_rule);
                    run_into += 1;
                    undone += u32::from(revised.iter().any(is_it));
                    in_place += u32::from(is_it(&revised[place]));
                }
            }
        }
        let error = percent(run(&lab).0[0].error(0));
        println!("| {random} | {removed} | {error} | {run_into} | {undone} | {in_place} |");
    }
}

/// Whether the fault of one rule, were it the only one, would make some case come out wrong.
fn is_run_into(correct: &Lab, faulty: &Lab, place: usize) -> bool {
    if faulty.rules[place] == correct.rules[place] {
        return false;
    }
    let mut alone = Lab {
        rules: correct.rules.clone(),
        ..faulty.clone()
    };
    alone.rules[place] = faulty.rules[place].clone();
    (alone.score().unwrap().shown.right as usize) < alone.cases.len()
}

/// Whether two flat rules differ at most in the order of their conditions, or of a set's values.
fn says_the_same(one: &Rule, other: &Rule) -> bool {
    let conditions = |rule: &Rule| {
        let mut conditions = Vec::new();
        for role in rule.antecedents.iter().flat_map(|term| term.roles()) {
            let text = role.filler.to_string();
            let words = text.split(['{', ' ', '}']);
            conditions.extend(words.map(|word| format!("{} {word}", role.name)));
        }
        conditions.sort();
        conditions
    };
    one.consequent == other.consequent
        && one.all_but == other.all_but
        && conditions(one) == conditions(other)
}

fn dial(title: &str, lab: &Lab) {
    println!(
        "{title}\n| Borrowed | Cases | correct | faulty | repaired | nearest | repaired - faulty | Wrong answers |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let all = Faults {
        borrow_all: true,
        ..Faults::default()
    };
    let some = (1..=3).map(|borrowed| {
        (
            borrowed.to_string(),
            Faults {
                borrowed,
                ..Faults::default()
            },
        )
    });
    for (name, faults) in some.chain([
        ("all".into(), all),
        (
            "all, contradictions kept".into(),
            Faults {
                contradictions: true,
                ..all
            },
        ),
    ]) {
        let curves = run(&with(lab, |it| it.faults = faults)).0;
        for (index, point) in curves[0].points().iter().enumerate() {
            let row: Vec<String> = curves.iter().map(|curve| accuracy(curve, index)).collect();
            let wrong: Vec<String> = curves
                .iter()
                .map(|curve| format!("{:.0}", 100.0 * wrong_answers(curve, index).mean))
                .collect();
            let gain = percent(curves[1].error_above(&curves[2], index));
            println!(
                "| {name} | {} | {} | {gain} | {} |",
                point.examples,
                row.join(" | "),
                wrong.join(", ")
            );
        }
    }
    println!();
}
