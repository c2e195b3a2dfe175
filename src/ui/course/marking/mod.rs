//! Marking a pile of hand-ins, and stepping through them on the page.

pub mod gradebook;
pub mod intake;
mod on_page;
mod pile;
mod scoring;
mod table;

use yew::prelude::*;

use crate::scenario::{Action, Origin};
use crate::ui::modal::{Modal, ModalProps};
use crate::ui::store::use_store;
use crate::ui::widgets::{Dialog, Icon, button, icon_button_if, set};
pub use on_page::{OnPage, Running};
use pile::{Change, Ours, Pile, use_pile};
use table::MarksTable;

/// It stays on the page with its dialog closed, so that the marks last while a hand-in is on show.
#[component]
pub fn Marking(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let pile = use_pile();
    let is_open = **modal == Some(Modal::Marking);
    let is_reviewing = store.origin == Origin::HandIn;

    let ours = Ours {
        scenario: store.scenario.clone(),
        piece: store.piece,
    };
    let marker = pile.dispatcher();
    use_effect_with(
        (is_open && !is_reviewing, store.piece),
        move |&(is_ours, _)| {
            if is_ours {
                marker.dispatch(Change::MarkOn(ours));
            }
        },
    );

    let review = {
        let (store, pile, modal) = (store.clone(), pile.clone(), modal.setter());
        Callback::from(move |row: usize| {
            if let Ok((hand_in, _)) = &pile.marked[row].result {
                pile.dispatch(Change::Review(row));
                // If the marker edits it, it is saved, and must not pass for their own copy.
                let mut scenario = hand_in.rerun.clone();
                scenario.title = format!("A hand-in for “{}”", scenario.title);
                store.act(Action::Open(Origin::HandIn, scenario.into()));
                modal.set(None);
            }
        })
    };
    let Some(ours) = &pile.ours else {
        return Html::default();
    };
    if is_open {
        return html! {
            <Dialog title="Mark hand-ins" class="marking" onclose={set(modal, None)}>
                <MarksTable pile={pile.clone()} onreview={review} />
            </Dialog>
        };
    }
    let Some(row) = pile.reviewing.filter(|_| is_reviewing) else {
        return Html::default();
    };
    let back = {
        let (piece, modal) = (ours.piece, modal.setter());
        store.with(move |_| {
            modal.set(Some(Modal::Marking));
            Action::Return(piece)
        })
    };
    hand_in_on_show(&pile, row, &review, back)
}

fn hand_in_on_show(
    pile: &Pile,
    row: usize,
    review: &Callback<usize>,
    back: Callback<MouseEvent>,
) -> Html {
    let marked = &pile.marked[row];
    let [first, second] = marked.scores();
    let is_readable = |row: &usize| pile.marked[*row].result.is_ok();
    let previous = (0..row).rfind(is_readable);
    let next = (row + 1..pile.marked.len()).find(is_readable);
    let turn = |to: Option<usize>, icon, label| {
        icon_button_if(
            to.is_some(),
            icon,
            label,
            review.reform(move |_| to.unwrap_or(row)),
        )
    };
    html! {
        <section class="task lesson" aria-label="Hand-in">
            <span class="lesson-stage">
                <b>{ if first.is_empty() { second } else { first } }</b>{ " " }
                <small>{ format!("{} of {}", row + 1, pile.marked.len()) }</small>
            </span>
            <p role="status">
                <b>{ format!("{} ({})", marked.name(), marked.label) }</b>{ " " }
                <span class="problem">{ marked.notes() }</span>{ " " }
                { &marked.work.answer }
            </p>
            <div class="row">
                { turn(previous, Icon::Left, "Previous hand-in") }
                { turn(next, Icon::Right, "Next hand-in") }
                { button("", "Back to the marks", back) }
            </div>
        </section>
    }
}
