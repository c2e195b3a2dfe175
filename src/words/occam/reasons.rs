//! Why a case isn't explained, and why the learner goes no further with it.

use std::fmt::{self, Display, Formatter};

use super::joined;
use crate::occam::{Difference, Explanation, Stop, Term, Unmet};

/// Why an attempt at an explanation fails, in a sentence for each reason.
pub fn failures(attempt: &Explanation) -> Vec<String> {
    let mut reasons: Vec<String> = attempt.unmet().map(Unmet::to_string).collect();
    if let Some(role) = &attempt.disagrees {
        reasons.push(format!(
            "The rules reach the outcome, but not by way of its {role}."
        ));
    }
    reasons
}

/// The same for a case's nearest miss, if it has one.
pub fn unexplained(nearest: Option<&Explanation>) -> Vec<String> {
    match nearest {
        Some(attempt) => failures(attempt),
        None => vec!["No rule comes near its outcome.".into()],
    }
}

/// What a case has in some role, to follow "the case".
fn has(found: &[Term]) -> String {
    if found.is_empty() {
        "doesn't say".into()
    } else {
        format!("has {}", joined(found, " and "))
    }
}

impl Display for Unmet {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self {
            rule, text, found, ..
        } = self;
        write!(f, "“{rule}” needs {text}, but the case {}.", has(found))
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let text = &self.feature.text;
        write!(
            f,
            "The schema has {text}, but the case {}.",
            has(&self.found)
        )
    }
}

impl Display for Stop {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NoOutcome => {
                f.write_str("The case states no outcome, so there is nothing to explain.")
            }
            Self::HeldBack => {
                f.write_str("The case is held back for testing, so nothing is learnt from it.")
            }
            Self::RepairOff => f.write_str("Repair is off, so the theory stays as it is."),
            Self::Commission => f.write_str(
                "Something was predicted that didn't happen: an error of commission, which no \
                 generalizing can mend. The repair \"nearest\" can.",
            ),
            Self::NoSchema => f.write_str(
                "Nothing was retrieved: no schema in memory ends as this case did, so there is \
                 nothing to compare it with.",
            ),
            Self::SeveralSchemata(count) => write!(
                f,
                "{count} schemata end as this case did, and blame needs exactly one."
            ),
            Self::SeveralRules(rules) => write!(
                f,
                "The differences come from {} rules ({}), and blame needs exactly one.",
                rules.len(),
                rules.join(", ")
            ),
            Self::Uncaused { difference } => write!(
                f,
                "No rule's condition is behind the difference {difference}, so there is nothing \
                 to drop."
            ),
            Self::Protected { rule, condition } => write!(
                f,
                "The case fails {condition}, which “{rule}” marks as never to be dropped."
            ),
            Self::NeededBinding { rule, variable } => write!(
                f,
                "Dropping the failed condition would leave the consequent of “{rule}” with \
                 nothing for ?{variable}."
            ),
            Self::StillUnexplained => f.write_str(
                "The revised rule still doesn't explain the case, so the revision was rolled back.",
            ),
            Self::OtherRule { rule } => write!(
                f,
                "The example is of another action or has another result than “{rule}”, so it \
                 can't generalize that rule."
            ),
            Self::MalformedExample => f.write_str(
                "A foundational example needs frames under IF, and one frame under a link such as \
                 RESULT.",
            ),
            Self::NoCandidate => f.write_str(
                "No revision that may be made would get this case right, so the theory stays as \
                 it is.",
            ),
            Self::Outweighed => f.write_str(
                "The other cases outweigh this one, so for now it counts as an exception.",
            ),
            Self::TooFewCases { found, needed } => write!(
                f,
                "The best change has the support of {found} of the {needed} cases that a change \
                 needs, so the rules stay as they are for now."
            ),
            Self::Limit(limit) => limit.fmt(f),
        }
    }
}
