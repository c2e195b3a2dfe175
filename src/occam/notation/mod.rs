//! Frames and rules as the paper writes them, and the reading and printing of that notation.

mod brackets;
mod constraint;
mod frame;
mod name;
mod parse;
mod print;
mod rule;

pub use brackets::{Spot, Unclosed};
pub use constraint::{Constraint, Formula, Operator, Relation};
pub use frame::{Comparison, Frame, MAX_NESTING, Mark, Path, Role, Term};
pub use name::{ANY, Name};
pub use parse::{Expected, SyntaxError, SyntaxProblem, UnreadableFrame};
pub use rule::{ALL_BUT, AND, Rule};
