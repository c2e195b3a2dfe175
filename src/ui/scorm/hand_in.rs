//! The part of Hand in that sends the work to the platform, and says what has come of that.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::attempt::{Attempt, Status};
use super::in_local_time;
use super::platform::Mode;
use super::reporting::FailedHandIn;
use crate::runner::marking::own_points;
use crate::runner::pool::Pool;
use crate::scenario::scorm::Receipt;
use crate::scenario::{Criterion, Scenario, Task};
use crate::ui::course::OnPage;
use crate::ui::store::use_store;
use crate::ui::widgets::{Shared, commit_typing};
use crate::ui::workbench::Workbench;
use crate::words::marking::{left_for_marker, points};

#[derive(PartialEq, Properties)]
pub struct HandInToPlatformProps {
    /// The link and the file, for when the platform can't take the work.
    pub by_hand: Html,
}

#[component]
pub fn HandInToPlatform(HandInToPlatformProps { by_hand }: &HandInToPlatformProps) -> Html {
    let store = use_store();
    let pool: Pool = use_context().expect("the app provides the pool");
    let receipt = store.platform.as_ref().and_then(|it| it.receipt.clone());
    let is_handed_in = *use_memo(
        (Shared(store.scenario.clone()), receipt),
        |(work, receipt)| receipt.as_ref().is_some_and(|receipt| receipt.is_for(work)),
    );
    let (Some(attempt), Some(status)) = (&store.workbench.attempt, &store.platform) else {
        return Html::default();
    };
    if let Some(reason) = why_nothing_is_sent(attempt.mode) {
        let receipt = status.receipt.as_ref();
        return html! {
            <>
                { receipt.map(|receipt| html! { <p class="receipt">{ received(receipt, status) }</p> }) }
                <p>{ reason }</p>
                { by_hand.clone() }
            </>
        };
    }

    let label = match (status.is_handing_in, &status.receipt) {
        (true, _) => "Handing in…",
        (false, Some(_)) => "Hand in again",
        (false, None) => "Hand in now",
    };
    // It stays a live button, since a click on it is what applies an answer that is being typed.
    let workbench = store.workbench.clone();
    let onclick = Callback::from(move |_| spawn_local(hand_in(workbench.clone(), pool.clone())));
    let problem = problem(status);
    html! {
        <>
            if let Some(sentence) = left_for_marker(&attempt.task) {
                <p class="hint">{ sentence }</p>
            }
            <div class="row">
                <button type="button" class={(!is_handed_in).then_some("primary")} {onclick}>{ label }</button>
            </div>
            <div role="status">
                if let Some(receipt) = &status.receipt {
                    <p class={classes!("receipt", (!is_handed_in).then_some("outdated"))}>
                        { received(receipt, status) }{ " " }{ since_then(is_handed_in) }
                    </p>
                }
            </div>
            if let Some(problem) = problem {
                <p class="problem" role="alert">{ problem }</p>
                { by_hand.clone() }
            } else {
                <details class="fallback">
                    <summary>{ "Keep a link or a file of your own" }</summary>
                    { by_hand.clone() }
                </details>
            }
        </>
    }
}

/// Scores the work on show against the package's own task, and reports it unless that has been done.
async fn hand_in(workbench: Rc<Workbench>, pool: Pool) {
    commit_typing();
    let Some(attempt) = &workbench.attempt else {
        return;
    };
    let work = workbench.history().scenario.clone();
    if !attempt.may_hand_in(&work) {
        return;
    }
    workbench.tell_the_attempt(Attempt::begin_handing_in);
    let points = own_points(&attempt.task, &work, &mut OnPage::new(pool)).await;
    let score = points.map(|points| has_a_score(&attempt.task).then(|| points.percent()));
    let score = score.map_err(|cause| cause.to_string());
    workbench.tell_the_attempt(|attempt| attempt.hand_in(&work, score));
}

/// Where every point is for what students write, a score of 0 would only mislead.
fn has_a_score(task: &Scenario) -> bool {
    let rubric = task.task.as_ref().and_then(Task::rubric);
    rubric.is_none_or(|rubric| rubric.criteria().any(|it| it != Criterion::Written))
}

fn why_nothing_is_sent(mode: Mode) -> Option<&'static str> {
    match mode {
        Mode::Credit => None,
        Mode::Practice => Some(
            "The platform has opened this for no credit. It keeps your work, but gets no score.",
        ),
        Mode::Review => Some(
            "Nothing is sent while you review an attempt. To do more, save your work as a file, \
             start a new attempt if the course allows one, and open the file there.",
        ),
        Mode::Browse => Some("Nothing is sent from a preview."),
    }
}

fn received(receipt: &Receipt, status: &Status) -> String {
    let time = in_local_time(receipt.time);
    match status.score {
        Some(score) => format!("Handed in on {time}, with a score of {}%.", points(score)),
        None => format!("Handed in on {time}."),
    }
}

fn since_then(is_handed_in: bool) -> &'static str {
    if is_handed_in {
        "You have changed nothing since, so there is nothing more to send."
    } else {
        "You have changed your work since. That counts only if you hand in again, which replaces the score."
    }
}

fn problem(status: &Status) -> Option<String> {
    const BY_HAND: &str = "give your instructor the link or the file below";
    let lacks_link = status.receipt.as_ref().is_some_and(|it| !it.has_link);
    Some(match &status.failed_hand_in {
        Some(FailedHandIn::Unscored(cause)) => {
            format!(
                "Your work was not handed in, because it could not be scored. {cause} Put that right, or {BY_HAND}."
            )
        }
        Some(FailedHandIn::Refused) => {
            format!(
                "Your work was not handed in, because the platform did not take it. Check that you are still online and logged in, and try again, or {BY_HAND}."
            )
        }
        Some(FailedHandIn::Unconfirmed) => {
            format!(
                "The platform did not confirm your score. Open this again from the course and hand in there, or {BY_HAND}."
            )
        }
        None if lacks_link => {
            format!(
                "The platform had no room in its report for the work itself, so also {BY_HAND}."
            )
        }
        None => return None,
    })
}
