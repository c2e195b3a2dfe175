//! The paper's Definition 1: a supervised classification learner is a tuple ⟨I, O, F, U⟩.

use super::SoftLearner;
use crate::curves::Stream;
use crate::networks::examples::{Content, cell_number};

/// F and U. A learner is given I and O, as [`Spaces`], when it is made.
///
/// An input has one value for each of the node's children. A value is a number from zero.
pub trait Learner: CloneLearner {
    /// The inference function, F.
    fn infer(&self, input: &[u8]) -> u8;

    /// The update function, U, which changes F in the light of one training example.
    fn update(&mut self, input: &[u8], output: u8);

    /// Whether it has grown sure of its answer in a cell, although no probe need have checked it.
    /// Only a learner that also learns from the class can.
    fn is_sure(&self, _input: &[u8]) -> bool {
        false
    }

    /// This learner, if it can also answer from children whose values are in doubt.
    fn as_soft(&self) -> Option<&dyn SoftLearner> {
        None
    }
}

/// The input space I and the output space O of one node's learner.
#[derive(Clone, Debug)]
pub struct Spaces {
    /// How many values each of the node's children has.
    pub inputs: Vec<usize>,
    pub(super) content: Content,
}

impl Spaces {
    /// How many values the node has.
    pub fn outputs(&self) -> usize {
        self.content.values as usize
    }

    /// The pseudo-random content that the paper gives a node to start with. The trial and the node
    /// decide it, so every kind of learner can start from the same.
    pub fn first_guess(&self, input: &[u8]) -> u8 {
        self.content.at(cell_number(&self.inputs, input))
    }

    /// Random draws that the trial and the node decide, for a learner that needs more.
    pub fn stream(&self) -> Stream {
        self.content.stream()
    }

    /// How many entries a table has that holds a number for each of the node's values in each cell.
    pub fn entries(&self) -> f64 {
        let cells: f64 = self.inputs.iter().map(|&values| values as f64).product();
        cells * self.outputs() as f64
    }
}

/// Lets a network be copied with all that it has learnt. Any learner that is `Clone` has this.
pub trait CloneLearner {
    fn clone_learner(&self) -> Box<dyn Learner>;
}

impl<L: Learner + Clone + 'static> CloneLearner for L {
    fn clone_learner(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Learner> {
    fn clone(&self) -> Self {
        self.as_ref().clone_learner()
    }
}
