//! A student's work as a platform keeps it, in `cmi.suspend_data`.
//!
//! The package holds the task, so only what differs from it is kept. That is written as JSON and
//! compressed, as a link is, against a text that the package also holds:
//! `faultline1.DICTIONARY.PAYLOAD.WRITE`, where the payload is URL-safe base64.

use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::FORMAT;
use super::answers::{KnownStep, LostAnswer, known_steps};
use super::change::{Change, json};
use crate::scenario::{Drafts, Scenario, file, link};
use crate::text::MAX_FILE;

/// A strict platform keeps 4,096 characters, and the number of the write needs a few of them.
const ROOM: usize = 4_088;
/// The name of the dictionary that is the task's own lab.
const OWN_LAB: &str = "task";
/// Deflate can look back no further than this. In bytes.
const MAX_DICTIONARY: usize = 32_768;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspended(String);

pub struct Restored {
    pub scenario: Scenario,
    pub drafts: Drafts,
    pub lost: Vec<LostAnswer>,
}

pub enum Unreadable {
    /// The instructor has since changed the very part of the task that the student worked on. This
    /// is the new task with the student's answers.
    TaskChanged(Box<Restored>),
    /// It is damaged, or was written by a later version or for a different task.
    Wholly,
}

#[derive(Serialize, Deserialize)]
struct Record {
    scenario: Difference,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Difference>,
    #[serde(default, skip_serializing_if = "Drafts::is_empty")]
    drafts: Drafts,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    steps: Vec<KnownStep>,
}

#[derive(Serialize, Deserialize)]
struct Difference {
    change: Change,
    /// Whether its rows are from the student's own file, and stay out of their links.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    private: bool,
}

impl Suspended {
    /// Leaves out the student's name, which the platform gives each time.
    pub fn new(task: &Scenario, work: &Scenario, drafts: &Drafts) -> Self {
        let start = work.start.as_deref();
        let record = json(&Record {
            scenario: Difference::between(task, work),
            start: start.map(|start| Difference::between(&lab_alone(task), start)),
            drafts: drafts.clone(),
            steps: known_steps(work, drafts),
        });
        let lasting = match link::best_dictionary(record.as_bytes()) {
            Some(dictionary) => Self::packed(dictionary.name, dictionary.text, &record),
            None => Self::packed("", &[], &record),
        };
        if lasting.0.len() <= ROOM {
            return lasting;
        }
        // The task's lab often does better, but only until the instructor edits it.
        let tighter = Self::packed(OWN_LAB, &own_lab(task), &record);
        if tighter.0.len() <= ROOM {
            tighter
        } else {
            lasting
        }
    }

    fn packed(name: &str, dictionary: &[u8], record: &str) -> Self {
        let payload = BASE64.encode(link::deflate(dictionary, record.as_bytes()));
        Self(format!("{FORMAT}.{name}.{payload}"))
    }

    /// The text for a platform. Each `write` has its own number, because Moodle never sends the same
    /// value twice running, even if it failed to the first time.
    pub fn numbered(&self, write: u32) -> String {
        format!("{}.{write}", self.0)
    }

    pub fn from_numbered(text: &str) -> Self {
        let fields: Vec<&str> = text.split('.').take(3).collect();
        Self(fields.join("."))
    }

    pub fn restore(&self, task: &Scenario) -> Result<Restored, Unreadable> {
        let mut record = self.record(task).ok_or(Unreadable::Wholly)?;
        if let Some(restored) = record.restore(task) {
            return Ok(restored);
        }
        record.scenario.change.keep_only("work");
        record.start = None;
        record.drafts.keep_only_answers();
        let answers = record.restore(task).ok_or(Unreadable::Wholly)?;
        Err(Unreadable::TaskChanged(answers.into()))
    }

    fn record(&self, task: &Scenario) -> Option<Record> {
        let fields = self.0.strip_prefix(FORMAT)?.strip_prefix('.')?;
        let (name, payload) = fields.split_once('.')?;
        let dictionary = match name {
            "" => Vec::new(),
            OWN_LAB => own_lab(task),
            name => link::dictionary_named(name).ok()?.text.to_vec(),
        };
        let text = link::inflate(&dictionary, &BASE64.decode(payload).ok()?, MAX_FILE).ok()?;
        Record::deserialize(&file::parse(&text).ok()?).ok()
    }
}

impl Record {
    fn restore(&self, task: &Scenario) -> Option<Restored> {
        let mut scenario = self.scenario.applied_to(task)?;
        if let Some(start) = &self.start {
            scenario.start = Some(Rc::new(start.applied_to(&lab_alone(task))?));
        }
        let mut restored = Restored {
            scenario,
            drafts: self.drafts.clone(),
            lost: Vec::new(),
        };
        restored.follow_the_steps(&self.steps);
        Some(restored)
    }
}

impl Difference {
    fn between(old: &Scenario, new: &Scenario) -> Self {
        Self {
            change: Change::between(&keys(old), &keys(new)),
            private: new.lab.has_rows_to_carry(),
        }
    }

    fn applied_to(&self, old: &Scenario) -> Option<Scenario> {
        let json = self.change.applied_to(&keys(old).into())?;
        let mut scenario = Scenario::from_own_json(&json.to_string()).ok()?;
        scenario.lab = scenario.lab.carrying_rows(!self.private);
        Some(scenario)
    }
}

/// A scenario's keys, with the rows of its data, and without its start or the student's name.
fn keys(scenario: &Scenario) -> Map<String, Value> {
    let mut scenario = Scenario {
        lab: scenario.lab.carrying_rows(true),
        start: None,
        ..scenario.clone()
    };
    scenario.work.name.clear();
    scenario.to_keys()
}

/// What a student's [`Scenario::start`] nearly always is.
fn lab_alone(task: &Scenario) -> Scenario {
    Scenario::new(task.lab.clone())
}

fn own_lab(task: &Scenario) -> Vec<u8> {
    let mut text = json(&task.lab.without_data().keys()).into_bytes();
    text.truncate(MAX_DICTIONARY);
    text
}
