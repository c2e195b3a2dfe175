//! Table 1 over a batch of examples, and the loop that skips from one mistake to the next.

use std::ops::Range;
use std::sync::Arc;

use super::diagnosis::LaneDiagnosis;
use super::learner::BatchLearner;
use super::scoring::{differences, mistakes, next_mistake};
use super::structure::Structure;
use crate::curves::{Key, Score};
use crate::networks::examples::{LANES, Lanes, Probes, empty_batch};
use crate::networks::{DiagnosisKind, Target};

#[derive(Debug)]
pub struct BatchedNetwork {
    structure: Arc<Structure>,
    learners: Vec<BatchLearner>,
    /// Each node's `last_value`. A node's `last_input` is its children's entries here.
    last_value: Vec<Lanes>,
    probes: Probes,
}

impl BatchedNetwork {
    pub fn new(structure: &Arc<Structure>, target: &Target, trial: Key) -> Self {
        let learner = |node| structure.learner(node, target, trial);
        Self {
            structure: structure.clone(),
            learners: structure.nodes.iter().map(learner).collect(),
            last_value: empty_batch(target),
            probes: Probes::new(target, trial, structure.method),
        }
    }

    /// Observes a new batch, and answers all of it at the nodes that can reason ahead.
    pub fn start_batch(&mut self, truth: &[Lanes]) {
        self.last_value.copy_from_slice(truth);
        self.probes.start_batch(truth);
        if self.structure.method.diagnosis == DiagnosisKind::Every {
            return self.learn_at_every_node(truth);
        }
        for (node, learner) in self.structure.nodes.iter().zip(&self.learners) {
            if node.reasons_ahead {
                self.last_value[node.id] = learner.infer_batch(&self.last_value);
            }
        }
    }

    /// If every node is probed, what a node learns doesn't depend on what any has answered. So each
    /// can go through the whole batch before its parents start.
    fn learn_at_every_node(&mut self, truth: &[Lanes]) {
        let probed = self.probes.results(truth);
        for (node, learner) in self.structure.nodes.iter().zip(&mut self.learners) {
            let mut misled = 0;
            for &child in &node.concepts {
                let id = self.structure.nodes[child].id;
                misled |= differences(&self.last_value[id], &probed[id]);
            }
            self.last_value[node.id] =
                learner.infer_and_update_each(&self.last_value, probed, &probed[node.id], misled);
        }
    }

    /// Answers and learns from some examples of the batch last started.
    #[inline(always)]
    pub fn train(&mut self, truth: &[Lanes], lanes: Range<usize>, score: &mut Score) {
        let structure = &*self.structure;
        if structure.method.diagnosis == DiagnosisKind::Every {
            let root = truth.len() - 1;
            score.probes += (structure.nodes.len() * lanes.len()) as u32;
            score.mistakes += mistakes(&self.last_value[root], &truth[root], lanes);
            return;
        }
        let can_skip = structure.one_by_one.is_empty();
        let probed = self.probes.results(truth);
        let root = truth.len() - 1;
        let mut lane = lanes.start;
        loop {
            if can_skip {
                let answers = &self.last_value[root];
                let mistake =
                    next_mistake(answers, &truth[root], &probed[root], lane).min(lanes.end);
                // Each right answer took one probe, of the root.
                score.probes += (mistake - lane) as u32;
                lane = mistake;
            }
            if lane >= lanes.end.min(LANES) {
                return;
            }
            for &place in &structure.one_by_one {
                let answer = self.learners[place].infer(&self.last_value, lane);
                self.last_value[structure.nodes[place].id][lane] = answer;
            }
            score.mistakes += u32::from(self.last_value[root][lane] != truth[root][lane]);
            let diagnosis = LaneDiagnosis {
                nodes: &structure.nodes,
                shares_concepts: structure.shares_concepts,
                learners: &mut self.learners,
                last_value: &mut self.last_value,
                probed,
                lane,
                probes: 0,
                has_learnt: false,
            };
            score.probes += diagnosis.run();
            lane += 1;
        }
    }
}
