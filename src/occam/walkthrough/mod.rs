//! Running a lab for someone who watches: case by case, with every step told.

mod acts;
mod audit;
mod ending;
mod moment;
mod navigation;
mod questions;
mod replay;
mod shape;
mod table;
mod walk;

pub use acts::Fared;
pub use audit::{Audit, Fate};
pub use ending::Ending;
pub use moment::Moment;
pub use navigation::Move;
pub use questions::{Cast, Cause, NearestSchema, QuestionError, WhatIf};
pub use replay::{Position, Replay};
pub use table::{Marks, Table, Tally, Verdict};
pub use walk::{GeneralNode, Turn, Walk};
