//! The browser's database of saved work. Entries are listed from one store, and their contents,
//! which can be large, are kept in another.

use idb::builder::{DatabaseBuilder, ObjectStoreBuilder};
use idb::{ObjectStore, Transaction, TransactionMode};
use js_sys::{Array, Promise};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::EventTarget;

use super::Trouble;
use crate::scenario::saved::{Content, Entry, Record};

const NAME: &str = "faultline";
const ENTRIES: &str = "entries";
const CONTENTS: &str = "contents";
/// Some browsers never answer a request to open a database, and the page must not wait for ever.
const PATIENCE_MS: i32 = 4_000;

pub struct Database(idb::Database);

/// Opens one of the browser's databases, and makes its stores if it is new.
pub async fn open(name: &str, stores: &[&str]) -> Result<idb::Database, Trouble> {
    let mut builder = DatabaseBuilder::new(name).version(1);
    for store in stores {
        builder = builder.add_object_store(ObjectStoreBuilder::new(store));
    }
    let opening = future_to_promise(async {
        let database = builder.build().await;
        database.map(JsValue::from).map_err(|_| JsValue::NULL)
    });
    let giving_up = Promise::new(&mut |_, reject| {
        let window = gloo::utils::window();
        _ = window.set_timeout_with_callback_and_timeout_and_arguments_0(&reject, PATIENCE_MS);
    });
    let first = JsFuture::from(Promise::race(&Array::of2(&opening, &giving_up))).await;
    match first {
        Ok(database) => Ok(database.try_into()?),
        Err(refusal) if refusal.is_null() => Err(Trouble::Blocked),
        Err(_) => Err(Trouble::Full),
    }
}

impl Database {
    pub async fn open() -> Result<Self, Trouble> {
        open(NAME, &[ENTRIES, CONTENTS]).await.map(Self)
    }

    pub async fn entries(&self) -> Result<Vec<Entry>, Trouble> {
        let stores = self.stores(TransactionMode::ReadOnly)?;
        let entries = stores.entries.get_all(None, None)?.await?;
        Ok(entries.into_iter().filter_map(from_js).collect())
    }

    pub async fn content(&self, id: &str) -> Result<Option<Content>, Trouble> {
        let stores = self.stores(TransactionMode::ReadOnly)?;
        let content = stores.contents.get(JsValue::from(id))?.await?;
        Ok(content.and_then(from_js))
    }

    /// Starts a write at once, so that the browser can finish it even if the page is closed.
    pub fn start_writing(&self, record: &Record) -> Result<Writing, Trouble> {
        let stores = self.stores(TransactionMode::ReadWrite)?;
        let id = JsValue::from(&record.entry.reference.id);
        stores.contents.put(&to_js(&record.content), Some(&id))?;
        stores.entries.put(&to_js(&record.entry), Some(&id))?;
        Ok(Writing(stores.transaction.commit()?))
    }

    /// Writes a record, and then removes the entry that it continues.
    pub async fn write(&self, record: &Record) -> Result<(), Trouble> {
        self.start_writing(record)?.finished().await?;
        match &record.continues {
            Some(earlier) => self.remove_if_unchanged(earlier).await,
            None => Ok(()),
        }
    }

    /// Another tab may have gone on with the entry, and then it has work of its own.
    async fn remove_if_unchanged(&self, entry: &Entry) -> Result<(), Trouble> {
        let stores = self.stores(TransactionMode::ReadWrite)?;
        let id = &entry.reference.id;
        let stored = stores.entries.get(JsValue::from(id))?.await?;
        if stored.and_then(from_js::<Entry>).as_ref() == Some(entry) {
            stores.remove(id)?;
        }
        Writing(stores.transaction).finished().await
    }

    pub async fn remove(&self, ids: &[String]) -> Result<(), Trouble> {
        let stores = self.stores(TransactionMode::ReadWrite)?;
        for id in ids {
            stores.remove(id)?;
        }
        Writing(stores.transaction).finished().await
    }

    fn stores(&self, mode: TransactionMode) -> Result<Stores, Trouble> {
        let transaction = self.0.transaction(&[ENTRIES, CONTENTS], mode)?;
        Ok(Stores {
            entries: transaction.object_store(ENTRIES)?,
            contents: transaction.object_store(CONTENTS)?,
            transaction,
        })
    }
}

/// Both stores, within one transaction.
struct Stores {
    transaction: Transaction,
    entries: ObjectStore,
    contents: ObjectStore,
}

impl Stores {
    fn remove(&self, id: &str) -> Result<(), Trouble> {
        self.entries.delete(JsValue::from(id))?;
        self.contents.delete(JsValue::from(id))?;
        Ok(())
    }
}

/// A write that is under way.
pub struct Writing(pub(super) Transaction);

impl Writing {
    /// A transaction ends by completing or aborting. The library's own future stops listening at
    /// the first error, and then throws on the events that follow it.
    pub async fn finished(self) -> Result<(), Trouble> {
        let transaction: EventTarget = JsValue::from(self.0).unchecked_into();
        let end = Promise::new(&mut |resolve, reject| {
            _ = transaction.add_event_listener_with_callback("complete", &resolve);
            _ = transaction.add_event_listener_with_callback("abort", &reject);
        });
        JsFuture::from(end)
            .await
            .map(drop)
            .map_err(|_| Trouble::Full)
    }
}

impl From<idb::Error> for Trouble {
    fn from(_: idb::Error) -> Self {
        Self::Full
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("saved work is plain data")
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(value).ok()
}
