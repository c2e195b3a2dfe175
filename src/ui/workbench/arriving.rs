//! Finds the work to show: when the page loads, after Back, and from the list of saved work.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;

use super::trail::Page;
use super::{Greeting, Workbench};
use crate::scenario::examples::{EXAMPLES, Example};
use crate::scenario::saved::{Content, Entry, Record};
use crate::scenario::{Action, Drafts, Error, History, Notice, Origin, Scenario, Version, link};
use crate::ui::address::{self, Bookmark, Remembered};
use crate::ui::frame::is_framed;
use crate::ui::widgets::commit_typing;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// The page has just loaded.
    First,
    /// The address has changed, by Back, Forward or a link.
    Later,
}

/// Where the work to show has been found.
enum Found {
    /// It is a piece of this visit.
    Piece(u32),
    Saved(Box<SavedWork>),
    /// Storage refused it, and the browser's history kept it.
    Unsaved(Box<SavedWork>),
    /// There is no work yet, only a scenario to begin on.
    Fresh(Origin, Result<Box<Scenario>, Error>),
}

struct SavedWork {
    entry: Entry,
    scenario: Scenario,
    drafts: Drafts,
    /// What a reset or an import had just replaced, for Undo to return to.
    replaced: Option<Box<Self>>,
}

impl SavedWork {
    fn new(entry: Entry, content: Content) -> Result<Box<Self>, String> {
        Ok(Box::new(Self {
            entry,
            scenario: content.scenario().map_err(|cause| cause.to_string())?,
            drafts: content.drafts,
            replaced: None,
        }))
    }
}

impl Workbench {
    pub(super) fn listen_for_arrivals(self: &Rc<Self>) {
        let workbench = self.clone();
        let arrive = move |_: &_| {
            // From here on the address is the new page's, and the old work must not write to it.
            workbench.trail.borrow_mut().page = Page::Loading;
            workbench.trail.borrow_mut().settling = None;
            commit_typing();
            spawn_local(workbench.clone().arrive(Arrival::Later));
        };
        EventListener::new(&window(), "popstate", arrive).forget();
    }

    pub(super) async fn arrive(self: Rc<Self>, arrival: Arrival) {
        self.trail.borrow_mut().arrivals += 1;
        let this_arrival = self.trail.borrow().arrivals;
        let remembered = match arrival {
            Arrival::First => Remembered::read_after_loading(),
            Arrival::Later => Remembered::read(),
        };
        let found = if is_framed() {
            self.find_in_a_frame(&remembered).await
        } else {
            self.find_in_a_tab(&remembered).await
        };
        if self.trail.borrow().arrivals != this_arrival {
            return;
        }

        let greeting = match &found {
            Found::Saved(work) | Found::Unsaved(work) if is_framed() && work.entry.edited => {
                Some(Greeting::Reopened(work.entry.clone()))
            }
            _ => None,
        };
        let replaced_pieces = usize::from(found.has_replaced_work());
        let is_damaged = matches!(found, Found::Fresh(_, Err(_)));
        self.show(found);
        self.greet(greeting);
        if arrival == Arrival::First {
            self.trail.borrow_mut().remembered.other_lab = remembered.other_lab;
            self.change(|history| history.forget_all_but(replaced_pieces));
        }
        self.trail.borrow_mut().page = Page::Free;
        if is_damaged {
            // The link stays in view, through a reload too.
            Remembered::drop_the_copy();
        } else {
            self.write_the_address();
        }
    }

    async fn find_in_a_tab(&self, remembered: &Remembered) -> Found {
        if let Some(bookmark) = &remembered.on_show {
            let found = self.find_piece(bookmark).or_else(|| unsaved(remembered));
            if let Some(found) = found {
                return found;
            }
            if let Some(found) = self.find_saved(bookmark).await {
                return found;
            }
        }
        let (origin, scenario) = given(address::linked());
        Found::Fresh(origin, scenario.map(Box::new))
    }

    /// A frame goes on with the latest work that was done on its scenario.
    async fn find_in_a_frame(&self, remembered: &Remembered) -> Found {
        let (origin, scenario) = given(address::linked());
        let Ok(own) = &scenario else {
            self.saver.embed(&self.history().scenario);
            return Found::Fresh(origin, scenario.map(Box::new));
        };
        self.saver.embed(own);
        let is_this_frames = |record: &Record| {
            let scenario = record.entry.frame.as_ref().map(|frame| &frame.scenario);
            scenario == Some(&own.signature())
        };
        if remembered.unsaved.as_ref().is_some_and(is_this_frames)
            && let Some(found) = unsaved(remembered)
        {
            return found;
        }
        let latest = self.latest_in_this_frame(|_| true).await;
        latest.unwrap_or(Found::Fresh(origin, scenario.map(Box::new)))
    }

    async fn latest_in_this_frame(&self, is_wanted: impl Fn(&Entry) -> bool) -> Option<Found> {
        let frame = self.saver.frame()?;
        let entries = self.saver.entries().await;
        let entry = frame
            .entries(&entries)
            .into_iter()
            .find(|entry| is_wanted(entry))?;
        self.load(entry, &entries).await.ok().map(Found::Saved)
    }

    fn find_piece(&self, bookmark: &Bookmark) -> Option<Found> {
        let piece = self.saver.piece_of(&bookmark.work)?;
        let is_at_hand = self
            .history()
            .versions()
            .any(|version| version.piece == piece);
        is_at_hand.then_some(Found::Piece(piece))
    }

    async fn find_saved(&self, bookmark: &Bookmark) -> Option<Found> {
        let entries = self.saver.entries().await;
        let entry = bookmark.find(&entries)?;
        self.load(entry, &entries).await.ok().map(Found::Saved)
    }

    async fn load(&self, entry: &Entry, entries: &[Entry]) -> Result<Box<SavedWork>, String> {
        let read = async |entry: &Entry| {
            let content = self.saver.content(entry).await;
            SavedWork::new(
                entry.clone(),
                content.ok_or("That work is no longer saved here.")?,
            )
        };
        let mut work = read(entry).await?;
        if let Some(replaced) = entry.replaces.as_ref().and_then(|it| it.find(entries)) {
            work.replaced = read(replaced).await.ok();
        }
        Ok(work)
    }

    fn show(self: &Rc<Self>, found: Found) {
        match found {
            Found::Piece(piece) => self.act(Action::Return(piece)),
            Found::Fresh(origin, scenario) => self.open(origin, scenario.map(|it| *it)),
            Found::Saved(work) => self.resume(*work),
            Found::Unsaved(work) => {
                self.resume(*work);
                self.saver.save(&self.history());
            }
        }
    }

    fn resume(self: &Rc<Self>, work: SavedWork) {
        commit_typing();
        // A host that gave no link is waiting for results of its own, and must not get these.
        let is_unasked = is_framed() && matches!(given(address::linked()), (Origin::Start, _));
        let origin = if is_unasked {
            Origin::Start
        } else {
            Origin::User
        };
        self.change(|history| self.resume_in(history, origin, work));
    }

    fn resume_in(&self, history: &mut History, origin: Origin, work: SavedWork) {
        let replaces = work.replaced.map(|replaced| {
            self.resume_in(history, origin, *replaced);
            history.piece
        });
        history.open(Version {
            drafts: Rc::new(work.drafts),
            edited: work.entry.edited,
            replaces,
            ..Version::new(origin, work.scenario)
        });
        self.saver.resume(history.piece, work.entry);
    }

    /// Opens an entry of the list of saved work.
    pub fn reopen(self: &Rc<Self>, entry: Entry) {
        let workbench = self.clone();
        spawn_local(async move {
            let entries = workbench.saver.entries().await;
            let entry = entry.reference.find(&entries).unwrap_or(&entry);
            match workbench.load(entry, &[]).await {
                Ok(work) => workbench.resume(*work),
                Err(cause) => workbench.act(Action::Notify(Some(Notice::Refusal(cause)))),
            }
        });
    }

    /// Shows the other lab as it was left, or else on an `example`.
    pub fn switch_labs(self: &Rc<Self>, lab: &'static str, example: &'static str) {
        if let Some(attempt) = &self.attempt {
            if !self.return_to_lab(attempt, lab) {
                self.open(Origin::User, Example::open(example));
            }
            return;
        }
        let workbench = self.clone();
        spawn_local(async move {
            let found = workbench.find_in_lab(lab).await;
            let example = Example::open(example).map(Box::new);
            workbench.show(found.unwrap_or(Found::Fresh(Origin::User, example)));
        });
    }

    async fn find_in_lab(&self, lab: &str) -> Option<Found> {
        let bookmark = self.trail.borrow().remembered.other_lab.clone();
        let bookmark = bookmark.filter(|bookmark| bookmark.lab == lab);
        if let Some(bookmark) = &bookmark {
            if let Some(found) = self.find_piece(bookmark) {
                return Some(found);
            }
            if let Some(found) = self.find_saved(bookmark).await {
                return Some(found);
            }
        }
        if let Some(found) = self.latest_in_this_frame(|entry| entry.lab == lab).await {
            return Some(found);
        }
        let link = bookmark.and_then(|bookmark| bookmark.link);
        let linked = link.map(|link| link::read(&link));
        let (_, scenario) = given(linked.or_else(address::linked));
        let scenario = scenario
            .ok()
            .filter(|scenario| scenario.lab.name() == lab)?;
        Some(Found::Fresh(Origin::User, Ok(Box::new(scenario))))
    }

    /// A link or a host's message shows just what it holds, so earlier work on it is only offered.
    pub(super) fn offer_earlier_work(self: &Rc<Self>) {
        let history = self.history();
        let Some(task) = self.saver.began_as(&history) else {
            return;
        };
        let own = self.saver.reference(&history);
        let workbench = self.clone();
        spawn_local(async move {
            let entries = workbench.saver.entries().await;
            let is_on_it = |entry: &Entry| {
                let is_work = entry.edited || entry.is_authors_copy;
                entry.began_as.as_ref() == Some(&task) && is_work && entry.reference != own
            };
            if let Some(entry) = entries.into_iter().find(is_on_it)
                && workbench.history().piece == history.piece
            {
                workbench.greet(Some(Greeting::Earlier(entry)));
            }
        });
    }

    /// Opens a frame's own scenario, and goes on from that after a reload. Other work stays saved.
    pub fn start_afresh(self: &Rc<Self>) {
        let (_, scenario) = given(address::linked());
        self.open(Origin::User, scenario);
        self.saver.save_if_new(&self.history());
    }
}

impl Found {
    fn has_replaced_work(&self) -> bool {
        matches!(self, Self::Saved(work) if work.replaced.is_some())
    }
}

fn unsaved(remembered: &Remembered) -> Option<Found> {
    let record = remembered.unsaved.clone()?;
    SavedWork::new(record.entry, record.content)
        .ok()
        .map(Found::Unsaved)
}

/// The scenario that the page was given to open on: by a link, or built in, or else none.
pub(super) fn given(linked: Option<Result<Scenario, Error>>) -> (Origin, Result<Scenario, Error>) {
    match linked.or_else(address::built_in) {
        Some(scenario) => (Origin::User, scenario),
        None => (Origin::Start, Ok(EXAMPLES[0].scenario())),
    }
}
