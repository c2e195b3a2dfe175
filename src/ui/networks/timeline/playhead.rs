//! The playhead, as it lies over the learning curves: a slider, and a rule that can be dragged too.

use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::mends::mend_marks;
use super::{Position, Timeline, use_timeline};
use crate::ui::chart::interactive::Geometry;
use crate::ui::networks::Model;
use crate::ui::widgets::{Shared, px, screen_bounds, text_width};
use crate::words::networks::Examples;
use crate::words::numbers::grouped;

/// How far above the chart's ticks the slider's track lies.
const TRACK: f64 = 7.0;

#[derive(PartialEq, Properties)]
pub struct PlayheadProps {
    pub model: Shared<Model>,
}

#[component]
pub fn Playhead(PlayheadProps { model }: &PlayheadProps) -> Html {
    let timeline = use_timeline();
    let geometry: Geometry = use_context().expect("the playhead lies over a chart");
    let sheet = use_node_ref();
    let plot = geometry.plot;
    if !timeline.is_available || plot.right <= plot.left {
        return Html::default();
    }
    let examples = Examples::of(&model.lab);
    let seen = timeline.position().examples_seen();
    // Until the first curve arrives the chart has no x-axis, and the slider takes its whole width.
    let extent = match &geometry.lines[..] {
        [] => timeline.length.into(),
        _ => plot.value_at(plot.right),
    };
    let across = |count: u32| (f64::from(count) / extent).min(1.0) * (plot.right - plot.left);
    let style = format!(
        "left: {}px; top: {}px; --track: {}px; --length: {}px; --at: {}px; --plot: {}px; --room: {}px",
        px(plot.left),
        px(plot.top),
        px(plot.ticks_top - TRACK - plot.top),
        px(across(timeline.length)),
        px(across(seen)),
        px(plot.bottom - plot.top),
        px(plot.right - plot.left),
    );
    let drag = Drag {
        timeline: timeline.clone(),
        sheet: sheet.clone(),
        extent,
    };
    html! {
        <div ref={sheet} class={classes!("playhead", timeline.is_running().then_some("running"))} {style}>
            <div class="to-come" />
            <div class="rule" onpointerdown={drag.start()} onpointermove={drag.follow()} onlostpointercapture={drag.end()} />
            <div aria-hidden="true">
                if !timeline.mends.iter().any(|dated| dated.example == seen) { { readings(&geometry, seen) } }
                { ticks(&geometry, &label(examples, seen), across(seen)) }
            </div>
            { slider(&timeline, examples) }
            { mend_marks(&timeline, model, &geometry) }
        </div>
    }
}

fn label(examples: Examples, seen: u32) -> String {
    match seen {
        0 => "Start".into(),
        _ => examples.numbered(seen),
    }
}

/// The playhead's label, at `x` from the plot's left. It takes the place of the chart's own ticks,
/// and so draws again those that it leaves room for.
fn ticks(geometry: &Geometry, label: &str, x: f64) -> Html {
    let plot = geometry.plot;
    let half = text_width(label) / 2.0;
    let middle = x.min(plot.width - plot.left - half).max(half - plot.left);
    let tick = |value: f64| {
        let text = grouped(value as u64);
        let own_half = text_width(&text) / 2.0;
        let x = plot.x(value).min(plot.width - own_half) - plot.left;
        let is_clear = (x - middle).abs() > half + own_half;
        is_clear.then(
            || html! { <span class="tick" style={format!("left: {}px", px(x))}>{ text }</span> },
        )
    };
    html! {
        <>
            <b class="tick count" style={format!("left: {}px", px(middle))}>{ label }</b>
            if !geometry.lines.is_empty() { <div>{ for plot.x_ticks().into_iter().filter_map(tick) }</div> }
        </>
    }
}

pub fn slider(timeline: &Timeline, examples: Examples) -> Html {
    let seen = timeline.position().examples_seen();
    let chosen = |input: HtmlInputElement| Position::after(input.value_as_number() as u32);
    let held = timeline.clone();
    let oninput = move |event: InputEvent| held.hold_at(chosen(event.target_unchecked_into()));
    let left = timeline.clone();
    let onchange = move |event: Event| left.stop_at(chosen(event.target_unchecked_into()));
    let done = format!("--done: {}", f64::from(seen) / f64::from(timeline.length));
    html! {
        <input type="range" class="slider" aria-label="Examples seen" aria-valuetext={label(examples, seen)} style={done}
            min="0" max={timeline.length.to_string()} value={seen.to_string()} {oninput} {onchange} />
    }
}

/// A dot, with its error, where the rule crosses the curve on show and the intact learner's.
fn readings(geometry: &Geometry, seen: u32) -> Html {
    let lines = geometry.lines.iter();
    let read = lines.filter(|line| line.current || line.ink.is_correct());
    let marks: Vec<_> = read
        .filter_map(|line| Some((line.ink, line.at(seen.into())?.y)))
        .collect();
    let highest = marks.iter().map(|&(_, error)| error).fold(0.0, f64::max);
    let plot = geometry.plot;
    let is_near_the_end = plot.right - plot.x(seen.into()) < 40.0;
    let reading = |(place, &(ink, error)): (usize, &(_, f64))| {
        // The two figures stand on either side of the rule, so that they never collide.
        let is_highest = marks.iter().position(|&(_, other)| other == highest) == Some(place);
        let side = if is_highest && !is_near_the_end {
            "right"
        } else {
            "left"
        };
        let raised = is_highest.then_some("raised");
        let style = format!("top: {}px", px(plot.y(error) - plot.top));
        html! { <span class={classes!("reading", ink, side, raised)} {style}><b>{ format!("{:.0}%", error * 100.0) }</b></span> }
    };
    marks.iter().enumerate().map(reading).collect()
}

/// Dragging the rule.
#[derive(Clone)]
struct Drag {
    timeline: Timeline,
    /// The element that lies exactly over the plot.
    sheet: NodeRef,
    /// How many examples its width stands for.
    extent: f64,
}

impl Drag {
    fn start(&self) -> Callback<PointerEvent> {
        let timeline = self.timeline.clone();
        Callback::from(move |event: PointerEvent| {
            let rule: Element = event.target_unchecked_into();
            _ = rule.set_pointer_capture(event.pointer_id());
            timeline.hold_at(timeline.position());
        })
    }

    fn follow(&self) -> Callback<PointerEvent> {
        let drag = self.clone();
        Callback::from(move |event: PointerEvent| {
            let rule: Element = event.target_unchecked_into();
            if let Some(sheet) = drag.sheet.cast::<Element>()
                && rule.has_pointer_capture(event.pointer_id())
            {
                // This goes by ratio, since the page itself may be zoomed.
                let area = screen_bounds(&sheet);
                let across = (f64::from(event.client_x()) - area.left()) / area.width();
                let seen = (across * drag.extent).round() as u32;
                drag.timeline
                    .hold_at(Position::after(seen.min(drag.timeline.length)));
            }
        })
    }

    fn end(&self) -> Callback<PointerEvent> {
        let timeline = self.timeline.clone();
        Callback::from(move |_| timeline.pause())
    }
}
