//! Reasoning with chances. A soft table or a neural node hands its parents the chance of each of its
//! values, and not only the likeliest.
//!
//! A node takes its children to be independent. In a tree they are, and so they are where only
//! inputs are shared. Where a concept is shared, each of its parents in effect has a copy of it.

use super::Network;

/// A learner that can answer from children whose values are in doubt.
pub trait SoftLearner {
    /// The chance of each of the concept's values, given that of each value of each child.
    fn chances(&self, children: &[&[f32]]) -> Vec<f32>;
}

/// The chances of a node that is known to have this value.
pub fn certain(value: u8, values: usize) -> Vec<f32> {
    let mut chances = vec![0.0; values];
    chances[usize::from(value)] = 1.0;
    chances
}

/// The first of the likeliest values.
pub fn likeliest(chances: &[f32]) -> u8 {
    let mut best = 0;
    for value in 1..chances.len() {
        if chances[value] > chances[best] {
            best = value;
        }
    }
    best as u8
}

/// Each node's likeliest value. `given` is as in [`Network::values_in_case`].
pub fn likeliest_values(network: &Network, given: &[Option<u8>]) -> Vec<u8> {
    let mut values: Vec<u8> = given.iter().map(|value| value.unwrap_or(0)).collect();
    let known = |id| certain(values[id], network.value_count(id));
    let mut chances: Vec<Vec<f32>> = network.ids().map(known).collect();
    for a in network.concepts() {
        if let (None, Some(learner)) = (given[a], network[a].soft_learner()) {
            let children = network[a].children.iter();
            let children: Vec<&[f32]> = children.map(|&n| &chances[n][..]).collect();
            chances[a] = learner.chances(&children);
            values[a] = likeliest(&chances[a]);
        }
    }
    values
}
