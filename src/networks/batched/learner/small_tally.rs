//! The rote table and the counting table, over a small input space.

use crate::networks::examples::Content;
use crate::networks::plain::Votes;
use crate::networks::{LearnerKind, Method};

/// A rote table is nothing but its answers.
#[derive(Debug)]
pub struct SmallTally(Option<Counts>);

#[derive(Debug)]
struct Counts {
    /// How many different labels there can be.
    values: usize,
    /// For each cell in turn, how often it has had each label.
    by_cell: Vec<u32>,
    is_seen: Vec<bool>,
    /// How many cells are not, and the label that those answer with once any is.
    unseen: usize,
    commonest: Option<u8>,
    overall: Votes,
}

impl SmallTally {
    pub fn new(cells: usize, method: &Method, content: Content) -> Self {
        let values = content.values as usize;
        Self((method.learner == LearnerKind::Counting).then(|| Counts {
            values,
            by_cell: vec![0; cells * values],
            is_seen: vec![false; cells],
            unseen: cells,
            commonest: None,
            overall: Votes::new(values),
        }))
    }

    /// Stores an example, and returns whether any answer may have changed.
    #[inline(always)]
    pub fn update(&mut self, answers: &mut [u8], cell: usize, label: u8) -> bool {
        let Some(counts) = &mut self.0 else {
            answers[cell] = label;
            return true;
        };
        let has_new_commonest = counts.unseen > 0 && counts.answer_unseen(answers, cell, label);
        let first = cell * counts.values;
        let count = counts.by_cell[first + usize::from(label)] + 1;
        let overtakes = count > counts.by_cell[first + usize::from(answers[cell])];
        counts.by_cell[first + usize::from(label)] = count;
        let is_news = overtakes && answers[cell] != label;
        if is_news {
            answers[cell] = label;
        }
        is_news || has_new_commonest
    }
}

impl Counts {
    /// Keeps the unseen cells answering with the commonest label. Returns whether that has changed.
    #[inline(always)]
    fn answer_unseen(&mut self, answers: &mut [u8], cell: usize, label: u8) -> bool {
        self.unseen -= usize::from(!self.is_seen[cell]);
        self.is_seen[cell] = true;
        self.overall.add(label);
        let commonest = self.overall.leader();
        if self.commonest.replace(commonest) == Some(commonest) {
            return false;
        }
        for (answer, &is_seen) in answers.iter_mut().zip(&self.is_seen) {
            if !is_seen {
                *answer = commonest;
            }
        }
        true
    }
}
