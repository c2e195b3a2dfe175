//! What a mend changed.

use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::proof::{Evidence, Proof, ProofKind};
use super::wiring::{Wiring, without};
use crate::networks::Id;
use crate::networks::graph::same_nodes;
use crate::networks::plain::Agreement;

/// Changes to the wiring that belong together, such as the two ends of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mend {
    /// What became of each node whose wires changed. There is at least one.
    pub shifts: Vec<Shift>,
    /// The same by concept. The first is the one that best shows why.
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shift {
    Moved {
        node: Id,
        from: Id,
        to: Id,
    },
    /// It was not in use.
    Restored {
        node: Id,
        to: Id,
    },
    /// It also goes on feeding what it fed.
    Shared {
        node: Id,
        to: Id,
    },
    Dropped {
        node: Id,
        from: Id,
    },
}

/// One concept's new children.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub concept: Id,
    pub kept: Vec<Id>,
    pub gained: Vec<Id>,
    pub lost: Vec<Id>,
    /// How the remembered probes agree under the old children, and under the new.
    pub before: Agreement,
    pub after: Agreement,
    /// None if no two examples show it, as when a wire gives way only to avoid a cycle.
    pub proof: Option<Proof>,
}

impl Mend {
    /// The mends that lead from one wiring to another, as far as the class depends on them.
    pub fn between(old: &Wiring, new: &Wiring, memory: &Memory) -> Vec<Self> {
        let old = only_in_use(old);
        let new = only_in_use(new);
        let in_use = new.in_use();
        let mut mends: Vec<Self> = Vec::new();
        for concept in new
            .ids()
            .filter(|&id| in_use[id] && !same_nodes(&old[id], &new[id]))
        {
            let change = Change::new(concept, &old[concept], &new[concept], memory);
            let mut changes = vec![change];
            for other in std::mem::take(&mut mends) {
                if other.changes.iter().any(|it| it.goes_with(&changes[0])) {
                    changes.extend(other.changes);
                } else {
                    mends.push(other);
                }
            }
            mends.push(Self {
                shifts: Vec::new(),
                changes,
            });
        }
        for mend in &mut mends {
            mend.put_most_telling_first(&old);
            mend.shifts = shifts(&mend.changes, &old, &new);
        }
        mends
    }

    /// Its shifts, but for those that only give a restored concept back its children.
    pub fn main_shifts(&self) -> Vec<Shift> {
        let is_restored = |id: Id| {
            let restores =
                |shift: &Shift| matches!(*shift, Shift::Restored { node, .. } if node == id);
            self.shifts.iter().any(restores)
        };
        let mut shifts = self.shifts.clone();
        shifts.retain(|shift| !matches!(*shift, Shift::Restored { to, .. } if is_restored(to)));
        shifts
    }

    /// The change that removes the most exceptions, or else that makes the most repeats, among the
    /// concepts that were in use.
    fn put_most_telling_first(&mut self, old: &Wiring) {
        let in_use = old.in_use();
        let weight = |place: &usize| {
            let change = &self.changes[*place];
            let Change { before, after, .. } = change;
            let removed = before.exceptions.saturating_sub(after.exceptions);
            let is_shown = change.proof.is_some();
            (in_use[change.concept], is_shown, removed, after.repeats)
        };
        let first = (0..self.changes.len()).max_by_key(weight);
        self.changes.swap(0, first.unwrap_or(0));
    }
}

fn only_in_use(wiring: &Wiring) -> Wiring {
    let in_use = wiring.in_use();
    let mut trimmed = wiring.clone();
    for id in wiring.ids().filter(|&id| !in_use[id]) {
        trimmed[id].clear();
    }
    trimmed
}

fn shifts(changes: &[Change], old: &Wiring, new: &Wiring) -> Vec<Shift> {
    let mut shifts = Vec::new();
    let mut vacated = Vec::new();
    for change in changes {
        let to = change.concept;
        for &node in &change.gained {
            let mut old_parents = old.ids().filter(|&id| old[id].contains(&node)).peekable();
            let was_in_use = old_parents.peek().is_some();
            let is_left = |&id: &Id| !new[id].contains(&node) && !vacated.contains(&[node, id]);
            shifts.push(match old_parents.find(is_left) {
                Some(from) => {
                    vacated.push([node, from]);
                    Shift::Moved { node, from, to }
                }
                None if was_in_use => Shift::Shared { node, to },
                None => Shift::Restored { node, to },
            });
        }
    }
    for change in changes {
        let from = change.concept;
        for &node in &change.lost {
            if !vacated.contains(&[node, from]) {
                shifts.push(Shift::Dropped { node, from });
            }
        }
    }
    shifts
}

impl Change {
    fn new(concept: Id, old: &[Id], new: &[Id], memory: &Memory) -> Self {
        let gained = without(new, old);
        let lost = without(old, new);
        let evidence = Evidence::new(memory, concept, new);
        let before = memory.agreement(concept, old);
        let after = memory.agreement(concept, new);
        let mut proof = None;
        if !old.is_empty()
            && !gained.is_empty()
            && before.share_of_exceptions() > after.share_of_exceptions()
        {
            proof = evidence.proof(ProofKind::Conflict, old, &gained);
        }
        Self {
            concept,
            kept: without(new, &gained),
            proof: proof.or_else(|| evidence.proof(ProofKind::Sufficiency, new, &lost)),
            gained,
            lost,
            before,
            after,
        }
    }

    /// Whether a node passes between the two concepts, or one of them brings the other into use.
    fn goes_with(&self, other: &Self) -> bool {
        let takes_from = |taker: &Self, giver: &Self| {
            let is_given = |id: &Id| giver.lost.contains(id) || *id == giver.concept;
            taker.gained.iter().any(is_given)
        };
        takes_from(self, other) || takes_from(other, self)
    }
}
