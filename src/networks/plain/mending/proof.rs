//! Two remembered examples that show why a concept needs other children.

use serde::{Deserialize, Serialize};

use super::memory::{Memory, NO_CELL};
use crate::networks::Id;
use crate::networks::examples::BLANK;
use crate::networks::plain::record::Tally;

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

impl Proof {
    /// Two examples in which a concept's children agree and the concept doesn't.
    pub fn of_contradiction(memory: &Memory, concept: Id, children: &[Id]) -> Option<Self> {
        let mut rows: Vec<usize> = (0..memory.rows()).collect();
        rows.retain(|&row| memory.value(row, concept) != BLANK);
        let evidence = Evidence {
            memory,
            concept,
            rows,
        };
        evidence.proof(ProofKind::Conflict, children, &[])
    }
}

/// The rows that may be shown for a concept. One that its new children's other rows contradict may
/// hold a wrong probe, and is left out.
pub struct Evidence<'a> {
    memory: &'a Memory,
    concept: Id,
    rows: Vec<usize>,
}

impl<'a> Evidence<'a> {
    /// How many rows before it in its cell each row is tried with.
    const PARTNERS: usize = 32;

    pub fn new(memory: &'a Memory, concept: Id, children: &[Id]) -> Self {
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
    pub fn proof(&self, kind: ProofKind, same: &[Id], others: &[Id]) -> Option<Proof> {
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
