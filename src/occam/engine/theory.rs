//! The domain theory, compiled and indexed.

use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

use index_vec::IndexVec;

use super::database::Database;
use super::graph::Node;
use super::ids::RuleId;
use super::rule::CompiledRule;
use super::triggers::{self, SameHead, Triggers};
use crate::occam::document::Lab;
use crate::occam::notation::Mark;

/// Cheap to clone: a revision copies only the rules that it changes.
#[derive(Clone, Default)]
pub struct Theory {
    rules: IndexVec<RuleId, Arc<CompiledRule>>,
    triggers: Arc<Triggers>,
    /// The heads of the consequents, which no revision changes.
    concluded_heads: Arc<BTreeSet<Node>>,
}

/// Compiles a checked lab.
pub fn compile(lab: &Lab) -> (Database, Theory) {
    let mut database = Database::new(lab);
    let mut theory = Theory::default();
    let strata = lab.strata().expect("the lab has been checked");
    for (rule, stratum) in lab.rules.iter().zip(strata) {
        theory.add(CompiledRule::new(rule, stratum, &mut database));
    }
    for case in &lab.cases {
        database.add_case(case);
    }
    database.set_outcome_heads(outcome_heads(&database, &theory));
    (database, theory)
}

/// The heads of the cases' outcomes. Until a positive case shows one, every head that a rule
/// concludes and none takes up.
fn outcome_heads(database: &Database, theory: &Theory) -> Vec<Node> {
    let positive = database.cases.iter().filter(|case| !case.negative);
    let outcomes = positive.filter_map(|case| case.outcome());
    let mut heads: Vec<Node> = outcomes
        .map(|outcome| database.graph.head(outcome))
        .collect();
    if heads.is_empty() {
        let concluded = theory.concluded_heads.iter();
        heads.extend(concluded.filter(|&&head| !theory.takes_up(head)));
    }
    heads.extend(database.default);
    heads
}

impl Index<RuleId> for Theory {
    type Output = CompiledRule;

    #[inline]
    fn index(&self, id: RuleId) -> &CompiledRule {
        &self.rules[id]
    }
}

impl Theory {
    pub fn ids(&self) -> impl ExactSizeIterator<Item = RuleId> + use<> {
        self.rules.indices()
    }

    pub fn named(&self, name: &str) -> Option<RuleId> {
        self.rules.position(|rule| rule.name == name)
    }

    pub fn names(&self, rules: &[RuleId]) -> Vec<String> {
        rules.iter().map(|&id| self[id].name.clone()).collect()
    }

    /// The antecedents that have this very head.
    #[inline]
    pub fn triggered_by(&self, head: Node) -> Option<&SameHead> {
        self.triggers.with_head(head)
    }

    /// Whether some rule concludes a frame with this very head.
    pub fn concludes(&self, head: Node) -> bool {
        self.concluded_heads.contains(&head)
    }

    /// Whether some antecedent, negated or not, has this very head.
    fn takes_up(&self, head: Node) -> bool {
        let denies_it = |rule: &Arc<CompiledRule>| {
            let mut negated = rule.pattern.negated_antecedents();
            negated.any(|id| rule.pattern[id].test.head() == head)
        };
        self.triggered_by(head).is_some() || self.rules.iter().any(denies_it)
    }

    /// Whether a rule has gone unrevised since this theory was cloned from `earlier`.
    pub fn is_untouched_since(&self, earlier: &Self, rule: RuleId) -> bool {
        Arc::ptr_eq(&self.rules[rule], &earlier.rules[rule])
    }

    pub fn add(&mut self, rule: CompiledRule) {
        let head = rule.pattern[rule.consequent()].test.head();
        Arc::make_mut(&mut self.concluded_heads).insert(head);
        Arc::make_mut(&mut self.triggers).set(self.rules.next_idx(), &rule.pattern);
        self.rules.push(Arc::new(rule));
    }

    /// Takes one rule as another version of this theory has it.
    pub fn take_rule(&mut self, id: RuleId, other: &Self) {
        self.revise(id, |rule| rule.clone_from(&other[id]));
        self.rules[id] = other.rules[id].clone();
    }

    /// Changes the conditions of one rule, and keeps the index in step.
    pub fn revise(&mut self, id: RuleId, change: impl FnOnce(&mut CompiledRule)) {
        let rule = Arc::make_mut(&mut self.rules[id]);
        let old_keys = triggers::keys(&rule.pattern);
        change(rule);
        rule.pattern.arrange();
        if triggers::keys(&rule.pattern) != old_keys {
            Arc::make_mut(&mut self.triggers).set(id, &rule.pattern);
        }
    }

    /// The theory without the conditions that are marked as faults.
    pub fn without_faults(&self) -> Self {
        let mut theory = self.clone();
        for id in self.ids() {
            let mut conditions = self[id].pattern.conditions.iter();
            if conditions.any(|condition| condition.mark == Mark::Fault) {
                theory.revise(id, |rule| {
                    for condition in &mut rule.pattern.conditions {
                        condition.dropped |= condition.mark == Mark::Fault;
                    }
                });
            }
        }
        theory
    }
}
