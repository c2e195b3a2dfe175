//! The branches that are open or folded for a reason other than room.

use super::fit::Fit;
use crate::networks::Id;
use crate::networks::diagram::Folding;

/// What the user has asked for.
#[derive(Clone, Default, PartialEq)]
pub struct Folds {
    pub is_all_open: bool,
    /// Each concept that has been opened or folded, by name, the latest last.
    chosen: Vec<(String, bool)>,
}

impl Folds {
    pub fn all(is_all_open: bool) -> Self {
        Self {
            is_all_open,
            chosen: Vec::new(),
        }
    }

    pub fn with(&self, concept: String, is_open: bool) -> Self {
        let mut folds = self.clone();
        folds.chosen.retain(|(other, _)| *other != concept);
        folds.chosen.push((concept, is_open));
        folds
    }

    /// What fits, changed as the user has asked, and opened as far as some nodes that must be seen.
    pub fn apply(&self, fit: &Fit, revealed: &[Id]) -> Folding {
        let picture = &fit.faces.picture;
        let diagram = &picture.diagram;
        let mut folding = if self.is_all_open {
            Folding::none(diagram)
        } else {
            fit.folding.clone()
        };
        for (concept, is_open) in &self.chosen {
            let id = picture.model.target.id(concept).ok();
            for place in
                (0..diagram.items.len()).filter(|&place| Some(diagram.items[place].id) == id)
            {
                folding.set_open(place, *is_open);
            }
        }
        for place in revealed.iter().filter_map(|&id| diagram.place_of(id)) {
            folding.reveal(diagram, place);
        }
        folding
    }
}
