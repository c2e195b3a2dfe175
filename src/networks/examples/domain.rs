//! Where examples come from: the paper's synthetic domain, in which a fixed network labels random
//! observations, or else the rows of a file.

use std::sync::Arc;

use super::{Purpose, Space, cell_number};
use crate::curves::{Key, fingerprint};
use crate::networks::data::Rows;
use crate::networks::{Error, Id, Lab, Target};

/// What all the trials of a lab have in common.
#[derive(Debug)]
pub struct Domain {
    pub target: Target,
    pub rows: Option<Rows>,
    /// The space of each node's true children.
    pub(super) spaces: Vec<Space>,
}

impl Domain {
    pub fn new(lab: &Lab) -> Result<Arc<Self>, Error> {
        let target = Target::new(lab)?;
        let rows = match &lab.data {
            Some(data) => Some(Rows::new(data, &target, lab.examples)?),
            None => None,
        };
        let space = |id| Space::new(&target, &target[id].children, lab.examples);
        let spaces = target.ids().map(space).collect();
        Ok(Arc::new(Self {
            target,
            rows,
            spaces,
        }))
    }

    /// A fingerprint of all that decides each trial's examples.
    pub fn key(&self) -> u64 {
        let nodes = self.target.ids().map(|id| &self.target[id]);
        let nodes: Vec<_> = nodes
            .map(|node| (node.key, node.values.count(), &node.children, &node.table))
            .collect();
        let rows = self.rows.as_ref().map(|rows| rows.key);
        fingerprint(&(self.target.seed, nodes, rows))
    }

    /// A concept's true value by cell number: from its written table, or else the trial's random one.
    pub fn table(&self, trial: Key, id: Id) -> impl Fn(u64) -> u8 {
        let random = Purpose::TargetContent.content(trial, &self.target, id);
        let written = self.target[id].table.as_deref();
        move |cell| match written {
            Some(table) => table[cell as usize],
            None => random.at(cell),
        }
    }

    /// A concept's true value as a function of its true children's values.
    pub fn function(&self, trial: Key, id: Id) -> impl Fn(&[u8]) -> u8 {
        let table = self.table(trial, id);
        let sizes = self.target.sizes(&self.target[id].children);
        move |values| table(cell_number(&sizes, values))
    }
}
