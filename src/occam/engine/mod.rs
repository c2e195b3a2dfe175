//! The reasoning itself, on a lab compiled to numbers. It knows no domain and no repair.
//!
//! | Module | Job |
//! |---|---|
//! | `graph`, `database`, `case` | Symbols, parties and cases as one graph of [`Node`]s |
//! | `condition`, `pattern`, `rule`, `triggers`, `theory` | Rules as lists of conditions, indexed by what can set them off |
//! | `workspace`, `matcher` | Matching a pattern against facts, and asserting what it concludes |
//! | `proof_graph`, `known_facts`, `explainer`, `proof` | Chaining rules to explain a case |
//! | `generalize` | Explanation-based learning: from a proof to a pattern |
//! | `schema`, `memory` | Keeping those patterns, and retrieving them by either kind of index |

mod case;
mod condition;
mod database;
mod explainer;
mod forecast;
mod generalize;
mod graph;
mod ids;
mod known_facts;
mod limit;
mod matcher;
mod memory;
mod pattern;
mod proof;
mod proof_graph;
mod rule;
mod schema;
mod theory;
mod triggers;
mod workspace;

pub use case::CompiledCase;
pub use condition::{Part, Place, Test, Variable};
pub use database::{Database, Label};
pub use explainer::{Chaining, Explainer, Mode};
pub use forecast::Forecast;
pub use generalize::{Detail, Justification, Source, generalize};
pub use graph::{Edge, Node};
pub use ids::{CaseId, ConditionId, DerivationId, FactId, RuleId, VariableId, distinct};
pub use limit::{Limit, MAX_FACTS, MAX_FEATURES, MAX_STEPS, SLICE};
pub use matcher::{Choice, Facts, Match, Matcher, Tolerance};
pub use memory::{Memory, Replacement};
pub use pattern::Pattern;
pub use proof_graph::{DerivationRecord, Origin, Ways};
pub use rule::CompiledRule;
pub use schema::{PredictedRole, StoredSchema};
pub use theory::{Theory, compile};
pub use triggers::{RoleValue, Trigger};
pub use workspace::Workspace;
