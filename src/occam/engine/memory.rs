//! The schemata learnt so far, and their retrieval by predictive and by explanatory indices.

use std::sync::Arc;

use super::case::CompiledCase;
use super::database::Database;
use super::explainer::{Explainer, Mode};
use super::forecast::Forecast;
use super::ids::RuleId;
use super::limit::Limit;
use super::schema::StoredSchema;
use super::theory::Theory;

/// Cheap to clone, since the schemata are shared.
#[derive(Clone, Default)]
pub struct Memory {
    schemata: Vec<Arc<StoredSchema>>,
    /// How many schemata were ever added.
    added: u32,
}

/// A schema that was deleted after a revision, and the one that took its place.
pub struct Replacement {
    pub old: Arc<StoredSchema>,
    pub new: Arc<StoredSchema>,
}

impl Memory {
    pub fn schemata(&self) -> &[Arc<StoredSchema>] {
        &self.schemata
    }

    /// The number that the next new schema is to have.
    pub fn next_number(&self) -> u32 {
        self.added + 1
    }

    pub fn add(&mut self, schema: StoredSchema) {
        self.added += 1;
        self.schemata.push(Arc::new(schema));
    }

    /// Follows predictive indices, and says whether some schema predicts all that happened.
    pub fn covers(&self, explainer: &mut Explainer, case: &CompiledCase) -> Result<bool, Limit> {
        explainer.workspace.clear();
        for schema in &self.schemata {
            if schema.covers(explainer, case)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Follows predictive indices, and sets all the outcomes found against the one that happened.
    pub fn forecast(
        &self,
        explainer: &mut Explainer,
        case: &CompiledCase,
    ) -> Result<Forecast, Limit> {
        explainer.workspace.clear();
        let mut forecast = Forecast::default();
        for schema in &self.schemata {
            for prediction in schema.predictions(explainer, case)? {
                if let Some(outcome) = schema.predicted().last()
                    && let Some(predicted) = prediction.fillers[outcome.condition]
                    && let Some(observed) = case.outcome()
                {
                    let agrees = explainer.workspace.agrees(predicted, observed)?;
                    forecast.right |= agrees;
                    forecast.wrong |= !agrees;
                }
            }
        }
        Ok(forecast)
    }

    /// Follows explanatory indices, on all the predicted roles together.
    pub fn retrieve(
        &self,
        explainer: &mut Explainer,
        case: &CompiledCase,
    ) -> Result<Vec<Arc<StoredSchema>>, Limit> {
        explainer.workspace.clear();
        let mut retrieved = Vec::new();
        for schema in &self.schemata {
            if schema.ends_like(explainer, case)? {
                retrieved.push(schema.clone());
            }
        }
        Ok(retrieved)
    }

    /// Deletes each schema that used one of the `revised` rules, and generalizes its proof again.
    /// That serves where the rules have only lost conditions.
    pub fn rebuild(
        &mut self,
        revised: &[RuleId],
        theory: &Theory,
        database: &Database,
    ) -> Result<Vec<Replacement>, Limit> {
        self.replace(revised, &mut |old| {
            StoredSchema::new(old.number, old.proof.clone(), theory, database).map(Some)
        })
    }

    /// Deletes each schema that used one of the `revised` rules, and explains its case again. If
    /// the rules no longer explain it, nothing takes the schema's place.
    pub fn relearn(
        &mut self,
        revised: &[RuleId],
        theory: &Theory,
        explainer: &mut Explainer,
    ) -> Result<Vec<Replacement>, Limit> {
        let database = explainer.workspace.database.clone();
        self.replace(revised, &mut |old| {
            let case = old.proof.case;
            let mut chaining = explainer.chain(theory, &database.cases[case], Mode::Strict);
            while let Some(goal) = chaining.next_goal()? {
                if let Some(new) = StoredSchema::from_goal(&mut chaining, goal, case, old.number)? {
                    return Ok(Some(new));
                }
            }
            Ok(None)
        })
    }

    /// Two schemata that come out alike become one. At a limit, memory stays as it was.
    fn replace(
        &mut self,
        revised: &[RuleId],
        make_anew: &mut dyn FnMut(&StoredSchema) -> Result<Option<StoredSchema>, Limit>,
    ) -> Result<Vec<Replacement>, Limit> {
        let mut schemata = Vec::with_capacity(self.schemata.len());
        let mut replacements: Vec<Replacement> = Vec::new();
        for old in self.schemata.iter().cloned() {
            if !old.depends_on(revised) {
                schemata.push(old);
                continue;
            }
            let Some(new) = make_anew(&old)? else {
                continue;
            };
            let is_twin = |earlier: &&Replacement| earlier.new.pattern == new.pattern;
            let new = match replacements.iter().find(is_twin) {
                Some(twin) => twin.new.clone(),
                None => {
                    let new = Arc::new(new);
                    schemata.push(new.clone());
                    new
                }
            };
            replacements.push(Replacement { old, new });
        }
        self.schemata = schemata;
        Ok(replacements)
    }
}
