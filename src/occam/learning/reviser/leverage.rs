//! What is at stake in one rule, so that its revisions can be scored without chaining the others.

use super::bits::Bits;
use super::fit::Fit;
use super::ground::Ground;
use crate::occam::engine::RuleId;

pub struct Leverage {
    /// The rows in which the rule would apply if its checks let it.
    linked: Bits,
    /// The cases that come out right only if it applies, and only if it doesn't.
    helped: Bits,
    harmed: Bits,
    /// How many cases are wrong if it never applies.
    mistakes_without: usize,
    /// Set where it matters which of the rule's uses apply, and not only whether any does.
    tangle: Option<Tangle>,
}

struct Tangle {
    accepted: Bits,
    mistakes: Bits,
}

impl Leverage {
    pub fn of(rule: RuleId, fit: &Fit, ground: &Ground) -> Self {
        let version = &fit.rules[rule];
        let matches = &ground.matches[rule];
        if matches.has_many_claims || ground.network.has_cycles {
            return Self::in_tangle(rule, fit);
        }
        let never = fit.with(vec![version.muted()], ground);
        let always = fit.with(vec![version.supposing(matches.present.clone())], ground);
        Self {
            linked: fit.linked(rule, &matches.present, ground),
            helped: never.verdicts.mistakes.without(&always.verdicts.mistakes),
            harmed: always.verdicts.mistakes.without(&never.verdicts.mistakes),
            mistakes_without: never.mistakes,
            tangle: None,
        }
    }

    fn in_tangle(rule: RuleId, fit: &Fit) -> Self {
        Self {
            linked: Bits::default(),
            helped: Bits::default(),
            harmed: Bits::default(),
            mistakes_without: 0,
            tangle: Some(Tangle {
                accepted: fit.rules[rule].accepted.clone(),
                mistakes: fit.verdicts.mistakes.clone(),
            }),
        }
    }

    /// No version of the rule makes fewer mistakes than this.
    pub fn fewest_mistakes(&self) -> usize {
        self.mistakes_without - self.helped.count()
    }

    /// No version that accepts only some of these rows makes fewer mistakes than this.
    pub fn fewest_mistakes_within(&self, rows: &Bits) -> usize {
        if let Some(tangle) = &self.tangle {
            let mut touched = rows.clone();
            touched.add_all(&tangle.accepted);
            return tangle.mistakes_outside(&touched);
        }
        let applies = rows.and(&self.linked).cases(self.helped.len());
        self.mistakes_without - applies.and(&self.helped).count()
    }

    /// The mistakes of the theory if the rule accepted these rows. In a tangle there may be more.
    #[inline]
    pub fn mistakes(&self, accepted: &[u64]) -> usize {
        if let Some(tangle) = &self.tangle {
            return tangle.untouched_mistakes(accepted);
        }
        let words = self.helped.len();
        let mut mistakes = self.mistakes_without;
        for word in 0..words {
            let mut applies = 0;
            let mut row = word;
            while row < accepted.len() {
                applies |= accepted[row] & self.linked[row];
                row += words;
            }
            mistakes += (applies & self.harmed[word]).count_ones() as usize;
            mistakes -= (applies & self.helped[word]).count_ones() as usize;
        }
        mistakes
    }
}

impl Tangle {
    /// A mistake stays one if the rule takes the same rows of that case as before.
    fn untouched_mistakes(&self, accepted: &[u64]) -> usize {
        let pairs = self.accepted.iter().zip(accepted);
        let changed = Bits::from(pairs.map(|(old, new)| old ^ new).collect::<Vec<_>>());
        self.mistakes_outside(&changed)
    }

    /// The mistakes in cases that have none of these rows.
    fn mistakes_outside(&self, rows: &Bits) -> usize {
        let cases = rows.cases(self.mistakes.len());
        self.mistakes.without(&cases).count()
    }
}
