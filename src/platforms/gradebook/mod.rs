//! A platform's gradebook file, and the same file with one column filled.
//!
//! `columns` finds the columns that take grades, `matching` finds each student's row, and
//! `filling` decides what each cell becomes.

mod columns;
mod filling;
mod matching;

use super::roster::{Roster, TableKind, heading_key, maximum_column};
use super::table::{Row, Table};
use super::{Error, Student};
pub use columns::Column;
pub use filling::{Caution, Choices, Filled, HandMatch, Matched, Outcome, Question, Unmatched};
pub use matching::{MatchedBy, Miss};

/// What a worksheet says under “Grade can be changed” when it can't.
const NO: [&str; 6] = ["no", "nein", "non", "nee", "não", "nej"];

#[derive(Debug)]
pub struct Gradebook {
    /// The name of its file.
    pub file: String,
    pub kind: TableKind,
    /// Those that take grades. There is one at least.
    pub columns: Vec<Column>,
    entries: Vec<Entry>,
    table: Table,
    /// The place of the header among the table's rows.
    header: usize,
}

/// A student's row.
#[derive(Debug)]
struct Entry {
    /// Its place among the table's rows.
    row: usize,
    student: Student,
    is_locked: bool,
}

impl Gradebook {
    pub(super) fn new(file: &str, table: Table) -> Result<Self, Error> {
        table.check_quotes()?;
        let roster = Roster::of(&table).ok_or(Error::NoStudents)?;
        let header = table.rows.len() - roster.rows.len() - 1;
        let lock_column = lock_column(&roster);
        let entry = |(row, cells): (usize, &Row)| Entry {
            row,
            student: roster.student(cells),
            is_locked: lock_column.is_some_and(|it| NO.contains(&&*heading_key(cells.cell(it)))),
        };
        let mut entries: Vec<Entry> = (header + 1..).zip(roster.rows).map(entry).collect();
        entries.retain(|entry| match roster.kind {
            // Canvas's other rows say how grades are posted, and what each is out of.
            TableKind::Canvas => entry.student.is_identified(),
            TableKind::MoodleWorksheet => entry.student.id.is_some(),
            _ => entry.student != Student::default(),
        });
        if entries.is_empty() {
            return Err(Error::NoStudents);
        }
        let columns = columns::of(&roster);
        if columns.is_empty() {
            return Err(Error::NoGradeColumn);
        }
        Ok(Self {
            file: file.into(),
            kind: roster.kind,
            columns,
            entries,
            header,
            table,
        })
    }

    pub fn students(&self) -> usize {
        let is_real = |entry: &&Entry| !self.is_test_student(entry);
        self.entries.iter().filter(is_real).count()
    }

    /// Canvas lists last the student as whom a teacher can view the course.
    fn is_test_student(&self, entry: &Entry) -> bool {
        self.kind == TableKind::Canvas
            && entry.row == self.table.rows.len() - 1
            && ["studenttest", "teststudent"].contains(&&*heading_key(&entry.student.name))
    }
}

fn lock_column(roster: &Roster) -> Option<usize> {
    if roster.kind != TableKind::MoodleWorksheet {
        return None;
    }
    let after_maximum = || maximum_column(roster.rows).map(|column| column + 1);
    roster
        .column_headed("gradecanbechanged")
        .or_else(after_maximum)
}
