//! Menus and dialogs.

use gloo::events::EventListener;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::{Icon, commit_typing, icon_button, set};

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: AttrValue,
    /// Shows only the arrow, and keeps the label for screen readers.
    #[prop_or_default]
    pub bare: bool,
    pub children: Html,
}

/// A button that opens a list of buttons. A choice, a click elsewhere or Escape closes it.
#[component]
pub fn Menu(
    MenuProps {
        label,
        bare,
        children,
    }: &MenuProps,
) -> Html {
    let is_open = use_state_eq(|| false);
    let opener = use_node_ref();
    // A memo, so that the listeners are in place before the next event.
    use_memo(*is_open, |&is_listening| {
        let listen = |kind: &'static str| {
            let is_open = is_open.setter();
            let opener = opener.clone();
            EventListener::new(&document(), kind, move |event| {
                if let Some(opener) = opener.cast::<HtmlElement>()
                    && closes_the_menu(event, &opener)
                {
                    is_open.set(false);
                }
            })
        };
        is_listening.then(|| ["click", "change", "keydown", "focusin"].map(listen))
    });
    let onclick = set(&is_open, !*is_open);
    html! {
        <div class="menu">
            <button ref={opener} type="button" class="quiet" aria-expanded={is_open.to_string()} aria-label={bare.then(|| label.clone())} {onclick}>
                if !bare { { label } }
            </button>
            if *is_open {
                <div>{ children.clone() }</div>
            }
        </div>
    }
}

/// Whether an event closes the menu under a button. If it came from inside, the button takes the focus.
fn closes_the_menu(event: &Event, opener: &HtmlElement) -> bool {
    let Some(target) = event.target_dyn_into::<Element>() else {
        return false;
    };
    let is_inside = opener
        .parent_element()
        .is_some_and(|menu| menu.contains(Some(&target)));
    let is_file_button = matches!(target.closest(".file"), Ok(Some(_)));
    let closes = match event.type_().as_str() {
        "keydown" => event
            .dyn_ref()
            .is_some_and(|press: &KeyboardEvent| press.key() == "Escape"),
        "focusin" => !is_inside,
        // A file button has to outlive its click, until a file has been chosen.
        kind if is_file_button => kind == "change",
        _ => !opener.contains(Some(&target)),
    };
    if closes && is_inside {
        _ = opener.focus();
    }
    closes
}

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    pub onclose: Callback<()>,
    pub children: Html,
    #[prop_or_default]
    pub class: &'static str,
}

/// Told of the place for notices in each dialog that opens, and of None when one goes.
#[derive(Clone, PartialEq)]
pub struct DialogsChanged(pub Callback<Option<Element>>);

/// A modal dialog, open for as long as it is on the page.
#[component]
pub fn Dialog(
    DialogProps {
        title,
        onclose,
        children,
        class,
    }: &DialogProps,
) -> Html {
    let node = use_node_ref();
    let DialogsChanged(changed) = use_context().expect("the notices follow the dialogs");
    let notices = use_node_ref();
    let slot = notices.clone();
    let dialog = node.clone();
    use_effect_with((), move |()| {
        let opener = document().active_element();
        if let Some(dialog) = dialog.cast::<HtmlDialogElement>() {
            _ = dialog.show_modal();
        }
        changed.emit(slot.cast());
        let element = dialog.cast::<HtmlDialogElement>();
        move || {
            // It is still on the page at this moment, and would keep the focus to itself.
            if let Some(element) = element {
                element.close();
            }
            if let Some(opener) = opener {
                _ = opener.unchecked_into::<HtmlElement>().focus();
            }
            changed.emit(None);
        }
    });
    let oncancel = Callback::from(|_| drop(commit_typing()));
    let dialog = node.clone();
    let close = Callback::from(move |_| {
        if let Some(dialog) = dialog.cast::<HtmlDialogElement>() {
            dialog.close();
        }
    });
    html! {
        <dialog ref={node} class={*class} aria-label={title.clone()} {oncancel} onclose={onclose.reform(|_| ())}>
            <div class="row">
                <h2>{ title }</h2>
                { icon_button(Icon::Close, "Close", close) }
            </div>
            { children.clone() }
            <div ref={notices} class="notices" />
        </dialog>
    }
}
