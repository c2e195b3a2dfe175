//! A value for every cell of a small space, which a whole batch can look up at once.

use bytemuck::cast;
use wide::u8x16;

use super::batch::{pairs, words};
use super::shuffle::{pick, pick_or_zero};
use super::{LANES, Lanes, Space};

/// A table of up to this many rows is looked up with one byte shuffle for each row.
const SHUFFLED_ROWS: usize = 16;

#[derive(Clone, Debug)]
pub struct CellTable {
    /// The cells' values, sixteen to a row.
    pub rows: Vec<Lanes>,
}

impl CellTable {
    /// Writes out a function of the cell's number.
    #[inline(always)]
    pub fn new(cells: usize, value: impl Fn(u64) -> u8) -> Self {
        let mut rows = vec![[0; LANES]; cells.div_ceil(LANES)];
        for (cell, entry) in rows.as_flattened_mut()[..cells].iter_mut().enumerate() {
            *entry = value(cell as u64);
        }
        Self { rows }
    }

    /// The value for each example of a batch.
    #[inline(always)]
    pub fn look_up(&self, space: &Space, batch: &[Lanes]) -> Lanes {
        // Most nodes are like the paper's, with two children and one row, and need no loops.
        if let ([first, last], &[row]) = (&*space.children, &self.rows[..]) {
            let cells = pairs(first.lanes(batch)) * words(last.size) + pairs(last.lanes(batch));
            return pick(row, cast(cells)).to_array();
        }
        if self.rows.len() <= SHUFFLED_ROWS {
            self.shuffle(space.small_cells(batch))
        } else {
            self.gather(space, batch)
        }
    }

    /// The values of sixteen cells, in a table of up to 256.
    #[inline(always)]
    pub fn look_up_cells(&self, cells: Lanes) -> Lanes {
        match self.rows[..] {
            [row] => pick(row, cast(cells)).to_array(),
            _ => self.shuffle(cells),
        }
    }

    #[inline(always)]
    fn shuffle(&self, cells: Lanes) -> Lanes {
        let mut cells = u8x16::from_array(cells);
        let mut values = u8x16::ZERO;
        for &row in &self.rows {
            // A lane whose cell is not in this row gets zero from it.
            values |= pick_or_zero(row, cells);
            cells -= u8x16::splat(LANES as u8);
        }
        values.to_array()
    }

    fn gather(&self, space: &Space, batch: &[Lanes]) -> Lanes {
        let entries = self.rows.as_flattened();
        space
            .tabled_cells(batch)
            .map(|cell| entries[usize::from(cell)])
    }
}
