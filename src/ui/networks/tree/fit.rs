//! Chooses how to draw a picture so that it can be read in the room that it has.
//!
//! Text never gets small. Instead the tiles shrink, the tree turns sideways, the tiles become bars,
//! and at last healthy branches fold.

use std::cell::OnceCell;
use std::rc::Rc;

use super::face::Face;
use super::measure::measure;
use super::picture::Picture;
use super::style::Style;
use crate::networks::diagram::{Diagram, Folding, Kind, Layout, Orientation, Size};
use crate::ui::widgets::Shared;

/// A style is good if it fits at this scale, and will do at the least.
const GOOD_SCALE: f64 = 0.92;
const LEAST_SCALE: f64 = 0.86;
const MOST_SCALE: f64 = 1.6;
/// A bigger tree has bars for tiles, whatever the room.
const MOST_ITEMS_WITH_TILES: usize = 48;
/// Unfolding stops here, since no screen could show more.
const MOST_OPENED: usize = 100;
/// The room that a folded item needs for its count, on the side of its children.
pub const FOLD: Size = Size {
    width: 34.0,
    height: 20.0,
};

/// The faces of a picture's items in one style. Each is measured when it is first needed.
pub struct Faces {
    pub picture: Shared<Picture>,
    pub style: Style,
    faces: Vec<OnceCell<Rc<Face>>>,
}

impl Faces {
    pub fn new(picture: &Shared<Picture>, style: Style) -> Self {
        Self {
            picture: picture.clone(),
            style,
            faces: vec![OnceCell::new(); picture.diagram.items.len()],
        }
    }

    fn get(&self, place: usize) -> Rc<Face> {
        let measure = || Rc::new(measure(&self.picture, place, self.style));
        self.faces[place].get_or_init(measure).clone()
    }

    /// The picture as it is when folded in some way, spread out into any spare `room`.
    pub fn arrange(&self, folding: &Folding, room: Size) -> Sheet {
        let (diagram, origins) = folding.apply(&self.picture.diagram);
        let faces: Vec<Rc<Face>> = origins.iter().map(|&origin| self.get(origin)).collect();
        let orientation = self.style.orientation;
        let mut boxes: Vec<Size> = faces.iter().map(|face| face.size).collect();
        for (size, _) in boxes
            .iter_mut()
            .zip(&diagram.items)
            .filter(|(_, item)| item.folded > 0)
        {
            match orientation {
                Orientation::Upright => size.height += FOLD.height,
                Orientation::Sideways => size.width += FOLD.width,
            }
        }
        Sheet {
            layout: Layout::new(&diagram, boxes, orientation, room),
            picture: self.picture.clone(),
            diagram,
            origins,
            faces,
        }
    }

    /// Gives the inputs of each level one width. That is tidier, and sideways it takes no more room.
    fn even_out_inputs(&mut self) {
        let items = &self.picture.diagram.items;
        let inputs = || (0..items.len()).filter(|&place| items[place].kind == Kind::Input);
        let mut widest = vec![0.0_f64; items.len()];
        for place in inputs() {
            let widest = &mut widest[items[place].depth];
            *widest = widest.max(self.get(place).size.width);
        }
        for place in inputs() {
            let mut face = measure(&self.picture, place, self.style);
            face.widen_to(widest[items[place].depth]);
            self.faces[place] = Rc::new(face).into();
        }
    }

    fn scale(&self, folding: &Folding, room: Size) -> f64 {
        self.arrange(folding, Size::default())
            .layout
            .size
            .scale_to_fit(room)
    }
}

/// What is drawn: the items that are not folded away, each with its face and its position.
pub struct Sheet {
    pub picture: Shared<Picture>,
    pub diagram: Diagram,
    /// Each item's place in the picture's whole diagram.
    pub origins: Vec<usize>,
    pub faces: Vec<Rc<Face>>,
    pub layout: Layout,
}

pub struct Fit {
    pub faces: Faces,
    pub folding: Folding,
    /// The scale at which it would just fit.
    fitted: f64,
}

impl Fit {
    pub fn new(picture: &Shared<Picture>, room: Size) -> Self {
        Self::with_tiles(picture, room).unwrap_or_else(|| Self::with_bars(picture, room))
    }

    /// The scale at which it is first shown. If it is too big even so, it scrolls.
    pub fn scale(&self) -> f64 {
        self.fitted.clamp(LEAST_SCALE, MOST_SCALE)
    }

    fn with_tiles(picture: &Shared<Picture>, room: Size) -> Option<Self> {
        if picture.diagram.items.len() > MOST_ITEMS_WITH_TILES {
            return None;
        }
        let folding = Folding::none(&picture.diagram);
        let mut will_do: Option<Self> = None;
        for style in Style::WITH_TILES {
            let fit = Self::of(Faces::new(picture, style), folding.clone(), room);
            if fit.fitted >= GOOD_SCALE {
                return Some(fit.tidied(room));
            }
            if fit.fitted
                >= will_do
                    .as_ref()
                    .map_or(LEAST_SCALE, |best| best.fitted + 0.03)
            {
                will_do = Some(fit);
            }
        }
        let last_resort = || Self::of(Faces::new(picture, Style::WITH_BARE_TILES), folding, room);
        let fit = will_do.unwrap_or_else(last_resort);
        (fit.fitted >= LEAST_SCALE).then(|| fit.tidied(room))
    }

    /// Evens out the inputs, unless the tree would then have to shrink.
    fn tidied(self, room: Size) -> Self {
        let mut faces = Faces::new(&self.faces.picture, self.faces.style);
        faces.even_out_inputs();
        let tidy = Self::of(faces, self.folding.clone(), room);
        if tidy.fitted >= self.fitted.min(1.0) {
            tidy
        } else {
            self
        }
    }

    /// Of the styles with bars, the one in which the most can be unfolded.
    fn with_bars(picture: &Shared<Picture>, room: Size) -> Self {
        let least = Folding::faults_only(&picture.diagram);
        let mut order = least.still_folded(&picture.diagram);
        order.truncate(MOST_OPENED);
        let opening = |count: usize| {
            let mut folding = least.clone();
            for &place in &order[..count] {
                folding.set_open(place, true);
            }
            folding
        };
        let counts: Vec<usize> = (1..=order.len()).collect();
        let mut best: Option<(usize, Self)> = None;
        for style in Style::WITH_BARS {
            let faces = Faces::new(picture, style);
            let opened =
                counts.partition_point(|&count| faces.scale(&opening(count), room) >= LEAST_SCALE);
            let fit = Self::of(faces, opening(opened), room);
            let is_better = |(most, other): &(usize, Self)| {
                (opened, fit.merit(room)) > (*most, other.merit(room))
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some((opened, fit));
            }
        }
        best.expect("there is a style with bars").1
    }

    /// A tree that can't fit should at least scroll only up and down.
    fn merit(&self, room: Size) -> f64 {
        if self.fitted >= LEAST_SCALE {
            return self.fitted.min(1.0);
        }
        let size = self
            .faces
            .arrange(&self.folding, Size::default())
            .layout
            .size;
        let is_too_wide = size.width * LEAST_SCALE > room.width;
        if is_too_wide {
            -size.width
        } else {
            self.fitted
        }
    }

    fn of(faces: Faces, folding: Folding, room: Size) -> Self {
        Self {
            fitted: faces.scale(&folding, room),
            faces,
            folding,
        }
    }
}
