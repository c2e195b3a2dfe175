//! The reviser, which files call `nearest`. It is not the paper's repair: it weighs all the known
//! cases together, and looks for the theory nearest to the given one that fits them well.
//! `docs/occam-reviser.md` describes the method.
//!
//! | Module | Job |
//! |---|---|
//! | `prices`, `distance` | What a mistake costs, and what each change to a rule does |
//! | `bits`, `network`, `grounding`, `ground` | Every way that the rules might chain, on all cases at once |
//! | `column`, `survey` | The other tests that a condition might have, and the conditions that a rule might gain |
//! | `draft`, `writing`, `fit` | A rule as it is being revised, and a whole theory with its cost |
//! | `edits`, `omission`, `commission` | The steps: on one rule, for a failed explanation, and against several wrong proofs |
//! | `leverage`, `shortlist`, `search` | Scoring steps quickly, and taking the best until none helps |
//! | `alternatives`, `contrast`, `telling` | What the walk-through shows, and the user's choice |

mod alternatives;
mod bits;
mod column;
mod commission;
mod contrast;
mod distance;
mod draft;
mod edits;
mod fit;
mod ground;
mod grounding;
mod leverage;
mod network;
mod omission;
mod prices;
mod search;
mod shortlist;
mod survey;
mod telling;
mod writing;

use search::Search;
use telling::differing_rules;

use super::foundation;
use super::state::{Revised, State};
use crate::occam::engine::{CaseId, Explainer, Limit, Mode, Theory};
use crate::occam::report::{Event, Explanation, Stop};

/// Once the rules get several known cases wrong, the walk-through weighs them all again only when
/// it has this share more: one in so many.
const PATIENCE: usize = 4;

#[derive(Clone)]
pub struct Reviser {
    /// What revisions start from: the rules as given, taught, or chosen by the user.
    base: Theory,
    /// How many cases a change must mend.
    support: u32,
    /// The cases with outcomes that it has been given.
    known: Vec<CaseId>,
    base_score: BaseScore,
    /// The search in progress, or else what it found, for the cases that are known now.
    search: Option<Search>,
    found: Option<Theory>,
    /// How many known cases the rules get wrong, and how many they did when last revised.
    mistakes: usize,
    mistakes_when_weighed: usize,
    /// Its work on sets of cases, in steps of matching.
    pub work: u64,
}

/// How the base theory does on the first so many known cases.
#[derive(Clone, Default)]
struct BaseScore {
    tried: usize,
    right: usize,
}

/// Revising in silence, as the experiment does.
impl Reviser {
    pub fn new(base: Theory, support: u32) -> Self {
        Self {
            base,
            support,
            known: Vec::new(),
            base_score: BaseScore::default(),
            search: None,
            found: None,
            mistakes: 0,
            mistakes_when_weighed: 0,
            work: 0,
        }
    }

    pub fn admit(&mut self, case: CaseId) {
        self.known.push(case);
        self.search = None;
        self.found = None;
    }

    pub fn forget(&mut self, base: Theory) {
        *self = Self {
            work: self.work,
            ..Self::new(base, self.support)
        };
    }

    /// Makes another theory the one that revisions start from.
    fn rebase(&mut self, base: Theory) {
        self.base = base;
        self.base_score = BaseScore::default();
        self.search = None;
        self.found = None;
    }

    /// Whether it has yet to weigh the cases that it knows.
    pub fn is_behind(&self) -> bool {
        self.found.is_none()
    }

    /// Works for a moment, and gives the revised theory if it is ready.
    pub fn advance(&mut self, explainer: &mut Explainer) -> Option<Theory> {
        if let Some(&case) = self.known.get(self.base_score.tried) {
            self.base_score.right += usize::from(is_right(&self.base, case, explainer));
            self.base_score.tried += 1;
            return None;
        }
        // A revision has to get more cases right, so there may be nothing to search for.
        if self.found.is_none() && self.base_score.right == self.known.len() {
            self.found = Some(self.base.clone());
        }
        if self.found.is_none() {
            let start =
                || Search::new(self.base.clone(), self.known.clone(), self.support as usize);
            let search = self.search.get_or_insert_with(start);
            let revised = search.advance(explainer, &mut self.work)?;
            self.search = None;
            self.found = Some(self.verified(revised, explainer));
        }
        self.found.clone()
    }

    /// The search sees only the ways of chaining that the given rules come near. Revised rules
    /// that pass things round in circles can find others, so the engine has the last word.
    fn verified(&self, revised: Theory, explainer: &mut Explainer) -> Theory {
        let is_revised = !differing_rules(&self.base, &revised).is_empty();
        let known = self.known.iter();
        let right = known.filter(|&&case| is_right(&revised, case, explainer));
        if is_revised && right.count() > self.base_score.right {
            revised
        } else {
            self.base.clone()
        }
    }

    fn finish_search(&mut self, state: &mut State) -> Theory {
        loop {
            if let Some(theory) = self.advance(&mut state.explainer) {
                return theory;
            }
        }
    }

    /// Puts a theory in place of the present one, and says whether it is another.
    pub fn install(theory: Theory, state: &mut State) -> bool {
        let is_another = !differing_rules(&state.knowledge.theory, &theory).is_empty();
        if is_another {
            state.knowledge.theory = theory;
            state.knowledge.memory = Default::default();
            state.version += 1;
        }
        is_another
    }

    /// A foundational example speaks of a rule as it was before any revision, so the revisions
    /// are set aside for it, and then made again.
    pub fn learn_rule(&mut self, state: &mut State, name: &str, case: CaseId) -> Result<(), Stop> {
        let revised = differing_rules(&state.knowledge.theory, &self.base);
        if !revised.is_empty() {
            let set_aside = Revised {
                theory: self.base.clone(),
                rules: revised,
                cases: Vec::new(),
            };
            state.quietly(|state| state.adopt_anew(&set_aside))?;
        }
        let result = foundation::learn_rule(state, name, case);
        self.rebase(state.knowledge.theory.clone());
        if state.log.is_open() && !self.known.is_empty() {
            self.reconsider(state)?;
        }
        result
    }
}

/// Revising a case at a time, as the walk-through does.
impl Reviser {
    /// Whether presenting the latest case will set off a search. `is_last` says that the lab has
    /// no more, so that the walk-through ends with the theory that the experiment would.
    pub fn will_search(&self, state: &mut State, is_last: bool) -> bool {
        let Some(&case) = self.known.last() else {
            return false;
        };
        let theory = &state.knowledge.theory;
        if is_right(theory, case, &mut state.explainer) {
            return is_last
                && (self.mistakes > 0 || !differing_rules(&self.base, theory).is_empty());
        }
        let weighed = self.mistakes_when_weighed;
        is_last || self.mistakes + 1 > weighed + weighed / PATIENCE
    }

    /// Learns from the latest case, and tells each step.
    pub fn present(
        &mut self,
        state: &mut State,
        id: CaseId,
        choice: Option<usize>,
        is_last: bool,
    ) -> Result<(), Stop> {
        let will_search = self.will_search(state, is_last);
        let is_expected = state.predict(id)?;
        if tell_what_is_wrong(state, id)? {
            self.mistakes += 1;
            if !will_search {
                return Err(Stop::Outweighed);
            }
            self.revise_aloud(state, choice)?;
            return learn_again(state, id);
        }
        if !is_expected && !state.database.cases[id].negative {
            state.explain(id)?;
        }
        if will_search {
            self.reconsider(state)?;
        }
        Ok(())
    }
}

/// Whether a theory explains what happened in a case, if it must, and proves nothing that didn't.
fn is_right(theory: &Theory, case: CaseId, explainer: &mut Explainer) -> bool {
    let database = explainer.workspace.database.clone();
    let case = &database.cases[case];
    let mut chaining = explainer.chain(theory, case, Mode::Strict);
    let mut is_explained = case.negative;
    loop {
        match chaining.next_fact() {
            Ok(None) => return is_explained,
            Ok(Some(fact)) if !chaining.is_wrong_outcome(fact) => {
                is_explained |= chaining.is_goal(fact)
            }
            _ => return false,
        }
    }
}

/// Tells of a proof that shouldn't hold, or else of one that is missing, and says if there is one.
fn tell_what_is_wrong(state: &mut State, id: CaseId) -> Result<bool, Limit> {
    let case = &state.database.cases[id];
    let theory = &state.knowledge.theory;
    let mut chaining = state.explainer.chain(theory, case, Mode::Strict);
    let mut is_explained = case.negative;
    while let Some(fact) = chaining.next_fact()? {
        if chaining.is_wrong_outcome(fact) {
            state
                .log
                .record(|| Event::Misproved(Explanation::of(chaining, fact)));
            return Ok(true);
        }
        is_explained |= chaining.is_goal(fact);
    }
    if !is_explained {
        state.tell_nearest_miss(id);
    }
    Ok(!is_explained)
}

/// Goes over a case again with the revised rules.
fn learn_again(state: &mut State, id: CaseId) -> Result<(), Stop> {
    if !is_right(&state.knowledge.theory, id, &mut state.explainer) {
        return Err(Stop::Outweighed);
    }
    if !state.database.cases[id].negative {
        state.learn_mended(id)?;
    }
    Ok(())
}
