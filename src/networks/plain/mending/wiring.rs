//! Which nodes feed which.

use std::ops::{Index, IndexMut};

use crate::networks::{Id, graph};

/// Each node's children. The root is the last node. A concept may have children and feed nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Wiring(pub Vec<Vec<Id>>);

impl Wiring {
    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        Id::all(self.0.len())
    }

    pub fn root(&self) -> Id {
        Id::new(self.0.len() - 1)
    }

    /// For each node, whether it is this one or feeds it, however indirectly.
    pub fn at_or_below(&self, top: Id) -> Vec<bool> {
        let mut is_reached = vec![false; self.0.len()];
        is_reached[top] = true;
        for id in graph::reach(&|id| &self[id], top, &|_| true) {
            is_reached[id] = true;
        }
        is_reached
    }

    /// For each node, whether it is this one or is fed by it, however indirectly.
    pub fn at_or_above(&self, bottom: Id) -> Vec<bool> {
        let mut parents = Self(vec![Vec::new(); self.0.len()]);
        for id in self.ids() {
            for &child in &self[id] {
                parents[child].push(id);
            }
        }
        parents.at_or_below(bottom)
    }

    /// For each node, whether the class depends on it.
    pub fn in_use(&self) -> Vec<bool> {
        self.at_or_below(self.root())
    }

    /// For each node, how many concepts it feeds.
    pub fn parent_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.0.len()];
        for &child in self.0.iter().flatten() {
            counts[child] += 1;
        }
        counts
    }

    /// The nodes at or below `tops`, children before their parents. If there is a cycle, the error
    /// lists it, each node being a parent of the next and the last of the first.
    pub fn children_first(&self, tops: &[Id]) -> Result<Vec<Id>, Vec<Id>> {
        let mut walk = Walk {
            wiring: self,
            path: Vec::new(),
            is_listed: vec![false; self.0.len()],
            listed: Vec::new(),
        };
        for &top in tops {
            walk.visit(top)?;
        }
        Ok(walk.listed)
    }
}

struct Walk<'a> {
    wiring: &'a Wiring,
    path: Vec<Id>,
    is_listed: Vec<bool>,
    listed: Vec<Id>,
}

impl Walk<'_> {
    fn visit(&mut self, id: Id) -> Result<(), Vec<Id>> {
        if self.is_listed[id] {
            return Ok(());
        }
        if let Some(start) = self.path.iter().position(|&above| above == id) {
            return Err(self.path.split_off(start));
        }
        self.path.push(id);
        for &child in &self.wiring[id] {
            self.visit(child)?;
        }
        self.path.pop();
        self.is_listed[id] = true;
        self.listed.push(id);
        Ok(())
    }
}

impl Index<Id> for Wiring {
    type Output = Vec<Id>;

    fn index(&self, id: Id) -> &Vec<Id> {
        &self.0[id]
    }
}

impl IndexMut<Id> for Wiring {
    fn index_mut(&mut self, id: Id) -> &mut Vec<Id> {
        &mut self.0[id]
    }
}

/// Those of some nodes that are not among some others.
pub fn without(nodes: &[Id], others: &[Id]) -> Vec<Id> {
    let mut rest = nodes.to_vec();
    rest.retain(|id| !others.contains(id));
    rest
}
