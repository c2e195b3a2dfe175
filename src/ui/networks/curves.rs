//! The learning curves, and the table of their numbers.

use yew::prelude::*;

use super::Model;
use crate::curves::Estimate;
use crate::runner::csv::Axis;
use crate::ui::chart::{Chart, ResultsTable};
use crate::ui::run::use_progress;
use crate::ui::widgets::Shared;
use crate::words::capitalized;
use crate::words::networks::Examples;

#[derive(PartialEq, Properties)]
pub struct CurvesProps {
    pub model: Shared<Model>,
    pub counts_probes: bool,
    pub floor: Option<Estimate>,
    /// Lies over the chart while that counts examples.
    pub playhead: Html,
}

#[component]
pub fn Curves(props: &CurvesProps) -> Html {
    let progress = use_progress();
    let (axis, x_title) = if props.counts_probes {
        (Axis::Probes, "Probes used".to_owned())
    } else {
        let examples = Examples::of(&props.model.lab).many;
        (Axis::Examples, format!("{} seen", capitalized(examples)))
    };
    let has_playhead = axis == Axis::Examples && props.playhead != Html::default();
    html! {
        <Chart {progress} current={props.model.shown} floor={props.floor} {axis} {has_playhead} {x_title}
            y_title="How often it is wrong">
            if has_playhead { { props.playhead.clone() } }
        </Chart>
    }
}

#[component]
pub fn Table() -> Html {
    let progress = use_progress();
    html! { <ResultsTable {progress} /> }
}
