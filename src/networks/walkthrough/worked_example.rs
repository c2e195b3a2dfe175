//! All that happened in one example.

use std::sync::Arc;

use super::training::Training;
use crate::networks::Method;
use crate::networks::examples::Domain;
use crate::networks::plain::{DiagnosisEvent, Example};

/// One example, with what the network answered and what it then learnt.
pub struct WorkedExample {
    /// From 1.
    pub number: u32,
    pub example: Example,
    /// What each node answered. This means nothing for a node that the learner lacks.
    pub answers: Vec<u8>,
    pub events: Vec<DiagnosisEvent>,
    /// Whether its learners also grow sure of cells that no probe has checked.
    pub(super) learns_from_the_class: bool,
    pub(super) domain: Arc<Domain>,
    pub(super) before: Training,
    pub(super) after: Training,
}

impl WorkedExample {
    pub(super) fn new(
        domain: Arc<Domain>,
        method: Method,
        before: Training,
        example: Example,
    ) -> Self {
        let mut after = before.clone();
        let events = after.train(&domain, &example);
        let network = &after.trainee.network;
        Self {
            number: after.examples_seen,
            answers: network.ids().map(|id| network[id].last_value).collect(),
            example,
            events,
            learns_from_the_class: method.learner.learns_hidden_concepts(),
            domain,
            before,
            after,
        }
    }

    /// The class that the network gave.
    pub fn answer(&self) -> u8 {
        self.answers[self.domain.target.root()]
    }

    pub fn is_right(&self) -> bool {
        self.answer() == self.example.class()
    }
}
