//! The examples that a trial learns from, and what probes of them give. Both engines use these.
//!
//! Examples are drawn in batches of sixteen. Links freeze every draw that is made here.

mod batch;
mod domain;
mod probes;
mod random;
mod sample;
mod sequence;
mod shuffle;
mod space;
mod table;

pub use batch::{BLANK, Example, LANES, Lanes, empty_batch};
pub use domain::Domain;
pub use probes::Probes;
pub use random::{Content, Purpose};
pub use sample::{NamedSample, Sample};
pub use sequence::Examples;
pub use space::{Child, Numbering, Space, cell_number};
pub use table::CellTable;
