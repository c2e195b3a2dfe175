//! What a lab says about how it is to be spoken of. None of it changes what is learnt.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::phrase::{Key, MAX_PHRASE, Phrase, PhraseError, Token};
use crate::occam::notation::{Frame, Name, Term};

/// Texts by their keys, as a file has them.
pub type Texts = BTreeMap<String, String>;

/// All that goes with a lab's phrases.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wording {
    /// What one case is called, such as "applicant".
    #[serde(skip_serializing_if = "String::is_empty")]
    pub noun: String,
    /// How each `@PARTY`, head, role or value is spoken.
    #[serde(skip_serializing_if = "Texts::is_empty")]
    pub names: Texts,
    /// The spoken names and nouns that take a plural verb.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plural: Vec<String>,
    /// The heads that go without saying once a phrase has given their filler a noun.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub implied: Vec<Name>,
    /// How to say that a phrase is not so, by that phrase's key.
    #[serde(skip_serializing_if = "Texts::is_empty")]
    pub negatives: Texts,
}

/// The key of a party among the spoken names.
pub fn party_key(party: &Name) -> String {
    format!("@{party}")
}

/// A key of the spoken names as the notation spells it, whatever its letter case.
pub fn name_key(written: &str) -> String {
    match written.trim().strip_prefix('@') {
        Some(party) => party_key(&party.into()),
        None => Name::new(written).to_string(),
    }
}

impl Wording {
    /// Refuses the first phrase or name that can't be used, and gives its key.
    pub(super) fn check<'a>(&'a self, phrases: &'a Texts) -> Result<(), (&'a str, PhraseError)> {
        for (key, template) in phrases.iter().chain(&self.negatives) {
            Phrase::read(key, template).map_err(|error| (&**key, error))?;
        }
        if let Some(key) = self
            .negatives
            .keys()
            .find(|key| !phrases.contains_key(*key))
        {
            return Err((key, PhraseError::NegativeOfNothing));
        }
        for (key, name) in &self.names {
            if name.trim().is_empty() {
                return Err((key, PhraseError::Empty));
            }
            if name.chars().count() > MAX_PHRASE {
                return Err((key, PhraseError::TooLong));
            }
        }
        if self.noun.chars().count() > MAX_PHRASE {
            return Err(("noun", PhraseError::TooLong));
        }
        Ok(())
    }

    /// Sets how a word or `@PARTY` is spoken. No text takes its spoken name away.
    pub fn set_name(&mut self, word: &str, spoken: &str) {
        let key = name_key(word);
        self.names.retain(|other, _| name_key(other) != key);
        if !spoken.trim().is_empty() {
            self.names.insert(key, spoken.trim().into());
        }
    }

    /// Takes the plural nouns from a list with commas between them.
    pub fn set_plural(&mut self, typed: &str) {
        let nouns = typed.split(',').map(str::trim).filter(|it| !it.is_empty());
        self.plural = nouns.map(String::from).collect();
    }

    pub(super) fn follow_renamed_party(&mut self, old: &Name, new: &Name) {
        let old = party_key(old);
        let named = self.names.iter().find(|(key, _)| name_key(key) == old);
        if let Some(spoken) = named.map(|(_, spoken)| spoken.clone()) {
            self.set_name(&old, "");
            self.set_name(&party_key(new), &spoken);
        }
    }

    /// Only what goes with some phrases, and with the words that have these keys.
    pub(super) fn only_for(&self, phrases: &Texts, words: &HashSet<String>) -> Self {
        let mut names = self.names.clone();
        names.retain(|key, _| words.contains(&name_key(key)));
        let mut negatives = self.negatives.clone();
        negatives.retain(|key, _| phrases.contains_key(key));
        let mut implied = self.implied.clone();
        implied.retain(|head| words.contains(&**head));

        let mut nouns: HashSet<String> = names.values().cloned().collect();
        nouns.extend(phrases.iter().flat_map(nouns_in));
        let mut plural = self.plural.clone();
        plural.retain(|noun| {
            let word = Name::new(noun);
            nouns.contains(noun) || words.contains(&*word) || words.contains(&party_key(&word))
        });
        Self {
            noun: self.noun.clone(),
            names,
            plural,
            implied,
            negatives,
        }
    }
}

/// The nouns that a phrase gives to the fillers of its slots.
fn nouns_in((key, template): (&String, &String)) -> Vec<String> {
    let tokens = Phrase::read(key, template).map_or(Vec::new(), |phrase| phrase.template);
    let noun = |token| match token {
        Token::Slot(_, noun) => noun,
        _ => None,
    };
    tokens.into_iter().filter_map(noun).collect()
}

/// The phrases that speak of something in some frames.
pub(super) fn phrases_for(phrases: &Texts, frames: &[&Frame]) -> Texts {
    let mut unused: Vec<(&String, Key)> = Vec::new();
    for (key, template) in phrases {
        unused.extend(Phrase::read(key, template).map(|phrase| (key, phrase.key)));
    }
    for frame in frames {
        unused.retain(|(_, key)| key.fit_frame(frame).is_none());
        frame.visit(&mut Vec::new(), &mut |_, role| {
            let inner = role.filler.frame();
            unused.retain(|(_, key)| {
                key.fit_role(role).is_none() && inner.and_then(|it| key.fit_frame(it)).is_none()
            });
        });
    }
    let mut used = phrases.clone();
    for (key, _) in unused {
        used.remove(key);
    }
    used
}

/// The keys that the heads, roles and values of some frames have among the spoken names.
pub(super) fn words_in(frames: &[&Frame]) -> HashSet<String> {
    let mut words: HashSet<&Name> = HashSet::new();
    for frame in frames {
        words.insert(&frame.head);
        frame.visit(&mut Vec::new(), &mut |_, role| {
            words.insert(&role.name);
            match role.filler.described() {
                Term::Frame(inner) => words.extend([&inner.head]),
                Term::OneOf(values) => words.extend(values),
                _ => {}
            }
        });
    }
    words.into_iter().map(Name::to_string).collect()
}
