//! What stands above the lab: the title, with the introduction, the task or the lesson.

use yew::prelude::*;

use super::lesson::Lesson;
use super::task::NotYetDoable;
use crate::scenario::{Action, Lab, Scenario, Task};
use crate::ui::guide::Glossed;
use crate::ui::modal::{Modal, ModalProps};
use crate::ui::store::use_store;
use crate::ui::widgets::{button, set};
use crate::words::marking::{HOW_TO_GROUP_COLUMNS, what_earns_points};

#[component]
pub fn Banner(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let scenario = &store.scenario;
    // A hand-in or a trial on show is no place to work on the task.
    let task = scenario.task.as_ref().filter(|_| !store.origin.is_aside());
    let actions = |task: &Task| {
        html! {
            <div class="row">
                if task.is_authors_copy {
                    if task.steps.is_empty() && !scenario.is_writing_a_lesson() {
                        { button("quiet", "Preview as a student", store.on(Action::Preview)) }
                    }
                    { button("", "Edit the task", set(modal, Some(Modal::Task))) }
                    { button("", "Share the task", set(modal, Some(Modal::SHARE))) }
                } else {
                    { button("quiet", "Reset to the task", store.on(Action::Reset)) }
                    { button("", "Hand in", set(modal, Some(Modal::HandIn))) }
                }
            </div>
        }
    };
    html! {
        <>
            <div class={classes!("intro", task.map(|_| "tasked"))}>
                <h1>{ if scenario.title.is_empty() { "Untitled" } else { &scenario.title } }</h1>
                <p class="about">
                    <Glossed text={scenario.about.clone()} />
                    { task.filter(|task| !has_a_paragraph(task)).and_then(|task| worth(task, &scenario.lab)) }
                </p>
                { task.map(actions) }
            </div>
            { task.and_then(|task| task_text(task, scenario)) }
            if task.is_some_and(|task| task.is_authors_copy) && !scenario.is_writing_a_lesson() {
                <NotYetDoable />
            }
            { missing_cases(&scenario.lab) }
            if task.is_some() {
                <Lesson modal={modal.clone()} />
            }
        </>
    }
}

fn instruction(task: &Task) -> &str {
    match task.preset {
        Some(preset) if task.text.is_empty() && task.steps.is_empty() => preset.instruction(),
        _ => &task.text,
    }
}

/// A lesson needs its room, so with no text of its own it has no paragraph.
fn has_a_paragraph(task: &Task) -> bool {
    task.is_authors_copy || !instruction(task).is_empty()
}

fn task_text(task: &Task, scenario: &Scenario) -> Option<Html> {
    let groups_columns =
        matches!(&scenario.lab, Lab::Networks(lab) if task.has_students_group_columns(lab));
    (has_a_paragraph(task) && !scenario.is_writing_a_lesson()).then(|| {
        html! {
            <p class="task">
                if task.is_authors_copy {
                    <b>{ "This is your own copy of a task. Share gives the students’ copy. " }</b>
                }
                { instruction(task) }
                if groups_columns && !task.is_authors_copy { { " " }{ HOW_TO_GROUP_COLUMNS } }
                { worth(task, &scenario.lab) }
            </p>
        }
    })
}

fn worth(task: &Task, lab: &Lab) -> Option<Html> {
    let mut sentence = what_earns_points(task.rubric()?, lab);
    if task.is_authors_copy {
        sentence = format!("Students are told: “{sentence}”");
    }
    Some(html! { <span class="worth">{ " " }{ sentence }</span> })
}

fn missing_cases(lab: &Lab) -> Option<Html> {
    let Lab::Occam(lab) = lab else { return None };
    let request = format!(
        "This scenario runs on the cases of {}, which its link leaves out. Import them with “Use your own data”.",
        lab.source
    );
    lab.awaits_cases()
        .then(|| html! { <p class="task">{ request }</p> })
}
