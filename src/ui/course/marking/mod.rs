//! Marking a pile of hand-ins, and stepping through them on the page.

mod dialog;
mod gradebook;
mod intake;
mod line;
mod marker;
mod on_page;
mod pile;
mod review;
mod table;
mod written;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use yew::prelude::*;

use crate::runner::pool::Pool;
use crate::scenario::{Action, Origin};
use crate::ui::modal::{Modal, ModalProps};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Dialog, Shared, set};
use dialog::MarkingDialog;
use line::{Column, Line, lines};
use marker::Marker;
pub use on_page::{OnPage, Running};
use pile::Row;
use review::Review;

/// Nothing of marking is made until it is first opened.
#[component]
pub fn Marking(ModalProps { modal }: &ModalProps) -> Html {
    let has_been_opened = use_mut_ref(|| false);
    *has_been_opened.borrow_mut() |= **modal == Some(Modal::Marking);
    html! {
        if *has_been_opened.borrow() { <OpenedMarking modal={modal.clone()} /> }
    }
}

/// Which pieces of work on the page are the marker's own, and which are whose hand-ins.
#[derive(Default)]
struct Pieces {
    ours: Cell<u32>,
    /// The place of the line whose hand-in was on show until the dialog opened.
    reviewed: Cell<Option<usize>>,
    /// Undo can bring any of these back on show, so a name is always looked up by the piece.
    hand_ins: RefCell<HashMap<u32, Rc<Row>>>,
}

/// It stays on the page with its dialog closed, so that the marks last while a hand-in is on show.
#[component]
fn OpenedMarking(ModalProps { modal }: &ModalProps) -> Html {
    let store = use_store();
    let (marker, edition) = use_marker();
    let pieces = use_memo((), |()| Pieces::default());
    let gradebook = use_state(|| None);
    let is_open = **modal == Some(Modal::Marking);
    let is_reviewing = store.origin == Origin::HandIn;

    // Memos, so that the dialog is never drawn with the marks of the scenario that was open before.
    use_memo(is_open || is_reviewing, |&is_marking| {
        is_marking.then(|| marker.load())
    });
    let ours = (is_open && !is_reviewing).then(|| Shared(store.scenario.clone()));
    use_memo(ours, |ours| {
        if let Some(ours) = ours {
            pieces.ours.set(store.piece);
            marker.mark_on(ours);
        }
    });
    let open = {
        let (store, marker) = (store.clone(), marker.clone());
        let (pieces, modal) = (pieces.clone(), modal.setter());
        use_callback((), move |row, ()| {
            show(row, &store, &marker, &pieces);
            modal.set(None);
        })
    };

    let marks = marker.marks();
    let lines: Rc<[Line]> = marks
        .as_ref()
        .map_or(Vec::new(), |it| lines(&marker, it))
        .into();
    if is_open {
        return html! {
            <Dialog title="Mark hand-ins" class="marking" onclose={set(modal, None)}>
                if let Some(marks) = marks {
                    <MarkingDialog marker={Shared(marker)} marks={Shared(marks)} {lines} {edition}
                        reviewed={pieces.reviewed.get()} {gradebook} onreview={open} />
                }
            </Dialog>
        };
    }
    pieces.reviewed.set(None);
    let Some(marks) = marks.filter(|_| is_reviewing) else {
        return Html::default();
    };
    let (ours, modal) = (pieces.ours.get(), modal.setter());
    let back = store.with(move |_| {
        modal.set(Some(Modal::Marking));
        Action::Return(ours)
    });
    let shown = pieces.hand_ins.borrow().get(&store.piece).cloned();
    let review = Review {
        marker: &marker,
        lines: &lines,
        columns: Column::all(&marks.ours),
        open,
        back,
        refuse: Callback::from(move |cause: String| store.refuse(cause)),
    };
    let is_shown = |line: &Line| {
        let row = &line.row;
        shown
            .as_ref()
            .is_some_and(|it| it.id == row.id && it.counted == row.counted)
    };
    let Some(at) = lines.iter().position(is_shown) else {
        return review.of_unlisted();
    };
    pieces.reviewed.set(Some(lines[at].place));
    review.of(at)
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

/// Opens a row's hand-in on the page.
fn show(row: Rc<Row>, store: &Store, marker: &Marker, pieces: &Pieces) {
    let Some(marks) = marker.marks() else { return };
    let student = marker::read(row.piece());
    let hand_in = student.and_then(|it| marks.ours.take_in(&it).map_err(|it| it.to_string()));
    let mut scenario = match hand_in {
        Ok(hand_in) => hand_in.rerun,
        Err(cause) => return store.refuse(cause),
    };
    // If the marker edits it, it is saved, and must not pass for their own copy.
    scenario.title = format!("A hand-in for “{}”", scenario.title);
    store.act(Action::Open(Origin::HandIn, scenario.into()));
    let piece = store.workbench.history().piece;
    pieces.hand_ins.borrow_mut().insert(piece, row);
}
