//! The timeline of the first trial. One playhead drives the tiles, the strip and the chart's rule.
//!
//! At rest the playhead is part of the scenario's view, and so of its link. While it plays or is
//! dragged it lives here, so that only the views that follow it are drawn again.

mod mends;
mod playhead;
mod playing;
mod projector;
mod transport;

use std::rc::Rc;

use yew::prelude::*;

use super::{Model, show};
use crate::networks::{DatedMend, Phase, View};
use crate::scenario::Part;
use crate::ui::run::{Progress, Status, use_progress};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::Shared;
pub use playhead::Playhead;
use playing::use_playing;
pub use projector::Frame;
use projector::{Projector, use_projector};
pub use transport::Transport;

#[derive(Clone, Copy, PartialEq)]
pub enum Speed {
    /// A phase at a time.
    Steps,
    Steady,
    Fast,
}

/// One phase of one example.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub example: u32,
    pub phase: u32,
}

impl Position {
    const START: Self = Self {
        example: 1,
        phase: 0,
    };

    /// Where the trial stands once it has learnt from so many examples.
    pub fn after(examples: u32) -> Self {
        match examples {
            0 => Self::START,
            example => Self {
                example,
                phase: Phase::END,
            },
        }
    }

    /// How far along the chart it is.
    pub fn examples_seen(self) -> u32 {
        if self == Self::START { 0 } else { self.example }
    }
}

#[derive(Clone, PartialEq)]
pub struct Timeline {
    /// False if there is no trial to watch, or it must not be seen yet.
    pub is_available: bool,
    /// How many examples can be watched.
    pub length: u32,
    /// What there is to see. In a big trial this can lag behind the playhead.
    pub frame: Option<Shared<Frame>>,
    /// The mends of the whole trial, as far as it has been recorded.
    mends: Rc<[DatedMend]>,
    pub speed: UseStateHandle<Speed>,
    playing: UseStateHandle<bool>,
    /// Where the user has left the playhead, if anywhere.
    resting: Option<Position>,
    /// Where it is while it plays or is dragged.
    moving: UseStateHandle<Option<Position>>,
    projector: Shared<Projector>,
    store: Store,
}

#[hook]
pub fn use_timeline() -> Timeline {
    use_context().expect("the networks lab provides a timeline")
}

/// The speed alone, for a view that needn't be drawn again as the playhead moves.
#[hook]
pub fn use_speed() -> Speed {
    use_context().expect("the networks lab provides a timeline")
}

impl Timeline {
    pub fn position(&self) -> Position {
        let shown = || Some(self.frame.as_ref()?.position());
        self.wanted().or_else(shown).unwrap_or(Position::START)
    }

    /// None until the user has moved the playhead, which leaves the choice to the recording.
    fn wanted(&self) -> Option<Position> {
        self.moving.or(self.resting)
    }

    /// Whether the frame for the playhead's example is still being worked out.
    pub fn is_catching_up(&self) -> bool {
        let shown = self.frame.as_ref().map(|frame| frame.position().example);
        self.is_available && !self.is_playing() && shown != Some(self.position().example)
    }

    pub fn is_playing(&self) -> bool {
        *self.playing
    }

    /// Whether it is playing through whole examples, and not step by step.
    fn is_running(&self) -> bool {
        self.is_playing() && *self.speed != Speed::Steps
    }

    /// Whether examples are going by too fast to be read. Play lingers at a mend.
    pub fn is_a_blur(&self) -> bool {
        let is_at_a_mend = |frame: &Shared<Frame>| frame.phase.mends().next().is_some();
        self.is_running() && !self.frame.as_ref().is_some_and(is_at_a_mend)
    }

    /// Moves the playhead for the moment, as a drag does.
    pub fn hold_at(&self, position: Position) {
        self.playing.set(false);
        self.moving.set(Some(position));
    }

    /// Stops, and leaves the playhead at a position.
    pub fn stop_at(&self, position: Position) {
        self.playing.set(false);
        self.rest_at(position);
    }

    fn rest_at(&self, position: Position) {
        // This may be called late, and must not take back any other change of view.
        let present = self.store.workbench.history().scenario.view.networks;
        self.store.act(show(View {
            example: Some(position.example),
            phase: position.phase,
            ..present
        }));
        self.moving.set(None);
    }
}

#[derive(PartialEq, Properties)]
pub struct ProviderProps {
    pub model: Shared<Model>,
    pub children: Html,
}

#[component]
pub fn TimelineProvider(ProviderProps { model, children }: &ProviderProps) -> Html {
    let store = use_store();
    let Progress {
        status,
        latest: results,
        ..
    } = use_progress();
    let view = store.scenario.view.networks;
    let length = model.lab.worked_examples();
    let resting = view.example.map(|example| Position {
        example: example.clamp(1, length),
        phase: view.phase,
    });
    let is_available = can_be_watched(&store, model) && status != Status::Held;
    let moving = use_state_eq(|| None);
    // Work that has just been opened gets its first curves before its tiles.
    let awaits_curves = matches!(status, Status::Running(_)) && results.is_none();
    let (projector, latest) =
        use_projector(model, is_available && !awaits_curves, moving.or(resting));
    let timeline = Timeline {
        is_available,
        length,
        mends: latest
            .as_ref()
            .map(|latest| latest.mends.clone())
            .unwrap_or_default(),
        frame: latest.map(|latest| latest.frame),
        speed: use_state_eq(|| Speed::Steady),
        playing: use_state_eq(|| false),
        resting,
        moving,
        projector,
        store,
    };
    use_fresh_start(&timeline);
    use_playing(&timeline);
    // The curves come first. Once they are drawn, there is time to prepare for a drag.
    let is_done = status == Status::Done;
    use_effect_with(
        (timeline.projector.clone(), is_done),
        |(projector, is_done)| {
            if *is_done {
                projector.record_ahead();
            }
        },
    );
    html! {
        <ContextProvider<Speed> context={*timeline.speed}>
            <ContextProvider<Timeline> context={timeline}>{ children.clone() }</ContextProvider<Timeline>>
        </ContextProvider<Speed>>
    }
}

/// Whether the variant on show has a trial that the task, if there is one, lets the student watch.
pub fn can_be_watched(store: &Store, model: &Model) -> bool {
    let has_a_network = !model.variant().guess && model.lab.missing_rows().is_none();
    has_a_network && !model.is_concealed() && store.scenario.shows(Part::Steps)
}

/// Other work opens stopped. If it was left in the middle of an example, it goes on step by step.
#[hook]
fn use_fresh_start(timeline: &Timeline) {
    let timeline = timeline.clone();
    use_effect_with(timeline.store.piece, move |_| {
        let is_midway = timeline.resting.is_some_and(|at| at.phase != Phase::END);
        let speed = if is_midway {
            Speed::Steps
        } else {
            Speed::Steady
        };
        timeline.speed.set(speed);
        timeline.playing.set(false);
        timeline.moving.set(None);
    });
}
