//! kNN as the flat learner, over a large input space.
//!
//! The flat learner's inputs are observed, so its queries don't depend on what it has learnt, and it
//! can look ahead. It takes a round of 128 examples, and goes through its stored examples just once,
//! offering each as a neighbour to the whole round. Then it answers the round in order, and offers
//! each example that it stores to those still waiting.

mod distances;
mod grouping;
mod neighbours;

use std::ops::Range;
use std::sync::Arc;

use super::learner::{self, vote};
use super::scoring::mistakes;
use crate::curves::{Key, Score};
use crate::networks::examples::{Content, LANES, Lanes, Probes, Purpose, Space};
use crate::networks::{Concept, DiagnosisKind, LearnerKind, Method, Target};
pub use distances::BATCHES as ROUND_BATCHES;
use distances::Table;
use grouping::{Grouping, RunRows};
use neighbours::Neighbours;

/// How many examples a round has.
const ROUND: usize = ROUND_BATCHES * LANES;
/// Each new neighbour takes k steps, so more neighbours than this are left to the scan.
const MAX_K: u32 = 16;

/// What all the trials of a flat learner share.
#[derive(Debug)]
pub struct FlatStructure {
    space: Space,
    grouping: Grouping,
    method: Method,
}

impl FlatStructure {
    /// None unless the concepts and the method make a flat learner that gains by looking ahead.
    pub fn new(
        target: &Target,
        concepts: &[Concept],
        method: Method,
        examples: u32,
    ) -> Option<Arc<Self>> {
        let [root] = concepts else {
            return None;
        };
        let space = learner::space(target, &root.children, &method, examples);
        let gains = method.learner == LearnerKind::Nearest
            && method.diagnosis == DiagnosisKind::Every
            && method.k <= MAX_K
            && space.tabled.is_none();
        if !gains {
            return None;
        }
        Some(Arc::new(Self {
            grouping: Grouping::best(target, &root.children, method.distance, examples)?,
            space,
            method,
        }))
    }
}

#[derive(Debug)]
pub struct FlatLearner {
    structure: Arc<FlatStructure>,
    content: Content,
    probes: Probes,
    /// For each stored example in turn, its rows in the table.
    rows: Vec<RunRows>,
    labels: Vec<u8>,
    table: Table,
    neighbours: Neighbours,
    /// The answers to this round's batches, from the one last started on. The last comes first.
    answers: Vec<Lanes>,
}

impl FlatLearner {
    pub fn new(structure: &Arc<FlatStructure>, target: &Target, trial: Key) -> Self {
        Self {
            structure: structure.clone(),
            content: Purpose::LearnerContent.content(trial, target, target.root()),
            probes: Probes::new(target, trial, structure.method),
            rows: Vec::new(),
            labels: Vec::new(),
            table: Table::new(&structure.grouping),
            neighbours: Neighbours::new(structure.method.k as usize),
            answers: Vec::new(),
        }
    }

    /// Moves on to the first of the `upcoming` batches, each of which has this many `nodes`.
    #[inline(always)]
    pub fn start_batch(&mut self, upcoming: &[Lanes], nodes: usize) {
        self.answers.pop();
        if self.answers.is_empty() {
            self.answer_round(upcoming, nodes);
        }
    }

    /// Scores some examples of the batch last started.
    pub fn score(&self, classes: &Lanes, lanes: Range<usize>, score: &mut Score) {
        let answers = &self.answers[self.answers.len() - 1];
        score.probes += lanes.len() as u32;
        score.mistakes += mistakes(answers, classes, lanes);
    }

    /// Answers the next round, and learns from it.
    #[inline(never)]
    fn answer_round(&mut self, upcoming: &[Lanes], nodes: usize) {
        let FlatStructure {
            space, grouping, ..
        } = &*self.structure;
        let runs = grouping.runs.len();
        // A short round is filled up with copies of its first batch, which are never answered.
        let mut round = [&upcoming[..nodes]; ROUND_BATCHES];
        let mut batches = 0;
        for (slot, batch) in round.iter_mut().zip(upcoming.chunks_exact(nodes)) {
            *slot = batch;
            batches += 1;
        }
        let distances = self.table.fill(grouping, &round);
        self.neighbours.start_round();
        self.neighbours.offer(&self.rows, &distances);
        let mut batch_rows = vec![RunRows::default(); LANES * runs];
        for (number, &batch) in round[..batches].iter().enumerate() {
            self.probes.start_batch(batch);
            let labels = self.probes.results(batch)[nodes - 1];
            grouping.find_rows(batch, &mut batch_rows);
            let mut answers = [0; LANES];
            for lane in 0..LANES {
                let nearest = self.neighbours.take(number * LANES + lane);
                answers[lane] = match nearest {
                    [] => self.content.at(space.cell(batch, lane)),
                    &[only] => self.labels[only.place()],
                    _ => vote(nearest.iter().map(|it| self.labels[it.place()])),
                };
                if let Some(&same) = nearest.first()
                    && same.distance() == 0
                {
                    self.labels[same.place()] = labels[lane];
                    continue;
                }
                self.labels.push(labels[lane]);
                let rows = &batch_rows[lane * runs..][..runs];
                for &run in rows {
                    self.rows.push(run);
                }
                self.neighbours.offer(rows, &distances);
            }
            self.answers.insert(0, answers);
        }
    }
}
