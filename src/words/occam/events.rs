//! The names of a case's acts, and what came of the case as a whole.

use super::narration::numbered;
use super::stops;
use crate::occam::{Act, Ending, Fared, Moment, Prediction, Stop};

pub fn act(act: Act) -> &'static str {
    match act {
        Act::Story => "Story",
        Act::Explain => "Explain",
        Act::Blame => "Blame",
        Act::Mend => "Mend",
        Act::Remember => "Remember",
    }
}

/// What the button says that leads from a moment to the next act of its case.
pub fn onward(moment: &Moment, next: Act) -> String {
    let blamed = moment.blamed();
    match next {
        Act::Story | Act::Explain => "Explain it".into(),
        Act::Blame => "Place the blame".into(),
        Act::Mend if blamed.is_empty() => "Learn from it".into(),
        Act::Mend => {
            let names = blamed.iter().map(|rule| rule.name.as_str());
            format!("Mend {}", numbered(moment, names))
        }
        Act::Remember => "Remember it".into(),
    }
}

/// What a case's mark says to a screen reader.
pub fn fared(fared: Fared) -> &'static str {
    match fared {
        Fared::Well => "OCCAM got this case right.",
        Fared::Badly => "OCCAM failed on this case.",
        Fared::Mended => "This case mended a rule.",
    }
}

/// How memory did on a case.
pub(super) fn predicted(prediction: Prediction) -> &'static str {
    match prediction {
        Prediction::Nothing => "No schema in memory predicts anything for this case.",
        Prediction::Default => {
            "No schema applies, so the default outcome is expected. That is right."
        }
        Prediction::Right => "Memory already predicts what happened, so there is nothing to learn.",
        Prediction::Wrong => "Memory predicts something that didn’t happen.",
        Prediction::OutcomeOnly => "Memory predicts the outcome, but not how it came about.",
        Prediction::Conflicting => {
            "Memory’s predictions conflict. One has the outcome, but that counts as a mistake."
        }
    }
}

pub(super) fn rule_holds(rule: &str) -> String {
    format!("{rule} already accounts for this example.")
}

/// What came of presenting a case.
pub fn ending(ending: Ending, case: &str) -> String {
    match ending {
        Ending::AlreadyKnown => {
            format!("What OCCAM already knew was right about “{case}”, so nothing changed.")
        }
        Ending::Conflict => predicted(Prediction::Conflicting).into(),
        Ending::Explained(_) => {
            format!("The rules explained “{case}”, and OCCAM kept the explanation as a pattern.")
        }
        Ending::RuleMade(rule) => format!("“{case}” made the rule “{}”.", rule.name),
        Ending::Revised(revision) => {
            format!(
                "“{case}” led OCCAM to mend the rule “{}”.",
                revision.after.name
            )
        }
        Ending::Stopped(Stop::NoCandidate) => {
            format!("OCCAM found no change to the rules that would get “{case}” right.")
        }
        Ending::Stopped(stop) => {
            format!(
                "OCCAM learnt nothing from “{case}”. {}",
                stops::sentence(stop)
            )
        }
    }
}
