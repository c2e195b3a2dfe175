//! Marking a pile of hand-ins, and stepping through them on the page.

mod by_hand;
mod dialog;
mod gradebook;
mod intake;
mod line;
mod marker;
mod on_page;
mod pile;
mod review;
mod table;
mod trail;
mod written;

use std::cell::Cell;
use std::rc::Rc;

use yew::prelude::*;

use crate::runner::pool::Pool;
use crate::scenario::Origin;
use crate::ui::modal::{Modal, ModalProps};
use crate::ui::store::use_store;
use crate::ui::widgets::{Dialog, Shared};
use dialog::MarkingDialog;
use line::lines;
use marker::Marker;
pub use on_page::{OnPage, Running};
use review::ReviewBar;
use trail::Trail;

/// Nothing of marking is made until it is first opened.
#[component]
pub fn Marking(ModalProps { modal }: &ModalProps) -> Html {
    let has_been_opened = use_mut_ref(|| false);
    *has_been_opened.borrow_mut() |= **modal == Some(Modal::Marking);
    html! {
        if *has_been_opened.borrow() { <OpenedMarking modal={modal.clone()} /> }
    }
}

/// What the dialog and the bar above a hand-in share.
#[derive(Clone, PartialEq, Properties)]
struct MarkingProps {
    marker: Shared<Marker>,
    /// Changes whenever the marker has anything new.
    edition: u32,
    trail: Shared<Trail>,
    modal: UseStateSetter<Option<Modal>>,
}

/// It stays on the page with its dialog closed, so that the marks last while a hand-in is on show.
#[component]
fn OpenedMarking(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let (marker, edition) = use_marker();
    let props = MarkingProps {
        marker: Shared(marker),
        edition,
        trail: Shared(use_memo((), |()| Trail::default())),
        modal: modal.setter(),
    };
    if **modal == Some(Modal::Marking) {
        html! { <MarkingWindow ..props /> }
    } else if store.origin == Origin::HandIn {
        html! { <ReviewBar ..props /> }
    } else {
        Html::default()
    }
}

/// Opens the dialog on the marks of the marker's own scenario.
#[component]
fn MarkingWindow(props: &MarkingProps) -> Html {
    let MarkingProps { marker, trail, .. } = props;
    let store = use_store();
    let onreview = use_callback((), {
        let (props, store) = (props.clone(), store.clone());
        move |row, ()| {
            props.trail.show(row, &store, &props.marker);
            props.modal.set(None);
        }
    });
    // Until the effect has run, the marker may still hold the marks of another scenario.
    let is_prepared = use_state_eq(|| false);
    let ours = (store.origin != Origin::HandIn).then(|| Shared(store.scenario.clone()));
    use_effect_with(ours, {
        let (props, is_prepared) = (props.clone(), is_prepared.clone());
        move |ours| {
            props.marker.0.load();
            if let Some(ours) = ours {
                props.trail.ours.set(store.piece);
                props.marker.0.mark_on(ours);
            }
            is_prepared.set(true);
        }
    });
    let close = {
        let props = props.clone();
        Callback::from(move |_| {
            props.trail.reviewed.set(None);
            props.modal.set(None);
        })
    };
    html! {
        <Dialog title="Mark hand-ins" class="marking" onclose={close}>
            if let Some(marks) = marker.marks().filter(|_| *is_prepared) {
                <MarkingDialog marker={marker.clone()} lines={Rc::from(lines(marker, &marks))} marks={Shared(marks.clone())}
                    edition={props.edition} reviewed={trail.reviewed.get()} {onreview} />
            }
        </Dialog>
    }
}

/// The marker, and a number that grows whenever it has anything new.
#[hook]
fn use_marker() -> (Rc<Marker>, u32) {
    let pool: Pool = use_context().expect("the app provides a pool");
    let redraw = use_force_update();
    let edition = use_memo((), |()| Cell::new(0));
    let counter = edition.clone();
    let marker = use_memo((), |()| {
        let on_news = Callback::from(move |()| {
            counter.set(counter.get() + 1);
            redraw.force_update();
        });
        Marker::new(pool, on_news)
    });
    (marker, edition.get())
}
