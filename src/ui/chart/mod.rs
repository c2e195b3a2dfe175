//! The learning curves of both labs: means with their bands, direct labels, and values on hover.
//!
//! [`Chart`] turns a run into [`lines`] and offers their numbers for export. [`interactive`] lets
//! the user read values off them. [`plot`] says where things go, and [`drawing`], [`labels`] and
//! [`notes`] make the SVG, in each line's [`ink`].

mod drawing;
mod ink;
pub mod interactive;
mod labels;
mod lines;
mod notes;
mod plot;
mod table;

use yew::prelude::*;

use super::course::lesson::sketching::{self, SketchLayer};
use super::export::{Offer, source_and_seed};
use super::run::Progress;
use super::store::use_store;
use crate::curves::Estimate;
use crate::networks::Floor;
use crate::runner::Results;
use crate::runner::csv::{Axis, Summary};
use crate::scenario::{Lab, Part, Scenario};
use crate::words::networks::learners_of_curves;
pub use ink::Ink;
use interactive::LineChart;
use notes::Notes;
pub use table::ResultsTable;

#[derive(PartialEq, Properties)]
pub struct ChartProps {
    pub progress: Progress,
    /// The series to emphasize.
    #[prop_or_default]
    pub current: Option<usize>,
    /// What the x-axis counts. Methods differ so much in probes that their scale is logarithmic.
    #[prop_or_default]
    pub axis: Axis,
    /// The lowest error that the current series could reach.
    #[prop_or_default]
    pub floor: Option<Estimate>,
    pub x_title: AttrValue,
    pub y_title: AttrValue,
    /// Leaves room under the plot for a playhead's slider, whose label replaces the x-axis's title.
    #[prop_or_default]
    pub has_playhead: bool,
    /// What lies over the chart. It can find its place from the [`interactive::Geometry`] in its context.
    #[prop_or_default]
    pub children: Html,
}

/// The chart of a run. An earlier run's curves stay, dimmed, until the new ones arrive.
#[component]
pub fn Chart(props: &ChartProps) -> Html {
    let store = use_store();
    let progress = &props.progress;
    // In an earlier run the same number may be another series.
    let current = props.current.filter(|_| !progress.stale);
    let floor = current.zip(props.floor);
    let summary = Summary {
        axis: props.axis,
        floor: floor.map(|(series, error)| Floor { series, error }),
        ..summary_for(&store.scenario)
    };
    let lines = use_memo(
        (progress.latest.clone(), summary.clone(), current),
        |(results, summary, current)| match results {
            Some(results) => lines::of(results, summary, *current),
            None => Vec::new(),
        },
    );
    let latest = progress.latest.as_ref();
    let has_a_sketch = props.axis == Axis::Examples && sketching::is_wanted(&store.scenario);
    let is_busy = progress.finished().is_none();
    html! {
        <div class={classes!("chart", progress.stale.then_some("stale"))} aria-busy={is_busy.to_string()}>
            <LineChart
                {lines}
                notes={latest.map(Notes::of).unwrap_or_default()}
                caption={latest.map(|results| caption(&store.scenario, results, &summary)).unwrap_or_default()}
                logarithmic={props.axis == Axis::Probes}
                has_playhead={props.has_playhead}
                {has_a_sketch}
                x_title={&props.x_title}
                y_title={&props.y_title}
            >
                { props.children.clone() }
                if has_a_sketch { <SketchLayer /> }
            </LineChart>
            { progress.bar() }
            if let Some(results) = progress.finished() {
                { offer_summary(results, &summary) }
                { offer_trials(results, &summary) }
            }
        </div>
    }
}

/// What the page's tables of means have in common: every series that is drawn, and the notes,
/// unless they would tell of settings that a task hides.
fn summary_for(scenario: &Scenario) -> Summary {
    let are_notes_secret = matches!(scenario.lab, Lab::Occam(_)) && !scenario.shows(Part::Settings);
    Summary {
        references: true,
        accuracy: matches!(scenario.lab, Lab::Occam(_)),
        notes: !are_notes_secret,
        ..Summary::default()
    }
}

/// What an exported chart says beneath itself.
fn caption(scenario: &Scenario, results: &Results, summary: &Summary) -> String {
    let job = &results.job;
    let settings = job.notes.fault_settings.as_ref();
    let note = match (settings, &scenario.lab) {
        (Some(settings), _) => summary.notes.then(|| settings.to_string()),
        (None, Lab::Networks(lab)) => learners_of_curves(lab, job),
        (None, Lab::Occam(_)) => None,
    };
    let mut lines = Vec::from_iter(note);
    lines.push(source_and_seed(job));
    lines.join("\n")
}

fn offer_summary(results: &Results, summary: &Summary) -> Html {
    let (name, file) = match summary.axis {
        Axis::Faults | Axis::Percent(_) => ("Sweep summary", "sweep"),
        Axis::Examples | Axis::Probes => ("Summary", "summary"),
    };
    let results = results.clone();
    let summary = summary.clone();
    let table = Callback::from(move |()| results.summary_table(summary.clone()));
    html! { <Offer {name} {file} {table} /> }
}

fn offer_trials(results: &Results, summary: &Summary) -> Html {
    let file = match summary.axis {
        Axis::Faults | Axis::Percent(_) => "sweep-trials",
        Axis::Examples | Axis::Probes => "trials",
    };
    let results = results.clone();
    let summary = summary.clone();
    let table = Callback::from(move |()| results.trials_table(&summary));
    html! { <Offer name="Every trial" {file} {table} /> }
}
