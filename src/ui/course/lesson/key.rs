//! Runs what it takes to judge the lesson on show.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use crate::runner::pool::{Pool, Ticket};
use crate::runner::{AnswerKey, Error, Job, Results};
use crate::scenario::Scenario;
use crate::ui::store::use_store;

/// The key as far as it is known. The component is drawn again as each run ends.
#[hook]
pub fn use_answer_key() -> Rc<AnswerKey> {
    let pool: Pool = use_context().expect("the app provides a pool");
    let redraw = use_force_update();
    let lesson = use_store().scenario.at_start();
    let view = &lesson.view;
    let decides_it = (
        lesson.lab.identity(),
        lesson.task.clone(),
        view.networks.variant,
        view.occam.cases.clone(),
    );
    let running = use_memo(decides_it, |_| Running::start(lesson, &pool, &redraw));
    running.key.borrow().clone()
}

struct Running {
    key: Rc<RefCell<Rc<AnswerKey>>>,
    _tickets: Vec<Ticket>,
    /// Is held so that no other lab can take its lab's identity.
    _lesson: Scenario,
}

impl Running {
    fn start(lesson: Scenario, pool: &Pool, redraw: &UseForceUpdateHandle) -> Self {
        let key = Rc::new(RefCell::new(Rc::new(AnswerKey::new(&lesson))));
        let jobs = key.borrow().jobs();
        let start = |job: Job| {
            let key = key.clone();
            let redraw = redraw.clone();
            let listener = move |news: Result<Results, Error>| {
                if let Some(results) = news.ok().filter(Results::has_rows) {
                    Rc::make_mut(&mut key.borrow_mut()).record(&results);
                    redraw.force_update();
                }
            };
            let job = Job {
                background: true,
                ..job
            };
            pool.start(job, Rc::new(listener))
        };
        Self {
            _tickets: jobs.into_iter().map(start).collect(),
            key,
            _lesson: lesson,
        }
    }
}
