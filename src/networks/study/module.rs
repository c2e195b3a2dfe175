//! The parts of a target that are independent of each other, from which the floor is worked out.

use crate::curves::Key;
use crate::networks::examples::Domain;
use crate::networks::{Id, Target, graph};

/// A concept whose inputs affect the rest of the target only through it, as a function of the
/// nearest nodes below it of which the same is true.
///
/// Those nodes, its sources, have no input in common. In a tree every concept is a module, and its
/// sources are its children.
pub struct Module {
    pub concept: Id,
    pub sources: Vec<Id>,
    /// The concepts between the sources and this one, children before their parents.
    pub between: Vec<Id>,
}

impl Module {
    /// The module that a concept heads, if it heads one. `is_source` knows the nodes below it.
    pub fn of(target: &Target, concept: Id, is_source: &dyn Fn(Id) -> bool) -> Option<Self> {
        let below = graph::reach(&|id| &target[id].children, concept, &|id| !is_source(id));
        let is_inside = |parent: &Id| *parent == concept || below.contains(parent);
        let feeds_only_inside = |&id: &Id| target[id].parents.iter().all(is_inside);
        if !below.iter().all(feeds_only_inside) {
            return None;
        }
        let (sources, mut between): (Vec<Id>, Vec<Id>) =
            below.iter().partition(|&&id| is_source(id));
        between.sort_unstable();
        Some(Self {
            concept,
            sources,
            between,
        })
    }

    /// The concept's true value as a function of its sources' values.
    pub fn function(&self, domain: &Domain, trial: Key) -> impl FnMut(&[u8]) -> u8 {
        let concepts = self.between.iter().chain([&self.concept]);
        let functions: Vec<_> = concepts
            .map(|&id| (id, domain.function(trial, id)))
            .collect();
        let mut values = vec![0; self.concept.index() + 1];
        let mut input = Vec::new();
        move |given| {
            for (&source, &value) in self.sources.iter().zip(given) {
                values[source] = value;
            }
            for (id, function) in &functions {
                input.clear();
                input.extend(
                    domain.target[*id]
                        .children
                        .iter()
                        .map(|&child| values[child]),
                );
                values[*id] = function(&input);
            }
            values[self.concept]
        }
    }
}
