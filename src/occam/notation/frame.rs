//! Frames and patterns as the user writes them.

use std::hash::{Hash, Hasher};

use super::name::Name;

/// The most frames that may lie one inside another.
pub const MAX_NESTING: usize = 64;

/// `(HEAD ROLE filler ...)`. With no roles it is a symbol, or in a rule a test of the head.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Frame {
    pub head: Name,
    /// A role with several fillers is listed once for each.
    pub roles: Vec<Role>,
}

/// One filler of a role. In a rule's antecedent this is a condition.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Role {
    pub name: Name,
    pub filler: Term,
    pub mark: Mark,
}

impl Role {
    /// Whether it gives a role of this name a filler, and doesn't deny one.
    pub fn fills(&self, name: &Name) -> bool {
        self.name == *name && !self.filler.is_negated()
    }
}

/// What the author of a rule says about one of its conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    #[default]
    Plain,
    /// `!ROLE`: no repair may drop or weaken it.
    Kept,
    /// `~ROLE`: wrong on purpose. The experiment's `correct` variant goes without it.
    Fault,
}

impl Mark {
    /// What stands before the role's name.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Kept => "!",
            Self::Fault => "~",
        }
    }
}

/// Whatever can fill a role. The last four belong in rules only.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Frame(Frame),
    Number(f64),
    /// `@NAME`: a party that the lab describes once.
    Party(Name),
    /// `=ROLE`: the very thing that fills this role of the case.
    Same(Name),
    /// `?X`, or `?X:(...)` with a description.
    Variable(Name, Option<Box<Term>>),
    /// `<6`, `>=0.5`
    Bound(Comparison, f64),
    /// `{A B}`: any of these values.
    OneOf(Vec<Name>),
    /// `NOT (X)`: no filler of the role fits this. As an antecedent, no fact does.
    Not(Box<Term>),
}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Frame(frame) => frame.hash(state),
            Self::Number(number) => number.to_bits().hash(state),
            Self::Party(name) | Self::Same(name) => name.hash(state),
            Self::Variable(name, description) => (name, description).hash(state),
            Self::Bound(comparison, bound) => (*comparison as u8, bound.to_bits()).hash(state),
            Self::OneOf(values) => values.hash(state),
            Self::Not(denied) => denied.hash(state),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    AtMost,
    AtLeast,
    Under,
    Over,
}

impl Comparison {
    /// Longer signs first, as a parser must try them.
    pub const ALL: [Self; 4] = [Self::AtMost, Self::AtLeast, Self::Under, Self::Over];

    pub fn sign(self) -> &'static str {
        match self {
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
            Self::Under => "<",
            Self::Over => ">",
        }
    }

    pub fn holds(self, value: f64, bound: f64) -> bool {
        match self {
            Self::AtMost => value <= bound,
            Self::AtLeast => value >= bound,
            Self::Under => value < bound,
            Self::Over => value > bound,
        }
    }
}

/// The way down to a role: its position among the roles of each frame on the way. In a rule, the
/// first number picks the antecedent, or the consequent when it is past the last of them.
pub type Path = Vec<usize>;

impl Frame {
    pub fn new(head: impl Into<Name>) -> Self {
        Self {
            head: head.into(),
            roles: Vec::new(),
        }
    }

    /// This frame with one more filler.
    pub fn with(mut self, role: impl Into<Name>, filler: Term) -> Self {
        self.roles.push(Role {
            name: role.into(),
            filler,
            mark: Mark::Plain,
        });
        self
    }

    /// The first filler of a role.
    pub fn get(&self, role: &str) -> Option<&Term> {
        self.roles
            .iter()
            .find(|each| *each.name == *role)
            .map(|each| &each.filler)
    }

    /// The role at the end of a path.
    pub fn at_mut(&mut self, path: &[usize]) -> Option<&mut Role> {
        let (&first, rest) = path.split_first()?;
        let role = self.roles.get_mut(first)?;
        if rest.is_empty() {
            Some(role)
        } else {
            role.filler.frame_mut()?.at_mut(rest)
        }
    }

    /// Calls `visit` on every role at any depth, outer ones first, with its path after `path`.
    pub fn visit<'a>(&'a self, path: &mut Path, visit: &mut dyn FnMut(&Path, &'a Role)) {
        for (index, role) in self.roles.iter().enumerate() {
            path.push(index);
            visit(path, role);
            if let Some(frame) = role.filler.frame() {
                frame.visit(path, visit);
            }
            path.pop();
        }
    }

    /// Lets `change` alter every role at any depth.
    pub fn visit_mut(&mut self, change: &mut dyn FnMut(&mut Role)) {
        self.retain(&mut |role| {
            change(role);
            true
        });
    }

    /// Changes every role at any depth, and removes those for which `keep` says false.
    pub fn retain(&mut self, keep: &mut dyn FnMut(&mut Role) -> bool) {
        self.roles.retain_mut(|role| {
            if let Some(frame) = role.filler.frame_mut() {
                frame.retain(keep);
            }
            keep(role)
        });
    }
}

impl Term {
    pub fn symbol(name: impl Into<Name>) -> Self {
        Self::Frame(Frame::new(name))
    }

    pub fn is_negated(&self) -> bool {
        matches!(self, Self::Not(_))
    }

    /// This term, or what it denies.
    pub fn affirmed(&self) -> &Self {
        match self {
            Self::Not(denied) => denied,
            term => term,
        }
    }

    pub fn affirmed_mut(&mut self) -> &mut Self {
        match self {
            Self::Not(denied) => denied,
            term => term,
        }
    }

    /// This term, or a variable's description. It looks through a negation.
    pub fn described(&self) -> &Self {
        match self.affirmed() {
            Self::Variable(_, Some(description)) => description,
            term => term,
        }
    }

    pub fn described_mut(&mut self) -> &mut Self {
        match self.affirmed_mut() {
            Self::Variable(_, Some(description)) => description,
            term => term,
        }
    }

    /// The frame that this term is, or that describes it.
    pub fn frame(&self) -> Option<&Frame> {
        match self.described() {
            Self::Frame(frame) => Some(frame),
            _ => None,
        }
    }

    pub fn frame_mut(&mut self) -> Option<&mut Frame> {
        match self.described_mut() {
            Self::Frame(frame) => Some(frame),
            _ => None,
        }
    }

    /// The roles of [`Self::frame`]. Any other term has none.
    pub fn roles(&self) -> &[Role] {
        self.frame().map_or(&[], |frame| &frame.roles)
    }

    /// The frame that this term is, or else one that has only the term's text as its head.
    pub(crate) fn into_frame(self) -> Frame {
        match self.frame() {
            Some(frame) => frame.clone(),
            None => Frame::new(self.to_string()),
        }
    }
}
