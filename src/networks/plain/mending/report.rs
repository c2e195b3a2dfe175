//! What a mend changed, and the examples that forced it.

use serde::{Deserialize, Serialize};

use super::memory::{Memory, NO_CELL};
use super::wiring::{Wiring, without};
use crate::networks::Id;
use crate::networks::examples::BLANK;
use crate::networks::graph::same_nodes;
use crate::networks::plain::record::{Agreement, Tally};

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

/// Two examples to set side by side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub kind: ProofKind,
    /// Their numbers, counting from 1. The earlier is first.
    pub examples: [u32; 2],
    /// Children that have the same value in both: the old ones in a conflict, and else the new ones.
    pub same: Vec<Compared>,
    pub concept: Compared,
    /// In a conflict, the gained children that differ. Otherwise, the lost ones that do.
    pub differing: Vec<Compared>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProofKind {
    /// The old children agree and the concept doesn't, which one cell can't hold.
    Conflict,
    /// The new children agree and so does the concept, whatever else differs.
    Sufficiency,
}

/// A node's probed value in each of two examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compared {
    pub node: Id,
    pub values: [u8; 2],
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
        let is_contradicted = !old.is_empty() && !gained.is_empty();
        let conflict = is_contradicted.then(|| evidence.proof(ProofKind::Conflict, old, &gained));
        let sufficiency = || evidence.proof(ProofKind::Sufficiency, new, &lost);
        let before = memory.agreement(concept, old);
        let after = memory.agreement(concept, new);
        let is_improved = before.share_of_exceptions() > after.share_of_exceptions();
        Self {
            concept,
            kept: without(new, &gained),
            proof: conflict
                .flatten()
                .filter(|_| is_improved)
                .or_else(sufficiency),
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

/// The rows that may be shown for a concept. One that its new children's other rows contradict may
/// hold a wrong probe, and is left out.
struct Evidence<'a> {
    memory: &'a Memory,
    concept: Id,
    rows: Vec<usize>,
}

impl<'a> Evidence<'a> {
    /// How many rows before it in its cell each row is tried with.
    const PARTNERS: usize = 32;

    fn new(memory: &'a Memory, concept: Id, children: &[Id]) -> Self {
        let cells = memory.cells(concept, children);
        let mut tallies = vec![Tally::default(); cells.count];
        let mut rows: Vec<usize> = (0..memory.rows()).collect();
        rows.retain(|&row| cells.of_row[row] != NO_CELL);
        let cell = |row: usize| usize::from(cells.of_row[row]);
        for &row in &rows {
            tallies[cell(row)].add(memory.value(row, concept));
        }
        rows.retain(|&row| tallies[cell(row)].leader == memory.value(row, concept));
        Self {
            memory,
            concept,
            rows,
        }
    }

    /// The latest two rows in which the `same` nodes agree, and some of the `others` don't.
    fn proof(&self, kind: ProofKind, same: &[Id], others: &[Id]) -> Option<Proof> {
        let cells = self.memory.cells(self.concept, same).of_row;
        for (place, &later) in self.rows.iter().enumerate().rev() {
            if cells[later] == NO_CELL {
                continue;
            }
            let earlier_rows = self.rows[..place].iter().rev();
            let in_cell = earlier_rows.filter(|&&earlier| cells[earlier] == cells[later]);
            for &earlier in in_cell.take(Self::PARTNERS) {
                let compare = |&node: &Id| Compared {
                    node,
                    values: [earlier, later].map(|row| self.memory.value(row, node)),
                };
                let concept = compare(&self.concept);
                if concept.differs() != (kind == ProofKind::Conflict) {
                    continue;
                }
                let mut differing: Vec<Compared> = others.iter().map(compare).collect();
                differing.retain(Compared::differs);
                if others.is_empty() || !differing.is_empty() {
                    return Some(Proof {
                        kind,
                        examples: [earlier, later].map(|row| self.memory.example(row)),
                        same: same.iter().map(compare).collect(),
                        concept,
                        differing,
                    });
                }
            }
        }
        None
    }
}

impl Compared {
    fn differs(&self) -> bool {
        self.values[0] != self.values[1] && !self.values.contains(&BLANK)
    }
}
