//! The fast path. It gives exactly the plain engine's answers, and property tests hold it to them.
//!
//! Most answers are right and change nothing, so a network here reasons about sixteen examples at
//! once and skips to its next mistake. Only the nodes that the diagnosis then passes through have
//! to reason again. A new method needs nothing here: what this doesn't cover runs on `plain`.
//!
//! | Module | Runs |
//! |---|---|
//! | `flat` | kNN as the flat learner, over a large input space |
//! | `small_tree` | The paper's diagnosis on a tree of nodes with up to 256 cells |
//! | `network`, `diagnosis` | Everything else |

mod cost;
mod diagnosis;
mod flat;
mod learner;
mod network;
mod scoring;
mod small_tree;
mod structure;

pub use cost::{LearnerCost, cost};
pub use flat::{FlatLearner, FlatStructure, ROUND_BATCHES};
pub use network::BatchedNetwork;
pub use small_tree::{SmallTree, TreeStructure};
pub use structure::Structure;

use super::{DiagnosisKind, Distance, LearnerKind, Method};

/// Whether this engine can run a method.
pub fn covers(method: &Method) -> bool {
    // Every field is named, so that whoever adds one has to decide whether it is covered.
    let Method {
        learner,
        k: _,
        distance,
        diagnosis,
        noise: _,
        probed,
        mend,
    } = method;
    [
        LearnerKind::Nearest,
        LearnerKind::Rote,
        LearnerKind::Counting,
    ]
    .contains(learner)
        && *probed == 1.0
        && !mend
        && [Distance::Hamming, Distance::Ordinal].contains(distance)
        && [DiagnosisKind::Paper, DiagnosisKind::Every].contains(diagnosis)
}
