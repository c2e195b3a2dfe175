//! A student's work on a task outlasts whatever is done to the task itself.

use faultline::networks::{Edit, Fault, VariantEdit};
use faultline::scenario::lesson::{self, Prediction};
use faultline::scenario::scorm::{LostAnswer, Restored, Suspended};
use faultline::scenario::{Action, DraftOf, History, Notice, Origin, Preset, Scenario, Work};
use serde_json::{Value, json};

use crate::{example, open, read};

fn pruning(node: &str) -> Value {
    json!({
        "ask": format!("What will losing {node} do?"),
        "choices": [{"text": "Harm", "when": "worse"}, {"text": "Good", "when": "better"}],
        "make": [{"name": node, "faults": [{"prune": node}]}],
        "compare": [node, "intact"],
    })
}

fn why() -> Value {
    json!({"kind": "reason", "ask": "Why?"})
}

fn lesson(steps: &[Value]) -> Scenario {
    let mut json = example("loan").to_json();
    json["task"] = json!({"steps": steps});
    open(&json).unwrap()
}

fn first_lesson() -> Scenario {
    lesson(&[pruning("Safety"), why(), pruning("Job")])
}

fn reason() -> Prediction {
    Prediction::Reason("Inputs are lost.".into())
}

const HARM: Prediction = Prediction::Choice(0);
const GOOD: Prediction = Prediction::Choice(1);

fn take_a_step(history: &mut History, prediction: Prediction) {
    let step = history.scenario.lesson_step().unwrap().clone();
    history.act(Action::Lesson(lesson::Action::Predict(prediction)));
    history.act(Action::Perform(step.into()));
    history.act(Action::Lesson(lesson::Action::Next));
}

fn student(predictions: &[Prediction]) -> History {
    let mut history = History::new(Origin::User, first_lesson());
    history.act(Action::Work(Work {
        name: "Ada".into(),
        answer: "Because.".into(),
        ..Work::default()
    }));
    for prediction in predictions {
        take_a_step(&mut history, prediction.clone());
    }
    history
}

fn finisher() -> History {
    student(&[HARM, reason(), GOOD])
}

fn authors_actions() -> [Action; 4] {
    [
        Action::Lesson(lesson::Action::Write),
        Action::Task(Some(first_lesson().authors_task())),
        Action::Task(Some(first_lesson().task_from(Preset::Explore))),
        Action::Task(None),
    ]
}

#[test]
fn changing_a_task_that_was_set_opens_a_new_piece_and_leaves_the_work_whole() {
    for action in authors_actions() {
        let mut history = finisher();
        let before = history.clone();
        history.act(action);
        assert_ne!(history.piece, before.piece);
        assert_eq!(history.replaces, None);
        assert_eq!(history.scenario.assigned(), None);
        let copy = history.scenario.at_start();
        assert_eq!((copy.work, copy.lab), (Work::default(), first_lesson().lab));
        history.act(Action::Undo);
        assert_eq!(history.scenario, before.scenario);
    }
}

#[test]
fn on_a_platform_the_task_cannot_be_changed() {
    let retitle = Action::Describe {
        title: "Mine".into(),
        about: String::new(),
    };
    for action in authors_actions().into_iter().chain([retitle]) {
        let mut history = finisher();
        history.is_on_a_platform = true;
        let before = history.clone();
        history.act(action);
        assert!(matches!(history.notice, Some(Notice::Refusal(_))));
        assert!(history.is(&before));
    }
}

#[test]
fn a_file_takes_the_place_of_an_attempt_only_if_it_is_work_on_that_very_task() {
    let task = first_lesson();
    let present = student(&[GOOD]);
    let opened = |file: &Scenario| {
        let file = Scenario::from_file(&file.to_file().unwrap()).unwrap();
        file.in_place_of(&present.scenario, &task)
    };
    let mut file = Scenario::clone(&finisher().scenario);
    file.work.name = "Bob".into();
    file.work.answer.clear();
    let work = opened(&file).unwrap().work;
    assert_eq!(work.predictions, [GOOD, reason(), GOOD]);
    assert_eq!((&*work.name, &*work.answer), ("Ada", "Because."));

    let mut other_steps = file.clone();
    other_steps.task = lesson(&[why()]).task;
    let mut other_lab = file.clone();
    other_lab.start = Some(example("figure-2").into());
    for file in [&task, &file.own_copy(), &other_steps, &other_lab] {
        assert_eq!(opened(file), None);
    }
}

fn suspended(history: &History) -> Suspended {
    Suspended::new(&first_lesson(), &history.scenario, &history.drafts)
}

fn under(steps: &[Value], history: &History) -> Restored {
    suspended(history).restore(&lesson(steps)).ok().unwrap()
}

#[test]
fn answers_follow_steps_that_are_reordered() {
    let restored = under(&[pruning("Job"), pruning("Safety"), why()], &finisher());
    assert_eq!(restored.scenario.work.predictions, [GOOD, HARM, reason()]);
    assert_eq!(restored.scenario.steps_finished(), 3);
    assert_eq!(restored.lost, []);
}

#[test]
fn answers_wait_behind_new_steps_even_those_with_the_same_words() {
    let steps = [
        pruning("Rent"),
        why(),
        pruning("Safety"),
        why(),
        pruning("Job"),
    ];
    let restored = under(&steps, &finisher());
    assert_eq!(restored.lost, []);
    assert_eq!(restored.scenario.steps_finished(), 0);

    let task = lesson(&steps);
    let again = Suspended::new(&task, &restored.scenario, &restored.drafts).restore(&task);
    let mut history = History::new(Origin::User, again.ok().unwrap().scenario);
    let new_reason = Prediction::Reason("It is new.".into());
    take_a_step(&mut history, GOOD);
    take_a_step(&mut history, new_reason.clone());
    for _ in 0..2 {
        history.act(Action::Lesson(lesson::Action::Next));
    }
    let work = &history.scenario.work;
    assert_eq!(work.predictions, [GOOD, new_reason, HARM, reason(), GOOD]);
    assert_eq!((work.finished, work.later.len()), (5, 0));
}

#[test]
fn a_choice_is_found_again_when_it_is_moved_or_reworded() {
    let mut moved = pruning("Safety");
    moved["choices"].as_array_mut().unwrap().reverse();
    let mut reworded = moved.clone();
    reworded["ask"] = "And without Safety?".into();
    reworded["choices"][1]["text"] = "More mistakes".into();
    for step in [moved, reworded] {
        let work = under(&[step], &student(&[HARM])).scenario.work;
        assert_eq!(work.predictions, [Prediction::Choice(1)]);
        assert_eq!(work.finished, 1);
    }
}

#[test]
fn an_answer_whose_step_or_choice_is_gone_is_told_and_goes_to_no_other() {
    let mut other_change = pruning("Rent");
    other_change["ask"] = pruning("Safety")["ask"].clone();
    let mut other_choices = pruning("Job");
    other_choices["choices"][1] = json!({"text": "Nothing", "when": "unclear"});
    let restored = under(&[other_change, why(), other_choices], &finisher());
    let lost = [HARM, reason(), GOOD].into_iter().enumerate();
    let lost = lost.map(|(place, prediction)| LostAnswer { place, prediction });
    assert_eq!(restored.lost, Vec::from_iter(lost));
    let work = restored.scenario.work;
    assert_eq!((work.predictions, work.later), (vec![], vec![]));
    assert_eq!((work.finished, work.step), (0, 0));
}

#[test]
fn a_half_written_reason_follows_its_step() {
    let mut history = student(&[HARM]);
    let text = json!(reason()).to_string();
    history.act(Action::Draft(DraftOf::Prediction(1), Some(text.clone())));
    let drafts = under(&[pruning("Safety"), pruning("Job"), why()], &history).drafts;
    let at = |place| drafts.get(&DraftOf::Prediction(place));
    assert_eq!([at(1), at(2)], [None, Some(&*text)]);
    let lost = under(&[pruning("Safety")], &history).lost;
    assert_eq!(lost[0].prediction, reason());
}

#[test]
fn the_answers_that_the_first_format_gave_a_platform_still_find_their_steps() {
    let task = Scenario::from_json(&read("tests/frozen/scorm-lesson.json")).unwrap();
    let saved = Suspended::from_numbered(read("tests/frozen/scorm-lesson-work.txt").trim());
    let work = saved.restore(&task).ok().unwrap().scenario.work;
    assert_eq!(work.predictions, [HARM, reason(), GOOD]);
    assert_eq!(work.finished, 3);
}

fn prune(node: &str) -> Action {
    let fault = VariantEdit::Fault(Fault::Prune(node.into()));
    Action::Networks(Edit::Variant(fault))
}

#[test]
fn no_later_step_can_be_tried_before_it_is_predicted() {
    let mut history = student(&[]);
    history.act(prune("Job"));
    assert!(matches!(history.notice, Some(Notice::Refusal(_))));
    history.act(prune("Rent"));
    assert_eq!(history.notice, None);
}

#[test]
fn a_step_can_be_done_by_way_of_a_later_one() {
    let mut both = pruning("Job");
    both["make"][0]["faults"] = json!([{"prune": "Rent"}, {"prune": "Job"}]);
    let mut history = History::new(Origin::User, lesson(&[both, why(), pruning("Rent")]));
    history.act(Action::Lesson(lesson::Action::Predict(HARM)));
    history.act(prune("Rent"));
    history.act(prune("Job"));
    assert_eq!(history.scenario.steps_finished(), 1);
}
