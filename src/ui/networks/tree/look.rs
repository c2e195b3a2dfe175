//! How each node looks at the playhead, or in a case that is being tried.

use std::rc::Rc;

use super::face::Face;
use super::picture::{Picture, Subject};
use crate::networks::diagram::{Diagram, Fate, Item, Kind};
use crate::networks::{Id, NodeState, Tile};
use crate::ui::networks::case::TriedCase;
use crate::ui::networks::extras::MarkKind;
use crate::ui::networks::timeline::Frame;
use crate::ui::widgets::Shared;
use crate::words::networks::tiles;

/// What the nodes have to show.
#[derive(Clone, PartialEq)]
pub enum Showing {
    /// Empty tables.
    Nothing,
    /// Only the tables, since examples are going by too fast to be read.
    Tables(Shared<Frame>),
    Example(Shared<Frame>),
    Case(Shared<TriedCase>),
}

impl Showing {
    pub fn frame(&self) -> Option<&Frame> {
        match self {
            Self::Nothing => None,
            Self::Tables(frame) | Self::Example(frame) => Some(frame),
            Self::Case(tried) => Some(&tried.frame),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Highlight {
    Rising,
    Right,
    Wrong,
    /// It was wrong, and has learnt a cell.
    Blamed,
    /// The user has overruled it.
    Corrected,
    /// What a study says about it.
    Marked(MarkKind),
}

#[derive(Clone, Default, PartialEq)]
pub struct Look {
    /// The node's value, or a study's note.
    pub value: String,
    pub highlight: Option<Highlight>,
    pub tile: Option<Rc<Tile>>,
    /// The number of the cell to ring.
    pub current: Option<u32>,
    /// For screen readers and tooltips.
    pub description: String,
}

impl Look {
    pub fn new(
        picture: &Picture,
        diagram: &Diagram,
        item: &Item,
        face: &Face,
        showing: &Showing,
    ) -> Self {
        let mut look = Self {
            description: place_in_words(picture, diagram, item),
            ..Self::default()
        };
        if item.is_ghost() {
            return look;
        }
        if let Some(mark) = picture.mark(item.id) {
            look.highlight = Some(Highlight::Marked(mark.kind));
            look.value.clone_from(&mark.note);
            look.description += &format!(", {}", mark.spoken);
        } else if picture.overlay().is_none() {
            look.show_value(item.id, face, showing);
        }
        if item.kind != Kind::Input && !item.is_repeat {
            look.show_table(picture, item.id, showing);
        }
        look
    }

    /// Whether a probe has reached the node.
    pub fn is_probed(&self) -> bool {
        use Highlight::{Blamed, Right, Wrong};
        matches!(self.highlight, Some(Right | Wrong | Blamed))
    }

    fn show_value(&mut self, id: Id, face: &Face, showing: &Showing) {
        let (frame, value, highlight) = match showing {
            Showing::Nothing | Showing::Tables(_) => return,
            Showing::Example(frame) if frame.phase.state(id) == NodeState::Waiting => return,
            Showing::Example(frame) => {
                self.current = frame.tiles[id].as_ref().and_then(|tile| tile.current);
                (frame, frame.phase.value(id), in_example(frame, id))
            }
            Showing::Case(tried) => {
                self.current = tried.reasoning.cells[id];
                (&tried.frame, tried.reasoning.values[id], in_case(tried, id))
            }
        };
        let name = if frame.phase.network()[id].has_named_values() {
            face.values[usize::from(value)].clone()
        } else {
            tiles::group(value)
        };
        let (sign, words) = match highlight {
            Some(Highlight::Right) => ("✓ ", ", right"),
            Some(Highlight::Wrong) => ("✗ ", ", wrong"),
            Some(Highlight::Blamed) => ("✗ ", ", wrong, and learns"),
            Some(Highlight::Corrected) => ("✎ ", ", set by you"),
            _ => ("", ""),
        };
        self.highlight = highlight;
        self.description += &format!(", value {name}{words}");
        self.value = format!("{sign}{name}");
    }

    fn show_table(&mut self, picture: &Picture, id: Id, showing: &Showing) {
        let Some(cells) = picture.cells(id) else {
            return;
        };
        if picture.subject != Subject::World {
            self.tile = showing.frame().and_then(|frame| frame.tiles[id].clone());
        }
        self.description += &format!(", {}", tiles::summary(cells, self.tile.as_deref()));
    }
}

fn in_example(frame: &Frame, id: Id) -> Option<Highlight> {
    let worked = &frame.phase.worked;
    match frame.phase.state(id) {
        NodeState::Waiting | NodeState::Answered => None,
        NodeState::Rising => Some(Highlight::Rising),
        NodeState::Right => Some(Highlight::Right),
        NodeState::Wrong => Some(Highlight::Wrong),
        NodeState::Updated if worked.example.probed[id] == Some(worked.answers[id]) => {
            Some(Highlight::Right)
        }
        NodeState::Updated => Some(Highlight::Blamed),
    }
}

fn in_case(tried: &TriedCase, id: Id) -> Option<Highlight> {
    if tried.frame.phase.network()[id].is_leaf() {
        return None;
    }
    if tried.case.given[id].is_some() {
        return Some(Highlight::Corrected);
    }
    let is_right = tried.truth(id)? == tried.reasoning.values[id];
    Some(if is_right {
        Highlight::Right
    } else {
        Highlight::Wrong
    })
}

fn place_in_words(picture: &Picture, diagram: &Diagram, item: &Item) -> String {
    let name = |id: Id| &picture.model.target[id].name;
    let kind = match item.kind {
        Kind::Root => "root",
        Kind::Concept => "concept",
        Kind::Input => "input",
    };
    let under = match item.wire {
        Some(place) if item.is_repeat => format!(" also under {}", name(diagram.items[place].id)),
        Some(place) => format!(" under {}", name(diagram.items[place].id)),
        None => String::new(),
    };
    let fate = match item.fate {
        Fate::Intact => "",
        Fate::Moved => ", moved here",
        Fate::Mended => ", wired here by the learner",
        Fate::Ablated => ", ablated: choose it to restore it",
        Fate::Pruned => ", pruned: choose it to restore it",
        Fate::Unobserved => ", left out: it has no column in the data",
        Fate::Vacated => ", moved away: choose it to bring it back",
    };
    format!("{}, {kind}{under}{fate}", name(item.id))
}
