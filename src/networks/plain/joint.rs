//! Learning without blame. Soft tables and neural nodes are all fitted together, to whatever was
//! observed or probed in the examples so far, so a concept learns even where it can't be probed.

use super::memory::Memory;
use super::neural::NeuralFit;
use super::soft::{self, SoftFit};
use super::{Diagnosis, Network, Spaces};
use crate::networks::{Id, LearnerKind};

/// A concept as it was wired when a fit began.
#[derive(Clone)]
pub struct Wired {
    pub id: Id,
    pub children: Vec<Id>,
    pub spaces: Spaces,
}

/// Takes every probe that there is, and then fits all the nodes a little further.
#[derive(Clone)]
pub struct JointFit {
    learner: LearnerKind,
    memory: Memory,
    /// Children come before their parents.
    concepts: Vec<Wired>,
    fit: Option<Fit>,
}

#[derive(Clone)]
enum Fit {
    Soft(Box<SoftFit>),
    Neural(Box<NeuralFit>),
}

impl JointFit {
    pub fn new(learner: LearnerKind) -> Self {
        Self {
            learner,
            memory: Memory::default(),
            concepts: Vec::new(),
            fit: None,
        }
    }

    fn is_wired_as(&self, network: &Network, concepts: &[Id]) -> bool {
        let is_unchanged = |concept: &Wired| concept.children == network[concept.id].children;
        self.concepts.len() == concepts.len() && self.concepts.iter().all(is_unchanged)
    }

    /// Starts on new wiring, with the examples that are remembered.
    fn start_afresh(&mut self, network: &Network, concepts: &[Id]) {
        let wired = |&id: &Id| Wired {
            id,
            children: network[id].children.clone(),
            spaces: network.spaces(id, &network[id].children),
        };
        let earlier = std::mem::replace(&mut self.concepts, concepts.iter().map(wired).collect());
        let nodes = network.ids().len();
        let entries = self.concepts.iter().map(|it| it.spaces.entries()).sum();
        // A variant with too many entries is refused, but a study or a mend can still lead to one.
        self.fit = Some(
            if self.learner == LearnerKind::Soft && soft::fits(entries) {
                Fit::Soft(Box::new(SoftFit::new(&self.concepts, nodes, &self.memory)))
            } else {
                let mut fit = NeuralFit::new(&self.concepts, nodes);
                if let Some(Fit::Neural(earlier_fit)) = &self.fit {
                    fit.inherit(&self.concepts, earlier_fit, &earlier);
                }
                Fit::Neural(Box::new(fit))
            },
        );
    }
}

impl Diagnosis for JointFit {
    fn learn(&mut self, network: &mut Network) {
        let concepts = network.concepts();
        if !self.is_wired_as(network, &concepts) {
            self.start_afresh(network, &concepts);
        }
        for &a in concepts.iter().rev() {
            network.probe(a);
        }
        let evidence = network.evidence();
        for concept in &self.concepts {
            let input: Option<Vec<u8>> = concept.children.iter().map(|&n| evidence[n]).collect();
            if let (Some(input), Some(output)) = (input, evidence[concept.id]) {
                network.update(concept.id, input, output);
            }
        }
        self.memory.push(&evidence);
        match &mut self.fit {
            Some(Fit::Soft(fit)) => fit.learn(&self.concepts, &mut self.memory, network),
            Some(Fit::Neural(fit)) => fit.learn(&self.concepts, &mut self.memory, network),
            None => {}
        }
    }
}
