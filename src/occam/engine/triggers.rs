//! An index from a fact to the antecedents that it could meet.
//!
//! In a long chain many antecedents share a head, such as `STATE`, and differ in one value, such as
//! its `TYPE`. Trying each on each fact would take quadratic time, so they are indexed by both.

use super::condition::{Part, Place, Test};
use super::graph::Node;
use super::ids::{ConditionId, RuleId};
use super::pattern::Pattern;

/// An antecedent of a rule. They sort in the order in which the theory lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trigger {
    pub rule: RuleId,
    pub antecedent: ConditionId,
    /// Which of the rule's parts that is.
    pub part: Part,
}

/// A role with one value, as an antecedent asks for it or a fact has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoleValue {
    pub role: Node,
    pub value: Node,
}

/// An antecedent under the first value that it asks for, if it asks for any.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Keyed {
    key: Option<RoleValue>,
    trigger: Trigger,
}

/// The antecedents that have one head. Both lists are sorted.
#[derive(Clone)]
pub struct SameHead {
    head: Node,
    all: Vec<Trigger>,
    by_value: Vec<Keyed>,
}

impl SameHead {
    #[inline]
    pub fn all(&self) -> &[Trigger] {
        &self.all
    }

    /// Those that could be met in full by a fact that has only these values.
    pub fn met_by(&self, values: impl Iterator<Item = RoleValue>) -> Vec<Trigger> {
        let mut triggers = Vec::new();
        for key in values.map(Some).chain([None]) {
            let start = self.by_value.partition_point(|keyed| keyed.key < key);
            let under_key = self.by_value[start..]
                .iter()
                .take_while(|keyed| keyed.key == key);
            triggers.extend(under_key.map(|keyed| keyed.trigger));
        }
        triggers.sort_unstable();
        triggers.dedup();
        triggers
    }
}

#[derive(Clone, Default)]
pub struct Triggers {
    /// Sorted by head. No revision changes an antecedent's head.
    heads: Vec<SameHead>,
}

impl Triggers {
    #[inline]
    pub fn with_head(&self, head: Node) -> Option<&SameHead> {
        let place = self.place_of(head).ok()?;
        Some(&self.heads[place])
    }

    #[inline]
    fn place_of(&self, head: Node) -> Result<usize, usize> {
        self.heads.binary_search_by_key(&head, |same| same.head)
    }

    /// Lists a rule's antecedents, in place of any that it had.
    pub fn set(&mut self, rule: RuleId, pattern: &Pattern) {
        for antecedent in openings(pattern) {
            let head = pattern[antecedent].test.head();
            let place = self.place_of(head).unwrap_or_else(|place| {
                self.heads.insert(
                    place,
                    SameHead {
                        head,
                        all: Vec::new(),
                        by_value: Vec::new(),
                    },
                );
                place
            });
            let SameHead { all, by_value, .. } = &mut self.heads[place];
            let trigger = Trigger {
                rule,
                antecedent,
                part: pattern.part_of(antecedent),
            };
            if let Ok(place) = all.binary_search(&trigger) {
                all.remove(place);
                by_value.retain(|keyed| keyed.trigger != trigger);
            }
            if pattern[antecedent].dropped {
                continue;
            }
            all.insert(all.partition_point(|other| *other < trigger), trigger);
            let keyed = Keyed {
                key: first_value(pattern, antecedent),
                trigger,
            };
            by_value.insert(by_value.partition_point(|other| *other < keyed), keyed);
        }
    }
}

/// The antecedents by which a rule is set off, dropped or not. If it only denies, the case does.
fn openings(pattern: &Pattern) -> impl Iterator<Item = ConditionId> {
    let only_denies = pattern.antecedents().next().is_none();
    let conditions = pattern.conditions.indices();
    conditions.filter(move |&id| match pattern[id].place {
        Place::Top(Part::Antecedent(_)) => true,
        Place::Top(Part::Case) => only_denies,
        _ => false,
    })
}

/// Each antecedent of a pattern, with the value that it is indexed by.
pub fn keys(pattern: &Pattern) -> Vec<(ConditionId, Option<RoleValue>)> {
    pattern
        .antecedents()
        .map(|antecedent| (antecedent, first_value(pattern, antecedent)))
        .collect()
}

fn first_value(pattern: &Pattern, antecedent: ConditionId) -> Option<RoleValue> {
    pattern
        .children(antecedent)
        .find_map(|id| match pattern[id].test {
            Test::Is(value) if !pattern[id].negated => Some(RoleValue {
                role: pattern[id].role()?,
                value,
            }),
            _ => None,
        })
}
