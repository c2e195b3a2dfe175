//! What stands above the lab: the title, with the introduction, the task or the lesson.

use yew::prelude::*;

use super::lesson::Lesson;
use crate::scenario::{Action, Lab, Task};
use crate::ui::guide::Glossed;
use crate::ui::modal::{Modal, ModalProps};
use crate::ui::store::use_store;
use crate::ui::widgets::{button, set};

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
                <p class="about"><Glossed text={scenario.about.clone()} /></p>
                { task.map(actions) }
            </div>
            { task.and_then(task_text) }
            { missing_cases(&scenario.lab) }
            if task.is_some_and(|task| !task.steps.is_empty()) {
                <Lesson />
            }
        </>
    }
}

fn task_text(task: &Task) -> Option<Html> {
    (task.is_authors_copy || !task.text.is_empty()).then(|| {
        html! {
            <p class="task">
                if task.is_authors_copy {
                    <b>{ "This is your own copy of a task. Share gives the students’ copy. " }</b>
                }
                { &task.text }
            </p>
        }
    })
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
