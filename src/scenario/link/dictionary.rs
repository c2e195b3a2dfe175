//! The texts that links are compressed against. Each has examples as some release had them, in compact
//! JSON. Links can't be read without them, so they never change, though the examples may.
//!
//! One may be added, under a name that is not the start of another's.

pub struct Dictionary {
    pub name: &'static str,
    /// At most 32,768 bytes, which is as far back as deflate can look.
    pub text: &'static [u8],
}

macro_rules! dictionaries {
    ($($name:literal),* $(,)?) => {
        &[$(Dictionary {
            name: $name,
            text: include_bytes!(concat!("dictionaries/", $name, ".txt")),
        }),*]
    };
}

pub const DICTIONARIES: &[Dictionary] = dictionaries![
    "loan",
    "figure-1",
    "figure-2",
    "grain-embargo",
    "cup",
    "kidnapping",
    "sanctions",
    "lesson-level",
    "lesson-half",
    "lesson-miswiring",
    "lesson-find",
    "lesson-order",
    "lesson-transfer",
    "lesson-repair",
    "lesson-labels",
    "lesson-bottleneck",
    "worded-grain",
    "worded-cup",
    "worded-kidnapping",
    "worded-sanctions",
    "lesson-mending",
    "pails",
    "safe-to-stack",
    "lesson-two-faults",
    "bank-loan",
    "bank-lessons",
];
