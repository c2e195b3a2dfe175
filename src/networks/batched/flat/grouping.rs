//! How the flat learner's inputs are put in groups for its table of distances.

use crate::networks::examples::{LANES, Lanes, Space};
use crate::networks::{Distance, Id, Target};

/// The most that half a byte holds.
pub const HALF_BYTE: u8 = 15;
/// A distance that no two examples have.
pub const FAR: u8 = u8::MAX;
/// How many groups make a run.
const RUN: usize = 4;
/// A table of more rows than this doesn't stay in the processor's cache.
const CACHED_ROWS: usize = 4096;

/// The table's row for an example's cell, in each group of a run.
pub type RunRows = [u16; RUN];

#[derive(Debug)]
pub struct Group {
    pub space: Space,
    /// Where its cells start in the table.
    pub first_row: usize,
}

#[derive(Debug)]
pub struct Grouping {
    /// The distances in a run's groups add up to half a byte at most. Some groups may be empty.
    pub runs: Vec<[Group; RUN]>,
    /// How many cells the groups have in all.
    pub rows: usize,
    pub distance: Distance,
}

impl Grouping {
    /// The quickest for a trial of this many examples, or none if the distances are too great for
    /// the table. No result depends on the choice.
    pub fn best(target: &Target, inputs: &[Id], distance: Distance, examples: u32) -> Option<Self> {
        let is_too_far =
            |&input: &Id| farthest(target, &[input], distance) > usize::from(HALF_BYTE);
        if farthest(target, inputs, distance) >= usize::from(FAR) || inputs.iter().any(is_too_far) {
            return None;
        }
        let mut best = Self::new(target, inputs, distance, 16);
        for most_cells in [32, 64, 128, 256] {
            let other = Self::new(target, inputs, distance, most_cells);
            if other.rows <= CACHED_ROWS && other.work(examples) < best.work(examples) {
                best = other;
            }
        }
        Some(best)
    }

    fn new(target: &Target, mut inputs: &[Id], distance: Distance, most_cells: u32) -> Self {
        let mut runs = Vec::new();
        let mut rows = 0;
        while !inputs.is_empty() {
            let mut room = usize::from(HALF_BYTE);
            runs.push(std::array::from_fn(|_| {
                let fits = |&count: &usize| {
                    let is_small =
                        count == 1 || target.cells(&inputs[..count]) <= f64::from(most_cells);
                    is_small && farthest(target, &inputs[..count], distance) <= room
                };
                let (group, rest) = inputs.split_at((1..=inputs.len()).take_while(fits).count());
                let first_row = rows;
                inputs = rest;
                room -= farthest(target, group, distance);
                rows += target.cells(group) as usize;
                Group {
                    space: Space::new(target, group, 0),
                    first_row,
                }
            }));
        }
        Self {
            runs,
            rows,
            distance,
        }
    }

    /// About how many rows an average round reads and writes. Larger groups need fewer additions
    /// for each stored example, but have more rows to fill.
    fn work(&self, examples: u32) -> usize {
        self.runs.len() * RUN * (examples as usize / 2) + 2 * self.rows
    }

    /// Writes out the `rows` of each example of a batch in turn.
    pub fn find_rows(&self, batch: &[Lanes], rows: &mut [RunRows]) {
        let groups = self.runs.as_flattened();
        let rows = rows.as_flattened_mut();
        for (place, group) in groups.iter().enumerate() {
            let cells = group.space.small_cells(batch);
            for lane in 0..LANES {
                rows[lane * groups.len() + place] = group.first_row as u16 + u16::from(cells[lane]);
            }
        }
    }
}

/// How far apart two examples can be in some inputs.
fn farthest(target: &Target, inputs: &[Id], distance: Distance) -> usize {
    match distance {
        Distance::Hamming => inputs.len(),
        Distance::Ordinal => inputs.iter().map(|&id| target[id].values.count() - 1).sum(),
    }
}
