//! From what is typed or picked in a row of a form to the filler of its role, and back.

use std::collections::HashSet;

use super::check::Within;
use super::content::Content;
use super::vocabulary::Vocabulary;
use crate::occam::notation::{Comparison, Frame, Name, Term};

/// Why what was typed or picked in a form can't be taken.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldError {
    NoWord,
    NoName,
    NoParty,
    NotABound(String),
    NotAFormula,
    NotAWholeNumber(String),
    NotWholeNumbers(String),
    /// The item has no such field.
    NoSuchField,
}

/// The one word in a field.
pub fn read_name(typed: &str) -> Result<Name, FieldError> {
    if typed.trim().is_empty() {
        return Err(FieldError::NoWord);
    }
    Ok(typed.into())
}

/// The words in a field, which has commas between them. One that is repeated counts once.
pub fn read_names(typed: &str) -> Vec<Name> {
    let words = typed.split(',').filter(|word| !word.trim().is_empty());
    let mut seen = HashSet::new();
    words
        .map(Name::new)
        .filter(|name| seen.insert(name.clone()))
        .collect()
}

/// The text that [`read_names`] reads as these words.
pub fn write_names(names: &[Name]) -> String {
    let names: Vec<&str> = names.iter().map(|name| &**name).collect();
    names.join(", ")
}

/// The whole numbers in a field, which has commas or spaces between them.
pub fn read_numbers(typed: &str) -> Result<Vec<u32>, FieldError> {
    let numbers = typed.split([',', ' ']).filter(|number| !number.is_empty());
    let numbers: Result<_, _> = numbers.map(str::parse).collect();
    numbers.map_err(|_| FieldError::NotWholeNumbers(typed.into()))
}

/// The sort of filler that a row gives its role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Value,
    Party,
    Same,
    Variable,
    OneOf,
    Bound(Comparison),
}

impl Within {
    /// The sorts of filler that may stand here.
    pub fn sorts(self) -> &'static [Sort] {
        match self {
            Self::Party => &[Sort::Value, Sort::Party],
            Self::Case => &[Sort::Value, Sort::Party, Sort::Same],
            Self::Consequent => &[Sort::Value, Sort::Party, Sort::Same, Sort::Variable],
            Self::Antecedent => &[
                Sort::Value,
                Sort::Party,
                Sort::Same,
                Sort::Variable,
                Sort::OneOf,
                Sort::Bound(Comparison::Under),
                Sort::Bound(Comparison::AtMost),
                Sort::Bound(Comparison::AtLeast),
                Sort::Bound(Comparison::Over),
            ],
        }
    }

    /// The sorts that can say what a variable is.
    pub fn descriptions(self) -> Vec<Sort> {
        let describes = |sort: &Sort| !matches!(sort, Sort::Same | Sort::Variable);
        self.sorts().iter().copied().filter(describes).collect()
    }
}

impl Content {
    /// Where the frame or role at a path stands.
    pub fn within(&self, path: &[usize]) -> Within {
        match self {
            Self::Rule(rule) if path.first() == Some(&rule.antecedents.len()) => Within::Consequent,
            Self::Rule(_) => Within::Antecedent,
            Self::Party(_) => Within::Party,
            Self::Case(_) | Self::Question(_) => Within::Case,
        }
    }

    /// The words in use that could make a filler of some sort for one of this item's roles.
    pub fn fillers_in_use(&self, sort: Sort, role: &Name, vocabulary: &Vocabulary) -> Vec<Name> {
        match (sort, self) {
            (Sort::Value | Sort::OneOf, _) => vocabulary.values_of(role).to_vec(),
            (Sort::Party, _) => vocabulary.parties.clone(),
            (Sort::Same, _) => vocabulary.case_roles.clone(),
            (Sort::Variable, Self::Rule(rule)) => rule.variables(),
            _ => Vec::new(),
        }
    }
}

impl Term {
    pub fn sort(&self) -> Sort {
        match self {
            Self::Frame(_) | Self::Number(_) => Sort::Value,
            Self::Party(_) => Sort::Party,
            Self::Same(_) => Sort::Same,
            Self::Variable(..) => Sort::Variable,
            Self::OneOf(_) => Sort::OneOf,
            Self::Bound(comparison, _) => Sort::Bound(*comparison),
            Self::Not(denied) => denied.sort(),
        }
    }

    /// What its field shows, which leaves out its sort and whatever describes it.
    pub fn field_text(&self) -> String {
        match self {
            Self::Frame(frame) => frame.head.to_string(),
            Self::Party(name) | Self::Same(name) | Self::Variable(name, _) => name.to_string(),
            Self::Number(number) | Self::Bound(_, number) => number.to_string(),
            Self::OneOf(values) => write_names(values),
            Self::Not(denied) => denied.field_text(),
        }
    }
}

impl Sort {
    /// Whether a filler of this sort can have roles of its own.
    pub(super) fn nests(self) -> bool {
        matches!(self, Self::Value | Self::Variable)
    }

    /// The filler of this sort that `typed` stands for.
    pub fn filler(self, typed: &str) -> Result<Term, FieldError> {
        self.read(typed, &Term::Number(0.0))
    }

    /// The same in place of another. What described the `old` one is kept where it can be.
    pub(super) fn read(self, typed: &str, old: &Term) -> Result<Term, FieldError> {
        let name = read_name(typed)?;
        let parsed: Option<f64> = typed.trim().parse().ok();
        let number = parsed.filter(|number| number.is_finite());
        let roles = old.roles().to_vec();
        Ok(match (self, number) {
            (Self::Value, Some(number)) if roles.is_empty() => Term::Number(number),
            (Self::Value, _) => Term::Frame(Frame { head: name, roles }),
            (Self::Party, _) => Term::Party(name),
            (Self::Same, _) => Term::Same(name),
            (Self::Variable, _) => Term::Variable(name, description_from(old)),
            (Self::OneOf, _) => Term::OneOf(read_names(typed)),
            (Self::Bound(comparison), Some(number)) => Term::Bound(comparison, number),
            (Self::Bound(_), None) => return Err(FieldError::NotABound(typed.into())),
        })
    }

    /// A filler of this sort that is as like `old` as can be, or else the first word `in_use`.
    pub(super) fn convert(self, old: &Term, in_use: &[Name]) -> Result<Term, FieldError> {
        let first_or = |word: &str| in_use.first().map_or(word.into(), Name::to_string);
        let described = old.described();
        let typed = match (self, described) {
            (Self::Value | Self::OneOf, Term::Frame(_))
            | (Self::Value | Self::Bound(_), Term::Number(_) | Term::Bound(..)) => {
                described.field_text()
            }
            (Self::Bound(_), _) => "0".into(),
            (Self::Party, _) if in_use.is_empty() => return Err(FieldError::NoParty),
            (Self::Variable, _) => first_or("X"),
            _ => first_or("VALUE"),
        };
        self.read(&typed, old)
    }
}

/// What describes a variable that takes the place of `old`.
fn description_from(old: &Term) -> Option<Box<Term>> {
    match old {
        Term::Variable(_, description) => description.clone(),
        _ if old.roles().is_empty() => None,
        _ => Some(Box::new(old.clone())),
    }
}
