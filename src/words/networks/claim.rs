//! A sentence in which some words stand out.

use std::fmt::{Display, Formatter, Result};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub words: String,
    pub stress: Stress,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stress {
    None,
    Key,
    /// What a fault costs.
    Cost,
    /// What a mend gains.
    Gain,
}

impl Claim {
    pub(super) fn say(&mut self, words: &str) {
        self.stress(Stress::None, words);
    }

    pub(super) fn stress(&mut self, stress: Stress, words: &str) {
        self.spans.push(Span {
            words: words.to_owned(),
            stress,
        });
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut spans = self.spans.iter();
        spans.try_for_each(|span| f.write_str(&span.words))
    }
}
