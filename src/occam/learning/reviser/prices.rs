//! What a theory costs: a price for each case that it gets wrong, and one for each way in which it
//! differs from the theory as it was given. The reviser looks for the cheapest.
//!
//! A price says how surprising the thing is, in hundredths of a natural logarithm of its odds.

pub type Cost = u32;

/// Dropping the first condition of a rule, the second, and each after that. A rule that is wrong
/// once is more likely to be wrong again.
const DROPS: [Cost; 3] = [200, 150, 100];
/// Dropping a whole antecedent, and with it all the rules behind it.
pub const ANTECEDENT: Cost = 600;
/// Dropping a negated one, which only takes an exception away.
pub const EXCEPTION: Cost = 320;
/// Changing how many conditions may fail, and a little more for each by which it changes.
pub const TOLERANCE: Cost = 150;
pub const EACH_TOLERATED: Cost = 10;
/// Letting so many fail that the rule takes every negative case. Even if other rules keep those
/// cases out so far, they have come a step nearer to being accepted.
pub const LOOSENESS: Cost = 1000;
/// Making a condition one that must hold, whatever others fail.
pub const MUST: Cost = 150;
/// Asking for a more or a less general kind, and each value that leaves a set.
pub const KIND: Cost = 220;
pub const BOUND: Cost = 300;
/// Each value that joins a set.
pub const VALUE: Cost = 500;

/// How much more a theory may cost and still be preferred, if it fits every case without letting
/// any more conditions fail.
pub const FOR_PLAIN_RULES: Cost = 600;

/// What a new condition costs besides being chosen: for each frame that it must first bring in,
/// for each value after its first, for a bound or a bare role, and for a negation.
pub const NEW_FRAME: Cost = 100;
pub const NEW_VALUE: Cost = 100;
pub const NEW_BOUND: Cost = 50;
pub const NEW_NEGATION: Cost = 150;
/// Only to break ties: a condition on the case as a whole, where another is on a part of it that
/// the rule speaks of.
pub const NOT_ON_A_PART: Cost = 30;

/// However noisy the cases, a mistake costs this much.
const LEAST_FOR_A_MISTAKE: f64 = 2.0;
/// What the first mistake costs on top, since until then the cases might have had no noise at all.
const FIRST_MISTAKE: f64 = 2.0;
/// A handful of cases has been chosen with care. This much trust is shared out among them.
const TRUST: f64 = 30.0;
/// A search finds a lucky condition more easily than one guess would, so the choice counts more.
const CHOICE_OF_CONDITION: f64 = 1.5;

pub fn of_drops(count: usize) -> Cost {
    (0..count)
        .map(|earlier| DROPS[earlier.min(DROPS.len() - 1)])
        .sum()
}

/// Choosing one new condition out of all that there are.
pub fn of_choosing_among(conditions: usize) -> Cost {
    hundredths(CHOICE_OF_CONDITION * libm::log(conditions.max(8) as f64))
}

/// The prices that depend on the cases.
pub struct Prices {
    /// For each number of mistakes, what they cost together.
    mistakes: Vec<Cost>,
}

impl Prices {
    /// Each further mistake costs the odds against a wrong label, were all those before it wrong
    /// labels too. So the price is high while some theory fits every case, and falls as none does.
    pub fn new(cases: usize) -> Self {
        let mut total = 0.0;
        let mut mistakes = vec![0];
        for count in 1..=cases {
            let odds = (cases - count + 1) as f64 / count as f64;
            total += libm::log(odds).max(LEAST_FOR_A_MISTAKE) + TRUST / cases as f64;
            mistakes.push(hundredths(total + FIRST_MISTAKE));
        }
        Self { mistakes }
    }

    #[inline]
    pub fn of_mistakes(&self, count: usize) -> Cost {
        self.mistakes[count]
    }
}

fn hundredths(price: f64) -> Cost {
    (100.0 * price) as Cost
}
