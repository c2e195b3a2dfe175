//! The nearest stored examples so far, for each example of a round.

use bytemuck::cast;
use wide::u8x16;

use super::ROUND;
use super::distances::{Distances, Row};
use super::grouping::{FAR, RunRows};
use crate::networks::examples::LANES;

/// A distance in the top byte and a place among the stored examples below it. So nearer neighbours
/// are smaller, and of equally near ones the one stored first is.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour(u32);

impl Neighbour {
    const NONE: Self = Self(u32::MAX);
    const PLACE_BITS: u32 = 24;

    #[inline(always)]
    fn new(distance: u8, place: usize) -> Self {
        Self(u32::from(distance) << Self::PLACE_BITS | place as u32)
    }

    #[inline(always)]
    pub fn distance(self) -> u8 {
        (self.0 >> Self::PLACE_BITS) as u8
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize % (1 << Self::PLACE_BITS)
    }
}

#[derive(Debug)]
pub struct Neighbours {
    k: usize,
    /// For each example in turn, `k` neighbours, the nearest first.
    lists: Vec<Neighbour>,
    /// For each example, the distance that a new neighbour must be under.
    to_beat: [u8; ROUND],
    /// How many stored examples have been offered.
    offered: usize,
}

impl Neighbours {
    pub fn new(k: usize) -> Self {
        Self {
            k,
            lists: vec![Neighbour::NONE; ROUND * k],
            to_beat: [FAR; ROUND],
            offered: 0,
        }
    }

    pub fn start_round(&mut self) {
        self.lists.fill(Neighbour::NONE);
        self.to_beat = [FAR; ROUND];
        self.offered = 0;
    }

    /// Offers the next stored examples, given by their `rows`, to every list.
    #[inline(never)]
    pub fn offer(&mut self, mut rows: &[RunRows], distances: &Distances) {
        let distances = *distances;
        while let Some(stored) = rows.split_off(..distances.runs) {
            self.offer_one(distances.to_round(stored));
            self.offered += 1;
        }
    }

    /// Most stored examples win no place at all, which is quickly seen.
    #[inline(always)]
    fn offer_one(&mut self, distances: [Row; 2]) {
        let to_beat: [Row; 2] = cast(self.to_beat);
        let first_margins = to_beat[0].zip(distances[0], u8x16::saturating_sub);
        let second_margins = to_beat[1].zip(distances[1], u8x16::saturating_sub);
        let Row([a, b, c, d]) = first_margins.zip(second_margins, |first, second| first | second);
        if zeros(a | b | c | d) == 0xffff {
            return;
        }
        let distances: [u8; ROUND] = cast(distances);
        self.insert_all(0, nonzeros(first_margins), &distances);
        self.insert_all(ROUND / 2, nonzeros(second_margins), &distances);
    }

    /// Puts the stored example in some `lists`, for which there is a bit from the `first` on.
    #[inline(always)]
    fn insert_all(&mut self, first: usize, mut lists: u64, distances: &[u8; ROUND]) {
        while lists != 0 {
            let example = first + lists.trailing_zeros() as usize;
            self.insert(example, Neighbour::new(distances[example], self.offered));
            lists &= lists - 1;
        }
    }

    #[inline(always)]
    fn insert(&mut self, example: usize, new: Neighbour) {
        let mut last = new;
        if self.k == 1 {
            self.lists[example] = new;
        } else {
            // Each place keeps the nearer of two and passes the other on, with no branch to foresee.
            let mut carried = new;
            for neighbour in &mut self.lists[example * self.k..][..self.k] {
                last = Neighbour(carried.0.min(neighbour.0));
                carried = Neighbour(carried.0.max(neighbour.0));
                *neighbour = last;
            }
        }
        self.to_beat[example] = last.distance();
    }

    /// An example's neighbours, the nearest first. It is then offered no more.
    #[inline(always)]
    pub fn take(&mut self, example: usize) -> &[Neighbour] {
        self.to_beat[example] = 0;
        &self.lists[example * self.k..][..self.k.min(self.offered)]
    }
}

/// A bit for each byte that is zero.
#[inline(always)]
fn zeros(bytes: u8x16) -> u64 {
    bytes.simd_eq(u8x16::ZERO).to_bitmask().into()
}

/// A bit for each byte that is not.
#[inline(always)]
fn nonzeros(Row([a, b, c, d]): Row) -> u64 {
    !(zeros(a) | zeros(b) << LANES | zeros(c) << (2 * LANES) | zeros(d) << (3 * LANES))
}
