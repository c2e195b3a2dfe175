//! The mistakes that a knowledge engineer can make in a hierarchy.

use serde::{Deserialize, Serialize};

use crate::networks::FormatError;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenFault", into = "WrittenFault")]
pub enum Fault {
    /// The node's children take its place under each of its parents.
    Ablate(String),
    /// The node goes, with all below it that feeds nothing else.
    Prune(String),
    /// The node stops feeding one of its parents. If it has no other, it is pruned.
    Cut { node: String, from: String },
    /// The paper's miswiring: the node hangs, with all below it, under another concept alone.
    Move { node: String, to: String },
    /// The node feeds another concept in the place of one of its parents.
    MoveWire {
        node: String,
        from: String,
        to: String,
    },
    /// The node feeds another concept as well as its parents.
    Share { node: String, to: String },
    /// A fault that is drawn from the seed. It is named nowhere, and leaves no ghost.
    Random(FaultKind),
}

impl Fault {
    /// The name of the node that is ablated, pruned or rewired. A random fault names none.
    pub fn node(&self) -> Option<&str> {
        match self {
            Self::Ablate(node)
            | Self::Prune(node)
            | Self::Cut { node, .. }
            | Self::Move { node, .. }
            | Self::MoveWire { node, .. }
            | Self::Share { node, .. } => Some(node),
            Self::Random(_) => None,
        }
    }

    pub(super) fn rename_node(&mut self, old: &str, new: &str) {
        let names = match self {
            Self::Ablate(node) | Self::Prune(node) => vec![node],
            Self::Cut { node, from } => vec![node, from],
            Self::Move { node, to } | Self::Share { node, to } => vec![node, to],
            Self::MoveWire { node, from, to } => vec![node, from, to],
            Self::Random(_) => Vec::new(),
        };
        for name in names.into_iter().filter(|name| *name == old) {
            *name = new.to_owned();
        }
    }
}

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Ablate,
    Prune,
    Move,
    /// Prunes one input.
    Drop,
}

/// A fault as a scenario file writes it.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a fault such as {\"ablate\": NAME}")]
struct WrittenFault {
    #[serde(skip_serializing_if = "Option::is_none")]
    ablate: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prune: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    random: Option<FaultKind>,
}

impl TryFrom<WrittenFault> for Fault {
    type Error = FormatError;

    fn try_from(written: WrittenFault) -> Result<Self, Self::Error> {
        let WrittenFault {
            ablate,
            prune,
            r#move,
            share,
            from,
            to,
            random,
        } = written;
        match (ablate, prune, r#move, share, from, to, random) {
            (Some(node), None, None, None, None, None, None) => Ok(Self::Ablate(node)),
            (None, Some(node), None, None, None, None, None) => Ok(Self::Prune(node)),
            (None, Some(node), None, None, Some(from), None, None) => Ok(Self::Cut { node, from }),
            (None, None, Some(node), None, None, Some(to), None) => Ok(Self::Move { node, to }),
            (None, None, Some(node), None, Some(from), Some(to), None) => {
                Ok(Self::MoveWire { node, from, to })
            }
            (None, None, None, Some(node), None, Some(to), None) => Ok(Self::Share { node, to }),
            (None, None, None, None, None, None, Some(kind)) => Ok(Self::Random(kind)),
            _ => Err(FormatError::FaultKeys),
        }
    }
}

impl From<Fault> for WrittenFault {
    fn from(fault: Fault) -> Self {
        let none = Self::default();
        match fault {
            Fault::Ablate(node) => Self {
                ablate: Some(node),
                ..none
            },
            Fault::Prune(node) => Self {
                prune: Some(node),
                ..none
            },
            Fault::Move { node, to } => Self {
                r#move: Some(node),
                to: Some(to),
                ..none
            },
            Fault::Cut { node, from } => Self {
                prune: Some(node),
                from: Some(from),
                ..none
            },
            Fault::MoveWire { node, from, to } => Self {
                r#move: Some(node),
                from: Some(from),
                to: Some(to),
                ..none
            },
            Fault::Share { node, to } => Self {
                share: Some(node),
                to: Some(to),
                ..none
            },
            Fault::Random(kind) => Self {
                random: Some(kind),
                ..none
            },
        }
    }
}
