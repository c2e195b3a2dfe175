//! Nothing that a user made is dropped: drafts, titles, pieces of work and their saved form.

use faultline::networks;
use faultline::occam::{self, Item};
use faultline::scenario::saved::{Content, Embed, Entry, Record, Reference, WrittenScenario};
use faultline::scenario::{Action, DraftOf, History, Lab, Notice, Origin, Scenario, Work};
use serde_json::json;

use crate::{csv, example, open, read};

const ROWS: &str = "x,ok\na,yes\nb,no\na,yes\nb,no\n";

fn occam_lab(history: &History) -> &occam::Lab {
    match &history.scenario.lab {
        Lab::Occam(lab) => lab,
        Lab::Networks(_) => unreachable!(),
    }
}

fn draft_of_rule(history: &History, index: usize) -> Option<&str> {
    history
        .drafts
        .get(&DraftOf::item(occam_lab(history), Item::Rule(index))?)
}

fn type_in_rule(history: &mut History, index: usize, text: &str) {
    let of = DraftOf::item(occam_lab(history), Item::Rule(index)).unwrap();
    history.act(Action::Draft(of, Some(text.into())));
}

fn small_network() -> Scenario {
    let target = json!({"name": "ok", "values": 2, "children": [{"name": "x", "values": 2}]});
    open(&json!({"format": 1, "lab": "networks", "target": target})).unwrap()
}

fn import(history: &mut History, file: &str) {
    // The file's name makes its rows differ from any other's.
    let rows = format!("{ROWS}{}", "a,yes\n".repeat(file.len()));
    let lab = history.scenario.lab.with_data(file, &rows).unwrap().lab;
    history.act(Action::Import { lab, remark: None });
}

#[test]
fn a_draft_stays_with_its_rule_through_any_other_change() {
    let mut history = History::new(Origin::User, example("grain-embargo"));
    history.act(Action::Occam(occam::Edit::Repair(occam::Repair::Off)));
    type_in_rule(&mut history, 0, "(A (");
    let renamed = occam::Rule {
        name: "renamed".into(),
        ..occam_lab(&history).rules[0].clone()
    };
    history.act(Action::Describe {
        title: "Another".into(),
        about: String::new(),
    });
    history.act(Action::Occam(occam::Edit::Rule(0, renamed)));
    history.act(Action::Occam(occam::Edit::Move(Item::Rule(0), 1)));
    assert_eq!(
        [0, 1].map(|rule| draft_of_rule(&history, rule)),
        [None, Some("(A (")]
    );

    history.act(Action::Occam(occam::Edit::Delete(Item::Rule(1))));
    assert!(history.drafts.is_empty());
    while history.can_undo() {
        history.act(Action::Undo);
    }
    assert_eq!(draft_of_rule(&history, 0), Some("(A ("));
}

#[test]
fn a_new_rule_never_inherits_a_draft() {
    let mut history = History::new(Origin::User, example("cup"));
    let place = occam_lab(&history).rules.len();
    let rule = occam::Rule {
        name: "new rule".into(),
        ..occam_lab(&history).rules[0].clone()
    };
    let add = Action::Occam(occam::Edit::Rule(place, rule));
    for removal in [
        Action::Undo,
        Action::Occam(occam::Edit::Delete(Item::Rule(place))),
    ] {
        history.act(add.clone());
        assert_eq!(draft_of_rule(&history, place), None);
        type_in_rule(&mut history, place, "(A (");
        history.act(removal);
    }
    history.act(add);
    assert_eq!(draft_of_rule(&history, place), None);
}

#[test]
fn a_draft_goes_only_when_its_edit_is_made() {
    let mut history = History::new(Origin::User, example("loan"));
    let apply = |text: &str| {
        let edit = networks::Edit::Target(networks::TargetEdit::Outline(text.into()));
        Action::ApplyDraft(DraftOf::Outline, Box::new(Action::Networks(edit)))
    };
    history.act(Action::Draft(DraftOf::Outline, Some("a\nb".into())));
    history.act(apply("a\nb"));
    assert!(matches!(history.notice, Some(Notice::Refusal(_))));
    assert_eq!(history.drafts.get(&DraftOf::Outline), Some("a\nb"));
    history.act(apply("a\n  b"));
    history.act(Action::Undo);
    assert!(history.drafts.is_empty());
    assert_eq!(*history.scenario, example("loan"));
}

#[test]
fn an_outline_knows_when_the_hierarchy_has_changed_under_it() {
    let mut history = History::new(Origin::User, example("loan"));
    history.act(Action::Draft(DraftOf::Outline, Some("a".into())));
    history.act(Action::Networks(networks::Edit::Set(
        networks::Setting::Seed,
        5,
    )));
    assert!(!history.drafts.is_overtaken(&DraftOf::Outline));
    let add = networks::TargetEdit::AddChild("Means".into());
    history.act(Action::Networks(networks::Edit::Target(add)));
    assert!(history.drafts.is_overtaken(&DraftOf::Outline));
}

#[test]
fn looking_at_any_number_of_hand_ins_leaves_the_markers_work_in_reach() {
    let mut history = History::new(Origin::User, example("loan"));
    for _ in 0..600 {
        history.act(Action::Open(Origin::HandIn, small_network().into()));
    }
    history.act(Action::Return(0));
    assert_eq!(*history.scenario, example("loan"));
}

#[test]
fn a_name_and_an_answer_are_no_step_to_undo() {
    let mut history = History::new(Origin::User, example("lesson-half"));
    history.act(Action::Networks(networks::Edit::Set(
        networks::Setting::Seed,
        5,
    )));
    let work = Work {
        name: "N".into(),
        answer: "A".into(),
        ..Work::default()
    };
    history.act(Action::Work(work.clone()));
    history.act(Action::Undo);
    assert_eq!(
        *history.scenario,
        Scenario {
            work,
            ..example("lesson-half")
        }
    );
}

#[test]
fn undo_keeps_an_answer_that_was_typed_after_a_visit_to_other_work() {
    let mut history = History::new(Origin::User, example("lesson-half"));
    history.act(Action::Open(Origin::User, example("cup").into()));
    history.act(Action::Return(0));
    history.act(Action::Work(Work {
        answer: "A".into(),
        ..Work::default()
    }));
    history.act(Action::Undo);
    history.act(Action::Undo);
    assert_eq!((history.piece, &*history.scenario.work.answer), (0, "A"));
}

#[test]
fn a_reset_and_an_import_each_start_a_piece_of_their_own_and_take_one_undo() {
    let mut student = History::new(Origin::User, example("lesson-half"));
    student.act(Action::Networks(networks::Edit::Set(
        networks::Setting::Seed,
        5,
    )));
    student.act(Action::Reset);
    assert_eq!((student.piece, student.replaces), (1, Some(0)));

    let mut history = History::new(Origin::User, small_network());
    import(&mut history, "first.csv");
    assert_eq!((history.piece, history.replaces), (1, Some(0)));
    history.act(Action::Undo);
    assert_eq!(*history.scenario, small_network());
}

#[test]
fn the_title_follows_the_source_unless_the_user_wrote_it() {
    let mut history = History::new(Origin::User, small_network());
    import(&mut history, "first.csv");
    import(&mut history, "second.csv");
    assert_eq!(history.scenario.title, "second.csv");
    history.act(Action::Networks(networks::Edit::DropData));
    assert_eq!(history.scenario.title, "Synthetic examples");
    history.act(Action::Describe {
        title: "Week 3".into(),
        about: "Mine".into(),
    });
    import(&mut history, "third.csv");
    assert_eq!(
        [&history.scenario.title, &history.scenario.about],
        ["Week 3", "Mine"]
    );

    let mut history = History::new(Origin::User, example("sanctions"));
    let design = occam_lab(&history).experiment.clone().unwrap();
    let generated = occam::Design {
        generate: Some(Default::default()),
        ..design.clone()
    };
    history.act(Action::Occam(occam::Edit::Experiment(Some(generated))));
    assert_eq!(
        [&history.scenario.title, &history.scenario.about],
        ["Generated domains", ""]
    );
    history.act(Action::Occam(occam::Edit::Experiment(Some(design))));
    assert_eq!(*history.scenario, example("sanctions"));
}

#[test]
fn saved_work_keeps_the_rows_that_its_files_leave_out() {
    let mut history = History::new(Origin::User, small_network());
    import(&mut history, "rows.csv");
    let content = Content {
        scenario: WrittenScenario::new(&history.scenario),
        view: None,
        drafts: Default::default(),
    };
    let stored: Content = serde_json::from_str(&serde_json::to_string(&content).unwrap()).unwrap();
    let reopened = stored.scenario().unwrap();
    assert_eq!(reopened, *history.scenario);
    assert!(reopened.lab.has_rows_to_carry());
    assert_eq!(csv(&reopened), csv(&history.scenario));
}

#[test]
fn work_saved_by_format_1_opens_whole() {
    let file = read("tests/frozen/homework.json");
    let text = format!("1790000000000\nHomework\n{file}");
    let Record { entry, content, .. } = Record::from_format_1("key", &text).unwrap();
    assert_eq!(
        (entry.time, &*entry.title, &*entry.lab),
        (1.79e12, "Homework", "networks")
    );
    assert_eq!(content.scenario(), Scenario::from_json(&file));
}

fn entry(id: &str, lineage: &str, frame: Option<Embed>) -> Entry {
    let reference = Reference {
        id: id.into(),
        lineage: lineage.into(),
    };
    Entry {
        reference,
        frame,
        ..Record::from_format_1("", "0\n\n").unwrap().entry
    }
}

#[test]
fn a_reference_finds_its_own_entry_or_else_the_one_that_went_on_with_it() {
    let entries = [
        entry("c", "a", None),
        entry("b", "a", None),
        entry("x", "x", None),
    ];
    let found = |id: &str| entry(id, "a", None).reference.find(&entries);
    assert_eq!(
        [found("b"), found("a")],
        [Some(&entries[1]), Some(&entries[0])]
    );
    assert_eq!(Reference::new("z".into()).find(&entries), None);
}

#[test]
fn a_frame_takes_work_from_another_place_only_when_the_places_have_changed() {
    let frame = |scenario: &str, place, frames| Embed {
        scenario: scenario.into(),
        place,
        frames,
        user: None,
    };
    let entries = [entry("a", "a", Some(frame("task", 0, 2)))];
    let found = |frame: Embed| frame.entries(&entries).len();
    assert_eq!(found(frame("task", 0, 2)), 1);
    assert_eq!(found(frame("task", 1, 2)), 0);
    assert_eq!(found(frame("task", 1, 3)), 1);
    assert_eq!(found(frame("another", 0, 2)), 0);
}
