//! Finds short rules that say exactly what a written table says.
//!
//! The concept's values are taken in turn. Each gets rules that are as wide as they can be without
//! reaching a cell that is still to be given another value, and the last gets `otherwise`.

use super::cells::{Cells, Slices};
use super::{MAX_WRITTEN_CELLS, hold};
use crate::networks::outline::in_quotes;
use crate::networks::{Id, Target, Values};

/// Nobody would read more rules than this.
const MAX_DERIVED: usize = 1_000;
/// The search for rules also stops when their number times the table's cells passes this.
const MAX_WORK: usize = 4_000_000;

/// Rules for a concept's written table. None if it has none, or one too irregular for a few rules.
pub fn derive(target: &Target, concept: Id) -> Option<String> {
    let table = target[concept].table.as_deref();
    let table = table.filter(|table| table.len() <= MAX_WRITTEN_CELLS)?;
    let slices = Slices::new(target, concept);
    let lists = orders(table).into_iter();
    let lists = lists.filter_map(|order| DecisionList::find(&slices, table, &order));
    let list = lists.min_by_key(DecisionList::tests)?;
    // Names go in quotation marks only if they would be misread without.
    let written = |is_quoted| {
        Writer {
            target,
            concept,
            is_quoted,
        }
        .list(&list)
    };
    let mut texts = [false, true].into_iter().map(written);
    texts.find(|text| hold(target, concept, text))
}

/// Orders in which to take the values that a table holds: downward, the rarest first, and upward.
fn orders(table: &[u8]) -> [Vec<u8>; 3] {
    let mut counts = [0; 256];
    for &value in table {
        counts[usize::from(value)] += 1;
    }
    let count = |value: u8| counts[usize::from(value)];
    let upward: Vec<u8> = (0..=u8::MAX).filter(|&value| count(value) > 0).collect();
    let downward: Vec<u8> = upward.iter().rev().copied().collect();
    let mut by_rarity = Vec::new();
    for &value in &downward {
        let place = by_rarity.partition_point(|&other| count(other) <= count(value));
        by_rarity.insert(place, value);
    }
    [downward, by_rarity, upward]
}

struct DecisionList {
    rules: Vec<Rule>,
    otherwise: u8,
}

struct Rule {
    output: u8,
    tests: Vec<Test>,
    cells: Cells,
}

/// The child at this place has one of these values.
struct Test {
    child: usize,
    values: Vec<u8>,
}

impl DecisionList {
    fn find(slices: &Slices, table: &[u8], order: &[u8]) -> Option<Self> {
        let (&otherwise, outputs) = order.split_last()?;
        let most = MAX_DERIVED.min(MAX_WORK / table.len());
        let mut rules = Vec::new();
        let mut forbidden = slices.all.clone();
        for &output in outputs {
            let mut wanted = Cells::none(table.len());
            for cell in (0..table.len()).filter(|&cell| table[cell] == output) {
                wanted.insert(cell);
            }
            forbidden.remove(&wanted);
            let mut found: Vec<Rule> = Vec::new();
            let mut left = wanted.clone();
            while let Some(cell) = left.first() {
                if rules.len() + found.len() == most {
                    return None;
                }
                let rule = Rule::widest(slices, output, cell, &forbidden);
                left.remove(&rule.cells);
                // Short rules come first, in the order of the children that they test.
                let place = found.partition_point(|other| other.rank() <= rule.rank());
                found.insert(place, rule);
            }
            rules.extend(without_needless(slices, found, wanted));
        }
        Some(Self { rules, otherwise })
    }

    fn tests(&self) -> usize {
        self.rules.iter().map(|rule| rule.tests.len()).sum()
    }
}

/// Drops the rules whose `wanted` cells are all covered by the others.
fn without_needless(slices: &Slices, mut rules: Vec<Rule>, wanted: Cells) -> Vec<Rule> {
    // What is left to cover before each rule, and after the last.
    let mut left = vec![wanted];
    for rule in &rules {
        let mut rest = left[left.len() - 1].clone();
        rest.remove(&rule.cells);
        left.push(rest);
    }
    let mut covered_later = Cells::none(slices.count);
    for place in (0..rules.len()).rev() {
        left[place].remove(&covered_later);
        if left[place].meets(&rules[place].cells) {
            covered_later.add(&rules[place].cells);
        } else {
            rules.remove(place);
        }
    }
    rules
}

impl Rule {
    fn rank(&self) -> (usize, Option<usize>) {
        (self.tests.len(), self.tests.first().map(|test| test.child))
    }

    /// A rule for one cell, widened until any wider would reach a forbidden one.
    fn widest(slices: &Slices, output: u8, cell: usize, forbidden: &Cells) -> Self {
        let mut tests = Vec::new();
        for (child, by_value) in slices.by_value.iter().enumerate() {
            let value = by_value.iter().position(|slice| slice.contains(cell));
            let values = vec![value.unwrap_or(0) as u8];
            if by_value.len() > 1 {
                tests.push(Test { child, values });
            }
        }
        // Dropping a whole test shortens a rule more than widening one, so that is tried first.
        for place in (0..tests.len()).rev() {
            let test = tests.remove(place);
            if passing(slices, &tests).meets(forbidden) {
                tests.insert(place, test);
            }
        }
        for place in 0..tests.len() {
            let child = tests.remove(place).child;
            let mut at_risk = passing(slices, &tests);
            at_risk.keep_only(forbidden);
            let by_value = (0..).zip(&slices.by_value[child]);
            let safe = by_value.filter(|(_, slice)| !slice.meets(&at_risk));
            let values = safe.map(|(value, _)| value).collect();
            tests.insert(place, Test { child, values });
        }
        Self {
            output,
            cells: passing(slices, &tests),
            tests,
        }
    }
}

/// The cells that pass every one of some tests.
fn passing(slices: &Slices, tests: &[Test]) -> Cells {
    let mut cells = slices.all.clone();
    for test in tests {
        cells.keep_only(&slices.with_any(test.child, &test.values));
    }
    cells
}

struct Writer<'a> {
    target: &'a Target,
    concept: Id,
    /// Quotes every name, and uses the fewest words that a name could be mistaken for.
    is_quoted: bool,
}

impl Writer<'_> {
    fn list(&self, list: &DecisionList) -> String {
        let outputs = &self.target[self.concept].values;
        // Rules of one test each that give the same value share a line.
        let share_a_line = |one: &Rule, next: &Rule| {
            one.output == next.output && one.tests.len() == 1 && next.tests.len() == 1
        };
        let mut lines = Vec::new();
        for rules in list.rules.chunk_by(share_a_line) {
            let conditions: Vec<String> = rules.iter().map(|rule| self.condition(rule)).collect();
            let output = self.name(&outputs.name(rules[0].output));
            lines.push(format!("{output} if {}", conditions.join(" or ")));
        }
        let rest = self.name(&outputs.name(list.otherwise));
        let word = if lines.is_empty() {
            "always"
        } else {
            "otherwise"
        };
        lines.push(if self.is_quoted {
            format!("{rest} {word}")
        } else {
            format!("{word} {rest}")
        });
        lines.join("\n")
    }

    fn condition(&self, rule: &Rule) -> String {
        let tests: Vec<String> = rule.tests.iter().map(|test| self.test(test)).collect();
        tests.join(" and ")
    }

    fn test(&self, test: &Test) -> String {
        let child = &self.target[self.target[self.concept].children[test.child]];
        let values = self.values(&child.values, &test.values);
        format!("{} is {values}", self.name(&child.name))
    }

    fn values(&self, all: &Values, chosen: &[u8]) -> String {
        let others: Vec<u8> = all.all().filter(|value| !chosen.contains(value)).collect();
        if chosen.len() > 1 && !self.is_quoted {
            if let [only] = others[..] {
                return format!("not {}", all.name(only));
            }
            // Named values may be listed in any order, so only numbers are compared.
            if let Values::Counted(_) = all {
                let least = chosen[0];
                let most = chosen[chosen.len() - 1];
                if others.iter().all(|&other| other < least) {
                    return format!("at least {least}");
                }
                if others.iter().all(|&other| other > most) {
                    return format!("at most {most}");
                }
            }
        }
        let names: Vec<String> = chosen.iter().map(|&it| self.name(&all.name(it))).collect();
        match &names[..] {
            [earlier @ .., last] if !earlier.is_empty() => {
                format!("{} or {last}", earlier.join(", "))
            }
            _ => names.concat(),
        }
    }

    fn name(&self, name: &str) -> String {
        if self.is_quoted {
            in_quotes(name)
        } else {
            name.to_owned()
        }
    }
}
