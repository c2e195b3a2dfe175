//! Lends a bundled domain's phrases to a copy of it that has none, such as an old link.

use std::collections::HashSet;
use std::sync::OnceLock;

use crate::occam::{Lab, Wording};
use crate::scenario::{self, examples::Example};

const DOMAINS: [&str; 4] = ["grain-embargo", "cup", "kidnapping", "sanctions"];

/// The bundled domain that has most of the rules of a lab without phrases, if any has half.
pub fn worded_like(lab: &Lab) -> Option<&'static Lab> {
    if !lab.phrases.is_empty() || lab.wording != Wording::default() || lab.rules.is_empty() {
        return None;
    }
    let own = conclusions(lab);
    let shared = |domain: &Lab| conclusions(domain).intersection(&own).count();
    let nearest = domains().iter().rev().max_by_key(|domain| shared(domain))?;
    let count = shared(nearest);
    (count * 2 >= own.len().min(conclusions(nearest).len()) && count > 1).then_some(nearest)
}

/// What the rules conclude, which outlasts changes to their names and conditions.
fn conclusions(lab: &Lab) -> HashSet<String> {
    lab.rules
        .iter()
        .map(|rule| rule.consequent.to_string())
        .collect()
}

fn domains() -> &'static [Lab] {
    static LABS: OnceLock<Vec<Lab>> = OnceLock::new();
    let lab = |name| match Example::open(name).ok()?.lab {
        scenario::Lab::Occam(lab) => Some(Lab::clone(&lab)),
        scenario::Lab::Networks(_) => None,
    };
    LABS.get_or_init(|| DOMAINS.into_iter().filter_map(lab).collect())
}
