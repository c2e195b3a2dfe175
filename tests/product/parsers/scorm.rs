//! What a SCORM platform keeps for a student: the work, and the note of their last hand-in.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use faultline::scenario::Scenario;
use faultline::scenario::saved::digest;
use faultline::scenario::scorm::{Receipt, Suspended, Unreadable};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::json;

use super::documents::{self, check_saving};
use super::{Check, Parser, bytes_of, files};

/// The bytes that start a zlib stream, which are left out of what a platform keeps.
const ZLIB_HEADER: usize = 2;

pub const TEXT: Parser = Parser {
    name: "scorm-text",
    seeds: || {
        let mut seeds = files("tests/frozen/scorm-work.txt", "");
        seeds.push(TASK.with(|task| Receipt::new(task, 1, true).write()).into());
        seeds
    },
    sources: &["src/scenario/scorm", "src/scenario/link/dictionary.rs"],
    check: Check::Text(|text| match Receipt::read(text) {
        Some(receipt) => {
            assert_eq!(Receipt::read(&receipt.write()), Some(receipt));
            Some(())
        }
        None => check_restoring(text),
    }),
};

/// The JSON beneath the compression.
pub const RECORD: Parser = Parser {
    name: "scorm-record",
    seeds: || TASK.with(|task| bytes_of([record_for(task)])),
    sources: documents::FORMAT,
    check: Check::Json(|json| {
        let stream = compress_to_vec_zlib(json.as_bytes(), 0);
        let payload = BASE64.encode(&stream[ZLIB_HEADER..]);
        check_restoring(&format!("faultline1..{payload}.1"))
    }),
};

thread_local! {
    static TASK: Scenario = {
        let json = std::fs::read_to_string("tests/frozen/scorm-task.json").unwrap();
        Scenario::from_json(&json).unwrap()
    };
}

/// A record with every kind of change in it.
fn record_for(task: &Scenario) -> serde_json::Value {
    let rules = task.to_json()["rules"].to_string();
    let hash = digest(&rules) as u32;
    let items = json!([
        {"kept": [0, 1]},
        {"changed": [0, {"keys": [["name", {"to": "Mine"}]]}]},
        {"new": {"name": "New", "if": ["(A)"], "then": "(B)"}},
    ]);
    let changes = json!([
        ["about", "gone"],
        ["work", {"to": {"answer": "It was the wiring.", "predictions": [0]}}],
        ["rules", {"list": [hash, items]}],
    ]);
    json!({
        "scenario": {"change": {"keys": changes}, "private": false},
        "start": {"change": {"keys": [["support", {"to": 2}]]}},
        "drafts": [{"of": {"rule": "Mine"}, "text": "(A", "is_overtaken": false}],
    })
}

/// Work that is restored can be saved, and is restored the same when it has been suspended again.
fn check_restoring(text: &str) -> Option<()> {
    TASK.with(|task| {
        let mut restored = match Suspended::from_numbered(text).restore(task) {
            Ok(restored) => restored,
            Err(Unreadable::TaskChanged(answers)) => *answers,
            Err(Unreadable::Wholly) => return None,
        };
        // The platform gives the name each time.
        restored.scenario.work.name.clear();
        let work = &restored.scenario;
        let drafts = &restored.drafts;
        check_saving(work);
        let again = Suspended::new(task, work, drafts).restore(task).ok();
        let again = again.expect("what was just suspended can be restored");
        assert_eq!(again.scenario, *work);
        assert_eq!(again.drafts, *drafts);
        Some(())
    })
}
