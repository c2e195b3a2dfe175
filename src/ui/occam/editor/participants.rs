//! What the fields call a rule's participants. One whose variable is a mere letter goes by the noun
//! that the rule's sentence gives it, so that `?Y` is "goods" in both.

use super::editing::Editing;
use crate::occam::{Content, Name, Sort};

#[derive(Clone)]
pub struct Participants(Vec<Participant>);

#[derive(Clone)]
struct Participant {
    variable: String,
    noun: String,
}

impl Participants {
    /// Those that a field of this sort could name. Only a field for a variable names any.
    pub fn of(editing: &Editing, sort: Sort) -> Self {
        let (Content::Rule(rule), Sort::Variable) = (&editing.content, sort) else {
            return Self(Vec::new());
        };
        let participant = |variable: &Name| Participant {
            variable: variable.to_lowercase(),
            noun: editing.state.english().noun_in_rule(rule, variable),
        };
        Self(rule.variables().iter().map(participant).collect())
    }

    /// What a field shows for a variable. A noun that could mean another is of no use.
    pub fn shown(&self, variable: &str) -> String {
        let variable = variable.to_lowercase();
        let own = self.0.iter().find(|it| it.variable == variable);
        let only_one = own.and_then(|own| self.called(&own.noun));
        only_one.map_or(variable, |it| it.noun.clone())
    }

    /// The variable that some typed words stand for, which may be a new one.
    pub fn variable(&self, typed: String) -> String {
        let words = typed.trim();
        let known = self.called(words.strip_prefix("the ").unwrap_or(words));
        known.map(|it| it.variable.clone()).unwrap_or(typed)
    }

    /// The participant that goes by some words, if exactly one does.
    fn called(&self, words: &str) -> Option<&Participant> {
        let goes_by = |it: &&Participant| {
            it.noun.eq_ignore_ascii_case(words) || it.variable.eq_ignore_ascii_case(words)
        };
        let mut all = self.0.iter().filter(goes_by);
        all.next().filter(|_| all.next().is_none())
    }
}
