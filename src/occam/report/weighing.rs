//! What the reviser weighs: the candidates with the cases for and against each, and what parts the
//! cases that a rule rightly accepts from those that it accepts wrongly.

use super::revision::Revision;
use crate::occam::notation::{Name, Term};

/// A way to revise the theory.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// Its place among the candidates, from 0, by which the user can choose it.
    pub rank: usize,
    pub revisions: Vec<Revision>,
    pub evidence: Evidence,
    pub chosen: bool,
}

/// What a revision does to the known cases.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// The names of those that were wrong and come out right.
    pub supporting: Vec<String>,
    /// The names of those that were right and come out wrong.
    pub opposing: Vec<String>,
    pub still_right: usize,
    pub still_wrong: usize,
}

/// The cases that one rule of a wrong proof has a say in, side by side.
#[derive(Clone, Debug, PartialEq)]
pub struct Contrast {
    pub rule: String,
    pub rightly: Side,
    /// The case in hand is the last of these.
    pub wrongly: Side,
    /// The ways in which the cases differ. Those that part the two sides come last.
    pub traits: Vec<Trait>,
    pub traits_left_out: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    /// The names of the latest few cases.
    pub shown: Vec<String>,
    pub count: usize,
}

/// One role, with what fills it in each case that is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Trait {
    /// The roles that lead from an antecedent to what has the role, and the head of that.
    pub within: Vec<Name>,
    pub owner: Name,
    /// The rule's variable for what has the role, if it has one.
    pub variable: Option<Name>,
    pub role: Name,
    /// If set, the trait is whether what fills this other role of the rule fills this one too.
    pub same_as: Option<Name>,
    pub rightly: Vec<Vec<Term>>,
    pub wrongly: Vec<Vec<Term>>,
    pub parting: Parting,
    /// Whether the revision in view asks about it.
    pub is_used: bool,
}

/// Whether a trait tells the two sides apart, among all their cases and not only those shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Parting {
    Always,
    Mostly {
        parted: usize,
        of: usize,
    },
    /// With a value that is found on both sides, if there is one.
    No(Option<Term>),
}
