//! The OCCAM lab, on three cards: the theory and its cases, the walk-through or the experiment,
//! and what has come of them.

mod changes;
mod domain;
mod events;
mod experiment;
mod focus;
mod form;
mod graph;
mod import;
mod library;
mod memory;
mod notation;
mod outline;
mod own_cases;
mod parts;
mod questions;
mod replay;
mod roles;
mod settings;
mod state;
mod table;
mod tabs;
mod trial;
mod walk;

use yew::prelude::*;

use super::holding::{self, use_held, use_holding};
use super::widgets::Shared;
use crate::occam::{Lab, List, Tab};
use changes::Changes;
use experiment::{Experiment, Numbers};
use library::Library;
use memory::Memory;
use parts::Panel;
use state::{State, use_lab_state};
use table::LiveTable;
use tabs::{Cards, Tabs};

#[derive(PartialEq, Properties)]
pub struct LabProps {
    pub lab: Shared<Lab>,
}

#[component]
pub fn OccamLab(LabProps { lab }: &LabProps) -> Html {
    let state = use_lab_state(lab);
    // Stepping through a case reveals it by degrees. A jump to the end is a result like any other.
    let jumped_to = use_mut_ref(|| 0);
    let view = &state.store.scenario.view.occam;
    if view.step.is_none() && !view.cases.is_empty() {
        jumped_to.replace(view.cases.len());
    }
    let is_held = use_held((lab.clone(), *jumped_to.borrow()));
    let reveal = use_holding().reveal();

    let cards = Cards::new(&state);
    let veil = |tabs: &Tabs, reveal| veil(&state, tabs.open?, is_held, reveal);
    let learning_veil = veil(&cards.learning, Some(reveal.clone()));
    // One button that reveals is enough, and the experiment's chart has its own.
    let is_charted = cards.learning.open == Some(Tab::Experiment) && lab.experiment.is_some();
    let needs_button = learning_veil.is_none() && !is_charted;
    let side_veil = veil(&cards.side, needs_button.then_some(reveal));
    html! {
        <div class="lab occam">
            { card(&state, "card learning", "Learning", &cards.learning, learning_veil) }
            { card(&state, "card theory", "Theory and cases", &cards.theory, None) }
            { card(&state, "card side", "What is known", &cards.side, side_veil) }
            <own_cases::OwnCases state={state.clone()} />
        </div>
    }
}

/// What covers a tab whose verdicts the class has yet to predict, if anything does.
fn veil(
    state: &State,
    tab: Tab,
    is_held: bool,
    reveal: Option<Callback<MouseEvent>>,
) -> Option<Html> {
    let has_learnt = !state.view().cases.is_empty();
    match tab {
        Tab::Table if state.store.scenario.awaits_a_prediction_on_cases() => Some(html! {
            <p class="hint">
                { "This table would give the lesson’s answers away. \
                   It opens once you have made every prediction." }
            </p>
        }),
        Tab::Table if is_held => Some(holding::question(reveal)),
        Tab::Walk | Tab::Memory | Tab::Ask | Tab::Changes if is_held && has_learnt => {
            Some(holding::question(reveal))
        }
        _ => None,
    }
}

fn card(
    state: &State,
    class: &'static str,
    label: &'static str,
    tabs: &Tabs,
    veil: Option<Html>,
) -> Html {
    let Some(tab) = tabs.open else {
        return Html::default();
    };
    let beside_the_tabs = match tab {
        Tab::Walk => settings::repair(state),
        Tab::Experiment => trial::open_button(state),
        _ => Html::default(),
    };
    html! {
        <section {class} aria-label={label}>
            <div class="row top">{ tabs.bar(state) }{ beside_the_tabs }</div>
            { veil.unwrap_or_else(|| content(state.clone(), tab)) }
        </section>
    }
}

fn content(state: State, tab: Tab) -> Html {
    let library = |list| html! { <Library key={tab.key()} state={state.clone()} {list} {tab} /> };
    let panel = |content: Html| {
        html! { <Panel key={tab.key()} label={tabs::label(tab)}>{ content }</Panel> }
    };
    match (tab, &state.lab.experiment, &state.moment) {
        (Tab::Rules, ..) => library(List::Rules),
        (Tab::Cases, ..) => library(List::Cases),
        (Tab::Parties, ..) => library(List::Parties),
        (Tab::Domain, ..) => panel(domain::domain(&state)),
        (Tab::Table, ..) => panel(html! { <LiveTable {state} /> }),

        (Tab::Experiment | Tab::Settings, None, _) => experiment::invitation(&state),
        (Tab::Experiment, Some(_), _) => html! { <Experiment {state} /> },
        (Tab::Settings, Some(design), _) => panel(settings::settings(&state, design)),
        (Tab::Numbers, ..) => panel(html! { <Numbers /> }),

        (Tab::Walk, _, None) => still_presenting(),
        (Tab::Memory | Tab::Ask | Tab::Changes, _, None) => panel(still_presenting()),
        (Tab::Walk, _, Some(moment)) => walk::walk_through(&state, moment),
        (Tab::Ask, _, Some(moment)) => panel(questions::questions(&state, moment)),
        (Tab::Memory, _, Some(moment)) => {
            panel(html! { <Memory state={state.clone()} moment={moment.clone()} /> })
        }
        (Tab::Changes, _, Some(moment)) => {
            panel(html! { <Changes state={state.clone()} moment={moment.clone()} /> })
        }
    }
}

fn still_presenting() -> Html {
    html! { <p class="hint">{ "Presenting the cases…" }</p> }
}
