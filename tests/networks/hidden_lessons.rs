//! What the lessons on concept labels and on concept bottlenecks say comes true.

use faultline::networks::{Edit, Fault, LearnerKind, Method, Setting, Variant, VariantEdit};
use faultline::scenario::examples::Example;
use faultline::scenario::lesson::{self, Outcome, Prediction};
use faultline::scenario::{Action, History, Origin};

use super::*;

/// Does by hand what each step of a lesson asks, and gives what came of it.
fn outcomes(lesson: &str, seed: u64, acts: &[Vec<VariantEdit>]) -> Vec<Outcome> {
    let lesson = Example::open(lesson).unwrap();
    let mut student = History::new(Origin::User, lesson.clone());
    student.act(Action::Networks(Edit::Set(Setting::Seed, seed)));
    let mut outcomes = Vec::new();
    for (step, edits) in lesson.task.unwrap().steps.iter().zip(acts) {
        student.act(Action::Lesson(lesson::Action::Predict(Prediction::Choice(
            0,
        ))));
        for edit in edits {
            student.act(Action::Networks(Edit::Variant(edit.clone())));
        }
        // The program runs only the variants that are listed, where the page adds the flat one.
        let mut charted = networks(&student.scenario.lab);
        charted.variants.push(Variant::references()[1].clone());
        let results = run(&charted);
        let finding = step.finding(&student.scenario, Some((results.plan(), &results.curves)));
        outcomes.push(finding.expect(&step.act).outcome().unwrap());
        student.act(Action::Lesson(lesson::Action::Next));
    }
    outcomes
}

fn set(learner: LearnerKind, probed: f64) -> VariantEdit {
    VariantEdit::Method(Method {
        probed,
        ..Method::with_learner(learner)
    })
}

#[test]
fn labels_buy_speed_and_soft_tables_need_none() {
    let acts = [
        vec![set(LearnerKind::Soft, 0.0)],
        vec![VariantEdit::Add, set(LearnerKind::Soft, 0.1)],
        vec![set(LearnerKind::Soft, 0.25)],
        vec![set(LearnerKind::Nearest, 0.25)],
    ];
    for seed in [1, 2] {
        assert_eq!(
            outcomes("lesson-labels", seed, &acts),
            [
                Outcome::Better,
                Outcome::Better,
                Outcome::Unclear,
                Outcome::Worse
            ]
        );
    }
}

#[test]
fn a_bottleneck_loses_what_no_concept_carries() {
    let acts = [
        vec![VariantEdit::Fault(Fault::Prune("Feet".into()))],
        vec![
            VariantEdit::Add,
            VariantEdit::Fault(Fault::Ablate("Feet".into())),
        ],
        vec![VariantEdit::Add, set(LearnerKind::Neural, 0.0)],
    ];
    for seed in [1, 2] {
        assert_eq!(
            outcomes("lesson-bottleneck", seed, &acts),
            [Outcome::Worse, Outcome::Better, Outcome::Better]
        );
    }
}
