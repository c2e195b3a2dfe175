//! The card on the right: what the variant on show costs, and the ways to look further.

use std::rc::Rc;

use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::curves::{Curves, Table};
use super::extras::{DataPanel, Overlay, StudyPanel, Sweep};
use super::sentence::Sentence;
use super::variants::Variants;
use super::{Model, settings, studies};
use crate::networks::Panel;
use crate::scenario::Part;
use crate::ui::chart::Chart;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::Shared;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub model: Shared<Model>,
    pub overlay: UseStateHandle<Rc<Overlay>>,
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
        studies::open_panel(&store.scenario)
    };
    let panel_node = use_focus_on_opening(open, store.piece);
    let details = open
        .map(|open| panel(&store, props, open))
        .or_else(|| props.details.clone());
    let class = classes!("card", "results", details.is_some().then_some("with-panel"));
    html! {
        <section {class} aria-label="Results">
            if !lacks_rows {
                if store.scenario.shows(Part::Chart) { <Sentence model={props.model.clone()} /> }
                { chart(&store, props) }
                { props.transport.clone() }
                <Variants model={props.model.clone()} />
                { studies::learner_line(&store, &props.model) }
                { studies::buttons(&store, &props.model) }
            }
            if let Some(details) = details {
                <div ref={panel_node} class="panel" tabindex="0" role="group" aria-label="Details">{ details }</div>
            }
        </section>
    }
}

/// A panel that the user opens takes the focus, and is scrolled into view. One that a link or a
/// file opens on is not.
#[hook]
fn use_focus_on_opening(open: Option<Panel>, piece: u32) -> NodeRef {
    let node = use_node_ref();
    let last_piece = use_mut_ref(|| None);
    let panel = node.clone();
    use_effect_with((open, piece), move |&(open, piece)| {
        let is_same_work = last_piece.replace(Some(piece)) == Some(piece);
        if is_same_work
            && open.is_some()
            && let Some(panel) = panel.cast::<HtmlElement>()
        {
            _ = panel.focus();
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            panel.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    node
}

fn chart(store: &Store, props: &ResultsProps) -> Html {
    let scenario = &store.scenario;
    let counts_probes = scenario.view.networks.counts_probes;
    html! {
        if let Some(Sweep { progress, axis, x_title, y_title }) = props.overlay.sweep.clone() {
            <Chart {progress} {axis} {x_title} {y_title} />
        } else if scenario.shows(Part::Chart) {
            <Curves model={props.model.clone()} {counts_probes} floor={props.overlay.floor} playhead={props.playhead.clone()} />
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
