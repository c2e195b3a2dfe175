//! "How it works", and the definitions of terms where they appear.
//!
//! The text of both is in `www/guide/`, one HTML file for each lab, and `www/guide.js` shows it.

mod glossed;

use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::store::use_store;
use crate::scenario::Part;
pub use glossed::Glossed;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = showGuide)]
    fn show_guide(lab: &str, place: &Element, is_world_hidden: bool);

    #[wasm_bindgen(js_name = keepScriptOn)]
    fn keep_script_on(lab: &str);
}

/// If a lecture's script is being followed, makes it that of the lab on show.
#[hook]
pub fn use_script_of(lab: &'static str) {
    use_effect_with(lab, |lab| keep_script_on(lab));
}

/// The introduction to the lab on show.
#[component]
pub fn Guide() -> Html {
    let scenario = use_store().scenario.clone();
    let lab = scenario.lab.name();
    let is_world_hidden = !scenario.shows(Part::World);
    let node = use_node_ref();
    let place = node.clone();
    use_effect_with(lab, move |lab| {
        show_guide(lab, &place.cast().unwrap_throw(), is_world_hidden);
    });
    html! { <div ref={node} class="guide" /> }
}
