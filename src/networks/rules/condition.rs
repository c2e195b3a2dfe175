//! Reads a rule's condition, as the set of cells in which it is true.
//!
//! ```text
//! condition = clause ("or" clause)*
//! clause    = term ("and" term)*
//! term      = "not" term | "(" condition ")" | CHILD "is" ["not"] values
//! values    = VALUE (("," | "or") VALUE)* | "at least" VALUE | "between" VALUE "and" VALUE | …
//! ```
//!
//! Wherever a name could also be read as a word of the grammar, it is the name.

use std::ops::RangeInclusive;

use super::cells::Cells;
use super::names::place_of;
use super::parse::{IF, OTHERWISE, Parser};
use super::tokens::Cursor;
use super::{Error, Expected};

/// The deepest that brackets and `not` may nest.
const MAX_NESTING: usize = 64;

const IS: &[&str] = &["is", "are", "= =", "="];
const IS_NOT: &[&str] = &["isn ' t", "aren ' t", "! =", "≠", "< >"];
const LIST_OPENINGS: &[&str] = &["either", "one of", "any of", "in"];

/// A way to name a run of values by one of its ends. Values go in the order in which they are listed.
#[derive(Clone, Copy)]
enum Comparison {
    AtLeast,
    AtMost,
    Above,
    Below,
}

const COMPARISONS: [(Comparison, &[&str]); 4] = [
    (Comparison::AtLeast, &["at least", "> =", "≥"]),
    (Comparison::AtMost, &["at most", "< =", "≤"]),
    (
        Comparison::Above,
        &["above", "over", "more than", "greater than", ">"],
    ),
    (Comparison::Below, &["below", "under", "less than", "<"]),
];

impl Comparison {
    fn take(cursor: &mut Cursor) -> Option<Self> {
        let mut comparisons = COMPARISONS.into_iter();
        comparisons.find_map(|(comparison, phrases)| cursor.take(phrases).then_some(comparison))
    }

    fn holds(self, value: u8, end: u8) -> bool {
        match self {
            Self::AtLeast => value >= end,
            Self::AtMost => value <= end,
            Self::Above => value > end,
            Self::Below => value < end,
        }
    }
}

impl Parser<'_> {
    pub fn condition(&mut self, depth: usize) -> Result<Cells, Error> {
        let mut cells = self.clause(depth)?;
        while self.cursor.take(&["or", ", or"]) {
            cells.add(&self.clause(depth)?);
        }
        Ok(cells)
    }

    fn clause(&mut self, depth: usize) -> Result<Cells, Error> {
        let mut cells = self.term(depth)?;
        while self.cursor.take(&["and", ", and", "but", ", but"]) {
            cells.keep_only(&self.term(depth)?);
        }
        Ok(cells)
    }

    fn term(&mut self, depth: usize) -> Result<Cells, Error> {
        if depth > MAX_NESTING {
            return Err(Error::TooDeep);
        }
        if let Some(child) = self.children.take(&mut self.cursor) {
            return self.test(child);
        }
        if self.cursor.take(&["not"]) {
            let cells = self.term(depth + 1)?;
            return Ok(self.slices.outside(&cells));
        }
        if self.cursor.take(&["("]) {
            let cells = self.condition(depth + 1)?;
            self.close_bracket()?;
            return Ok(cells);
        }
        let concept = self.concept_name();
        Err(match self.unknown(&self.children) {
            Some(word) => Error::NotAChild { concept, word },
            None => self.unexpected(Expected::Child(concept)),
        })
    }

    fn close_bracket(&mut self) -> Result<(), Error> {
        if self.cursor.take(&[")"]) {
            return Ok(());
        }
        Err(self.unexpected(Expected::ClosingBracket))
    }

    /// What follows a child's name. One that is yes or no may stand alone, for yes.
    fn test(&mut self, child: usize) -> Result<Cells, Error> {
        if !sees_verb(self.cursor) && !self.sees_value(child) {
            let values = &self.values[child].written;
            let Some(yes) = place_of("yes", values).or_else(|| place_of("true", values)) else {
                return Err(self.unexpected(Expected::Is(self.children.written[child].clone())));
            };
            return Ok(self.slices.with_any(child, &[yes as u8]));
        }
        let mut is_negated = self.cursor.take(IS_NOT);
        if !is_negated {
            self.cursor.take(IS);
            is_negated = !self.sees_value(child) && self.cursor.take(&["not", "neither"]);
        }
        let values = self.values_of(child)?;
        let cells = self.slices.with_any(child, &values);
        Ok(if is_negated {
            self.slices.outside(&cells)
        } else {
            cells
        })
    }

    fn values_of(&mut self, child: usize) -> Result<Vec<u8>, Error> {
        if self.sees_value(child) {
            return self.list(child);
        }
        if let Some(comparison) = Comparison::take(&mut self.cursor) {
            let end = self.value(child)?;
            let all = 0..self.values[child].written.len() as u8;
            return Ok(all.filter(|&value| comparison.holds(value, end)).collect());
        }
        if self.cursor.take(&["between"]) {
            return Ok(self.range(child)?.collect());
        }
        self.cursor.take(LIST_OPENINGS);
        if !self.sees_value(child) && self.cursor.take(&["("]) {
            let values = self.list(child)?;
            self.close_bracket()?;
            return Ok(values);
        }
        self.list(child)
    }

    fn range(&mut self, child: usize) -> Result<RangeInclusive<u8>, Error> {
        let one_end = self.value(child)?;
        if !self.cursor.take(&["and"]) {
            return Err(self.unexpected(Expected::And));
        }
        let other_end = self.value(child)?;
        Ok(one_end.min(other_end)..=one_end.max(other_end))
    }

    fn list(&mut self, child: usize) -> Result<Vec<u8>, Error> {
        let mut values = vec![self.value(child)?];
        loop {
            let mut ahead = self.cursor;
            let is_joined = ahead.take(&[", or", "or", ", nor", "nor", ","]);
            if !is_joined || !self.goes_on_with_list(child, ahead) {
                return Ok(values);
            }
            self.cursor = ahead;
            values.push(self.value(child)?);
        }
    }

    /// After an `or` or a comma, whether another value follows, and not another test or rule.
    fn goes_on_with_list(&self, child: usize, ahead: Cursor) -> bool {
        let after_child = self.children.after(ahead);
        let starts_test = after_child.is_some_and(sees_verb);
        let starts_rule = self.outputs.after(ahead).is_some_and(|mut after| {
            after.sees(IF) || after.take(OTHERWISE) && self.outputs.after(after).is_none()
        });
        if starts_test || starts_rule {
            return false;
        }
        let is_value = self.values[child].after(ahead).is_some();
        is_value || after_child.is_none() && is_lone_phrase(ahead)
    }

    fn sees_value(&self, child: usize) -> bool {
        self.values[child].after(self.cursor).is_some()
    }

    fn value(&mut self, child: usize) -> Result<u8, Error> {
        let values = &self.values[child];
        match values.take(&mut self.cursor) {
            Some(value) => Ok(value as u8),
            None => Err(self.not_a_value(self.children.written[child].clone(), values)),
        }
    }
}

fn sees_verb(mut cursor: Cursor) -> bool {
    cursor.sees(IS) || cursor.sees(IS_NOT) || Comparison::take(&mut cursor).is_some()
}

/// Whether some unknown words come next with no verb after them, as a misspelt value would.
fn is_lone_phrase(mut cursor: Cursor) -> bool {
    let starts_something_else = cursor.sees(&["not", "(", "and", "but", "then"])
        || cursor.sees(OTHERWISE)
        || cursor.sees(IF);
    if cursor.peek().is_none() || starts_something_else {
        return false;
    }
    while cursor.peek().is_some() && !cursor.sees(&["and", "or", ",", ")", ";"]) {
        if sees_verb(cursor) {
            return false;
        }
        cursor.skip(1);
    }
    true
}
