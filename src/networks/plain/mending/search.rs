//! Looks for the children that would best explain one concept.
//!
//! Two children may matter only together, so no single step from the present ones need look good.
//! The search therefore grows many sets side by side, a child at a time: from the present children,
//! from all but one of them, and from none. It picks each next child by looking at pairs of examples
//! that share a cell. A missing child tends to match when the concept does, and to differ when it
//! doesn't.

use super::fit::{Fit, Judge};
use super::memory::{Cells, NO_CELL};
use super::wiring::without;
use crate::networks::Id;
use crate::networks::examples::LANES;
use crate::networks::graph::same_nodes;

/// The most children that a set grows by from none, and from the present ones.
const MAX_GROWTH: usize = 6;
const MAX_REPAIR: usize = 2;
/// Present children are too many to start from if there are more than this.
pub const MAX_PRESENT: usize = 8;
/// How many sets grow side by side at the least, and how many next children each set tries.
pub const NARROW: usize = 3;
const BRANCHES: usize = 2;
/// Pairs are drawn from this many rows, each row being paired with this many before it in its cell.
const PAIRED_ROWS: usize = 1_000;
const PARTNERS: usize = 20;
/// Fewer pairs than this can't tell one next child from another.
const FEW_PAIRS: usize = 16;
/// About the most steps that one search may take. A step is a nanosecond or two.
const MAX_WORK: usize = 2_500_000;

/// Some children that a concept might have.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub children: Vec<Id>,
    pub fit: Fit,
}

/// The few items with the highest merit, the best first. Of equals, the earlier is the better.
pub struct Best<T> {
    room: usize,
    merits: Vec<f64>,
    pub items: Vec<T>,
}

impl<T> Best<T> {
    pub fn new(room: usize) -> Self {
        Self {
            room,
            merits: Vec::new(),
            items: Vec::new(),
        }
    }

    pub fn offer(&mut self, merit: f64, item: T) {
        if self.merits.len() == self.room && merit <= self.merits[self.room - 1] {
            return;
        }
        let place = self.merits.partition_point(|&better| better >= merit);
        self.merits.insert(place, merit);
        self.items.insert(place, item);
        self.merits.truncate(self.room);
        self.items.truncate(self.room);
    }
}

/// A set of children that may grow further.
struct Shoot {
    children: Vec<Id>,
    cells: Cells,
    /// The sum of the promise that each child showed when it was added.
    promise: f64,
}

#[derive(Clone, Copy)]
struct NextChild {
    id: Id,
    promise: f64,
}

pub struct Search<'a> {
    judge: &'a Judge<'a>,
    /// The nodes that may become children, in the order that breaks ties.
    pool: &'a [Id],
    /// Every set that has been tried.
    pub tried: Vec<Candidate>,
    /// About how many steps it has taken.
    pub work: usize,
}

impl<'a> Search<'a> {
    /// Searches, growing up to `width` sets side by side.
    pub fn run(judge: &'a Judge<'a>, pool: &'a [Id], present: &[Id], width: usize) -> Self {
        let mut search = Self {
            judge,
            pool,
            tried: Vec::new(),
            work: 0,
        };
        if (1..=MAX_PRESENT).contains(&present.len()) {
            search.grow(present.to_vec(), BRANCHES, MAX_REPAIR);
            for &child in present {
                search.grow(without(present, &[child]), BRANCHES, MAX_REPAIR);
            }
        }
        // Most of the work goes on the first three children.
        let affordable = MAX_WORK / (3 * search.work_per_shoot());
        search.grow(Vec::new(), width.min(affordable).max(NARROW), MAX_GROWTH);
        search.trim_likeliest();
        search
    }

    fn work_per_shoot(&self) -> usize {
        let memory = self.judge.memory;
        let blocks = memory.sizes().len().div_ceil(LANES);
        memory.rows().clamp(1, PAIRED_ROWS) * (PARTNERS / 2 * (blocks + 1) + 16)
    }

    fn grow(&mut self, children: Vec<Id>, width: usize, growth: usize) {
        let seed = Shoot {
            cells: self.judge.memory.cells(self.judge.concept, &children),
            children,
            promise: 0.0,
        };
        self.try_out(&seed);
        let mut shoots = vec![seed];
        for _ in 0..growth {
            let branches = if shoots.len() == 1 { width } else { BRANCHES };
            let mut longer: Best<Shoot> = Best::new(width);
            for shoot in &shoots {
                for next in self.next_children(shoot, branches) {
                    let shoot = self.extended(shoot, next);
                    let is_same = |other: &Shoot| same_nodes(&other.children, &shoot.children);
                    if !longer.items.iter().any(is_same) {
                        self.try_out(&shoot);
                        longer.offer(shoot.promise, shoot);
                    }
                }
            }
            shoots = longer.items;
        }
    }

    fn extended(&self, shoot: &Shoot, next: NextChild) -> Shoot {
        let mut cells = shoot.cells.clone();
        self.judge.memory.split(&mut cells, next.id);
        Shoot {
            children: [&shoot.children[..], &[next.id]].concat(),
            cells,
            promise: shoot.promise + next.promise,
        }
    }

    fn try_out(&mut self, shoot: &Shoot) {
        self.tried.push(Candidate {
            children: shoot.children.clone(),
            fit: self.judge.fit_of_cells(&shoot.children, &shoot.cells),
        });
    }

    /// A set may have picked up a child on the way that its later ones have made needless.
    fn trim_likeliest(&mut self) {
        let mut likeliest = Best::new(NARROW);
        for (place, candidate) in self.tried.iter().enumerate() {
            if candidate.children.len() > 2 {
                likeliest.offer(candidate.fit.evidence(), place);
            }
        }
        for place in likeliest.items {
            let children = self.tried[place].children.clone();
            for &child in &children {
                self.grow(without(&children, &[child]), 1, 0);
            }
        }
    }

    /// The nodes whose matching does most to make the concept match, as a chi-squared statistic.
    fn next_children(&mut self, shoot: &Shoot, count: usize) -> Vec<NextChild> {
        if self.work > MAX_WORK {
            return Vec::new();
        }
        let Pairs { alike, unlike } = Pairs::sharing(&shoot.cells, &self.judge.outputs);
        let pairs = alike.len() + unlike.len();
        if pairs < FEW_PAIRS || alike.is_empty() || unlike.is_empty() {
            return Vec::new();
        }
        self.work += self.work_per_shoot();
        let matches_if_alike = self.judge.memory.matches(&alike);
        let matches_if_unlike = self.judge.memory.matches(&unlike);
        let usual = alike.len() as f64 / pairs as f64;
        let mut best = Best::new(count);
        for &id in self.pool {
            let matches = f64::from(matches_if_alike[id] + matches_if_unlike[id]);
            if id == self.judge.concept || matches == 0.0 || shoot.children.contains(&id) {
                continue;
            }
            let excess = f64::from(matches_if_alike[id]) - usual * matches;
            let promise = excess * excess.abs() / (matches * usual * (1.0 - usual));
            best.offer(promise, NextChild { id, promise });
        }
        best.items
    }
}

/// Pairs of rows that share a cell, by whether the concept has the same value in both.
struct Pairs {
    alike: Vec<[u16; 2]>,
    unlike: Vec<[u16; 2]>,
}

impl Pairs {
    fn sharing(cells: &Cells, outputs: &[u8]) -> Self {
        const NO_ROW: u16 = u16::MAX;
        let rows = outputs.len().min(PAIRED_ROWS);
        // Each pair is written to both lists, and counted in one, since a branch would be a toss-up.
        let mut alike = vec![[0; 2]; rows * PARTNERS + 1];
        let mut unlike = alike.clone();
        let mut alike_count = 0;
        let mut unlike_count = 0;
        let mut latest_in_cell = vec![NO_ROW; cells.count];
        let mut previous_in_cell = vec![NO_ROW; rows];
        for (row, &cell) in cells.of_row[..rows].iter().enumerate() {
            if cell == NO_CELL {
                continue;
            }
            let mut partner = std::mem::replace(&mut latest_in_cell[usize::from(cell)], row as u16);
            previous_in_cell[row] = partner;
            for _ in 0..PARTNERS {
                if partner == NO_ROW {
                    break;
                }
                let is_alike = outputs[usize::from(partner)] == outputs[row];
                alike[alike_count] = [partner, row as u16];
                unlike[unlike_count] = [partner, row as u16];
                alike_count += usize::from(is_alike);
                unlike_count += usize::from(!is_alike);
                partner = previous_in_cell[usize::from(partner)];
            }
        }
        alike.truncate(alike_count);
        unlike.truncate(unlike_count);
        Self { alike, unlike }
    }
}
