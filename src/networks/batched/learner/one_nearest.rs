//! 1-NN over a small input space. Every cell remembers its nearest stored cell, so an update is
//! one sweep, in which the new example takes over the cells that it is nearer to.

use wide::u8x16;

use super::cells::{CellNumbers, Cells, at_most, select};
use crate::networks::examples::{LANES, Lanes};

/// The nearest stored cell to each cell of a row.
#[derive(Clone, Debug)]
struct Nearest {
    distance: Lanes,
    cell: CellNumbers,
}

impl Nearest {
    /// Gives a stored cell those of the row that it is nearer to.
    #[inline(always)]
    fn take_over(&mut self, cell: CellNumbers, distance: u8x16) {
        // Of equally near cells, the one stored first stays.
        let stays = at_most(self.distance, distance.to_array());
        self.cell = self.cell.select(stays, cell);
        self.distance = distance.min(u8x16::from_array(self.distance)).to_array();
    }

    /// Changes the answers of the cells that a stored one is nearest to.
    #[inline(always)]
    fn label(&self, answers: &mut Lanes, cell: CellNumbers, label: u8) {
        *answers = select(
            self.cell.same(cell),
            u8x16::splat(label).to_array(),
            *answers,
        );
    }
}

#[derive(Debug)]
pub struct OneNearest {
    rows: Vec<Nearest>,
}

impl OneNearest {
    pub fn new(cells: usize) -> Self {
        let none = Nearest {
            distance: [u8::MAX; LANES],
            cell: CellNumbers::NONE,
        };
        Self {
            rows: vec![none; cells.div_ceil(LANES)],
        }
    }

    /// Stores an example, and returns whether any answer may have changed.
    #[inline(always)]
    pub fn update(&mut self, answers: &mut [Lanes], cells: &Cells, cell: usize, label: u8) -> bool {
        let Some(distance) = cells.within_row(cell) else {
            return self.sweep(answers, cells, cell, label);
        };
        // A cell that is stored already takes over nothing, so it is quickest not to ask.
        let cell = CellNumbers::splat(cell);
        self.rows[0].take_over(cell, distance);
        self.rows[0].label(&mut answers[0], cell, label);
        true
    }

    #[inline(never)]
    fn sweep(&mut self, answers: &mut [Lanes], cells: &Cells, cell: usize, label: u8) -> bool {
        let is_stored = self.rows[cell / LANES].distance[cell % LANES] == 0;
        if is_stored && answers.as_flattened()[cell] == label {
            return false;
        }
        let mut query = cells.query(cell);
        let cell = CellNumbers::splat(cell);
        for (answers, nearest) in answers.iter_mut().zip(&mut self.rows) {
            if !is_stored {
                nearest.take_over(cell, query.next_distances());
            }
            nearest.label(answers, cell, label);
        }
        true
    }
}
