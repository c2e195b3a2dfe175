//! A task's points: the fields in which its author sets them, and what students are told.

use yew::prelude::*;

use super::changing;
use crate::scenario::{Action, Criterion, Lab, Notice, Scenario, Task};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Field, button};
use crate::words::marking::{how_it_is_scored, points, what_earns_points};
use crate::words::numbers::counted;

const NO_RUBRIC: &str = "Choose a kind of task above, and it comes with points. Without one, each \
    hand-in only gets its percentage of right answers.";

pub fn rubric_fields(store: &Store, task: &Task) -> Html {
    let Some(rubric) = task.rubric() else {
        return html! { <p class="hint">{ NO_RUBRIC }</p> };
    };
    let fields = task.possible_criteria().into_iter();
    let restore = changing(store, task, |task, _| task.rubric = None);
    html! {
        <fieldset class="task-section">
            <legend>{ format!("Points, {} in all", points(rubric.total())) }</legend>
            <div class="fields">{ for fields.map(|criterion| field(store, task, criterion)) }</div>
            if task.rubric.is_some() && task.usual_rubric().is_some() {
                <div class="row">{ button("quiet", "Go back to the usual points", restore) }</div>
            }
        </fieldset>
    }
}

fn field(store: &Store, task: &Task, criterion: Criterion) -> Html {
    let rubric = task.rubric().unwrap_or_default();
    let task = task.clone();
    let onchange = store.with(move |typed: String| {
        let typed = typed.trim();
        let Ok(most) = if typed.is_empty() { "0" } else { typed }.parse() else {
            let cause = format!("Points must be a whole number from 0 to 65,535, not “{typed}”.");
            return Action::Notify(Some(Notice::Refusal(cause)));
        };
        let chosen = Some(rubric.with(criterion, most));
        Action::Task(Some(Task {
            rubric: chosen.filter(|_| chosen != task.usual_rubric()),
            ..task.clone()
        }))
    });
    html! {
        <Field key={criterion.name()} is_numeric=true label={criterion.name()} hint={criterion.hint()}
            value={rubric.points(criterion).to_string()} {onchange} />
    }
}

/// Tells a student who is handing in what earns the points, and what they have left undone.
#[component]
pub fn WhatIsMarked() -> Html {
    let store = use_store();
    let scenario = &store.scenario;
    let Some((task, rubric)) = scenario
        .task
        .as_ref()
        .and_then(|it| Some((it, it.rubric()?)))
    else {
        return Html::default();
    };
    let is_unchanged = task.is_scored() && is_as_given(scenario);
    let is_unanswered = rubric.counts(Criterion::Written)
        && task.steps.is_empty()
        && scenario.work.answer.trim().is_empty();
    html! {
        <p>
            <b>{ what_earns_points(rubric, &scenario.lab) }</b>
            if task.is_scored() { { " " }{ how_it_is_scored(task, &scenario.lab) } }
            if !task.steps.is_empty() { { " " }{ progress(scenario) } }
            if is_unchanged { <span class="problem">{ " You haven’t changed anything yet." }</span> }
            if is_unanswered { <span class="problem">{ " You haven’t written an answer yet." }</span> }
        </p>
    }
}

/// Whether the hierarchies, or the rules, are still those that the task gave out.
fn is_as_given(work: &Scenario) -> bool {
    match (&work.lab, work.start.as_ref().map(|start| &start.lab)) {
        (Lab::Occam(own), Some(Lab::Occam(given))) => {
            own.rules == given.rules && own.kinds == given.kinds
        }
        (own, given) => given.is_none_or(|given| given == own),
    }
}

fn progress(work: &Scenario) -> Html {
    let finished = work.steps_finished();
    let steps = counted(work.steps().len() as u64, "step", "steps");
    html! {
        <span class={(finished < work.steps().len()).then_some("problem")}>
            { format!("You have finished {finished} of {steps}.") }
        </span>
    }
}
