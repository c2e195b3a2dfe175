//! The ways to draw a tree, from the roomiest to the most compact.

use crate::networks::diagram::Orientation::{self, Sideways, Upright};

/// Where a concept's name stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Beside,
    Above,
    /// Above the tiles that inputs feed, which are the most crowded, and beside the others.
    AboveTheLowest,
}

/// Which nodes have room to show their values.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    All,
    InputsAndRoot,
    None,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub orientation: Orientation,
    /// From one cell of a small table to the next. With none, every table is a bar.
    pub pitch: Option<f64>,
    pub naming: Naming,
    pub values: Values,
    /// A longer name is wrapped.
    pub name_width: f64,
}

impl Style {
    pub const WITH_TILES: [Self; 14] = [
        Self::tiles(Upright, 15.0, Naming::Beside),
        Self::tiles(Upright, 13.0, Naming::Beside),
        Self::tiles(Upright, 11.0, Naming::Beside),
        Self::tiles(Upright, 12.0, Naming::AboveTheLowest),
        Self::tiles(Upright, 10.0, Naming::AboveTheLowest),
        Self::tiles(Sideways, 11.0, Naming::Beside),
        Self::tiles(Upright, 9.0, Naming::Beside),
        Self::tiles(Sideways, 11.0, Naming::Above),
        Self::tiles(Sideways, 10.0, Naming::Above).with_few_values(),
        Self::tiles(Upright, 7.0, Naming::AboveTheLowest).with_few_values(),
        Self::tiles(Sideways, 8.0, Naming::Beside),
        Self::tiles(Sideways, 8.0, Naming::Above).with_few_values(),
        Self::tiles(Sideways, 6.0, Naming::Beside).with_few_values(),
        Self::tiles(Sideways, 6.0, Naming::Above).with_few_values(),
    ];

    /// For when the tiles can be kept only at the price of every value.
    pub const WITH_BARE_TILES: Self = Self {
        values: Values::None,
        ..Self::tiles(Sideways, 7.0, Naming::Above)
    };

    pub const WITH_BARS: [Self; 5] = [
        Self::bars(Upright, 90.0),
        Self::bars(Sideways, 230.0),
        Self::bars(Sideways, 170.0),
        Self::bars(Sideways, 125.0),
        Self::bars(Sideways, 85.0),
    ];

    const fn tiles(orientation: Orientation, pitch: f64, naming: Naming) -> Self {
        Self {
            orientation,
            pitch: Some(pitch),
            naming,
            values: Values::All,
            name_width: 112.0,
        }
    }

    const fn bars(orientation: Orientation, name_width: f64) -> Self {
        Self {
            orientation,
            pitch: None,
            naming: Naming::Above,
            values: Values::None,
            name_width,
        }
    }

    const fn with_few_values(self) -> Self {
        Self {
            values: Values::InputsAndRoot,
            ..self
        }
    }

    /// What bars become once the user zooms in.
    pub fn with_tiles(self) -> Self {
        match self.pitch {
            Some(_) => self,
            None => Self {
                name_width: self.name_width,
                ..Self::tiles(self.orientation, 11.0, Naming::Beside)
            },
        }
    }

    /// Small cells go with small margins.
    pub fn padding(self) -> f64 {
        self.pitch
            .map_or(4.0, |pitch| (pitch - 5.0).clamp(3.0, 9.0))
    }
}
