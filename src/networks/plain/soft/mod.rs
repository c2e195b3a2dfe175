//! Soft tables, fitted by expectation-maximisation (EM) to the class and to any probes.
//!
//! | File | Job |
//! |---|---|
//! | `table` | One concept's table, as the network uses it |
//! | `layout` | Where each entry of each table lies |
//! | `circuit` | The E-step: how often each entry was probably used |
//! | `search` | The M-step, and the restarts that get past local optima |
//! | This one | How many rounds of EM follow each example |

mod circuit;
mod layout;
mod search;
mod table;

use super::Network;
use super::joint::Wired;
use super::memory::{Evidence, Memory};
use crate::networks::{Concept, Error, Target, VariantError};
use circuit::Circuit;
use layout::Layout;
use search::Search;
pub use table::SoftTable;

/// The most entries that a variant's tables may have in all.
pub const MAX_ENTRIES: u64 = 200_000;

/// The rounds that follow each example while the tables get some example wrong, and otherwise.
const BUSY_ROUNDS: f32 = 8.0;
const CALM_ROUNDS: f32 = 0.1;
/// Large networks get fewer rounds: an example earns no more multiplications than this.
const MAX_WORK_EARNED: f32 = 150_000.0;
/// After this many examples, each is a smaller part of the evidence, and earns less in proportion.
const EARLY_EXAMPLES: f32 = 400.0;
/// The oldest examples are forgotten when one round would take more multiplications than this.
pub const MAX_WORK_IN_A_ROUND: usize = 1_000_000;

/// Whether tables with this many entries in all can be fitted.
pub fn fits(entries: f64) -> bool {
    entries <= MAX_ENTRIES as f64
}

/// How many entries the tables of some concepts have in all.
pub fn entries(target: &Target, concepts: &[Concept]) -> f64 {
    concepts.iter().map(|it| entries_of(target, it)).sum()
}

fn entries_of(target: &Target, concept: &Concept) -> f64 {
    target.cells(&concept.children) * target[concept.id].values.count() as f64
}

/// Refuses concepts whose tables are too large.
pub fn check(target: &Target, concepts: &[Concept]) -> Result<(), Error> {
    if fits(entries(target, concepts)) {
        return Ok(());
    }
    let mut widest = &concepts[0];
    for concept in concepts {
        if entries_of(target, concept) > entries_of(target, widest) {
            widest = concept;
        }
    }
    Err(VariantError::SoftTablesTooLarge {
        widest: target[widest.id].name.clone(),
        most: MAX_ENTRIES,
    }
    .into())
}

/// The most multiplications that a trial's rounds can take, if each takes `work`.
pub fn most_work(work: f64, examples: u32) -> f64 {
    let earned = (f64::from(BUSY_ROUNDS) * work).min(MAX_WORK_EARNED.into());
    let early = f64::from(examples).min(EARLY_EXAMPLES.into());
    earned * early * (1.0 + libm::log(f64::from(examples) / early))
}

pub struct SoftFit {
    layouts: Vec<Layout>,
    search: Search,
    /// The rounds that have been earned and not yet run.
    credit: f32,
    /// The remembered examples, compiled. A copy of the fit does without until it needs them.
    circuit: Option<Circuit>,
}

impl Clone for SoftFit {
    fn clone(&self) -> Self {
        Self {
            layouts: self.layouts.clone(),
            search: self.search.clone(),
            credit: self.credit,
            circuit: None,
        }
    }
}

impl SoftFit {
    pub fn new(concepts: &[Wired], nodes: usize, memory: &Memory) -> Self {
        let layouts = Layout::all(concepts, nodes);
        let root = &concepts[concepts.len() - 1];
        let mut fit = Self {
            search: Search::new(&layouts, root.spaces.stream()),
            layouts,
            credit: 1.0,
            circuit: None,
        };
        for evidence in memory.iter() {
            fit.count_probed_cells(evidence);
        }
        fit
    }

    /// Takes in the latest example, and runs the rounds that it earns.
    pub fn learn(&mut self, concepts: &[Wired], memory: &mut Memory, network: &mut Network) {
        self.count_probed_cells(memory.latest());
        let mut circuit = self.compile(memory);
        let root = network.root();
        if memory.latest()[root] != Some(network[root].last_value) {
            self.search.has_misfits = true;
        }
        if !circuit.is_empty() {
            self.credit += self.rounds_earned(&circuit, memory.seen);
        }
        if self.credit >= 1.0 {
            while self.credit >= 1.0 {
                self.search.round(&self.layouts, &mut circuit);
                self.credit -= 1.0;
            }
            for (concept, layout) in concepts.iter().zip(&self.layouts) {
                let counts = self.search.leaders_counts(layout, &circuit);
                let table = SoftTable::counted(concept.spaces.clone(), layout.strides(), counts);
                network.replace_learner(concept.id, Box::new(table));
            }
        }
        self.circuit = Some(circuit);
    }

    fn count_probed_cells(&mut self, evidence: &Evidence) {
        for entry in self.layouts.iter().flat_map(|it| it.entry_used(evidence)) {
            self.search.teach(entry);
        }
    }

    /// A circuit for all the examples that there is room to remember.
    fn compile(&mut self, memory: &mut Memory) -> Circuit {
        let mut circuit = match self.circuit.take() {
            Some(mut circuit) => {
                circuit.add(&self.layouts, memory.latest());
                circuit
            }
            None => Circuit::new(&self.layouts, memory),
        };
        while memory.is_full() || (circuit.work > MAX_WORK_IN_A_ROUND && memory.len() > 1) {
            memory.make_room();
            circuit = Circuit::new(&self.layouts, memory);
        }
        circuit
    }

    fn rounds_earned(&self, circuit: &Circuit, seen: usize) -> f32 {
        let wanted = if self.search.has_misfits {
            BUSY_ROUNDS
        } else {
            CALM_ROUNDS
        };
        let affordable = MAX_WORK_EARNED / circuit.work as f32;
        wanted.min(affordable) * (EARLY_EXAMPLES / seen as f32).min(1.0)
    }
}
