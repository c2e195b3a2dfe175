//! Why a whole file is refused.

use crate::{sheet, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    Text(text::Error),
    Table(sheet::Error),
    TooManyRows,
    TooManyColumns,
    /// A table has no links, and nothing that tells its students apart.
    NoStudents,
    /// A table has students, but no links and no column that takes points.
    NoGradeColumn,
    DamagedZip,
    EncryptedZip,
    EmptyZip,
    /// A zip is packed by some method other than deflating.
    UnusualZip,
    TooManyEntries,
    UnpacksTooLarge,
    SwellsTooMuch,
    /// A zip holds this zip, which is no one student's.
    NestedZip(String),
    /// A zip holds this file, which is too large and is no one student's.
    EntryTooLarge(String),
}

impl From<text::Error> for Error {
    fn from(error: text::Error) -> Self {
        Self::Text(error)
    }
}

impl From<rawzip::Error> for Error {
    fn from(_: rawzip::Error) -> Self {
        Self::DamagedZip
    }
}
