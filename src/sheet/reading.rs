//! From a file's text to a [`Sheet`], step by step.

use std::borrow::Cow;
use std::collections::HashSet;

use super::grid::Grid;
use super::header::{self, Evidence, is_title, name_by_place};
use super::number::{Style, has_digit};
use super::records::{self, Record, Records, commonest, without_spaces_before_quotes};
use super::spelling::{is_missing, key, tidy};
use super::{Column, Error, Header, MAX_COLUMNS, Note, Pause, Sheet, Values, edges};
use crate::text::MAX_DATA_FILE;

/// The separator is judged by this many bytes at most.
const OPENING: usize = 500_000;

/// The comma, semicolon or tab that stands between a table's cells.
pub fn separator_in(text: &str) -> u8 {
    let opening = &text[..text.floor_char_boundary(OPENING)];
    records::separator(|it| Source::split_by(opening, it).records().sample())
}

/// A file's text, once its separator is known.
struct Source<'a> {
    text: Cow<'a, str>,
    separator: u8,
}

impl<'a> Source<'a> {
    fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Self::split_by(text, separator_in(text))
    }

    fn split_by(text: &'a str, separator: u8) -> Self {
        Self {
            text: without_spaces_before_quotes(text, separator),
            separator,
        }
    }

    fn records(&self) -> Records<'_> {
        Records::new(&self.text, self.separator)
    }
}

/// One of a file's first rows, to offer as its header.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub line: u32,
    pub cells: Vec<String>,
}

/// The first rows of a file, whether or not the rest can be read.
pub fn first_rows(text: &str) -> Vec<Opening> {
    let source = Source::new(&text[..text.floor_char_boundary(OPENING)]);
    let opening = |record: &Record| Opening {
        line: record.line,
        cells: record.filled().map(|at| record.cell(at).into()).collect(),
    };
    source.records().sample().iter().map(opening).collect()
}

/// A row that isn't blank, with its empty cells in their places.
pub struct Row {
    pub line: u32,
    pub cells: Vec<String>,
}

/// Every row with its cells tidied, for a table whose headings its reader has to make sense of.
pub fn all_rows(text: &str) -> Result<Vec<Row>, Error> {
    let source = Source::new(text);
    let mut records = source.records();
    let mut record = Record::default();
    let mut rows = Vec::new();
    while records.read(&mut record)? {
        check_columns(record.width())?;
        rows.push(Row {
            line: record.line,
            cells: record.cells.iter().map(|cell| tidy(cell).into()).collect(),
        });
    }
    Ok(rows)
}

/// Where a table starts, and what its header says.
struct Top {
    /// The header. Without one, this is a row of empty cells.
    names: Record,
    /// The first line that may hold data.
    data_line: u32,
    /// A row that equals the header is another header, from a file that was joined on.
    drops_copies: bool,
}

impl Top {
    fn without_header(sample: &[Record]) -> Self {
        let widths: Vec<usize> = sample.iter().map(Record::width).collect();
        let first = sample.iter().find(|record| !is_title(record));
        let data_line = first.map_or(1, |record| record.line);
        Self {
            names: Record {
                line: data_line,
                cells: vec![""; commonest(&widths)].into(),
            },
            data_line,
            drops_copies: false,
        }
    }

    async fn on_line(
        source: &Source<'_>,
        line: u32,
        pause: &mut impl Pause,
    ) -> Result<Self, Error> {
        let mut records = source.records();
        let mut names = Record::default();
        while names.line < line && records.read(&mut names)? {
            pause.now_and_then(names.line as usize).await;
        }
        if names.line != line || line == 0 {
            return Err(Error::NoRowAt { line });
        }
        Ok(Self {
            drops_copies: !Evidence::about(&names, &records.sample()).is_data(),
            data_line: line + 1,
            names,
        })
    }

    /// Refuses a row that is longer than the header, unless it only has more separators.
    fn check_width(&self, record: &Record) -> Result<(), Error> {
        if record.width() <= self.names.width() {
            return Ok(());
        }
        let named = self.names.filled().last();
        let end = named.map_or(self.names.width(), |column| column + 1);
        match record.filled().find(|&column| column >= end) {
            Some(column) => Err(Error::ExtraCell {
                line: record.line,
                column: column + 1,
                text: record.cell(column).into(),
            }),
            None => Ok(()),
        }
    }
}

impl Sheet {
    /// Reads a file. Unless its `header` is given, that is looked for, with the help of the names
    /// that its columns are `expected` to have.
    pub async fn read(
        text: &str,
        header: Option<Header>,
        expected: &[String],
        pause: &mut impl Pause,
    ) -> Result<Self, Error> {
        if text.len() > MAX_DATA_FILE {
            return Err(Error::TooLarge);
        }
        let source = Source::new(text);
        pause.pause().await;
        let sample = checked_sample(&source)?;
        let header = header.unwrap_or_else(|| header::find(&sample, expected));
        let top = match header {
            Header::Line(line) => Top::on_line(&source, line, pause).await?,
            Header::Absent => Top::without_header(&sample),
        };

        let mut notes = Vec::new();
        if header == Header::Absent {
            notes.push(Note::NoHeader);
        }
        if top.names.line > sample[0].line {
            let table_line = top.names.line;
            notes.push(Note::Titles { table_line });
        }
        let grid = read_grid(&source, &top, &mut notes, pause).await?;
        let mut sheet = Self {
            header_place: header,
            names: Vec::new(),
            columns: Vec::new(),
            rows: edges::data_rows(&grid, &mut notes),
            grid,
            notes,
        };
        sheet.survey_columns(&top, source.separator, pause).await;
        sheet.drop_margins(pause).await;
        sheet.check_names(top.names.line)?;
        sheet.note_columns();
        Ok(sheet)
    }

    /// Names each column, counts its empty cells and learns how it writes numbers.
    async fn survey_columns(&mut self, top: &Top, separator: u8, pause: &mut impl Pause) {
        let width = self.grid.width();
        let mut styles = vec![Style::default(); width];
        let mut empty_cells = vec![0; width];
        for row in self.rows.clone() {
            pause.between_rows(row, width).await;
            for (place, cell) in self.grid.row(row).enumerate() {
                empty_cells[place] += usize::from(cell.is_empty());
                if !has_digit(cell) {
                    continue;
                }
                for part in cell.split('|') {
                    styles[place].observe(part.trim());
                }
            }
        }
        Style::settle(&mut styles, separator);
        for (place, style) in styles.into_iter().enumerate() {
            let written = tidy(top.names.cell(place));
            let is_named = !written.is_empty();
            let name = if is_named {
                written.into()
            } else {
                name_by_place(place)
            };
            self.columns.push(Column {
                place,
                key: key(&name),
                is_named,
                empty_cells: empty_cells[place],
                style,
            });
            self.names.push(name);
        }
    }

    /// Drops the columns that have neither a name nor a cell, and the row numbers that R and
    /// pandas write under an empty corner.
    async fn drop_margins(&mut self, pause: &mut impl Pause) {
        for column in (0..self.columns.len()).rev() {
            if !self.is_named(column) && self.empty_cells(column) == self.rows() {
                self.drop_column(column);
            }
        }
        let has_empty_corner = self.columns.len() > 1 && !self.is_named(0) && self.is_named(1);
        if has_empty_corner && self.contents(0, Values::One, pause).await.numbers_rows() {
            self.drop_column(0);
        }
    }

    fn drop_column(&mut self, column: usize) {
        self.names.remove(column);
        self.columns.remove(column);
    }

    fn check_names(&self, line: u32) -> Result<(), Error> {
        if self.names.len() < 2 {
            return Err(Error::OneColumn);
        }
        let mut seen = HashSet::new();
        match self.names.iter().find(|name| !seen.insert(key(name))) {
            Some(name) => Err(Error::RepeatedName {
                line,
                name: name.clone(),
            }),
            None => Ok(()),
        }
    }

    fn note_columns(&mut self) {
        for (name, column) in self.names.iter().zip(&self.columns) {
            if !column.is_named && self.header_place != Header::Absent {
                self.notes.push(Note::Unnamed { name: name.clone() });
            }
            if let Some(unit) = column.style.unit() {
                self.notes.push(Note::Unit {
                    column: name.clone(),
                    unit: unit.into(),
                });
            }
        }
    }
}

/// A file's first rows, of which there is at least one.
fn checked_sample(source: &Source) -> Result<Vec<Record>, Error> {
    if !source.records().read(&mut Record::default())? {
        return Err(Error::Empty);
    }
    let sample = source.records().sample();
    check_columns(sample.iter().map(Record::width).max().unwrap_or(0))?;
    Ok(sample)
}

fn check_columns(count: usize) -> Result<(), Error> {
    if count > MAX_COLUMNS {
        return Err(Error::TooManyColumns(count));
    }
    Ok(())
}

/// The rows under the header, with their cells tidied.
async fn read_grid(
    source: &Source<'_>,
    top: &Top,
    notes: &mut Vec<Note>,
    pause: &mut impl Pause,
) -> Result<Grid, Error> {
    check_columns(top.names.width())?;
    let mut grid = Grid::new(top.names.width());
    let mut records = source.records();
    let mut record = Record::default();
    let mut first_copy = None;
    while records.read(&mut record)? {
        pause.between_rows(grid.rows(), grid.width()).await;
        if record.line < top.data_line {
            continue;
        }
        if top.drops_copies && record.cells == top.names.cells {
            first_copy.get_or_insert(record.line);
            continue;
        }
        top.check_width(&record)?;
        grid.push(record.line, |column| match tidy(record.cell(column)) {
            cell if is_missing(&cell) => "".into(),
            cell => cell,
        })?;
    }
    notes.extend(first_copy.map(|line| Note::RepeatedHeader { line }));
    if grid.rows() == 0 {
        return Err(Error::NoRows);
    }
    Ok(grid)
}
