//! The panel for drawing the world: the selected node's name, values, place and table.

use yew::prelude::*;

use super::grid::{cell_name, grid, row_count};
use super::shapes::Shapes;
use super::tools::ToolState;
use super::{Model, edit_target};
use crate::networks::{Id, TargetEdit, outline};
use crate::ui::store::use_store;
use crate::ui::widgets::{Choice, Dialog, Field, Shared, button, set, toggle, use_pages};

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub model: Shared<Model>,
    pub tool_state: UseStateHandle<ToolState>,
}

#[component]
pub fn Inspector(InspectorProps { model, tool_state }: &InspectorProps) -> Html {
    let (store, reshaping, target) = (use_store(), use_state(|| false), &model.target);
    let id = tool_state.selected(model).unwrap_or(target.root());
    let name = model.name(id);
    let action = |label, edit| button("", label, store.on(edit_target(edit)));

    let (node, held, known) = (name.clone(), tool_state.clone(), model.clone());
    let rename = store.with(move |name: String| {
        // The selection follows a name that will be accepted.
        if known.target.id(name.trim()).is_err() && !name.trim().is_empty() {
            held.set(held.holding(Some(name.trim().to_owned())));
        }
        edit_target(TargetEdit::Rename {
            node: node.clone(),
            name,
        })
    });
    let node = name.clone();
    let set_values = store.with(move |values| {
        edit_target(TargetEdit::SetValues {
            node: node.clone(),
            values,
        })
    });
    let is_outside = |&other: &Id| !target.is_at_or_below(other, id);
    let parents: Vec<Id> = target
        .ids()
        .rev()
        .filter(|&other| !target.is_decoy(other))
        .filter(is_outside)
        .collect();
    let (node, names): (_, Vec<String>) = (
        name.clone(),
        parents.iter().map(|&parent| model.name(parent)).collect(),
    );
    let options = names.clone();
    let move_to = store.with(move |at: usize| {
        edit_target(TargetEdit::Move {
            node: node.clone(),
            to: names[at].clone(),
        })
    });
    let decoy = |decoy: Id| {
        toggle(
            decoy == id,
            model.name(decoy).into(),
            set(tool_state, tool_state.holding(Some(model.name(decoy)))),
        )
    };
    html! {
        <>
            <div class="fields">
                <Field label="Name" value={name.clone()} onchange={rename} />
                <Field class="wide" label="Values: a count, or names" value={outline::print_values(&target[id].values)} onchange={set_values} />
                if let Some(chosen) = parents.iter().position(|&parent| target[id].parents.contains(&parent)) {
                    <Choice label="Parent" {options} {chosen} onchange={move_to} />
                }
            </div>
            <div class="row">
                if !target.is_decoy(id) { { action("Add a child", TargetEdit::AddChild(name.clone())) } }
                if id != target.root() { { action("Delete", TargetEdit::Delete(name.clone())) } }
                <span class="spacer" />
                { button("quiet", "Outline or level sizes…", set(&reshaping, true)) }
            </div>
            if !target[id].observed { <p class="hint">{ "The data has no column for this node, so it can’t be probed or learnt, and every learner leaves it out." }</p> }
            if !target[id].is_input() && model.lab.data.is_none() { <TrueTable key={id.index()} model={model.clone()} {id} /> }
            <div class="row">
                <div class="chips">{ for target.ids().filter(|&id| target.is_decoy(id)).map(decoy) }</div>
                { action("Add a decoy", TargetEdit::AddDecoy) }
                <span class="hint">{ "A decoy is an input that affects nothing." }</span>
            </div>
            if *reshaping {
                <Dialog title="Write the whole hierarchy" class="broad" onclose={set(&reshaping, false)}>
                    <Shapes model={model.clone()} ondone={set(&reshaping, false)} />
                </Dialog>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct TableProps {
    model: Shared<Model>,
    id: Id,
}

#[component]
fn TrueTable(TableProps { model, id }: &TableProps) -> Html {
    let (store, target) = (use_store(), &model.target);
    let node = &target[*id];
    let per_page = (2048
        / node.values.count()
        / node
            .children
            .last()
            .map_or(1, |&last| target[last].values.count()))
    .clamp(1, 32);
    let (rows, pager) = use_pages(
        node.table
            .as_ref()
            .map_or(0, |_| row_count(target, &node.children)),
        per_page,
    );
    let switch = |words: &str, label, edit| {
        html! { <div class="row"><span class="hint">{ words }</span>{ button("quiet", label, store.on(edit_target(edit))) }</div> }
    };
    let Some(table) = &node.table else {
        return switch(
            "Each trial draws this node’s table at random.",
            "Write its table",
            TargetEdit::WriteTable(node.name.clone()),
        );
    };
    let options: Vec<String> = (0..node.values.count() as u8)
        .map(|value| node.values.name(value))
        .collect();
    let cell = |cell: usize, values: &[u8]| {
        let (name, label) = (node.name.clone(), cell_name(target, &node.children, values));
        let onchange = store.with(move |value: usize| {
            edit_target(TargetEdit::SetCell {
                node: name.clone(),
                cell,
                value: value as u8,
            })
        });
        html! { <td><Choice bare=true {label} options={options.clone()} chosen={usize::from(table[cell])} {onchange} /></td> }
    };
    html! {
        <div>
            { grid(target, &node.children, rows, &cell) }
            { pager }
            { switch("Every trial uses this table.", "Make it random", TargetEdit::RandomTable(node.name.clone())) }
        </div>
    }
}
