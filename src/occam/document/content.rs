//! A copy of one item of a lab, which a form changes and puts back.

use super::edit::Edit;
use super::item::{Item, List};
use super::lab::{Case, Lab, Party, Question};
use crate::occam::notation::{Frame, Role, Rule, SyntaxError};

/// What an [`Item`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Rule(Rule),
    Party(Party),
    Case(Case),
    Question(Question),
}

impl Lab {
    pub fn content(&self, item: Item) -> Option<Content> {
        match item {
            Item::Rule(index) => self.rules.get(index).cloned().map(Content::Rule),
            Item::Party(index) => self.parties.get(index).cloned().map(Content::Party),
            Item::Case(index) => self.cases.get(index).cloned().map(Content::Case),
            Item::Question(index) => self.questions.get(index).cloned().map(Content::Question),
        }
    }

    /// Where an item of an `earlier` version of this lab is now, if it is still there. It is known
    /// by its name, or else by its place if nothing has been added or taken away.
    pub fn successor(&self, earlier: &Self, item: Item) -> Option<Item> {
        let list = item.list();
        let Some(was) = earlier.content(item) else {
            return self.content(item).map(|_| item);
        };
        let is_it = |other: &Item| match (*other, &was) {
            (Item::Rule(index), Content::Rule(it)) => self.rules[index].name == it.name,
            (Item::Party(index), Content::Party(it)) => self.parties[index].name == it.name,
            (Item::Case(index), Content::Case(it)) => self.cases[index].name == it.name,
            (Item::Question(index), Content::Question(it)) => self.questions[index] == *it,
            _ => false,
        };
        let namesakes = (0..self.count(list))
            .map(|index| list.item(index))
            .filter(is_it);
        let nearest = namesakes.min_by_key(|other| other.index().abs_diff(item.index()));
        nearest.or((self.count(list) == earlier.count(list)).then_some(item))
    }
}

impl Content {
    pub fn list(&self) -> List {
        match self {
            Self::Rule(_) => List::Rules,
            Self::Party(_) => List::Parties,
            Self::Case(_) => List::Cases,
            Self::Question(_) => List::Questions,
        }
    }

    /// The edit that puts this at a position of its list.
    pub fn put_at(self, index: usize) -> Edit {
        match self {
            Self::Rule(rule) => Edit::Rule(index, rule),
            Self::Party(party) => Edit::Party(index, party),
            Self::Case(case) => Edit::Case(index, case),
            Self::Question(question) => Edit::Question(index, question),
        }
    }

    /// What its author says of it in words.
    pub fn about(&self) -> &str {
        match self {
            Self::Rule(Rule { about, .. })
            | Self::Party(Party { about, .. })
            | Self::Case(Case { about, .. })
            | Self::Question(Question { about, .. }) => about,
        }
    }

    /// The frame at a path: one of the item's own, or one that fills a role.
    pub fn frame(&self, path: &[usize]) -> Option<&Frame> {
        let (mut frame, steps) = match self {
            Self::Rule(rule) => (rule.frames().nth(*path.first()?)?, &path[1..]),
            Self::Party(Party { frame, .. })
            | Self::Case(Case { frame, .. })
            | Self::Question(Question { frame, .. }) => (frame, path),
        };
        for &step in steps {
            frame = frame.roles.get(step)?.filler.frame()?;
        }
        Some(frame)
    }

    pub(super) fn frame_mut(&mut self, path: &[usize]) -> Option<&mut Frame> {
        let (frame, steps) = match self {
            Self::Rule(rule) => (rule.frames_mut().nth(*path.first()?)?, &path[1..]),
            Self::Party(Party { frame, .. })
            | Self::Case(Case { frame, .. })
            | Self::Question(Question { frame, .. }) => (frame, path),
        };
        if steps.is_empty() {
            return Some(frame);
        }
        frame.at_mut(steps)?.filler.frame_mut()
    }

    pub fn role(&self, path: &[usize]) -> Option<&Role> {
        let (&last, above) = path.split_last()?;
        self.frame(above)?.roles.get(last)
    }

    pub(super) fn role_mut(&mut self, path: &[usize]) -> Option<&mut Role> {
        let (&last, above) = path.split_last()?;
        self.frame_mut(above)?.roles.get_mut(last)
    }

    /// Its frames, as the paper lays them out.
    pub fn notation(&self) -> String {
        match self {
            Self::Rule(rule) => format!("{rule:#}"),
            Self::Party(Party { frame, .. })
            | Self::Case(Case { frame, .. })
            | Self::Question(Question { frame, .. }) => format!("{frame:#}"),
        }
    }

    /// This item with its frames read from `text`.
    pub fn with_notation(&self, text: &str) -> Result<Self, SyntaxError> {
        let mut content = self.clone();
        match &mut content {
            Self::Rule(rule) => *rule = rule.with_notation(text)?,
            Self::Party(Party { frame, .. })
            | Self::Case(Case { frame, .. })
            | Self::Question(Question { frame, .. }) => *frame = text.parse()?,
        }
        Ok(content)
    }
}
