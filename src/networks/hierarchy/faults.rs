//! The faults: ablating a concept, pruning a subtree, and moving, cutting or adding a wire.

use super::{Hierarchy, Standing};
use crate::curves::Key;
use crate::networks::graph;
use crate::networks::target::check_depth;
use crate::networks::{Error, Fault, Id, Target, VariantError};

impl Hierarchy {
    /// Makes a fault, or says why it can't be made and changes nothing.
    pub(in crate::networks) fn apply(
        &mut self,
        target: &Target,
        fault: &Fault,
    ) -> Result<(), Error> {
        match fault {
            Fault::Ablate(node) => self.ablate(target, below_root(target, node)?)?,
            Fault::Prune(node) => {
                let id = below_root(target, node)?;
                self.require_kept(target, id)?;
                self.prune(id);
            }
            Fault::Cut { node, from } => {
                let id = below_root(target, node)?;
                let from = self.require_wire(target, id, from)?;
                self.cut(id, from);
            }
            Fault::Move { node, to } => {
                let id = self.require_movable(target, node)?;
                let old_parents = self.above[id].clone();
                self.move_wires(target, id, &old_parents, target.id(to)?)?;
            }
            Fault::MoveWire { node, from, to } => {
                let id = below_root(target, node)?;
                let from = self.require_wire(target, id, from)?;
                self.move_wires(target, id, &[from], target.id(to)?)?;
            }
            Fault::Share { node, to } => {
                let id = self.require_movable(target, node)?;
                self.share(target, id, target.id(to)?)?;
            }
            Fault::Random(kind) => {
                self.apply_at_random(target, *kind, Key::default().with(target.seed))?;
            }
        }
        Ok(())
    }

    fn ablate(&mut self, target: &Target, id: Id) -> Result<(), Error> {
        self.require_kept(target, id)?;
        if target[id].is_input() {
            return Err(VariantError::AblatedInput(target[id].name.clone()).into());
        }
        self.standing[id] = Standing::Ablated;
        Ok(())
    }

    /// Prunes a node, and whatever below it then feeds nothing.
    fn prune(&mut self, id: Id) {
        self.standing[id] = Standing::Pruned;
        for child in self.below[id].clone() {
            let is_pruned = |&id: &Id| self.standing[id] == Standing::Pruned;
            if is_pruned(&child) {
                continue;
            }
            if self.above[child].iter().all(is_pruned) {
                self.prune(child);
            } else {
                self.unhang(child, id);
            }
        }
    }

    /// Cuts one wire. A node that has no other is pruned.
    fn cut(&mut self, id: Id, from: Id) {
        if self.above[id].len() == 1 {
            self.prune(id);
        } else {
            self.unhang(id, from);
        }
    }

    /// Gives a node one more wire. One that was pruned comes back, and leaves its ghosts' places.
    fn share(&mut self, target: &Target, id: Id, to: Id) -> Result<(), Error> {
        let mut old_parents = Vec::new();
        if !self.is_kept(id) {
            old_parents.clone_from(&self.above[id]);
        } else if self.above[id].contains(&to) {
            return Err(VariantError::FeedsAlready {
                node: target[id].name.clone(),
                to: target[to].name.clone(),
            }
            .into());
        }
        self.move_wires(target, id, &old_parents, to)
    }

    /// Takes a node from under some parents, and makes it the last child of another.
    pub(super) fn move_wires(
        &mut self,
        target: &Target,
        id: Id,
        old_parents: &[Id],
        to: Id,
    ) -> Result<(), Error> {
        self.check_new_wire(target, id, to)?;
        for &parent in old_parents.iter().chain([&to]) {
            self.unhang(id, parent);
        }
        self.hang(id, to);
        Ok(())
    }

    fn check_new_wire(&self, target: &Target, id: Id, to: Id) -> Result<(), Error> {
        let name = &target[id].name;
        let parent = &target[to].name;
        self.require_kept(target, to)?;
        if self.is_at_or_below(to, id) {
            return Err(VariantError::UnderItself {
                node: name.clone(),
                to: parent.clone(),
            }
            .into());
        }
        if target[to].is_input() {
            return Err(VariantError::UnderInput {
                node: name.clone(),
                to: parent.clone(),
            }
            .into());
        }
        let depth = graph::longest_path(&self.above, to);
        let height = graph::longest_path(&self.below, id);
        check_depth(depth + 1 + height)
    }

    pub(super) fn hang(&mut self, id: Id, parent: Id) {
        self.below[parent].push(id);
        self.above[id].push(parent);
        self.standing[id] = Standing::Kept;
    }

    pub(super) fn unhang(&mut self, id: Id, parent: Id) {
        self.below[parent].retain(|&child| child != id);
        self.above[id].retain(|&other| other != parent);
    }

    /// A move may bring back a pruned or unused node, but not an ablated one.
    fn require_movable(&self, target: &Target, name: &str) -> Result<Id, Error> {
        let id = below_root(target, name)?;
        if self.standing[id] == Standing::Ablated {
            self.require_kept(target, id)?;
        }
        Ok(id)
    }

    /// The concept called `from`, which a kept node must hang directly under.
    fn require_wire(&self, target: &Target, id: Id, from: &str) -> Result<Id, Error> {
        self.require_kept(target, id)?;
        let parent = target.id(from)?;
        if self.above[id].contains(&parent) {
            return Ok(parent);
        }
        Err(VariantError::NoSuchWire {
            node: target[id].name.clone(),
            from: from.into(),
        }
        .into())
    }

    fn require_kept(&self, target: &Target, id: Id) -> Result<(), Error> {
        let node = &target[id];
        match self.standing[id] {
            Standing::Kept => Ok(()),
            _ if !node.observed => Err(VariantError::Unobserved(node.name.clone()).into()),
            standing => Err(VariantError::NotKept(node.name.clone(), standing).into()),
        }
    }
}

/// The node with this name, which must not be the root.
fn below_root(target: &Target, name: &str) -> Result<Id, Error> {
    let id = target.id(name)?;
    if id == target.root() {
        return Err(VariantError::FaultAtRoot(name.into()).into());
    }
    Ok(id)
}
