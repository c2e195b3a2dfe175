//! Both ends of the line to one web worker, and a stand-in for where workers are forbidden.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::Uint32Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent};

use super::{Error, Outputs, Request, Worker};
use crate::curves::Score;
use crate::networks::Measurement;

/// A worker reports back this often. It can be redirected within twice this time.
const SLICE_MS: f64 = 16.0;

#[wasm_bindgen]
extern "C" {
    /// From `www/boot.js`: a worker that runs this same module.
    #[wasm_bindgen(catch, js_name = startWorker)]
    fn start_worker() -> Result<web_sys::Worker, JsValue>;
    #[wasm_bindgen(js_name = postMessage)]
    fn post_to_page(message: &JsValue);
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

/// What a web worker posts to the page.
#[derive(Serialize, Deserialize)]
enum Message {
    Ready,
    /// There may be millions of scores, so they cross as one array of their counts.
    Scores(#[serde(with = "serde_wasm_bindgen::preserve")] Uint32Array),
    Measurements(Vec<Measurement>),
    Refused(String),
}

/// What the page learns of a thread.
pub enum ThreadEvent {
    Ready,
    /// The outputs of the trials that ended in one slice of work, which may be none.
    Worked(Outputs),
    Refused(Error),
    Died,
}

pub type OnEvent = Rc<dyn Fn(ThreadEvent)>;

impl From<Message> for ThreadEvent {
    fn from(message: Message) -> Self {
        match message {
            Message::Ready => Self::Ready,
            Message::Scores(counts) => Self::Worked(Outputs::Scores(scores_in(&counts))),
            Message::Measurements(measurements) => {
                Self::Worked(Outputs::Measurements(measurements))
            }
            Message::Refused(cause) => Self::Refused(Error::FromWorker(cause)),
        }
    }
}

fn scores_in(counts: &Uint32Array) -> Vec<Score> {
    let mut scores = vec![Score::default(); counts.byte_length() as usize / size_of::<Score>()];
    counts.copy_to(bytemuck::cast_slice_mut(&mut scores));
    scores
}

fn content_of<T: DeserializeOwned>(event: &Event) -> Option<T> {
    serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data()).ok()
}

/// The worker's end: answers requests until the page terminates it.
pub fn serve() {
    let post = |message| post_to_page(&serde_wasm_bindgen::to_value(&message).unwrap_throw());
    let mut worker = Worker::default();
    let listener = EventListener::new(js_sys::global().unchecked_ref(), "message", move |event| {
        let request = content_of(event).unwrap_throw();
        post(match worker.work(request, &mut one_slice()) {
            Ok(Outputs::Measurements(measurements)) => Message::Measurements(measurements),
            Ok(Outputs::Scores(scores)) => {
                Message::Scores(Uint32Array::from(bytemuck::cast_slice(&scores)))
            }
            Err(error) => Message::Refused(error.to_string()),
        });
        worker.work_ahead(&mut one_slice());
    });
    listener.forget();
    post(Message::Ready);
}

/// Tells whether the slice that starts now is over.
fn one_slice() -> impl FnMut() -> bool {
    let deadline = now() + SLICE_MS;
    move || now() > deadline
}

/// The page's end. Dropping it stops the worker.
pub enum Thread {
    Web {
        worker: web_sys::Worker,
        _listeners: [EventListener; 2],
    },
    Main {
        worker: Rc<RefCell<Worker>>,
        on_event: OnEvent,
    },
}

impl Thread {
    /// Starts a web worker, which takes requests once it has sent [`ThreadEvent::Ready`].
    pub fn web(on_event: OnEvent) -> Option<Self> {
        let worker = start_worker().ok()?;
        let on_error = on_event.clone();
        let errors = EventListener::new(&worker, "error", move |_| on_error(ThreadEvent::Died));
        let messages = EventListener::new(&worker, "message", move |event| {
            on_event(content_of::<Message>(event).map_or(ThreadEvent::Died, ThreadEvent::from));
        });
        Some(Self::Web {
            worker,
            _listeners: [messages, errors],
        })
    }

    /// Works in slices on the page's own thread.
    pub fn main(on_event: OnEvent) -> Self {
        Self::Main {
            worker: Rc::default(),
            on_event,
        }
    }

    pub fn is_web_worker(&self) -> bool {
        matches!(self, Self::Web { .. })
    }

    /// Asks for one slice of work. The answer comes later, as an event.
    pub fn send(&self, request: Request) {
        match self {
            Self::Web { worker, .. } => {
                let message = serde_wasm_bindgen::to_value(&request).unwrap_throw();
                worker.post_message(&message).unwrap_throw();
            }
            Self::Main { worker, on_event } => {
                let worker = worker.clone();
                let on_event = on_event.clone();
                let work = move || {
                    let reply = worker.borrow_mut().work(request, &mut one_slice());
                    on_event(reply.map_or_else(ThreadEvent::Refused, ThreadEvent::Worked));
                };
                Timeout::new(0, work).forget();
            }
        }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        if let Self::Web { worker, .. } = self {
            worker.terminate();
        }
    }
}
