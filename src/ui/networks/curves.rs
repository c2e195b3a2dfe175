//! The learning curves, the verdict under them, and the table of their numbers.

use yew::prelude::*;

use super::Model;
use crate::curves::{Estimate, Role};
use crate::networks::Verdict;
use crate::runner::csv::Axis;
use crate::ui::chart::{Chart, ResultsTable};
use crate::ui::run::{Progress, use_progress};
use crate::ui::widgets::Shared;
use crate::words::networks::{verdict, verdict_on_true_wiring};

#[derive(PartialEq, Properties)]
pub struct CurvesProps {
    pub model: Shared<Model>,
    /// The example that is being stepped through.
    pub marker: Option<u32>,
    pub counts_probes: bool,
    pub floor: Option<Estimate>,
    /// Leaves the sentence to screen readers, to make room for a panel.
    pub brief: bool,
    pub children: Html,
}

/// The learning curves, and a sentence on the variant on show.
#[component]
pub fn Curves(props: &CurvesProps) -> Html {
    let progress = use_progress();
    // The last sentence stays, dimmed, while the next is worked out.
    let last_sentence = use_mut_ref(String::new);
    let sentence = sentence(&progress, &props.model);
    let class = classes!(
        "verdict",
        sentence.is_none().then_some("stale"),
        props.brief.then_some("unseen")
    );
    if sentence.is_some() || progress.latest.is_none() {
        last_sentence.replace(sentence.unwrap_or_default());
    }
    let (axis, x_title) = if props.counts_probes {
        (Axis::Probes, "Probes used")
    } else {
        (Axis::Examples, "Examples seen")
    };
    let marker = props.marker.filter(|_| axis == Axis::Examples);
    html! {
        <>
            <Chart {progress} current={props.model.shown} {marker} floor={props.floor} {axis} {x_title}
                y_title="Error: how often the learner is wrong">
                { props.children.clone() }
            </Chart>
            <p {class} role="status">{ last_sentence.borrow().as_str() }</p>
        </>
    }
}

fn sentence(progress: &Progress, model: &Model) -> Option<String> {
    let shown = model.shown;
    let results = progress.finished()?;
    let (series, curve) = results.series().nth(shown)?;
    // Saying that a task's hidden hierarchy has been found would give the answer away.
    if !model.secret && model.lab.is_intact_but_for_order(shown) {
        return Some(verdict_on_true_wiring(&series.name));
    }
    let intact = results.playing(Role::Correct)?;
    let guess = results.playing(Role::Guess)?;
    let verdict = verdict(&series.name, Verdict::new(curve, intact, guess));
    Some(match results.job.notes.random_fault_of(shown) {
        Some(caution) => format!("{verdict} {caution}"),
        None => verdict,
    })
}

#[component]
pub fn Table() -> Html {
    let progress = use_progress();
    html! { <ResultsTable {progress} /> }
}
