//! Files as people save them, in both labs. `files/` has the inputs.

mod dexi;
mod networks;
mod occam;
mod outlines;
mod released;

use faultline::runner::{Job, Results, threads};
use faultline::scenario::{Lab, Scenario};

fn file(name: &str) -> String {
    let bytes = std::fs::read(format!("tests/import/files/{name}")).unwrap();
    faultline::text::decode(bytes).unwrap()
}

fn scenario(name: &str) -> Lab {
    Scenario::from_json(&file(name)).unwrap().lab
}

fn run(lab: &Lab) -> Results {
    threads::run(Job::of(lab).unwrap().unwrap(), || ()).unwrap()
}

#[track_caller]
fn assert_says(remarks: &[impl ToString], words: &str) {
    let remarks: Vec<String> = remarks.iter().map(ToString::to_string).collect();
    let is_said = remarks.iter().any(|remark| remark.contains(words));
    assert!(is_said, "expected {words:?} in {remarks:?}");
}

/// A lab on a file's rows, and the remarks on them as sentences.
fn with_data(
    lab: &faultline::scenario::Lab,
    name: &str,
    text: &str,
) -> (faultline::scenario::Lab, Vec<String>) {
    let import = lab.with_data(name, text).unwrap();
    (
        import.lab,
        import.remarks.iter().map(ToString::to_string).collect(),
    )
}
