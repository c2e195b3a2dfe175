//! Following a lesson, and judging the answers.

use faultline::networks::{self, Fault, Setting, VariantEdit};
use faultline::occam::{self, Walk};
use faultline::runner::{AnswerKey, threads};
use faultline::scenario::examples::EXAMPLES;
use faultline::scenario::lesson::sketch::{STOPS, Shape, Sketch};
use faultline::scenario::lesson::{self, Condition, Finding, Kind, Outcome, Prediction, Review};
use faultline::scenario::{Action, History, Lab, Notice, Origin, Scenario, link};
use serde_json::json;

use crate::{example, open, read};

pub fn bundled() -> impl Iterator<Item = Scenario> {
    let examples = EXAMPLES.iter().map(|example| example.scenario());
    examples.filter(|scenario| !scenario.steps().is_empty())
}

pub fn answer_key(lesson: &Scenario) -> AnswerKey {
    let mut key = AnswerKey::new(lesson);
    for job in key.jobs() {
        key.record(&threads::run(job, || ()).unwrap());
    }
    assert!(key.is_complete());
    key
}

fn student(lesson: &str) -> History {
    History::new(Origin::User, example(lesson))
}

fn predict(student: &mut History, prediction: Prediction) {
    student.act(Action::Lesson(lesson::Action::Predict(prediction)));
}

fn perform(student: &mut History) {
    let step = student.scenario.lesson_step().unwrap().clone();
    student.act(Action::Perform(Box::new(step)));
    assert_eq!(student.notice, None);
}

fn finish_step(student: &mut History, prediction: Prediction) {
    predict(student, prediction);
    perform(student);
    student.act(Action::Lesson(lesson::Action::Next));
}

fn credits(reviews: &[Review]) -> Vec<Option<f64>> {
    reviews.iter().map(|review| review.credit).collect()
}

fn finished(reviews: &[Review]) -> Vec<bool> {
    reviews.iter().map(|review| review.is_finished).collect()
}

fn ablate(node: &str) -> Action {
    let fault = VariantEdit::Fault(Fault::Ablate(node.into()));
    Action::Networks(networks::Edit::Variant(fault))
}

fn occam_lab(scenario: &Scenario) -> &occam::Lab {
    match &scenario.lab {
        Lab::Occam(lab) => lab,
        Lab::Networks(_) => unreachable!(),
    }
}

fn shape(key: &AnswerKey, place: usize) -> Shape {
    match key.finding(place) {
        Some(Finding::Curve { shape, .. }) => *shape,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_bundled_lesson_can_be_done_and_judged() {
    for mut lesson in bundled() {
        // Joint fitting is slow, and `tests/networks/hidden_lessons.rs` runs those lessons in full.
        if matches!(&lesson.lab, Lab::Networks(lab) if !lab.usual_method().is_papers()) {
            lesson.lab.set_trials(1);
        }
        let key = answer_key(&lesson);
        assert_eq!(key.problems(), [], "{}", lesson.title);
        for (place, step) in lesson.steps().iter().enumerate() {
            let finding = key.finding(place);
            assert!(finding.is_some() || !step.is_scripted(), "{}", step.ask);
        }
    }
}

#[test]
fn the_lessons_on_the_loan_come_out_as_their_morals_say() {
    use Outcome::{Better, Unclear, Worse};
    let outcome = |key: &AnswerKey, place| key.finding(place).unwrap().outcome().unwrap();
    let level = answer_key(&example("lesson-level"));
    assert_eq!(
        [0, 1, 2].map(|place| outcome(&level, place)),
        [Worse, Worse, Worse]
    );
    let gap = |place| match level.finding(place) {
        Some(Finding::Compared { difference, .. }) => difference.estimate,
        other => panic!("{other:?}"),
    };
    let least = gap(1).mean - gap(1).margin().unwrap();
    assert!(least < 0.5, "the interval reaches almost to nothing");
    assert_eq!(gap(2).mean.round(), 1.0);
    let costliest = level.finding(3).unwrap().costliest();
    assert_eq!(
        Vec::from_iter(costliest.iter().map(|it| &it.node)),
        ["Budget"]
    );

    let half = answer_key(&example("lesson-half"));
    assert_eq!([0, 1].map(|place| outcome(&half, place)), [Worse, Better]);
    let Some(Finding::Compared { first, .. }) = half.finding(1) else {
        panic!("the second step compares two curves")
    };
    assert!(
        (first.figure - 0.5).abs() < 0.05,
        "wrong about half the time"
    );
    let heights = shape(&half, 2).0;
    let [start, middle, end] = [0, STOPS / 2, STOPS - 1].map(|stop| heights[stop]);
    assert!(middle - end < (start - middle) / 4.0, "it levels off");
    assert!(end < 0.3);

    let miswiring = answer_key(&example("lesson-miswiring"));
    assert_eq!(
        [0, 2].map(|place| outcome(&miswiring, place)),
        [Unclear, Better]
    );
}

#[test]
fn the_cells_that_the_lesson_on_levels_counts_are_those_of_its_tables() {
    let Lab::Networks(lab) = example("lesson-level").lab else {
        unreachable!()
    };
    let target = networks::Target::new(&lab).unwrap();
    let cells = |faults: Vec<Fault>| -> i32 {
        let variant = networks::Variant {
            faults,
            ..Default::default()
        };
        let concepts = networks::Hierarchy::new(&target, &variant)
            .unwrap()
            .learners(&target);
        concepts
            .iter()
            .map(|it| 3_i32.pow(it.children.len() as u32))
            .sum()
    };
    let growth = |node: &str| cells(vec![Fault::Ablate(node.into())]) - cells(Vec::new());
    assert_eq!(
        ["Record", "Safety", "Budget"].map(growth),
        [27 - 18, 27 - 18, 81 - 36]
    );
}

#[test]
fn a_good_sketch_earns_credit_and_no_lazy_one_does() {
    let shape = shape(&answer_key(&example("lesson-half")), 2);
    let traced = |offset: f64| Sketch(shape.0.map(|share| (share * 100.0 + offset).round() as u8));
    assert_eq!(shape.credit(&traced(2.0)), 1.0);
    assert!((0.01..0.99).contains(&shape.credit(&traced(shape.miss_of_a_level_line() * 70.0))));
    for level in 0..=100 {
        assert_eq!(shape.credit(&Sketch([level; STOPS])), 0.0);
    }
    let diagonal = Sketch([70, 61, 52, 44, 35, 26, 18, 9, 0]);
    let like_the_intact_learner = Sketch([65, 40, 20, 8, 3, 1, 0, 0, 0]);
    assert_eq!(
        [diagonal, like_the_intact_learner].map(|it| shape.credit(&it)),
        [0.0; 2]
    );
}

#[test]
fn only_the_misplaced_node_is_right() {
    let lesson = example("lesson-find");
    let key = answer_key(&lesson);
    let nodes = lesson.steps()[0].nodes_to_pick(&lesson);
    let is_right = |node: &&String| {
        let mut student = student("lesson-find");
        predict(&mut student, Prediction::Node((*node).clone()));
        credits(&key.review(&student.scenario)) == [Some(1.0), None]
    };
    let right: Vec<String> = nodes.iter().filter(is_right).cloned().collect();
    assert_eq!((nodes.len(), right.len()), (15, 1));
    assert_eq!(key.finding(0), Some(&Finding::Misplaced(right)));
}

#[test]
fn only_the_blamed_condition_is_right() {
    let lesson = example("lesson-two-faults");
    let key = answer_key(&lesson);
    let mut right = Vec::new();
    for rule in &occam_lab(&lesson).rules {
        rule.visit(&mut |path, role| {
            let condition = Condition::new(rule, String::new(), std::slice::from_ref(path));
            let mut student = student("lesson-two-faults");
            predict(&mut student, Prediction::Condition(condition));
            if key.review(&student.scenario)[0].credit == Some(1.0) {
                right.push(role.name.to_string());
            }
        });
    }
    assert_eq!(right, ["MATERIAL"]);
}

#[test]
fn a_review_tells_what_was_finished_how_right_it_was_and_what_was_written() {
    let key = answer_key(&example("lesson-miswiring"));
    let mut student = student("lesson-miswiring");
    assert_eq!(
        credits(&key.review(&student.scenario)),
        [Some(0.0), None, Some(0.0)]
    );
    finish_step(&mut student, Prediction::Choice(1));
    finish_step(&mut student, Prediction::Reason("It is cut off.".into()));
    predict(&mut student, Prediction::Choice(2));

    let handed_in = link::read(&student.scenario.hand_in_link().unwrap()).unwrap();
    let reviews = key.review(&handed_in);
    assert_eq!(finished(&reviews), [true, true, false]);
    assert_eq!(credits(&reviews), [Some(1.0), None, Some(0.0)]);
    assert_eq!(reviews[1].reason.as_deref(), Some("It is cut off."));
}

#[test]
fn what_a_student_does_to_their_copy_changes_no_outcome() {
    let key = answer_key(&example("lesson-miswiring"));
    let mut student = student("lesson-miswiring");
    finish_step(&mut student, Prediction::Choice(0));
    student.act(Action::Networks(networks::Edit::Set(Setting::Seed, 9)));
    assert!(student.scenario.strays_from_the_lesson());
    let mut json = student.scenario.to_json();
    json["task"]["steps"][0]["choices"][0]["when"] = "unclear".into();
    json["work"]["finished"] = 3.into();
    let reviews = key.review(&open(&json).unwrap());
    assert_eq!(reviews[0].credit, Some(0.0));
    assert_eq!(finished(&reviews), [true, false, false]);
}

#[test]
fn a_hand_in_is_marked_rightly_after_its_lesson_is_reworded_and_reordered() {
    let mut student = student("lesson-miswiring");
    finish_step(&mut student, Prediction::Choice(1));
    let mut lesson = example("lesson-miswiring");
    let steps = &mut lesson.task.as_mut().unwrap().steps;
    steps[0].ask = "Which is better?".into();
    steps[0].choices.rotate_left(1);
    steps.swap(0, 1);
    let reviews = answer_key(&lesson).review(&student.scenario);
    assert_eq!(finished(&reviews), [false, true, false]);
    assert_eq!(reviews[1].credit, Some(1.0));
}

#[test]
fn a_released_hand_in_with_only_predictions_and_a_step_is_marked() {
    let released = Scenario::from_json(&read("src/scenario/link/dictionaries/lesson-order.txt"));
    let released = released.unwrap();
    let key = answer_key(&released);
    let mut json = released.to_json();
    json["work"] = json!({"predictions": [3, 0], "step": 1});
    let reviews = key.review(&open(&json).unwrap());
    assert_eq!(credits(&reviews), [Some(1.0), Some(0.0), Some(0.0)]);
    assert_eq!(finished(&reviews), [true, false, false]);

    json["view"] = json!({"cases": [{"case": "Australia and France, 1983"}]});
    assert_eq!(
        finished(&key.review(&open(&json).unwrap())),
        [true, true, false]
    );
}

#[test]
fn a_prediction_stands_through_undo_reset_and_back() {
    let mut student = student("lesson-level");
    student.act(Action::Networks(networks::Edit::Set(Setting::Seed, 2)));
    student.act(Action::Reset);
    predict(&mut student, Prediction::Choice(2));
    student.act(ablate("Record"));
    let ways_back = [
        Action::Undo,
        Action::Undo,
        Action::Undo,
        Action::Redo,
        Action::Reset,
        Action::Return(0),
    ];
    for way_back in ways_back {
        student.act(way_back);
        predict(&mut student, Prediction::Choice(0));
        assert_eq!(student.scenario.work.predictions, [Prediction::Choice(2)]);
        assert_eq!(student.scenario.work.finished, 1);
    }
}

#[test]
fn predictions_stay_with_their_own_attempt() {
    let mut history = student("lesson-level");
    history.act(Action::Open(Origin::User, example("lesson-level").into()));
    predict(&mut history, Prediction::Choice(2));
    history.act(Action::Undo);
    assert_eq!(*history.scenario, example("lesson-level"));
}

#[test]
fn a_step_cannot_be_tried_before_it_is_predicted() {
    let is_refused = |student: &History| matches!(student.notice, Some(Notice::Refusal(_)));
    let mut networks = student("lesson-level");
    networks.act(ablate("Record"));
    assert!(is_refused(&networks));
    networks.act(ablate("Budget"));
    assert!(!is_refused(&networks));

    let mut occam = student("lesson-order");
    let view = occam::View::presenting(["US and USSR, 1980".into()]);
    occam.act(Action::View(view.into()));
    assert!(is_refused(&occam));
}

#[test]
fn a_compared_variant_that_the_student_has_spoilt_is_put_back() {
    let mut student = student("lesson-mending");
    student.act(ablate("Budget"));
    predict(&mut student, Prediction::Choice(0));
    perform(&mut student);
    let results = threads::run(crate::job(&student.scenario), || ()).unwrap();
    let run = Some((results.plan(), &results.curves[..]));
    let finding = student.scenario.steps()[0].finding(&student.scenario, run);
    let Some(Finding::Compared { second, .. }) = finding else {
        panic!("{finding:?}")
    };
    assert_eq!(second.name, "miswired (2)");
}

#[test]
fn a_step_about_a_case_is_finished_only_when_its_story_has_ended() {
    let mut student = student("lesson-order");
    predict(&mut student, Prediction::Choice(0));
    let cases = student.scenario.steps()[0].present.clone();
    let begun = occam::View {
        step: Some(cases.len() as u32),
        cue: occam::Cue::Act(occam::Act::Explain),
        ..occam::View::presenting(cases)
    };
    student.act(Action::View(begun.into()));
    assert_eq!(student.notice, None);
    assert_eq!(student.scenario.steps_finished(), 0);
    perform(&mut student);
    assert_eq!(student.scenario.steps_finished(), 1);
}

#[test]
fn adopting_the_revised_rules_spoils_neither_this_prediction_nor_the_next() {
    let mut student = student("lesson-transfer");
    let lesson = example("lesson-transfer");
    let mut walk = Walk::new(occam_lab(&lesson)).unwrap();
    for case in 0..lesson.steps()[0].present.len() {
        walk.present(case);
    }
    let outcome = |scenario: &Scenario| scenario.lesson_step()?.finding(scenario, None)?.outcome();

    predict(&mut student, Prediction::Choice(2));
    perform(&mut student);
    student.act(Action::Occam(occam::Edit::Adopt(walk.rules())));
    let reopened = open(&student.scenario.to_json()).unwrap();
    assert_eq!(outcome(&reopened), Some(Outcome::Revised));
    assert!(!reopened.strays_from_the_lesson());
    assert_eq!(answer_key(&lesson).review(&reopened)[0].credit, Some(1.0));

    student.act(Action::Lesson(lesson::Action::Next));
    assert_eq!(student.scenario.lab, lesson.lab);
}

#[test]
fn every_case_that_an_instruction_names_is_one_that_its_step_presents() {
    for lesson in bundled().filter(|lesson| lesson.lab.name() == "occam") {
        for step in lesson.steps().iter().filter(|it| it.kind != Kind::Reason) {
            let cases = occam_lab(&lesson).cases.iter().map(|case| &case.name);
            let named: Vec<_> = cases
                .filter(|it| step.act.contains(&format!("“{it}”")))
                .collect();
            assert!(named.iter().all(|case| step.present.contains(case)));
            assert_eq!(named.last().copied(), step.present.last(), "{}", step.act);
        }
    }
}

#[test]
fn any_curve_that_can_be_set_gives_full_credit_to_a_sketch_within_three_points() {
    let falling = |fall: u32| {
        Shape(std::array::from_fn(|stop| {
            0.64 - f64::from(fall * stop as u32) / 100.0
        }))
    };
    assert!(falling(2).is_nearly_level() && !falling(3).is_nearly_level());
    let shape = falling(3);
    let sketch = Sketch(shape.0.map(|share| (share * 100.0).round() as u8 + 3));
    assert_eq!(shape.credit(&sketch), 1.0);
}
