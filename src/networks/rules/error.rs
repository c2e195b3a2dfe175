//! Why rules or a pasted table can't be read. `words` has the sentences.

use crate::networks::{Id, Target};

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    TooLong,
    TooDeep,
    /// Something else stands where the grammar wants this. `found` is None at the end of a line.
    Unexpected {
        expected: Expected,
        found: Option<String>,
    },
    /// A word is no child of this concept.
    NotAChild {
        concept: String,
        word: Unknown,
    },
    /// A word is no value of this node.
    NotAValue {
        node: String,
        word: Unknown,
    },
    /// So many cells are given no value, starting with these.
    Uncovered {
        first: Vec<Combination>,
        count: usize,
        is_rules: bool,
    },
    /// A pasted table has no heading for this child. `heading` is one that may have been meant.
    NoHeading {
        child: String,
        heading: Option<String>,
    },
    /// A grid names neither child, and both have the values that run across its top.
    EitherWayRound {
        children: [String; 2],
    },
    /// A pasted table names the children, but neither this concept nor the values of one of them.
    NoResults {
        concept: String,
    },
    /// A row of a pasted table has no value for this node.
    EmptyCell {
        node: String,
    },
    /// A row of a grid goes on past its last column, with this text.
    ExtraCell(String),
    /// A pasted table gave this cell another value on an earlier line.
    Contradiction {
        cell: Combination,
        line: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// The name of a child of this concept.
    Child(String),
    /// A value of this node.
    Value(String),
    /// The `is` after the name of this child.
    Is(String),
    If,
    Then,
    And,
    ClosingBracket,
    /// `and`, `or`, or the end of the rule.
    More,
}

/// A word that isn't among the names that could stand in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    pub text: String,
    /// The name that it is most like, if it is much like any.
    pub nearest: Option<String>,
    pub names: Vec<String>,
}

/// One cell of a table, by names.
#[derive(Clone, Debug, PartialEq)]
pub struct Combination(pub Vec<Setting>);

/// One child's value.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub child: String,
    pub value: String,
}

impl Combination {
    pub fn new(target: &Target, children: &[Id], values: &[u8]) -> Self {
        let setting = |(&child, &value): (&Id, &u8)| Setting {
            child: target[child].name.clone(),
            value: target[child].values.name(value),
        };
        Self(children.iter().zip(values).map(setting).collect())
    }
}
