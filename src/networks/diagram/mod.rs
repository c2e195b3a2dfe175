//! What a picture of a hierarchy holds, and where each part goes. Drawing it is the page's job.

mod build;
mod folding;
mod grid;
mod layout;

pub use folding::Folding;
pub use grid::Grid;
pub use layout::{Layout, Orientation, Point, Size};

use super::Id;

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
    /// The learner has wired it in here itself.
    Mended,
    Ablated,
    Pruned,
    /// The data has no column for it.
    Unobserved,
    /// This is the true place of a node that was moved away, or whose wire was cut.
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
    /// Whether it only points to a shared node, which is drawn in full at an earlier place.
    pub is_repeat: bool,
    /// How many items are folded away under it.
    pub folded: usize,
}

impl Item {
    /// Whether it stands for something that the learner has lost.
    pub fn is_ghost(&self) -> bool {
        !matches!(self.fate, Fate::Intact | Fate::Moved | Fate::Mended)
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
    /// How many items have none laid out under them.
    pub fn leaves(&self) -> usize {
        let pairs = self.items.windows(2);
        1 + pairs.filter(|pair| pair[1].depth <= pair[0].depth).count()
    }

    /// Whether any item is laid out under the one at this place.
    pub fn has_items_below(&self, place: usize) -> bool {
        let next = self.items.get(place + 1);
        next.is_some_and(|next| next.parent == Some(place))
    }

    /// The places of the items that one is laid out under, the nearest first.
    pub fn above(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.items[place].parent, |&place| self.items[place].parent)
    }

    /// Where a node that the learner has is drawn in full.
    pub fn place_of(&self, id: Id) -> Option<usize> {
        let is_it = |item: &Item| item.id == id && !item.is_ghost() && !item.is_repeat;
        self.items.iter().position(is_it)
    }

    /// The place of the nearest item in a direction, if there is one.
    pub fn neighbour(&self, from: usize, direction: Direction) -> Option<usize> {
        let items = &self.items;
        let is_level = |&place: &usize| items[place].depth == items[from].depth;
        match direction {
            Direction::Parent => items[from].parent,
            Direction::FirstChild => self.has_items_below(from).then_some(from + 1),
            Direction::Previous => (0..from).rfind(is_level),
            Direction::Next => (from + 1..items.len()).find(is_level),
            Direction::Root => Some(0),
        }
    }
}
