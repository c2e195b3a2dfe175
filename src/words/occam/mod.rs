//! OCCAM's errors, events and differences in words, for the page, the trace and the lessons.
//!
//! Whatever reads the same wherever it is shown has an `impl Display` here. The rest are functions.

pub mod english;
mod errors;
pub mod events;
pub mod experiment;
pub mod forms;
mod lints;
pub mod memory;
pub mod narration;
pub mod proof;
pub mod questions;
pub mod reasons;
pub mod revisions;
pub mod stops;
pub mod table;
pub mod terms;
mod trace;
pub mod weighing;

use std::fmt::Display;

use crate::words::numbers::grouped;

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(number as u64))
}

/// What follows a list that was cut short.
pub fn and_more(left_out: usize) -> String {
    format!("And {left_out} more.")
}

fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(between)
}

/// "a", "a and b" or "a, b and c".
pub fn listed(things: &[String]) -> String {
    match things {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => things.concat(),
    }
}
