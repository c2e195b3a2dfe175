//! The templates for what no phrase of the lab speaks of.

use super::grammar::{is_preposition, looks_plural};
use crate::occam::{Frame, Slot, Term, Token};

/// In the paper's frames, this role says what sort of act or state the head is.
const TYPE: &str = "TYPE";

fn text(words: impl Into<String>) -> Token {
    Token::Text(words.into())
}

fn slot(slot: Slot) -> Token {
    Token::Slot(slot, None)
}

fn verb(singular: &str, plural: &str) -> Token {
    Token::Verb {
        singular: singular.into(),
        plural: plural.into(),
    }
}

/// "{owner}’s colour is {value}", or what suits the role's word better.
pub fn role(role: &str) -> Vec<Token> {
    let (before_verb, after_verb) = match role {
        "is" => (" ".into(), " ".into()),
        _ if is_preposition(role) => (" ".into(), format!(" {role} ")),
        _ => (format!("’s {role} "), " ".into()),
    };
    let is = verb(if looks_plural(role) { "are" } else { "is" }, "are");
    vec![
        slot(Slot::Owner),
        text(before_verb),
        is,
        text(after_verb),
        slot(Slot::Value),
    ]
}

/// "{owner} has {value}", for a filler that is called by its role's word.
pub fn has() -> Vec<Token> {
    let has = verb("has", "have");
    vec![
        slot(Slot::Owner),
        text(" "),
        has,
        text(" "),
        slot(Slot::Value),
    ]
}

/// "{owner} has the feature “wings”", if the filler is a yes or a no.
pub fn yes_or_no(role: &str, filler: &Term) -> Option<Vec<Token>> {
    let Term::Frame(Frame { head, roles }) = filler else {
        return None;
    };
    let has = match &**head {
        "YES" | "TRUE" if roles.is_empty() => verb("has", "have"),
        "NO" | "FALSE" if roles.is_empty() => verb("lacks", "lack"),
        _ => return None,
    };
    let feature = text(format!(" the feature “{role}”"));
    Some(vec![slot(Slot::Owner), text(" "), has, feature])
}

/// "{owner}’s outcome is “{value}”". The quotes let any word stand there, even a verb.
pub fn outcome(role: &str, filler: &Term) -> Option<Vec<Token>> {
    (role == "outcome" && filler.frame().is_some()).then(|| {
        vec![
            slot(Slot::Owner),
            text("’s outcome "),
            verb("is", "are"),
            text(" “"),
            slot(Slot::Value),
            text("”"),
        ]
    })
}

/// For a role whose filler is a clause of its own.
pub fn event(role: &str, is_predicted: bool) -> Vec<Token> {
    match role {
        _ if is_predicted => vec![slot(Slot::Value)],
        "if" => vec![text("first, "), slot(Slot::Value)],
        _ => vec![text(format!("the {role} is that ")), slot(Slot::Value)],
    }
}

/// The position of the role that gives a frame's type in one word, if it has one.
pub fn type_of(frame: &Frame) -> Option<usize> {
    frame.roles.iter().position(|role| {
        *role.name == *TYPE && matches!(&role.filler, Term::Frame(it) if it.roles.is_empty())
    })
}
