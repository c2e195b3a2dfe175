//! The paper's diagnosis, for one example of a batch. After an update it also brings the answers for
//! the batch's later examples up to date.

use super::learner::BatchLearner;
use super::structure::{Place, Wiring};
use crate::networks::examples::{LANES, Lanes};

/// The diagnosis of the example in one lane.
pub struct LaneDiagnosis<'a> {
    pub nodes: &'a [Wiring],
    pub shares_concepts: bool,
    pub learners: &'a mut [BatchLearner],
    pub last_value: &'a mut [Lanes],
    /// What each node's verification procedure gives.
    pub probed: &'a [Lanes],
    pub lane: usize,
    /// How many probes have been made so far.
    pub probes: u32,
    /// Whether an update has changed any answer so far.
    pub has_learnt: bool,
}

impl LaneDiagnosis<'_> {
    /// Returns the number of probes that it made.
    #[inline(always)]
    pub fn run(mut self) -> u32 {
        if self.shares_concepts {
            self.an_learning_with_shared_concepts();
        } else {
            self.an_learning(self.nodes.len() - 1);
        }
        self.probes
    }

    /// Table 2. Returns whether node `a` was right.
    #[inline(always)]
    fn an_learning(&mut self, a: Place) -> bool {
        self.probes += 1;
        let right = self.is_right(a);
        if !right {
            self.repair(a);
        }
        right
    }

    /// The rest of Table 2: a wrong node is to blame only if all its children were right.
    fn repair(&mut self, a: Place) {
        let mut flag = true;
        for &n in &self.nodes[a].concepts {
            flag &= self.an_learning(n);
        }
        if flag {
            self.update(a);
        }
        self.reason_again(a);
    }

    /// Table 2 where blame can reach a concept by several ways. Parents are taken before their
    /// children, so each concept is probed and blamed once at most.
    #[inline(never)]
    fn an_learning_with_shared_concepts(&mut self) {
        let root = self.nodes.len() - 1;
        let mut is_suspect = vec![false; self.nodes.len()];
        is_suspect[root] = true;
        for a in (0..=root).rev() {
            self.probes += u32::from(is_suspect[a]);
            if !is_suspect[a] || self.is_right(a) {
                continue;
            }
            let mut flag = true;
            for &n in &self.nodes[a].concepts {
                is_suspect[n] = true;
                flag &= self.is_right(n);
            }
            if flag {
                self.update(a);
            }
        }
        // What a shared concept has learnt reaches parents that were never suspected.
        for a in 0..=root {
            self.reason_again(a);
        }
    }

    /// The remainder changes nothing, but shows the compiler that it needn't check bounds.
    #[inline(always)]
    fn lane(&self) -> usize {
        self.lane % LANES
    }

    /// `a.P() = a.last_value`
    #[inline(always)]
    fn is_right(&self, a: Place) -> bool {
        let id = self.nodes[a].id;
        self.probed[id][self.lane()] == self.last_value[id][self.lane()]
    }

    /// `a.L ← a.L.U((a.last_input, a.P()))`. Children that were right have their probed values.
    #[inline(always)]
    fn update(&mut self, a: Place) {
        let id = self.nodes[a].id;
        let lane = self.lane();
        self.has_learnt |= self.learners[a].update(self.probed, lane, self.probed[id][lane]);
    }

    /// If something at or below the node has learnt, its answers for later examples are out of date.
    #[inline(always)]
    fn reason_again(&mut self, a: Place) {
        let node = &self.nodes[a];
        if self.has_learnt && node.reasons_ahead {
            self.last_value[node.id] = self.learners[a].infer_batch(self.last_value);
        }
    }
}
