//! The examples that soft tables and neural nodes are fitted to.

use std::rc::Rc;

pub const MAX_REMEMBERED_EXAMPLES: usize = 4_096;
/// Examples are kept in pages of this many, and copies of a memory share their pages.
const PAGE: usize = 64;

/// What was observed or probed in one example, indexed by node.
pub type Evidence = [Option<u8>];

#[derive(Clone, Default)]
pub struct Memory {
    nodes: usize,
    pages: Vec<Rc<Vec<Option<u8>>>>,
    len: usize,
    /// How many examples there have been, including those forgotten.
    pub seen: usize,
}

impl Memory {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_full(&self) -> bool {
        self.len >= MAX_REMEMBERED_EXAMPLES
    }

    pub fn push(&mut self, evidence: &Evidence) {
        self.nodes = evidence.len();
        if self.len.is_multiple_of(PAGE) {
            self.pages.push(Rc::default());
        }
        Rc::make_mut(&mut self.pages[self.len / PAGE]).extend_from_slice(evidence);
        self.len += 1;
        self.seen += 1;
    }

    pub fn get(&self, example: usize) -> &Evidence {
        &self.pages[example / PAGE][example % PAGE * self.nodes..][..self.nodes]
    }

    pub fn latest(&self) -> &Evidence {
        self.get(self.len - 1)
    }

    /// The examples, the oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Evidence> {
        self.pages.iter().flat_map(|page| page.chunks(self.nodes))
    }

    /// Forgets the oldest quarter of the examples.
    pub fn make_room(&mut self) {
        let mut kept = Self::default();
        for evidence in self.iter().skip(self.len.div_ceil(4)) {
            kept.push(evidence);
        }
        kept.seen = self.seen;
        *self = kept;
    }
}
