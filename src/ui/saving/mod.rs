//! The one owner of saved work. It has one rule: nothing that a user made is overwritten or
//! dropped without their say, and if it can't be kept the page says so at once.

mod database;
mod journal;
mod marks;
mod storage;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use js_sys::Date;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;
use yew::platform::time::sleep;

use super::frame;
use crate::scenario::saved::{Content, Embed, Entry, Record, Reference, WrittenScenario};
use crate::scenario::{Origin, Scenario, Version, WrittenView};
pub use marks::SavedMarks;
use storage::Storage;

/// How often a reader looks whether the writing is over.
const POLLING: Duration = Duration::from_millis(15);

/// Why the browser won't keep the work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Blocked,
    /// Or it is failing for some other reason.
    Full,
}

/// How a piece of work is known in storage.
#[derive(Clone)]
struct Piece {
    reference: Reference,
    began_as: Option<String>,
    /// The entry that it was resumed from.
    resumed: Option<Entry>,
    /// Once a piece has an entry, even a change of view is saved.
    has_entry: bool,
}

pub struct Saver {
    storage: Storage,
    /// Starts the id of every piece of this visit, and of no other's.
    visit: u64,
    /// In a frame, the signature of the scenario that the frame opens on.
    embedded: RefCell<Option<String>>,
    pieces: RefCell<HashMap<u32, Piece>>,
    /// The latest version of each piece that has yet to be written, oldest first.
    unsaved: RefCell<Vec<Version>>,
    /// The text last written, which serves again if only the view or a draft has changed.
    last_text: RefCell<Option<(Rc<Scenario>, WrittenScenario)>>,
    is_writing: Cell<bool>,
    trouble: Cell<Option<Trouble>>,
    /// Told whenever a write fails, and when writing works again.
    on_trouble: Callback<()>,
}

impl Saver {
    pub fn new(on_trouble: Callback<()>) -> Rc<Self> {
        let saver = Rc::new(Self {
            storage: Storage::default(),
            visit: getrandom::u64().expect("browsers give random numbers"),
            embedded: RefCell::default(),
            pieces: RefCell::default(),
            unsaved: RefCell::default(),
            last_text: RefCell::default(),
            is_writing: Cell::new(false),
            trouble: Cell::new(None),
            on_trouble,
        });
        // The first edit shouldn't have to wait for the database to open.
        let early = saver.clone();
        spawn_local(async move { drop(early.storage.database().await) });
        saver
    }

    /// Files all later work under the scenario that this frame opens on.
    pub fn embed(&self, scenario: &Scenario) {
        self.embedded.replace(Some(scenario.signature()));
    }

    /// The frame that the page is in, if any.
    pub fn frame(&self) -> Option<Embed> {
        Some(frame::embed(self.embedded.borrow().clone()?))
    }

    /// Saves whatever the user has just done, given the version that was on show `before`.
    pub fn save_if_changed(self: &Rc<Self>, version: &Version, before: &Version) {
        let is_new = !self.pieces.borrow().contains_key(&version.piece);
        let piece = self.piece(version);
        // A piece that comes back on show is as it was left, and so is saved already.
        let has_changed = is_new || (version.piece == before.piece && !version.is(before));
        let is_work = piece.has_entry || version.edited || version.origin == Origin::File;
        if has_changed && is_work && !version.is_a_look() {
            self.save(version);
        }
    }

    /// Saves a piece that the user hasn't changed, and that nothing else would bring back.
    pub fn save_if_new(self: &Rc<Self>, version: &Version) {
        if !self.piece(version).has_entry {
            self.save(version);
        }
    }

    /// Takes a piece that has just been opened as the continuation of a saved entry.
    pub fn resume(&self, number: u32, entry: Entry) {
        let piece = Piece {
            reference: Reference {
                id: self.id(number),
                lineage: entry.reference.lineage.clone(),
            },
            began_as: entry.began_as.clone(),
            resumed: Some(entry),
            has_entry: true,
        };
        self.pieces.borrow_mut().insert(number, piece);
    }

    pub fn save(self: &Rc<Self>, version: &Version) {
        let piece = Piece {
            has_entry: true,
            ..self.piece(version)
        };
        self.pieces.borrow_mut().insert(version.piece, piece);
        let mut unsaved = self.unsaved.borrow_mut();
        unsaved.retain(|other| other.piece != version.piece);
        unsaved.push(version.clone());
        self.start_writing();
    }

    /// Makes a piece's entry, if it has one, the newest.
    pub fn make_newest(self: &Rc<Self>, version: &Version) {
        if self.piece(version).has_entry {
            self.save(version);
        }
    }

    /// Writes whatever is unsaved, unless that is under way.
    pub fn start_writing(self: &Rc<Self>) {
        if !self.is_writing.replace(true) {
            spawn_local(self.clone().write_unsaved());
        }
    }

    async fn write_unsaved(self: Rc<Self>) {
        // The change is drawn first.
        sleep(Duration::ZERO).await;
        let mut refused: Vec<Version> = Vec::new();
        let mut trouble = None;
        while let Some(version) = self.next_to_write(&refused) {
            if let Err(cause) = self.write(&version).await {
                trouble = Some(cause);
                refused.push(version);
            }
        }
        self.is_writing.set(false);
        if self.trouble.replace(trouble).or(trouble).is_some() {
            self.on_trouble.emit(());
        }
    }

    fn next_to_write(&self, refused: &[Version]) -> Option<Version> {
        let is_untried = |version: &&Version| !refused.iter().any(|other| other.is(version));
        self.unsaved.borrow().iter().find(is_untried).cloned()
    }

    async fn write(&self, version: &Version) -> Result<(), Trouble> {
        // With no database, there is no point in making the text.
        self.storage.database().await?;
        let record = self.record(version);
        self.storage.write(&record).await?;
        let mut unsaved = self.unsaved.borrow_mut();
        unsaved.retain(|other| !other.is(version));
        if unsaved.iter().all(|other| other.piece != version.piece) {
            journal::remove(&record.entry.reference.id);
        }
        Ok(())
    }

    /// For a page that is being hidden or closed. Returns false if some work may not outlive it.
    pub fn save_at_once(&self) -> bool {
        let mut is_safe = true;
        for version in self.unsaved.borrow().iter() {
            is_safe &= self.storage.write_at_once(&self.record(version));
        }
        is_safe
    }

    /// The user's own changes that have yet to be written.
    pub fn unsaved_changes(&self) -> Vec<Version> {
        let unsaved = self.unsaved.borrow();
        unsaved
            .iter()
            .filter(|version| version.edited)
            .cloned()
            .collect()
    }

    /// Why those aren't saved, if a write has failed.
    pub fn trouble(&self) -> Option<Trouble> {
        self.trouble
            .get()
            .filter(|_| !self.unsaved_changes().is_empty())
    }

    /// A piece's record, if it has yet to be written.
    pub fn unsaved_record(&self, number: u32) -> Option<Record> {
        let unsaved = self.unsaved.borrow();
        let version = unsaved.iter().find(|version| version.piece == number)?;
        Some(self.record(version))
    }

    pub fn reference(&self, version: &Version) -> Reference {
        self.piece(version).reference
    }

    pub fn resumed_from(&self, version: &Version) -> Option<Reference> {
        Some(self.piece(version).resumed?.reference)
    }

    /// The signature of the task, or of the host's scenario, that a piece began as.
    pub fn began_as(&self, version: &Version) -> Option<String> {
        self.piece(version).began_as
    }

    /// The number of the piece that is saved under this reference, if it is one of this visit's.
    pub fn piece_of(&self, reference: &Reference) -> Option<u32> {
        let stands_for_it = |piece: &Piece| {
            let continued = piece.resumed.as_ref().map(|entry| &entry.reference);
            piece.reference == *reference || continued == Some(reference)
        };
        let pieces = self.pieces.borrow();
        let matching = pieces.iter().filter(|(_, piece)| stands_for_it(piece));
        matching.map(|(&number, _)| number).max()
    }

    /// The saved work, newest first, once this page's own changes are among it.
    pub async fn entries(&self) -> Vec<Entry> {
        while self.is_writing.get() {
            sleep(POLLING).await;
        }
        self.storage.entries(self.frame().as_ref()).await
    }

    pub async fn content(&self, entry: &Entry) -> Option<Content> {
        self.storage.content(entry, self.frame().as_ref()).await
    }

    pub async fn forget(&self, entries: &[Entry]) -> Result<(), Trouble> {
        let ids: Vec<String> = entries
            .iter()
            .map(|entry| entry.reference.id.clone())
            .collect();
        self.storage.remove(&ids, self.frame().as_ref()).await
    }

    /// Lets go of all that this visit knows, so that none of it is written again.
    pub fn forget_this_visit(&self) {
        self.pieces.take();
        self.unsaved.take();
        self.last_text.take();
    }

    fn id(&self, number: u32) -> String {
        format!("{:x}-{number}", self.visit)
    }

    /// The piece that a version belongs to. The first version seen is what the piece began as.
    fn piece(&self, version: &Version) -> Piece {
        let mut pieces = self.pieces.borrow_mut();
        if let Some(piece) = pieces.get(&version.piece) {
            return piece.clone();
        }
        let is_set = version.scenario.assigned().is_some() || version.origin == Origin::Host;
        let began_as = match version.replaces.and_then(|replaced| pieces.get(&replaced)) {
            Some(replaced) => replaced.began_as.clone(),
            None => is_set.then(|| version.scenario.signature()),
        };
        let piece = Piece {
            reference: Reference::new(self.id(version.piece)),
            began_as,
            resumed: None,
            has_entry: false,
        };
        pieces.insert(version.piece, piece.clone());
        piece
    }

    fn record(&self, version: &Version) -> Record {
        let piece = self.piece(version);
        let scenario = &version.scenario;
        let mut frame = self.frame();
        if let Some(frame) = &mut frame
            && version.origin == Origin::Host
        {
            // It belongs with the scenario that the host sent, and not with the frame's own.
            frame.scenario.clear();
        }
        let is_authors_copy = scenario
            .task
            .as_ref()
            .is_some_and(|task| task.is_authors_copy)
            && !version.origin.is_aside();
        // An entry that belongs to another frame, or to none, is still needed there.
        let continues = piece.resumed.filter(|entry| entry.is_from(frame.as_ref()));
        let replaced = |number: u32| Some(self.pieces.borrow().get(&number)?.reference.clone());
        let entry = Entry {
            reference: piece.reference,
            time: Date::now(),
            title: scenario.title.clone(),
            author: scenario.work.name.clone(),
            lab: scenario.lab.name().into(),
            edited: version.edited,
            is_authors_copy,
            began_as: if is_authors_copy {
                Some(scenario.for_the_address().signature())
            } else {
                piece.began_as
            },
            frame,
            replaces: version.replaces.and_then(replaced),
        };
        let content = Content {
            scenario: self.text(scenario),
            view: Some(WrittenView::new(&scenario.view, &scenario.lab)),
            drafts: (*version.drafts).clone(),
        };
        Record {
            entry,
            content,
            continues,
        }
    }

    fn text(&self, scenario: &Rc<Scenario>) -> WrittenScenario {
        let text = match self.last_text.take() {
            Some((last, text)) if last.differs_only_in_view(scenario) => text,
            _ => WrittenScenario::new(scenario),
        };
        self.last_text
            .replace(Some((scenario.clone(), text.clone())));
        text
    }
}
