//! The one matcher: a pattern against facts, with variables and backtracking.

mod search;

use std::iter::{once, repeat_n};

use index_vec::IndexVec;
use search::Search;

use super::case::CompiledCase;
use super::condition::{Condition, Part, Place};
use super::graph::{Edge, Node};
use super::ids::{ConditionId, FactId, VariableId};
use super::limit::Limit;
use super::pattern::Pattern;
use super::workspace::Workspace;

/// Which conditions may go unmet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tolerance {
    /// Up to this many that aren't essential.
    UpTo(u32),
    /// Any that aren't protected.
    Unprotected,
    Any,
}

impl Tolerance {
    pub const NONE: Self = Self::UpTo(0);
}

/// One way in which facts meet a pattern.
#[derive(Clone, Default)]
pub struct Match {
    /// What met each condition. An unmet one has a filler if that was only of the wrong kind.
    pub fillers: IndexVec<ConditionId, Option<Node>>,
    pub bindings: IndexVec<VariableId, Option<Node>>,
    /// The fact that met each antecedent.
    pub inputs: Vec<FactId>,
    pub unmet: Vec<ConditionId>,
}

impl Match {
    /// A match in which nothing is decided yet.
    pub fn blank(pattern: &Pattern) -> Self {
        let mut blank = Self::default();
        blank.reset(pattern);
        blank
    }

    /// Makes this a blank match, in the memory that it already has.
    #[inline]
    pub fn reset(&mut self, pattern: &Pattern) {
        self.fillers.clear();
        self.fillers
            .raw
            .extend(repeat_n(None, pattern.conditions.len()));
        self.bindings.clear();
        self.bindings
            .raw
            .extend(repeat_n(None, pattern.variables.len()));
        self.inputs.clear();
        self.inputs.resize(pattern.inputs(), FactId::new(0));
        self.unmet.clear();
    }

    /// Makes this a copy of another match, in the memory that it already has.
    pub fn copy_from(&mut self, other: &Self) {
        self.fillers.raw.clone_from(&other.fillers.raw);
        self.bindings.raw.clone_from(&other.bindings.raw);
        self.inputs.clone_from(&other.inputs);
        self.unmet.clone_from(&other.unmet);
    }

    /// How many entries it holds in all.
    pub fn size(&self) -> usize {
        self.fillers.len() + self.bindings.len() + self.inputs.len() + self.unmet.len()
    }

    /// What a condition's variable stands for, if it has one and that is bound.
    #[inline]
    pub fn binding(&self, condition: &Condition) -> Option<Node> {
        self.bindings[condition.variable?]
    }

    /// Asserts the pattern's conclusions for this match of its premises, and notes what fills each.
    pub fn conclude(&mut self, pattern: &Pattern, workspace: &mut Workspace) {
        let concluded = &mut workspace.concluded;
        let first_new = concluded.next_node();
        for &id in pattern.conclusions() {
            let condition = &pattern[id];
            let head = condition.test.head();
            let node = match self.binding(condition) {
                Some(known) => known,
                None if condition.is_choice() || condition.is_top() => concluded.add(Node::ANY),
                None => head,
            };
            // A new party may get its head at any of the places that name it.
            if node >= first_new && head != Node::ANY && !node.is_calculated() {
                concluded.set_head(node, workspace.database.graph.head(head));
            }
            self.fillers[id] = Some(node);
            if let Some(variable) = condition.variable {
                self.bindings[variable] = Some(node);
            }
            if let Place::Role { parent, role } = condition.place
                && let Some(subject) = self.fillers[parent]
            {
                concluded.link(Edge {
                    subject,
                    role,
                    filler: node,
                });
            }
        }
        concluded.seal();
    }
}

/// A fact that may meet an antecedent or conclusion.
pub struct Choice {
    pub fact: FactId,
    /// `None` stands for something that the case doesn't state, and meets anything.
    pub frame: Option<Node>,
}

/// What a pattern is matched against.
pub trait Facts {
    /// The facts that may meet one antecedent or conclusion.
    fn choices(&self, part: Part) -> impl Iterator<Item = Choice>;
}

/// A schema's event is matched against the case, and its conclusions against what happened.
impl Facts for CompiledCase {
    fn choices(&self, part: Part) -> impl Iterator<Item = Choice> {
        let frame = match part {
            Part::Conclusion(role) => self.observed[usize::from(role)],
            _ => Some(self.root),
        };
        once(Choice {
            fact: FactId::new(0),
            frame,
        })
    }
}

pub struct Matcher<'a, F> {
    pub workspace: &'a Workspace,
    pub pattern: &'a Pattern,
    /// The conditions to meet, each after its parent.
    pub order: &'a [ConditionId],
    pub facts: &'a F,
    pub tolerance: Tolerance,
}

/// Whether a search has found enough, and so can stop.
type Enough = Result<bool, Limit>;

impl<F: Facts> Matcher<'_, F> {
    /// Completes `partial` in every way and shows each to `found`, until that answers that it has
    /// had enough. Says whether it has.
    #[inline]
    pub fn search(&self, partial: &mut Match, mut found: impl FnMut(&Match) -> bool) -> Enough {
        let mut search = Search {
            matcher: self,
            partial,
            found: &mut found,
        };
        search.go_on(self.order)
    }

    /// Shows `found` each way in which what a negated condition denies is so after all, given the
    /// rest of the match, until that answers that it has had enough. Says whether it has.
    pub fn refute(
        &self,
        negated: ConditionId,
        partial: &mut Match,
        found: &mut dyn FnMut(&Match) -> bool,
    ) -> Enough {
        let matcher = &Matcher {
            order: self.pattern.under_negation(negated),
            tolerance: Tolerance::NONE,
            ..*self
        };
        let mut search = Search {
            matcher,
            partial,
            found,
        };
        let enough = search.affirm(negated);
        for &id in matcher.order.iter().chain([&negated]) {
            partial.fillers[id] = None;
        }
        enough
    }

    /// Whether `partial` can be completed at all.
    pub fn succeeds(&self, partial: &mut Match) -> Result<bool, Limit> {
        self.search(partial, |_| true)
    }

    /// The first match with the fewest unmet conditions.
    pub fn closest(&self) -> Result<Option<Match>, Limit> {
        let mut best: Option<Match> = None;
        self.search(&mut Match::blank(self.pattern), |found| {
            let is_closer = |best: &Match| found.unmet.len() < best.unmet.len();
            if best.as_ref().is_none_or(is_closer) {
                best = Some(found.clone());
            }
            found.unmet.is_empty()
        })?;
        Ok(best)
    }
}
