//! What a step of a lesson showed, as a sentence.

use std::fmt::{Display, Formatter, Result};

use super::difference::{interval, size};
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
