//! The keyboard's place in the tree.

use super::fit::Sheet;
use crate::networks::diagram::{Direction, Fate, Item, Orientation};

/// The cursor knows its node by name, and so stays with it through any edit.
#[derive(Clone, Default, PartialEq)]
pub struct Cursor {
    node: String,
    /// Tell apart the boxes of a node that has several.
    parent: Option<String>,
    is_vacated: bool,
}

impl Cursor {
    pub fn at(sheet: &Sheet, place: usize) -> Self {
        let items = &sheet.diagram.items;
        let name = |item: &Item| sheet.picture.model.name(item.id);
        Self {
            node: name(&items[place]),
            parent: items[place].parent.map(|parent| name(&items[parent])),
            is_vacated: items[place].fate == Fate::Vacated,
        }
    }

    /// The very box that it was on, or else its node wherever that is now, or else the root.
    pub fn place(&self, sheet: &Sheet) -> usize {
        let Ok(id) = sheet.picture.model.target.id(&self.node) else {
            return 0;
        };
        let items = &sheet.diagram.items;
        let mut boxes = (0..items.len()).filter(|&place| items[place].id == id);
        let the_same = boxes.clone().find(|&place| Self::at(sheet, place) == *self);
        the_same
            .or_else(|| boxes.find(|&place| items[place].fate != Fate::Vacated))
            .unwrap_or(0)
    }
}

/// Where a key leads. The arrows follow the picture, whichever way it is turned.
pub fn direction(key: &str, orientation: Orientation) -> Option<Direction> {
    use Orientation::{Sideways, Upright};
    match (key, orientation) {
        ("ArrowUp", Upright) | ("ArrowRight", Sideways) => Some(Direction::Parent),
        ("ArrowDown", Upright) | ("ArrowLeft", Sideways) => Some(Direction::FirstChild),
        ("ArrowLeft" | "ArrowUp", _) => Some(Direction::Previous),
        ("ArrowRight" | "ArrowDown", _) => Some(Direction::Next),
        ("Home", _) => Some(Direction::Root),
        _ => None,
    }
}
