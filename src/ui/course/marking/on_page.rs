//! Runs what marking needs without holding up the page.

use std::cell::Cell;
use std::rc::Rc;

use futures::channel::oneshot;
use futures::future::{AbortHandle, abortable};
use wasm_bindgen_futures::spawn_local;

use crate::runner::marking::Runner;
use crate::runner::pool::Pool;
use crate::runner::{Error, Job, Results};
use crate::sheet::Pause;
use crate::ui::pace::Pace;

/// Experiments go to the workers. Rules are judged on the page's own thread, in slices.
pub struct OnPage {
    pool: Pool,
    pace: Pace,
}

impl OnPage {
    pub fn new(pool: Pool) -> Self {
        Self {
            pool,
            pace: Pace::default(),
        }
    }
}

impl Pause for OnPage {
    async fn pause(&mut self) {
        self.pace.breathe().await;
    }
}

impl Runner for OnPage {
    async fn run(&mut self, job: Job) -> Result<Results, Error> {
        let (sender, ended) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        let listen = move |news: Result<Results, Error>| {
            let is_final = news.as_ref().map_or(true, Results::has_rows);
            if is_final && let Some(sender) = sender.take() {
                _ = sender.send(news);
            }
        };
        let _ticket = self.pool.start(job, Rc::new(listen));
        ended.await.unwrap_or(Err(Error::NoJob))
    }
}

/// Work that is under way. Dropping this stops it.
pub struct Running(AbortHandle);

impl Running {
    pub fn start(work: impl Future<Output = ()> + 'static) -> Self {
        let (work, handle) = abortable(work);
        spawn_local(async move { _ = work.await });
        Self(handle)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.abort();
    }
}
