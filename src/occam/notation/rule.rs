//! An inference rule as the user writes it.

use serde::{Deserialize, Serialize};

use super::constraint::Constraint;
use super::frame::{Frame, Mark, Path, Role, Term};
use super::name::Name;

/// The keyword between two antecedents.
pub const AND: &str = "AND";
/// The keyword before the number of conditions that may fail.
pub const ALL_BUT: &str = "ALL-BUT";
/// The keyword before what must not be so.
pub const NOT: &str = "NOT";
/// The keyword before a constraint about numbers.
pub const WHERE: &str = "WHERE";

/// An inference rule.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// Rules of one class lend each other conditions when faults are injected.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    /// Each is a frame, a variable that a frame describes, or the negation of either.
    #[serde(rename = "if")]
    pub antecedents: Vec<Term>,
    /// What it compares and calculates, in order.
    #[serde(rename = "where", default, skip_serializing_if = "Vec::is_empty")]
    pub constraints: Vec<Constraint>,
    /// How many of the conditions may fail.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub all_but: u32,
    pub link: Name,
    #[serde(rename = "then")]
    pub consequent: Frame,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Rule {
    pub fn new(name: &str, antecedent: Frame, consequent: Frame) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            class: String::new(),
            antecedents: vec![Term::Frame(antecedent)],
            constraints: Vec::new(),
            all_but: 0,
            link: "RESULT".into(),
            consequent,
        }
    }

    /// The frames of the antecedents, then the consequent.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        let antecedents = self.antecedents.iter().filter_map(Term::frame);
        antecedents.chain([&self.consequent])
    }

    pub fn frames_mut(&mut self) -> impl Iterator<Item = &mut Frame> {
        let antecedents = self.antecedents.iter_mut().filter_map(Term::frame_mut);
        antecedents.chain([&mut self.consequent])
    }

    /// Calls `visit` on every role of the rule, with its path.
    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(&Path, &'a Role)) {
        for (index, frame) in self.frames().enumerate() {
            frame.visit(&mut vec![index], visit);
        }
    }

    /// The constraints are numbered on from the consequent.
    pub fn path_of_constraint(&self, index: usize) -> Path {
        vec![self.antecedents.len() + 1 + index]
    }

    /// The position among the constraints of the one at a path, if one is there.
    pub fn constraint_at(&self, path: &[usize]) -> Option<usize> {
        let &[place] = path else {
            return None;
        };
        let index = place.checked_sub(self.antecedents.len() + 1)?;
        (index < self.constraints.len()).then_some(index)
    }

    /// The antecedent or filler at a path.
    pub fn term_at(&self, path: &[usize]) -> Option<&Term> {
        let (&part, steps) = path.split_first()?;
        let Some((&first, below)) = steps.split_first() else {
            return self.antecedents.get(part);
        };
        let top = &self.frames().nth(part)?.roles.get(first)?.filler;
        below
            .iter()
            .try_fold(top, |term, &step| Some(&term.roles().get(step)?.filler))
    }

    pub fn term_at_mut(&mut self, path: &[usize]) -> Option<&mut Term> {
        match path.split_first()? {
            (&part, []) => self.antecedents.get_mut(part),
            (&part, steps) => Some(&mut self.frames_mut().nth(part)?.at_mut(steps)?.filler),
        }
    }

    /// The variables that its antecedents give values to, which those under a negation don't.
    pub fn bound_variables(&self) -> Vec<&Name> {
        let mut names = Vec::new();
        let mut pending: Vec<&Term> = self.antecedents.iter().rev().collect();
        while let Some(term) = pending.pop() {
            match term {
                Term::Not(_) => continue,
                Term::Variable(name, _) if !names.contains(&name) => names.push(name),
                _ => {}
            }
            pending.extend(term.roles().iter().rev().map(|role| &role.filler));
        }
        names
    }

    /// Whether the author has marked one of its conditions as wrong on purpose.
    pub fn has_faults(&self) -> bool {
        let mut found = false;
        self.visit(&mut |_, role| found |= role.mark == Mark::Fault);
        found
    }

    /// The rule as the paper would print it, which knows neither `!` nor `~`.
    pub fn without_marks(&self) -> Self {
        let mut rule = self.clone();
        for frame in rule.frames_mut() {
            frame.visit_mut(&mut |role| role.mark = Mark::Plain);
        }
        rule
    }
}
