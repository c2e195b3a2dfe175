//! What the tree is a picture of. None of this changes as the playhead moves, unless the learner
//! rewires itself.

use std::rc::Rc;

use crate::networks::diagram::{Diagram, Fate};
use crate::networks::{Id, Phase};
use crate::ui::networks::Model;
use crate::ui::networks::extras::{Mark, Overlay};
use crate::ui::widgets::Shared;

/// Each node's children.
pub type Wiring = Vec<Vec<Id>>;

#[derive(Clone, PartialEq)]
pub enum Subject {
    /// The true hierarchy.
    World,
    Learner {
        /// The wiring that it has given itself, if that is not the one that it was given.
        mended: Option<Wiring>,
        /// What a study says about the nodes.
        overlay: Option<Rc<Overlay>>,
        /// Whether every node must have room to show its value.
        needs_values: bool,
    },
}

pub struct Picture {
    pub model: Shared<Model>,
    pub subject: Subject,
    pub diagram: Diagram,
    /// The children that give each concept's tile its cells.
    pub wiring: Wiring,
}

impl Picture {
    pub fn new(model: Shared<Model>, subject: Subject) -> Self {
        let target = &model.target;
        let wiring = match &subject {
            Subject::World => target.ids().map(|id| target[id].children.clone()).collect(),
            Subject::Learner { mended, .. } => mended.as_ref().unwrap_or(&model.wiring).clone(),
        };
        let children = |id: Id| wiring[id].clone();
        let diagram = match subject {
            Subject::World => Diagram::of_wiring(target, children),
            Subject::Learner {
                mended: Some(_), ..
            } => Diagram::with_fates(target, children, |id, parent| {
                mended_fate(&model, id, parent)
            }),
            // The intact learner would give the answer away, so only its root is shown.
            _ if model.is_concealed() => Diagram::of_wiring(target, |_| Vec::new()),
            _ if model.secret => Diagram::of_wiring(target, children),
            _ => Diagram::of_variant(target, model.variant(), &model.hierarchy),
        };
        Self {
            model,
            subject,
            diagram,
            wiring,
        }
    }

    pub fn overlay(&self) -> Option<&Overlay> {
        match &self.subject {
            Subject::World => None,
            Subject::Learner { overlay, .. } => overlay.as_deref(),
        }
    }

    pub fn mark(&self, id: Id) -> Option<&Mark> {
        self.overlay()?.marks.iter().find(|mark| mark.node == id)
    }

    pub fn needs_values(&self) -> bool {
        self.overlay().is_some()
            || matches!(
                self.subject,
                Subject::Learner {
                    needs_values: true,
                    ..
                }
            )
    }

    /// How many cells a concept has. None if even that would tell of a hidden hierarchy.
    pub fn cells(&self, id: Id) -> Option<f64> {
        let has_no_table = self.subject != Subject::World
            && (self.model.is_concealed() || self.model.variant().guess);
        (!has_no_table).then(|| self.model.target.cells(&self.wiring[id]))
    }

    /// How many cells a concept has in the true hierarchy, if it has more here.
    pub fn grown_from(&self, id: Id) -> Option<f64> {
        let target = &self.model.target;
        let true_cells = target.cells(&target[id].children);
        (self.model.shows_faults() && self.cells(id)? > true_cells).then_some(true_cells)
    }
}

/// The wiring in some phase, if the learner has changed it.
pub fn mended_wiring(model: &Model, phase: &Phase) -> Option<Wiring> {
    let network = phase.network();
    let is_as_given = |id: Id| network[id].children == model.wiring[id];
    let wiring = || {
        network
            .ids()
            .map(|id| network[id].children.clone())
            .collect()
    };
    (!network.ids().all(is_as_given)).then(wiring)
}

fn mended_fate(model: &Model, id: Id, parent: Id) -> Fate {
    if !model.wiring[parent].contains(&id) {
        Fate::Mended
    } else if model.shows_faults() && !model.target[id].parents.contains(&parent) {
        Fate::Moved
    } else {
        Fate::Intact
    }
}
