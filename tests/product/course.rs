use std::rc::Rc;

use faultline::networks::{self, Fault, Setting, VariantEdit};
use faultline::occam::{self, Item};
use faultline::scenario::marking::Flag;
use faultline::scenario::{Action, History, Lab, Notice, Origin, Part, Scenario, Task};

use crate::{assert_refused, csv, example, open};

fn draft(name: &str, hide: &[Part], lock: &[Part]) -> Scenario {
    let task = Task {
        hide: hide.to_vec(),
        lock: lock.to_vec(),
        is_authors_copy: true,
        ..Task::default()
    };
    Scenario {
        task: Some(task),
        ..example(name)
    }
}

fn hang(node: &str, to: &str) -> Action {
    let fault = Fault::Move {
        node: node.into(),
        to: to.into(),
    };
    Action::Networks(networks::Edit::Variant(VariantEdit::Fault(fault)))
}

fn seed(seed: u64) -> Action {
    Action::Networks(networks::Edit::Set(Setting::Seed, seed))
}

#[test]
fn locks_hold_for_students_and_reset_returns_to_the_task() {
    let ours = draft("loan", &[Part::World], &[Part::Settings]);
    let mut author = History::new(Origin::User, ours.clone());
    author.act(seed(9));
    assert_eq!(author.notice, None);

    let mut student = History::new(Origin::User, ours.for_sharing());
    student.act(seed(9));
    assert_eq!(
        student.notice,
        Some(Notice::Refusal("This task locks “seed”.".into()))
    );
    student.act(hang("Income", "Loan"));
    let mut reopened = History::new(Origin::User, open(&student.scenario.to_json()).unwrap());
    assert_ne!(reopened.scenario.lab, ours.for_sharing().lab);
    reopened.act(Action::Reset);
    assert_eq!(*reopened.scenario, ours.for_sharing());
}

#[test]
fn a_student_keeps_a_drawing_on_show_and_gets_no_hidden_tool() {
    let given = draft("loan", &[Part::World, Part::Ablate], &[]).for_sharing();
    let mut student = History::new(Origin::User, given.clone());
    let edit = |edit| Action::Networks(networks::Edit::Variant(edit));
    for refused in [
        VariantEdit::Delete,
        VariantEdit::Fault(Fault::Ablate("Budget".into())),
    ] {
        student.act(edit(refused));
        assert!(matches!(student.notice, Some(Notice::Refusal(_))));
        assert_eq!(*student.scenario, given);
    }
    student.act(edit(VariantEdit::Duplicate));
    student.act(Action::View(given.view.clone()));
    student.act(edit(VariantEdit::Delete));
    assert!(matches!(student.notice, Some(Notice::Remark(_))));
    assert_eq!(student.scenario.view.networks.variant, 1);
}

#[test]
fn only_the_hierarchy_of_a_hand_in_counts() {
    let ours = draft("loan", &[Part::World], &[Part::Settings]);
    let mut student = History::new(Origin::User, ours.for_sharing());
    student.act(hang("Budget", "Loan"));
    student.act(hang("Income", "Budget"));
    let honest = ours.take_in(&student.scenario).unwrap();
    assert!(honest.flags.is_empty());
    let own_rows = csv(&student.scenario).replace("my drawing", "handed in");
    assert!(csv(&honest.rerun).lines().all(|row| own_rows.contains(row)));

    let mut json = student.scenario.to_json();
    json["seed"] = 77.into();
    json["target"]["table"] = vec!["review"; 9].into();
    json["task"] = serde_json::json!({});
    let tampered = ours.take_in(&open(&json).unwrap()).unwrap();
    assert_eq!(tampered.rerun, honest.rerun);
    assert_eq!(
        tampered.flags,
        ["seed", "target"].map(|key| Flag::Changed(key.into()))
    );

    json["view"]["variant"] = 0.into();
    assert_refused(ours.take_in(&open(&json).unwrap()), "true hierarchy");
    assert_refused(ours.take_in(&example("cup")), "other lab");
}

#[test]
fn held_back_cases_stay_with_the_instructor_and_decide_the_score() {
    let ours = draft("sanctions", &[], &[Part::Cases]);
    let occam = |scenario: &Scenario| match &scenario.lab {
        Lab::Occam(lab) => lab.clone(),
        Lab::Networks(_) => unreachable!(),
    };
    assert_eq!(
        (
            occam(&ours).cases.len(),
            occam(&ours.for_sharing()).cases.len()
        ),
        (20, 15)
    );
    let mut student = History::new(Origin::User, ours.for_sharing());
    student.act(Action::Occam(occam::Edit::Delete(Item::Rule(0))));
    let mut tampered = (*student.scenario).clone();
    tampered.lab = Lab::Occam(Rc::new(occam::Lab {
        cases: vec![],
        ..(*occam(&tampered)).clone()
    }));
    let [honest, tampered] =
        [&*student.scenario, &tampered].map(|student| ours.take_in(student).unwrap());
    assert_eq!(
        (honest.flags.len(), tampered.flags),
        (0, vec![Flag::Changed("cases".into())])
    );
    let marks = occam(&tampered.rerun).score().unwrap();
    assert_eq!(marks, occam(&honest.rerun).score().unwrap());
    assert!(
        marks.held_back.cases == 5 && marks.shown.right < occam(&ours).score().unwrap().shown.right
    );
}

#[test]
fn columns_grouped_by_a_student_are_marked_on_the_instructors_rows() {
    let leaves = ["a", "b", "both"].map(|name| serde_json::json!({"name": name, "values": 2}));
    let flat = serde_json::json!({"format": 1, "lab": "networks", "examples": 40, "block": 20, "task": {"draft": true},
        "target": {"name": "class", "values": 2, "children": leaves}});
    let rows = format!(
        "a,b,both,class\n{}",
        "0,0,0,1\n0,1,0,1\n1,0,0,1\n1,1,1,0\n".repeat(10)
    );
    let mut ours = open(&flat).unwrap();
    ours.lab = ours.lab.with_data("rows.csv", &rows).unwrap().lab;

    let mut student = History::new(Origin::User, open(&ours.for_sharing().to_json()).unwrap());
    student.act(Action::Lab(
        student
            .scenario
            .lab
            .with_data("rows.csv", &rows)
            .unwrap()
            .lab,
    ));
    for node in ["a", "b"] {
        let group = networks::TargetEdit::Move {
            node: node.into(),
            to: "both".into(),
        };
        student.act(Action::Networks(networks::Edit::Target(group)));
    }
    let hand_in = ours
        .take_in(&open(&student.scenario.to_json()).unwrap())
        .unwrap();
    assert_eq!(
        csv(&hand_in.rerun),
        csv(&student.scenario).replace("intact", "handed in")
    );
    student.act(Action::Reset);
    assert_eq!(csv(&student.scenario), csv(&ours));
}
