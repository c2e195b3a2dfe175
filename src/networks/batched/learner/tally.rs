//! The rote table and the counting table, over a large input space.

use crate::networks::examples::{Content, Numbering};
use crate::networks::plain::Votes;
use crate::networks::{LearnerKind, Method};

#[derive(Debug)]
pub struct Tally {
    content: Content,
    stored: Numbering,
    /// Each stored cell's answer.
    labels: Vec<u8>,
    /// A rote table has none.
    counts: Option<Counts>,
}

#[derive(Debug)]
struct Counts {
    /// How many different labels there can be.
    values: usize,
    overall: Votes,
    /// For each stored cell in turn, how often it has had each label.
    by_cell: Vec<u32>,
}

impl Tally {
    pub fn new(method: &Method, content: Content) -> Self {
        let values = content.values as usize;
        let counts = (method.learner == LearnerKind::Counting).then(|| Counts {
            values,
            overall: Votes::new(values),
            by_cell: Vec::new(),
        });
        Self {
            content,
            stored: Numbering::default(),
            labels: Vec::new(),
            counts,
        }
    }

    pub fn answer(&self, cell: u64) -> u8 {
        match (self.stored.get(cell), &self.counts) {
            (Some(stored), _) => self.labels[stored],
            (None, Some(counts)) if !self.labels.is_empty() => counts.overall.leader(),
            (None, _) => self.content.at(cell),
        }
    }

    pub fn update(&mut self, cell: u64, label: u8) {
        let stored = self.stored.number(cell);
        if stored == self.labels.len() {
            self.labels.push(label);
        }
        match &mut self.counts {
            None => self.labels[stored] = label,
            Some(counts) => counts.add(stored, label, &mut self.labels[stored]),
        }
    }
}

impl Counts {
    /// Counts a label for a stored cell. It becomes the cell's `answer` if it overtakes that.
    #[inline(always)]
    fn add(&mut self, stored: usize, label: u8, answer: &mut u8) {
        self.overall.add(label);
        let start = stored * self.values;
        if start == self.by_cell.len() {
            self.by_cell.resize(start + self.values, 0);
        }
        let counts = &mut self.by_cell[start..];
        counts[usize::from(label)] += 1;
        if counts[usize::from(label)] > counts[usize::from(*answer)] {
            *answer = label;
        }
    }
}
