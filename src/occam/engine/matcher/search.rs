//! The matcher's depth-first search.

use super::{Choice, Enough, Facts, Match, Matcher, Tolerance};
use crate::occam::engine::condition::{Condition, Part, Place};
use crate::occam::engine::graph::Node;
use crate::occam::engine::ids::{ConditionId, VariableId};

/// A depth-first search in progress. Each method deals with the condition `id`, and then goes on
/// with the `rest`.
pub struct Search<'a, F> {
    pub matcher: &'a Matcher<'a, F>,
    pub partial: &'a mut Match,
    pub found: &'a mut dyn FnMut(&Match) -> bool,
}

impl<F: Facts> Search<'_, F> {
    /// Meets conditions in turn. Only one that others depend on is a point to come back to.
    pub fn go_on(&mut self, mut conditions: &[ConditionId]) -> Enough {
        let Matcher {
            workspace, pattern, ..
        } = *self.matcher;
        while let Some((&id, rest)) = conditions.split_first() {
            conditions = rest;
            workspace.count_step()?;
            let condition = &pattern[id];
            let (parent, role) = match condition.place {
                // Only whoever has all the facts can tell that none meets it.
                Place::Top(Part::Negated(_)) => continue,
                Place::Top(Part::Constraint(_)) => return self.calculate(id, rest),
                Place::Top(part) => return self.choose_fact(id, part, rest),
                Place::Role { parent, role } => (parent, role),
            };
            // If the parent went unmet, that is the one difference, and nothing under it counts.
            let Some(subject) = self.partial.fillers[parent] else {
                self.partial.fillers[id] = None;
                continue;
            };
            if condition.negated {
                return self.deny(id, subject, rest);
            }
            if condition.is_choice() {
                return self.choose_filler(id, subject, role, rest);
            }
            let mut fillers = workspace.fillers(subject, role);
            let filler = fillers.find(|&filler| workspace.passes(filler, &condition.test));
            self.partial.fillers[id] = filler;
            if filler.is_none() {
                return self.go_without(id, subject, role, rest);
            }
        }
        Ok((self.found)(self.partial))
    }

    /// Searches for what a negated condition denies. The matcher's order is all that is under it.
    pub fn affirm(&mut self, id: ConditionId) -> Enough {
        let under = self.matcher.order;
        match self.matcher.pattern[id].place {
            Place::Top(part) => self.choose_fact(id, part, under),
            Place::Role { parent, role } => match self.partial.fillers[parent] {
                Some(subject) => self.choose_filler(id, subject, role, under),
                None => Ok(false),
            },
        }
    }

    /// Goes on if no filler of a role fits.
    fn deny(&mut self, id: ConditionId, subject: Node, rest: &[ConditionId]) -> Enough {
        if !self.matcher.refute(id, self.partial, &mut |_| true)? {
            self.go_on(rest)
        } else if self.matcher.workspace.is_concluded(subject) {
            Ok(false)
        } else {
            self.go_past(id, rest)
        }
    }

    /// Gives a constraint's variable its value, or else goes on if the constraint holds.
    fn calculate(&mut self, id: ConditionId, rest: &[ConditionId]) -> Enough {
        let Matcher {
            workspace, pattern, ..
        } = *self.matcher;
        let constraint = pattern.constraint(id).expect("its part is a constraint");
        let bindings = &self.partial.bindings;
        let value_of = &|&variable: &VariableId| workspace.as_number(bindings[variable]?);
        match (
            constraint.left.value(value_of),
            constraint.right.value(value_of),
        ) {
            (_, Some(value)) if pattern[id].variable.is_some() => {
                self.bind(id, Some(workspace.number(value)), rest)
            }
            (Some(left), Some(right)) if constraint.relation.holds(left, right) => {
                self.bind(id, None, rest)
            }
            _ => self.go_past(id, rest),
        }
    }

    /// Goes on past a constraint or negation that doesn't hold, if that is tolerated.
    fn go_past(&mut self, id: ConditionId, rest: &[ConditionId]) -> Enough {
        if !self.tolerates(id) {
            return Ok(false);
        }
        self.partial.unmet.push(id);
        let enough = self.bind_nothing(id, rest);
        self.partial.unmet.pop();
        enough
    }

    fn bind_nothing(&mut self, id: ConditionId, rest: &[ConditionId]) -> Enough {
        self.partial.fillers[id] = None;
        self.go_on(rest)
    }

    #[inline]
    fn tolerates(&self, id: ConditionId) -> bool {
        let condition = &self.matcher.pattern[id];
        match self.matcher.tolerance {
            Tolerance::UpTo(most) => {
                self.partial.unmet.len() < most as usize && !condition.essential
            }
            Tolerance::Unprotected => !condition.protected,
            Tolerance::Any => true,
        }
    }

    /// Tries each fact that may meet an antecedent or conclusion.
    fn choose_fact(&mut self, id: ConditionId, part: Part, rest: &[ConditionId]) -> Enough {
        let Matcher {
            workspace,
            pattern,
            facts,
            ..
        } = *self.matcher;
        let condition = &pattern[id];
        for Choice { fact, frame } in facts.choices(part) {
            workspace.count_step()?;
            if frame.is_some_and(|frame| !self.fits(condition, frame)) {
                continue;
            }
            if let Some(input) = pattern.input_for(part) {
                self.partial.inputs[input] = fact;
            }
            if self.bind(id, frame, rest)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries each filler of a role.
    fn choose_filler(
        &mut self,
        id: ConditionId,
        subject: Node,
        role: Node,
        rest: &[ConditionId],
    ) -> Enough {
        let Matcher {
            workspace,
            pattern,
            tolerance,
            ..
        } = *self.matcher;
        let mut is_met = false;
        for filler in workspace.fillers(subject, role) {
            if self.fits(&pattern[id], filler) {
                is_met = true;
                if self.bind(id, Some(filler), rest)? {
                    return Ok(true);
                }
            }
        }
        // Letting one condition fail that could be met may save several that hang on it.
        if !is_met || matches!(tolerance, Tolerance::UpTo(1..)) {
            return self.go_without(id, subject, role, rest);
        }
        Ok(false)
    }

    /// Goes on past a condition without meeting it, if that is tolerated.
    #[inline]
    fn go_without(
        &mut self,
        id: ConditionId,
        subject: Node,
        role: Node,
        rest: &[ConditionId],
    ) -> Enough {
        // What a rule concluded is not in doubt, so a condition on that must always hold.
        if !self.tolerates(id) || self.matcher.workspace.is_concluded(subject) {
            return Ok(false);
        }
        self.partial.unmet.push(id);
        let enough = self.go_on_unmet(id, subject, role, rest);
        self.partial.unmet.pop();
        enough
    }

    /// A filler of the wrong kind may still have the features that are asked of it, so each such
    /// filler is tried as a stand-in. With none, the role is left empty.
    fn go_on_unmet(
        &mut self,
        id: ConditionId,
        subject: Node,
        role: Node,
        rest: &[ConditionId],
    ) -> Enough {
        let Matcher {
            workspace, pattern, ..
        } = *self.matcher;
        let condition = &pattern[id];
        let mut has_stand_in = false;
        if condition.is_choice() {
            for filler in workspace.fillers(subject, role) {
                if !workspace.passes(filler, &condition.test) && self.can_bind(condition, filler) {
                    has_stand_in = true;
                    if self.bind(id, Some(filler), rest)? {
                        return Ok(true);
                    }
                }
            }
        }
        if has_stand_in {
            return Ok(false);
        }
        self.bind_nothing(id, rest)
    }

    #[inline(always)]
    fn fits(&self, condition: &Condition, filler: Node) -> bool {
        self.matcher.workspace.passes(filler, &condition.test) && self.can_bind(condition, filler)
    }

    /// Whether the condition's variable, if any, can stand for `filler`.
    #[inline(always)]
    fn can_bind(&self, condition: &Condition, filler: Node) -> bool {
        self.partial
            .binding(condition)
            .is_none_or(|bound| bound == filler)
    }

    /// Goes on with `filler` in the condition's place, and afterwards frees its variable again.
    #[inline(always)]
    fn bind(&mut self, id: ConditionId, filler: Option<Node>, rest: &[ConditionId]) -> Enough {
        self.partial.fillers[id] = filler;
        let Some(variable) = self.matcher.pattern[id].variable else {
            return self.go_on(rest);
        };
        let before = std::mem::replace(&mut self.partial.bindings[variable], filler);
        let enough = self.go_on(rest);
        self.partial.bindings[variable] = before;
        enough
    }
}
