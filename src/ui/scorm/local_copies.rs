//! One student's copies of their work on one task, in this browser. Each visit writes its own, so
//! none overwrites another's. It is `localStorage`, since a closing page can't wait for a database.

use gloo::utils::window;
use js_sys::Object;
use web_sys::Storage;

use crate::scenario::Scenario;
use crate::scenario::scorm::LocalCopy;

pub struct LocalCopies {
    storage: Storage,
    prefix: String,
    own_key: String,
}

#[derive(Clone, PartialEq)]
pub struct StoredCopy {
    pub copy: LocalCopy,
    key: String,
}

impl LocalCopies {
    /// None if storage is blocked, or if there is no id by which to keep students apart.
    pub fn open(student_id: &str, task: &Scenario) -> Option<Self> {
        if student_id.is_empty() {
            return None;
        }
        let prefix = LocalCopy::prefix(student_id, task);
        Some(Self {
            storage: window().local_storage().ok()??,
            own_key: format!("{prefix}{:x}", getrandom::u64().ok()?),
            prefix,
        })
    }

    pub fn all(&self) -> Vec<StoredCopy> {
        let keys = Object::keys(&self.storage);
        let read = |key: String| {
            let copy = serde_json::from_str(&self.storage.get_item(&key).ok()??).ok()?;
            Some(StoredCopy { copy, key })
        };
        keys.iter()
            .filter_map(|key| key.as_string())
            .filter(|key| key.starts_with(&self.prefix))
            .filter_map(read)
            .collect()
    }

    /// Returns false if the browser refuses it.
    pub fn keep(&self, copy: &LocalCopy) -> bool {
        let text = serde_json::to_string(copy).expect("a copy is plain data");
        self.storage.set_item(&self.own_key, &text).is_ok()
    }

    pub fn remove(&self, stored: &StoredCopy) {
        _ = self.storage.remove_item(&stored.key);
    }
}
