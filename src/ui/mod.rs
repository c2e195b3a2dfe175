//! The page. It holds one scenario in a [`store::Store`]; everything else follows from that.

mod address;
mod chart;
mod course;
mod export;
mod file_menu;
mod frame;
mod guide;
mod header;
mod holding;
mod import;
mod modal;
mod networks;
mod notices;
mod occam;
mod pace;
mod run;
mod saved_work;
mod saving;
mod scorm;
mod store;
mod widgets;
mod workbench;

use std::cell::Cell;
use std::rc::Rc;

use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::runner::pool::Pool;
use crate::scenario::{Lab, Scenario};
use holding::{Holding, use_holding_state};
use modal::{Modal, OpenModal, OpenedModal};
use store::{Store, use_store};
use widgets::Shared;
use workbench::Workbench;

const MAX_WORKERS: usize = 32;

thread_local! {
    /// Only for [`last_scenario`].
    static LAST_GOOD: Cell<Option<Rc<Scenario>>> = const { Cell::new(None) };
}

/// What `www/boot.js` offers the user after a crash.
#[wasm_bindgen(js_name = lastScenario)]
pub fn last_scenario() -> Option<String> {
    LAST_GOOD
        .take()
        .map(|scenario| scenario.to_json().to_string())
}

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string())
    }));
    let root = document()
        .get_element_by_id("app")
        .expect("index.html has #app");
    widgets::keep_clicks_after_typing();
    // The workers start up while any saved work is being read.
    let pool = Pool::new(pool_size());
    spawn_local(async move {
        let workbench = Shared(Workbench::start().await);
        yew::Renderer::<App>::with_root_and_props(root, AppProps { pool, workbench }).render();
    });
}

/// `?workers=N`, or else one for each core, up to eight.
fn pool_size() -> usize {
    let cores = window().navigator().hardware_concurrency() as usize;
    address::parameter("workers")
        .and_then(|count| count.parse().ok())
        .unwrap_or(cores.clamp(1, 8))
        .min(MAX_WORKERS)
}

#[derive(PartialEq, Properties)]
struct AppProps {
    pool: Pool,
    workbench: Shared<Workbench>,
}

#[component]
fn App(AppProps { pool, workbench }: &AppProps) -> Html {
    let redraw = use_force_update();
    use_memo((), |()| {
        workbench.on_change(Callback::from(move |()| redraw.force_update()));
    });
    let store = Store::new(workbench.0.clone());
    let holding = use_holding_state();
    LAST_GOOD.set(Some(store.scenario.clone()));
    frame::use_host(&store);
    file_menu::use_dropped_files(&store);
    html! {
        <ContextProvider<Pool> context={pool.clone()}>
            <ContextProvider<Holding> context={holding}>
                <run::Runner {store}>
                    <notices::Notices><Shell /></notices::Notices>
                </run::Runner>
            </ContextProvider<Holding>>
        </ContextProvider<Pool>>
    }
}

#[component]
fn Shell() -> Html {
    let store = use_store();
    let modal = use_state_eq(|| None);
    // A dialog is about the work that it was opened on. Only marking goes from one to another.
    let open = modal.clone();
    let opened_on = *use_memo(*modal, |_| store.workbench.history().piece);
    use_effect_with(store.piece, move |&piece| {
        if piece != opened_on && open.is_some_and(|open| open != Modal::Marking) {
            open.set(None);
        }
    });
    guide::use_script_of(store.scenario.lab.name());
    let lab = match &store.scenario.lab {
        Lab::Networks(lab) => html! { <networks::NetworksLab lab={Shared(lab.clone())} /> },
        Lab::Occam(lab) => html! { <occam::OccamLab lab={Shared(lab.clone())} /> },
    };
    html! {
        <>
            <header::Header modal={modal.clone()} />
            <main>
                <saved_work::WorkBars />
                <course::Banner modal={modal.clone()} />
                <course::Marking modal={modal.clone()} />
                <ContextProvider<OpenedModal> context={modal.clone()}>{ lab }</ContextProvider<OpenedModal>>
            </main>
            <OpenModal {modal} />
        </>
    }
}
