//! kNN over a large input space: a scan of the stored examples, a block of 128 at a time.
//!
//! An input is taken as the answers to some questions. For Hamming distance each child is one
//! question, "which value?". For ordinal distance each is several: "is it at least 1?", "at least
//! 2?" and so on. Either way, the nearest example is the one with the most matching answers.
//!
//! A block has one bitmap for each answer to each question, marking the examples that gave it. A
//! query picks the bitmaps of its own answers and adds them up, which counts every example's matches.

use super::counters::{self, BLOCK, Bitmap, Counters, GROUP, StoredBitmap};
use super::vote;
use crate::networks::examples::{Content, Lanes, Space};
use crate::networks::{Distance, Method};

#[derive(Clone, Copy, Debug, Default)]
struct Neighbour {
    /// Its place among the stored examples.
    example: usize,
    /// How many of its answers are the query's.
    matches: usize,
}

#[derive(Debug)]
pub struct Scan {
    content: Content,
    k: usize,
    is_ordinal: bool,
    questions: usize,
    /// How many bitmaps a block has. The last stays empty, and pads a query to whole groups.
    block_size: usize,
    blocks: Vec<StoredBitmap>,
    labels: Vec<u8>,
    /// The last input, as the place in a block of the bitmap for each of its answers.
    query: Vec<[u32; GROUP]>,
    /// The stored example that equals the last input, if there is one.
    same: Option<usize>,
    /// The last input's neighbours, the nearest first. They are kept only if `k` is over one.
    neighbours: Vec<Neighbour>,
}

impl Scan {
    pub fn new(space: &Space, method: &Method, content: Content) -> Self {
        let is_ordinal = method.distance == Distance::Ordinal;
        let values: usize = space.sizes().sum();
        let fan_in = space.children.len();
        let questions = if is_ordinal { values - fan_in } else { fan_in };
        let answers = if is_ordinal { 2 * questions } else { values };
        Self {
            content,
            k: method.k as usize,
            is_ordinal,
            questions,
            block_size: answers + 1,
            blocks: Vec::new(),
            labels: Vec::new(),
            query: vec![[answers as u32; GROUP]; questions.div_ceil(GROUP)],
            same: None,
            neighbours: Vec::new(),
        }
    }

    pub fn infer(&mut self, space: &Space, batch: &[Lanes], lane: usize) -> u8 {
        self.set_query(space, batch, lane);
        if self.labels.is_empty() {
            return self.content.at(space.cell(batch, lane));
        }
        // Counters need enough bits to count every question, and each bit takes time.
        let nearest = match (self.k, self.questions) {
            (1, ..32) => self.find_nearest::<5>(),
            (1, 32..128) => self.find_nearest::<7>(),
            (1, 128..2048) => self.find_nearest::<11>(),
            (_, ..32) => self.find_neighbours::<5>(),
            (_, 32..256) => self.find_neighbours::<8>(),
            _ => self.find_neighbours::<17>(),
        };
        self.same = (nearest.matches == self.questions).then_some(nearest.example);
        if self.k == 1 {
            self.labels[nearest.example]
        } else {
            vote(self.neighbours.iter().map(|it| self.labels[it.example]))
        }
    }

    /// Stores the input that was last answered.
    pub fn update(&mut self, label: u8) {
        if let Some(same) = self.same {
            self.labels[same] = label;
            return;
        }
        let example = self.labels.len();
        let start = example / BLOCK * self.block_size;
        if start == self.blocks.len() {
            self.blocks.resize(start + self.block_size, [0; 2]);
        }
        let block = &mut self.blocks[start..];
        let bit = counters::only(example % BLOCK);
        for &answer in &self.query.as_flattened()[..self.questions] {
            let bitmap = &mut block[answer as usize];
            *bitmap = (Bitmap::from_array(*bitmap) | bit).to_array();
        }
        self.labels.push(label);
        self.same = Some(example);
    }

    fn set_query(&mut self, space: &Space, batch: &[Lanes], lane: usize) {
        let mut answers = self.query.as_flattened_mut().iter_mut();
        // The place of the current question's first bitmap.
        let mut first = 0;
        if self.is_ordinal {
            for child in &space.children {
                let value = u16::from(child.lanes(batch)[lane]);
                for (least, answer) in (1..child.size).zip(&mut answers) {
                    *answer = first + u32::from(value >= least);
                    first += 2;
                }
            }
        } else {
            for (answer, child) in answers.zip(&space.children) {
                *answer = first + u32::from(child.lanes(batch)[lane]);
                first += u32::from(child.size);
            }
        }
    }

    /// The first of the examples with the most matches.
    #[inline(never)]
    fn find_nearest<const BITS: usize>(&self) -> Neighbour {
        let mut nearest = Neighbour::default();
        // Only the examples that beat the nearest so far will overflow these counters.
        let mut start = Counters::<BITS>::overflowing_at(1);
        for (number, block) in blocks(&self.blocks, self.block_size).enumerate() {
            let mut counters = start;
            let mut nearer = counters.add(block, &self.query);
            if counters::is_empty(nearer) {
                continue;
            }
            nearest.matches += 1 + counters.keep_highest(&mut nearer);
            nearest.example = number * BLOCK + counters::first_member(nearer);
            if nearest.matches == self.questions {
                break;
            }
            start = Counters::overflowing_at(nearest.matches + 1);
        }
        nearest
    }

    /// Finds all `k` neighbours in the same way, and returns the nearest.
    #[inline(never)]
    fn find_neighbours<const BITS: usize>(&mut self) -> Neighbour {
        let neighbours = &mut self.neighbours;
        neighbours.clear();
        for (number, block) in blocks(&self.blocks, self.block_size).enumerate() {
            let first = number * BLOCK;
            // The fewest matches that win a place. Until there are `k` neighbours, any will do.
            let least = neighbours
                .get(self.k - 1)
                .map_or(0, |last| last.matches + 1);
            let mut counters = Counters::<BITS>::overflowing_at(least);
            let mut candidates = counters.add(block, &self.query);
            if least == 0 {
                candidates = counters::first(self.labels.len() - first);
            }
            // The candidates are offered from the nearest on, until one is refused.
            'block: while !counters::is_empty(candidates) {
                let mut nearest = candidates;
                let matches = least + counters.keep_highest(&mut nearest);
                candidates ^= nearest;
                for place in counters::members(nearest) {
                    if !offer(
                        neighbours,
                        self.k,
                        Neighbour {
                            example: first + place,
                            matches,
                        },
                    ) {
                        break 'block;
                    }
                }
            }
        }
        neighbours[0]
    }
}

/// Like `chunks_exact`, without the division that it makes on every query.
#[inline(always)]
fn blocks(mut bitmaps: &[StoredBitmap], size: usize) -> impl Iterator<Item = &[StoredBitmap]> {
    std::iter::from_fn(move || bitmaps.split_off(..size))
}

/// Puts an example behind all the neighbours that are as near, unless there are `k` of those.
/// Returns whether it got a place.
#[inline(always)]
fn offer(neighbours: &mut Vec<Neighbour>, k: usize, new: Neighbour) -> bool {
    if neighbours.len() < k {
        neighbours.push(new);
    } else if neighbours[k - 1].matches >= new.matches {
        return false;
    }
    // The last place is free. Farther neighbours move back, until the free place is the right one.
    let mut free = neighbours.len() - 1;
    while free > 0 && neighbours[free - 1].matches < new.matches {
        neighbours[free] = neighbours[free - 1];
        free -= 1;
    }
    neighbours[free] = new;
    true
}
