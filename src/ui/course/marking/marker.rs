//! Marks the pile by itself, one hand-in after another, and tells the views when to draw again.

use std::cell::{Cell, Ref, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::gradebook::OpenGradebook;
use super::on_page::{OnPage, Running};
use super::pile::{Pile, Row};
use crate::runner::marking::{Error, Mark, Scheme};
use crate::runner::pool::Pool;
use crate::runner::thread::now;
use crate::scenario::Scenario;
use crate::scenario::marking::{Given, Mismatch, TaskIdentity};
use crate::sheet::Pause;

/// While it works, the table is drawn again this often.
const REDRAW_MS: f64 = 200.0;

/// What came of one link or file.
pub struct Marked {
    /// The name that the student typed into their work.
    pub signed_name: String,
    /// Its mark, or why it has none.
    pub mark: Result<Mark, String>,
    /// Equal for students who were given the same to start from.
    pub given: u64,
    pub began_elsewhere: bool,
}

/// The marks that one scenario gives.
pub struct Marks {
    /// The instructor's scenario, as it was set.
    pub ours: Scenario,
    pub task: TaskIdentity,
    /// None until it has been worked out.
    pub scheme: RefCell<Option<Result<Rc<Scheme>, String>>>,
    /// It is kept here so that neither the file nor its chosen column passes to another task.
    pub gradebook: RefCell<Option<OpenGradebook>>,
    /// By the print of each row's work.
    marked: RefCell<HashMap<u64, Rc<Marked>>>,
}

impl Marks {
    pub fn of(&self, row: &Row) -> Option<Rc<Marked>> {
        self.marked.borrow().get(&row.print).cloned()
    }

    /// Whether `ours` would give the same marks. What the marker has on show has no part in them.
    fn are_on(&self, ours: &Scenario) -> bool {
        self.ours.title == ours.title && self.ours.task == ours.task && self.ours.lab == ours.lab
    }
}

pub struct Marker {
    pool: Pool,
    redraw: Callback<()>,
    pile: RefCell<Pile>,
    is_loading: Cell<bool>,
    has_failed_to_save: Cell<bool>,
    marks: RefCell<Option<Rc<Marks>>>,
    running: RefCell<Option<Running>>,
}

impl Marker {
    pub fn new(pool: Pool, redraw: Callback<()>) -> Self {
        Self {
            pool,
            redraw,
            pile: RefCell::default(),
            is_loading: Cell::new(false),
            has_failed_to_save: Cell::new(false),
            marks: RefCell::default(),
            running: RefCell::default(),
        }
    }

    pub fn pile(&self) -> Ref<'_, Pile> {
        self.pile.borrow()
    }

    /// None while the pile is being loaded.
    pub fn marks(&self) -> Option<Rc<Marks>> {
        self.marks
            .borrow()
            .clone()
            .filter(|_| !self.is_loading.get())
    }

    pub fn is_saved(&self) -> bool {
        self.pile().is_saved() && !self.has_failed_to_save.get()
    }

    /// Reads the pile anew, since another tab may have changed it, unless that would lose rows.
    pub fn load(self: &Rc<Self>) {
        let has_unsaved_rows = !self.is_saved() && !self.pile().rows().is_empty();
        if has_unsaved_rows || self.is_loading.replace(true) {
            return;
        }
        let marker = self.clone();
        let on_trouble = Callback::from(move |()| {
            marker.has_failed_to_save.set(true);
            marker.redraw.emit(());
        });
        let marker = self.clone();
        spawn_local(async move {
            let pile = Pile::load(on_trouble).await;
            marker.is_loading.set(false);
            marker.change(|old| *old = pile);
        });
    }

    /// Marks everything again, unless this is the scenario that it was marked on.
    pub fn mark_on(self: &Rc<Self>, ours: &Scenario) {
        let ours = ours.as_set();
        if self
            .marks
            .borrow()
            .as_ref()
            .is_some_and(|marks| marks.are_on(&ours))
        {
            return;
        }
        self.marks.replace(Some(Rc::new(Marks {
            task: TaskIdentity::of(&ours),
            ours,
            scheme: RefCell::default(),
            gradebook: RefCell::default(),
            marked: RefCell::default(),
        })));
        self.go_on();
    }

    /// Changes the pile, and marks whatever is new in it.
    pub fn change(self: &Rc<Self>, change: impl FnOnce(&mut Pile)) {
        change(&mut self.pile.borrow_mut());
        self.go_on();
    }

    pub fn set_gradebook(&self, marks: &Marks, gradebook: Option<OpenGradebook>) {
        marks.gradebook.replace(gradebook);
        self.redraw.emit(());
    }

    fn go_on(self: &Rc<Self>) {
        let marking = |marks| Running::start(self.clone().mark_the_rest(marks));
        self.running.replace(self.marks().map(marking));
        self.redraw.emit(());
    }

    async fn mark_the_rest(self: Rc<Self>, marks: Rc<Marks>) {
        let mut runner = OnPage::new(self.pool.clone());
        if marks.scheme.borrow().is_none() {
            let scheme = Scheme::new(&marks.ours, &mut runner).await;
            marks
                .scheme
                .replace(Some(scheme.map(Rc::new).map_err(|it| it.to_string())));
            self.redraw.emit(());
        }
        let Some(Ok(scheme)) = marks.scheme.borrow().clone() else {
            return;
        };
        let rows = self.pile().rows_for(&marks.task);
        let mut drawn = now();
        for row in &rows {
            if marks.of(row).is_some() {
                continue;
            }
            runner.pause().await;
            let marked = mark(row, &scheme, &mut runner).await;
            marks.marked.borrow_mut().insert(row.print, Rc::new(marked));
            if now() > drawn + REDRAW_MS {
                self.redraw.emit(());
                drawn = now();
            }
        }
        self.redraw.emit(());
    }
}

pub fn read(row: &Row) -> Result<Scenario, String> {
    let content = &row.submission.work().content;
    let text = content.as_ref().map_err(ToString::to_string)?;
    Scenario::read_hand_in(text).map_err(|cause| cause.to_string())
}

async fn mark(row: &Row, scheme: &Scheme, runner: &mut OnPage) -> Marked {
    let student = match read(row) {
        Ok(student) => student,
        Err(cause) => {
            return Marked {
                signed_name: String::new(),
                mark: Err(cause),
                given: 0,
                began_elsewhere: false,
            };
        }
    };
    let mark = scheme.mark(&student, runner).await;
    Marked {
        began_elsewhere: matches!(mark, Err(Error::Mismatch(Mismatch::StartingPoint))),
        mark: mark.map_err(|it| it.to_string()),
        given: Given::of(&student).print(),
        signed_name: student.work.name,
    }
}
