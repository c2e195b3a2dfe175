//! What a student must know about where their work is, above the lab.

use yew::prelude::*;

use super::attempt::{Attempt, Status};
use super::in_local_time;
use super::platform::{Mode, Refusal};
use super::resuming::Unopened;
use crate::scenario::lesson::Prediction;
use crate::scenario::scorm::LostAnswer;
use crate::ui::file_menu::save_button;
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::button;

#[component]
pub fn PlatformBars() -> Html {
    let store = use_store();
    let (Some(attempt), Some(status)) = (&store.workbench.attempt, &store.platform) else {
        return Html::default();
    };
    html! {
        <>
            { not_saved(&store, attempt, status) }
            { unopened(&store, attempt, status) }
            { lost_answers(&store, status) }
            { later_answers(&store) }
            { read_only(attempt.mode) }
            { offer(&store, attempt, status) }
            { elsewhere(&store, attempt) }
        </>
    }
}

fn bar(label: &'static str, sentence: &str, buttons: Html) -> Html {
    html! {
        <section class="work-bar" aria-label={label}>
            <p role="status">{ sentence }</p>
            { buttons }
        </section>
    }
}

fn tell(store: &Store, label: &str, act: fn(&Attempt)) -> Html {
    let workbench = store.workbench.clone();
    button(
        "",
        label,
        Callback::from(move |_| workbench.tell_the_attempt(act)),
    )
}

fn not_saved(store: &Store, attempt: &Attempt, status: &Status) -> Option<Html> {
    let refusal = status.refusal?;
    let cause = match refusal {
        Refusal::TooBig => {
            "It is too big, so the platform keeps the last version that fitted. You can still hand it in."
        }
        Refusal::NoAnswer => "Check that you are still online and logged in.",
    };
    let advice = if status.is_kept_here {
        "This browser has a copy. To go on anywhere else, save it as a file and open that there."
    } else {
        "This browser can’t keep it either, so save it as a file before you leave."
    };
    let work = attempt.latest()?;
    Some(html! {
        <div class="work-bar trouble" role="alert">
            <p><b>{ "Your latest work is not saved on the platform." }</b>{ format!(" {cause} {advice}") }</p>
            if refusal == Refusal::NoAnswer { { tell(store, "Try again", Attempt::save) } }
            { save_button(store, "Save it now", &work.scenario) }
        </div>
    })
}

fn unopened(store: &Store, attempt: &Attempt, status: &Status) -> Option<Html> {
    let cause = match status.unopened? {
        Unopened::TaskChanged => {
            "The task has been changed since you worked on it, so your answers were brought back, but not your changes to the lab."
        }
        Unopened::AnswersLost => "The lesson has been changed, and not all of your answers fit it.",
        Unopened::Unreadable => {
            "The work that the platform holds for you can’t be read by this version of the task."
        }
        Unopened::NotGiven => {
            "The platform would not say what work it holds for you. Leave this page, and open it again from the course."
        }
    };
    if !attempt.may_write() {
        return Some(bar("Saved work", cause, Html::default()));
    }
    let replace = |attempt: &Attempt| {
        attempt.replace_the_unopened();
        attempt.save();
    };
    let work = attempt.latest()?;
    Some(html! {
        <div class="work-bar trouble" role="alert">
            <p>
                <b>{ "Your work is not being saved on the platform." }</b>
                { format!(" {cause} What is there stays untouched unless you replace it.") }
            </p>
            { tell(store, "Replace it with this work", replace) }
            { save_button(store, "Save this as a file", &work.scenario) }
        </div>
    })
}

fn lost_answers(store: &Store, status: &Status) -> Option<Html> {
    let sentence = |lost: &LostAnswer| {
        let step = lost.place + 1;
        let gone = match &lost.prediction {
            Prediction::Choice(_) => "question or the choice that you made is gone.".into(),
            Prediction::Reason(reason) => format!("question is gone. You wrote: “{reason}”"),
            _ => "question is gone.".into(),
        };
        format!("Your answer to what was step {step} has been left out, because the {gone}")
    };
    let sentences: Vec<String> = status.lost.iter().map(sentence).collect();
    let dismiss = tell(store, "I have read this", Attempt::forget_the_lost_answers);
    (!sentences.is_empty()).then(|| bar("Answers left out", &sentences.join(" "), dismiss))
}

fn later_answers(store: &Store) -> Option<Html> {
    let sentence = "The lesson has been changed, and has a step for you to answer before some that \
        you have done. Your answers to those are kept, and count once you have come to them again.";
    (!store.scenario.work.later.is_empty())
        .then(|| bar("Changed lesson", sentence, Html::default()))
}

fn read_only(mode: Mode) -> Option<Html> {
    let sentence = match mode {
        Mode::Review => {
            "You are reviewing this attempt, so nothing that you change is saved or handed in."
        }
        Mode::Browse => "This is a preview, so nothing that you change is saved or handed in.",
        Mode::Credit | Mode::Practice => return None,
    };
    Some(bar("Mode", sentence, Html::default()))
}

fn offer(store: &Store, attempt: &Attempt, status: &Status) -> Option<Html> {
    let stored = status.offer.as_ref().filter(|_| attempt.may_write())?;
    let sentence = format!(
        "This browser has other work of yours on this task, from {}. You can go on with it in place of what is on show.",
        in_local_time(stored.copy.time)
    );
    let workbench = store.workbench.clone();
    let accept = Callback::from(move |_| workbench.accept_the_offer());
    let buttons = html! {
        <>
            { button("", "Go on with it", accept) }
            { tell(store, "Discard it", Attempt::discard_the_offer) }
        </>
    };
    Some(bar("Earlier work", &sentence, buttons))
}

/// A trial has its own bar, with its own way back.
fn elsewhere(store: &Store, attempt: &Attempt) -> Option<Html> {
    if attempt.keeps(store.piece) || store.is_a_look() {
        return None;
    }
    let workbench = store.workbench.clone();
    let back = Callback::from(move |_| workbench.return_to_the_task());
    Some(bar(
        "Away from the task",
        "This is not your task, so what you do here is not saved. Your work on the task is as you left it.",
        button("", "Back to the task", back),
    ))
}
