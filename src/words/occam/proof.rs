//! The remarks among the leaves of a proof.

use super::english::Clause;
use super::listed;

pub fn fitting(facts: usize) -> String {
    match facts {
        1 => "1 fact fits".into(),
        _ => format!("{facts} facts fit"),
    }
}

pub fn more_failing(facts: usize) -> String {
    match facts {
        1 => "1 more fails".into(),
        _ => format!("{facts} more fail"),
    }
}

/// A failure in a rule that lets a few of its conditions fail.
pub fn tolerated(failure: &Clause) -> String {
    format!("{} It lets that pass.", failure.sentence())
}

/// What stands where a condition failed, once its rule has been mended.
pub fn waived(condition: &Clause) -> String {
    format!("It no longer has to be true that {condition}.")
}

/// The other rules that would do for a step, by their numbers.
pub fn other_ways(rules: &[usize]) -> Option<String> {
    let numbers: Vec<String> = rules.iter().map(usize::to_string).collect();
    match rules.len() {
        0 => None,
        1 => Some(format!("Rule {} leads here too.", listed(&numbers))),
        _ => Some(format!("Rules {} lead here too.", listed(&numbers))),
    }
}

/// What stands where a condition failed, once a wider one has taken its place.
pub fn enough(condition: &Clause) -> String {
    format!("It is now enough that {condition}.")
}

/// What stands under a chain that reaches the outcome without something that happened.
pub fn went_otherwise(happened: &Clause) -> String {
    format!("But that isn’t how it came about. In fact {happened}, and this chain leaves that out.")
}
