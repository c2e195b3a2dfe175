//! The probes that are remembered: a row for each example, and a column for each node.

use bytemuck::cast;
use wide::u8x16;

use crate::networks::Id;
use crate::networks::examples::{BLANK, LANES, Lanes};

/// The cell of a row in which some value is missing.
pub const NO_CELL: u16 = u16::MAX;

#[derive(Clone, Debug)]
pub struct Memory {
    /// How many values each node has.
    sizes: Vec<usize>,
    /// Sixteen columns side by side in each, so that two rows are compared sixteen nodes at a time.
    blocks: Vec<Vec<Lanes>>,
    /// The number of each row's example, counting from 1.
    examples: Vec<u32>,
}

/// Which cell each row falls in. The cells are numbered as they turn up.
#[derive(Clone)]
pub struct Cells {
    pub of_row: Vec<u16>,
    pub count: usize,
}

/// What one example showed of one concept.
pub struct Case {
    pub example: u32,
    pub input: Vec<u8>,
    pub output: u8,
}

impl Memory {
    /// An empty memory, for nodes that have these numbers of values.
    pub fn new(sizes: Vec<usize>) -> Self {
        Self {
            blocks: vec![Vec::new(); sizes.len().div_ceil(LANES)],
            sizes,
            examples: Vec::new(),
        }
    }

    /// Remembers a value for each node, which is [`BLANK`] where there is none.
    pub fn add(&mut self, example: u32, values: &[u8]) {
        for (block, values) in self.blocks.iter_mut().zip(values.chunks(LANES)) {
            let mut lanes = [BLANK; LANES];
            lanes[..values.len()].copy_from_slice(values);
            block.push(lanes);
        }
        self.examples.push(example);
    }

    pub fn rows(&self) -> usize {
        self.examples.len()
    }

    pub(super) fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    pub(super) fn example(&self, row: usize) -> u32 {
        self.examples[row]
    }

    pub(super) fn value(&self, row: usize, id: Id) -> u8 {
        self.blocks[id.index() / LANES][row][id.index() % LANES]
    }

    pub(super) fn column(&self, id: Id) -> impl Iterator<Item = u8> {
        let block = self.blocks[id.index() / LANES].iter();
        block.map(move |lanes| lanes[id.index() % LANES])
    }

    /// The cells that some children pick, in the rows that have values for them and their concept.
    pub(super) fn cells(&self, concept: Id, children: &[Id]) -> Cells {
        let only_cell = |value| if value == BLANK { NO_CELL } else { 0 };
        let mut cells = Cells {
            of_row: self.column(concept).map(only_cell).collect(),
            count: 1,
        };
        for &child in children {
            self.split(&mut cells, child);
        }
        cells
    }

    /// Splits each cell by the value of one more child.
    pub(super) fn split(&self, cells: &mut Cells, child: Id) {
        let size = self.sizes[child];
        let mut numbers = vec![NO_CELL; cells.count * size];
        cells.count = 0;
        for (cell, value) in cells.of_row.iter_mut().zip(self.column(child)) {
            if *cell == NO_CELL || value == BLANK {
                *cell = NO_CELL;
                continue;
            }
            let number = &mut numbers[usize::from(*cell) * size + usize::from(value)];
            if *number == NO_CELL {
                *number = cells.count as u16;
                cells.count += 1;
            }
            *cell = *number;
        }
    }

    /// For each node, in how many of these pairs of rows it has the same value twice.
    pub(super) fn matches(&self, pairs: &[[u16; 2]]) -> Vec<u32> {
        let mut totals = vec![0; self.blocks.len() * LANES];
        for (block, totals) in self.blocks.iter().zip(totals.chunks_mut(LANES)) {
            for pairs in pairs.chunks(u8::MAX.into()) {
                let mut counts: u8x16 = cast([0u8; LANES]);
                for &[first, second] in pairs {
                    let first: u8x16 = cast(block[usize::from(first)]);
                    let second: u8x16 = cast(block[usize::from(second)]);
                    // A match has every bit set, which is minus one.
                    counts -= first.simd_eq(second);
                }
                for (total, count) in totals.iter_mut().zip(counts.to_array()) {
                    *total += u32::from(count);
                }
            }
        }
        totals
    }

    /// The rows that have values for a concept and some children, as training examples.
    pub(super) fn cases(&self, concept: Id, children: &[Id]) -> Vec<Case> {
        let mut cases = Vec::new();
        for (row, output) in self.column(concept).enumerate() {
            let input: Vec<u8> = children.iter().map(|&id| self.value(row, id)).collect();
            if output != BLANK && !input.contains(&BLANK) {
                cases.push(Case {
                    example: self.examples[row],
                    input,
                    output,
                });
            }
        }
        cases
    }
}
