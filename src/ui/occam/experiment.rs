//! The experiment of Figure 3: its chart, and what the repairs achieved.

use yew::prelude::*;

use super::controls;
use super::focus::Focus;
use super::import::ImportCases;
use super::state::{State, StateProps};
use crate::occam::{Design, Edit, Tab, Variant};
use crate::runner::Results;
use crate::scenario::{Action, Part};
use crate::ui::chart::Chart;
use crate::ui::guide::Glossed;
use crate::ui::run::{Status, use_progress};
use crate::ui::widgets::button;
use crate::words::occam::experiment::{self as words, Comparison};

/// What the card shows while the lab has no experiment.
pub fn invitation(state: &State) -> Html {
    let on_these = state.on(|state, _| start(state, Design::for_rules(&state.lab.rules)));
    let on_generated = state.on(|state, _| start(state, Design::for_generated_domains()));
    html! {
        <div class="invitation">
            <h2>{ "Does repair help on average?" }</h2>
            <p class="hint">
                { "Pazzani’s experiment gives the same cases, in many random orders, to a theory \
                   with and without repair. Each is tested on the cases that it hasn’t seen." }
            </p>
            <p class="hint">
                { "Your own rules are measured as you wrote them, and Settings can plant faults in \
                   them. Generated domains come with faults planted." }
            </p>
            if state.allows(Part::Settings) {
                <div class="row">
                    { button("primary", "Measure on these cases", on_these) }
                    { button("", "Measure on generated domains", on_generated) }
                </div>
            }
        </div>
    }
}

fn start(state: &State, design: Design) {
    let edit = Action::Occam(Edit::Experiment(Some(design.covering(state.lab.repair))));
    let mut view = state.view().clone();
    view.choose(Tab::Experiment);
    state
        .store
        .act(Action::EditAndShow(Box::new(edit), view.into()));
    state.focus(Focus::Tab);
}

#[component]
pub fn Experiment(StateProps { state }: &StateProps) -> Html {
    let progress = use_progress();
    // The last result stays, dimmed, while the next is worked out.
    let latest = use_mut_ref(|| None);

    if let (Status::Failed(cause), None) = (&progress.status, &progress.latest) {
        return html! { <>{ failure(state, cause) }{ controls::row(state, None) }</> };
    }
    if let Some(results) = progress.finished() {
        latest.replace(result(results));
    }
    let is_outdated = progress.finished().is_none() && latest.borrow().is_some();
    let result = latest.borrow().clone().unwrap_or_else(|| in_brief(state));
    let controls = controls::row(state, progress.latest.as_ref());
    html! {
        <div class="experiment">
            <p class={classes!("result", is_outdated.then_some("outdated"))} role="status">{ result }</p>
            <p class="hint provenance">{ &state.store.scenario.about }</p>
            <Chart {progress} x_title="Cases learnt from" y_title="Wrong or no answer" />
            { controls }
        </div>
    }
}

fn in_brief(state: &State) -> Html {
    html! {
        if let Some(design) = &state.lab.experiment { { words::in_brief(design.trials) } }
    }
}

fn result(results: &Results) -> Option<Html> {
    let comparison = comparison(results, results.plan().points.len() - 1)?;
    Some(html! {
        <>
            { comparison.sentence() }
            if let Some(caveat) = comparison.caveat() { { " " }<b><Glossed text={caveat} /></b> }
        </>
    })
}

fn failure(state: &State, cause: &str) -> Html {
    html! {
        <div class="invitation">
            <p class="problem" role="status">{ cause }</p>
            if state.allows(Part::Cases) { <ImportCases state={state.clone()} /> }
        </div>
    }
}

pub fn comparison(results: &Results, point: usize) -> Option<Comparison<'_>> {
    let curve_of = |variant: Variant| {
        let mut all = results.series();
        Some(all.find(|(series, _)| series.name == variant.name())?.1)
    };
    Comparison::new(&curve_of, point)
}
