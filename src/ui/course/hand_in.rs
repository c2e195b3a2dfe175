//! The form in which a student signs their work, and gets the link or file to submit.

use yew::prelude::*;

use super::WhatIsMarked;
use super::copyable::Copyable;
use crate::occam::Repair;
use crate::scenario::lesson::{Kind, Prediction, Step};
use crate::scenario::{Action, Criterion, DraftOf, Lab, Rubric, Scenario, Work};
use crate::ui::address::link_with;
use crate::ui::file_menu::save_button;
use crate::ui::scorm::HandInToPlatform;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Field, Shared};

#[component]
pub fn HandIn() -> Html {
    let store = use_store();
    let scenario = &store.scenario;
    let link = use_memo(Shared(scenario.clone()), |scenario| scenario.hand_in_link());
    let link = match &*link {
        Ok(fragment) => html! { <Copyable label="Link to hand in" text={link_with(fragment)} /> },
        Err(cause) => html! { <p class="problem">{ cause.to_string() }</p> },
    };
    let work = scenario.work.clone();
    let sign = store.with(move |name| {
        Action::Work(Work {
            name,
            ..work.clone()
        })
    });
    let work = scenario.work.clone();
    let answer = store.with(move |answer| {
        Action::Work(Work {
            answer,
            ..work.clone()
        })
    });
    let by_hand = html! {
        <>
            { link }
            <div class="row">{ save_button(&store, "Save as a file", scenario) }</div>
        </>
    };
    let attempt = store.workbench.attempt.as_ref();
    let is_on_a_platform = attempt.is_some_and(|attempt| attempt.keeps(store.piece));
    html! {
        <>
            if is_on_a_platform && !scenario.work.name.is_empty() {
                <p>{ "The platform knows you as " }<b>{ &scenario.work.name }</b>{ "." }</p>
            } else {
                <Field label="Your name" value={scenario.work.name.clone()} onchange={sign} />
            }
            { reasons(scenario) }
            if asks_for_an_answer(scenario) {
                <Field label="Your answer" rows=4 value={scenario.work.answer.clone()} onchange={answer} />
            }
            <WhatIsMarked />
            if is_the_lab_marked(scenario) {
                <p class="hint">{ what_is_handed_in(scenario) }</p>
            }
            { unapplied(&store) }
            if is_on_a_platform {
                <HandInToPlatform {by_hand} />
            } else {
                <p class="hint">{ "Nothing is sent from here: give your instructor the link or the file." }</p>
                { by_hand }
            }
        </>
    }
}

/// The reasons that the student has given in a lesson, each under its question.
fn reasons(scenario: &Scenario) -> Html {
    let reason = |(step, prediction): (&Step, &Prediction)| match prediction {
        Prediction::Reason(reason) => {
            Some(html! { <p><b>{ &step.ask }</b>{ format!(" You wrote: “{reason}”") }</p> })
        }
        _ => None,
    };
    let answered = scenario.steps().iter().zip(&scenario.work.predictions);
    answered.filter_map(reason).collect()
}

/// A task with points asks for one only in its own text, or by giving points for writing that no
/// step asks for.
fn asks_for_an_answer(scenario: &Scenario) -> bool {
    let Some(task) = &scenario.task else {
        return true;
    };
    let asks_for_a_reason = task.steps.iter().any(|step| step.kind == Kind::Reason);
    let earns_points = |rubric: Rubric| rubric.counts(Criterion::Written) && !asks_for_a_reason;
    task.rubric().is_none_or(earns_points)
        || !task.text.is_empty()
        || !scenario.work.answer.is_empty()
}

fn is_the_lab_marked(scenario: &Scenario) -> bool {
    let task = scenario.task.as_ref();
    task.is_none_or(|task| task.rubric().is_none() || task.is_scored())
}

fn what_is_handed_in(scenario: &Scenario) -> String {
    let what = match &scenario.lab {
        Lab::Networks(lab) => {
            let shown = &lab.variants[scenario.view.networks.variant];
            format!("the variant on show, “{}”", shown.name)
        }
        Lab::Occam(lab) if lab.repair == Repair::Off => "your rules as they are written".into(),
        Lab::Occam(_) => "your rules as they are written. A change that OCCAM makes is among them \
            only once you press “Use OCCAM’s rules”"
            .into(),
    };
    format!("You hand in {what}.")
}

/// Warns of any text that has been typed but not applied, since no link or file holds it.
pub fn unapplied(store: &Store) -> Option<Html> {
    let warning = |of: &DraftOf| match of {
        DraftOf::Prediction(_) => format!(
            "Your answer to {of} has not been given yet, so it is left out of this. Go back and press the button beside it."
        ),
        _ => format!(
            "What you typed for {of} has not been applied, so it is left out of this. Go back and apply it first."
        ),
    };
    let warnings: Vec<String> = store.drafts.things().map(warning).collect();
    (!warnings.is_empty()).then(|| html! { <p class="problem">{ warnings.join(" ") }</p> })
}
