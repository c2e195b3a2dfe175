//! The experiment of section 3 and Figure 3, on any domain.
//!
//! | Module | Job |
//! |---|---|
//! | `generator` | Making up a domain from a seed |
//! | `faults` | Making a theory overly specific on purpose |
//! | `draw` | All that is random in one trial |
//! | `plan` | The points of the curves, and their keys |
//! | `run` | One variant's way through one trial |
//! | `trials` | The experiment as the runner sees it |

mod draw;
mod error;
mod faults;
mod generator;
mod plan;
mod run;
mod trials;

pub use error::ExperimentError;
pub use plan::OWN_CASES;
pub use trials::Trials;
