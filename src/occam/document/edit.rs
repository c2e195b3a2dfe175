//! Every change that a user can make to a lab.

use std::collections::HashSet;

use super::design::Design;
use super::error::LabError;
use super::item::Item;
use super::lab::{Case, Domain, Kind, Lab, Party, Question};
use super::repair::Repair;
use super::wording::{Texts, Wording};
use crate::curves::unused_name;
use crate::occam::notation::{Frame, Name, Rule, Term};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Replaces the rule at a position. One past the last adds it, under another name if its own
    /// is taken. Foundational examples follow a change of name.
    Rule(usize, Rule),
    /// The same for a party. Every `@NAME` follows a change of name.
    Party(usize, Party),
    Case(usize, Case),
    Question(usize, Question),
    /// Puts a copy right after the item.
    Duplicate(Item),
    /// Moves the item to another position.
    Move(Item, usize),
    /// A party that is still in use can't be deleted.
    Delete(Item),
    Domain(Domain),
    Kinds(Vec<Kind>),
    /// The phrases, and all that goes with them.
    Wording(Texts, Wording),
    Repair(Repair),
    Support(u32),
    Experiment(Option<Design>),
    /// Takes the theory that a walk-through has revised as the written one.
    Adopt(Vec<Rule>),
}

/// Why an edit was refused.
#[derive(Clone, Debug, PartialEq)]
pub enum EditError {
    NoSuchItem,
    /// Without the item to be deleted, the lab would have this error.
    StillInUse(LabError),
    Invalid(LabError),
}

/// Added to the name of a file whose cases have been changed since their import.
const EDITED: &str = " (edited)";

impl Lab {
    /// Makes an edit, or says why not and changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<(), EditError> {
        let refusal = match edit {
            Edit::Delete(_) => EditError::StillInUse,
            _ => EditError::Invalid,
        };
        let mut edited = self.clone();
        edited.change(edit)?;
        edited.check().map_err(refusal)?;

        let was_as_imported = !self.source.is_empty() && !self.source.ends_with(EDITED);
        if was_as_imported && edited.cases != self.cases {
            edited.source += EDITED;
        }
        *self = edited;
        Ok(())
    }

    fn change(&mut self, edit: Edit) -> Result<(), EditError> {
        match edit {
            Edit::Rule(index, rule) => self.put_rule(index, rule)?,
            Edit::Party(index, party) => self.put_party(index, party)?,
            Edit::Case(index, case) => _ = put(&mut self.cases, index, case)?,
            Edit::Question(index, question) => _ = put(&mut self.questions, index, question)?,
            Edit::Duplicate(item) => self.rearrange(item, Rearrangement::Duplicate)?,
            Edit::Move(item, to) => self.rearrange(item, Rearrangement::MoveTo(to))?,
            Edit::Delete(item) => self.rearrange(item, Rearrangement::Delete)?,
            Edit::Domain(domain) => self.domain = domain,
            Edit::Kinds(kinds) => self.kinds = kinds,
            Edit::Wording(phrases, wording) => {
                self.phrases = phrases;
                self.wording = wording;
            }
            Edit::Repair(repair) => self.repair = repair,
            Edit::Support(cases) => self.support = (cases != 1).then_some(cases),
            Edit::Experiment(design) => self.experiment = design,
            Edit::Adopt(rules) => self.rules = rules,
        }
        Ok(())
    }

    fn put_rule(&mut self, index: usize, rule: Rule) -> Result<(), EditError> {
        let Some(old) = put(&mut self.rules, index, rule)? else {
            return Ok(());
        };
        for case in &mut self.cases {
            if case.teaches.as_ref() == Some(&old.name) {
                case.teaches = Some(self.rules[index].name.clone());
            }
        }
        Ok(())
    }

    fn put_party(&mut self, index: usize, party: Party) -> Result<(), EditError> {
        let name = party.name.clone();
        let Some(old) = put(&mut self.parties, index, party)? else {
            return Ok(());
        };
        if old.name == name {
            return Ok(());
        }
        self.wording.follow_renamed_party(&old.name, &name);
        for frame in self.frames_mut() {
            frame.visit_mut(&mut |role| {
                if let Term::Party(named) = role.filler.described_mut()
                    && *named == old.name
                {
                    *named = name.clone();
                }
            });
        }
        Ok(())
    }

    fn frames_mut(&mut self) -> impl Iterator<Item = &mut Frame> {
        let rules = self.rules.iter_mut().flat_map(Rule::frames_mut);
        let parties = self.parties.iter_mut().map(|party| &mut party.frame);
        let cases = self.cases.iter_mut().map(|case| &mut case.frame);
        let questions = self
            .questions
            .iter_mut()
            .map(|question| &mut question.frame);
        rules.chain(parties).chain(cases).chain(questions)
    }

    fn rearrange(&mut self, item: Item, how: Rearrangement) -> Result<(), EditError> {
        match item {
            Item::Rule(index) => how.apply(&mut self.rules, index),
            Item::Party(index) => how.apply(&mut self.parties, index),
            Item::Case(index) => how.apply(&mut self.cases, index),
            Item::Question(index) => how.apply(&mut self.questions, index),
        }
    }
}

/// An item of one of the lab's lists.
trait Listed: Clone {
    /// Numbers its name, if one of the others has that already.
    fn set_apart_from(&mut self, others: &[Self]);
}

fn unused_among<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: HashSet<&str> = taken.collect();
    unused_name(name, &|name| taken.contains(name))
}

impl Listed for Rule {
    fn set_apart_from(&mut self, others: &[Self]) {
        self.name = unused_among(&self.name, others.iter().map(|rule| &*rule.name));
    }
}

impl Listed for Case {
    fn set_apart_from(&mut self, others: &[Self]) {
        self.name = unused_among(&self.name, others.iter().map(|case| &*case.name));
    }
}

impl Listed for Party {
    fn set_apart_from(&mut self, others: &[Self]) {
        let taken: HashSet<&Name> = others.iter().map(|party| &party.name).collect();
        self.name = unused_name(&self.name, &|name| taken.contains(&Name::new(name))).into();
    }
}

impl Listed for Question {
    /// Questions have no names.
    fn set_apart_from(&mut self, _: &[Self]) {}
}

/// Puts `item` at `index`, and gives the item that it replaced, if any.
fn put<T: Listed>(list: &mut Vec<T>, index: usize, mut item: T) -> Result<Option<T>, EditError> {
    if index == list.len() {
        item.set_apart_from(list);
        list.push(item);
        return Ok(None);
    }
    let place = list.get_mut(index).ok_or(EditError::NoSuchItem)?;
    Ok(Some(std::mem::replace(place, item)))
}

/// An edit that works alike on every list.
#[derive(Clone, Copy)]
enum Rearrangement {
    Duplicate,
    MoveTo(usize),
    Delete,
}

impl Rearrangement {
    fn apply<T: Listed>(self, list: &mut Vec<T>, index: usize) -> Result<(), EditError> {
        if index >= list.len() {
            return Err(EditError::NoSuchItem);
        }
        match self {
            Self::Duplicate => {
                let mut copy = list[index].clone();
                copy.set_apart_from(list);
                list.insert(index + 1, copy);
            }
            Self::MoveTo(position) => {
                let item = list.remove(index);
                list.insert(position.min(list.len()), item);
            }
            Self::Delete => _ = list.remove(index),
        }
        Ok(())
    }
}
