//! Lets the page draw and answer during long work on its own thread.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::runner::thread::now;

/// Long work lets the page draw this often, unless it says otherwise.
const SLICE_MS: f64 = 16.0;

#[wasm_bindgen]
extern "C" {
    /// From `www/pace.js`.
    #[wasm_bindgen(js_name = nextTask)]
    fn next_task() -> Promise;
}

/// Cuts long work on the page's own thread into slices.
pub struct Pace {
    slice_ms: f64,
    /// When the present slice ends.
    due: f64,
}

/// Lets the page draw before the first slice.
impl Default for Pace {
    fn default() -> Self {
        Self {
            slice_ms: SLICE_MS,
            due: 0.0,
        }
    }
}

impl Pace {
    /// For work that is often over within one slice, and should then be drawn at once.
    pub fn starting_now(slice_ms: f64) -> Self {
        Self {
            slice_ms,
            due: now() + slice_ms,
        }
    }

    /// Makes the next breath come at once.
    pub fn end_slice(&mut self) {
        self.due = 0.0;
    }

    /// Lets the page draw and answer, if it is time to.
    pub async fn breathe(&mut self) {
        if now() > self.due {
            let _ = JsFuture::from(next_task()).await;
            self.due = now() + self.slice_ms;
        }
    }
}
