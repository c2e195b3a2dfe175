//! A student's sketch, which lies over the chart: drawn before the run, and compared with it after.

use web_sys::Element;
use yew::prelude::*;

use super::{consider, tentative};
use crate::scenario::Scenario;
use crate::scenario::lesson::sketch::{STOPS, Sketch, examples_at};
use crate::scenario::lesson::{Kind, Prediction};
use crate::ui::chart::interactive::Geometry;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{px, screen_bounds};

/// Until it is drawn on, the sketch is a level line at this share of the chart's height.
const FIRST_HEIGHT: f64 = 0.5;
/// How far an arrow key moves a stop, in per cent, and how far it does with Shift.
const SMALL_MOVE: i16 = 1;
const LARGE_MOVE: i16 = 5;

/// Whether the step on show is one with a sketch.
pub fn is_wanted(scenario: &Scenario) -> bool {
    let step = scenario.lesson_step();
    step.is_some_and(|step| step.kind == Kind::Sketch)
}

/// Where a sketch's stops lie on the chart.
#[derive(Clone)]
struct Paper {
    geometry: Geometry,
    /// The examples at the first point of the curves, and at the last.
    first: f64,
    last: f64,
}

/// A place on the chart. It is `along` from stop 0 to the last, at a height in per cent.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    along: f64,
    height: f64,
}

/// A line that the pointer is drawing.
#[derive(Clone, Copy, PartialEq)]
struct Stroke {
    sketch: Sketch,
    latest: Spot,
}

impl Paper {
    fn new(geometry: Geometry) -> Option<Self> {
        let marks = &geometry.lines.first()?.marks;
        Some(Self {
            first: marks.first()?.x,
            last: marks.last()?.x,
            geometry,
        })
    }

    fn examples(&self, stop: usize) -> f64 {
        examples_at(stop, self.first, self.last)
    }

    /// The greatest height that the chart has room for, in per cent.
    fn ceiling(&self) -> f64 {
        let plot = &self.geometry.plot;
        (plot.share_at(plot.top) * 100.0).floor()
    }

    /// This goes by ratio, since the page itself may be zoomed.
    fn spot_under(&self, event: &PointerEvent, pad: &Element) -> Spot {
        let plot = &self.geometry.plot;
        let area = screen_bounds(pad);
        let x = (f64::from(event.client_x()) - area.left()) / area.width() * plot.width;
        let y = (f64::from(event.client_y()) - area.top()) / area.height() * plot.ticks_top;
        let across = (plot.value_at(x) - self.first) / (self.last - self.first).max(1.0);
        Spot {
            along: across.clamp(0.0, 1.0) * (STOPS - 1) as f64,
            height: (plot.share_at(y) * 100.0).clamp(0.0, self.ceiling()),
        }
    }

    fn drawing(&self, sketch: &Sketch, cursor: Option<usize>) -> Html {
        let plot = &self.geometry.plot;
        let x = |stop| px(plot.x(self.examples(stop)));
        let y = |stop| px(plot.y(sketch.share(stop)));
        let corners: String = (0..STOPS)
            .map(|stop| format!("{} {} ", x(stop), y(stop)))
            .collect();
        let dot = |stop| {
            let class = (cursor == Some(stop)).then_some("cursor");
            html! { <circle {class} cx={x(stop)} cy={y(stop)} r="3.5" /> }
        };
        let labelled = STOPS / 2;
        html! {
            <svg width={px(plot.width)} height={px(plot.ticks_top)} aria-hidden="true">
                <path d={format!("M{corners}")} />
                { for (0..STOPS).map(dot) }
                <text x={x(labelled)} y={y(labelled)} dy="-9">{ "your sketch" }</text>
            </svg>
        }
    }
}

impl Stroke {
    /// A press sets the nearest stop.
    fn begin(mut sketch: Sketch, spot: Spot) -> Self {
        sketch.0[spot.along.round() as usize] = spot.height.round() as u8;
        Self {
            sketch,
            latest: spot,
        }
    }

    /// Each stop that the pointer passes takes the height at which it does so. One that the pointer
    /// is nearing follows it meanwhile, since the line may end short of it.
    fn reaching(mut self, spot: Spot) -> Self {
        let from = self.latest;
        let run = spot.along - from.along;
        let nearest = spot.along.round();
        if run == 0.0 || (nearest - spot.along) * run >= 0.0 {
            self.sketch.0[nearest as usize] = spot.height.round() as u8;
        }
        for (stop, height) in self.sketch.0.iter_mut().enumerate() {
            let share = (stop as f64 - from.along) / run;
            if (0.0..=1.0).contains(&share) {
                *height = (from.height + share * (spot.height - from.height)).round() as u8;
            }
        }
        self.latest = spot;
        self
    }
}

/// Stands inside a chart.
#[component]
pub fn SketchLayer() -> Html {
    let store = use_store();
    let geometry = use_context::<Geometry>();
    let pad = use_node_ref();
    let stroke = use_mut_ref(|| None::<Stroke>);
    let redraw = use_force_update();
    let cursor = use_state_eq(|| 0);
    let Some(paper) = geometry.and_then(Paper::new) else {
        return Html::default();
    };
    match store.scenario.prediction() {
        Some(Prediction::Sketch(given)) => {
            return html! { <div class="sketch">{ paper.drawing(given, None) }</div> };
        }
        Some(_) => return Html::default(),
        None => {}
    }

    let kept = match tentative(&store) {
        Some(Prediction::Sketch(sketch)) => Some(sketch),
        _ => None,
    };
    let drawn = stroke.borrow().map(|stroke| stroke.sketch).or(kept);
    let sketch = drawn.unwrap_or(Sketch([(paper.ceiling() * FIRST_HEIGHT) as u8; STOPS]));
    let onpointer = {
        let paper = paper.clone();
        let pad = pad.clone();
        let store = store.clone();
        Callback::from(move |event: PointerEvent| {
            let Some(pad) = pad.cast::<Element>() else {
                return;
            };
            let spot = paper.spot_under(&event, &pad);
            match (event.type_().as_str(), stroke.take()) {
                ("pointerdown", _) => {
                    _ = pad.set_pointer_capture(event.pointer_id());
                    stroke.replace(Some(Stroke::begin(sketch, spot)));
                }
                ("pointermove", Some(so_far)) => _ = stroke.replace(Some(so_far.reaching(spot))),
                (_, Some(ended)) => consider(&store, Some(Prediction::Sketch(ended.sketch))),
                (_, None) => return,
            }
            redraw.force_update();
        })
    };
    let height = sketch.0[*cursor];
    let reading = format!("{height}% wrong after {:.0}", paper.examples(*cursor));
    html! {
        <div ref={pad} class={classes!("sketch", "pad", drawn.is_none().then_some("blank"))} role="slider" tabindex="0"
            aria-label="Your sketch. Left and Right choose a point, and Up and Down move it."
            aria-orientation="vertical" aria-valuemin="0" aria-valuemax={paper.ceiling().to_string()}
            aria-valuenow={height.to_string()} aria-valuetext={reading}
            onkeydown={on_keys(&store, sketch, &cursor, paper.ceiling() as i16)}
            onpointerdown={&onpointer} onpointermove={&onpointer} onpointerup={&onpointer} onpointercancel={onpointer}>
            { paper.drawing(&sketch, Some(*cursor)) }
        </div>
    }
}

fn on_keys(
    store: &Store,
    sketch: Sketch,
    cursor: &UseStateHandle<usize>,
    ceiling: i16,
) -> Callback<KeyboardEvent> {
    let store = store.clone();
    let cursor = cursor.clone();
    Callback::from(move |event: KeyboardEvent| {
        let raise = |by: i16| {
            let mut sketch = sketch;
            let height = &mut sketch.0[*cursor];
            *height = (i16::from(*height) + by).clamp(0, ceiling) as u8;
            consider(&store, Some(Prediction::Sketch(sketch)));
        };
        let distance = if event.shift_key() {
            LARGE_MOVE
        } else {
            SMALL_MOVE
        };
        match event.key().as_str() {
            "ArrowLeft" => cursor.set(cursor.saturating_sub(1)),
            "ArrowRight" => cursor.set((*cursor + 1).min(STOPS - 1)),
            "ArrowUp" => raise(distance),
            "ArrowDown" => raise(-distance),
            "PageUp" => raise(LARGE_MOVE),
            "PageDown" => raise(-LARGE_MOVE),
            _ => return,
        }
        event.prevent_default();
    })
}
