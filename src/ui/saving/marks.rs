//! The rows of the tables of marks, in a database of their own. Each row is written by itself, so
//! two tabs don't undo each other's marking.

use idb::{ObjectStore, Transaction, TransactionMode};
use wasm_bindgen::JsValue;

use super::Trouble;
use super::database::{self, Writing};
use crate::ui::frame::is_framed;

const NAME: &str = "faultline-marks";
const ROWS: &str = "rows";

pub struct SavedMarks(idb::Database);

impl SavedMarks {
    /// Marks hold students' names, so a frame, which is in someone else's page, never has them.
    pub async fn open() -> Result<Self, Trouble> {
        if is_framed() {
            return Err(Trouble::Blocked);
        }
        database::open(NAME, &[ROWS]).await.map(Self)
    }

    /// Erases every table. Returns false if some may be left.
    pub async fn erase() -> bool {
        let clear = async |marks: Self| {
            let (transaction, rows) = marks.rows(TransactionMode::ReadWrite)?;
            rows.clear()?;
            Writing(transaction).finished().await
        };
        match Self::open().await {
            Ok(marks) => clear(marks).await.is_ok(),
            Err(trouble) => trouble == Trouble::Blocked,
        }
    }

    /// The text of every row, in the order of their ids.
    pub async fn read(&self) -> Result<Vec<String>, Trouble> {
        let (_, rows) = self.rows(TransactionMode::ReadOnly)?;
        let texts = rows.get_all(None, None)?.await?;
        Ok(texts.iter().filter_map(JsValue::as_string).collect())
    }

    /// Writes some rows by their ids, and removes those that have no text. It starts at once, so
    /// that the browser can finish even if the page is closed.
    pub fn start_writing(&self, changes: &[(&str, Option<String>)]) -> Result<Writing, Trouble> {
        let (transaction, rows) = self.rows(TransactionMode::ReadWrite)?;
        for (id, text) in changes {
            let id = JsValue::from(*id);
            match text {
                Some(text) => drop(rows.put(&text.into(), Some(&id))?),
                None => drop(rows.delete(id)?),
            }
        }
        Ok(Writing(transaction.commit()?))
    }

    fn rows(&self, mode: TransactionMode) -> Result<(Transaction, ObjectStore), Trouble> {
        let transaction = self.0.transaction(&[ROWS], mode)?;
        let rows = transaction.object_store(ROWS)?;
        Ok((transaction, rows))
    }
}
