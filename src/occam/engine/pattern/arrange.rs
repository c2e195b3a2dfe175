//! All that follows from a pattern's conditions: their order, and which of them can't be spared.

use index_vec::IndexVec;

use super::{Negation, Pattern};
use crate::occam::engine::condition::{Condition, Part, Place};
use crate::occam::engine::ids::{ConditionId, VariableId};
use crate::occam::notation::Mark;

/// Constraints and negations speak of what the other premises have found, so they come after those.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Finding,
    Calculating,
    Denying,
    Concluding,
}

/// A condition's turn in the order of matching, which is the order of these fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    stage: Stage,
    /// Shallow conditions come first. A variable is then bound by the role that names it, and a
    /// mismatch is blamed on the feature that only refers to it. A part's own roles follow it at
    /// once, so they share its depth of 0.
    depth: u16,
    part: Part,
    id: ConditionId,
}

impl Pattern {
    /// Works out all that follows from the conditions. Call it after any change to them.
    pub fn arrange(&mut self) {
        self.drop_orphans();
        self.find_negations();
        self.find_bound_variables();
        self.find_order();
        self.find_essential_conditions();
    }

    fn drop_orphans(&mut self) {
        for id in self.conditions.indices() {
            if self[id].parent().is_some_and(|parent| self[parent].dropped) {
                self[id].dropped = true;
            }
        }
    }

    fn find_negations(&mut self) {
        self.negations.clear();
        for (id, condition) in self.conditions.iter_enumerated() {
            if condition.dropped {
                continue;
            }
            let holds_it = |negation: &&mut Negation| {
                let parent = condition.parent();
                parent.is_some_and(|parent| negation.includes(parent))
            };
            if condition.negated {
                let under = Vec::new();
                self.negations.push(Negation { id, under });
            } else if let Some(negation) = self.negations.iter_mut().find(holds_it) {
                negation.under.push(id);
            }
        }
    }

    fn find_bound_variables(&mut self) {
        for variable in &mut self.variables {
            variable.bound = false;
        }
        for (id, condition) in self.conditions.iter_enumerated() {
            if let Some(variable) = condition.variable
                && !condition.concludes
                && !condition.dropped
                && !self.negations.iter().any(|negation| negation.includes(id))
            {
                self.variables[variable].bound = true;
            }
        }
    }

    fn find_order(&mut self) {
        let mut ranks = IndexVec::with_capacity(self.conditions.len());
        for id in self.conditions.indices() {
            ranks.push(self.rank(id, &ranks));
        }
        let mut ranks: Vec<Rank> = ranks.into_iter().flatten().collect();
        ranks.sort_unstable();
        self.premise_count = ranks.partition_point(|rank| rank.stage < Stage::Concluding);
        self.order.clear();
        self.order.extend(ranks.iter().map(|rank| rank.id));
    }

    /// A condition's rank, given those of the earlier ones. `None` if it isn't in force, or if it
    /// is under a negation, which has a search of its own.
    fn rank(&self, id: ConditionId, earlier: &IndexVec<ConditionId, Option<Rank>>) -> Option<Rank> {
        let condition = &self[id];
        let stage = match condition {
            _ if condition.concludes => Stage::Concluding,
            _ if condition.negated => Stage::Denying,
            _ if condition.is_constraint() => Stage::Calculating,
            _ => Stage::Finding,
        };
        let (depth, part) = match condition.place {
            _ if condition.dropped => return None,
            Place::Top(part) => (0, part),
            Place::Role { parent, .. } if self[parent].negated => return None,
            // A conclusion can't add features to a party that is already there.
            Place::Role { parent, .. } if condition.concludes && self.is_bound(parent) => {
                return None;
            }
            Place::Role { parent, .. } => {
                let above = earlier[parent]?;
                (above.depth + u16::from(!self[parent].is_top()), above.part)
            }
        };
        Some(Rank {
            stage,
            depth,
            part,
            id,
        })
    }

    fn find_essential_conditions(&mut self) {
        for condition in &mut self.conditions {
            let is_proviso = condition.is_constraint() || condition.negated && condition.is_top();
            condition.has_roles = false;
            condition.protected = condition.mark == Mark::Kept && !condition.dropped;
            condition.essential = condition.protected || is_proviso;
        }
        for variable in self.needed_variables() {
            let binds = |&&premise: &&ConditionId| self[premise].variable == Some(variable);
            if let Some(&first) = self.premises().iter().find(binds) {
                self.conditions[first].essential = true;
            }
        }
        // Children come after their parents, so going backwards carries each flag all the way up.
        let under_negations = self.negations.iter().flat_map(|negation| &negation.under);
        for &id in self.order.iter().chain(under_negations).rev() {
            let Condition {
                place,
                protected,
                essential,
                ..
            } = self.conditions[id];
            if let Place::Role { parent, .. } = place {
                let parent = &mut self.conditions[parent];
                parent.has_roles = true;
                parent.protected |= protected;
                parent.essential |= essential;
            }
        }
    }

    /// The variables of the conclusions and of the constraints.
    fn needed_variables(&self) -> Vec<VariableId> {
        let concluded = self.conclusions().iter();
        let concluded = concluded.filter_map(|&id| self[id].variable);
        let constraints = self.premises().iter().filter_map(|&id| self.constraint(id));
        let calculated = constraints
            .flat_map(|constraint| constraint.variables())
            .copied();
        concluded.chain(calculated).collect()
    }
}
