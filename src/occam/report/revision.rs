//! How a rule has changed.

use super::describe::{self, Conditions};
use crate::occam::engine::{CaseId, CompiledRule, ConditionId, Database, Pattern, Test};
use crate::occam::notation::{Mark, Path, Rule, Term};

/// One rule before and after it was revised.
#[derive(Clone, Debug, PartialEq)]
pub struct Revision {
    pub before: Rule,
    pub after: Rule,
    pub changes: Vec<Change>,
    /// The cases that forced it.
    pub cases: Vec<String>,
}

/// A `path` and `text` are those of the condition in the rule as it was.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Dropped {
        path: Path,
        text: String,
    },
    /// A wider bound, a more general kind, or one more value.
    Weakened {
        path: Path,
        text: String,
        to: Term,
    },
    /// A tighter bound, a more specific kind, or fewer values.
    Narrowed {
        path: Path,
        text: String,
        to: Term,
    },
    /// It must now hold, however many others may fail.
    Required {
        path: Path,
        text: String,
    },
    /// It may again be one of those that fail.
    Released {
        path: Path,
        text: String,
    },
    /// A new condition, with its path and text in the rule as it is now.
    Added {
        path: Path,
        text: String,
    },
    /// This many conditions may now fail.
    AllBut(u32),
}

impl Change {
    /// Whether it can only make the rule accept more.
    pub fn generalizes(&self) -> bool {
        matches!(
            self,
            Self::Dropped { .. } | Self::Weakened { .. } | Self::Released { .. }
        )
    }

    /// The condition that was changed, if the change is to one that the rule had.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Dropped { path, .. }
            | Self::Weakened { path, .. }
            | Self::Narrowed { path, .. }
            | Self::Required { path, .. }
            | Self::Released { path, .. } => Some(path),
            Self::Added { .. } | Self::AllBut(_) => None,
        }
    }
}

impl Revision {
    /// How `after`, a later state of a rule, differs from `before`.
    pub(crate) fn between(
        before: &CompiledRule,
        after: &CompiledRule,
        cases: &[CaseId],
        database: &Database,
    ) -> Self {
        Self {
            before: describe::rule(before, database),
            after: describe::rule(after, database),
            changes: changes(before, after, database),
            cases: cases
                .iter()
                .map(|&case| database.cases[case].name.clone())
                .collect(),
        }
    }
}

fn changes(before: &CompiledRule, after: &CompiledRule, database: &Database) -> Vec<Change> {
    let old = &before.pattern;
    let new = &after.pattern;
    let as_it_was = Conditions::new(old, database);
    let as_it_is = Conditions::new(new, database);
    let twins = twins(old, new);
    let mut changes = Vec::new();
    for id in premises(old) {
        let path = as_it_was.path(id);
        let text = as_it_was.text(id);
        let Some(twin) = twins[id.index()] else {
            if old[id]
                .parent()
                .is_none_or(|parent| twins[parent.index()].is_some())
            {
                changes.push(Change::Dropped { path, text });
            }
            continue;
        };
        let to = as_it_is.bare_term(twin);
        let is_kept = |mark| mark == Mark::Kept;
        if new[twin].test == old[id].test {
            match (is_kept(old[id].mark), is_kept(new[twin].mark)) {
                (false, true) => changes.push(Change::Required { path, text }),
                (true, false) => changes.push(Change::Released { path, text }),
                _ => {}
            }
        } else if takes_all_of(&old[id].test, &new[twin].test, database) {
            changes.push(Change::Narrowed { path, text, to });
        } else {
            changes.push(Change::Weakened { path, text, to });
        }
    }
    for id in premises(new).filter(|&id| !twins.contains(&Some(id))) {
        if !new[id].has_roles || new[id].negated {
            changes.push(Change::Added {
                path: as_it_is.path(id),
                text: as_it_is.text(id),
            });
        }
    }
    if after.all_but != before.all_but {
        changes.push(Change::AllBut(after.all_but));
    }
    changes
}

/// The premises in force, as they are written.
fn premises(pattern: &Pattern) -> impl Iterator<Item = ConditionId> {
    let ids = pattern.conditions.indices();
    ids.filter(|id| pattern.premises().contains(id))
}

/// For each condition of `old`, the one that it has become in `new`. A condition that the rule was
/// given keeps its id, but one that it has gained may have another.
fn twins(old: &Pattern, new: &Pattern) -> Vec<Option<ConditionId>> {
    let mut twins: Vec<Option<ConditionId>> = vec![None; old.conditions.len()];
    let is_gained = |id: ConditionId| id > old.conclusions()[0];
    for id in premises(old) {
        let parent = old[id].parent().map(|parent| twins[parent.index()]);
        let could_be_it = |&other: &ConditionId| {
            let has_same_place = new[other].role() == old[id].role()
                && new[other].parent().map(Some) == parent
                && new[other].negated == old[id].negated;
            let has_same_test = new[other].test == old[id].test;
            has_same_place && (other == id || is_gained(id) && is_gained(other) && has_same_test)
        };
        twins[id.index()] = premises(new).find(could_be_it);
    }
    twins
}

/// Whether one test takes all that another does.
fn takes_all_of(wide: &Test, narrow: &Test, database: &Database) -> bool {
    let takes = |value| match wide {
        Test::Is(kind) => database.is_a(value, *kind),
        Test::OneOf(kinds) => kinds.iter().any(|&kind| database.is_a(value, kind)),
        Test::Any | Test::Bound(..) => false,
    };
    match (wide, narrow) {
        (Test::Any, _) => true,
        (Test::Bound(comparison, bound), Test::Bound(_, other)) => comparison.holds(*other, *bound),
        (_, Test::Is(value)) => takes(*value),
        (_, Test::OneOf(values)) => values.iter().all(|&value| takes(value)),
        _ => false,
    }
}
