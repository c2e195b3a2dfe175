//! The work on the page. Every change passes through [`Workbench::change`], which saves it, keeps
//! the address up with it and redraws the page.

mod arriving;
mod attempting;
mod forgetting;
mod leaving;
mod trail;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo::utils::document;
use yew::Callback;

use super::saving::Saver;
use super::scorm::Attempt;
use super::widgets::commit_typing;
use crate::scenario::examples::EXAMPLES;
use crate::scenario::saved::Entry;
use crate::scenario::{Action, History, Notice, Origin, Scenario};
use attempting::Wait;
use trail::Trail;

/// What the page has to say about earlier work, for as long as one piece is on show.
#[derive(Clone, PartialEq)]
pub enum Greeting {
    /// A frame has reopened this work by itself. It may be someone else's.
    Reopened(Entry),
    /// There is this saved work on the scenario that has just been opened.
    Earlier(Entry),
}

pub struct Workbench {
    history: RefCell<Rc<History>>,
    pub saver: Rc<Saver>,
    /// In a SCORM package, this keeps the work in place of the saver.
    pub attempt: Option<Attempt>,
    wait: RefCell<Option<Wait>>,
    trail: RefCell<Trail>,
    /// With the number of the piece that it is about.
    greeting: RefCell<Option<(u32, Greeting)>>,
    redraw: RefCell<Callback<()>>,
}

impl Workbench {
    /// Resolves once the first scenario is open, which may mean waiting for saved work.
    pub async fn start() -> Rc<Self> {
        let (attempt, first) = Attempt::begin().unzip();
        let workbench = Rc::new_cyclic(|this: &Weak<Self>| {
            let this = this.clone();
            let on_trouble = Callback::from(move |()| {
                if let Some(workbench) = this.upgrade() {
                    workbench.remember_unsaved_work(true);
                    workbench.redraw();
                }
            });
            Self {
                history: Rc::new(History::new(Origin::Start, EXAMPLES[0].scenario())).into(),
                saver: Saver::new(on_trouble),
                attempt,
                wait: RefCell::default(),
                trail: RefCell::default(),
                greeting: RefCell::default(),
                redraw: RefCell::default(),
            }
        });
        if let Some(first) = first {
            workbench.begin_the_attempt(first);
        } else {
            workbench.clone().arrive(arriving::Arrival::First).await;
            workbench.listen_for_arrivals();
        }
        workbench.listen_for_leaving();
        workbench
    }

    pub fn history(&self) -> Rc<History> {
        self.history.borrow().clone()
    }

    pub fn on_change(&self, redraw: Callback<()>) {
        self.redraw.replace(redraw);
    }

    pub fn act(self: &Rc<Self>, action: Action) {
        let opens = matches!(action, Action::Open(..));
        if opens || matches!(action, Action::Return(_)) {
            // What is being typed belongs to the work that is about to go.
            commit_typing();
        }
        let piece = self.history().piece;
        let goes_back = matches!(action, Action::Return(_) | Action::Undo | Action::Redo);
        self.change(|history| history.act(action));
        if self.attempt.is_some() {
            return;
        }
        if opens {
            self.offer_earlier_work();
        } else if goes_back && self.history().piece != piece {
            // The newest entry is the one that is reopened or offered, so it must be this one.
            self.saver.make_newest(&self.history());
        }
    }

    /// Opens a scenario, or says why it couldn't be read.
    pub fn open(self: &Rc<Self>, origin: Origin, scenario: Result<Scenario, impl ToString>) {
        match scenario {
            Ok(file) if origin == Origin::File && self.go_on_from(&file) => {}
            Ok(scenario) => self.act(Action::Open(origin, scenario.into())),
            Err(cause) => self.act(Action::Notify(Some(Notice::Refusal(cause.to_string())))),
        }
    }

    fn change(self: &Rc<Self>, change: impl FnOnce(&mut History)) {
        let before = self.history();
        let mut history = History::clone(&before);
        change(&mut history);
        let history = Rc::new(history);
        self.history.replace(history.clone());

        match &self.attempt {
            Some(attempt) => self.follow_on_the_platform(attempt),
            None => self.saver.save_if_changed(&history, &before),
        }
        if !Rc::ptr_eq(&history.scenario, &before.scenario) {
            let title = format!("{} · Faultline", history.scenario.title);
            document().set_title(title.trim_start_matches(" · "));
            self.follow_in_the_address();
        }
        self.redraw();
    }

    pub fn greeting(&self) -> Option<Greeting> {
        let (piece, greeting) = self.greeting.borrow().clone()?;
        (piece == self.history().piece).then_some(greeting)
    }

    pub fn greet(&self, greeting: Option<Greeting>) {
        let piece = self.history().piece;
        self.greeting
            .replace(greeting.map(|greeting| (piece, greeting)));
        self.redraw();
    }

    fn redraw(&self) {
        let redraw = self.redraw.borrow().clone();
        redraw.emit(());
    }
}
