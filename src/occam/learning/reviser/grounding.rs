//! Builds the network, by chaining the rules on each case while letting their conditions fail.

use std::collections::BTreeMap;

use index_vec::IndexVec;

use super::bits::{Bits, WORD};
use super::network::{Claim, ClaimId, GIVEN, Link, Network, Use};
use crate::occam::engine::{
    CaseId, Chaining, CompiledRule, ConditionId, DerivationRecord, Explainer, FactId, Mode, Node,
    RuleId, Test, Theory, Tolerance,
};

/// The most uses of one rule. The nearest misses come first, so only remote ones are left out.
const MAX_USES: usize = 256;
/// Rules may run on without end once they needn't hold. So besides the conclusions that do hold, a
/// case gets only so many for each rule.
const FACTS_FOR_A_RULE: usize = 16;

/// How one rule matched. It has a row for each of its uses in each case.
#[derive(Clone, Default)]
pub struct Matches {
    /// The places of its uses in the network, until that is sorted.
    uses: Vec<usize>,
    /// The rows in which the case has that use.
    pub present: Bits,
    /// For each condition, the rows in which it failed.
    pub unmet: IndexVec<ConditionId, Bits>,
    /// For each premise, what filled it in each row, if that was something that the case gives.
    pub fillers: IndexVec<ConditionId, Vec<Option<Node>>>,
    /// The antecedents that some conclusion meets.
    pub linked: Vec<ConditionId>,
    /// Whether it concludes different things in different uses.
    pub has_many_claims: bool,
}

/// The network and the matches, as far as they have been built.
#[derive(Clone)]
pub struct Grounding {
    pub theory: Theory,
    pub cases: Vec<CaseId>,
    pub network: Network,
    pub matches: IndexVec<RuleId, Matches>,
    /// How many of the cases are in the network.
    done: usize,
    /// For each rule, a number that it shares with those whose consequents have the same form.
    forms: IndexVec<RuleId, usize>,
    /// For each form, its claims in order.
    claims: Vec<Vec<ClaimId>>,
}

impl Grounding {
    pub fn new(theory: Theory, cases: Vec<CaseId>) -> Self {
        let mut numbers = BTreeMap::new();
        let mut forms = IndexVec::new();
        for rule in theory.ids() {
            let next = numbers.len();
            forms.push(*numbers.entry(form(&theory[rule])).or_insert(next));
        }
        Self {
            network: Network::new(cases.len().div_ceil(WORD).max(1)),
            matches: vec![Matches::default(); forms.len()].into(),
            done: 0,
            claims: vec![Vec::new(); numbers.len()],
            forms,
            theory,
            cases,
        }
    }

    pub fn is_done(&self) -> bool {
        self.done == self.cases.len()
    }

    pub fn add_next_case(&mut self, explainer: &mut Explainer) {
        let database = explainer.workspace.database.clone();
        let case = &database.cases[self.cases[self.done]];
        let theory = self.theory.clone();
        let mut chaining = explainer.chain(&theory, case, Mode::Lenient(Tolerance::Unprotected));
        let mut room = FACTS_FOR_A_RULE * self.forms.len();
        // At a limit, the conclusions so far will do, since they are the nearest.
        while let Ok(Some(fact)) = chaining.next_fact()
            && room > 0
        {
            room -= usize::from(chaining.graph().facts[fact].cost > 0);
        }

        let claims = self.add_claims(&chaining);
        for holds in [true, false] {
            let derivations = chaining.graph().derivations.iter();
            for derivation in derivations.filter(|it| (it.cost == 0) == holds) {
                self.add_derivation(derivation, &claims, &chaining);
            }
        }
        if !case.negative {
            self.network.positive.insert(self.done);
        }
        self.done += 1;
    }

    /// The claim for each fact of the case in hand.
    fn add_claims(&mut self, chaining: &Chaining) -> IndexVec<FactId, ClaimId> {
        let graph = chaining.graph();
        let mut counts = vec![0; self.claims.len()];
        let mut claims = IndexVec::with_capacity(graph.facts.len());
        for (id, fact) in graph.facts.iter_enumerated() {
            let Some(derivation) = fact.first_derivation() else {
                claims.push(GIVEN);
                continue;
            };
            let form = self.forms[graph.derivations[derivation].rule];
            if counts[form] == self.claims[form].len() {
                self.claims[form].push(self.network.claims.push(Claim::default()));
            }
            let claim = self.claims[form][counts[form]];
            counts[form] += 1;
            claims.push(claim);
            if chaining.is_goal(id) {
                let case = self.done;
                self.outcome(claim).right.insert(case);
            } else if chaining.is_wrong_outcome(id) {
                let case = self.done;
                self.outcome(claim).wrong.insert(case);
            }
        }
        claims
    }

    /// A claim that is an outcome in some case. Only such a one has sets of cases.
    fn outcome(&mut self, claim: ClaimId) -> &mut Claim {
        let words = self.network.words;
        let claim = &mut self.network.claims[claim];
        if claim.right.is_empty() {
            claim.right.grow(words);
            claim.wrong.grow(words);
        }
        claim
    }

    fn add_derivation(
        &mut self,
        derivation: &DerivationRecord,
        claims: &IndexVec<FactId, ClaimId>,
        chaining: &Chaining,
    ) -> Option<()> {
        let concludes = claims[derivation.fact?];
        let links = links(derivation, claims, chaining);
        let row = self.free_row(derivation.rule, links, concludes)?;
        let matches = &mut self.matches[derivation.rule];
        matches.present.insert(row);
        for &id in &derivation.found.unmet {
            matches.unmet[id].insert(row);
        }
        for &id in chaining.theory[derivation.rule].pattern.premises() {
            let filler = derivation.found.fillers[id];
            matches.fillers[id][row] = filler.filter(|&it| !chaining.workspace().is_concluded(it));
        }
        Some(())
    }

    /// The row for the case in hand in a use with these links, which is added if need be.
    fn free_row(&mut self, rule: RuleId, links: Vec<Link>, concludes: ClaimId) -> Option<usize> {
        let network = &mut self.network;
        let matches = &mut self.matches[rule];
        for used in matches.uses.iter().map(|&place| &network.uses[place]) {
            let row = network.row(used.place, self.done);
            if used.concludes == concludes && used.links == links && !matches.present.has(row) {
                return Some(row);
            }
        }
        let place = matches.uses.len();
        if place == MAX_USES {
            return None;
        }
        let first = matches.uses.first().map(|&first| &network.uses[first]);
        matches.has_many_claims |= first.is_some_and(|first| first.concludes != concludes);
        matches.make_room(&self.theory[rule], &links, network.words);
        matches.uses.push(network.uses.len());
        network.uses.push(Use {
            rule,
            place,
            links,
            concludes,
        });
        Some(network.row(place, self.done))
    }
}

impl Matches {
    /// Adds the rows of one more use.
    fn make_room(&mut self, rule: &CompiledRule, links: &[Link], words: usize) {
        let conditions = rule.pattern.conditions.len();
        self.unmet.resize(conditions, Bits::default());
        self.fillers.resize(conditions, Vec::new());
        self.present.grow(words);
        for &id in rule.pattern.premises() {
            self.unmet[id].grow(words);
            self.fillers[id].resize(self.present.len() * WORD, None);
        }
        for link in links {
            if !self.linked.contains(&link.antecedent) {
                self.linked.push(link.antecedent);
            }
        }
    }
}

/// The conclusions that a derivation rests on, and the facts that would stand in its way.
fn links(
    derivation: &DerivationRecord,
    claims: &IndexVec<FactId, ClaimId>,
    chaining: &Chaining,
) -> Vec<Link> {
    let pattern = &chaining.theory[derivation.rule].pattern;
    let found = &derivation.found;
    let mut links = Vec::new();
    for antecedent in pattern.antecedents() {
        let input = pattern.input_for(pattern.part_of(antecedent));
        let claim = input.map_or(GIVEN, |input| claims[found.inputs[input]]);
        if claim != GIVEN {
            links.push(Link {
                antecedent,
                claim,
                is_negated: false,
            });
        }
    }
    for antecedent in pattern.negated_antecedents() {
        let refuting = chaining.refuting_facts(pattern, antecedent, found);
        links.extend(refuting.into_iter().flatten().map(|fact| Link {
            antecedent,
            claim: claims[fact],
            is_negated: true,
        }));
    }
    links
}

/// The roles and heads of a rule's consequent.
fn form(rule: &CompiledRule) -> Vec<Node> {
    let conclusions = rule.pattern.conclusions().iter();
    let words = |&id: &ConditionId| [rule.pattern[id].name(), Test::head(&rule.pattern[id].test)];
    conclusions.flat_map(words).collect()
}
