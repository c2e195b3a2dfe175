//! Why a concept's rules, or its pasted table, can't be used.

use std::fmt::{Display, Formatter, Result};

use super::and_list;
use super::edits::listed;
use crate::networks::rules::{Combination, Error, Expected, MAX_RULES, Unknown};
use crate::words::numbers::{counted, grouped};

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::TooLong => write!(
                f,
                "The rules are longer than the limit of {} characters. Paste a table instead.",
                grouped(MAX_RULES as u64)
            ),
            Self::TooDeep => f.write_str("The brackets are nested deeper than the limit of 64."),
            Self::Unexpected {
                expected,
                found: Some(found),
            } => {
                write!(f, "Expected {expected}, but found “{found}”.")
            }
            Self::Unexpected {
                expected,
                found: None,
            } => {
                write!(f, "Expected {expected}, but the line ends.")
            }
            Self::NotAChild { concept, word } => {
                write!(f, "Nothing called “{}” feeds “{concept}”. ", word.text)?;
                advice(f, word, "It depends on")
            }
            Self::NotAValue { node, word } => {
                write!(f, "“{}” is not a value of “{node}”. ", word.text)?;
                advice(f, word, "It has")
            }
            Self::Uncovered {
                first,
                count,
                is_rules,
            } => uncovered(f, first, *count, *is_rules),
            Self::NoHeading { child, heading } => {
                write!(f, "The table has no heading for “{child}”. ")?;
                match heading {
                    Some(heading) => write!(f, "Is “{heading}” meant to be that?"),
                    None => f.write_str("Copy the row of headings too."),
                }
            }
            Self::EitherWayRound {
                children: [first, second],
            } => write!(
                f,
                "“{first}” and “{second}” have the same values. In the corner, name the one that runs down the side."
            ),
            Self::NoResults { concept } => write!(
                f,
                "The table needs a column headed “{concept}”, or else all the values of one \
                 heading across the top."
            ),
            Self::EmptyCell { node } => write!(f, "This row gives no value for “{node}”."),
            Self::ExtraCell(text) => write!(f, "“{text}” is past the last column of the table."),
            Self::Contradiction { cell, line } => {
                write!(f, "Line {line} gives another value for when {cell}.")
            }
        }
    }
}

fn advice(f: &mut Formatter, word: &Unknown, opening: &str) -> Result {
    match &word.nearest {
        Some(nearest) => write!(f, "Did you mean “{nearest}”?"),
        None => write!(f, "{opening} {}.", listed(&word.names)),
    }
}

fn uncovered(f: &mut Formatter, first: &[Combination], count: usize, is_rules: bool) -> Result {
    let subject = if is_rules { "No rule" } else { "No cell" };
    let named: Vec<String> = first.iter().map(|cell| format!("when {cell}")).collect();
    write!(f, "{subject} says what happens {}", named.join(", or "))?;
    if count > first.len() {
        let rest = counted((count - first.len()) as u64, "other case", "other cases");
        write!(f, ", or in {rest}")?;
    }
    f.write_str(".")?;
    if is_rules {
        f.write_str(" Add a rule, or end with “otherwise” and a value.")?;
    }
    Ok(())
}

/// Written to follow "Expected".
impl Display for Expected {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Child(concept) => write!(f, "the name of something that feeds “{concept}”"),
            Self::Value(node) => write!(f, "a value of “{node}”"),
            Self::Is(child) => write!(f, "“is” after “{child}”"),
            Self::If => f.write_str("“if” or “otherwise” after the value"),
            Self::Then => f.write_str("“then” and a value"),
            Self::And => f.write_str("“and”"),
            Self::ClosingBracket => f.write_str("a closing bracket"),
            Self::More => f.write_str("“and”, “or” or the end of the rule"),
        }
    }
}

/// As in "Fever is high and Cough is wet".
impl Display for Combination {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let settings = self
            .0
            .iter()
            .map(|it| format!("{} is {}", it.child, it.value));
        f.write_str(&and_list(settings.collect()))
    }
}
