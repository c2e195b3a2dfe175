//! In a SCORM package the platform keeps the work, and the browser's saved work and history are
//! neither read nor written: the next student to log in here would find them.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;

use super::Workbench;
use crate::scenario::{Action, Scenario, Version};
use crate::ui::scorm::{Attempt, Unsent};
use crate::ui::widgets::commit_typing;

/// A write holds up the page until the platform's server answers, so a burst of edits shares one.
const AFTER_AN_EDIT_MS: u32 = 600;
const WHILE_TYPING_MS: u32 = 3_000;
/// For a change of view, and before another try at a write that failed.
const AT_LEISURE_MS: u32 = 10_000;

/// The wait before the next write.
pub struct Wait {
    length: u32,
    _timeout: Timeout,
}

impl Workbench {
    pub(super) fn begin_the_attempt(self: &Rc<Self>, first: Version) {
        self.open_on_the_task(|_| Some(first));
        self.change(|history| {
            history.forget_all_but(0);
            history.is_on_a_platform = true;
        });
        // The work may have come from this browser, and be ahead of the platform's.
        self.tell_the_attempt(Attempt::save);

        let workbench = self.clone();
        let finish = move |_: &_| {
            workbench.leave();
            workbench.tell_the_attempt(Attempt::finish);
            // Back may bring this very page back, when someone else has logged in.
            let reload = |_: &_| _ = window().location().reload();
            EventListener::new(&window(), "pageshow", reload).forget();
        };
        EventListener::once(&window(), "pagehide", finish).forget();
    }

    fn open_on_the_task(self: &Rc<Self>, find: impl FnOnce(&Attempt) -> Option<Version>) {
        commit_typing();
        if let Some(attempt) = &self.attempt
            && let Some(version) = find(attempt)
        {
            self.change(|history| {
                history.open(version);
                attempt.adopt(history);
            });
        }
    }

    /// Takes a file as the student's work on the task. Returns false if it is no such work.
    pub(super) fn go_on_from(self: &Rc<Self>, file: &Scenario) -> bool {
        let piece = self.history().piece;
        self.open_on_the_task(|attempt| attempt.continued_in(file));
        self.history().piece != piece
    }

    /// Opens the copy of the student's work that this browser had and the platform didn't.
    pub fn accept_the_offer(self: &Rc<Self>) {
        self.open_on_the_task(Attempt::accept_the_offer);
    }

    /// Shows the student's work on the task, however much else they have opened since.
    pub fn return_to_the_task(self: &Rc<Self>) {
        let Some(latest) = self.attempt.as_ref().and_then(Attempt::latest) else {
            return;
        };
        if self
            .history()
            .versions()
            .any(|version| version.piece == latest.piece)
        {
            self.act(Action::Return(latest.piece));
        } else {
            self.open_on_the_task(|_| Some(latest));
        }
    }

    /// Shows a lab as it was left in this visit. Returns false if it has not been on show.
    pub(super) fn return_to_lab(self: &Rc<Self>, attempt: &Attempt, lab: &str) -> bool {
        let is_in_the_lab = |version: &Version| version.scenario.lab.name() == lab;
        if attempt.latest().as_ref().is_some_and(is_in_the_lab) {
            self.return_to_the_task();
            return true;
        }
        let history = self.history();
        let left = history.versions().find(|version| is_in_the_lab(version));
        if let Some(version) = left {
            self.act(Action::Return(version.piece));
        }
        left.is_some()
    }

    pub(super) fn follow_on_the_platform(self: &Rc<Self>, attempt: &Attempt) {
        match attempt.follow(&self.history()) {
            Unsent::Nothing => {}
            Unsent::View => self.save_within(AT_LEISURE_MS),
            Unsent::Typing => self.save_within(WHILE_TYPING_MS),
            Unsent::Edit => self.save_within(AFTER_AN_EDIT_MS),
        }
    }

    fn save_within(self: &Rc<Self>, length: u32) {
        let mut wait = self.wait.borrow_mut();
        if wait.as_ref().is_none_or(|wait| wait.length > length) {
            let workbench = self.clone();
            let _timeout = Timeout::new(length, move || {
                workbench.wait.take();
                workbench.tell_the_attempt(Attempt::save);
            });
            *wait = Some(Wait { length, _timeout });
        }
    }

    /// Has the attempt do something, and shows what has come of it.
    pub fn tell_the_attempt(self: &Rc<Self>, act: impl FnOnce(&Attempt)) {
        let Some(attempt) = &self.attempt else {
            return;
        };
        act(attempt);
        if attempt.is_waiting() {
            self.save_within(AT_LEISURE_MS);
        }
        self.redraw();
    }
}
