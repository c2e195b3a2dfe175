//! Keeps the first click after typing from being lost.
//!
//! Pressing a button takes the focus from a field, which commits its text. If that brings a hint
//! or a new row, the button has moved by the time that it is released, and no click comes. So the
//! field keeps the focus until the click, and gives it up just before the button is told.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

const FIELDS: &str = "textarea, input[type=text]";
const CLICKED: &str =
    "button, [role=button], summary, a[href], label.check, input[type=checkbox], input[type=radio]";

pub fn keep_clicks_after_typing() {
    let before_all_others = EventListenerOptions {
        phase: EventListenerPhase::Capture,
        passive: false,
    };
    let hold_the_focus = |event: &Event| {
        if clicked_while_typing(event).is_some() {
            event.prevent_default();
        }
    };
    let pass_the_focus = |event: &Event| {
        // Enter in a field clicks the button that submits its form, with no pointer.
        let is_by_pointer = event.unchecked_ref::<web_sys::UiEvent>().detail() > 0;
        if let Some(control) = clicked_while_typing(event).filter(|_| is_by_pointer) {
            super::commit_typing();
            let _ = control.focus();
        }
    };
    EventListener::new_with_options(&window(), "mousedown", before_all_others, hold_the_focus)
        .forget();
    EventListener::new_with_options(&window(), "click", before_all_others, pass_the_focus).forget();
}

fn clicked_while_typing(event: &Event) -> Option<HtmlElement> {
    if !document().active_element()?.matches(FIELDS).ok()? {
        return None;
    }
    let target: Element = event.target()?.dyn_into().ok()?;
    target.closest(CLICKED).ok()??.dyn_into().ok()
}
