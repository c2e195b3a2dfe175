//! Text that has been typed but not applied, such as notation that doesn't parse yet. It is saved
//! with the work, and never goes into a link or a file.

use serde::{Deserialize, Serialize};

use super::Lab;
use crate::networks::{self, TargetEdit};
use crate::occam::{self, Edit, Item};

/// What a draft is meant to become. Items go by name, which lasts through reordering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DraftOf {
    /// The outline of the true hierarchy.
    Outline,
    /// The rules or pasted cells that are to make a concept's table.
    Table(String),
    Rule(String),
    Party(String),
    Case(String),
    /// A question has no name. It goes by its notation, and by how many like it come before it.
    Question(String, usize),
    /// A student's answer to the step of a lesson at this place.
    Prediction(usize),
}

impl DraftOf {
    pub fn item(lab: &occam::Lab, item: Item) -> Option<Self> {
        Some(match item {
            Item::Rule(index) => Self::Rule(lab.rules.get(index)?.name.clone()),
            Item::Party(index) => Self::Party(lab.parties.get(index)?.name.to_string()),
            Item::Case(index) => Self::Case(lab.cases.get(index)?.name.clone()),
            Item::Question(index) => {
                let frame = &lab.questions.get(index)?.frame;
                let earlier = lab.questions[..index].iter();
                let alike = earlier.filter(|question| question.frame == *frame);
                Self::Question(frame.to_string(), alike.count())
            }
        })
    }

    fn is_in(&self, lab: &Lab) -> bool {
        match lab {
            _ if matches!(self, Self::Prediction(_)) => true,
            Lab::Networks(lab) => self.is_in_networks(lab),
            Lab::Occam(lab) => self.is_in_occam(lab),
        }
    }

    fn is_in_networks(&self, lab: &networks::Lab) -> bool {
        match self {
            Self::Table(name) => lab.target.find(name).is_some(),
            other => *other == Self::Outline,
        }
    }

    fn is_in_occam(&self, lab: &occam::Lab) -> bool {
        match self {
            Self::Outline | Self::Table(_) | Self::Prediction(_) => false,
            Self::Rule(name) => lab.rules.iter().any(|rule| rule.name == *name),
            Self::Party(name) => lab.parties.iter().any(|party| *party.name == **name),
            Self::Case(name) => lab.cases.iter().any(|case| case.name == *name),
            Self::Question(..) => (0..lab.questions.len())
                .any(|index| Self::item(lab, Item::Question(index)).as_ref() == Some(self)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Draft {
    of: DraftOf,
    text: String,
    /// Whether what it would replace has been changed in some other way since it was typed.
    is_overtaken: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drafts(Vec<Draft>);

impl Drafts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn things(&self) -> impl Iterator<Item = &DraftOf> {
        self.0.iter().map(|draft| &draft.of)
    }

    pub fn get(&self, of: &DraftOf) -> Option<&str> {
        let draft = self.0.iter().find(|draft| draft.of == *of)?;
        Some(&draft.text)
    }

    pub fn is_overtaken(&self, of: &DraftOf) -> bool {
        self.0
            .iter()
            .any(|draft| draft.of == *of && draft.is_overtaken)
    }

    /// An outline replaces the whole hierarchy, and so would undo any later change to it.
    pub(super) fn note_if_overtaken(&mut self, before: &Lab, after: &Lab) {
        if let (Lab::Networks(before), Lab::Networks(after)) = (before, after) {
            for draft in &mut self.0 {
                draft.is_overtaken |= before.target != after.target;
            }
        }
    }

    pub(super) fn set(&mut self, of: DraftOf, text: Option<String>) {
        let is_overtaken = self.is_overtaken(&of);
        self.0.retain(|draft| draft.of != of);
        if let Some(text) = text {
            self.0.push(Draft {
                of,
                text,
                is_overtaken,
            });
        }
    }

    /// Adds later drafts, which replace any for the same things.
    pub(super) fn take_over(&mut self, later: &Self) {
        for draft in &later.0 {
            self.set(draft.of.clone(), Some(draft.text.clone()));
        }
    }

    /// Drops the drafts of items that the lab doesn't have.
    pub(super) fn keep_those_in(&mut self, lab: &Lab) {
        self.0.retain(|draft| draft.of.is_in(lab));
    }

    /// Drops every draft but those of answers to a lesson's steps.
    pub(super) fn keep_only_answers(&mut self) {
        self.0
            .retain(|draft| matches!(draft.of, DraftOf::Prediction(_)));
    }

    /// Drops the drafts of answers to a lesson's first steps, which have since been given.
    pub(super) fn drop_answered(&mut self, steps: usize) {
        self.0
            .retain(|draft| !matches!(draft.of, DraftOf::Prediction(place) if place < steps));
    }

    /// Keeps a draft with its concept when an edit is about to rename that.
    pub(super) fn follow_renamed_node(&mut self, edit: &networks::Edit) {
        let networks::Edit::Target(TargetEdit::Rename { node, name }) = edit else {
            return;
        };
        let old = DraftOf::Table(node.clone());
        for draft in self.0.iter_mut().filter(|draft| draft.of == old) {
            draft.of = DraftOf::Table(name.trim().into());
        }
    }

    /// Keeps a draft with its item when an edit is about to rename that.
    pub(super) fn follow_renaming(&mut self, lab: &occam::Lab, edit: &Edit) {
        let (item, renamed) = match edit {
            Edit::Rule(index, rule) => (Item::Rule(*index), DraftOf::Rule(rule.name.clone())),
            Edit::Party(index, party) => {
                (Item::Party(*index), DraftOf::Party(party.name.to_string()))
            }
            Edit::Case(index, case) => (Item::Case(*index), DraftOf::Case(case.name.clone())),
            _ => return,
        };
        let old = DraftOf::item(lab, item);
        for draft in &mut self.0 {
            if Some(&draft.of) == old.as_ref() {
                draft.of = renamed.clone();
            }
        }
    }
}
