//! Where the examples come from: a file to import, one that a link asks for, or the target.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::matching::MatchingDialog;
use crate::networks::{Data, Edit, Lab};
use crate::runner::csv::examples_table;
use crate::scenario::{self, Action, Part};
use crate::ui::export::save_table;
use crate::ui::import::{Given, Import};
use crate::ui::networks::variants::ModelProps;
use crate::ui::pace::Pace;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Shared, button, checkbox, set};
use crate::words::numbers::counted;

const SYNTHETIC: &str = "The examples are synthetic. To use your own, give a file with a row for \
    each example and a column for each input and for the class. Concepts may have columns too.";
const NO_CONCEPTS: &str = "So far every column is an input. To give the learner a hierarchy, press \
    “Edit the world”, and group the columns that belong together. Until then, “intact” and “no \
    hierarchy” are nearly the same learner: one remembers its mistakes, and the other every example.";

/// What has become of the last file that was given.
#[derive(Clone, PartialEq)]
enum Stage {
    Idle,
    /// It is being compared with the rows that the scenario asks for.
    Comparing,
    /// It isn't the file that the scenario asks for, and a task allows no other.
    Refused(String),
    /// Its columns are being matched, under a warning if it isn't the file that was asked for.
    Matching {
        given: Shared<Given>,
        warning: Option<String>,
    },
}

#[component]
pub fn DataPanel(ModelProps { model }: &ModelProps) -> Html {
    let store = use_store();
    let stage = use_state(|| Stage::Idle);
    let lab = &model.lab;
    let is_open = store.scenario.allows(Part::World);
    let ongiven = {
        let store = store.clone();
        let lab = lab.clone();
        let stage = stage.setter();
        Callback::from(move |given| match given {
            Some(given) => spawn_local(receive(store.clone(), lab.clone(), given, stage.clone())),
            None => stage.set(Stage::Idle),
        })
    };
    let loaded = lab.data.as_ref().filter(|data| data.has_rows());
    html! {
        <>
            if loaded.is_some() && is_open && !lab.has_concepts() { <p>{ NO_CONCEPTS }</p> }
            <p role="status">{ source(lab) }</p>
            if let Some(data) = loaded && is_open { { carry_box(&store, data) } }
            if is_open || lab.missing_rows().is_some() { <Import {ongiven} /> }
            if *stage == Stage::Comparing { <p role="status">{ "Reading the file…" }</p> }
            if let Stage::Refused(cause) = &*stage { <p class="problem" role="alert">{ cause }</p> }
            <div class="row">
                if lab.data.is_none() {
                    { export_button(&store, lab) }
                } else if is_open {
                    { button("", "Go back to synthetic examples", store.on(Action::Networks(Edit::DropData))) }
                }
            </div>
            if let Some(data) = loaded {
                for remark in data.remarks(lab) {
                    <p class="hint">{ remark.to_string() }</p>
                }
            }
            if let Stage::Matching { given, warning } = &*stage {
                <MatchingDialog model={model.clone()} given={given.clone()} warning={warning.clone()}
                    onclose={set(&stage, Stage::Idle)} />
            }
        </>
    }
}

/// Gives a scenario the rows that it asks for, or else opens the file as a new import.
async fn receive(store: Store, lab: Rc<Lab>, given: Shared<Given>, stage: UseStateSetter<Stage>) {
    let mut warning = None;
    if let Some(data) = lab.missing_rows() {
        stage.set(Stage::Comparing);
        let mut pace = Pace::default();
        if let Some(lab) = lab.with_own_rows(&given.text, None, &mut pace).await {
            store.act(Action::Lab(scenario::Lab::Networks(Rc::new(lab))));
            return stage.set(Stage::Idle);
        }
        warning = Some(data.mismatch(&given.name).to_string());
    }
    stage.set(match warning {
        Some(cause) if !store.scenario.allows(Part::World) => Stage::Refused(cause),
        warning => Stage::Matching { given, warning },
    });
}

/// Says where the examples come from.
fn source(lab: &Lab) -> String {
    let Some(data) = &lab.data else {
        return SYNTHETIC.into();
    };
    let Data { file, hash, .. } = data;
    let rows = counted(data.rows.into(), "row", "rows");
    if data.has_rows() {
        format!("The examples are the {rows} of {file}, in a new order for each run.")
    } else {
        format!(
            "This scenario runs on {file} ({rows}, hash {hash}), and doesn’t carry it. \
             Give it that file to see the curves."
        )
    }
}

fn carry_box(store: &Store, data: &Data) -> Html {
    let onchange = store.with(|carried| Action::Networks(Edit::CarryRows(carried)));
    let label = "Put the rows in saved files, tasks and links";
    checkbox(label, data.is_carried(), onchange)
}

fn export_button(store: &Store, lab: &Rc<Lab>) -> Html {
    let store = store.clone();
    let lab = lab.clone();
    let export = Callback::from(move |_| match examples_table(&lab) {
        Ok(table) => save_table(&store, "examples", table),
        Err(error) => store.refuse(error.to_string()),
    });
    button("", "Export these examples as CSV", export)
}
