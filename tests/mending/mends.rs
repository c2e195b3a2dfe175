//! What each mend reports, and mending in the example, the lesson and a file.

use faultline::curves::Score;
use faultline::networks::plain::mending::{Doubt, ProofKind};
use faultline::networks::plain::{DiagnosisEvent, Example};
use faultline::networks::{Lab, NamedSample, Study, Target};
use faultline::runner::{Job, Results, threads};
use faultline::scenario::lesson::Outcome;
use faultline::scenario::{self, examples};
use faultline::words::networks::{Examples, Mending};
use serde_json::{Value, json};

use crate::history::{History, trainee};
use crate::targets::{loan, paper, shuffled, with_shared_nodes};
use crate::{FIRST_SEED, lab, mending, moved, networks, with_method};

fn run(lab: &scenario::Lab) -> Results {
    threads::run(Job::of(lab).unwrap().unwrap(), || ()).unwrap()
}

/// The first variant's mean error over its last hundred examples, in four trials.
fn last_error(lab: &Lab) -> f64 {
    let short = Lab {
        trials: 4,
        block: 100,
        ..lab.clone()
    };
    let results = run(&scenario::Lab::Networks(short.into()));
    results.curves[0].error(9).mean
}

/// Everything that is said of mending in a lab's first trial.
fn story(lab: &Lab) -> String {
    let history = History::of(lab);
    let words = Mending {
        target: &history.target,
        examples: Examples::of(lab),
    };
    let events = history.events.iter().flatten();
    let mut sentences: Vec<String> = events.filter_map(|event| words.event(event)).collect();
    sentences.extend(history.mends().into_iter().map(|mend| words.label(mend)));
    sentences.join("\n")
}

#[track_caller]
fn assert_told(target: &Value, variant: &Value, expected: &[&str]) {
    let story = story(&lab(target, &mending(variant), FIRST_SEED));
    for expected in expected {
        assert!(
            story.contains(expected),
            "expected {expected:?} in\n{story}"
        );
    }
}

#[test]
fn each_kind_of_mend_is_told_with_its_reason() {
    assert_told(
        &paper(),
        &moved("L0.1", "L1.8"),
        &[
            "gave two answers for one cell, so the learner doubts its wiring",
            "One cell can’t hold both answers, so L1.1 must lack an input. L0.1 explains every such pair, so the learner moves L0.1 from L1.8 to L1.1.",
            "L0.1 moves",
            "stops its extra probes",
        ],
    );
    assert_told(
        &loan(),
        &json!({"faults": [{"prune": "Record"}]}),
        &[
            "Record was given no place",
            "brings Record in under Safety.",
        ],
    );
    assert_told(
        &paper(),
        &moved("Hair", "L1.1"),
        &[
            "L1.1 does as well without Hair. That held in",
            "drops Hair from L1.1.",
        ],
    );
    assert_told(
        &with_shared_nodes(),
        &json!({"faults": [{"prune": "b", "from": "Side"}]}),
        &["lets b feed Side too."],
    );
    assert_told(&paper(), &json!({"flat": true}), &["L4.1 follows from L3."]);
}

#[test]
fn a_needless_child_is_dropped_without_any_doubt() {
    let history = History::of(&lab(&paper(), &mending(&moved("Hair", "L1.1")), FIRST_SEED));
    assert!(history.is_rightly_wired());
    assert!(!history.has(&DiagnosisEvent::Reassured));
}

#[test]
fn a_concept_too_wide_to_check_is_reason_to_doubt() {
    let faults = ["L0.1", "L0.3", "L0.5", "L0.7"].map(|node| json!({"move": node, "to": "L4.1"}));
    let history = History::of(&lab(
        &paper(),
        &mending(&json!({"faults": faults})),
        FIRST_SEED,
    ));
    let concept = history.target.root();
    assert!(history.has(&DiagnosisEvent::Doubted(Doubt::TooWide { concept })));
    assert!(history.is_rightly_wired());
}

#[test]
fn every_proof_shows_two_real_examples_that_have_been_seen() {
    let target = paper();
    let mut proofs = 0;
    for variant in [
        shuffled(&target, 1),
        json!({"flat": true}),
        moved("Hair", "L1.1"),
    ] {
        let lab = lab(&target, &mending(&variant), FIRST_SEED);
        let sample = lab.sample().unwrap().sample;
        for (seen, events) in (1..).zip(History::of(&lab).events) {
            for event in events {
                let DiagnosisEvent::Mended(mend) = event else {
                    continue;
                };
                assert!(!mend.main_shifts().is_empty());
                for proof in mend.changes.iter().flat_map(|change| &change.proof) {
                    proofs += 1;
                    assert!(proof.examples[0] < proof.examples[1] && proof.examples[1] <= seen);
                    for it in proof
                        .same
                        .iter()
                        .chain(&proof.differing)
                        .chain([&proof.concept])
                    {
                        let truth = |number: u32| sample.value(number as usize - 1, it.node);
                        assert_eq!(it.values, proof.examples.map(truth));
                    }
                    let [first, second] = proof.concept.values;
                    assert_eq!(first != second, proof.kind == ProofKind::Conflict);
                }
            }
        }
    }
    assert!(proofs >= 30);
}

#[test]
fn a_copy_made_midway_goes_on_just_as_the_original_does() {
    let lab = lab(&paper(), &mending(&json!({"flat": true})), FIRST_SEED);
    let NamedSample { target, sample } = lab.sample().unwrap();
    let example = |at: usize| {
        let values: Vec<u8> = target.ids().map(|id| sample.value(at, id)).collect();
        Example::fully_probed(&values)
    };
    let mut original = trainee(&lab, &target);
    let mut score = Score::default();
    for at in 0..15 {
        original.train(&example(at), &mut score);
    }
    let mut copy = original.clone();
    assert!(copy.diagnosis.doubt().is_some());
    let events: Vec<_> = (15..200)
        .map(|at| original.train(&example(at), &mut score))
        .collect();
    for (at, events) in (15..).zip(events) {
        assert_eq!(copy.train(&example(at), &mut score), events);
    }
    assert_eq!(copy.diagnosis.doubt(), None);
}

#[test]
fn it_mends_from_the_examples_that_can_be_probed() {
    for diagnosis in ["paper", "unsure"] {
        let method = json!({"probed": 0.5, "diagnosis": diagnosis, "mend": true});
        let variant = with_method(&moved("Rent", "Stability"), method);
        let lab = lab(&loan(), &variant, FIRST_SEED);
        assert!(last_error(&lab) < 0.03, "{diagnosis}");
    }
}

/// The loan's examples as a file. `cell` gives what to write for a column in a row, if it has one.
fn on_file(variant: &Value, cell: impl Fn(&str, usize, String) -> Option<String>) -> Lab {
    let lab = lab(&loan(), variant, FIRST_SEED);
    let NamedSample { target, sample } = lab.sample().unwrap();
    let mut columns: Vec<_> = target.ids().collect();
    columns.retain(|&id| cell(&target[id].name, 0, String::new()).is_some());
    let names: Vec<&str> = columns.iter().map(|&id| &*target[id].name).collect();
    let mut lines = vec![names.join(",")];
    for row in 0..sample.count {
        let write = |&id| {
            let node = &target[id];
            cell(&node.name, row, node.values.name(sample.value(row, id)))
        };
        lines.push(Vec::from_iter(columns.iter().filter_map(write)).join(","));
    }
    let synthetic = scenario::Lab::Networks(lab.into());
    let imported = synthetic.with_data("loans.csv", &lines.join("\n")).unwrap();
    networks(&scenario::Scenario::new(imported.lab))
}

#[test]
fn it_mends_on_a_file_with_blanks_and_missing_columns() {
    let miswired = mending(&moved("Rent", "Stability"));
    let whole = on_file(&miswired, |_, _, value| Some(value));
    assert!(History::of(&whole).is_rightly_wired());

    let with_blanks = on_file(&miswired, |name, row, value| match (name, row % 3) {
        ("Budget", 1) | ("Safety", 2) => Some(String::new()),
        _ => Some(value),
    });
    assert!(History::of(&with_blanks).is_rightly_wired());

    for learner in ["nearest", "soft"] {
        let variant = with_method(&miswired, json!({"learner": learner}));
        let without_record = on_file(&variant, |name, _, value| {
            (name != "Record").then_some(value)
        });
        assert!(story(&without_record).contains("Rent"), "{learner}");
        assert!(last_error(&without_record) < 0.03, "{learner}");
    }
}

fn study(lab: &Lab, study: Study) -> Results {
    threads::run(Job::study(&lab.clone().into(), study).unwrap(), || ()).unwrap()
}

#[test]
fn the_finder_says_what_a_file_gives_it_no_way_to_test() {
    let concepts = [
        "Means",
        "Safety",
        "Budget",
        "Stability",
        "Record",
        "Security",
    ];
    for learner in ["nearest", "soft"] {
        for (missing, expected) in [
            (&concepts[..], "no column for 6 nodes"),
            (&concepts[4..5], "that could be tested"),
            (&concepts[4..5], "no column for Record"),
        ] {
            let variant = json!({"method": {"learner": learner}});
            let lab = on_file(&variant, |name, _, value| {
                (!missing.contains(&name)).then_some(value)
            });
            let results = study(
                &lab,
                Study::Finder {
                    variant: 0,
                    examples: 300,
                },
            );
            let findings = results.findings().unwrap();
            let words = Mending {
                target: &Target::new(&lab).unwrap(),
                examples: Examples::of(&lab),
            };
            let told = format!("{} {}", words.verdict(findings), words.basis(findings));
            assert!(told.contains(expected), "{told}");
            assert!(!told.contains("Whenever"), "{told}");
        }
    }
}

#[test]
fn its_best_possible_error_allows_for_the_inputs_that_it_can_restore() {
    let pruned = json!({"faults": [{"prune": "Record"}]});
    let floor = |variant| {
        study(&lab(&loan(), variant, FIRST_SEED), Study::Floor)
            .floor(0)
            .error
            .mean
    };
    assert!(floor(&pruned) > 0.1);
    assert_eq!(floor(&mending(&pruned)), 0.0);
}

#[test]
fn one_wrong_wire_nearly_always_takes_one_mend() {
    let variant = with_method(&moved("Rent", "Stability"), json!({"mend": true}));
    let is_direct = |&seed: &u64| {
        let history = History::of(&lab(&loan(), &variant, seed));
        history.mends().len() == 1 && history.is_rightly_wired()
    };
    assert!(is_direct(&1));
    let direct = (FIRST_SEED..).take(50).filter(is_direct).count();
    println!("one mend in {direct} of 50 trials");
    assert!(direct >= 45);
}

#[test]
fn the_example_moves_its_two_wires_back() {
    let scenario = examples::Example::open("mending").unwrap();
    let results = run(&scenario.lab);
    let last_error = |variant: usize| results.curves[variant].error(14).mean;
    assert!(last_error(1) > 0.15 && last_error(2) < 0.02);

    let mut lab = networks(&scenario);
    lab.variants.drain(..2);
    let story = story(&lab);
    println!("{story}");
    assert!(story.contains("moves Savings from Record to Security."));
    assert!(story.contains("moves Rent from Stability to Budget."));
    assert_eq!(History::of(&lab).mends().len(), 2);
}

#[test]
fn the_lesson_comes_out_as_its_morals_say() {
    let mut scenario = examples::Example::open("lesson-mending").unwrap();
    let mut outcomes = Vec::new();
    for step in scenario.task.clone().unwrap().steps {
        scenario = step.performed(&scenario).unwrap();
        let results = run(&scenario.lab);
        let run = Some((results.plan(), &results.curves[..]));
        let finding = step.finding(&scenario, run).unwrap();
        outcomes.push(finding.outcome().unwrap());
    }
    assert_eq!(
        outcomes,
        [Outcome::Better, Outcome::Unclear, Outcome::Better]
    );

    let probes = |variant: usize| {
        let mut lab = networks(&scenario);
        lab.variants.drain(..variant);
        let scores = History::of(&lab).scores;
        scores.iter().map(|score| score.probes).sum::<u32>()
    };
    let [intact, intact_mending, flat_mending] = [0, 4, 5].map(probes);
    assert_eq!(intact_mending, intact);
    assert!(flat_mending > intact);
}
