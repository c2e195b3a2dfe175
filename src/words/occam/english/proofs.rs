//! An explanation in words: each fact, and the facts of the case that each rule rests on.

use super::cast::Manner;
use super::clause::Clause;
use super::failures::Failures;
use super::grammar::article;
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
                } else if let Some(given) = self.given_party(fact, explanation) {
                    given
                } else {
                    self.fact(&with_parties(&fact.term, &castings))
                },
                leaves: fact.derivations.iter().enumerate().map(leaves).collect(),
            }
        };
        explanation.facts.iter().map(speak).collect()
    }

    /// "the blue table is an end table", for a party that meets an antecedent by itself.
    fn given_party(&self, fact: &Fact, explanation: &Explanation) -> Option<Clause> {
        let Term::Party(party) = &fact.term else {
            return None;
        };
        let is_the_party = |filled: &&Filled| filled.0.len() == 1 && filled.1 == fact.term;
        let (taker, (path, _)) = explanation.facts.iter().find_map(|taker| {
            Some((
                taker.derivations.first()?,
                taker.filled.iter().find(is_the_party)?,
            ))
        })?;
        let head = &taker.written.term_at(path)?.frame()?.head;
        let mut clause = Clause::about(&[]);
        clause.push(self.party_name(party));
        let noun = self.word(head);
        clause.push(format!(" is {} {noun}", article(&noun)));
        Some(clause)
    }

    fn leaves(
        &self,
        derivation: &Derivation,
        filled: &[Filled],
        explanation: &Explanation,
    ) -> Vec<Leaf> {
        let rule = &derivation.written;
        let spoken = self.speak_rule(rule, Manner::Checking, filled);
        let clauses: Vec<&Clause> = spoken
            .conditions
            .iter()
            .chain(&spoken.conclusions[1..])
            .collect();
        let is_doubtful = |clause: &Clause| {
            let mut failed = derivation
                .unmet
                .iter()
                .filter(|unmet| !unmet.path.is_empty());
            failed.any(|unmet| clause.covers(&unmet.path) || clause.path.starts_with(&unmet.path))
        };

        // That the case is a case goes without saying.
        let is_idle = |clause: &Clause| spoken.speaker.case.as_ref() == Some(&clause.path);

        // The leaves for each clause in turn, and last those for any condition that has no clause.
        let mut leaves = vec![Vec::new(); clauses.len() + 1];
        for (place, &clause) in clauses.iter().enumerate() {
            if !is_doubtful(clause)
                && !is_idle(clause)
                && !is_a_fact_of_its_own(clause, derivation, explanation)
            {
                leaves[place].push(Leaf {
                    clause: clause.clone(),
                    path: clause.path.clone(),
                    is_met: true,
                });
            }
        }
        let mut failures = Failures::of(self, rule, filled);
        for Unmet { path, found, .. } in &derivation.unmet {
            let place = clauses.iter().position(|clause| clause.covers(path));
            leaves[place.unwrap_or(clauses.len())].push(Leaf {
                clause: failures.at(path, found),
                path: path.clone(),
                is_met: false,
            });
        }
        leaves.concat()
    }
}

fn is_the_case(fact: &Fact) -> bool {
    fact.derivations.is_empty() && fact.role.is_none()
}

/// Whether a clause only repeats a fact that the proof shows, and so is no leaf. A fact says all
/// its own roles, but nothing of what their fillers are like. A party is only named.
fn is_a_fact_of_its_own(
    clause: &Clause,
    derivation: &Derivation,
    explanation: &Explanation,
) -> bool {
    let ([antecedent] | [antecedent, _]) = clause.path[..] else {
        return false;
    };
    let rule = &derivation.written;
    let is_negated = rule
        .antecedents
        .get(antecedent)
        .is_some_and(Term::is_negated);
    if is_negated || rule.constraint_at(&clause.path).is_some() {
        return false;
    }
    let earlier = rule.antecedents.iter().take(antecedent);
    let fact = derivation
        .from
        .get(earlier.filter(|term| !term.is_negated()).count());
    let says_it = |fact: &Fact| {
        let is_only_named = matches!(fact.term, Term::Party(_));
        !is_the_case(fact) && (clause.path.len() == 1 || !is_only_named)
    };
    fact.is_none_or(|&fact| says_it(&explanation.facts[fact]))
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
