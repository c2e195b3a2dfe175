//! Whatever is being scored in a trial: a network on either engine, or the guess.

use std::ops::Range;

use super::Guess;
use crate::curves::{Key, Score};
use crate::networks::batched::{BatchedNetwork, FlatLearner, SmallTree};
use crate::networks::examples::{Example, Lanes, Probes};
use crate::networks::plain::Trainee;
use crate::networks::{Method, Target};

pub enum Subject {
    Batched(BatchedNetwork),
    SmallTree(SmallTree),
    Flat(Box<FlatLearner>),
    Plain { trainee: Trainee, probes: Probes },
    Guess(Guess),
}

impl Subject {
    pub fn plain(trainee: Trainee, target: &Target, trial: Key, method: Method) -> Self {
        Self::Plain {
            trainee,
            probes: Probes::new(target, trial, method),
        }
    }

    /// Moves on to the first of the `upcoming` batches, each of which has this many `nodes`.
    #[inline]
    pub fn start_batch(&mut self, upcoming: &[Lanes], nodes: usize) {
        let truth = &upcoming[..nodes];
        match self {
            Self::SmallTree(tree) => tree.start_batch(truth),
            Self::Flat(learner) => learner.start_batch(upcoming, nodes),
            Self::Batched(network) => network.start_batch(truth),
            Self::Plain { probes, .. } => probes.start_batch(truth),
            Self::Guess(_) => {}
        }
    }

    /// Answers and learns from some examples of the batch last started, in order.
    #[inline(always)]
    pub fn train(&mut self, truth: &[Lanes], lanes: Range<usize>, score: &mut Score) {
        match self {
            Self::Batched(network) => network.train(truth, lanes, score),
            Self::SmallTree(tree) => tree.train(truth[truth.len() - 1], lanes, score),
            Self::Flat(learner) => learner.score(&truth[truth.len() - 1], lanes, score),
            Self::Plain { trainee, probes } => {
                for lane in lanes {
                    trainee.train(&Example::in_lane(lane, truth, probes.results(truth)), score);
                }
            }
            Self::Guess(guess) => guess.train(&truth[truth.len() - 1][lanes], score),
        }
    }
}
