//! The networks lab: Jones and Goel's abstraction networks, learning from a faulty hierarchy.
//!
//! If you are holding the paper, start at [`plain`], which has its definitions and its two tables.
//! The modules are layers, and each builds on those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `document`, `outline`, `rules`, `data`, `dexi` | What a user writes or imports: a [`Lab`], with its variants |
//! | `id`, `graph`, `target` | The true hierarchy, checked and numbered, and walks along its wires |
//! | `examples` | Seeded examples and probes, drawn from the target or dealt from a file |
//! | `hierarchy` | The wiring that one variant believes, and the faults that make it |
//! | `plain` | The paper's learner, one example at a time. It runs every method. |
//! | `batched` | A fast path that gives the same answers, for the methods that it covers |
//! | `experiment` | Trials, their scores, and the verdict on what a fault cost |
//! | `study` | Other questions about a lab: floors, sensitivity, sweeps and the fault finder |
//! | `walkthrough`, `diagram` | The first trial as it can be watched, and where each node is drawn |
//! | `edit` | Every change that the page can make to the document |
//!
//! Every layer refuses with an [`Error`]. Errors, remarks and verdicts are data, and their sentences
//! are in [`crate::words::networks`].

mod batched;
mod data;
pub mod dexi;
pub mod diagram;
mod document;
mod edit;
mod error;
mod examples;
mod experiment;
mod graph;
mod hierarchy;
mod id;
pub mod outline;
pub mod plain;
pub mod rules;
mod study;
mod target;
mod walkthrough;

pub use data::{
    Bin, Column, ColumnRemark, Data, DataRemark, DerivedColumn, Import, Matching, Unused,
};
pub use document::{
    DiagnosisKind, Distance, Drawn, Fault, FaultKind, Lab, LearnerKind, Method, Node, Noun, Panel,
    Values, Variant, View,
};
pub use edit::{AutomaticName, Edit, NodeName, Remark, Setting, TargetEdit, VariantEdit};
pub use error::{
    CellError, DataError, EditError, Error, FormatError, OutlineError, Quantity, TargetError,
    VariantError,
};
pub use examples::{NamedSample, Sample};
pub use experiment::{Cause, Engine, Growth, MAX_MEGABYTES, Outcome, SYNTHETIC, Verdict};
pub use hierarchy::{Concept, Hierarchy, Standing};
pub use id::Id;
pub use rules::MAX_WRITTEN_CELLS;
pub use study::{
    Capacity, Finder, Finding, Findings, Floor, Measurement, Measurements, NodeCost, Scored, Share,
    Study, Varied,
};
pub use target::{MAX_NODES, MAX_VALUES, Target};
pub use walkthrough::{
    Belief, Case, CellState, DatedMend, MAX_DRAWN_CELLS, MAX_WORKED_EXAMPLES, NodeState, Phase,
    Place, Reasoning, Recording, Stage, Tile, WorkedExample,
};
