//! The distances from any one example to all the 128 examples of a round, in a few additions.
//!
//! A distance is a sum over the inputs. So the inputs are put in small groups, and for each cell of
//! each group a table has one row: that cell's distance to every example of the round. An example's
//! distances are then the sum of one row for each group. The entries are so small that a byte holds
//! two, and a run of four rows can be added before those halves have to be taken apart.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable, cast};
use wide::{u8x16, u16x8};

use super::grouping::{Grouping, HALF_BYTE, RunRows};
use crate::networks::Distance;
use crate::networks::examples::{Child, Lanes, Space};

/// How many batches make a round.
pub const BATCHES: usize = 8;

/// A byte for each example of half a round, or half a byte for each of a whole one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [u8x16; BATCHES / 2]);

impl Row {
    pub const ZERO: Self = Self([u8x16::ZERO; 4]);

    /// Combines two rows vector by vector. The page's build would not unroll a loop.
    #[inline(always)]
    pub fn zip(self, other: Self, combine: impl Fn(u8x16, u8x16) -> u8x16) -> Self {
        Self([
            combine(self.0[0], other.0[0]),
            combine(self.0[1], other.0[1]),
            combine(self.0[2], other.0[2]),
            combine(self.0[3], other.0[3]),
        ])
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

/// The table for one round.
#[derive(Debug)]
pub struct Table {
    /// Plain bytes, since over-aligned vectors have trapped in wasm's allocator. There is a row to
    /// spare, so that the rows can start where a line of the cache does.
    bytes: Vec<u8>,
}

impl Table {
    pub fn new(grouping: &Grouping) -> Self {
        Self {
            bytes: vec![0; (grouping.rows + 1) * size_of::<Row>()],
        }
    }

    /// Fills the table for a new round.
    pub fn fill(&mut self, grouping: &Grouping, round: &[&[Lanes]; BATCHES]) -> Distances<'_> {
        let (_, rows, _) = bytemuck::pod_align_to_mut(&mut self.bytes);
        for group in grouping.runs.as_flattened() {
            let rows = &mut rows[group.first_row..];
            fill_group(rows, &group.space, grouping.distance, round);
        }
        Distances {
            rows,
            runs: grouping.runs.len(),
            // Browsers build a constant vector anew at each use, but keep this in a register.
            low_halves: black_box(u8x16::splat(HALF_BYTE)),
        }
    }
}

/// Starts with the one cell of no inputs. Each further input makes a copy of the rows so far for
/// each of its values, and adds that value's distances to it.
fn fill_group(rows: &mut [Row], group: &Space, distance: Distance, round: &[&[Lanes]; BATCHES]) {
    rows[0] = Row::ZERO;
    let mut cells = 1;
    for &input in group.children.iter().rev() {
        let first_half = values(input, &round[..BATCHES / 2]);
        let second_half = values(input, &round[BATCHES / 2..]);
        // The first copy takes the place of the original, so it is made last.
        for value in (0..input.size as u8).rev() {
            let step = first_half.zip(second_half, |first, second| {
                let high: u16x8 = cast(distance_to(value, second, distance));
                distance_to(value, first, distance) | cast::<_, u8x16>(high << 4)
            });
            for cell in 0..cells {
                rows[usize::from(value) * cells + cell] = rows[cell].plus(step);
            }
        }
        cells *= usize::from(input.size);
    }
}

fn values(input: Child, batches: &[&[Lanes]]) -> Row {
    let mut row = Row::ZERO;
    for (values, batch) in row.0.iter_mut().zip(batches) {
        *values = u8x16::from_array(*input.lanes(batch));
    }
    row
}

#[inline(always)]
fn distance_to(value: u8, others: u8x16, distance: Distance) -> u8x16 {
    let value = u8x16::splat(value);
    let steps = value.max(others) - value.min(others);
    match distance {
        Distance::Hamming => steps.min(u8x16::ONE),
        Distance::Ordinal => steps,
    }
}

/// A table that has been filled.
#[derive(Clone, Copy)]
pub struct Distances<'a> {
    rows: &'a [Row],
    /// How many runs an example has.
    pub runs: usize,
    /// A mask of the low half of each byte.
    low_halves: u8x16,
}

impl Distances<'_> {
    /// The distances to the first half of the round and to the second, from an example that has
    /// these rows.
    #[inline(always)]
    pub fn to_round(self, example: &[RunRows]) -> [Row; 2] {
        let low = |bytes: u8x16| bytes & self.low_halves;
        let high = |bytes: u8x16| low(cast(cast::<_, u16x8>(bytes) >> 4));
        let mut first_half = Row::ZERO;
        let mut second_half = Row::ZERO;
        for run in example {
            let row = |group: usize| self.rows[usize::from(run[group])];
            let sum = row(0).plus(row(1)).plus(row(2)).plus(row(3));
            first_half = first_half.zip(sum, |total, sum| total + low(sum));
            second_half = second_half.zip(sum, |total, sum| total + high(sum));
        }
        [first_half, second_half]
    }
}
