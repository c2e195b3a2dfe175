//! A trial in progress, with a record of which cells its probes have checked.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;

use super::truth::Truth;
use crate::curves::Score;
use crate::networks::Id;
use crate::networks::examples::Domain;
use crate::networks::plain::{DiagnosisEvent, Example, Trainee};

/// What probes have shown about one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Check {
    /// A bit for each true value that the concept has had in this cell.
    true_values: u64,
    /// Whether the learner was given the cell as a training example.
    pub is_stored: bool,
}

impl Check {
    /// More than one means that the concept depends on something that the cell leaves out.
    pub fn true_values(self) -> impl Iterator<Item = u8> {
        (0..u64::BITS as u8).filter(move |value| self.true_values >> value & 1 == 1)
    }

    /// Whether this has been the true value every time.
    pub fn confirms(self, answer: u8) -> bool {
        self.true_values == 1 << answer
    }

    fn note(&mut self, true_value: u8) {
        self.true_values |= 1 << true_value;
    }
}

/// The checked cells of one concept, in the order in which they were first checked.
pub type Checks = IndexMap<Vec<u8>, Check>;

#[derive(Clone)]
pub struct Training {
    pub trainee: Trainee,
    /// For each node. Copies of a training share those that they haven't changed.
    pub checks: Vec<Rc<Checks>>,
    /// The totals so far.
    pub score: Score,
    pub examples_seen: u32,
}

impl Training {
    pub fn new(trainee: Trainee) -> Self {
        Self {
            checks: vec![Rc::default(); trainee.network.ids().len()],
            trainee,
            score: Score::default(),
            examples_seen: 0,
        }
    }

    /// Answers the next example and learns from it. Returns what the diagnosis did.
    pub fn train(&mut self, domain: &Domain, example: &Example) -> Vec<DiagnosisEvent> {
        let events = self.trainee.train(example, &mut self.score);
        self.examples_seen += 1;
        // The network has its last wiring by now, so what a concept did under another doesn't count.
        let mut rewired_at = HashMap::new();
        for (place, event) in events.iter().enumerate() {
            if let DiagnosisEvent::Rewired { node, .. } = *event {
                self.checks[node] = Rc::default();
                rewired_at.insert(node, place);
            }
        }
        for (place, event) in events.iter().enumerate() {
            let counts = |node: &Id| rewired_at.get(node).is_none_or(|&at| at < place);
            match event {
                DiagnosisEvent::Probed { node, .. } if counts(node) => {
                    self.note_probe(*node, example);
                }
                DiagnosisEvent::Updated {
                    node,
                    input,
                    output,
                } if counts(node) => self.note_update(domain, *node, example, input, *output),
                _ => {}
            }
        }
        events
    }

    /// A probe checks the cell that answered only if the children were right. Otherwise the
    /// concept was looking in the wrong cell, and the probe says nothing about that one.
    fn note_probe(&mut self, node: Id, example: &Example) {
        let input = self.trainee.network[node].last_input.clone();
        if let Some(truth) = self.truth_in(node, &input, example) {
            self.check(node, input).note(truth);
        }
    }

    fn note_update(
        &mut self,
        domain: &Domain,
        node: Id,
        example: &Example,
        input: &[u8],
        output: u8,
    ) {
        let children = &self.trainee.network[node].children;
        // A wrong probe of a child, or a remembered example, teaches another cell than this example's.
        let truth = self
            .truth_in(node, input, example)
            .or_else(|| Truth::new(domain).in_cell(node, children, input));
        let check = self.check(node, input.to_vec());
        check.is_stored = true;
        check.note(truth.unwrap_or(output));
    }

    /// A concept's true value in an example, if its children's true values pick the cell `input`.
    fn truth_in(&self, node: Id, input: &[u8], example: &Example) -> Option<u8> {
        let network = &self.trainee.network;
        let is_true = |(&child, &value): (&Id, &u8)| {
            network[child].has_named_values() && example.truth[child] == Some(value)
        };
        let is_its_cell = network[node].children.iter().zip(input).all(is_true);
        example.truth[node].filter(|_| is_its_cell)
    }

    fn check(&mut self, node: Id, input: Vec<u8>) -> &mut Check {
        Rc::make_mut(&mut self.checks[node])
            .entry(input)
            .or_default()
    }
}
