//! Takes whatever the marker gives, and sorts it into hand-ins and a gradebook.

use super::encoding::Encoding;
use super::file_name::FileName;
use super::html::Page;
use super::links::has_link;
use super::roster::{Roster, TableKind};
use super::student::name_keys;
use super::table::Table;
use super::version::{Version, versions_in};
use super::zip::{self, Entry, Zip};
use super::{Error, Gradebook, MAX_ZIP, Problem, Source, Student, Submission, rows};
use crate::sheet::{self, Pause};
use crate::text::{self, MAX_DATA_FILE, MAX_FILE};

/// The endings of spreadsheets. Blackboard's `.xls` is really text.
const SHEET_ENDINGS: [&str; 6] = ["csv", "numbers", "ods", "tsv", "xls", "xlsx"];

/// Reads the files that are given at one time. A file that is refused adds nothing.
#[derive(Default)]
pub struct Reader {
    submissions: Vec<Submission>,
    gradebook: Option<Gradebook>,
}

/// What those files held.
pub struct Delivery {
    /// One for each student.
    pub submissions: Vec<Submission>,
    pub gradebook: Option<Gradebook>,
}

/// Refuses a file by its name and size alone, so that a huge one need not be read.
pub fn check_size(name: &str, bytes: usize) -> Result<(), Error> {
    let limit = match &*FileName::new(name).ending {
        "zip" => MAX_ZIP,
        "json" => MAX_FILE,
        _ => MAX_DATA_FILE,
    };
    Ok(text::check_size(bytes, limit)?)
}

impl Reader {
    pub async fn read_file(
        &mut self,
        path: &str,
        bytes: Vec<u8>,
        pause: &mut impl Pause,
    ) -> Result<(), Error> {
        check_size(path, bytes.len())?;
        if zip::is_litter(path) {
            return Ok(());
        }
        let name = FileName::new(path);
        let found = if name.is_zip() && !name.is_one_students() {
            read_zip(&bytes, pause).await?
        } else {
            read_unpacked(&name, bytes, pause).await?
        };
        self.take(found, pause).await;
        Ok(())
    }

    pub async fn read_pasted(&mut self, text: &str, pause: &mut impl Pause) -> Result<(), Error> {
        text::check_size(text.len(), MAX_DATA_FILE)?;
        let submissions = if is_json(text) {
            let source = Source {
                file: String::new(),
                line: Some(1),
            };
            let versions = vec![Version::from_json(&source, text)];
            vec![Submission::new(Student::default(), versions)]
        } else {
            // Cells that are copied from a spreadsheet have tabs between them, however ragged.
            let separator = if text.contains('\t') {
                b'\t'
            } else {
                sheet::separator_in(text)
            };
            let table = Table::new(text.into(), Encoding::Bytes, separator)?;
            hand_ins_in(&table, "", pause).await
        };
        self.take(Self::holding(submissions), pause).await;
        Ok(())
    }

    pub async fn finish(mut self, pause: &mut impl Pause) -> Delivery {
        for submission in &mut self.submissions {
            pause.pause().await;
            submission.drop_repeats();
            submission.spell_out_name();
        }
        Delivery {
            submissions: self.submissions,
            gradebook: self.gradebook,
        }
    }

    fn holding(submissions: Vec<Submission>) -> Self {
        Self {
            submissions,
            gradebook: None,
        }
    }

    /// Puts each thing that was found with whatever else its student gave.
    async fn take(&mut self, found: Self, pause: &mut impl Pause) {
        for submission in found.submissions {
            pause.pause().await;
            let is_theirs = |earlier: &&mut Submission| submission.belongs_with(earlier);
            match self.submissions.iter_mut().find(is_theirs) {
                Some(earlier) => earlier.absorb(submission),
                None => self.submissions.push(submission),
            }
        }
        // Moodle's worksheet may be here only for its hand-ins, so any other gradebook comes first.
        let is_worksheet = |it: &Gradebook| it.kind == TableKind::MoodleWorksheet;
        if self.gradebook.is_none() || found.gradebook.as_ref().is_some_and(|it| !is_worksheet(it))
        {
            self.gradebook = found.gradebook;
        }
    }
}

async fn read_zip(bytes: &[u8], pause: &mut impl Pause) -> Result<Reader, Error> {
    let zip = Zip::open(bytes)?;
    let entries = zip.entries()?;
    if entries.is_empty() {
        return Err(Error::EmptyZip);
    }
    let mut unpacked_size = 0;
    for entry in &entries {
        if obstacle(entry)?.is_none() {
            unpacked_size += entry.size;
        }
    }
    zip.check_unpacked_size(unpacked_size)?;

    let mut submissions = Vec::new();
    for entry in &entries {
        pause.pause().await;
        let name = FileName::new(&entry.path);
        if let Some(problem) = obstacle(entry)? {
            submissions.push(without_work(&name, problem));
            continue;
        }
        match read_unpacked(&name, entry.unpack(pause).await?, pause).await {
            Ok(found) if !found.submissions.is_empty() => submissions.extend(found.submissions),
            _ => submissions.push(without_work(&name, Problem::NoLink)),
        }
    }
    Ok(Reader::holding(submissions))
}

/// Why a file in a zip is not to be unpacked. What one student did never stops the others' marks.
fn obstacle(entry: &Entry) -> Result<Option<Problem>, Error> {
    let name = FileName::new(&entry.path);
    let is_too_large = name.is_text() && entry.size > MAX_DATA_FILE as u64;
    if name.is_zip() && !name.is_one_students() {
        Err(Error::NestedZip(name.short))
    } else if is_too_large && !name.is_one_students() {
        Err(Error::EntryTooLarge(name.short))
    } else if name.is_zip() {
        Ok(Some(Problem::Zipped))
    } else if is_too_large {
        Ok(Some(Problem::TooLarge))
    } else {
        Ok((!name.is_text()).then_some(Problem::NotText))
    }
}

async fn read_unpacked(
    name: &FileName,
    file: Vec<u8>,
    pause: &mut impl Pause,
) -> Result<Reader, Error> {
    let is_sheet = SHEET_ENDINGS.contains(&&*name.ending) && !name.is_one_students();
    let encoding = Encoding::of(&file);
    let bytes = match encoding.decode(file) {
        Err(_) if !is_sheet => {
            return Ok(Reader::holding(vec![without_work(name, Problem::NotText)]));
        }
        decoded => decoded?,
    };
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let is_binary = text.contains('\0') || text.starts_with("%PDF");
    if is_binary && is_sheet {
        text::check_decoded(&bytes, text)?;
    }

    let submission = if is_binary {
        without_work(
            name,
            if name.is_zip() {
                Problem::Zipped
            } else {
                Problem::NotText
            },
        )
    } else if name.ending == "json" || is_json(text) {
        match text::check_decoded(&bytes, text) {
            Ok(()) => submission(name, vec![Version::from_json(&source(name), text)]),
            Err(_) => without_work(name, Problem::NotUtf8),
        }
    } else if name.ending.starts_with("htm") || text.trim_start().starts_with('<') {
        read_html(name, text, pause).await
    } else if name.is_one_students() {
        submission(name, versions_in(text, &source(name), pause).await)
    } else {
        let table = Table::new(bytes.clone(), encoding, sheet::separator_in(text))?;
        if is_sheet || lists_students(&table) {
            return read_table(name, table, pause).await;
        }
        submission(name, versions_in(text, &source(name), pause).await)
    };
    Ok(Reader::holding(vec![submission]))
}

async fn read_html(name: &FileName, html: &str, pause: &mut impl Pause) -> Submission {
    let page = Page::read(html);
    let source = source(name);
    let mut versions = Vec::from_iter(page.scenario.map(|json| Version::from_json(&source, &json)));
    versions.extend(versions_in(&page.text, &source, pause).await);
    let mut submission = submission(name, versions);
    // Canvas gives its pages titles such as "Homework 1: Ann Lee", and their files only "leeann".
    if let Some((_, spelt_out)) = page.title.rsplit_once(": ")
        && name_keys(spelt_out).contains(&submission.student.name)
    {
        submission.student.name = spelt_out.into();
    }
    submission
}

/// A table may hold hand-ins, or be a gradebook, or both as Moodle's worksheet is.
async fn read_table(
    name: &FileName,
    table: Table,
    pause: &mut impl Pause,
) -> Result<Reader, Error> {
    let file = &name.short;
    if !holds_hand_ins(&table) {
        return Ok(Reader {
            submissions: Vec::new(),
            gradebook: Some(Gradebook::new(file, table)?),
        });
    }
    let submissions = hand_ins_in(&table, file, pause).await;
    let is_a_platforms = Roster::of(&table).is_some_and(|it| it.kind != TableKind::Other);
    let gradebook = is_a_platforms.then(|| Gradebook::new(file, table));
    Ok(Reader {
        submissions,
        gradebook: gradebook.and_then(Result::ok),
    })
}

fn holds_hand_ins(table: &Table) -> bool {
    let roster = Roster::of(table);
    let is_feedback = |column| roster.as_ref().is_some_and(|it| it.is_feedback(column));
    let mut cells = table
        .rows
        .iter()
        .flat_map(|row| row.cells.iter().enumerate());
    cells.any(|(column, cell)| has_link(cell) && !is_feedback(column))
}

async fn hand_ins_in(table: &Table, file: &str, pause: &mut impl Pause) -> Vec<Submission> {
    match Roster::of(table) {
        Some(roster) => rows::under_header(&roster, file, pause).await,
        None => rows::without_header(&table.rows, file, pause).await,
    }
}

/// Whether a text file is about a class, and is not one student's few words and link.
fn lists_students(table: &Table) -> bool {
    let with_links = table.rows.iter().filter(|row| has_link(&row.text()));
    Roster::of(table).is_some_and(|it| it.header.cells.len() > 1) || with_links.count() > 1
}

fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('{') && !text.starts_with("{\\rtf")
}

fn source(name: &FileName) -> Source {
    Source {
        file: name.short.clone(),
        line: None,
    }
}

fn submission(name: &FileName, mut versions: Vec<Version>) -> Submission {
    for version in &mut versions {
        version.is_late = name.is_late;
    }
    Submission::new(name.student.clone(), versions)
}

fn without_work(name: &FileName, problem: Problem) -> Submission {
    submission(name, vec![Version::missing(&source(name), problem)])
}
