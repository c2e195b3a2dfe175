//! Tells a new conclusion from one that has been reached before, which is why cyclic rules end.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::ops::Range;

use index_vec::Idx;

use super::graph::{Graph, Node};
use super::ids::FactId;
use super::proof_graph::RoleSet;

/// One item in the spelling of a conclusion. A conclusion makes new nodes each time it is reached,
/// so those are spelt by their place within it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Token {
    /// The same frames make another fact if they are reached in agreement with other roles.
    AccountsFor(RoleSet),
    /// The start of a new node, with its head. Its roles and fillers follow in pairs.
    Frame(Node),
    Old(Node),
    New(u32),
}

#[derive(Clone)]
struct Known {
    fact: FactId,
    /// Its stretch of the tokens.
    spelling: Range<usize>,
    /// The last fact before it whose spelling has the same hash, by its place in the list.
    same_hash: Option<usize>,
}

/// The conclusions reached so far. A hash finds the likely twin, and the spellings then decide.
#[derive(Clone, Default)]
pub struct KnownFacts {
    known: Vec<Known>,
    tokens: Vec<Token>,
    last_with_hash: HashMap<u64, usize, BuildHasherDefault<QuickHasher>>,
}

impl KnownFacts {
    pub fn clear(&mut self) {
        self.known.clear();
        self.tokens.clear();
        self.last_with_hash.clear();
    }

    /// The fact that says the same as the nodes from `first` on. If there is none yet, they are
    /// remembered as the fact `new`.
    pub fn find_or_add(
        &mut self,
        graph: &Graph,
        first: Node,
        accounts_for: RoleSet,
        new: FactId,
    ) -> FactId {
        let start = self.tokens.len();
        self.spell(graph, first, accounts_for);
        let mut hasher = QuickHasher::default();
        self.tokens[start..].hash(&mut hasher);
        self.find_or_add_spelt(start, hasher.finish(), new)
    }

    /// The same for the spelling that runs from `start` to the end of the tokens.
    fn find_or_add_spelt(&mut self, start: usize, hash: u64, new: FactId) -> FactId {
        let last = self.last_with_hash.entry(hash);
        let same_hash = match &last {
            Entry::Occupied(last) => Some(*last.get()),
            Entry::Vacant(_) => None,
        };
        let mut next = same_hash;
        while let Some(place) = next {
            let known = &self.known[place];
            if self.tokens[known.spelling.clone()] == self.tokens[start..] {
                self.tokens.truncate(start);
                return known.fact;
            }
            next = known.same_hash;
        }
        last.insert_entry(self.known.len());
        self.known.push(Known {
            fact: new,
            spelling: start..self.tokens.len(),
            same_hash,
        });
        new
    }

    fn spell(&mut self, graph: &Graph, first: Node, accounts_for: RoleSet) {
        self.tokens.push(Token::AccountsFor(accounts_for));
        for node in graph.nodes_from(first) {
            self.tokens.push(Token::Frame(graph.head(node)));
            for edge in graph.edges(node) {
                let filler = match edge.filler.index().checked_sub(first.index()) {
                    Some(place) if !edge.filler.is_calculated() => Token::New(place as u32),
                    _ => Token::Old(edge.filler),
                };
                self.tokens.extend([Token::Old(edge.role), filler]);
            }
        }
    }
}

/// A multiplicative hash. The standard one would cost more than concluding the fact did.
#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = (self.0.rotate_left(29) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facts_that_share_a_hash_stay_apart() {
        let mut facts = KnownFacts::default();
        let mut add = |head: usize, new: usize| {
            let start = facts.tokens.len();
            facts.tokens.push(Token::Frame(Node::from_usize(head)));
            facts.find_or_add_spelt(start, 0, FactId::new(new)).index()
        };
        assert_eq!([add(7, 0), add(8, 1), add(7, 2), add(8, 2)], [0, 1, 0, 1]);
    }
}
