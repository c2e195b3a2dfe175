//! An explanation in words: each fact, and the facts of the case that each rule rests on.

use super::cast::Manner;
use super::clause::Clause;
use super::lexicon::English;
use super::speaker::Filled;
use crate::occam::{Derivation, Explanation, Fact, Frame, Path, Term, Unmet};

#[derive(Clone, Debug, PartialEq)]
pub struct SpokenFact {
    pub clause: Clause,
    /// For each of its derivations, the leaves in the order of the rule.
    pub leaves: Vec<Vec<Leaf>>,
}

/// One phrase of a rule, checked on a case.
#[derive(Clone, Debug, PartialEq)]
pub struct Leaf {
    /// The fact that meets the condition, or else why none does.
    pub clause: Clause,
    /// The condition's place in the rule.
    pub path: Path,
    pub is_met: bool,
}

/// A new party as a rule describes it, and the party that plays that part in the case.
struct Casting {
    description: Term,
    party: Term,
}

impl English {
    /// The words for each fact of an explanation of a case.
    pub fn proof(&self, explanation: &Explanation, case: &Frame) -> Vec<SpokenFact> {
        let mut castings = Vec::new();
        for fact in &explanation.facts {
            if let Some(observed) = &fact.observed {
                find_castings(&fact.term, observed, &mut castings);
            }
        }
        let speak = |fact: &Fact| {
            let leaves = |(index, derivation)| {
                let filled = if index == 0 { &fact.filled[..] } else { &[] };
                self.leaves(derivation, filled, explanation)
            };
            SpokenFact {
                clause: if is_the_case(fact) {
                    self.case(case).swap_remove(0)
                } else {
                    self.fact(&with_parties(&fact.term, &castings))
                },
                leaves: fact.derivations.iter().enumerate().map(leaves).collect(),
            }
        };
        explanation.facts.iter().map(speak).collect()
    }

    fn leaves(
        &self,
        derivation: &Derivation,
        filled: &[Filled],
        explanation: &Explanation,
    ) -> Vec<Leaf> {
        let rule = &derivation.written;
        let spoken = self.speak_rule(rule, Manner::Checking, filled);
        let unmet_leaf = |unmet: &Unmet| Leaf {
            clause: self.failure(rule, &unmet.path, &unmet.found, filled),
            path: unmet.path.clone(),
            is_met: false,
        };

        let mut leaves = Vec::new();
        let mut unspoken: Vec<_> = derivation.unmet.iter().collect();
        for clause in spoken.conditions.iter().chain(&spoken.conclusions[1..]) {
            let failed =
                unspoken.extract_if(.., |unmet| spoken.clause_at(&unmet.path) == Some(clause));
            leaves.extend(failed.map(unmet_leaf));
            let is_doubtful = derivation.unmet.iter().any(|unmet| {
                clause.covers(&unmet.path)
                    || (!unmet.path.is_empty() && clause.path.starts_with(&unmet.path))
            });
            if !is_doubtful && !is_a_fact_of_its_own(clause, derivation, explanation) {
                leaves.push(Leaf {
                    clause: clause.clone(),
                    path: clause.path.clone(),
                    is_met: true,
                });
            }
        }
        leaves.extend(unspoken.into_iter().map(unmet_leaf));
        leaves
    }
}

fn is_the_case(fact: &Fact) -> bool {
    fact.derivations.is_empty() && fact.role.is_none()
}

/// Whether a clause only repeats a fact that the proof shows, and so is no leaf. A fact says all
/// its own roles, but nothing of what their fillers are like.
fn is_a_fact_of_its_own(
    clause: &Clause,
    derivation: &Derivation,
    explanation: &Explanation,
) -> bool {
    let ([antecedent] | [antecedent, _]) = clause.path[..] else {
        return false;
    };
    let fact = derivation.from.get(antecedent);
    fact.is_none_or(|&fact| !is_the_case(&explanation.facts[fact]))
}

/// Notes each frame of a conclusion that the case has a party for.
fn find_castings(concluded: &Term, observed: &Term, castings: &mut Vec<Casting>) {
    if let (Term::Frame(_), Term::Party(_)) = (concluded, observed) {
        castings.push(Casting {
            description: concluded.clone(),
            party: observed.clone(),
        });
        return;
    }
    for role in concluded.roles() {
        if let Some(filler) = observed.frame().and_then(|frame| frame.get(&role.name)) {
            find_castings(&role.filler, filler, castings);
        }
    }
}

fn with_parties(term: &Term, castings: &[Casting]) -> Term {
    let mut term = term.clone();
    for role in term
        .frame_mut()
        .into_iter()
        .flat_map(|frame| &mut frame.roles)
    {
        role.filler = match castings.iter().find(|it| it.description == role.filler) {
            Some(casting) => casting.party.clone(),
            None => with_parties(&role.filler, castings),
        };
    }
    term
}
