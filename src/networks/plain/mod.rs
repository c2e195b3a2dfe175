//! The abstraction network as the paper gives it, one example at a time.
//!
//! | In the paper | Here |
//! |---|---|
//! | Definition 1, a supervised classification learner | [`Learner`] |
//! | Definition 2, an empirical verification procedure | [`Network::probe`] |
//! | Definition 3, an abstraction network | [`NetworkNode`], in a [`Network`] |
//! | Table 1, AN-reasoning | `an_reasoning`, in `network.rs` |
//! | Table 2, AN-learning | `an_learning`, in `diagnosis.rs` |
//!
//! This engine says what each method means. A new [`Learner`] or [`Diagnosis`] needs only its own
//! type, and an arm in `learner_for` or `diagnosis_for` below.
//!
//! Beyond the paper are `soft` tables and `neural` nodes, which reason with `chances`, and which
//! `joint` fits all together to the examples in its `memory`.

mod chances;
mod diagnosis;
mod joint;
mod learner;
mod memory;
pub mod mending;
mod nearest;
mod network;
pub(super) mod neural;
mod quad;
mod record;
pub(super) mod soft;
mod tables;
mod unsure;

use crate::curves::{Key, Score};
use crate::networks::{DiagnosisKind, Hierarchy, LearnerKind, Method, Target};
use mending::{Mender, Nodes};

pub use super::examples::Example;
pub use chances::SoftLearner;
pub use diagnosis::{Diagnosis, PapersDiagnosis, ProbeEveryNode};
pub use joint::JointFit;
pub use learner::{Learner, Spaces};
pub(super) use memory::MAX_REMEMBERED_EXAMPLES;
pub use nearest::NearestNeighbours;
pub use network::{BadWiring, DiagnosisEvent, Network, NetworkNode};
pub use neural::NeuralNode;
pub use record::{Agreement, Record};
pub use soft::SoftTable;
pub(super) use tables::Votes;
pub use tables::{CountingTable, RoteTable};
pub use unsure::ProbeWhenUnsure;

fn learner_for(method: Method, spaces: Spaces) -> Box<dyn Learner> {
    match method.learner {
        LearnerKind::Nearest => Box::new(NearestNeighbours::new(
            spaces,
            method.k as usize,
            method.distance,
        )),
        LearnerKind::Rote => Box::new(RoteTable::new(spaces)),
        LearnerKind::Counting => Box::new(CountingTable::new(spaces)),
        LearnerKind::Soft if soft::fits(spaces.entries()) => Box::new(SoftTable::new(spaces)),
        LearnerKind::Soft | LearnerKind::Neural => Box::new(NeuralNode::new(spaces)),
    }
}

fn diagnosis_for(method: Method) -> Box<dyn Diagnosis> {
    if method.learner.learns_hidden_concepts() {
        return Box::new(JointFit::new(method.learner));
    }
    match method.diagnosis {
        DiagnosisKind::Paper => Box::new(PapersDiagnosis),
        DiagnosisKind::Every => Box::new(ProbeEveryNode),
        DiagnosisKind::Unsure => Box::new(ProbeWhenUnsure::default()),
    }
}

/// A network in training, with the diagnosis that corrects it.
#[derive(Clone)]
pub struct Trainee {
    pub network: Network,
    pub diagnosis: Box<dyn Diagnosis>,
}

impl Trainee {
    pub fn new(target: &Target, hierarchy: &Hierarchy, method: Method, trial: Key) -> Self {
        let new_learner = move |spaces| learner_for(method, spaces);
        let network = Network::new(target, hierarchy, trial, new_learner);
        let mut diagnosis = diagnosis_for(method);
        if method.mend {
            diagnosis = Box::new(Mender::new(diagnosis, Nodes::of(target, trial), &network));
        }
        Self { network, diagnosis }
    }

    /// Answers an example and then learns from it: steps 3 and 4 of the paper's training procedure.
    /// Adds any mistake and the probes to `score`, and returns what the diagnosis did.
    pub fn train(&mut self, example: &Example, score: &mut Score) -> Vec<DiagnosisEvent> {
        let answer = self.network.answer(example);
        self.diagnosis.learn(&mut self.network);
        let events = self.network.take_events();
        score.mistakes += u32::from(answer != example.class());
        score.probes += events.iter().filter(|event| event.is_probe()).count() as u32;
        events
    }
}
