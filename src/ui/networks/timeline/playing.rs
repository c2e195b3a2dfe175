//! Moves the playhead: by itself at each speed, and a step at a time.

use gloo::render::request_animation_frame;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::{Position, Speed, Timeline};
use crate::runner::thread::now;

const STEP_MS: u32 = 1100;
/// How long a whole run takes.
const STEADY_MS: f64 = 10_000.0;
const FAST_MS: f64 = 2_500.0;
/// Play lingers at a mend for this share of that time, and for at most the same again in all.
const LINGERING: f64 = 0.25;
/// A longer wait for a frame means that the page was out of sight, and the run waits with it.
const LONGEST_FRAME_MS: f64 = 250.0;

impl Timeline {
    pub fn play(&self) {
        let position = self.position();
        let is_over = position.example == self.length && self.next_step().is_none();
        let start = match (*self.speed, self.resting) {
            _ if is_over => Position::START,
            // The example that the page opened on is a mistake, which is worth stepping through.
            (Speed::Steps, None) => Position {
                phase: 0,
                ..position
            },
            (_, None) => Position::START,
            (_, Some(_)) => position,
        };
        self.rest_at(start);
        self.playing.set(true);
    }

    pub fn pause(&self) {
        self.stop_at(self.position());
    }

    /// The position one phase on, if the trial goes further.
    pub fn next_step(&self) -> Option<Position> {
        let phase = &self.frame.as_ref()?.phase;
        let example = phase.worked.number;
        if phase.is_last() {
            let next = Position {
                example: example + 1,
                phase: 0,
            };
            return (example < self.length).then_some(next);
        }
        Some(Position {
            example,
            phase: phase.number + 1,
        })
    }

    pub fn previous_step(&self) -> Option<Position> {
        let phase = &self.frame.as_ref()?.phase;
        let example = phase.worked.number;
        match phase.number.checked_sub(1) {
            Some(phase) => Some(Position { example, phase }),
            None => (example > 1).then(|| Position::after(example - 1)),
        }
    }
}

#[hook]
pub fn use_playing(timeline: &Timeline) {
    use_steps(timeline);
    use_running(timeline);
    let playing = timeline.playing.setter();
    use_effect_with(timeline.is_available, move |_| playing.set(false));
}

/// Each phase stays on show for a moment, from when it is drawn.
#[hook]
fn use_steps(timeline: &Timeline) {
    let timeline = timeline.clone();
    let is_stepping = timeline.is_playing() && !timeline.is_running();
    let shown = timeline.frame.clone().filter(|_| is_stepping);
    use_effect_with(shown, move |shown| {
        let step = move || match timeline.next_step() {
            Some(next) => timeline.rest_at(next),
            None => timeline.playing.set(false),
        };
        let timeout = shown.is_some().then(|| Timeout::new(STEP_MS, step));
        move || drop(timeout)
    });
}

/// How far a run had got at some time. It can be part of the way to its next example.
#[derive(Clone, Copy, PartialEq)]
struct Clock {
    examples: f64,
    time: f64,
    /// It stands still until this time.
    lingers_until: f64,
}

/// Asks for one animation frame after each, and moves the playhead on by the time between them.
#[hook]
fn use_running(timeline: &Timeline) {
    let clock = use_state_eq(|| None::<Clock>);
    let timeline = timeline.clone();
    let speed = timeline.is_running().then_some(*timeline.speed);
    use_effect_with((speed, *clock), move |&(speed, previous)| {
        let frame = match speed {
            None => {
                clock.set(None);
                None
            }
            Some(speed) => {
                let previous = previous.unwrap_or(Clock {
                    examples: timeline.position().examples_seen().into(),
                    time: now(),
                    lingers_until: 0.0,
                });
                Some(request_animation_frame(move |_| {
                    clock.set(Some(advance(&timeline, speed, previous)));
                }))
            }
        };
        move || drop(frame)
    });
}

fn advance(timeline: &Timeline, speed: Speed, previous: Clock) -> Clock {
    let time = now();
    let whole_run = if speed == Speed::Fast {
        FAST_MS
    } else {
        STEADY_MS
    };
    if time < previous.lingers_until {
        return Clock { time, ..previous };
    }
    let share = (time - previous.time).min(LONGEST_FRAME_MS) / whole_run;
    let length = f64::from(timeline.length);
    let mut clock = Clock {
        examples: previous.examples + share * length,
        time,
        ..previous
    };
    let mut mends = timeline.mends.iter().map(|dated| f64::from(dated.example));
    if let Some(mend) = mends.find(|&mend| previous.examples < mend && mend <= clock.examples) {
        clock.examples = mend;
        clock.lingers_until = time + whole_run * LINGERING.min(1.0 / timeline.mends.len() as f64);
    }
    if clock.examples >= length {
        timeline.stop_at(Position::after(timeline.length));
    } else {
        timeline
            .moving
            .set(Some(Position::after(clock.examples as u32)));
    }
    clock
}
