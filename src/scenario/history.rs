//! The one reducer. Undo, links, saving and reruns all follow from the scenario that it holds.
//!
//! Each scenario that is opened starts a *piece of work*, and each change to it makes a new
//! [`Version`] of that piece.

use std::mem::replace;
use std::ops::Deref;
use std::rc::Rc;

use super::action::Edited;
use super::{Action, DraftOf, Drafts, Error, Lab, Notice, Remark, Scenario, View, Work, lesson};

/// How many edits can be undone.
const UNDO_DEPTH: usize = 500;

/// Where a piece of work came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// Nowhere: it is what the page opens on without a link, and nothing has been done to it.
    Start,
    /// A link, a menu or saved work.
    User,
    File,
    /// A message from the page that embeds this one.
    Host,
    /// A row of the marking table.
    HandIn,
    /// One trial of an OCCAM experiment.
    Trial,
    /// The students' copy, as its author tries it out.
    Preview,
}

impl Origin {
    /// Whether the piece was made from the user's own work, to be looked at beside it.
    pub fn is_aside(self) -> bool {
        matches!(self, Self::HandIn | Self::Trial)
    }
}

/// A piece of work at one moment.
#[derive(Clone, Debug)]
pub struct Version {
    /// Always passes [`Scenario::check`].
    pub scenario: Rc<Scenario>,
    pub drafts: Rc<Drafts>,
    pub origin: Origin,
    /// The piece's number: how many had been opened before it.
    pub piece: u32,
    /// Whether the user has put anything into the piece.
    pub edited: bool,
    /// The piece that this one has just taken the place of, by a reset or an import.
    pub replaces: Option<u32>,
}

impl Version {
    /// The first version of a piece, which gets its number when it is opened.
    pub fn new(origin: Origin, scenario: Scenario) -> Self {
        Self {
            scenario: Rc::new(scenario),
            drafts: Rc::default(),
            origin,
            piece: 0,
            edited: false,
            replaces: None,
        }
    }

    /// Whether this is only a look at something that the user's own work gave rise to.
    pub fn is_a_look(&self) -> bool {
        self.origin == Origin::Preview || (self.origin.is_aside() && !self.edited)
    }

    /// Whether both are the very same version, which is quick to tell however big they are.
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.scenario, &other.scenario) && Rc::ptr_eq(&self.drafts, &other.drafts)
    }

    /// Takes over what was typed in a later version of the same piece. A student's name and
    /// answer, and drafts, are out of sight, so undoing an edit must not take them away.
    fn keep_what_was_typed(&mut self, later: &Self) {
        let Work { name, answer, .. } = &later.scenario.work;
        let work = &self.scenario.work;
        if work.name != *name || work.answer != *answer {
            let work = &mut Rc::make_mut(&mut self.scenario).work;
            work.name.clone_from(name);
            work.answer.clone_from(answer);
            self.edited = true;
        }
        if !later.drafts.is_empty() {
            Rc::make_mut(&mut self.drafts).take_over(&later.drafts);
            self.edited = true;
        }
    }
}

#[derive(Clone, Debug)]
pub struct History {
    present: Version,
    past: Vec<Version>,
    future: Vec<Version>,
    /// The number of the newest piece of work.
    newest: u32,
    pub notice: Option<Notice>,
    /// On a course platform, a task that was set for students can't be changed or retitled.
    pub is_on_a_platform: bool,
}

impl Deref for History {
    type Target = Version;

    fn deref(&self) -> &Version {
        &self.present
    }
}

impl History {
    pub fn new(origin: Origin, scenario: Scenario) -> Self {
        Self {
            present: Version::new(origin, scenario),
            past: Vec::new(),
            future: Vec::new(),
            newest: 0,
            notice: None,
            is_on_a_platform: false,
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The versions that led to the present one, starting with it.
    pub fn versions(&self) -> impl Iterator<Item = &Version> {
        [&self.present].into_iter().chain(self.past.iter().rev())
    }

    /// Acts, or leaves the work as it was and says why.
    pub fn act(&mut self, action: Action) {
        self.notice = match self.try_act(action) {
            Ok(notice) => notice,
            Err(cause) => Some(Notice::Refusal(cause.to_string())),
        };
    }

    /// Starts a new piece of work.
    pub fn open(&mut self, first: Version) {
        self.newest += 1;
        let first = Version {
            piece: self.newest,
            ..first
        };
        if first.is_a_look() && self.present.is_a_look() {
            // A long pile of hand-ins must not push the user's own work out of reach.
            self.present = first;
        } else {
            self.push(first);
        }
        self.notice = None;
    }

    /// Leaves only so many steps to undo, and none to redo.
    pub fn forget_all_but(&mut self, steps: usize) {
        self.past.drain(..self.past.len().saturating_sub(steps));
        self.future.clear();
    }

    fn try_act(&mut self, action: Action) -> Result<Option<Notice>, Error> {
        match action {
            Action::Open(origin, scenario) => self.open(Version::new(origin, *scenario)),
            Action::Return(piece) => self.return_to(piece),
            Action::Undo => {
                travel(&mut self.past, &mut self.present, &mut self.future);
                self.keep_predictions();
            }
            Action::Redo => {
                travel(&mut self.future, &mut self.present, &mut self.past);
                self.keep_predictions();
            }
            Action::Preview | Action::Lesson(lesson::Action::Write)
                if self.origin == Origin::Preview =>
            {
                self.end_preview();
                return self.try_act(action);
            }
            Action::Preview => {
                let students_copy = self.scenario.for_sharing();
                students_copy.check()?;
                self.open(Version::new(Origin::Preview, students_copy));
            }
            Action::EndPreview => self.end_preview(),
            Action::Notify(notice) => return Ok(notice),
            Action::View(view) => self.show(view)?,
            Action::Draft(of, text) => self.keep_draft(of, text),
            Action::ApplyDraft(of, edit) => return self.apply_draft(of, *edit),
            edit => return self.edit(edit),
        }
        Ok(None)
    }

    fn return_to(&mut self, piece: u32) {
        let latest = self.versions().find(|version| version.piece == piece);
        if let Some(latest) = latest.cloned()
            && piece != self.present.piece
        {
            self.push(latest);
            self.keep_predictions();
        }
    }

    fn end_preview(&mut self) {
        while self.present.origin == Origin::Preview
            && let Some(earlier) = self.past.pop()
        {
            self.present = earlier;
            self.future.clear();
        }
    }

    /// A prediction stands, wherever Undo or Back leads in the same attempt at a lesson.
    fn keep_predictions(&mut self) {
        if self.scenario.lesson_step().is_none() {
            return;
        }
        let attempt = self.attempt_of(self.piece);
        let mut work = self.scenario.work.clone();
        for other in self.past.iter().chain(&self.future) {
            if other.piece == self.piece || self.attempt_of(other.piece) == attempt {
                work.keep_predictions_of(&other.scenario.work);
            }
        }
        Rc::make_mut(&mut self.present.drafts).drop_answered(work.predictions.len());
        if work != self.scenario.work {
            Rc::make_mut(&mut self.present.scenario).work = work;
            self.present.edited = true;
        }
    }

    /// The first of the pieces that have replaced one another on the way to this one.
    fn attempt_of(&self, piece: u32) -> u32 {
        let versions = self.versions().chain(&self.future);
        let mut own = versions.filter(|version| version.piece == piece);
        let replaced = own.find_map(|version| version.replaces);
        replaced.map_or(piece, |replaced| self.attempt_of(replaced))
    }

    fn show(&mut self, view: View) -> Result<(), Error> {
        let mut scenario = Scenario {
            view,
            ..(*self.scenario).clone()
        };
        scenario.check_view()?;
        scenario.keep_to_the_lesson(&self.scenario)?;
        // Choosing cases to present is work, though it is no step to undo.
        let presents = scenario.view.occam.cases != self.scenario.view.occam.cases;
        self.present.edited |= presents && !self.present.is_a_look();
        self.present.origin = self.origin_once_used();
        self.present.scenario = Rc::new(scenario);
        Ok(())
    }

    fn keep_draft(&mut self, of: DraftOf, text: Option<String>) {
        self.present.edited |= text.is_some();
        Rc::make_mut(&mut self.present.drafts).set(of, text);
    }

    fn apply_draft(&mut self, of: DraftOf, edit: Action) -> Result<Option<Notice>, Error> {
        let drafts = self.present.drafts.clone();
        self.keep_draft(of, None);
        let outcome = self.edit(edit);
        if outcome.is_err() {
            self.present.drafts = drafts;
        }
        outcome
    }

    fn edit(&mut self, edit: Action) -> Result<Option<Notice>, Error> {
        if self.scenario.assigned().is_some() {
            let retitles = matches!(edit, Action::Describe { .. });
            if self.is_on_a_platform && (edit.is_an_authors() || retitles) {
                return Err(Error::TaskIsFixed);
            }
            if edit.is_an_authors() {
                return self.edit_an_own_copy(edit);
            }
        }
        let replaces_the_work = edit.replaces_the_work();
        let mut drafts = Drafts::clone(&self.drafts);
        // Undo can leave a draft without its item, and a new item must not inherit that.
        drafts.keep_those_in(&self.scenario.lab);
        if let (Action::Occam(edit), Lab::Occam(lab)) = (&edit, &self.scenario.lab) {
            drafts.follow_renaming(lab, edit);
        }
        if let Action::Networks(edit) = &edit {
            drafts.follow_renamed_node(edit);
        }
        let Edited { scenario, remark } = self.scenario.edited(edit)?;
        let notice = remark.map(|remark| Notice::Remark(remark.to_string()));
        if scenario == *self.scenario {
            return Ok(notice);
        }
        drafts.keep_those_in(&scenario.lab);
        drafts.note_if_overtaken(&self.scenario.lab, &scenario.lab);
        let is_a_step = !differs_only_in_answers(&scenario, &self.scenario);
        let mut version = Version::new(self.origin_once_used(), scenario);
        version.edited = true;
        if replaces_the_work {
            version.replaces = Some(self.piece);
            self.open(version);
            return Ok(notice);
        }
        version.piece = self.piece;
        version.drafts = Rc::new(drafts);
        if is_a_step {
            self.push(version);
        } else {
            version.replaces = self.replaces;
            self.present = version;
        }
        Ok(notice)
    }

    /// Whoever changes a task that they were set gets a new piece, and their work on it stays whole.
    fn edit_an_own_copy(&mut self, edit: Action) -> Result<Option<Notice>, Error> {
        let copy = self.scenario.own_copy().edited(edit)?.scenario;
        let remark = self.edited.then(|| Remark::OwnCopyOpened.to_string());
        self.open(Version {
            edited: true,
            ..Version::new(self.origin_once_used(), copy)
        });
        Ok(remark.map(Notice::Remark))
    }

    fn origin_once_used(&self) -> Origin {
        match self.origin {
            Origin::Start => Origin::User,
            origin => origin,
        }
    }

    fn push(&mut self, version: Version) {
        self.past.push(replace(&mut self.present, version));
        if self.past.len() > UNDO_DEPTH {
            self.past.remove(0);
        }
        self.future.clear();
    }
}

/// One step of undo or redo.
fn travel(from: &mut Vec<Version>, present: &mut Version, to: &mut Vec<Version>) {
    let Some(mut version) = from.pop() else {
        return;
    };
    to.push(present.clone());
    // Other pieces may have been on show since this one last was.
    if let Some(last_shown) = to.iter().rfind(|other| other.piece == version.piece) {
        version.keep_what_was_typed(last_shown);
    }
    *present = version;
}

fn differs_only_in_answers(next: &Scenario, before: &Scenario) -> bool {
    let mut renamed = before.clone();
    renamed.work.name.clone_from(&next.work.name);
    renamed.work.answer.clone_from(&next.work.answer);
    renamed.work.keep_predictions_of(&next.work);
    renamed == *next
}
