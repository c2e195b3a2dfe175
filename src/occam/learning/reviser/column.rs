//! What fills one role in each of a rule's rows, and the tests that could be made of it.

use std::collections::BTreeMap;

use super::bits::Bits;
use crate::occam::engine::{ConditionId, Node, Test, Workspace, distinct};
use crate::occam::notation::Comparison;

/// A role with more values than this is tried with only its first few.
const MAX_VALUES: usize = 32;
/// The most values that a set may list and still be easy to read.
const MAX_SET: usize = 8;
/// A bound is tried at so many numbers spread over the cases, and as many around its own.
const CUTS: usize = 24;

/// Something in one of a rule's rows.
#[derive(Clone, Copy)]
pub struct Entry {
    pub row: usize,
    pub node: Node,
}

/// A role, and the head of its filler.
#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    pub role: Node,
    pub head: Node,
}

pub struct Column {
    /// The way from something that the rule speaks of down to what has the role.
    pub way: Vec<Step>,
    pub role: Node,
    /// If set, it has only the fillers that also fill this condition of the rule.
    pub same_as: Option<ConditionId>,
    /// The rows in which a condition on it is asked at all.
    pub asked: Bits,
    /// The rows that have each value. A frame counts as its head.
    values: BTreeMap<Node, Vec<usize>>,
    /// The heads of the values that are no numbers.
    heads: Vec<Node>,
    /// The values that are numbers, from the least.
    numbers: Vec<f64>,
    holds_frames: bool,
}

impl Column {
    pub fn new(role: Node, asked: Bits, fillers: &[Entry], workspace: &Workspace) -> Self {
        let database = &workspace.database;
        let mut values: BTreeMap<Node, Vec<usize>> = BTreeMap::new();
        for &Entry { row, node } in fillers {
            let is_party = database.is_party(node);
            let value = if is_party { node } else { workspace.head(node) };
            values.entry(value).or_default().push(row);
        }
        let words = values
            .keys()
            .filter(|&&it| database.as_number(it).is_none());
        let heads = distinct(words.map(|&value| workspace.head(value)));
        let mut numbers: Vec<f64> = values
            .keys()
            .filter_map(|&it| database.as_number(it))
            .collect();
        numbers.sort_unstable_by(f64::total_cmp);
        Self {
            way: Vec::new(),
            role,
            same_as: None,
            asked,
            values,
            heads: heads.into_iter().take(MAX_VALUES).collect(),
            numbers,
            holds_frames: fillers.iter().any(|entry| database.is_frame(entry.node)),
        }
    }

    /// The rows in which no filler passes a test, or if it is negated, in which some filler does.
    pub fn failing(&self, test: &Test, is_negated: bool, workspace: &Workspace) -> Bits {
        let mut passing = Bits::none(self.asked.len());
        for (&value, rows) in &self.values {
            if workspace.passes(value, test) {
                for &row in rows {
                    passing.insert(row);
                }
            }
        }
        if is_negated {
            passing
        } else {
            self.asked.without(&passing)
        }
    }

    pub fn values_in(&self, row: usize) -> impl Iterator<Item = Node> {
        let values = self.values.iter();
        let in_row = values.filter(move |(_, rows)| rows.binary_search(&row).is_ok());
        in_row.map(|(&value, _)| value)
    }

    /// How many plain questions can be asked of it.
    pub fn choices(&self) -> usize {
        self.heads.len() + self.numbers.len().min(CUTS)
    }

    /// The tests for a new condition: each value and kind, all values but one, and bounds that
    /// just shut out some number, the loosest first.
    pub fn new_tests(&self, workspace: &Workspace) -> Vec<Test> {
        let mut tests = Vec::new();
        if self.same_as.is_none() {
            tests.extend(self.kinds(workspace).into_iter().map(Test::Is));
            tests.extend(self.sets_without_one(&self.heads));
            let cuts = self.cuts();
            tests.extend(cuts.iter().map(|&cut| Test::Bound(Comparison::Over, cut)));
            tests.extend(
                cuts.iter()
                    .rev()
                    .map(|&cut| Test::Bound(Comparison::Under, cut)),
            );
        }
        tests.push(Test::Any);
        tests
    }

    /// Whether having no filler that passes a test is just the same as having one that doesn't.
    pub fn has_plain_opposite(&self, test: &Test, workspace: &Workspace) -> bool {
        let mut having_another = Bits::none(self.asked.len());
        let others = self.values.iter();
        for (_, rows) in others.filter(|&(&value, _)| !workspace.passes(value, test)) {
            for &row in rows {
                having_another.insert(row);
            }
        }
        !self.holds_frames && having_another == self.failing(test, false, workspace)
    }

    /// The tests that are one step wider or narrower than `test`, the nearest first. One that
    /// other conditions hang on must stay a head, and can't become a set.
    pub fn tests_near(&self, test: &Test, is_head: bool, workspace: &Workspace) -> Vec<Test> {
        if let Test::Bound(comparison, bound) = *test {
            let cuts = self.cuts_around(bound).into_iter();
            return cuts
                .map(|cut| moved_bound(comparison, bound, cut))
                .collect();
        }
        let database = &workspace.database;
        let listed = listed(test);
        if listed.iter().any(|&value| database.is_frame(value)) {
            return Vec::new();
        }
        let (inside, outside): (Vec<Node>, Vec<Node>) = self
            .heads
            .iter()
            .partition(|&&head| workspace.passes(head, test));
        let is_wider = |&kind: &Node| listed.iter().all(|&value| database.is_a(value, kind));
        let is_narrower = |&kind: &Node| workspace.passes(kind, test);
        let kinds = self.kinds(workspace).into_iter();
        let kinds = kinds.filter(|kind| is_wider(kind) || is_narrower(kind));
        let mut tests: Vec<Test> = kinds.map(Test::Is).collect();
        if is_head {
            tests.push(Test::Any);
        } else {
            let wider = outside
                .iter()
                .filter_map(|&head| self.with_one_more(test, head, workspace));
            tests.extend(wider);
            tests.extend(self.sets_without_one(if listed.len() > 1 { listed } else { &inside }));
        }
        tests.retain(|near| near != test);
        tests
    }

    /// The narrowest test that takes all that `test` does, and what one row has as well.
    pub fn widened_for(
        &self,
        test: &Test,
        row: usize,
        is_head: bool,
        workspace: &Workspace,
    ) -> Option<Test> {
        let database = &workspace.database;
        let values: Vec<Node> = self.values_in(row).collect();
        if let Test::Bound(comparison, bound) = *test {
            let numbers = values.iter().filter_map(|&value| database.as_number(value));
            let is_nearer = |a: &f64, b: &f64| (a - bound).abs().total_cmp(&(b - bound).abs());
            return Some(moved_bound(comparison, bound, numbers.min_by(is_nearer)?));
        }
        if let &[value] = listed(test) {
            let takes_it = |kind: &Test| values.iter().any(|&it| workspace.passes(it, kind));
            if let Some(kind) = database.kinds_from(value).map(Test::Is).find(takes_it) {
                return Some(kind);
            }
        }
        let &value = values.first()?;
        if is_head {
            return Some(Test::Any);
        }
        self.with_one_more(test, value, workspace)
    }

    /// The heads, and each kind above them.
    fn kinds(&self, workspace: &Workspace) -> Vec<Node> {
        let heads = self.heads.iter();
        distinct(heads.flat_map(|&head| workspace.database.kinds_from(head)))
    }

    /// `None` if the set would be no condition at all, since the role never has another value.
    fn with_one_more(&self, test: &Test, value: Node, workspace: &Workspace) -> Option<Test> {
        let database = &workspace.database;
        let values = [listed(test), &[value]].concat();
        let is_plain = !self.holds_frames && values.iter().all(|&it| !database.is_frame(it));
        let test = Test::OneOf(values.into());
        let mut seen = database.values(self.role).iter();
        (is_plain && seen.any(|&value| !workspace.passes(value, &test))).then_some(test)
    }

    fn sets_without_one(&self, values: &[Node]) -> Vec<Test> {
        if self.holds_frames || !(3..=MAX_SET + 1).contains(&values.len()) {
            return Vec::new();
        }
        let without = |&left_out: &Node| {
            let rest = values.iter().filter(|&&value| value != left_out);
            Test::OneOf(rest.copied().collect())
        };
        values.iter().map(without).collect()
    }

    fn cuts(&self) -> Vec<f64> {
        let gap = self.numbers.len().div_ceil(CUTS).max(1);
        self.numbers.iter().copied().step_by(gap).collect()
    }

    /// The numbers next to a bound, going outwards, and then the cuts that lie further off.
    fn cuts_around(&self, bound: f64) -> Vec<f64> {
        let (below, above) = self
            .numbers
            .split_at(self.numbers.partition_point(|&it| it < bound));
        let mut near: Vec<f64> = below.iter().rev().take(CUTS / 2).copied().collect();
        near.extend(above.iter().take(CUTS / 2));
        let mut further = self.cuts();
        further.retain(|cut| !near.contains(cut));
        [near, further].concat()
    }
}

/// The values that a test names.
pub fn listed(test: &Test) -> &[Node] {
    match test {
        Test::Is(value) => std::slice::from_ref(value),
        Test::OneOf(values) => values,
        Test::Any | Test::Bound(..) => &[],
    }
}

/// The bound that just takes in a number that it shut out, or just shuts out one that it took in.
fn moved_bound(comparison: Comparison, bound: f64, number: f64) -> Test {
    let is_upper = matches!(comparison, Comparison::AtMost | Comparison::Under);
    let comparison = match (is_upper, comparison.holds(number, bound)) {
        (true, true) => Comparison::Under,
        (true, false) => Comparison::AtMost,
        (false, true) => Comparison::Over,
        (false, false) => Comparison::AtLeast,
    };
    Test::Bound(comparison, number)
}
