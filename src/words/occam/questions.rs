//! The paper's two kinds of question, and the parts of their replies.

use std::fmt::Display;

use super::english::{Clause, English, capitalized};
use super::joined;
use crate::occam::{Ask, Cast, Schema};

/// How a question starts.
pub fn opening(ask: Ask) -> &'static str {
    match ask {
        Ask::WhatIf => "What would happen if",
        Ask::WhatCouldCause => "What could cause",
    }
}

/// A heading for what a schema expects to follow.
pub fn predicts(schema: &Schema) -> String {
    format!("Schema {} predicts", schema.number)
}

/// A heading for what keeps a schema from applying.
pub fn comes_nearest(schema: &Schema) -> String {
    format!("Schema {} comes nearest", schema.number)
}

pub fn by_default(outcome: impl Display) -> String {
    format!("By default the outcome is {outcome}.")
}

/// The parties that could fill a role, as a phrase.
pub fn parties(cast: &Cast) -> String {
    if cast.parties.is_empty() {
        "none of the stored parties".into()
    } else {
        joined(&cast.parties, ", ")
    }
}

/// What the answers rest on.
pub fn introduction(is_memory_empty: bool) -> &'static str {
    if is_memory_empty {
        "OCCAM answers from the patterns in its memory, and has none yet."
    } else {
        "OCCAM answers from the patterns in its memory, without chaining its rules again."
    }
}

pub fn expected_by_default(outcome: &Clause) -> String {
    format!("So by default OCCAM expects that {outcome}.")
}

/// A heading for the causes that a schema offers.
pub fn could_happen(schema: &Schema) -> String {
    format!("Going by “{}”, it could happen when", schema.case)
}

/// Who could fill a role of a schema, as a sentence.
pub fn candidates(cast: &Cast, schema: &Schema, english: &English) -> String {
    let part = english.called_in_schema(&schema.frame, &cast.role);
    if cast.parties.is_empty() {
        return format!("No party that OCCAM knows could be {part}. ");
    }
    let names = cast.parties.iter().map(|party| english.party_name(party));
    format!(
        "{} in question could be {}. ",
        capitalized(&part),
        joined(names, " or ")
    )
}
