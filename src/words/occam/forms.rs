//! What the forms call things, why they refuse a field, and what they say an edit has removed.

use std::fmt::{self, Display, Formatter};

use super::terms::phrase;
use super::{joined, questions, revisions};
use crate::occam::{
    Ask, Comparison, Content, Design, FieldError, Generator, Kind, List, Mark, Name, Relation,
    Revision, Role, Sort,
};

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
        Content::Party(party) => party.name.to_lowercase(),
        Content::Case(case) => case.name.clone(),
        Content::Question(asked) => question(asked.ask),
    }
}

/// What stands between a role and its filler.
pub fn sort(sort: Sort) -> &'static str {
    match sort {
        Sort::Value => "is",
        Sort::Party => "is the party",
        Sort::Same => "is the case’s",
        Sort::Variable => "is a participant",
        Sort::OneOf => "is one of",
        Sort::Bound(Comparison::Under) => "is under",
        Sort::Bound(Comparison::AtMost) => "is at most",
        Sort::Bound(Comparison::AtLeast) => "is at least",
        Sort::Bound(Comparison::Over) => "is over",
    }
}

/// What a condition's mark says of it.
pub fn mark(mark: Mark) -> &'static str {
    match mark {
        Mark::Plain => "An ordinary condition",
        Mark::Kept => "Never to be dropped",
        Mark::Fault => "A planted fault",
    }
}

pub const UNFINISHED_PHRASE: &str = "A new phrase needs a word in each of its fields.";

/// How the template for a role is written.
pub fn role_template_hint(role: &Name) -> String {
    let role = role.to_lowercase();
    format!(
        "For example, “{{owner}} {{has|have}} a {{value}} {role}”. Without {{value}}, it words this \
         value alone."
    )
}

/// How the template for a frame with some roles is written.
pub fn frame_template_hint(roles: &[Role]) -> String {
    let slots = roles.iter().map(|role| format!("{{{}}}", role.name));
    match listed(slots.collect()) {
        Some(slots) => format!(
            "It may use {slots}. A noun after a colon, as in {{ACTOR:seller}}, names a participant."
        ),
        None => "For example, “{it} stands up”, where {it} is the case itself.".into(),
    }
}

/// What stands before the members of a kind.
pub fn kind_opening(kind: &Kind) -> String {
    let name = kind.name.to_lowercase();
    if kind.members.is_empty() {
        format!("Nothing counts as “{name}” yet.")
    } else {
        format!("These count as “{name}”:")
    }
}

/// Why some words were not added to a kind.
pub fn already_members(word: &Name, kind: &Name) -> String {
    let word = word.to_lowercase();
    let kind = kind.to_lowercase();
    format!("“{word}” is already a member of “{kind}”, and a word can have only one kind.")
}

impl Display for FieldError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NoWord => f.write_str("This needs a word."),
            Self::NoName => f.write_str("A name can’t be empty."),
            Self::NoParty => {
                f.write_str("There is no party yet. Describe one under “Words and parties”.")
            }
            Self::NotAFormula => f.write_str(
                "A formula joins numbers and the rule’s variables with + - * / and brackets, as in \
                 “volume * (density + 1)”.",
            ),
            Self::NotABound(typed) => write!(f, "A bound is a number, not “{typed}”."),
            Self::NotAWholeNumber(typed) => write!(f, "“{typed}” isn’t a whole number."),
            Self::NotWholeNumbers(typed) => write!(f, "“{typed}” isn’t a list of whole numbers."),
            Self::NoSuchField => f.write_str("That field is no longer there."),
        }
    }
}

/// A remark on the roles that went with an edit to another, if any did.
pub fn removed_roles(roles: &[Role]) -> Option<String> {
    removed_phrases(&in_fields(roles))
}

/// The same for the phrases that spoke of them.
pub fn removed_phrases(phrases: &[String]) -> Option<String> {
    let named = quoted(phrases)?;
    let them = pronoun(phrases.len());
    Some(format!(
        "That also removed {named}. Undo brings {them} back."
    ))
}

/// A remark on the roles that an earlier change of sort removed, if it removed any.
pub fn roles_set_aside(roles: &[Role]) -> Option<String> {
    let named = quoted(&in_fields(roles))?;
    let them = pronoun(roles.len());
    Some(format!(
        "This row has lost {named}. Its earlier sort brings {them} back, and so does Undo, \
         a step at a time."
    ))
}

/// Each role as its fields show it.
fn in_fields(roles: &[Role]) -> Vec<String> {
    let words = |role: &Role| format!("{} {}", role.name.to_lowercase(), phrase(&role.filler));
    roles.iter().map(words).collect()
}

fn quoted(phrases: &[String]) -> Option<String> {
    listed(phrases.iter().map(|phrase| format!("“{phrase}”")).collect())
}

fn pronoun(count: usize) -> &'static str {
    if count == 1 { "it" } else { "them" }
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

/// How the two sides of a constraint are to compare.
pub fn relation(relation: Relation) -> &'static str {
    match relation {
        Relation::Equals => "is",
        Relation::Compares(comparison) => sort(Sort::Bound(comparison)),
    }
}

/// What a rule's formulas can speak of.
pub fn formula_hint(variables: &[&Name]) -> String {
    let names = joined(variables.iter().map(|name| name.to_lowercase()), ", ");
    format!(
        "Use numbers, + - * / and the rule’s variables: {names}. A new word before “is” names the \
         result, for the conclusion to use."
    )
}

pub const NOTHING_TO_CALCULATE_WITH: &str = "The rule has no number to calculate with yet. First \
    add a phrase whose value is a variable, such as a weight that is called “weight”.";

pub const PHRASE_KEPT: &str = "The phrase that you began isn’t added yet. Press + to finish it.";

pub const TEXT_REFUSED: &str =
    "What you typed hasn’t been taken. Mend it, or press Escape to leave it out.";

pub const FINE_POINTS: &str = "The link names how the conclusion follows, such as “result” or \
    “enables”. The class matters only in the experiment, where a rule gets faults by borrowing \
    conditions from others of its class.";
