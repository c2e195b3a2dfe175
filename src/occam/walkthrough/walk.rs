//! The walk-through: a learner that tells what it does.

use std::sync::Arc;

use super::audit::{Audit, audit};
use super::questions::{self, Cause, QuestionError, WhatIf};
use crate::occam::document::{Lab, LabError};
use crate::occam::engine::{CaseId, RuleId, compile};
use crate::occam::learning::Learner;
use crate::occam::notation::{Frame, Name, Rule};
use crate::occam::report::{Event, Revision, Schema, describe};

/// A learner part of the way through a lab's cases. Clone it before each case to step back.
#[derive(Clone)]
pub struct Walk {
    learner: Learner,
    /// The rules as they are written, with what compiling them leaves out.
    written: Arc<[Rule]>,
}

/// One case to present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Its number in the lab, from 0.
    pub case: usize,
    /// The rank of the candidate that `nearest` is to take, unless that one is refused.
    pub candidate: Option<usize>,
}

impl From<usize> for Turn {
    fn from(case: usize) -> Self {
        Self {
            case,
            candidate: None,
        }
    }
}

/// A general node of memory, and the schemata that hang under it.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneralNode {
    pub head: Name,
    pub schemata: Vec<Schema>,
}

impl Walk {
    /// Starts with the lab's rules as they are written, and an empty memory.
    pub fn new(lab: &Lab) -> Result<Self, LabError> {
        lab.check()?;
        let (database, theory) = compile(lab);
        Ok(Self {
            learner: Learner::new(Arc::new(database), theory, lab.repair, lab.support),
            written: lab.rules.as_slice().into(),
        })
    }

    /// Presents one of the lab's cases, given by its number or as a [`Turn`]. One that is held
    /// back is only predicted.
    pub fn present(&mut self, turn: impl Into<Turn>) -> Vec<Event> {
        let Turn { case, candidate } = turn.into();
        if case >= self.learner.database().cases.len() {
            return Vec::new();
        }
        self.learner.narrate(CaseId::new(case), candidate)
    }

    /// Does a little of the work that presenting a case will take, and says whether the rest is
    /// short. Once this has been called, that case must be the next to be presented.
    pub(super) fn prepare(&mut self, case: usize) -> bool {
        case >= self.learner.database().cases.len() || self.learner.prepare(CaseId::new(case))
    }

    /// The theory as it stands, which an edit can adopt as the written one.
    pub fn rules(&self) -> Vec<Rule> {
        let ids = self.learner.knowledge().theory.ids();
        ids.map(|id| self.rule(id)).collect()
    }

    fn rule(&self, id: RuleId) -> Rule {
        let theory = &self.learner.knowledge().theory;
        let current = || describe::rule(&theory[id], self.learner.database());
        match self.written.get(id.index()) {
            Some(written) if theory.is_untouched_since(self.learner.given(), id) => written.clone(),
            Some(written) => Rule {
                about: written.about.clone(),
                class: written.class.clone(),
                ..current()
            },
            None => current(),
        }
    }

    /// Each rule that has changed, before and after, with the cases that forced it.
    pub fn revisions(&self) -> Vec<Revision> {
        self.learner.knowledge().revisions(self.learner.database())
    }

    /// What became of the planted faults. It is empty if there are none, since the truth is then
    /// unknown.
    pub fn audit(&self) -> Vec<Audit> {
        audit(&self.learner)
    }

    /// The hierarchy of schemata.
    pub fn memory(&self) -> Vec<GeneralNode> {
        let knowledge = self.learner.knowledge();
        let mut nodes: Vec<GeneralNode> = Vec::new();
        for stored in knowledge.memory.schemata() {
            let schema = Schema::of(stored, &knowledge.theory, self.learner.database())
                .expect("a schema in memory was within the limits under this very theory");
            let head = schema.frame.head.clone();
            match nodes.iter_mut().find(|node| node.head == head) {
                Some(node) => node.schemata.push(schema),
                None => nodes.push(GeneralNode {
                    head,
                    schemata: vec![schema],
                }),
            }
        }
        nodes
    }

    /// Follows predictive indices from an event, which is written as a case is.
    pub fn what_if(&self, event: &Frame) -> Result<WhatIf, QuestionError> {
        questions::what_if(&self.learner, event)
    }

    /// Follows explanatory indices from a partial frame to each schema with a consequent that fits.
    pub fn what_could_cause(&self, effect: &Frame) -> Result<Vec<Cause>, QuestionError> {
        questions::what_could_cause(&self.learner, effect)
    }

    /// How many conditions it has ever tried.
    pub(super) fn steps(&self) -> u64 {
        self.learner.steps()
    }
}
