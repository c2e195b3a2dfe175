//! A small picture of a case, as data that can't do anything but draw.

use serde::{Deserialize, Serialize};

use crate::occam::notation::Name;

/// One line or shape of a drawing that is 64 units wide and high.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// Its outline, as an SVG path is written.
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<Paint>,
    /// The role that it pictures. It stands out when that role tells cases apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shows: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    White,
    Grey,
    Red,
    Yellow,
    Green,
    Blue,
}
