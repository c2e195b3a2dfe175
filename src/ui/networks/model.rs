//! The lab as checked, with the variant on show.

use std::rc::Rc;

use crate::networks::{Hierarchy, Id, Lab, Target, Variant};
use crate::words::networks::{Examples, Mending};

pub struct Model {
    pub lab: Rc<Lab>,
    pub shown: usize,
    pub target: Target,
    pub hierarchy: Hierarchy,
    /// Each node's children, as the learner is given them.
    pub wiring: Vec<Vec<Id>>,
    /// The task hides the true hierarchy, so nothing may show how the variant differs from it.
    pub secret: bool,
}

impl Model {
    pub fn new(lab: Rc<Lab>, shown: usize, secret: bool) -> Self {
        let target = Target::new(&lab).expect("the scenario has been checked");
        let hierarchy =
            Hierarchy::new(&target, &lab.variants[shown]).expect("the scenario has been checked");
        let mut wiring = vec![Vec::new(); target.ids().len()];
        for concept in target.ids().filter(|&id| hierarchy.is_kept(id)) {
            wiring[concept] = hierarchy.children(concept);
        }
        Self {
            lab,
            shown,
            target,
            hierarchy,
            wiring,
            secret,
        }
    }

    pub fn variant(&self) -> &Variant {
        &self.lab.variants[self.shown]
    }

    /// Whether the variant on show has the very hierarchy that the task hides.
    pub fn is_concealed(&self) -> bool {
        self.secret && self.variant().has_true_shape()
    }

    /// Whether the page may point out how the variant differs from the true hierarchy. A random
    /// fault is a puzzle.
    pub fn shows_faults(&self) -> bool {
        !self.secret && !self.variant().has_random_fault()
    }

    pub fn name(&self, id: Id) -> String {
        self.target[id].name.clone()
    }

    pub fn mending(&self) -> Mending<'_> {
        Mending {
            target: &self.target,
            examples: Examples::of(&self.lab),
        }
    }
}
