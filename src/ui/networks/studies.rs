//! The foot of the results card: the learner, and the buttons that open the other panels.

use yew::prelude::*;

use super::{Model, show};
use crate::networks::{Panel, View};
use crate::scenario::{Part, Scenario};
use crate::ui::guide::Glossed;
use crate::ui::store::Store;
use crate::ui::widgets::{Icon, toggle};
use crate::words::networks::learner_in_brief;

/// The panels that have a plain button, in the order of those.
const BUTTONS: [Panel; 7] = [
    Panel::Sensitivity,
    Panel::Floor,
    Panel::Sweep,
    Panel::Finder,
    Panel::Data,
    Panel::Table,
    Panel::Settings,
];

fn label(panel: Panel) -> &'static str {
    match panel {
        Panel::Table => "Table",
        Panel::Settings => "Settings",
        Panel::Learner => "Learner",
        Panel::Floor => "Best possible error",
        Panel::Sensitivity => "Rank all faults",
        Panel::Sweep => "Make it harder",
        Panel::Finder => "Find the fault",
        Panel::Data => "Your data",
    }
}

/// Whether the task, if there is one, lets the student see a panel.
fn is_offered(scenario: &Scenario, panel: Panel) -> bool {
    match panel {
        Panel::Table => scenario.shows(Part::Table),
        Panel::Settings => scenario.shows(Part::Settings),
        Panel::Learner | Panel::Finder => scenario.shows(Part::Extras),
        Panel::Floor | Panel::Sensitivity | Panel::Sweep => {
            scenario.shows(Part::Extras) && scenario.shows(Part::Chart)
        }
        Panel::Data => scenario.shows(Part::World),
    }
}

pub fn open_panel(scenario: &Scenario) -> Option<Panel> {
    let panel = scenario.view.networks.panel;
    panel.filter(|&panel| is_offered(scenario, panel))
}

/// Says how the variant on show learns, and opens the panel that changes it.
pub fn learner_line(store: &Store, model: &Model) -> Html {
    if !is_offered(&store.scenario, Panel::Learner) {
        return Html::default();
    }
    let content = html! { <>{ label(Panel::Learner) }{ Icon::Down.svg() }</> };
    html! {
        <div class="learner-line">
            { opener(store, Panel::Learner, content) }
            <p><Glossed text={learner_in_brief(model.variant())} /></p>
        </div>
    }
}

pub fn buttons(store: &Store, model: &Model) -> Html {
    // The header leads to the data's panel. Its own button is for coming back, and for closing it.
    let has_data = model.lab.data.is_some() || open_panel(&store.scenario) == Some(Panel::Data);
    let offered = BUTTONS
        .into_iter()
        .filter(|&panel| is_offered(&store.scenario, panel) && (panel != Panel::Data || has_data));
    html! {
        <div class="studies" role="group" aria-label="Look further">
            { for offered.map(|panel| opener(store, panel, label(panel).into())) }
        </div>
    }
}

/// A second click closes the panel.
fn opener(store: &Store, panel: Panel, content: Html) -> Html {
    let view = store.scenario.view.networks;
    let is_open = view.panel == Some(panel);
    let next = View {
        panel: (!is_open).then_some(panel),
        ..view
    };
    toggle(is_open, content, store.on(show(next)))
}
