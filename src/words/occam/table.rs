//! The verdicts in the table of cases, and the marks that they add up to.

use super::english::English;
use super::terms::phrase;
use super::{and_more, count, reasons};
use crate::occam::{Explanation, Marks, Verdict};
use crate::words::numbers::grouped;

/// A verdict in a word or three.
pub fn label(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Explained(_) => "Explained",
        Verdict::Default => "Right by default",
        Verdict::Wrong { .. } => "Wrong outcome",
        Verdict::Unexplained(_) => "Unexplained",
        Verdict::NoOutcome => "No outcome",
        Verdict::Foundational => "Foundational",
        Verdict::Stopped(_) => "Stopped",
    }
}

/// What went wrong with a case, in a sentence for each thing that did, as an exported table has it.
pub fn reasons(verdict: &Verdict) -> Vec<String> {
    match verdict {
        Verdict::Wrong { predicted, .. } => {
            vec![format!("The rules lead to {}.", phrase(predicted))]
        }
        Verdict::Unexplained(nearest) => reasons::unexplained(nearest.as_ref()),
        Verdict::Stopped(limit) => vec![limit.to_string()],
        _ => Vec::new(),
    }
}

/// The first thing that went wrong with a case, in plain words, and how many more did.
pub fn first_reason(verdict: &Verdict, english: &English) -> Option<String> {
    match verdict {
        Verdict::Wrong { predicted, .. } => {
            let predicted = english.outcome(predicted);
            Some(format!("The rules wrongly conclude that {predicted}."))
        }
        Verdict::Unexplained(Some(attempt)) => first_failure(attempt, english),
        _ => reasons(verdict).pop(),
    }
}

fn first_failure(attempt: &Explanation, english: &English) -> Option<String> {
    let Some((fact, broken)) = attempt.way_taken().find(|(_, taken)| !taken.holds) else {
        let role = english.word(attempt.disagrees.as_ref()?);
        return Some(format!(
            "The rules reach the outcome, but not by way of its {role}."
        ));
    };
    let unmet = broken.unmet.first()?;
    let failure = english.failure(&broken.written, &unmet.path, &unmet.found, &fact.filled);
    let first = format!("In “{}”, {failure}.", unmet.rule);
    Some(match attempt.unmet().count() - 1 {
        0 => first,
        more => format!("{first} {}", and_more(more)),
    })
}

pub fn tally(marks: Marks) -> String {
    let total = marks.total();
    let right = grouped(total.right.into());
    let scored = count(total.cases as usize, "case");
    format!("The rules get {right} of {scored} right.")
}
