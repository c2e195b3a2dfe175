//! Getting a scenario to someone else: as a link, a frame or a file.

use std::rc::Rc;

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Url;
use yew::prelude::*;

use super::copyable::Copyable;
use super::hand_in::unapplied;
use crate::scenario::markup::snippet;
use crate::scenario::{Lab, Part, Scenario, Task, link};
use crate::ui::address::link_with;
use crate::ui::export::file_name;
use crate::ui::file_menu::save_button;
use crate::ui::modal::Modal;
use crate::ui::scorm::DownloadPackage;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Shared, button, download, set, toggle};
use crate::words::scenario::NO_PAGE;

#[wasm_bindgen]
extern "C" {
    /// From `www/boot.js`: a promise of the one-file page, made to open on a scenario.
    #[wasm_bindgen(js_name = standAlone)]
    fn stand_alone(json: &str) -> js_sys::Promise;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Link,
    Embed,
    File,
}

#[derive(PartialEq, Properties)]
pub struct ShareProps {
    pub way: Way,
    pub modal: UseStateHandle<Option<Modal>>,
}

#[component]
pub fn Share(ShareProps { way, modal }: &ShareProps) -> Html {
    let store = use_store();
    let own = &store.scenario;
    // A user's own file stays here unless they say so, or are giving out a task on its cases.
    let is_wanted = use_state(|| false);
    let includes_data = *is_wanted || is_a_task_on_cases(own);
    let shared = use_memo(
        (Shared(own.clone()), includes_data),
        |(own, includes_data)| own.for_sharing_with_data(*includes_data),
    );
    let link = use_memo(Shared(shared.clone()), |shared| {
        link::write(shared).map(|fragment| link_with(&fragment))
    });
    let tab = |label: &str, this| {
        toggle(
            *way == this,
            label.into(),
            set(modal, Some(Modal::Share(this))),
        )
    };
    let content = match (way, &*link) {
        (Way::Link, Ok(link)) => html! { <Copyable label="Link" text={link.clone()} /> },
        (Way::Embed, Ok(link)) => html! {
            <>
                <Copyable label="HTML for a course page" text={snippet(&shared, link)} />
                <iframe class="preview" title="Preview" src={link.replacen('#', "?workers=1#", 1)} />
            </>
        },
        (_, link) => html! {
            <>
                if let Err(cause) = link { <p class="problem">{ cause.to_string() }</p> }
                { as_a_file(&store, &shared) }
            </>
        },
    };
    html! {
        <>
            <div class="row">
                <div class="segments">
                    { tab("Link", Way::Link) }{ tab("Embed", Way::Embed) }{ tab("File", Way::File) }
                </div>
                <span class="spacer" />
                if own.assigned().is_none() && store.platform.is_none() {
                    { button("", "Title, task and locks…", set(modal, Some(Modal::Task))) }
                }
            </div>
            if store.origin.is_aside() {
                <p class="problem">
                    { "This shares the hand-in or trial that is on show. To share your own scenario, go back to it first." }
                </p>
            }
            { content }
            { unapplied(&store) }
            if own.has_an_unrecorded_change() {
                <p class="problem">{ "Your last change to the lab is not recorded as a step, so it is left out of this." }</p>
            }
            { own_data(own, &is_wanted) }
            <p class="hint">
                { left_out(own) }
                if *way != Way::File && is_local() {
                    <b>{ " This page is on your own computer, so for anyone else use File." }</b>
                }
            </p>
            if own.task.as_ref().is_some_and(|task| task.is_authors_copy) {
                <div class="row">{ save_button(&store, "Save my own copy", own) }</div>
            }
            if store.platform.is_none() {
                <DownloadPackage students={Shared(shared.clone())} />
            }
        </>
    }
}

fn as_a_file(store: &Store, shared: &Rc<Scenario>) -> Html {
    let (sender, scenario) = (store.clone(), shared.clone());
    let download_page = Callback::from(move |_| {
        spawn_local(download_page(sender.clone(), scenario.clone()));
    });
    html! {
        <>
            <p>{ "One HTML file holds the whole laboratory and opens on this scenario, with no network. \
                  A scenario file is much smaller, and opens from the File menu of any copy." }</p>
            <div class="row">
                { button("primary", "Download one HTML file", download_page) }
                { save_button(store, "Save the scenario file", shared) }
            </div>
        </>
    }
}

async fn download_page(store: Store, scenario: Rc<Scenario>) {
    match JsFuture::from(stand_alone(&scenario.to_json().to_string())).await {
        Ok(page) => download(&file_name(&scenario, ".html"), page.unchecked_ref()),
        Err(_) => store.refuse(NO_PAGE),
    }
}

/// Students can't do without the cases, and the file itself would give them the held-back ones too.
fn is_a_task_on_cases(own: &Scenario) -> bool {
    own.has_private_cases() && own.task.as_ref().is_some_and(|task| task.is_authors_copy)
}

/// Says whether the rows of the user's own file go out, with a way to change that.
fn own_data(own: &Scenario, includes_data: &UseStateHandle<bool>) -> Option<Html> {
    let (things, file) = match &own.lab {
        Lab::Networks(lab) if lab.missing_rows().is_none() => ("rows", &lab.data.as_ref()?.file),
        Lab::Occam(lab) if own.has_private_cases() => ("cases", &lab.source),
        _ => return None,
    };
    let is_private = own.lab.has_rows_to_carry() || own.has_private_cases();
    let is_a_choice = is_private && !is_a_task_on_cases(own);
    let (sentence, label) = if **includes_data || !is_a_choice {
        let sentence =
            format!("This holds the {things} of {file}, for anyone who opens it to read.");
        (sentence, format!("Leave the {things} out"))
    } else {
        let sentence = format!(
            "The {things} of {file} are left out, so whoever opens this is asked for that file."
        );
        (sentence, format!("Include the {things}"))
    };
    Some(html! {
        <div class="row">
            <span class="spacer">
                { sentence }
                if own.lab.has_rows_to_carry() && !**includes_data {
                    { " It does name the columns, and the values in them." }
                }
            </span>
            if is_a_choice {
                { button("", &label, set(includes_data, !**includes_data)) }
            }
        </div>
    })
}

/// What the shared copy leaves out of the user's own.
fn left_out(own: &Scenario) -> String {
    let Some(task) = &own.task else {
        return "Whoever opens this sees what you see.".into();
    };
    if !task.is_authors_copy {
        return "Your name, answer and predictions are left out. To submit your work, use Hand in."
            .into();
    }
    let kept_back = match &own.lab {
        Lab::Networks(_) if task.hide.contains(&Part::World) => "without your own variants",
        Lab::Networks(_) if !task.steps.is_empty() => "which opens on the lesson’s starting point",
        Lab::Networks(_) => "with the variants that you see",
        Lab::Occam(_) => "without held-back cases or the marks on planted faults",
    };
    let weakness = what_students_can_get_at(task);
    format!(
        "This is the students’ copy, {kept_back}. You need your own copy to mark with. {weakness}"
    )
}

fn what_students_can_get_at(task: &Task) -> &'static str {
    if task.hide.contains(&Part::World) {
        "Their copy runs on the true hierarchy, so a determined student could read it in the file."
    } else if !task.steps.is_empty() {
        "A student can open the lesson afresh and see what its steps give, so predictions should count for little."
    } else if task.hide.is_empty() && task.lock.is_empty() {
        ""
    } else {
        "Hiding and locking guide students, and don’t stop a determined one."
    }
}

fn is_local() -> bool {
    let address = window()
        .location()
        .href()
        .and_then(|address| Url::new(&address));
    address
        .is_ok_and(|address| ["", "localhost", "127.0.0.1"].contains(&address.hostname().as_str()))
}
