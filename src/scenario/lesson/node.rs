//! The nodes that a student can pick, and those that hang in the wrong place.

use super::change::starting_variants;
use super::{Kind, Step};
use crate::networks::{Hierarchy, Study, Target, Variant};
use crate::scenario::{Lab, Scenario};

impl Step {
    /// The variant that a question about a node is about.
    pub(super) fn variant_to_pick_in(&self, scenario: &Scenario) -> Option<Variant> {
        if self.kind == Kind::MisplacedNode {
            return Some(puzzle(scenario)?.variant.clone());
        }
        self.kind.fault()?;
        let experiment = self.experiment(&self.performed(scenario).ok()?)?;
        match (experiment.lab, experiment.study?) {
            (Lab::Networks(lab), Study::Sensitivity { variant, .. }) => {
                Some(lab.variants[variant].clone())
            }
            _ => None,
        }
    }

    /// They are in alphabetical order, which tells nothing of the true hierarchy.
    pub fn nodes_to_pick(&self, scenario: &Scenario) -> Vec<String> {
        let nodes = || {
            let Lab::Networks(lab) = &scenario.lab else {
                return None;
            };
            let target = Target::new(lab).ok()?;
            let hierarchy = Hierarchy::new(&target, &self.variant_to_pick_in(scenario)?).ok()?;
            let takes_inputs = self.kind != Kind::CostliestAblation;
            let kept = target
                .ids()
                .filter(|&id| id != target.root() && hierarchy.is_kept(id));
            let offered = kept.filter(|&id| takes_inputs || !target[id].is_input());
            Some(Vec::from_iter(offered.map(|id| target[id].name.clone())))
        };
        let mut nodes = nodes().unwrap_or_default();
        nodes.sort();
        nodes
    }
}

/// A variant in which some nodes hang in the wrong place.
pub(super) struct Puzzle<'a> {
    pub variant: &'a Variant,
    pub misplaced: Vec<String>,
}

/// The first such variant, as it was before the student began to mend it.
pub(super) fn puzzle(scenario: &Scenario) -> Option<Puzzle<'_>> {
    let Lab::Networks(lab) = &scenario.lab else {
        return None;
    };
    let target = Target::new(lab).ok()?;
    let variants = starting_variants(scenario).iter().chain(&lab.variants);
    let mut hierarchies = variants.filter(|variant| !variant.flat && !variant.guess);
    hierarchies.find_map(|variant| {
        let hierarchy = Hierarchy::new(&target, variant).ok()?;
        let kept = target.ids().filter(|&id| hierarchy.is_kept(id));
        let misplaced = kept.filter(|&id| !hierarchy.is_in_true_place(&target, id));
        let misplaced: Vec<String> = misplaced.map(|id| target[id].name.clone()).collect();
        (!misplaced.is_empty()).then_some(Puzzle { variant, misplaced })
    })
}
