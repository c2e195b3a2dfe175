//! Recognises a table of students: whose it is, where its header is, and which columns say who
//! each student is. Headings may be in any language, so a table's shape counts as well.

use super::links::has_link;
use super::table::{Row, Table};
use super::{PlatformId, Student, number};

/// The header is among so many rows at the top.
const TOP_ROWS: usize = 10;
/// The digits in a time as Moodle writes it in the last column of its grades.
const TIMESTAMP_DIGITS: usize = 10;
/// What people type when they have no number or username to give, as [`heading_key`] spells it.
const PLACEHOLDERS: [&str; 7] = ["", "na", "none", "null", "tba", "tbd", "unknown"];
/// Words in the heading of a column that is about somebody other than the student.
const OTHER_PEOPLE: &str = "advisor adviser grader instructor lecturer marker parent partner \
    professor supervisor ta teacher teammate tutor";

/// The headings of each field, as [`heading_key`] spells them.
const HEADINGS: [(Field, &str); 7] = [
    (
        Field::Name,
        "name fullname student studentname yourname vollständigername nomcomplet nombrecompleto",
    ),
    (
        Field::FirstName,
        "firstname givenname vorname prénom nombre",
    ),
    (
        Field::LastName,
        "lastname surname familyname nachname nom nomdefamille apellidos",
    ),
    (
        Field::Email,
        "email emailaddress youremail youremailaddress studentemail",
    ),
    (
        Field::Username,
        "username login sisloginid anmeldename nomdutilisateur nombredeusuario",
    ),
    (
        Field::Number,
        "idnumber orgdefinedid sisuserid studentid studentnumber idnummer numérodidentification",
    ),
    (Field::Other, "identifier link links url onlinetext"),
];

/// Which platform's file a table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    MoodleWorksheet,
    MoodleGrades,
    Canvas,
    Brightspace,
    Blackboard,
    /// Any other table with a header.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    Name,
    FirstName,
    LastName,
    Email,
    Username,
    Number,
    /// It holds email addresses, though its heading doesn't say that they are the students'.
    GuessedEmail,
    /// It says nothing about the student, but its heading shows that the row is a header.
    Other,
}

pub struct Roster<'a> {
    pub kind: TableKind,
    pub header: &'a Row,
    /// The rows under the header.
    pub rows: &'a [Row],
    /// What each column holds, where that is known.
    fields: Vec<Option<Field>>,
    /// Where Moodle's or Canvas's own id is.
    id_column: usize,
}

impl<'a> Roster<'a> {
    /// None if the table has no header.
    pub fn of(table: &'a Table) -> Option<Self> {
        let top = table.rows.iter().take(TOP_ROWS);
        let above_links = top.take_while(|row| !has_link(&row.text()));
        above_links.enumerate().find_map(|(at, header)| {
            let rows = &table.rows[at + 1..];
            let mut roster = Self {
                kind: kind(header, rows),
                id_column: id_column(header),
                header,
                rows,
                fields: header.cells.iter().map(|it| field_headed(it)).collect(),
            };
            roster.find_fields_by_shape();
            let is_header =
                roster.kind != TableKind::Other || roster.fields.iter().any(Option::is_some);
            is_header.then_some(roster)
        })
    }

    fn find_fields_by_shape(&mut self) {
        let has_names = self.has(Field::Name) || self.has(Field::LastName);
        match self.kind {
            TableKind::MoodleGrades if !has_names => {
                self.set(0, Field::FirstName);
                self.set(1, Field::LastName);
            }
            // When marking is anonymous, only the status stands between the id and the grade.
            TableKind::MoodleWorksheet if !has_names && maximum_column(self.rows) > Some(3) => {
                self.set(1, Field::Name);
            }
            TableKind::Canvas if !has_names => self.set(0, Field::Name),
            _ => {}
        }
        let has_an_email = self.header.cells.iter().any(|cell| is_email(cell));
        if has_an_email || self.has(Field::Email) {
            return;
        }
        let holds_emails = |&column: &usize| {
            let mut cells = filled_cells(self.rows, column).peekable();
            let is_unknown = self.fields[column].is_none() && !self.header.cell(column).is_empty();
            let may_be_theirs = is_unknown && !self.is_about_someone_else(column);
            may_be_theirs && cells.peek().is_some() && cells.all(is_email)
        };
        let columns: Vec<usize> = (0..self.fields.len()).filter(holds_emails).collect();
        match (&columns[..], self.kind) {
            ([], _) | ([_, _, ..], TableKind::Other) => {}
            (&[only], TableKind::Other) => self.set(only, Field::GuessedEmail),
            (&[first, ..], _) => self.set(first, Field::Email),
        }
    }

    /// A header may be shorter than the rows under it.
    fn set(&mut self, column: usize, field: Field) {
        if let Some(known) = self.fields.get_mut(column) {
            *known = Some(field);
        }
    }

    /// Whether a column's heading says that the addresses in it are the students' own.
    pub fn is_sure_of_emails(&self) -> bool {
        self.has(Field::Email)
    }

    /// “Tutor's email”
    pub fn is_about_someone_else(&self, column: usize) -> bool {
        let heading = self.header.cell(column).to_lowercase();
        let mut words = heading.split(|c: char| !c.is_alphanumeric());
        words.any(|word| {
            OTHER_PEOPLE
                .split(' ')
                .any(|it| it == word.trim_end_matches('s'))
        })
    }

    /// Whether a column holds what a teacher wrote, in which a link is no hand-in.
    pub fn is_feedback(&self, column: usize) -> bool {
        let key = heading_key(self.header.cell(column));
        // In any language, a worksheet has it after “Last modified (submission)” and “… (grade)”.
        let before = self.header.cells.iter().take(column);
        let follows_both_dates = before.filter(|it| it.ends_with(')')).count() >= 2;
        match self.kind {
            TableKind::Other => key.starts_with("feedback"),
            TableKind::MoodleWorksheet if follows_both_dates => key != "onlinetext",
            _ => key.contains("feedback"),
        }
    }

    fn has(&self, field: Field) -> bool {
        self.fields.contains(&Some(field))
    }

    pub fn is_about_student(&self, column: usize) -> bool {
        self.fields[column].is_some()
    }

    pub fn column_headed(&self, key: &str) -> Option<usize> {
        column_headed(self.header, key)
    }

    pub fn student(&self, row: &Row) -> Student {
        let cell = |field| {
            let column = self.fields.iter().position(|it| *it == Some(field));
            let text = column.map_or("", |column| row.cell(column));
            // Brightspace puts a "#" before an id, so that a spreadsheet keeps its zeros.
            text.trim_start_matches('#')
        };
        let name = match cell(Field::Name) {
            "" => [cell(Field::FirstName), cell(Field::LastName)].join(" "),
            whole => whole.into(),
        };
        let emails = [Field::Email, Field::GuessedEmail].map(cell);
        let email = emails.into_iter().find(|it| is_email(it));
        let identifier = |field| Some(cell(field)).filter(|it| !is_placeholder(it));
        Student {
            name: name.trim().into(),
            id: self.id(row),
            number: identifier(Field::Number).unwrap_or_default().into(),
            email: email.unwrap_or_default().into(),
            username: identifier(Field::Username).unwrap_or_default().into(),
        }
    }

    fn id(&self, row: &Row) -> Option<PlatformId> {
        match self.kind {
            TableKind::MoodleWorksheet => participant(row.cell(self.id_column)),
            TableKind::Canvas => {
                // A script that has read the file as numbers writes 101 as 101.0.
                let id = row.cell(self.id_column).trim_end_matches(".0");
                id.parse().ok().map(PlatformId::Canvas)
            }
            _ => None,
        }
    }
}

fn kind(header: &Row, rows: &[Row]) -> TableKind {
    let has = |key| column_headed(header, key).is_some();
    let any_heading = |test: fn(&str) -> bool| header.cells.iter().any(|it| test(it));
    if is_worksheet(header, rows) {
        TableKind::MoodleWorksheet
    } else if has("id") && (has("section") || any_heading(is_canvas_assignment)) {
        TableKind::Canvas
    } else if has("endoflineindicator") || has("orgdefinedid") {
        TableKind::Brightspace
    } else if any_heading(is_blackboard_column) {
        TableKind::Blackboard
    } else if has("lastdownloadedfromthiscourse") || ends_with_timestamps(header, rows) {
        TableKind::MoodleGrades
    } else {
        TableKind::Other
    }
}

fn id_column(header: &Row) -> usize {
    let headed = column_headed(header, "identifier").or_else(|| column_headed(header, "id"));
    headed.unwrap_or(0)
}

fn is_worksheet(header: &Row, rows: &[Row]) -> bool {
    if let Some(column) = column_headed(header, "identifier") {
        return filled_cells(rows, column).any(|cell| participant(cell).is_some());
    }
    let first = header.cell(0);
    let are_participants = rows.iter().all(|row| participant(row.cell(0)).is_some());
    if rows.is_empty() || !are_participants || participant(first).is_some() {
        return false;
    }
    // The least that Moodle takes is the id, the grade, and a last column such as "Modified (grade)".
    let is_minimal = header.cells.len() == 3 && header.cell(2).ends_with(')');
    let has_maximum = maximum_column(rows).is_some_and(|column| column < header.cells.len());
    is_minimal || has_maximum
}

/// A worksheet's “Maximum grade” is one number all the way down, between the grades and some words.
pub fn maximum_column(rows: &[Row]) -> Option<usize> {
    let first = rows.first()?;
    let is_number = |cell: &str| number::read(cell).is_some();
    (2..first.cells.len()).find(|&column| {
        let next = first.cell(column + 1);
        is_number(first.cell(column))
            && !next.is_empty()
            && !is_number(next)
            && rows
                .iter()
                .all(|row| row.cell(column) == first.cell(column))
            && filled_cells(rows, column - 1).all(is_number)
    })
}

fn ends_with_timestamps(header: &Row, rows: &[Row]) -> bool {
    let last = header.cells.len() - 1;
    let is_timestamp = |cell: &str| cell.len() == TIMESTAMP_DIGITS && is_digits(cell);
    let names_items = header.cells.iter().any(|it| it.ends_with(')'));
    last > 2 && names_items && !rows.is_empty() && rows.iter().all(|it| is_timestamp(it.cell(last)))
}

/// “Participant 12”, in any language.
pub fn participant(cell: &str) -> Option<PlatformId> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = cell[word.len()..].parse().ok()?;
    word.starts_with(char::is_alphabetic)
        .then_some(PlatformId::Moodle(number))
}

/// “Homework 1 (501)”
pub fn is_canvas_assignment(heading: &str) -> bool {
    let id = heading.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    id.is_some_and(|(_, id)| is_digits(id))
}

/// “Homework 1 [Total Pts: 100 Score] |700001”
pub fn is_blackboard_column(heading: &str) -> bool {
    heading
        .rsplit_once('|')
        .is_some_and(|(_, id)| is_digits(id))
}

pub fn is_email(text: &str) -> bool {
    let parts = text.split_once('@');
    let has_both = parts.is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
    has_both && !text.contains([' ', '/', '\n'])
}

/// “N/A”, “-” or “000”
fn is_placeholder(text: &str) -> bool {
    PLACEHOLDERS.contains(&heading_key(text).trim_start_matches('0'))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn filled_cells(rows: &[Row], column: usize) -> impl Iterator<Item = &str> {
    let cells = rows.iter().map(move |row| row.cell(column));
    cells.filter(|cell| !cell.is_empty())
}

/// A heading's letters and digits, in lower case.
pub fn heading_key(heading: &str) -> String {
    let heading = crate::sheet::tidy(heading).to_lowercase();
    heading.replace(|c: char| !c.is_alphanumeric(), "")
}

fn column_headed(header: &Row, key: &str) -> Option<usize> {
    header.cells.iter().position(|it| heading_key(it) == key)
}

fn field_headed(heading: &str) -> Option<Field> {
    let key = heading_key(heading);
    let found = HEADINGS
        .iter()
        .find(|(_, keys)| keys.split(' ').any(|it| it == key));
    found.map(|&(field, _)| field)
}
