//! A hierarchy and a method, and the choice of the engine that runs them.

use std::sync::{Arc, OnceLock};

use super::Subject;
use super::cost::{self, Cost};
use crate::curves::{Key, fingerprint};
use crate::networks::batched::{
    self, BatchedNetwork, FlatLearner, FlatStructure, SmallTree, Structure, TreeStructure,
};
use crate::networks::plain::{Trainee, soft};
use crate::networks::{Concept, Error, Hierarchy, Lab, LearnerKind, Method, Target, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// The batched engine for the methods that it covers, and the plain one for any other.
    Fastest,
    Plain,
}

/// All that it takes to start one variant's network in any trial.
pub struct Design {
    pub hierarchy: Hierarchy,
    pub method: Method,
    concepts: Vec<Concept>,
    examples: u32,
    file_hides_concepts: bool,
    file_has_blanks: bool,
    engine: Engine,
    /// The batched engine's view of the hierarchy, which is built when a trial first needs it.
    structure: OnceLock<Shared>,
}

/// What the batched engine's trials of one design share.
enum Shared {
    Network(Arc<Structure>),
    SmallTree(Arc<TreeStructure>),
    Flat(Arc<FlatStructure>),
}

impl Design {
    pub fn new(
        lab: &Lab,
        target: &Target,
        variant: &Variant,
        engine: Engine,
    ) -> Result<Self, Error> {
        let hierarchy = Hierarchy::new(target, variant)?;
        let method = variant.learning();
        let concepts = hierarchy.learners(target);
        if method.learner == LearnerKind::Soft {
            soft::check(target, &concepts)
                .map_err(|cause| Error::InVariant(variant.name.clone(), Box::new(cause)))?;
        }
        Ok(Self {
            concepts,
            hierarchy,
            method,
            examples: lab.examples,
            file_hides_concepts: lab.has_hidden_concepts(),
            file_has_blanks: lab.has_unprobed_cells(),
            engine,
            structure: OnceLock::new(),
        })
    }

    /// The same method on another hierarchy.
    pub fn with_hierarchy(&self, target: &Target, hierarchy: Hierarchy) -> Self {
        Self {
            concepts: hierarchy.learners(target),
            hierarchy,
            structure: OnceLock::new(),
            ..*self
        }
    }

    /// The same hierarchy, with other noise or another share of examples probed.
    pub fn with_method(&self, method: Method) -> Self {
        Self {
            hierarchy: self.hierarchy.clone(),
            concepts: self.concepts.clone(),
            method,
            structure: OnceLock::new(),
            ..*self
        }
    }

    /// Whether some concept can't always be probed.
    pub fn has_hidden_concepts(&self) -> bool {
        self.file_hides_concepts || self.method.probed < 1.0
    }

    fn is_batched(&self) -> bool {
        // The class is never blank, so blanks are nothing to a learner that has no other concept.
        let meets_blanks = self.file_has_blanks && self.concepts.len() > 1;
        self.engine == Engine::Fastest && !meets_blanks && batched::covers(&self.method)
    }

    pub fn concepts(&self) -> &[Concept] {
        &self.concepts
    }

    /// A fingerprint of all that decides how its networks learn from given examples.
    pub fn key(&self) -> u64 {
        fingerprint(&(self.method.key(), &self.concepts))
    }

    pub fn cost(&self, target: &Target) -> Cost {
        let diagnosis = cost::of_diagnosis(target, self, self.examples).into_iter();
        if self.method.learner.learns_hidden_concepts() {
            let fit = cost::of_joint_fit(target, self, self.examples);
            return Cost::of_trial(target, self.examples, diagnosis.chain([fit]));
        }
        let learner = |concept| {
            if self.is_batched() {
                batched::cost(target, concept, &self.method, self.examples)
            } else {
                cost::of_plain_learner(target, concept, self.examples)
            }
        };
        let learners = self.concepts.iter().map(learner);
        Cost::of_trial(target, self.examples, learners.chain(diagnosis))
    }

    /// A network that has learnt nothing yet, on whichever engine runs this design.
    pub fn subject(&self, target: &Target, trial: Key) -> Subject {
        if !self.is_batched() {
            return Subject::plain(self.trainee(target, trial), target, trial, self.method);
        }
        match self.structure.get_or_init(|| self.shared(target)) {
            Shared::Network(it) => Subject::Batched(BatchedNetwork::new(it, target, trial)),
            Shared::SmallTree(it) => Subject::SmallTree(SmallTree::new(it, target, trial)),
            Shared::Flat(it) => Subject::Flat(Box::new(FlatLearner::new(it, target, trial))),
        }
    }

    pub fn trainee(&self, target: &Target, trial: Key) -> Trainee {
        Trainee::new(target, &self.hierarchy, self.method, trial)
    }

    fn shared(&self, target: &Target) -> Shared {
        let concepts = &self.concepts;
        if let Some(flat) = FlatStructure::new(target, concepts, self.method, self.examples) {
            return Shared::Flat(flat);
        }
        let structure = Structure::new(target, concepts, self.method, self.examples);
        TreeStructure::new(&structure).map_or(Shared::Network(structure), Shared::SmallTree)
    }
}
