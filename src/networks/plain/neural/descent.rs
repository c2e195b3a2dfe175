//! One step of gradient descent for all the nodes at once.
//!
//! A concept that was probed learns its probed value, and hands that value to its parents. One that
//! was not hands them its chances, and learns from how they would have liked those to differ.

use super::perceptron::{Activity, Perceptron};
use crate::networks::plain::joint::Wired;
use crate::networks::plain::memory::Evidence;

/// A node that is pulled less than this is right enough, and is spared the work of a step.
const SLIGHT_PULL: f32 = 0.01;

#[derive(Clone)]
pub struct Descent {
    /// One for each concept, children before their parents.
    pub perceptrons: Vec<Perceptron>,
    activities: Vec<Activity>,
    /// The pull on each value of each concept.
    pulls: Vec<Vec<f32>>,
    /// Each concept's place in those lists, indexed by node.
    places: Vec<usize>,
}

impl Descent {
    pub fn new(concepts: &[Wired], nodes: usize) -> Self {
        let untrained = |concept: &Wired| Perceptron::new(&concept.spaces);
        let perceptrons: Vec<Perceptron> = concepts.iter().map(untrained).collect();
        let mut places = vec![0; nodes];
        for (place, concept) in concepts.iter().enumerate() {
            places[concept.id] = place;
        }
        let no_pulls = |concept: &Wired| vec![0.0; concept.spaces.outputs()];
        Self {
            activities: perceptrons.iter().map(Perceptron::at_rest).collect(),
            pulls: concepts.iter().map(no_pulls).collect(),
            perceptrons,
            places,
        }
    }

    pub fn step(&mut self, concepts: &[Wired], evidence: &Evidence, pace: f32) {
        for (place, concept) in concepts.iter().enumerate() {
            self.gather_input(place, concept, evidence);
            self.perceptrons[place].forward(&mut self.activities[place]);
            self.pulls[place].fill(0.0);
        }
        for (place, concept) in concepts.iter().enumerate().rev() {
            let pulls = &mut self.pulls[place];
            let activity = &mut self.activities[place];
            match evidence[concept.id] {
                Some(value) => pull_towards(value, &activity.output, pulls),
                None => pull_through_softmax(&activity.output, pulls),
            }
            if pulls.iter().any(|pull| pull.abs() > SLIGHT_PULL) {
                self.perceptrons[place].backward(activity, pulls, pace);
                self.pass_pulls_down(place, concept, evidence);
            }
        }
    }

    fn gather_input(&mut self, place: usize, concept: &Wired, evidence: &Evidence) {
        let (below, rest) = self.activities.split_at_mut(place);
        let activity = &mut rest[0];
        activity.input.clear();
        let mut start = 0;
        for (&child, &values) in concept.children.iter().zip(&concept.spaces.inputs) {
            match evidence[child] {
                Some(value) => activity.add_known(start + usize::from(value)),
                None => activity.add_chances(start, &below[self.places[child]].output),
            }
            start += values;
        }
    }

    fn pass_pulls_down(&mut self, place: usize, concept: &Wired, evidence: &Evidence) {
        let mut passed = self.activities[place].input.iter();
        for &child in &concept.children {
            if evidence[child].is_some() {
                passed.next();
                continue;
            }
            for (pull, input) in self.pulls[self.places[child]].iter_mut().zip(&mut passed) {
                *pull += input.chance;
            }
        }
    }
}

/// The slope of the log of a value's chance, at each value's score.
pub fn pull_towards(value: u8, chances: &[f32], pulls: &mut [f32]) {
    for (pull, chance) in pulls.iter_mut().zip(chances) {
        *pull = -chance;
    }
    pulls[usize::from(value)] += 1.0;
}

/// Turns pulls on the chances into pulls on the scores, none harder than a probe's can be.
fn pull_through_softmax(chances: &[f32], pulls: &mut [f32]) {
    let mean: f32 = chances.iter().zip(&*pulls).map(|(a, b)| a * b).sum();
    for (pull, chance) in pulls.iter_mut().zip(chances) {
        *pull = (chance * (*pull - mean)).clamp(-1.0, 1.0);
    }
}
