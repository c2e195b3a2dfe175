//! A learner's hierarchy: the target's nodes, wired as one variant believes.

mod build;
mod faults;
mod random;

use super::{Drawn, Id, Method, Target, graph};

/// What has become of one of the target's nodes in a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standing {
    Kept,
    Ablated,
    Pruned,
    /// A decoy, or a node left out of a drawing. It can still be moved in.
    Unused,
}

/// A node that has a learner, and the nodes whose values that learner is given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Concept {
    pub id: Id,
    pub children: Vec<Id>,
}

/// Ablated and pruned nodes keep their places in `below` and `above`, so that the page can draw
/// them as ghosts. [`Hierarchy::children`] and [`Hierarchy::parents`] give the learner's real wiring.
///
/// A shared node is listed under each of its parents, and never twice under one. Only pruned nodes
/// hang under a pruned one: a node that feeds something else too loses that wire.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Hierarchy {
    below: Vec<Vec<Id>>,
    above: Vec<Vec<Id>>,
    standing: Vec<Standing>,
}

impl Hierarchy {
    pub fn standing(&self, id: Id) -> Standing {
        self.standing[id]
    }

    /// The inputs that the learner sees.
    pub fn inputs(&self, target: &Target) -> Vec<Id> {
        target
            .ids()
            .filter(|&id| target[id].is_input() && self.is_kept(id))
            .collect()
    }

    /// The nodes drawn under a node, ghosts included.
    pub fn below(&self, id: Id) -> &[Id] {
        &self.below[id]
    }

    /// The nodes that a node is drawn under, ghosts included.
    pub fn above(&self, id: Id) -> &[Id] {
        &self.above[id]
    }

    /// Whether `id` is `other`, or is drawn anywhere under it.
    pub fn is_at_or_below(&self, id: Id, other: Id) -> bool {
        id == other || graph::reach(&|id| &self.above[id], id, &|_| true).contains(&other)
    }

    /// The concepts that take this node as an input.
    pub fn parents(&self, id: Id) -> Vec<Id> {
        graph::nearest(&|id| &self.above[id], id, &|above| !self.is_kept(above))
    }

    /// The inputs of a node's learner. One that reaches it by several ways has its first place.
    pub fn children(&self, id: Id) -> Vec<Id> {
        let is_ablated = |below: Id| self.standing[below] == Standing::Ablated;
        let mut children = graph::nearest(&|id| &self.below[id], id, &is_ablated);
        children.retain(|&child| self.is_kept(child));
        children
    }

    /// Every concept that the learner has, each once. Children come before their parents.
    pub fn learners(&self, target: &Target) -> Vec<Concept> {
        let mut concepts = Vec::new();
        let mut is_listed = vec![false; self.standing.len()];
        self.list_learners(target, target.root(), &mut is_listed, &mut concepts);
        concepts
    }

    fn list_learners(
        &self,
        target: &Target,
        id: Id,
        is_listed: &mut [bool],
        concepts: &mut Vec<Concept>,
    ) {
        is_listed[id] = true;
        let children = self.children(id);
        for &child in &children {
            if !target[child].is_input() && !is_listed[child] {
                self.list_learners(target, child, is_listed, concepts);
            }
        }
        concepts.push(Concept { id, children });
    }

    /// Whether each concept has the same children in both hierarchies, in whatever order.
    pub fn is_wired_like(&self, other: &Self) -> bool {
        Id::all(self.standing.len()).all(|id| match (self.is_kept(id), other.is_kept(id)) {
            (true, true) => graph::same_nodes(&self.parents(id), &other.parents(id)),
            (here, there) => here == there,
        })
    }

    /// Whether this is wired as the intact learner's hierarchy is, with some children in another order.
    pub fn is_true_but_for_order(&self, target: &Target, method: Method) -> bool {
        let intact = Self::intact_for(target, method);
        self.is_wired_like(&intact) && self.learners(target) != intact.learners(target)
    }

    /// Whether the learner has this node.
    pub fn is_kept(&self, id: Id) -> bool {
        self.standing[id] == Standing::Kept
    }

    /// The concepts that a node should feed, allowing for those that were skipped or pruned.
    pub fn rightful_parents(&self, target: &Target, id: Id) -> Vec<Id> {
        let is_skipped = |id: Id| matches!(self.standing[id], Standing::Ablated | Standing::Unused);
        let mut parents = graph::nearest(&|id| &target[id].parents, id, &is_skipped);
        parents.retain(|&parent| self.is_kept(parent));
        parents
    }

    /// Whether a node feeds all the concepts that it should, and no other.
    pub fn is_in_true_place(&self, target: &Target, id: Id) -> bool {
        graph::same_nodes(&self.parents(id), &self.rightful_parents(target, id))
    }

    /// The learner's wiring from a node down, as a scenario file writes it.
    pub fn drawn(&self, target: &Target, id: Id) -> Drawn {
        self.draw(target, id, &mut vec![false; self.standing.len()])
    }

    fn draw(&self, target: &Target, id: Id, is_drawn: &mut [bool]) -> Drawn {
        let name = &target[id].name;
        if is_drawn[id] {
            return Drawn::same(name);
        }
        is_drawn[id] = true;
        let mut drawn = Drawn::leaf(name);
        for child in self.children(id) {
            drawn.children.push(self.draw(target, child, is_drawn));
        }
        drawn
    }
}
