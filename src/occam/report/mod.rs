//! What the learner did and knows, as data that a view can show without reasoning of its own.
//!
//! Each type here names rules and cases by their names, and holds frames in the notation, so it
//! outlives the engine's state. Each is built from that state by a constructor beside it.

pub mod describe;
mod event;
mod explanation;
mod revision;
mod schema;
mod stop;
mod weighing;

pub use event::{Event, Prediction, Rebuilt};
pub use explanation::{Derivation, Explanation, Fact, Unmet};
pub use revision::{Change, Revision};
pub use schema::{Answer, Difference, Feature, Index, Rederived, Schema};
pub use stop::Stop;
pub use weighing::{Candidate, Contrast, Evidence, Parting, Side, Trait};
