//! A variant: the hierarchy that one learner is given, and how it learns.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{DiagnosisKind, Fault, Method};
use crate::networks::FormatError;

/// What a knowledge engineer believed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a variant with a name")]
pub struct Variant {
    pub name: String,
    /// The name stays when the faults or the method change. Typing a name in the page sets this.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub keep_name: bool,
    /// No hierarchy: one learner over all inputs, which stores every example.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub flat: bool,
    /// No learner: always the commonest class so far.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub guess: bool,
    /// A hierarchy drawn from nothing, in place of the target's shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hierarchy: Option<Drawn>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Fault>,
    #[serde(default, skip_serializing_if = "Method::is_papers")]
    pub method: Method,
}

impl Variant {
    pub fn named(name: impl ToString) -> Self {
        Self {
            name: name.to_string(),
            ..Self::default()
        }
    }

    /// The learner that has the true hierarchy.
    pub fn intact() -> Self {
        Self::named("intact")
    }

    /// The three variants that every chart has: the intact learner, the flat one and the guess.
    /// Files and the rows of results know them by these names.
    pub fn references() -> [Self; 3] {
        [
            Self::intact(),
            Self {
                flat: true,
                ..Self::named("flat")
            },
            Self {
                guess: true,
                ..Self::named("guess")
            },
        ]
    }

    /// Whether this is the intact learner, the flat one or the guess, with nothing done to it.
    pub fn is_reference(&self) -> bool {
        self.faults.is_empty() && self.hierarchy.is_none() && self.method.is_papers()
    }

    /// Whether it uses the target's own hierarchy, with no faults and no drawing.
    pub fn has_true_shape(&self) -> bool {
        self.faults.is_empty() && self.hierarchy.is_none() && !self.flat && !self.guess
    }

    /// Its method in effect. The flat learner has no diagnosis: it stores every example.
    /// One that mends needs its diagnosis for the hierarchy that it builds.
    pub fn learning(&self) -> Method {
        let diagnosis = if self.flat && !self.method.mend {
            DiagnosisKind::Every
        } else {
            self.method.diagnosis
        };
        Method {
            diagnosis,
            ..self.method
        }
    }

    pub fn has_random_fault(&self) -> bool {
        self.faults
            .iter()
            .any(|fault| matches!(fault, Fault::Random(_)))
    }

    pub(in crate::networks) fn rename_node(&mut self, old: &str, new: &str) {
        if let Some(drawing) = &mut self.hierarchy {
            drawing.rename_node(old, new);
        }
        for fault in &mut self.faults {
            fault.rename_node(old, new);
        }
    }
}

/// A hierarchy over the names of the target's inputs and concepts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenDrawn", into = "WrittenDrawn")]
pub struct Drawn {
    pub name: String,
    pub children: Vec<Drawn>,
    /// Whether this is `{"same": NAME}`: a further use of a node that is drawn elsewhere.
    pub is_reference: bool,
}

impl Drawn {
    pub fn leaf(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            children: Vec::new(),
            is_reference: false,
        }
    }

    /// A further use of the node with this name.
    pub fn same(name: &str) -> Self {
        Self {
            is_reference: true,
            ..Self::leaf(name)
        }
    }

    /// The names of all the nodes under this one, at any depth.
    pub fn names_below(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for child in &self.children {
            names.push(child.name.as_str());
            names.extend(child.names_below());
        }
        names
    }

    /// How many further uses of shared nodes there are under this one.
    pub fn references(&self) -> usize {
        let below: usize = self.children.iter().map(Self::references).sum();
        below + usize::from(self.is_reference)
    }

    fn rename_node(&mut self, old: &str, new: &str) {
        if self.name == old {
            self.name = new.to_owned();
        }
        for child in &mut self.children {
            child.rename_node(old, new);
        }
    }
}

/// A drawn node as a scenario file writes it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a node with a name")]
struct WrittenDrawn {
    #[serde(skip_serializing_if = "Option::is_none")]
    same: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    children: Vec<Drawn>,
}

impl TryFrom<WrittenDrawn> for Drawn {
    type Error = FormatError;

    fn try_from(written: WrittenDrawn) -> Result<Self, FormatError> {
        match (written.same, written.name) {
            (None, None) => Err(FormatError::NoName),
            (None, Some(name)) => Ok(Self {
                children: written.children,
                ..Self::leaf(&name)
            }),
            (Some(same), None) if written.children.is_empty() => Ok(Self::same(&same)),
            (Some(node), _) => Err(FormatError::CrowdedReference { node }),
        }
    }
}

impl From<Drawn> for WrittenDrawn {
    fn from(drawn: Drawn) -> Self {
        Self {
            same: drawn.is_reference.then(|| drawn.name.clone()),
            name: (!drawn.is_reference).then_some(drawn.name),
            children: drawn.children,
        }
    }
}
