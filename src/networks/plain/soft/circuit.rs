//! The E-step. The remembered examples are compiled into one list of sums over the tables' entries.
//!
//! A concept's chances come from its table by taking in one child after another. A child whose value
//! is known only picks a part of the table, and one that is hidden mixes the parts by its own
//! chances. Examples that agree so far need the same [`Mix`], which is therefore made only once.
//!
//! Going forward through the list gives the chance of all that was told. Going back gives the slope
//! of the log-likelihood at each entry, and an entry times its slope is its expected count.

use std::hash::{Hash, Hasher};

use indexmap::IndexMap;
use wide::f32x4;

use super::layout::{Axis, Layout, entry_count};
use crate::networks::plain::memory::{Evidence, Memory};
use crate::networks::plain::quad::{Quad, add_to, everywhere, load, store};

const ZERO: Quad = [0.0; 4];
/// What it costs to start on one part of a mix, as a number of multiplications.
const OVERHEAD: usize = 2;

/// A weighted sum of some parts, one for each value of a hidden child. Its fields are places in
/// [`Circuit::numbers`], and lengths there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mix {
    /// Where the child's chances start.
    chances: usize,
    parts: usize,
    first_part: usize,
    stride: usize,
    width: usize,
}

impl Hash for Mix {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64((self.chances as u64) << 32 | self.first_part as u64);
    }
}

/// Each number is a [`Quad`], which has its value in each of four fits.
pub struct Circuit {
    /// Each mix, and where its result starts.
    mixes: IndexMap<Mix, usize>,
    /// The place of the chance of each thing that was told, and how often it was.
    told: IndexMap<usize, usize>,
    /// The entries of the tables, and then the results of the mixes.
    numbers: Vec<Quad>,
    slopes: Vec<Quad>,
    entries: usize,
    /// About how many multiplications it takes to go forward.
    pub work: usize,
}

impl Circuit {
    pub fn new(layouts: &[Layout], memory: &Memory) -> Self {
        let entries = entry_count(layouts);
        let mut circuit = Self {
            mixes: IndexMap::new(),
            told: IndexMap::new(),
            numbers: vec![ZERO; entries],
            slopes: Vec::new(),
            entries,
            work: entries,
        };
        for evidence in memory.iter() {
            circuit.add(layouts, evidence);
        }
        circuit
    }

    /// Whether no example has had a hidden concept.
    pub fn is_empty(&self) -> bool {
        self.told.is_empty()
    }

    /// Adds what an example tells by way of hidden concepts. A cell that it teaches directly needs
    /// no sums, and is left to be counted.
    pub fn add(&mut self, layouts: &[Layout], evidence: &Evidence) {
        // Where the chances of each hidden concept start.
        let mut hidden = vec![0; evidence.len()];
        for layout in layouts {
            let place = self.take_in_children(layout, evidence, &hidden);
            if evidence[layout.concept].is_none() {
                hidden[layout.concept] = place;
            } else if place >= self.entries {
                *self.told.entry(place).or_default() += 1;
            }
        }
    }

    /// Where a concept's chances start or, if it was probed, where that value's chance is.
    fn take_in_children(
        &mut self,
        layout: &Layout,
        evidence: &Evidence,
        hidden: &[usize],
    ) -> usize {
        let told = evidence[layout.concept].map(usize::from);
        let mut part = layout.entries.start;
        for (at, axis) in layout.axes.iter().enumerate() {
            let is_last = at + 1 == layout.axes.len();
            let chances = hidden[axis.child];
            part = match (evidence[axis.child], told) {
                (Some(value), _) => part + usize::from(value) * axis.stride,
                // The chances of the values that weren't told need not be worked out.
                (None, Some(told)) if is_last => return self.mix(chances, axis, part + told, 1),
                (None, _) => self.mix(chances, axis, part, axis.stride),
            };
        }
        part + told.unwrap_or(0)
    }

    /// Where the result of a mix starts.
    fn mix(&mut self, chances: usize, axis: &Axis, first_part: usize, width: usize) -> usize {
        let mix = Mix {
            chances,
            parts: axis.values,
            first_part,
            stride: axis.stride,
            width,
        };
        *self.mixes.entry(mix).or_insert_with(|| {
            let result = self.numbers.len();
            self.numbers.resize(result + width, ZERO);
            self.work += mix.parts * (width + OVERHEAD);
            result
        })
    }

    /// Works out every chance under these tables.
    pub fn forward(&mut self, tables: &[Quad]) {
        self.numbers[..self.entries].copy_from_slice(tables);
        self.numbers[self.entries..].fill(ZERO);
        for (mix, &result) in self.mixes.as_slice() {
            let (earlier, later) = self.numbers.split_at_mut(result);
            let sums = &mut later[..mix.width];
            for part in 0..mix.parts {
                let chance = load(&earlier[mix.chances + part]);
                let numbers = &earlier[mix.first_part + part * mix.stride..][..mix.width];
                for at in 0..mix.width {
                    add_to(&mut sums[at], chance * load(&numbers[at]));
                }
            }
        }
    }

    /// After [`Self::forward`], works out every slope.
    pub fn backward(&mut self) {
        self.slopes.clear();
        self.slopes.resize(self.numbers.len(), ZERO);
        for (&place, &times) in self.told.as_slice() {
            let slope = everywhere(times as f32) / load(&self.numbers[place]);
            store(&mut self.slopes[place], slope);
        }
        for (mix, &result) in self.mixes.as_slice().iter().rev() {
            let (earlier, later) = self.slopes.split_at_mut(result);
            let result_slopes = &later[..mix.width];
            for part in 0..mix.parts {
                let chance = load(&self.numbers[mix.chances + part]);
                let start = mix.first_part + part * mix.stride;
                let numbers = &self.numbers[start..][..mix.width];
                let slopes = &mut earlier[start..][..mix.width];
                let mut chance_slope = f32x4::ZERO;
                for at in 0..mix.width {
                    let slope = load(&result_slopes[at]);
                    add_to(&mut slopes[at], slope * chance);
                    chance_slope += slope * load(&numbers[at]);
                }
                add_to(&mut earlier[mix.chances + part], chance_slope);
            }
        }
    }

    /// After [`Self::backward`], how often an entry is expected to have been used.
    #[inline(always)]
    pub fn count(&self, entry: usize) -> f32x4 {
        load(&self.numbers[entry]) * load(&self.slopes[entry])
    }

    /// After [`Self::forward`], the chance of each thing that was told, and how often it was.
    pub fn told(&self) -> impl Iterator<Item = (&Quad, usize)> {
        let told = self.told.iter();
        told.map(|(&place, &times)| (&self.numbers[place], times))
    }
}
