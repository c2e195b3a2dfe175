//! A table that holds, for each cell, a chance for each of the concept's values.

use crate::networks::plain::chances::{SoftLearner, likeliest};
use crate::networks::plain::{Learner, Spaces};

/// What is guessed of a cell from the others counts as this many examples of it.
const GUESS_WEIGHT: f32 = 0.5;
/// A table is sure of a cell that this many examples fell in, if one value has this chance.
const SURE_EXAMPLES: f32 = 2.5;
const SURE_CHANCE: f32 = 0.85;
/// Cells that are less likely than this are passed over. The likeliest never is.
const NEGLIGIBLE: f32 = 0.5 / super::MAX_ENTRIES as f32;

#[derive(Clone, Debug)]
pub struct SoftTable {
    spaces: Spaces,
    /// For each child, how far apart the entries for two of its values lie.
    strides: Vec<usize>,
    /// How often each cell had each value. Where something was hidden, these are expectations.
    counts: Vec<f32>,
    /// The same, over all the cells in which a child has a value: by child, its value and the concept's.
    by_child: Vec<Vec<f32>>,
    overall: Vec<f32>,
}

impl SoftTable {
    pub fn new(spaces: Spaces) -> Self {
        let mut strides = vec![0; spaces.inputs.len()];
        let mut entries = spaces.outputs();
        for (stride, values) in strides.iter_mut().zip(&spaces.inputs).rev() {
            *stride = entries;
            entries *= values;
        }
        Self::counted(spaces, strides, vec![0.0; entries])
    }

    pub(super) fn counted(spaces: Spaces, strides: Vec<usize>, counts: Vec<f32>) -> Self {
        let values = spaces.outputs();
        let no_counts = |child_values| vec![0.0; child_values * values];
        let mut table = Self {
            by_child: spaces.inputs.iter().map(no_counts).collect(),
            overall: vec![0.0; values],
            spaces,
            strides,
            counts,
        };
        for cell in (0..table.counts.len()).step_by(values) {
            let counts = &table.counts[cell..][..values];
            if counts.iter().all(|&count| count == 0.0) {
                continue;
            }
            add(&mut table.overall, counts);
            for (child, sums) in table.by_child.iter_mut().enumerate() {
                let child_value = cell / table.strides[child] % table.spaces.inputs[child];
                add(&mut sums[child_value * values..], counts);
            }
        }
        table
    }

    /// Where a cell's entries start.
    fn cell(&self, input: &[u8]) -> usize {
        let steps = input.iter().zip(&self.strides);
        steps
            .map(|(&value, stride)| usize::from(value) * stride)
            .sum()
    }

    fn counts_in(&self, input: &[u8]) -> &[f32] {
        &self.counts[self.cell(input)..][..self.spaces.outputs()]
    }

    /// Writes the chances in one cell.
    fn chances_in(&self, input: &[u8], chances: &mut [f32]) {
        self.guess(input, chances);
        for (chance, count) in chances.iter_mut().zip(self.counts_in(input)) {
            *chance = count + GUESS_WEIGHT * *chance;
        }
        normalize(chances);
    }

    /// Writes what naive Bayes makes of a cell, from what each child's value has gone with.
    fn guess(&self, input: &[u8], chances: &mut [f32]) {
        let values = chances.len();
        for (chance, count) in chances.iter_mut().zip(&self.overall) {
            *chance = count + 1.0;
        }
        for (child, &child_value) in input.iter().enumerate() {
            let counts = &self.by_child[child][usize::from(child_value) * values..];
            let child_values = self.spaces.inputs[child] as f32;
            for (value, chance) in chances.iter_mut().enumerate() {
                *chance *= (counts[value] * child_values + 1.0) / (self.overall[value] + 1.0);
            }
        }
        normalize(chances);
    }

    /// Visits every cell that starts with `input` and has some chance, and gives it that chance.
    fn for_each_cell(
        children: &[&[f32]],
        input: &mut Vec<u8>,
        chance: f32,
        visit: &mut dyn FnMut(&[u8], f32),
    ) {
        let Some(child) = children.get(input.len()) else {
            return visit(input, chance);
        };
        for (value, &value_chance) in (0..).zip(*child) {
            if chance * value_chance > NEGLIGIBLE {
                input.push(value);
                Self::for_each_cell(children, input, chance * value_chance, visit);
                input.pop();
            }
        }
    }
}

impl Learner for SoftTable {
    fn infer(&self, input: &[u8]) -> u8 {
        let mut chances = vec![0.0; self.spaces.outputs()];
        self.chances_in(input, &mut chances);
        likeliest(&chances)
    }

    fn update(&mut self, input: &[u8], output: u8) {
        let output = usize::from(output);
        let entry = self.cell(input) + output;
        self.counts[entry] += 1.0;
        self.overall[output] += 1.0;
        for (counts, &child_value) in self.by_child.iter_mut().zip(input) {
            counts[usize::from(child_value) * self.spaces.outputs() + output] += 1.0;
        }
    }

    fn is_sure(&self, input: &[u8]) -> bool {
        let counts = self.counts_in(input);
        let examples: f32 = counts.iter().sum();
        examples >= SURE_EXAMPLES
            && counts[usize::from(self.infer(input))] >= SURE_CHANCE * examples
    }

    fn as_soft(&self) -> Option<&dyn SoftLearner> {
        Some(self)
    }
}

impl SoftLearner for SoftTable {
    fn chances(&self, children: &[&[f32]]) -> Vec<f32> {
        let mut mixed = vec![0.0; self.spaces.outputs()];
        let mut in_cell = mixed.clone();
        Self::for_each_cell(children, &mut Vec::new(), 1.0, &mut |input, cell_chance| {
            self.chances_in(input, &mut in_cell);
            for (sum, chance) in mixed.iter_mut().zip(&in_cell) {
                *sum += cell_chance * chance;
            }
        });
        normalize(&mut mixed);
        mixed
    }
}

fn add(sums: &mut [f32], counts: &[f32]) {
    for (sum, count) in sums.iter_mut().zip(counts) {
        *sum += count;
    }
}

fn normalize(chances: &mut [f32]) {
    let total: f32 = chances.iter().sum();
    for chance in chances {
        *chance /= total;
    }
}
