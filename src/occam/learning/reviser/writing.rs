//! From a draft back to a rule that the engine can chain.

use super::draft::{Check, Draft, Origin, must_always_hold};
use crate::occam::engine::{CompiledRule, ConditionId, Pattern, Place, Test, Variable, VariableId};
use crate::occam::notation::Mark;

impl Draft {
    /// Makes its changes to the rule that it is a draft of.
    pub fn write(&self, rule: &mut CompiledRule) {
        let has_become_tolerant = self.all_but > rule.all_but;
        rule.all_but = self.all_but;
        let pattern = &mut rule.pattern;
        for &antecedent in &self.ignored {
            pattern[antecedent].dropped = true;
        }
        for check in &self.checks {
            let id = check.given_id().unwrap_or_else(|| add(check, pattern));
            let needs_mark = match check.origin {
                Origin::Given(_) if pattern[id].essential => false,
                Origin::Given(_) => has_become_tolerant || !must_always_hold(pattern, id),
                Origin::Added { .. } => true,
            };
            if self.all_but > 0 && check.must && needs_mark && !check.dropped {
                pattern[id].mark = Mark::Kept;
            }
            pattern[id].test = check.test.clone();
            pattern[id].dropped = check.dropped;
        }
    }
}

/// Adds a new condition, with the frames on the way to it.
fn add(check: &Check, pattern: &mut Pattern) -> ConditionId {
    let Origin::Added {
        anchor,
        column,
        is_negated,
    } = &check.origin
    else {
        unreachable!("only an added check lacks a condition")
    };
    let mut parent = *anchor;
    for step in &column.way {
        let role = step.role;
        parent = pattern.add(Place::Role { parent, role }, Test::Is(step.head));
    }
    let role = column.role;
    let id = pattern.add(Place::Role { parent, role }, Test::Any);
    pattern[id].negated = *is_negated;
    pattern[id].variable = column.same_as.map(|other| variable_of(other, pattern));
    id
}

/// A condition's variable. If it has none, it gets one that is named for its role.
fn variable_of(id: ConditionId, pattern: &mut Pattern) -> VariableId {
    let variable = pattern[id].variable.unwrap_or_else(|| {
        let name = pattern[id].name();
        pattern.variables.push(Variable::new(name, false))
    });
    pattern[id].variable = Some(variable);
    variable
}
