//! Explanation-based learning: the most general event for which a proof still goes through.
//!
//! `event` lays each rule of the proof over a blank case. A condition adds a feature, and a
//! variable that occurs twice makes two entities one. Nothing else of the example is kept, except
//! which of the case's parties take part in its events. `writer` then turns that into a pattern,
//! and `provisos` carries over what the rules deny, compare and calculate.

mod event;
mod justification;
mod provisos;
mod writer;

use event::GeneralizedEvent;
pub use justification::{Justification, Source};
use writer::Writer;

use super::condition::Part;
use super::database::Database;
use super::limit::Limit;
use super::proof::Proof;
use super::theory::Theory;

/// How much of a proof to write down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The pattern that memory keeps.
    Pattern,
    /// That, and the rules behind each feature.
    Dependencies,
    /// The consequent of every rule used, in place of the predicted roles.
    EveryConsequent,
}

pub fn generalize(
    proof: &Proof,
    theory: &Theory,
    database: &Database,
    detail: Detail,
) -> Result<Justification, Limit> {
    let records_sources = detail == Detail::Dependencies;
    let mut event = GeneralizedEvent::blank(database, &database.cases[proof.case], records_sources);
    let mut consequents = Vec::with_capacity(proof.uses.len());
    for used in &proof.uses {
        consequents.push(event.apply(used, &theory[used.rule], &consequents));
    }

    let root = event.sorted_root();
    let mut writer = Writer::new(event);
    writer.write(Part::Antecedent(0), root)?;
    if detail == Detail::EveryConsequent {
        for (number, &consequent) in (0..).zip(&consequents) {
            writer.write(Part::Conclusion(number), consequent)?;
        }
    } else {
        for (role, account) in (0..).zip(&proof.accounts) {
            if let Some(used) = *account {
                writer.write(Part::Conclusion(role), consequents[used])?;
            }
        }
    }
    writer.write_provisos(theory)?;
    Ok(writer.finish())
}
