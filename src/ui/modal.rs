//! The dialogs that the header and the banner open, one at a time.

use yew::prelude::*;

use super::course::{Description, HandIn, IfDoable, Share, TaskForm, Way};
use super::guide::Guide;
use super::saved_work::Forget;
use super::widgets::{Dialog, set};

#[derive(Clone, Copy, PartialEq)]
pub enum Modal {
    Share(Way),
    Title,
    Task,
    HandIn,
    Marking,
    Forget,
    Guide,
    /// OCCAM's import of cases.
    OwnCases,
}

impl Modal {
    pub const SHARE: Self = Self::Share(Way::Link);
}

/// The dialog that is open, if one is.
pub type OpenedModal = UseStateHandle<Option<Modal>>;

#[hook]
pub fn use_modal() -> OpenedModal {
    use_context().expect("the shell provides it to the lab")
}

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub modal: OpenedModal,
}

#[component]
pub fn OpenModal(ModalProps { modal }: &ModalProps) -> Html {
    let (title, content) = match **modal {
        Some(Modal::Share(way)) => (
            "Share",
            html! {
                <IfDoable modal={modal.clone()}><Share {way} modal={modal.clone()} /></IfDoable>
            },
        ),
        Some(Modal::Title) => ("Title and introduction", html! { <Description /> }),
        Some(Modal::Task) => ("Set a task", html! { <TaskForm modal={modal.clone()} /> }),
        Some(Modal::HandIn) => ("Hand in", html! { <HandIn /> }),
        Some(Modal::Forget) => (
            "Forget your work?",
            html! { <Forget ondone={set(modal, None)} /> },
        ),
        Some(Modal::Guide) => ("How it works", html! { <Guide /> }),
        // Marking draws its own dialog, since its table outlives that. So does OCCAM's lab.
        Some(Modal::Marking | Modal::OwnCases) | None => return Html::default(),
    };
    html! {
        <div>
            <Dialog key={title} {title} class="broad" onclose={set(modal, None)}>{ content }</Dialog>
        </div>
    }
}
