//! What an edit did besides what was asked of it.

use crate::networks::{Fault, LearnerKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    TablesLost {
        nodes: Vec<String>,
    },
    /// A table depended on a child that has gone. The entries for one of its values were kept.
    ChildLost {
        node: String,
        child: String,
        kept: String,
        entries: usize,
    },
    /// A table had entries for values that a child no longer has.
    EntriesLost {
        node: String,
        child: String,
        values: Vec<String>,
        entries: usize,
    },
    /// A table needed entries for a child's new values.
    EntriesAdded {
        node: String,
        child: String,
        values: Vec<String>,
    },
    /// A table's entries held a value that the node no longer has.
    EntriesReplaced {
        node: String,
        old: String,
        new: String,
        entries: usize,
    },
    /// The edit could be read in several ways, and was read as giving a value a new name.
    ValueRenamed {
        node: String,
        old: String,
        new: String,
    },
    /// A new outline was read as giving a node a new name.
    NodeRenamed {
        old: String,
        new: String,
    },
    /// A variant has changed, and so has lost this name.
    NameOutdated(String),
    FaultsDropped {
        variant: String,
        faults: Vec<Fault>,
    },
    /// Faults are no longer listed, since the variant's drawing shows what they did.
    FaultsDrawn {
        variant: String,
        faults: Vec<Fault>,
    },
    LeftDrawing {
        variant: String,
        nodes: Vec<String>,
    },
    /// Concepts of a drawing have become inputs, which can't have children.
    BecameInputs {
        variant: String,
        nodes: Vec<String>,
    },
    /// A variant's faults have cancelled out, and so have gone.
    TrueAgain,
    /// A file now has a concept that can't be probed, so the variants have been given this learner.
    LearnerChosen(LearnerKind),
    /// The soft tables over a file have grown too large, and given way to neural nodes.
    TablesTooLarge,
    VariantDeleted {
        variant: String,
        drawn: bool,
        faults: Vec<Fault>,
    },
}

impl Remark {
    /// Whether it tells of something that the user had made, and that has now gone.
    pub fn is_loss(&self) -> bool {
        !matches!(
            self,
            Self::EntriesAdded { .. }
                | Self::ValueRenamed { .. }
                | Self::NodeRenamed { .. }
                | Self::NameOutdated(_)
                | Self::TrueAgain
                | Self::LearnerChosen(_)
                | Self::TablesTooLarge
        )
    }
}
