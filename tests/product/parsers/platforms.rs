//! What course platforms hand out, and the gradebooks that go back to them.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use faultline::platforms::gradebook::{Choices, Filled};
use faultline::platforms::{Delivery, Grade, Gradebook, Reader, Student, Submission};
use faultline::sheet::{NoPause, at_once};
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use super::{Check, Parser, accepted, assert_spoken, files, paths};

const SAMPLES: &str = "tests/platforms/samples";
const SOURCES: &[&str] = &["src/platforms"];
/// A form feed, which parts one file of an input from the next.
const NEXT_FILE: u8 = 0x0c;

pub const PASTED: Parser = Parser {
    name: "pasted",
    seeds: || {
        let mut seeds = files(SAMPLES, ".txt");
        seeds.extend(files(SAMPLES, "worksheet.csv"));
        seeds.push("Ann Lee\thttps://example.edu/#example=cup\nBo, #example=loan".into());
        seeds
    },
    sources: SOURCES,
    check: Check::Text(|text| {
        let mut reader = Reader::default();
        accepted(at_once(reader.read_pasted(text, &mut NoPause)))?;
        check_delivery(&at_once(reader.finish(&mut NoPause)));
        Some(())
    }),
};

/// Files, each with its name on its first line. They are read one by one, and then from a zip.
pub const FILES: Parser = Parser {
    name: "platform-files",
    seeds: || {
        let named = |path: &Path| {
            let name = path.file_name().unwrap().as_encoded_bytes();
            [name, b"\n", &std::fs::read(path).unwrap()].concat()
        };
        let mut paths = paths(Path::new(SAMPLES));
        paths.retain(|path| path.extension().is_some_and(|it| it != "zip"));
        let mut seeds: Vec<Vec<u8>> = paths.iter().map(|path| named(path)).collect();
        seeds.push(MOODLE_FOLDERS.into());
        seeds
    },
    sources: SOURCES,
    check: Check::Bytes(|input| {
        let files = input.split(|&byte| byte == NEXT_FILE);
        let files: Vec<File> = files.filter_map(File::named_in).collect();
        let from_zip = zipped(&files).ok().and_then(|zip| deliver("all.zip", &zip));
        let mut reader = Reader::default();
        for file in &files {
            accepted(at_once(reader.read_file(
                file.name,
                file.bytes.into(),
                &mut NoPause,
            )));
        }
        check_delivery(&at_once(reader.finish(&mut NoPause)));
        from_zip.map(drop)
    }),
};

const MOODLE_FOLDERS: &str = "Ann Lee_7_assignsubmission_onlinetext_/onlinetext.html
<p>Mine &amp; <a href=\"https://example.edu/#example=cup\">here</a><br></p>\
\x0cAnn Lee_7_assignsubmission_file_/work.txt\n#example=loan";

pub const ZIP: Parser = Parser {
    name: "zip",
    seeds: || files(SAMPLES, ".zip"),
    sources: SOURCES,
    check: Check::Bytes(|zip| deliver("all.zip", zip).map(drop)),
};

pub const GRADEBOOK: Parser = Parser {
    name: "gradebook",
    seeds: || {
        let mut seeds = files(SAMPLES, ".csv");
        seeds.retain(|file| gradebook(file).is_some());
        seeds
    },
    sources: SOURCES,
    check: Check::Bytes(|file| {
        let book = gradebook(file)?;
        for column in [0, book.columns.len() - 1] {
            check_filling(&book, column, file);
        }
        Some(())
    }),
};

struct File<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl<'a> File<'a> {
    fn named_in(input: &'a [u8]) -> Option<Self> {
        let line_end = input.iter().position(|&byte| byte == b'\n')?;
        Some(Self {
            name: str::from_utf8(&input[..line_end]).ok()?,
            bytes: &input[line_end + 1..],
        })
    }
}

fn zipped(files: &[File]) -> Result<Vec<u8>, rawzip::Error> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for File { name, bytes } in files {
        let file = zip.new_file(*name);
        let (mut entry, _) = file.compression_method(CompressionMethod::STORE).start()?;
        entry.write_all(bytes)?;
        let checksum = rawzip::crc32(bytes);
        entry.finish(DataDescriptorOutput::new(checksum, bytes.len() as u64))?;
    }
    zip.finish()
}

fn deliver(name: &str, bytes: &[u8]) -> Option<Delivery> {
    let mut reader = Reader::default();
    accepted(at_once(reader.read_file(name, bytes.into(), &mut NoPause)))?;
    let delivery = at_once(reader.finish(&mut NoPause));
    check_delivery(&delivery);
    Some(delivery)
}

/// Each submission can be spoken of, saved, and known again.
fn check_delivery(delivery: &Delivery) {
    for submission in &delivery.submissions {
        assert_spoken(submission.notes());
        accepted(submission.work().content.as_ref());
        submission.student.known_as();
        let saved = serde_json::to_string(submission).unwrap();
        let reopened: Submission = serde_json::from_str(&saved).unwrap();
        assert_eq!(reopened, *submission);
        assert!(reopened.belongs_with(submission));
    }
}

fn gradebook(file: &[u8]) -> Option<Gradebook> {
    deliver("grades.csv", file)?.gradebook
}

/// With no grades the file comes back as it was. With a grade for everyone, one column changes.
fn check_filling(book: &Gradebook, column: usize, file: &[u8]) {
    let choices = Choices {
        column: Some(column),
        maximum: Some(20.0),
        ..Choices::default()
    };
    let untouched = book.fill(&[], &choices).unwrap();
    assert_eq!(untouched.file, file);
    assert_eq!(untouched.without_hand_in.len(), book.students());

    let grades: Vec<Grade> = untouched.without_hand_in.into_iter().map(grade).collect();
    let filled = book.fill(&grades, &choices).unwrap();
    assert_eq!(filled.matched.len() + filled.unmatched.len(), grades.len());
    assert_spoken([&filled]);
    assert_spoken(&filled.cautions);
    assert_spoken(filled.unmatched.iter().map(|it| &it.miss));
    for matched in filled.matched.iter().filter(|it| it.outcome.is_written()) {
        assert!(
            faultline::platforms::read_number(&matched.new).is_some(),
            "{matched:?}"
        );
    }
    // Readers of CSV disagree about a quotation that starts after a space.
    if !file.windows(2).any(|pair| pair == b" \"") && !is_utf16(file) {
        let is_right = |separator| differs_only_in_grades(file, &filled, separator);
        assert!(
            [b',', b';', b'\t', b'|'].into_iter().any(is_right),
            "{filled:?}"
        );
    }
}

fn is_utf16(file: &[u8]) -> bool {
    matches!(file, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

fn grade(student: Student) -> Grade {
    Grade {
        id: String::new(),
        student,
        signed_name: String::new(),
        points: Some(62.5),
        out_of: 100.0,
        has_unmarked_answers: false,
    }
}

/// Whether another reader of CSV finds the written grades in one column, and all else the same.
fn differs_only_in_grades(file: &[u8], filled: &Filled, separator: u8) -> bool {
    let before = records(file, separator);
    let after = records(&filled.file, separator);
    let mut columns = BTreeSet::new();
    let mut changes = Vec::new();
    for (old, new) in before.iter().zip(&after) {
        for column in 0..old.len().max(new.len()) {
            let cell = new.get(column).unwrap_or_default();
            if cell != old.get(column).unwrap_or_default() {
                columns.insert(column);
                changes.push(cell);
            }
        }
    }
    let written = filled.matched.iter().filter(|it| it.outcome.is_written());
    before.len() == after.len()
        && columns.len() <= 1
        && written.map(|it| it.new.as_bytes()).eq(changes)
}

fn records(file: &[u8], separator: u8) -> Vec<csv::ByteRecord> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(file);
    reader.into_byte_records().map(Result::unwrap).collect()
}
