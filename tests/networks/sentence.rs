//! The sentence gives the cause with the cost, and only when that cause is true and may be told.

use faultline::networks::{Cause, Hierarchy, Target};
use faultline::scenario::examples::Example;
use faultline::words::networks::{Account, Stress, account};

use super::*;

/// The account of the first variant, in the loan with some keys replaced.
fn told(keys: Value) -> Account {
    let mut json = Example::open("loan").unwrap().to_json();
    let replaced = keys.as_object().unwrap().clone();
    json.as_object_mut().unwrap().extend(replaced);
    // Outside the page, a run ends without the references that its scenario doesn't list.
    let references = [
        json!({"name": "true"}),
        json!({"name": "guess", "guess": true}),
    ];
    json["variants"].as_array_mut().unwrap().extend(references);
    let scenario = Scenario::from_json(&json.to_string()).unwrap();
    account(&scenario, &run(&networks(&scenario.lab))).unwrap()
}

fn variant(mut keys: Value) -> Value {
    keys["name"] = "it".into();
    json!([keys])
}

fn claim_on(keys: Value) -> String {
    told(json!({"variants": variant(keys)})).claim.to_string()
}

#[track_caller]
fn assert_says(claim: &str, start: &str, end: &str) {
    assert!(claim.starts_with(start) && claim.ends_with(end), "{claim}");
}

#[test]
fn the_opening_says_what_the_learner_does_and_invites_a_click() {
    let Account { claim, small_print } = told(json!({}));
    let invitation =
        "mistakes in 300 applicants. Click Budget to see how it does without that concept.";
    assert_says(&claim.to_string(), "The learner corrects", invitation);
    assert_says(&small_print, "By the end it is wrong", "for guessing.");
    for hide in [json!(["world"]), json!(["ablate", "prune"])] {
        let claim = told(json!({"task": {"hide": hide}})).claim.to_string();
        assert!(!claim.contains("Budget"), "{claim}");
    }
}

#[test]
fn an_ablation_is_told_with_its_grown_table_and_its_interval() {
    let variants = variant(json!({"faults": [{"ablate": "Budget"}]}));
    let Account { claim, small_print } = told(json!({ "variants": variants }));
    let cause = "in 300 applicants, because Means now has 81 cells to learn instead of 9.";
    assert_says(&claim.to_string(), "Without Budget, the learner", cause);
    let cost = claim.spans.iter().find(|it| it.stress == Stress::Cost);
    assert!(cost.unwrap().words.ends_with(" more mistakes"));
    assert_says(&small_print, "95% interval", "when intact.");
}

#[test]
fn each_kind_of_harm_is_named() {
    let job_to_record = json!({"move": "Job", "to": "Record"});
    for (faults, start, end) in [
        (
            json!([{"prune": "Budget"}]),
            "With Budget pruned,",
            "because it can’t see Income, Debts and Rent.",
        ),
        (
            json!([{"prune": "Means"}]),
            "With Means pruned,",
            "because it can’t see 5 of the inputs.",
        ),
        (
            json!([job_to_record]),
            "With Job under Record,",
            "because Stability can’t be predicted without Job.",
        ),
        (
            json!([{"move": "Stability", "to": "Safety"}]),
            "With Stability under Safety,",
            "because Means can’t be predicted without Stability.",
        ),
        (
            json!([job_to_record, {"move": "Savings", "to": "Budget"}]),
            "With these 2 faults,",
            "because 2 concepts can’t be predicted from their children.",
        ),
        (
            json!([{"ablate": "Budget"}, {"ablate": "Record"}]),
            "Without Budget and Record,",
            "because 2 tables have grown: Means has 81 cells to learn instead of 9.",
        ),
        (
            json!([{"ablate": "Budget"}, {"prune": "Assets"}]),
            "With these 2 faults,",
            "because it can’t see Assets, and Means now has 81 cells to learn instead of 9.",
        ),
    ] {
        assert_says(&claim_on(json!({ "faults": faults })), start, end);
    }
}

#[test]
fn flat_drawn_and_decoyed_hierarchies_have_causes_too() {
    let one_table = "its one table has 19,683 cells to learn instead of 81 in all.";
    assert_says(
        &claim_on(json!({"flat": true})),
        "With no hierarchy,",
        one_table,
    );

    let drawing = json!({"hierarchy": {"name": "Loan", "children": [{"name": "Income"}]}});
    assert_says(
        &claim_on(drawing),
        "Wired like this,",
        "can’t see 8 of the inputs.",
    );

    let decoyed = told(json!({
        "decoys": [{"name": "Star sign", "values": 12}],
        "variants": variant(json!({"faults": [{"move": "Star sign", "to": "Means"}]})),
    }));
    let cause = "an input that tells it nothing gives Means 108 cells to learn instead of 9.";
    assert_says(&decoyed.claim.to_string(), "With Star sign under", cause);
}

#[test]
fn nothing_is_blamed_for_a_cost_that_is_unclear_negative_or_the_methods() {
    let ablated = json!({"faults": [{"ablate": "Budget"}]});
    let one_trial = told(json!({"trials": 1, "variants": variant(ablated.clone())}));
    assert_says(&one_trial.small_print, "One run, so no interval.", ".");
    let too_short = told(json!({"examples": 1, "variants": variant(ablated)}));
    assert_says(&too_short.claim.to_string(), "Without", " in 1 applicant.");

    // A concept with one child only adds work, so the learner is better off without it.
    let relay = json!({"name": "relay", "values": 8, "children": [{"name": "a", "values": 8}]});
    let helped = told(json!({
        "target": {"name": "class", "values": 8, "children": [relay]},
        "variants": variant(json!({"faults": [{"ablate": "relay"}]})),
    }));
    assert!(helped.claim.to_string().contains("fewer mistakes in"));

    let noisy = json!({"faults": [{"ablate": "Budget"}], "method": {"noise": 0.3}});
    let noisy = told(json!({"variants": variant(noisy)}));
    let guess = told(json!({"variants": variant(json!({"guess": true}))}));
    for account in [one_trial, too_short, helped, noisy, guess] {
        assert!(
            !account.claim.to_string().contains("because"),
            "{account:?}"
        );
    }
}

#[test]
fn a_table_that_grows_while_the_work_shrinks_and_an_ignored_input_are_no_causes() {
    let input = |name: &str| json!({"name": name, "values": 2});
    let causes = |target: &Value, fault: Value| {
        let variants = variant(json!({ "faults": [fault] }));
        let lab = paper(json!({"target": target, "variants": variants}));
        let target = Target::new(&lab).unwrap();
        let hierarchy = Hierarchy::new(&target, &lab.variants[0]).unwrap();
        Cause::all(&target, &hierarchy, lab.usual_method())
    };
    let only_a = json!({
        "name": "only a", "values": 2, "table": [0, 0, 1, 1], "children": [input("a"), input("b")]
    });
    let target = json!({"name": "class", "values": 2, "children": [only_a, input("c")]});
    // Two tables of 4 cells become one of 8.
    assert_eq!(causes(&target, json!({"ablate": "only a"})), []);
    assert_eq!(causes(&target, json!({"prune": "b"})), []);
    let lost = causes(&target, json!({"prune": "a"}));
    assert!(matches!(lost[..], [Cause::LostInputs(_)]));
    let moved = causes(&target, json!({"move": "b", "to": "class"}));
    assert!(!matches!(moved[..], [Cause::Starved { .. }]));
}

#[test]
fn neither_a_hidden_hierarchy_nor_a_random_fault_is_given_away() {
    let hidden = told(json!({
        "task": {"hide": ["world"]},
        "variants": variant(json!({"faults": [{"prune": "Budget"}]})),
    }));
    let random = told(json!({"variants": variant(json!({"faults": [{"random": "move"}]}))}));
    for account in [hidden, random] {
        let end = "more mistakes in 300 applicants.";
        assert_says(&account.claim.to_string(), "Wired like this, the", end);
    }
}

#[test]
fn a_learner_that_has_learnt_nothing_is_compared_with_guessing() {
    let blind = variant(json!({"hierarchy": {"name": "Loan"}}));
    let small_print = told(json!({ "variants": blind })).small_print;
    assert_says(&small_print, "95% interval", "than guessing.");
}

#[test]
fn mending_is_told_beside_the_learner_that_is_left_miswired() {
    let faults = json!([{"move": "Job", "to": "Record"}]);
    let mending = json!({"name": "mending", "faults": faults, "method": {"mend": true}});
    let miswired = json!({"name": "miswired", "faults": faults});
    let both = told(json!({"variants": [mending, miswired]}));
    let claim = both.claim.to_string();
    assert_says(&claim, "Left miswired, the learner sticks at", "%.");
    assert!(claim.contains("without Job. By mending its wiring, it gets down to"));
    assert!(both.small_print.contains("95% interval"));

    let alone = told(json!({"variants": [mending]})).claim.to_string();
    let start = "With Job under Record, and with wiring that mends itself, the learner makes";
    assert_says(
        &alone,
        start,
        "than the intact one, which has fixed wiring.",
    );

    let hidden = told(json!({"variants": [mending, miswired], "task": {"hide": ["world"]}}));
    assert!(!hidden.claim.to_string().contains("Job"));
}

#[test]
fn a_neural_learner_can_lose_inputs_but_has_no_table_to_grow() {
    let claim = |fault: Value| {
        let method = json!({"learner": "neural"});
        let faulty = json!({"name": "it", "faults": [fault], "method": method});
        let variants = json!([faulty, {"name": "intact", "method": method}]);
        told(json!({"trials": 10, "variants": variants}))
            .claim
            .to_string()
    };
    let pruned = claim(json!({"prune": "Means"}));
    assert_says(
        &pruned,
        "With Means pruned, the learner",
        "can’t see 5 of the inputs.",
    );
    assert!(!claim(json!({"ablate": "Budget"})).contains("cells"));
}

#[test]
fn another_method_is_named_with_the_one_that_it_is_compared_with() {
    for (method, own, usual) in [
        (
            json!({"probed": 0.1}),
            "labels for 10% of applicants",
            "labels for every applicant",
        ),
        (
            json!({"diagnosis": "every"}),
            "every node probed",
            "probes only after a mistake",
        ),
        (
            json!({"learner": "rote", "noise": 0.05}),
            "rote tables and 5% of its probes wrong",
            "the nearest neighbour and true probes",
        ),
    ] {
        let start = format!("With {own}, the learner makes");
        let end = format!("than the intact one, which has {usual}.");
        assert_says(&claim_on(json!({ "method": method })), &start, &end);
    }
}

#[test]
fn the_probes_that_mending_pays_for_are_told() {
    let small_print = |faults: Value| {
        let mending = variant(json!({"faults": faults, "method": {"mend": true}}));
        told(json!({ "variants": mending })).small_print
    };
    assert!(small_print(json!([{"move": "Job", "to": "Record"}])).contains("for more probes"));
    assert!(!small_print(json!([])).contains("probes"));
}
