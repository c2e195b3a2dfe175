//! Every parser, with inputs to start from and a check of whatever it makes of any input.
//!
//! `tests/product/fuzz.rs` gives each a few seeded mutations, and `./dev fuzz` gives each as many as
//! there is time for, guided by coverage. A new parser needs only a line in [`PARSERS`].

mod documents;
mod hand_ins;
pub mod mutation;
mod notations;
mod platforms;
mod scorm;
mod tables;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use faultline::scenario::Scenario;
use faultline::scenario::examples::Example;

pub use documents::scores_within;

pub const PARSERS: &[Parser] = &[
    documents::SCENARIO,
    documents::SCENARIO_TEXT,
    documents::LESSON,
    documents::LINK,
    documents::SAVED_WORK,
    documents::DEXI,
    notations::OUTLINE,
    notations::RULES,
    notations::NOTATION,
    notations::PHRASE,
    notations::FIELD,
    tables::SHEET,
    tables::NETWORKS_IMPORT,
    tables::OCCAM_IMPORT,
    platforms::PASTED,
    platforms::FILES,
    platforms::ZIP,
    platforms::GRADEBOOK,
    scorm::TEXT,
    scorm::RECORD,
    hand_ins::HAND_IN,
];

pub struct Parser {
    pub name: &'static str,
    /// Inputs that it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// The files and folders whose quoted words mean something to it.
    pub sources: &'static [&'static str],
    pub check: Check,
}

/// Panics at a fault. Otherwise it gives `None` if the input was refused.
pub enum Check {
    Bytes(fn(&[u8]) -> Option<()>),
    Text(fn(&str) -> Option<()>),
    /// For text that is mutated value by value, so that it stays JSON.
    Json(fn(&str) -> Option<()>),
}

impl Parser {
    pub fn named(name: &str) -> Option<&'static Self> {
        PARSERS.iter().find(|parser| parser.name == name)
    }

    pub fn accepts(&self, input: &[u8]) -> bool {
        let outcome = match self.check {
            Check::Bytes(check) => check(input),
            Check::Text(check) | Check::Json(check) => check(&String::from_utf8_lossy(input)),
        };
        outcome.is_some()
    }

    /// What its sources have in quotation marks or backticks.
    pub fn words(&self) -> Vec<String> {
        const LONGEST: usize = 32;
        let mut words = BTreeSet::new();
        for file in self.sources.iter().flat_map(|it| files(it, "")) {
            for line in String::from_utf8_lossy(&file).lines() {
                let quoted = line.split(['"', '`']).skip(1).step_by(2);
                let short = quoted.filter(|word| (1..=LONGEST).contains(&word.len()));
                words.extend(short.map(String::from));
            }
        }
        words.into_iter().collect()
    }
}

/// The contents of the files at or below a path whose names have this ending.
fn files(path: &str, ending: &str) -> Vec<Vec<u8>> {
    let paths = paths(Path::new(path)).into_iter();
    paths
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .map(|path| std::fs::read(path).unwrap())
        .collect()
}

fn paths(path: &Path) -> Vec<PathBuf> {
    let Ok(folder) = path.read_dir() else {
        return vec![path.into()];
    };
    let mut found: Vec<PathBuf> = folder.flat_map(|it| paths(&it.unwrap().path())).collect();
    found.sort();
    found
}

fn bytes_of(texts: impl IntoIterator<Item = impl ToString>) -> Vec<Vec<u8>> {
    texts.into_iter().map(|it| it.to_string().into()).collect()
}

fn example(name: &str) -> Scenario {
    Example::named(name).unwrap().scenario()
}

/// What was accepted. A refusal has to be put into words.
#[track_caller]
fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    if let Err(error) = &result {
        assert_spoken([error]);
    }
    result.ok()
}

#[track_caller]
fn assert_spoken(things: impl IntoIterator<Item = impl Display>) {
    for thing in things {
        assert!(!thing.to_string().trim().is_empty(), "it has no words");
    }
}
