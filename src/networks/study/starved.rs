//! Finds a concept that can never predict its own value, because one of its inputs was miswired.

use crate::networks::{Hierarchy, Id, Target, graph};

/// A concept that depends on a node which the network has, but has wired somewhere else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Starved {
    pub concept: Id,
    pub needs: Id,
}

impl Starved {
    pub fn find(target: &Target, hierarchy: &Hierarchy) -> Option<Self> {
        let mut kept = target.ids().filter(|&id| hierarchy.is_kept(id));
        kept.find_map(|concept| Self::at(target, hierarchy, concept))
    }

    /// Looks among a concept's true children for one that should feed it, and doesn't. A child that
    /// the network lacks is looked through, to its own children.
    fn at(target: &Target, hierarchy: &Hierarchy, concept: Id) -> Option<Self> {
        let is_lacking = |id: Id| !hierarchy.is_kept(id);
        let needed = graph::nearest(&|id| &target[id].children, concept, &is_lacking);
        let is_elsewhere = |&child: &Id| !hierarchy.parents(child).contains(&concept);
        let needs = needed.into_iter().find(is_elsewhere)?;
        Some(Self { concept, needs })
    }
}
