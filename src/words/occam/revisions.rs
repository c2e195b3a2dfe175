//! How the theory was changed, and what that did to the planted faults.

use std::fmt::{self, Display, Formatter};

use super::english::{Clause, English};
use super::{count, joined, listed};
use crate::occam::{Audit, Change, Evidence, Fate, Revision, Rule};

/// Up to this many dropped conditions are named. More are counted.
const MAX_NAMED: usize = 2;
const MAX_CASES_NAMED: usize = 4;

/// A phrase, such as "drop SIZE (BIG)".
impl Display for Change {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Dropped { text, .. } => write!(f, "drop {text}"),
            Self::Weakened { text, to, .. } => write!(f, "widen {text} to {to}"),
            Self::Narrowed { text, to, .. } => write!(f, "narrow {text} to {to}"),
            Self::Required { text, .. } => write!(f, "insist on {text}"),
            Self::Released { text, .. } => write!(f, "no longer insist on {text}"),
            Self::Added { text, .. } => write!(f, "add {text}"),
            Self::AllBut(0) => f.write_str("let none of the conditions fail"),
            Self::AllBut(count) => write!(f, "let any {count} of the conditions fail"),
        }
    }
}

/// All of a revision's changes, as one phrase.
pub fn changes(revision: &Revision) -> String {
    joined(&revision.changes, ", ")
}

/// The same in plain words, to follow "rule 1".
pub fn in_words(revision: &Revision, english: &English) -> String {
    let question =
        |path: &[usize]| format!("whether {}", english.condition(&revision.before, path));
    let mut dropped = Vec::new();
    let mut changes = Vec::new();
    for change in &revision.changes {
        match change {
            Change::Dropped { path, .. } => match widened(revision, path, english) {
                Some(wider) => changes.push(format!(
                    "is widened from asking {} to asking only whether {wider}",
                    question(path)
                )),
                None => dropped.push(question(path)),
            },
            Change::Weakened { path, to, .. } => changes.push(format!(
                "settles for “{}” where it asked {}",
                english.value(to),
                question(path)
            )),
            Change::Narrowed { path, to, .. } => changes.push(format!(
                "asks for “{}” where it asked {}",
                english.value(to),
                question(path)
            )),
            Change::Required { path, .. } => {
                changes.push(format!(
                    "insists that {}",
                    english.condition(&revision.before, path)
                ));
            }
            Change::Released { path, .. } => changes.push(format!(
                "no longer insists that {}",
                english.condition(&revision.before, path)
            )),
            Change::Added { path, .. } => {
                changes.push(format!(
                    "also asks whether {}",
                    english.condition(&revision.after, path)
                ));
            }
            Change::AllBut(0) => changes.push("lets none of its conditions fail".into()),
            Change::AllBut(most) => changes.push(format!("lets any {most} of its conditions fail")),
        }
    }
    changes.dedup();
    match dropped.len() {
        0 => {}
        1..=MAX_NAMED => changes.insert(0, format!("no longer asks {}", dropped.join(" or "))),
        many => changes.insert(0, format!("loses {many} of its conditions")),
    }
    listed(&changes)
}

/// What is left of a phrase that has lost only the detail at `path`, as "is related to" is left of
/// "is a parent of".
pub fn widened(revision: &Revision, path: &[usize], english: &English) -> Option<Clause> {
    let phrase = english.condition(&revision.before, path).path;
    let new_phrases = english.phrases_only_in(&revision.after, &revision.before);
    let is_reworded = phrase != path && new_phrases.contains(&phrase);
    is_reworded.then(|| english.condition(&revision.after, &phrase))
}

/// The first few of the cases that forced a revision, and how many more did.
pub fn forcing_cases(revision: &Revision, most: usize) -> String {
    let named = joined(revision.cases.iter().take(most), "; ");
    match revision.cases.len().saturating_sub(most) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

/// The cases for and against a revision.
pub fn evidence(evidence: &Evidence) -> String {
    let named = |cases: &[String]| match cases.len() {
        0 => "none".to_owned(),
        1..=MAX_CASES_NAMED => joined(cases, ", "),
        many => count(many, "case"),
    };
    let supporting = named(&evidence.supporting);
    format!("For: {supporting}. Against: {}.", named(&evidence.opposing))
}

pub fn tally(rules: usize) -> String {
    match rules {
        0 => "none so far".into(),
        _ => count(rules, "rule"),
    }
}

pub const NOT_ADOPTED: &str = "OCCAM has revised only its own copy of the rules. This table tries \
    yours, which are still as you wrote them.";

pub const ADOPTED: &str = "OCCAM’s revised rules are now yours, and OCCAM has met the cases \
    afresh. Undo takes that back.";

impl Audit {
    fn verdict(&self) -> &'static str {
        match (self.is_fault, self.fate) {
            (true, Fate::Dropped) => "Fault found",
            (true, Fate::Weakened) => "Fault weakened but still there",
            (true, Fate::Untouched) => "Fault missed",
            (false, Fate::Dropped) => "True condition lost",
            (false, _) => "True condition weakened",
        }
    }
}

impl Display for Audit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let verdict = self.verdict();
        write!(f, "{verdict}: {} in “{}”.", self.condition, self.rule)
    }
}

/// The same in plain words, given the rule as it was written.
pub fn audit(audit: &Audit, written: &Rule, english: &English) -> String {
    let condition = english.condition(written, &audit.path);
    format!("{} in “{}”: {condition}.", audit.verdict(), audit.rule)
}

/// What became of the planted faults, and what the repairs cost in true conditions.
pub fn audit_heading(audits: &[Audit]) -> String {
    let found = audits.iter().filter(|audit| audit.is_found()).count();
    let faults = audits.iter().filter(|audit| audit.is_fault).count();
    let planted = count(faults, "planted fault");
    let touched = count(audits.len() - faults, "true condition");
    format!("{found} of {planted} found; {touched} lost or weakened")
}
