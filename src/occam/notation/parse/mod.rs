//! Reads the paper's notation, in any letter case and spacing.

mod constraint;

use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

use super::brackets::{Unclosed, missing_closer};
use super::constraint::Constraint;
use super::frame::{Comparison, Frame, MAX_NESTING, Mark, Role, Term};
use super::name::Name;
use super::rule::{ALL_BUT, AND, NOT, Rule, WHERE};

/// Where and why a text isn't notation. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub problem: SyntaxProblem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxProblem {
    /// Frames nest deeper than [`MAX_NESTING`].
    TooDeep,
    /// This bracket should be closed here.
    Unclosed(Unclosed),
    /// A constraint has more than [`MAX_NESTING`] operators and brackets.
    TooManyOperations,
    Unexpected {
        expected: Expected,
        /// The word or sign that stands there, or `None` at the end of the text.
        found: Option<String>,
    },
}

/// What the notation allows at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Frame,
    Head,
    RoleOrBracket,
    Filler,
    VariableName,
    RoleName,
    PartyName,
    Value,
    ValueOrBrace,
    Number,
    WholeNumber,
    Link,
    /// A number, a variable or a bracket.
    Operand,
    OperatorOrBracket,
    /// `=` or a comparison.
    Relation,
    End,
}

/// A syntax error in a file, which holds many frames. The frame's start says which one it is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnreadableFrame {
    pub start: String,
    pub error: SyntaxError,
}

impl SyntaxError {
    /// A missing bracket that comes before this error, and so is its likely cause.
    fn or_missing_bracket(self, text: &str) -> Self {
        match missing_closer(text) {
            Some((unclosed, spot))
                if self.problem != SyntaxProblem::TooDeep
                    && (spot.line, spot.column) <= (self.line, self.column) =>
            {
                Self {
                    line: spot.line,
                    column: spot.column,
                    problem: SyntaxProblem::Unclosed(unclosed),
                }
            }
            _ => self,
        }
    }
}

type Parsed<T> = Result<T, SyntaxError>;

#[derive(Clone)]
struct Parser<'a> {
    text: &'a str,
    /// The part of `text` that is still to be read. It never starts with a space.
    rest: &'a str,
    /// How many frames are open.
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Reads all of `text` as one thing.
    fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut parser = Self {
            text,
            rest: text.trim_start(),
            depth: 0,
        };
        let parsed = read(&mut parser).map_err(|error| error.or_missing_bracket(text))?;
        if !parser.rest.is_empty() {
            return Err(parser.expected(Expected::End));
        }
        Ok(parsed)
    }

    fn error(&self, problem: SyntaxProblem) -> SyntaxError {
        let before = &self.text[..self.text.len() - self.rest.len()];
        let this_line = before.rsplit('\n').next().unwrap_or_default();
        SyntaxError {
            line: before.matches('\n').count() + 1,
            column: this_line.chars().count() + 1,
            problem,
        }
    }

    fn expected(&self, expected: Expected) -> SyntaxError {
        let found = match self.next_word() {
            "" => self.rest.chars().next().map(String::from),
            word => Some(word.to_owned()),
        };
        self.error(SyntaxProblem::Unexpected { expected, found })
    }

    /// The word that comes next, which is empty before a sign.
    fn next_word(&self) -> &'a str {
        let mut words = self.rest.split(|c| !Name::allows(c));
        words.next().unwrap_or_default()
    }

    /// Moves past `sign` if it comes next, and says whether it did.
    fn eat(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(sign) else {
            return false;
        };
        self.rest = rest.trim_start();
        true
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        let word = self.next_word();
        word.eq_ignore_ascii_case(keyword) && self.eat(word)
    }

    /// Moves past the next word if `read` can make something of it.
    fn word<T>(&mut self, expected: Expected, read: impl Fn(&str) -> Option<T>) -> Parsed<T> {
        let word = self.next_word();
        let value = read(word).ok_or_else(|| self.expected(expected))?;
        self.eat(word);
        Ok(value)
    }

    fn name(&mut self, expected: Expected) -> Parsed<Name> {
        self.word(expected, |word| (!word.is_empty()).then(|| word.into()))
    }

    fn number(&mut self, expected: Expected) -> Parsed<f64> {
        self.word(expected, |word| Name::new(word).number())
    }

    fn frame(&mut self) -> Parsed<Frame> {
        if self.depth == MAX_NESTING {
            return Err(self.error(SyntaxProblem::TooDeep));
        }
        if !self.eat("(") {
            return Err(self.expected(Expected::Frame));
        }
        self.depth += 1;
        let mut frame = Frame::new(self.name(Expected::Head)?);
        while !self.eat(")") {
            self.role(&mut frame)?;
        }
        self.depth -= 1;
        Ok(frame)
    }

    /// Reads `ROLE filler` or `ROLE [filler ...]` into a frame.
    fn role(&mut self, frame: &mut Frame) -> Parsed<()> {
        let mark = self.mark();
        let name = self.name(Expected::RoleOrBracket)?;
        let has_several = self.eat("[");
        loop {
            frame.roles.push(Role {
                name: name.clone(),
                filler: self.term()?,
                mark,
            });
            if !has_several || self.eat("]") {
                return Ok(());
            }
        }
    }

    fn mark(&mut self) -> Mark {
        let mut marks = [Mark::Kept, Mark::Fault].into_iter();
        marks.find(|mark| self.eat(mark.sign())).unwrap_or_default()
    }

    fn term(&mut self) -> Parsed<Term> {
        if self.eat_keyword(NOT) {
            return Ok(Term::Not(self.plain_term()?.into()));
        }
        self.plain_term()
    }

    /// Any term but a negation.
    fn plain_term(&mut self) -> Parsed<Term> {
        if self.eat("?") {
            let name = self.name(Expected::VariableName)?;
            if !self.eat(":") {
                return Ok(Term::Variable(name, None));
            }
            Ok(Term::Variable(name, Some(self.description()?.into())))
        } else if self.eat("=") {
            self.name(Expected::RoleName).map(Term::Same)
        } else {
            self.description()
        }
    }

    /// Any term that can describe a variable.
    fn description(&mut self) -> Parsed<Term> {
        if self.rest.starts_with('(') {
            self.frame().map(Term::Frame)
        } else if self.eat("@") {
            self.name(Expected::PartyName).map(Term::Party)
        } else if self.eat("{") {
            let mut values = vec![self.name(Expected::Value)?];
            while !self.eat("}") {
                values.push(self.name(Expected::ValueOrBrace)?);
            }
            Ok(Term::OneOf(values))
        } else if let Some(comparison) = self.comparison() {
            Ok(Term::Bound(comparison, self.number(Expected::Number)?))
        } else {
            self.number(Expected::Filler).map(Term::Number)
        }
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let mut comparisons = Comparison::ALL.into_iter();
        comparisons.find(|comparison| self.eat(comparison.sign()))
    }

    fn antecedent(&mut self) -> Parsed<Term> {
        if self.rest.starts_with('?') || self.is_at(NOT) {
            self.term()
        } else {
            self.frame().map(Term::Frame)
        }
    }

    /// Whether a keyword comes next. Any word may be a link, so it doesn't count as a keyword
    /// just before the last frame of a rule.
    fn is_at(&self, keyword: &str) -> bool {
        let mut ahead = self.clone();
        ahead.eat_keyword(keyword) && !(ahead.frame().is_ok() && ahead.rest.is_empty())
    }

    /// A rule with the name, description and class of `old`, which the notation doesn't give.
    fn rule(&mut self, old: &Rule) -> Parsed<Rule> {
        let mut antecedents = vec![self.antecedent()?];
        while self.eat_keyword(AND) || self.rest.starts_with(['(', '?']) || self.is_at(NOT) {
            antecedents.push(self.antecedent()?);
        }
        let mut constraints = Vec::new();
        while self.is_at(WHERE) && self.eat_keyword(WHERE) || self.eat_keyword(AND) {
            constraints.push(self.constraint()?);
        }
        let all_but = if self.eat_keyword(ALL_BUT) {
            self.word(Expected::WholeNumber, |word| word.parse().ok())?
        } else {
            0
        };
        let link = self.name(Expected::Link)?;
        let consequent = self.frame()?;
        Ok(Rule {
            antecedents,
            constraints,
            all_but,
            link,
            consequent,
            ..old.clone()
        })
    }
}

impl Rule {
    /// This rule with the antecedents, link and consequent that `text` gives.
    pub fn with_notation(&self, text: &str) -> Result<Self, SyntaxError> {
        Parser::whole(text, |parser| parser.rule(self))
    }
}

impl FromStr for Term {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        Parser::whole(text, Parser::term)
    }
}

impl FromStr for Frame {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        Parser::whole(text, Parser::frame)
    }
}

impl FromStr for Constraint {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        Parser::whole(text, Parser::constraint)
    }
}

/// In a file, a frame or pattern is a string of notation.
fn from_notation<'de, D: Deserializer<'de>, T: FromStr<Err = SyntaxError>>(
    deserializer: D,
) -> Result<T, D::Error> {
    const QUOTED_CHARACTERS: usize = 60;
    let text = String::deserialize(deserializer)?;
    text.parse().map_err(|error| {
        let start = text.chars().take(QUOTED_CHARACTERS).collect();
        de::Error::custom(UnreadableFrame { start, error })
    })
}

impl<'de> Deserialize<'de> for Term {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_notation(deserializer)
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_notation(deserializer)
    }
}

impl<'de> Deserialize<'de> for Constraint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_notation(deserializer)
    }
}
