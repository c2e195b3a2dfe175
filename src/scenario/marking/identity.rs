//! What tells one task from another, so that each has its own table of marks.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::scenario::Scenario;
use crate::scenario::lesson::Step;

/// In a word shorter than this, one letter may be all that matters, as in “part A”.
const SHORTEST_MISTYPED: usize = 3;

/// A task as students meet it, apart from its points. It is the same in the author's copy as in
/// the students'. A title isn't enough, since a task keeps that of the example that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskIdentity {
    pub lab: String,
    pub title: String,
    /// The instructions and the steps' questions.
    pub wording: String,
    /// A checksum of the kind of task, the lab that students start from, and what each step does.
    setting: u32,
}

impl TaskIdentity {
    pub fn of(scenario: &Scenario) -> Self {
        let mut given = scenario.for_sharing();
        given.return_to_start();
        let task = given.task.unwrap_or_default();
        let mut wording = vec![task.text.as_str()];
        wording.extend(task.steps.iter().map(|step| step.ask.as_str()));
        let steps: Vec<Step> = task.steps.iter().map(Step::without_words).collect();
        let setting = json!([task.preset, given.lab.without_data().keys(), steps]);
        Self {
            lab: given.lab.name().into(),
            title: given.title,
            wording: wording.join(" ").trim().into(),
            setting: rawzip::crc32(setting.to_string().as_bytes()),
        }
    }

    /// Whether the two are one task, but for slips in typing its wording.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.setting == other.setting
            && self.title == other.title
            && (self.wording == other.wording || differ_by_slips(&self.wording, &other.wording))
    }
}

fn differ_by_slips(ours: &str, theirs: &str) -> bool {
    let ours = words(ours);
    let theirs = words(theirs);
    let are_alike =
        |(ours, theirs): (&Vec<char>, &Vec<char>)| ours == theirs || is_slip(ours, theirs);
    ours.len() == theirs.len() && ours.iter().zip(&theirs).all(are_alike)
}

fn words(text: &str) -> Vec<Vec<char>> {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(|word| word.chars().collect()).collect()
}

/// Whether one letter is wrong, missing or extra, or two have changed places.
fn is_slip(mut ours: &[char], mut theirs: &[char]) -> bool {
    let has_digits = ours.iter().chain(theirs).any(|c| c.is_numeric());
    if has_digits || ours.len().max(theirs.len()) < SHORTEST_MISTYPED {
        return false;
    }
    while !ours.is_empty() && ours.first() == theirs.first() {
        ours = &ours[1..];
        theirs = &theirs[1..];
    }
    while !ours.is_empty() && ours.last() == theirs.last() {
        ours = &ours[..ours.len() - 1];
        theirs = &theirs[..theirs.len() - 1];
    }
    match (ours, theirs) {
        ([] | [_], [] | [_]) => true,
        (&[first, second], _) => theirs == [second, first],
        _ => false,
    }
}
