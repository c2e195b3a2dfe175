//! Reads rules, and gives each cell the value of the first that fits it.
//!
//! ```text
//! rule = VALUE "if" condition | "if" condition "then" VALUE | "otherwise" VALUE | VALUE "otherwise"
//! ```

use super::cells::{Cells, Slices};
use super::names::Names;
use super::tokens::{self, Cursor};
use super::{Definition, Error, Expected, MAX_RULES, Unknown};
use crate::networks::{self, Id, Target};

pub const IF: &[&str] = &["if", "when"];
pub const OTHERWISE: &[&str] = &["otherwise", "else", "always"];
/// An unknown name is quoted up to the next of these.
const STOPS: &[&str] = &[
    "if",
    "when",
    "then",
    "is",
    "isn",
    "are",
    "and",
    "or",
    "but",
    "otherwise",
    "else",
    "(",
    ")",
    ",",
    ";",
    "=",
    "<",
    ">",
    "!",
];

pub struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub slices: Slices,
    /// The concept's own name, and its values.
    concept: Names,
    pub outputs: Names,
    pub children: Names,
    /// The values of each child.
    pub values: Vec<Names>,
}

struct Rule {
    output: u8,
    cells: Cells,
}

pub fn read(target: &Target, concept: Id, text: &str) -> Result<Definition, networks::Error> {
    if text.len() > MAX_RULES {
        return Err(Error::TooLong.into());
    }
    let tokens = tokens::split(text)?;
    let mut parser = Parser::new(target, concept, Cursor { rest: &tokens });
    let mut definition = Definition::empty(target, concept, true);
    let mut decided = Cells::none(parser.slices.count);
    while let Some(first) = parser.cursor.peek() {
        let mut rule = parser.whole_rule().map_err(|cause| {
            let line = parser.cursor.rest.first().unwrap_or(first).line;
            networks::Error::OnLine(line, Box::new(cause.into()))
        })?;
        rule.cells.remove(&decided);
        if rule.cells.first().is_none() && !first.is_any(OTHERWISE) {
            definition.idle_lines.push(first.line);
        }
        for cell in rule.cells.iter() {
            definition.cells[cell] = Some(rule.output);
        }
        decided.add(&rule.cells);
    }
    Ok(definition)
}

impl<'a> Parser<'a> {
    fn new(target: &Target, concept: Id, cursor: Cursor<'a>) -> Self {
        let node = &target[concept];
        let children = || node.children.iter().map(|&child| &target[child]);
        Self {
            cursor,
            slices: Slices::new(target, concept),
            concept: Names::new(vec![node.name.clone()]),
            outputs: Names::new(node.values.names()),
            children: Names::new(children().map(|child| child.name.clone()).collect()),
            values: children().map(|it| Names::new(it.values.names())).collect(),
        }
    }

    pub fn concept_name(&self) -> String {
        self.concept.written[0].clone()
    }

    /// A rule, and whatever parts it from the next.
    fn whole_rule(&mut self) -> Result<Rule, Error> {
        let rule = self.rule()?;
        let is_parted = self.cursor.take(&[";", "."]) || self.cursor.take(&[","]);
        if self.cursor.peek().is_none() {
            self.cursor.skip(1);
        } else if !is_parted && !self.cursor.sees(OTHERWISE) {
            return Err(self.unexpected(Expected::More));
        }
        Ok(rule)
    }

    fn rule(&mut self) -> Result<Rule, Error> {
        let starts_with_value = self.outputs.after(self.cursor).is_some();
        let is_the_rest = !starts_with_value && self.cursor.take(OTHERWISE);
        if is_the_rest {
            self.cursor.take(&[",", ":"]);
        }
        if self.outputs.after(self.cursor).is_none() && self.cursor.take(IF) {
            return self.condition_and_output();
        }
        let output = self.output()?;
        let cells = if self.cursor.take(IF) || self.cursor.take(&[", if"]) {
            self.condition(0)?
        } else if is_the_rest || self.cursor.take(OTHERWISE) {
            self.slices.all.clone()
        } else {
            return Err(self.unexpected(Expected::If));
        };
        Ok(Rule { output, cells })
    }

    fn condition_and_output(&mut self) -> Result<Rule, Error> {
        let cells = self.condition(0)?;
        if !self.cursor.take(&["then", ", then"]) {
            return Err(self.unexpected(Expected::Then));
        }
        let output = self.output()?;
        Ok(Rule { output, cells })
    }

    /// One of the concept's values, which may follow the concept's own name and `is`.
    fn output(&mut self) -> Result<u8, Error> {
        if let Some(mut after) = self.concept.after(self.cursor)
            && after.take(&["is", "="])
        {
            self.cursor = after;
        }
        match self.outputs.take(&mut self.cursor) {
            Some(value) => Ok(value as u8),
            None => Err(self.not_a_value(self.concept_name(), &self.outputs)),
        }
    }

    pub fn not_a_value(&self, node: String, values: &Names) -> Error {
        match self.unknown(values) {
            Some(word) => Error::NotAValue { node, word },
            None => self.unexpected(Expected::Value(node)),
        }
    }

    /// What comes next, as a misspelling of one of some names, unless it is part of the grammar.
    pub fn unknown(&self, names: &Names) -> Option<Unknown> {
        let text = self.cursor.words_until(STOPS)?;
        let text = text.strip_suffix('.').unwrap_or(&text);
        (!self.cursor.sees(STOPS) && !text.is_empty()).then(|| Unknown::new(text, &names.written))
    }

    pub fn unexpected(&self, expected: Expected) -> Error {
        Error::Unexpected {
            expected,
            found: self.cursor.peek().map(|token| token.text.clone()),
        }
    }
}
