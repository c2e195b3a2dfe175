//! Lets a host have the answer to a short run before the page spends time on drawing it.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::{Progress, Status};
use crate::runner::Job;
use crate::scenario::Origin;
use crate::ui::store::Store;

/// Drawing waits for a run that is expected to be this short, and for no longer than this.
const LONGEST_WAIT_MS: u32 = 300;

/// What the views are given to draw.
#[derive(Clone)]
pub struct Shown {
    pub store: Store,
    pub progress: Progress,
}

/// The `latest` state, or while a host waits for a short `job`, the state that is drawn already.
#[hook]
pub fn use_shown(latest: Shown, job: Option<&Job>) -> Shown {
    let piece = latest.store.piece;
    let drawn = use_mut_ref(|| latest.clone());
    let answered_piece = use_state_eq(|| piece);
    let is_short = job.is_some_and(|job| job.seconds() * 1000.0 < LONGEST_WAIT_MS.into());
    let is_new = drawn.borrow().store.piece != piece && *answered_piece != piece;
    let waits = latest.store.origin == Origin::Host && is_new && is_short;
    let is_running = matches!(latest.progress.status, Status::Running(_));
    use_effect_with((piece, waits, is_running), move |_| {
        // Even a finished run waits for a moment, in which its answer is delivered.
        let delay = if is_running { LONGEST_WAIT_MS } else { 0 };
        let timer = waits.then(|| Timeout::new(delay, move || answered_piece.set(piece)));
        move || drop(timer)
    });
    if !waits {
        drawn.replace(latest);
    }
    drawn.borrow().clone()
}
