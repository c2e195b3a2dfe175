//! The cells of a tabled space in rows of sixteen, to measure how far each is from one of them.

use std::sync::Arc;

use wide::u8x16;

use crate::networks::Distance;
use crate::networks::examples::{LANES, Lanes, Space};
use crate::networks::target::combinations;

/// A learner's input space. Every trial shares it.
#[derive(Debug)]
pub struct Cells {
    pub space: Space,
    /// For each row, one vector for each child, which holds that child's value in each cell.
    values: Vec<Lanes>,
    distance: Distance,
    /// If the cells make just one row, the distances from each of them. Otherwise empty.
    within_row: Vec<Lanes>,
}

impl Cells {
    pub fn new(space: Space, distance: Distance) -> Arc<Self> {
        let count = space.tabled.unwrap_or(0);
        let fan_in = space.children.len();
        let mut values = vec![[0; LANES]; count.div_ceil(LANES) * fan_in];
        for (cell, combination) in (0..count).zip(combinations(space.sizes().collect())) {
            for (child, value) in combination.into_iter().enumerate() {
                values[cell / LANES * fan_in + child][cell % LANES] = value;
            }
        }
        let mut cells = Self {
            space,
            values,
            distance,
            within_row: Vec::new(),
        };
        if count <= LANES {
            let distances = |cell| cells.query(cell).next_distances().to_array();
            cells.within_row = (0..count).map(distances).collect();
        }
        Arc::new(cells)
    }

    /// The distances from a cell to all the others, if they make just one row.
    #[inline(always)]
    pub fn within_row(&self, cell: usize) -> Option<u8x16> {
        self.within_row.get(cell).copied().map(u8x16::from_array)
    }

    #[inline(always)]
    pub fn query(&self, cell: usize) -> Query<'_> {
        let fan_in = self.space.children.len();
        Query {
            own_row: &self.values[cell / LANES * fan_in..][..fan_in],
            lane: cell % LANES,
            distance: self.distance,
            rows: self.values.iter(),
        }
    }
}

/// One cell of a tabled space. It measures its distance to one row after another.
pub struct Query<'a> {
    /// The children's values in the row that holds the cell, and its lane there.
    own_row: &'a [Lanes],
    lane: usize,
    distance: Distance,
    /// The children's values in the rows that are still to be measured.
    rows: std::slice::Iter<'a, Lanes>,
}

impl Query<'_> {
    /// The distance to each cell of the next row.
    #[inline(always)]
    pub fn next_distances(&mut self) -> u8x16 {
        match self.distance {
            Distance::Hamming => self.next_hamming(),
            Distance::Ordinal => self.next_ordinal(),
        }
    }

    #[inline(always)]
    fn next_hamming(&mut self) -> u8x16 {
        let mut distance = u8x16::splat(self.own_row.len() as u8);
        for (ours, theirs) in self.next_row() {
            // A comparison gives -1 where it holds, so each match takes one off the distance.
            distance += theirs.simd_eq(ours);
        }
        distance
    }

    #[inline(always)]
    fn next_ordinal(&mut self) -> u8x16 {
        let mut distance = u8x16::ZERO;
        for (ours, theirs) in self.next_row() {
            distance += theirs.max(ours) - theirs.min(ours);
        }
        distance
    }

    /// For each child, its value in the cell, and beside that its values in the row's cells.
    #[inline(always)]
    fn next_row(&mut self) -> impl Iterator<Item = (u8x16, u8x16)> {
        let lane = self.lane % LANES;
        let ours = self
            .own_row
            .iter()
            .map(move |values| u8x16::splat(values[lane]));
        ours.zip(self.rows.by_ref().map(|&values| u8x16::from_array(values)))
    }
}

/// A cell's number in each of sixteen lanes, split into its two bytes.
#[derive(Clone, Copy, Debug)]
pub struct CellNumbers {
    low: Lanes,
    high: Lanes,
}

impl CellNumbers {
    /// A number that no cell has.
    pub const NONE: Self = Self {
        low: [u8::MAX; LANES],
        high: [u8::MAX; LANES],
    };

    #[inline(always)]
    pub fn splat(cell: usize) -> Self {
        Self {
            low: u8x16::splat(cell as u8).to_array(),
            high: u8x16::splat((cell >> 8) as u8).to_array(),
        }
    }

    /// A mask of the lanes in which both have the same number.
    #[inline(always)]
    pub fn same(self, other: Self) -> u8x16 {
        let same = |a: Lanes, b: Lanes| u8x16::from_array(a).simd_eq(u8x16::from_array(b));
        same(self.low, other.low) & same(self.high, other.high)
    }

    /// These numbers in the lanes of a mask, and the `others` elsewhere.
    #[inline(always)]
    pub fn select(self, mask: u8x16, others: Self) -> Self {
        Self {
            low: select(mask, self.low, others.low),
            high: select(mask, self.high, others.high),
        }
    }
}

/// The first bytes in the lanes of a mask, and the second elsewhere.
#[inline(always)]
pub fn select(mask: u8x16, inside: Lanes, outside: Lanes) -> Lanes {
    mask.select(u8x16::from_array(inside), u8x16::from_array(outside))
        .to_array()
}

/// A mask of the lanes in which the first byte is no greater than the second.
#[inline(always)]
pub fn at_most(first: Lanes, second: Lanes) -> u8x16 {
    let first = u8x16::from_array(first);
    first.min(u8x16::from_array(second)).simd_eq(first)
}
