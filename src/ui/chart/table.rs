//! The numbers behind the chart.

use yew::prelude::*;

use super::{offer_summary, summary_for};
use crate::curves::Estimate;
use crate::runner::Results;
use crate::runner::csv::{Axis, Summary};
use crate::scenario::Part;
use crate::ui::run::Progress;
use crate::ui::store::use_store;
use crate::ui::widgets::use_pages;
use crate::words::numbers::{grouped, plus_minus};

const ROWS_PER_PAGE: usize = 50;

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub progress: Progress,
    /// What the first column counts.
    #[prop_or_default]
    pub axis: Axis,
    /// The lab's word for that, if it has one of its own.
    #[prop_or_default]
    pub counted: Option<AttrValue>,
}

#[component]
pub fn ResultsTable(props: &TableProps) -> Html {
    let store = use_store();
    let results = props.progress.current();
    let points = results.map_or(0, |results| results.plan().points.len());
    let (page, pager) = use_pages(points, ROWS_PER_PAGE);
    let Some(results) = results else {
        return html! { <p class="hint">{ "No results yet." }</p> };
    };
    let plan = results.plan();
    let heading = |series| html! { <th scope="col">{ results.job.plain_label(series) }</th> };
    let summary = Summary {
        axis: props.axis,
        ..summary_for(&store.scenario)
    };
    let column = props.axis.column().replace("_percent", ", %");
    // A chart beside the table offers the same numbers.
    let is_alone = !store.scenario.shows(Part::Chart);
    html! {
        <>
            <table class="numbers">
                <caption>{ caption(results) }</caption>
                <thead><tr>
                    <th scope="col">{ props.counted.as_deref().unwrap_or(&column) }</th>
                    { for (0..plan.series.len()).map(heading) }
                </tr></thead>
                <tbody>{ for page.map(|point| row(results, point, &summary)) }</tbody>
            </table>
            { pager }
            if is_alone && results.is_complete() { { offer_summary(results, &summary) } }
        </>
    }
}

fn caption(results: &Results) -> String {
    let spread = match results.plan().trials {
        1 => "in one trial",
        _ => "± the 95% interval",
    };
    let mut sentences = vec![
        format!("Error in per cent, {spread}."),
        format!("Source: {}.", results.job.source_in_words()),
    ];
    sentences.extend(results.job.notes.random_faults());
    if !results.is_complete() {
        sentences.push("The run is not finished.".into());
    }
    sentences.join(" ")
}

fn row(results: &Results, point: usize, summary: &Summary) -> Html {
    let count = summary.axis.count_at(&results.plan().points, point);
    html! {
        <tr>
            <th scope="row">{ grouped(count.into()) }</th>
            { for results.curves.iter().map(|curve| cell(curve.error(point))) }
        </tr>
    }
}

fn cell(error: Estimate) -> Html {
    let percent = match error.trials {
        0 => "–".to_owned(),
        _ => format!("{:.1}", error.mean * 100.0),
    };
    html! { <td>{ percent }<small>{ plus_minus(error.margin(), 100.0) }</small></td> }
}
