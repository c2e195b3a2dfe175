//! Reads what a rule says about its numbers.

use super::{Expected, Parsed, Parser, SyntaxProblem};
use crate::occam::notation::{Constraint, Formula, MAX_NESTING, Name, Operator, Relation};

/// The signs that end a word of a formula, though they may be part of a name elsewhere. A minus
/// needs a space before it, since names have hyphens.
const SIGNS: [char; 5] = ['+', '*', '/', '<', '>'];

impl Parser<'_> {
    pub(super) fn constraint(&mut self) -> Parsed<Constraint> {
        let left = self.sum()?;
        let relation = match self.comparison() {
            Some(comparison) => Relation::Compares(comparison),
            None if self.eat("=") => Relation::Equals,
            None => return Err(self.expected(Expected::Relation)),
        };
        let right = self.sum()?;
        self.depth = 0;
        Ok(Constraint {
            left,
            relation,
            right,
        })
    }

    fn sum(&mut self) -> Parsed<Formula> {
        self.operations([Operator::Plus, Operator::Minus], Self::product)
    }

    fn product(&mut self) -> Parsed<Formula> {
        self.operations([Operator::Times, Operator::DividedBy], Self::operand)
    }

    /// Operands with one of two operators between each pair, worked from the left.
    fn operations(
        &mut self,
        operators: [Operator; 2],
        operand: fn(&mut Self) -> Parsed<Formula>,
    ) -> Parsed<Formula> {
        let mut formula = operand(self)?;
        // An arrow is no minus, but the link of the rule.
        while !self.rest.starts_with("->")
            && let Some(operator) = operators.into_iter().find(|it| self.eat(it.sign()))
        {
            self.go_deeper()?;
            formula = Formula::Operation(formula.into(), operator, operand(self)?.into());
        }
        Ok(formula)
    }

    fn operand(&mut self) -> Parsed<Formula> {
        if self.eat("(") {
            self.go_deeper()?;
            let formula = self.sum()?;
            if !self.eat(")") {
                return Err(self.expected(Expected::OperatorOrBracket));
            }
            return Ok(formula);
        }
        let is_variable = self.eat("?");
        let word = self.next_word().split(SIGNS).next().unwrap_or_default();
        let operand = match Name::new(word) {
            _ if is_variable && word.is_empty() => Err(Expected::VariableName),
            name if is_variable => Ok(Formula::Variable(name)),
            name => name.number().map(Formula::Number).ok_or(Expected::Operand),
        };
        let operand = operand.map_err(|expected| self.expected(expected))?;
        self.eat(word);
        Ok(operand)
    }

    /// Counts one more operator or bracket, of which a constraint may have only so many.
    fn go_deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(self.error(SyntaxProblem::TooManyOperations));
        }
        Ok(())
    }
}
