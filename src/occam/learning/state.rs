//! What a repair works on, and the steps that all repairs share.

use std::sync::Arc;

use super::knowledge::{Forced, Knowledge};
use super::log::Log;
use crate::occam::engine::{
    CaseId, Database, Explainer, Limit, Mode, Replacement, RuleId, StoredSchema, Theory,
};
use crate::occam::report::{
    Answer, Event, Explanation, Prediction, Rebuilt, Revision, Schema, Stop,
};

/// A learner's knowledge, with the means to reason from it and to tell of that.
#[derive(Clone)]
pub struct State {
    pub database: Arc<Database>,
    pub knowledge: Knowledge,
    pub explainer: Explainer,
    pub log: Log,
    /// False where only the rules will be asked, and no repair needs a schema.
    pub keeps_schemata: bool,
    /// Goes up with each change to the knowledge.
    pub version: u32,
}

/// A theory that a repair wants in place of the present one.
pub struct Revised {
    pub theory: Theory,
    /// The rules that differ, each once.
    pub rules: Vec<RuleId>,
    /// The cases that call for it.
    pub cases: Vec<CaseId>,
}

impl State {
    /// Follows predictive indices, and says whether that leaves nothing to learn from the case.
    pub fn predict(&mut self, id: CaseId) -> Result<bool, Limit> {
        let case = &self.database.cases[id];
        let Knowledge { theory, memory, .. } = &self.knowledge;
        let explainer = &mut self.explainer;
        let is_expected = if case.negative {
            memory.forecast(explainer, case)?.is_correct(case)
        } else {
            memory.covers(explainer, case)?
        };
        self.log.try_record(|| {
            let answers = Answer::all(memory, theory, explainer, case)?;
            let forecast = memory.forecast(explainer, case)?;
            let prediction = match (forecast.right, forecast.wrong) {
                (false, false) if case.negative => Prediction::Default,
                (false, false) => Prediction::Nothing,
                (true, false) if is_expected => Prediction::Right,
                (true, false) => Prediction::OutcomeOnly,
                (true, true) => Prediction::Conflicting,
                (false, true) => Prediction::Wrong,
            };
            Ok(Event::Predicted {
                answers,
                prediction,
            })
        })?;
        Ok(is_expected)
    }

    /// Chains rules to explain a case, generalizes the explanation into a schema, and says
    /// whether it could.
    pub fn explain(&mut self, id: CaseId) -> Result<bool, Limit> {
        let case = &self.database.cases[id];
        let Knowledge { theory, memory, .. } = &mut self.knowledge;
        if !self.keeps_schemata {
            return self.explainer.explains(theory, case);
        }
        let mut chaining = self.explainer.chain(theory, case, Mode::Strict);
        while let Some(goal) = chaining.next_goal()? {
            let number = memory.next_number();
            let Some(schema) = StoredSchema::from_goal(&mut chaining, goal, id, number)? else {
                continue;
            };
            self.log
                .record(|| Event::Explained(Explanation::of(chaining, goal)));
            self.log.try_record(|| {
                Schema::of(&schema, theory, &self.database).map(Event::Generalized)
            })?;
            memory.add(schema);
            self.version += 1;
            return Ok(true);
        }
        Ok(false)
    }

    /// Tells that a case can't be explained, with the attempt that comes nearest.
    pub fn tell_nearest_miss(&mut self, id: CaseId) {
        let case = &self.database.cases[id];
        let theory = &self.knowledge.theory;
        self.log.record(|| {
            Event::Unexplained(Explanation::nearest_miss(&mut self.explainer, theory, case))
        });
    }

    /// Does something without telling of it.
    pub fn quietly<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let log = std::mem::take(&mut self.log);
        let result = act(self);
        self.log = log;
        result
    }

    /// Makes schemata of those earlier cases that the rules explain and memory doesn't cover.
    pub fn remember_quietly(&mut self, cases: &[CaseId]) {
        for &id in cases {
            if !self.database.cases[id].negative {
                // A case that meets a limit said so when it was first presented.
                _ = self.quietly(|state| state.learn_mended(id));
            }
        }
    }

    /// Predicts a case that a revision was made for, or else explains it. Says whether it could.
    pub fn learn_mended(&mut self, id: CaseId) -> Result<bool, Limit> {
        let case = &self.database.cases[id];
        if self.knowledge.memory.covers(&mut self.explainer, case)? {
            self.predict(id)
        } else {
            self.explain(id)
        }
    }

    /// Takes up a revised theory, and rebuilds the schemata that used its revised rules.
    pub fn adopt(&mut self, revised: &Revised) -> Result<(), Limit> {
        let memory = &mut self.knowledge.memory;
        let replacements = memory.rebuild(&revised.rules, &revised.theory, &self.database)?;
        self.take_up(revised, &replacements)
    }

    /// The same where rules may have gained conditions, so that the old proofs needn't hold.
    pub fn adopt_anew(&mut self, revised: &Revised) -> Result<(), Limit> {
        let memory = &mut self.knowledge.memory;
        let replacements = memory.relearn(&revised.rules, &revised.theory, &mut self.explainer)?;
        self.take_up(revised, &replacements)
    }

    fn take_up(&mut self, revised: &Revised, replacements: &[Replacement]) -> Result<(), Limit> {
        let Revised {
            theory,
            rules,
            cases,
        } = revised;
        let database = &self.database;
        let before = std::mem::replace(&mut self.knowledge.theory, theory.clone());
        self.version += 1;
        for &rule in rules {
            let forced = cases.iter().map(|&by| Forced { rule, by });
            self.knowledge.forced.extend(forced);
            self.log.record(|| {
                let revision = Revision::between(&before[rule], &theory[rule], cases, database);
                Event::Revised(Box::new(revision))
            });
        }
        if replacements.is_empty() {
            return Ok(());
        }
        let rebuilt = |Replacement { old, new }: &Replacement| {
            Ok(Rebuilt {
                old: Schema::of(old, &before, database)?,
                new: Schema::of(new, theory, database)?,
            })
        };
        self.log.try_record(|| {
            let schemata: Result<_, _> = replacements.iter().map(rebuilt).collect();
            schemata.map(Event::Rebuilt)
        })
    }

    /// Adopts a revised theory, but rolls it back unless the cases that called for it can now be
    /// predicted or explained.
    pub fn try_revision(&mut self, revised: &Revised) -> Result<(), Stop> {
        let before = self.knowledge.clone();
        let result = self.adopt_and_learn(revised);
        if result.is_err() {
            self.knowledge = before;
        }
        result
    }

    fn adopt_and_learn(&mut self, revised: &Revised) -> Result<(), Stop> {
        self.adopt(revised)?;
        for &id in &revised.cases {
            if !self.learn_mended(id)? {
                return Err(Stop::StillUnexplained);
            }
        }
        Ok(())
    }
}
