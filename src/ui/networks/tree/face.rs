//! One node's box, and where in it the name, the value and the tile go.

use yew::AttrValue;

use super::tile::Shape;
use crate::networks::diagram::{Point, Size};
use crate::ui::widgets::text_width;
use crate::words::networks::tiles::Wordiness;

pub const LINE: f64 = 15.0;
/// From the top of a line of text to its baseline.
const ASCENT: f64 = 11.5;
/// Text other than names is set lighter and smaller than it is measured.
pub const LIGHTER: f64 = 0.92;

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Where a line of text stands, from the top left of its box.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Name,
    /// The node's value, or a study's note.
    Value,
    /// How much the table has grown.
    Growth,
    /// How many of its cells are right.
    Tally(Wordiness),
    Restore,
}

/// A line of text. Those that change as the playhead moves have none of their own.
pub struct Line {
    pub role: Role,
    pub text: AttrValue,
    pub width: f64,
}

impl Line {
    pub fn new(role: Role, text: String) -> Self {
        let weight = if matches!(role, Role::Name | Role::Growth) {
            1.0
        } else {
            LIGHTER
        };
        Self {
            role,
            width: text_width(&text) * weight,
            text: text.into(),
        }
    }

    pub fn reserved(role: Role, width: f64) -> Self {
        Self {
            role,
            text: AttrValue::default(),
            width,
        }
    }
}

#[derive(Default)]
pub struct Face {
    pub size: Size,
    pub lines: Vec<(Spot, Line)>,
    /// A concept's table, with its top left corner.
    pub tile: Option<(Point, Shape)>,
    /// The names of the node's values, each cut to fit.
    pub values: Vec<String>,
}

impl Face {
    /// Makes the box wider. Text keeps to the edge or the middle that it stood by.
    pub fn widen_to(&mut self, width: f64) {
        let more = width - self.size.width;
        self.size.width = width;
        for (spot, _) in &mut self.lines {
            spot.at.x += match spot.anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => more / 2.0,
                Anchor::End => more,
            };
        }
    }

    /// Adds lines one under another from a corner, or from the middle of a top edge.
    pub fn add_lines(&mut self, lines: Vec<Line>, from: Point, anchor: Anchor) {
        for (number, line) in lines.into_iter().enumerate() {
            let y = from.y + number as f64 * LINE + ASCENT;
            let at = Point { y, ..from };
            self.lines.push((Spot { at, anchor }, line));
        }
    }

    pub fn sized(width: f64, height: f64) -> Self {
        Self {
            size: Size {
                width: width.ceil(),
                height: height.ceil(),
            },
            ..Self::default()
        }
    }
}
