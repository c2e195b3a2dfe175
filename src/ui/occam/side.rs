//! The card on the right: the rules, and under them a row for each other thing that can open there.

use yew::prelude::*;

use super::changes::{self, Changes};
use super::editor::{DomainEditor, Rules};
use super::focus::Focus;
use super::memory::Memory;
use super::numbers::Numbers;
use super::parts::Panel;
use super::state::State;
use super::{acts, settings, tabs};
use crate::occam::{Moment, Tab};
use crate::ui::holding;
use crate::ui::widgets::{Icon, Shared, icon_button};
use crate::words::occam::memory;

/// The sections that the buttons under the experiment's chart open. They have no rows of their own.
pub const PANELS: [Tab; 2] = [Tab::Numbers, Tab::Settings];

pub fn card(state: &State, main: Option<Tab>) -> Html {
    let Some(open) = open_section(state, main) else {
        return Html::default();
    };
    html! {
        <section class="card side" aria-label="What OCCAM knows" tabindex="-1">
            if PANELS.contains(&open) { { panel(state, main, open) } } else { { rows(state, main, open) } }
        </section>
    }
}

pub fn open_section(state: &State, main: Option<Tab>) -> Option<Tab> {
    tabs::open_among(state, &sections(state, main))
}

/// One of the experiment's panels, which takes the whole card until it is closed.
fn panel(state: &State, main: Option<Tab>, tab: Tab) -> Html {
    let usual = sections(state, main)[0];
    let close = state.on(move |state, _| {
        state.choose(usual);
        state.focus(Focus::UnderTheChart);
    });
    html! {
        <div key={tab.key()} class="section open">
            <div class="panel-heading">
                <h2>{ label(tab) }</h2>
                if tab != usual { { icon_button(Icon::Close, &format!("Close {}", label(tab)), close) } }
            </div>
            <Panel label={label(tab)}>{ content(state, tab) }</Panel>
        </div>
    }
}

/// A row for each section, with one of them open.
fn rows(state: &State, main: Option<Tab>, open: Tab) -> Html {
    let mut sections = sections(state, main);
    sections.retain(|tab| !PANELS.contains(tab));
    // The rules open the domain themselves, so it needs a row only where they are hidden.
    let has_rules = sections.contains(&Tab::Rules);
    let shows_domain = has_rules && open == Tab::Domain;
    sections.retain(|&tab| tab != Tab::Domain || !has_rules);
    let usual = sections[0];
    let section = |&tab: &Tab| {
        let is_open = tab == open || (tab == Tab::Rules && shows_domain);
        let content = match tab {
            Tab::Rules if is_open => rules(state, main, shows_domain),
            _ if is_open => html! {
                <>{ row(state, tab, Some(usual)) }<Panel label={label(tab)}>{ content(state, tab) }</Panel></>
            },
            _ => row(state, tab, None),
        };
        html! { <div key={tab.key()} class={classes!("section", is_open.then_some("open"))}>{ content }</div> }
    };
    sections.iter().map(section).collect()
}

/// Those that the task allows. The first of them is open unless the user has chosen another.
fn sections(state: &State, main: Option<Tab>) -> Vec<Tab> {
    let design = state.lab.experiment.as_ref();
    let mut sections = match design.filter(|_| main == Some(Tab::Experiment)) {
        // Each run has rules of its own.
        Some(design) if design.generate.is_some() => vec![Tab::Settings, Tab::Numbers],
        Some(_) => vec![Tab::Rules, Tab::Domain, Tab::Settings, Tab::Numbers],
        None => {
            let has_changed = told(state).is_some_and(|moment| changes::has_changed(state, moment));
            let mut sections = vec![Tab::Rules, Tab::Domain, Tab::Changes, Tab::Memory];
            if !has_changed && !state.view().tabs.contains(&Tab::Changes) {
                sections.retain(|&tab| tab != Tab::Changes);
            }
            sections
        }
    };
    sections.retain(|&tab| tabs::is_offered(state, tab));
    sections
}

/// The moment, unless what it has learnt is held back from the class.
pub fn told(state: &State) -> Option<&Shared<Moment>> {
    state.moment.as_ref().filter(|_| !state.is_veiled())
}

/// The table and the experiment judge the rules as they are written, so those are shown with them.
fn rules(state: &State, main: Option<Tab>, shows_domain: bool) -> Html {
    let moment = told(state).filter(|_| matches!(main, Some(Tab::Walk | Tab::Ask)));
    let revised = moment.filter(|moment| changes::has_changed(state, moment));
    let rules = revised.map(|moment| Shared(moment.rules().to_vec().into()));
    let has_changed = told(state).is_some_and(|moment| changes::has_changed(state, moment));
    let title = match revised {
        Some(_) => Some("OCCAM’s revised rules"),
        None if has_changed => Some("Your rules, as written"),
        None => None,
    };
    let marks = match moment {
        Some(moment) if main == Some(Tab::Walk) => acts::rule_marks(moment),
        _ => Vec::new(),
    };
    let footer = html! { if main != Some(Tab::Experiment) { { settings::repair(state) } } };
    let on_domain =
        state.on(|state, is_wanted| state.choose(if is_wanted { Tab::Domain } else { Tab::Rules }));
    html! { <Rules state={state.clone()} {title} {rules} {marks} {footer} {shows_domain} {on_domain} /> }
}

pub fn label(tab: Tab) -> &'static str {
    match tab {
        Tab::Domain => "Words and parties",
        Tab::Changes => "Changes",
        Tab::Memory => "Memory",
        Tab::Settings => "Settings",
        Tab::Numbers => "Table",
        _ => "Rules",
    }
}

/// A section's heading, which opens it. If it is open, it goes back to the `usual` one.
fn row(state: &State, tab: Tab, usual: Option<Tab>) -> Html {
    let moment = told(state);
    let summary = match (tab, moment) {
        (Tab::Memory, Some(moment)) => memory::summary(&moment.schemata().collect::<Vec<_>>()),
        (Tab::Changes, Some(moment)) => changes::summary(state, moment),
        _ => String::new(),
    };
    let is_open = usual.is_some();
    let onclick = state.on(move |state, _| {
        state.choose(usual.unwrap_or(tab));
        state.focus(Focus::Section(label(tab)));
    });
    html! {
        <div class="section-row">
            <button type="button" aria-label={label(tab)} aria-expanded={is_open.to_string()}
                {onclick}>
                <b>{ label(tab) }</b>
                <small>{ summary }</small>
                { if is_open { Icon::Down } else { Icon::Up }.svg() }
            </button>
            if let (Tab::Changes, Some(moment)) = (tab, moment) { { changes::adopt_button(state, moment) } }
        </div>
    }
}

fn content(state: &State, tab: Tab) -> Html {
    match (tab, &state.lab.experiment, state.shown_moment()) {
        (Tab::Settings, Some(design), _) => settings::settings(state, design),
        (Tab::Numbers, ..) => html! { <Numbers state={state.clone()} /> },
        (Tab::Domain, ..) => html! { <DomainEditor state={state.clone()} /> },
        (Tab::Changes, _, Ok(moment)) => {
            html! { <Changes state={state.clone()} moment={moment.clone()} /> }
        }
        (Tab::Memory, _, Ok(moment)) => {
            html! { <Memory state={state.clone()} moment={moment.clone()} /> }
        }
        _ if state.is_veiled() => holding::question(None),
        _ => Html::default(),
    }
}
