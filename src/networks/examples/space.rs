//! A node's input space. Each combination of its children's values is called a cell, and cells are
//! numbered with the last child varying fastest.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use wide::{u8x16, u16x8};

use super::batch::{pairs, words};
use super::{LANES, Lanes};
use crate::curves::Key;
use crate::networks::{Id, Target};

/// A space of up to this many cells is always worth keeping as a table.
const SMALL: f64 = 256.0;
/// A space of up to this many is worth it when its cells will be looked up several times each.
const MEDIUM: f64 = 4096.0;
/// Below this, a cell's number has room for one more child with up to 64 values.
const ROOMY: u64 = 1 << 57;

/// The number of a cell, given how many values each child has and which of them it takes.
pub fn cell_number(sizes: &[usize], values: &[u8]) -> u64 {
    let children = sizes.iter().zip(values);
    children.fold(0, |cell, (&size, &value)| {
        with_child(cell, size as u64, value)
    })
}

/// Extends a cell's number by one more child. In a space too big to number, it becomes a hash.
#[inline(always)]
fn with_child(cell: u64, size: u64, value: u8) -> u64 {
    let cell = if cell < ROOMY {
        cell
    } else {
        Key::default().with(cell).bits() >> 7
    };
    cell * size + u64::from(value)
}

#[derive(Clone, Copy, Debug)]
pub struct Child {
    node: u16,
    /// How many values it has.
    pub size: u16,
}

impl Child {
    pub fn id(self) -> Id {
        Id::new(self.node.into())
    }

    /// The child's value in each example of a batch.
    #[inline(always)]
    pub fn lanes(self, batch: &[Lanes]) -> &Lanes {
        &batch[usize::from(self.node)]
    }
}

/// An input space whose cells are read from batches.
#[derive(Debug)]
pub struct Space {
    pub children: Box<[Child]>,
    /// The number of cells, if it pays to keep a value for each. No result depends on this.
    pub tabled: Option<usize>,
}

impl Space {
    /// The space of some children's values, for a trial with this many examples.
    pub fn new(target: &Target, children: &[Id], examples: u32) -> Self {
        let child = |&id: &Id| Child {
            node: id.index() as u16,
            size: target[id].values.count() as u16,
        };
        let cells = target.cells(children);
        let is_tabled = cells <= SMALL || cells <= MEDIUM.min(f64::from(examples) / 4.0);
        Self {
            children: children.iter().map(child).collect(),
            tabled: is_tabled.then_some(cells as usize),
        }
    }

    /// How many values each child has.
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.children.iter().map(|child| child.size.into())
    }

    /// The number of the cell that one example falls in.
    #[inline(always)]
    pub fn cell(&self, batch: &[Lanes], lane: usize) -> u64 {
        let mut cell = 0;
        for child in &self.children {
            cell = with_child(cell, child.size.into(), child.lanes(batch)[lane]);
        }
        cell
    }

    /// The cell of each example of a batch, in a tabled space.
    #[inline(always)]
    pub fn tabled_cells(&self, batch: &[Lanes]) -> [u16; LANES] {
        let mut first = u16x8::ZERO;
        let mut second = u16x8::ZERO;
        for child in &self.children {
            let size = words(child.size);
            let values = u8x16::from_array(*child.lanes(batch));
            first = first * size + u16x8::from_u8x16_low(values);
            second = second * size + u16x8::from_u8x16_high(values);
        }
        bytemuck::cast([first, second])
    }

    /// The cell of each example of a batch, in a space of up to 256 cells.
    #[inline(always)]
    pub fn small_cells(&self, batch: &[Lanes]) -> Lanes {
        let mut cells = u16x8::ZERO;
        for child in &self.children {
            cells = cells * words(child.size) + pairs(child.lanes(batch));
        }
        bytemuck::cast(cells)
    }
}

/// Gives the cells of a space consecutive numbers, in the order in which they turn up.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    /// The numbers are kept in a list if the space is tabled, and otherwise in a map.
    listed: Vec<Option<u32>>,
    mapped: HashMap<u64, Option<u32>, BuildHasherDefault<CellHasher>>,
    count: u32,
}

impl Numbering {
    pub fn new(space: &Space) -> Self {
        Self {
            listed: vec![None; space.tabled.unwrap_or(0)],
            mapped: HashMap::default(),
            count: 0,
        }
    }

    #[inline(always)]
    pub fn get(&self, cell: u64) -> Option<usize> {
        let entry = if self.listed.is_empty() {
            self.mapped.get(&cell)?
        } else {
            self.listed.get(cell as usize)?
        };
        entry.map(|number| number as usize)
    }

    /// A cell's number, which is the next one if the cell is new.
    #[inline(always)]
    pub fn number(&mut self, cell: u64) -> usize {
        let entry = if self.listed.is_empty() {
            self.mapped.entry(cell).or_default()
        } else {
            &mut self.listed[cell as usize]
        };
        let number = entry.get_or_insert_with(|| {
            self.count += 1;
            self.count - 1
        });
        *number as usize
    }
}

/// Scrambles a cell's number in a fraction of the time that the standard hasher takes.
#[derive(Default)]
struct CellHasher(Key);

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, cell: u64) {
        self.0 = self.0.with(cell);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.bits()
    }
}
