//! The mouse and the finger: a press on the tree is a click, a drag of a node, or a pan.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use web_sys::Element;
use yew::prelude::*;

use super::viewport::Viewport;
use crate::networks::diagram::Point;

/// A pointer that has moved this far is dragging, not clicking.
const SLOP: f64 = 6.0;

/// Whether a press on a node can pick it up.
#[derive(Clone, Copy, PartialEq)]
pub enum Dragging {
    Never,
    /// A finger would rather scroll a tree that is too big for its pane.
    UnlessScrolling,
    Always,
}

/// What was clicked, by place.
pub enum Click {
    Node(usize),
    Magnifier(usize),
    Fold(usize),
}

/// A pointer that is down.
#[derive(Clone, Copy)]
struct Press {
    /// The place of the item that it would drag.
    holds: Option<usize>,
    last_at: Point,
    has_moved: bool,
}

/// An item on its way to a new parent.
#[derive(Clone, Copy, PartialEq)]
pub struct Drag {
    pub place: usize,
    pub pointer: Point,
}

#[derive(Clone)]
pub struct Pointer {
    viewport: Viewport,
    press: Rc<RefCell<Option<Press>>>,
    pub drag: UseStateHandle<Option<Drag>>,
}

#[hook]
pub fn use_pointer(viewport: &Viewport) -> Pointer {
    let press = use_mut_ref(|| None::<Press>);
    let pressed = press.clone();
    // A browser takes a moving finger for scrolling, and cancels the drag, unless it is told not
    // to. `touch-action` would say so, but it has no effect on the parts of an SVG.
    use_effect_with(viewport.pane.clone(), move |pane| {
        let keep_the_drag = move |event: &Event| {
            if event.cancelable() && pressed.borrow().is_some_and(|press| press.holds.is_some()) {
                event.prevent_default();
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener = pane.get().map(|pane| {
            EventListener::new_with_options(&pane, "touchmove", options, keep_the_drag)
        });
        move || drop(listener)
    });
    Pointer {
        viewport: viewport.clone(),
        press,
        drag: use_state_eq(|| None),
    }
}

impl Pointer {
    pub fn on_down(&self, dragging: Dragging) -> Callback<PointerEvent> {
        let pointer = self.clone();
        Callback::from(move |event: PointerEvent| {
            let viewport = &pointer.viewport;
            let may_drag = match dragging {
                Dragging::Never => false,
                Dragging::UnlessScrolling => !(is_touch(&event) && viewport.can_scroll()),
                Dragging::Always => true,
            };
            let is_movable = |&place: &usize| {
                let item = viewport.sheet.diagram.items[place];
                may_drag && !item.is_ghost() && item.parent.is_some()
            };
            let press = Press {
                holds: viewport.item_at(&event).filter(is_movable),
                last_at: client(&event),
                has_moved: false,
            };
            pointer
                .press
                .replace((event.button() == 0 && event.is_primary()).then_some(press));
        })
    }

    pub fn on_move(&self) -> Callback<PointerEvent> {
        let pointer = self.clone();
        Callback::from(move |event: PointerEvent| {
            let press = *pointer.press.borrow();
            if let Some(press) = press.filter(|_| event.buttons() == 1) {
                pointer.follow(press, &event);
            }
        })
    }

    fn follow(&self, press: Press, event: &PointerEvent) {
        let Some(pane) = self.viewport.pane.cast::<Element>() else {
            return;
        };
        let at = client(event);
        let left = press.last_at.x - at.x;
        let up = press.last_at.y - at.y;
        if !press.has_moved && left.abs() + up.abs() < SLOP {
            return;
        }
        self.press.replace(Some(Press {
            last_at: at,
            has_moved: true,
            ..press
        }));
        _ = pane.set_pointer_capture(event.pointer_id());
        match press.holds {
            Some(place) => {
                let pointer = self.viewport.point(event);
                self.drag.set(Some(Drag { place, pointer }));
            }
            // The browser scrolls for a finger.
            None if is_touch(event) => {}
            None => pane.scroll_by_with_x_and_y(left, up),
        }
    }

    /// Tells `ondrop` of the places of an item and of the one that it is dropped on.
    pub fn on_up(&self, ondrop: Callback<(usize, usize)>) -> Callback<PointerEvent> {
        let pointer = self.clone();
        Callback::from(move |event: PointerEvent| {
            let dragged = pointer
                .press
                .borrow()
                .filter(|press| press.has_moved)
                .and_then(|press| press.holds);
            pointer.put_down();
            if let (Some(place), Some(onto)) = (dragged, pointer.viewport.item_at(&event))
                && place != onto
            {
                ondrop.emit((place, onto));
            }
        })
    }

    /// Ends any drag, and leaves its node where it was.
    pub fn put_down(&self) {
        if let Some(press) = self.press.borrow_mut().as_mut() {
            press.holds = None;
        }
        self.drag.set(None);
    }

    /// This goes by the element, since assistive tools click with no pointer and no position.
    pub fn on_click(&self, onclick: Callback<Click>) -> Callback<MouseEvent> {
        let press = self.press.clone();
        Callback::from(move |event: MouseEvent| {
            let ends_a_drag = press.take().is_some_and(|press| press.has_moved);
            // The second click of a double click would take back the first, or hit whatever has moved in.
            if !ends_a_drag
                && event.detail() <= 1
                && let Some(click) = clicked(&event.target_unchecked_into())
            {
                onclick.emit(click);
            }
        })
    }
}

fn clicked(target: &Element) -> Option<Click> {
    let closest = |selector: &str| target.closest(selector).ok().flatten();
    let place = closest(".node")?.id().strip_prefix("node-")?.parse().ok()?;
    let button = closest("[data-button]").and_then(|button| button.get_attribute("data-button"));
    Some(match button.as_deref() {
        Some("look") => Click::Magnifier(place),
        Some("fold") => Click::Fold(place),
        _ => Click::Node(place),
    })
}

fn is_touch(event: &PointerEvent) -> bool {
    event.pointer_type() == "touch"
}

fn client(event: &MouseEvent) -> Point {
    Point {
        x: event.client_x().into(),
        y: event.client_y().into(),
    }
}
