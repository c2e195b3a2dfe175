//! What stands above the tree: the tools, a hint at what a click will do, and the tiles' legend.

use yew::prelude::*;

use super::timeline::can_be_watched;
use super::tools::{Tool, Tools};
use super::tree::{Picture, sample};
use super::{CONCEALED, Model};
use crate::networks::{CellState, Hierarchy};
use crate::scenario::Part;
use crate::ui::guide::Glossed;
use crate::ui::widgets::{Shared, toggle};
use crate::words::networks::{Examples, tiles};

const ABOUT_TILES: &str = "Each tile is a table, with a cell for every combination of its inputs.";
const ABOUT_GROUPS: &str = "With no labels, a tile makes up its own values: group 1, group 2…";

#[derive(PartialEq, Properties)]
pub struct ToolbarProps {
    pub tools: Tools,
    pub picture: Shared<Picture>,
}

#[component]
pub fn Toolbar(ToolbarProps { tools, picture }: &ToolbarProps) -> Html {
    let (faults, others): (Vec<Tool>, Vec<Tool>) =
        tools.offered().partition(|tool| tool.makes_faults());
    let button = |tool| button(tools, tool);
    let has_tiles = can_be_watched(&tools.store, &tools.model) && tools.tool != Some(Tool::Draw);
    let study = picture.overlay().map(|overlay| overlay.legend.as_str());
    let about = match tools.tool {
        Some(Tool::Draw) if tools.model.lab.data.is_some() => {
            "This is the hierarchy over the data’s columns."
        }
        Some(Tool::Draw) => "This is the true world, which makes the examples.",
        _ if tools.model.is_concealed() => CONCEALED,
        _ if tools.model.variant().guess => {
            "The guess has no hierarchy. It gives the commonest answer so far."
        }
        _ if has_groups(&tools.model) => study.unwrap_or(ABOUT_GROUPS),
        _ => study.unwrap_or(ABOUT_TILES),
    };
    html! {
        <>
            <div class="tools">
                <div class="segments" role="group" aria-label="Give the learner a fault">{ for faults.into_iter().map(button) }</div>
                <div class="others">{ for others.into_iter().map(button) }</div>
            </div>
            <div class="guidance">
                <p class="prompt" aria-live="polite">
                    <span class={[ABOUT_TILES, ABOUT_GROUPS].contains(&about).then_some("about-tiles")}><Glossed text={about.to_owned()} /></span>{ " " }
                    if study.is_none() { <b>{ hint(tools, picture) }</b> }
                </p>
                if has_tiles { { legend(&tools.model) } }
            </div>
        </>
    }
}

fn button(tools: &Tools, tool: Tool) -> Html {
    let explained =
        |name: &str, plainly: &str| html! { <><b>{ name }</b>{ " " }<small>{ plainly }</small></> };
    let shortened =
        |start: &str, rest: &str| html! { <>{ start }<span class="spare">{ rest }</span></> };
    let content = match tool {
        Tool::Ablate => explained("Ablate", "skip a concept"),
        Tool::Prune => explained("Prune", "lose inputs"),
        Tool::Rewire => explained("Rewire", "move a node"),
        Tool::Look => shortened("Look", " inside"),
        Tool::Draw => shortened("Edit", " the world"),
        Tool::Try => shortened("Try", " a case"),
    };
    let is_in_hand = tools.tool == Some(tool);
    let tools = tools.clone();
    toggle(
        is_in_hand,
        content,
        Callback::from(move |_| tools.choose(tool)),
    )
}

fn hint(tools: &Tools, picture: &Picture) -> String {
    let model = &tools.model;
    let items = &picture.diagram.items;
    if let Some(held) = tools.held() {
        return format!(
            "Now click a new parent for {}, or press Escape.",
            model.name(held)
        );
    }
    let hint = match tools.tool {
        _ if tools.answers_a_lesson() => "Click a node to pick it for the lesson.",
        Some(Tool::Draw) if model.lab.data.is_some() => {
            "Group columns under “Add a concept”, or drag a node into a concept."
        }
        Some(Tool::Draw) => "Click a node to edit it, or drag it to a new parent.",
        _ if items.len() == 1 && model.variant().hierarchy.is_some() => {
            "Start by adding nodes from the palette below."
        }
        _ if items.len() == 1 => "",
        None => "",
        Some(Tool::Look) => "Click a concept to read what it has learnt.",
        Some(Tool::Try) => "Click an input to change it, or a concept to correct it.",
        Some(Tool::Rewire) => "Drag a node to a new parent, or click one and then the other.",
        Some(Tool::Ablate)
            if !model.lab.has_concepts() && tools.store.scenario.allows(Part::World) =>
        {
            "There are no concepts yet. Press “Edit the world” to group some inputs into one."
        }
        _ if is_true_again(model) => {
            "It is wired just as the true hierarchy is, so its wiring costs nothing."
        }
        _ if items.iter().any(|item| item.is_ghost()) => {
            "Click a dashed box to put it back, or add another fault."
        }
        Some(Tool::Ablate) => "Click a concept to see what skipping it costs.",
        Some(Tool::Prune) => "Click a node to lose it and everything that feeds it.",
    };
    hint.into()
}

/// Whether the variant has faults or a drawing, and has the true wiring all the same.
fn is_true_again(model: &Model) -> bool {
    let variant = model.variant();
    let is_edited = variant.hierarchy.is_some() || !variant.faults.is_empty();
    let is_wired_as_for = |method| {
        let intact = Hierarchy::intact_for(&model.target, method);
        model.hierarchy.is_wired_like(&intact)
    };
    is_edited
        && !model.secret
        && is_wired_as_for(variant.method)
        && is_wired_as_for(model.lab.usual_method())
}

/// Whether some concept is learnt from the class alone, and so has no names for its values.
fn has_groups(model: &Model) -> bool {
    let method = model.variant().method;
    let is_never_probed = |id| method.probed == 0.0 || !model.target[id].observed;
    let mut concepts = model
        .target
        .ids()
        .filter(|&id| id != model.target.root() && !model.wiring[id].is_empty());
    method.learner.learns_hidden_concepts() && concepts.any(is_never_probed)
}

fn legend(model: &Model) -> Html {
    let entry =
        |state: CellState| html! { <li>{ sample(state, false) }{ tiles::state(state) }</li> };
    html! {
        <ul class="legend" aria-label="What the cells mean">
            { entry(CellState::Right) }
            { entry(CellState::Wrong) }
            if model.variant().method.learner.learns_hidden_concepts() { { entry(CellState::Inferred) } }
            { entry(CellState::Unchecked) }
            <li>{ sample(CellState::Unchecked, true) }{ "this " }{ Examples::of(&model.lab).one }</li>
        </ul>
    }
}
