//! The fault finder's verdict.

use super::Mending;
use crate::networks::plain::mending::{Mend, Shift};
use crate::networks::{Finding, Findings, Id};
use crate::words::numbers::{counted, grouped};

/// A concept with fewer repeats than this has hardly been tested.
const FEW_REPEATS: u32 = 20;

impl Mending<'_> {
    /// What the finder makes of its likeliest suspect.
    pub fn verdict(self, findings: &Findings) -> String {
        let Some(mend) = findings.mends.first() else {
            return self.without_repair(findings);
        };
        let change = &mend.changes[0];
        if change.gained.is_empty() || change.before.exceptions <= change.after.exceptions {
            return format!("{}.", self.what_suffices(change));
        }
        format!(
            "The children of {} don’t determine it: it contradicts itself in {}. With {} under it, that falls to {}.",
            self.name(change.concept),
            self.examples.counted(change.before.exceptions),
            self.names(&change.gained),
            grouped(change.after.exceptions.into())
        )
    }

    fn without_repair(self, findings: &Findings) -> String {
        let suspect = &findings.concepts[0];
        if suspect.agreement.exceptions == 0 {
            return self.without_exceptions(findings);
        }
        format!(
            "No repair found. {} contradicts itself most, in {} of {}, but no other children explain that. \
             Wrong probes look like this, and so does an input that nobody observes.",
            self.name(suspect.node),
            grouped(suspect.agreement.exceptions.into()),
            counted(suspect.agreement.repeats.into(), "repeat", "repeats")
        )
    }

    fn without_exceptions(self, findings: &Findings) -> String {
        let is_tested = |it: &&Finding| it.agreement.repeats >= FEW_REPEATS;
        let tested = findings.concepts.iter().filter(is_tested).count();
        if tested == 0 {
            return "The finder can’t tell, because these probes hardly test any concept.".into();
        }
        if tested == findings.concepts.len() && self.hidden_concepts().is_empty() {
            return "No fault found. Whenever a concept’s children agreed, so did the concept."
                .into();
        }
        format!(
            "No fault found in the {} that could be tested. The rest may still be wrong.",
            counted(tested as u64, "concept", "concepts")
        )
    }

    fn hidden_concepts(self) -> Vec<Id> {
        let is_hidden = |&id: &Id| !self.target[id].is_input() && !self.target[id].observed;
        self.target.ids().filter(is_hidden).collect()
    }

    /// The label of the button that makes all the repairs.
    pub fn repair_button(self, mends: &[Mend]) -> String {
        let mend = match mends {
            [mend] => mend,
            [_, _] => return "Make both repairs".into(),
            _ => return format!("Make all {} repairs", mends.len()),
        };
        let name = |id| self.name(id);
        match mend.main_shifts()[..] {
            [Shift::Moved { node, to, .. }] => format!("Move {} under {}", name(node), name(to)),
            [Shift::Restored { node, to }] => format!("Restore {} under {}", name(node), name(to)),
            [Shift::Shared { node, to }] => format!("Let {} feed {} too", name(node), name(to)),
            [Shift::Dropped { node, from }] => format!("Drop {} from {}", name(node), name(from)),
            _ => format!("Rewire {}", self.concepts(mend, 1)),
        }
    }

    /// What each repair does, unless the button says it all.
    pub fn repairs(self, mends: &[Mend]) -> Vec<String> {
        if matches!(mends, [mend] if mend.main_shifts().len() == 1) {
            return Vec::new();
        }
        let repair = |(place, mend)| {
            let subject = match (place, mends.len()) {
                (0, 1) => "The repair",
                (0, _) => "One repair",
                _ => "Another",
            };
            format!("{subject} {}.", self.action(mend))
        };
        mends.iter().enumerate().map(repair).collect()
    }

    /// Says what the verdict rests on, and where that is little.
    pub fn basis(self, findings: &Findings) -> String {
        let times = counted(findings.probes.into(), "time", "times");
        let mut words = format!("This was found by asking for true values {times}.");
        if !findings.mends.is_empty() {
            words += " A repair is added to the chart as a new variant.";
        }
        let hidden = self.hidden_concepts();
        if !hidden.is_empty() {
            words += &format!(
                " The file has no column for {}, and no wire can be tested without probes at both its ends.",
                self.names(&hidden)
            );
        }
        let is_untested = |it: &&Finding| {
            it.is_testable && it.repair.is_none() && it.agreement.repeats < FEW_REPEATS
        };
        if let Some(untested) = findings.concepts.iter().find(is_untested) {
            words += &format!(
                " The values of {}’s children seldom repeat, so it has hardly been tested.",
                self.name(untested.node)
            );
        }
        words
    }
}
