//! Presenting a case: section 2.1 of the paper.

use std::sync::Arc;

use super::knowledge::Knowledge;
use super::log::Log;
use super::reviser::Reviser;
use super::state::State;
use super::{blame, foundation};
use crate::occam::document::Repair;
use crate::occam::engine::{CaseId, Database, Explainer, Forecast, Limit, Theory};
use crate::occam::report::{Event, Stop};

/// OCCAM with one kind of repair.
///
/// A case is first admitted and then learnt from. The two are apart because the reviser weighs all
/// the cases admitted at once, and whoever waits for that must be able to pause meanwhile.
#[derive(Clone)]
pub struct Learner {
    state: State,
    repair: Repair,
    reviser: Reviser,
    /// The theory before any case.
    given: Theory,
    admitted: Vec<CaseId>,
    /// How many of those it has learnt from.
    learnt: usize,
    /// How many cases the lab has to learn from.
    teachable: usize,
}

/// Learning.
impl Learner {
    /// `support` is how many cases must call for a change before the reviser makes it.
    pub fn new(
        database: Arc<Database>,
        theory: Theory,
        repair: Repair,
        support: Option<u32>,
    ) -> Self {
        let teachable = database.cases.iter().filter(|case| !case.held_back).count();
        let state = State {
            explainer: Explainer::new(database.clone()),
            database,
            knowledge: Knowledge::new(&theory),
            log: Log::default(),
            keeps_schemata: true,
            version: 0,
        };
        Self {
            state,
            repair,
            reviser: Reviser::new(theory.clone(), support.unwrap_or(1)),
            given: theory,
            admitted: Vec::new(),
            learnt: 0,
            teachable,
        }
    }

    /// Says that only the rules will be asked, so schemata are made only if the repair needs them.
    pub fn predict_from_rules(&mut self) {
        self.state.keeps_schemata = self.repair == Repair::Paper;
    }

    /// Adds a case to those to learn from.
    pub fn admit(&mut self, id: CaseId) {
        self.admitted.push(id);
        if self.is_for_the_reviser(id) {
            self.reviser.admit(id);
        }
    }

    fn is_for_the_reviser(&self, id: CaseId) -> bool {
        let case = &self.state.database.cases[id];
        self.repair == Repair::Nearest && case.teaches.is_none() && case.has_outcome()
    }

    /// How many of the cases admitted it has yet to learn from.
    pub fn backlog(&self) -> usize {
        self.admitted.len() - self.learnt
    }

    /// Learns from the first case of the backlog, or works towards that. Only a limit is an error
    /// here, since any other reason to stop just means that the case taught nothing.
    pub fn learn_next(&mut self) -> Result<(), Limit> {
        if self.is_for_the_reviser(self.admitted[self.learnt]) && self.reviser.is_behind() {
            self.revise_for_a_moment();
            return Ok(());
        }
        match self.present_next() {
            Err(Stop::Limit(limit)) => Err(limit),
            _ => Ok(()),
        }
    }

    /// Once the reviser has come to another theory, every case is explained anew.
    fn revise_for_a_moment(&mut self) {
        let Some(theory) = self.reviser.advance(&mut self.state.explainer) else {
            return;
        };
        if Reviser::install(theory, &mut self.state) {
            let is_foundational = |&&id: &&CaseId| !self.is_for_the_reviser(id);
            self.learnt = self.admitted.iter().take_while(is_foundational).count();
        }
        if !self.state.keeps_schemata {
            self.learnt = self.admitted.len();
        }
    }

    /// Starts over with the given theory, an empty memory and no cases.
    pub fn forget(&mut self) {
        self.admitted.clear();
        self.learnt = 0;
        self.reviser.forget(self.given.clone());
        self.state.knowledge = Knowledge::new(&self.given);
        self.state.version += 1;
    }

    fn present_next(&mut self) -> Result<(), Stop> {
        let id = self.admitted[self.learnt];
        self.learnt += 1;
        let state = &mut self.state;
        let database = state.database.clone();
        let case = &database.cases[id];
        if let Some(rule) = &case.teaches {
            return match self.repair {
                Repair::Nearest => self.reviser.learn_rule(state, rule, id),
                Repair::Off | Repair::Paper => foundation::learn_rule(state, rule, id),
            };
        }
        if !case.has_outcome() {
            return Err(Stop::NoOutcome);
        }

        // If the observed result is predicted, there is nothing to learn.
        if state.keeps_schemata && state.predict(id)? {
            return Ok(());
        }
        if case.negative {
            return Err(Stop::Commission);
        }

        // If not, explanation-based learning tries to make a schema that predicts it.
        if state.explain(id)? {
            return Ok(());
        }
        state.tell_nearest_miss(id);

        // The theory can't explain the result, so it may be making an error of omission.
        match self.repair {
            Repair::Off => Err(Stop::RepairOff),
            Repair::Paper => blame::repair(state, id),
            // The reviser has weighed this case already, with all the others.
            Repair::Nearest => Err(Stop::Outweighed),
        }
    }
}

/// Learning aloud.
impl Learner {
    /// Presents a case, and tells each step. One that is held back is only predicted.
    pub fn narrate(&mut self, case: CaseId, choice: Option<usize>) -> Vec<Event> {
        let result = if self.state.database.cases[case].held_back {
            self.predict_aloud(case)
        } else {
            self.learn_aloud(case, choice)
        };
        let mut events = self.state.log.close();
        events.extend(result.err().map(Event::Stopped));
        // A walk-through keeps many copies of the learner, which needn't each hold a case's facts.
        self.state.explainer.free_memory();
        events
    }

    fn predict_aloud(&mut self, case: CaseId) -> Result<(), Stop> {
        self.state.log.open();
        if self.state.database.cases[case].has_outcome() {
            self.state.predict(case)?;
        }
        Err(Stop::HeldBack)
    }

    /// `choice` is the rank of the candidate that the user wants the reviser to take.
    fn learn_aloud(&mut self, case: CaseId, choice: Option<usize>) -> Result<(), Stop> {
        if self.backlog() == 0 {
            self.admit(case);
        }
        self.state.log.open();
        if !self.is_for_the_reviser(case) {
            return self.present_next();
        }
        self.learnt += 1;
        let is_last = self.learnt == self.teachable;
        self.reviser.present(&mut self.state, case, choice, is_last)
    }

    /// Does a little of the searching that presenting a case will need, and says whether that is
    /// all done. The case must be the next to be presented.
    pub fn prepare(&mut self, case: CaseId) -> bool {
        if self.state.database.cases[case].held_back || !self.is_for_the_reviser(case) {
            return true;
        }
        if self.backlog() == 0 {
            self.admit(case);
            let is_last = self.admitted.len() == self.teachable;
            return !self.reviser.will_search(&mut self.state, is_last);
        }
        self.reviser.advance(&mut self.state.explainer).is_some()
    }
}

/// What it knows.
impl Learner {
    pub fn database(&self) -> &Arc<Database> {
        &self.state.database
    }

    pub fn knowledge(&self) -> &Knowledge {
        &self.state.knowledge
    }

    /// The theory before any case.
    pub fn given(&self) -> &Theory {
        &self.given
    }

    pub fn repair(&self) -> Repair {
        self.repair
    }

    /// A number that goes up whenever its knowledge changes.
    pub fn version(&self) -> u32 {
        self.state.version
    }

    /// How many conditions it has ever tried.
    pub fn steps(&self) -> u64 {
        self.state.explainer.workspace.steps() + self.reviser.work
    }

    pub fn forecast_from_rules(&mut self, case: CaseId) -> Result<Forecast, Limit> {
        let State {
            database,
            knowledge,
            explainer,
            ..
        } = &mut self.state;
        explainer.forecast(&knowledge.theory, &database.cases[case])
    }

    pub fn forecast_from_memory(&mut self, case: CaseId) -> Result<Forecast, Limit> {
        let State {
            database,
            knowledge,
            explainer,
            ..
        } = &mut self.state;
        knowledge.memory.forecast(explainer, &database.cases[case])
    }
}
