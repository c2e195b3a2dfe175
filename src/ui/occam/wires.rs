//! Lines between elements, wherever the browser has laid those out.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::state::State;
use crate::ui::pace::Pace;
use crate::ui::widgets::{px, use_size};

/// A line bends within this distance of its end, and is straight until then.
const BEND: f64 = 46.0;
const ARROWHEAD: f64 = 4.5;
/// The events after which an element may have moved although nothing here was drawn anew.
const STIRRINGS: [&str; 4] = ["scroll", "toggle", "click", "keyup"];

#[derive(Clone, PartialEq)]
pub struct Wire {
    /// Selectors, within the element that holds the wires. The wire goes from the first match of
    /// `from` to that of `to`, or to every match if it fans out.
    pub from: String,
    pub to: String,
    pub course: Course,
    pub class: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Course {
    /// From the right side of one element to the left side of another.
    Across,
    /// The same, to each of several.
    Fan,
    /// The same as across, with an arrowhead at its start.
    ArrowBack,
    /// Straight down, through the middle of the narrower element.
    Down,
    ArrowDown,
}

#[derive(PartialEq, Properties)]
pub struct WiresProps {
    pub wires: Vec<Wire>,
    /// The name under which the File menu exports the wires together with what they join.
    #[prop_or_default]
    pub figure: Option<&'static str>,
    /// The elements may have moved whenever this is new.
    pub state: State,
}

#[derive(PartialEq)]
struct Line {
    class: &'static str,
    path: String,
}

/// A drawing that lies over its parent.
#[component]
pub fn Wires(props: &WiresProps) -> Html {
    let node = use_node_ref();
    use_size(&node);
    let lines = use_state_eq(Vec::new);
    let wires = props.wires.clone();
    let sheet = node.clone();
    let setter = lines.setter();
    let redraw = Callback::from(move |()| setter.set(measure(&sheet, &wires).unwrap_or_default()));
    use_effect(move || {
        redraw.emit(());
        let listen = |kind| {
            let redraw = redraw.clone();
            let options = EventListenerOptions::run_in_capture_phase();
            EventListener::new_with_options(&document(), kind, options, move |_| {
                let redraw = redraw.clone();
                spawn_local(async move {
                    Pace::default().breathe().await;
                    redraw.emit(());
                });
            })
        };
        let listeners = STIRRINGS.map(listen);
        move || drop(listeners)
    });
    html! {
        <div ref={node} class="wires" aria-hidden="true">
            <svg data-figure={props.figure}>
                for line in lines.iter() { <path class={line.class} d={line.path.clone()} /> }
            </svg>
        </div>
    }
}

fn measure(sheet: &NodeRef, wires: &[Wire]) -> Option<Vec<Line>> {
    let sheet: HtmlElement = sheet.cast()?;
    let holder = sheet.parent_element()?;
    let mut lines = Vec::new();
    for wire in wires {
        let start = holder.query_selector(&wire.from).ok()?;
        let Some(from) = start.and_then(|start| Place::of(&start, &sheet)) else {
            continue;
        };
        let ends = holder.query_selector_all(&wire.to).ok()?;
        let count = if wire.course == Course::Fan {
            ends.length()
        } else {
            1
        };
        for end in (0..count).filter_map(|at| ends.get(at)) {
            let to = Place::of(end.unchecked_ref(), &sheet);
            let path = to.and_then(|to| wire.course.path(from, to));
            lines.extend(path.map(|path| Line {
                class: wire.class,
                path,
            }));
        }
    }
    Some(lines)
}

/// Where an element is, in the drawing's own pixels.
#[derive(Clone, Copy)]
struct Place {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Place {
    /// `None` if the element is folded away, or scrolled out of sight where the drawing isn't.
    fn of(element: &Element, sheet: &HtmlElement) -> Option<Self> {
        let own = element.get_bounding_client_rect();
        let middle = own.top() + own.height() / 2.0;
        let scroller = element.closest(".panel, .rule-list").ok()?;
        if let Some(scroller) = scroller.filter(|scroller| !scroller.contains(Some(sheet))) {
            let window = scroller.get_bounding_client_rect();
            (window.top()..window.bottom())
                .contains(&middle)
                .then_some(())?;
        }
        let origin = sheet.get_bounding_client_rect();
        // Large type zooms the page, and the browser reports sizes as they are after that.
        let zoom = origin.width() / f64::from(sheet.offset_width());
        (own.width() > 0.0).then(|| Self {
            left: (own.left() - origin.left()) / zoom,
            right: (own.right() - origin.left()) / zoom,
            top: (own.top() - origin.top()) / zoom,
            bottom: (own.bottom() - origin.top()) / zoom,
        })
    }

    fn middle(self) -> f64 {
        (self.top + self.bottom) / 2.0
    }

    fn width(self) -> f64 {
        self.right - self.left
    }
}

impl Course {
    /// `None` if the two don't lie that way round, as on a phone, where the cards are stacked.
    fn path(self, from: Place, to: Place) -> Option<String> {
        match self {
            Self::Across | Self::Fan => across(from, to),
            Self::ArrowBack => {
                let tip = point(from.right + ARROWHEAD, from.middle() - ARROWHEAD);
                let head = format!("M{tip}l-{ARROWHEAD} {ARROWHEAD} {ARROWHEAD} {ARROWHEAD}");
                Some(across(from, to)? + &head)
            }
            Self::Down => Some(down(from, to)),
            Self::ArrowDown => {
                let head = format!(
                    "m-{ARROWHEAD}-{ARROWHEAD}l{ARROWHEAD} {ARROWHEAD} {ARROWHEAD}-{ARROWHEAD}"
                );
                Some(down(from, to) + &head)
            }
        }
    }
}

fn across(from: Place, to: Place) -> Option<String> {
    let bend = (to.left - BEND).max(from.right);
    let halfway = (bend + to.left) / 2.0;
    (to.left > from.right).then(|| {
        format!(
            "M{}H{}C{} {} {}",
            point(from.right, from.middle()),
            px(bend),
            point(halfway, from.middle()),
            point(halfway, to.middle()),
            point(to.left, to.middle()),
        )
    })
}

fn down(from: Place, to: Place) -> String {
    let narrower = if from.width() < to.width() { from } else { to };
    let x = narrower.left + narrower.width() / 2.0;
    format!("M{}V{}", point(x, from.bottom), px(to.top - 1.0))
}

fn point(x: f64, y: f64) -> String {
    format!("{} {}", px(x), px(y))
}
