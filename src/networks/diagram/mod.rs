//! What a picture of a hierarchy holds, and where each part goes. Drawing it is the page's job.

mod layout;

pub use layout::{Layout, Point, Size};

use super::{Fault, Hierarchy, Id, Standing, Target, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Root,
    Concept,
    Input,
}

/// What a variant's faults have done to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Intact,
    /// It was moved here, which is not its true place.
    Moved,
    Ablated,
    Pruned,
    /// The data has no column for it.
    Unobserved,
    /// This is the true place of a node that was moved away.
    Vacated,
}

/// One box of a diagram. A moved node has two: where it is, and where it should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub id: Id,
    pub kind: Kind,
    pub fate: Fate,
    /// The place of the item that this one is laid out under.
    pub parent: Option<usize>,
    /// The place of the item that its wire leads to, which differs where that parent is ablated.
    pub wire: Option<usize>,
    pub depth: usize,
}

impl Item {
    /// Whether it stands for something that the learner has lost.
    pub fn is_ghost(&self) -> bool {
        !matches!(self.fate, Fate::Intact | Fate::Moved)
    }

    /// Whether its wire is one that the true hierarchy lacks.
    pub fn is_miswired(&self) -> bool {
        self.fate == Fate::Moved || self.wire != self.parent
    }
}

/// A way to go from one item to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Parent,
    FirstChild,
    /// To the item before this one at the same depth.
    Previous,
    Next,
    Root,
}

/// A tree of items. Each comes straight before those below it, so the root is first.
#[derive(Debug, Default)]
pub struct Diagram {
    pub items: Vec<Item>,
}

impl Diagram {
    /// The tree that some wiring makes, with no sign of any fault.
    pub fn of_wiring(target: &Target, children: impl Fn(Id) -> Vec<Id>) -> Self {
        let mut diagram = Self::default();
        diagram.add_wiring(target, &children, target.root(), None);
        diagram
    }

    /// A variant's hierarchy, with ghosts for what it has lost.
    pub fn of_variant(target: &Target, variant: &Variant, hierarchy: &Hierarchy) -> Self {
        let mut diagram = Self::default();
        let faults = Faults {
            target,
            variant,
            hierarchy,
        };
        diagram.add_with_faults(&faults, target.root(), None);
        diagram
    }

    /// How many items have none laid out under them.
    pub fn leaves(&self) -> usize {
        let pairs = self.items.windows(2);
        1 + pairs.filter(|pair| pair[1].depth <= pair[0].depth).count()
    }

    /// The place of the nearest item in a direction, if there is one.
    pub fn neighbour(&self, from: usize, direction: Direction) -> Option<usize> {
        let items = &self.items;
        let is_level = |&place: &usize| items[place].depth == items[from].depth;
        match direction {
            Direction::Parent => items[from].parent,
            Direction::FirstChild => items.iter().position(|item| item.parent == Some(from)),
            Direction::Previous => (0..from).rfind(is_level),
            Direction::Next => (from + 1..items.len()).find(is_level),
            Direction::Root => Some(0),
        }
    }

    fn add_wiring(
        &mut self,
        target: &Target,
        children: &impl Fn(Id) -> Vec<Id>,
        id: Id,
        parent: Option<usize>,
    ) {
        let place = self.add(target, id, parent, Fate::Intact);
        if self.is_further_use(place) {
            return;
        }
        for child in children(id) {
            self.add_wiring(target, children, child, Some(place));
        }
    }

    fn add_with_faults(&mut self, faults: &Faults, id: Id, parent: Option<usize>) {
        let place = self.add(faults.target, id, parent, faults.fate(id));
        if self.is_further_use(place) {
            return;
        }
        for slot in faults.slots_below(id) {
            match slot {
                Slot::Filled(child) => self.add_with_faults(faults, child, Some(place)),
                Slot::Vacated(child) => {
                    self.add(faults.target, child, Some(place), Fate::Vacated);
                }
            }
        }
    }

    /// Whether the node at this place is shared, and has been drawn in full at an earlier one.
    fn is_further_use(&self, place: usize) -> bool {
        let id = self.items[place].id;
        let is_earlier_use = |item: &Item| item.id == id && item.fate != Fate::Vacated;
        self.items[..place].iter().any(is_earlier_use)
    }

    /// Adds one item, and returns its place.
    fn add(&mut self, target: &Target, id: Id, parent: Option<usize>, fate: Fate) -> usize {
        let kind = match parent {
            None => Kind::Root,
            Some(_) if target[id].is_input() => Kind::Input,
            Some(_) => Kind::Concept,
        };
        let depth = parent.map_or(0, |parent| self.items[parent].depth + 1);
        let mut item = Item {
            id,
            kind,
            fate,
            parent,
            wire: parent,
            depth,
        };
        if !item.is_ghost() {
            let mut above = std::iter::successors(parent, |&place| self.items[place].parent);
            item.wire = above.find(|&place| !self.items[place].is_ghost());
        }
        self.items.push(item);
        self.items.len() - 1
    }
}

/// A position under a concept: one that a node has, or one that it has left.
enum Slot {
    Filled(Id),
    Vacated(Id),
}

/// Reads what a variant's named faults did. Random faults are puzzles, and are not shown.
struct Faults<'a> {
    target: &'a Target,
    variant: &'a Variant,
    hierarchy: &'a Hierarchy,
}

impl Faults<'_> {
    fn fate(&self, id: Id) -> Fate {
        match self.hierarchy.standing(id) {
            _ if !self.variant.method.can_use(self.target, id) => Fate::Unobserved,
            Standing::Ablated => Fate::Ablated,
            Standing::Pruned => Fate::Pruned,
            Standing::Kept if self.is_moved(id) => Fate::Moved,
            Standing::Kept | Standing::Unused => Fate::Intact,
        }
    }

    /// Whether a fault moved the node, and it has not come back to its true place.
    fn is_moved(&self, id: Id) -> bool {
        let name = &self.target[id].name;
        let moves_it = |fault: &Fault| matches!(fault, Fault::Move { node, .. } if node == name);
        self.variant.faults.iter().any(moves_it)
            && !self.hierarchy.is_in_true_place(self.target, id)
    }

    fn slots_below(&self, id: Id) -> Vec<Slot> {
        let present = self.hierarchy.below(id);
        let mut slots: Vec<Slot> = present.iter().map(|&child| Slot::Filled(child)).collect();
        // A flat or drawn hierarchy never had its nodes in their true places, so none has left one.
        if self.variant.flat || self.variant.hierarchy.is_some() {
            return slots;
        }
        for (place, &child) in self.target[id].children.iter().enumerate() {
            if self.fate(child) == Fate::Moved && !present.contains(&child) {
                slots.insert(place.min(slots.len()), Slot::Vacated(child));
            }
        }
        slots
    }
}
