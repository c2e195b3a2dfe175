//! The platform's SCORM 1.2 API, and what a package reads and writes through it.

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;

use crate::scenario::scorm::{Receipt, responses};

const STATUS: &str = "cmi.core.lesson_status";
const WORK: &str = "cmi.suspend_data";
const RECEIPT: &str = "cmi.core.lesson_location";
/// Every platform must take this much work. In characters.
const LEAST_ROOM: usize = 4_096;

#[wasm_bindgen]
extern "C" {
    /// From `www/scorm.js`.
    #[wasm_bindgen(js_name = findScormApi)]
    fn find_api() -> JsValue;

    /// Platforms answer with numbers and booleans as well as with text.
    #[wasm_bindgen(js_name = String)]
    fn as_text(value: &JsValue) -> String;
}

/// What the platform has opened the package for.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Credit,
    /// The work is kept, but nothing is handed in.
    Practice,
    /// Nothing at all is written in this mode or the next.
    Review,
    Browse,
}

/// Why the platform doesn't have something.
#[derive(Clone, Copy, PartialEq)]
pub enum Refusal {
    TooBig,
    NoAnswer,
}

pub struct Platform(JsValue);

impl Platform {
    pub fn find() -> Option<Self> {
        let api = find_api();
        if api.is_undefined() {
            return None;
        }
        let platform = Self(api);
        // This fails if the frame has been reloaded, and yet the platform goes on answering.
        platform.call("LMSInitialize", &[""]);
        Some(platform)
    }

    pub fn mode(&self) -> Mode {
        match self.get("cmi.core.lesson_mode").as_str() {
            "review" => Mode::Review,
            "browse" => Mode::Browse,
            _ if self.get("cmi.core.credit") == "no-credit" => Mode::Practice,
            _ => Mode::Credit,
        }
    }

    pub fn student_id(&self) -> String {
        self.get("cmi.core.student_id")
    }

    pub fn student_name(&self) -> String {
        self.get("cmi.core.student_name")
    }

    /// The text that the platform holds, which is empty at first. None if it won't say.
    pub fn work(&self) -> Option<String> {
        let text = self.call("LMSGetValue", &[WORK])?;
        let error = self.call("LMSGetLastError", &[]);
        let has_failed = error.is_some_and(|code| ["101", "301"].contains(&code.as_str()));
        (!has_failed).then_some(text)
    }

    /// The score that the platform has, in per cent.
    pub fn score(&self) -> Option<f64> {
        self.get("cmi.core.score.raw").parse().ok()
    }

    pub fn receipt(&self) -> Option<Receipt> {
        Receipt::read(&self.get(RECEIPT))
    }

    /// Says that the student has begun, and will be back. An attempt that is left with no status
    /// counts as completed.
    pub fn begin(&self) {
        if !self.has_status() {
            self.set(STATUS, "incomplete");
        }
        self.set("cmi.core.exit", "suspend");
        _ = self.commit();
    }

    /// Replaces the work that the platform holds, or else leaves that as it was.
    pub fn keep_work(&self, text: &str) -> Result<(), Refusal> {
        let before = self.get(WORK);
        let is_taken = self.set(WORK, text);
        let after = self.get(WORK);
        if is_taken && after == text {
            return self.commit();
        }
        // Some platforms cut a long text short, and say nothing.
        if after != before {
            self.set(WORK, &before);
        }
        Err(if text.len() > LEAST_ROOM {
            Refusal::TooBig
        } else {
            Refusal::NoAnswer
        })
    }

    /// Adds a link to the platform's report, after those of earlier hand-ins: whole if it may, and
    /// else its fragment in pieces. Returns false if the platform won't take it in either form.
    pub fn add_link(&self, link: &str, fragment: &str) -> bool {
        let first = self.get("cmi.interactions._count").parse().unwrap_or(0);
        let mut pieces = (first..).zip(responses(fragment));
        self.respond(first, link) || pieces.all(|(place, piece)| self.respond(place, piece))
    }

    fn respond(&self, place: usize, response: &str) -> bool {
        let set = |key: &str, value| self.set(&format!("cmi.interactions.{place}.{key}"), value);
        let id = format!("hand-in-{place}");
        set("id", id.as_str()) && set("type", "fill-in") && set("student_response", response)
    }

    /// Completes the attempt, with a score in per cent if there is one. Returns false if refused.
    pub fn complete(&self, score: Option<f64>, receipt: &Receipt) -> bool {
        if let Some(score) = score {
            self.set("cmi.core.score.min", "0");
            self.set("cmi.core.score.max", "100");
            let raw = format!("{:.2}", score.clamp(0.0, 100.0));
            if !self.set("cmi.core.score.raw", &raw) {
                return false;
            }
        }
        if !self.set(STATUS, "completed") {
            return false;
        }
        self.set(RECEIPT, &receipt.write());
        true
    }

    /// Has the platform send all that was set to its server.
    pub fn commit(&self) -> Result<(), Refusal> {
        let is_sent = self.agrees("LMSCommit", &[""]);
        is_sent.then_some(()).ok_or(Refusal::NoAnswer)
    }

    pub fn finish(&self, seconds: u64) {
        if !self.has_status() {
            return;
        }
        let hours = (seconds / 3600).min(9_999);
        let time = format!("{hours:02}:{:02}:{:02}", seconds / 60 % 60, seconds % 60);
        self.set("cmi.core.session_time", &time);
        self.call("LMSFinish", &[""]);
    }

    fn has_status(&self) -> bool {
        !["", "not attempted", "browsed"].contains(&self.get(STATUS).as_str())
    }

    fn get(&self, key: &str) -> String {
        self.call("LMSGetValue", &[key]).unwrap_or_default()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        self.agrees("LMSSetValue", &[key, value])
    }

    fn agrees(&self, name: &str, arguments: &[&str]) -> bool {
        self.call(name, arguments).as_deref() == Some("true")
    }

    /// None if the call throws, as it does once the platform's window has been closed.
    fn call(&self, name: &str, arguments: &[&str]) -> Option<String> {
        let function: Function = Reflect::get(&self.0, &name.into()).ok()?.unchecked_into();
        let arguments: Array = arguments.iter().copied().map(JsValue::from).collect();
        let answer = Reflect::apply(&function, &self.0, &arguments).ok()?;
        if answer.is_null() || answer.is_undefined() {
            return Some(String::new());
        }
        Some(as_text(&answer))
    }
}
