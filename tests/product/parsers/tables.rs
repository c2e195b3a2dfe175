//! Data files, and what each lab makes of them.

use faultline::networks::{self, Matching};
use faultline::scenario::{Lab, Scenario};
use faultline::sheet::{self, Header, NoPause, OriginalSheet, Sheet, at_once};
use faultline::text;

use super::documents::{check_saving, run_briefly};
use super::{Check, Parser, accepted, assert_spoken, files};

const SOURCES: &[&str] = &["src/sheet"];
/// A seed keeps so many lines of its file.
const SEED_LINES: usize = 16;

pub const SHEET: Parser = Parser {
    name: "sheet",
    seeds: || {
        let mut seeds = tables();
        seeds.extend(files("tests/import/files/utf16.txt", ""));
        seeds
    },
    sources: SOURCES,
    check: Check::Bytes(|bytes| {
        let text = accepted(text::decode(bytes.into()))?;
        sheet::first_rows(&text);
        accepted(sheet::all_rows(&text));
        at_once(OriginalSheet::read(&text, &mut NoPause));
        for header in [Header::Absent, Header::Line(2)] {
            let sheet = at_once(Sheet::read(&text, Some(header), &[], &mut NoPause));
            if let Some(sheet) = accepted(sheet) {
                check_cells(&sheet, &text);
            }
        }
        check_cells(&accepted(Sheet::parse(&text))?, &text);
        Some(())
    }),
};

pub const NETWORKS_IMPORT: Parser = Parser {
    name: "networks-import",
    seeds: tables,
    sources: SOURCES,
    check: Check::Text(|text| {
        for name in ["net-grades.json", "net-small.json"] {
            check_import(name, text);
        }
        let sheet = accepted(Sheet::parse(text))?;
        let matching = at_once(Matching::flat(&sheet, &mut NoPause));
        assert_spoken(matching.reasons.iter().flatten());
        let blank = networks::Lab::default();
        let import = at_once(blank.with_matching("rows.csv", &sheet, &matching, &mut NoPause));
        let networks::Import { lab, remarks } = accepted(import)?;
        assert_spoken(remarks);
        let again = at_once(lab.with_own_rows(text, None, &mut NoPause));
        assert_eq!(again.as_ref(), Some(&lab));
        check_lab(&Lab::Networks(lab.into()))
    }),
};

pub const OCCAM_IMPORT: Parser = Parser {
    name: "occam-import",
    seeds: || {
        let mut seeds = files("tests/import/files/occam-clean.csv", "");
        seeds.extend(files("tests/import/files/occam-spellings.csv", ""));
        seeds
    },
    sources: &["src/sheet", "src/occam/import", "src/occam/notation"],
    check: Check::Text(|text| check_import("occam-one-rule.json", text)),
};

fn tables() -> Vec<Vec<u8>> {
    let top = |file: Vec<u8>| {
        let lines = file.split_inclusive(|&byte| byte == b'\n');
        lines.take(SEED_LINES).flatten().copied().collect()
    };
    let files = files("tests/import/files", ".csv");
    let mut tables: Vec<Vec<u8>> = files.into_iter().map(top).collect();
    tables.push("Title\na;b;c\n1,5;x;\"y;z\"\n2;;w\n3%;x;w\nTotal;;\n".into());
    tables
}

/// A sheet holds what the file's lines say.
fn check_cells(sheet: &Sheet, text: &str) {
    assert_spoken(sheet.notes());
    let rows = || 0..sheet.rows();
    assert!(rows().is_sorted_by(|&a, &b| sheet.line(a) < sheet.line(b)));
    for column in 0..sheet.header().len() {
        let empty = rows().filter(|&row| sheet.cell(row, column).is_empty());
        assert_eq!(sheet.empty_cells(column), empty.count());
    }
    let text = plain(text);
    for row in rows() {
        let lines = text.split_inclusive('\n');
        let from_its_line: String = lines.skip(sheet.line(row) as usize - 1).collect();
        let from_its_line = sheet::tidy(&from_its_line);
        for column in 0..sheet.header().len() {
            let cell = plain(sheet.cell(row, column));
            let cell = sheet::tidy(&cell);
            assert!(
                from_its_line.contains(&*cell),
                "{cell:?} is not in its line"
            );
            let number = accepted(sheet.number(row, column)).flatten();
            assert!(number.is_none_or(f64::is_finite));
        }
    }
}

/// Text with one kind of line break, and no quotation marks.
fn plain(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace('"', "")
}

/// Gives a file to one of the scenarios in `tests/import/files/`.
fn check_import(scenario: &str, text: &str) -> Option<()> {
    let json = std::fs::read_to_string(format!("tests/import/files/{scenario}")).unwrap();
    let lab = Scenario::from_json(&json).unwrap().lab;
    let import = accepted(lab.with_data("rows.csv", text))?;
    assert_spoken(import.remarks);
    check_lab(&import.lab)
}

fn check_lab(lab: &Lab) -> Option<()> {
    let scenario = Scenario::new(lab.carrying_rows(true));
    accepted(scenario.check())?;
    check_saving(&scenario);
    run_briefly(&scenario);
    Some(())
}
