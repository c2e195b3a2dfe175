//! The File menu: the scenario in and out, the exports, and saved work.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::export::{Exports, file_name};
use super::frame::is_framed;
use super::modal::{Modal, ModalProps};
use super::saved_work::SavedWork;
use super::store::{Store, use_store};
use super::widgets::{Opened, blob, button, download, file_button, read_files, set};
use crate::scenario::{Origin, Scenario};

/// A button that downloads a scenario's file, or says why that can't be written.
pub fn save_button(store: &Store, label: &str, scenario: &Rc<Scenario>) -> Html {
    let (store, scenario) = (store.clone(), scenario.clone());
    let save = Callback::from(move |_| match scenario.to_file() {
        Ok(text) => download(
            &file_name(&scenario, ".json"),
            &blob("application/json", &text),
        ),
        Err(cause) => store.refuse(cause),
    });
    button("", label, save)
}

fn open_file(store: &Store) -> Callback<Opened> {
    let store = store.clone();
    Callback::from(move |(name, text): Opened| {
        if name.to_lowercase().ends_with(".csv") {
            return store.refuse(format!(
                "{name} is data, not a scenario. Import it with “Use your own data”."
            ));
        }
        let scenario =
            text.and_then(|text| Scenario::from_file(&text).map_err(|it| it.to_string()));
        store.open(
            Origin::File,
            scenario.map_err(|cause| format!("{name}: {cause}")),
        );
    })
}

/// A scenario or a DEXi model that is dropped anywhere opens, unless something on the page has taken the drop.
#[hook]
pub fn use_dropped_files(store: &Store) {
    let open = open_file(store);
    use_effect_with((), move |()| {
        let listen = |kind: &'static str| {
            let (open, options) = (open.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&window(), kind, options, move |event| {
                let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
                let files =
                    transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0));
                if let Some(files) = files.filter(|_| !event.default_prevented()) {
                    event.prevent_default();
                    read_files(files.files(), open.clone());
                }
            })
        };
        let listeners = ["dragover", "drop"].map(listen);
        move || drop(listeners)
    });
}

#[component]
pub fn FileMenu(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let workbench = store.workbench.clone();
    html! {
        <>
            { file_button("Open a scenario…", ".json,.dxi,application/json", false, open_file(&store)) }
            { save_button(&store, "Save the scenario", &store.scenario) }
            if store.platform.is_none() {
                { button("", "Title and introduction…", set(modal, Some(Modal::Title))) }
            }
            if is_framed() && store.origin != Origin::Host && store.platform.is_none() {
                { button("", "Begin this page’s scenario again", Callback::from(move |_| workbench.start_afresh())) }
            }
            <Exports />
            if store.platform.is_none() {
                <SavedWork onforget={set(modal, Some(Modal::Forget))} />
            }
        </>
    }
}
