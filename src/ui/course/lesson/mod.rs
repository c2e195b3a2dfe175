//! Lessons in the page: the student's card, the author's editor, and the preview between them.

mod answer;
mod card;
mod editor;
mod key;
pub mod picking;
pub mod sketching;

use yew::prelude::*;

use crate::scenario::lesson::{self, Prediction};
use crate::scenario::{Action, DraftOf, Origin};
use crate::ui::modal::ModalProps;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::button;
use crate::words::numbers::counted;
use card::Card;
use editor::Editor;
pub use key::use_answer_key;

#[component]
pub fn Lesson(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let scenario = &store.scenario;
    html! {
        <>
            if store.origin == Origin::Preview { { preview_bar(&store) } }
            if scenario.is_writing_a_lesson() {
                <Editor />
            } else if scenario.lesson_step().is_some() {
                <Card modal={modal.clone()} />
            } else if !scenario.steps().is_empty() {
                <Summary />
            }
        </>
    }
}

fn preview_bar(store: &Store) -> Html {
    html! {
        <div class="work-bar preview-bar">
            <p>{ "This is the task as students get it. Nothing that you do here is kept." }</p>
            { button("leading", "End the preview", store.on(Action::EndPreview)) }
        </div>
    }
}

/// What the author sees of a lesson while the editor is closed.
#[component]
fn Summary() -> Html {
    let store = use_store();
    let steps = counted(store.scenario.steps().len() as u64, "step", "steps");
    let problem = use_answer_key().problems().into_iter().next();
    html! {
        <section class="work-bar lesson-summary" aria-label="Lesson">
            <p>
                { format!("This lesson has {steps}, and starts from the lab as it is now. ") }
                if let Some(problem) = problem { <span class="problem">{ problem.to_string() }</span> }
            </p>
            { button("", "Edit the lesson", store.on(Action::Lesson(lesson::Action::Write))) }
            { button("", "Preview as a student", store.on(Action::Preview)) }
        </section>
    }
}

/// The answer that a student is working on, and has not yet given.
fn tentative(store: &Store) -> Option<Prediction> {
    store.scenario.open_question()?;
    serde_json::from_str(store.drafts.get(&draft_of(store))?).ok()
}

/// Keeps such an answer with the work, where it survives a reload.
fn consider(store: &Store, prediction: Option<Prediction>) {
    let text = prediction.and_then(|it| serde_json::to_string(&it).ok());
    store.act(Action::Draft(draft_of(store), text));
}

fn draft_of(store: &Store) -> DraftOf {
    DraftOf::Prediction(store.scenario.lesson_place())
}
