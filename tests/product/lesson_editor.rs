//! Writing a lesson: recording its steps, and hearing what is wrong with them.

use faultline::networks::{self, Fault, Method, Setting, Variant, VariantEdit};
use faultline::occam::{self, Repair};
use faultline::scenario::lesson::{self, Kind, Outcome, Page, Prediction, Problem, Step};
use faultline::scenario::{Access, Action, History, Lab, Notice, Origin, Part, Scenario, Task};
use faultline::words::lesson::{drafted, redrafted, with_new_drafts};
use serde_json::json;

use crate::lessons::{answer_key, bundled};
use crate::{example, open};

struct Author(History);

impl Author {
    fn of(scenario: Scenario) -> Self {
        let mut author = Self(History::new(Origin::User, scenario));
        author.edit(lesson::Action::Write);
        author
    }

    fn scenario(&self) -> &Scenario {
        &self.0.scenario
    }

    #[track_caller]
    fn act(&mut self, action: Action) {
        self.0.act(action);
        assert!(
            !matches!(self.0.notice, Some(Notice::Refusal(_))),
            "{:?}",
            self.0.notice
        );
    }

    fn edit(&mut self, action: lesson::Action) {
        self.act(Action::Lesson(action));
    }

    fn vary(&mut self, edit: VariantEdit) {
        self.act(Action::Networks(networks::Edit::Variant(edit)));
    }

    fn present(&mut self, cases: &[&str]) {
        let cases = cases.iter().map(ToString::to_string);
        self.act(Action::View(occam::View::presenting(cases).into()));
    }

    /// Records the change, as a step of some kind.
    fn record(&mut self, kind: Kind) -> Step {
        let scenario = self.scenario();
        let before = scenario.after_steps(scenario.place_for_a_new_step());
        let step = drafted(
            &scenario.new_step(&before).asking_for(kind, &before),
            &before,
        );
        self.edit(lesson::Action::Add(Box::new(step.clone())));
        step
    }

    fn retask(&mut self, change: impl FnOnce(&mut Task)) {
        let mut task = self.scenario().task.clone().unwrap();
        change(&mut task);
        self.act(Action::Task(Some(task)));
    }

    fn problems(&self) -> Vec<Problem> {
        let problems = answer_key(self.scenario()).problems();
        problems.into_iter().map(|it| it.problem).collect()
    }

    /// Makes a variant with the page's own edits, unless it is there already.
    fn make(&mut self, wanted: &Variant) {
        let Lab::Networks(lab) = self.scenario().lab.clone() else {
            unreachable!()
        };
        if lab.variants.iter().any(|it| it.name == wanted.name) {
            return;
        }
        if let Some(twin) = lab.unmended_twin(wanted).filter(|_| wanted.method.mend) {
            let mut view = self.scenario().view.clone();
            view.networks.variant = twin;
            self.act(Action::View(view));
        } else {
            self.vary(VariantEdit::Add);
            for fault in &wanted.faults {
                self.vary(VariantEdit::Fault(fault.clone()));
            }
        }
        self.vary(VariantEdit::Method(wanted.method));
        self.vary(VariantEdit::Rename(wanted.name.clone()));
    }
}

fn fault(fault: fn(String) -> Fault, node: &str) -> VariantEdit {
    VariantEdit::Fault(fault(node.into()))
}

/// A lesson on the loan whose steps ablate Budget, and then ask for more trials.
fn on_the_loan() -> Author {
    let mut author = Author::of(example("loan"));
    author.vary(fault(Fault::Ablate, "Budget"));
    author.record(Kind::Choice);
    author.act(Action::Networks(networks::Edit::Set(Setting::Trials, 60)));
    author.record(Kind::Choice);
    author
}

fn edit_rule(author: &mut Author, place: usize, notation: &str) {
    let Lab::Occam(lab) = &author.scenario().lab else {
        unreachable!()
    };
    let rule = lab.rules[place].with_notation(notation).unwrap();
    author.act(Action::Occam(occam::Edit::Rule(place, rule)));
}

#[test]
fn every_bundled_lesson_opens_in_the_editor_and_can_be_recorded_afresh() {
    for lesson in bundled() {
        let mut author = Author::of(lesson.clone());
        assert!(author.scenario().is_writing_a_lesson());
        assert_eq!(author.scenario().steps(), lesson.steps());
        author.retask(|task| task.steps.clear());
        author.edit(lesson::Action::TurnTo(Page::Step(0)));
        for (place, step) in lesson.steps().iter().enumerate() {
            for variant in &step.make {
                author.make(variant);
            }
            let the_rest = Step {
                make: Vec::new(),
                ..step.clone()
            };
            author.act(Action::Perform(Box::new(the_rest)));

            let before = author.scenario().after_steps(place);
            let recorded = author
                .scenario()
                .new_step(&before)
                .asking_for(step.kind, &before);
            assert_eq!(recorded.compare.len(), step.compare.len(), "{}", step.ask);
            let mut recorded = recorded.comparing(step.compare.clone(), &before);
            for variant in &mut recorded.make {
                variant.keep_name = false;
            }
            assert_eq!(recorded.make, step.make, "{}", step.ask);
            assert_eq!(recorded.set, step.set, "{}", step.ask);
            assert_eq!(recorded.present, step.present, "{}", step.ask);
            author.edit(lesson::Action::Add(Box::new(step.clone())));
        }
        assert_eq!(author.scenario().lesson_problems(), [], "{}", lesson.title);
    }
}

#[test]
fn a_recorded_step_comes_with_words_that_are_ready_to_use() {
    let author = on_the_loan();
    let [ablating, repeating] = author.scenario().steps() else {
        unreachable!()
    };
    assert_eq!(
        ablating.ask,
        "A new learner, “without Budget”, skips the concept Budget. How will “without Budget” do against “intact”?"
    );
    assert_eq!(ablating.act, "Click Budget with the Ablate tool.");
    assert_eq!(repeating.act, "Set Trials to 60 in Settings.");
    assert_eq!(repeating.compare, ablating.compare);
    assert_eq!(author.problems(), []);
}

#[test]
fn new_drafts_replace_only_the_words_that_the_author_left_alone() {
    let author = on_the_loan();
    let before = author.scenario().after_steps(0);
    let mut old = author.scenario().steps()[0].clone();
    old.ask = "Mine?".into();
    old.choices[0].text = "Fewer!".into();
    let at_end = Step {
        at_end: true,
        ..old.clone()
    };
    let new = redrafted(&old, &at_end, &before);
    assert_eq!([&new.ask, &new.choices[0].text], ["Mine?", "Fewer!"]);
    assert_eq!(new.choices[2].text, "It ends with more error");
}

#[test]
fn students_start_from_the_starting_point_wherever_the_author_is() {
    let mut author = on_the_loan();
    author.vary(fault(Fault::Prune, "Job"));
    assert!(author.scenario().has_an_unrecorded_change());
    let saved = open(&author.scenario().to_json()).unwrap();
    assert_eq!(saved, *author.scenario());
    let copy = saved.for_sharing();
    assert_eq!((&copy.lab, copy.work.writing), (&example("loan").lab, None));

    author.edit(lesson::Action::Close);
    assert_eq!(author.scenario().for_sharing(), copy);
    assert_eq!(author.scenario().lab, copy.lab);
    author.act(Action::Undo);
    assert_eq!(*author.scenario(), saved);
}

#[test]
fn a_preview_leaves_no_trace() {
    let mut author = on_the_loan();
    author.vary(fault(Fault::Prune, "Job"));
    let written = author.scenario().clone();
    author.act(Action::Preview);
    assert_eq!(*author.scenario(), written.for_sharing());
    author.edit(lesson::Action::Predict(Prediction::Choice(0)));
    author.vary(fault(Fault::Ablate, "Budget"));
    author.act(Action::Reset);
    author.act(Action::EndPreview);
    assert_eq!(*author.scenario(), written);
    author.act(Action::Undo);
    assert_eq!(author.0.origin, Origin::User);
}

#[test]
fn a_half_written_step_is_kept_for_its_author_and_given_to_no_student() {
    let mut author = Author::of(example("cup"));
    author.act(Action::Occam(occam::Edit::Repair(Repair::Off)));
    author.record(Kind::Choice);
    assert_eq!(author.problems(), [Problem::Undecided]);
    assert_eq!(
        open(&author.scenario().to_json()).unwrap(),
        *author.scenario()
    );
    assert_eq!(author.scenario().for_sharing().steps(), []);
}

#[test]
fn a_hidden_tool_a_locked_setting_and_a_lost_node_are_each_told() {
    let mut author = on_the_loan();
    author.retask(|task| *task = task.with_access(Part::Settings, Access::Locked));
    author.retask(|task| *task = task.with_access(Part::Ablate, Access::Hidden));
    let told = |author: &Author| {
        let problems = author.scenario().lesson_problems();
        Vec::from_iter(problems.iter().map(ToString::to_string))
    };
    assert_eq!(
        told(&author),
        [
            "Step 1 needs the Ablate tool, which the task hides.",
            "Step 2 changes “trials”, which the task locks."
        ]
    );

    let mut author = on_the_loan();
    author.edit(lesson::Action::TurnTo(Page::Start));
    author.act(Action::Networks(networks::Edit::Target(
        networks::TargetEdit::Rename {
            node: "Budget".into(),
            name: "Purse".into(),
        },
    )));
    let lost = &told(&author)[0];
    assert!(
        lost.contains("can’t be done") && lost.contains("“Budget”"),
        "{lost}"
    );
}

#[test]
fn reordering_is_told_when_it_leaves_a_step_nothing_to_do() {
    let mut author = on_the_loan();
    author.edit(lesson::Action::MoveTo(0));
    assert_eq!(author.problems(), [Problem::AlreadyDone]);
    author.edit(lesson::Action::Delete);
    assert_eq!(
        (author.scenario().steps().len(), author.problems()),
        (1, vec![])
    );
}

#[test]
fn a_step_needs_a_right_answer_and_a_wrong_one() {
    let mut author = on_the_loan();
    author.retask(|task| {
        task.steps[0].choices.pop();
        task.steps[1].choices.drain(..2);
        task.steps[1].choices.extend_from_within(..);
    });
    assert_eq!(
        author.problems(),
        [
            Problem::NoChoiceFor(Outcome::Worse),
            Problem::EveryChoiceIsRight
        ]
    );

    let mut author = Author::of(example("loan"));
    author.record(Kind::Sketch);
    author.vary(fault(Fault::Prune, "Means"));
    author.vary(fault(Fault::Prune, "Record"));
    author.record(Kind::Sketch);
    author.record(Kind::MisplacedNode);
    assert_eq!(
        author.problems(),
        [
            Problem::CurveOnShow,
            Problem::TooLevelToSketch,
            Problem::NothingMisplaced
        ]
    );
}

#[test]
fn the_students_copy_never_names_a_misplaced_node() {
    let mut json = example("loan").to_json();
    let odd = json!({"name": "odd", "faults": [{"move": "Job", "to": "Record"}]});
    json["variants"] = json!([{"name": "intact"}, odd]);
    json["view"] = json!({"variant": 1});
    let mut author = Author::of(open(&json).unwrap());
    author.record(Kind::MisplacedNode);
    assert_eq!(author.problems(), [Problem::GivesItselfAway]);

    author.retask(|task| {
        *task = task.with_access(Part::World, Access::Hidden);
        task.start_from = serde_json::from_value(odd).ok();
    });
    assert_eq!(author.problems(), []);
    assert!(
        !author
            .scenario()
            .for_sharing()
            .to_json()
            .to_string()
            .contains("\"move\"")
    );

    author.vary(VariantEdit::Method(Method {
        mend: true,
        ..Method::default()
    }));
    author.record(Kind::Sketch);
    assert_eq!(author.problems()[0], Problem::GivesItselfAway);
}

#[test]
fn an_edit_of_a_rule_reaches_students_without_the_marks_of_its_faults() {
    let mut author = Author::of(example("lesson-two-faults"));
    author.retask(|task| task.steps.clear());
    author.edit(lesson::Action::TurnTo(Page::Step(0)));
    let notation = "(THING WEIGHT (LIGHT) PART (HANDLE) ~COLOUR (WHITE)) IMPLIES (LIFTABLE)";
    edit_rule(&mut author, 1, notation);
    author.present(&["Teacup", "Tin mug"]);
    let step = author.record(Kind::Choice);
    assert!(step.act.starts_with("Change “") && step.act.ends_with("the end of “Tin mug”."));
    assert_eq!(author.problems(), []);

    let copy = author.scenario().for_sharing();
    let set = json!({"rules": {"liftable": {"if": ["(THING WEIGHT (LIGHT) PART (HANDLE) COLOUR (WHITE))"]}}});
    assert_eq!(json!(copy.steps()[0].set), set);

    author.edit(lesson::Action::TurnTo(Page::Start));
    author.act(Action::Occam(occam::Edit::Delete(occam::Item::Rule(1))));
    assert_eq!(author.problems(), [Problem::ItemGone("liftable".into())]);
    assert!(
        !author
            .scenario()
            .for_sharing()
            .to_json()
            .to_string()
            .contains('~')
    );
}

#[test]
fn a_held_back_case_and_a_rule_that_is_not_yet_made_are_told() {
    let scenario = example("sanctions");
    let Lab::Occam(lab) = scenario.lab.clone() else {
        unreachable!()
    };
    let held_back = &lab.cases.iter().find(|case| case.held_back).unwrap().name;
    let mut author = Author::of(scenario);
    author.present(&[held_back]);
    author.record(Kind::Choice);
    assert_eq!(
        author.problems(),
        [Problem::CaseHeldBack(held_back.clone())]
    );

    let mut author = Author::of(example("lesson-transfer"));
    author.retask(|task| task.steps[0].kind = Kind::BlamedCondition);
    assert_eq!(
        author.problems(),
        [Problem::RuleNotYetMade("family cares".into())]
    );
}

#[test]
fn moving_a_step_makes_new_drafts_and_keeps_what_its_author_wrote() {
    let mut author = Author::of(example("loan"));
    author.vary(VariantEdit::Fault(Fault::Ablate("Budget".into())));
    let mut first = author.record(Kind::Choice);
    first.ask = "My own question?".into();
    author.edit(lesson::Action::Reword(Box::new(first)));
    author.act(Action::View(networks::View::default().into()));
    author.vary(VariantEdit::Fault(Fault::Prune("Safety".into())));
    author.record(Kind::Choice);
    author.edit(with_new_drafts(
        lesson::Action::MoveTo(0),
        author.scenario(),
    ));
    let steps = author.scenario().steps();
    assert_eq!(steps[0].act, "Click Safety with the Prune tool.");
    assert_eq!(
        steps[1].act,
        "Press “Compare another”, then click Budget with the Ablate tool."
    );
    assert_eq!(steps[1].ask, "My own question?");
}
