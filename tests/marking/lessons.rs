//! A lesson is marked by the steps that were taken, and never by the state they leave the lab in.

use faultline::networks::Fault;
use faultline::runner::marking::Error;
use faultline::scenario::examples::EXAMPLES;
use faultline::scenario::lesson::{self, Prediction, Rehearsal};
use faultline::scenario::marking::{Flag, Mismatch, Points};
use faultline::scenario::{Action, Criterion, Part, Scenario};
use serde_json::json;

use crate::*;

/// A lesson as the first release had it.
fn released(name: &str) -> Scenario {
    let path = format!("src/scenario/link/dictionaries/{name}.txt");
    Scenario::from_json(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn predict(choice: usize) -> Action {
    Action::Lesson(lesson::Action::Predict(Prediction::Choice(choice)))
}

/// A student who makes these choices, one for each step, and carries those steps out.
fn following(lesson: &Scenario, choices: &[usize]) -> Scenario {
    let steps = lesson.steps().iter().zip(choices);
    let actions = steps.flat_map(|(step, &choice)| {
        let perform = Action::Perform(Box::new(step.clone()));
        [
            predict(choice),
            perform,
            Action::Lesson(lesson::Action::Next),
        ]
    });
    after(lesson, actions)
}

#[test]
fn every_lesson_is_out_of_100_and_gives_nothing_for_nothing() {
    let bundled = EXAMPLES.iter().map(|example| example.scenario());
    let lessons = bundled.chain(["lesson-level", "lesson-find", "lesson-order"].map(released));
    for lesson in lessons.filter(|it| !it.steps().is_empty()) {
        let rubric = lesson.task.as_ref().unwrap().rubric().unwrap();
        let untouched = Points::new(rubric, &Rehearsal::new(&lesson).review(&lesson), 0.0, false);
        assert_eq!(
            (rubric.total(), untouched.total()),
            (100.0, 0.0),
            "{}",
            lesson.title
        );
        assert!(!untouched.awaits_the_marker());
    }
}

#[test]
fn a_lesson_that_says_to_damage_the_learner_rewards_whoever_does() {
    let lesson = released("lesson-miswiring");
    let scheme = scheme(&lesson);
    let steps = |choices: &[usize]| {
        let points = mark(&scheme, &following(&lesson, choices)).points.unwrap();
        points.earned(Criterion::Steps).unwrap()
    };
    assert_eq!([steps(&[0, 0]), steps(&[0]), steps(&[])], [80.0, 40.0, 0.0]);
    assert_eq!(grade(&scheme, &lesson), 0.0);
}

#[test]
fn finishing_with_every_prediction_wrong_beats_stopping_with_every_one_right() {
    let lesson = released("lesson-order");
    let scheme = scheme(&lesson);
    // The lowest and the highest grade, over every way of answering so many steps.
    let grades = |count: usize| {
        let mut ways = vec![Vec::new()];
        for step in &lesson.steps()[..count] {
            let longer =
                |way: Vec<usize>| (0..step.choices.len()).map(move |it| [&way[..], &[it]].concat());
            ways = ways.into_iter().flat_map(longer).collect();
        }
        let mut grades = Vec::new();
        for student in ways.iter().map(|choices| following(&lesson, choices)) {
            assert!((reported(&lesson, &student) - grade(&scheme, &student)).abs() < 1e-9);
            grades.push(grade(&scheme, &student));
        }
        grades.sort_by(f64::total_cmp);
        (grades[0], grades[grades.len() - 1])
    };
    assert_eq!(grades(3), (80.0, 100.0));
    assert_eq!(grades(2), (53.33, 66.66));
}

#[test]
fn a_prediction_that_was_never_tried_earns_nothing() {
    let lesson = released("lesson-order");
    for choice in 0..lesson.steps()[0].choices.len() {
        assert_eq!(
            grade(&scheme(&lesson), &after(&lesson, [predict(choice)])),
            0.0
        );
    }
}

#[test]
fn a_marker_who_has_tried_the_lesson_gives_the_same_marks() {
    for name in ["lesson-miswiring", "lesson-two-faults"] {
        let lesson = released(name);
        let tried = following(&lesson, &[1, 1, 1]);
        for choices in [&[0, 1][..], &[1], &[]] {
            let student = following(&lesson, choices);
            assert_eq!(
                mark(&scheme(&tried), &student),
                mark(&scheme(&lesson), &student)
            );
        }
    }
}

#[test]
fn in_a_lesson_on_finding_a_fault_any_change_is_not_as_good_as_the_right_one() {
    let lesson = tampered(&released("lesson-find"), |json| json["trials"] = 10.into());
    let scheme = scheme(&lesson);
    let begun = after(&lesson, [predict(0)]);
    let wires = crate::hierarchies::true_wires(&lesson);
    let careless = after(&begun, [fault(Fault::Prune(wires[0][0].clone()))]);
    let right = after(&begun, wires.iter().map(|[node, to]| hang(node, to)));
    assert_eq!(
        [&lesson, &careless, &right].map(|it| grade(&scheme, it)),
        [0.0, 50.0, 100.0]
    );
}

#[test]
fn a_written_reason_comes_to_the_marker_with_its_question() {
    let ours = tampered(&example("loan"), |json| {
        json["task"] = json!({"draft": true, "steps": [{"kind": "reason", "ask": "Why?"}]});
    });
    let reason = Action::Lesson(lesson::Action::Predict(Prediction::Reason(
        "Because.".into(),
    )));
    let marked = mark(&scheme(&ours), &after(&ours.for_sharing(), [reason]));
    assert_eq!(
        (&*marked.writing[0].ask, &*marked.writing[0].text),
        ("Why?", "Because.")
    );
    assert_eq!(
        [None, Some(20.0)].map(|it| marked.with_written(it).grade().unwrap()),
        [80.0, 100.0]
    );
}

#[test]
fn a_lesson_with_a_step_that_needs_a_hidden_tool_is_refused() {
    let lesson = released("lesson-miswiring");
    assert_eq!(refusal(&with_task(&lesson, |_| {})), "");
    let without_the_tool = with_task(&lesson, |task| task.hide.push(Part::Prune));
    assert!(refusal(&without_the_tool).contains("Step 1"));
    assert_eq!(without_the_tool.address(), None);
}

#[test]
fn a_hand_in_with_none_of_our_steps_gets_no_grade() {
    for name in ["lesson-half", "lesson-level", "lesson-miswiring"] {
        let ours = tampered(&example(name), |json| json["trials"] = 2.into());
        let student = following(&released(name), &[0]);
        let marked = at_once(scheme(&ours).mark(&student, &mut AtOnce));
        assert_eq!(marked, Err(Error::Mismatch(Mismatch::Lesson)), "{name}");
    }
}

#[test]
fn a_step_that_was_changed_or_added_after_sharing_is_noted() {
    let lesson = released("lesson-order");
    let student = following(&lesson, &[0, 0, 0]);
    let ours = with_task(&lesson, |task| {
        task.steps[0].ask = "Only the words are new.".into();
        task.steps[1].present = task.steps[0].present.clone();
        task.steps.push(task.steps[2].clone());
    });
    assert_eq!(
        mark(&scheme(&ours), &student).flags,
        [Flag::StepChanged(1), Flag::StepMissing(3)]
    );
}

#[test]
fn steps_earn_points_under_every_preset() {
    for lesson in ["lesson-miswiring", "lesson-order"].map(released) {
        for &preset in lesson.lab.presets() {
            let rubric = lesson.task_from(preset).rubric().unwrap();
            let expected = if preset.has_a_solution() {
                [30, 20, 50, 0]
            } else {
                [80, 20, 0, 0]
            };
            assert_eq!(Criterion::ALL.map(|it| rubric.points(it)), expected);
        }
    }
}

#[test]
fn a_step_that_was_deleted_after_sharing_is_noted_and_the_others_say_how_they_went() {
    let lesson = released("lesson-order");
    let ours = with_task(&lesson, |task| task.steps.truncate(2));
    let marked = mark(&scheme(&ours), &following(&lesson, &[3]));
    assert_eq!(marked.flags, [Flag::ExtraSteps(1)]);
    let chosen = &lesson.steps()[0].choices[3].text;
    assert_eq!(
        Vec::from_iter(
            marked
                .steps
                .iter()
                .map(faultline::words::marking::how_a_step_went)
        ),
        [
            format!("Chose “{chosen}”. That is right."),
            "Not answered.".into()
        ]
    );
}
