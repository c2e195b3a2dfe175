//! Leaves a trail in the browser's history. Back returns to the piece of work that was open
//! before, and never steps through edits.

use std::rc::Rc;

use gloo::timers::callback::Timeout;

use super::Workbench;
use crate::scenario::{Origin, Scenario, Version};
use crate::ui::address::{Bookmark, Remembered};
use crate::ui::frame::is_framed;

/// Edits settle for this long before the address follows. Safari allows 100 changes in 30 seconds.
const SETTLE_MS: u32 = 320;

/// A change that the browser has refused is tried again after this long.
const RETRY_MS: u32 = 2_000;

#[derive(Default)]
pub struct Trail {
    pub remembered: Remembered,
    /// What the present page of the history is for.
    pub page: Page,
    /// Counts arrivals, so that one which is slow to load gives way to the next.
    pub arrivals: u32,
    pub settling: Option<Timeout>,
    /// A scenario that was too big for an address, and needn't be tried again.
    too_big: Option<Rc<Scenario>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    /// The browser has just come to it, and its work is still being fetched.
    #[default]
    Loading,
    /// Whichever piece is shown next takes this page.
    Free,
    Piece(u32),
}

impl Workbench {
    pub(super) fn follow_in_the_address(self: &Rc<Self>) {
        let history = self.history();
        let page = self.trail.borrow().page;
        match page {
            Page::Loading => {}
            Page::Piece(piece) if piece == history.piece => {
                self.trail.borrow_mut().settling = Some(self.write_the_address_after(SETTLE_MS));
            }
            Page::Piece(_) | Page::Free => self.write_the_address(),
        }
    }

    fn write_the_address_after(self: &Rc<Self>, wait_ms: u32) -> Timeout {
        let workbench = self.clone();
        Timeout::new(wait_ms, move || workbench.write_the_address())
    }

    pub(super) fn write_the_address(self: &Rc<Self>) {
        let history = self.history();
        // A look changes nothing: its page leads back to the user's own work.
        let fragment = (!history.is_a_look()).then(|| self.bookmark(&history));
        let fragment = fragment.filter(|_| !is_framed());

        let mut trail = self.trail.borrow_mut();
        trail.settling = None;
        let is_another = matches!(trail.page, Page::Piece(piece) if piece != history.piece);
        let written = if is_another && !is_framed() {
            trail.remembered.push(fragment.as_deref())
        } else {
            trail.remembered.replace(fragment.as_deref())
        };
        if written.is_err() && !is_framed() {
            trail.settling = Some(self.write_the_address_after(RETRY_MS));
            return;
        }
        trail.page = if history.is_a_look() {
            Page::Free
        } else {
            Page::Piece(history.piece)
        };
    }

    /// Notes the way back to a version, saving it if its address alone wouldn't bring it back.
    /// Returns the fragment of that address.
    fn bookmark(&self, version: &Version) -> String {
        let bookmark = Bookmark {
            lab: version.scenario.lab.name().into(),
            work: self.saver.reference(version),
            resumed: self.saver.resumed_from(version),
            link: self.link(version),
        };
        let is_all_in_its_link = bookmark.link.is_some() && !version.scenario.has_private_parts();
        if has_an_address(version) && !is_all_in_its_link {
            self.saver.save_if_new(version);
        }
        let unsaved = self
            .saver
            .trouble()
            .and_then(|_| self.saver.unsaved_record(version.piece));

        let remembered = &mut self.trail.borrow_mut().remembered;
        let left = remembered.on_show.replace(bookmark.clone());
        if let Some(left) = left.filter(|left| left.lab != bookmark.lab) {
            remembered.other_lab = Some(left);
        }
        remembered.unsaved = unsaved.filter(Remembered::has_room_for);
        bookmark.link.unwrap_or_default()
    }

    /// The link for a version's address.
    fn link(&self, version: &Version) -> Option<String> {
        if !has_an_address(version) {
            return None;
        }
        let scenario = &version.scenario;
        let too_big = self.trail.borrow_mut().too_big.take();
        let link = match too_big {
            Some(too_big) if too_big.differs_only_in_view(scenario) => None,
            _ => scenario.address(),
        };
        if link.is_none() {
            self.trail.borrow_mut().too_big = Some(scenario.clone());
        }
        link
    }

    /// Puts work that storage has `refused` into the browser's history, where it survives a reload
    /// at least. Returns false if there is such work and the history won't take it.
    pub(super) fn remember_unsaved_work(&self, refused: bool) -> bool {
        let mut trail = self.trail.borrow_mut();
        let Page::Piece(piece) = trail.page else {
            return true;
        };
        let unsaved = refused.then(|| self.saver.unsaved_record(piece)).flatten();
        let fits = unsaved.as_ref().is_none_or(Remembered::has_room_for);
        trail.remembered.unsaved = unsaved.filter(|_| fits);
        let is_remembered = trail.remembered.replace(None).is_ok();
        fits && (is_remembered || trail.remembered.unsaved.is_none())
    }
}

/// A frame's address never changes, and the opening example needs none.
fn has_an_address(version: &Version) -> bool {
    !is_framed() && version.origin != Origin::Start
}
