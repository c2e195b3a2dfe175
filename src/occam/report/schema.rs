//! Schemata with the rule behind each feature, their answers, and their differences from a case.

use std::sync::Arc;

use super::describe::{self, Conditions};
use crate::occam::engine::{
    CompiledCase, ConditionId, Database, Explainer, Justification, Limit, Match, Memory, Part,
    Pattern, PredictedRole, Source, StoredSchema, Theory, Workspace, distinct,
};
use crate::occam::notation::{Constraint, Frame, Mark, Path, Role, Term};

/// A generalized explanation.
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    /// From 1, in the order of learning. A rebuilt schema keeps its number.
    pub number: u32,
    /// The name of the case that it came from.
    pub case: String,
    /// The generalized event. Its head is the general node that the schema hangs under.
    pub frame: Frame,
    /// One for each role of `frame`, at any depth, in the order of [`Frame::visit`].
    pub features: Vec<Feature>,
    /// What must not be so, each as a negated antecedent.
    pub negations: Vec<Term>,
    /// What must hold of the numbers in `frame`.
    pub constraints: Vec<Constraint>,
    /// The rules that it chains, in order.
    pub rules: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// Its place in the schema's frame.
    pub path: Path,
    /// The roles down to it and its filler, as in `OBJECT SIZE (SMALL)`.
    pub text: String,
    /// The rules that put it there. None, if it only says which party takes part in an event.
    pub rules: Vec<String>,
    /// Set on the features that end a path. The others only lead to them.
    pub index: Option<Index>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index {
    /// From an antecedent: followed to find what an event leads to.
    Predictive,
    /// From a consequent: followed to find what leads to an event.
    Explanatory,
}

/// A schema's prediction. Its reason is the schema's predictive features, which all hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub schema: Schema,
    /// The predicted roles, the outcome last.
    pub follows: Vec<Role>,
}

/// A feature of a schema that a case lacks.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// With the rules that are to blame for this difference.
    pub feature: Feature,
    /// What the case has in that role.
    pub found: Vec<Term>,
    /// What the case has in each of the schema's roles, by its place in the schema's frame.
    pub filled: Arc<[(Path, Term)]>,
}

impl Schema {
    pub(crate) fn of(
        stored: &StoredSchema,
        theory: &Theory,
        database: &Database,
    ) -> Result<Self, Limit> {
        let rederived = Rederived::new(stored, theory, database)?;
        let mut features = Vec::new();
        let known = stored.pattern.children(Pattern::ROOT);
        for id in known.chain(stored.predicted().map(|role| role.condition)) {
            rederived.list_features(id, &mut features);
        }
        let conditions = rederived.conditions();
        let negations = stored.pattern.negated_antecedents();
        Ok(Self {
            number: stored.number,
            case: database.cases[stored.proof.case].name.clone(),
            frame: rederived.frame(&|_| true),
            features,
            negations: negations.map(|id| conditions.term(id)).collect(),
            constraints: conditions.constraints(),
            rules: theory.names(&stored.proof.rules()),
        })
    }
}

impl Answer {
    /// Follows predictive indices, and says what each schema found expects.
    pub(crate) fn all(
        memory: &Memory,
        theory: &Theory,
        explainer: &mut Explainer,
        case: &CompiledCase,
    ) -> Result<Vec<Self>, Limit> {
        explainer.workspace.clear();
        let mut answers: Vec<Self> = Vec::new();
        for stored in memory.schemata() {
            let first_own = answers.len();
            for prediction in stored.predictions(explainer, case)? {
                let follows = predicted_roles(stored, &prediction, &explainer.workspace);
                let own_answers = &answers[first_own..];
                if own_answers.iter().all(|own| own.follows != follows) {
                    let schema = Schema::of(stored, theory, &explainer.workspace.database)?;
                    answers.push(Self { schema, follows });
                }
            }
        }
        Ok(answers)
    }
}

fn predicted_roles(stored: &StoredSchema, prediction: &Match, workspace: &Workspace) -> Vec<Role> {
    let role = |PredictedRole { role, condition }| {
        Some(Role {
            name: workspace.database.predicted_name(role),
            filler: describe::node(workspace, prediction.fillers[condition]?),
            mark: Mark::Plain,
        })
    };
    stored.predicted().filter_map(role).collect()
}

/// A schema whose justification has been rederived, so that its features can name their rules.
pub struct Rederived<'a> {
    pub justification: Justification,
    theory: &'a Theory,
    database: &'a Database,
}

impl<'a> Rederived<'a> {
    pub fn new(
        stored: &StoredSchema,
        theory: &'a Theory,
        database: &'a Database,
    ) -> Result<Self, Limit> {
        Ok(Self {
            justification: stored.rederive(theory, database)?,
            theory,
            database,
        })
    }

    /// Each condition that a match left unmet, with what the case has in its place.
    pub fn differences(&self, found: &Match, workspace: &Workspace) -> Vec<Difference> {
        let filled = describe::filled(workspace, found, &|id| self.path_in_frame(id));
        let filled: Arc<[_]> = filled.into();
        let difference = |&id: &ConditionId| Difference {
            feature: self.feature(id, self.justification.responsible(id, found)),
            found: describe::fillers_found(workspace, self.pattern(), id, found),
            filled: filled.clone(),
        };
        found.unmet.iter().map(difference).collect()
    }

    /// The generalized event with only the roles that lead to those differences.
    pub fn frame_of_differences(&self, found: &Match) -> Frame {
        self.frame(&|id| {
            let mut leading = found
                .unmet
                .iter()
                .flat_map(|&unmet| self.pattern().lineage(unmet));
            leading.any(|above| above == id)
        })
    }

    /// The roles down to a feature and its filler, starting from a role of the case.
    pub fn text(&self, id: ConditionId) -> String {
        let text = self.conditions().text(id);
        match self.pattern().part_of(id) {
            Part::Conclusion(role) => {
                format!("{} {text}", self.database.predicted_name(role.into()))
            }
            _ => text,
        }
    }

    fn pattern(&self) -> &Pattern {
        &self.justification.pattern
    }

    fn conditions(&self) -> Conditions<'_> {
        Conditions::new(self.pattern(), self.database)
    }

    /// The generalized event, followed by its predicted roles, with the features that are `shown`.
    fn frame(&self, shown: &impl Fn(ConditionId) -> bool) -> Frame {
        let conditions = self.conditions();
        let mut frame = conditions.term_with(Pattern::ROOT, shown).into_frame();
        for id in self.pattern().tops().filter(|&id| shown(id)) {
            if let Part::Conclusion(role) = self.pattern().part_of(id) {
                let name = self.database.predicted_name(role.into());
                frame = frame.with(name, conditions.term_with(id, shown));
            }
        }
        frame
    }

    /// Adds a feature to a list, and then all those under it.
    fn list_features(&self, id: ConditionId, features: &mut Vec<Feature>) {
        features.push(self.feature(id, self.justification.sources(id)));
        for child in self.pattern().children(id) {
            self.list_features(child, features);
        }
    }

    fn feature(&self, id: ConditionId, sources: &[Source]) -> Feature {
        let condition = &self.pattern()[id];
        let index = if condition.concludes {
            Index::Explanatory
        } else {
            Index::Predictive
        };
        let rules = distinct(sources.iter().map(|source| source.rule));
        Feature {
            path: self.path_in_frame(id),
            text: self.text(id),
            rules: self.theory.names(&rules),
            index: (!condition.has_roles).then_some(index),
        }
    }

    /// In the pattern the event and each predicted role are parts side by side. In the frame the
    /// predicted roles follow the event's own.
    fn path_in_frame(&self, id: ConditionId) -> Path {
        let mut path = self.conditions().path(id);
        if matches!(
            self.pattern().part_of(id),
            Part::Constraint(_) | Part::Negated(_)
        ) {
            return Path::new();
        }
        match path[0].checked_sub(1) {
            Some(predicted) => path[0] = self.pattern().children(Pattern::ROOT).count() + predicted,
            None => _ = path.remove(0),
        }
        path
    }
}
