//! What a form does to the negations and the constraints of a rule.

use super::filler::FieldError;
use crate::occam::notation::{Constraint, Formula, Rule, Term};

impl Rule {
    /// Makes the antecedent or filler at a path say that it is not so, or that it is.
    pub(super) fn negate(&mut self, path: &[usize], is_negated: bool) -> Result<(), FieldError> {
        let term = self.term_at_mut(path).ok_or(FieldError::NoSuchField)?;
        *term = term.affirmed().clone();
        if is_negated {
            *term = Term::Not(term.clone().into());
        }
        Ok(())
    }

    /// Replaces the constraint at a position, or adds one after the last.
    pub(super) fn constrain(&mut self, index: usize, typed: &str) -> Result<(), FieldError> {
        let constraint: Constraint = with_question_marks(typed)
            .parse()
            .map_err(|_| FieldError::NotAFormula)?;
        match self.constraints.get_mut(index) {
            Some(old) => *old = constraint,
            None => self.constraints.push(constraint),
        }
        Ok(())
    }

    pub(super) fn remove_constraint(&mut self, index: usize) -> Result<(), FieldError> {
        self.constraints.get(index).ok_or(FieldError::NoSuchField)?;
        self.constraints.remove(index);
        Ok(())
    }
}

impl Formula {
    /// What its field shows: `volume * density`.
    pub fn field_text(&self) -> String {
        self.to_string().replace('?', "").to_lowercase()
    }
}

/// In a field every word is a variable, so it needs no question mark.
fn with_question_marks(typed: &str) -> String {
    let mut text = String::new();
    for letter in typed.chars() {
        let starts_a_word = text.is_empty() || text.ends_with([' ', '(', '+', '*', '/']);
        if starts_a_word && letter.is_alphabetic() {
            text.push('?');
        }
        text.push(letter);
    }
    text
}
