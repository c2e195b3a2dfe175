//! The bar across the top: the two labs, examples, undo and redo, files, sharing and help.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document_element, window};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::file_menu::FileMenu;
use super::holding::use_holding;
use super::modal::{Modal, ModalProps, OpenedModal};
use super::store::{Store, use_store};
use super::widgets::{Icon, Menu, button, icon_button_if, set, toggle, use_switch};
use crate::networks::{self, Panel};
use crate::scenario::examples::{EXAMPLES, Example};
use crate::scenario::{Action, Lab, Origin, Part, Scenario, lesson};

#[component]
pub fn Header(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let large = use_switch("large");
    let holding = use_holding().switch;
    // On a phone, most of the bar is folded into one menu.
    let is_unfolded = use_state_eq(|| false);
    let fold = is_unfolded.setter();
    let is_writing = store.scenario.is_writing_a_lesson();
    use_effect_with((store.piece, **modal, is_writing), move |_| fold.set(false));
    use_undo_keys(&store);
    use_effect_with(*large, |&large| {
        _ = document_element().toggle_attribute_with_force("data-large", large)
    });
    let may_roam = store.scenario.shows(Part::Examples);
    html! {
        <header class="bar">
            <span class="brand">{ Icon::Fault.svg() }<span>{ "Faultline" }</span></span>
            if may_roam { <Labs /> }
            <span class="spacer" />
            <button type="button" class="quiet square unfold" aria-label="Menu" aria-expanded={is_unfolded.to_string()}
                onclick={set(&is_unfolded, !*is_unfolded)}>
                { Icon::Menu.svg() }
            </button>
            <div class={classes!("menus", is_unfolded.then_some("unfolded"))}>
                { icon_button_if(store.can_undo(), Icon::Undo, "Undo", store.on(Action::Undo)) }
                { icon_button_if(store.can_redo(), Icon::Redo, "Redo", store.on(Action::Redo)) }
                if may_roam { <Menu label="Examples"><Examples /></Menu> }
                { own_data_button(&store, modal).unwrap_or_default() }
                <Menu label="File"><FileMenu modal={modal.clone()} /></Menu>
                <Menu label="Teach">
                    { toggle(*large, "Large type".into(), set(&large, !*large)) }
                    { toggle(*holding, "Hold results until revealed".into(), set(&holding, !*holding)) }
                    { homework_buttons(&store, modal) }
                </Menu>
                { button("quiet", "Share", set(modal, Some(Modal::SHARE))) }
            </div>
            <button type="button" class="help" onclick={set(modal, Some(Modal::Guide))}>
                { Icon::Help.svg() }<span>{ "How it works" }</span>
            </button>
        </header>
    }
}

fn homework_buttons(store: &Store, modal: &OpenedModal) -> Html {
    // In a package these would replace the student's task, or keep marks for the next to see.
    if store.platform.is_some() {
        return Html::default();
    }
    let is_the_teachers = matches!(store.origin, Origin::Preview | Origin::HandIn);
    if store.scenario.is_a_puzzle_for_students() && !is_the_teachers {
        let advice =
            "This is the students’ copy. To change or mark the task, open your own copy from File.";
        return html! { <p class="hint">{ advice }</p> };
    }
    html! {
        <>
            { button("", "Set a task…", set_a_task(store, modal)) }
            { button("", "Write a lesson", store.on(Action::Lesson(lesson::Action::Write))) }
            { button("", "Mark hand-ins…", set(modal, Some(Modal::Marking))) }
        </>
    }
}

/// Opens the form on the author's own copy, and never on a student's work or a preview of that.
fn set_a_task(store: &Store, modal: &OpenedModal) -> Callback<MouseEvent> {
    let store = store.clone();
    let modal = modal.setter();
    Callback::from(move |_| {
        if store.origin == Origin::Preview {
            store.act(Action::EndPreview);
        } else if store.scenario.assigned().is_some() {
            store.act(Action::Task(store.scenario.own_copy().task));
        }
        modal.set(Some(Modal::Task));
    })
}

/// Leads to the lab's import, unless a task fixes its data. A narrow bar shortens the label.
fn own_data_button(store: &Store, modal: &OpenedModal) -> Option<Html> {
    let scenario = &store.scenario;
    let onclick = match scenario.lab {
        Lab::Networks(_) if scenario.allows(Part::World) => {
            let view = networks::View {
                panel: Some(Panel::Data),
                ..scenario.view.networks
            };
            store.on(Action::View(view.into()))
        }
        Lab::Occam(_) if scenario.allows(Part::Cases) => set(modal, Some(Modal::OwnCases)),
        _ => return None,
    };
    Some(html! {
        <button type="button" class="quiet own-data" aria-label="Use your own data" {onclick}>
            <span>{ "Use your " }</span>{ "own data" }
        </button>
    })
}

/// Switches labs. Each comes back as it was left.
#[component]
fn Labs() -> Html {
    let store = use_store();
    let tab = |label: &str, lab: &'static str, example: &'static str| {
        let is_on_show = store.scenario.lab.name() == lab;
        let workbench = store.workbench.clone();
        let onclick = Callback::from(move |_| {
            if !is_on_show {
                workbench.switch_labs(lab, example);
            }
        });
        toggle(is_on_show, label.into(), onclick)
    };
    html! {
        <nav class="segments" aria-label="Labs">
            { tab("Networks", "networks", "loan") }
            { tab("OCCAM", "occam", "grain-embargo") }
        </nav>
    }
}

#[component]
fn Examples() -> Html {
    let store = use_store();
    let all = use_memo((), |()| {
        EXAMPLES.iter().map(Example::scenario).collect::<Vec<_>>()
    });
    let blank = Scenario::new(match store.scenario.lab {
        Lab::Networks(_) => Lab::Networks(Rc::new(crate::networks::Lab::blank())),
        Lab::Occam(_) => Lab::Occam(Rc::default()),
    });
    let in_this_lab = all
        .iter()
        .filter(|example| example.lab.name() == blank.lab.name());
    let (lessons, examples): (Vec<&Scenario>, Vec<&Scenario>) =
        in_this_lab.partition(|example| example.task.is_some());
    let open = |scenario: &Scenario| store.on(Action::Open(Origin::User, scenario.clone().into()));
    let item = |example: &Scenario| button("", &example.title, open(example));
    html! {
        <>
            { for examples.into_iter().map(item) }
            { button("", "Start from nothing", open(&blank)) }
            <h2>{ "Lessons" }</h2>
            { for lessons.into_iter().map(item) }
        </>
    }
}

#[hook]
fn use_undo_keys(store: &Store) {
    let store = store.clone();
    use_effect_with((), move |()| {
        let on_key = move |event: &Event| {
            if let Some(action) = event.dyn_ref().and_then(undo_or_redo) {
                event.prevent_default();
                store.act(action);
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&window(), "keydown", options, on_key);
        move || drop(listener)
    });
}

/// Ctrl+Z and its kin, except in text fields, which have an undo of their own.
fn undo_or_redo(press: &KeyboardEvent) -> Option<Action> {
    let target = press.target_dyn_into::<Element>();
    let is_typing = target.is_some_and(|target| target.matches("input, textarea") == Ok(true));
    if is_typing || !(press.ctrl_key() || press.meta_key()) {
        return None;
    }
    match press.key().to_lowercase().as_str() {
        "z" if !press.shift_key() => Some(Action::Undo),
        "z" | "y" => Some(Action::Redo),
        _ => None,
    }
}
