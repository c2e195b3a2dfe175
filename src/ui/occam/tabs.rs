//! The lab's three tabs, and what the main card shows under them.

use yew::prelude::*;

use super::focus::Focus;
use super::parts::keyed_by_place;
use super::state::State;
use crate::occam::Tab;
use crate::scenario::Part;
use crate::ui::widgets::{button, toggle};

/// Whether the task, if there is one, lets a tab be seen.
pub fn is_offered(state: &State, tab: Tab) -> bool {
    match tab {
        Tab::Walk | Tab::Changes => state.shows(Part::Steps),
        Tab::Table => state.shows(Part::Table) || state.shows(Part::Cases),
        Tab::Ask | Tab::Memory => state.shows(Part::Memory),
        Tab::Experiment | Tab::Numbers => state.shows(Part::Chart),
        Tab::Rules => state.shows(Part::Rules),
        Tab::Domain => state.shows(Part::Cases),
        Tab::Settings => state.shows(Part::Settings),
    }
}

/// Of a card's tabs, the one that the user has chosen, or else the first that is offered.
pub fn open_among(state: &State, tabs: &[Tab]) -> Option<Tab> {
    let mut offered = tabs.iter().copied().filter(|&tab| is_offered(state, tab));
    let chosen = offered.clone().find(|tab| state.view().tabs.contains(tab));
    chosen.or_else(|| offered.next())
}

/// What the main card shows, unless the task hides all that it could.
pub fn main(state: &State) -> Option<Tab> {
    let mut tabs = [Tab::Walk, Tab::Table, Tab::Ask, Tab::Experiment];
    if state.lab.experiment.is_some() && state.view().cases.is_empty() {
        tabs.rotate_right(1);
    }
    open_among(state, &tabs)
}

pub fn bar(state: &State, main: Option<Tab>) -> Html {
    let tab = |(label, tabs): (&'static str, &[Tab])| {
        let first = tabs.iter().copied().find(|&tab| is_offered(state, tab))?;
        let is_open = main.is_some_and(|main| tabs.contains(&main));
        Some(toggle(is_open, label.into(), state.on_choose(first)))
    };
    let tabs: [(&str, &[Tab]); 3] = [
        ("Cases", &[Tab::Walk, Tab::Table]),
        ("Ask", &[Tab::Ask]),
        ("Experiment", &[Tab::Experiment]),
    ];
    // On a phone the rules lie under the main card, out of sight.
    let to_the_rules = state.on(|state, _| {
        state.choose(Tab::Rules);
        Focus::Side.give();
    });
    html! {
        <div class="occam-tabs">
            <nav class="segments" aria-label="OCCAM">{ keyed_by_place(tabs.into_iter().filter_map(tab)) }</nav>
            if is_offered(state, Tab::Rules) { { button("to-rules", "Rules", to_the_rules) } }
        </div>
    }
}
