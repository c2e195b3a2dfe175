//! The moves that a user makes in the walk-through, and the view that each leads to.

use super::moment::Moment;
use super::replay::Position;
use super::walk::Turn;
use crate::occam::document::{Act, Cue, Lab, Presented, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    To(Position),
    /// Presents one more case, and shows one of its acts.
    Present {
        case: usize,
        act: Act,
    },
    /// Takes back every case, and presents this one first.
    StartWith(usize),
    /// Presents every case that may still be learnt from, and shows the end.
    PresentAll,
    /// Takes back the case on show.
    TakeBack,
    StartOver,
    /// Repairs the case on show by the candidate of this rank.
    ChooseCandidate(usize),
}

impl Position {
    pub fn new(step: usize, act: Act) -> Self {
        let cue = Cue::Act(act);
        Self { step, cue }
    }
}

impl Moment {
    pub fn position(&self) -> Position {
        Position::new(self.step, self.act)
    }

    /// The lab's number for the case on show.
    pub fn case(&self) -> Option<usize> {
        Some(self.turns[self.step.checked_sub(1)?].case)
    }

    /// The act before the one on show, which may belong to the case before.
    pub fn previous(&self) -> Option<Position> {
        let is_earlier = |&act: &Act| act < self.act && self.has_act(act);
        if let Some(act) = Act::ALL.into_iter().rfind(is_earlier) {
            return Some(Position::new(self.step, act));
        }
        (self.step > 1).then(|| Position {
            step: self.step - 1,
            cue: Cue::END,
        })
    }

    /// The move to the next act, which presents a case if it must.
    pub fn next(&self, lab: &Lab) -> Option<Move> {
        let present = || Some(self.presenting(self.still_to_learn(lab).next()?));
        self.next_among_presented().or_else(present)
    }

    /// The same on the way to having presented exactly the `wanted` cases, in their order.
    pub fn next_towards(&self, wanted: &[usize]) -> Option<Move> {
        let presented: Vec<usize> = self.turns.iter().map(|turn| turn.case).collect();
        let Some(to_come) = wanted.strip_prefix(&presented[..]) else {
            let start_again = || wanted.first().copied().map(Move::StartWith);
            return self.next_in_this_case().or_else(start_again);
        };
        let present = || Some(self.presenting(*to_come.first()?));
        self.next_among_presented().or_else(present)
    }

    fn next_in_this_case(&self) -> Option<Move> {
        Some(Move::To(Position::new(self.step, self.next_act()?)))
    }

    fn next_among_presented(&self) -> Option<Move> {
        let next_case = Move::To(Position::new(self.step + 1, Act::Story));
        let next_case = (self.step < self.turns.len()).then_some(next_case);
        self.next_in_this_case().or(next_case)
    }

    /// The story of the first case is on show before that is presented, so it goes on from there.
    fn presenting(&self, case: usize) -> Move {
        let act = if self.turns.is_empty() {
            Act::Explain
        } else {
            Act::Story
        };
        Move::Present { case, act }
    }

    /// Whether the walk-through has gone beyond the story of a case.
    pub fn has_explained(&self, case: usize) -> bool {
        let is_beyond_the_story = self.act > Act::Story || self.is_last_act();
        let told = self.step - usize::from(!is_beyond_the_story);
        self.turns[..told].iter().any(|turn| turn.case == case)
    }

    /// The cases that haven't been presented.
    pub fn waiting(&self, lab: &Lab) -> Vec<usize> {
        let mut is_waiting = vec![true; lab.cases.len()];
        for turn in &self.turns {
            is_waiting[turn.case] = false;
        }
        (0..lab.cases.len())
            .filter(|&case| is_waiting[case])
            .collect()
    }

    /// Those of them that aren't held back.
    pub fn still_to_learn(&self, lab: &Lab) -> impl Iterator<Item = usize> {
        let waiting = self.waiting(lab).into_iter();
        waiting.filter(|&case| !lab.cases[case].held_back)
    }
}

impl View {
    /// Makes a move from the moment that this view shows.
    pub fn make(&mut self, chosen: Move, from: &Moment, lab: &Lab) {
        let mut turns = from.turns.clone();
        let position = match chosen {
            Move::To(position) => position,
            Move::Present { case, act } => {
                turns.push(case.into());
                Position::new(turns.len(), act)
            }
            Move::StartWith(case) => {
                turns = vec![case.into()];
                Position::new(1, Act::Story)
            }
            Move::PresentAll => {
                turns.extend(from.still_to_learn(lab).map(Turn::from));
                Position::END
            }
            Move::TakeBack => {
                turns.remove(from.step - 1);
                Position::END
            }
            Move::StartOver => {
                turns.clear();
                Position::END
            }
            Move::ChooseCandidate(rank) => {
                turns[from.step - 1].candidate = Some(rank);
                from.position()
            }
        };
        let by_name = |turn: Turn| Presented {
            case: lab.cases[turn.case].name.clone(),
            candidate: turn.candidate,
        };
        self.cases = turns.into_iter().map(by_name).collect();
        self.set_position(position);
    }

    fn set_position(&mut self, position: Position) {
        if position == Position::END {
            self.step = None;
            self.cue = Cue::default();
        } else {
            self.step = Some(position.step as u32);
            self.cue = position.cue;
        }
    }
}
