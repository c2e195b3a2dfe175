//! The step of a lesson that is on show: predict, act, and hear what the run showed.

use std::rc::Rc;

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::scenario::Action;
use crate::scenario::lesson::{self, Choice, Finding, Prediction, Step};
use crate::ui::guide::Glossed;
use crate::ui::holding::{use_held, use_holding};
use crate::ui::run::{Status, use_progress};
use crate::ui::store::use_store;
use crate::ui::widgets::{Shared, button};

/// How far the student has got with a step.
enum Stage<'a> {
    Predict,
    Act {
        predicted: &'a Choice,
    },
    /// The lecturer is holding the result back.
    Held {
        predicted: &'a Choice,
    },
    Result {
        is_right: bool,
        finding: &'a Finding,
    },
}

impl Stage<'_> {
    fn name(&self, is_last_step: bool) -> &'static str {
        match self {
            Self::Predict => "Predict",
            Self::Act { .. } => "Try it",
            Self::Result { .. } if is_last_step => "The end",
            Self::Held { .. } | Self::Result { .. } => "Result",
        }
    }

    fn words(&self, step: &Step, lab: &crate::scenario::Lab) -> Html {
        let recalled = |predicted: &Choice| format!("You predicted: {}.", predicted.text);
        let (lead, rest) = match self {
            Self::Predict => ("", step.ask.clone()),
            Self::Act { predicted } => (step.act.as_str(), recalled(predicted)),
            Self::Held { predicted } => ("The result is held back.", recalled(predicted)),
            Self::Result { is_right, finding } => {
                let lead = if *is_right {
                    "As you predicted."
                } else {
                    "Not what you predicted."
                };
                (
                    lead,
                    format!(
                        "{} {}",
                        crate::words::lesson::result(finding, None, lab),
                        step.moral
                    ),
                )
            }
        };
        html! { <><b>{ lead }</b>{ " " }<Glossed text={rest} /></> }
    }
}

/// What came of a step, once the student has done what it asks.
#[hook]
fn use_finding(step: Option<&Step>) -> Rc<Option<Finding>> {
    let scenario = Shared(use_store().scenario.clone());
    let results = use_progress().finished().cloned();
    use_memo((scenario, results), |(scenario, results)| {
        let run = results
            .as_ref()
            .map(|results| (results.plan(), &results.curves[..]));
        step?.finding(scenario, run)
    })
}

#[component]
pub fn Lesson() -> Html {
    let store = use_store();
    let card = use_node_ref();
    let work = &store.scenario.work;
    let steps = store
        .scenario
        .task
        .as_ref()
        .map_or(&[][..], |task| &task.steps);
    let place = work
        .step
        .min(work.predictions.len())
        .min(steps.len().saturating_sub(1));
    let step = steps.get(place);
    let predicted = step.and_then(|step| match work.predictions.get(place)? {
        Prediction::Choice(chosen) => step.choices.get(*chosen),
        _ => None,
    });
    let finding = use_finding(step.filter(|_| predicted.is_some()));
    let is_held = use_held((store.piece, place, finding.is_some()));
    let is_run_held = use_progress().status == Status::Held;
    let reveal = use_holding().reveal();
    let Some(step) = step else {
        return Html::default();
    };

    let stage = match (predicted, &*finding) {
        (None, _) => Stage::Predict,
        (Some(predicted), None) if is_run_held && step.is_done_in(&store.scenario) => {
            Stage::Held { predicted }
        }
        (Some(predicted), None) => Stage::Act { predicted },
        // A run holds its own results back. The outcome of presenting cases is held here.
        (Some(predicted), Some(_)) if is_held && !step.present.is_empty() => {
            Stage::Held { predicted }
        }
        (Some(predicted), Some(finding)) => Stage::Result {
            is_right: Some(predicted.when) == finding.outcome(),
            finding,
        },
    };
    // Each button gives way to the next stage, so the keyboard's focus moves to the card.
    let control = |class: &'static str, label: &str, onclick: Callback<MouseEvent>| {
        let card = card.clone();
        let onclick = onclick.reform(move |click| {
            if let Some(card) = card.cast::<HtmlElement>() {
                _ = card.focus();
            }
            click
        });
        button(class, label, onclick)
    };
    let choice = |(number, choice): (usize, &Choice)| {
        control(
            "",
            &choice.text,
            store.on(Action::Lesson(lesson::Action::Predict(Prediction::Choice(
                number,
            )))),
        )
    };
    let is_last_step = place + 1 == steps.len();
    let controls = match stage {
        Stage::Predict => step.choices.iter().enumerate().map(choice).collect(),
        Stage::Act { .. } if step.is_scripted() => control(
            "",
            "Do it for me",
            store.on(Action::Perform(Box::new(step.clone()))),
        ),
        Stage::Held { .. } => control("leading", "Reveal the result", reveal),
        Stage::Result { .. } if !is_last_step => control(
            "leading",
            "Next question",
            store.on(Action::Lesson(lesson::Action::Next)),
        ),
        Stage::Act { .. } | Stage::Result { .. } => Html::default(),
    };
    html! {
        <section ref={card} class="task lesson" aria-label="Lesson" tabindex="-1">
            <span class="lesson-stage">
                <b>{ stage.name(is_last_step) }</b>{ " " }
                <small>{ format!("{} of {}", place + 1, steps.len()) }</small>
            </span>
            <p role="status">{ stage.words(step, &store.scenario.lab) }</p>
            <div class="row">{ controls }</div>
        </section>
    }
}
