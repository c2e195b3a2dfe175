//! What one concept's learner has been taught. Looking through it costs no probes.

use indexmap::IndexMap;

use super::fit::Judge;
use super::memory::Memory;
use super::search::{Best, NARROW, Search};
use super::survey::Nodes;
use crate::networks::Id;
use crate::networks::examples::BLANK;

/// Lessons are looked through for needless children whenever they have grown by a quarter, from the
/// first of these numbers of cells to the second.
const FIRST_LOOK: usize = 32;
const LAST_LOOK: usize = 512;
/// The evidence that it takes to drop a child when nothing is in doubt.
const NEEDLESS: f64 = 30.0;

#[derive(Clone, Copy, Debug)]
struct Lesson {
    output: u8,
    /// The number of the example that first taught it.
    example: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Lessons {
    /// The latest for each cell.
    cells: IndexMap<Vec<u8>, Lesson>,
    /// How many cells there were when they were last looked through.
    looked_at: usize,
}

/// Fewer children that account for all of a concept's lessons, and those lessons as rows.
pub struct Simplification {
    pub children: Vec<Id>,
    pub memory: Memory,
}

impl Lessons {
    /// Notes a lesson, and returns what the cell had been taught before.
    pub fn note(&mut self, input: &[u8], output: u8, example: u32) -> Option<u8> {
        let lesson = Lesson { output, example };
        if let Some(earlier) = self.cells.get_mut(input) {
            let earlier_output = earlier.output;
            if earlier_output != output {
                *earlier = lesson;
            }
            return Some(earlier_output);
        }
        self.cells.insert(input.to_vec(), lesson);
        None
    }

    pub fn are_due_a_look(&self) -> bool {
        let next_look = FIRST_LOOK.max(self.looked_at + self.looked_at / 4);
        (next_look..=LAST_LOOK).contains(&self.cells.len())
    }

    /// Looks for children that have never made a difference, although they have had every chance.
    pub fn simplify(
        &mut self,
        nodes: &Nodes,
        concept: Id,
        present: &[Id],
    ) -> Option<Simplification> {
        self.looked_at = self.cells.len();
        let memory = self.as_memory(nodes, concept, present);
        let judge = Judge::new(&memory, &nodes.is_concept, concept);
        let mut pool = nodes.observed.clone();
        pool.retain(|id| present.contains(id));
        let mut best = Best::new(1);
        let search = Search::run(&judge, &pool, present, NARROW);
        for (place, candidate) in search.tried.iter().enumerate() {
            if candidate.fit.agreement.exceptions == 0 && candidate.fit.evidence() > NEEDLESS {
                best.offer(candidate.fit.evidence(), place);
            }
        }
        let needed = &search.tried[best.items.pop()?].children;
        let mut children = present.to_vec();
        children.retain(|id| needed.contains(id));
        Some(Simplification { children, memory })
    }

    fn as_memory(&self, nodes: &Nodes, concept: Id, children: &[Id]) -> Memory {
        let mut memory = Memory::new(nodes.sizes.clone());
        let mut values = vec![BLANK; nodes.sizes.len()];
        for (input, lesson) in &self.cells {
            for (&child, &value) in children.iter().zip(input) {
                values[child] = value;
            }
            values[concept] = lesson.output;
            memory.add(lesson.example, &values);
        }
        memory
    }
}
