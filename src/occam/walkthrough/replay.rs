//! Brings a learner to any place in the walk-through, reusing what it can from the last place.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::acts::Fared;
use super::moment::{Moment, Snapshot};
use super::walk::{Turn, Walk};
use crate::occam::document::{Cue, Lab, LabError, Presented, View};
use crate::occam::engine::SLICE;

/// Stepping back further than this many cases starts again from the first.
const KEPT: usize = 32;
/// What telling a case's events costs besides its conditions, in the same unit.
const STEPS_TO_TELL: u64 = 1_500;

/// A place in the walk-through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The place of a case among those presented, from 1. A number that is too large means the last.
    pub step: usize,
    pub cue: Cue,
}

impl Position {
    /// The last act of the last case.
    pub const END: Self = Self {
        step: usize::MAX,
        cue: Cue::END,
    };
}

impl View {
    /// The presented cases that a lab still has.
    pub fn turns(&self, lab: &Lab) -> Vec<Turn> {
        let names = lab.cases.iter().map(|case| case.name.as_str());
        let numbers: HashMap<&str, usize> = names.zip(0..).collect();
        let turn = |presented: &Presented| {
            Some(Turn {
                case: *numbers.get(presented.case.as_str())?,
                candidate: presented.candidate,
            })
        };
        self.cases.iter().filter_map(turn).collect()
    }

    pub fn position(&self) -> Position {
        self.step.map_or(Position::END, |step| Position {
            step: step as usize,
            cue: self.cue,
        })
    }
}

/// The presenting done so far on one lab.
pub struct Replay {
    start: Rc<Snapshot>,
    done: Vec<Turn>,
    /// How the learner fared with each of those.
    fared: Vec<Option<Fared>>,
    /// The learner after each of the last few of those, the latest first.
    recent: VecDeque<Rc<Snapshot>>,
    /// The learner while it gets ready for the next turn, which may take longer than a moment.
    preparing: Option<(Turn, Walk)>,
}

impl Replay {
    pub fn new(lab: &Lab) -> Result<Self, LabError> {
        Ok(Self {
            start: Snapshot::new(Walk::new(lab)?, Vec::new()),
            done: Vec::new(),
            fared: Vec::new(),
            recent: VecDeque::new(),
            preparing: None,
        })
    }

    /// Works for a few milliseconds, and gives the moment at `position` if it has got there.
    pub fn advance(&mut self, turns: Vec<Turn>, position: Position) -> Option<Moment> {
        let step = position.step.max(1).min(turns.len());
        self.rewind_to_fit(&turns[..step]);
        let mut work = 0;
        for &turn in &turns[self.done.len()..step] {
            let walk = self.prepare(turn, &mut work)?;
            work += self.present(turn, walk);
        }

        let earlier = self.fared[..step.saturating_sub(1)].to_vec();
        let before = self.back(1);
        let after = self.back(0);
        Some(Moment::new(turns, earlier, position.cue, before, after))
    }

    /// The learner as it was so many cases ago.
    fn back(&self, cases: usize) -> Rc<Snapshot> {
        self.recent.get(cases).unwrap_or(&self.start).clone()
    }

    /// Takes back the turns from the first that isn't wanted, or all of them if need be.
    fn rewind_to_fit(&mut self, wanted: &[Turn]) {
        let pairs = self.done.iter().zip(wanted);
        let in_common = pairs.take_while(|(done, wanted)| done == wanted).count();
        for _ in self.done.drain(in_common..) {
            self.recent.pop_front();
            self.preparing = None;
        }
        // A moment needs the learner both after the case on show and before it.
        if self.recent.len() < self.done.len().min(2) {
            self.done.clear();
            self.recent.clear();
            self.preparing = None;
        }
        self.fared.truncate(self.done.len());
    }

    /// The learner, ready for one more turn, unless getting it ready takes up the rest of a slice.
    fn prepare(&mut self, turn: Turn, work: &mut u64) -> Option<Walk> {
        let mut walk = match self.preparing.take() {
            Some((prepared_for, walk)) if prepared_for.case == turn.case => walk,
            _ if *work >= SLICE => return None,
            _ => self.back(0).walk.clone(),
        };
        loop {
            let steps_before = walk.steps();
            let is_ready = walk.prepare(turn.case);
            *work += walk.steps() - steps_before;
            if is_ready {
                return Some(walk);
            }
            if *work >= SLICE {
                self.preparing = Some((turn, walk));
                return None;
            }
        }
    }

    /// Presents one more case, and gives the work that it took.
    fn present(&mut self, turn: Turn, mut walk: Walk) -> u64 {
        let steps_before = walk.steps();
        let events = walk.present(turn);
        let work = walk.steps() - steps_before + STEPS_TO_TELL;
        self.fared.push(Fared::after(&events));
        self.recent.truncate(KEPT);
        self.recent.push_front(Snapshot::new(walk, events));
        self.done.push(turn);
        work
    }
}
