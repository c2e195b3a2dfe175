//! The bundled examples and lessons. Their text may be edited freely, but links name them, so a
//! released name stays. No name may be the start of another, lest a cut link open the wrong one.

use super::{Error, Lab, LinkError, Scenario};
use crate::networks::Node;

pub struct Example {
    pub name: &'static str,
    pub json: &'static str,
}

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        &[$(Example { name: $name, json: include_str!(concat!("../../static/examples/", $name, ".json")) }),*]
    };
}

/// The page opens on the first.
pub const EXAMPLES: &[Example] = examples![
    "loan",
    "figure-1",
    "figure-2",
    "mending",
    "labels",
    "bottleneck",
    "grain-embargo",
    "cup",
    "pails",
    "safe-to-stack",
    "kidnapping",
    "sanctions",
    "lesson-level",
    "lesson-half",
    "lesson-miswiring",
    "lesson-find",
    "lesson-mending",
    "lesson-labels",
    "lesson-bottleneck",
    "lesson-order",
    "lesson-transfer",
    "lesson-repair",
    "lesson-two-faults"
];

impl Example {
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let found = EXAMPLES.iter().find(|example| example.name == name);
        found.ok_or_else(|| LinkError::UnknownExample(name.into()).into())
    }

    /// The example in which anyone can see this hierarchy.
    pub fn showing(target: &Node) -> Option<Scenario> {
        let has_it = |example: &Scenario| matches!(&example.lab, Lab::Networks(lab) if lab.target == *target);
        EXAMPLES.iter().map(Self::scenario).find(has_it)
    }

    pub fn open(name: &str) -> Result<Scenario, Error> {
        Ok(Self::named(name)?.scenario())
    }

    pub fn scenario(&self) -> Scenario {
        Scenario::from_json(self.json).expect("the tests read every example")
    }
}
