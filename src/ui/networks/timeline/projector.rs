//! Works out what there is to see at the playhead, in slices, on the page's own thread.

use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::future::{AbortHandle, abortable};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::Position;
use crate::networks::{DatedMend, Id, Phase, Place, Recording, Tile, WorkedExample};
use crate::ui::networks::Model;
use crate::ui::pace::Pace;
use crate::ui::widgets::Shared;
use crate::words::networks::tiles;

/// A slice is short enough to leave most of an animation frame for drawing.
const SLICE_MS: f64 = 5.0;
/// Unasked, a trial is recorded only until its nodes times its examples come to this.
const MOST_WORK_AHEAD: usize = 500_000;

/// One phase of the trial, with each concept's tile.
pub struct Frame {
    pub phase: Phase,
    /// For each node.
    pub tiles: Vec<Option<Rc<Tile>>>,
    /// The mends that have been made by this phase.
    pub mends: Vec<DatedMend>,
    /// What it is a trial of.
    model: Shared<Model>,
}

impl Frame {
    pub fn position(&self) -> Position {
        Position {
            example: self.phase.worked.number,
            phase: self.phase.number,
        }
    }

    pub fn value_name(&self, id: Id, value: u8) -> String {
        if self.phase.network()[id].has_named_values() {
            self.model.target[id].values.name(value)
        } else {
            tiles::group(value)
        }
    }
}

/// What a projector has to show so far.
#[derive(Clone)]
pub struct Projection {
    pub frame: Shared<Frame>,
    /// All the mends that are known, whether before the frame or after it.
    pub mends: Rc<[DatedMend]>,
}

enum Request {
    /// With no position, the recording chooses.
    Show(Option<Position>),
    /// Looks for a mistake after this example, and tells where its class is told.
    FindMistake(u32, Callback<Option<Position>>),
    RecordAhead,
}

/// The handle of a task that owns one recording. Dropping it ends the task.
pub struct Projector {
    requests: UnboundedSender<Request>,
    task: AbortHandle,
}

impl Projector {
    fn start(model: Option<Shared<Model>>, show: UseStateSetter<Option<Projection>>) -> Self {
        let (requests, inbox) = unbounded();
        let (serving, task) = abortable(async move {
            Task::new(model?, inbox, show)?.serve().await;
            Some(())
        });
        spawn_local(async { _ = serving.await });
        Self { requests, task }
    }

    pub fn record_ahead(&self) {
        self.ask(Request::RecordAhead);
    }

    pub fn find_mistake(&self, after: u32, found: Callback<Option<Position>>) {
        self.ask(Request::FindMistake(after, found));
    }

    fn ask(&self, request: Request) {
        // With nothing to watch, no task is listening.
        _ = self.requests.unbounded_send(request);
    }
}

impl Drop for Projector {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// A projector for the variant on show, and the latest that it has made of a `position`.
#[hook]
pub fn use_projector(
    model: &Shared<Model>,
    is_wanted: bool,
    position: Option<Position>,
) -> (Shared<Projector>, Option<Projection>) {
    let latest = use_state(|| None);
    let show = latest.setter();
    let watched = is_wanted.then(|| model.clone());
    let projector = Shared(use_memo(watched, |model| {
        Projector::start(model.clone(), show)
    }));
    use_effect_with((projector.clone(), position), |(projector, position)| {
        projector.ask(Request::Show(*position));
    });
    let is_current = |latest: &Projection| is_wanted && latest.frame.model == *model;
    (projector, (*latest).clone().filter(is_current))
}

struct Task {
    model: Shared<Model>,
    recording: Recording,
    inbox: UnboundedReceiver<Request>,
    show: UseStateSetter<Option<Projection>>,
    pace: Pace,
    /// The example last found, which serves for all its phases.
    worked: Option<Rc<WorkedExample>>,
    shown: Option<Shared<Frame>>,
    /// How many more examples to record while there is nothing else to do.
    ahead: usize,
}

impl Task {
    fn new(
        model: Shared<Model>,
        inbox: UnboundedReceiver<Request>,
        show: UseStateSetter<Option<Projection>>,
    ) -> Option<Self> {
        Some(Self {
            recording: Recording::new(&model.lab, model.shown).ok()?,
            model,
            inbox,
            show,
            pace: Pace::default(),
            worked: None,
            shown: None,
            ahead: 0,
        })
    }

    async fn serve(&mut self) {
        while let Some(request) = self.next_request().await {
            self.pace = Pace::starting_now(SLICE_MS);
            // Of the positions that have piled up, only the newest is worth showing.
            let mut newest = None;
            let mut waiting = Some(request);
            while let Some(request) = waiting {
                match request {
                    Request::Show(position) => newest = Some(position),
                    Request::FindMistake(after, found) => found.emit(self.mistake(after).await),
                    Request::RecordAhead => {
                        self.ahead = MOST_WORK_AHEAD / self.model.target.ids().len();
                    }
                }
                waiting = self.inbox.try_recv().ok();
            }
            if let Some(position) = newest {
                self.project(position).await;
            }
        }
    }

    async fn next_request(&mut self) -> Option<Request> {
        // Recording ahead must not hold up the drawing of what was just asked for.
        self.pace.end_slice();
        while self.ahead > 0 {
            self.pace.breathe().await;
            if let Ok(request) = self.inbox.try_recv() {
                return Some(request);
            }
            let known_mends = self.recording.mends().len();
            self.ahead = if self.recording.record_next() {
                self.ahead - 1
            } else {
                0
            };
            if self.recording.mends().len() > known_mends {
                self.publish();
            }
        }
        self.inbox.next().await
    }

    async fn mistake(&mut self, after: u32) -> Option<Position> {
        let phase = Phase::new(self.find(Place::MistakeAfter(after)).await?, 0);
        Some(Position {
            example: phase.worked.number,
            phase: phase.verdict(),
        })
    }

    async fn project(&mut self, position: Option<Position>) {
        let place = position.map_or(Place::Opening, |at| Place::Example(at.example));
        let Some(worked) = self.find(place).await else {
            return;
        };
        let phase = Phase::new(worked, position.map_or(Phase::END, |at| at.phase));
        let tiles = phase.tiles(&mut self.pace).await;
        let is_made = |dated: &&DatedMend| {
            dated.example < phase.worked.number
                || (dated.example == phase.worked.number && phase.is_last())
        };
        self.shown = Some(Shared(Rc::new(Frame {
            mends: self
                .recording
                .mends()
                .iter()
                .filter(is_made)
                .cloned()
                .collect(),
            tiles: tiles.into_iter().map(|tile| tile.map(Rc::new)).collect(),
            model: self.model.clone(),
            phase,
        })));
        self.publish();
    }

    fn publish(&self) {
        if let Some(frame) = self.shown.clone() {
            let mends = self.recording.mends().into();
            self.show.set(Some(Projection { frame, mends }));
        }
    }

    async fn find(&mut self, place: Place) -> Option<Rc<WorkedExample>> {
        let last_shown = self
            .worked
            .as_ref()
            .map(|worked| Place::Example(worked.number));
        if last_shown != Some(place) {
            self.worked = Some(Rc::new(self.recording.find(place, &mut self.pace).await?));
        }
        self.worked.clone()
    }
}
