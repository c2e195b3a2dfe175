//! What faults are called, and the names that the lab makes up for variants, nodes and bins.
//!
//! Saved work holds these names. An edit keeps a variant's name up to date only while that is still
//! the name that it would be given here, in either of the two spellings.

use std::fmt::{Display, Formatter, Result};

use crate::networks::{
    AutomaticName, Bin, DiagnosisKind, Distance, Fault, FaultKind, LearnerKind, Method, NodeName,
    Variant,
};
use crate::words::capitalized;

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
            Self::Papers => f.write_str("nearest neighbour"),
            Self::Repaired => f.write_str("repaired"),
            Self::Mending(name) => write!(f, "{name}, mending"),
            Self::Describing(variant) => f.write_str(&description(variant)),
            Self::Listing(variant) => f.write_str(&listing(variant)),
        }
    }
}

/// "without Budget", or "Job pruned, rote".
fn description(variant: &Variant) -> String {
    if variant.is_reference() {
        return listing(variant);
    }
    let mut parts = Vec::new();
    if variant.flat {
        parts.push("no hierarchy".to_owned());
    }
    if !variant.faults.is_empty() {
        parts.push(faults_in_brief(&variant.faults));
    }
    parts.extend(differences(variant.method));
    parts.join(", ")
}

/// "without Budget and Record", or "Budget pruned, Job under Record".
pub(super) fn faults_in_brief(faults: &[Fault]) -> String {
    match faults {
        [Fault::Ablate(first), Fault::Ablate(second)] => format!("without {first} and {second}"),
        [first, rest @ ..] if rest.len() > 1 => {
            format!("{} and {} more faults", state_after(first), rest.len())
        }
        _ => Vec::from_iter(faults.iter().map(state_after)).join(", "),
    }
}

/// How a fault leaves the hierarchy.
fn state_after(fault: &Fault) -> String {
    match fault {
        Fault::Ablate(node) => format!("without {node}"),
        Fault::Prune(node) => format!("{node} pruned"),
        Fault::Cut { node, from } => format!("{node} cut from {from}"),
        Fault::Move { node, to } => format!("{node} under {to}"),
        Fault::MoveWire { node, from, to } => format!("{node} under {to} instead of {from}"),
        Fault::Share { node, to } => format!("{node} also under {to}"),
        Fault::Random(FaultKind::Ablate) => "a random concept ablated".into(),
        Fault::Random(FaultKind::Prune) => "a random node pruned".into(),
        Fault::Random(FaultKind::Move) => "a random node rewired".into(),
        Fault::Random(FaultKind::Drop) => "a random input pruned".into(),
    }
}

/// How a variant learns, to stand beside the word "Learner".
pub fn learner_in_brief(variant: &Variant) -> String {
    let method = variant.method;
    if variant.guess {
        return "None: it is only guessing".into();
    }
    if method.is_papers() {
        return "Nearest neighbour, as in the paper".into();
    }
    let unmended = Method {
        mend: false,
        ..method
    };
    let mut parts = differences(unmended);
    if method.learner == LearnerKind::Nearest {
        parts.insert(0, "nearest neighbour".into());
    }
    if method.mend {
        parts.push("and mends its wiring".into());
    }
    capitalized(&parts.join(", "))
}

/// "ablate Budget", or "flat, prune Job, rote".
fn listing(variant: &Variant) -> String {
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
        LearnerKind::Soft => words.push("soft tables".into()),
        LearnerKind::Neural => words.push("neural".into()),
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
            Self::Concept(number) => write!(f, "concept {number}"),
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
