//! Messages to and from a page that embeds this one. `docs/embedding.md` lists them.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{JSON, Object, Reflect};
use serde::Serialize;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageEvent;
use yew::prelude::*;

use super::store::Store;
use crate::runner::Row;
use crate::scenario::saved::Embed;
use crate::scenario::{Notice, Origin, Scenario};

#[derive(Serialize)]
#[serde(tag = "type")]
pub enum Message<'a> {
    #[serde(rename = "faultline:ready")]
    Ready,
    #[serde(rename = "faultline:result")]
    Result { rows: Vec<Row<'a>> },
    #[serde(rename = "faultline:error")]
    Error { message: &'a str },
}

pub fn post(message: &Message) {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    if let (Ok(Some(parent)), Ok(message)) = (window().parent(), message.serialize(&serializer)) {
        let _ = parent.post_message(&message, "*");
    }
}

fn is_parent(source: Option<Object>) -> bool {
    matches!((source, window().parent()), (Some(source), Ok(Some(parent))) if Object::is(&source, &parent))
}

pub fn is_framed() -> bool {
    !is_parent(Some(window().unchecked_into()))
}

/// This frame as saved work knows it, given the signature of the scenario that it opens on.
pub fn embed(scenario: String) -> Embed {
    let host = window().parent().ok().flatten().unwrap_or_else(window);
    let is_this = |&place: &u32| {
        Reflect::get_u32(&host, place).is_ok_and(|frame| Object::is(&frame, &window()))
    };
    Embed {
        scenario,
        place: (0..host.length()).find(is_this).unwrap_or(0),
        frames: host.length(),
        user: moodle_user(&host),
    }
}

/// The id of whoever is logged in, if the host is a page of the Moodle that also serves this one.
fn moodle_user(host: &JsValue) -> Option<String> {
    let within = |outer: JsValue, key: &str| Reflect::get(&outer, &key.into()).ok();
    let mut path = ["M", "cfg", "userId"].into_iter();
    let id = path.try_fold(host.clone(), within)?;
    id.as_f64().map(|id| id.to_string()).or(id.as_string())
}

/// The scenario in a `faultline:load` message from the parent.
fn scenario_in(event: &MessageEvent) -> Option<Result<Scenario, String>> {
    let key = |name: &str| Reflect::get(&event.data(), &name.into()).unwrap_or_default();
    if !is_parent(event.source()) || key("type") != "faultline:load" {
        return None;
    }
    let json = JSON::stringify(&key("scenario")).ok();
    Some(match json.and_then(|json| json.as_string()) {
        Some(json) => Scenario::from_json(&json).map_err(|cause| cause.to_string()),
        None => Err("A faultline:load message needs a `scenario` that is plain JSON data.".into()),
    })
}

#[hook]
pub fn use_host(store: &Store) {
    let store = store.clone();
    use_effect_with((), move |()| {
        let damaged_link = store.notice.clone();
        let listener = EventListener::new(&window(), "message", move |event| {
            let Some(scenario) = scenario_in(event.unchecked_ref()) else {
                return;
            };
            if let Err(message) = &scenario {
                post(&Message::Error { message });
            }
            store.open(Origin::Host, scenario);
        });
        post(&Message::Ready);
        if let Some(Notice::Refusal(message)) = &damaged_link {
            post(&Message::Error { message });
        }
        move || drop(listener)
    });
}
