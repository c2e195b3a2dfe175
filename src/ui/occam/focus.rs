//! Where the keyboard's focus goes when what had it is about to leave the page.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::occam::Item;

#[derive(Clone, Copy)]
pub enum Focus {
    /// The one of the lab's three tabs that is open.
    Tab,
    MainPanel,
    /// The card on the right. On a phone it lies below, and is brought up into view.
    Side,
    /// The last of the buttons that open the experiment's panels.
    UnderTheChart,
    /// The heading of the section on the right that has this label.
    Section(&'static str),
    /// The button that opens the editor of a case or question.
    EditButton(Item),
    /// The button that goes on with the walk-through, or at its end the last words.
    Onward,
}

/// Scrolls no further than it must to show the whole element, or else its top.
pub fn bring_into_view(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

impl Focus {
    /// Gives it the focus, or if it isn't on the page, gives that to what is nearest to it.
    pub fn give(self) {
        let nearest = match self {
            Self::Section(_) => ".occam .side",
            Self::Onward => ".occam .foot .sentence",
            _ => ".occam .learning .panel",
        };
        let find = |selector: &str| document().query_selector(selector).ok().flatten();
        if let Some(element) = find(&self.selector()).or_else(|| find(nearest)) {
            _ = element.unchecked_ref::<HtmlElement>().focus();
            if matches!(self, Self::Side) {
                bring_into_view(&element);
            }
        }
    }

    fn selector(self) -> String {
        match self {
            Self::Tab => ".occam-tabs [aria-pressed=true]".into(),
            Self::MainPanel => ".occam .learning .panel".into(),
            Self::Side => ".occam .side".into(),
            Self::UnderTheChart => ".occam .studies > :last-child".into(),
            Self::Section(label) => format!(".occam .section-row > [aria-label='{label}']"),
            Self::EditButton(item) => format!(".occam [data-edits='{}']", item.index()),
            Self::Onward => ".occam [data-action=next]:enabled".into(),
        }
    }
}
