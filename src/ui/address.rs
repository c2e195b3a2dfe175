//! The address bar, and what the browser's history remembers of each page in it.
//!
//! The address holds only what may be passed on. The work itself is found again through a
//! [`Bookmark`], which never leaves this browser. A frame's address never changes.

use gloo::utils::{document, history, window};
use js_sys::Reflect;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::{Storage, UrlSearchParams};

use super::frame::is_framed;
use crate::scenario::saved::{Entry, Record, Reference};
use crate::scenario::{Error, Scenario, link};

/// Browsers refuse to remember much more than this for one page of their history. In bytes.
const MAX_REMEMBERED: usize = 4_000_000;

/// The key under which a tab keeps a copy of what its present page remembers.
const TABS_COPY: &str = "faultline:remembered";

/// The way back to a piece of work.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub lab: String,
    pub work: Reference,
    /// The entry that the work was resumed from, which stands for it until it is first changed.
    pub resumed: Option<Reference>,
    /// The fragment of its address, for a piece that was never edited and so was never saved.
    pub link: Option<String>,
}

impl Bookmark {
    pub fn find<'a>(&self, entries: &'a [Entry]) -> Option<&'a Entry> {
        let own = entries.iter().find(|entry| entry.reference == self.work);
        own.or_else(|| self.resumed.as_ref().unwrap_or(&self.work).find(entries))
    }
}

/// What one page of the browser's history remembers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Remembered {
    pub on_show: Option<Bookmark>,
    pub other_lab: Option<Bookmark>,
    /// The work on show, where the browser would not save it. This lasts as long as the tab.
    pub unsaved: Option<Record>,
}

impl Remembered {
    pub fn read() -> Self {
        Self::parse(history().state().ok().and_then(|state| state.as_string()))
    }

    /// What the page that has just loaded remembers. If its address was rewritten while it was
    /// being reloaded, Chromium has dropped that, and the tab's own copy stands in.
    pub fn read_after_loading() -> Self {
        let remembered = Self::read();
        if remembered.on_show.is_some() || !is_reloaded() {
            return remembered;
        }
        let copy = tab_storage().and_then(|storage| storage.get_item(TABS_COPY).ok()?);
        Self::parse(copy)
    }

    fn parse(text: Option<String>) -> Self {
        let remembered = text.and_then(|text| serde_json::from_str(&text).ok());
        remembered.unwrap_or_default()
    }

    /// Rewrites the present page of the history, and its address if a `fragment` is given.
    /// A sandbox may refuse, and so does Safari after 100 changes in 30 seconds.
    pub fn replace(&self, fragment: Option<&str>) -> Result<(), JsValue> {
        let state = self.keep_a_copy();
        history().replace_state_with_url(&state, "", address(fragment).as_deref())
    }

    /// Starts a new page, so that Back returns to the present one.
    pub fn push(&self, fragment: Option<&str>) -> Result<(), JsValue> {
        let state = self.keep_a_copy();
        history().push_state_with_url(&state, "", address(fragment).as_deref())
    }

    /// For a page that remembers nothing, such as that of a damaged link.
    pub fn drop_the_copy() {
        if let Some(storage) = tab_storage() {
            _ = storage.remove_item(TABS_COPY);
        }
    }

    pub fn has_room_for(record: &Record) -> bool {
        record.content.scenario.json.len() <= MAX_REMEMBERED
    }

    /// Puts this in the tab's storage, and returns it as a state for the history.
    fn keep_a_copy(&self) -> JsValue {
        let text = serde_json::to_string(self).expect("bookmarks are plain data");
        Self::drop_the_copy();
        if let Some(storage) = tab_storage() {
            _ = storage.set_item(TABS_COPY, &text);
        }
        text.into()
    }
}

/// A frame shares its tab's storage with the other frames, and has no address to rewrite.
fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?.filter(|_| !is_framed())
}

fn is_reloaded() -> bool {
    let Some(performance) = window().performance() else {
        return false;
    };
    let navigation = performance.get_entries_by_type("navigation").get(0);
    Reflect::get(&navigation, &"type".into()).is_ok_and(|kind| kind == "reload")
}

fn address(fragment: Option<&str>) -> Option<String> {
    Some(address_before(&['#']) + fragment?)
}

/// This page's address, up to the first of `ends`.
fn address_before(ends: &[char]) -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(ends).next().unwrap_or_default().to_owned()
}

/// A link to this site, with none of this visit's parameters.
pub fn link_with(fragment: &str) -> String {
    address_before(&['?', '#']) + fragment
}

pub fn parameter(name: &str) -> Option<String> {
    let query = window().location().search().ok()?;
    UrlSearchParams::new_with_str(&query).ok()?.get(name)
}

/// The scenario in the address, or why its link can't be read.
pub fn linked() -> Option<Result<Scenario, Error>> {
    let fragment = window().location().hash().ok()?;
    (!fragment.is_empty()).then(|| link::read(&fragment))
}

/// The scenario that a downloaded copy of the page was made with.
pub fn built_in() -> Option<Result<Scenario, Error>> {
    let json = document().get_element_by_id("scenario")?.text_content()?;
    Some(Scenario::from_own_json(&json))
}
