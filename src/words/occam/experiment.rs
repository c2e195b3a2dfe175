//! What the repairs achieved in the experiment.

use super::{count, listed};
use crate::curves::{Curve, Difference, Estimate, TTest};
use crate::occam::Variant;
use crate::words::{capitalized, difference};

/// The theories that a repair can be measured against. The first that is on the chart is used.
const BASELINES: [Variant; 2] = [Variant::Faulty, Variant::Written];
const REPAIRS: [Variant; 2] = [Variant::Repaired, Variant::Nearest];

/// What the page calls a variant, on the chart, in tables and in sentences.
pub fn variant_name(variant: Variant) -> &'static str {
    match variant {
        Variant::Correct => "the correct rules",
        Variant::Faulty => "the faulty rules",
        Variant::Repaired => "the paper’s repair",
        Variant::Nearest => "the reviser",
        Variant::Written => "the rules as written",
    }
}

/// The same for the variant that has this key in files. Any other key stays as it is.
pub fn variant_with_key(key: &str) -> &str {
    let variant = Variant::ALL.into_iter().find(|it| it.name() == key);
    variant.map_or(key, |variant| variant_name(variant))
}

pub fn variant_meaning(variant: Variant) -> &'static str {
    match variant {
        Variant::Correct => "The rules without their planted faults",
        Variant::Faulty => "The rules with their faults, and no repair",
        Variant::Repaired => "The faulty rules, mended as in the paper",
        Variant::Nearest => "The faulty rules, mended by weighing all the cases so far",
        Variant::Written => "The rules as they stand, with no further faults and no repair",
    }
}

/// What stands in the place of the result until there is one.
pub fn in_brief(runs: u32) -> String {
    let runs = count(runs as usize, "run");
    format!("OCCAM learns from some cases and is tested on others, over {runs}.")
}

/// The repairs beside the theory without them, at one point of an experiment.
pub struct Comparison<'a> {
    baseline: Charted<'a>,
    repairs: Vec<Charted<'a>>,
    point: usize,
}

struct Charted<'a> {
    variant: Variant,
    curve: &'a Curve,
}

impl<'a> Comparison<'a> {
    /// `curve_of` gives a variant's curve, if the experiment has it.
    pub fn new(curve_of: &dyn Fn(Variant) -> Option<&'a Curve>, point: usize) -> Option<Self> {
        let charted = |variant| {
            Some(Charted {
                variant,
                curve: curve_of(variant)?,
            })
        };
        Some(Self {
            baseline: BASELINES.into_iter().find_map(charted)?,
            repairs: REPAIRS.into_iter().filter_map(charted).collect(),
            point,
        })
    }

    fn gain(&self, repair: &Charted) -> Difference {
        Difference::in_error(repair.curve, self.baseline.curve, self.point)
    }

    fn error(&self, charted: &Charted) -> String {
        format!("{:.0}%", 100.0 * charted.curve.error(self.point).mean)
    }

    /// The result in one plain sentence.
    pub fn sentence(&self) -> String {
        let learnt = self.baseline.curve.points()[self.point].examples;
        let opening = format!(
            "After {}, OCCAM has no right answer for {} of new cases with {}",
            count(learnt as usize, "case"),
            self.error(&self.baseline),
            variant_name(self.baseline.variant),
        );
        let with_repair = |repair: &Charted| {
            let judgement = judgement(self.gain(repair));
            let error = self.error(repair);
            format!(
                "{error} with {} ({judgement})",
                variant_name(repair.variant)
            )
        };
        let mut parts = vec![opening];
        parts.extend(self.repairs.iter().map(with_repair));
        listed(&parts) + "."
    }

    /// Says so if the experiment is the paper's, and its result is not.
    pub fn caveat(&self) -> Option<&'static str> {
        let mut repairs = self.repairs.iter();
        let gain = self.gain(repairs.find(|repair| repair.variant == Variant::Repaired)?);
        let is_a_clear_gain = gain.estimate.is_clear() && gain.favours_first();
        (self.baseline.variant == Variant::Faulty && !is_a_clear_gain).then_some(
            "The paper reports a clear gain from its repair, which doesn’t appear on these cases.",
        )
    }

    /// A sentence for each repair, with its interval paired by run and the paper's own test.
    pub fn tests(&self) -> Vec<String> {
        self.repairs
            .iter()
            .map(|repair| self.test(repair))
            .collect()
    }

    fn test(&self, repair: &Charted) -> String {
        let name = capitalized(variant_name(repair.variant));
        let gain = self.gain(repair);
        if is_nothing(gain) {
            return format!("{name} makes no difference.");
        }
        let verb = if gain.favours_first() {
            "lowers"
        } else {
            "raises"
        };
        let size = difference::size(gain);
        let interval = paired_interval(gain);
        let without = self.baseline.curve.error(self.point);
        let test = TTest::unpaired(without, repair.curve.error(self.point));
        let test = test.map(papers_test).unwrap_or_default();
        format!("{name} {verb} the error by {size}{interval}.{test}")
    }
}

fn is_nothing(gain: Difference) -> bool {
    let Estimate { mean, se, .. } = gain.estimate;
    mean == 0.0 && se.is_none_or(|se| se == 0.0)
}

fn judgement(gain: Difference) -> &'static str {
    if is_nothing(gain) {
        "no difference"
    } else if !gain.estimate.is_clear() {
        "a gap that could be chance"
    } else if gain.favours_first() {
        "a clear gain"
    } else {
        "a clear loss"
    }
}

/// One run has no interval.
fn paired_interval(gain: Difference) -> String {
    if gain.estimate.margin().is_none() {
        return String::new();
    }
    let doubt = if gain.estimate.is_clear() {
        ""
    } else {
        ", which could be chance"
    };
    format!(" (paired {}){doubt}", difference::interval(gain.abs()))
}

fn papers_test(TTest { t, degrees, p }: TTest) -> String {
    let p = if p < 0.001 {
        "< 0.001".into()
    } else {
        format!("= {p:.3}")
    };
    format!(" The paper’s unpaired one-tailed test for a gain gives t({degrees}) = {t:.2}, p {p}.")
}
