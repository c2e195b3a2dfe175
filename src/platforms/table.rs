//! A CSV file that remembers where each cell is, so that some can change while no other byte does.
//! (`sheet` reads a table for its data, and keeps neither its spelling nor its untidy rows.)

use std::ops::Range;

use super::encoding::Encoding;
use super::{Error, MAX_ROWS};
use crate::sheet::{self, MAX_COLUMNS};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug)]
pub struct Table {
    bytes: Vec<u8>,
    encoding: Encoding,
    pub separator: u8,
    /// Those that aren't blank.
    pub rows: Vec<Row>,
    /// The line of a quotation mark that nothing closes. It was taken as an ordinary character.
    pub open_quote: Option<u32>,
}

#[derive(Debug)]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: u32,
    /// Without their quotes and padding.
    pub cells: Vec<String>,
    /// The bytes of each cell, with its quotes and padding.
    spans: Vec<Range<usize>>,
}

/// New text for a cell, with no quotation mark or line break in it.
pub struct Change {
    pub row: usize,
    pub text: String,
}

impl Row {
    /// A short row's last cells are empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn text(&self) -> String {
        self.cells.join("\n")
    }
}

impl Table {
    /// Splits bytes that an `encoding` has decoded.
    pub fn new(bytes: Vec<u8>, encoding: Encoding, separator: u8) -> Result<Self, Error> {
        let mut table = Self {
            bytes,
            encoding,
            separator,
            rows: Vec::new(),
            open_quote: None,
        };
        let has_mark = table.bytes.starts_with(BYTE_ORDER_MARK);
        let mut start = if has_mark { BYTE_ORDER_MARK.len() } else { 0 };
        let mut line = 1;
        while start < table.bytes.len() {
            let row = table.read_row(start, line)?;
            let end = row.spans[row.spans.len() - 1].end;
            let next = end + 1 + usize::from(table.bytes[end..].starts_with(b"\r\n"));
            line += 1 + table.bytes[start..end]
                .iter()
                .filter(|&&it| it == b'\n')
                .count() as u32;
            start = next;
            if row.cells.iter().any(|cell| !cell.is_empty()) {
                table.rows.push(row);
            }
            if table.rows.len() > MAX_ROWS {
                return Err(Error::TooManyRows);
            }
        }
        Ok(table)
    }

    fn read_row(&mut self, mut start: usize, line: u32) -> Result<Row, Error> {
        let mut spans = Vec::new();
        loop {
            let rest = &self.bytes[start..];
            let quoted = quoted_length(rest).unwrap_or_else(|| {
                self.open_quote.get_or_insert(line);
                0
            });
            let is_end = |byte: &u8| [self.separator, b'\r', b'\n'].contains(byte);
            let after = rest[quoted..].iter().position(is_end);
            let end = after.map_or(self.bytes.len(), |after| start + quoted + after);
            spans.push(start..end);
            if spans.len() > MAX_COLUMNS {
                return Err(Error::TooManyColumns);
            }
            if self.bytes.get(end) != Some(&self.separator) {
                break;
            }
            start = end + 1;
        }
        let cells = spans.iter().map(|span| unquoted(&self.bytes[span.clone()]));
        Ok(Row {
            line,
            cells: cells.collect(),
            spans,
        })
    }

    pub fn is_unicode(&self) -> bool {
        str::from_utf8(&self.bytes).is_ok()
    }

    /// Refuses a table whose rows can't be told apart for sure.
    pub fn check_quotes(&self) -> Result<(), Error> {
        match self.open_quote {
            Some(line) => Err(Error::Table(sheet::Error::OpenQuote { line })),
            None => Ok(()),
        }
    }

    /// The file, with some cells of one column changed. The `changes` go from the top down.
    pub fn changed(&self, column: usize, changes: &[Change]) -> Vec<u8> {
        let mut file = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        for change in changes {
            let row = &self.rows[change.row];
            let last = row.spans.len() - 1;
            let row_end = row.spans[last].end;
            let span = row.spans.get(column).cloned().unwrap_or(row_end..row_end);
            file.extend(&self.bytes[copied..span.start]);
            file.extend((last..column).map(|_| self.separator));
            let holds_separator = change.text.contains(char::from(self.separator));
            let is_quoted = holds_separator || self.is_quoted(&span) || self.quotes_all(row);
            let quote = if is_quoted { "\"" } else { "" };
            file.extend([quote, &change.text, quote].concat().bytes());
            copied = span.end;
        }
        file.extend(&self.bytes[copied..]);
        self.encoding.encode(file)
    }

    fn is_quoted(&self, span: &Range<usize>) -> bool {
        self.bytes[span.clone()].trim_ascii().starts_with(b"\"")
    }

    fn quotes_all(&self, row: &Row) -> bool {
        let mut spans = row.spans.iter();
        spans.all(|span| span.is_empty() || self.is_quoted(span))
    }
}

/// How far the quotation that a cell starts with reaches: 0 if it has none, and None if it is
/// never closed. A doubled mark doesn't close it.
fn quoted_length(cell: &[u8]) -> Option<usize> {
    let padding = cell.iter().take_while(|&&byte| byte == b' ').count();
    let mut length = padding;
    while cell.get(length) == Some(&b'"') {
        length += 2 + cell[length + 1..].iter().position(|&byte| byte == b'"')?;
    }
    Some(length)
}

fn unquoted(cell: &[u8]) -> String {
    let text = String::from_utf8_lossy(cell);
    let text = text.trim();
    match text.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        Some(inside) => inside.replace("\"\"", "\"").trim().into(),
        None => text.into(),
    }
}
