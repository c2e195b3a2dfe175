//! One condition of a pattern: where it stands, and what it asks of a filler.

use std::sync::Arc;

use super::graph::Node;
use super::ids::{ConditionId, VariableId};
use crate::occam::notation::{Comparison, Mark};

/// What a filler must be.
#[derive(Clone, PartialEq)]
pub enum Test {
    Any,
    /// This number or party, or anything whose head is this symbol or a member of it.
    Is(Node),
    OneOf(Arc<[Node]>),
    Bound(Comparison, f64),
}

impl Test {
    /// The test for a head.
    pub fn of(head: Node) -> Self {
        if head == Node::ANY {
            Self::Any
        } else {
            Self::Is(head)
        }
    }

    /// The head that this test asks for.
    pub fn head(&self) -> Node {
        match self {
            Self::Is(head) => *head,
            _ => Node::ANY,
        }
    }
}

/// One of a pattern's outermost frames. They are matched in the order of these variants.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The case itself, which a rule with an `=ROLE` has as a hidden last antecedent.
    Case,
    /// A schema has one antecedent: its generalized event.
    Antecedent(u16),
    /// A constraint about numbers, by its place among the pattern's.
    Constraint(u16),
    /// An antecedent that no fact may meet. These are numbered apart from the others.
    Negated(u16),
    /// A rule has one conclusion. A schema has one for each predicted role, numbered by its place.
    Conclusion(u16),
}

/// Where a condition stands in its pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Top(Part),
    /// In a role of whatever meets `parent`, which comes earlier in the list.
    Role {
        parent: ConditionId,
        role: Node,
    },
}

/// One role of a pattern, or a whole antecedent or conclusion.
#[derive(Clone, PartialEq)]
pub struct Condition {
    pub place: Place,
    pub test: Test,
    pub variable: Option<VariableId>,
    pub mark: Mark,
    pub dropped: bool,
    /// Whether it is met when nothing fits it and the conditions under it.
    pub negated: bool,
    /// Whether this is part of what follows.
    pub concludes: bool,

    // The rest is worked out by `Pattern::arrange`.
    /// Whether other conditions describe its filler further.
    pub has_roles: bool,
    /// Whether it is marked as kept, or holds a condition that is.
    pub protected: bool,
    /// Whether it can't be among the few that a rule lets fail: it is protected, or it is the
    /// first to bind a variable of the consequent or of a constraint, or it holds such a condition.
    /// No constraint or negated antecedent can either.
    pub essential: bool,
}

impl Condition {
    #[inline]
    pub fn parent(&self) -> Option<ConditionId> {
        match self.place {
            Place::Top(_) => None,
            Place::Role { parent, .. } => Some(parent),
        }
    }

    pub fn role(&self) -> Option<Node> {
        match self.place {
            Place::Top(_) => None,
            Place::Role { role, .. } => Some(role),
        }
    }

    #[inline]
    pub fn is_top(&self) -> bool {
        matches!(self.place, Place::Top(_))
    }

    pub fn is_constraint(&self) -> bool {
        matches!(self.place, Place::Top(Part::Constraint(_)))
    }

    /// Whether other conditions depend on which filler meets this one.
    #[inline]
    pub fn is_choice(&self) -> bool {
        self.has_roles || self.variable.is_some()
    }

    /// A name for a variable that stands for its filler.
    pub fn name(&self) -> Node {
        self.role().unwrap_or(self.test.head())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Variable {
    pub name: Node,
    /// Written `=NAME`, not `?NAME`.
    pub is_role: bool,
    /// Whether an antecedent binds it. If not, it stands for a new party.
    pub(super) bound: bool,
}

impl Variable {
    pub fn new(name: Node, is_role: bool) -> Self {
        Self {
            name,
            is_role,
            bound: false,
        }
    }
}
