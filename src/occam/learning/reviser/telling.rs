//! A revision in the walk-through: the candidates with their evidence, and taking one of them.

use super::alternatives::Alternatives;
use super::{BaseScore, Reviser, is_right};
use crate::occam::engine::{CaseId, Limit, RuleId, Theory};
use crate::occam::learning::state::{Revised, State};
use crate::occam::report::{Candidate, Event, Evidence, Revision, Stop};

/// How many candidates a reader is shown.
const SHOWN: usize = 6;

/// A theory that might take the place of the present one.
struct Proposal {
    revised: Revised,
    evidence: Evidence,
}

impl Reviser {
    /// Revises the theory in the light of all the known cases, the last of which it got wrong.
    /// `choice` is the rank of the candidate that the user wants in place of the reviser's own.
    pub(in crate::occam::learning) fn revise_aloud(
        &mut self,
        state: &mut State,
        choice: Option<usize>,
    ) -> Result<(), Stop> {
        let best = self.finish_search(state);
        let current = state.knowledge.theory.clone();
        let has_own = !differing_rules(&current, &best).is_empty();
        let alternatives = Alternatives::find(&current, &self.known, &mut state.explainer);

        let steps = alternatives.steps.iter();
        let steps = steps.map(|step| step.theory(&alternatives.ground));
        let mut theories: Vec<Theory> = Vec::new();
        for theory in has_own.then_some(best).into_iter().chain(steps) {
            if theories
                .iter()
                .all(|other| !differing_rules(other, &theory).is_empty())
            {
                theories.push(theory);
            }
        }
        let left_out = theories.len().saturating_sub(SHOWN);
        theories.truncate(SHOWN);
        let before = self.marks(&current, state);
        let propose = |theory| self.propose(theory, &before, state);
        let proposals: Vec<Proposal> = theories.into_iter().map(propose).collect();

        let chosen = choice.filter(|&rank| rank < proposals.len());
        let taken = chosen.or(has_own.then_some(0));
        if alternatives
            .before
            .verdicts
            .misproved
            .has(alternatives.case)
        {
            let in_view = proposals.get(taken.unwrap_or(0));
            let in_view = in_view.map_or(&current, |proposal| &proposal.revised.theory);
            if let Some(contrast) = alternatives.contrast(in_view) {
                state.log.record(|| Event::Contrasted(contrast.into()));
            }
        }
        tell_candidates(state, &proposals, taken, left_out);

        let Some(rank) = taken else {
            self.note_mistakes(&before);
            return Err(self.reason_to_wait(proposals.first()));
        };
        let revised = &proposals[rank].revised;
        if rank > 0 || !has_own {
            for &rule in &revised.rules {
                self.base.take_rule(rule, &revised.theory);
                self.base_score = BaseScore::default();
            }
        }
        Ok(self.adopt(revised, state)?)
    }

    /// The same where the last case came out right, so that there is nothing to choose among.
    pub(in crate::occam::learning) fn reconsider(
        &mut self,
        state: &mut State,
    ) -> Result<(), Limit> {
        let best = self.finish_search(state);
        let before = self.marks(&state.knowledge.theory.clone(), state);
        let revised = self.propose(best, &before, state).revised;
        self.adopt(&revised, state)
    }

    fn adopt(&mut self, revised: &Revised, state: &mut State) -> Result<(), Limit> {
        let marks = self.marks(&revised.theory, state);
        self.note_mistakes(&marks);
        if revised.rules.is_empty() {
            return Ok(());
        }
        state.adopt_anew(revised)?;
        let earlier = self
            .known
            .split_last()
            .map_or(&[][..], |(_, earlier)| earlier);
        state.remember_quietly(earlier);
        Ok(())
    }

    /// Whether a theory gets each known case right.
    fn marks(&self, theory: &Theory, state: &mut State) -> Vec<bool> {
        let known = self.known.iter();
        known
            .map(|&case| is_right(theory, case, &mut state.explainer))
            .collect()
    }

    fn note_mistakes(&mut self, marks: &[bool]) {
        self.mistakes = marks.iter().filter(|&&is_right| !is_right).count();
        self.mistakes_when_weighed = self.mistakes;
    }

    fn propose(&self, theory: Theory, before: &[bool], state: &mut State) -> Proposal {
        let after = self.marks(&theory, state);
        let going = |from: bool, to: bool| -> Vec<CaseId> {
            let places = (0..before.len()).filter(|&it| before[it] == from && after[it] == to);
            places.map(|place| self.known[place]).collect()
        };
        let database = &state.database;
        let names = |cases: Vec<CaseId>| {
            let name = |case: CaseId| database.cases[case].name.clone();
            cases.into_iter().map(name).collect()
        };
        let evidence = Evidence {
            supporting: names(going(false, true)),
            opposing: names(going(true, false)),
            still_right: going(true, true).len(),
            still_wrong: going(false, false).len(),
        };
        let revised = Revised {
            rules: differing_rules(&state.knowledge.theory, &theory),
            cases: going(false, true),
            theory,
        };
        Proposal { revised, evidence }
    }

    /// Why even the best candidate isn't taken.
    fn reason_to_wait(&self, best: Option<&Proposal>) -> Stop {
        let Some(Proposal { evidence, .. }) = best else {
            return Stop::NoCandidate;
        };
        let found = evidence.supporting.len() as u32;
        if found < self.support {
            let needed = self.support;
            return Stop::TooFewCases { found, needed };
        }
        Stop::Outweighed
    }
}

pub fn differing_rules(one: &Theory, other: &Theory) -> Vec<RuleId> {
    let differs = |&rule: &RuleId| !one.is_untouched_since(other, rule) && one[rule] != other[rule];
    one.ids().filter(differs).collect()
}

fn tell_candidates(
    state: &mut State,
    proposals: &[Proposal],
    taken: Option<usize>,
    left_out: usize,
) {
    if proposals.is_empty() {
        return;
    }
    let current = &state.knowledge.theory;
    let candidate = |(rank, proposal): (usize, &Proposal)| {
        let Revised {
            theory,
            rules,
            cases,
        } = &proposal.revised;
        let revision = |&rule: &RuleId| {
            Revision::between(&current[rule], &theory[rule], cases, &state.database)
        };
        Candidate {
            rank,
            revisions: rules.iter().map(revision).collect(),
            evidence: proposal.evidence.clone(),
            chosen: taken == Some(rank),
        }
    };
    state.log.record(|| Event::Candidates {
        shown: proposals.iter().enumerate().map(candidate).collect(),
        left_out,
    });
}
