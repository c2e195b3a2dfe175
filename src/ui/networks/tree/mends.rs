//! Numbers each wire that the learner has made itself, and shows the one that a new mend replaces.

use yew::prelude::*;

use super::drawing::{coordinates, wire};
use super::fit::Sheet;
use crate::networks::Id;
use crate::networks::diagram::Point;
use crate::networks::plain::mending::Shift;
use crate::ui::networks::timeline::Frame;

/// A mend that changes more wires than this is a rebuilding, whose wires need no numbers.
const MOST_NUMBERED: usize = 3;

pub fn mend_marks(sheet: &Sheet, frame: &Frame) -> Html {
    let mut marks = Vec::new();
    for (place, dated) in frame.mends.iter().enumerate() {
        let is_new = dated.example == frame.phase.worked.number;
        if dated.mend.shifts.len() <= MOST_NUMBERED {
            let mark = |&shift: &Shift| shift_mark(sheet, shift, place + 1, is_new);
            marks.extend(dated.mend.shifts.iter().filter_map(mark));
        }
    }
    Html::from_iter(marks)
}

/// None if the wire is folded away, or a later mend has undone it.
fn shift_mark(sheet: &Sheet, shift: Shift, number: usize, is_new: bool) -> Option<Html> {
    let (node, from, to) = match shift {
        Shift::Moved { node, from, to } => (node, Some(from), to),
        Shift::Restored { node, to } | Shift::Shared { node, to } => (node, None, to),
        Shift::Dropped { .. } => return None,
    };
    let parent = sheet.diagram.place_of(to)?;
    let items = &sheet.diagram.items;
    let place = items
        .iter()
        .position(|item| item.id == node && item.parent == Some(parent))?;
    let old_parent = from
        .filter(|_| is_new)
        .and_then(|from: Id| sheet.diagram.place_of(from));
    Some(html! {
        <g>
            if let Some(old_parent) = old_parent { { old_wire(sheet, place, old_parent) } }
            if is_new {
                <path class="wire new" d={wire(sheet, place, parent)}
                    style={old_parent.map(|old| format!("--from: path('{}')", wire(sheet, place, old)))} />
            }
            <g class="mend-number" transform={format!("translate({})", coordinates(middle(sheet, place, parent)))}>
                <circle r="9" />
                <text y="4.2" text-anchor="middle">{ number }</text>
            </g>
        </g>
    })
}

fn old_wire(sheet: &Sheet, from: usize, to: usize) -> Html {
    html! {
        <>
            <path class="wire old" d={wire(sheet, from, to)} />
            <path class="wire faulty" d={format!("M{}m-4-4l8 8m0-8l-8 8", coordinates(middle(sheet, from, to)))} />
        </>
    }
}

fn middle(sheet: &Sheet, from: usize, to: usize) -> Point {
    let [start, _, _, end] = sheet.layout.wire(from, to);
    Point {
        x: start.x.midpoint(end.x),
        y: start.y.midpoint(end.y),
    }
}
