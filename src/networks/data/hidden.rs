//! Concepts that a file gives no values for, or only some, and the learner that they call for.

use crate::networks::plain::soft;
use crate::networks::{Hierarchy, Lab, LearnerKind, Method, Target, Variant};

impl Lab {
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
        let learner = if self.has_room_for_soft_tables(&target) {
            LearnerKind::Soft
        } else {
            LearnerKind::Neural
        };
        let mut chosen = None;
        for place in 0..self.variants.len() {
            if has_papers_learner(&self.variants[place]) {
                self.set_learner(place, learner);
                chosen = Some(learner);
            }
        }
        chosen
    }

    fn has_room_for_soft_tables(&self, target: &Target) -> bool {
        let method = Method::with_learner(LearnerKind::Soft);
        let intact = Variant::intact();
        let changed = self.variants.iter().filter(|it| has_papers_learner(it));
        changed.chain([&intact]).all(|variant| {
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
