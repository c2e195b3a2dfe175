//! A rule as the reviser is rewriting it: a list of checks, each with the rows that fail it.

use std::rc::Rc;

use super::bits::Bits;
use super::column::Column;
use super::ground::Ground;
use super::survey::Offer;
use crate::occam::engine::{ConditionId, Part, Pattern, RuleId, Test};

#[derive(Clone)]
pub struct Draft {
    pub rule: RuleId,
    /// The rule's own conditions in the order of matching, and then those that it has gained.
    pub checks: Vec<Check>,
    pub all_but: u32,
    /// The antecedents that it has dropped.
    pub ignored: Vec<ConditionId>,
}

/// One condition of a draft.
#[derive(Clone)]
pub struct Check {
    pub origin: Origin,
    pub test: Test,
    /// Whether it must hold, however many others may fail.
    pub must: bool,
    pub dropped: bool,
    pub fails: Rc<Bits>,
}

#[derive(Clone)]
pub enum Origin {
    Given(ConditionId),
    Added {
        anchor: ConditionId,
        column: Rc<Column>,
        is_negated: bool,
    },
}

impl Check {
    /// A condition just as it is in the theory.
    fn given(rule: RuleId, id: ConditionId, ground: &Ground) -> Self {
        let pattern = ground.pattern(rule);
        let unmet = ground.matches[rule].unmet.get(id);
        Self {
            origin: Origin::Given(id),
            test: pattern[id].test.clone(),
            must: must_always_hold(pattern, id),
            dropped: false,
            fails: unmet.cloned().unwrap_or_default().into(),
        }
    }

    pub fn added(anchor: ConditionId, offer: &Offer, must: bool) -> Self {
        Self {
            origin: Origin::Added {
                anchor,
                column: offer.column.clone(),
                is_negated: offer.is_negated,
            },
            test: offer.test.clone(),
            must,
            dropped: false,
            fails: offer.fails.clone(),
        }
    }

    pub fn given_id(&self) -> Option<ConditionId> {
        match self.origin {
            Origin::Given(id) => Some(id),
            Origin::Added { .. } => None,
        }
    }
}

/// Only plain conditions can make up for each other. One that others hang on would take them all
/// with it if it failed.
pub fn must_always_hold(pattern: &Pattern, id: ConditionId) -> bool {
    pattern[id].essential || pattern[id].is_choice() && !pattern[id].negated
}

/// Changing a draft. A check is named by its place.
impl Draft {
    /// The rule as it is in the theory.
    pub fn given(rule: RuleId, ground: &Ground) -> Self {
        let pattern = ground.pattern(rule);
        let is_check = |&&id: &&ConditionId| match pattern.part_of(id) {
            Part::Antecedent(_) => !pattern[id].is_top(),
            part => matches!(part, Part::Constraint(_)),
        };
        let ids = pattern.premises().iter().filter(is_check);
        Self {
            rule,
            checks: ids.map(|&id| Check::given(rule, id, ground)).collect(),
            all_but: ground.theory[rule].all_but,
            ignored: Vec::new(),
        }
    }

    pub fn tolerating(mut self, all_but: u32) -> Self {
        self.all_but = all_but;
        self
    }

    pub fn requiring(mut self, place: usize, must: bool) -> Self {
        self.checks[place].must = must;
        self
    }

    pub fn adding(mut self, check: Check) -> Self {
        if let Origin::Added { anchor, .. } = check.origin {
            let is_anchor = |own: &&mut Check| own.given_id() == Some(anchor);
            if let Some(anchor) = self.checks.iter_mut().find(is_anchor) {
                anchor.must = true;
            }
        }
        self.checks.push(check);
        self
    }

    /// Drops a check, and those under it.
    pub fn dropping(mut self, place: usize, ground: &Ground) -> Self {
        if self.checks[place].given_id().is_none() {
            self.checks.remove(place);
            return self;
        }
        for below in self.places_from(place, ground) {
            self.checks[below].dropped = true;
        }
        self
    }

    /// Makes a check of the rule's own, and those under it, as they were given.
    pub fn restoring(mut self, place: usize, ground: &Ground) -> Self {
        for below in self.places_from(place, ground) {
            if let Some(id) = self.checks[below].given_id() {
                self.checks[below] = Check::given(self.rule, id, ground);
            }
        }
        self
    }

    pub fn retesting(mut self, place: usize, test: Test, ground: &Ground) -> Self {
        if let Some(column) = self.column(place, ground) {
            self.checks[place].fails = column.failing(&test, false, &ground.workspace).into();
            self.checks[place].test = test;
            ground.count_work(ground.cases.len());
        }
        self
    }

    /// Drops an antecedent, or takes it back if it has been dropped.
    pub fn toggling(mut self, antecedent: ConditionId) -> Self {
        match self.ignored.iter().position(|&it| it == antecedent) {
            Some(place) => _ = self.ignored.remove(place),
            None => self.ignored.push(antecedent),
        }
        self
    }

    /// The place of a check of the rule's own, and the places of those under it.
    fn places_from(&self, place: usize, ground: &Ground) -> Vec<usize> {
        let pattern = ground.pattern(self.rule);
        let Some(top) = self.checks[place]
            .given_id()
            .filter(|&id| pattern[id].has_roles)
        else {
            return vec![place];
        };
        let is_under = |id| pattern.lineage(id).any(|above| above == top);
        let places = 0..self.checks.len();
        places
            .filter(|&it| self.checks[it].given_id().is_some_and(is_under))
            .collect()
    }
}

/// Asking about a draft.
impl Draft {
    /// The checks in force, with their places.
    pub fn active(&self) -> impl Iterator<Item = (usize, &Check)> {
        self.checks
            .iter()
            .enumerate()
            .filter(|(_, check)| !check.dropped)
    }

    /// How many of them could be among those that fail.
    pub fn optional_checks(&self) -> u32 {
        self.active().filter(|(_, check)| !check.must).count() as u32
    }

    /// The column that a check tests, if its test may be changed.
    pub fn column(&self, place: usize, ground: &Ground) -> Option<Rc<Column>> {
        match &self.checks[place].origin {
            Origin::Given(id) => ground.column(self.rule, *id).cloned(),
            Origin::Added {
                column, is_negated, ..
            } => (!is_negated && column.same_as.is_none()).then(|| column.clone()),
        }
    }

    /// Whether a check's test must stay a head, since other conditions hang on its filler.
    pub fn is_head(&self, place: usize, ground: &Ground) -> bool {
        let id = self.checks[place].given_id();
        id.is_some_and(|id| ground.pattern(self.rule)[id].is_choice())
    }

    pub fn can_drop(&self, place: usize, ground: &Ground) -> bool {
        let Some(id) = self.checks[place].given_id() else {
            return true;
        };
        let condition = &ground.pattern(self.rule)[id];
        let only_compares = condition.is_constraint() && condition.variable.is_none();
        let has_failed = self.checks[place].fails.has_any();
        has_failed && (!condition.essential || only_compares)
    }

    /// Whether an antecedent can go. It can't if other parts of the rule may refer to it.
    pub fn can_ignore(&self, antecedent: ConditionId, ground: &Ground) -> bool {
        let pattern = ground.pattern(self.rule);
        let mut premises = pattern.premises().iter();
        let binds =
            |&id: &ConditionId| pattern[id].variable.is_some() && pattern.top_of(id) == antecedent;
        let condition = &pattern[antecedent];
        !condition.protected && (condition.negated || !premises.any(binds))
    }

    /// The rows in which no more than `all_but` of its checks fail, and none that must hold.
    pub fn accepted(&self, all_but: u32, ground: &Ground) -> Bits {
        let present = &ground.matches[self.rule].present;
        let words = present.len();
        let all_but = all_but.min(self.checks.len() as u32) as usize;
        // For each number up to `all_but`, the rows in which no more than that have failed so far.
        let mut within = present.repeat(all_but + 1);
        for (_, check) in self.active() {
            for level in (0..=all_but).rev() {
                let (fewer, this) = within.split_at_mut(level * words);
                for (word, fails) in this.iter_mut().zip(check.fails.iter()) {
                    *word &= !fails;
                }
                if level > 0 && !check.must {
                    for (word, fewer) in this.iter_mut().zip(&fewer[(level - 1) * words..]) {
                        *word |= fewer;
                    }
                }
            }
        }
        ground.count_work(within.len() * self.checks.len());
        within.drain(..all_but * words);
        within.into()
    }

    /// Whether it is a rule worth having: it still asks something, some of the conditions that may
    /// fail must still hold, and each new condition has something to hang on.
    pub fn is_sound(&self, ground: &Ground) -> bool {
        let given = &ground.theory[self.rule];
        let pattern = &given.pattern;
        let is_kept = |id: &ConditionId| !self.ignored.contains(id);
        let is_live = |id: ConditionId| {
            let is_it = |check: &Check| check.dropped && check.given_id() == Some(id);
            is_kept(&pattern.top_of(id)) && !self.checks.iter().any(is_it)
        };
        let has_a_hold = |check: &Check| match &check.origin {
            Origin::Given(_) => true,
            Origin::Added { anchor, column, .. } => {
                let is_set = |own: &Check| {
                    own.given_id() == Some(*anchor) && matches!(own.test, Test::OneOf(_))
                };
                is_live(*anchor)
                    && column.same_as.is_none_or(is_live)
                    && !self.checks.iter().any(is_set)
            }
        };
        let linked = &ground.matches[self.rule].linked;
        let asked_nothing = self.checks.is_empty() && linked.is_empty();
        let is_in_force = |(_, check): (usize, &Check)| check.given_id().is_none_or(is_live);
        let asks = self.active().any(is_in_force) || linked.iter().any(is_kept);
        let has_antecedent =
            pattern.antecedents().any(|id| is_kept(&id)) || pattern.antecedents().next().is_none();
        let counts = self.all_but == 0 || self.all_but < self.optional_checks();
        (asks || asked_nothing) && has_antecedent && counts && self.checks.iter().all(has_a_hold)
    }
}
