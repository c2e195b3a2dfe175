//! What the forms call things, why they refuse a field, and what they say an edit has removed.

use std::fmt::{self, Display, Formatter};

use super::terms::{comparison, phrase};
use super::{joined, questions, revisions};
use crate::occam::{Ask, Content, Design, FieldError, Generator, Kind, List, Revision, Role, Sort};

/// A remark names this many things, and counts the rest.
const MAX_NAMED: usize = 12;

/// What one item of a list is called.
pub fn noun(list: List) -> &'static str {
    match list {
        List::Rules => "rule",
        List::Parties => "party",
        List::Cases => "case",
        List::Questions => "question",
    }
}

/// What an empty list says that it is for.
pub fn introduction(list: List) -> &'static str {
    match list {
        List::Rules => {
            "A rule says what follows when its conditions hold. Together the rules are the theory."
        }
        List::Parties => {
            "A party is someone or something that is described once, and picked in many cases."
        }
        List::Cases => {
            "A case is something that happened: what was known beforehand, and its outcome."
        }
        List::Questions => "A question is put to the memory, once the cases are learnt.",
    }
}

pub fn question(ask: Ask) -> String {
    format!("{}…", questions::opening(ask))
}

/// An item's name. A question has none, and goes by what it asks.
pub fn title(content: &Content) -> String {
    match content {
        Content::Rule(rule) => rule.name.clone(),
        Content::Party(party) => party.name.to_string(),
        Content::Case(case) => case.name.clone(),
        Content::Question(asked) => question(asked.ask),
    }
}

/// What stands between a role and its filler.
pub fn sort(sort: Sort) -> &'static str {
    match sort {
        Sort::Value => "is",
        Sort::Party => "is party",
        Sort::Same => "same as",
        Sort::Variable => "variable",
        Sort::OneOf => "one of",
        Sort::Bound(sign) => comparison(sign),
    }
}

impl Display for FieldError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NoWord => {
                f.write_str("That field needs a word. The × at the end of a row removes it.")
            }
            Self::NoName => f.write_str("A name can’t be empty."),
            Self::NoParty => f.write_str("There is no party yet. Describe one under Parties."),
            Self::NotABound(typed) => write!(f, "A bound is a number, not “{typed}”."),
            Self::NotAWholeNumber(typed) => write!(f, "“{typed}” isn’t a whole number."),
            Self::NotWholeNumbers(typed) => write!(f, "“{typed}” isn’t a list of whole numbers."),
            Self::NoSuchField => f.write_str("That field is no longer there."),
        }
    }
}

/// A remark on the roles that went with an edit to another, if any did.
pub fn removed_roles(roles: &[Role]) -> Option<String> {
    let named = named_roles(roles)?;
    let them = pronoun(roles);
    Some(format!(
        "That also removed {named}. Undo brings {them} back."
    ))
}

/// A remark on the roles that an earlier change of sort removed, if it removed any.
pub fn roles_set_aside(roles: &[Role]) -> Option<String> {
    let named = named_roles(roles)?;
    let them = pronoun(roles);
    Some(format!(
        "This row has lost {named}. Its earlier sort brings {them} back, and so does Undo, \
         a step at a time."
    ))
}

fn named_roles(roles: &[Role]) -> Option<String> {
    let quoted = |role: &Role| format!("“{} {}”", role.name.to_lowercase(), phrase(&role.filler));
    listed(roles.iter().map(quoted).collect())
}

fn pronoun(roles: &[Role]) -> &'static str {
    if roles.len() == 1 { "it" } else { "them" }
}

/// A remark on the members that went with a kind, if it had any.
pub fn removed_kind(kind: &Kind) -> Option<String> {
    let members = kind.members.iter().map(|member| member.to_lowercase());
    let members = listed(members.collect())?;
    let name = kind.name.to_lowercase();
    Some(format!(
        "The kind “{name}” is gone, and with it its list of members: {members}. Undo brings it back."
    ))
}

/// A remark on the settings that went when domains began or ceased to be generated, if any did.
pub fn cleared_settings(before: &Design) -> Option<String> {
    let points = listed(before.examples.iter().map(u32::to_string).collect());
    let cases = if before.examples == [1] {
        "case"
    } else {
        "cases"
    };
    let points = points.map(|points| format!("the tests after {points} {cases}"));
    let shape = before
        .generate
        .filter(|shape| *shape != Generator::default())
        .map(|_| "your settings for the generated domains".to_owned());
    let cleared = listed(points.into_iter().chain(shape).collect())?;
    Some(format!(
        "That also cleared {cleared}. Undo brings them back."
    ))
}

/// A remark on what the written rules lost when they took on these revisions.
pub fn adopted(revisions: &[Revision]) -> String {
    let change = |revision: &Revision| {
        let changes = revisions::changes(revision);
        format!("“{}” ({changes})", revision.before.name)
    };
    let changed = match listed(revisions.iter().map(change).collect()) {
        Some(rules) => format!(" That changed {rules}."),
        None => String::new(),
    };
    format!(
        "The revised rules are now the written ones, and the cases were presented to them \
         afresh.{changed} Undo takes that back."
    )
}

/// "a", "a and b" or "a, b and c", unless there is nothing to list.
fn listed(mut things: Vec<String>) -> Option<String> {
    if things.len() > MAX_NAMED {
        let more = things.len() - MAX_NAMED;
        things.truncate(MAX_NAMED);
        things.push(format!("{more} more"));
    }
    let last = things.pop()?;
    if things.is_empty() {
        return Some(last);
    }
    Some(format!("{} and {last}", joined(things, ", ")))
}
