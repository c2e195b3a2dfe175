//! Clauses and sentences, in pieces that know which conditions they speak of.

use std::fmt::{self, Display, Formatter};

use super::grammar::capitalized;
use crate::occam::Path;

/// A stretch of a clause.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub text: String,
    /// Whether it is a value, such as "free", which a view may stress.
    pub is_value: bool,
}

/// One statement, such as "the US exports grain", without a capital or a full stop.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clause {
    pub pieces: Vec<Piece>,
    /// The frame or role that it is chiefly about.
    pub path: Path,
    /// Every frame and role that it puts into words.
    pub speaks_of: Vec<Path>,
    /// The key of the lab's phrase that worded it, if one did.
    pub key: Option<String>,
    pub(super) verb: Option<Verb>,
    /// Whether its first piece is the case itself, and the rest reads well without that.
    pub(super) starts_with_the_case: bool,
}

/// The first verb of a clause whose forms are known.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Verb {
    /// Its position among the pieces.
    pub piece: usize,
    /// The form that follows "to".
    pub infinitive: String,
}

impl Clause {
    pub(super) fn about(path: &[usize]) -> Self {
        Self {
            path: path.to_vec(),
            speaks_of: vec![path.to_vec()],
            ..Self::default()
        }
    }

    pub(super) fn push(&mut self, text: impl Into<String>) {
        self.pieces.push(Piece {
            text: text.into(),
            is_value: false,
        });
    }

    pub(super) fn push_verb(&mut self, form: &str, infinitive: &str) {
        self.verb.get_or_insert(Verb {
            piece: self.pieces.len(),
            infinitive: infinitive.into(),
        });
        self.push(form);
    }

    /// Goes on with some joining words, and then all that another clause says.
    pub(super) fn append(&mut self, joint: &str, other: Self) {
        if !joint.is_empty() {
            self.push(joint);
        }
        self.pieces.extend(other.pieces);
        self.speaks_of.extend(other.speaks_of);
    }

    pub fn covers(&self, path: &[usize]) -> bool {
        self.speaks_of.iter().any(|spoken| spoken == path)
    }

    /// This clause with a capital and a full stop.
    pub fn capitalized(&self) -> Self {
        let mut clause = self.clone();
        if let Some(first) = clause.pieces.first_mut() {
            first.text = capitalized(&first.text);
        }
        if !self.to_string().ends_with(['.', '?', '!']) {
            clause.push(".");
        }
        clause
    }

    /// "The US exports grain."
    pub fn sentence(&self) -> String {
        self.capitalized().to_string()
    }

    /// Takes the case off the front, and gives the words for it.
    pub(super) fn take_subject(&mut self) -> String {
        let subject = self.pieces.remove(0).text;
        self.pieces[0].text = self.pieces[0].text.trim_start().to_owned();
        self.starts_with_the_case = false;
        self.verb = None;
        subject
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for piece in &self.pieces {
            f.write_str(&piece.text)?;
        }
        Ok(())
    }
}

/// "If …, then …."
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sentence {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    If,
    Then,
    /// Joining words, with their own spaces.
    Words(String),
    /// The event that the sentence starts from, or what it concludes.
    Main(Clause),
    /// One more condition or feature.
    Phrase(Clause),
}

impl Part {
    pub fn clause(&self) -> Option<&Clause> {
        match self {
            Self::Main(clause) | Self::Phrase(clause) => Some(clause),
            _ => None,
        }
    }
}

impl Sentence {
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.parts.iter().filter_map(Part::clause)
    }

    /// The clauses before "then".
    pub fn conditions(&self) -> impl Iterator<Item = &Clause> {
        let before = self.parts.iter().take_while(|part| **part != Part::Then);
        before.filter_map(Part::clause)
    }

    /// The clauses after "then".
    pub fn conclusions(&self) -> impl Iterator<Item = &Clause> {
        let after = self.parts.iter().skip_while(|part| **part != Part::Then);
        after.filter_map(Part::clause)
    }

    pub fn clause_at(&self, path: &[usize]) -> Option<&Clause> {
        clause_at(self.clauses(), path)
    }
}

/// The clause that is chiefly about a path, or else the first that speaks of it.
pub(super) fn clause_at<'a>(
    clauses: impl IntoIterator<Item = &'a Clause>,
    path: &[usize],
) -> Option<&'a Clause> {
    let covering = clauses.into_iter().filter(|clause| clause.covers(path));
    covering.min_by_key(|clause| clause.path != path)
}

impl Display for Sentence {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for part in &self.parts {
            match part {
                Part::If => f.write_str("If")?,
                Part::Then => f.write_str("then")?,
                Part::Words(words) => f.write_str(words)?,
                Part::Main(clause) | Part::Phrase(clause) => clause.fmt(f)?,
            }
        }
        Ok(())
    }
}
