//! Faults that are drawn at random. They are puzzles, so they leave no ghost to show where they are.

use super::{Hierarchy, Standing};
use crate::curves::{Key, Stream};
use crate::networks::examples::Purpose;
use crate::networks::{Error, FaultKind, Id, Target, VariantError};

impl Hierarchy {
    /// Makes one fault of this kind, at the first node in a shuffled order that can take it.
    pub(in crate::networks) fn apply_at_random(
        &mut self,
        target: &Target,
        kind: FaultKind,
        key: Key,
    ) -> Result<(), Error> {
        let mut random = self.stream(key);
        let mut nodes: Vec<Id> = target.ids().filter(|&id| self.is_kept(id)).collect();
        let mut concepts = nodes.clone();
        concepts.retain(|&id| !target[id].is_input());
        random.shuffle(&mut nodes);
        random.shuffle(&mut concepts);
        for id in nodes.into_iter().filter(|&id| id != target.root()) {
            let is_input = target[id].is_input();
            match kind {
                FaultKind::Ablate if is_input => continue,
                FaultKind::Drop if !is_input => continue,
                FaultKind::Ablate => self.erase(id),
                FaultKind::Prune | FaultKind::Drop => self.erase_subtree(id),
                FaultKind::Move => match self.move_elsewhere(target, id, &concepts, &mut random) {
                    Some(parent) => self.hide_last_child(parent, &mut random),
                    None => continue,
                },
            }
            return Ok(());
        }
        Err(VariantError::NoPlaceForRandomFault(kind).into())
    }

    /// The draws depend on the wiring as well as the key, so one key serves for any number of faults.
    fn stream(&self, key: Key) -> Stream {
        let mut key = key.with(Purpose::Faults as u64);
        for parents in &self.above {
            if parents.is_empty() {
                key = key.with(0);
            }
            for parent in parents {
                key = key.with(parent.index() as u64 + 1);
            }
        }
        key.stream()
    }

    /// Moves one of a node's wires to the first of some concepts that can take it, and returns that.
    fn move_elsewhere(
        &mut self,
        target: &Target,
        id: Id,
        concepts: &[Id],
        random: &mut Stream,
    ) -> Option<Id> {
        let from = match self.above[id][..] {
            [only] => only,
            ref several => several[random.below(several.len() as u32) as usize],
        };
        let old_parents = self.parents(id);
        let mut others = concepts.iter().filter(|to| !old_parents.contains(to));
        others
            .find(|&&to| self.move_wires(target, id, &[from], to).is_ok())
            .copied()
    }

    /// Gives the last child a random place, since always being last would give a moved node away.
    fn hide_last_child(&mut self, parent: Id, random: &mut Stream) {
        let children = &mut self.below[parent];
        let place = random.below(children.len() as u32) as usize;
        children[place..].rotate_right(1);
    }

    /// Takes a node out, and puts those below it in its place under each of its parents.
    fn erase(&mut self, id: Id) {
        let children = self.below[id].clone();
        for &child in &children {
            self.unhang(child, id);
        }
        for parent in std::mem::take(&mut self.above[id]) {
            let mut heirs = children.clone();
            heirs.retain(|&child| !self.above[child].contains(&parent));
            for &heir in &heirs {
                self.above[heir].push(parent);
            }
            let siblings = &mut self.below[parent];
            if let Some(place) = siblings.iter().position(|&sibling| sibling == id) {
                siblings.splice(place..=place, heirs);
            }
        }
        self.standing[id] = Standing::Unused;
    }

    /// Takes a node out, with all below it that feeds nothing else.
    fn erase_subtree(&mut self, id: Id) {
        while let Some(&child) = self.below[id].last() {
            self.unhang(child, id);
            if self.above[child].is_empty() {
                self.erase_subtree(child);
            }
        }
        self.erase(id);
    }
}
