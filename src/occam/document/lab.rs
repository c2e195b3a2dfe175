//! The document that a user edits and saves. `docs/occam-format.md` describes each key.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::design::Design;
use super::drawing::Shape;
use super::is_default;
use super::repair::Repair;
use super::wording::{Texts, Wording, party_key, phrases_for, words_in};
use crate::occam::notation::{Frame, Name, Rule, Term};

/// A domain theory, its cases, and what to do with them. The default is an empty lab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lab {
    #[serde(skip_serializing_if = "is_default")]
    pub domain: Domain,
    /// Templates for sentences, each under a key that says which frames or roles it speaks of.
    #[serde(skip_serializing_if = "Texts::is_empty")]
    pub phrases: Texts,
    #[serde(skip_serializing_if = "is_default")]
    pub wording: Wording,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<Kind>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parties: Vec<Party>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Case>,
    /// The file that the cases were imported from, if any. Results name it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
    /// The repair that the walk-through and the trace use.
    #[serde(skip_serializing_if = "is_default")]
    pub repair: Repair,
    /// How many cases must call for a change before the reviser makes it. One, if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub support: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub experiment: Option<Design>,
}

/// Which roles of a case are to be predicted. All the others are known beforehand.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Domain {
    /// The last is the outcome. An explanation must agree with the others on its way there.
    pub predict: Vec<Name>,
    /// The outcome that holds when nothing else is predicted. Cases that have it are negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Name>,
}

impl Default for Domain {
    fn default() -> Self {
        Self {
            predict: vec!["RESPONSE".into(), "OUTCOME".into()],
            default: None,
        }
    }
}

impl Domain {
    /// Whether a case has an outcome, which an `=ROLE` that refers to nothing is not.
    pub(crate) fn is_decided(&self, case: &Case) -> bool {
        let is_outcome = |name| Some(name) == self.predict.last();
        let mut outcomes = case
            .frame
            .roles
            .iter()
            .filter(|role| is_outcome(&role.name));
        outcomes.any(|outcome| match &outcome.filler {
            Term::Same(role) => case.fills(role),
            _ => true,
        })
    }

    /// The outcome that a case states.
    pub fn outcome<'a>(&self, case: &'a Case) -> Option<&'a Term> {
        case.frame.get(self.predict.last()?)
    }
}

/// One level of the is-a hierarchy: a condition that asks for `name` takes any of `members`.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub name: Name,
    pub members: Vec<Name>,
}

/// Someone or something described once, and named in cases as `@NAME`.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: Name,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    pub frame: Frame,
}

/// A training example: a performance example, or a foundational one if it `teaches` a rule.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// Tested on and never learnt from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held_back: bool,
    /// The name of the rule that this example makes or generalizes. The frame's `IF` role holds
    /// what came first, and its one other role, named for the link, holds what followed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teaches: Option<String>,
    pub frame: Frame,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawing: Vec<Shape>,
}

/// The role of a foundational example that holds its antecedents.
pub const IF: &str = "IF";

impl Case {
    pub fn new(name: &str, frame: Frame) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            held_back: false,
            teaches: None,
            frame,
            drawing: Vec::new(),
        }
    }

    /// Whether a role has a filler of its own, which `=ROLE` can refer to.
    pub(super) fn fills(&self, role: &Name) -> bool {
        !matches!(self.frame.get(role), None | Some(Term::Same(_)))
    }
}

/// A question to put to the memory once the cases are learnt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub ask: Ask,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    pub frame: Frame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    WhatIf,
    WhatCouldCause,
}

impl Lab {
    /// This lab's cases under another's theory: its rules and the kinds that they speak of.
    pub fn with_rules_of(&self, student: &Self) -> Self {
        Self {
            rules: student.rules.clone(),
            kinds: student.kinds.clone(),
            ..self.clone()
        }
    }

    /// This lab with those of another's phrases and names that speak of something in it. The rest
    /// would tell of whatever the other has and this one lacks.
    pub fn with_wording_of(self, other: &Self) -> Self {
        if other.phrases.is_empty() && is_default(&other.wording) {
            return self;
        }
        let default = self.domain.default.iter().cloned().map(Frame::new);
        let default: Vec<Frame> = default.collect();
        let frames: Vec<&Frame> = self.frames().chain(&default).collect();
        let phrases = phrases_for(&other.phrases, &frames);

        let mut words = words_in(&frames);
        words.extend(self.parties.iter().map(|party| party_key(&party.name)));
        words.extend(self.domain.predict.iter().map(Name::to_string));
        for kind in &self.kinds {
            words.extend(kind.members.iter().chain([&kind.name]).map(Name::to_string));
        }
        Self {
            wording: other.wording.only_for(&phrases, &words),
            phrases,
            ..self
        }
    }

    /// The outermost frames of all its rules, parties, cases and questions.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        let rules = self.rules.iter().flat_map(Rule::frames);
        let parties = self.parties.iter().map(|party| &party.frame);
        let cases = self.cases.iter().map(|case| &case.frame);
        let questions = self.questions.iter().map(|question| &question.frame);
        rules.chain(parties).chain(cases).chain(questions)
    }

    /// Sets the number of trials, if the lab has an experiment.
    pub fn set_trials(&mut self, trials: u32) {
        if let Some(design) = &mut self.experiment {
            design.trials = trials;
        }
    }

    /// The is-a hierarchy, to be read upwards.
    pub(super) fn kind_of_each_member(&self) -> HashMap<&Name, &Name> {
        let mut kind_of = HashMap::new();
        for kind in &self.kinds {
            kind_of.extend(kind.members.iter().map(|member| (member, &kind.name)));
        }
        kind_of
    }
}
