//! What stands under the experiment's chart: a chip for each variant, and the ways to look further.

use yew::prelude::*;

use super::focus::Focus;
use super::state::State;
use super::{side, tabs, trial};
use crate::occam::{Design, Edit, Tab, Variant};
use crate::runner::Results;
use crate::scenario::Part;
use crate::ui::chart::Ink;
use crate::ui::widgets::toggle;
use crate::words::occam::experiment::{variant_meaning, variant_name};

/// `drawn` has the results that are on the chart.
pub fn row(state: &State, drawn: Option<&Results>) -> Html {
    let design = state.lab.experiment.as_ref();
    let design = design.filter(|_| state.allows(Part::Settings));
    let panels = side::PANELS.into_iter();
    let panels = panels.filter(|&panel| tabs::is_offered(state, panel));
    html! {
        <div class="controls">
            if let Some(design) = design { { chips(state, design, drawn) } } else { { drawn.map(legend) } }
            <div class="studies" role="group" aria-label="Look further">
                { trial::open_button(state) }
                for panel in panels { { opener(state, panel) } }
            </div>
        </div>
    }
}

/// Stands in for the chips where a task fixes the variants.
fn legend(results: &Results) -> Html {
    let job = &results.job;
    html! {
        <div class="row legend">
            for series in 0..job.plan().series.len() {
                <span><i class={classes!("swatch", Ink::of(job, series))} />{ job.plain_label(series) }</span>
            }
        </div>
    }
}

fn chips(state: &State, design: &Design, drawn: Option<&Results>) -> Html {
    let is_offered = |&variant: &Variant| variant != Variant::Nearest || state.allows(Part::Extras);
    let offered = Variant::ALL.into_iter().filter(is_offered);
    html! {
        <div class="chips" role="group" aria-label="Variants">
            for variant in offered { { chip(state, design, variant, drawn) } }
        </div>
    }
}

/// Puts a variant on the chart, or takes it off.
fn chip(state: &State, design: &Design, variant: Variant, drawn: Option<&Results>) -> Html {
    let is_charted = design.variants.contains(&variant);
    let ink = drawn.and_then(|results| ink_of(variant, results));
    let mut changed = design.clone();
    changed.set_variant(variant, !is_charted);
    let onclick = state.on(move |state, _| _ = state.edit(Edit::Experiment(Some(changed.clone()))));
    html! {
        <button type="button" aria-pressed={is_charted.to_string()} title={variant_meaning(variant)} {onclick}>
            <i class={classes!("swatch", ink)} />{ variant_name(variant) }
        </button>
    }
}

fn ink_of(variant: Variant, results: &Results) -> Option<Ink> {
    let mut all = results.plan().series.iter();
    let place = all.position(|series| series.name == variant.name())?;
    Some(Ink::of(&results.job, place))
}

/// A second click closes the panel.
fn opener(state: &State, panel: Tab) -> Html {
    let is_open = side::open_section(state, Some(Tab::Experiment)) == Some(panel);
    let onclick = state.on(move |state, _| {
        if is_open {
            state.choose(Tab::Rules);
        } else {
            state.choose(panel);
            state.focus(Focus::Side);
        }
    });
    toggle(is_open, side::label(panel).into(), onclick)
}
