//! The one explainer: chains rules forward from what a case gives, cheapest conclusions first.

mod negation;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::Arc;

use index_vec::IndexVec;

use super::case::CompiledCase;
use super::condition::Part;
use super::database::Database;
use super::forecast::Forecast;
use super::graph::Node;
use super::ids::{DerivationId, FactId, RuleId};
use super::known_facts::KnownFacts;
use super::limit::{Limit, MAX_FACTS};
use super::matcher::{Choice, Facts, Match, Matcher, Tolerance};
use super::pattern::Pattern;
use super::proof_graph::{DerivationRecord, FactRecord, Origin, ProofGraph, RoleSet};
use super::theory::Theory;
use super::triggers::{RoleValue, Trigger};
use super::workspace::Workspace;

const MAX_DERIVATIONS: usize = 10 * MAX_FACTS;
/// The most entries in the matches of all derivations together.
const MAX_MATCH_ENTRIES: usize = 50 * MAX_DERIVATIONS;
/// So few antecedents are quicker to try than to look up by value.
const FEW_TRIGGERS: usize = 4;

/// Which rules take part, and how far each may fall short.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Strict,
    /// Any rule may have unmet conditions, at a cost of one each.
    Lenient(Tolerance),
    /// Only these rules take part, and only the excused one may have unmet conditions.
    Only {
        rules: &'a BTreeSet<RuleId>,
        excused: Option<RuleId>,
    },
}

/// A derivation that waits its turn. Within a stratum the cheapest goes first, and of those the
/// oldest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    stratum: u32,
    cost: u32,
    derivation: DerivationId,
}

/// The memory that chaining works in. It is kept from case to case, so that little is allocated.
#[derive(Clone)]
pub struct Explainer {
    pub workspace: Workspace,
    /// A match for any search to work in.
    pub(super) scratch: Match,
    graph: ProofGraph,
    known: KnownFacts,
    agenda: BinaryHeap<Reverse<Waiting>>,
    /// The matches of earlier cases' derivations, whose memory is used again.
    spare_matches: Vec<Match>,
}

impl Explainer {
    pub fn new(database: Arc<Database>) -> Self {
        Self {
            workspace: Workspace::new(database),
            scratch: Match::default(),
            graph: ProofGraph::default(),
            known: KnownFacts::default(),
            agenda: BinaryHeap::new(),
            spare_matches: Vec::new(),
        }
    }

    /// Lets go of the memory that earlier cases were explained in.
    pub fn free_memory(&mut self) {
        self.workspace.clear();
        self.graph = ProofGraph::default();
        self.known = KnownFacts::default();
        self.agenda = BinaryHeap::new();
        self.spare_matches = Vec::new();
    }

    /// Starts chaining from the known roles of a case.
    pub fn chain<'a>(
        &'a mut self,
        theory: &'a Theory,
        case: &'a CompiledCase,
        mode: Mode<'a>,
    ) -> Chaining<'a> {
        self.workspace.clear();
        self.known.clear();
        self.agenda.clear();
        self.graph.facts.clear();
        while let Some(derivation) = self.graph.derivations.pop() {
            self.spare_matches.push(derivation.found);
        }
        self.give(case.root, Origin::Case);
        for edge in &case.given {
            self.give(edge.filler, Origin::Given(edge.role));
        }
        Chaining {
            explainer: self,
            theory,
            case,
            mode,
            offered: 0,
            match_entries: 0,
        }
    }

    /// Adds a fact that needs no rule. A party that fills two roles is one fact.
    fn give(&mut self, frame: Node, origin: Origin) {
        if self.graph.facts.iter().all(|fact| fact.frame != frame) {
            self.graph.facts.push(FactRecord {
                frame,
                origin,
                agrees: RoleSet::default(),
                accounts_for: RoleSet::default(),
                cost: 0,
            });
        }
    }

    /// Whether the rules chain from a case's known roles to what happened.
    pub fn explains(&mut self, theory: &Theory, case: &CompiledCase) -> Result<bool, Limit> {
        Ok(self
            .chain(theory, case, Mode::Strict)
            .next_goal()?
            .is_some())
    }

    /// The outcomes that the rules predict for a case, set against what happened.
    pub fn forecast(&mut self, theory: &Theory, case: &CompiledCase) -> Result<Forecast, Limit> {
        let mut chaining = self.chain(theory, case, Mode::Strict);
        let mut forecast = Forecast::default();
        while let Some(fact) = chaining.next_fact()? {
            forecast.right |= chaining.graph().facts[fact].is_outcome_of(case);
            forecast.wrong |= chaining.is_wrong_outcome(fact);
        }
        Ok(forecast)
    }
}

/// The chaining of one theory on one case, which goes only as far as it is asked to.
pub struct Chaining<'a> {
    pub(super) explainer: &'a mut Explainer,
    pub theory: &'a Theory,
    pub case: &'a CompiledCase,
    mode: Mode<'a>,
    /// How many of the facts have been offered to the rules.
    offered: usize,
    match_entries: usize,
}

impl Chaining<'_> {
    pub fn graph(&self) -> &ProofGraph {
        &self.explainer.graph
    }

    pub fn workspace(&self) -> &Workspace {
        &self.explainer.workspace
    }

    /// The next new fact that the rules conclude.
    pub fn next_fact(&mut self) -> Result<Option<FactId>, Limit> {
        while self.offered < self.graph().facts.len() {
            let fact = FactId::new(self.offered);
            self.offered += 1;
            self.offer(fact)?;
        }
        while let Some(Reverse(waiting)) = self.explainer.agenda.pop() {
            if self.negations_allow(waiting)?
                && let Some(fact) = self.conclude(waiting.derivation)?
            {
                return Ok(Some(fact));
            }
        }
        Ok(None)
    }

    /// The next fact that completes an explanation of the case.
    pub fn next_goal(&mut self) -> Result<Option<FactId>, Limit> {
        while let Some(fact) = self.next_fact()? {
            if self.is_goal(fact) {
                return Ok(Some(fact));
            }
        }
        Ok(None)
    }

    /// Whether a fact is the case's outcome, reached in agreement with the rest that happened.
    pub fn is_goal(&self, id: FactId) -> bool {
        let fact = &self.graph().facts[id];
        fact.is_outcome_of(self.case) && fact.unaccounted_role(self.case).is_none()
    }

    /// Whether a fact is an outcome that the rules conclude, and not the one that happened.
    pub fn is_wrong_outcome(&self, id: FactId) -> bool {
        let fact = &self.graph().facts[id];
        let workspace = self.workspace();
        fact.first_derivation().is_some()
            && !fact.is_outcome_of(self.case)
            && workspace
                .database
                .is_outcome_head(workspace.head(fact.frame))
    }

    /// Offers a fact to the antecedents that have its head, then each kind above that, then `*`.
    fn offer(&mut self, fact: FactId) -> Result<(), Limit> {
        let mut next = Some(self.workspace().head(self.graph().facts[fact].frame));
        while let Some(head) = next
            && head != Node::ANY
        {
            self.offer_as(fact, head)?;
            next = self.workspace().database.kind_of(head);
        }
        self.offer_as(fact, Node::ANY)
    }

    fn offer_as(&mut self, fact: FactId, head: Node) -> Result<(), Limit> {
        let Some(same_head) = self.theory.triggered_by(head) else {
            return Ok(());
        };
        let frame = self.graph().facts[fact].frame;
        let mut triggers = same_head.all();
        // No condition on a concluded frame may go unmet, so its values rule most antecedents out.
        let narrowed;
        if triggers.len() > FEW_TRIGGERS && self.workspace().is_concluded(frame) {
            narrowed = same_head.met_by(values_of(frame, self.workspace()));
            triggers = &narrowed;
        }
        for &trigger in triggers {
            if let Some(tolerance) = self.tolerance_for(trigger.rule) {
                self.queue_matches(fact, trigger, tolerance)?;
            }
        }
        Ok(())
    }

    /// How far a rule may fall short, or `None` if it takes no part.
    #[inline]
    fn tolerance_for(&self, rule: RuleId) -> Option<Tolerance> {
        match self.mode {
            Mode::Lenient(tolerance) => Some(tolerance),
            Mode::Only { excused, .. } if excused == Some(rule) => Some(Tolerance::Unprotected),
            Mode::Only { rules, .. } if !rules.contains(&rule) => None,
            Mode::Only { .. } | Mode::Strict => Some(Tolerance::UpTo(self.theory[rule].all_but)),
        }
    }

    /// Puts on the agenda every match of a rule in which `newest` meets the trigger's antecedent.
    #[inline]
    fn queue_matches(
        &mut self,
        newest: FactId,
        trigger: Trigger,
        tolerance: Tolerance,
    ) -> Result<(), Limit> {
        let Explainer {
            workspace,
            scratch,
            graph,
            agenda,
            spare_matches,
            ..
        } = self.explainer;
        let rule = &self.theory[trigger.rule];
        let pattern = &rule.pattern;
        let facts = &UpToNewest {
            facts: &graph.facts,
            newest,
            part: trigger.part,
        };
        let order = pattern.premises();
        let matcher = Matcher {
            workspace,
            pattern,
            order,
            facts,
            tolerance,
        };
        scratch.reset(pattern);
        let is_full = matcher.search(scratch, |found| {
            if !found.unmet.is_empty() && lacks_a_binding(pattern, found) {
                return false;
            }
            let input_costs = found.inputs.iter().map(|&input| graph.facts[input].cost);
            let cost = input_costs.fold(rule.shortfall(found), u32::saturating_add);
            let mut copy = spare_matches.pop().unwrap_or_default();
            copy.copy_from(found);
            let derivation = graph.derivations.push(DerivationRecord {
                rule: trigger.rule,
                found: copy,
                fact: None,
                cost,
            });
            agenda.push(Reverse(Waiting {
                stratum: rule.stratum,
                cost,
                derivation,
            }));
            self.match_entries += found.size();
            graph.derivations.len() > MAX_DERIVATIONS || self.match_entries > MAX_MATCH_ENTRIES
        })?;
        if is_full {
            return Err(Limit::Facts);
        }
        Ok(())
    }

    /// Asserts a derivation's consequent, and gives the fact if it is a new one.
    fn conclude(&mut self, id: DerivationId) -> Result<Option<FactId>, Limit> {
        let Explainer {
            workspace,
            graph,
            known,
            ..
        } = self.explainer;
        let derivation = &mut graph.derivations[id];
        let frame = workspace.concluded.next_node();
        derivation
            .found
            .conclude(&self.theory[derivation.rule].pattern, workspace);

        let agrees = agreeing_roles(frame, self.case, workspace)?;
        let inputs = derivation.found.inputs.iter();
        let accounts_for = inputs
            .map(|&input| graph.facts[input].accounts_for)
            .fold(agrees, RoleSet::union);

        let new = graph.facts.next_idx();
        let fact = known.find_or_add(&workspace.concluded, frame, accounts_for, new);
        if fact != new {
            derivation.fact = Some(fact);
            workspace.concluded.truncate(frame);
            return Ok(None);
        }
        if graph.facts.len() >= MAX_FACTS {
            return Err(Limit::Facts);
        }
        derivation.fact = Some(fact);
        graph.facts.push(FactRecord {
            frame,
            origin: Origin::Derived(id),
            agrees,
            accounts_for,
            cost: derivation.cost,
        });
        Ok(Some(fact))
    }
}

/// Every role and value that a frame would meet a condition on: its fillers, and their kinds.
fn values_of(frame: Node, workspace: &Workspace) -> impl Iterator<Item = RoleValue> {
    workspace.edges(frame).iter().flat_map(|edge| {
        let head = workspace.head(edge.filler);
        let itself = (head != edge.filler).then_some(edge.filler);
        let values = workspace.database.kinds_from(head).chain(itself);
        values.map(|value| RoleValue {
            role: edge.role,
            value,
        })
    })
}

/// Whether an unmet condition has left the consequent with nothing for one of its variables.
fn lacks_a_binding(pattern: &Pattern, found: &Match) -> bool {
    let mut conclusions = pattern.conclusions().iter();
    conclusions.any(|&id| pattern.is_bound(id) && found.binding(&pattern[id]).is_none())
}

/// The predicted roles in which what happened agrees with a concluded frame.
fn agreeing_roles(
    frame: Node,
    case: &CompiledCase,
    workspace: &Workspace,
) -> Result<RoleSet, Limit> {
    let mut roles = RoleSet::default();
    for (role, observed) in case.observed.iter().enumerate() {
        if let Some(observed) = *observed
            && workspace.agrees(frame, observed)?
        {
            roles.insert(role);
        }
    }
    Ok(roles)
}

/// The facts for those matches of a rule in which the newest fact meets one given part.
struct UpToNewest<'a> {
    facts: &'a IndexVec<FactId, FactRecord>,
    newest: FactId,
    part: Part,
}

impl Facts for UpToNewest<'_> {
    #[inline]
    fn choices(&self, part: Part) -> impl Iterator<Item = Choice> {
        let newest = self.newest.index();
        // Earlier antecedents take older facts only, so that no match is found twice.
        let places = match part {
            Part::Case if self.part == Part::Case && newest > 0 => 0..0,
            Part::Case => 0..1,
            _ if part < self.part => 0..newest,
            _ if part == self.part => newest..newest + 1,
            _ => 0..newest + 1,
        };
        places.map(FactId::new).map(|fact| Choice {
            fact,
            frame: Some(self.facts[fact].frame),
        })
    }
}
