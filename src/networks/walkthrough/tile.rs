//! A concept's table in one phase: what its learner answers in each cell, and how that stands
//! with the probes.

use super::{NodeState, Phase};
use crate::networks::Id;
use crate::networks::examples::cell_number;
use crate::networks::plain::Learner;
use crate::sheet::Pause;

/// The cells of a larger table are only counted.
pub const MAX_DRAWN_CELLS: f64 = 4096.0;
/// A tile offers to pause after this many cells, each of which may search all the others.
const CELLS_BETWEEN_PAUSES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    /// No probe has checked it, so its answer is a guess.
    Unchecked,
    /// Its present answer was the true value at every check.
    Right,
    /// Its present answer is wrong, or the checks contradict each other.
    Wrong,
    /// No probe has checked it, but the learner has grown sure of it from the class.
    Inferred,
}

/// One cell in full.
#[derive(Clone, Debug, PartialEq)]
pub struct Belief {
    pub answer: u8,
    pub state: CellState,
    /// Whether the learner was given this cell as a training example.
    pub is_stored: bool,
    /// The true values that the checks have found.
    pub true_values: Vec<u8>,
}

/// A whole table at a glance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// The number and state of each cell that is not [`CellState::Unchecked`]. This is empty for a
    /// table of more than [`MAX_DRAWN_CELLS`].
    pub cells: Vec<(u32, CellState)>,
    pub right: u32,
    pub wrong: u32,
    pub inferred: u32,
    /// The number of the cell that answered this example, if cells are drawn.
    pub current: Option<u32>,
}

impl Tile {
    fn add(&mut self, number: Option<u32>, state: CellState) {
        match state {
            CellState::Unchecked => return,
            CellState::Right => self.right += 1,
            CellState::Wrong => self.wrong += 1,
            CellState::Inferred => self.inferred += 1,
        }
        self.cells.extend(number.map(|number| (number, state)));
    }
}

impl Phase {
    /// A tile for each node: None for an input, or for a concept that is not wired in.
    pub async fn tiles(&self, pause: &mut impl Pause) -> Vec<Option<Tile>> {
        let mut tiles = vec![None; self.network().ids().len()];
        for concept in self.network().concepts() {
            tiles[concept] = Some(self.tile(concept, pause).await);
        }
        tiles
    }

    async fn tile(&self, concept: Id, pause: &mut impl Pause) -> Tile {
        let target = &self.worked.domain.target;
        let children = self.children(concept);
        let sizes = target.sizes(children);
        let is_drawn = target.cells(children) <= MAX_DRAWN_CELLS;
        let number = |input: &[u8]| is_drawn.then(|| cell_number(&sizes, input) as u32);
        let mut tile = Tile {
            current: self.current_cell(concept).and_then(|input| number(&input)),
            ..Tile::default()
        };
        let checks = self.checks_of(concept);
        for (turn, input) in checks.keys().enumerate() {
            if turn.is_multiple_of(CELLS_BETWEEN_PAUSES) {
                pause.pause().await;
            }
            tile.add(number(input), self.cell_state(concept, input));
        }
        if is_drawn && self.worked.learns_from_the_class {
            let cells = target.combinations(children);
            for input in cells.filter(|input| !checks.contains_key(input)) {
                tile.add(number(&input), self.cell_state(concept, &input));
            }
        }
        tile
    }

    /// The nodes that feed a concept in this phase.
    pub fn children(&self, concept: Id) -> &[Id] {
        &self.network_of(concept)[concept].children
    }

    /// The cell that a concept's children pick in this example, once it has answered.
    pub fn current_cell(&self, concept: Id) -> Option<Vec<u8>> {
        let values = self
            .children(concept)
            .iter()
            .map(|&child| self.value(child));
        (self.state(concept) != NodeState::Waiting).then(|| values.collect())
    }

    /// The value to show for a node. An input gives no answer of its own, and nor does a concept
    /// that has only just been wired in.
    pub fn value(&self, id: Id) -> u8 {
        let observed = self.worked.example.probed[id].filter(|_| !self.has_taken_part(id));
        observed.unwrap_or(self.worked.answers[id])
    }

    /// The cells of a concept that have been checked, the oldest first.
    pub fn checked_cells(
        &self,
        concept: Id,
    ) -> impl ExactSizeIterator<Item = &Vec<u8>> + DoubleEndedIterator {
        self.checks_of(concept).keys()
    }

    pub fn belief(&self, concept: Id, input: &[u8]) -> Belief {
        let check = self
            .checks_of(concept)
            .get(input)
            .copied()
            .unwrap_or_default();
        Belief {
            answer: self.learner(concept).infer(input),
            state: self.cell_state(concept, input),
            is_stored: check.is_stored,
            true_values: check.true_values().collect(),
        }
    }

    fn cell_state(&self, concept: Id, input: &[u8]) -> CellState {
        let learner = self.learner(concept);
        match self.checks_of(concept).get(input) {
            Some(check) if check.confirms(learner.infer(input)) => CellState::Right,
            Some(_) => CellState::Wrong,
            None if learner.is_sure(input) => CellState::Inferred,
            None => CellState::Unchecked,
        }
    }

    fn learner(&self, concept: Id) -> &dyn Learner {
        let learner = self.network_of(concept)[concept].learner.as_deref();
        learner.expect("only a concept has a table")
    }
}
