//! Prints the tables of OCCAM's results in `docs/results.md`: `cargo bench --bench occam-results`.
//! The rows for the public data sets appear if `../shared/data` holds their CSV files.

mod labs;

use faultline::curves::{Curve, Estimate, TTest};
use faultline::occam::{Faults, Generator, Lab, PredictFrom, Repair, Rule, TestOn, Variant};
use labs::{load, outside, run, walk, with};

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

fn main() {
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
