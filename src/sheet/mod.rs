//! The one reader of tables, for files as people save them and for cells that they paste.
//!
//! `reading` makes a [`Sheet`] in steps: `records` splits the text, `header` finds the names, and
//! `edges` leaves out units and totals. Both labs then take a column's [`Contents`], in which
//! `number` has read the numbers, and look its other cells up among their own [`Words`], which
//! `spelling` compares. `docs/data.md` gives the rules as users see them.

mod contents;
mod digits;
mod edges;
mod grid;
mod header;
mod number;
mod original;
mod pause;
mod reading;
mod records;
mod report;
mod spelling;
mod words;

use std::ops::Range;

pub use contents::{Contents, Entry, FEW_NUMBERS, Values};
use grid::Grid;
pub use header::Header;
use number::{Doubt, Style};
pub use original::OriginalSheet;
pub use pause::{NoPause, Pause, at_once};
pub use reading::{Opening, Row, all_rows, first_rows, separator_in};
pub use report::{Error, Heading, NameByPlace, Note, Place};
pub use spelling::{key, tidy};
pub use words::Words;

pub const MAX_COLUMNS: usize = 5_000;
pub const MAX_CELLS: usize = 20_000_000;
/// A [`Heading`] lists this many of a file's columns at most.
const LISTED_COLUMNS: usize = 12;

/// A table with at least two columns and one row. Both count from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    header_place: Header,
    names: Vec<String>,
    columns: Vec<Column>,
    grid: Grid,
    /// The rows of the grid that hold data.
    rows: Range<usize>,
    notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq)]
struct Column {
    /// Its place in the grid.
    place: usize,
    /// The [`key`] of its name.
    key: String,
    is_named: bool,
    empty_cells: usize,
    style: Style,
}

impl Sheet {
    /// Reads a file at once, with nothing known about its header. See also [`Self::read`].
    pub fn parse(text: &str) -> Result<Self, Error> {
        at_once(Self::read(text, None, &[], &mut NoPause))
    }

    /// The name of each column. One that the file doesn't name is called after its place.
    pub fn header(&self) -> &[String] {
        &self.names
    }

    /// Where the header was found, or was said to be.
    pub fn header_place(&self) -> Header {
        self.header_place
    }

    pub fn heading(&self) -> Heading {
        Heading {
            header: self.header_place,
            names: self.names.iter().take(LISTED_COLUMNS).cloned().collect(),
        }
    }

    pub fn is_named(&self, column: usize) -> bool {
        self.columns[column].is_named
    }

    /// The column with this name, in any spelling that has the same [`key`].
    pub fn column(&self, name: &str) -> Option<usize> {
        let exact = self.names.iter().position(|own| own == name);
        exact.or_else(|| {
            let wanted = key(name);
            self.columns.iter().position(|own| own.key == wanted)
        })
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The line of the file on which a row starts, from 1.
    pub fn line(&self, row: usize) -> u32 {
        self.grid.line(self.rows.start + row)
    }

    /// A cell, tidied. Empty if it says that its value is missing, as `?` and `#N/A` do.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.grid
            .cell(self.rows.start + row, self.columns[column].place)
    }

    /// A cell as a number, or None if it isn't one. One that could be read in two ways is refused.
    pub fn number(&self, row: usize, column: usize) -> Result<Option<f64>, Error> {
        self.number_in(row, column, self.cell(row, column))
    }

    /// The same for a part of a cell.
    fn number_in(&self, row: usize, column: usize, part: &str) -> Result<Option<f64>, Error> {
        self.columns[column].style.read(part).map_err(|doubt| {
            let place = self.place(row, column);
            let text = part.to_owned();
            match doubt {
                Doubt::Mark { decimal, grouped } => Error::AmbiguousNumber {
                    place,
                    text,
                    decimal,
                    grouped,
                },
                Doubt::Unit(unit) => Error::MixedUnits { place, text, unit },
            }
        })
    }

    pub fn place(&self, row: usize, column: usize) -> Place {
        Place {
            line: self.line(row),
            column: self.names[column].clone(),
        }
    }

    pub fn empty_cells(&self, column: usize) -> usize {
        self.columns[column].empty_cells
    }

    /// What was decided in reading the file.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}
