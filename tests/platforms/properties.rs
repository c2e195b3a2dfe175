//! In any dialect, filling changes the cells that it should and no other byte.

use faultline::platforms::PlatformId;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const MAXIMUM: u32 = 20;

#[derive(Clone, Debug)]
struct Dialect {
    separator: &'static str,
    decimal_mark: &'static str,
    line_end: &'static str,
    has_last_line_end: bool,
    quotes_all: bool,
    encoding: &'static str,
}

#[derive(Clone, Debug)]
struct Row {
    name: String,
    section: String,
    /// What the two columns of grades hold.
    cells: [&'static str; 2],
    /// In quarters of a point, if the student handed in.
    mark: Option<u32>,
}

prop_compose! {
    fn dialects()(
        separator in select(&[",", ";", "\t"][..]),
        decimal_mark in select(&[".", ","][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        has_last_line_end: bool,
        quotes_all: bool,
        encoding in select(&["UTF-8", "UTF-8 with a mark", "UTF-16LE", "UTF-16BE"][..]),
    ) -> Dialect {
        Dialect { separator, decimal_mark, line_end, has_last_line_end, quotes_all, encoding }
    }
}

prop_compose! {
    fn rows()(
        name in "[a-zé王😀=@<> ,;\"\n\t]{0,12}",
        section in "[A-C,;\"\r\n ]{0,4}",
        cells in prop::array::uniform2(select(&["", "", "EX", "N/A", "3.10", "19.99"][..])),
        mark in prop::option::of(0..=4 * MAXIMUM),
    ) -> Row {
        Row { name, section, cells, mark }
    }
}

impl Dialect {
    fn line(&self, cells: &[&str]) -> String {
        let cell = |text: &&str| {
            let is_quoted = self.quotes_all
                || text.contains(self.separator)
                || text.contains(['"', '\r', '\n']);
            if is_quoted {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text.to_string()
            }
        };
        cells
            .iter()
            .map(cell)
            .collect::<Vec<_>>()
            .join(self.separator)
    }

    /// A Canvas gradebook in which each row has the grades that `cells` gives it.
    fn file(&self, rows: &[Row], cells: impl Fn(&Row) -> [String; 2]) -> Vec<u8> {
        let maximum = format!("{MAXIMUM}{}00", self.decimal_mark);
        let mut lines = vec![
            self.line(&["Student", "ID", "Section", "A (1)", "B (2)"]),
            self.line(&["    Points Possible", "", "", &maximum, &maximum]),
        ];
        for (id, row) in rows.iter().enumerate() {
            let [first, second] = cells(row).map(|it| it.replace('.', self.decimal_mark));
            lines.push(self.line(&[&row.name, &id.to_string(), &row.section, &first, &second]));
        }
        if self.has_last_line_end {
            lines.push(String::new());
        }
        let text = lines.join(self.line_end);
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            "UTF-8" => text.into(),
            "UTF-16LE" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16BE" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => marked.into(),
        }
    }
}

fn grades_of(rows: &[Row]) -> Vec<Grade> {
    let grade_of = |(id, row): (u64, &Row)| {
        let student = Student {
            id: Some(PlatformId::Canvas(id)),
            ..Student::default()
        };
        Some(Grade {
            out_of: f64::from(4 * MAXIMUM),
            ..grade(student, f64::from(row.mark?))
        })
    };
    let mut grades: Vec<Grade> = (0..).zip(rows).filter_map(grade_of).collect();
    grades.reverse();
    grades
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn only_the_chosen_column_changes(
        dialect in dialects(),
        rows in prop::collection::vec(rows(), 1..8),
        column in 0..2_usize,
    ) {
        let before = dialect.file(&rows, |row| row.cells.map(String::from));
        let expected = dialect.file(&rows, |row| {
            let mut cells = row.cells.map(String::from);
            if let Some(quarters) = row.mark && !["EX", "N/A"].contains(&row.cells[column]) {
                cells[column] = format!("{}.{:02}", quarters / 4, quarters % 4 * 25);
            }
            cells
        });
        let grades = grades_of(&rows);
        let choices = Choices { column: Some(column), ..Choices::default() };
        let filled = gradebook(&before).fill(&grades, &choices).unwrap();
        prop_assert_eq!(&filled.file, &expected);
        prop_assert_eq!(filled.matched.len(), grades.len());
        prop_assert_eq!(filled.matched.len() + filled.without_hand_in.len(), rows.len());

        let again = gradebook(&expected).fill(&grades, &choices).unwrap();
        prop_assert!(again.matched.iter().all(|it| !it.outcome.is_written()));
    }

    #[test]
    fn a_spoilt_sample_is_refused_or_comes_back_unchanged_with_no_marks(
        name in select(&[
            "moodle-worksheet.csv", "moodle-worksheet-minimal-upload.csv", "moodle-grades-export.csv",
            "canvas-gradebook.csv", "brightspace-grades.csv", "blackboard-grades.csv",
            "moodle-scorm-interactions.txt", "canvas-submissions/onestudent_101_link.html",
        ][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..40_usize, "[,;\"\n<#%é(|]{0,2}"), 1..4),
    ) {
        let mut file = sample(name);
        for (place, length, text) in edits {
            let start = place.index(file.len() + 1);
            file.splice(start..file.len().min(start + length), text.bytes());
        }
        if let Ok(Delivery { gradebook: Some(book), .. }) = drop_files(&[(name, &file)]) {
            let choices = Choices { column: Some(0), ..out_of(10.0) };
            prop_assert_eq!(book.fill(&[], &choices).unwrap().file, file);
        }
    }
}
