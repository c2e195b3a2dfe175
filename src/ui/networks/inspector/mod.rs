//! The panel for editing the world: one node of the true hierarchy, with its wires and its table.

mod children;
mod definition;
mod grouping;
mod parents;
mod table;

use web_sys::HtmlElement;
use yew::prelude::*;

use super::shapes::Shapes;
use super::{Model, edit_target};
use crate::networks::{Id, TargetEdit, outline};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Dialog, Field, Shared, button, set, toggle};
use children::Children;
use definition::DefinitionEditor;
use grouping::{Grouping, SMALLEST_GROUP};
use parents::Parents;

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub model: Shared<Model>,
    /// The name of the node to edit. Without one, it is the root.
    pub selected: Option<String>,
    /// Hears the name of a node that is to be selected instead.
    pub onselect: Callback<String>,
}

/// What each part of the panel is given.
#[derive(Clone, PartialEq, Properties)]
pub struct NodeProps {
    model: Shared<Model>,
    id: Id,
    onselect: Callback<String>,
}

impl NodeProps {
    fn name(&self) -> String {
        self.name_of(self.id)
    }

    fn name_of(&self, id: Id) -> String {
        self.model.target[id].name.clone()
    }

    /// The inputs are then the file's columns, and no other can be added.
    fn is_over_file(&self) -> bool {
        self.model.lab.data.is_some()
    }

    /// A callback that selects a node, whatever the event.
    fn select<Event: 'static>(&self, id: Id) -> Callback<Event> {
        let name = self.name_of(id);
        self.onselect.reform(move |_| name.clone())
    }

    fn rename(&self, store: &Store, id: Id) -> Callback<String> {
        let node = self.name_of(id);
        store.with(move |name| {
            let node = node.clone();
            edit_target(TargetEdit::Rename { node, name })
        })
    }

    fn set_values(&self, store: &Store, id: Id) -> Callback<String> {
        let node = self.name_of(id);
        store.with(move |values| {
            let node = node.clone();
            edit_target(TargetEdit::SetValues { node, values })
        })
    }

    fn values_of(&self, id: Id) -> String {
        outline::print_values(&self.model.target[id].values)
    }
}

#[component]
pub fn Inspector(props: &InspectorProps) -> Html {
    let store = use_store();
    let model = &props.model;
    let target = &model.target;
    let selected = props
        .selected
        .as_ref()
        .and_then(|name| target.id(name).ok());
    let node = NodeProps {
        model: model.clone(),
        id: selected.unwrap_or(target.root()),
        onselect: props.onselect.clone(),
    };
    // The first steps stay in view while they are being followed.
    let began_blank = use_memo(store.piece, |_| model.lab.is_blank());
    let is_reshaping = use_state(|| false);
    let panel = use_focus_kept(node.name());
    let has_table = !target[node.id].is_input() && !node.is_over_file();
    let children = target[node.id].children.len();
    let can_group = node.is_over_file() && children > SMALLEST_GROUP;
    html! {
        <div class="inspector" ref={panel} tabindex="-1">
            if *began_blank && model.lab.target.table.is_none() {
                <p class="first-steps">{ FIRST_STEPS }</p>
            }
            if can_group { <Grouping key={format!("{children} under {}", node.name())} ..node.clone() /> }
            { name_and_values(&store, &node) }
            if !target.is_decoy(node.id) { <Children ..node.clone() /> }
            if has_table { <DefinitionEditor ..node.clone() /> }
            if node.id != target.root() { <Parents ..node.clone() /> }
            { whole_world(&store, &node, set(&is_reshaping, true)) }
            if *is_reshaping {
                <Dialog title="Write the whole hierarchy" class="broad" onclose={set(&is_reshaping, false)}>
                    <Shapes model={model.clone()} ondone={set(&is_reshaping, false)} />
                </Dialog>
            }
        </div>
    }
}

const FIRST_STEPS: &str = "Build a world of your own. Name the answer to be learnt, add what it \
    depends on, and write its rules. The chart follows as you go.";

/// The keyboard's focus moves to the panel when its button has gone away, or has come to stand for
/// another node, as Delete does once it has been used. Another node is shown from the top.
#[hook]
fn use_focus_kept(name: String) -> NodeRef {
    let panel = use_node_ref();
    let had_focus = matches(&panel, ":focus-within");
    let shown = use_mut_ref(|| name.clone());
    let node = panel.clone();
    use_effect(move || {
        let is_another_node = shown.replace(name.clone()) != name;
        let Some(element) = node.cast::<HtmlElement>() else {
            return;
        };
        let is_lost = had_focus && !matches(&node, ":focus-within");
        if is_lost || is_another_node && matches(&node, ":has(button:focus)") {
            _ = element.focus();
        }
        if is_another_node && let Some(scroller) = element.parent_element() {
            scroller.set_scroll_top(0);
        }
    });
    panel
}

fn matches(panel: &NodeRef, selector: &str) -> bool {
    let element = panel.cast::<HtmlElement>();
    element.is_some_and(|element| element.matches(selector) == Ok(true))
}

fn name_and_values(store: &Store, node: &NodeProps) -> Html {
    let target = &node.model.target;
    let id = node.id;
    let role = if id == target.root() {
        "The answer to be learnt"
    } else if target.is_decoy(id) {
        "A decoy: an input that affects nothing"
    } else if target[id].is_input() {
        "An input, which the learner is told"
    } else {
        "A concept, which has to be learnt"
    };
    let rename = node.rename(store, id);
    let known = node.clone();
    let rename_and_follow = Callback::from(move |name: String| {
        let trimmed = name.trim().to_owned();
        if !trimmed.is_empty() && known.model.target.id(&trimmed).is_err() {
            known.onselect.emit(trimmed);
        }
        rename.emit(name);
    });
    html! {
        <section>
            <h2>{ role }</h2>
            <div class="fields">
                <Field label="Name" value={node.name()} onchange={rename_and_follow} />
                <Field class="wide" label="Values" hint="Names, as in “no, yes”, or a count."
                    value={node.values_of(id)} onchange={node.set_values(store, id)} />
            </div>
            if !target[id].observed {
                <p class="hint">{ "The data has no column for this node, so the learner can never ask for its true value." }</p>
            }
        </section>
    }
}

fn whole_world(store: &Store, node: &NodeProps, onreshape: Callback<MouseEvent>) -> Html {
    let target = &node.model.target;
    let decoys = target.ids().filter(|&id| target.is_decoy(id));
    let chip = |id: Id| toggle(id == node.id, node.name_of(id).into(), node.select(id));
    html! {
        <section>
            <h2>{ "The whole world" }</h2>
            <div class="row">
                { button("", "Outline or level sizes…", onreshape) }
                if !node.is_over_file() { { button("", "Add a decoy", store.on(edit_target(TargetEdit::AddDecoy))) } }
            </div>
            <div class="chips">{ for decoys.map(chip) }</div>
            <p class="hint">
                { "An outline is the whole hierarchy as text." }
                if !node.is_over_file() { { " A decoy is an input that affects nothing." } }
            </p>
        </section>
    }
}
