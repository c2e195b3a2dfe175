//! Which of a gradebook's columns take points, and what each is out of.

use crate::platforms::number::{self, read_maximum};
use crate::platforms::roster::{
    Roster, TableKind, filled_cells, heading_key, is_blackboard_column, is_canvas_assignment,
    maximum_column,
};

/// What Blackboard puts in a cell that has no grade yet, as [`heading_key`] spells it.
const NO_GRADE: [&str; 3] = ["needsgrading", "needsmarking", "inprogress"];
/// What stands in place of a grade that a student is not to have.
const EXCUSED: [&str; 3] = ["ex", "na", "exempt"];
/// How Moodle's headings end when a column shows a grade in some way other than points.
const OTHER_DISPLAYS: [&str; 6] = [
    "(Percentage)",
    "(Letter)",
    "(Feedback)",
    "(Prozent)",
    "(Pourcentage)",
    "(Porcentaje)",
];
/// Words in the headings of the columns that Moodle adds up itself.
const TOTALS: [&str; 3] = ["total", "totaal", "gesamt"];
/// What Blackboard says of a column that it works out itself, or that takes no number.
const NOT_SCORES: [&str; 4] = ["up to", "Letter", "Text", "Complete"];

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub heading: String,
    /// None if the file doesn't say.
    pub maximum: Option<f64>,
    /// Its place in each row.
    pub(super) place: usize,
    /// The maximum as the file writes it, which may show its decimal mark.
    pub(super) maximum_text: String,
}

pub fn of(roster: &Roster) -> Vec<Column> {
    let column = |(place, heading): (usize, &String)| {
        let lower_case = heading.to_lowercase();
        let maximum = match roster.kind {
            TableKind::MoodleWorksheet => in_worksheet(roster, place)?,
            TableKind::MoodleGrades => is_moodle_item(roster, place).then_some("")?,
            TableKind::Canvas => in_canvas(roster, place)?,
            TableKind::Brightspace => in_brightspace(&lower_case)?,
            TableKind::Blackboard => in_blackboard(heading)?,
            TableKind::Other => takes_numbers(roster, place).then_some("")?,
        };
        Some(Column {
            heading: heading.clone(),
            maximum: read_maximum(maximum),
            place,
            maximum_text: maximum.into(),
        })
    };
    let headings = roster.header.cells.iter().enumerate();
    headings.filter_map(column).collect()
}

/// Whether a cell is waiting for a grade.
pub fn is_ungraded(cell: &str) -> bool {
    matches!(cell, "" | "-" | "'-") || NO_GRADE.contains(&&*heading_key(cell))
}

// Each of the next four gives the text of a column's maximum, which is empty if the file has none,
// or None if the column takes no points.

fn in_worksheet<'a>(roster: &Roster<'a>, place: usize) -> Option<&'a str> {
    if roster.column_headed("scale").is_some() {
        return None;
    }
    let maximum = roster.column_headed("maximumgrade");
    let maximum = maximum.or_else(|| maximum_column(roster.rows));
    let is_minimal = roster.header.cells.len() == 3;
    let grade = roster
        .column_headed("grade")
        .or_else(|| maximum?.checked_sub(1))
        .or(is_minimal.then_some(1))?;
    let first = roster
        .rows
        .iter()
        .find(|row| roster.student(row).id.is_some())?;
    (place == grade).then(|| maximum.map_or("", |column| first.cell(column)))
}

fn in_canvas<'a>(roster: &Roster<'a>, place: usize) -> Option<&'a str> {
    if !is_canvas_assignment(roster.header.cell(place)) {
        return None;
    }
    let mut above_students = roster
        .rows
        .iter()
        .take_while(|row| !roster.student(row).is_identified());
    let points_possible = above_students.find(|row| !row.cell(0).is_empty());
    Some(points_possible.map_or("", |row| row.cell(place)))
}

/// “Homework 1 Points Grade <Numeric MaxPoints:100 Weight:10>”, in lower case
fn in_brightspace(heading: &str) -> Option<&str> {
    let (_, details) = heading.rsplit_once("points grade")?;
    let maximum = details.split_once("maxpoints:");
    Some(maximum.map_or("", |(_, rest)| first_number(rest)))
}

/// “Homework 1 [Total Pts: 100 Score] |700001”
fn in_blackboard(heading: &str) -> Option<&str> {
    let details = heading.rsplit_once('[').map_or("", |(_, it)| it);
    let details = details.split(']').next()?;
    let takes_score = !NOT_SCORES.iter().any(|word| details.contains(word));
    (is_blackboard_column(heading) && takes_score).then(|| first_number(details))
}

fn first_number(text: &str) -> &str {
    let text = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    let mut parts = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    parts.next().unwrap_or_default()
}

/// “Assignment: Homework 1 (Real)”, but not “Course total (Real)”.
fn is_moodle_item(roster: &Roster, place: usize) -> bool {
    let heading = roster.header.cell(place);
    let lower_case = heading.to_lowercase();
    let is_total = !heading.contains(':') && TOTALS.iter().any(|it| lower_case.contains(it));
    let is_in_points = !OTHER_DISPLAYS.iter().any(|it| heading.ends_with(it));
    heading.ends_with(')') && is_in_points && !is_total && takes_numbers(roster, place)
}

/// A few odd cells, such as a letter grade, don't rule a column out.
fn takes_numbers(roster: &Roster, place: usize) -> bool {
    let fits = |cell: &str| {
        number::read(cell).is_some() || is_ungraded(cell) || EXCUSED.contains(&&*heading_key(cell))
    };
    let cells = || filled_cells(roster.rows, place);
    !matches!(&*heading_key(roster.header.cell(place)), "" | "id")
        && !roster.is_about_student(place)
        && 2 * cells().filter(|cell| fits(cell)).count() >= cells().count()
}
