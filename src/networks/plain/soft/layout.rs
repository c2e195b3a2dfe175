//! Where each entry of each soft table lies, when all the tables are kept in one list.

use std::ops::Range;

use crate::networks::Id;
use crate::networks::plain::joint::Wired;
use crate::networks::plain::memory::Evidence;

/// A table has an entry for each of its concept's values in each of its cells.
#[derive(Clone, Debug)]
pub struct Layout {
    pub concept: Id,
    pub values: usize,
    /// Its place in the list.
    pub entries: Range<usize>,
    /// One for each child, the slowest to vary first.
    pub axes: Vec<Axis>,
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub child: Id,
    /// The child's place among the concept's children.
    pub place: usize,
    pub values: usize,
    /// How far apart the entries for two of its values lie.
    pub stride: usize,
}

impl Layout {
    /// Lays out the table of each concept. Children must come before their parents.
    ///
    /// A child that depends on few inputs is in the same state in many examples, which can share
    /// the work of mixing it in. So such children come first.
    pub fn all(concepts: &[Wired], nodes: usize) -> Vec<Self> {
        let mut inputs_below = vec![0u32; nodes];
        let mut layouts = Vec::new();
        let mut start = 0;
        for concept in concepts {
            let below = |&child: &Id| inputs_below[child].max(1);
            let inputs = concept.children.iter().map(below);
            inputs_below[concept.id] = inputs.fold(1, u32::saturating_add);
            let layout = Self::new(concept, start, &inputs_below);
            start = layout.entries.end;
            layouts.push(layout);
        }
        layouts
    }

    fn new(concept: &Wired, start: usize, inputs_below: &[u32]) -> Self {
        let mut places: Vec<usize> = Vec::new();
        for (place, &child) in concept.children.iter().enumerate() {
            let comes_before =
                |&other: &usize| inputs_below[concept.children[other]] <= inputs_below[child];
            places.insert(places.partition_point(comes_before), place);
        }
        let mut axes = Vec::new();
        let mut stride = concept.spaces.outputs();
        for place in places.into_iter().rev() {
            let values = concept.spaces.inputs[place];
            axes.push(Axis {
                child: concept.children[place],
                place,
                values,
                stride,
            });
            stride *= values;
        }
        axes.reverse();
        Self {
            concept: concept.id,
            values: concept.spaces.outputs(),
            entries: start..start + stride,
            axes,
        }
    }

    /// The strides, in the order of the concept's children.
    pub fn strides(&self) -> Vec<usize> {
        let mut strides = vec![0; self.axes.len()];
        for axis in &self.axes {
            strides[axis.place] = axis.stride;
        }
        strides
    }

    /// The entry that an example used, if the concept and all its children have known values.
    pub fn entry_used(&self, evidence: &Evidence) -> Option<usize> {
        let mut entry = self.entries.start + usize::from(evidence[self.concept]?);
        for axis in &self.axes {
            entry += usize::from(evidence[axis.child]?) * axis.stride;
        }
        Some(entry)
    }
}

/// How many entries some tables have in all.
pub fn entry_count(layouts: &[Layout]) -> usize {
    layouts.last().map_or(0, |layout| layout.entries.end)
}
