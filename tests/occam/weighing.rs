//! Laws of the reviser on generated domains: what it does with noise, names and both kinds of fault.

use faultline::curves::{Key, Stream};
use faultline::occam::{
    Case, Design, Faults, Frame, Generator, Lab, Name, PredictFrom, Repair, Term, TestOn, Variant,
};

use crate::reviser::{lab, revised};
use crate::{example, final_error, frame, learn, load, run};

fn generated(shape: Generator, faults: Faults, noise: f64, examples: &[u32]) -> Lab {
    let design = Design {
        trials: 10,
        variants: vec![Variant::Faulty, Variant::Nearest],
        examples: examples.into(),
        faults,
        predict_from: PredictFrom::Rules,
        test_on: TestOn::HeldBack,
        noise,
        generate: Some(shape),
        ..Design::default()
    };
    Lab {
        repair: Repair::Nearest,
        experiment: Some(design),
        ..Lab::default()
    }
}

fn shape(cases: u32) -> Generator {
    Generator {
        cases,
        near_misses: 0.3,
        ..Generator::default()
    }
}

fn faults(borrowed: u32, removed: u32) -> Faults {
    Faults {
        borrowed,
        removed,
        ..Faults::default()
    }
}

/// The same lab with every symbol spelt backwards behind a letter, so that even their order changes.
fn renamed(lab: &Lab) -> Lab {
    fn name(old: &Name) -> Name {
        format!("Q{}", old.chars().rev().collect::<String>()).into()
    }
    fn rename(frame: &mut Frame) {
        frame.head = name(&frame.head);
        for role in &mut frame.roles {
            role.name = name(&role.name);
            match role.filler.described_mut() {
                Term::Frame(inner) => rename(inner),
                Term::OneOf(values) => *values = values.iter().map(name).collect(),
                _ => {}
            }
        }
    }
    let mut lab = lab.clone();
    lab.domain.predict = lab.domain.predict.iter().map(name).collect();
    lab.domain.default = lab.domain.default.as_ref().map(name);
    for rule in &mut lab.rules {
        rule.name = name(&rule.name.as_str().into()).to_string();
        rule.frames_mut().for_each(rename);
    }
    for case in &mut lab.cases {
        rename(&mut case.frame);
    }
    lab
}

#[test]
fn renaming_every_symbol_changes_nothing() {
    let domains = generated(shape(40), faults(1, 2), 0.05, &[]);
    let trials = (0..12).map(|trial| domains.trial(trial).unwrap());
    for mut lab in trials.chain([example("pails")]) {
        lab.cases.retain(|case| !case.held_back);
        let after = Lab {
            rules: learn(&lab).0.rules(),
            ..lab.clone()
        };
        assert_ne!(after.rules, lab.rules);
        assert_eq!(learn(&renamed(&lab)).0.rules(), renamed(&after).rules);
    }
}

const TRUE_RULE: &str = "(E F0 (X) F1 (X)) L (YES)";

/// Cases of eight features that the true rule labels, one of them wrongly.
fn with_one_wrong_label(rule: &str, stream: &mut Stream) -> Lab {
    const CASES: u32 = 60;
    let mislabelled = stream.below(CASES);
    let case = |number| {
        let values: Vec<bool> = (0..8).map(|_| stream.chance(0.6)).collect();
        let mut event = Frame::new("E");
        for (feature, &is_x) in values.iter().enumerate() {
            let value = if is_x { "(X)" } else { "(Y)" };
            event = event.with(format!("F{feature}"), Term::Frame(frame(value)));
        }
        let is_positive = (values[0] && values[1]) != (number == mislabelled);
        let outcome = Term::symbol(if is_positive { "YES" } else { "NO" });
        Case::new(&format!("c{number}"), event.with("OUTCOME", outcome))
    };
    Lab {
        cases: (0..CASES).map(case).collect(),
        ..lab(&[rule], &[])
    }
}

#[test]
fn one_wrong_label_neither_forces_nor_blocks_a_change() {
    let too_specific = "(E F0 (X) F1 (X) F2 (X)) L (YES)";
    let too_general = "(E F0 (X)) L (YES)";
    for seed in 0..30 {
        for rule in [TRUE_RULE, too_specific, too_general] {
            let lab = with_one_wrong_label(rule, &mut Key::default().with(seed).stream());
            assert_eq!(revised(&lab), [TRUE_RULE], "{rule}, seed {seed}");
        }
    }
}

#[test]
fn with_a_tenth_of_the_labels_wrong_the_error_falls_as_cases_grow() {
    let curves = run(&generated(
        shape(1_000),
        faults(1, 3),
        0.1,
        &[30, 100, 300, 1_000],
    ));
    let errors: Vec<f64> = (0..4).map(|point| curves[1].error(point).mean).collect();
    assert!(
        errors.windows(2).all(|pair| pair[1] <= pair[0] + 0.005),
        "{errors:?}"
    );
    assert!(
        errors[3] < 0.005 && final_error(&curves[0]) > 0.2,
        "{errors:?}"
    );
}

#[test]
fn on_clean_domains_fifteen_cases_close_most_of_the_gap() {
    let mut design = Design::for_generated_domains();
    design.faults = faults(2, 0);
    design.variants = vec![Variant::Correct, Variant::Faulty, Variant::Nearest];
    design.examples = vec![15];
    let lab = Lab {
        experiment: Some(design),
        ..Lab::default()
    };
    let errors: Vec<f64> = run(&lab).iter().map(final_error).collect();
    assert!(
        (errors[1] - errors[2]) / (errors[1] - errors[0]) >= 0.73,
        "{errors:?}"
    );
}

#[test]
fn the_noisy_checklist_becomes_one_short_rule() {
    let tests: String = (0..10).map(|test| format!(" T{test} (OK)")).collect();
    let stream = &mut Key::default().stream();
    let case = |number| {
        let is_good = stream.chance(0.5);
        let mut part = Frame::new("PART");
        for test in 0..10 {
            let passes = stream.chance(if is_good { 0.85 } else { 0.3 });
            part = part.with(
                format!("T{test}"),
                Term::symbol(if passes { "OK" } else { "OFF" }),
            );
        }
        let outcome = Term::symbol(if is_good { "YES" } else { "NO" });
        Case::new(&format!("c{number}"), part.with("OUTCOME", outcome))
    };
    let checklist = Lab {
        cases: (0..300).map(case).collect(),
        ..lab(&[&format!("(PART{tests}) L (YES)")], &[])
    };
    assert_eq!(
        revised(&checklist),
        [format!("(PART{tests}) ALL-BUT 3 L (YES)")]
    );
}

#[test]
fn on_the_noisy_checklist_the_error_stays_low_from_a_hundred_cases_on() {
    let curve = &run(&load("tests/occam/noisy-checklist.json"))[1];
    let errors: Vec<f64> = (1..4).map(|point| curve.error(point).mean).collect();
    assert!(errors.iter().all(|&error| error < 0.035), "{errors:?}");
}

#[test]
fn removing_conditions_leaves_the_other_draws_as_they_were() {
    let trial = |removed| {
        generated(shape(15), faults(1, removed), 0.1, &[])
            .trial(3)
            .unwrap()
    };
    let conditions = |lab: &Lab| {
        let antecedents = lab
            .rules
            .iter()
            .map(|rule| rule.antecedents[0].roles().len());
        antecedents.sum::<usize>()
    };
    let with_one_kind = trial(0);
    let with_both = trial(2);
    assert_eq!(with_both.cases, with_one_kind.cases);
    assert_eq!(conditions(&with_both) + 2, conditions(&with_one_kind));
    assert!(
        with_both
            .rules
            .iter()
            .step_by(3)
            .all(|rule| rule.has_faults())
    );
}
