//! Concepts that a file gives no values for, or only some, and the learner that they call for.

use super::column::EMPTY;
use crate::networks::document::MAX_VARIANTS;
use crate::networks::plain::soft;
use crate::networks::{Hierarchy, Lab, LearnerKind, Method, Target, Values, Variant};

impl Lab {
    /// Whether there is any concept between the inputs and the class.
    pub fn has_concepts(&self) -> bool {
        let mut below_class = self.target.children.iter();
        below_class.any(|node| !node.children.is_empty())
    }

    /// Whether the examples come from a file in which some concept can't always be probed.
    pub fn has_hidden_concepts(&self) -> bool {
        if self.data.is_none() {
            return false;
        }
        let target = Target::new(self).unwrap_or_default();
        let lacks_column = |id| !target[id].is_input() && !target[id].observed;
        self.has_unprobed_cells() || target.ids().any(lacks_column)
    }

    /// Whether some concept's column has blank cells.
    pub(in crate::networks) fn has_unprobed_cells(&self) -> bool {
        let mut columns = self.data.iter().flat_map(|data| &data.columns);
        columns.any(|column| column.blank_is_unprobed)
    }

    /// The columns that have blanks and belong to concepts other than the class, by their places.
    pub(in crate::networks) fn concepts_with_blanks(&self) -> Vec<usize> {
        let columns = self.data.as_ref().map_or(&[][..], |data| &data.columns);
        let is_wanted = |&place: &usize| {
            let column = &columns[place];
            let node = self.node_called(&column.node);
            column.empty > 0
                && column.node != self.target.name
                && node.is_some_and(|node| !node.children.is_empty())
        };
        (0..columns.len()).filter(is_wanted).collect()
    }

    /// A blank is a value of an input, but means that a concept wasn't probed. This follows an edit
    /// that may have made one into the other, given [`Self::concepts_with_blanks`] from `before` it.
    pub(in crate::networks) fn reread_blanks(&mut self, before: &[usize]) {
        let now = self.concepts_with_blanks();
        for &place in before.iter().chain(&now) {
            let is_concept = now.contains(&place);
            if let Some(data) = &mut self.data
                && is_concept != before.contains(&place)
            {
                data.columns[place].blank_is_unprobed = is_concept;
                let name = data.columns[place].node.clone();
                self.set_blank_value(&name, !is_concept);
            }
        }
    }

    /// Gives a node the value that blanks have, or takes it away.
    fn set_blank_value(&mut self, name: &str, is_wanted: bool) {
        let Ok(node) = self.node(name) else {
            return;
        };
        let mut names = node.values.names();
        names.retain(|name| name != EMPTY);
        if is_wanted || names.is_empty() {
            names.push(EMPTY.into());
        }
        node.values = Values::Named(names);
        self.target.forget_tables();
    }

    /// Gives a learner that can learn hidden concepts to each hierarchy that has the paper's, if the
    /// file needs one. Returns the learner that was chosen, if any variant was changed.
    pub fn choose_learner_for_file(&mut self) -> Option<LearnerKind> {
        if !self.has_hidden_concepts() {
            return None;
        }
        let target = Target::new(self).ok()?;
        // If some variant has such a learner already, the others are there to be compared with it.
        let is_hidden_learnt =
            |it: &Variant| !it.flat && it.method.learner.learns_hidden_concepts();
        if self.variants.iter().any(is_hidden_learnt) {
            return None;
        }
        let learner = self.learner_that_suits(&target);
        let mut chosen = None;
        for place in 0..self.variants.len() {
            if has_papers_learner(&self.variants[place]) {
                self.set_learner(place, learner);
                chosen = Some(learner);
            }
        }
        if chosen.is_some() {
            self.add_flat_network();
        }
        chosen
    }

    /// Beside the flat nearest neighbour alone, the hierarchy would get the credit for a better learner.
    fn add_flat_network(&mut self) {
        let method = Method::with_learner(LearnerKind::Neural);
        let is_listed = self
            .variants
            .iter()
            .any(|it| it.flat && it.method == method);
        if !is_listed && (self.variants.len() as u64) < MAX_VARIANTS {
            self.add_described(Variant {
                flat: true,
                method,
                ..Variant::default()
            });
        }
    }

    /// Whether the examples come from a file, and the intact learner has soft tables that suit it.
    pub(in crate::networks) fn has_soft_tables_that_suit(&self) -> bool {
        let suits = |target| self.learner_that_suits(&target) == LearnerKind::Soft;
        self.data.is_some()
            && self.usual_method().learner == LearnerKind::Soft
            && Target::new(self).is_ok_and(suits)
    }

    /// Puts neural nodes in the place of soft tables. No edit does the reverse, since a hierarchy
    /// of neural nodes is the one that compares fairly with the flat network.
    pub(in crate::networks) fn give_up_soft_tables(&mut self) {
        for place in 0..self.variants.len() {
            let variant = &self.variants[place];
            if !variant.flat && variant.method.learner == LearnerKind::Soft {
                self.set_learner(place, LearnerKind::Neural);
            }
        }
    }

    /// A soft table learns each cell apart, so it suits only if a trial has an example for every cell.
    fn learner_that_suits(&self, target: &Target) -> LearnerKind {
        let intact = Hierarchy::intact_for(target, Method::with_learner(LearnerKind::Soft));
        let concepts = intact.learners(target);
        let cells: f64 = concepts.iter().map(|it| target.cells(&it.children)).sum();
        if cells <= self.examples.into() && self.has_room_for_soft_tables(target) {
            LearnerKind::Soft
        } else {
            LearnerKind::Neural
        }
    }

    fn has_room_for_soft_tables(&self, target: &Target) -> bool {
        let method = Method::with_learner(LearnerKind::Soft);
        let intact = Variant::intact();
        let hierarchies = self.variants.iter().filter(|it| !it.flat && !it.guess);
        hierarchies.chain([&intact]).all(|variant| {
            let soft = Variant {
                method,
                ..variant.clone()
            };
            Hierarchy::new(target, &soft)
                .is_ok_and(|hierarchy| soft::check(target, &hierarchy.learners(target)).is_ok())
        })
    }
}

/// Whether it is a hierarchy whose nodes learn by the nearest neighbour.
fn has_papers_learner(variant: &Variant) -> bool {
    let papers = Method::default();
    let method = variant.method;
    !variant.flat
        && !variant.guess
        && method.learner == papers.learner
        && method.k == papers.k
        && method.distance == papers.distance
}
