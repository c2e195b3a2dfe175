//! The words that a lab already uses, for forms to offer.

use std::collections::HashMap;

use super::lab::Lab;
use crate::occam::notation::{Frame, Name, Rule, Term};

/// Each list is in the order of first use.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vocabulary {
    /// The heads of cases, parties, antecedents and consequents, and of any frame that has roles.
    pub heads: Vec<Name>,
    pub roles: Vec<Name>,
    pub links: Vec<Name>,
    pub parties: Vec<Name>,
    /// The roles of cases: what `=ROLE` can refer to.
    pub case_roles: Vec<Name>,
    roles_of: HashMap<Name, Vec<Name>>,
    values_of: HashMap<Name, Vec<Name>>,
    values_in: HashMap<(Name, Name), Vec<Name>>,
    parties_in: HashMap<Name, Vec<Name>>,
    head_of: HashMap<Name, Name>,
}

/// No list grows past what a person could pick from.
const MAX_WORDS: usize = 300;

/// Of a long list of cases, only so many are read.
const MAX_CASES_READ: usize = 1_000;

/// Adds a word to a list, if it is new and there is room.
fn note(words: &mut Vec<Name>, word: &Name) {
    if words.len() < MAX_WORDS && !words.contains(word) {
        words.push(word.clone());
    }
}

impl Vocabulary {
    /// The roles seen in frames with this head.
    pub fn roles_of(&self, head: &Name) -> &[Name] {
        self.roles_of.get(head).map_or(&[], Vec::as_slice)
    }

    /// The roles to offer in a frame with this head: its own, or all if it has fewer than two.
    pub fn roles_to_offer(&self, head: &Name) -> &[Name] {
        match self.roles_of(head) {
            [] | [_] => &self.roles,
            own => own,
        }
    }

    /// The symbols and heads seen in this role, and the kinds above them.
    pub fn values_of(&self, role: &Name) -> &[Name] {
        self.values_of.get(role).map_or(&[], Vec::as_slice)
    }

    /// Those of them that the role has had in frames with this head.
    pub fn values_in(&self, head: &Name, role: &Name) -> &[Name] {
        let values = self.values_in.get(&(head.clone(), role.clone()));
        values.map_or(&[], Vec::as_slice)
    }

    /// The parties seen in this role.
    pub fn parties_in(&self, role: &Name) -> &[Name] {
        self.parties_in.get(role).map_or(&[], Vec::as_slice)
    }

    pub fn head_of(&self, party: &Name) -> Option<&Name> {
        self.head_of.get(party)
    }

    fn read(&mut self, frame: &Frame) {
        note(&mut self.heads, &frame.head);
        for role in &frame.roles {
            note(&mut self.roles, &role.name);
            let roles = self.roles_of.entry(frame.head.clone()).or_default();
            note(roles, &role.name);
            let values = self.values_of.entry(role.name.clone()).or_default();
            match role.filler.described() {
                Term::OneOf(names) => {
                    for name in names {
                        note(values, name);
                    }
                }
                Term::Frame(filler) => {
                    note(values, &filler.head);
                    let place = (frame.head.clone(), role.name.clone());
                    note(self.values_in.entry(place).or_default(), &filler.head);
                    if !filler.roles.is_empty() {
                        self.read(filler);
                    }
                }
                Term::Party(party) => {
                    note(self.parties_in.entry(role.name.clone()).or_default(), party)
                }
                _ => {}
            }
        }
    }
}

impl Lab {
    pub fn vocabulary(&self) -> Vocabulary {
        let mut words = Vocabulary::default();
        for case in self.cases.iter().take(MAX_CASES_READ) {
            words.read(&case.frame);
            if case.teaches.is_none() {
                for role in &case.frame.roles {
                    note(&mut words.case_roles, &role.name);
                }
            }
        }
        for party in &self.parties {
            words.read(&party.frame);
            words.parties.push(party.name.clone());
            words
                .head_of
                .insert(party.name.clone(), party.frame.head.clone());
        }
        for rule in &self.rules {
            for frame in rule.frames() {
                words.read(frame);
            }
            note(&mut words.links, &rule.link);
        }
        for role in &self.domain.predict {
            note(&mut words.roles, role);
        }
        let kind_of = self.kind_of_each_member();
        for values in words.values_of.values_mut() {
            add_kinds(values, &kind_of);
        }
        words
    }
}

/// Adds the kind of each value to the list, and then the kinds of those kinds.
fn add_kinds(values: &mut Vec<Name>, kind_of: &HashMap<&Name, &Name>) {
    let mut next = 0;
    while let Some(value) = values.get(next) {
        if let Some(&kind) = kind_of.get(value) {
            note(values, kind);
        }
        next += 1;
    }
}

impl Rule {
    /// The variables that the rule uses.
    pub fn variables(&self) -> Vec<Name> {
        let mut names = Vec::new();
        let mut read = |term: &Term| {
            if let Term::Variable(name, _) = term {
                note(&mut names, name);
            }
        };
        for antecedent in &self.antecedents {
            read(antecedent);
        }
        self.visit(&mut |_, role| read(&role.filler));
        names
    }
}
