//! What a learner has come to believe.

use std::collections::BTreeMap;

use crate::occam::engine::{CaseId, Database, Memory, RuleId, Theory, distinct};
use crate::occam::report::Revision;

/// Cheap to clone, and so to roll back.
#[derive(Clone)]
pub struct Knowledge {
    pub theory: Theory,
    pub memory: Memory,
    /// Each rule as it was given, or as its first example made it.
    pub(super) original: Theory,
    /// Each time that a case forced a rule to change, in order.
    pub(super) forced: Vec<Forced>,
}

#[derive(Clone, Copy)]
pub struct Forced {
    pub rule: RuleId,
    pub by: CaseId,
}

impl Knowledge {
    /// A theory as it is given, and an empty memory.
    pub(super) fn new(theory: &Theory) -> Self {
        Self {
            theory: theory.clone(),
            memory: Memory::default(),
            original: theory.clone(),
            forced: Vec::new(),
        }
    }

    /// How the rules differ from what they first were.
    pub fn revisions(&self, database: &Database) -> Vec<Revision> {
        let mut cases_for: BTreeMap<RuleId, Vec<CaseId>> = BTreeMap::new();
        for forced in &self.forced {
            cases_for.entry(forced.rule).or_default().push(forced.by);
        }
        let is_revised = |&rule: &RuleId| {
            !self.theory.is_untouched_since(&self.original, rule)
                && self.theory[rule] != self.original[rule]
        };
        let revision = |rule: RuleId| {
            let cases = distinct(cases_for.remove(&rule).unwrap_or_default());
            Revision::between(&self.original[rule], &self.theory[rule], &cases, database)
        };
        self.theory.ids().filter(is_revised).map(revision).collect()
    }
}
