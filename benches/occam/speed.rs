//! Times the OCCAM lab natively: `cargo bench --bench occam-speed`.
//! The rows for the promoters appear if `../shared/data` holds their CSV file.

mod labs;

use std::time::Instant;

use faultline::curves::run_trial;
use faultline::occam::{Design, Generator, Lab, Table, Trials, Variant};
use faultline::sheet::Sheet;
use labs::{experiment_of, load, outside, run, walk, with};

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

fn main() {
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
