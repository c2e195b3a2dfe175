//! Adds nodes to the target, and changes its wires. These leave the tables to be carried over.

use std::collections::HashSet;

use super::NodeName;
use super::parts::Parts;
use crate::networks::{EditError, Error, Lab, Node, Target, TargetError, Values};

/// How many values a concept has at first, when it is made to sum up other nodes.
const VALUES_OF_A_GROUP: usize = 4;

/// Which of a node's wires an edit takes away.
#[derive(Clone, Copy)]
pub enum OldWires<'a> {
    None,
    To(&'a str),
    All,
}

impl OldWires<'_> {
    fn include(self, parent: &str) -> bool {
        match self {
            Self::None => false,
            Self::To(name) => name == parent,
            Self::All => true,
        }
    }
}

impl Lab {
    /// Adds an input under a node, and returns its name.
    pub(super) fn add_child(&mut self, parent: &str) -> Result<String, Error> {
        let name = self.unused_node_name(NodeName::Node);
        let parent = self.node(parent)?;
        let values = Values::Counted(parent.values.count());
        parent.children.push(Node::new(&name, values));
        Ok(name)
    }

    /// Adds a concept under a node. To be a concept, it needs an input of its own.
    pub(super) fn add_concept(&mut self, parent: &str) -> Result<(), Error> {
        let concept = self.add_child(parent)?;
        self.add_child(&concept).map(drop)
    }

    /// Adds a concept under a node, and moves some of that node's children under it.
    pub(super) fn insert_concept(
        &mut self,
        name: &str,
        parent: &str,
        children: &[String],
    ) -> Result<(), Error> {
        let concept = Node::new(name, Values::Counted(VALUES_OF_A_GROUP));
        self.node(parent)?.children.push(concept);
        for child in children {
            self.rewire(child, OldWires::To(parent), Some(name))?;
        }
        Ok(())
    }

    pub(super) fn add_decoy(&mut self) -> Result<(), Error> {
        let name = self.unused_node_name(NodeName::Decoy);
        let values = Values::Counted(self.target.values.count());
        self.decoys.push(Node::new(name, values));
        Ok(())
    }

    pub(super) fn unused_node_name(&self, numbered: fn(usize) -> NodeName) -> String {
        let nodes = self.target.subtree().chain(&self.decoys);
        let taken: HashSet<&String> = nodes.map(|node| &node.name).collect();
        let mut names = (1..).map(|number| numbered(number).to_string());
        names.find(|name| !taken.contains(name)).unwrap_or_default()
    }

    /// Takes some of a node's wires away, and may give it a new one. A node that is left with none
    /// is deleted, with all below it that feeds nothing else.
    pub(super) fn rewire(
        &mut self,
        name: &str,
        old: OldWires,
        to: Option<&str>,
    ) -> Result<(), Error> {
        check_rewiring(&Target::new(self)?, name, to)?;
        let mut parts = Parts::of(self.target.clone());
        if let Some(place) = self.decoys.iter().position(|decoy| decoy.name == name) {
            parts.insert(self.decoys.remove(place));
        }
        parts.cut(name, &|parent| old.include(parent) && Some(parent) != to);
        if let Some(to) = to {
            parts.join(name, to)?;
        }
        self.target = parts.assemble();
        Ok(())
    }
}

fn check_rewiring(target: &Target, name: &str, to: Option<&str>) -> Result<(), Error> {
    let id = target.id(name)?;
    if let Some(to) = to {
        let parent = target.id(to)?;
        if target.is_at_or_below(parent, id) {
            return Err(EditError::UnderItself {
                node: name.into(),
                to: to.into(),
            }
            .into());
        }
        if target.is_decoy(parent) {
            return Err(TargetError::DecoyWithChildren(to.into()).into());
        }
    }
    if id == target.root() {
        return Err(EditError::RootMustStay(name.into()).into());
    }
    Ok(())
}
