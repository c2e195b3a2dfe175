//! The networks part of a scenario file.

mod fault;
mod limits;
mod method;
mod node;
mod noun;
mod variant;
mod view;

use serde::{Deserialize, Serialize};

use super::Data;
pub use fault::{Fault, FaultKind};
pub(super) use limits::MAX_VARIANTS;
pub use method::{DiagnosisKind, Distance, LearnerKind, Method};
pub use node::{Node, Values};
pub use noun::Noun;
pub use variant::{Drawn, Variant};
pub use view::{Panel, View};

/// A setting that a file leaves out is the paper's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lab {
    #[serde(default = "default_seed")]
    pub seed: u64,
    #[serde(default = "default_trials")]
    pub trials: u32,
    /// How many examples each trial has.
    #[serde(default = "default_examples")]
    pub examples: u32,
    /// How many examples make one point of a curve.
    #[serde(default = "default_block")]
    pub block: u32,
    /// What the page calls the examples. It changes no number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noun: Option<Noun>,
    #[serde(default = "default_variants")]
    pub variants: Vec<Variant>,
    /// The root of the true hierarchy.
    pub target: Node,
    /// Inputs that affect nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decoys: Vec<Node>,
    /// A file's rows, in place of synthetic examples.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Data>,
}

impl Lab {
    /// A lab to start drawing on. Its trials are short, since a small world is soon learnt.
    pub fn blank() -> Self {
        Self {
            trials: 50,
            examples: 200,
            block: 5,
            ..Self::default()
        }
    }

    /// Whether this is the smallest target, which nobody has drawn on yet.
    pub fn is_blank(&self) -> bool {
        self.data.is_none() && self.decoys.is_empty() && self.target == Self::default().target
    }
}

fn default_seed() -> u64 {
    1
}

fn default_trials() -> u32 {
    20
}

fn default_examples() -> u32 {
    1000
}

fn default_block() -> u32 {
    100
}

fn default_variants() -> Vec<Variant> {
    vec![Variant::intact()]
}

impl Lab {
    /// The method of the intact learner, which the variants are compared with. It is the paper's,
    /// unless the first variant that has a hierarchy has soft tables or neural nodes.
    pub fn usual_method(&self) -> Method {
        let mut hierarchies = self.variants.iter().filter(|it| !it.flat && !it.guess);
        match hierarchies.next().map(|first| first.method.learner) {
            Some(learner) if learner.learns_hidden_concepts() => Method::with_learner(learner),
            _ => Method::default(),
        }
    }

    /// Whether a variant is this lab's intact learner, its flat one or its guess.
    pub fn is_reference(&self, variant: &Variant) -> bool {
        if variant.has_true_shape() {
            variant.method == self.usual_method()
        } else {
            variant.is_reference()
        }
    }
}

/// The smallest target, to draw on: a class that depends on one input, in the paper's settings.
impl Default for Lab {
    fn default() -> Self {
        let input = Node::new("node 1", Values::Counted(4));
        Self {
            seed: default_seed(),
            trials: default_trials(),
            examples: default_examples(),
            block: default_block(),
            noun: None,
            variants: default_variants(),
            target: Node {
                children: vec![input],
                ..Node::new("class", Values::Counted(4))
            },
            decoys: Vec::new(),
            data: None,
        }
    }
}
