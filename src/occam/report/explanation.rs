//! Explanations, whole or failed, as graphs to show.

use std::collections::BTreeSet;

use index_vec::IndexVec;

use super::describe::{self, Conditions};
use crate::occam::engine::{
    Chaining, CompiledCase, ConditionId, DerivationId, Explainer, FactId, Mode, Node, Origin,
    Place, Theory, Tolerance, Ways,
};
use crate::occam::notation::{Name, Path, Rule, Term};

/// The ways not taken are only counted once a graph has this many facts.
const MAX_FACTS_SHOWN: usize = 40;

/// An AND/OR graph, or a failed attempt at one.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The facts of the way taken come first, in order, and end with the goal.
    pub facts: Vec<Fact>,
    /// The position of the outcome among the facts.
    pub goal: usize,
    /// A predicted role that the case states, and that this way to the outcome doesn't agree with.
    pub disagrees: Option<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    /// The case itself is shown by its head alone.
    pub term: Term,
    /// The role of the case that gives this fact, or that it accounts for.
    pub role: Option<Name>,
    /// What happened in the role that it accounts for, which names any party that the rules don't.
    pub observed: Option<Term>,
    /// What filled each condition of the rule that was taken to it, by its place in the rule.
    pub filled: Vec<(Path, Term)>,
    /// Any one is enough. The first is the one taken, and rests on earlier facts only. A fact that
    /// the case gives has none.
    pub derivations: Vec<Derivation>,
    /// False if only the ways not taken need it.
    pub used: bool,
    /// How many more rules conclude it, in a graph too large to hold them all.
    pub ways_left_out: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Derivation {
    pub rule: String,
    pub link: Name,
    /// The positions of the facts that meet the antecedents. All are needed.
    pub from: Vec<usize>,
    pub unmet: Vec<Unmet>,
    /// Whether the rule applies: nothing is unmet, or no more than it lets fail.
    pub holds: bool,
    /// The rule as it stood, which the paths refer to.
    pub written: Rule,
}

/// A condition that failed.
#[derive(Clone, Debug, PartialEq)]
pub struct Unmet {
    pub rule: String,
    /// Its place in the rule as that stands now. Empty for an `=ROLE` that the case doesn't fill.
    pub path: Path,
    /// The roles down to it and its filler.
    pub text: String,
    /// What the case has in that role.
    pub found: Vec<Term>,
}

impl Explanation {
    /// Each concluded fact of the way taken, with the derivation that was taken to it.
    pub fn way_taken(&self) -> impl Iterator<Item = (&Fact, &Derivation)> {
        let used = self.facts.iter().filter(|fact| fact.used);
        used.filter_map(|fact| Some((fact, fact.derivations.first()?)))
    }

    /// The conditions that keep the way taken from being an explanation.
    pub fn unmet(&self) -> impl Iterator<Item = &Unmet> {
        let broken = self.way_taken().filter(|(_, derivation)| !derivation.holds);
        broken.flat_map(|(_, derivation)| &derivation.unmet)
    }

    /// The graph that ends in `goal`.
    pub(crate) fn of(mut chaining: Chaining, goal: FactId) -> Self {
        // Chaining on finds the other ways there. If it meets a limit, those found will do.
        while let Ok(Some(_)) = chaining.next_fact() {}

        let support = chaining.graph().support(goal);
        let mut builder = Builder::new(&chaining, &support);
        let mut facts = Vec::new();
        while let Some(&id) = builder.shown.get(facts.len()) {
            let is_used = facts.len() < support.len();
            facts.push(builder.fact(id, is_used));
        }
        let unaccounted = chaining.graph().facts[goal].unaccounted_role(chaining.case);
        let database = &chaining.workspace().database;
        Self {
            facts,
            goal: support.len() - 1,
            disagrees: unaccounted.map(|role| database.predicted_name(role)),
        }
    }

    /// The attempt at a case that has the fewest unmet conditions. Protected conditions count as
    /// unmet only if the outcome can't be reached otherwise.
    pub(crate) fn nearest_miss(
        explainer: &mut Explainer,
        theory: &Theory,
        case: &CompiledCase,
    ) -> Option<Self> {
        [Tolerance::Unprotected, Tolerance::Any]
            .into_iter()
            .find_map(|tolerance| {
                let mut chaining = explainer.chain(theory, case, Mode::Lenient(tolerance));
                let goal = nearest_outcome(&mut chaining, tolerance == Tolerance::Any)?;
                Some(Self::of(chaining, goal))
            })
    }
}

/// The cheapest way to the case's outcome that agrees with the rest that happened. Failing that,
/// one that disagrees will do if nothing else is wrong with it, or as a last resort.
fn nearest_outcome(chaining: &mut Chaining, is_last_resort: bool) -> Option<FactId> {
    let mut disagreeing = None;
    while let Ok(Some(id)) = chaining.next_fact() {
        if chaining.is_goal(id) {
            return Some(id);
        }
        if chaining.graph().facts[id].is_outcome_of(chaining.case) {
            disagreeing.get_or_insert(id);
        }
    }
    disagreeing.filter(|&id| is_last_resort || chaining.graph().facts[id].cost == 0)
}

/// Writes out facts. Each fact that a written derivation rests on joins those to be shown.
struct Builder<'a> {
    chaining: &'a Chaining<'a>,
    ways: Ways,
    shown: Vec<FactId>,
    positions: IndexVec<FactId, Option<usize>>,
}

impl<'a> Builder<'a> {
    fn new(chaining: &'a Chaining<'a>, support: &[FactId]) -> Self {
        let graph = chaining.graph();
        let mut builder = Self {
            chaining,
            ways: graph.ways(),
            shown: Vec::new(),
            positions: vec![None; graph.facts.len()].into(),
        };
        for &fact in support {
            builder.show(fact);
        }
        builder
    }

    /// A fact's position among those shown, which it joins if it is new.
    fn show(&mut self, fact: FactId) -> usize {
        *self.positions[fact].get_or_insert_with(|| {
            self.shown.push(fact);
            self.shown.len() - 1
        })
    }

    fn fact(&mut self, id: FactId, used: bool) -> Fact {
        let workspace = self.chaining.workspace();
        let database = &workspace.database;
        let fact = self.chaining.graph().facts[id];
        let term = match fact.origin {
            Origin::Case => Term::symbol(database.name(workspace.head(fact.frame))),
            _ => describe::node(workspace, fact.frame),
        };
        let role = match fact.origin {
            Origin::Given(role) => Some(database.name(role)),
            _ => fact.agrees.last().map(|role| database.predicted_name(role)),
        };
        let accounted_for = fact.agrees.last();
        let observed = accounted_for.and_then(|role| self.chaining.case.observed[role]);
        let taken = fact.first_derivation().filter(|_| used);
        let filled = taken.map_or_else(Vec::new, |taken| self.filled(taken, observed));

        let ways = self.one_way_for_each_rule(id);
        let room = MAX_FACTS_SHOWN.saturating_sub(self.shown.len()).max(1);
        let derivations = ways.iter().take(room).map(|&way| self.derivation(way));
        Fact {
            term,
            role,
            observed: observed.map(|observed| describe::node(workspace, observed)),
            filled,
            derivations: derivations.collect(),
            used,
            ways_left_out: ways.len().saturating_sub(room),
        }
    }

    /// Where the consequent brings in a new party, the one that was `observed` takes its place.
    fn filled(&self, id: DerivationId, observed: Option<Node>) -> Vec<(Path, Term)> {
        let workspace = self.chaining.workspace();
        let derivation = &self.chaining.graph().derivations[id];
        let rule = &self.chaining.theory[derivation.rule];
        let pattern = &rule.pattern;
        let mut found = derivation.found.clone();
        for &id in pattern.conclusions() {
            let stated = match pattern[id].place {
                Place::Top(_) => observed,
                Place::Role { parent, role } => found.fillers[parent].and_then(|subject| {
                    let mut fillers = workspace.fillers(subject, role);
                    fillers.find(|&filler| workspace.passes(filler, &pattern[id].test))
                }),
            };
            if found.fillers[id]
                .is_some_and(|filler| workspace.is_concluded(filler) && !filler.is_calculated())
            {
                found.fillers[id] = stated.or(found.fillers[id]);
            }
        }
        let conditions = Conditions::new(pattern, &workspace.database);
        let mut filled = describe::filled(workspace, &found, &|id| conditions.path(id));
        filled.retain(|(path, _)| !path.is_empty());
        filled
    }

    /// The derivation that was taken, and then the first by each other rule.
    fn one_way_for_each_rule(&self, fact: FactId) -> Vec<DerivationId> {
        let graph = self.chaining.graph();
        let taken = graph.facts[fact].first_derivation();
        let mut rules = BTreeSet::new();
        let ways = taken.into_iter().chain(self.ways.to(fact));
        ways.filter(|&way| rules.insert(graph.derivations[way].rule))
            .collect()
    }

    fn derivation(&mut self, id: DerivationId) -> Derivation {
        let chaining = self.chaining;
        let derivation = &chaining.graph().derivations[id];
        let found = &derivation.found;
        let rule = &chaining.theory[derivation.rule];
        let conditions = Conditions::new(&rule.pattern, &chaining.workspace().database);
        let unmet = |&condition: &ConditionId| Unmet {
            rule: rule.name.clone(),
            path: conditions.path(condition),
            text: conditions.text(condition),
            found: describe::fillers_found(chaining.workspace(), &rule.pattern, condition, found),
        };
        let inputs = rule
            .pattern
            .inputs_in_force()
            .map(|place| &found.inputs[place]);
        Derivation {
            rule: rule.name.clone(),
            link: rule.link.clone(),
            from: inputs.map(|&input| self.show(input)).collect(),
            unmet: found.unmet.iter().map(unmet).collect(),
            holds: rule.shortfall(found) == 0,
            written: describe::rule(rule, &chaining.workspace().database),
        }
    }
}
