//! Reports a hand-in to the platform: first its link, and then its score.

use super::attempt::Attempt;
use super::now;
use super::platform::Mode;
use crate::scenario::Scenario;
use crate::scenario::scorm::Receipt;
use crate::ui::address::link_with;

#[derive(Clone, PartialEq)]
pub enum FailedHandIn {
    /// With the cause.
    Unscored(String),
    Refused,
    /// The score was set but not sent. Until it is reloaded, Moodle wouldn't send that score again,
    /// and would say that it had.
    Unconfirmed,
}

impl Attempt {
    /// One piece of work is reported once, however often the button is pressed.
    pub(super) fn may_hand_in(&self, work: &Scenario) -> bool {
        let status = self.status.borrow();
        let is_reported = status.receipt.as_ref().is_some_and(|it| it.is_for(work));
        let is_unconfirmed = status.failed_hand_in == Some(FailedHandIn::Unconfirmed);
        self.mode == Mode::Credit && !status.is_handing_in && !is_reported && !is_unconfirmed
    }

    pub(super) fn begin_handing_in(&self) {
        let mut status = self.status.borrow_mut();
        status.is_handing_in = true;
        status.failed_hand_in = None;
    }

    /// Given the work's score in per cent, if it has one, or else why it couldn't be scored.
    pub(super) fn hand_in(&self, work: &Scenario, score: Result<Option<f64>, String>) {
        self.save();
        let score = score.map_err(FailedHandIn::Unscored);
        let outcome = score.and_then(|score| self.report(work, score));
        let mut status = self.status.borrow_mut();
        status.is_handing_in = false;
        match outcome {
            Ok(receipt) => {
                status.receipt = Some(receipt);
                status.score = self.platform.score();
            }
            Err(failure) => status.failed_hand_in = Some(failure),
        }
    }

    fn report(&self, work: &Scenario, score: Option<f64>) -> Result<Receipt, FailedHandIn> {
        let add_link = |fragment: String| self.platform.add_link(&link_with(&fragment), &fragment);
        let has_link = work.hand_in_link().is_ok_and(add_link);
        let receipt = Receipt::new(work, now(), has_link);
        // The score waits until the server is known to be there.
        if self.platform.commit().is_err() || !self.platform.complete(score, &receipt) {
            return Err(FailedHandIn::Refused);
        }
        self.platform.commit().or(Err(FailedHandIn::Unconfirmed))?;
        Ok(receipt)
    }
}
