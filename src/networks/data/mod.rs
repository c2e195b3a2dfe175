//! Examples from a file. `column` reads one column as a node's values, with `bins` for numbers.
//! `matching` fits a whole file to a lab, `flat` and `concepts` make a hierarchy of a file alone,
//! `recognition` finds the rows that a link asks for, and `rows` deals them out to the trials.
//! `hidden` sees to concepts that the file doesn't always give.

mod bins;
mod column;
mod concepts;
mod flat;
mod hidden;
mod matching;
mod recognition;
mod remarks;
mod rows;

use serde::{Deserialize, Serialize};

use super::{DataError, Error, Lab};
use crate::curves::Key;
use crate::sheet::Header;
pub use bins::Bin;
pub use column::Column;
pub use flat::{DerivedColumn, Unused};
pub use matching::{Import, Matching};
pub use remarks::{ColumnRemark, DataRemark};
pub use rows::{Deck, Rows};

/// Describes the rows well enough to ask for their file, and to read it again in the same way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    pub file: String,
    /// Of the columns as read, so a file that is only saved in another way has the same hash.
    pub hash: String,
    pub rows: u32,
    /// Where the file's header was. Faultline 0.1 didn't say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<Header>,
    /// How long a trial was, if it had to be shortened because the file has too few rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    shortened_from: Option<Length>,
    pub columns: Vec<Column>,
}

/// The number of examples in a trial, and in each of its blocks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Length {
    examples: u32,
    block: u32,
}

impl Length {
    fn of(lab: &Lab) -> Self {
        Self {
            examples: lab.examples,
            block: lab.block,
        }
    }
}

impl Data {
    pub fn has_rows(&self) -> bool {
        self.columns.iter().all(|column| column.text().is_some())
    }

    /// Whether files and links have the rows in them.
    pub fn is_carried(&self) -> bool {
        self.columns.iter().any(|column| column.cells.is_some())
    }

    pub fn carry(&mut self, carried: bool) {
        for column in &mut self.columns {
            column.carry(carried);
        }
    }

    /// This data without the columns whose nodes `lab` no longer has. Data that lacks its rows
    /// keeps them all, since its file can only be recognized by the hash of them all.
    pub fn without_unused_columns(&self, lab: &Lab) -> Self {
        let mut data = self.clone();
        if data.has_rows() {
            data.columns
                .retain(|column| lab.node_called(&column.node).is_some());
            data.hash = hash(&data.columns);
        }
        data
    }

    /// How long a trial was before this file shortened it. Faultline 0.1 didn't keep that, so
    /// for its data the usual length stands in.
    fn length_before(&self) -> Option<Length> {
        let is_original = self.header.is_none();
        let usual = is_original.then(|| Length::of(&Lab::default()));
        self.shortened_from.or(usual)
    }

    /// How many rows have a value in the column of the node called `class`.
    fn labelled_rows(&self, class: &str) -> u32 {
        let column = self.columns.iter().find(|column| column.node == class);
        self.rows
            .saturating_sub(column.map_or(0, |column| column.empty))
    }
}

/// Links freeze this. It tells files apart, and is no defence against forgery.
fn hash(columns: &[Column]) -> String {
    let mut key = Key::default();
    for text in columns.iter().filter_map(Column::text) {
        let (words, rest) = text.as_bytes().as_chunks();
        for &word in words {
            key = key.with(u64::from_le_bytes(word));
        }
        for &byte in rest {
            key = key.with(byte.into());
        }
        key = key.with(text.len() as u64);
    }
    format!("{:016x}", key.bits())
}

impl Lab {
    /// The data that this lab describes, if its rows have yet to be given.
    pub fn missing_rows(&self) -> Option<&Data> {
        self.data.as_ref().filter(|data| !data.has_rows())
    }

    pub(super) fn require_rows(&self) -> Result<(), Error> {
        match self.missing_rows() {
            None => Ok(()),
            Some(Data { file, .. }) => Err(DataError::RowsMissing { file: file.clone() }.into()),
        }
    }

    /// Goes back to synthetic examples, and to as many of them as there were before a small file.
    pub fn drop_data(&mut self) {
        let Some(data) = self.data.take() else {
            return;
        };
        // A trial that has been given another length since is as the user wants it.
        if let Some(length) = data.length_before()
            && self.examples == data.labelled_rows(&self.target.name)
            && self.examples < length.examples
        {
            self.examples = length.examples;
            self.block = length.block;
        }
    }

    /// A node of the target, or a decoy.
    fn node_called(&self, name: &str) -> Option<&super::Node> {
        let mut trees = [&self.target].into_iter().chain(&self.decoys);
        trees.find_map(|tree| tree.find(name))
    }
}
