//! A task that can't be done is refused to its author, with the cause and what to do.

use faultline::networks::{self, Fault, TargetEdit, Variant};
use faultline::scenario::examples::EXAMPLES;
use faultline::scenario::{Action, Part, Preset, Rubric, Scenario};
use serde_json::json;

use crate::*;

#[track_caller]
fn assert_refused(ours: &Scenario, cause: &str) {
    let told = refusal(ours);
    assert!(told.contains(cause), "expected {cause:?} in {told:?}");
    assert_eq!(ours.address(), None);
}

fn hiding(scenario: &Scenario, parts: &[Part]) -> Scenario {
    with_task(scenario, |task| task.hide.extend(parts))
}

fn flat_data() -> Scenario {
    let students = set(Preset::BuildTheHierarchy, &loan_on_data()).for_sharing();
    Scenario {
        task: None,
        ..students
    }
}

#[test]
fn a_hidden_hierarchy_needs_the_tools_that_lead_to_it() {
    let loan = example("loan");
    assert_refused(
        &hiding(&loan, &[Part::World, Part::Vocabulary]),
        "Open the palette",
    );
    assert_refused(
        &hiding(&set(Preset::BuildTheHierarchy, &loan), &[Part::Vocabulary]),
        "Open the palette",
    );

    let pruned = set(
        Preset::FindTheFault,
        &after(&loan, [fault(Fault::Prune("Job".into()))]),
    );
    assert_refused(&hiding(&pruned, &[Part::Vocabulary]), "Open the palette");
    assert_eq!(refusal(&hiding(&pruned, &[Part::Rewire, Part::Prune])), "");

    let moved = set(Preset::FindTheFault, &after(&loan, [hang("Job", "Record")]));
    assert_refused(
        &hiding(&moved, &[Part::Rewire, Part::Prune]),
        "Open the Rewire tool",
    );
    assert_refused(
        &hiding(&moved, &[Part::Rewire, Part::Vocabulary]),
        "Open the Rewire tool",
    );
    assert_eq!(refusal(&hiding(&moved, &[Part::Vocabulary])), "");
    assert_eq!(refusal(&hiding(&moved, &[Part::Rewire])), "");
    assert_refused(
        &hiding(&moved, &[Part::Chart, Part::Table, Part::Steps]),
        "could only guess",
    );
    assert_refused(
        &with_task(&moved, |task| task.hide.clear()),
        "shown the solution",
    );
}

#[test]
fn flat_data_has_no_hierarchy_to_find() {
    assert_refused(&hiding(&flat_data(), &[Part::World]), "The data is flat");
    assert_refused(
        &set(Preset::BuildTheHierarchy, &flat_data()),
        "The data is flat",
    );
    assert_refused(&set(Preset::FindTheFault, &flat_data()), "The data is flat");
    assert_eq!(refusal(&set(Preset::Explore, &flat_data())), "");
    let grouping = set(Preset::BuildTheHierarchy, &loan_on_data());
    assert_refused(
        &with_task(&grouping, |task| task.lock.push(Part::World)),
        "is locked",
    );
}

#[test]
fn there_must_be_a_fault_to_find_and_it_must_cost_something() {
    let ours = set(
        Preset::FindTheFault,
        &after(&example("loan"), [hang("Job", "Record")]),
    );
    assert_refused(
        &with_task(&ours, |task| task.start_from = None),
        "no fault to find",
    );
    assert_refused(
        &with_task(&ours, |task| task.start_from = Some(Variant::intact())),
        "no fault to find",
    );
    let one_example = tampered(&ours, |json| {
        json["examples"] = 1.into();
        json["block"] = 1.into();
    });
    assert_refused(&one_example, "isn’t clearly better");
    let delete = Action::Networks(networks::Edit::Target(TargetEdit::Delete("Job".into())));
    assert_refused(&after(&ours, [delete]), "doesn’t fit the true hierarchy");
}

#[test]
fn a_hierarchy_that_is_no_better_than_none_is_not_worth_building() {
    let inputs = ["a", "b"].map(|name| json!({"name": name, "values": 2}));
    let needless =
        json!({"name": "between", "values": 4, "table": [0, 1, 2, 3], "children": inputs});
    let target =
        json!({"name": "class", "values": 2, "table": [0, 1, 1, 0], "children": [needless]});
    let world = open(
        &json!({"format": 1, "lab": "networks", "examples": 40, "block": 20, "target": target}),
    );
    assert_refused(
        &set(Preset::BuildTheHierarchy, &world),
        "With no hierarchy at all",
    );
}

#[test]
fn rules_to_mend_must_be_open_and_wrong_on_a_case_that_students_have() {
    let cup = set(Preset::MendTheRules, &example("cup"));
    assert_refused(
        &with_task(&cup, |task| task.lock.push(Part::Rules)),
        "Open the rules",
    );
    assert_refused(&hiding(&cup, &[Part::Rules]), "Open the rules");
    assert_refused(
        &hiding(&cup, &[Part::Cases, Part::Table, Part::Steps]),
        "could only guess",
    );
    assert_refused(
        &set(Preset::MendTheRules, &example("sanctions")),
        "nothing to mend",
    );

    let holding_back = |places: &[usize]| {
        tampered(&cup, |json| {
            for &place in places {
                json["cases"][place]["held_back"] = true.into();
            }
        })
    };
    assert_refused(
        &holding_back(&[0, 1, 2, 3, 4, 5]),
        "no case with an outcome",
    );
    assert_refused(&holding_back(&[2]), "only in held-back cases");
    let keeping = |change: fn(&mut Vec<serde_json::Value>)| {
        tampered(&cup, |json| change(json["cases"].as_array_mut().unwrap()))
    };
    assert_refused(
        &keeping(|cases| drop(cases.remove(2))),
        "isn’t clearly better",
    );
    assert_refused(&keeping(|cases| cases.truncate(3)), "the same outcome");
}

#[test]
fn an_experiment_must_run_on_the_cases_that_students_get() {
    let explore = set(Preset::Explore, &example("sanctions"));
    assert_eq!(refusal(&explore), "");
    let on_held_back = tampered(&explore, |json| {
        json["experiment"]["test_on"] = "held_back".into()
    });
    assert_refused(&on_held_back, "which students don’t get");
    assert_eq!(refusal(&hiding(&on_held_back, &[Part::Chart])), "");
    let one_given = tampered(&explore, |json| {
        for case in &mut json["cases"].as_array_mut().unwrap()[1..] {
            case["held_back"] = true.into();
        }
    });
    assert_refused(&one_given, "can’t run on the cases that students get");
}

#[test]
fn a_rubric_must_have_points_that_can_be_earned() {
    let loan = example("loan");
    let explore = set(Preset::Explore, &loan);
    assert_refused(&set(Preset::FollowALesson, &loan), "has no steps");
    assert_refused(
        &with_task(&explore, |task| task.rubric = Some(Rubric::default())),
        "Nothing earns",
    );
    assert_refused(
        &tampered(&explore, |json| {
            json["task"]["rubric"] = json!({"steps": 5})
        }),
        "has no steps",
    );
    assert_refused(&set(Preset::MendTheRules, &loan), "the other lab");
}

#[test]
fn a_task_that_was_given_out_is_never_refused_and_a_plain_one_keeps_its_address() {
    let impossible = hiding(&example("loan"), &[Part::World, Part::Vocabulary]);
    let given = impossible.for_sharing();
    assert_eq!(refusal(&given), "");
    assert!(given.address().is_some());
    assert!(mark(&scheme(&impossible), &given).scores.is_some());
    for example in EXAMPLES
        .iter()
        .map(|it| it.scenario())
        .filter(|it| it.task.is_none())
    {
        assert!(
            set(Preset::Explore, &example).address().is_some(),
            "{}",
            example.title
        );
    }
}
