//! Hands the keyboard's focus to a control that is about to be drawn.

use std::cell::Cell;

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::ui::occam::focus::bring_into_view;

thread_local! {
    /// The selector of what is to get the focus.
    static WANTED: Cell<Option<String>> = const { Cell::new(None) };
}

/// Only for what the user has just asked for.
pub fn focus_soon(selector: String) {
    WANTED.set(Some(selector));
}

/// Gives the focus once the component has drawn what wants it. A field's text is selected.
#[hook]
pub fn use_focus() {
    use_effect(|| {
        let Some(selector) = WANTED.take() else {
            return;
        };
        let Ok(Some(element)) = document().query_selector(&selector) else {
            return WANTED.set(Some(selector));
        };
        let _ = element.unchecked_ref::<HtmlElement>().focus();
        if let Some(field) = element.dyn_ref::<HtmlInputElement>() {
            field.select();
        }
        if let Ok(Some(panel)) = element.closest(".edit-panel") {
            bring_into_view(&panel);
        }
    });
}
