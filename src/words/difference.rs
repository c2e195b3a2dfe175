//! A paired difference between two curves, in the phrases from which sentences about it are made.

use super::numbers::amount;
use crate::curves::{Difference, Measure};

/// How large it is, whichever way it goes: "12" for mistakes, or "3.1 points" for an error.
pub fn size(difference: Difference) -> String {
    let size = number(difference.estimate.mean.abs(), difference.measure);
    match difference.measure {
        Measure::Mistakes => size,
        Measure::Error => format!("{size} points"),
    }
}

/// "95% interval 3.0 to 9.5", to go in brackets. If the sentence has said which way the difference
/// goes, pass [`Difference::abs`].
pub fn interval(Difference { estimate, measure }: Difference) -> String {
    let Some(margin) = estimate.margin() else {
        return "one run, so no interval".into();
    };
    let low = number(estimate.mean - margin, measure);
    let high = number(estimate.mean + margin, measure);
    format!("95% interval {low} to {high}")
}

/// Whether it was zero in each of several runs, so that there is no gap to speak of.
pub fn is_nil(Difference { estimate, .. }: Difference) -> bool {
    estimate.mean == 0.0 && estimate.margin() == Some(0.0)
}

fn number(value: f64, measure: Measure) -> String {
    match measure {
        Measure::Mistakes => amount(value),
        Measure::Error => format!("{:.1}", 100.0 * value).replace('-', "−"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curves::Estimate;

    #[test]
    fn mistakes_are_counted_and_errors_are_in_points() {
        let mistakes = Difference {
            estimate: Estimate::of([-10, -20, -30, -40, -50], 1),
            measure: Measure::Mistakes,
        };
        assert_eq!(size(mistakes), "30");
        assert_eq!(interval(mistakes), "95% interval −50 to −10");
        assert_eq!(interval(mistakes.abs()), "95% interval 10 to 50");

        let error = |counts: &[i64]| Difference {
            estimate: Estimate::of(counts.iter().copied(), 100),
            measure: Measure::Error,
        };
        assert_eq!(size(error(&[1, 2])), "1.5 points");
        assert_eq!(interval(error(&[1, 2])), "95% interval −4.9 to 7.9");
        assert_eq!(interval(error(&[1])), "one run, so no interval");
    }
}
