//! First words for a step that has just been recorded, which its author can then rewrite.

use super::instruction::instruction;
use crate::networks::{Fault, Variant};
use crate::scenario::lesson::{Action, Choice, Kind, Outcome, SHOWN, Step};
use crate::scenario::{Lab, Scenario};
use crate::words::networks::learner_in_brief;
use crate::words::runner::plain_name;

/// The step with a question, choices and an instruction. `before` is the scenario that it starts on.
pub fn drafted(step: &Step, before: &Scenario) -> Step {
    let choice = |&when: &Outcome| Choice {
        text: choice_text(when, step).into(),
        when,
    };
    let outcomes = match step.kind {
        Kind::Choice => step.possible_outcomes(),
        _ => &[],
    };
    Step {
        ask: format!("{} {}", premise(step, before), question(step, &before.lab))
            .trim()
            .into(),
        choices: outcomes.iter().map(choice).collect(),
        act: instruction(step, before),
        ..step.clone()
    }
}

/// `new` is what the step `old` has become. It keeps whatever its author wrote, and gets new drafts
/// for the rest.
pub fn redrafted(old: &Step, new: &Step, before: &Scenario) -> Step {
    let old_draft = drafted(old, before);
    let mut step = drafted(new, before);
    if old.ask != old_draft.ask {
        step.ask.clone_from(&old.ask);
    }
    if old.act != old_draft.act {
        step.act.clone_from(&old.act);
    }
    step.moral.clone_from(&old.moral);
    if old.kind == step.kind && old.possible_outcomes() == step.possible_outcomes() {
        step.choices.clone_from(&old.choices);
        for choice in &mut step.choices {
            if old_draft.choices.contains(choice) {
                choice.text = choice_text(choice.when, new).into();
            }
        }
    }
    step
}

/// An edit that moves, adds, replaces or deletes a step, with new drafts for the others, which may
/// then start from another lab. Whatever the author wrote stays.
pub fn with_new_drafts(edit: Action, lesson: &Scenario) -> Action {
    let mut edited = lesson.clone();
    if edited.act_on_the_lesson(edit.clone()).is_err() {
        return edit;
    }
    let mut steps = edited.steps().to_vec();
    for (place, step) in steps.iter_mut().enumerate() {
        let Some(was) = lesson.steps().iter().position(|old| old == step) else {
            continue;
        };
        let old_draft = drafted(step, &lesson.after_steps(was));
        let new_draft = drafted(step, &edited.after_steps(place));
        if step.ask == old_draft.ask {
            step.ask = new_draft.ask;
        }
        if step.act == old_draft.act {
            step.act = new_draft.act;
        }
    }
    Action::AndReword(Box::new(edit), steps)
}

pub fn choice_text(outcome: Outcome, step: &Step) -> &'static str {
    match outcome {
        Outcome::Better if step.at_end => "It ends with less error",
        Outcome::Worse if step.at_end => "It ends with more error",
        Outcome::Better => "Fewer mistakes",
        Outcome::Worse => "More mistakes",
        Outcome::Unclear => "No clear difference",
        Outcome::Predicted => "Memory predicts it",
        Outcome::Explained => "The rules explain it",
        Outcome::Revised => "A rule is mended",
        Outcome::Stopped => "OCCAM is stuck",
    }
}

/// Says in the editor when a choice is right. A curve is better or worse than the one it is against.
pub fn condition_for(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Better => "if better",
        Outcome::Unclear => "if unclear",
        Outcome::Worse => "if worse",
        Outcome::Predicted => "if predicted",
        Outcome::Explained => "if explained",
        Outcome::Revised => "if mended",
        Outcome::Stopped => "if stuck",
    }
}

/// What the editor calls a kind of step.
pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Choice => "A choice",
        Kind::Sketch => "A sketch of a curve",
        Kind::CostliestAblation => "The costliest concept to ablate",
        Kind::CostliestPruning => "The costliest node to prune",
        Kind::MisplacedNode => "The node that is misplaced",
        Kind::BlamedCondition => "The condition that is blamed",
        Kind::Reason => "A written reason",
    }
}

/// What the page calls one of the curves that a step can be about.
pub fn curve_name<'a>(name: &'a str, lab: &Lab) -> &'a str {
    if name == SHOWN {
        "the student’s own"
    } else {
        plain_name(name, lab)
    }
}

fn question(step: &Step, lab: &Lab) -> String {
    let curve = |which: usize| match step.compare.get(which) {
        Some(name) if name == SHOWN => "your own variant".to_owned(),
        Some(name) => format!("“{}”", plain_name(name, lab)),
        None => "the learner".to_owned(),
    };
    let cost = if step.at_end {
        "leave it with the most error at the end"
    } else {
        "cost it the most mistakes"
    };
    match (step.kind, step.present.last()) {
        (Kind::Choice, Some(case)) => format!("What happens when OCCAM meets “{case}”?"),
        (Kind::Choice, None) if step.at_end => {
            format!("How will {} end, against {}?", curve(0), curve(1))
        }
        (Kind::Choice, None) => format!("How will {} do against {}?", curve(0), curve(1)),
        (Kind::Sketch, _) => format!("How often will {} be wrong as it learns?", curve(0)),
        (Kind::CostliestAblation, _) => {
            format!(
                "If {} had to skip one concept, which would {cost}?",
                curve(0)
            )
        }
        (Kind::CostliestPruning, _) => {
            format!("If {} had to lose one node, which would {cost}?", curve(0))
        }
        (Kind::MisplacedNode, _) => "Which node hangs in the wrong place?".into(),
        (Kind::BlamedCondition, Some(case)) => {
            format!("Which condition will OCCAM blame when it meets “{case}”?")
        }
        (Kind::BlamedCondition, None) => "Which condition will OCCAM blame?".into(),
        (Kind::Reason, _) if step.has_a_change() => "What do you expect to happen, and why?".into(),
        (Kind::Reason, _) => "Why did that happen?".into(),
    }
}

/// Tells what the step is about to change, since students answer before they do it.
fn premise(step: &Step, before: &Scenario) -> String {
    let mut sentences = Vec::new();
    if let Lab::Networks(lab) = &before.lab {
        let described = |variant: &Variant| {
            let mut traits: Vec<String> = variant.faults.iter().map(fault).collect();
            if variant.method != lab.usual_method() {
                let learner = learner_in_brief(variant).to_lowercase();
                traits.push(format!("learns in another way ({learner})"));
            }
            let traits = traits.join(" and ");
            (!traits.is_empty()).then(|| format!("A new learner, “{}”, {traits}.", variant.name))
        };
        sentences.extend(step.variants_new_to(lab).filter_map(described));
    }
    let changes = super::instruction::settings(step, before);
    if !changes.is_empty() {
        sentences.push(format!("Suppose that you {}.", changes.join(", and ")));
    }
    if let [earlier @ .., _] = &step.present[..]
        && let Some(latest) = earlier.last()
    {
        let presented = before.view.occam.cases.iter().map(|it| &it.case);
        let sees = if presented.take(earlier.len()).eq(earlier) {
            "has seen"
        } else {
            "will first see"
        };
        sentences.push(match earlier.len() {
            1 => format!("OCCAM {sees} “{latest}”."),
            count => format!("OCCAM {sees} {count} cases, ending with “{latest}”."),
        });
    }
    sentences.join(" ")
}

fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Ablate(node) => format!("skips the concept {node}"),
        Fault::Prune(node) => format!("loses {node} altogether"),
        Fault::Cut { node, from } => format!("doesn’t feed {node} into {from}"),
        Fault::Move { node, to } | Fault::MoveWire { node, to, .. } => {
            format!("has {node} under {to}")
        }
        Fault::Share { node, to } => format!("also feeds {node} into {to}"),
        Fault::Random(_) => "has a fault that is drawn at random".into(),
    }
}
