//! One schema, and the ways in which it is matched against a case.
//!
//! Its premises are its predictive indices, and its conclusions are its explanatory ones. To follow
//! either kind is to match that half of the schema alone.

use std::sync::Arc;

use super::case::CompiledCase;
use super::condition::{Part, Place};
use super::database::Database;
use super::explainer::{Chaining, Explainer, Mode};
use super::generalize::{Detail, Justification, generalize};
use super::ids::{CaseId, ConditionId, FactId, RuleId};
use super::limit::Limit;
use super::matcher::{Match, Matcher, Tolerance};
use super::pattern::Pattern;
use super::proof::Proof;
use super::theory::Theory;
use super::workspace::Workspace;

/// The most ways in which one schema may apply to one case.
const MAX_PREDICTIONS: usize = 1_000;

/// A schema as memory holds it. Which rule is behind each feature is rederived when it is needed.
pub struct StoredSchema {
    /// From 1, in the order of learning.
    pub number: u32,
    pub pattern: Pattern,
    pub proof: Arc<Proof>,
    /// If it denies something that rules may conclude, the theory by which to settle that.
    theory: Option<Theory>,
}

/// A predicted role that a schema speaks of.
#[derive(Clone, Copy)]
pub struct PredictedRole {
    /// Its place among the domain's predicted roles.
    pub role: usize,
    pub condition: ConditionId,
}

impl StoredSchema {
    pub(super) fn new(
        number: u32,
        proof: Arc<Proof>,
        theory: &Theory,
        database: &Database,
    ) -> Result<Self, Limit> {
        let pattern = generalize(&proof, theory, database, Detail::Pattern)?.pattern;
        let denies = pattern.negated_antecedents().next().is_some();
        Ok(Self {
            number,
            pattern,
            proof,
            theory: denies.then(|| theory.clone()),
        })
    }

    /// Whether a change to these rules may change what it predicts.
    pub(super) fn depends_on(&self, rules: &[RuleId]) -> bool {
        let mut uses = self.proof.uses.iter();
        self.theory.is_some() || uses.any(|used| rules.contains(&used.rule))
    }

    /// Generalizes the explanation that ends in `goal` into schema `number`. Each of its
    /// conclusions agrees with the case, but it is no explanation unless each new party is also
    /// the same one in them all, which only the schema shows.
    pub fn from_goal(
        chaining: &mut Chaining,
        goal: FactId,
        case: CaseId,
        number: u32,
    ) -> Result<Option<Self>, Limit> {
        let database = &chaining.workspace().database;
        let proof = Proof::new(chaining.graph(), goal, case, database.predicted.len());
        let schema = Self::new(number, Arc::new(proof), chaining.theory, database)?;
        let explains = schema.covers(chaining.explainer, chaining.case)?;
        Ok(explains.then_some(schema))
    }

    /// Explains the schema again, this time recording the rules behind each feature.
    pub fn rederive(&self, theory: &Theory, database: &Database) -> Result<Justification, Limit> {
        generalize(&self.proof, theory, database, Detail::Dependencies)
    }

    /// The predicted roles that it speaks of, the outcome last.
    pub fn predicted(&self) -> impl Iterator<Item = PredictedRole> {
        self.pattern
            .conclusions()
            .iter()
            .filter_map(|&id| match self.pattern[id].place {
                Place::Top(Part::Conclusion(role)) => Some(PredictedRole {
                    role: role.into(),
                    condition: id,
                }),
                _ => None,
            })
    }

    /// Whether it predicts all that happened.
    pub(super) fn covers(
        &self,
        explainer: &mut Explainer,
        case: &CompiledCase,
    ) -> Result<bool, Limit> {
        let everything = self.pattern.order();
        if !self.speaks_of_all(case) || !self.search(explainer, case, everything, |_| true)? {
            return Ok(false);
        }
        let is_stated = |predicted: PredictedRole| case.observed[predicted.role].is_some();
        if self.predicted().all(is_stated) {
            return Ok(true);
        }
        // A role that the case leaves out may describe a new party that a stated one refers to,
        // and only the whole prediction has that description.
        for prediction in self.predictions(explainer, case)? {
            if self.came_true(&prediction, case, &explainer.workspace)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn came_true(
        &self,
        prediction: &Match,
        case: &CompiledCase,
        workspace: &Workspace,
    ) -> Result<bool, Limit> {
        for PredictedRole { role, condition } in self.predicted() {
            if let Some(predicted) = prediction.fillers[condition]
                && let Some(observed) = case.observed[role]
                && !workspace.agrees(predicted, observed)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether it is under the case's general node and ends as the case did, however it begins.
    pub(super) fn ends_like(
        &self,
        explainer: &mut Explainer,
        case: &CompiledCase,
    ) -> Result<bool, Limit> {
        let general_node = &self.pattern[Pattern::ROOT].test;
        Ok(explainer.workspace.passes(case.root, general_node)
            && self.speaks_of_all(case)
            && self.search(explainer, case, self.pattern.conclusions(), |_| true)?)
    }

    /// Each way in which it applies to the known roles, with its conclusions asserted.
    pub fn predictions(
        &self,
        explainer: &mut Explainer,
        case: &CompiledCase,
    ) -> Result<Vec<Match>, Limit> {
        let mut predictions = Vec::new();
        let are_too_many = self.search(explainer, case, self.pattern.premises(), |found| {
            predictions.push(found.clone());
            predictions.len() > MAX_PREDICTIONS
        })?;
        if are_too_many {
            return Err(Limit::Steps);
        }
        for prediction in &mut predictions {
            prediction.conclude(&self.pattern, &mut explainer.workspace);
        }
        Ok(predictions)
    }

    /// The match with the case that has the fewest differences. `None` under another general node.
    pub fn compare(
        &self,
        workspace: &Workspace,
        case: &CompiledCase,
    ) -> Result<Option<Match>, Limit> {
        let matcher = Matcher {
            workspace,
            pattern: &self.pattern,
            order: self.pattern.order(),
            facts: case,
            tolerance: Tolerance::Any,
        };
        matcher.closest()
    }

    /// Whether it says something of each predicted role that the case states.
    fn speaks_of_all(&self, case: &CompiledCase) -> bool {
        case.stated_roles()
            .all(|role| self.proof.accounts[role].is_some())
    }

    /// Searches for exact matches of some of its conditions, as [`Matcher::search`] does.
    #[inline]
    fn search(
        &self,
        explainer: &mut Explainer,
        case: &CompiledCase,
        order: &[ConditionId],
        mut found: impl FnMut(&Match) -> bool,
    ) -> Result<bool, Limit> {
        let matcher = Matcher {
            workspace: &explainer.workspace,
            pattern: &self.pattern,
            order,
            facts: case,
            tolerance: Tolerance::NONE,
        };
        explainer.scratch.reset(&self.pattern);
        let asks_for_premises = order.contains(&Pattern::ROOT);
        let Some(theory) = self.theory.as_ref().filter(|_| asks_for_premises) else {
            return matcher.search(&mut explainer.scratch, found);
        };
        let mut is_refuted = Ok(false);
        let enough = matcher.search(&mut explainer.scratch, |candidate| {
            is_refuted = self.is_refuted(candidate, matcher.workspace, theory, case);
            is_refuted.map_or(true, |is_refuted| !is_refuted && found(candidate))
        });
        is_refuted.and(enough)
    }

    /// Whether the rules conclude something that it denies. They are chained apart, so that the
    /// conclusions in `workspace` stay as they are.
    fn is_refuted(
        &self,
        found: &Match,
        workspace: &Workspace,
        theory: &Theory,
        case: &CompiledCase,
    ) -> Result<bool, Limit> {
        let mut explainer = Explainer::new(workspace.database.clone());
        let mut chaining = explainer.chain(theory, case, Mode::Strict);
        while chaining.next_fact()?.is_some() {}
        let mut found = found.clone();
        for node in found.bindings.iter_mut().flatten() {
            if let Some(number) = workspace.as_number(*node) {
                *node = chaining.workspace().number(number);
            }
        }
        for negated in self.pattern.negated_antecedents() {
            let refuting = chaining.refuting_facts(&self.pattern, negated, &found)?;
            if !refuting.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
