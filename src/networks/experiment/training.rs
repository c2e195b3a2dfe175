//! One trial: some subjects see the same examples, and each answer is scored before it is learnt from.

use std::sync::Arc;

use super::Subject;
use crate::curves::{Key, Point, Score, Trial, TrialError};
use crate::networks::batched::ROUND_BATCHES;
use crate::networks::examples::{Domain, Examples, LANES, Lanes};

/// A trial pauses after about this many seconds of work.
const PAUSE: f64 = 0.002;
/// The most vectors in a window, so that it stays in the processor's cache, unless one round has more.
const MAX_WINDOW: usize = 2048;

pub struct Training {
    examples: Examples,
    points: Arc<[Point]>,
    subjects: Vec<Subject>,
    /// Every point's score for the first subject, then every point's for the next.
    scores: Vec<Score>,
    window: Window,
    /// How many batches each subject sees between two pauses.
    batches_per_pause: usize,
}

/// The batches of examples that have been drawn. They make whole rounds, for the flat learner to
/// look ahead to.
struct Window {
    batches: Vec<Lanes>,
    /// The length of one batch.
    nodes: usize,
    /// How many batches it has, and how many of those are still to be shown.
    length: usize,
    waiting: usize,
    /// How many examples came before those that are waiting.
    start: usize,
}

impl Training {
    /// A trial that is expected to take this many `seconds` in all.
    pub fn new(
        domain: &Arc<Domain>,
        trial: Key,
        points: Arc<[Point]>,
        subjects: Vec<Subject>,
        seconds: f64,
    ) -> Self {
        let nodes = domain.target.ids().len();
        let all_batches = example_count(&points).div_ceil(LANES);
        let batches_per_pause = (all_batches as f64 * PAUSE / seconds) as usize;
        let rounds = (MAX_WINDOW / nodes / ROUND_BATCHES).max(1);
        let length = all_batches.min(rounds * ROUND_BATCHES);
        Self {
            examples: Examples::new(domain, trial),
            scores: vec![Score::default(); subjects.len() * points.len()],
            points,
            subjects,
            window: Window {
                batches: vec![[0; LANES]; nodes * length],
                nodes,
                length,
                waiting: 0,
                start: 0,
            },
            batches_per_pause: batches_per_pause.max(1),
        }
    }

    /// Trains to the end without a pause.
    pub fn finish(mut self) -> Vec<Score> {
        loop {
            if let Some(scores) = self.train_a_while() {
                return scores;
            }
        }
    }

    /// Trains on the next few examples. After the last, gives the scores.
    pub fn train_a_while(&mut self) -> Option<Vec<Score>> {
        let total = example_count(&self.points);
        if self.window.waiting == 0 {
            self.window.fill(&mut self.examples, total);
        }
        let batches = self.batches_per_pause.min(self.window.waiting);
        let scores = self.scores.chunks_mut(self.points.len());
        for (subject, scores) in self.subjects.iter_mut().zip(scores) {
            self.window.show_to(subject, batches, &self.points, scores);
        }
        self.window.waiting -= batches;
        self.window.start += batches * LANES;
        let is_over = self.window.start >= total;
        is_over.then(|| std::mem::take(&mut self.scores))
    }
}

impl Trial for Training {
    fn advance(&mut self) -> Result<Option<Vec<Score>>, TrialError> {
        Ok(self.train_a_while())
    }
}

impl Window {
    /// Draws the next examples, but no more batches than a trial of `total` examples still needs.
    fn fill(&mut self, examples: &mut Examples, total: usize) {
        let needed = (total - self.start).div_ceil(LANES);
        self.length = self.length.min(needed);
        self.waiting = self.length;
        self.batches.truncate(self.length * self.nodes);
        for batch in self.batches.chunks_exact_mut(self.nodes) {
            examples.draw(batch);
        }
    }

    /// Trains a subject on the next few batches, and scores each example in the point that it falls in.
    fn show_to(
        &self,
        subject: &mut Subject,
        batches: usize,
        points: &[Point],
        scores: &mut [Score],
    ) {
        let mut point = points.partition_point(|point| point.examples as usize <= self.start);
        let mut batch_start = self.start;
        for batch in (self.length - self.waiting..).take(batches) {
            let upcoming = &self.batches[batch * self.nodes..];
            let truth = &upcoming[..self.nodes];
            subject.start_batch(upcoming, self.nodes);
            // A batch may straddle blocks, and the last may run past the end of the trial.
            let mut lane = 0;
            while lane < LANES && point < points.len() {
                let block_end = points[point].examples as usize - batch_start;
                let end = block_end.min(LANES);
                subject.train(truth, lane..end, &mut scores[point]);
                lane = end;
                if lane == block_end {
                    point += 1;
                }
            }
            batch_start += LANES;
        }
    }
}

fn example_count(points: &[Point]) -> usize {
    points[points.len() - 1].examples as usize
}
