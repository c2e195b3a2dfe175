//! Runs whatever experiment the scenario describes, and tells the views how far it has got.

mod answering;
mod job;
mod progress;

use yew::prelude::*;

use super::frame::{self, Message};
use super::store::Store;
use crate::runner::{Error, Job, Results};
use crate::scenario::Origin;
use answering::{Shown, use_shown};
pub use job::use_run;
pub use progress::{Progress, Status};

/// The progress of the scenario's own experiment.
#[hook]
pub fn use_progress() -> Progress {
    use_context().expect("the runner provides its progress")
}

#[derive(PartialEq, Properties)]
pub struct RunnerProps {
    pub store: Store,
    pub children: Html,
}

/// Provides the views with the store, and with the progress that belongs to it.
#[component]
pub fn Runner(RunnerProps { store, children }: &RunnerProps) -> Html {
    let lab = &store.scenario.lab;
    // The memo holds on to the lab, so that no other lab can take its identity.
    let memo = use_memo(lab.identity(), |_| (Job::of(lab), lab.clone()));
    let (job, _) = &*memo;

    // A host is owed an answer even if there is nothing to run.
    let is_from_host = store.origin == Origin::Host;
    let unanswered = is_from_host.then(|| job.clone());
    use_effect_with(store.piece, move |_| match unanswered {
        Some(Ok(None)) => frame::post(&Message::Result { rows: Vec::new() }),
        Some(Err(cause)) => frame::post(&Message::Error {
            message: &cause.to_string(),
        }),
        _ => {}
    });
    // The opening example's results are not posted, lest a host take them for those it asked for.
    let is_posted = is_from_host || (store.origin != Origin::Start && frame::is_framed());
    let on_end = if is_posted {
        Callback::from(post)
    } else {
        Callback::noop()
    };

    let mut progress = use_run(
        job.clone().ok().flatten(),
        store.piece,
        !is_from_host,
        on_end,
    );
    if let Err(cause) = job {
        progress.status = Status::Failed(cause.to_string());
    }
    let latest = Shown {
        store: store.clone(),
        progress,
    };
    let Shown { store, progress } = use_shown(latest, job.as_ref().ok().and_then(Option::as_ref));
    html! {
        <ContextProvider<Store> context={store}>
            <ContextProvider<Progress> context={progress}>{ children.clone() }</ContextProvider<Progress>>
        </ContextProvider<Store>>
    }
}

fn post(end: Result<Results, Error>) {
    let results = end.as_ref().map_err(Error::clone);
    match results.and_then(Results::rows_to_post) {
        Ok(rows) => frame::post(&Message::Result { rows }),
        Err(cause) => frame::post(&Message::Error {
            message: &cause.to_string(),
        }),
    }
}
