//! How much room there is, and how much a text needs.

use std::cell::RefCell;
use std::collections::HashMap;

use gloo::utils::document;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, DomRect, Element, HtmlCanvasElement, ResizeObserver};
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// From `www/bounds.js`: where an element is, in the same pixels as a pointer's position.
    #[wasm_bindgen(js_name = screenBounds)]
    pub fn screen_bounds(element: &Element) -> DomRect;
}

/// An element's width and height, or zeros until it is on the page.
#[hook]
pub fn use_size(node: &NodeRef) -> (f64, f64) {
    let size = use_state_eq(|| (0.0, 0.0));
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let element: Element = node.cast().unwrap_throw();
        let measured = element.clone();
        let measure = move || {
            // These are rounded, so one is taken off to be sure of fitting. They ignore CSS zoom.
            let [width, height] = [measured.client_width(), measured.client_height()]
                .map(|size| f64::from((size - 1).max(0)));
            setter.set((width, height));
        };
        measure();
        let callback = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(callback);
        }
    });
    *size
}

const MOST_REMEMBERED: usize = 20_000;
const MOST_LINES: usize = 5;
/// A word up to this wide is never broken, however narrow the lines.
const LONGEST_WORD: f64 = 170.0;

thread_local! {
    /// Measuring is slow, and a tree measures its names in many styles.
    static WIDTHS: RefCell<HashMap<String, f64>> = RefCell::default();
    static RULER: CanvasRenderingContext2d = {
        let canvas: HtmlCanvasElement = document().create_element("canvas").unwrap_throw().unchecked_into();
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok().flatten().unwrap_throw().unchecked_into();
        context.set_font("600 13px system-ui, sans-serif");
        context
    };
}

/// The width of a label in a diagram or chart, which are set in 13 px type.
pub fn text_width(text: &str) -> f64 {
    if let Some(width) = WIDTHS.with_borrow(|widths| widths.get(text).copied()) {
        return width;
    }
    let metrics = RULER.with(|ruler| ruler.measure_text(text));
    let width = metrics.map_or(0.0, |metrics| metrics.width());
    WIDTHS.with_borrow_mut(|widths| {
        if widths.len() == MOST_REMEMBERED {
            widths.clear();
        }
        widths.insert(text.to_owned(), width);
    });
    width
}

/// The text in lines no wider than `room`. A very long one loses its middle, since names that
/// begin alike differ at the end.
pub fn wrapped(text: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().flat_map(|word| broken(word, room)) {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}")) <= room => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word),
        }
    }
    if lines.len() > MOST_LINES {
        let end = lines.len() - 1;
        lines.splice(MOST_LINES - 2..end, ["…".to_owned()]);
    }
    lines
}

/// A word in equal pieces, if it is much too long for a line.
fn broken(word: &str, room: f64) -> Vec<String> {
    let pieces = (text_width(word) / room.max(LONGEST_WORD)).ceil().max(1.0) as usize;
    let letters: Vec<char> = word.chars().collect();
    let pieces = letters.chunks(letters.len().div_ceil(pieces));
    pieces.map(String::from_iter).collect()
}

/// The text, cut with an ellipsis if it is wider than `room`.
pub fn fitted(text: &str, room: f64) -> String {
    let width = text_width(text);
    if width <= room {
        return text.to_owned();
    }
    let kept = (text.chars().count() as f64 * room / width) as usize;
    text.chars()
        .take(kept.saturating_sub(2))
        .chain(['…'])
        .collect()
}
