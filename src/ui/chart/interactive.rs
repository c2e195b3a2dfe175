//! A chart that fills its room, and whose values can be read with the pointer or the arrow keys.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::drawing::Drawing;
use super::lines::{Line, Mark};
use super::notes::Notes;
use super::plot::Plot;
use crate::ui::widgets::{Shared, px, screen_bounds, set, use_size};
use crate::words::numbers::{grouped, percent, plus_minus};

#[derive(PartialEq, Properties)]
pub struct LineChartProps {
    pub lines: Rc<Vec<Line>>,
    pub x_title: AttrValue,
    pub y_title: AttrValue,
    pub notes: Notes,
    /// Is printed under the chart when it is exported.
    pub caption: AttrValue,
    pub logarithmic: bool,
    pub has_playhead: bool,
    /// Leaves room for a curve that is not there yet.
    pub has_a_sketch: bool,
    pub children: Html,
}

/// Where a chart has drawn its lines.
#[derive(Clone, PartialEq)]
pub struct Geometry {
    pub plot: Plot,
    pub lines: Rc<Vec<Line>>,
}

/// The value along the x-axis that the user is pointing at, if any.
type Hover = UseStateHandle<Option<f64>>;

/// Any lines whose heights are shares from 0 to 1.
#[component]
pub fn LineChart(chart: &LineChartProps) -> Html {
    let node = use_node_ref();
    let (width, height) = use_size(&node);
    let hover: Hover = use_state_eq(|| None);
    let notes = use_memo(
        (chart.notes.clone(), chart.y_title.clone(), width),
        |(notes, title, width)| notes.rows(title, *width),
    );
    let plot = Plot::new(chart, (width, height), notes.bottom());

    // Reading stops at the marks of the current line, or else of the last.
    let leading_line = chart.lines.iter().max_by_key(|line| line.current);
    let stops: Vec<f64> = leading_line.map_or(Vec::new(), |line| {
        line.marks.iter().map(|mark| mark.x).collect()
    });
    let stop = hover.and_then(|x| leading_line?.nearest(x));
    let reading = stop.map(|stop| stops[stop]);

    let onpointer = follow_pointer(&hover, &node, plot);
    let label = format!(
        "{}, against {}. Arrow keys read the values.",
        chart.y_title,
        chart.x_title.to_lowercase(),
    );
    let geometry = Geometry {
        plot,
        lines: chart.lines.clone(),
    };
    html! {
        <>
            <div ref={node} class="plot" role="group" tabindex="0" aria-label={label} aria-description={chart.notes.spoken()}
                onkeydown={follow_keys(&hover, stops, stop)}
                onpointermove={&onpointer} onpointerdown={onpointer}
                onpointerleave={set(&hover, None)} onblur={set(&hover, None)}>
                if width > 0.0 {
                    <Drawing {plot} lines={Shared(chart.lines.clone())} notes={Shared(notes)} caption={&chart.caption}
                        x_title={&chart.x_title} hover={reading} />
                }
                <div aria-live="polite">{ reading.map(|x| readout(&plot, chart, x)) }</div>
            </div>
            <ContextProvider<Geometry> context={geometry}>{ chart.children.clone() }</ContextProvider<Geometry>>
        </>
    }
}

fn follow_pointer(hover: &Hover, node: &NodeRef, plot: Plot) -> Callback<PointerEvent> {
    let hover = hover.setter();
    let node = node.clone();
    Callback::from(move |event: PointerEvent| {
        let Some(element) = node.cast::<Element>() else {
            return;
        };
        // This goes by ratio, since the page itself may be zoomed.
        let area = screen_bounds(&element);
        let across = (f64::from(event.client_x()) - area.left()) / area.width();
        hover.set(Some(plot.value_at(across * plot.width)));
    })
}

/// The arrow keys go from the present `stop` to the next, and Escape ends the reading.
fn follow_keys(hover: &Hover, stops: Vec<f64>, stop: Option<usize>) -> Callback<KeyboardEvent> {
    let hover = hover.setter();
    Callback::from(move |event: KeyboardEvent| {
        let last = stops.len().saturating_sub(1);
        let next = match event.key().as_str() {
            "ArrowLeft" => Some(stop.map_or(last, |stop| stop.saturating_sub(1))),
            "ArrowRight" => Some(stop.map_or(0, |stop| last.min(stop + 1))),
            "Escape" => None,
            _ => return,
        };
        event.prevent_default();
        hover.set(next.and_then(|next| stops.get(next).copied()));
    })
}

/// Every line's value at one place, highest first.
fn readout(plot: &Plot, chart: &LineChartProps, x: f64) -> Html {
    let lines = chart.lines.iter();
    let mut rows: Vec<(&Line, Mark)> = lines.filter_map(|it| Some((it, it.at(x)?))).collect();
    rows.sort_by(|(_, a), (_, b)| b.y.total_cmp(&a.y));
    let row = |(line, mark): (&Line, Mark)| {
        html! {
            <tr class={line.ink}>
                <th>{ &line.label }</th>
                <td>{ percent(mark.y) }</td>
                <td>{ plus_minus(mark.margin, 100.0) }</td>
            </tr>
        }
    };
    // It keeps clear of the place that is being read.
    let position = if plot.x(x) > plot.width / 2.0 {
        "left: 3rem".to_owned()
    } else {
        format!("left: {}px", px(plot.x(x) + 12.0))
    };
    html! {
        <table class="readout" style={position}>
            <caption>{ format!("{}: {}", chart.x_title, grouped(x.round() as u64)) }</caption>
            { for rows.into_iter().map(row) }
        </table>
    }
}
