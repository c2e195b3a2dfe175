//! What a study adds to the diagram and the chart.

use crate::curves::Estimate;
use crate::networks::Id;
use crate::runner::csv::Axis;
use crate::ui::run::Progress;

#[derive(Clone, Default, PartialEq)]
pub struct Overlay {
    pub marks: Vec<Mark>,
    /// Says what the marks mean.
    pub legend: String,
    pub floor: Option<Estimate>,
    /// Is charted in place of the learning curves.
    pub sweep: Option<Sweep>,
}

/// What a study says about one node.
#[derive(Clone, PartialEq)]
pub struct Mark {
    pub node: Id,
    pub kind: MarkKind,
    /// Is written under the node's name.
    pub note: String,
    /// The same for screen readers.
    pub spoken: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MarkKind {
    /// The study is still being worked out.
    Pending,
    /// A concept that its children don't determine.
    Suspect,
    /// The node that a suspect needs.
    Needed,
    /// What a fault here costs, from 0 for nothing clear up to [`Self::HOTTEST`].
    Cost(u8),
}

impl MarkKind {
    pub const HOTTEST: u8 = 8;
}

#[derive(Clone, PartialEq)]
pub struct Sweep {
    pub progress: Progress,
    pub axis: Axis,
    pub x_title: &'static str,
    pub y_title: &'static str,
}

impl Overlay {
    /// Withdraws the numbers. The marks keep their room, so that the diagram doesn't jump.
    pub(super) fn blank(&mut self) {
        self.floor = None;
        for mark in &mut self.marks {
            mark.kind = MarkKind::Pending;
            mark.note.clear();
            mark.spoken = "not known yet".into();
        }
    }
}
