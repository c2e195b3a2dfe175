//! One column of a file, read as the values of a node.

use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bins;
use crate::networks::target::MAX_VALUES;
use crate::networks::{CellError, DataError, Error};
use crate::sheet::{Contents, Entry, FEW_NUMBERS, Pause, Sheet, Values, Words};

/// The name of the value that an empty cell has. Files and links depend on it.
pub const EMPTY: &str = "(empty)";
/// A cell is kept as one of these, by its value's place in the list, or as [`BLANK`].
pub const SYMBOLS: &[u8; MAX_VALUES] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-";
pub const BLANK: u8 = b'.';

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    /// As the header has it.
    pub name: String,
    pub node: String,
    pub values: Vec<String>,
    /// For binned numbers, where each bin after the first starts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cuts: Vec<f64>,
    /// How many cells are empty.
    #[serde(default)]
    pub empty: u32,
    /// Whether an empty cell means that the concept wasn't probed. If not, it is a value of its own.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub blank_is_unprobed: bool,
    /// A symbol for each row, if the scenario carries its rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cells: Option<Arc<str>>,
    /// The same, if it doesn't.
    #[serde(skip)]
    held: Option<Arc<str>>,
}

impl Column {
    pub(super) fn text(&self) -> Option<&Arc<str>> {
        self.cells.as_ref().or(self.held.as_ref())
    }

    pub(super) fn carry(&mut self, carried: bool) {
        let text = self.cells.take().or(self.held.take());
        if carried {
            self.cells = text;
        } else {
            self.held = text;
        }
    }

    /// This column with a symbol for each row.
    pub(super) fn holding(&self, symbols: String) -> Self {
        Self {
            empty: symbols.bytes().filter(|&symbol| symbol == BLANK).count() as u32,
            cells: None,
            held: Some(symbols.into()),
            ..self.clone()
        }
    }

    /// How many rows have each symbol.
    pub(super) fn counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        for symbol in self.text().iter().flat_map(|text| text.bytes()) {
            counts[usize::from(symbol)] += 1;
        }
        counts
    }

    pub(super) fn is_binned(&self) -> bool {
        !self.cuts.is_empty() || self.values == [bins::ANY]
    }

    /// The values of its node. Rows with no class are left out, so the class has none for them.
    pub(super) fn node_values(&self, is_class: bool) -> Vec<String> {
        let mut values = self.values.clone();
        if self.empty > 0 && !is_class && !self.blank_is_unprobed {
            values.push(EMPTY.into());
        }
        values
    }
}

/// What a node's values are before a column is read for it.
pub(super) enum Known {
    Nothing,
    /// They are only counted, which fits a column that holds 0, 1, 2 and so on.
    Counted(Vec<String>),
    /// They are the user's, so any other word in the column is a mistake.
    Named(Vec<String>),
    /// They are those of an earlier file, which need not have had them all.
    Imported(Vec<String>),
}

impl Known {
    pub fn names(&self) -> Option<&[String]> {
        match self {
            Self::Nothing => None,
            Self::Counted(names) | Self::Named(names) | Self::Imported(names) => Some(names),
        }
    }
}

/// A column of a sheet, ready to be read.
pub(super) struct Source<'a> {
    sheet: &'a Sheet,
    at: usize,
    pub contents: Contents<'a>,
}

impl<'a> Source<'a> {
    pub async fn new(sheet: &'a Sheet, at: usize, pause: &mut impl Pause) -> Self {
        let contents = sheet.contents(at, Values::One, pause).await;
        Self {
            sheet,
            at,
            contents,
        }
    }

    /// Reads the cells as the node's `known` values if it can, and else finds values for them.
    pub async fn read(
        &self,
        node: &str,
        known: &Known,
        bins: usize,
        pause: &mut impl Pause,
    ) -> Result<Column, Error> {
        let mut column = Column {
            name: self.sheet.header()[self.at].clone(),
            node: node.to_owned(),
            ..Column::default()
        };
        if let Some(names) = known.names() {
            column.values = names.to_vec();
            // The 0 and 1 of values that are only counted don't mean no and yes.
            let takes_answers = !matches!(known, Known::Counted(_));
            match self.fill(&column, takes_answers, pause).await {
                Ok(filled) => return Ok(filled),
                Err(misfit) if matches!(known, Known::Named(_)) && !self.contents.is_numeric() => {
                    return Err(misfit);
                }
                Err(_) => {}
            }
        }
        if self.contents.is_numeric() {
            self.choose_numbers(&mut column, bins)?;
        } else {
            column.values = self.words(known)?;
        }
        self.read_as(&column, pause).await
    }

    /// Reads the cells as the values, or into the bins, that `column` has.
    pub async fn read_as(&self, column: &Column, pause: &mut impl Pause) -> Result<Column, Error> {
        self.fill(column, true, pause).await
    }

    /// Gives a column a value for each number if there are few, and bins if there are many.
    fn choose_numbers(&self, column: &mut Column, bins: usize) -> Result<(), Error> {
        if let Some(word) = self.contents.word_among_numbers() {
            return Err(self.refusal(word, CellError::NotANumber));
        }
        let mut numbers = Vec::new();
        for number in self.contents.entries.iter().filter_map(Entry::clear_number) {
            if !numbers.contains(&number) {
                numbers.push(number);
            }
            if numbers.len() > bins.max(FEW_NUMBERS) {
                column.cuts = bins::cuts(&self.contents, bins);
                column.values = bins::names(&column.cuts);
                return Ok(());
            }
        }
        numbers.sort_by(f64::total_cmp);
        column.values = numbers.iter().map(f64::to_string).collect();
        Ok(())
    }

    /// The first spelling of each different word. Those of an earlier file keep their order.
    fn words(&self, known: &Known) -> Result<Vec<String>, Error> {
        let has_empty_cells = self.sheet.empty_cells(self.at) > 0;
        let room = MAX_VALUES - usize::from(has_empty_cells);
        let mut words = Words::new(self.contents.holds_answers());
        for entry in &self.contents.entries {
            if words.find(entry.text, entry.clear_number()).is_none()
                && words.push(entry.text) == room
            {
                return Err(self.refusal(entry, CellError::TooManyValues));
            }
        }
        let mut values = words.all().to_vec();
        if let Known::Imported(earlier) = known {
            let place = |value: &String| earlier.iter().position(|other| other == value);
            values.sort_by_key(|value| place(value).unwrap_or(earlier.len()));
        }
        Ok(values)
    }

    async fn fill(
        &self,
        column: &Column,
        takes_answers: bool,
        pause: &mut impl Pause,
    ) -> Result<Column, Error> {
        let mut words = Words::new(takes_answers && self.contents.holds_answers());
        for value in &column.values {
            words.push(value);
        }
        let mut symbols = Vec::with_capacity(self.contents.entries.len());
        for (turn, entry) in self.contents.entries.iter().enumerate() {
            pause.now_and_then(turn).await;
            symbols.push(self.symbol(column, &words, entry)?);
        }
        let mut text = String::with_capacity(self.contents.rows());
        for row in 0..self.contents.rows() {
            pause.now_and_then(row).await;
            let entry = self.contents.in_row(row).next();
            text.push(entry.map_or(BLANK, |entry| symbols[entry]).into());
        }
        Ok(column.holding(text))
    }

    fn symbol(&self, column: &Column, words: &Words, entry: &Entry) -> Result<u8, Error> {
        let number = entry.clear_number();
        let place = if column.is_binned() {
            number.map(|number| bins::place(&column.cuts, number))
        } else {
            words.find(entry.text, number)
        };
        if let Some(&symbol) = place.and_then(|place| SYMBOLS.get(place)) {
            return Ok(symbol);
        }
        if entry.may_be_gap() {
            return Ok(BLANK);
        }
        if let Err(doubt) = &entry.number {
            return Err(Error::Sheet((**doubt).clone()));
        }
        let error = CellError::NotAValue {
            node: column.node.clone(),
            values: column.values.clone(),
        };
        Err(self.refusal(entry, error))
    }

    fn refusal(&self, entry: &Entry, error: CellError) -> Error {
        Error::Data(DataError::Cell {
            place: self.sheet.place(entry.row, self.at),
            text: entry.text.into(),
            error,
        })
    }
}
