//! A neural network with one hidden layer of rectified units, trained by gradient descent.
//!
//! Every sum is taken in a fixed order, and nothing is fused, so every machine rounds alike.

use wide::f32x4;

use crate::networks::plain::Spaces;
use crate::networks::plain::quad::{Quad, everywhere, load};

const HIDDEN_UNITS: usize = 32;
const QUADS: usize = HIDDEN_UNITS / 4;
/// How large the random weights into and out of the hidden layer are at the start.
const INPUT_WEIGHT: f32 = 0.7;
const OUTPUT_WEIGHT: f32 = 0.3;
/// The step sizes for those weights. A node's children share the first.
const INPUT_RATE: f32 = 0.4;
const OUTPUT_RATE: f32 = 0.05;

/// One number for each hidden unit.
type Layer = [Quad; QUADS];
const ZEROS: Layer = [[0.0; 4]; QUADS];

#[derive(Clone, Debug)]
pub struct Perceptron {
    /// The weights from each value of each child.
    input_weights: Vec<Layer>,
    hidden_biases: Layer,
    /// The weights to each of the concept's own values.
    output_weights: Vec<Layer>,
    output_biases: Vec<f32>,
    /// The step size for the weights into the hidden layer.
    input_rate: f32,
}

/// The state of a perceptron's units in one example.
#[derive(Clone)]
pub struct Activity {
    /// The children's values, in order. Those that have no chance may be left out.
    pub input: Vec<Input>,
    hidden: Layer,
    /// The chance of each of the concept's values.
    pub output: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Input {
    /// Its place among the values of the first child, then of the next, and so on.
    pub value: usize,
    pub chance: f32,
}

impl Activity {
    /// Adds a child whose value, counted among those of all the children, is known.
    #[inline(always)]
    pub fn add_known(&mut self, value: usize) {
        self.input.push(Input { value, chance: 1.0 });
    }

    /// Adds the chances of some values, from the `first` on.
    #[inline(always)]
    pub fn add_chances(&mut self, first: usize, chances: &[f32]) {
        for (value, &chance) in (first..).zip(chances) {
            self.input.push(Input { value, chance });
        }
    }
}

impl Perceptron {
    /// Random weights, which the trial and the node decide.
    pub fn new(spaces: &Spaces) -> Self {
        let children = &spaces.inputs;
        let values = spaces.outputs();
        let mut random = spaces.stream();
        let active_inputs = (children.len() + 1) as f32;
        let mut layers = |count: usize, size: f32| -> Vec<Layer> {
            let mut weight = || size * (random.below(2_001) as f32 / 1_000.0 - 1.0);
            (0..count)
                .map(|_| std::array::from_fn(|_| std::array::from_fn(|_| weight())))
                .collect()
        };
        Self {
            input_weights: layers(children.iter().sum(), INPUT_WEIGHT / active_inputs.sqrt()),
            hidden_biases: ZEROS,
            output_weights: layers(values, OUTPUT_WEIGHT),
            output_biases: vec![0.0; values],
            input_rate: INPUT_RATE / active_inputs,
        }
    }

    pub fn at_rest(&self) -> Activity {
        Activity {
            input: Vec::new(),
            hidden: ZEROS,
            output: vec![0.0; self.output_weights.len()],
        }
    }

    /// Works out the rest of an activity from its input.
    pub fn forward(&self, activity: &mut Activity) {
        let mut hidden = self.hidden_biases;
        for &Input { value, chance } in &activity.input {
            if chance > 0.0 {
                add_scaled(&mut hidden, &self.input_weights[value], chance);
            }
        }
        let hidden = where_positive(&hidden, &hidden);
        for (value, score) in activity.output.iter_mut().enumerate() {
            *score = self.output_biases[value] + dot(&self.output_weights[value], &hidden);
        }
        activity.hidden = hidden;
        softmax(&mut activity.output);
    }

    /// Takes a step, or the share `pace` of one. `pulls` says how much higher each value's score
    /// should have been. The input is then replaced by the pull on each chance that was in doubt.
    pub fn backward(&mut self, activity: &mut Activity, pulls: &[f32], pace: f32) {
        let mut hidden_pulls = ZEROS;
        for (value, &pull) in pulls.iter().enumerate() {
            let weights = &mut self.output_weights[value];
            add_scaled(&mut hidden_pulls, weights, pull);
            add_scaled(weights, &activity.hidden, pace * OUTPUT_RATE * pull);
            self.output_biases[value] += pace * OUTPUT_RATE * pull;
        }
        let hidden_pulls = where_positive(&activity.hidden, &hidden_pulls);
        let rate = pace * self.input_rate;
        add_scaled(&mut self.hidden_biases, &hidden_pulls, rate);
        for input in &mut activity.input {
            let chance = std::mem::take(&mut input.chance);
            if chance > 0.0 {
                let weights = &mut self.input_weights[input.value];
                if chance < 1.0 {
                    input.chance = dot(weights, &hidden_pulls);
                }
                add_scaled(weights, &hidden_pulls, rate * chance);
            }
        }
    }
}

/// Turns scores into chances. No chance is so small as to slow the arithmetic down.
fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut total = 0.0;
    for score in &mut *scores {
        let gap = *score - highest;
        *score = if gap > -16.0 { libm::expf(gap) } else { 0.0 };
        total += *score;
    }
    for score in scores {
        *score /= total;
    }
}

/// Works on each quad of a layer in turn. The page's build would not unroll a loop, and in a loop the
/// layer can't stay in registers.
macro_rules! each_quad {
    ($at:ident => $quad:expr) => {
        each_quad!($at => $quad, 0 1 2 3 4 5 6 7)
    };
    ($at:ident => $quad:expr, $($number:literal)*) => {
        [$({
            let $at = $number;
            $quad
        }),*]
    };
}

#[inline(always)]
fn add_scaled(sums: &mut Layer, layer: &Layer, factor: f32) {
    let factor = everywhere(factor);
    *sums = each_quad!(at => (load(&sums[at]) + factor * load(&layer[at])).to_array());
}

#[inline(always)]
fn dot(first: &Layer, second: &Layer) -> f32 {
    let mut sums = f32x4::ZERO;
    each_quad!(at => sums += load(&first[at]) * load(&second[at]));
    let [a, b, c, d] = sums.to_array();
    (a + b) + (c + d)
}

/// The numbers of `layer` whose units are positive in `gates`, and zero for the others.
#[inline(always)]
fn where_positive(gates: &Layer, layer: &Layer) -> Layer {
    each_quad!(at => (load(&gates[at]).simd_gt(f32x4::ZERO) & load(&layer[at])).to_array())
}
