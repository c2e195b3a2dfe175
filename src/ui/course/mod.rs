//! What a course needs: sharing, tasks and hand-ins, lessons and marking.

mod banner;
mod copyable;
mod hand_in;
pub mod lesson;
mod marking;
mod share;
mod task;

pub use banner::Banner;
pub use hand_in::HandIn;
pub use marking::{Marking, OnPage};
pub use share::{Share, Way};
pub use task::{Description, IfDoable, TaskForm, WhatIsMarked};
