//! What a learner that mends its wiring doubts, what it changes, and why.

use super::{Examples, and_list};
use crate::networks::plain::DiagnosisEvent;
use crate::networks::plain::mending::{Change, Doubt, MAX_REMEMBERED, Mend, ProofKind, Shift};
use crate::networks::{Id, Target};
use crate::words::capitalized;
use crate::words::numbers::{counted, grouped};

/// A mend with more shifts than this is summed up, and so is a longer list of nodes.
const MOST_LISTED: usize = 3;

/// Tells of mending in one lab.
#[derive(Clone, Copy)]
pub struct Mending<'a> {
    pub target: &'a Target,
    pub examples: Examples<'a>,
}

/// Why a mend was made. The three parts read as one passage, of which the ends may be stressed.
pub struct Reasoning {
    /// "One cell can’t hold both answers"
    pub observation: String,
    /// ", so Budget must lack an input. Rent explains every such pair, so "
    pub argument: String,
    /// "the learner moves Rent from Stability to Budget."
    pub conclusion: String,
}

impl std::fmt::Display for Reasoning {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "{}{}{}",
            self.observation, self.argument, self.conclusion
        )
    }
}

/// What stands under the three groups of columns when a proof's two examples are set side by side.
pub fn proof_captions(kind: ProofKind) -> [&'static str; 3] {
    match kind {
        ProofKind::Conflict => ["the same", "differs", "the reason"],
        ProofKind::Sufficiency => ["the same", "the same", "makes no difference"],
    }
}

impl Mending<'_> {
    /// The sentences for an event, if it is one of mending's own.
    pub fn event(self, event: &DiagnosisEvent) -> Option<String> {
        match event {
            DiagnosisEvent::Doubted(doubt) => Some(self.doubt(*doubt)),
            DiagnosisEvent::Mended(mend) => Some(self.reasoning(mend).to_string()),
            DiagnosisEvent::Reassured => Some(
                "Every concept’s children have now stood the test, so the learner stops its extra probes."
                    .into(),
            ),
            DiagnosisEvent::GaveUp => Some(format!(
                "After probing {} in full, the learner can find no better wiring, so it stops its extra probes.",
                self.examples.counted(MAX_REMEMBERED as u32)
            )),
            _ => None,
        }
    }

    /// Why the learner is probing more than its diagnosis asks.
    pub fn doubt(self, doubt: Doubt) -> String {
        let reason = match doubt {
            Doubt::Contradiction { concept } => {
                format!("{} gave two answers for one cell", self.name(concept))
            }
            Doubt::Unplaced { concept } => {
                format!("{} was given no place in the hierarchy", self.name(concept))
            }
            Doubt::TooWide { concept } => {
                format!("{} was given too many cells to check", self.name(concept))
            }
        };
        format!("{reason}, so the learner doubts its wiring and probes every concept for now.")
    }

    /// Two or three words for a mark on the timeline: "Rent moves".
    pub fn label(self, mend: &Mend) -> String {
        match mend.main_shifts()[..] {
            [Shift::Moved { node, .. }] => format!("{} moves", self.name(node)),
            [Shift::Restored { node, .. }] => format!("{} joins", self.name(node)),
            [Shift::Shared { node, .. }] => format!("{} is shared", self.name(node)),
            [Shift::Dropped { node, .. }] => format!("{} is dropped", self.name(node)),
            _ => format!("{} rewired", self.concepts(mend, 1)),
        }
    }

    /// What the learner does, to follow its name: "moves Rent from Stability to Budget".
    pub fn action(self, mend: &Mend) -> String {
        let shifts = mend.main_shifts();
        if shifts.len() > MOST_LISTED {
            return format!("rewires {}", self.concepts(mend, MOST_LISTED));
        }
        and_list(shifts.into_iter().map(|shift| self.shift(shift)).collect())
    }

    fn shift(self, shift: Shift) -> String {
        let name = |id| self.name(id);
        match shift {
            Shift::Moved { node, from, to } => {
                format!("moves {} from {} to {}", name(node), name(from), name(to))
            }
            Shift::Restored { node, to } => format!("brings {} in under {}", name(node), name(to)),
            Shift::Shared { node, to } => format!("lets {} feed {} too", name(node), name(to)),
            Shift::Dropped { node, from } => format!("drops {} from {}", name(node), name(from)),
        }
    }

    /// The passage that goes beside the proof of a mend's first change.
    pub fn reasoning(self, mend: &Mend) -> Reasoning {
        let change = &mend.changes[0];
        let (observation, argument) = match change.proof.as_ref().map(|proof| proof.kind) {
            Some(ProofKind::Conflict) => (
                "One cell can’t hold both answers".into(),
                self.what_is_lacking(change),
            ),
            Some(ProofKind::Sufficiency) => (self.what_suffices(change), self.how_often(change)),
            None => (
                "Other children fit the probes better".into(),
                " when every concept is weighed at once, so ".into(),
            ),
        };
        Reasoning {
            observation,
            argument,
            conclusion: format!("the learner {}.", self.action(mend)),
        }
    }

    fn what_is_lacking(self, change: &Change) -> String {
        let explain = match change.gained.len() {
            1 => "explains",
            _ => "together explain",
        };
        let pairs = match change.after.exceptions {
            0 => "every such pair",
            _ => "such pairs best",
        };
        format!(
            ", so {} must lack an input. {} {explain} {pairs}, so ",
            self.name(change.concept),
            capitalized(&self.names(&change.gained))
        )
    }

    pub(super) fn what_suffices(self, change: &Change) -> String {
        let concept = self.name(change.concept);
        let children = [&change.kept[..], &change.gained].concat();
        if change.gained.is_empty() {
            format!(
                "{concept} does as well without {}",
                self.names(&change.lost)
            )
        } else {
            format!("{concept} follows from {}", self.names(&children))
        }
    }

    fn how_often(self, change: &Change) -> String {
        let repeats = change.after.repeats;
        format!(
            ". That held in {} of the {} that tested it, so ",
            grouped((repeats - change.after.exceptions).into()),
            self.examples.counted(repeats)
        )
    }

    /// The concepts that a mend changes, by name if there are no more than `most`.
    pub(super) fn concepts(self, mend: &Mend, most: usize) -> String {
        let concepts: Vec<Id> = mend.changes.iter().map(|change| change.concept).collect();
        if concepts.len() > most {
            return counted(concepts.len() as u64, "concept", "concepts");
        }
        self.names(&concepts)
    }

    pub(super) fn names(self, nodes: &[Id]) -> String {
        if nodes.len() > MOST_LISTED {
            return counted(nodes.len() as u64, "node", "nodes");
        }
        and_list(nodes.iter().map(|&id| self.name(id)).collect())
    }

    pub(super) fn name(self, id: Id) -> String {
        self.target[id].name.clone()
    }
}
