//! Brings a plain network to the state that it has just before a given example.

use std::sync::Arc;

use crate::curves::{Key, Score};
use crate::networks::Id;
use crate::networks::batched::BatchedNetwork;
use crate::networks::examples::{Domain, Example, Examples, LANES, Lanes, Probes, empty_batch};
use crate::networks::experiment::Design;
use crate::networks::plain::{DiagnosisEvent, Trainee};

/// For each node, the inputs that its present learner has been updated with, the oldest first.
pub struct StoredInputs(Vec<Vec<Vec<u8>>>);

impl StoredInputs {
    pub fn record(&mut self, events: Vec<DiagnosisEvent>) {
        for event in events {
            match event {
                DiagnosisEvent::Updated { node, input, .. } => self.0[node].push(input),
                DiagnosisEvent::Rewired { node, .. } => self.0[node].clear(),
                _ => {}
            }
        }
    }

    pub fn at(&self, node: Id) -> &[Vec<u8>] {
        &self.0[node]
    }
}

/// A trial that has been run up to some example.
pub struct Replay {
    pub trainee: Trainee,
    pub stored: StoredInputs,
    /// The totals so far.
    pub score: Score,
}

impl Replay {
    /// Learns from the first `count` examples, and also returns the one after them.
    pub fn new(domain: &Arc<Domain>, design: &Design, trial: Key, count: usize) -> (Self, Example) {
        let target = &domain.target;
        let mut replay = Self {
            trainee: design.trainee(target, trial),
            stored: StoredInputs(vec![Vec::new(); target.ids().len()]),
            score: Score::default(),
        };
        let mut batched = design.batched_network(target, trial);
        let mut examples = Examples::new(domain, trial);
        let mut probes = Probes::new(target, trial, design.method);
        let mut truth = empty_batch(target);
        for start in (0..=count).step_by(LANES) {
            examples.draw(&mut truth);
            probes.start_batch(&truth);
            let batch = Batch {
                truth: &truth,
                probed: probes.results(&truth),
                wanted: LANES.min(count - start),
            };
            match &mut batched {
                Some(network) => replay.copy_updates(network, &batch),
                None => replay.train(&batch),
            }
        }
        let next = Example::in_lane(count % LANES, &truth, probes.results(&truth));
        (replay, next)
    }

    fn train(&mut self, batch: &Batch) {
        for lane in 0..batch.wanted {
            let example = Example::in_lane(lane, batch.truth, batch.probed);
            self.stored
                .record(self.trainee.train(&example, &mut self.score));
        }
    }

    /// What a plain learner knows depends only on its updates, and it is inference that is slow.
    /// So the batched engine finds the updates, and the plain network is only told of them.
    fn copy_updates(&mut self, batched: &mut BatchedNetwork, batch: &Batch) {
        let network = &mut self.trainee.network;
        let copy = |node: Id, lane: usize| {
            let input = network[node]
                .children
                .iter()
                .map(|&child| batch.probed[child][lane]);
            network.update(node, input.collect(), batch.probed[node][lane]);
        };
        batched.start_batch(batch.truth);
        batched.train(batch.truth, 0..batch.wanted, &mut self.score, copy);
        self.stored.record(network.take_events());
    }
}

struct Batch<'a> {
    truth: &'a [Lanes],
    probed: &'a [Lanes],
    /// How many of its examples are to be learnt from.
    wanted: usize,
}
