//! Winston's near miss: the cases that a rule rightly and wrongly accepts, side by side.

use super::alternatives::Alternatives;
use super::bits::Bits;
use super::column::Column;
use super::ground::{Anchor, Ground};
use crate::occam::engine::{CompiledRule, ConditionId, Node, Pattern, RuleId, Test, Theory};
use crate::occam::report::{Contrast, Parting, Side, Trait, describe};

/// The most cases that are shown on each side, and the most traits.
const CASES_SHOWN: usize = 4;
const TRAITS_SHOWN: usize = 5;

/// The rows in which one rule applies, one for each case that it has a say in.
struct Rows<'a> {
    ground: &'a Ground,
    rule: RuleId,
    rightly: Vec<usize>,
    wrongly: Vec<usize>,
}

/// A column in which the cases differ, as one of the rule's premises leads to it.
struct Found<'a> {
    column: &'a Column,
    anchor: &'a Anchor,
    is_used: bool,
}

impl Alternatives {
    /// Compares the cases of a rule in the wrong proof: the one that `revised` changes, if any.
    pub fn contrast(&self, revised: &Theory) -> Option<Contrast> {
        let ground = &self.ground;
        let words = ground.network.words;
        let applies = |&rule: &RuleId| {
            let applied = self.before.applied(rule, ground);
            applied.cases(words).has(self.case) && !ground.anchors(rule).is_empty()
        };
        let suspects: Vec<RuleId> = ground.theory.ids().filter(applies).collect();
        let is_revised = |&&rule: &&RuleId| revised[rule] != ground.theory[rule];
        let is_needed = |&&rule: &&RuleId| !self.mistakes_without(rule).has(self.case);
        let blamed = suspects.iter().find(is_revised);
        let &rule = blamed.or_else(|| suspects.iter().find(is_needed))?;

        let without = self.mistakes_without(rule);
        let mistakes = &self.before.verdicts.mistakes;
        let mut wrongly = mistakes.without(&without);
        wrongly.insert(self.case);
        let applied = self.before.applied(rule, ground);
        let rows = Rows {
            ground,
            rule,
            rightly: first_rows(&without.without(mistakes), &applied, ground),
            wrongly: first_rows(&wrongly, &applied, ground),
        };
        Some(rows.contrast(&revised[rule]))
    }

    fn mistakes_without(&self, rule: RuleId) -> Bits {
        let muted = vec![self.before.rules[rule].muted()];
        self.before.with(muted, &self.ground).verdicts.mistakes
    }
}

/// For each of some cases, its first row among those `applied`.
fn first_rows(cases: &Bits, applied: &Bits, ground: &Ground) -> Vec<usize> {
    let network = &ground.network;
    let first_row = |case| {
        let mut rows = (0..applied.len() / network.words).map(|place| network.row(place, case));
        rows.find(|&row| applied.has(row))
    };
    cases.members().filter_map(first_row).collect()
}

/// The last few of some rows, which belong to the latest cases.
fn shown(rows: &[usize]) -> &[usize] {
    &rows[rows.len().saturating_sub(CASES_SHOWN)..]
}

impl Rows<'_> {
    fn contrast(&self, revised: &CompiledRule) -> Contrast {
        let pattern = self.ground.pattern(self.rule);
        let changed = changed_paths(pattern, &revised.pattern);
        let mut columns = Vec::new();
        for anchor in self.ground.anchors(self.rule) {
            for column in anchor.survey.columns.iter().filter(|it| self.varies(it)) {
                let is_used = changed.contains(&Path::of_column(column, anchor.condition, pattern));
                columns.push(Found {
                    column,
                    anchor,
                    is_used,
                });
            }
        }
        // A rule can come at one feature in several ways. The revision's own way names it best,
        // and else the way through a part that the rule speaks of.
        let rank = |place: usize| {
            (
                !columns[place].is_used,
                columns[place].column.way.len(),
                place,
            )
        };
        let is_best_way = |&place: &usize| {
            let mut others = 0..columns.len();
            !others.any(|other| {
                rank(other) < rank(place)
                    && self.are_alike(columns[other].column, columns[place].column)
            })
        };
        let best_ways = (0..columns.len()).filter(is_best_way);
        let traits: Vec<Trait> = best_ways
            .map(|place| self.describe(&columns[place]))
            .collect();
        // What the revision uses comes last, after any others that would have served.
        let (used, rest): (Vec<Trait>, Vec<Trait>) = traits.into_iter().partition(|it| it.is_used);
        let (parting, rest): (Vec<Trait>, Vec<Trait>) = rest
            .into_iter()
            .partition(|it| it.parting == Parting::Always);
        let mut traits = [rest, parting, used].concat();
        let traits_left_out = traits.len().saturating_sub(TRAITS_SHOWN);
        traits.drain(..traits_left_out);
        Contrast {
            rule: revised.name.clone(),
            rightly: self.side(&self.rightly),
            wrongly: self.side(&self.wrongly),
            traits,
            traits_left_out,
        }
    }

    fn side(&self, rows: &[usize]) -> Side {
        let ground = self.ground;
        let name = |&row: &usize| {
            let case = ground.cases[row % ground.network.row(1, 0)];
            ground.workspace.database.cases[case].name.clone()
        };
        Side {
            shown: shown(rows).iter().map(name).collect(),
            count: rows.len(),
        }
    }

    fn varies(&self, column: &Column) -> bool {
        let has_some = |&row: &usize| column.values_in(row).next().is_some();
        let differ = |pair: &[usize]| match column.same_as {
            Some(_) => has_some(&pair[0]) != has_some(&pair[1]),
            None => !column.values_in(pair[0]).eq(column.values_in(pair[1])),
        };
        [&self.rightly[..], &self.wrongly]
            .concat()
            .windows(2)
            .any(differ)
    }

    fn are_alike(&self, one: &Column, other: &Column) -> bool {
        let mut rows = self.rightly.iter().chain(&self.wrongly);
        one.role == other.role
            && one.same_as.is_some() == other.same_as.is_some()
            && rows.all(|&row| one.values_in(row).eq(other.values_in(row)))
    }

    fn describe(&self, found: &Found) -> Trait {
        let Found {
            column,
            anchor,
            is_used,
        } = *found;
        let workspace = &self.ground.workspace;
        let name = |node| workspace.database.name(node);
        let pattern = self.ground.pattern(self.rule);
        let cell = |&row: &usize| {
            let values = column.values_in(row);
            values
                .map(|value| describe::node(workspace, value))
                .collect()
        };
        let mut within = pattern.roles_to(anchor.condition);
        within.extend(column.way.iter().map(|step| step.role));
        let owner = match column.way.last() {
            Some(step) => step.head,
            None => pattern[anchor.condition].test.head(),
        };
        let variable = pattern[anchor.condition]
            .variable
            .filter(|_| column.way.is_empty());
        Trait {
            variable: variable.map(|it| name(pattern.variables[it].name)),
            within: within.into_iter().map(name).collect(),
            owner: name(owner),
            role: name(column.role),
            same_as: column.same_as.map(|other| name(pattern[other].name())),
            rightly: shown(&self.rightly).iter().map(cell).collect(),
            wrongly: shown(&self.wrongly).iter().map(cell).collect(),
            parting: self.parting(column, anchor, is_used),
            is_used,
        }
    }

    fn parting(&self, column: &Column, anchor: &Anchor, is_used: bool) -> Parting {
        let offers = anchor.survey.offers(&self.ground.workspace).iter();
        let offers = offers.filter(|offer| std::ptr::eq(&*offer.column, column));
        let failing =
            |rows: &[usize], fails: &Bits| rows.iter().filter(|&&row| fails.has(row)).count();
        let cases = self.rightly.len() + self.wrongly.len();
        let parted = offers.map(|offer| {
            self.rightly.len() - failing(&self.rightly, &offer.fails)
                + failing(&self.wrongly, &offer.fails)
        });
        let parted = parted.max().unwrap_or(0);
        if parted == cases {
            return Parting::Always;
        }
        if is_used {
            return Parting::Mostly { parted, of: cases };
        }
        let values = |rows: &[usize]| -> Vec<Node> {
            rows.iter()
                .rev()
                .flat_map(|&row| column.values_in(row))
                .collect()
        };
        let rightly = values(&self.rightly);
        let shared = values(&self.wrongly)
            .into_iter()
            .find(|it| rightly.contains(it));
        Parting::No(shared.map(|value| describe::node(&self.ground.workspace, value)))
    }
}

/// The heads and roles from an antecedent down to a role, whatever is asked of that.
#[derive(PartialEq)]
struct Path {
    words: Vec<Node>,
    same_as: Option<ConditionId>,
}

impl Path {
    fn of_column(column: &Column, anchor: ConditionId, pattern: &Pattern) -> Self {
        let mut words = words_to(anchor, pattern);
        words.extend(column.way.iter().flat_map(|step| [step.role, step.head]));
        words.push(column.role);
        Self {
            words,
            same_as: column.same_as,
        }
    }
}

/// The role and head of each condition from an antecedent down to `id`.
fn words_to(id: ConditionId, pattern: &Pattern) -> Vec<Node> {
    let words = |id: ConditionId| [pattern[id].test.head(), pattern[id].name()];
    let mut words: Vec<Node> = pattern.lineage(id).flat_map(words).collect();
    words.reverse();
    words
}

/// The paths to the conditions that are new in `after`, or that ask something else there.
fn changed_paths(before: &Pattern, after: &Pattern) -> Vec<Path> {
    let mut paths = Vec::new();
    for &id in after.premises() {
        let new = &after[id];
        let old = before
            .conditions
            .get(id)
            .filter(|old| old.place == new.place && !old.dropped);
        let is_same = old.is_some_and(|old| old.test == new.test && old.mark == new.mark);
        if is_same || new.is_top() || old.is_none() && new.has_roles {
            continue;
        }
        let mut words = words_to(id, after);
        words.pop();
        let is_relation = old.is_none() && new.test == Test::Any && new.variable.is_some();
        let shares_it = |&other: &ConditionId| other != id && after[other].variable == new.variable;
        let same_as = after
            .conditions
            .indices()
            .find(shares_it)
            .filter(|_| is_relation);
        paths.push(Path { words, same_as });
    }
    paths
}
