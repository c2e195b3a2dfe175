//! The note of a student's last hand-in. It is kept in `cmi.core.lesson_location`, where there is
//! room for it however big their work is.

use super::FORMAT;
use crate::scenario::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    /// In milliseconds since 1970.
    pub time: u64,
    /// Whether the platform took the link as well as the score.
    pub has_link: bool,
    /// Recognises the work that was handed in.
    work: String,
}

impl Receipt {
    pub fn new(work: &Scenario, time: u64, has_link: bool) -> Self {
        Self {
            time,
            has_link,
            work: signature(work),
        }
    }

    /// Whether handing this in would send nothing new.
    pub fn is_for(&self, work: &Scenario) -> bool {
        self.work == signature(work)
    }

    pub fn write(&self) -> String {
        format!("{FORMAT}.{}.{}.{}", self.time, self.has_link, self.work)
    }

    pub fn read(text: &str) -> Option<Self> {
        let fields: Vec<&str> = text.split('.').collect();
        let [FORMAT, time, has_link, work] = fields[..] else {
            return None;
        };
        Some(Self {
            time: time.parse().ok()?,
            has_link: has_link.parse().ok()?,
            work: work.into(),
        })
    }
}

/// Of all that is on show, only the choice of variant can change a mark.
fn signature(work: &Scenario) -> String {
    format!("{}-{}", work.signature(), work.view.networks.variant)
}
