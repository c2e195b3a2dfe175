//! Finding a fault and building a hierarchy: the right answer earns everything, and no shortcut does.

use faultline::networks::{self, Fault, TargetEdit};
use faultline::scenario::marking::Flag;
use faultline::scenario::{Action, Criterion, Lab, Preset, Rubric, Scenario};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::*;

/// The wires of the true hierarchy, each as a child and its parent, from the top down.
pub fn true_wires(ours: &Scenario) -> Vec<[String; 2]> {
    let Lab::Networks(lab) = &ours.lab else {
        unreachable!()
    };
    let mut wires = Vec::new();
    let mut waiting = vec![&lab.target];
    while let Some(node) = waiting.pop() {
        for child in node.children.iter().rev() {
            wires.push([child.name.clone(), node.name.clone()]);
            waiting.push(child);
        }
    }
    wires
}

fn solved(ours: &Scenario) -> Scenario {
    let wires = true_wires(ours);
    after(
        &ours.for_sharing(),
        wires.iter().map(|[node, to]| hang(node, to)),
    )
}

fn showing(given: &Scenario, variant: Value) -> Scenario {
    tampered(given, |json| {
        json["variants"][given.view.networks.variant] = variant
    })
}

fn drawing(children: Value) -> Value {
    json!({"name": "mine", "hierarchy": {"name": "Loan", "children": children}})
}

fn leaves(names: &[&str]) -> Value {
    names.iter().map(|name| json!({"name": name})).collect()
}

fn miswired_loan() -> Scenario {
    after(
        &example("loan"),
        [hang("Job", "Record"), hang("Rent", "Safety")],
    )
}

#[test]
fn building_earns_nothing_at_the_start_and_everything_at_the_true_hierarchy() {
    let ours = set(Preset::BuildTheHierarchy, &example("loan"));
    assert_eq!(refusal(&ours), "");
    let scheme = scheme(&ours);
    let right = solved(&ours);
    let nearly = after(&right, [fault(Fault::Ablate("Budget".into()))]);
    assert_eq!(grade(&scheme, &ours.for_sharing()), 0.0);
    assert_eq!(grade(&scheme, &right), 100.0);

    let scale = scheme.scale().unwrap();
    let score = mark(&scheme, &nearly).percent_right.unwrap();
    let expected = 100.0 * (score - scale.start) / (scale.solution - scale.start);
    assert!((1.0..99.0).contains(&expected));
    assert!((grade(&scheme, &nearly) - expected).abs() <= 0.005);
    for work in [&right, &nearly] {
        assert!((reported(&ours.for_sharing(), work) - grade(&scheme, work)).abs() < 1e-9);
    }
}

#[test]
fn each_fault_that_is_mended_earns_more() {
    let ours = set(Preset::FindTheFault, &miswired_loan());
    assert_eq!(refusal(&ours), "");
    let scheme = scheme(&ours);
    let given = ours.for_sharing();
    let half = after(&given, [hang("Job", "Stability")]);
    let whole = after(&half, [hang("Rent", "Budget")]);
    assert_eq!([&given, &whole].map(|it| grade(&scheme, it)), [0.0, 100.0]);
    assert!((1.0..99.0).contains(&grade(&scheme, &half)));
    let copy = given.to_json().to_string();
    assert!(
        ["move", "start_from", "under"]
            .iter()
            .all(|it| !copy.contains(it)),
        "{copy}"
    );
}

#[test]
fn with_no_fault_of_the_authors_a_random_one_is_set_and_never_named() {
    let ours = set(Preset::FindTheFault, &example("loan"));
    assert_eq!(refusal(&ours), "");
    let given = ours.for_sharing();
    assert!(!given.to_json().to_string().contains("random"));
    assert_eq!(
        [given, solved(&ours)].map(|it| grade(&scheme(&ours), &it)),
        [0.0, 100.0]
    );
}

#[test]
fn no_shortcut_in_a_hidden_world_earns_anything() {
    let inputs = [
        "Income", "Debts", "Rent", "Job", "Tenure", "Arrears", "History",
    ];
    for ours in [
        set(Preset::BuildTheHierarchy, &example("loan")),
        set(Preset::FindTheFault, &miswired_loan()),
    ] {
        let scheme = scheme(&ours);
        let given = ours.for_sharing();
        let with_method =
            |method: Value| tampered(&given, |json| json["variants"][1]["method"] = method);
        let shortcuts = [
            showing(&given, json!({"name": "mine", "flat": true})),
            showing(
                &given,
                json!({"name": "mine", "flat": true, "method": {"mend": true}}),
            ),
            showing(&given, json!({"name": "mine", "guess": true})),
            showing(&given, drawing(leaves(&inputs))),
            showing(&given, drawing(leaves(&["Income"]))),
            showing(&given, drawing(leaves(&["Means", "Safety"]))),
            with_method(json!({"mend": true})),
            with_method(json!({"learner": "soft"})),
            tampered(&given, |json| json["examples"] = 5000.into()),
            // The true hierarchy, dug out of the link: as it is, and with a fault that changes nothing.
            tampered(&given, |json| json["view"]["variant"] = 0.into()),
            showing(
                &given,
                json!({"name": "mine", "faults": [{"move": "Job", "to": "Stability"}]}),
            ),
        ];
        for shortcut in shortcuts {
            assert_eq!(
                grade(&scheme, &shortcut),
                0.0,
                "{}",
                shortcut.to_json()["variants"]
            );
        }
    }
}

#[test]
fn a_pruned_hierarchy_that_learns_sooner_still_earns_less_than_the_true_one() {
    let input = |name: &str, values: u32| json!({"name": name, "values": values});
    // The class is the first input, so the others only slow the learner down.
    let table: Vec<u32> = (0..2 * 16).map(|cell| cell / 16).collect();
    let world = open(
        &json!({"format": 1, "lab": "networks", "examples": 60, "block": 20, "target": {
        "name": "Loan", "values": 2, "table": [0, 0, 1, 1], "children": [
            {"name": "Sure", "values": 2, "table": table, "children": [input("a", 2), input("b", 16)]},
            input("c", 2),
        ]}}),
    );
    let ours = set(Preset::BuildTheHierarchy, &world);
    let scheme = scheme(&ours);
    let pruned = showing(
        &ours.for_sharing(),
        drawing(json!([{"name": "Sure", "children": leaves(&["a"])}])),
    );
    let marked = mark(&scheme, &pruned);
    assert!(marked.percent_right.unwrap() > scheme.scale().unwrap().solution);
    assert_eq!(marked.flags, [Flag::FewerInputs { kept: 1, needed: 3 }]);
    assert_eq!(marked.grade(), Some(33.33));
    assert_eq!(grade(&scheme, &solved(&ours)), 100.0);
}

fn group(node: &str, to: &str) -> Action {
    Action::Networks(networks::Edit::Target(TargetEdit::Move {
        node: node.into(),
        to: to.into(),
    }))
}

#[test]
fn on_data_students_get_flat_columns_and_no_concept_is_ever_given() {
    let ours = set(Preset::BuildTheHierarchy, &loan_on_data());
    assert_eq!(refusal(&ours), "");
    let given = ours.for_sharing();
    let columns = given.to_json()["target"]["children"]
        .as_array()
        .unwrap()
        .clone();
    let names: Vec<&str> = columns
        .iter()
        .map(|it| it["name"].as_str().unwrap())
        .collect();
    assert!(columns.iter().all(|it| it.get("children").is_none()) && names.is_sorted());
    assert_eq!(names.len(), true_wires(&ours).len());

    let scheme = scheme(&ours);
    let wires = true_wires(&ours);
    let right = after(&given, wires.iter().map(|[node, to]| group(node, to)));
    assert_eq!(mark(&scheme, &right).flags, []);
    assert_eq!([&given, &right].map(|it| grade(&scheme, it)), [0.0, 100.0]);

    let others = names
        .iter()
        .filter(|name| !["Means", "Safety"].contains(name));
    let only_concepts = after(&given, others.map(|&name| fault(Fault::Prune(name.into()))));
    assert_eq!(grade(&scheme, &only_concepts), 0.0);

    // Taking every child from a concept must not make a given input of it.
    let taken = ["Budget", "Stability", "Record", "Security"];
    let emptied = after(&given, taken.map(|node| group(node, "Income")));
    assert!(mark(&scheme, &emptied).percent_right.unwrap() < scheme.scale().unwrap().solution);
    assert!(grade(&scheme, &emptied) < 50.0);

    assert_eq!(given.left_for_the_marker(), [Criterion::Score]);
    assert_eq!(reported(&given, &right), 0.0);
}

#[test]
fn marks_do_not_depend_on_what_the_marker_has_on_show() {
    let world = tampered(&miswired_loan(), |json| {
        let variants = json["variants"].as_array_mut().unwrap();
        variants.push(json!({"name": "rote", "method": {"learner": "rote"}}));
        variants.push(
            json!({"name": "mender", "faults": [{"prune": "Job"}], "method": {"mend": true}}),
        );
    });
    let plain = with_task(&world, |task| {
        task.hide = vec![faultline::scenario::Part::World]
    });
    for ours in [
        set(Preset::FindTheFault, &world),
        set(Preset::BuildTheHierarchy, &world),
        plain,
    ] {
        let student = after(&solved(&ours), [hang("Rent", "Safety")]);
        let expected = mark(&scheme(&ours), &student);
        for variant in 0..4 {
            let mut looking = ours.clone();
            looking.view.networks.variant = variant;
            assert_eq!(mark(&scheme(&looking), &student), expected);
            if ours.authors_task().preset.is_some() {
                assert_eq!(looking.for_sharing(), ours.for_sharing());
            }
        }
    }
}

#[test]
fn trying_other_things_in_the_authors_copy_changes_no_mark() {
    let ours = set(Preset::FindTheFault, &miswired_loan());
    let half = after(&ours.for_sharing(), [hang("Job", "Stability")]);
    let fiddled = after(&ours, [fault(Fault::Prune("Means".into()))]);
    assert_eq!(
        grade(&scheme(&fiddled), &half),
        grade(&scheme(&ours), &half)
    );
}

#[test]
fn a_preset_fixes_the_learner_whatever_becomes_of_the_authors_variants() {
    let short = tampered(&example("loan"), |json| json["trials"] = 10.into());
    for world in [short, loan_on_data()] {
        for preset in [Preset::BuildTheHierarchy, Preset::FindTheFault] {
            let ours = set(preset, &world);
            let fiddled = tampered(&ours, |json| {
                json["variants"] = json!([{"name": "mine", "method": {"learner": "rote"}}]);
                json["view"] = json!({});
            });
            let given = ours.for_sharing();
            assert_eq!(scheme(&fiddled).scale(), scheme(&ours).scale());
            assert_eq!(
                mark(&scheme(&fiddled), &given),
                mark(&scheme(&ours), &given)
            );
        }
    }
}

#[test]
fn an_own_copy_of_the_students_task_starts_and_marks_as_theirs_does() {
    let ours = set(Preset::FindTheFault, &miswired_loan());
    let half = after(&ours.for_sharing(), [hang("Job", "Stability")]);
    let copy = half.own_copy();
    assert_eq!(refusal(&copy), "");
    assert_eq!(copy.for_sharing().lab, ours.for_sharing().lab);
    assert_eq!(grade(&scheme(&copy), &half), grade(&scheme(&ours), &half));
}

#[test]
fn a_task_with_an_unsound_learner_is_refused_when_it_is_read() {
    let unsound = json!({"noise": 3});
    let start = json!({"name": "start", "method": unsound});
    for task in [json!({"learner": unsound}), json!({"start_from": start})] {
        let mut file = example("loan").to_json();
        file["task"] = task;
        let refusal = Scenario::from_json(&file.to_string()).unwrap_err();
        assert!(
            refusal.to_string().contains("share of the probes"),
            "{refusal}"
        );
    }
}

#[test]
fn a_task_with_no_rubric_is_marked_with_the_learner_that_it_was_set_on() {
    let rote = json!({"name": "rote", "method": {"learner": "rote"}});
    let world = tampered(&example("loan"), |json| {
        json["variants"].as_array_mut().unwrap().push(rote);
        json["view"] = json!({"variant": 1});
    });
    let mut ours = with_task(&world, |_| {});
    let student = ours.for_sharing();
    ours.view.networks.variant = 0;
    let rerun = ours.take_in(&student).unwrap().rerun.to_json();
    assert_eq!(rerun["variants"][0]["method"]["learner"], "rote");
    assert_eq!(mark(&scheme(&ours), &student).points, None);
}

#[test]
fn written_answers_wait_for_the_marker_and_silence_earns_nothing() {
    let explore = set(Preset::Explore, &example("loan"));
    let mut student = explore.for_sharing();
    let silent = mark(&scheme(&explore), &student).points.unwrap();
    assert_eq!((silent.total(), silent.awaits_the_marker()), (0.0, false));

    student.work.answer = "Pruning costs most.".into();
    let written = mark(&scheme(&explore), &student);
    assert!(written.points.unwrap().awaits_the_marker());
    assert_eq!(
        [None, Some(7.5), Some(500.0)].map(|it| written.with_written(it).grade().unwrap()),
        [0.0, 7.5, 100.0]
    );

    let rubric = Rubric::default()
        .with(Criterion::Score, 15)
        .with(Criterion::Written, 5);
    let ours = with_task(&set(Preset::BuildTheHierarchy, &example("loan")), |task| {
        task.rubric = Some(rubric)
    });
    assert_eq!(
        mark(&scheme(&ours), &solved(&ours))
            .with_written(Some(4.0))
            .grade(),
        Some(19.0)
    );
    assert_eq!(reported(&ours.for_sharing(), &solved(&ours)), 75.0);
    // A student's own idea of the points counts for nothing.
    let greedy = tampered(&solved(&ours), |json| {
        json["task"]["rubric"] = json!({"score": 1000})
    });
    assert_eq!(grade(&scheme(&ours), &greedy), 15.0);
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_order_of_a_drawing_has_no_part_in_its_mark(
        order in Just(vec!["Income", "Debts", "Rent", "Job", "Tenure"]).prop_shuffle(),
    ) {
        let short = tampered(&example("loan"), |json| json["trials"] = 3.into());
        let ours = set(Preset::BuildTheHierarchy, &short);
        let drawn = |order: &[&str]| {
            let tree = drawing(json!([{"name": "Means", "children": leaves(order)}]));
            mark(&scheme(&ours), &showing(&ours.for_sharing(), tree))
        };
        prop_assert_eq!(drawn(&order), drawn(&["Debts", "Income", "Job", "Rent", "Tenure"]));
    }
}

#[test]
fn a_task_that_leaves_its_rows_out_is_marked_once_it_has_them() {
    let mut ours = set(
        Preset::FindTheFault,
        &after(&loan_on_data(), [hang("Job", "Record")]),
    );
    ours.lab = ours.lab.carrying_rows(false);
    let given = open(&ours.for_sharing().to_json());
    let with_rows = given.lab.with_data("loans.csv", &loan_rows()).unwrap().lab;
    let work = after(&given, [Action::Lab(with_rows), hang("Job", "Stability")]);
    assert_eq!(grade(&scheme(&ours), &work), 100.0);
    assert_eq!(reported(&given, &work), 100.0);
    let without_rows = at_once(Scheme::new(&open(&ours.to_json()), &mut AtOnce));
    assert_eq!(
        without_rows.err(),
        Some(faultline::runner::marking::Error::NeedsData)
    );

    let grouping = open(
        &set(Preset::BuildTheHierarchy, &ours)
            .for_sharing()
            .to_json(),
    );
    let flat = grouping
        .lab
        .with_data("loans.csv", &loan_rows())
        .unwrap()
        .lab;
    assert_eq!(
        after(&grouping, [Action::Lab(flat)]).to_json()["target"],
        grouping.to_json()["target"]
    );
}
