//! What a rule says about its numbers, as in `?WEIGHT = ?VOLUME * ?DENSITY` or `?TOP < ?BOTTOM`.

use std::fmt::{self, Display, Formatter};
use std::hash::{Hash, Hasher};

use super::frame::Comparison;
use super::name::Name;

/// Compares two numbers. If it equates a variable that has no value yet, it gives it one.
///
/// `V` is how it refers to a variable: by name as it is written, and by number in the engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Constraint<V = Name> {
    pub left: Formula<V>,
    pub relation: Relation,
    pub right: Formula<V>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equals,
    Compares(Comparison),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Formula<V = Name> {
    Number(f64),
    Variable(V),
    Operation(Box<Self>, Operator, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    DividedBy,
}

impl Relation {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Equals => "=",
            Self::Compares(comparison) => comparison.sign(),
        }
    }

    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Equals => left == right,
            Self::Compares(comparison) => comparison.holds(left, right),
        }
    }
}

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => "*",
            Self::DividedBy => "/",
        }
    }

    fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Plus => left + right,
            Self::Minus => left - right,
            Self::Times => left * right,
            Self::DividedBy => left / right,
        }
    }

    /// The higher binds more tightly.
    fn precedence(self) -> u8 {
        match self {
            Self::Plus | Self::Minus => 1,
            Self::Times | Self::DividedBy => 2,
        }
    }

    /// Whether its left operand must be written in brackets.
    pub fn brackets_left<V>(self, left: &Formula<V>) -> bool {
        matches!(left, Formula::Operation(_, inner, _) if inner.precedence() < self.precedence())
    }

    /// Whether its right operand must be written in brackets.
    pub fn brackets_right<V>(self, right: &Formula<V>) -> bool {
        matches!(right, Formula::Operation(_, inner, _) if inner.precedence() <= self.precedence())
    }
}

impl<V> Formula<V> {
    /// This formula with something else in place of each variable. `None` if one has nothing.
    pub fn replacing<W>(
        &self,
        replace: &mut dyn FnMut(&V) -> Option<Formula<W>>,
    ) -> Option<Formula<W>> {
        Some(match self {
            Self::Number(number) => Formula::Number(*number),
            Self::Variable(variable) => replace(variable)?,
            Self::Operation(left, operator, right) => Formula::Operation(
                left.replacing(replace)?.into(),
                *operator,
                right.replacing(replace)?.into(),
            ),
        })
    }

    /// What it comes to. `None` if a variable is no number, or if it divides by zero or overflows.
    pub fn value(&self, value_of: &dyn Fn(&V) -> Option<f64>) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Variable(variable) => value_of(variable),
            Self::Operation(left, operator, right) => {
                let exact = operator.apply(left.value(value_of)?, right.value(value_of)?);
                // Fifteen digits make 3 * 0.1 come to 0.3, as it does on paper.
                let rounded: f64 = format!("{exact:.14e}").parse().ok()?;
                rounded.is_finite().then_some(rounded)
            }
        }
    }

    /// Its variables, from left to right.
    pub fn variables(&self) -> Vec<&V> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Variable(variable) => vec![variable],
            Self::Operation(left, _, right) => [left.variables(), right.variables()].concat(),
        }
    }
}

impl<V> Constraint<V> {
    /// The variable that stands alone before an `=`.
    pub fn equated(&self) -> Option<&V> {
        match (&self.left, self.relation) {
            (Formula::Variable(variable), Relation::Equals) => Some(variable),
            _ => None,
        }
    }

    pub fn variables(&self) -> Vec<&V> {
        [self.left.variables(), self.right.variables()].concat()
    }

    /// This constraint with something else in place of each variable. `None` if one has nothing.
    pub fn replacing<W>(
        &self,
        replace: &mut dyn FnMut(&V) -> Option<Formula<W>>,
    ) -> Option<Constraint<W>> {
        Some(Constraint {
            left: self.left.replacing(replace)?,
            relation: self.relation,
            right: self.right.replacing(replace)?,
        })
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Variable(name) => write!(f, "?{name}"),
            Self::Operation(left, operator, right) => {
                write_operand(f, left, operator.brackets_left(left))?;
                write!(f, " {} ", operator.sign())?;
                write_operand(f, right, operator.brackets_right(right))
            }
        }
    }
}

fn write_operand(f: &mut Formatter, operand: &Formula, has_brackets: bool) -> fmt::Result {
    if has_brackets {
        write!(f, "({operand})")
    } else {
        operand.fmt(f)
    }
}

impl Display for Constraint {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.left, self.relation.sign(), self.right)
    }
}

impl Hash for Constraint {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}
