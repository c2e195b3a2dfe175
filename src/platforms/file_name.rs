//! What the name of a file says: whose it is, and what kind of file.

use super::{PlatformId, Student};

/// Moodle puts this after a student's name and number, whatever its language.
const MOODLE_MARK: &str = "_assignsubmission_";
/// The fewest digits in Canvas's number for a file. It keeps `task_1_2_final.json` from passing.
const CANVAS_FILE_DIGITS: usize = 4;
/// The endings of files that may hold a link or a scenario as text.
const TEXT_ENDINGS: [&str; 11] = [
    "", "csv", "htm", "html", "json", "md", "rtf", "tsv", "txt", "url", "webloc",
];

pub struct FileName {
    /// Nothing is known of them, unless a platform named the file.
    pub student: Student,
    pub is_late: bool,
    /// The name to show: its path, without what only says whose it is.
    pub short: String,
    /// What follows its last dot, in lower case.
    pub ending: String,
}

impl FileName {
    pub fn new(path: &str) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path);
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let student = moodle(path)
            .or_else(|| blackboard(name))
            .or_else(|| canvas(name))
            .or_else(|| path.split('/').find_map(brightspace));
        let is_canvas = matches!(
            student,
            Some(Student {
                id: Some(PlatformId::Canvas(_)),
                ..
            })
        );
        let short = if student.is_some() { name } else { path };
        Self {
            is_late: is_canvas && name.split('_').nth(1).is_some_and(says_late),
            short: without_moodle_prefix(short).into(),
            ending: ending.to_ascii_lowercase(),
            student: student.unwrap_or_default(),
        }
    }

    pub fn is_one_students(&self) -> bool {
        self.student != Student::default()
    }

    pub fn is_text(&self) -> bool {
        TEXT_ENDINGS.contains(&&*self.ending)
    }

    pub fn is_zip(&self) -> bool {
        self.ending == "zip"
    }
}

/// `Ann Lee_12_assignsubmission_file`, as a folder or as the start of a file's name.
fn moodle(path: &str) -> Option<Student> {
    let (before, _) = path.split_once(MOODLE_MARK)?;
    let (name, number) = before.rsplit('/').next()?.rsplit_once('_')?;
    Some(Student {
        name: name.replace('_', " "),
        id: Some(PlatformId::Moodle(number.parse().ok()?)),
        ..Student::default()
    })
}

fn without_moodle_prefix(name: &str) -> &str {
    let own = name
        .split_once(MOODLE_MARK)
        .and_then(|(_, rest)| rest.split_once('_'));
    own.map_or(name, |(_kind, own)| own)
}

/// `leeann[_LATE]_101`, and then `_link.html`, `_text.html` or `_9001_work.json`.
fn canvas(name: &str) -> Option<Student> {
    let mut parts = name.split('_').peekable();
    let squashed_name = parts.next()?;
    parts.next_if(|part| says_late(part));
    let id = plain_number(parts.next()?)?;
    let kind = parts.next()?.to_ascii_lowercase();
    let is_typed =
        (kind.starts_with("link") || kind.starts_with("text")) && kind.ends_with(".html");
    let is_file =
        kind.len() >= CANVAS_FILE_DIGITS && plain_number(&kind).is_some() && parts.next().is_some();
    let is_squashed = !squashed_name.contains(|c: char| c.is_uppercase() || c == ' ');
    (is_squashed && (is_typed || is_file)).then(|| Student {
        name: squashed_name.into(),
        id: Some(PlatformId::Canvas(id)),
        ..Student::default()
    })
}

/// `Homework 1_alee_attempt_2027-01-04-09-00-00`, and then `.txt` or the file's own name. Both
/// the title and the username may hold `_`, so all that could be the username is kept. Only a
/// gradebook can show that some of it is the title's.
fn blackboard(name: &str) -> Option<Student> {
    let (before, time) = name.split_once("_attempt_")?;
    plain_number(time.split_once('-')?.0).filter(|&year| year >= 2000)?;
    let (_, username) = before.split_once('_')?;
    Some(Student {
        username: username.into(),
        ..Student::default()
    })
}

/// `4321-8765 - Ann Lee - Jan 4, 2027 900 AM`. The numbers are in none of its gradebook files.
fn brightspace(part: &str) -> Option<Student> {
    let (numbers, rest) = part.split_once(" - ")?;
    let (user, assignment) = numbers.split_once('-')?;
    let id = plain_number(assignment).and(plain_number(user))?;
    let (name, _time) = rest.split_once(" - ")?;
    Some(Student {
        name: name.into(),
        id: Some(PlatformId::Brightspace(id)),
        ..Student::default()
    })
}

fn says_late(part: &str) -> bool {
    part.eq_ignore_ascii_case("late")
}

/// A number with no zero before it, as the parts of a date may have.
fn plain_number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with(['0', '+']))
}
