//! What all the trials of one variant share: its wiring, and how each node is to be run.

use std::sync::Arc;

use super::learner::{self, BatchLearner, Cells};
use crate::curves::Key;
use crate::networks::examples::Purpose;
use crate::networks::{Concept, Id, Method, Target};

/// A concept's position in [`Structure::nodes`], which is also that of its learner in a network.
pub type Place = usize;

#[derive(Debug)]
pub struct Structure {
    /// The concepts. Children come before their parents, so the root is last.
    pub(super) nodes: Vec<Wiring>,
    /// The concepts that must answer one example at a time.
    pub(super) one_by_one: Vec<Place>,
    /// Whether any concept feeds several others.
    pub(super) shares_concepts: bool,
    pub(super) method: Method,
}

#[derive(Debug)]
pub(super) struct Wiring {
    pub id: Id,
    pub cells: Arc<Cells>,
    /// The children that are concepts. A diagnosis can ignore the leaves, which are always right.
    pub concepts: Vec<Place>,
    /// Whether it answers a whole batch at once. For that it, and all below it, must be tabled.
    pub reasons_ahead: bool,
}

impl Structure {
    /// The method must be one that this engine [covers](super::covers).
    pub fn new(target: &Target, concepts: &[Concept], method: Method, examples: u32) -> Arc<Self> {
        let mut nodes: Vec<Wiring> = Vec::new();
        let mut places = vec![None; target.ids().len()];
        for &Concept { id, ref children } in concepts {
            let space = learner::space(target, children, &method, examples);
            let concepts: Vec<Place> = children.iter().filter_map(|&child| places[child]).collect();
            let reasons_ahead =
                space.tabled.is_some() && concepts.iter().all(|&child| nodes[child].reasons_ahead);
            places[id] = Some(nodes.len());
            nodes.push(Wiring {
                id,
                cells: Cells::new(space, method.distance),
                concepts,
                reasons_ahead,
            });
        }
        let one_by_one = (0..nodes.len())
            .filter(|&place| !nodes[place].reasons_ahead)
            .collect();
        // In a tree, each concept but the root feeds just one other.
        let wires: usize = nodes.iter().map(|node| node.concepts.len()).sum();
        Arc::new(Self {
            shares_concepts: wires >= nodes.len(),
            nodes,
            one_by_one,
            method,
        })
    }

    /// One concept's learner, as a trial starts.
    pub(super) fn learner(&self, node: &Wiring, target: &Target, trial: Key) -> BatchLearner {
        let content = Purpose::LearnerContent.content(trial, target, node.id);
        BatchLearner::new(&node.cells, &self.method, content)
    }
}
