//! Small parts that every view uses.

mod buttons;
mod clicks;
mod fields;
mod files;
mod measure;
mod overlays;
mod pages;
mod switch;

use std::ops::Deref;
use std::rc::Rc;

pub use buttons::{Icon, button, icon_button, icon_button_if, toggle};
pub use clicks::keep_clicks_after_typing;
pub use fields::{Choice, Field, checkbox, commit_typing, new_seed, number_field};
pub use files::{Opened, blob, download, file_button, read_files};
pub use measure::{fitted, screen_bounds, text_width, use_size, wrapped};
pub use overlays::{Dialog, DialogsChanged, Menu};
pub use pages::{use_pages, use_pages_showing};
pub use switch::use_switch;

/// A property that is compared by identity, however big it is.
pub struct Shared<T>(pub Rc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A coordinate for an SVG attribute, to a tenth of a pixel.
pub fn px(coordinate: f64) -> String {
    ((coordinate * 10.0).round() / 10.0).to_string()
}

/// A callback that sets some state to one value, whatever the event.
pub fn set<T: Clone + 'static, Event: 'static>(
    state: &yew::UseStateHandle<T>,
    value: T,
) -> yew::Callback<Event> {
    let setter = state.setter();
    yew::Callback::from(move |_| setter.set(value.clone()))
}
