//! Which pieces of the page's history are the marker's own work, and which are whose hand-ins.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::line::Line;
use super::marker::{self, Marker};
use super::pile::Row;
use crate::scenario::{Action, Origin};
use crate::ui::store::Store;

#[derive(Default)]
pub struct Trail {
    /// The piece that holds the scenario on which the hand-ins are marked.
    pub ours: Cell<u32>,
    /// The place of the line whose hand-in was last on show.
    pub reviewed: Cell<Option<usize>>,
    /// Undo can bring any of these back on show, so a name is always looked up by the piece.
    hand_ins: RefCell<HashMap<u32, Rc<Row>>>,
}

impl Trail {
    /// Opens a row's hand-in on the page.
    pub fn show(&self, row: Rc<Row>, store: &Store, marker: &Marker) {
        let Some(marks) = marker.marks() else { return };
        let student = marker::read(&row);
        let hand_in = student.and_then(|it| marks.ours.take_in(&it).map_err(|it| it.to_string()));
        let mut scenario = match hand_in {
            Ok(hand_in) => hand_in.rerun,
            Err(cause) => return store.refuse(cause),
        };
        // If the marker edits it, it is saved, and must not pass for their own copy.
        scenario.title = format!("A hand-in for “{}”", scenario.title);
        store.act(Action::Open(Origin::HandIn, scenario.into()));
        let piece = store.workbench.history().piece;
        self.hand_ins.borrow_mut().insert(piece, row);
    }

    /// Which of the `lines` has the hand-in that a `piece` holds.
    pub fn line_of(&self, piece: u32, lines: &[Line]) -> Option<usize> {
        let shown = self.hand_ins.borrow().get(&piece)?.clone();
        let is_shown = |line: &Line| line.row.id == shown.id && line.row.print == shown.print;
        lines.iter().position(is_shown)
    }
}
