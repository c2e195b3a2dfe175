//! Gives a node a new name everywhere, and recognizes a node that was renamed in an outline.

use std::collections::HashSet;

use super::remark::Remark;
use crate::networks::{EditError, Error, Lab, Node};

impl Lab {
    pub(super) fn rename_node(&mut self, old: &str, new: &str) -> Result<(), Error> {
        if new != old && self.node(new).is_ok() {
            return Err(EditError::NameTaken(new.into()).into());
        }
        self.node(old)?.name = new.to_owned();
        self.target.visit_mut(&mut |reference| {
            if reference.name == old {
                new.clone_into(&mut reference.name);
            }
        });
        for column in self.data.iter_mut().flat_map(|data| &mut data.columns) {
            if column.node == old {
                column.node = new.to_owned();
            } else if column.node == new {
                // This column belonged to a deleted node, and must not pass to the renamed one.
                column.node.clear();
            }
        }
        for variant in &mut self.variants {
            variant.rename_node(old, new);
        }
        Ok(())
    }

    /// Renames the nodes that `outline` seems only to have renamed, so that they keep their tables
    /// and faults. With a file, a name chooses a column, so a new name means another node.
    pub(super) fn rename_as_in(&mut self, outline: &Node) -> Result<Vec<Remark>, Error> {
        if self.data.is_some() {
            return Ok(Vec::new());
        }
        let before = self.target.clone();
        let old_nodes = before.subtree().chain(&self.decoys);
        let old_names: HashSet<String> = old_nodes.map(|node| node.name.clone()).collect();
        let new_names: HashSet<&String> = outline.subtree().map(|node| &node.name).collect();
        let mut remarks = Vec::new();
        for (old, new) in counterparts(&before, outline) {
            let is_renamed = !new_names.contains(&old.name) && !old_names.contains(&new.name);
            if is_renamed && old.values == new.values {
                self.rename_node(&old.name, &new.name)?;
                remarks.push(Remark::NodeRenamed {
                    old: old.name.clone(),
                    new: new.name.clone(),
                });
            }
        }
        Ok(remarks)
    }
}

/// Pairs of an old node and a new one that stand in the same place, under parents that have the
/// same name and as many children. The roots are a pair if they have the same children.
fn counterparts<'a>(old: &'a Node, new: &'a Node) -> Vec<(&'a Node, &'a Node)> {
    let mut pairs = Vec::new();
    let old_children = old.children.iter().map(|child| &child.name);
    if old_children.eq(new.children.iter().map(|child| &child.name)) {
        pairs.push((old, new));
    }
    for old_parent in old.subtree() {
        if let Some(new_parent) = new.find(&old_parent.name)
            && new_parent.children.len() == old_parent.children.len()
        {
            pairs.extend(old_parent.children.iter().zip(&new_parent.children));
        }
    }
    pairs.retain(|(old, new)| !old.is_reference && !new.is_reference);
    pairs
}
