//! Mending rules: the right answer earns everything, and no shortcut does.

use faultline::occam::{self, Item, Walk};
use faultline::runner::marking::{AtOnce, Error, Scheme, anchors};
use faultline::scenario::marking::Flag;
use faultline::scenario::{Action, Criterion, Lab, Preset, Scenario};
use faultline::sheet::at_once;
use serde_json::{Value, json};

use crate::*;

fn lab(scenario: &Scenario) -> &occam::Lab {
    let Lab::Occam(lab) = &scenario.lab else {
        unreachable!()
    };
    lab
}

fn with_rules(given: &Scenario, rules: Value) -> Scenario {
    tampered(given, |json| json["rules"] = rules)
}

fn rule(name: &str, condition: &str, conclusion: &str) -> Value {
    json!({"name": name, "if": [condition], "link": "IMPLIES", "then": conclusion})
}

/// A rule for each cup, which asks for all that the case says.
fn memorised(given: &Scenario) -> Scenario {
    let cases = given.to_json()["cases"].as_array().unwrap().clone();
    let copied = |case: &Value| {
        let facts = case["frame"].as_str()?.strip_suffix(" IS (CUP))")?;
        Some(rule(case["name"].as_str()?, &format!("{facts})"), "(CUP)"))
    };
    with_rules(given, cases.iter().filter_map(copied).collect())
}

/// The sanctions, with the right rules kept and then the first of them deleted.
fn broken_sanctions() -> Scenario {
    let ours = set(Preset::MendTheRules, &example("sanctions"));
    let kept = with_task(&ours, |task| task.solution = Some(lab(&ours).rules.clone()));
    after(&kept, [Action::Occam(occam::Edit::Delete(Item::Rule(0)))])
}

#[test]
fn a_task_whose_cases_all_end_alike_is_refused_though_its_solution_misses_some() {
    let ours = set(Preset::MendTheRules, &example("grain-embargo"));
    let kept = with_task(&ours, |task| task.solution = Some(lab(&ours).rules.clone()));
    let broken = after(&kept, [Action::Occam(occam::Edit::Delete(Item::Rule(1)))]);
    for task in [ours, broken] {
        assert!(refusal(&task).contains("All these cases have the same outcome"));
    }
}

fn packaged(ours: &Scenario) -> Scenario {
    let mut copy = ours.for_sharing();
    copy.task.as_mut().unwrap().anchors = at_once(anchors(ours, &mut AtOnce)).unwrap();
    open(&copy.to_json())
}

#[test]
fn taking_out_a_planted_fault_earns_everything_by_hand_or_by_repair() {
    let ours = set(Preset::MendTheRules, &example("cup"));
    assert_eq!(refusal(&ours), "");
    let scheme = scheme(&ours);
    let given = ours.for_sharing();
    let by_hand = tampered(&given, |json| {
        json["rules"][1]["if"][0] = "(THING WEIGHT (LIGHT) PART (HANDLE))".into()
    });
    // Students get no repair, but its rules would be as good as theirs.
    let mut repairing = lab(&given).clone();
    repairing.repair = occam::Repair::Paper;
    let mut walk = Walk::new(&repairing).unwrap();
    for case in 0..repairing.cases.len() {
        walk.present(case);
    }
    let by_repair = after(&given, [Action::Occam(occam::Edit::Adopt(walk.rules()))]);
    let works = [&given, &by_hand, &by_repair];
    assert_eq!(works.map(|it| grade(&scheme, it)), [0.0, 100.0, 100.0]);
    assert_eq!(
        works.map(|it| reported(&packaged(&ours), it)),
        [0.0, 100.0, 100.0]
    );
}

#[test]
fn rules_that_memorise_the_cases_earn_less_though_they_get_them_all_right() {
    let cup = example("cup");
    let with_one_held_back = tampered(&cup, |json| {
        let mut beaker = json["cases"][2].clone();
        beaker["name"] = "Beaker".into();
        beaker["frame"] = beaker["frame"]
            .as_str()
            .unwrap()
            .replace("TIN", "GLASS")
            .into();
        beaker["held_back"] = true.into();
        json["cases"].as_array_mut().unwrap().push(beaker);
    });
    for (world, expected) in [(cup, 0.0), (with_one_held_back, 50.0)] {
        let ours = set(Preset::MendTheRules, &world);
        let work = memorised(&ours.for_sharing());
        assert_eq!(lab(&work).score().unwrap().shown.percentage(), Some(100.0));
        assert_eq!(grade(&scheme(&ours), &work), expected);
    }
}

#[test]
fn giving_every_case_one_outcome_earns_nothing_even_above_the_starting_point() {
    // This start is wrong about every case, so anything at all scores more.
    let upside_down = [
        "(THING WEIGHT (HEAVY))",
        "(THING PART (BOTTOM SHAPE (ROUND)))",
    ];
    let cup = set(Preset::MendTheRules, &example("cup"));
    let kept = with_task(&cup, |task| task.solution = Some(lab(&cup).rules.clone()));
    let ours = with_rules(
        &kept,
        upside_down.iter().map(|it| rule(it, it, "(CUP)")).collect(),
    );
    assert_eq!(refusal(&ours), "");
    let scheme = scheme(&ours);
    for rules in [json!([]), json!([rule("all", "(THING)", "(CUP)")])] {
        let marked = mark(&scheme, &with_rules(&ours.for_sharing(), rules));
        assert!(marked.percent_right.unwrap() > scheme.scale().unwrap().start);
        assert_eq!(
            (marked.grade(), marked.flags),
            (Some(0.0), vec![Flag::OneOutcome])
        );
    }
}

#[test]
fn a_kept_solution_stays_with_its_author_and_held_back_cases_with_the_marker() {
    let ours = broken_sanctions();
    assert_eq!(refusal(&ours), "");
    let given = packaged(&ours);
    let deleted = lab(&example("sanctions")).rules[0].name.clone();
    assert!(lab(&given).rules.iter().all(|rule| rule.name != deleted));
    assert_eq!(given.task.as_ref().unwrap().solution, None);

    let right = with_rules(&given, example("sanctions").to_json()["rules"].clone());
    let easier = tampered(&given, |json| json["cases"] = json!([]));
    let none = with_rules(&given, json!([]));
    let scheme = scheme(&ours);
    assert_eq!(
        [&given, &right, &easier, &none].map(|it| grade(&scheme, it)),
        [0.0, 100.0, 0.0, 0.0]
    );

    assert_eq!(given.left_for_the_marker(), [Criterion::Score]);
    assert!((1.0..99.0).contains(&reported(&given, &right)));
    assert_eq!(reported(&given, &given), 0.0);
    assert_eq!(
        at_once(Scheme::new(&given, &mut AtOnce)).err(),
        Some(Error::NeedsOwnCopy)
    );
}

#[test]
fn broken_rules_are_never_charted_as_the_correct_ones() {
    let ours = with_task(&broken_sanctions(), |task| task.hide.clear());
    let variants = &ours.for_sharing().to_json()["experiment"]["variants"];
    assert_eq!(*variants, json!(["faulty", "repaired", "nearest"]));
}

#[test]
fn occam_does_not_mend_the_rules_for_the_student() {
    let ours = set(Preset::MendTheRules, &example("cup"));
    let given = ours.for_sharing();
    let Lab::Occam(lab) = &given.lab else {
        unreachable!()
    };
    assert_eq!(lab.repair, occam::Repair::Off);
    assert_eq!(mark(&scheme(&ours), &given).flags, [Flag::Unchanged]);
}
