//! Chooses the work to go on with, from what the platform and this browser hold.

use super::local_copies::StoredCopy;
use crate::scenario::Scenario;
use crate::scenario::scorm::{Restored, Standing, Suspended, Unreadable};

/// Why the work that the platform holds isn't all on show. It is left there until the student says.
#[derive(Clone, Copy, PartialEq)]
pub enum Unopened {
    TaskChanged,
    AnswersLost,
    Unreadable,
    NotGiven,
}

#[derive(Default)]
pub struct Resumption {
    pub work: Option<Restored>,
    pub unopened: Option<Unopened>,
    /// Whether the work is from this browser, and the platform has yet to get it.
    pub is_ahead: bool,
    /// The newest copy that may have work which is nowhere else.
    pub offer: Option<StoredCopy>,
    /// Copies that can go once this visit has written its own.
    pub outdated: Vec<StoredCopy>,
}

impl Resumption {
    /// Given the text that the platform holds, if it would say.
    pub fn new(task: &Scenario, held: Option<&str>, copies: Vec<StoredCopy>) -> Self {
        let mut resumption = Self::from_platform(task, held);
        let held = held.unwrap_or_default();
        let is_readable = resumption.unopened.is_none() && !held.is_empty();
        let signature = task.signature();
        let mut ahead = Vec::new();
        let mut apart = Vec::new();
        for stored in copies {
            match stored.copy.standing(held, is_readable, &signature) {
                Standing::Ahead => ahead.push(stored),
                Standing::Behind => resumption.outdated.push(stored),
                Standing::Apart => apart.push(stored),
            }
        }
        if let Some(newest) = newest(&ahead)
            && let Ok(work) = newest.copy.work.restore(task)
        {
            resumption.work = Some(work);
            resumption.is_ahead = true;
            ahead.retain(|other| *other != newest);
            resumption.outdated.push(newest);
        }
        apart.append(&mut ahead);
        apart.retain(|stored| stored.copy.work.restore(task).is_ok());
        resumption.offer = newest(&apart);
        resumption
    }

    fn from_platform(task: &Scenario, held: Option<&str>) -> Self {
        let restore = |text| Suspended::from_numbered(text).restore(task);
        let (work, unopened) = match held {
            None => (None, Some(Unopened::NotGiven)),
            Some("") => (None, None),
            Some(text) => match restore(text) {
                Ok(work) if work.lost.is_empty() => (Some(work), None),
                Ok(work) => (Some(work), Some(Unopened::AnswersLost)),
                Err(Unreadable::TaskChanged(answers)) => {
                    (Some(*answers), Some(Unopened::TaskChanged))
                }
                Err(Unreadable::Wholly) => (None, Some(Unopened::Unreadable)),
            },
        };
        Self {
            work,
            unopened,
            ..Self::default()
        }
    }
}

fn newest(copies: &[StoredCopy]) -> Option<StoredCopy> {
    copies.iter().max_by_key(|stored| stored.copy.time).cloned()
}
