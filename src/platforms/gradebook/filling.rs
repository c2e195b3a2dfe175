//! Writes the grades into one column, and accounts for every student on both sides.

use super::columns::is_ungraded;
use super::matching::{MatchedBy, Miss, match_all};
use super::{Column, Entry, Gradebook};
use crate::platforms::roster::{TableKind, heading_key};
use crate::platforms::table::Change;
use crate::platforms::{Grade, Student, number};

/// What the marker has decided.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// A place among the gradebook's `columns`. It needn't be chosen if there is only one.
    pub column: Option<usize>,
    /// What the column is out of, where the file doesn't say.
    pub maximum: Option<f64>,
    pub keeps_existing: bool,
    /// Whether to write a grade that still lacks the marks for written answers.
    pub includes_unfinished: bool,
    pub by_hand: Vec<HandMatch>,
}

/// A hand-in to which the marker has given a row.
#[derive(Clone, Debug, PartialEq)]
pub struct HandMatch {
    /// The id of its grade.
    pub grade: String,
    /// As the gradebook knows them.
    pub student: Student,
}

/// What the marker must decide before anything can be filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Column,
    Maximum,
}

#[derive(Debug)]
pub struct Filled {
    pub file: Vec<u8>,
    /// In the gradebook's order.
    pub matched: Vec<Matched>,
    pub unmatched: Vec<Unmatched>,
    /// The gradebook's students whom no hand-in matched.
    pub without_hand_in: Vec<Student>,
    pub cautions: Vec<Caution>,
}

/// A row of the gradebook that has a hand-in.
#[derive(Clone, Debug, PartialEq)]
pub struct Matched {
    /// As the gradebook knows them.
    pub student: Student,
    pub by: MatchedBy,
    /// What the cell held.
    pub old: String,
    /// The hand-in's grade as it would be written, or nothing if it has none.
    pub new: String,
    pub outcome: Outcome,
}

/// A hand-in that has no row.
#[derive(Clone, Debug, PartialEq)]
pub struct Unmatched {
    /// Its place among the grades.
    pub grade: usize,
    pub miss: Miss,
}

/// What became of a cell. Only the first two change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Filled,
    Replaced,
    AlreadyThere,
    /// It holds a different grade, which the marker chose to keep.
    Kept,
    /// It holds something other than a number, such as EX.
    NotANumber,
    Locked,
    NoScore,
    /// The hand-in has written answers that are still to be marked.
    Unfinished,
}

/// Something about the file that could spoil its upload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    /// So many rows are left with no grade, which Moodle takes as an order to erase one.
    BlanksErase { rows: usize },
    /// A Moodle file in English has decimal commas.
    DecimalComma,
    /// A worksheet lacks its column “Last modified (grade)”.
    NoLastModified,
    /// Names with accents can't be read, though they are written back as they were.
    NotUnicode,
}

impl Outcome {
    pub fn is_written(self) -> bool {
        matches!(self, Self::Filled | Self::Replaced)
    }
}

impl Gradebook {
    /// The column that is to be filled, if that is settled.
    pub fn chosen_column(&self, choices: &Choices) -> Option<&Column> {
        match &self.columns[..] {
            [only] => Some(only),
            columns => columns.get(choices.column?),
        }
    }

    pub fn fill(&self, grades: &[Grade], choices: &Choices) -> Result<Filled, Question> {
        let column = self.chosen_column(choices).ok_or(Question::Column)?;
        let given = choices.maximum.filter(|it| it.is_finite() && *it > 0.0);
        let maximum = column.maximum.or(given).ok_or(Question::Maximum)?;
        let decimal_mark = self.decimal_mark(column);

        let mut unmatched = Vec::new();
        let mut hand_ins = vec![None; self.entries.len()];
        let matches = match_all(grades, &self.entries, &choices.by_hand);
        for (grade, found) in matches.into_iter().enumerate() {
            match found {
                Ok(found) => hand_ins[found.entry] = Some((&grades[grade], found.by)),
                Err(miss) => unmatched.push(Unmatched { grade, miss }),
            }
        }

        let mut matched = Vec::new();
        let mut without_hand_in = Vec::new();
        let mut changes = Vec::new();
        for (entry, hand_in) in self.entries.iter().zip(hand_ins) {
            let student = entry.student.clone();
            let Some((grade, by)) = hand_in else {
                without_hand_in.extend((!self.is_test_student(entry)).then_some(student));
                continue;
            };
            let old = self.cell(entry, column).to_owned();
            let new = written(grade, maximum, decimal_mark);
            let outcome = outcome(entry, grade, &old, &new, choices);
            if outcome.is_written() {
                changes.push(Change {
                    row: entry.row,
                    text: new.clone(),
                });
            }
            matched.push(Matched {
                student,
                by,
                old,
                new,
                outcome,
            });
        }
        Ok(Filled {
            file: self.table.changed(column.place, &changes),
            cautions: self.cautions(column, &matched),
            matched,
            unmatched,
            without_hand_in,
        })
    }

    fn cell(&self, entry: &Entry, column: &Column) -> &str {
        self.table.rows[entry.row].cell(column.place)
    }

    fn is_moodles(&self) -> bool {
        [TableKind::MoodleWorksheet, TableKind::MoodleGrades].contains(&self.kind)
    }

    /// The mark that the file's own grades and maxima have, starting with those of this column.
    fn decimal_mark(&self, column: &Column) -> char {
        let mark_in = |column: &Column| {
            let grades = self.entries.iter().map(|entry| self.cell(entry, column));
            let mut numbers = [&*column.maximum_text].into_iter().chain(grades);
            numbers.find_map(number::decimal_mark)
        };
        let seen = mark_in(column).or_else(|| self.columns.iter().find_map(mark_in));
        // Semicolons go with decimal commas, but Moodle takes a point in every language.
        let expects_comma = self.table.separator == b';' && !self.is_moodles();
        seen.unwrap_or(if expects_comma { ',' } else { '.' })
    }

    fn cautions(&self, column: &Column, matched: &[Matched]) -> Vec<Caution> {
        let headings = &self.table.rows[self.header].cells;
        let has = |key: &str| headings.iter().any(|it| heading_key(it) == key);
        let is_english = has("identifier") || has("lastdownloadedfromthiscourse");
        let ungraded = self
            .entries
            .iter()
            .filter(|it| is_ungraded(self.cell(it, column)));
        let filled = matched.iter().filter(|it| it.outcome == Outcome::Filled);
        let rows = ungraded.count() - filled.count();

        let mut cautions = Vec::new();
        if self.kind == TableKind::MoodleGrades && rows > 0 {
            cautions.push(Caution::BlanksErase { rows });
        }
        if self.is_moodles() && is_english && self.decimal_mark(column) == ',' {
            cautions.push(Caution::DecimalComma);
        }
        if self.kind == TableKind::MoodleWorksheet && is_english && !has("lastmodifiedgrade") {
            cautions.push(Caution::NoLastModified);
        }
        if !self.table.is_unicode() {
            cautions.push(Caution::NotUnicode);
        }
        cautions
    }
}

/// A grade as its cell would hold it, or nothing if the hand-in has no score.
fn written(grade: &Grade, maximum: f64, decimal_mark: char) -> String {
    match grade.points {
        Some(points) if points.is_finite() && grade.out_of > 0.0 => {
            number::scaled(points, grade.out_of, maximum, decimal_mark)
        }
        _ => String::new(),
    }
}

fn outcome(entry: &Entry, grade: &Grade, old: &str, new: &str, choices: &Choices) -> Outcome {
    let existing = number::read(old);
    if existing.is_none() && !is_ungraded(old) {
        Outcome::NotANumber
    } else if entry.is_locked {
        Outcome::Locked
    } else if new.is_empty() {
        Outcome::NoScore
    } else if grade.has_unmarked_answers && !choices.includes_unfinished {
        Outcome::Unfinished
    } else if existing.is_none() {
        Outcome::Filled
    } else if existing == number::read(new) {
        Outcome::AlreadyThere
    } else if choices.keeps_existing {
        Outcome::Kept
    } else {
        Outcome::Replaced
    }
}
