//! Reads the hand-ins that course platforms give out, and fills in their gradebooks.
//!
//! A [`Reader`] takes files as they come. `zip` unpacks them, and `file_name` says whose each is.
//! `html` and `links` find the work in one student's file, and `rows` finds it in a `table` of many
//! students, whose columns `roster` has recognised. Each thing found is a [`Version`], and each
//! student has one [`Submission`], which says which of their versions counts. A table with a column
//! for grades is a [`Gradebook`], which may hold hand-ins too.
//! `docs/gradebooks.md` gives the rules as users see them.

mod encoding;
mod error;
mod file_name;
pub mod gradebook;
mod html;
mod links;
mod number;
mod reader;
mod roster;
mod rows;
mod student;
mod submission;
mod table;
mod version;
mod zip;

pub use error::Error;
pub use gradebook::Gradebook;
pub use number::{read as read_number, read_maximum, read_unambiguous};
pub use reader::{Delivery, Reader, check_size};
pub use roster::TableKind;
pub use student::{Grade, PlatformId, Student};
pub use submission::{Note, Submission};
pub use version::{Problem, Source, Version};

/// The size of the largest zip, in bytes.
pub const MAX_ZIP: usize = 200_000_000;
/// The most files and folders in a zip.
pub const MAX_ENTRIES: usize = 10_000;
/// The most bytes that are unpacked from one zip.
pub const MAX_UNPACKED: usize = 500_000_000;
/// A big zip may unpack to this many times its own size. Real hand-ins stay far below it.
pub const MAX_SWELLING: usize = 100;
/// The most rows in a table.
pub const MAX_ROWS: usize = 20_000;
