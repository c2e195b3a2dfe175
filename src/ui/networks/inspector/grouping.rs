//! Makes a concept over a file's columns, by grouping some of a node's children.

use yew::prelude::*;

use super::NodeProps;
use crate::networks::TargetEdit;
use crate::ui::networks::edit_target;
use crate::ui::store::use_store;
use crate::ui::widgets::{Field, checkbox};

/// A concept sums up at least this many nodes.
pub const SMALLEST_GROUP: usize = 2;

/// Give it a new key when the node's children change, so that it starts afresh.
#[component]
pub fn Grouping(node: &NodeProps) -> Html {
    let store = use_store();
    let ticked = use_state(Vec::<String>::new);
    let name = use_state(String::new);
    let children = node.model.target[node.id].children.iter();
    let mut names: Vec<String> = children.map(|&child| node.name_of(child)).collect();
    let boxes: Html = names.iter().map(|name| tick_box(name, &ticked)).collect();
    names.retain(|name| ticked.contains(name));
    let is_too_small = names.len() < SMALLEST_GROUP;
    let group = store.on(edit_target(TargetEdit::Group {
        parent: node.name(),
        children: names,
        name: (*name).clone(),
    }));
    let setter = name.setter();
    html! {
        <section class="grouping">
            <h2>{ "Add a concept" }</h2>
            <p class="hint">{ "Tick two or more that belong together. The learner works out a concept that sums them up." }</p>
            <div class="ticks" role="group" aria-label="What the new concept sums up">{ boxes }</div>
            <div class="row">
                <Field label="What to call it" value={(*name).clone()} onchange={Callback::from(move |name| setter.set(name))} />
                <button type="button" class="primary" aria-disabled={is_too_small.then_some("true")}
                    onclick={(!is_too_small).then_some(group)}>{ "Group them" }</button>
            </div>
        </section>
    }
}

fn tick_box(name: &str, ticked: &UseStateHandle<Vec<String>>) -> Html {
    let own = name.to_owned();
    let is_ticked = ticked.contains(&own);
    let ticked = ticked.clone();
    let onchange = Callback::from(move |is_ticked: bool| {
        let mut names = (*ticked).clone();
        names.retain(|name| *name != own);
        if is_ticked {
            names.push(own.clone());
        }
        ticked.set(names);
    });
    checkbox(name, is_ticked, onchange)
}
