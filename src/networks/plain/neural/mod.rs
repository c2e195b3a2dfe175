//! A small neural network in each node, which makes the hierarchy a concept bottleneck model.
//!
//! | File | Job |
//! |---|---|
//! | `perceptron` | One network, and its arithmetic |
//! | `node` | One concept's network, as the hierarchy uses it |
//! | `descent` | One step of gradient descent through all the nodes |
//! | This one | Which steps follow each example |

mod descent;
mod node;
mod perceptron;

use super::Network;
use super::joint::Wired;
use super::memory::Memory;
use crate::curves::Stream;
use descent::Descent;
pub use node::NeuralNode;

/// After each example, this many remembered ones are rehearsed.
const REHEARSALS: f32 = 28.0;
const FEWEST_REHEARSALS: f32 = 4.0;
/// Large networks rehearse less, so that an example's steps use about this many wires and values.
const MAX_WORK: f32 = 4_000.0;
/// After this many examples the rehearsals grow fewer, in proportion.
const REHEARSED_EXAMPLES: f32 = 1_000.0;
/// After this many the steps grow shorter, so that they settle where the evidence is noisy.
const HASTY_EXAMPLES: f32 = 400.0;
const SLOWEST_PACE: f32 = 0.25;

/// How many examples are rehearsed after the one with this number, if the concepts have `work` wires
/// and values in all.
pub fn rehearsals(work: usize, example: usize) -> usize {
    let affordable = REHEARSALS.min(MAX_WORK / work as f32);
    let wanted = affordable * (REHEARSED_EXAMPLES / example as f32).min(1.0);
    wanted.max(FEWEST_REHEARSALS) as usize
}

#[derive(Clone)]
pub struct NeuralFit {
    descent: Descent,
    random: Stream,
    work: usize,
}

impl NeuralFit {
    pub fn new(concepts: &[Wired], nodes: usize) -> Self {
        let work = |concept: &Wired| concept.children.len() + concept.spaces.outputs();
        Self {
            descent: Descent::new(concepts, nodes),
            random: concepts[concepts.len() - 1].spaces.stream(),
            work: concepts.iter().map(work).sum(),
        }
    }

    /// Takes over the weights of the concepts that have the same children as in an earlier fit.
    pub fn inherit(&mut self, concepts: &[Wired], earlier: &Self, earlier_concepts: &[Wired]) {
        for (concept, perceptron) in concepts.iter().zip(&mut self.descent.perceptrons) {
            let is_same = |it: &Wired| it.id == concept.id && it.children == concept.children;
            if let Some(place) = earlier_concepts.iter().position(is_same) {
                perceptron.clone_from(&earlier.descent.perceptrons[place]);
            }
        }
    }

    /// Takes a step on the latest example, and ever shorter ones on others drawn from memory.
    pub fn learn(&mut self, concepts: &[Wired], memory: &mut Memory, network: &mut Network) {
        let pace = (HASTY_EXAMPLES / memory.seen as f32).sqrt();
        let pace = pace.clamp(SLOWEST_PACE, 1.0);
        self.descent.step(concepts, memory.latest(), pace);
        let rehearsals = rehearsals(self.work, memory.seen);
        for left in (1..=rehearsals).rev() {
            let evidence = memory.get(self.random.below(memory.len() as u32) as usize);
            let share = left as f32 / rehearsals as f32;
            self.descent.step(concepts, evidence, share * pace);
        }
        for (concept, perceptron) in concepts.iter().zip(&self.descent.perceptrons) {
            let node = NeuralNode::trained(concept.spaces.clone(), perceptron.clone());
            network.replace_learner(concept.id, Box::new(node));
        }
        if memory.is_full() {
            memory.make_room();
        }
    }
}
