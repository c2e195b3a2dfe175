//! Writes the paper's notation: `{}` on one line, and `{:#}` laid out as the paper prints it.

use std::fmt::{self, Display, Write};

use serde::{Serialize, Serializer};

use super::constraint::Constraint;
use super::frame::{Frame, Role, Term};
use super::rule::{ALL_BUT, AND, NOT, Rule, WHERE};

/// Writes to a formatter, and keeps track of the column so that lists can be lined up.
struct Printer<'a, 'f> {
    formatter: &'a mut fmt::Formatter<'f>,
    column: usize,
}

impl Write for Printer<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.formatter.alternate() {
            self.column += text.chars().count();
        }
        self.formatter.write_str(text)
    }
}

impl<'a, 'f> Printer<'a, 'f> {
    fn new(formatter: &'a mut fmt::Formatter<'f>) -> Self {
        Self {
            formatter,
            column: 0,
        }
    }

    /// Starts the next item of a list: under `column` in the paper's layout, or else after a space.
    fn next_item(&mut self, column: usize) -> fmt::Result {
        if !self.formatter.alternate() {
            return self.write_str(" ");
        }
        self.column = column;
        write!(self.formatter, "\n{}", " ".repeat(column))
    }

    fn frame(&mut self, frame: &Frame) -> fmt::Result {
        self.write_str("(")?;
        self.write_str(&frame.head)?;
        let column = self.column + 1;
        let is_same_role = |a: &Role, b: &Role| a.name == b.name && a.mark == b.mark;
        for (index, fillers) in frame.roles.chunk_by(is_same_role).enumerate() {
            if index == 0 {
                self.write_str(" ")?;
            } else {
                self.next_item(column)?;
            }
            self.role(fillers)?;
        }
        self.write_str(")")
    }

    /// One role with all its fillers. Several go in square brackets.
    fn role(&mut self, fillers: &[Role]) -> fmt::Result {
        let first = &fillers[0];
        self.write_str(first.mark.sign())?;
        self.write_str(&first.name)?;
        self.write_str(" ")?;
        if fillers.len() == 1 {
            return self.term(&first.filler);
        }
        self.write_str("[")?;
        let column = self.column;
        let needs_lines = fillers.iter().any(|role| !role.filler.roles().is_empty());
        self.term(&first.filler)?;
        for role in &fillers[1..] {
            if needs_lines {
                self.next_item(column)?;
            } else {
                self.write_str(" ")?;
            }
            self.term(&role.filler)?;
        }
        self.write_str("]")
    }

    fn term(&mut self, term: &Term) -> fmt::Result {
        match term {
            Term::Frame(frame) => self.frame(frame),
            Term::Number(number) => write!(self, "{number}"),
            Term::Party(name) => write!(self, "@{name}"),
            Term::Same(role) => write!(self, "={role}"),
            Term::Variable(name, None) => write!(self, "?{name}"),
            Term::Variable(name, Some(description)) => {
                write!(self, "?{name}:")?;
                self.term(description)
            }
            Term::Bound(comparison, bound) => write!(self, "{}{bound}", comparison.sign()),
            Term::Not(denied) => {
                write!(self, "{NOT} ")?;
                self.term(denied)
            }
            Term::OneOf(values) => {
                let values: Vec<&str> = values.iter().map(|value| &**value).collect();
                write!(self, "{{{}}}", values.join(" "))
            }
        }
    }

    fn rule(&mut self, rule: &Rule) -> fmt::Result {
        for (index, antecedent) in rule.antecedents.iter().enumerate() {
            if index > 0 {
                self.write_str(AND)?;
                self.next_item(0)?;
            }
            self.term(antecedent)?;
            self.next_item(0)?;
        }
        for constraint in &rule.constraints {
            write!(self, "{WHERE} {constraint}")?;
            self.next_item(0)?;
        }
        if rule.all_but > 0 {
            write!(self, "{ALL_BUT} {}", rule.all_but)?;
            self.next_item(0)?;
        }
        self.write_str(&rule.link)?;
        self.next_item(0)?;
        self.frame(&rule.consequent)
    }
}

impl Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Printer::new(f).frame(self)
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Printer::new(f).term(self)
    }
}

/// What [`Rule::with_notation`] reads: the rule without its name.
impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Printer::new(f).rule(self)
    }
}

// Each goes to the serializer as one string, which is quicker to escape than its many pieces.
impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl Serialize for Constraint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}
