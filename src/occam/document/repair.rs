//! The choice of repair.

use serde::{Deserialize, Serialize};

/// What to do about a case that the theory can't explain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repair {
    Off,
    /// Blame through the one schema that explanatory indices retrieve.
    #[default]
    Paper,
    /// The reviser, which weighs all the cases and finds the nearest theory that fits them well.
    Nearest,
}
