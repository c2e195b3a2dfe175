//! How far a draft is from the rule as it was given.

use super::bits::Bits;
use super::column::listed;
use super::draft::{Check, Draft, Origin, must_always_hold};
use super::ground::Ground;
use super::prices::{self, Cost};
use crate::occam::engine::{ConditionId, Pattern, Test, Workspace};

impl Draft {
    /// What all its changes cost together.
    pub fn distance(&self, ground: &Ground) -> Cost {
        let given = &ground.theory[self.rule];
        let pattern = &given.pattern;
        let mut drops = 0;
        let of_ignoring = |&id: &ConditionId| {
            if pattern[id].negated {
                prices::EXCEPTION
            } else {
                prices::ANTECEDENT
            }
        };
        let mut cost: Cost = self.ignored.iter().map(of_ignoring).sum();
        for check in &self.checks {
            match check.origin {
                Origin::Given(id) if check.dropped => {
                    drops += usize::from(!self.lacks_parent(id, pattern))
                }
                Origin::Given(id) => {
                    cost += of_retesting(&pattern[id].test, &check.test, &ground.workspace);
                    if self.all_but > 0 && check.must && !must_always_hold(pattern, id) {
                        cost += prices::MUST;
                    }
                }
                Origin::Added { .. } => cost += of_adding(check, pattern, ground),
            }
        }
        if self.all_but != given.all_but {
            let by = self
                .all_but
                .abs_diff(given.all_but)
                .min(self.checks.len() as u32);
            cost += prices::TOLERANCE + prices::EACH_TOLERATED * by;
        }
        cost + prices::of_drops(drops)
    }

    /// What it costs on top if it lets more conditions fail, and so has come to accept these rows.
    pub fn looseness(&self, accepted: &Bits, ground: &Ground) -> Cost {
        /// Fewer negative cases than this say too little about how loose a rule is.
        const FEWEST_NEGATIVES: usize = 50;
        if self.all_but <= ground.theory[self.rule].all_but {
            return 0;
        }
        let positive = &ground.network.positive;
        let negatives = (ground.cases.len() - positive.count()).max(FEWEST_NEGATIVES);
        let taken = accepted.cases(positive.len()).without(positive).count();
        prices::LOOSENESS * taken as Cost / negatives as Cost
    }

    /// Whether the condition that one stands under has been dropped.
    pub fn lacks_parent(&self, id: ConditionId, pattern: &Pattern) -> bool {
        let parent = pattern[id]
            .parent()
            .filter(|&parent| !pattern[parent].is_top());
        let is_it = |check: &Check| check.dropped && check.given_id() == parent;
        parent.is_some() && self.checks.iter().any(is_it)
    }
}

fn of_retesting(given: &Test, now: &Test, workspace: &Workspace) -> Cost {
    if given == now {
        return 0;
    }
    let shut_out = |values: &Test, by: &Test| {
        let values = listed(values).iter();
        values
            .filter(|&&value| !workspace.passes(value, by))
            .count() as Cost
    };
    let left = shut_out(given, now);
    let joined = shut_out(now, given);
    match now {
        Test::Bound(..) => prices::BOUND,
        Test::Is(_) | Test::Any if left == 0 => prices::KIND,
        _ => (prices::VALUE * joined + prices::KIND * left).max(prices::KIND),
    }
}

/// Of rules that could take a condition equally well, the one that asks least gets it.
fn of_adding(check: &Check, pattern: &Pattern, ground: &Ground) -> Cost {
    let Origin::Added {
        anchor,
        column,
        is_negated,
    } = &check.origin
    else {
        return 0;
    };
    let test = match &check.test {
        Test::Is(_) => 0,
        Test::OneOf(values) => prices::NEW_VALUE * values.len().ilog2(),
        Test::Any if column.same_as.is_some() => 0,
        Test::Any | Test::Bound(..) => prices::NEW_BOUND,
    };
    ground.price_of_addition()
        + test
        + prices::NEW_FRAME * column.way.len() as Cost
        + prices::NEW_NEGATION * Cost::from(*is_negated)
        + prices::NOT_ON_A_PART * Cost::from(pattern[*anchor].is_top())
        + pattern.premises().len().min(20) as Cost
}
