//! The target taken apart, so that a wire can be changed wherever its node is written out.

use std::collections::HashMap;

use crate::networks::{Error, Node};

/// Every node by its name. All their children are references.
pub struct Parts {
    root: String,
    nodes: HashMap<String, Node>,
}

impl Parts {
    pub fn of(target: Node) -> Self {
        let mut parts = Self {
            root: target.name.clone(),
            nodes: HashMap::new(),
        };
        parts.insert(target);
        parts
    }

    /// Adds a node and all that is written out below it. It feeds nothing yet.
    pub fn insert(&mut self, mut node: Node) {
        for child in node.children.iter_mut().filter(|it| !it.is_reference) {
            let reference = Node::same(&child.name);
            self.insert(std::mem::replace(child, reference));
        }
        self.nodes.insert(node.name.clone(), node);
    }

    /// Makes a node the last child of another, unless it feeds that already.
    pub fn join(&mut self, name: &str, to: &str) -> Result<(), Error> {
        let parent = self.nodes.get_mut(to);
        let parent = parent.ok_or_else(|| Error::UnknownNode(to.into()))?;
        if parent.children.iter().all(|child| child.name != name) {
            parent.children.push(Node::same(name));
        }
        Ok(())
    }

    /// Cuts a node's wires to those of its parents whose names are `chosen`.
    pub fn cut(&mut self, name: &str, is_chosen: &dyn Fn(&str) -> bool) {
        for parent in self.nodes.values_mut().filter(|it| is_chosen(&it.name)) {
            parent.children.retain(|child| child.name != name);
        }
    }

    /// The target, with each node written out where it is first used. What feeds nothing is gone.
    pub fn assemble(mut self) -> Node {
        let mut root = Node::same(&self.root);
        self.write_out(&mut root);
        root
    }

    fn write_out(&mut self, reference: &mut Node) {
        if let Some(node) = self.nodes.remove(&reference.name) {
            *reference = node;
            for child in &mut reference.children {
                self.write_out(child);
            }
        }
    }
}
