//! Saved work on the page: its list, the dialog that erases it, and what the page says about it.

use js_sys::Date;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::file_menu::save_button;
use super::saving::Trouble;
use super::scorm::PlatformBars;
use super::store::{Store, use_store};
use super::widgets::{Icon, button, checkbox, icon_button};
use super::workbench::Greeting;
use crate::scenario::saved::Entry;
use crate::scenario::{Action, Origin, Version};

/// The saved work, newest first, once it has been read.
#[hook]
fn use_entries(store: &Store) -> Option<Vec<Entry>> {
    let entries = use_state(|| None);
    let saver = store.workbench.saver.clone();
    let listed = entries.setter();
    use_effect_with((), move |()| {
        spawn_local(async move { listed.set(Some(saver.entries().await)) });
    });
    (*entries).clone()
}

fn time(entry: &Entry) -> String {
    let date = Date::new(&entry.time.into());
    date.to_locale_string("default", &JsValue::UNDEFINED).into()
}

fn label(entry: &Entry) -> String {
    let title = if entry.title.is_empty() {
        "Untitled"
    } else {
        &entry.title
    };
    let copy = if entry.is_authors_copy {
        "your own copy"
    } else {
        ""
    };
    let parts = [title, copy, &entry.author, &time(entry)];
    let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(", ")
}

#[derive(PartialEq, Properties)]
pub struct SavedWorkProps {
    pub onforget: Callback<MouseEvent>,
}

/// The part of the File menu that lists saved work.
#[component]
pub fn SavedWork(props: &SavedWorkProps) -> Html {
    let store = use_store();
    let entries = use_entries(&store);
    let is_loading = entries.is_none();
    let entries = entries.unwrap_or_default();
    let reopen = |entry: &Entry| {
        let workbench = store.workbench.clone();
        let chosen = entry.clone();
        button(
            "",
            &label(entry),
            Callback::from(move |_| workbench.reopen(chosen.clone())),
        )
    };
    html! {
        <>
            if !entries.is_empty() {
                <h2>{ "Your work in this browser" }</h2>
            }
            <div role="group" aria-label="Saved work" aria-busy={is_loading.to_string()}>
                { for entries.iter().map(reopen) }
            </div>
            if !entries.is_empty() {
                { button("", "Forget all of it…", props.onforget.clone()) }
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct ForgetProps {
    pub ondone: Callback<()>,
}

/// Asks before it erases saved work.
#[component]
pub fn Forget(ForgetProps { ondone }: &ForgetProps) -> Html {
    let store = use_store();
    let entries = use_entries(&store).unwrap_or_default();
    let chosen = use_state(Vec::<Entry>::new);

    let workbench = store.workbench.clone();
    let erase_all = ondone.reform(move |_| workbench.forget_everything());
    let workbench = store.workbench.clone();
    let doomed = (*chosen).clone();
    let erase_chosen = ondone.reform(move |_| workbench.forget(doomed.clone()));
    let choice = |entry: &Entry| {
        let is_chosen = chosen.contains(entry);
        let chosen = chosen.clone();
        let this = entry.clone();
        let onchange = Callback::from(move |wanted: bool| {
            let others = chosen.iter().filter(|other| **other != this).cloned();
            chosen.set(others.chain(wanted.then(|| this.clone())).collect());
        });
        checkbox(&label(entry), is_chosen, onchange)
    };
    html! {
        <>
            <p>
                { "This erases all the work that is listed under File, any tables of marks, and what is on the page now. \
                   It can’t be undone. Files that you saved and links that you gave out stay as they are." }
            </p>
            <div class="row">
                { button("", "Cancel", ondone.reform(|_| ())) }
                { button("danger", "Erase it for good", erase_all) }
            </div>
            if entries.len() > 1 {
                <details>
                    <summary>{ "I only want to make room" }</summary>
                    { for entries.iter().map(choice) }
                    if !chosen.is_empty() {
                        { button("danger", "Erase the ticked work", erase_chosen) }
                    }
                </details>
            }
        </>
    }
}

/// What the user must know about the work on show, above the lab.
#[component]
pub fn WorkBars() -> Html {
    let store = use_store();
    html! {
        <>
            if store.platform.is_some() {
                <PlatformBars />
            }
            if let Some(trouble) = store.trouble {
                { not_saved(&store, trouble) }
            }
            if let Some(greeting) = &store.greeting {
                { earlier_work(&store, greeting) }
            }
            if store.origin == Origin::Trial {
                { trial(&store) }
            }
        </>
    }
}

fn not_saved(store: &Store, trouble: Trouble) -> Html {
    let cause = match trouble {
        Trouble::Blocked => "This browser doesn’t let the page store anything here",
        Trouble::Full => "This browser’s storage is full or out of order",
    };
    let save = |version: &Version| {
        let label = match version.scenario.title.as_str() {
            _ if version.piece == store.piece => "Save it now".to_owned(),
            "" => "Save the untitled work".to_owned(),
            title => format!("Save “{title}”"),
        };
        save_button(store, &label, &version.scenario)
    };
    html! {
        <div class="work-bar trouble" role="alert">
            <p>
                <b>{ "Your work is not being saved. " }</b>
                { format!("{cause}, so save it as a file before you leave.") }
            </p>
            { for store.workbench.saver.unsaved_changes().iter().map(save) }
        </div>
    }
}

fn earlier_work(store: &Store, greeting: &Greeting) -> Html {
    let (Greeting::Reopened(entry) | Greeting::Earlier(entry)) = greeting;
    let by = match entry.author.as_str() {
        "" => String::new(),
        author => format!(" under the name {author}"),
    };
    let saved = format!("work that was saved in this browser{by} on {}", time(entry));
    let workbench = store.workbench.clone();
    let (sentence, action) = match greeting.clone() {
        Greeting::Reopened(_) => (
            format!("This is {saved}. If it isn’t yours, you can begin again."),
            button(
                "",
                "Start afresh",
                Callback::from(move |_| workbench.start_afresh()),
            ),
        ),
        Greeting::Earlier(entry) if entry.is_authors_copy => (
            format!(
                "This is the students’ copy of a task. Your own copy was saved in this browser on {}.",
                time(&entry)
            ),
            button(
                "",
                "Open my own copy",
                Callback::from(move |_| workbench.reopen(entry.clone())),
            ),
        ),
        Greeting::Earlier(entry) => (
            format!("This has been begun before: there is {saved}."),
            button(
                "",
                "Go on with it",
                Callback::from(move |_| workbench.reopen(entry.clone())),
            ),
        ),
    };
    let workbench = store.workbench.clone();
    html! {
        <section class="work-bar" aria-label="Earlier work">
            <p role="status">{ sentence }</p>
            { action }
            { icon_button(Icon::Close, "Hide this notice", Callback::from(move |_| workbench.greet(None))) }
        </section>
    }
}

fn trial(store: &Store) -> Html {
    let sentence = if store.edited {
        "You have changed a copy of the first run, which is saved apart from your experiment."
    } else {
        "This is the first run, with its faults and its order of cases. Your own rules are unchanged."
    };
    let experiment = store
        .versions()
        .find(|version| version.origin != Origin::Trial);
    html! {
        <section class="work-bar" aria-label="First run">
            <p role="status">{ sentence }</p>
            if let Some(experiment) = experiment {
                { button("", "Back to the experiment", store.on(Action::Return(experiment.piece))) }
            }
        </section>
    }
}
