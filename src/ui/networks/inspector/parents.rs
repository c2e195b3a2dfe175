//! What a node feeds: its wires, the way to move or add one, and its deletion.

use yew::prelude::*;

use super::NodeProps;
use crate::networks::{Id, Target, TargetEdit};
use crate::ui::networks::edit_target;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Choice, Icon, button, icon_button};

#[component]
pub fn Parents(node: &NodeProps) -> Html {
    let store = use_store();
    let target = &node.model.target;
    let parents = &target[node.id].parents;
    let wanted = use_state(String::new);
    let others = possible_parents(target, node.id);
    let chosen = others.iter().position(|name| *name == *wanted).unwrap_or(0);
    let choose = {
        let others = others.clone();
        Callback::from(move |place: usize| wanted.set(others[place].clone()))
    };
    html! {
        <section>
            <h2>{ "What it feeds" }</h2>
            <div class="chips">{ for parents.iter().map(|&parent| wire(&store, node, parent)) }</div>
            if let Some(to) = others.get(chosen) {
                <Choice label="Another node that it could feed" options={others.clone()} {chosen} onchange={choose} />
                <div class="row">{ rewiring_buttons(&store, node, to) }</div>
            }
            <div class="row">{ delete_button(&store, node) }</div>
        </section>
    }
}

/// The names of the nodes that one doesn't feed and could, from the root down.
fn possible_parents(target: &Target, id: Id) -> Vec<String> {
    let mut is_ruled_out = vec![false; target.ids().len()];
    let mut names = Vec::new();
    // A parent comes before its children here, so it can rule them out.
    for other in target.ids().rev() {
        if other == id || is_ruled_out[other] {
            for &child in &target[other].children {
                is_ruled_out[child] = true;
            }
        } else if !target.is_decoy(other) && !target[id].parents.contains(&other) {
            names.push(target[other].name.clone());
        }
    }
    names
}

/// A parent's name, which selects it. A shared node can be cut from any one of its parents.
fn wire(store: &Store, node: &NodeProps, parent: Id) -> Html {
    let from = node.name_of(parent);
    let label = format!("Stop feeding {from}");
    let cut = TargetEdit::Cut {
        node: node.name(),
        from: from.clone(),
    };
    html! {
        <span class="fed">
            { button("", &from, node.select(parent)) }
            if node.model.target[node.id].parents.len() > 1 {
                { icon_button(Icon::Close, &label, store.on(edit_target(cut))) }
            }
        </span>
    }
}

fn rewiring_buttons(store: &Store, node: &NodeProps, to: &str) -> Html {
    let share = store.on(edit_target(TargetEdit::Share {
        node: node.name(),
        to: to.to_owned(),
    }));
    if node.model.target.is_decoy(node.id) {
        return button("", "Feed that", share);
    }
    let moving = store.on(edit_target(TargetEdit::Move {
        node: node.name(),
        to: to.to_owned(),
    }));
    html! {
        <>
            { button("", "Also feed that", share) }
            { button("", "Feed that instead", moving) }
        </>
    }
}

/// Deletes the node, and selects what it fed.
fn delete_button(store: &Store, node: &NodeProps) -> Html {
    let target = &node.model.target;
    let parent = target[node.id].parents.first().copied();
    let select_parent: Callback<()> = node.select(parent.unwrap_or(target.root()));
    let delete = edit_target(TargetEdit::Delete(node.name()));
    let store = store.clone();
    let onclick = Callback::from(move |_| match store.attempt(delete.clone()) {
        Ok(()) => select_parent.emit(()),
        Err(cause) => store.refuse(cause),
    });
    button("danger", &format!("Delete {}", node.name()), onclick)
}
