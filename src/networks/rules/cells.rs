//! Sets of a table's cells, which is what a rule's condition stands for.

use crate::networks::{Id, Target};

/// One bit for each cell.
#[derive(Clone)]
pub struct Cells(Vec<u64>);

impl Cells {
    /// None of a table's `count` cells.
    pub fn none(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)])
    }

    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] & (1 << (cell % 64)) != 0
    }

    pub fn add(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own |= other;
        }
    }

    pub fn keep_only(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own &= other;
        }
    }

    pub fn remove(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own &= !other;
        }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .any(|(own, other)| own & other != 0)
    }

    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = (0..self.0.len()).filter(|&word| self.0[word] != 0);
        let cells = words.flat_map(|word| 64 * word..64 * (word + 1));
        cells.filter(|&cell| self.contains(cell))
    }
}

/// All the cells of one concept's table, and those in which each child has each of its values.
pub struct Slices {
    pub count: usize,
    pub all: Cells,
    /// By the child's place, and then by its value.
    pub by_value: Vec<Vec<Cells>>,
}

impl Slices {
    pub fn new(target: &Target, concept: Id) -> Self {
        let children = &target[concept].children;
        let count = target.cells(children) as usize;
        let mut all = Cells::none(count);
        for cell in 0..count {
            all.insert(cell);
        }
        let mut by_value = Vec::new();
        // A child keeps one value through each run of this many cells.
        let mut run = count;
        for size in target.sizes(children) {
            run /= size;
            by_value.push(match size {
                1 => vec![all.clone()],
                _ => slices_of_child(count, size, run),
            });
        }
        Self {
            count,
            all,
            by_value,
        }
    }

    /// The cells in which the child at this place has any of some values.
    pub fn with_any(&self, child: usize, values: &[u8]) -> Cells {
        let mut cells = Cells::none(self.count);
        for &value in values {
            cells.add(&self.by_value[child][usize::from(value)]);
        }
        cells
    }

    pub fn outside(&self, cells: &Cells) -> Cells {
        let mut rest = self.all.clone();
        rest.remove(cells);
        rest
    }
}

fn slices_of_child(count: usize, size: usize, run: usize) -> Vec<Cells> {
    let mut slices = vec![Cells::none(count); size];
    for cell in 0..count {
        slices[cell / run % size].insert(cell);
    }
    slices
}
