//! Keeps each use of randomness apart from the others, so that one never disturbs another's draws.

use crate::curves::{Key, Stream};
use crate::networks::{Id, Target};

/// What a random stream is for. Links freeze these numbers.
#[derive(Clone, Copy)]
pub enum Purpose {
    Observations = 0,
    TargetContent = 1,
    LearnerContent = 2,
    Faults = 3,
    Noise = 4,
    Rows = 5,
    Floor = 6,
    Guess = 7,
    Ties = 13,
    Probing = 20,
}

impl Purpose {
    /// The key for this purpose at one node in one trial.
    pub fn key(self, trial: Key, target: &Target, id: Id) -> Key {
        trial.with(self as u64).with(target[id].key.bits())
    }

    pub fn content(self, trial: Key, target: &Target, id: Id) -> Content {
        Content {
            key: self.key(trial, target, id),
            values: target[id].values.count() as u32,
        }
    }
}

/// The paper's pseudo-random knowledge content: a uniform, independent value for every cell.
#[derive(Clone, Copy, Debug)]
pub struct Content {
    key: Key,
    /// How many values there are to choose from.
    pub values: u32,
}

impl Content {
    #[inline(always)]
    pub fn at(self, cell: u64) -> u8 {
        self.key.with(cell).below(self.values) as u8
    }

    pub fn stream(self) -> Stream {
        self.key.stream()
    }
}
