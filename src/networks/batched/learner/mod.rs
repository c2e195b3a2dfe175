//! The plain engine's learners again, in forms that suit batches.
//!
//! Over a small input space a learner keeps its answer for every cell, so that inference is a table
//! lookup and the work is done in the update. Over a large one it searches for each answer.
//!
//! | Learner | Small space | Large space |
//! |---|---|---|
//! | 1-NN | `one_nearest` | `scan` |
//! | Any other kNN | `k_nearest` | `scan` |
//! | Rote and counting tables | `small_tally` | `tally` |

mod cells;
mod counters;
mod k_nearest;
mod one_nearest;
mod scan;
mod small_tally;
mod tally;

use std::hint::select_unpredictable;
use std::sync::Arc;

use crate::networks::examples::{CellTable, Content, LANES, Lanes, Space};
use crate::networks::target::MAX_VALUES;
use crate::networks::{Id, LearnerKind, Method, Target};
pub use cells::Cells;
use k_nearest::KNearest;
use one_nearest::OneNearest;
use scan::Scan;
use small_tally::SmallTally;
use tally::Tally;

/// The input space of a node's learner, tabled only if the method gains by it.
pub fn space(target: &Target, children: &[Id], method: &Method, examples: u32) -> Space {
    let mut space = Space::new(target, children, examples);
    if method.k > k_nearest::MAX_K {
        space.tabled = None;
    }
    space
}

/// Of the neighbours' labels, the nearest first, the one with the most votes, or of several such
/// the one with the nearest voter.
#[inline(always)]
pub fn vote(labels: impl DoubleEndedIterator<Item = u8>) -> u8 {
    let mut votes = [0u16; MAX_VALUES];
    let mut most = 0;
    let mut winner = 0;
    // From the farthest in, so that of tied labels the one with the nearest voter comes last.
    for label in labels.rev() {
        let votes = &mut votes[usize::from(label)];
        *votes += 1;
        winner = select_unpredictable(*votes >= most, label, winner);
        most = most.max(*votes);
    }
    winner
}

#[derive(Debug)]
pub struct BatchLearner {
    cells: Arc<Cells>,
    /// The answer for every cell of a tabled space. Empty for any other.
    answers: CellTable,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    OneNearest(OneNearest),
    KNearest(Box<KNearest>),
    Scan(Box<Scan>),
    SmallTally(Box<SmallTally>),
    Tally(Box<Tally>),
}

impl BatchLearner {
    /// A learner that answers from `content` until it has stored something.
    pub fn new(cells: &Arc<Cells>, method: &Method, content: Content) -> Self {
        let space = &cells.space;
        let kind = match (method.learner, space.tabled) {
            (LearnerKind::Nearest, Some(count)) if method.k == 1 => {
                Kind::OneNearest(OneNearest::new(count))
            }
            (LearnerKind::Nearest, Some(count)) => {
                Kind::KNearest(Box::new(KNearest::new(count, method)))
            }
            (LearnerKind::Nearest, None) => Kind::Scan(Box::new(Scan::new(space, method, content))),
            (_, Some(count)) => Kind::SmallTally(Box::new(SmallTally::new(count, method, content))),
            (_, None) => Kind::Tally(Box::new(Tally::new(method, content))),
        };
        let answers = CellTable::new(space.tabled.unwrap_or(0), |cell| content.at(cell));
        Self {
            cells: cells.clone(),
            answers,
            kind,
        }
    }

    /// F for every example of a batch. The space must be tabled.
    #[inline(always)]
    pub fn infer_batch(&self, batch: &[Lanes]) -> Lanes {
        self.answers.look_up(&self.cells.space, batch)
    }

    /// F for sixteen cells of a tabled space of up to 256.
    #[inline(always)]
    pub fn infer_cells(&self, cells: Lanes) -> Lanes {
        self.answers.look_up_cells(cells)
    }

    /// F for the example in one lane.
    #[inline(always)]
    pub fn infer(&mut self, batch: &[Lanes], lane: usize) -> u8 {
        let space = &self.cells.space;
        match &mut self.kind {
            Kind::Scan(scan) => scan.infer(space, batch, lane),
            Kind::Tally(tally) => tally.answer(space.cell(batch, lane)),
            _ => self.infer_batch(batch)[lane],
        }
    }

    /// U for the example in one lane, which a scan must just have answered.
    /// Returns whether any of the tabled answers may have changed.
    #[inline(always)]
    pub fn update(&mut self, batch: &[Lanes], lane: usize, label: u8) -> bool {
        if let Kind::Scan(scan) = &mut self.kind {
            scan.update(label);
            return false;
        }
        self.update_cell(self.cells.space.cell(batch, lane), label)
    }

    /// The same for a cell. A scan ignores it, and stores the input that it has just answered.
    #[inline(always)]
    pub fn update_cell(&mut self, cell: u64, label: u8) -> bool {
        let answers = &mut self.answers.rows;
        match &mut self.kind {
            Kind::OneNearest(nearest) => nearest.update(answers, &self.cells, cell as usize, label),
            Kind::KNearest(nearest) => nearest.update(answers, &self.cells, cell as usize, label),
            Kind::SmallTally(tally) => {
                tally.update(answers.as_flattened_mut(), cell as usize, label)
            }
            Kind::Tally(tally) => {
                tally.update(cell, label);
                false
            }
            Kind::Scan(scan) => {
                scan.update(label);
                false
            }
        }
    }

    /// For each lane in turn, F on the children's `answers`, and then U on their `probed` values.
    /// The two are the same but in the lanes that `misled` has a bit for.
    #[inline(never)]
    pub fn infer_and_update_each(
        &mut self,
        answers: &[Lanes],
        probed: &[Lanes],
        labels: &Lanes,
        misled: u32,
    ) -> Lanes {
        if self.cells.space.tabled.is_some() {
            return self.look_up_and_update_each(answers, probed, labels);
        }
        let mut inferred = [0; LANES];
        for lane in 0..LANES {
            inferred[lane] = self.infer(answers, lane);
            // A scan stores the input that it last answered, so it must first answer the probed one.
            if misled >> lane & 1 == 1 && matches!(self.kind, Kind::Scan(_)) {
                self.infer(probed, lane);
            }
            self.update(probed, lane, labels[lane]);
        }
        inferred
    }

    #[inline(always)]
    fn look_up_and_update_each(
        &mut self,
        answers: &[Lanes],
        probed: &[Lanes],
        labels: &Lanes,
    ) -> Lanes {
        let asked = self.cells.space.tabled_cells(answers);
        let taught = self.cells.space.tabled_cells(probed);
        let mut inferred = [0; LANES];
        // Counting takes so little time that asking for the kind of learner in each lane would tell.
        if let Kind::SmallTally(tally) = &mut self.kind {
            let table = self.answers.rows.as_flattened_mut();
            for lane in 0..LANES {
                inferred[lane] = table[usize::from(asked[lane])];
                tally.update(table, taught[lane].into(), labels[lane]);
            }
            return inferred;
        }
        for lane in 0..LANES {
            inferred[lane] = self.answers.rows.as_flattened()[usize::from(asked[lane])];
            self.update_cell(taught[lane].into(), labels[lane]);
        }
        inferred
    }
}
