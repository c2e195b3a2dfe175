//! The form in which an author sets a task: its kind, its words, its points and its switches.

mod rubric;
mod starting;
mod vetting;

use yew::prelude::*;

use crate::scenario::{Access, Action, Part, Preset, Task, lesson};
use crate::ui::modal::{Modal, ModalProps, OpenedModal};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Choice, Field, button, toggle};
use crate::words;
pub use rubric::WhatIsMarked;
pub use vetting::{IfDoable, NotYetDoable};

const ABOUT_SWITCHES: &str = "The students’ copy holds all that the task needs to run, so hiding and \
    locking guide students and protect nothing. Marking is safe all the same: it reruns their work \
    on your own copy, so save that.";

#[component]
pub fn Description() -> Html {
    let store = use_store();
    let scenario = &store.scenario;
    let about = scenario.about.clone();
    let retitle = store.with(move |title| Action::Describe {
        title,
        about: about.clone(),
    });
    let title = scenario.title.clone();
    let introduce = store.with(move |about| Action::Describe {
        title: title.clone(),
        about,
    });
    html! {
        <>
            <Field label="Title" value={scenario.title.clone()} onchange={retitle} />
            <Field label="Introduction, which students see too" rows=2
                value={scenario.about.clone()} onchange={introduce} />
        </>
    }
}

#[component]
pub fn TaskForm(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let obstacles = vetting::use_obstacles();
    let scenario = &store.scenario;
    let task = scenario.at_start().authors_task();
    let rewrite = changing(&store, &task, |task, text| task.text = text);
    let share = {
        let (task, modal) = (task.clone(), modal.setter());
        store.with(move |_| {
            modal.set(Some(Modal::SHARE));
            Action::Task(Some(task.clone()))
        })
    };
    let presets = scenario.lab.presets().iter();
    let parts = scenario.lab.parts().iter();
    let is_a_lesson = task.preset == Some(Preset::FollowALesson) || !task.steps.is_empty();
    html! {
        <>
            <div class="presets" role="group" aria-label="Kind of task">
                { for presets.map(|&preset| preset_button(preset, &store, &task, modal)) }
            </div>
            <Description />
            <Field label="Task text" rows=2 value={task.text.clone()} onchange={rewrite} />
            if is_a_lesson { { lesson_row(&store, &task, modal) } }
            { starting::starting_point(&store, &task) }
            { rubric::rubric_fields(&store, &task) }
            <details class="switches">
                <summary>{ "Hide or lock parts of the page" }</summary>
                <div class="parts">{ for parts.map(|&part| access_to(part, &store, &task)) }</div>
                <p class="hint">{ ABOUT_SWITCHES }</p>
            </details>
            <div class="task-actions">
                <div role="status">{ vetting::listed(obstacles.as_deref().unwrap_or_default()) }</div>
                <div class="row">
                    { button("primary", "Share the task", share) }
                    if scenario.task.is_some() {
                        { button("quiet", "Remove the task", store.on(Action::Task(None))) }
                    }
                </div>
            </div>
        </>
    }
}

/// A callback that sets the task as it is after a `change`.
fn changing<T: 'static>(
    store: &Store,
    task: &Task,
    change: impl Fn(&mut Task, T) + 'static,
) -> Callback<T> {
    let task = task.clone();
    store.with(move |value| {
        let mut changed = task.clone();
        change(&mut changed, value);
        Action::Task(Some(changed))
    })
}

fn preset_button(preset: Preset, store: &Store, task: &Task, modal: &OpenedModal) -> Html {
    let is_chosen = task.preset == Some(preset);
    let has_to_be_written = preset == Preset::FollowALesson && task.steps.is_empty();
    let write = write_the_lesson(store, modal);
    let store = store.clone();
    let choose = Callback::from(move |click| {
        // Choosing it again would lose the author's switches and points.
        if !is_chosen {
            store.act(Action::Task(Some(
                store.scenario.at_start().task_from(preset),
            )));
        }
        if has_to_be_written {
            write.emit(click);
        }
    });
    let content = html! { <><b>{ preset.name() }</b>{ " " }<small>{ preset.summary() }</small></> };
    toggle(is_chosen, content, choose)
}

fn write_the_lesson(store: &Store, modal: &OpenedModal) -> Callback<MouseEvent> {
    let modal = modal.setter();
    store.with(move |_| {
        modal.set(None);
        Action::Lesson(lesson::Action::Write)
    })
}

fn lesson_row(store: &Store, task: &Task, modal: &OpenedModal) -> Html {
    let steps = words::numbers::counted(task.steps.len() as u64, "step", "steps");
    html! {
        <div class="row">
            <span class="spacer">{ format!("The lesson has {steps}.") }</span>
            { button("", "Edit the lesson", write_the_lesson(store, modal)) }
        </div>
    }
}

fn access_to(part: Part, store: &Store, task: &Task) -> Html {
    let possible = part.possible_access();
    let name = |access: &Access| match access {
        Access::Open => "Open".to_owned(),
        Access::Hidden => "Hidden".to_owned(),
        Access::Locked => "Locked".to_owned(),
    };
    let options: Vec<String> = possible.iter().map(name).collect();
    let chosen = possible
        .iter()
        .position(|&access| access == task.access(part));
    let task = task.clone();
    let onchange = store
        .with(move |chosen: usize| Action::Task(Some(task.with_access(part, possible[chosen]))));
    let label = words::scenario::part(part, &store.scenario.lab);
    html! { <Choice {label} {options} chosen={chosen.unwrap_or(0)} {onchange} /> }
}
