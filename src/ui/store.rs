//! The work, as the components see it.

use std::ops::Deref;
use std::rc::Rc;

use yew::prelude::*;

use super::saving::Trouble;
use super::scorm::{Attempt, Status};
use super::workbench::{Greeting, Workbench};
use crate::scenario::{Action, History, Notice, Origin, Scenario};

/// The history as it stood at one render, and the way to change it.
#[derive(Clone)]
pub struct Store {
    history: Rc<History>,
    pub greeting: Option<Greeting>,
    pub trouble: Option<Trouble>,
    /// In a SCORM package, how things stand with the platform.
    pub platform: Option<Status>,
    pub workbench: Rc<Workbench>,
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides a store")
}

impl Store {
    pub fn new(workbench: Rc<Workbench>) -> Self {
        Self {
            history: workbench.history(),
            greeting: workbench.greeting(),
            trouble: workbench.saver.trouble(),
            platform: workbench.attempt.as_ref().map(Attempt::status),
            workbench,
        }
    }

    pub fn act(&self, action: Action) {
        self.sender().send(action);
    }

    /// Acts, and returns any refusal in place of showing it: for forms that show it themselves.
    pub fn attempt(&self, action: Action) -> Result<(), String> {
        self.act(action);
        let Some(Notice::Refusal(cause)) = self.workbench.history().notice.clone() else {
            return Ok(());
        };
        self.act(Action::Notify(None));
        Err(cause)
    }

    pub fn open(&self, origin: Origin, scenario: Result<Scenario, impl ToString>) {
        self.workbench.open(origin, scenario);
    }

    pub fn refuse(&self, cause: impl ToString) {
        self.act(Action::Notify(Some(Notice::Refusal(cause.to_string()))));
    }

    pub fn remark(&self, remark: String) {
        self.act(Action::Notify(Some(Notice::Remark(remark))));
    }

    /// A callback that takes one action, whatever the event.
    pub fn on<Event: 'static>(&self, action: Action) -> Callback<Event> {
        self.with(move |_| action.clone())
    }

    /// A callback that makes an action of its argument.
    pub fn with<T: 'static>(&self, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
        let sender = self.sender();
        Callback::from(move |value| sender.send(action(value)))
    }

    fn sender(&self) -> Sender {
        Sender {
            workbench: self.workbench.clone(),
            piece: self.history.piece,
        }
    }
}

/// Sends the actions of a view that was drawn for one piece of work.
struct Sender {
    workbench: Rc<Workbench>,
    piece: u32,
}

impl Sender {
    /// An edit that comes late, from a field that is going away or from slow work, must not land
    /// on whatever has been opened since.
    fn send(&self, action: Action) {
        let is_late = self.piece != self.workbench.history().piece;
        if !(is_late && action.is_for_the_work_on_show()) {
            self.workbench.act(action);
        }
    }
}

impl Deref for Store {
    type Target = History;

    fn deref(&self) -> &History {
        &self.history
    }
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.history, &other.history)
            && self.greeting == other.greeting
            && self.trouble == other.trouble
            && self.platform == other.platform
    }
}
