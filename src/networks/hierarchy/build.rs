//! Builds the hierarchy that a variant describes.

use super::{Hierarchy, Standing};
use crate::networks::target::check_references;
use crate::networks::{Drawn, Error, Id, Method, Target, TargetError, Variant, VariantError};

impl Hierarchy {
    pub fn new(target: &Target, variant: &Variant) -> Result<Self, Error> {
        Self::build(target, variant)
            .map_err(|cause| Error::InVariant(variant.name.clone(), Box::new(cause)))
    }

    /// The hierarchy of the intact learner.
    pub fn intact(target: &Target) -> Self {
        Self::intact_for(target, Method::default())
    }

    /// The same with any method, which may keep the concepts that a file has no column for.
    pub fn intact_for(target: &Target, method: Method) -> Self {
        let mut hierarchy = Self::root_alone(target);
        hierarchy.copy_shape_of(target);
        hierarchy.leave_out_the_unobserved(target, method);
        hierarchy
    }

    fn build(target: &Target, variant: &Variant) -> Result<Self, Error> {
        let mut hierarchy = Self::before_faults(target, variant)?;
        for fault in &variant.faults {
            hierarchy.apply(target, fault)?;
        }
        hierarchy.leave_out_the_unobserved(target, variant.method);
        variant.method.check()?;
        Ok(hierarchy)
    }

    /// What a variant starts from: the target's shape, a flat one, a drawing, or the root alone.
    pub(in crate::networks) fn before_faults(
        target: &Target,
        variant: &Variant,
    ) -> Result<Self, Error> {
        let mut hierarchy = Self::root_alone(target);
        match (variant.flat, variant.guess, &variant.hierarchy) {
            (false, false, None) => hierarchy.copy_shape_of(target),
            (true, false, None) => hierarchy.hang_inputs_under_root(target),
            (false, false, Some(drawing)) => hierarchy.copy_drawing(target, drawing)?,
            (false, true, None) if variant.is_reference() => {}
            (false, true, None) => {
                return Err(VariantError::AlteredGuess.into());
            }
            _ => return Err(VariantError::SeveralShapes.into()),
        }
        Ok(hierarchy)
    }

    fn root_alone(target: &Target) -> Self {
        let size = target.ids().len();
        let mut standing = vec![Standing::Unused; size];
        standing[target.root()] = Standing::Kept;
        Self {
            below: vec![Vec::new(); size],
            above: vec![Vec::new(); size],
            standing,
        }
    }

    fn copy_shape_of(&mut self, target: &Target) {
        for id in target.ids() {
            for &child in &target[id].children {
                self.hang(child, id);
            }
        }
    }

    fn hang_inputs_under_root(&mut self, target: &Target) {
        for input in target.ids().filter(|&id| target[id].is_input()) {
            self.hang(input, target.root());
        }
    }

    fn copy_drawing(&mut self, target: &Target, drawing: &Drawn) -> Result<(), Error> {
        let root = &target[target.root()].name;
        if drawing.name != *root {
            return Err(VariantError::DrawingWithoutRoot { root: root.clone() }.into());
        }
        check_references(drawing.references())?;
        let mut is_drawn = vec![false; self.standing.len()];
        is_drawn[target.root()] = true;
        self.hang_drawn(target, drawing, &mut is_drawn)
    }

    /// Hangs all that is drawn below a node. `is_drawn` marks those that have been written out.
    fn hang_drawn(
        &mut self,
        target: &Target,
        drawing: &Drawn,
        is_drawn: &mut [bool],
    ) -> Result<(), Error> {
        let parent = target.id(&drawing.name)?;
        for node in &drawing.children {
            let id = target.id(&node.name)?;
            if self.above[id].contains(&parent) || (is_drawn[id] && !node.is_reference) {
                return Err(VariantError::DrawnTwice(node.name.clone()).into());
            }
            if self.is_at_or_below(parent, id) {
                return Err(TargetError::Cycle(self.names_on_path(target, id, parent)).into());
            }
            is_drawn[id] |= !node.is_reference;
            self.move_wires(target, id, &[], parent)?;
            self.hang_drawn(target, node, is_drawn)?;
        }
        Ok(())
    }

    /// The names on one way down from `top` to `bottom`, both included.
    fn names_on_path(&self, target: &Target, top: Id, bottom: Id) -> Vec<String> {
        let step_down = |&id: &Id| {
            let mut children = self.below[id].iter().copied();
            children.find(|&child| self.is_at_or_below(bottom, child))
        };
        let path = std::iter::successors(Some(top), step_down);
        path.map(|id| target[id].name.clone()).collect()
    }

    /// A concept with no column can't be probed, so most methods can't learn it. An input with none is
    /// never seen.
    fn leave_out_the_unobserved(&mut self, target: &Target, method: Method) {
        for id in target.ids() {
            if self.is_kept(id) && !method.can_use(target, id) {
                self.standing[id] = if target[id].is_input() {
                    Standing::Pruned
                } else {
                    Standing::Ablated
                };
            }
        }
    }
}
