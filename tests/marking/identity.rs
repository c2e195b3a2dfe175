//! Two tasks never share a table of marks, and one task keeps its own while it is corrected.

use faultline::runner::marking::Error;
use faultline::scenario::examples::EXAMPLES;
use faultline::scenario::marking::{Flag, Mismatch, TaskIdentity};
use serde_json::json;

use crate::*;

fn share_a_table(ours: &Scenario, theirs: &Scenario) -> bool {
    TaskIdentity::of(ours).is_same_as(&TaskIdentity::of(theirs))
}

fn asking(text: &str) -> Scenario {
    with_task(&set(Preset::Explore, &example("loan")), |task| {
        task.text = text.into()
    })
}

fn finding(node: &str) -> Scenario {
    set(
        Preset::FindTheFault,
        &after(&example("loan"), [hang(node, "Record")]),
    )
}

#[test]
fn tasks_with_one_title_have_a_table_each() {
    let loan = example("loan");
    let tasks = [
        set(Preset::Explore, &loan),
        set(Preset::BuildTheHierarchy, &loan),
        finding("Job"),
        finding("Rent"),
        asking("Prune Job. Why does the error increase?"),
        asking("Prune Job. Why does the error decrease?"),
        asking("Do part A."),
        asking("Do part B."),
        asking("Do exercise 101."),
        asking("Do exercise 102."),
    ];
    for (at, task) in tasks.iter().enumerate() {
        assert_eq!(task.title, loan.title);
        assert!(
            !tasks[..at].iter().any(|it| share_a_table(it, task)),
            "{at}"
        );
    }
}

#[test]
fn correcting_the_points_or_a_slip_keeps_the_table() {
    let mistyped = asking("why dos teh errror rize");
    assert!(share_a_table(
        &mistyped,
        &asking("Why does the error rise?")
    ));
    let ours = finding("Job");
    let corrected = tampered(&ours, |json| json["task"]["rubric"] = json!({"score": 7}));
    assert!(share_a_table(&ours, &corrected));
}

#[test]
fn neither_the_copy_nor_the_variant_on_show_changes_the_table() {
    let faulty = after(&example("loan"), [hang("Job", "Record")]);
    for preset in [
        Preset::Explore,
        Preset::FindTheFault,
        Preset::BuildTheHierarchy,
    ] {
        let ours = set(preset, &faulty);
        let showing_intact = tampered(&ours, |json| json["view"]["variant"] = 0.into());
        assert!(share_a_table(&ours, &showing_intact), "{preset:?}");
    }
    let bundled = EXAMPLES.iter().map(|example| example.scenario());
    let lessons = bundled.filter(|it| it.task.is_some());
    for ours in lessons
        .map(|it| with_task(&it, |_| {}))
        .chain([finding("Job")])
    {
        let given = link::read(&link::write(&ours.for_sharing()).unwrap()).unwrap();
        assert!(share_a_table(&ours, &given), "{}", ours.title);
        assert!(
            share_a_table(&ours, &given.after_steps(1)),
            "{}",
            ours.title
        );
    }
}

#[test]
fn a_hand_in_that_was_made_on_something_else_gets_no_grade() {
    let quick = |it: &Scenario| tampered(it, |json| json["trials"] = 4.into());
    let ours = quick(&finding("Job"));
    let untouched = ours.for_sharing();
    let mended = after(&untouched, [hang("Job", "Stability")]);
    assert_eq!(mark(&scheme(&ours), &untouched).flags, [Flag::Unchanged]);
    let reseeded = tampered(&ours, |json| json["seed"] = 7.into());
    let reworked = tampered(&ours, |json| json["target"]["table"][0] = "review".into());
    let loan = quick(&example("loan"));
    for (open, student, mismatch) in [
        (&loan, &mended, Mismatch::Task),
        (&loan, &example("lesson-half"), Mismatch::Task),
        (&set(Preset::Explore, &loan), &mended, Mismatch::Task),
        (&reseeded, &untouched, Mismatch::Seed),
        (&reseeded, &mended, Mismatch::Seed),
        (&reworked, &mended, Mismatch::World),
        (&quick(&finding("Rent")), &mended, Mismatch::StartingPoint),
    ] {
        let marked = at_once(scheme(open).mark(student, &mut AtOnce));
        assert_eq!(marked, Err(Error::Mismatch(mismatch)));
    }
    // More trials change no task, and are not the student's doing.
    let surer = tampered(&ours, |json| json["trials"] = 5.into());
    assert_eq!(mark(&scheme(&surer), &mended).flags, []);
}
