//! All that happened in one example.

use std::sync::Arc;

use super::replay::{Replay, StoredInputs};
use crate::curves::{Key, Score};
use crate::networks::examples::{Domain, Examples, LANES, empty_batch};
use crate::networks::experiment::Design;
use crate::networks::plain::{DiagnosisEvent, Network};
use crate::networks::{Engine, Error, Lab};

/// Stepping replays from the start, so it stops at this many examples.
pub const MAX_WORKED_EXAMPLES: u32 = 10_000;

/// One example, with what the network answered and what it then learnt.
pub struct WorkedExample {
    /// The example's number, from 1.
    pub example: u32,
    /// Each node's true value.
    pub truth: Vec<Option<u8>>,
    /// What a probe of each node gives, which noise can make wrong.
    pub probed: Vec<Option<u8>>,
    /// What each node answered. This means nothing for a node that the variant lacks.
    pub answers: Vec<u8>,
    pub events: Vec<DiagnosisEvent>,
    /// The totals over the earlier examples.
    pub earlier: Score,
    pub(super) domain: Arc<Domain>,
    /// The network before and after it learnt from this example.
    pub(super) before: Network,
    pub(super) after: Network,
    pub(super) stored_before: StoredInputs,
}

impl WorkedExample {
    /// The example with this number, or the last if there aren't so many.
    pub fn at(lab: &Lab, variant: usize, example: u32) -> Result<Self, Error> {
        Self::on(Engine::Fastest, lab, variant, example)
    }

    /// The same, with a choice of the engine that runs the earlier examples.
    pub fn on(engine: Engine, lab: &Lab, variant: usize, example: u32) -> Result<Self, Error> {
        let domain = Domain::new(lab)?;
        let design = design(lab, &domain, variant, engine)?;
        let number = example.min(last_example(lab)).max(1);
        let (replay, example) =
            Replay::new(&domain, &design, first_trial(&domain), number as usize - 1);
        let Replay {
            mut trainee,
            stored,
            score,
        } = replay;
        let before = trainee.network.clone();
        let events = trainee.train(&example, &mut Score::default());
        let after = trainee.network;
        Ok(Self {
            example: number,
            truth: example.truth,
            probed: example.probed,
            answers: after.ids().map(|id| after[id].last_value).collect(),
            events,
            earlier: score,
            domain,
            before,
            after,
            stored_before: stored,
        })
    }

    /// The number of the first example after this one that is answered wrongly, if there is one.
    pub fn next_mistake(lab: &Lab, variant: usize, after: u32) -> Result<Option<u32>, Error> {
        let domain = Domain::new(lab)?;
        let trial = first_trial(&domain);
        let mut subject =
            design(lab, &domain, variant, Engine::Fastest)?.subject(&domain.target, trial);
        let mut examples = Examples::new(&domain, trial);
        let mut truth = empty_batch(&domain.target);
        for (number, lane) in (1..=last_example(lab)).zip((0..LANES).cycle()) {
            if lane == 0 {
                examples.draw(&mut truth);
                subject.start_batch(&truth);
            }
            let mut score = Score::default();
            subject.train(&truth, lane..lane + 1, &mut score);
            if number > after && score.mistakes > 0 {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// Whether the root's answer was the true class.
    pub fn is_right(&self) -> bool {
        self.answers.last().copied() == self.truth[self.truth.len() - 1]
    }
}

pub(super) fn first_trial(domain: &Domain) -> Key {
    Key::trial(domain.target.seed, 0)
}

fn last_example(lab: &Lab) -> u32 {
    lab.examples.min(MAX_WORKED_EXAMPLES)
}

fn design(lab: &Lab, domain: &Domain, variant: usize, engine: Engine) -> Result<Design, Error> {
    let variant = &lab.variants[variant];
    if variant.guess {
        return Err(Error::WorkedExampleOfTheGuess);
    }
    lab.require_rows()?;
    Design::new(lab, &domain.target, variant, engine)
}
