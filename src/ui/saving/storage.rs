//! The database and the journal, seen as one list of saved work.

use std::cell::RefCell;
use std::rc::Rc;

use super::database::Database;
use super::{Trouble, journal};
use crate::scenario::saved::{Content, Embed, Entry, Record};

#[derive(Default)]
pub struct Storage {
    database: RefCell<Option<Rc<Database>>>,
}

impl Storage {
    pub async fn database(&self) -> Result<Rc<Database>, Trouble> {
        if let Some(database) = self.database.borrow().clone() {
            return Ok(database);
        }
        let database = Rc::new(Database::open().await?);
        self.database.replace(Some(database.clone()));
        Ok(database)
    }

    pub async fn write(&self, record: &Record) -> Result<(), Trouble> {
        let written = self.database().await?.write(record).await;
        if written.is_err() {
            // The browser may have closed it, so the next write opens it again.
            self.database.take();
        }
        written
    }

    /// For a page that is being closed. Returns false if the record may not outlive it.
    pub fn write_at_once(&self, record: &Record) -> bool {
        if journal::add(record) {
            return true;
        }
        if let Some(database) = &*self.database.borrow() {
            _ = database.start_writing(record);
        }
        false
    }

    /// The saved work, newest first. A frame never sees the stand-alone page's.
    pub async fn entries(&self, frame: Option<&Embed>) -> Vec<Entry> {
        let still_waiting = self.move_the_journal_over(frame).await;
        let mut entries = self.stored_entries().await;
        entries.retain(|entry| {
            still_waiting
                .iter()
                .all(|it| it.reference != entry.reference)
        });
        entries.extend(still_waiting);
        entries.retain(|entry| entry.is_listed_in(frame));
        entries.sort_by(|a, b| b.time.total_cmp(&a.time));
        entries
    }

    /// Returns the entries that the database refused, which stay in the journal.
    async fn move_the_journal_over(&self, frame: Option<&Embed>) -> Vec<Entry> {
        let mut refused = Vec::new();
        let notes = journal::notes(frame);
        if notes.is_empty() {
            return refused;
        }
        let stored = self.stored_entries().await;
        for note in notes {
            let waiting = &note.record.entry;
            let outdates_it =
                |entry: &Entry| entry.reference == waiting.reference && entry.time >= waiting.time;
            if stored.iter().any(outdates_it) || self.write(&note.record).await.is_ok() {
                note.remove();
            } else {
                refused.push(note.record.entry);
            }
        }
        refused
    }

    async fn stored_entries(&self) -> Vec<Entry> {
        match self.database().await {
            Ok(database) => database.entries().await.unwrap_or_default(),
            Err(_) => Vec::new(),
        }
    }

    pub async fn content(&self, entry: &Entry, frame: Option<&Embed>) -> Option<Content> {
        let mut notes = journal::notes(frame).into_iter();
        if let Some(note) = notes.find(|note| note.record.entry == *entry) {
            return Some(note.record.content);
        }
        let database = self.database().await.ok()?;
        database.content(&entry.reference.id).await.ok()?
    }

    pub async fn remove(&self, ids: &[String], frame: Option<&Embed>) -> Result<(), Trouble> {
        for note in journal::notes(frame) {
            if ids.contains(&note.record.entry.reference.id) {
                note.remove();
            }
        }
        journal::forget_the_other_lab();
        match self.database().await {
            // A database that can't be read would have listed nothing to remove.
            Ok(database) => database.entries().await.and(database.remove(ids).await),
            // There is no database, so nothing is left in one.
            Err(Trouble::Blocked) => Ok(()),
            Err(trouble) => Err(trouble),
        }
    }
}
