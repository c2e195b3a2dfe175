//! What the first trial's target says of values that no example need have had.

use crate::curves::Key;
use crate::networks::Id;
use crate::networks::examples::Domain;

pub fn first_trial(domain: &Domain) -> Key {
    Key::trial(domain.target.seed, 0)
}

pub struct Truth<'a> {
    domain: &'a Domain,
}

impl<'a> Truth<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        Self { domain }
    }

    /// A concept's true value when some `nodes` have these `values`, if that settles it.
    pub fn in_cell(&self, concept: Id, nodes: &[Id], values: &[u8]) -> Option<u8> {
        let mut known = vec![None; self.domain.target.ids().len()];
        for (&node, &value) in nodes.iter().zip(values) {
            known[node] = Some(value);
        }
        self.following_from(known)[concept]
    }

    /// The `known` values, and that of each concept whose true children are all known. A file
    /// has no tables, so there nothing follows.
    pub fn following_from(&self, mut known: Vec<Option<u8>>) -> Vec<Option<u8>> {
        if self.domain.rows.is_some() {
            return known;
        }
        let target = &self.domain.target;
        for concept in target.ids().filter(|&id| !target[id].is_input()) {
            let children = target[concept].children.iter();
            let input: Option<Vec<u8>> = children.map(|&child| known[child]).collect();
            if let (None, Some(input)) = (known[concept], input) {
                let function = self.domain.function(first_trial(self.domain), concept);
                known[concept] = Some(function(&input));
            }
        }
        known
    }
}
