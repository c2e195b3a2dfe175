//! The paper's Definition 3, an abstraction network, and its Table 1, the reasoning procedure.

use std::ops::Index;
use std::rc::Rc;

use indexmap::IndexSet;

use super::chances::likeliest_values;
use super::mending::{Doubt, Mend};
use super::{Example, Learner, SoftLearner, Spaces};
use crate::curves::Key;
use crate::networks::examples::{Content, Purpose};
use crate::networks::{Hierarchy, Id, Target};

/// Definition 3's tuple ⟨N, O, L, P, last_input, last_value⟩.
#[derive(Clone)]
pub struct NetworkNode {
    /// N.
    pub children: Vec<Id>,
    /// O, and the random content that a new learner at this node starts with.
    content: Content,
    /// L. A leaf has none. A concept that has lost all its children still does, and learns a constant.
    pub learner: Option<Box<dyn Learner>>,
    /// What P gives in the current example. A diagnosis can read it only by [`Network::probe`].
    probe_result: Option<u8>,
    is_probed: bool,
    was_ever_probed: bool,
    /// What it has been taken to be in the current example, where P gives nothing.
    presumed: Option<u8>,
    /// Whether it has reasoned about the current example, for another of its parents.
    has_answered: bool,
    pub last_input: Vec<u8>,
    pub last_value: u8,
}

impl NetworkNode {
    pub fn is_leaf(&self) -> bool {
        self.learner.is_none()
    }

    /// Whether its answers stand for the node's own values. A concept that has learnt from the class
    /// alone sorts its cells into groups, but can't know which name belongs to which group.
    pub fn has_named_values(&self) -> bool {
        self.was_ever_probed || self.soft_learner().is_none()
    }

    pub(super) fn soft_learner(&self) -> Option<&dyn SoftLearner> {
        self.learner.as_ref()?.as_soft()
    }
}

/// One thing that a diagnosis did to a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiagnosisEvent {
    /// A concept's verification procedure was run, and showed its answer to be right or wrong.
    Probed { node: Id, right: bool },
    /// A concept's learner was given a training example.
    Updated {
        node: Id,
        input: Vec<u8>,
        output: u8,
    },
    /// A concept was given other children, and a new learner.
    Rewired { node: Id, children: Vec<Id> },
    /// Mending has found reason to doubt the wiring, and probes every concept from now on.
    Doubted(Doubt),
    /// Mending changes the wiring. Each concept's `Rewired` follows, with what it relearns.
    Mended(Rc<Mend>),
    /// The wiring has stood the test, so the extra probes stop.
    Reassured,
    /// Some doubt remains that mending can't settle. The extra probes stop for good.
    GaveUp,
}

impl DiagnosisEvent {
    pub fn is_probe(&self) -> bool {
        matches!(self, Self::Probed { .. })
    }
}

/// Why [`Network::rewire`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadWiring {
    /// A leaf can't have children.
    Leaf,
    /// The concept would depend on itself, by way of this child.
    Cycle { child: Id },
}

/// All the inputs and concepts that there are, whether or not they are wired in. Index it by [`Id`].
///
/// It knows how many values each node has, and nothing of the target's wiring or tables.
#[derive(Clone)]
pub struct Network {
    nodes: Vec<NetworkNode>,
    new_learner: Rc<dyn Fn(Spaces) -> Box<dyn Learner>>,
    events: Vec<DiagnosisEvent>,
}

impl Network {
    /// A network that is wired as `hierarchy` says, and has learnt nothing yet.
    pub fn new(
        target: &Target,
        hierarchy: &Hierarchy,
        trial: Key,
        new_learner: impl Fn(Spaces) -> Box<dyn Learner> + 'static,
    ) -> Self {
        let leaf = |id: Id| NetworkNode {
            children: Vec::new(),
            content: Purpose::LearnerContent.content(trial, target, id),
            learner: None,
            probe_result: None,
            is_probed: false,
            presumed: None,
            was_ever_probed: id == target.root(),
            has_answered: false,
            last_input: Vec::new(),
            last_value: 0,
        };
        let mut network = Self {
            nodes: target.ids().map(leaf).collect(),
            new_learner: Rc::new(new_learner),
            events: Vec::new(),
        };
        for concept in target.ids().filter(|&id| !target[id].is_input()) {
            let children = if hierarchy.is_kept(concept) {
                hierarchy.children(concept)
            } else {
                Vec::new()
            };
            network.wire(concept, children);
        }
        network
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator + Clone + use<> {
        Id::all(self.nodes.len())
    }

    pub fn root(&self) -> Id {
        Id::new(self.nodes.len() - 1)
    }

    /// The concepts that are wired in, children before their parents.
    pub fn concepts(&self) -> Vec<Id> {
        let wired_in = self.subtree(self.root()).into_iter();
        wired_in.filter(|&id| !self[id].is_leaf()).collect()
    }

    /// Takes up a new example, and predicts its class.
    pub fn answer(&mut self, example: &Example) -> u8 {
        for (node, &result) in self.nodes.iter_mut().zip(&example.probed) {
            node.probe_result = result;
            node.is_probed = false;
            node.presumed = None;
            node.has_answered = false;
        }
        if self.reasons_with_chances() {
            return self.answer_by_chances();
        }
        self.an_reasoning(self.root())
    }

    fn reasons_with_chances(&self) -> bool {
        self[self.root()].soft_learner().is_some()
    }

    /// Table 1 for soft tables and neural nodes. Each node answers with its likeliest value.
    fn answer_by_chances(&mut self) -> u8 {
        let values = likeliest_values(self, &self.evidence());
        for (node, &value) in self.nodes.iter_mut().zip(&values) {
            node.last_value = value;
            for (input, &child) in node.last_input.iter_mut().zip(&node.children) {
                *input = values[child];
            }
        }
        values[self.root()]
    }

    /// Table 1, in the paper's variables.
    fn an_reasoning(&mut self, a: Id) -> u8 {
        // A node that feeds several concepts reasons only once.
        if std::mem::replace(&mut self.nodes[a].has_answered, true) {
            return self[a].last_value;
        }
        // At a leaf, return the result of the local verification procedure.
        if self[a].is_leaf() {
            self.nodes[a].last_value = self.probe(a).expect("an input is always observed");
            return self[a].last_value;
        }
        // Otherwise, build the input vector for the local learner and return the result of applying it.
        let mut i = Vec::new();
        for n in self[a].children.clone() {
            i.push(self.an_reasoning(n));
        }
        self.nodes[a].last_value = self.learner(a).infer(&i);
        self.nodes[a].last_input = i;
        self[a].last_value
    }

    /// Every node's value in a case that someone has made up. Nothing is learnt from it.
    ///
    /// `given` has a value for each input, and for each concept that is to be overruled.
    pub fn values_in_case(&self, given: &[Option<u8>]) -> Vec<u8> {
        if self.reasons_with_chances() {
            return likeliest_values(self, given);
        }
        let mut values: Vec<u8> = given.iter().map(|value| value.unwrap_or(0)).collect();
        for a in self.concepts() {
            if let (None, Some(learner)) = (given[a], &self[a].learner) {
                let input: Vec<u8> = self[a].children.iter().map(|&n| values[n]).collect();
                values[a] = learner.infer(&input);
            }
        }
        values
    }

    /// `a.P()`: runs a node's empirical verification procedure on the current example.
    ///
    /// A concept costs one probe, however often it is asked. A leaf has been observed, and is free.
    /// A concept that can't be probed in this example gives None, and costs nothing. The class can
    /// always be probed.
    pub fn probe(&mut self, a: Id) -> Option<u8> {
        let node = &mut self.nodes[a];
        let result = node.probe_result?;
        if !node.is_leaf() && !node.is_probed {
            node.is_probed = true;
            node.was_ever_probed = true;
            let right = result == node.last_value;
            self.events.push(DiagnosisEvent::Probed { node: a, right });
        }
        Some(result)
    }

    /// A node's value as well as it can be known. Where a probe gives nothing, that is the
    /// concept's own answer from its children's values, known in the same way.
    pub fn probe_or_presume(&mut self, a: Id) -> u8 {
        if let Some(value) = self.probe(a).or(self[a].presumed) {
            return value;
        }
        let input = self.probe_or_presume_children(a);
        let value = self.learner(a).infer(&input);
        self.nodes[a].presumed = Some(value);
        value
    }

    /// The cell that a concept's children pick, as well as it can be known.
    pub fn probe_or_presume_children(&mut self, a: Id) -> Vec<u8> {
        let children = self[a].children.clone();
        children.iter().map(|&n| self.probe_or_presume(n)).collect()
    }

    /// What has been observed or probed in the current example, indexed by node.
    pub(super) fn evidence(&self) -> Vec<Option<u8>> {
        let known = |node: &NetworkNode| {
            node.probe_result
                .filter(|_| node.is_leaf() || node.is_probed)
        };
        self.nodes.iter().map(known).collect()
    }

    /// `a.L ← a.L.U((input, output))`: gives a concept's learner a training example.
    pub fn update(&mut self, a: Id, input: Vec<u8>, output: u8) {
        self.learner(a).update(&input, output);
        self.events.push(DiagnosisEvent::Updated {
            node: a,
            input,
            output,
        });
    }

    /// Gives a concept a learner that was fitted along with all the others.
    pub(super) fn replace_learner(&mut self, a: Id, learner: Box<dyn Learner>) {
        self.nodes[a].learner = Some(learner);
    }

    /// Gives a concept other children. Its input space changes, so it gets a new learner too.
    /// To move a node, rewire both its old parent and its new one.
    pub fn rewire(&mut self, a: Id, children: Vec<Id>) -> Result<(), BadWiring> {
        if self[a].is_leaf() {
            return Err(BadWiring::Leaf);
        }
        if let Some(&child) = children.iter().find(|&&n| self.subtree(n).contains(&a)) {
            return Err(BadWiring::Cycle { child });
        }
        self.wire(a, children.clone());
        self.events
            .push(DiagnosisEvent::Rewired { node: a, children });
        Ok(())
    }

    /// Whether a probe of a node would give anything in the current example. It is free to ask.
    pub fn can_probe(&self, a: Id) -> bool {
        self[a].probe_result.is_some()
    }

    /// A node's value, if it has been observed or probed already in the current example.
    pub fn probe_made(&self, a: Id) -> Option<u8> {
        let node = &self[a];
        node.probe_result
            .filter(|_| node.is_leaf() || node.is_probed)
    }

    /// What a concept's learner answers for a cell.
    pub(super) fn infer(&mut self, a: Id, input: &[u8]) -> u8 {
        self.learner(a).infer(input)
    }

    /// What has been done to the network in the current example.
    pub fn events(&self) -> &[DiagnosisEvent] {
        &self.events
    }

    pub(super) fn report(&mut self, event: DiagnosisEvent) {
        self.events.push(event);
    }

    /// What has been done to the network since this was last called.
    pub fn take_events(&mut self) -> Vec<DiagnosisEvent> {
        std::mem::take(&mut self.events)
    }

    /// How many values a node has.
    pub fn value_count(&self, a: Id) -> usize {
        self[a].content.values as usize
    }

    /// The spaces of a concept that has these children.
    pub(super) fn spaces(&self, a: Id, children: &[Id]) -> Spaces {
        Spaces {
            inputs: children.iter().map(|&n| self.value_count(n)).collect(),
            content: self[a].content,
        }
    }

    fn wire(&mut self, a: Id, children: Vec<Id>) {
        let spaces = self.spaces(a, &children);
        let last_input = children.iter().map(|&n| self[n].last_value).collect();
        let node = &mut self.nodes[a];
        node.learner = Some((self.new_learner)(spaces));
        node.last_input = last_input;
        node.children = children;
    }

    fn learner(&mut self, a: Id) -> &mut dyn Learner {
        self.nodes[a]
            .learner
            .as_deref_mut()
            .expect("a leaf has no learner")
    }

    /// A node and all that it depends on, children before their parents.
    fn subtree(&self, a: Id) -> IndexSet<Id> {
        let mut found = IndexSet::new();
        self.add_subtree(a, &mut found);
        found
    }

    fn add_subtree(&self, a: Id, found: &mut IndexSet<Id>) {
        for &n in &self[a].children {
            if !found.contains(&n) {
                self.add_subtree(n, found);
            }
        }
        found.insert(a);
    }
}

impl Index<Id> for Network {
    type Output = NetworkNode;

    fn index(&self, id: Id) -> &NetworkNode {
        &self.nodes[id]
    }
}
