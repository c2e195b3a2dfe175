//! What a new item starts as. Each takes after what the lab already has.

use super::content::Content;
use super::lab::{Ask, Case, IF, Lab, Party, Question};
use crate::occam::notation::{Frame, Name, Rule, Term};

impl Lab {
    pub fn new_rule(&self, name: &str) -> Content {
        let antecedent = Frame::new(self.case_head());
        Content::Rule(Rule::new(name, antecedent, Frame::new("YES")))
    }

    pub fn new_party(&self, name: &str) -> Content {
        let head = self.parties.first().map(|party| party.frame.head.clone());
        Content::Party(Party {
            name: name.into(),
            about: String::new(),
            frame: Frame::new(head.unwrap_or_else(|| "PARTY".into())),
        })
    }

    pub fn new_case(&self, name: &str) -> Content {
        Content::Case(Case::new(name, self.typical_case()))
    }

    /// A case as an example that teaches a rule: what was known, and then how it ended.
    pub fn as_foundational(&self, case: &Case, teaches: &str) -> Content {
        let mut known = case.frame.clone();
        known
            .roles
            .retain(|role| !self.domain.predict.contains(&role.name));
        let outcome = self.domain.outcome(case).cloned();
        let mut frame = Frame::new("EXAMPLE")
            .with(IF, Term::Frame(known))
            .with("RESULT", outcome.unwrap_or_else(|| Term::symbol("YES")));
        // The roles that `=ROLE` referred to are no longer those of the case itself.
        frame.visit_mut(&mut |role| {
            if let Term::Same(name) = &role.filler
                && let Some(filler) = case.frame.get(name)
            {
                role.filler = filler.clone();
            }
        });
        Content::Case(Case {
            teaches: Some(teaches.into()),
            frame,
            ..case.clone()
        })
    }

    pub fn new_question(&self, ask: Ask) -> Content {
        let mut frame = self.typical_case();
        if ask == Ask::WhatIf {
            let predicted = &self.domain.predict;
            frame.roles.retain(|role| !predicted.contains(&role.name));
        } else if let Some(rule) = self.rules.last() {
            frame = Frame::new(rule.consequent.head.clone());
        }
        Content::Question(Question {
            ask,
            about: String::new(),
            frame,
        })
    }

    /// The head that the lab's cases have, or that its rules expect of them.
    fn case_head(&self) -> Name {
        let first_case = self.cases.iter().find(|case| case.teaches.is_none());
        let stated = first_case.map(|case| &case.frame);
        let frame = stated.or_else(|| self.rules.first()?.frames().next());
        frame.map_or("CASE".into(), |frame| frame.head.clone())
    }

    /// The frame of the last case, or else the least frame that has an outcome.
    fn typical_case(&self) -> Frame {
        if let Some(last) = self.cases.iter().rfind(|case| case.teaches.is_none()) {
            return last.frame.clone();
        }
        let concluded = self.rules.last().map(|rule| rule.consequent.head.clone());
        let outcome = Term::symbol(concluded.unwrap_or_else(|| "YES".into()));
        let frame = Frame::new(self.case_head());
        match self.domain.predict.last() {
            Some(role) => frame.with(role.clone(), outcome),
            None => frame,
        }
    }
}
