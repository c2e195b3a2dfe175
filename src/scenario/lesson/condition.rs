//! The conditions that OCCAM blames, and the one that a student picks.

use serde::{Deserialize, Serialize};

use crate::occam::{Change, Event, Path, Rule, Walk};
use crate::scenario::{Lab, Scenario};

/// A phrase of a rule, as a student picked it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub rule: String,
    /// The phrase in the words that the student saw.
    pub says: String,
    /// The [`trail`] to each role that the phrase speaks of.
    pub roles: Vec<String>,
}

/// A condition that OCCAM found at fault, in the rule as that then stood.
#[derive(Clone, Debug, PartialEq)]
pub struct Blame {
    pub rule: Rule,
    pub path: Path,
}

impl Condition {
    pub fn new(rule: &Rule, says: String, paths: &[Path]) -> Self {
        Self {
            rule: rule.name.clone(),
            says,
            roles: paths.iter().map(|path| trail(rule, path)).collect(),
        }
    }

    pub fn is(&self, blame: &Blame) -> bool {
        self.rule == blame.rule.name && self.roles.contains(&trail(&blame.rule, &blame.path))
    }
}

impl Blame {
    /// The conditions that a case led OCCAM to change, or else those at which its proof broke.
    pub(super) fn all_in(events: &[Event]) -> Vec<Self> {
        let mut changed = Vec::new();
        let mut unmet = Vec::new();
        for event in events {
            match event {
                Event::Revised(revision) => {
                    let paths = revision.changes.iter().filter_map(Change::path);
                    changed.extend(paths.map(|path| Self::new(&revision.before, path)));
                }
                Event::Unexplained(Some(attempt)) => {
                    for (_, step) in attempt.way_taken().filter(|(_, step)| !step.holds) {
                        let failures = step.unmet.iter().filter(|it| !it.path.is_empty());
                        unmet.extend(failures.map(|it| Self::new(&step.written, &it.path)));
                    }
                }
                _ => {}
            }
        }
        if changed.is_empty() { unmet } else { changed }
    }

    fn new(rule: &Rule, path: &Path) -> Self {
        Self {
            rule: rule.clone(),
            path: path.clone(),
        }
    }
}

impl Scenario {
    /// OCCAM's rules once it has learnt from the cases that have been presented.
    pub fn rules_on_show(&self) -> Vec<Rule> {
        let Lab::Occam(lab) = &self.lab else {
            return Vec::new();
        };
        let Ok(mut walk) = Walk::new(lab) else {
            return Vec::new();
        };
        for turn in self.view.occam.turns(lab) {
            walk.present(turn);
        }
        walk.rules()
    }
}

/// The roles and heads on the way down to a condition. Unlike its path, this stays the same when a
/// revision drops another condition.
fn trail(rule: &Rule, path: &[usize]) -> String {
    if let Some(constraint) = rule.constraint_at(path) {
        return rule.constraints[constraint].to_string();
    }
    let mut words = Vec::new();
    for depth in 1..=path.len() {
        let Some(term) = rule.term_at(&path[..depth]) else {
            break;
        };
        let term = term.affirmed();
        words.extend(term.frame().map(|frame| frame.head.to_string()));
        let role = path.get(depth).and_then(|&next| term.roles().get(next));
        words.extend(role.map(|role| role.name.to_string()));
    }
    words.join(" ")
}
