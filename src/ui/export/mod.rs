//! The exports of the File menu: the figures and the numbers that are on show.

mod figures;
mod offers;
mod tables;

use yew::prelude::*;

use super::run::{Status, use_progress};
use super::store::{Store, use_store};
use super::widgets::{blob, button, download};
use crate::runner::Job;
use crate::scenario::{Lab, Part, Scenario};
pub use offers::Offer;
use offers::{OfferProps, use_offers};
pub use tables::save_table;

/// A file's name takes this many words from the title.
const NAME_WORDS: usize = 10;

/// A name for a download, made from the scenario's title.
pub fn file_name(scenario: &Scenario, ending: &str) -> String {
    let title = format!("{} {}", scenario.title, scenario.work.name).to_lowercase();
    let words: Vec<&str> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(NAME_WORDS)
        .collect();
    if words.is_empty() {
        format!("faultline{ending}")
    } else {
        words.join("-") + ending
    }
}

/// Says under a figure where its numbers come from.
pub fn source_and_seed(job: &Job) -> String {
    format!(
        "Source: {}. Seed {}.",
        job.source_in_words(),
        job.plan().seed
    )
}

#[component]
pub fn Exports() -> Html {
    let store = use_store();
    let progress = use_progress();
    let offers = use_offers();
    // The networks diagram can carry marks that rest on the examples. OCCAM's is about one case.
    let diagram_caption = match (&store.scenario.lab, progress.finished()) {
        (Lab::Networks(_), Some(results)) if store.scenario.shows(Part::Chart) => {
            source_and_seed(&results.job)
        }
        _ => String::new(),
    };
    html! {
        <>
            <h2>{ "Export" }</h2>
            if matches!(progress.status, Status::Running(_)) {
                <p class="hint">{ "The chart and its numbers will be listed here when the run ends." }</p>
            }
            <div>{ figures::buttons(&store, &diagram_caption) }</div>
            <div>{ for offers.into_iter().map(|offer| table_button(&store, offer)) }</div>
            { trace_button(&store) }
            { tables::stop_buttons(&store) }
        </>
    }
}

fn table_button(store: &Store, offer: OfferProps) -> Html {
    let label = format!("{} as CSV", offer.name);
    let store = store.clone();
    let save = move |_| save_table(&store, offer.file, offer.table.emit(()));
    button("", &label, Callback::from(save))
}

fn trace_button(store: &Store) -> Option<Html> {
    let scenario = store.scenario.clone();
    let Lab::Occam(lab) = scenario.lab.clone() else {
        return None;
    };
    if !scenario.shows(Part::Steps) {
        return None;
    }
    let save = move |_| {
        let trace = lab
            .trace_in(&scenario.view.occam)
            .unwrap_or_else(|cause| cause.to_string());
        let name = file_name(&scenario, "-trace.txt");
        download(&name, &blob("text/plain", &trace));
    };
    Some(button("", "Trace as text", Callback::from(save)))
}
