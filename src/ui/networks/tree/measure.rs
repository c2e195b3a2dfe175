//! Measures the face that a node needs in some style.

use super::face::{Anchor, Face, LIGHTER, LINE, Line, Role};
use super::picture::{Picture, Subject};
use super::style::{Naming, Style, Values};
use super::tile::Shape;
use crate::networks::MAX_DRAWN_CELLS;
use crate::networks::diagram::{Fate, Item, Kind, Orientation, Point, Size};
use crate::ui::widgets::{fitted, text_width, wrapped};
use crate::words::networks::tiles::{Wordiness, growth, tally, value_in_brief};

const LEAST_VALUE_ROOM: f64 = 96.0;
/// In a tree this small, every input is tall enough to tap.
const FEW_ITEMS: usize = 24;
/// The room for a tick or a cross before a value.
const SIGN_WIDTH: f64 = 13.0;
/// A table with more cells is too big to take in at a glance, so it gets a count.
const COUNTED_CELLS: f64 = 36.0;
const RESTORE: &str = "Put it back";

pub fn measure(picture: &Picture, place: usize, style: Style) -> Face {
    let parts = Parts::new(picture, place, style);
    let item = parts.item;
    let face = if item.is_ghost() {
        parts.ghost()
    } else if item.kind == Kind::Input || item.is_repeat {
        parts.input()
    } else {
        parts.concept()
    };
    Face {
        values: parts.values,
        ..face
    }
}

fn extent(lines: &[Line]) -> Size {
    Size {
        width: lines.iter().map(|line| line.width).fold(0.0, f64::max),
        height: lines.len() as f64 * LINE,
    }
}

/// What goes into one face.
struct Parts<'a> {
    picture: &'a Picture,
    place: usize,
    item: Item,
    style: Style,
    values: Vec<String>,
}

impl<'a> Parts<'a> {
    fn new(picture: &'a Picture, place: usize, style: Style) -> Self {
        let item = picture.diagram.items[place];
        let values = picture.model.target[item.id].values.names();
        let room = style.name_width.max(LEAST_VALUE_ROOM);
        let shown = |name: &String| fitted(&value_in_brief(name), room);
        Self {
            picture,
            place,
            item,
            style,
            values: values.iter().map(shown).collect(),
        }
    }

    fn name(&self) -> Vec<Line> {
        let name = &self.picture.model.target[self.item.id].name;
        let pointer = if self.item.is_repeat { "↗ " } else { "" };
        let lines = wrapped(&format!("{pointer}{name}"), self.style.name_width);
        lines
            .into_iter()
            .map(|line| Line::new(Role::Name, line))
            .collect()
    }

    /// There is room for any value, so that the tree keeps still from one example to the next.
    fn value(&self) -> Option<Line> {
        let is_shown = match self.style.values {
            _ if self.picture.needs_values() => true,
            Values::All => true,
            Values::InputsAndRoot => self.item.kind != Kind::Concept,
            Values::None => false,
        };
        if !is_shown || self.picture.subject == Subject::World {
            return None;
        }
        let widest = self
            .values
            .iter()
            .map(|name| text_width(name))
            .fold(0.0, f64::max);
        let width = match self.item.kind {
            Kind::Input => widest,
            Kind::Concept | Kind::Root => self.width_of_groups().max(widest) * LIGHTER + SIGN_WIDTH,
        };
        let note = self.picture.mark(self.item.id);
        let width = width.max(note.map_or(0.0, |mark| text_width(&mark.note)));
        Some(Line::reserved(Role::Value, width))
    }

    /// A concept that is learnt from the class alone calls its values "group 1" and so on.
    fn width_of_groups(&self) -> f64 {
        let learner = self.picture.model.variant().method.learner;
        if learner.learns_hidden_concepts() {
            text_width("group 1") - SIGN_WIDTH
        } else {
            0.0
        }
    }

    fn ghost(&self) -> Face {
        let mut lines = self.name();
        let diagram = &self.picture.diagram;
        let is_under_a_ghost = self
            .item
            .parent
            .is_some_and(|parent| diagram.items[parent].fate == Fate::Pruned);
        let is_restorable = self.item.fate != Fate::Unobserved && !is_under_a_ghost;
        if is_restorable
            && self.style.pitch.is_some()
            && self.style.orientation == Orientation::Upright
        {
            lines.push(Line::new(Role::Restore, RESTORE.into()));
        }
        self.centred(lines)
    }

    fn input(&self) -> Face {
        let mut name = self.name();
        let Some(value) = self.value() else {
            return self.centred(name);
        };
        if self.style.orientation == Orientation::Upright {
            name.push(value);
            return self.centred(name);
        }
        let text = extent(&name);
        let mut face = Face::sized(
            text.width * LIGHTER + value.width + 16.0,
            text.height + self.input_margins(),
        );
        let top = self.input_margins() / 2.0;
        face.add_lines(name, Point { x: 5.0, y: top }, Anchor::Start);
        let end = Point {
            x: face.size.width - 5.0,
            y: (face.size.height - LINE) / 2.0,
        };
        face.add_lines(vec![value], end, Anchor::End);
        face
    }

    /// The room above and below an input's text, together. Where it can, a box is tall enough to tap.
    fn input_margins(&self) -> f64 {
        let is_small = self.picture.diagram.items.len() <= FEW_ITEMS;
        if is_small || self.style.pitch.is_some_and(|pitch| pitch >= 8.0) {
            12.0
        } else {
            5.0
        }
    }

    fn centred(&self, lines: Vec<Line>) -> Face {
        let text = extent(&lines);
        let width = text.width + 2.0 * self.style.padding().min(6.0);
        let mut face = Face::sized(width.max(28.0), text.height + self.input_margins());
        let top = Point {
            x: face.size.width / 2.0,
            y: self.input_margins() / 2.0,
        };
        face.add_lines(lines, top, Anchor::Middle);
        face
    }

    fn concept(&self) -> Face {
        let Some(cells) = self.picture.cells(self.item.id) else {
            return self.centred(self.name());
        };
        let diagram = &self.picture.diagram;
        let is_its_input =
            |item: &Item| item.parent == Some(self.place) && item.kind == Kind::Input;
        let is_beside = match self.style.naming {
            Naming::Beside => true,
            Naming::Above => false,
            Naming::AboveTheLowest => !diagram.items.iter().any(is_its_input),
        };
        let sizes = self
            .picture
            .model
            .target
            .sizes(&self.picture.wiring[self.item.id]);
        let is_tall = self.style.orientation == Orientation::Sideways && !is_beside;
        let shape = Shape::new(&sizes, cells, self.style.pitch, is_tall);
        if is_beside && shape.is_grid() {
            self.beside(shape, cells)
        } else {
            self.above(shape, cells)
        }
    }

    /// What stands under the value: how the table has grown, and how much of a large one is right.
    fn notes(&self, cells: f64, wordiness: Wordiness) -> Vec<Line> {
        let mut notes = Vec::new();
        if let Some(from) = self.picture.grown_from(self.item.id) {
            let lines = growth(from, cells, wordiness).into_iter();
            notes.extend(lines.map(|line| Line::new(Role::Growth, line)));
        }
        // What a learner has worked out from the class is counted only where its cells are drawn.
        let learner = self.picture.model.variant().method.learner;
        let is_countable = cells <= MAX_DRAWN_CELLS || !learner.learns_hidden_concepts();
        let is_counted = is_countable && cells > COUNTED_CELLS && self.style.pitch.is_some();
        if is_counted && self.picture.subject != Subject::World {
            let most = cells.min(self.picture.model.lab.worked_examples().into());
            let width = text_width(&tally(most as u32, cells, wordiness)) * LIGHTER;
            notes.push(Line::reserved(Role::Tally(wordiness), width));
        }
        notes
    }

    fn beside(&self, shape: Shape, cells: f64) -> Face {
        let padding = self.style.padding();
        let tile = shape.size();
        let mut heading = self.name();
        heading.extend(self.value());
        let is_roomy = tile.height >= extent(&heading).height + 4.0 * LINE;
        let notes = self.notes(
            cells,
            if is_roomy {
                Wordiness::Full
            } else {
                Wordiness::Short
            },
        );
        let [head, foot] = [extent(&heading), extent(&notes)];
        let inner_height = tile.height.max(head.height + foot.height);
        let left = tile.width + 2.0 * padding;
        let mut face = Face::sized(
            left + head.width.max(foot.width) + padding,
            inner_height + 2.0 * padding,
        );
        // With notes, the heading goes to the top and they go to the bottom.
        let spare = if notes.is_empty() {
            inner_height - head.height
        } else {
            0.0
        };
        let heading_at = Point {
            x: left,
            y: padding + spare / 2.0,
        };
        let notes_at = Point {
            x: left,
            y: padding + inner_height - foot.height,
        };
        let tile_at = Point {
            x: padding,
            y: padding + (inner_height - tile.height) / 2.0,
        };
        face.add_lines(heading, heading_at, Anchor::Start);
        face.add_lines(notes, notes_at, Anchor::Start);
        face.tile = Some((tile_at, shape));
        face
    }

    fn above(&self, mut shape: Shape, cells: f64) -> Face {
        let padding = self.style.padding().min(6.0);
        let name = self.name();
        let mut below = Vec::from_iter(self.value());
        let is_narrow = self.style.orientation == Orientation::Sideways && shape.is_grid();
        below.extend(self.notes(
            cells,
            if is_narrow {
                Wordiness::Bare
            } else {
                Wordiness::Short
            },
        ));
        let [head, foot] = [extent(&name), extent(&below)];
        let inner_width = shape.size().width.max(head.width).max(foot.width);
        shape.stretch_to(inner_width);
        let tile = shape.size();
        let tile_at = Point {
            x: padding + (inner_width - tile.width) / 2.0,
            y: padding - 1.0 + head.height,
        };
        let tile_end = tile_at.y + tile.height;
        let mut face = Face::sized(
            inner_width + 2.0 * padding,
            tile_end + foot.height + padding,
        );
        let x = face.size.width / 2.0;
        face.add_lines(
            name,
            Point {
                x,
                y: padding - 2.0,
            },
            Anchor::Middle,
        );
        face.add_lines(
            below,
            Point {
                x,
                y: tile_end + 2.0,
            },
            Anchor::Middle,
        );
        face.tile = Some((tile_at, shape));
        face
    }
}
