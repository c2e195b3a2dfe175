//! Sets of cases, a bit for each, so that a condition is tried on 64 cases at once.

use std::ops::{Deref, DerefMut};

pub const WORD: usize = u64::BITS as usize;

#[derive(Clone, Default, PartialEq)]
pub struct Bits(Vec<u64>);

impl Deref for Bits {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl DerefMut for Bits {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl From<Vec<u64>> for Bits {
    fn from(words: Vec<u64>) -> Self {
        Self(words)
    }
}

impl Bits {
    pub fn none(words: usize) -> Self {
        Self(vec![0; words])
    }

    /// Makes room for so many more words.
    pub fn grow(&mut self, words: usize) {
        self.0.resize(self.0.len() + words, 0);
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / WORD] |= 1 << (member % WORD);
    }

    #[inline]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / WORD] >> (member % WORD) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn has_any(&self) -> bool {
        self.0.iter().any(|&word| word != 0)
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len() * WORD).filter(|&member| self.has(member))
    }

    pub fn and(&self, other: &[u64]) -> Self {
        Self(self.iter().zip(other).map(|(a, b)| a & b).collect())
    }

    pub fn without(&self, other: &[u64]) -> Self {
        Self(self.iter().zip(other).map(|(a, b)| a & !b).collect())
    }

    pub fn add_all(&mut self, other: &[u64]) {
        for (word, other) in self.iter_mut().zip(other) {
            *word |= other;
        }
    }

    /// The cases that some of a rule's rows belong to, where a set of cases takes so many words.
    pub fn cases(&self, words: usize) -> Self {
        let mut cases = Self::none(words);
        for rows in self.chunks(words) {
            cases.add_all(rows);
        }
        cases
    }
}
