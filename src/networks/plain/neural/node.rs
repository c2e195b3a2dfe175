//! A neural network as one concept's learner.

use super::descent::pull_towards;
use super::perceptron::{Activity, Perceptron};
use crate::networks::plain::chances::{SoftLearner, likeliest};
use crate::networks::plain::{Learner, Spaces};

/// A node is sure of a cell in which one value has this chance.
const SURE_CHANCE: f32 = 0.95;

#[derive(Clone, Debug)]
pub struct NeuralNode {
    spaces: Spaces,
    perceptron: Perceptron,
}

impl NeuralNode {
    pub fn new(spaces: Spaces) -> Self {
        let perceptron = Perceptron::new(&spaces);
        Self { spaces, perceptron }
    }

    pub(super) fn trained(spaces: Spaces, perceptron: Perceptron) -> Self {
        Self { spaces, perceptron }
    }

    fn activity_in(&self, cell: &[u8]) -> Activity {
        let mut activity = self.perceptron.at_rest();
        let mut start = 0;
        for (&value, values) in cell.iter().zip(&self.spaces.inputs) {
            activity.add_known(start + usize::from(value));
            start += values;
        }
        self.perceptron.forward(&mut activity);
        activity
    }
}

impl Learner for NeuralNode {
    fn infer(&self, input: &[u8]) -> u8 {
        likeliest(&self.activity_in(input).output)
    }

    fn update(&mut self, input: &[u8], output: u8) {
        let mut activity = self.activity_in(input);
        let mut pulls = vec![0.0; self.spaces.outputs()];
        pull_towards(output, &activity.output, &mut pulls);
        self.perceptron.backward(&mut activity, &pulls, 1.0);
    }

    fn is_sure(&self, input: &[u8]) -> bool {
        let chances = self.activity_in(input).output;
        chances.iter().any(|&chance| chance >= SURE_CHANCE)
    }

    fn as_soft(&self) -> Option<&dyn SoftLearner> {
        Some(self)
    }
}

impl SoftLearner for NeuralNode {
    fn chances(&self, children: &[&[f32]]) -> Vec<f32> {
        let mut activity = self.perceptron.at_rest();
        activity.add_chances(0, &children.concat());
        self.perceptron.forward(&mut activity);
        activity.output
    }
}
