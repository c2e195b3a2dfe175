//! A lab's phrases and names, ready to be looked up.

use std::collections::{HashMap, HashSet};

use super::bundled::worded_like;
use super::grammar::{capitalized, listed};
use crate::occam::{ANY, Lab, Name, Phrase, Term, Texts, Token, Wording, name_key, party_key};
use crate::words::occam::terms::comparison;

/// The heads of this many cases tell what the lab's cases and outcomes are like.
const CASES_LOOKED_AT: usize = 1_000;

/// How one lab is spoken of.
pub struct English {
    /// The phrases as a file has them. They may be those of the bundled domain that the lab copies.
    pub phrases: Texts,
    pub wording: Wording,
    /// The phrases by the first word of their keys.
    entries: HashMap<Name, Vec<Entry>>,
    names: HashMap<String, String>,
    plural: HashSet<String>,
    /// The heads of the lab's cases, the first case's first.
    case_heads: Vec<Name>,
    outcomes: HashSet<Name>,
    pub(super) predicted: Vec<Name>,
}

pub(super) struct Entry {
    pub key: String,
    pub phrase: Phrase,
    pub negative: Option<Vec<Token>>,
}

impl English {
    pub fn of(lab: &Lab) -> Self {
        let worded = worded_like(lab).unwrap_or(lab);
        let wording = worded.wording.clone();
        let names = wording.names.iter();
        Self {
            entries: entries(&worded.phrases, &wording.negatives),
            names: names
                .map(|(key, name)| (name_key(key), name.clone()))
                .collect(),
            plural: wording.plural.iter().cloned().collect(),
            case_heads: case_heads(lab),
            outcomes: outcomes(lab),
            predicted: lab.domain.predict.clone(),
            phrases: worded.phrases.clone(),
            wording,
        }
    }

    /// What the lab calls one of its cases.
    pub fn noun(&self) -> &str {
        match self.wording.noun.trim() {
            "" => "case",
            noun => noun,
        }
    }

    /// "the USSR".
    pub fn party_name(&self, party: &Name) -> String {
        if let Some(spoken) = self.names.get(&party_key(party)) {
            return spoken.clone();
        }
        let word = |word: &str| match word.chars().count() {
            ..=2 => word.to_owned(),
            _ => capitalized(&word.to_lowercase()),
        };
        if is_code(party) {
            return party.to_string();
        }
        let words: Vec<String> = party.split(['-', '_']).map(word).collect();
        words.join(" ")
    }

    /// A head, role or value: "economic health".
    pub fn word(&self, word: &Name) -> String {
        match self.names.get(&**word) {
            Some(spoken) => spoken.clone(),
            None if **word == *ANY => "thing".into(),
            None if is_code(word) => word.to_string(),
            None => word.to_lowercase().replace(['-', '_'], " "),
        }
    }

    /// A filler without its own roles: "hinged", "under 6".
    pub fn value(&self, term: &Term) -> String {
        match term {
            Term::Frame(frame) => self.word(&frame.head),
            Term::Number(number) => number.to_string(),
            Term::Party(party) => self.party_name(party),
            Term::Same(role) => format!("the {}", self.word(role)),
            Term::Variable(_, None) => "anything".into(),
            Term::Variable(_, Some(description)) => self.value(description),
            Term::Bound(sign, bound) => format!("{} {bound}", comparison(*sign)),
            Term::Not(denied) => format!("not {}", self.value(denied)),
            Term::OneOf(values) => {
                let values: Vec<String> = values.iter().map(|value| self.word(value)).collect();
                listed(&values, "or")
            }
        }
    }

    /// The phrases whose keys start with a word.
    pub(super) fn entries(&self, word: &Name) -> &[Entry] {
        self.entries.get(word).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_plural(&self, noun: &str) -> bool {
        self.plural.contains(noun)
    }

    pub(in crate::words::occam) fn is_implied(&self, head: &Name) -> bool {
        **head == *ANY || self.wording.implied.contains(head)
    }

    pub(super) fn is_case_head(&self, head: &Name) -> bool {
        self.case_heads.contains(head)
    }

    pub(super) fn is_outcome(&self, head: &Name) -> bool {
        self.outcomes.contains(head)
    }

    /// What to call the case in a rule that doesn't give its head.
    pub(super) fn noun_for_the_case(&self) -> String {
        match &self.case_heads[..] {
            [head] if self.wording.noun.is_empty() => self.word(head),
            _ => self.noun().into(),
        }
    }
}

/// Whether a name is a label such as `F3` or `P-36`, and no word.
pub(super) fn is_code(name: &str) -> bool {
    name.chars().filter(|c| c.is_alphabetic()).count() <= 1
}

fn entries(phrases: &Texts, negatives: &Texts) -> HashMap<Name, Vec<Entry>> {
    let mut entries: HashMap<Name, Vec<Entry>> = HashMap::new();
    for (key, template) in phrases {
        let Ok(phrase) = Phrase::read(key, template) else {
            continue;
        };
        let negative = negatives.get(key).and_then(|it| Phrase::read(key, it).ok());
        let alike = entries.entry(phrase.key.first_word().clone()).or_default();
        alike.push(Entry {
            key: key.clone(),
            negative: negative.map(|negative| with_its_verb(negative.template)),
            phrase: Phrase {
                template: with_its_verb(phrase.template),
                ..phrase
            },
        });
    }
    entries
}

/// Gives both forms to a plain "is" or "has" that follows the slot which a template starts with.
fn with_its_verb(mut template: Vec<Token>) -> Vec<Token> {
    let [Token::Slot(..), Token::Text(words), ..] = &template[..] else {
        return template;
    };
    for (singular, plural) in [("is", "are"), ("has", "have")] {
        if let Some(rest) = words.strip_prefix(&format!(" {singular} ")) {
            let verb = Token::Verb {
                singular: singular.into(),
                plural: plural.into(),
            };
            let split = [
                Token::Text(" ".into()),
                verb,
                Token::Text(format!(" {rest}")),
            ];
            template.splice(1..2, split);
            break;
        }
    }
    template
}

/// A lab without cases will have them with the heads that its rules ask for and don't conclude.
fn case_heads(lab: &Lab) -> Vec<Name> {
    let performed = lab.cases.iter().filter(|case| case.teaches.is_none());
    let mut heads: Vec<&Name> = performed
        .take(CASES_LOOKED_AT)
        .map(|case| &case.frame.head)
        .collect();
    if heads.is_empty() {
        let concluded: HashSet<&Name> =
            lab.rules.iter().map(|rule| &rule.consequent.head).collect();
        heads.extend(asked_heads(lab).filter(|head| !concluded.contains(head)));
    }
    let mut seen = HashSet::new();
    heads
        .into_iter()
        .filter(|head| seen.insert(*head))
        .cloned()
        .collect()
}

/// The heads that cases end in, and the default.
fn outcomes(lab: &Lab) -> HashSet<Name> {
    let cases = lab.cases.iter().take(CASES_LOOKED_AT);
    let stated = cases.filter_map(|case| lab.domain.outcome(case)?.frame());
    let mut outcomes: HashSet<Name> = stated.map(|frame| frame.head.clone()).collect();
    outcomes.extend(lab.domain.default.clone());
    if lab.cases.is_empty() {
        let asked: HashSet<&Name> = asked_heads(lab).collect();
        let concluded = lab.rules.iter().map(|rule| &rule.consequent.head);
        outcomes.extend(concluded.filter(|head| !asked.contains(head)).cloned());
    }
    outcomes
}

fn asked_heads(lab: &Lab) -> impl Iterator<Item = &Name> {
    let antecedents = lab.rules.iter().flat_map(|rule| &rule.antecedents);
    antecedents.filter_map(Term::frame).map(|frame| &frame.head)
}
