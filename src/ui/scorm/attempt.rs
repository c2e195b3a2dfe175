//! One student's visit to a package. It has the rule of `ui::saving`: nothing that they made is
//! overwritten or dropped without their say, and if it can't be kept the page says so at once.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::utils::document;

use super::local_copies::{LocalCopies, StoredCopy};
use super::now;
use super::platform::{Mode, Platform, Refusal};
use super::reporting::FailedHandIn;
use super::resuming::{Resumption, Unopened};
use crate::scenario::saved::digest;
use crate::scenario::scorm::{LocalCopy, LostAnswer, Receipt, Restored, Suspended};
use crate::scenario::{Origin, Scenario, Version};
use crate::ui::address;

pub struct Attempt {
    pub(super) platform: Platform,
    pub(super) mode: Mode,
    pub(super) student: String,
    /// The students' copy, as the package holds it.
    pub(super) task: Scenario,
    task_signature: String,
    copies: Option<LocalCopies>,
    began: u64,
    pub(super) status: RefCell<Status>,
    saving: RefCell<Saving>,
}

/// What the page has to tell the student.
#[derive(Clone, Default, PartialEq)]
pub struct Status {
    /// Why the platform lacks the latest work.
    pub(super) refusal: Option<Refusal>,
    /// Whether this browser has that work.
    pub(super) is_kept_here: bool,
    pub(super) unopened: Option<Unopened>,
    /// The answers that the work came back without, since the lesson has changed.
    pub(super) lost: Vec<LostAnswer>,
    pub(super) offer: Option<StoredCopy>,
    pub(super) receipt: Option<Receipt>,
    pub(super) score: Option<f64>,
    pub(super) is_handing_in: bool,
    pub(super) failed_hand_in: Option<FailedHandIn>,
}

/// What the platform has yet to be given, from the least urgent to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unsent {
    #[default]
    Nothing,
    View,
    Typing,
    Edit,
}

#[derive(Default)]
struct Saving {
    /// The pieces that are work on the task. A student may also open examples and trials.
    pieces: Vec<u32>,
    /// The version of those that was last on show.
    latest: Option<Version>,
    unsent: Unsent,
    /// What the platform is known to hold.
    confirmed: Option<Suspended>,
    /// For [`LocalCopy::follows`].
    follows: Vec<u64>,
    outdated: Vec<StoredCopy>,
}

impl Attempt {
    /// The attempt and the version to open, if this page is a package and a platform has launched it.
    pub fn begin() -> Option<(Self, Version)> {
        document().query_selector("#scenario[data-scorm]").ok()??;
        // A hand-in's link and Share's preview lead to this page too, and are nobody's attempt.
        if matches!(address::linked(), Some(Ok(_))) {
            return None;
        }
        let task = address::built_in()?.ok()?;
        Some(Self::resume(Platform::find()?, task))
    }

    fn resume(platform: Platform, task: Scenario) -> (Self, Version) {
        let held = platform.work();
        let copies = LocalCopies::open(&platform.student_id(), &task);
        let stored = copies.as_ref().map(LocalCopies::all).unwrap_or_default();
        let found = Resumption::new(&task, held.as_deref(), stored);
        let held = held.unwrap_or_default();
        let status = Status {
            unopened: found.unopened,
            offer: found.offer,
            receipt: platform.receipt(),
            score: platform.score(),
            ..Status::default()
        };
        let saving = Saving {
            unsent: if found.is_ahead {
                Unsent::Edit
            } else {
                Unsent::Nothing
            },
            confirmed: Some(Suspended::from_numbered(&held)),
            follows: vec![digest(&held)],
            outdated: found.outdated,
            ..Saving::default()
        };
        let attempt = Self {
            mode: platform.mode(),
            student: platform.student_name(),
            platform,
            task_signature: task.signature(),
            task,
            copies,
            began: now(),
            status: status.into(),
            saving: saving.into(),
        };
        if attempt.may_write() {
            attempt.platform.begin();
        }
        let first = match found.work {
            Some(work) => attempt.version_of(work),
            None => Version::new(Origin::User, attempt.signed(attempt.task.clone())),
        };
        (attempt, first)
    }

    pub fn status(&self) -> Status {
        self.status.borrow().clone()
    }

    pub(super) fn may_write(&self) -> bool {
        matches!(self.mode, Mode::Credit | Mode::Practice)
    }

    /// Puts the platform's name for the student on some work.
    fn signed(&self, mut work: Scenario) -> Scenario {
        work.work.name.clone_from(&self.student);
        work
    }

    fn version_of(&self, work: Restored) -> Version {
        self.status.borrow_mut().lost = work.lost;
        Version {
            drafts: Rc::new(work.drafts),
            edited: true,
            ..Version::new(Origin::User, self.signed(work.scenario))
        }
    }

    /// A file as the next version of the student's work, if it holds work on this very task.
    pub fn continued_in(&self, file: &Scenario) -> Option<Version> {
        let latest = self.latest()?;
        let work = file.in_place_of(&latest.scenario, &self.task)?;
        Some(Version {
            edited: true,
            replaces: Some(latest.piece),
            ..Version::new(Origin::File, work)
        })
    }

    /// Whether a piece is work on the task, and so is kept.
    pub fn keeps(&self, piece: u32) -> bool {
        self.saving.borrow().pieces.contains(&piece)
    }

    /// Takes a piece that has just been opened as work on the task.
    pub fn adopt(&self, version: &Version) {
        self.saving.borrow_mut().pieces.push(version.piece);
    }

    /// The work on the task, whatever is on show.
    pub fn latest(&self) -> Option<Version> {
        self.saving.borrow().latest.clone()
    }

    /// Notes the version that is on show, and returns what is new in it.
    pub fn follow(&self, version: &Version) -> Unsent {
        let takes_over = version.replaces.is_some_and(|piece| self.keeps(piece));
        if takes_over && !self.keeps(version.piece) {
            self.adopt(version);
        }
        if !self.keeps(version.piece) {
            return Unsent::Nothing;
        }
        let mut saving = self.saving.borrow_mut();
        let before = saving.latest.replace(version.clone());
        let news = before.map_or(Unsent::Nothing, |before| news(version, &before));
        saving.unsent = saving.unsent.max(news);
        news
    }

    /// Whether saving would do any good.
    pub fn is_waiting(&self) -> bool {
        self.may_write() && self.saving.borrow().unsent != Unsent::Nothing
    }

    pub fn save(&self) {
        self.write(true);
    }

    /// For a page that is going away, and can't trust the platform's word that the work was sent.
    /// Returns false if the work may be lost.
    pub fn save_at_once(&self) -> bool {
        let unsent = self.saving.borrow().unsent;
        self.write(unsent <= Unsent::View);
        let status = self.status.borrow();
        let is_edited = self.latest().is_some_and(|version| version.edited);
        let is_on_the_platform = status.refusal.is_none() && status.unopened.is_none();
        !self.may_write() || !is_edited || is_on_the_platform || status.is_kept_here
    }

    fn write(&self, trusts_the_answer: bool) {
        let Some(version) = self.latest().filter(|_| self.is_waiting()) else {
            return;
        };
        let work = Suspended::new(&self.task, &version.scenario, &version.drafts);
        let is_allowed = self.status.borrow().unopened.is_none();
        let refusal = is_allowed.then(|| self.send(&work).err()).flatten();
        let is_confirmed = is_allowed && refusal.is_none() && trusts_the_answer;
        // A task that has only been looked at is not worth offering later.
        let is_kept_here = version.edited && self.keep_here(work, is_confirmed);

        if refusal != Some(Refusal::NoAnswer) {
            self.saving.borrow_mut().unsent = Unsent::Nothing;
        }
        let mut status = self.status.borrow_mut();
        status.refusal = refusal;
        status.is_kept_here = is_kept_here;
    }

    fn send(&self, work: &Suspended) -> Result<(), Refusal> {
        if self.saving.borrow().confirmed.as_ref() == Some(work) {
            return Ok(());
        }
        let text = work.numbered(self.saving.borrow().follows.len() as u32);
        let outcome = self.platform.keep_work(&text);
        let mut saving = self.saving.borrow_mut();
        saving.follows.push(digest(&text));
        saving.confirmed = outcome.is_ok().then(|| work.clone());
        outcome
    }

    fn keep_here(&self, work: Suspended, is_confirmed: bool) -> bool {
        let Some(copies) = &self.copies else {
            return false;
        };
        let mut saving = self.saving.borrow_mut();
        let is_kept = copies.keep(&LocalCopy {
            time: now(),
            task: self.task_signature.clone(),
            work,
            follows: saving.follows.clone(),
            is_confirmed,
        });
        if is_kept {
            for stored in saving.outdated.drain(..) {
                copies.remove(&stored);
            }
        }
        is_kept
    }

    /// Lets the work on show take the place of what the platform holds.
    pub(super) fn replace_the_unopened(&self) {
        self.status.borrow_mut().unopened = None;
        self.saving.borrow_mut().unsent = Unsent::Edit;
    }

    pub(super) fn forget_the_lost_answers(&self) {
        self.status.borrow_mut().lost.clear();
    }

    /// The work that was on offer, as a version to open.
    pub fn accept_the_offer(&self) -> Option<Version> {
        let stored = self.status.borrow_mut().offer.take()?;
        let work = stored.copy.work.restore(&self.task).ok()?;
        self.saving.borrow_mut().outdated.push(stored);
        Some(self.version_of(work))
    }

    pub(super) fn discard_the_offer(&self) {
        if let (Some(stored), Some(copies)) = (self.status.borrow_mut().offer.take(), &self.copies)
        {
            copies.remove(&stored);
        }
    }

    /// In review and browse modes even this would write: it completes an attempt with no status.
    pub fn finish(&self) {
        if self.may_write() {
            self.platform
                .finish(now().saturating_sub(self.began) / 1000);
        }
    }
}

fn news(version: &Version, before: &Version) -> Unsent {
    let scenario = &version.scenario;
    let is_the_same_work = scenario.differs_only_in_view(&before.scenario)
        && scenario.view.occam.cases == before.scenario.view.occam.cases;
    if version.is(before) {
        Unsent::Nothing
    } else if !is_the_same_work {
        Unsent::Edit
    } else if version.drafts != before.drafts {
        Unsent::Typing
    } else {
        Unsent::View
    }
}
