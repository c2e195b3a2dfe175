//! How a variant learns: the learner in each node, the diagnosis, and how far probes can be trusted.

use serde::{Deserialize, Serialize};

use crate::curves::fingerprint;
use crate::networks::{Error, Id, Quantity, Target, VariantError};

const MAX_K: u64 = 10_000;

/// The default is the paper's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Method {
    pub learner: LearnerKind,
    /// How many neighbours vote.
    pub k: u32,
    pub distance: Distance,
    pub diagnosis: DiagnosisKind,
    /// The chance that a probe gives one of the node's other values.
    pub noise: f64,
    /// The share of the examples in which concepts can be probed. The class is always told.
    #[serde(skip_serializing_if = "is_all")]
    pub probed: f64,
    /// Whether the learner may change its own hierarchy.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub mend: bool,
}

fn is_all(share: &f64) -> bool {
    *share == 1.0
}

/// The kind of learner in each node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LearnerKind {
    /// The `k` nearest stored cells vote.
    Nearest,
    /// A stored cell answers with its last label, and tells nothing about any other.
    Rote,
    /// A stored cell answers with its commonest label, and any other with the node's commonest.
    Counting,
    /// A cell holds a chance for each value. All the tables are fitted together, by EM.
    Soft,
    /// A small neural network. All the nodes are fitted together, by gradient descent.
    Neural,
}

impl LearnerKind {
    /// Whether a concept can learn from the class, where it can't be probed. Such a learner needs
    /// no diagnosis: it takes every probe that there is.
    pub fn learns_hidden_concepts(self) -> bool {
        matches!(self, Self::Soft | Self::Neural)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Distance {
    /// The number of inputs that differ.
    Hamming,
    /// The sum of the steps between their values, in the order in which a node lists them.
    Ordinal,
}

/// The kind of diagnosis: which nodes are probed after an answer, and which of them learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DiagnosisKind {
    /// Table 2.
    Paper,
    /// Every concept is probed, and learns from its children's probed values.
    Every,
    /// A concept is probed only in a cell that it hasn't verified.
    Unsure,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            learner: LearnerKind::Nearest,
            k: 1,
            distance: Distance::Hamming,
            diagnosis: DiagnosisKind::Paper,
            noise: 0.0,
            probed: 1.0,
            mend: false,
        }
    }
}

impl Method {
    /// The paper's method, with this share of wrong probes.
    pub fn with_noise(noise: f64) -> Self {
        Self {
            noise,
            ..Self::default()
        }
    }

    /// The paper's method, with another learner.
    pub fn with_learner(learner: LearnerKind) -> Self {
        Self {
            learner,
            ..Self::default()
        }
    }

    /// False for a node that a file has no column for, unless it is a concept that this can learn.
    pub fn can_use(&self, target: &Target, id: Id) -> bool {
        target[id].observed || (!target[id].is_input() && self.learner.learns_hidden_concepts())
    }

    pub fn is_papers(&self) -> bool {
        *self == Self::default()
    }

    pub fn check(&self) -> Result<(), Error> {
        Quantity::Neighbours.check(self.k.into(), 1..=MAX_K)?;
        if !(0.0..=1.0).contains(&self.noise) {
            return Err(VariantError::NoiseIsNoShare.into());
        }
        if !(0.0..=1.0).contains(&self.probed) {
            return Err(VariantError::ProbedIsNoShare.into());
        }
        if self.learner != LearnerKind::Nearest && (self.k, self.distance) != (1, Distance::Hamming)
        {
            return Err(VariantError::NoNeighbours.into());
        }
        Ok(())
    }

    /// A fingerprint, for telling whether a curve has been computed already.
    pub(in crate::networks) fn key(&self) -> u64 {
        fingerprint(&(
            self.learner,
            self.k,
            self.distance,
            self.diagnosis,
            self.noise.to_bits(),
            self.probed.to_bits(),
            self.mend,
        ))
    }

    /// The noise in per cent, free of rounding errors.
    pub fn noise_percent(&self) -> f64 {
        percent(self.noise)
    }

    /// The share of examples probed, in the same way.
    pub fn probed_percent(&self) -> f64 {
        percent(self.probed)
    }
}

fn percent(share: f64) -> f64 {
    (share * 1e8).round() / 1e6
}
