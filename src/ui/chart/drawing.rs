//! The chart's SVG.

use yew::prelude::*;

use super::labels::Labels;
use super::lines::{Line, Mark};
use super::notes::NoteRows;
use super::plot::{Plot, XAxis};
use crate::ui::widgets::{Shared, px, text_width};
use crate::words::numbers::grouped;

/// With fewer marks than this there is no line to speak of, so each is a dot with a bar.
const MARKS_FOR_A_LINE: usize = 3;

#[derive(PartialEq, Properties)]
pub struct DrawingProps {
    pub plot: Plot,
    pub lines: Shared<Vec<Line>>,
    pub notes: Shared<NoteRows>,
    pub caption: AttrValue,
    pub x_title: AttrValue,
    /// The value along the x-axis that the user is reading.
    pub hover: Option<f64>,
}

/// A component of its own, so that a moving playhead doesn't draw it again.
#[component]
pub fn Drawing(props: &DrawingProps) -> Html {
    let DrawingProps { plot, hover, .. } = props;
    let labels = use_memo((*plot, props.lines.clone()), |(plot, lines)| {
        let labels = Labels::new(plot, lines);
        (labels.draw(), labels.legend())
    });
    let (labels, legend) = (*labels).clone();
    // The current line is drawn last, on top.
    let others = props.lines.iter().filter(|line| !line.current);
    let lines = others.chain(props.lines.iter().filter(|line| line.current));
    html! {
        <svg class="curves" width={px(plot.width)} height={px(plot.height)} aria-hidden="true"
            data-figure="Chart" data-legend={legend} data-caption={&props.caption}>
            { props.notes.draw() }
            { y_axis(plot) }
            <g class="x-axis">{ x_ticks(plot) }{ x_title(plot, &props.x_title) }</g>
            <g>{ for lines.map(|line| series(plot, line, *hover)) }</g>
            <g>{ labels }</g>
            { hover.map(|x| hover_rule(plot, x)) }
        </svg>
    }
}

fn y_axis(plot: &Plot) -> Html {
    let tick = |(at, share): (usize, f64)| {
        let y = plot.y(share);
        let class = if at == 0 { "axis" } else { "grid" };
        html! {
            <>
                { path(class, format!("M{} {}H{}", px(plot.left), px(y), px(plot.right))) }
                { text("tick end", plot.left - 5.0, y + 4.0, &format!("{}%", px(share * 100.0))) }
            </>
        }
    };
    html! { <g>{ for plot.y_ticks().enumerate().map(tick) }</g> }
}

fn x_ticks(plot: &Plot) -> Html {
    let tick = |value: f64| {
        let label = grouped(value as u64);
        let last_centre = plot.width - text_width(&label) / 2.0;
        let x = plot.x(value).min(last_centre);
        text("tick middle", x, plot.bottom + 17.0, &label)
    };
    plot.x_ticks().into_iter().map(tick).collect()
}

fn x_title(plot: &Plot, title: &str) -> Html {
    let title = match plot.x_axis {
        XAxis::Linear { .. } => title.to_owned(),
        XAxis::Logarithmic { .. } => format!("{title} (log scale)"),
    };
    let centre = (plot.left + plot.right) / 2.0;
    text("tick middle", centre, plot.height - 4.0, &title)
}

fn hover_rule(plot: &Plot, value: f64) -> Html {
    let x = px(plot.x(value));
    path(
        "hover",
        format!("M{x} {}V{}", px(plot.top), px(plot.bottom)),
    )
}

/// One line with its band, and a dot where it is being read.
fn series(plot: &Plot, line: &Line, hover: Option<f64>) -> Html {
    let marks = line.marks.iter();
    let mean = marks.clone().map(|mark| corner(plot, mark.x, mark.y));
    let upper = marks
        .clone()
        .map(|mark| corner(plot, mark.x, mark.band_top()));
    let lower = marks.map(|mark| corner(plot, mark.x, mark.band_bottom()));
    let mean: String = mean.collect();
    let band: String = upper.chain(lower.rev()).collect();

    let mut dots = Vec::new();
    if line.marks.len() < MARKS_FOR_A_LINE {
        dots.extend(&line.marks);
    }
    dots.extend(hover.and_then(|x| line.at(x)));
    html! {
        <g class={classes!("series", line.ink, line.current.then_some("current"))} data-series={line.name.clone()}>
            { path("band", format!("M{band}Z")) }
            { path("line", format!("M{mean}")) }
            { for dots.into_iter().map(|mark| dot(plot, mark)) }
        </g>
    }
}

/// A mark as a dot, with a bar for its interval.
fn dot(plot: &Plot, mark: Mark) -> Html {
    let top = corner(plot, mark.x, mark.band_top());
    let bottom = corner(plot, mark.x, mark.band_bottom());
    html! {
        <>
            { path("leader", format!("M{top}{bottom}")) }
            <circle cx={px(plot.x(mark.x))} cy={px(plot.y(mark.y))} r="3.5" />
        </>
    }
}

/// One pair of coordinates in a path.
fn corner(plot: &Plot, value: f64, share: f64) -> String {
    format!("{} {} ", px(plot.x(value)), px(plot.y(share)))
}

pub fn path(class: &'static str, d: String) -> Html {
    html! { <path {class} {d} /> }
}

pub fn text(class: &'static str, x: f64, y: f64, words: &str) -> Html {
    html! { <text {class} x={px(x)} y={px(y)}>{ words }</text> }
}
