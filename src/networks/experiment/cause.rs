//! Why a hierarchy makes more mistakes than the true one.

use crate::networks::{Capacity, Concept, Hierarchy, Id, LearnerKind, Method, Target, graph};

/// Logarithms of counts that differ by less than this are of the same count.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The class depends on these inputs, and the learner doesn't see them.
    LostInputs(Vec<Id>),
    /// A concept's children don't determine it, because a node that it needs is wired elsewhere.
    Starved {
        concept: Id,
        needs: Id,
        /// How many more concepts are starved.
        others: usize,
    },
    /// There are more cells to learn in all. This concept's table is the largest that has grown.
    Grown {
        concept: Id,
        growth: Growth,
        /// How many more tables have grown.
        others: usize,
        /// Whether a decoy is among the concept's children.
        has_decoy: bool,
    },
    /// One table has taken the place of several, and has more cells than they had between them.
    OneTable(Growth),
}

/// Numbers of cells outgrow any number type, so these are their logarithms to base 10.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    pub log_before: f64,
    pub log_after: f64,
}

impl Growth {
    fn is_real(self) -> bool {
        self.log_after > self.log_before + ROUNDING
    }
}

impl Cause {
    /// At most two causes, the more lasting first. None if the hierarchy does no harm of these kinds.
    pub fn all(target: &Target, hierarchy: &Hierarchy, method: Method) -> Vec<Self> {
        let wiring = Wiring {
            target,
            hierarchy,
            intact: Hierarchy::intact_for(target, method),
            concepts: hierarchy.learners(target),
            needed: target.ids().map(|id| needed_children(target, id)).collect(),
        };
        let lasting = wiring.lost_inputs();
        // A miswired node also swells the table that it joins, but that is the lesser harm.
        let has_tables = method.learner != LearnerKind::Neural;
        let other = wiring
            .starvation()
            .or_else(|| wiring.growth().filter(|_| has_tables));
        lasting.into_iter().chain(other).collect()
    }
}

/// A learner's hierarchy, beside the truth.
struct Wiring<'a> {
    target: &'a Target,
    hierarchy: &'a Hierarchy,
    intact: Hierarchy,
    concepts: Vec<Concept>,
    /// For each node, the children that its true value depends on.
    needed: Vec<Vec<Id>>,
}

impl Wiring<'_> {
    fn lost_inputs(&self) -> Option<Cause> {
        let needed = graph::reach(&|id| &self.needed[id], self.target.root(), &|_| true);
        let is_lost = |&id: &Id| {
            self.target[id].is_input() && self.intact.is_kept(id) && !self.hierarchy.is_kept(id)
        };
        let lost: Vec<Id> = needed.into_iter().filter(is_lost).collect();
        (!lost.is_empty()).then_some(Cause::LostInputs(lost))
    }

    fn starvation(&self) -> Option<Cause> {
        let concepts = self.concepts.iter();
        let mut starved = concepts.filter_map(|it| Some((it.id, self.wired_elsewhere(it)?)));
        let (concept, needs) = starved.next()?;
        Some(Cause::Starved {
            concept,
            needs,
            others: starved.count(),
        })
    }

    /// The highest node that a concept needs and that the learner has, but whose inputs don't all
    /// reach that concept through the nodes that they should.
    fn wired_elsewhere(&self, concept: &Concept) -> Option<Id> {
        let is_absent = |id: Id| !concept.children.contains(&id);
        let reached = graph::reach(&|id| &self.needed[id], concept.id, &is_absent);
        let mut elsewhere = reached
            .into_iter()
            .filter(|&id| is_absent(id) && self.hierarchy.is_kept(id));
        let input = elsewhere.clone().find(|&id| self.target[id].is_input())?;
        elsewhere.find(|&id| self.target.is_at_or_below(input, id))
    }

    fn growth(&self) -> Option<Cause> {
        let in_all = Growth {
            log_before: Capacity::new(self.target, &self.intact).log_cells,
            log_after: Capacity::new(self.target, self.hierarchy).log_cells,
        };
        if !in_all.is_real() {
            return None;
        }
        if self.concepts.len() == 1 && self.intact.learners(self.target).len() > 1 {
            return Some(Cause::OneTable(in_all));
        }
        let has_grown = |concept: &&Concept| self.growth_of(concept).is_real();
        let grown = self.concepts.iter().filter(has_grown);
        let size = |concept: &Concept| self.log_cells(&concept.children);
        let largest = grown.clone().max_by(|a, b| size(a).total_cmp(&size(b)))?;
        Some(Cause::Grown {
            concept: largest.id,
            growth: self.growth_of(largest),
            others: grown.count() - 1,
            has_decoy: largest.children.iter().any(|&id| self.target.is_decoy(id)),
        })
    }

    fn growth_of(&self, concept: &Concept) -> Growth {
        Growth {
            log_before: self.log_cells(&self.intact.children(concept.id)),
            log_after: self.log_cells(&concept.children),
        }
    }

    fn log_cells(&self, children: &[Id]) -> f64 {
        let sizes = self.target.sizes(children).into_iter();
        sizes.map(|size| libm::log10(size as f64)).sum()
    }
}

/// A written table may ignore a child. One that is random or unknown is taken to use them all.
fn needed_children(target: &Target, id: Id) -> Vec<Id> {
    let node = &target[id];
    let sizes = target.sizes(&node.children);
    let is_needed = |place: usize| match &node.table {
        Some(table) => varies_with(table, sizes[place], sizes[place + 1..].iter().product()),
        None => sizes[place] > 1 && node.values.count() > 1,
    };
    let places = (0..sizes.len()).filter(|&place| is_needed(place));
    places.map(|place| node.children[place]).collect()
}

/// Whether a table's entries change with a child that has `size` values, which lie `stride` apart.
fn varies_with(table: &[u8], size: usize, stride: usize) -> bool {
    let differs = |group: &[u8]| group.chunks(stride).any(|row| row != &group[..stride]);
    table.chunks(size * stride).any(differs)
}
