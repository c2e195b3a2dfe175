//! kNN over a small input space. Every cell keeps its nearest stored cells in order, so that an
//! update is one sweep that inserts a neighbour and counts the votes, sixteen cells at a time.

use wide::u8x16;

use super::cells::{CellNumbers, Cells, at_most, select};
use crate::networks::Method;
use crate::networks::examples::{LANES, Lanes};

/// Counting the votes takes k² steps, so more neighbours than this are scanned for.
pub const MAX_K: u32 = 16;

/// One neighbour of each cell of a row.
#[derive(Clone, Copy, Debug)]
struct Neighbour {
    distance: Lanes,
    cell: CellNumbers,
    label: Lanes,
}

impl Neighbour {
    /// Farther away than any stored cell.
    const NONE: Self = Self {
        distance: [u8::MAX; LANES],
        cell: CellNumbers::NONE,
        label: [0; LANES],
    };

    /// This neighbour in the lanes of a mask, and the other elsewhere.
    #[inline(always)]
    fn select(self, mask: u8x16, other: Self) -> Self {
        Self {
            distance: select(mask, self.distance, other.distance),
            cell: self.cell.select(mask, other.cell),
            label: select(mask, self.label, other.label),
        }
    }
}

#[derive(Debug)]
pub struct KNearest {
    k: usize,
    /// Each cell's label, if it is stored.
    labels: Vec<Option<u8>>,
    /// How many cells are stored.
    stored: usize,
    /// For each row, `k` neighbours, the nearest first.
    neighbours: Vec<Neighbour>,
}

impl KNearest {
    pub fn new(cells: usize, method: &Method) -> Self {
        let k = method.k as usize;
        Self {
            k,
            labels: vec![None; cells],
            stored: 0,
            neighbours: vec![Neighbour::NONE; cells.div_ceil(LANES) * k],
        }
    }

    /// Stores an example, and returns whether any answer may have changed.
    #[inline(always)]
    pub fn update(&mut self, answers: &mut [Lanes], cells: &Cells, cell: usize, label: u8) -> bool {
        let is_news = self.labels[cell] != Some(label);
        if is_news {
            self.sweep(answers, cells, cell, label);
        }
        is_news
    }

    #[inline(never)]
    fn sweep(&mut self, answers: &mut [Lanes], cells: &Cells, cell: usize, label: u8) {
        let is_new = self.labels[cell].replace(label).is_none();
        self.stored += usize::from(is_new);
        let voters = self.stored.min(self.k);
        let mut query = cells.query(cell);
        let cell = CellNumbers::splat(cell);
        let label = u8x16::splat(label).to_array();
        for (row, answers) in answers.iter_mut().enumerate() {
            let neighbours = &mut self.neighbours[row * self.k..][..voters];
            if is_new {
                let distance = query.next_distances();
                insert(
                    neighbours,
                    Neighbour {
                        distance: distance.to_array(),
                        cell,
                        label,
                    },
                );
            } else {
                relabel(neighbours, cell, label);
            }
            *answers = vote(neighbours);
        }
    }
}

/// Puts a new neighbour behind all that are as near, and moves the rest back.
#[inline(always)]
fn insert(neighbours: &mut [Neighbour], new: Neighbour) {
    let mut carried = new;
    for neighbour in neighbours {
        let old = *neighbour;
        let stays = at_most(old.distance, new.distance);
        *neighbour = old.select(stays, carried);
        carried = carried.select(stays, old);
    }
}

#[inline(always)]
fn relabel(neighbours: &mut [Neighbour], cell: CellNumbers, label: Lanes) {
    for neighbour in neighbours {
        neighbour.label = select(neighbour.cell.same(cell), label, neighbour.label);
    }
}

/// The label with the most votes, or of several such the one with the nearest voter.
#[inline(always)]
fn vote(mut neighbours: &[Neighbour]) -> Lanes {
    let mut winner = u8x16::ZERO;
    let mut most = u8x16::ZERO;
    // A label's votes are all counted when its nearest voter comes up, so nearer ones can be dropped.
    while let [nearest, farther @ ..] = neighbours {
        let label = u8x16::from_array(nearest.label);
        let mut votes = u8x16::ZERO;
        for voter in neighbours {
            // A comparison gives -1 where it holds.
            votes -= u8x16::from_array(voter.label).simd_eq(label);
        }
        winner = at_most(votes.to_array(), most.to_array()).select(winner, label);
        most = most.max(votes);
        neighbours = farther;
    }
    winner.to_array()
}
