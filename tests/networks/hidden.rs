//! Concepts that can't always be probed: the share probed, soft tables and neural nodes.

use faultline::curves::{Difference, Key, Role, Score};
use faultline::networks::plain::{DiagnosisEvent, Example, Trainee};
use faultline::networks::{FaultKind, Hierarchy, Id, Target, Variant};

use super::*;

/// A bundled example on a seed of its own, with other variants.
pub fn example_with(name: &str, trials: u32, variants: Value) -> Lab {
    let text = std::fs::read_to_string(format!("static/examples/{name}.json")).unwrap();
    let mut json: Value = serde_json::from_str(&text).unwrap();
    json["seed"] = 4_711.into();
    json["trials"] = trials.into();
    json["variants"] = variants;
    json["view"] = json!({});
    open(&json).unwrap()
}

pub fn variant(learner: &str, probed: f64) -> Value {
    json!({"name": format!("{learner} {probed}"), "method": {"learner": learner, "probed": probed}})
}

/// How many more mistakes the first series makes than the second.
pub fn extra_mistakes(results: &Results, first: usize, second: usize) -> Difference {
    Difference::in_mistakes(&results.curves[first], &results.curves[second])
}

fn is_clearly_fewer(difference: Difference) -> bool {
    difference.estimate.is_clear() && difference.favours_first()
}

/// The first variant's trainee, and the first trial's examples with no concept probed in most.
fn trainee_and_examples(lab: &Lab, probed_one_in: usize) -> (Trainee, Vec<Example>) {
    let target = Target::new(lab).unwrap();
    let variant = &lab.variants[0];
    let hierarchy = Hierarchy::new(&target, variant).unwrap();
    let trainee = Trainee::new(&target, &hierarchy, variant.method, Key::trial(lab.seed, 0));
    let sample = lab.sample().unwrap().sample;
    let example = |number: usize| {
        let values: Vec<u8> = target.ids().map(|id| sample.value(number, id)).collect();
        let mut example = Example::fully_probed(&values);
        for id in target.ids().filter(|&id| id != target.root()) {
            if !target[id].is_input() && !(number + 1).is_multiple_of(probed_one_in) {
                example.probed[id] = None;
            }
        }
        example
    };
    (trainee, (0..sample.count).map(example).collect())
}

fn train(trainee: &mut Trainee, examples: &[Example]) -> Score {
    let mut score = Score::default();
    for example in examples {
        trainee.train(example, &mut score);
    }
    score
}

#[test]
fn soft_tables_learn_from_the_class_alone_and_far_better_than_one_neural_network() {
    let flat = json!({"name": "one network", "flat": true, "method": {"learner": "neural"}});
    let mut lab = example_with(
        "labels",
        10,
        json!([variant("soft", 0.0), flat, {"name": "flat", "flat": true}]),
    );
    lab.examples = 1_000;
    lab.block = 100;
    let results = run(&lab);
    let soft = errors(&results, "soft 0");
    let network = errors(&results, "one network");
    println!("soft tables: {soft:.3?}\none network: {network:.3?}");
    assert!(soft[4] < 0.02 && soft[9] < 0.01);
    assert!(soft[4] < network[4] / 3.0 && soft[9] < network[9] / 3.0);
    assert!(network[9] < last_error(&results, "flat") / 2.0);
}

#[test]
fn more_labels_never_do_worse_than_fewer() {
    for learner in ["soft", "neural", "nearest"] {
        let shares = [0.0, 0.05, 0.2, 0.5, 1.0];
        let variants = shares.map(|share| variant(learner, share));
        let results = run(&example_with("labels", 10, json!(variants)));
        for (more, share) in shares.iter().enumerate().skip(1) {
            let difference = extra_mistakes(&results, more - 1, more);
            assert!(!is_clearly_fewer(difference), "{learner} at {share}");
        }
        assert!(
            is_clearly_fewer(extra_mistakes(&results, 4, 0)),
            "{learner}"
        );
    }
}

#[test]
fn more_probing_only_adds_probes_and_the_class_is_always_told() {
    let shares = [0.0, 0.3, 0.6, 1.0];
    let mut lab = example_with("labels", 1, json!(shares.map(|it| variant("soft", it))));
    lab.block = 1;
    let results = run(&lab);
    let probes_in_each_example = |series: usize| {
        let used = results.curves[series].probes_used();
        let before = [0.0].into_iter().chain(used.clone());
        Vec::from_iter(used.iter().zip(before).map(|(now, before)| now - before))
    };
    let probes = [0, 1, 2, 3].map(probes_in_each_example);
    for (share, probes) in shares.iter().zip(&probes) {
        assert!(probes.iter().all(|&count| count == 1.0 || count == 7.0));
        let probed = probes.iter().filter(|&&count| count == 7.0).count();
        assert_near(probed as f64 / 400.0, *share, 0.07);
    }
    assert!(
        probes[1]
            .iter()
            .zip(&probes[2])
            .all(|(fewer, more)| fewer <= more)
    );
}

#[test]
fn every_learner_and_diagnosis_learns_with_half_the_probes() {
    let mut variants = Vec::new();
    for learner in ["nearest", "rote", "counting", "soft", "neural"] {
        for (diagnosis, mend) in [("paper", false), ("every", false), ("unsure", true)] {
            let method =
                json!({"learner": learner, "diagnosis": diagnosis, "mend": mend, "probed": 0.5});
            variants.push(json!({"name": format!("{learner} {diagnosis}"), "method": method}));
        }
    }
    let mut lab = example_with("labels", 3, json!(variants));
    lab.examples = 1_000;
    lab.block = 200;
    let results = run(&lab);
    for variant in &lab.variants {
        let error = last_error(&results, &variant.name);
        assert!(error < 0.05, "{} ends at {error}", variant.name);
    }
}

#[test]
fn a_copy_of_a_trainee_goes_on_as_the_original_does() {
    for learner in ["soft", "neural"] {
        let mut lab = example_with("labels", 1, json!([variant(learner, 1.0)]));
        // This is more than a learner can remember.
        lab.examples = 4_400;
        let (mut original, examples) = trainee_and_examples(&lab, 20);
        let mut copied = original.clone();
        for some in examples.chunks(110) {
            copied = copied.clone();
            for example in some {
                let events = original.train(example, &mut Score::default());
                assert_eq!(copied.train(example, &mut Score::default()), events);
                let answers = |it: &Trainee| {
                    Vec::from_iter(it.network.ids().map(|id| it.network[id].last_value))
                };
                assert_eq!(answers(&copied), answers(&original));
            }
        }
        assert_eq!(train(&mut copied, &examples[..100]).mistakes, 0);
    }
}

#[test]
fn a_made_up_case_gets_the_answer_that_an_example_would() {
    for learner in ["soft", "neural"] {
        let lab = example_with("labels", 1, json!([variant(learner, 1.0)]));
        let (mut trainee, examples) = trainee_and_examples(&lab, 5);
        for example in &examples[..150] {
            let network = &trainee.network;
            let observed = |id: Id| example.truth[id].filter(|_| network[id].is_leaf());
            let given: Vec<_> = network.ids().map(observed).collect();
            let expected = network.values_in_case(&given);
            // With its children overruled, the root answers from one cell.
            let root = &network[network.root()];
            let cell: Vec<u8> = root
                .children
                .iter()
                .map(|&id| example.truth[id].unwrap())
                .collect();
            let mut overruled = example.truth.clone();
            overruled[network.root()] = None;
            let in_cell = root.learner.as_ref().unwrap().infer(&cell);
            assert_eq!(network.values_in_case(&overruled)[network.root()], in_cell);

            let events = trainee.train(example, &mut Score::default());
            for id in trainee.network.ids() {
                let node = &trainee.network[id];
                assert_eq!(node.last_value, expected[id]);
                assert!(
                    node.children
                        .iter()
                        .map(|&child| &expected[child])
                        .eq(&node.last_input)
                );
            }
            let is_probed = example.probed.iter().all(Option::is_some);
            let is_update = |it: &&DiagnosisEvent| matches!(it, DiagnosisEvent::Updated { .. });
            assert_eq!(
                events.iter().filter(is_update).count(),
                if is_probed { 7 } else { 0 }
            );
        }
    }
}

#[test]
fn a_hidden_concept_is_learnt_up_to_renaming_and_one_probe_names_it() {
    let lab = example_with("labels", 1, json!([variant("soft", 1.0)]));
    let target = Target::new(&lab).unwrap();
    let deck = target.id("Deck").unwrap();
    let cells: Vec<Vec<u8>> = target.combinations(&target[deck].children).collect();
    let (mut trainee, examples) = trainee_and_examples(&lab, 400);
    let sure_cells = |trainee: &Trainee| {
        let learner = trainee.network[deck].learner.as_ref().unwrap();
        cells.iter().filter(|cell| learner.is_sure(cell)).count()
    };
    assert_eq!(sure_cells(&trainee), 0);
    train(&mut trainee, &examples[..399]);
    assert_eq!(sure_cells(&trainee), cells.len());
    assert!(!trainee.network[deck].has_named_values());
    assert!(trainee.network[target.root()].has_named_values());

    let learner = trainee.network[deck].learner.as_ref().unwrap();
    let learnt: Vec<u8> = cells.iter().map(|cell| learner.infer(cell)).collect();
    let groups = |table: &[u8]| {
        Vec::from_iter(
            table
                .iter()
                .map(|value| table.iter().position(|it| it == value)),
        )
    };
    assert_eq!(
        groups(&learnt),
        groups(target[deck].table.as_ref().unwrap())
    );

    train(&mut trainee, &examples[399..]);
    assert!(trainee.network[deck].has_named_values());
}

#[test]
fn shared_inputs_and_shared_concepts_are_learnt_from_the_class() {
    let sum = |cell: usize| [0, 0, 1, 0, 1, 2, 1, 2, 2][cell];
    let table: Vec<u8> = (0..9).map(sum).collect();
    let input = |name: &str| json!({"name": name, "values": 3});
    let concept = |name: &str, children: [Value; 2]| json!({"name": name, "values": 3, "table": table, "children": children});
    for shared in [input("shared"), concept("shared", [input("c"), input("d")])] {
        let left = concept("left", [input("a"), shared]);
        let right = concept("right", [json!({"same": "shared"}), input("b")]);
        let variants = [variant("soft", 0.0), variant("neural", 0.0)];
        let results = run(&paper(
            json!({"target": concept("class", [left, right]), "trials": 6, "examples": 600, "variants": variants}),
        ));
        for name in ["soft 0", "neural 0"] {
            assert!(
                last_error(&results, name) < 0.02,
                "{:?}",
                errors(&results, name)
            );
        }
    }
}

#[test]
fn soft_tables_bear_any_ablations_of_the_loan() {
    let concepts = [
        "Budget",
        "Means",
        "Stability",
        "Record",
        "Safety",
        "Security",
    ];
    let without = |count: usize| {
        let faults = Vec::from_iter(concepts[..count].iter().map(|name| json!({"ablate": name})));
        json!({"name": count.to_string(), "faults": faults, "method": {"learner": "soft", "probed": 0}})
    };
    let mut lab = example_with("loan", 2, (1..=6).map(without).collect());
    lab.examples = 600;
    lab.block = 200;
    lab.variants.push(Variant::references()[2].clone());
    let results = run(&lab);
    assert!(last_error(&results, "1") < 0.05);
    for variant in &lab.variants[..concepts.len()] {
        let error = last_error(&results, &variant.name);
        assert!(
            error < last_error(&results, "guess") - 0.1,
            "{}: {error}",
            variant.name
        );
    }
}

#[test]
fn soft_tables_that_are_too_large_are_refused_but_a_study_may_lead_to_them() {
    let flat = |learner| json!({"variants": [{"name": "it", "flat": true, "method": {"learner": learner}}]});
    assert_refused(fixture("paper", flat("soft")), "at most 200,000 entries");
    assert!(fixture("paper", flat("neural")).is_ok());

    let faults = ["L3.1", "L3.2", "L2.1", "L2.2", "L2.3"].map(|name| json!({"ablate": name}));
    let wide = json!([{"name": "it", "faults": faults, "method": {"learner": "soft"}}]);
    let lab = paper(json!({"trials": 1, "examples": 30, "block": 30, "variants": wide}));
    let costs = study(
        &lab,
        Study::Sensitivity {
            variant: 0,
            kind: FaultKind::Ablate,
        },
    );
    assert!(costs.is_complete());
}

#[test]
fn a_share_must_be_a_share_and_the_default_is_not_written() {
    let with = |method: Value| {
        fixture(
            "paper",
            json!({"variants": [{"name": "it", "method": method}]}),
        )
    };
    assert_refused(with(json!({"probed": 50})), "from 0 to 1");
    let written = |method| serde_json::to_string(&with(method).unwrap().variants).unwrap();
    assert!(!written(json!({"learner": "soft"})).contains("probed"));
    assert!(written(json!({"probed": 0})).contains("probed"));
}

#[test]
fn variants_are_compared_with_an_intact_learner_of_the_first_ones_kind() {
    let lab = example_with(
        "labels",
        2,
        json!([variant("soft", 0.0), variant("soft", 1.0), {"name": "paper"}]),
    );
    let results = run(&lab);
    let roles: Vec<Role> = results.plan().series.iter().map(|it| it.role).collect();
    assert_eq!(
        roles,
        [
            Role::Subject,
            Role::Correct,
            Role::Subject,
            Role::Flat,
            Role::Guess
        ]
    );

    // An intact learner that the lab doesn't list is of that kind too.
    let alone = run(&example_with("labels", 2, json!([variant("soft", 0.0)])));
    assert_eq!(alone.plan().series[1].key, results.plan().series[1].key);
}
