//! What a node depends on: a row for each child, and buttons to add more.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::NodeProps;
use crate::networks::{Id, TargetEdit};
use crate::ui::networks::edit_target;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Field, Icon, button, icon_button, use_pages};

const CHILDREN_PER_PAGE: usize = 12;

#[component]
pub fn Children(node: &NodeProps) -> Html {
    let store = use_store();
    let children = &node.model.target[node.id].children;
    let (shown, pager) = use_pages(children.len(), CHILDREN_PER_PAGE);
    let is_last_page = shown.end == children.len();
    let list = use_node_ref();
    let has_added = use_mut_ref(|| false);
    {
        let list = list.clone();
        let has_added = has_added.clone();
        use_effect_with(children.len(), move |_| {
            if has_added.replace(false) && is_last_page {
                start_typing_last_name(&list);
            }
        });
    }
    let add = |edit: TargetEdit| {
        let has_added = has_added.clone();
        store.with(move |_| {
            has_added.replace(true);
            edit_target(edit.clone())
        })
    };
    html! {
        <section>
            <h2>{ "What it depends on" }</h2>
            if children.is_empty() && node.is_over_file() {
                <p class="hint">{ "Nothing. If this column sums up others, drag them onto it, and it becomes a concept." }</p>
            } else if children.is_empty() {
                <p class="hint">{ "Nothing. Add something here, and this input becomes a concept." }</p>
            }
            <div class="children" ref={list}>
                { for children[shown].iter().map(|&child| row(&store, node, child)) }
            </div>
            { pager }
            if !node.is_over_file() {
                <div class="row">
                    { button("", "Add an input", add(TargetEdit::AddChild(node.name()))) }
                    { button("", "Add a concept", add(TargetEdit::AddConcept(node.name()))) }
                </div>
            }
        </section>
    }
}

fn row(store: &Store, node: &NodeProps, child: Id) -> Html {
    let name = node.name_of(child);
    let is_concept = !node.model.target[child].is_input();
    html! {
        <div class={classes!("child", is_concept.then_some("concept"))}>
            <Field label={format!("Name of {name}")} value={name.clone()} onchange={node.rename(store, child)} />
            <Field label={format!("Values of {name}")} value={node.values_of(child)} onchange={node.set_values(store, child)} />
            { icon_button(Icon::Right, &format!("Edit {name}"), node.select(child)) }
        </div>
    }
}

/// Selects the made-up name of the child that has just been added, to be typed over.
fn start_typing_last_name(list: &NodeRef) -> Option<()> {
    let row = list.cast::<Element>()?.last_element_child()?;
    let field: HtmlInputElement = row.query_selector("input").ok()??.unchecked_into();
    field.focus().ok()?;
    field.select();
    Some(())
}
