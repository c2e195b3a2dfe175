//! Rules and schemata in the form that is matched: a flat list of conditions.
//!
//! A condition keeps its id for life. Revision marks it as dropped or changes its test, so a proof
//! made before a revision still points at the right conditions after it.

mod arrange;

use std::iter::successors;
use std::ops::{Index, IndexMut};

use index_vec::IndexVec;

use super::condition::{Condition, Part, Place, Test, Variable};
use super::graph::Node;
use super::ids::{ConditionId, VariableId};
use super::limit::{Limit, MAX_FEATURES};
use crate::occam::notation::{Constraint, MAX_NESTING, Mark};

#[derive(Clone, Default, PartialEq)]
pub struct Pattern {
    pub conditions: IndexVec<ConditionId, Condition>,
    pub variables: IndexVec<VariableId, Variable>,
    /// How many facts a match needs: one for each antecedent, a hidden one included.
    inputs: usize,
    /// The conditions in force, in the order of matching: the premises, then the conclusions.
    order: Vec<ConditionId>,
    /// How many of them are premises.
    premise_count: usize,
    constraints: Vec<Constraint<VariableId>>,
    negations: Vec<Negation>,
}

/// A negated condition that is in force.
#[derive(Clone, PartialEq)]
struct Negation {
    id: ConditionId,
    /// The conditions under it, each after its parent.
    under: Vec<ConditionId>,
}

impl Negation {
    fn includes(&self, id: ConditionId) -> bool {
        self.id == id || self.under.contains(&id)
    }
}

impl Index<ConditionId> for Pattern {
    type Output = Condition;

    #[inline]
    fn index(&self, id: ConditionId) -> &Condition {
        &self.conditions[id]
    }
}

impl IndexMut<ConditionId> for Pattern {
    fn index_mut(&mut self, id: ConditionId) -> &mut Condition {
        &mut self.conditions[id]
    }
}

/// Building and revising.
impl Pattern {
    /// Adds a condition, which counts after [`Self::arrange`].
    pub fn add(&mut self, place: Place, test: Test) -> ConditionId {
        let concludes = match place {
            Place::Top(part) => matches!(part, Part::Conclusion(_)),
            Place::Role { parent, .. } => self[parent].concludes,
        };
        if matches!(place, Place::Top(Part::Case | Part::Antecedent(_))) {
            self.inputs += 1;
        }
        self.conditions.push(Condition {
            place,
            test,
            variable: None,
            mark: Mark::Plain,
            dropped: false,
            negated: matches!(place, Place::Top(Part::Negated(_))),
            concludes,
            has_roles: false,
            protected: false,
            essential: false,
        })
    }

    /// Adds a constraint. If it is to give a variable its value, the caller sets that on the condition.
    pub fn add_constraint(&mut self, constraint: Constraint<VariableId>) -> ConditionId {
        let part = Part::Constraint(self.constraints.len() as u16);
        self.constraints.push(constraint);
        self.add(Place::Top(part), Test::Any)
    }

    /// Refuses a pattern that the condition added last has made too large or too deep.
    pub fn check_size(&self) -> Result<(), Limit> {
        let depth = self.lineage(self.conditions.last_idx()).count();
        if self.conditions.len() > MAX_FEATURES || depth > MAX_NESTING + 1 {
            return Err(Limit::Features);
        }
        Ok(())
    }
}

/// Looking things up.
impl Pattern {
    /// The first condition: a rule's first antecedent, or a schema's generalized event.
    pub const ROOT: ConditionId = ConditionId::from_raw_unchecked(0);

    /// All the conditions in force, in the order of matching.
    #[inline]
    pub fn order(&self) -> &[ConditionId] {
        &self.order
    }

    /// The conditions that must hold beforehand.
    #[inline]
    pub fn premises(&self) -> &[ConditionId] {
        &self.order[..self.premise_count]
    }

    /// The conditions that describe what follows.
    #[inline]
    pub fn conclusions(&self) -> &[ConditionId] {
        &self.order[self.premise_count..]
    }

    /// How many facts a match needs.
    #[inline]
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// The place among those facts of the one that meets a part. Not all parts take one.
    #[inline]
    pub fn input_for(&self, part: Part) -> Option<usize> {
        match part {
            Part::Case => Some(self.inputs - 1),
            Part::Antecedent(number) => Some(number.into()),
            Part::Constraint(_) | Part::Negated(_) | Part::Conclusion(_) => None,
        }
    }

    /// The places of those that are for antecedents which haven't been dropped, in order.
    pub fn inputs_in_force(&self) -> impl Iterator<Item = usize> {
        let tops = self
            .conditions
            .iter()
            .filter(|condition| !condition.dropped);
        tops.filter_map(|condition| match condition.place {
            Place::Top(part) => self.input_for(part),
            Place::Role { .. } => None,
        })
    }

    /// The antecedents and conclusions that are not dropped, as written. A hidden antecedent isn't
    /// among them.
    pub fn tops(&self) -> impl Iterator<Item = ConditionId> {
        self.conditions
            .indices()
            .filter(|&id| match self[id].place {
                Place::Top(Part::Case | Part::Constraint(_)) | Place::Role { .. } => false,
                Place::Top(_) => !self[id].dropped,
            })
    }

    /// The antecedents that facts must meet.
    pub fn antecedents(&self) -> impl Iterator<Item = ConditionId> {
        self.tops()
            .filter(|&id| !self[id].concludes && !self[id].negated)
    }

    /// The antecedents that no fact may meet.
    #[inline]
    pub fn negated_antecedents(&self) -> impl Iterator<Item = ConditionId> {
        let negations = self.negations.iter().map(|negation| negation.id);
        negations.filter(|&id| self[id].is_top())
    }

    /// The conditions under a negated one, each after its parent.
    pub fn under_negation(&self, id: ConditionId) -> &[ConditionId] {
        let negation = self.negations.iter().find(|negation| negation.id == id);
        negation.map_or(&[], |negation| &negation.under)
    }

    /// The constraint that a condition stands for, if it stands for one.
    pub fn constraint(&self, id: ConditionId) -> Option<&Constraint<VariableId>> {
        match self[id].place {
            Place::Top(Part::Constraint(place)) => Some(&self.constraints[usize::from(place)]),
            _ => None,
        }
    }

    /// The conditions under `parent` that are not dropped, as written.
    pub fn children(&self, parent: ConditionId) -> impl Iterator<Item = ConditionId> {
        let later = self.conditions.iter_enumerated().skip(parent.index() + 1);
        later
            .filter(move |(_, condition)| condition.parent() == Some(parent) && !condition.dropped)
            .map(|(id, _)| id)
    }

    /// Those of the children that ask for a filler of one role.
    pub fn children_in(
        &self,
        parent: ConditionId,
        role: Node,
    ) -> impl Iterator<Item = ConditionId> {
        self.children(parent)
            .filter(move |&id| self[id].role() == Some(role) && !self[id].negated)
    }

    /// The conditions from `id` up to its antecedent or conclusion.
    pub fn lineage(&self, id: ConditionId) -> impl Iterator<Item = ConditionId> {
        successors(Some(id), |&below| self[below].parent())
    }

    /// The condition that some roles lead to from `start`, by the first condition in each role.
    pub fn follow(&self, start: ConditionId, roles: &[Node]) -> Option<ConditionId> {
        roles
            .iter()
            .try_fold(start, |id, &role| self.children_in(id, role).next())
    }

    /// The roles that lead to a condition from its antecedent or conclusion.
    pub fn roles_to(&self, id: ConditionId) -> Vec<Node> {
        let mut roles: Vec<Node> = self
            .lineage(id)
            .filter_map(|above| self[above].role())
            .collect();
        roles.reverse();
        roles
    }

    /// The condition for the whole antecedent or conclusion that a condition is in.
    pub fn top_of(&self, id: ConditionId) -> ConditionId {
        self.lineage(id).last().unwrap_or(id)
    }

    /// Which antecedent or conclusion a condition is in.
    pub fn part_of(&self, id: ConditionId) -> Part {
        match self[id].place {
            Place::Top(part) => part,
            Place::Role { parent, .. } => self.part_of(parent),
        }
    }

    /// The written premises that end a path: what the pattern really asks.
    pub fn features(&self) -> impl Iterator<Item = ConditionId> {
        self.premises().iter().copied().filter(|&id| {
            let ends_a_path = !self[id].is_top() && (!self[id].has_roles || self[id].negated);
            ends_a_path && self.part_of(id) != Part::Case
        })
    }

    /// Whether a condition's filler is a variable that an antecedent binds.
    #[inline]
    pub fn is_bound(&self, id: ConditionId) -> bool {
        self[id]
            .variable
            .is_some_and(|variable| self.variables[variable].bound)
    }

    /// The name of a variable that the conclusions use, which `before` bound and this doesn't.
    pub fn lost_binding(&self, before: &Self) -> Option<Node> {
        let is_lost = |&&id: &&ConditionId| before.is_bound(id) && !self.is_bound(id);
        let &lost = self.conclusions().iter().find(is_lost)?;
        Some(self.variables[self[lost].variable?].name)
    }
}
