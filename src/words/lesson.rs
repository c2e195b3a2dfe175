//! What a step of a lesson showed, as a sentence.

use std::fmt::{Display, Formatter, Result};

use super::difference::{interval, is_nil, size};
use super::numbers::{amount, percent};
use super::occam::events::ending;
use super::runner::plain_name;
use crate::curves::{Difference, Measure};
use crate::occam::Ending;
use crate::scenario::lesson::{Finding, Standing};

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Presented { case, events } => f.write_str(&ending(Ending::of(events), case)),
            Self::Compared {
                first,
                second,
                difference,
            } => {
                write!(
                    f,
                    "{} {}",
                    standings(first, second, difference.measure),
                    gap(*difference)
                )
            }
        }
    }
}

fn standings(first: &Standing, second: &Standing, measure: Measure) -> String {
    match measure {
        Measure::Mistakes => format!(
            "“{}” made {} mistakes and “{}” {}.",
            plain_name(&first.name),
            amount(first.figure),
            plain_name(&second.name),
            amount(second.figure)
        ),
        Measure::Error => format!(
            "“{}” ended at {} error and “{}” at {}.",
            plain_name(&first.name),
            percent(first.figure),
            plain_name(&second.name),
            percent(second.figure)
        ),
    }
}

fn gap(difference: Difference) -> String {
    if is_nil(difference) {
        return "They were level in every run.".into();
    }
    let judgement = if difference.estimate.is_clear() {
        "is clear"
    } else {
        "could be chance"
    };
    format!(
        "The gap of {} ({}) {judgement}.",
        size(difference),
        interval(difference.abs())
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curves::Estimate;

    #[test]
    fn only_results_that_never_differ_are_called_level() {
        let told = |gaps: [i64; 2]| {
            gap(Difference {
                estimate: Estimate::of(gaps, 1),
                measure: Measure::Mistakes,
            })
        };
        assert_eq!(told([0, 0]), "They were level in every run.");
        assert!(told([-1, 1]).ends_with("could be chance."));
    }
}
