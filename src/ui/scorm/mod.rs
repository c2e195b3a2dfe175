//! The page as a SCORM package: the work is kept on a course platform, and handed in to it.

mod attempt;
mod bars;
mod download;
mod hand_in;
mod local_copies;
mod platform;
mod reporting;
mod resuming;

pub use attempt::{Attempt, Status, Unsent};
pub use bars::PlatformBars;
pub use download::DownloadPackage;
pub use hand_in::HandInToPlatform;

use js_sys::Date;
use wasm_bindgen::JsValue;

/// In milliseconds since 1970.
fn now() -> u64 {
    Date::now() as u64
}

fn in_local_time(time: u64) -> String {
    let date = Date::new(&(time as f64).into());
    date.to_locale_string("default", &JsValue::UNDEFINED).into()
}
