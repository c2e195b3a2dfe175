//! The networks lab: the hierarchy on the left, and what it costs on the right.

mod case;
mod curves;
mod extras;
mod grid;
mod hierarchy;
mod inspector;
mod model;
mod results;
mod sentence;
mod settings;
mod shapes;
mod strip;
mod studies;
mod table;
mod timeline;
mod toolbar;
mod tools;
mod tree;
mod variants;

use std::rc::Rc;

use yew::prelude::*;

use super::store::use_store;
use super::widgets::Shared;
use crate::networks::{Edit, Lab, Panel, TargetEdit, VariantEdit, View};
use crate::scenario::{Action, Part};
use extras::Overlay;
use hierarchy::HierarchyCard;
use inspector::Inspector;
use model::Model;
use results::ResultsCard;
use table::Tables;
use timeline::{Playhead, TimelineProvider, Transport, can_be_watched};
use tools::{Tool, Tools, use_tools};

const CONCEALED: &str = "This task hides the true hierarchy. Choose another variant.";

fn edit_target(edit: TargetEdit) -> Action {
    Action::Networks(Edit::Target(edit))
}

fn edit_variant(edit: VariantEdit) -> Action {
    Action::Networks(Edit::Variant(edit))
}

fn show(view: View) -> Action {
    Action::View(view.into())
}

#[derive(PartialEq, Properties)]
pub struct LabProps {
    pub lab: Shared<Lab>,
}

#[component]
pub fn NetworksLab(LabProps { lab }: &LabProps) -> Html {
    let scenario = use_store().scenario.clone();
    let shown = scenario.view.networks.variant;
    let secret = !scenario.shows(Part::World);
    let model = Shared(use_memo((lab.clone(), shown, secret), |_| {
        Model::new(lab.0.clone(), shown, secret)
    }));
    html! {
        <TimelineProvider model={model.clone()}><Cards {model} /></TimelineProvider>
    }
}

#[derive(PartialEq, Properties)]
struct CardsProps {
    model: Shared<Model>,
}

#[component]
fn Cards(CardsProps { model }: &CardsProps) -> Html {
    let tools = use_tools(model);
    let overlay = use_state_eq(Rc::<Overlay>::default);
    let scenario = &tools.store.scenario;
    let charts_examples = scenario.shows(Part::Chart)
        && !scenario.view.networks.counts_probes
        && overlay.sweep.is_none();
    let mut playhead = Html::default();
    let mut transport = Html::default();
    // The true world has no learner to watch, and a study is of the whole run. Both need the room.
    let is_studying = matches!(
        studies::open_panel(scenario),
        Some(Panel::Floor | Panel::Sensitivity | Panel::Sweep | Panel::Finder)
    );
    if can_be_watched(&tools.store, model) && tools.tool != Some(Tool::Draw) && !is_studying {
        playhead = html! { <Playhead model={model.clone()} /> };
        transport = html! { <Transport model={model.clone()} needs_slider={!charts_examples} /> };
    }
    html! {
        <div class="lab networks">
            <HierarchyCard tools={tools.clone()} overlay={(*overlay).clone()} />
            <ResultsCard model={model.clone()} {overlay} {playhead} {transport} details={details(&tools)} />
        </div>
    }
}

/// What the selected node needs shown beside the tree.
fn details(tools: &Tools) -> Option<Html> {
    let model = tools.model.clone();
    let selecting = tools.clone();
    if tools.tool == Some(Tool::Draw) {
        let selected = tools.node().map(|id| model.name(id));
        let onselect = Callback::from(move |name| selecting.select(Some(name)));
        return Some(html! { <Inspector {model} {selected} {onselect} /> });
    }
    let can_look = tools.held().is_none() && can_be_watched(&tools.store, &model);
    let selected = tools.node().filter(|_| can_look)?;
    let onclose = Callback::from(move |_| selecting.select(None));
    Some(html! { <Tables {model} {selected} {onclose} /> })
}
