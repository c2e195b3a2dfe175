//! Folds the healthy branches of a diagram that is too big to read.

use super::{Diagram, Fate, Item};

/// Which of a diagram's items show what is under them, by place.
#[derive(Clone, Debug)]
pub struct Folding {
    is_open: Vec<bool>,
}

impl Folding {
    pub fn none(diagram: &Diagram) -> Self {
        Self {
            is_open: vec![true; diagram.items.len()],
        }
    }

    pub fn is_folded(&self, diagram: &Diagram) -> bool {
        (0..diagram.items.len()).any(|place| !self.is_open[place] && diagram.has_items_below(place))
    }

    /// Only the root is open, and what it takes to show each fault.
    pub fn faults_only(diagram: &Diagram) -> Self {
        let mut folding = Self {
            is_open: vec![false; diagram.items.len()],
        };
        folding.is_open[0] = true;
        for (place, item) in diagram.items.iter().enumerate() {
            // All that hangs under a pruned node is pruned, which needs showing only once.
            let parents_fate = item.parent.map(|parent| diagram.items[parent].fate);
            let is_told = item.fate == Fate::Pruned && parents_fate == Some(Fate::Pruned);
            if (item.fate != Fate::Intact && !is_told) || item.is_miswired() {
                folding.reveal(diagram, place);
            }
        }
        folding
    }

    /// The places that are still folded, in the order in which to open them: level by level.
    pub fn still_folded(&self, diagram: &Diagram) -> Vec<usize> {
        let mut levels: Vec<Vec<usize>> = Vec::new();
        for (place, item) in diagram.items.iter().enumerate() {
            if !self.is_open[place] && diagram.has_items_below(place) {
                levels.resize(levels.len().max(item.depth + 1), Vec::new());
                levels[item.depth].push(place);
            }
        }
        levels.concat()
    }

    pub fn set_open(&mut self, place: usize, is_open: bool) {
        self.is_open[place] = is_open;
    }

    /// Opens all that is above an item.
    pub fn reveal(&mut self, diagram: &Diagram, place: usize) {
        for above in diagram.above(place) {
            self.is_open[above] = true;
        }
    }

    /// The diagram less the items that are folded away, and the place that each of the others had.
    pub fn apply(&self, diagram: &Diagram) -> (Diagram, Vec<usize>) {
        let mut folded = Diagram::default();
        let mut origins: Vec<usize> = Vec::new();
        // For each item, its new place, or else that of the item that it is folded into.
        let mut new_places: Vec<usize> = Vec::new();
        for (place, item) in diagram.items.iter().enumerate() {
            let is_closed =
                |&parent: &usize| !self.is_open[parent] || origins[new_places[parent]] != parent;
            if let Some(parent) = item.parent.filter(is_closed) {
                folded.items[new_places[parent]].folded += 1;
                new_places.push(new_places[parent]);
                continue;
            }
            new_places.push(folded.items.len());
            origins.push(place);
            folded.items.push(Item {
                parent: item.parent.map(|parent| new_places[parent]),
                wire: item.wire.map(|wire| new_places[wire]),
                ..*item
            });
        }
        (folded, origins)
    }
}
