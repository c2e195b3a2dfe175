//! A network that notices that its wiring is wrong, and mends it from its probes alone.
//!
//! If a concept has the right children, then whenever they agree, so does the concept. Mending looks
//! for the children of which that is truest. It knows which nodes can be observed or probed and how
//! many values each has, and nothing of the target's wiring or tables.
//!
//! | Module | Job |
//! |---|---|
//! | `wiring`, `memory` | Which nodes feed which, and the probes that are remembered |
//! | `fit` | How well some children explain a concept, allowing for wrong probes |
//! | `search` | The likeliest children for one concept |
//! | `choice` | One set of children for each concept, with no cycle |
//! | `survey` | Searches and chooses for every concept. The fault finder uses it too. |
//! | `report`, `proof` | What changed, and the examples that forced it |
//! | `lessons` | What a learner has been taught, where contradictions and needless children show |
//! | `mender` | The diagnosis: when to doubt, to probe, to survey and to rewire |

mod choice;
mod fit;
mod lessons;
mod memory;
mod mender;
#[cfg(test)]
mod numbering_tests;
mod proof;
mod report;
mod search;
mod survey;
mod wiring;

pub use memory::Memory;
pub use mender::{Doubt, MAX_REMEMBERED, Mender};
pub use proof::{Compared, Proof, ProofKind};
pub use report::{Change, Mend, Shift};
pub use survey::{Nodes, Survey};
pub use wiring::Wiring;
