//! Finds the hand-ins in a table: a worksheet, a report, or a column that was pasted.

use super::links::{has_link, leading_piece};
use super::roster::{self, Platform, Roster};
use super::table::Row;
use super::work::{Bundle, Piece, Standing, pieces_in};
use super::{Source, Student};
use crate::sheet::Pause;

/// The most characters in a name that is made of the text beside a link.
const MAX_LABEL: usize = 80;

/// The hand-ins in a table that has a header.
pub async fn under_header(roster: &Roster<'_>, file: &str, pause: &mut impl Pause) -> Vec<Bundle> {
    let order = reading_order(roster.header);
    let mut bundles = Vec::new();
    let holds_links = |&column: &usize| roster::filled_cells(roster.rows, column).any(has_link);
    let link_columns: Vec<usize> = (0..order.len()).filter(holds_links).collect();
    let is_scorm_report = roster.header.cells.iter().any(|it| it.ends_with(" 0"));
    // Moodle lists the whole class, with the teachers and those who handed in only a file.
    let lists_everyone = roster.platform != Platform::Other || is_scorm_report;
    for row in by_attempt(roster.rows, roster.column_headed("attempt")) {
        pause.pause().await;
        let overflow = order.len()..row.cells.len();
        let columns = order.iter().copied().chain(overflow);
        let text = columns
            .map(|it| row.cell(it))
            .collect::<Vec<_>>()
            .join("\n");
        let has_written = link_columns
            .iter()
            .any(|&it| !matches!(row.cell(it), "" | "-"));
        if lists_everyone && !has_written && !has_link(&text) {
            continue;
        }
        let mut pieces = pieces_in(&text, &source(file, row), pause).await;
        // Only Hand in writes to a SCORM report, so its last link counts, signed or not.
        for piece in &mut pieces {
            if is_scorm_report && piece.standing == Standing::Unsigned {
                piece.standing = Standing::Signed;
            }
        }
        let student = Some(roster.student(row)).filter(|it| *it != Student::default());
        bundles.push(Bundle {
            student: student.unwrap_or_else(|| student_beside_link(row)),
            is_late: false,
            pieces,
        });
    }
    bundles
}

/// A SCORM report may split a link over “Response 0”, “Response 1” and so on, with other columns
/// between. This puts the columns that differ only in their number side by side.
fn reading_order(header: &Row) -> Vec<usize> {
    let stem = |column: usize| {
        header
            .cell(column)
            .trim_end_matches(|c: char| c.is_ascii_digit())
    };
    let mut groups = indexmap::IndexMap::<&str, Vec<usize>>::new();
    for column in 0..header.cells.len() {
        groups.entry(stem(column)).or_default().push(column);
    }
    groups.into_values().flatten().collect()
}

/// The rows with first attempts first, so that a later one wins however the report was sorted.
fn by_attempt(rows: &[Row], column: Option<usize>) -> Vec<&Row> {
    let attempt = |row: &Row| column.and_then(|it| row.cell(it).parse::<usize>().ok());
    let attempts = rows.iter().map(|row| attempt(row).unwrap_or(0));
    let mut order: Vec<(usize, usize)> = attempts.zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, at)| &rows[at]).collect()
}

/// The hand-ins in rows that have no header. A link may be wrapped over several.
pub async fn without_header(mut rows: &[Row], file: &str, pause: &mut impl Pause) -> Vec<Bundle> {
    let mut bundles = Vec::new();
    while let [row, rest @ ..] = rows {
        pause.pause().await;
        rows = rest;
        let source = source(file, row);
        let mut pieces = pieces_in(&row.text(), &source, pause).await;
        if is_cut_short(row, &pieces) {
            let below = rest.iter().map(Row::text).take_while(|it| !has_link(it));
            let lines: Vec<String> = [row.text()].into_iter().chain(below).collect();
            let joined = pieces_in(&lines.join("\n"), &source, pause).await;
            if let Some(whole) = joined.last().filter(|it| it.standing > Standing::Broken) {
                rows = &rest[lines_wrapped_over(&lines, whole.text())..];
                pieces = joined;
            }
        }
        bundles.push(Bundle {
            student: student_beside_link(row),
            is_late: false,
            pieces,
        });
    }
    bundles
}

/// Whether a row's link is damaged, or ends before it can even be known for one.
fn is_cut_short(row: &Row, pieces: &[Piece]) -> bool {
    let text = row.text();
    match pieces.last().map(|piece| piece.standing) {
        Some(Standing::Broken) => true,
        Some(Standing::NoLink) => ["#", "#v", "#v1"].iter().any(|it| text.ends_with(it)),
        _ => false,
    }
}

/// How many of the `lines` after the first it takes to hold a link's `fragment`.
fn lines_wrapped_over(lines: &[String], fragment: &str) -> usize {
    let start = lines[0].rsplit('#').next().unwrap_or_default();
    let mut length = "#".len() + leading_piece(start).len();
    let mut count = 0;
    while length < fragment.len() && count + 1 < lines.len() {
        count += 1;
        length += leading_piece(lines[count].trim_start_matches(['>', ' '])).len();
    }
    count
}

fn source(file: &str, row: &Row) -> Source {
    Source {
        file: file.into(),
        line: Some(row.line),
    }
}

/// Who a row is about, going by what stands in it besides its link.
fn student_beside_link(row: &Row) -> Student {
    let mut student = Student::default();
    let mut labels = Vec::new();
    let mut lead_in = Vec::new();
    for cell in &row.cells {
        let mut words = words_before_address(cell);
        if let Some(at) = words.iter().position(|it| roster::is_email(it)) {
            student.email = words.remove(at).into();
        }
        if cell.starts_with("Participant ") {
            student.id = roster::participant(&words.join(" "));
        } else if is_address(cell) {
            lead_in.extend(words);
        } else if !words.is_empty() {
            labels.push(words.join(" "));
        }
    }
    // Before a link in the same cell, "Ann Lee" is a name and "Here is my work" is not.
    let is_sentence =
        lead_in.len() > 1 && lead_in.iter().any(|it| it.starts_with(char::is_lowercase));
    // A date or a score beside a name is no part of it.
    let is_wordy = |label: &String| label.starts_with(char::is_alphabetic);
    if labels.iter().any(is_wordy) {
        labels.retain(is_wordy);
    } else if !lead_in.is_empty() && !is_sentence {
        labels = vec![lead_in.join(" ")];
    }
    student.name = labels.join(" ").chars().take(MAX_LABEL).collect();
    student
}

fn words_before_address(cell: &str) -> Vec<&str> {
    let words = cell.split_whitespace().take_while(|it| !is_address(it));
    words
        .map(|word| word.trim_matches(['<', '>', '(', ')', ':', '"', '#']))
        .filter(|word| word.contains(char::is_alphanumeric))
        .collect()
}

fn is_address(text: &str) -> bool {
    text.contains("://") || has_link(text)
}
