//! The card on the right: what the variant on show costs, and the ways to look further.

use std::rc::Rc;

use yew::prelude::*;

use super::curves::{Curves, Table};
use super::extras::{DataPanel, Overlay, StudyPanel, Sweep};
use super::{Model, settings, tabs};
use crate::networks::Panel;
use crate::runner::csv::Axis;
use crate::scenario::Part;
use crate::ui::chart::Chart;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::Shared;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub model: Shared<Model>,
    pub overlay: UseStateHandle<Rc<Overlay>>,
    pub marker: Option<u32>,
    /// Lies over the learning curves.
    #[prop_or_default]
    pub playhead: Html,
    /// Play and its speeds, which stand under the learning curves.
    #[prop_or_default]
    pub transport: Html,
    /// What the diagram needs shown while no panel is open, such as the selected node's table.
    pub details: Option<Html>,
}

#[component]
pub fn ResultsCard(props: &ResultsProps) -> Html {
    let store = use_store();
    // Without the rows of its data file, the lab can only ask for them.
    let lacks_rows = props.model.lab.missing_rows().is_some();
    let open = if lacks_rows {
        Some(Panel::Data)
    } else {
        tabs::open_panel(&store.scenario)
    };
    let details = open
        .map(|open| panel(&store, props, open))
        .or_else(|| props.details.clone());
    let class = classes!("card", "results", details.is_some().then_some("with-panel"));
    html! {
        <section {class} aria-label="Results">
            if !lacks_rows {
                { chart(&store, props, details.is_some()) }
                { props.transport.clone() }
                { tabs::tabs(&store) }
            }
            if let Some(details) = details {
                <div class="panel" tabindex="0" role="group" aria-label="Details">{ details }</div>
            }
        </section>
    }
}

fn chart(store: &Store, props: &ResultsProps, brief: bool) -> Html {
    let scenario = &store.scenario;
    let counts_probes = scenario.view.networks.counts_probes;
    html! {
        if let Some(Sweep { progress, title }) = props.overlay.sweep.clone() {
            <Chart {progress} axis={Axis::Faults} x_title="Random faults" y_title={title} />
        } else if scenario.shows(Part::Chart) {
            <Curves model={props.model.clone()} {counts_probes} floor={props.overlay.floor} marker={props.marker} {brief}>
                { props.playhead.clone() }
            </Curves>
        }
    }
}

fn panel(store: &Store, props: &ResultsProps, panel: Panel) -> Html {
    let model = props.model.clone();
    match panel {
        Panel::Table => html! { <Table /> },
        Panel::Settings => settings::settings(store, &model.lab),
        Panel::Data => html! { <DataPanel {model} /> },
        Panel::Learner | Panel::Floor | Panel::Sensitivity | Panel::Sweep | Panel::Finder => {
            html! { <StudyPanel key={panel.key()} {panel} {model} overlay={props.overlay.setter()} /> }
        }
    }
}
