//! The pane through which the tree is seen: its zoom, and where it is scrolled to.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::fit::Sheet;
use crate::networks::diagram::Point;
use crate::ui::widgets::{Shared, screen_bounds};

/// One press of a zoom button.
pub const ZOOM_STEP: f64 = 1.4;

#[derive(Clone)]
pub struct Viewport {
    pub sheet: Shared<Sheet>,
    pub scale: f64,
    pub unzoomed_scale: f64,
    pub pane: NodeRef,
    pub svg: NodeRef,
}

impl Viewport {
    /// Where a pointer is, in the layout's own units.
    pub fn point(&self, event: &MouseEvent) -> Point {
        let Some(svg) = self.svg.cast::<Element>() else {
            return Point::default();
        };
        let bounds = screen_bounds(&svg);
        // Measured, since the page itself may be zoomed.
        let scale = bounds.width() / self.sheet.layout.size.width;
        Point {
            x: (f64::from(event.client_x()) - bounds.left()) / scale,
            y: (f64::from(event.client_y()) - bounds.top()) / scale,
        }
    }

    pub fn item_at(&self, event: &MouseEvent) -> Option<usize> {
        self.sheet.layout.item_at(self.point(event))
    }

    pub fn can_scroll(&self) -> bool {
        self.pane.cast::<Element>().is_some_and(|pane| {
            pane.scroll_width() > pane.client_width() || pane.scroll_height() > pane.client_height()
        })
    }

    /// Scrolls the pane, and never the page, to an item that is out of sight.
    pub fn reveal(&self, place: usize) {
        let Some(pane) = self.pane.cast::<Element>() else {
            return;
        };
        let centre = self.sheet.layout.centres[place];
        let size = self.sheet.layout.boxes[place];
        let offset = |centre: f64, length: f64, scrolled: i32, room: i32| {
            let [scrolled, room] = [scrolled, room].map(f64::from);
            let centred = centre * self.scale - room / 2.0;
            let is_in_sight = (centred - scrolled).abs() <= (room - length * self.scale) / 2.0;
            if is_in_sight { scrolled } else { centred }
        };
        pane.scroll_to_with_x_and_y(
            offset(
                centre.x,
                size.width,
                pane.scroll_left(),
                pane.client_width(),
            ),
            offset(
                centre.y,
                size.height,
                pane.scroll_top(),
                pane.client_height(),
            ),
        );
    }
}

pub fn zoomed(zoom: f64, factor: f64) -> f64 {
    (zoom * factor).clamp(0.01, 6.0)
}

/// The zoom, which Ctrl with the wheel changes too. It starts afresh when other work is `opened`.
#[hook]
pub fn use_zoom(pane: &NodeRef, opened: u32) -> UseStateHandle<f64> {
    let zoom = use_state_eq(|| 1.0);
    let setter = zoom.setter();
    use_effect_with(opened, move |_| setter.set(1.0));
    let setter = zoom.setter();
    let pane = pane.clone();
    use_effect_with(*zoom, move |&zoom| {
        let on_wheel = move |event: &Event| {
            let wheel: &WheelEvent = event.unchecked_ref();
            if wheel.ctrl_key() || wheel.meta_key() {
                event.prevent_default();
                setter.set(zoomed(
                    zoom,
                    1.0 - wheel.delta_y().clamp(-25.0, 25.0) / 120.0,
                ));
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener = pane
            .get()
            .map(|pane| EventListener::new_with_options(&pane, "wheel", options, on_wheel));
        move || drop(listener)
    });
    zoom
}

/// Keeps the middle of the pane still while the zoom changes the size of the drawing.
#[hook]
pub fn use_steady_middle(viewport: &Viewport, zoom: f64) {
    let size = viewport.sheet.layout.size;
    let drawn = [size.width, size.height].map(|length| length * viewport.scale);
    let previous = use_mut_ref(|| drawn).replace(drawn);
    // This is read before the drawing changes, which may itself scroll the pane.
    let pane = viewport.pane.clone();
    let scrolled = use_memo(zoom, |_| {
        let pane = pane.cast::<Element>()?;
        Some([pane.scroll_left(), pane.scroll_top()].map(f64::from))
    });
    use_effect_with(zoom, move |_| {
        if let (Some(pane), Some(scrolled)) = (pane.cast::<Element>(), *scrolled) {
            let room = [pane.client_width(), pane.client_height()].map(f64::from);
            let offset = |axis: usize| {
                let middle = (scrolled[axis] + room[axis] / 2.0) / previous[axis].max(room[axis]);
                middle * drawn[axis] - room[axis] / 2.0
            };
            pane.scroll_to_with_x_and_y(offset(0), offset(1));
        }
    });
}
