//! The part of Share that makes a package, and says what one can and can't do.

use std::rc::Rc;

use gloo::file::Blob;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use crate::runner::marking::anchors;
use crate::runner::pool::Pool;
use crate::scenario::scorm::package;
use crate::scenario::{Lab, Scenario, Task};
use crate::ui::course::OnPage;
use crate::ui::export::file_name;
use crate::ui::store::use_store;
use crate::ui::widgets::{Shared, button, download};
use crate::words::marking::left_for_marker;
use crate::words::scenario::NO_PAGE;

#[wasm_bindgen]
extern "C" {
    /// From `www/scorm.js`: a promise of the text of a package's page.
    #[wasm_bindgen(js_name = packagePage)]
    fn package_page(json: &str) -> js_sys::Promise;
}

#[derive(PartialEq, Properties)]
pub struct DownloadPackageProps {
    /// The copy that Share gives out.
    pub students: Shared<Scenario>,
}

#[component]
pub fn DownloadPackage(DownloadPackageProps { students }: &DownloadPackageProps) -> Html {
    let store = use_store();
    let pool: Pool = use_context().expect("the app provides the pool");
    let is_packing = use_state_eq(|| false);
    let onclick = {
        let store = store.clone();
        let students = students.0.clone();
        let is_packing = is_packing.clone();
        Callback::from(move |_| {
            if *is_packing {
                return;
            }
            is_packing.set(true);
            let packing = pack(store.scenario.clone(), students.clone(), pool.clone());
            let store = store.clone();
            let is_packing = is_packing.clone();
            spawn_local(async move {
                if let Err(cause) = packing.await {
                    store.refuse(cause);
                }
                is_packing.set(false);
            });
        })
    };
    html! {
        <section class="package" aria-label="For a course platform">
            <div class="row">
                { button("", "Download a SCORM package", onclick) }
                <span class="hint" role="status">{ is_packing.then_some("Packing…") }</span>
            </div>
            <p class="hint">
                { "In Moodle or another platform, it keeps each student’s work and reports a score when they hand in. " }
                { what_is_not_scored(&store.scenario) }
                <b>{ " A score sent by a browser can be forged." }</b>
                { " For marks that count, mark the hand-ins again from the platform’s report." }
            </p>
        </section>
    }
}

async fn pack(own: Rc<Scenario>, students: Rc<Scenario>, pool: Pool) -> Result<(), String> {
    let anchors = anchors(&own, &mut OnPage::new(pool)).await;
    let task = students.for_a_package(anchors.map_err(|cause| cause.to_string())?);
    let page = JsFuture::from(package_page(&task.to_json().to_string())).await;
    let page = page.ok().and_then(|page| page.as_string()).ok_or(NO_PAGE)?;
    let zip = Blob::new_with_options(package(&task, &page).as_slice(), Some("application/zip"));
    download(&file_name(&task, "-scorm.zip"), zip.as_ref());
    Ok(())
}

fn what_is_not_scored(own: &Scenario) -> String {
    if own.task.as_ref().and_then(Task::rubric).is_some() {
        return left_for_marker(own).unwrap_or("It can score all of this task’s points.".into());
    }
    let scored = match own.lab {
        Lab::Networks(_) => {
            "examples that their hierarchy gets right. Written answers are not scored"
        }
        Lab::Occam(_) => {
            "cases that their rules get right. Held-back cases and written answers are not scored"
        }
    };
    format!("With no rubric, that is the percentage of {scored}.")
}
