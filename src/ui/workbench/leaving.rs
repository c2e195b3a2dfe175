//! Saves the last changes when the page is hidden, reloaded or closed.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use web_sys::Event;

use super::Workbench;
use crate::ui::widgets::commit_typing;

impl Workbench {
    /// A reload may start before `pagehide`, and a phone may only hide the page before it ends it.
    pub(super) fn listen_for_leaving(self: &Rc<Self>) {
        let workbench = self.clone();
        let ask_if_unsafe = move |event: &Event| {
            if !workbench.leave() {
                event.prevent_default();
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), "beforeunload", options, ask_if_unsafe).forget();

        let workbench = self.clone();
        EventListener::new(&window(), "pagehide", move |_| _ = workbench.leave()).forget();

        let workbench = self.clone();
        let save_if_hidden = move |_: &Event| {
            if document().hidden() {
                workbench.leave();
            }
        };
        EventListener::new(&document(), "visibilitychange", save_if_hidden).forget();
    }

    /// Returns false if a reload could lose work.
    pub(super) fn leave(&self) -> bool {
        if let Some(field) = commit_typing() {
            // The page may yet come back.
            _ = field.focus();
        }
        if let Some(attempt) = &self.attempt {
            let is_safe = attempt.save_at_once();
            self.redraw();
            return is_safe;
        }
        let is_saved = self.saver.save_at_once();
        let is_remembered = self.remember_unsaved_work(!is_saved);
        // The browser's history has room only for the work on show.
        let on_show = self.history().piece;
        let changes = self.saver.unsaved_changes();
        is_saved || (is_remembered && changes.iter().all(|version| version.piece == on_show))
    }
}
