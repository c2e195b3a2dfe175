//! Negated antecedents, which are settled when a derivation's turn comes. By then the rules of
//! lower strata have concluded all that they can.

use std::cmp::Reverse;

use super::{Chaining, Mode, UpToNewest, Waiting};
use crate::occam::engine::condition::Part;
use crate::occam::engine::ids::{ConditionId, FactId};
use crate::occam::engine::limit::Limit;
use crate::occam::engine::matcher::{Match, Matcher, Tolerance};
use crate::occam::engine::pattern::Pattern;

impl Chaining<'_> {
    /// The facts so far that meet a negated antecedent, given a match of the rest of its pattern.
    pub fn refuting_facts(
        &self,
        pattern: &Pattern,
        negated: ConditionId,
        found: &Match,
    ) -> Result<Vec<FactId>, Limit> {
        let facts = &self.graph().facts;
        let matcher = Matcher {
            workspace: self.workspace(),
            pattern,
            order: &[],
            facts: &UpToNewest {
                facts,
                newest: facts.last_idx(),
                part: Part::Case,
            },
            tolerance: Tolerance::NONE,
        };
        let mut refuting = Vec::new();
        matcher.refute(negated, &mut found.clone(), &mut |refutation| {
            refuting.extend(facts.position(|fact| Some(fact.frame) == refutation.fillers[negated]));
            false
        })?;
        refuting.dedup();
        Ok(refuting)
    }

    /// Whether a derivation may be concluded now. A lenient chaining notes a negated antecedent
    /// that fails as unmet, and puts the derivation back to wait at its higher cost.
    #[inline]
    pub(super) fn negations_allow(&mut self, waiting: Waiting) -> Result<bool, Limit> {
        let derivation = &self.graph().derivations[waiting.derivation];
        let pattern = &self.theory[derivation.rule].pattern;
        for negated in pattern.negated_antecedents() {
            if derivation.found.unmet.contains(&negated) {
                continue;
            }
            let refuting = self.refuting_facts(pattern, negated, &derivation.found)?;
            if refuting.iter().any(|&it| self.graph().facts[it].cost == 0) {
                if matches!(self.mode, Mode::Lenient(_)) {
                    self.postpone(waiting, negated);
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn postpone(&mut self, waiting: Waiting, unmet: ConditionId) {
        let cost = waiting.cost.saturating_add(1);
        let derivation = &mut self.explainer.graph.derivations[waiting.derivation];
        derivation.found.unmet.push(unmet);
        derivation.cost = cost;
        let postponed = Waiting { cost, ..waiting };
        self.explainer.agenda.push(Reverse(postponed));
    }
}
