//! What faults are called, and the names that the lab makes up for variants, nodes and bins.
//!
//! Saved work holds these names. An edit keeps a variant's name up to date only while that is still
//! the name that it would be given here.

use std::fmt::{Display, Formatter, Result};

use crate::networks::{
    AutomaticName, Bin, DiagnosisKind, Distance, Fault, FaultKind, LearnerKind, Method, NodeName,
    Variant,
};

impl Display for FaultKind {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Ablate => f.write_str("ablate"),
            Self::Prune => f.write_str("prune"),
            Self::Move => f.write_str("move"),
            Self::Drop => f.write_str("drop"),
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Ablate(node) => write!(f, "ablate {node}"),
            Self::Prune(node) => write!(f, "prune {node}"),
            Self::Move { node, to } => write!(f, "move {node} to {to}"),
            Self::Cut { node, from } => write!(f, "cut {node} from {from}"),
            Self::MoveWire { node, from, to } => write!(f, "move {node} from {from} to {to}"),
            Self::Share { node, to } => write!(f, "share {node} with {to}"),
            Self::Random(kind) => write!(f, "{kind} at random"),
        }
    }
}

impl Display for AutomaticName<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::New => f.write_str("new variant"),
            Self::Drawing => f.write_str("my drawing"),
            Self::Repaired => f.write_str("repaired"),
            Self::Describing(variant) => f.write_str(&description(variant)),
        }
    }
}

fn description(variant: &Variant) -> String {
    let mut parts = Vec::new();
    if variant.flat {
        parts.push("flat".to_owned());
    }
    if variant.guess {
        parts.push("guess".to_owned());
    }
    match &variant.faults[..] {
        [first, rest @ ..] if rest.len() > 1 => {
            parts.push(format!("{first} and {} more", rest.len()));
        }
        faults => parts.extend(faults.iter().map(Fault::to_string)),
    }
    parts.extend(differences(variant.method));
    if parts.is_empty() {
        "intact".into()
    } else {
        parts.join(", ")
    }
}

/// A word or two for each way in which a method differs from the paper's.
fn differences(method: Method) -> Vec<String> {
    let mut words = Vec::new();
    match method.learner {
        LearnerKind::Nearest => {}
        LearnerKind::Rote => words.push("rote".into()),
        LearnerKind::Counting => words.push("counting".into()),
    }
    if method.k != 1 {
        words.push(format!("{}-NN", method.k));
    }
    if method.distance == Distance::Ordinal {
        words.push("ordinal".into());
    }
    match method.diagnosis {
        DiagnosisKind::Paper => {}
        DiagnosisKind::Every => words.push("probe all".into()),
        DiagnosisKind::Unsure => words.push("probe when unsure".into()),
    }
    if method.mend {
        words.push("mending".into());
    }
    if method.probed < 1.0 {
        words.push(format!("{}% probed", method.probed_percent()));
    }
    if method.noise > 0.0 {
        words.push(format!("{}% noise", method.noise_percent()));
    }
    words
}

impl Display for NodeName {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Node(number) => write!(f, "node {number}"),
            Self::Decoy(number) => write!(f, "decoy {number}"),
        }
    }
}

impl Display for Bin {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Under(end) => write!(f, "under {end}"),
            Self::Between(start, end) => write!(f, "{start} to under {end}"),
            Self::AtLeast(start) => write!(f, "{start} or more"),
        }
    }
}
