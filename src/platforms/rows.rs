//! Finds the hand-ins in a table: a worksheet, a report, or a column that was pasted.

use std::collections::{HashMap, HashSet};

use super::links::{has_link, leading_piece};
use super::roster::{self, Roster, TableKind};
use super::student::names_differ;
use super::table::Row;
use super::version::{Rank, Version, versions_in};
use super::{Source, Student, Submission};
use crate::sheet::Pause;

/// The most characters in a name that is made of the text beside a link.
const MAX_LABEL: usize = 80;

/// The hand-ins in a table that has a header.
pub async fn under_header(
    roster: &Roster<'_>,
    file: &str,
    pause: &mut impl Pause,
) -> Vec<Submission> {
    let mut order = reading_order(roster.header);
    order.retain(|&column| !roster.is_feedback(column));
    let mut own_columns = order.clone();
    own_columns.retain(|&column| !roster.is_about_someone_else(column));
    let mut submissions = Vec::new();
    let holds_links = |&column: &usize| roster::filled_cells(roster.rows, column).any(has_link);
    let link_columns: Vec<usize> = order.iter().copied().filter(holds_links).collect();
    let is_scorm_report = roster.header.cells.iter().any(|it| it.ends_with(" 0"));
    // Moodle lists the whole class, with the teachers and those who handed in only a file.
    let lists_everyone = roster.kind != TableKind::Other || is_scorm_report;
    for row in by_attempt(roster.rows, roster.column_headed("attempt")) {
        pause.pause().await;
        let overflow = roster.header.cells.len()..row.cells.len();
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
        let mut versions = versions_in(&text, &source(file, row), pause).await;
        // Only Hand in writes to a SCORM report, so its last link counts, signed or not.
        for version in &mut versions {
            if is_scorm_report && version.rank.is_work() {
                version.rank = Rank::Signed;
            }
        }
        let mut student = roster.student(row);
        if student == Student::default() {
            student = student_beside_link(own_columns.iter().map(|&it| row.cell(it)).collect());
        }
        submissions.push(Submission::new(student, versions));
    }
    if !roster.is_sure_of_emails() {
        forget_shared_emails(&mut submissions);
    }
    submissions
}

/// An address that stands beside two people's names is neither's. It may be their tutor's.
fn forget_shared_emails(submissions: &mut [Submission]) {
    let mut first_names = HashMap::new();
    let mut shared = HashSet::new();
    for submission in submissions.iter() {
        let names = [&submission.student.name, &submission.work().signed_name];
        let Some(name) = names.into_iter().find(|name| !name.is_empty()) else {
            continue;
        };
        let email = submission.student.email.to_lowercase();
        if names_differ(first_names.entry(email.clone()).or_insert(name), name) {
            shared.insert(email);
        }
    }
    for Submission { student, .. } in submissions {
        if shared.contains(&student.email.to_lowercase()) {
            student.email.clear();
        }
    }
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
pub async fn without_header(
    mut rows: &[Row],
    file: &str,
    pause: &mut impl Pause,
) -> Vec<Submission> {
    let mut submissions = Vec::new();
    while let [row, rest @ ..] = rows {
        pause.pause().await;
        rows = rest;
        let source = source(file, row);
        let mut versions = versions_in(&row.text(), &source, pause).await;
        if is_cut_short(row, &versions) {
            let below = rest.iter().map(Row::text).take_while(|it| !has_link(it));
            let lines: Vec<String> = [row.text()].into_iter().chain(below).collect();
            let joined = versions_in(&lines.join("\n"), &source, pause).await;
            if let Some(whole) = joined.last().filter(|it| it.rank.is_work()) {
                rows = &rest[lines_wrapped_over(&lines, whole.text())..];
                versions = joined;
            }
        }
        let student = student_beside_link(row.cells.iter().map(String::as_str).collect());
        submissions.push(Submission::new(student, versions));
    }
    forget_shared_emails(&mut submissions);
    submissions
}

/// Whether a row's link is damaged, or ends before it can even be known for one.
fn is_cut_short(row: &Row, versions: &[Version]) -> bool {
    let text = row.text();
    match versions.last().map(|version| version.rank) {
        Some(Rank::Broken) => true,
        Some(Rank::NoLink) => ["#", "#v", "#v1"].iter().any(|it| text.ends_with(it)),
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
fn student_beside_link(cells: Vec<&str>) -> Student {
    let mut student = Student::default();
    let mut labels = Vec::new();
    let mut lead_in = Vec::new();
    let mut emails = Vec::new();
    for cell in cells {
        let mut words = words_before_address(cell);
        emails.extend(words.extract_if(.., |it| roster::is_email(it)));
        if cell.starts_with("Participant ") {
            student.id = roster::participant(&words.join(" "));
        } else if is_address(cell) {
            lead_in.extend(words);
        } else if !words.is_empty() {
            labels.push(words.join(" "));
        }
    }
    // Of two addresses, nothing says which is the student's.
    if let [first, others @ ..] = &emails[..]
        && others.iter().all(|it| it.eq_ignore_ascii_case(first))
    {
        student.email = first.to_string();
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
