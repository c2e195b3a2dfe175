//! What a learner does with an example, in three passages: it answers, it asks, and it learns.

use super::{Examples, Mending, and_list};
use crate::networks::plain::DiagnosisEvent;
use crate::networks::{
    DiagnosisKind, Id, Lab, LearnerKind, NodeState, Phase, Stage, Target, Tile, Variant,
};
use crate::words::capitalized;
use crate::words::numbers::{counted, grouped};

/// More concepts than this, or those whose names take more letters, are counted and not named.
const MOST_NAMED: usize = 3;
const MOST_LETTERS: usize = 28;

/// A sentence or two, whose first words stand out.
pub struct Passage {
    pub lead: &'static str,
    /// Begins with a space.
    pub rest: String,
}

impl Passage {
    fn new(lead: &'static str, rest: impl AsRef<str>) -> Self {
        Self {
            lead,
            rest: format!(" {}", rest.as_ref()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub lab: &'a Lab,
    pub target: &'a Target,
    pub variant: &'a Variant,
    pub phase: &'a Phase,
}

impl Narrator<'_> {
    /// One stage of this example, as far as it has got. A stage still to come is told in general.
    pub fn passage(self, stage: Stage) -> Passage {
        match stage {
            Stage::Answering => Passage::new("It answers", self.answering()),
            Stage::Asking => Passage::new("It asks", self.asking()),
            Stage::Learning => Passage::new("It learns", self.learning()),
        }
    }

    /// One stage of all the examples so far, given the concepts' `tiles`.
    pub fn total<'t>(self, stage: Stage, tiles: impl Iterator<Item = &'t Tile>) -> Passage {
        let score = self.phase.score();
        match stage {
            Stage::Answering => {
                let examples = self.examples().counted(self.phase.worked.number);
                let mistakes = counted(score.mistakes.into(), "mistake", "mistakes");
                Passage::new(
                    "It has answered",
                    format!("{examples}, and made {mistakes}."),
                )
            }
            Stage::Asking => {
                let probes = counted(score.probes.into(), "true value", "true values");
                Passage::new(
                    "It has asked",
                    format!("for {probes}, counting the right answer each time."),
                )
            }
            Stage::Learning => {
                let learnt: u32 = tiles.map(|tile| tile.right + tile.inferred).sum();
                let cells = counted(learnt.into(), "cell", "cells");
                Passage::new("It has learnt", format!("{cells} so far."))
            }
        }
    }

    fn answering(self) -> String {
        let phase = self.phase;
        let root = self.target.root();
        if phase.number == 0 {
            return "from the inputs up. First it observes each input.".into();
        }
        if phase.state(root) == NodeState::Waiting {
            let rising = self.concepts(|state| state == NodeState::Rising);
            let look = if rising.len() == 1 {
                "looks up its cell"
            } else {
                "look up their cells"
            };
            return format!(
                "from the inputs up. {} {look}.",
                capitalized(&self.names(&rising))
            );
        }
        let worked = &phase.worked;
        let answer = self.value(root, worked.answer());
        if phase.events().is_empty() {
            return format!(
                "{answer}, which it finds in the table of {}.",
                self.name(root)
            );
        }
        let truth = self.value(root, worked.example.class());
        let verdict = if worked.is_right() {
            format!("{answer}, and that is right.")
        } else {
            format!("{answer}, but the right answer is {truth}. That is a mistake.")
        };
        match worked.example.probed[root] {
            Some(told) if told != worked.example.class() => {
                format!("{verdict} It is wrongly told {}.", self.value(root, told))
            }
            _ => verdict,
        }
    }

    fn asking(self) -> String {
        let right = self.probed(true);
        let wrong = self.probed(false);
        if right.is_empty() && wrong.is_empty() {
            return self.asking_nothing().into();
        }
        if let Some(doubt) = self.phase.doubt() {
            return format!("for every true value. {}", self.mending().doubt(doubt));
        }
        let were = |concepts: &[Id], verdict: &str| {
            let verb = if concepts.len() == 1 { "was" } else { "were" };
            (!concepts.is_empty()).then(|| format!("{} {verb} {verdict}", self.names(concepts)))
        };
        let findings: Vec<String> = [were(&right, "right"), were(&wrong, "wrong")]
            .into_iter()
            .flatten()
            .collect();
        let example = &self.phase.worked.example;
        let mut misled = [right, wrong].concat();
        misled.retain(|&id| example.probed[id] != example.truth[id]);
        let caution = match misled[..] {
            [] => String::new(),
            _ => format!(" But it was misinformed about {}.", self.names(&misled)),
        };
        format!(
            "for true values. {}.{caution}",
            capitalized(&findings.join(", and "))
        )
    }

    fn asking_nothing(self) -> &'static str {
        let phase = self.phase;
        let network = phase.network();
        let root = network.root();
        if network[root]
            .children
            .iter()
            .all(|&child| network[child].is_leaf())
        {
            return "for nothing more, since it has no other concepts.";
        }
        let can_probe = |id: Id| id != root && phase.worked.example.probed[id].is_some();
        if !network.concepts().into_iter().any(can_probe) {
            return "for nothing more, since no concept’s true value is to be had this time.";
        }
        match (self.diagnosis(), phase.is_last()) {
            (DiagnosisKind::Paper, false) => {
                "for the concepts’ true values, but only after a mistake."
            }
            (DiagnosisKind::Paper, true) if self.seemed_right(root) => {
                "for nothing more, since it was right."
            }
            (DiagnosisKind::Unsure, false) => "for a true value wherever it is unsure of a cell.",
            (DiagnosisKind::Unsure, true) => {
                "for nothing more, since it was sure of every cell that it used."
            }
            (DiagnosisKind::Every, false) => "for every concept’s true value.",
            (DiagnosisKind::Paper | DiagnosisKind::Every, true) => "for nothing more this time.",
        }
    }

    fn learning(self) -> String {
        let method = self.variant.method;
        if method.learner.learns_hidden_concepts() {
            let examples = self.examples().many;
            return format!(
                "by adjusting all its concepts together, to fit the {examples} so far."
            );
        }
        let stores = if method.learner == LearnerKind::Counting {
            "counts"
        } else {
            "stores"
        };
        let updated = self.concepts(|state| state == NodeState::Updated);
        let assigns_blame =
            self.diagnosis() == DiagnosisKind::Paper && self.phase.doubt().is_none();
        let cells = counted(updated.len() as u64, "cell", "cells");
        let learnt = match updated[..] {
            [] if self.phase.is_last() => format!("nothing from this {}.", self.examples().one),
            [] if assigns_blame => {
                "a cell, wherever a concept was wrong although its children were right.".into()
            }
            [] => "a cell for each true value that it is told.".into(),
            [only] => {
                let name = self.name(only);
                let value =
                    self.phase.worked.example.probed[only].map(|value| self.value(only, value));
                let value = value.unwrap_or_default();
                let blame = if assigns_blame {
                    " is to blame, and"
                } else {
                    ""
                };
                format!("one cell. {name}{blame} {stores} {value} for this combination.")
            }
            _ if assigns_blame && self.can_name(&updated) => {
                format!(
                    "{cells}. {} are to blame, and each {stores} its true value.",
                    self.names(&updated)
                )
            }
            _ if assigns_blame => format!("{cells}, one in each concept that is to blame."),
            _ => format!("{cells}. Right or wrong, each concept {stores} what it was told."),
        };
        let ends_a_doubt = |event: &&DiagnosisEvent| {
            matches!(event, DiagnosisEvent::Reassured | DiagnosisEvent::GaveUp)
        };
        let ending = self.phase.events().iter().find(ends_a_doubt);
        match ending.and_then(|event| self.mending().event(event)) {
            Some(ending) => format!(
                "{} {ending}",
                if updated.is_empty() {
                    "nothing new.".into()
                } else {
                    format!("{cells}.")
                }
            ),
            None => learnt,
        }
    }

    /// The concepts below the root that a probe has found to be right, or wrong.
    fn probed(self, as_right: bool) -> Vec<Id> {
        let found = |event: &DiagnosisEvent| match *event {
            DiagnosisEvent::Probed { node, right } if right == as_right => Some(node),
            _ => None,
        };
        let probed = self.phase.events().iter().filter_map(found);
        probed
            .filter(|&id| id != self.target.root() && self.phase.has_taken_part(id))
            .collect()
    }

    fn seemed_right(self, id: Id) -> bool {
        self.phase.worked.example.probed[id] == Some(self.phase.worked.answers[id])
    }

    fn concepts(self, is_wanted: impl Fn(NodeState) -> bool) -> Vec<Id> {
        let ids = self.target.ids();
        ids.filter(|&id| self.phase.has_taken_part(id) && is_wanted(self.phase.state(id)))
            .collect()
    }

    fn diagnosis(self) -> DiagnosisKind {
        if self.variant.method.learner.learns_hidden_concepts() {
            return DiagnosisKind::Every;
        }
        self.variant.learning().diagnosis
    }

    fn can_name(self, concepts: &[Id]) -> bool {
        let letters: usize = concepts.iter().map(|&id| self.target[id].name.len()).sum();
        concepts.len() == 1 || (concepts.len() <= MOST_NAMED && letters <= MOST_LETTERS)
    }

    fn names(self, concepts: &[Id]) -> String {
        if !self.can_name(concepts) {
            return format!("{} concepts", grouped(concepts.len() as u64));
        }
        and_list(concepts.iter().map(|&id| self.name(id)).collect())
    }

    fn name(self, id: Id) -> String {
        self.target[id].name.clone()
    }

    fn value(self, id: Id, value: u8) -> String {
        format!("“{}”", self.target[id].values.name(value))
    }
}

impl<'a> Narrator<'a> {
    fn examples(self) -> Examples<'a> {
        Examples::of(self.lab)
    }

    pub fn mending(self) -> Mending<'a> {
        Mending {
            target: self.target,
            examples: self.examples(),
        }
    }
}
