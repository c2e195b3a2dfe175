//! The schemata in memory, which the page calls patterns.

use super::count;
use crate::occam::Schema;

pub fn title(schema: &Schema) -> String {
    format!("The pattern learnt from “{}”", schema.case)
}

/// What memory holds, in a few words.
pub fn summary(schemata: &[&Schema]) -> String {
    match schemata {
        [] => "empty so far".into(),
        [schema] => format!("1 pattern, from {}", schema.case),
        several => count(several.len(), "pattern"),
    }
}

pub const EMPTY: &str = "Memory is empty. Each case that the rules explain leaves a pattern here, \
    which predicts like cases without reasoning again.";
