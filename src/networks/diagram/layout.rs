//! Places a diagram's items, with the root at the top or at the right.

use super::{Diagram, Fate, Item};

const MARGIN: f64 = 4.0;
/// The least room between two boxes of a level.
const GAP: f64 = 3.0;
/// Spare room spreads a level out by up to this factor, and puts levels this far apart.
const MOST_SPREAD: f64 = 1.5;
const LEAST_LEVEL_GAP: f64 = 11.0;
const MOST_LEVEL_GAP: f64 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

impl Size {
    /// The largest scale at which this fits in some room.
    pub fn scale_to_fit(self, room: Self) -> f64 {
        (room.width / self.width).min(room.height / self.height)
    }

    fn turned(self) -> Self {
        Self {
            width: self.height,
            height: self.width,
        }
    }
}

/// Which way values flow, from the inputs to the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Upwards.
    Upright,
    /// From left to right.
    Sideways,
}

#[derive(Debug)]
pub struct Layout {
    pub orientation: Orientation,
    pub centres: Vec<Point>,
    pub boxes: Vec<Size>,
    pub size: Size,
}

impl Layout {
    /// Lays out a diagram whose items have boxes of these sizes. It spreads out into any spare
    /// `room`, and so is as small as it can be when there is none.
    pub fn new(diagram: &Diagram, boxes: Vec<Size>, orientation: Orientation, room: Size) -> Self {
        let Placement { centres, size } = match orientation {
            Orientation::Upright => upright(&diagram.items, &boxes, room),
            Orientation::Sideways => sideways(&diagram.items, &boxes, room),
        };
        Self {
            orientation,
            centres,
            boxes,
            size,
        }
    }

    /// The place of the item at or near a point.
    pub fn item_at(&self, point: Point) -> Option<usize> {
        self.centres
            .iter()
            .zip(&self.boxes)
            .position(|(centre, size)| {
                (point.x - centre.x).abs() <= (size.width + GAP) / 2.0
                    && (point.y - centre.y).abs() <= (size.height + GAP) / 2.0
            })
    }

    /// A cubic Bézier curve from the edge of one item to the edge of another that is nearer the root.
    pub fn wire(&self, from: usize, to: usize) -> [Point; 4] {
        let mut start = self.centres[from];
        let mut end = self.centres[to];
        let [from, to] = [self.boxes[from], self.boxes[to]];
        match self.orientation {
            Orientation::Upright => {
                end.x += landing(start.x - end.x, to.width);
                start.y -= from.height / 2.0;
                end.y += to.height / 2.0;
                let y = start.y.midpoint(end.y);
                [start, Point { y, ..start }, Point { y, ..end }, end]
            }
            Orientation::Sideways => {
                end.y += landing(start.y - end.y, to.height);
                start.x += from.width / 2.0;
                end.x -= to.width / 2.0;
                let x = start.x.midpoint(end.x);
                [start, Point { x, ..start }, Point { x, ..end }, end]
            }
        }
    }
}

/// How far from the middle of an `edge` a wire lands, when it comes from so far to one `side`.
/// Wires keep their order, and stay clear of the corners.
fn landing(side: f64, edge: f64) -> f64 {
    0.4 * edge * side / (side.abs() + edge)
}

struct Placement {
    centres: Vec<Point>,
    size: Size,
}

/// The upright placement of turned boxes, turned back so that the root is at the right.
fn sideways(items: &[Item], boxes: &[Size], room: Size) -> Placement {
    let boxes: Vec<Size> = boxes.iter().map(|size| size.turned()).collect();
    let Placement { centres, size } = upright(items, &boxes, room.turned());
    let turn = |centre: Point| Point {
        x: size.height - centre.y,
        y: centre.x,
    };
    Placement {
        centres: centres.into_iter().map(turn).collect(),
        size: size.turned(),
    }
}

/// Puts the root at the top, and spreads the tree out a little if there is room.
fn upright(items: &[Item], boxes: &[Size], room: Size) -> Placement {
    let strips = strips(items, boxes);
    let width = strips[0].width;
    let spread = ((room.width - 2.0 * MARGIN) / width).clamp(1.0, MOST_SPREAD);
    let levels = Levels::new(items, boxes, room.height);
    let centre = |(item, x): (&Item, f64)| Point {
        x: MARGIN + x * spread,
        y: levels.middles[item.depth],
    };
    Placement {
        centres: items
            .iter()
            .zip(middles(items, boxes, &strips))
            .map(centre)
            .collect(),
        size: Size {
            width: width * spread + 2.0 * MARGIN,
            height: levels.height,
        },
    }
}

/// The upright band of the picture that an item shares only with those below it.
#[derive(Clone, Copy, Default)]
struct Strip {
    left: f64,
    width: f64,
}

/// A strip is as wide as its item, or as its children's strips together, which are centred in it.
fn strips(items: &[Item], boxes: &[Size]) -> Vec<Strip> {
    let mut strips = vec![Strip::default(); items.len()];
    let mut children_width = vec![0.0; items.len()];
    for (place, item) in items.iter().enumerate().rev() {
        strips[place].width = f64::max(children_width[place], boxes[place].width + GAP);
        if let Some(parent) = item.parent {
            children_width[parent] += strips[place].width;
        }
    }
    let mut next_child_left = vec![0.0; items.len()];
    for (place, item) in items.iter().enumerate() {
        let strip = &mut strips[place];
        if let Some(parent) = item.parent {
            strip.left = next_child_left[parent];
            next_child_left[parent] += strip.width;
        }
        next_child_left[place] = strip.left + (strip.width - children_width[place]) / 2.0;
    }
    strips
}

/// A parent sits midway between its outermost children, as far as its own strip allows.
fn middles(items: &[Item], boxes: &[Size], strips: &[Strip]) -> Vec<f64> {
    let mut middles = vec![0.0; items.len()];
    let mut children: Vec<Vec<f64>> = vec![Vec::new(); items.len()];
    for (place, item) in items.iter().enumerate().rev() {
        let strip = strips[place];
        let centre = strip.left + strip.width / 2.0;
        let slack = (strip.width - boxes[place].width - GAP).max(0.0) / 2.0;
        let wanted = match (children[place].first(), children[place].last()) {
            (Some(one_end), Some(&other_end)) => one_end.midpoint(other_end),
            _ => centre,
        };
        middles[place] = wanted.clamp(centre - slack, centre + slack);
        let Some(parent) = item.parent else { continue };
        children[parent].push(middles[place]);
        // Its children's wires pass an ablated concept by, so it steps aside, away from them.
        if item.fate == Fate::Ablated {
            let is_to_the_left = centre <= strips[parent].left + strips[parent].width / 2.0;
            middles[place] = if is_to_the_left {
                centre - slack
            } else {
                centre + slack
            };
        }
    }
    middles
}

/// Where the middle of each level is, from the root down, and the height of the whole picture.
struct Levels {
    middles: Vec<f64>,
    height: f64,
}

impl Levels {
    fn new(items: &[Item], boxes: &[Size], room: f64) -> Self {
        let deepest = items.iter().map(|item| item.depth).max().unwrap_or(0);
        let mut heights = vec![0.0_f64; deepest + 1];
        for (item, size) in items.iter().zip(boxes) {
            heights[item.depth] = heights[item.depth].max(size.height);
        }
        let spare = room - heights.iter().sum::<f64>() - 2.0 * MARGIN;
        let gap = (spare / deepest.max(1) as f64).clamp(LEAST_LEVEL_GAP, MOST_LEVEL_GAP);
        let mut middles = Vec::new();
        let mut top = MARGIN;
        for height in heights {
            middles.push(top + height / 2.0);
            top += height + gap;
        }
        Self {
            middles,
            height: top - gap + MARGIN,
        }
    }
}
