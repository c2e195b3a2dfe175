//! Fillers and frames in near-plain words, for readers who don't know the notation.

use super::joined;
use crate::occam::{ANY, Comparison, Name, Role, Term};

pub fn comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::AtMost => "at most",
        Comparison::AtLeast => "at least",
        Comparison::Under => "under",
        Comparison::Over => "over",
    }
}

pub fn head(head: &Name) -> String {
    if **head == *ANY {
        "anything".into()
    } else {
        head.to_lowercase()
    }
}

/// A filler without its own roles. Parties and variables keep their capitals.
pub fn filler(term: &Term) -> String {
    match term {
        Term::Frame(frame) => head(&frame.head),
        Term::Number(number) => number.to_string(),
        Term::Party(name) => name.to_string(),
        Term::Same(role) => format!("the {}", role.to_lowercase()),
        Term::Variable(name, None) => format!("?{name}"),
        Term::Variable(name, Some(description)) => format!("{} ?{name}", filler(description)),
        Term::Bound(sign, bound) => format!("{} {bound}", comparison(*sign)),
        Term::Not(denied) => format!("not {}", filler(denied)),
        Term::OneOf(values) => joined(values, " or ").to_lowercase(),
    }
}

/// A term on one line, with its roles in brackets.
pub fn phrase(term: &Term) -> String {
    let role = |role: &Role| format!("{} {}", role.name.to_lowercase(), phrase(&role.filler));
    match term.roles() {
        [] => filler(term),
        roles => format!(
            "{} ({})",
            filler(term),
            joined(roles.iter().map(role), ", ")
        ),
    }
}
