//! Turns a wiring, or a variant with its faults, into a diagram.

use super::{Diagram, Fate, Item, Kind};
use crate::networks::{Fault, Hierarchy, Id, Standing, Target, Variant};

/// A node as it hangs under one parent.
struct Slot {
    id: Id,
    fate: Fate,
}

impl Diagram {
    /// The tree that some wiring makes, with no sign of any fault.
    pub fn of_wiring(target: &Target, children: impl Fn(Id) -> Vec<Id>) -> Self {
        Self::with_fates(target, children, |_, _| Fate::Intact)
    }

    /// The same, with the `fate` of each child under its parent.
    pub fn with_fates(
        target: &Target,
        children: impl Fn(Id) -> Vec<Id>,
        fate: impl Fn(Id, Id) -> Fate,
    ) -> Self {
        Self::build(target, &|parent| {
            let slot = |id| Slot {
                id,
                fate: fate(id, parent),
            };
            children(parent).into_iter().map(slot).collect()
        })
    }

    /// A variant's hierarchy, with ghosts for what it has lost.
    pub fn of_variant(target: &Target, variant: &Variant, hierarchy: &Hierarchy) -> Self {
        let faults = Faults::new(target, variant, hierarchy);
        Self::build(target, &|parent| faults.slots_below(parent))
    }

    fn build(target: &Target, slots_below: &dyn Fn(Id) -> Vec<Slot>) -> Self {
        let mut builder = Builder {
            target,
            slots_below,
            diagram: Self::default(),
            is_drawn: vec![false; target.ids().len()],
        };
        let root = Slot {
            id: target.root(),
            fate: Fate::Intact,
        };
        builder.add(root, None);
        builder.diagram
    }
}

struct Builder<'a> {
    target: &'a Target,
    slots_below: &'a dyn Fn(Id) -> Vec<Slot>,
    diagram: Diagram,
    /// For each node, whether it has been drawn in full.
    is_drawn: Vec<bool>,
}

impl Builder<'_> {
    /// Adds an item, and all below it unless they are drawn elsewhere.
    fn add(&mut self, Slot { id, fate }: Slot, parent: Option<usize>) {
        let place = self.diagram.items.len();
        let item = Item {
            id,
            kind: match parent {
                None => Kind::Root,
                Some(_) if self.target[id].is_input() => Kind::Input,
                Some(_) => Kind::Concept,
            },
            fate,
            parent,
            wire: parent,
            depth: parent.map_or(0, |parent| self.diagram.items[parent].depth + 1),
            is_repeat: self.is_drawn[id] && fate != Fate::Vacated,
            folded: 0,
        };
        self.diagram.items.push(item);
        if !item.is_ghost() {
            let is_there = |&above: &usize| !self.diagram.items[above].is_ghost();
            let wire = self.diagram.above(place).find(is_there);
            self.diagram.items[place].wire = wire;
        }
        if item.is_repeat || fate == Fate::Vacated {
            return;
        }
        self.is_drawn[id] = true;
        for slot in (self.slots_below)(id) {
            self.add(slot, Some(place));
        }
    }
}

/// Reads what a variant's named faults did. Random faults are puzzles, and are not shown.
struct Faults<'a> {
    target: &'a Target,
    variant: &'a Variant,
    hierarchy: &'a Hierarchy,
    /// For each node, whether a fault has rewired it and it has not come back to its true place.
    is_astray: Vec<bool>,
}

impl<'a> Faults<'a> {
    fn new(target: &'a Target, variant: &'a Variant, hierarchy: &'a Hierarchy) -> Self {
        let mut is_astray = vec![false; target.ids().len()];
        let named = variant.faults.iter().filter_map(Fault::node);
        for id in named.filter_map(|name| target.id(name).ok()) {
            is_astray[id] = hierarchy.is_kept(id) && !hierarchy.is_in_true_place(target, id);
        }
        Self {
            target,
            variant,
            hierarchy,
            is_astray,
        }
    }

    fn fate(&self, id: Id, parent: Id) -> Fate {
        let is_its_true_parent = self.target[id].parents.contains(&parent);
        match self.hierarchy.standing(id) {
            Standing::Kept if self.is_astray[id] && !is_its_true_parent => Fate::Moved,
            Standing::Kept | Standing::Unused => Fate::Intact,
            _ if !self.variant.method.can_use(self.target, id) => Fate::Unobserved,
            Standing::Ablated => Fate::Ablated,
            Standing::Pruned => Fate::Pruned,
        }
    }

    fn slots_below(&self, parent: Id) -> Vec<Slot> {
        let present = self.hierarchy.below(parent);
        let slot = |&id: &Id| Slot {
            id,
            fate: self.fate(id, parent),
        };
        let mut slots: Vec<Slot> = present.iter().map(slot).collect();
        // A flat or drawn hierarchy never had its nodes in their true places, so none has left one.
        if self.variant.flat || self.variant.hierarchy.is_some() {
            return slots;
        }
        for (place, &id) in self.target[parent].children.iter().enumerate() {
            if self.is_astray[id] && !present.contains(&id) {
                let fate = Fate::Vacated;
                slots.insert(place.min(slots.len()), Slot { id, fate });
            }
        }
        slots
    }
}
