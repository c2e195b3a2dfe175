//! Marks each mend on the chart. A click on a mark takes the playhead there.

use yew::prelude::*;

use super::{Position, Timeline};
use crate::networks::DatedMend;
use crate::networks::diagram::Point;
use crate::ui::chart::interactive::Geometry;
use crate::ui::networks::Model;
use crate::ui::widgets::{px, text_width};
use crate::words::networks::Examples;

/// Marks that are closer than this would be too small to press.
const LEAST_GAP: f64 = 24.0;

pub fn mend_marks(timeline: &Timeline, model: &Model, geometry: &Geometry) -> Html {
    let Some(line) = geometry.lines.iter().find(|line| line.current) else {
        return Html::default();
    };
    let plot = geometry.plot;
    let mut marks = Vec::new();
    let mut taken: Vec<Point> = Vec::new();
    for (place, DatedMend { example, mend }) in timeline.mends.iter().enumerate() {
        let x = plot.x((*example).into());
        // A mend before the curve's first point is marked at the height of that point.
        let height = line.at((*example).into()).or(line.marks.first().copied());
        let on_the_curve = plot.y(height.map_or(0.0, |mark| mark.y));
        // A mark that would cover another goes under it, for as long as there is room.
        let mut heights = std::iter::successors(Some(on_the_curve), |y| {
            Some(y + LEAST_GAP).filter(|&y| y <= plot.bottom)
        });
        let is_clear = |y: &f64| {
            taken
                .iter()
                .all(|other| (other.x - x).abs() >= LEAST_GAP || (other.y - y).abs() >= LEAST_GAP)
        };
        let Some(y) = heights.find(is_clear) else {
            continue;
        };
        taken.push(Point { x, y });
        let label = model.mending().label(mend);
        let is_here = timeline.position().example == *example;
        let side = if x + text_width(&label) + LEAST_GAP > plot.right {
            "left"
        } else {
            "right"
        };
        let spoken = format!(
            "Mend {}: {label}. {}",
            place + 1,
            Examples::of(&model.lab).numbered(*example)
        );
        let style = format!("left: {}px; top: {}px", px(x - plot.left), px(y - plot.top));
        let position = Position::after(*example);
        let timeline = timeline.clone();
        let onclick = move |_| timeline.stop_at(position);
        marks.push(html! {
            <button type="button" class={classes!("mend-mark", side)} {style} aria-label={spoken.clone()} title={spoken} {onclick}>
                { place + 1 }
                if is_here { <span>{ label }</span> }
            </button>
        });
    }
    Html::from_iter(marks)
}
