//! The difference between two JSON values. It goes by their structure, so a change to one key can
//! still be made after the instructor has edited another.
//!
//! Unlike a step's `set`, which people write and which may be applied twice, a change is as short as
//! it can be, gives back any value exactly, and refuses a list that it wasn't made from.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::scenario::saved::digest;

/// Values deeper than this are written whole, which keeps a change shallow enough to be parsed.
const MAX_DEPTH: usize = 24;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    To(Value),
    /// The key that held the value is removed.
    Gone,
    /// Changes to an object. The keys that aren't listed stay as they are.
    Keys(Vec<(String, Change)>),
    /// A list that is made from another, which it recognises by a hash.
    List(u32, Vec<Items>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Items {
    /// The old list's items from the first place up to the second.
    Kept(usize, usize),
    /// The item at this place in the old list.
    Changed(usize, Change),
    New(Value),
}

impl Change {
    pub fn between(old: &Map<String, Value>, new: &Map<String, Value>) -> Self {
        Self::of_keys(old, new, 0)
    }

    /// The shorter of saying what has changed and giving the new value.
    fn of_value(old: &Value, new: &Value, depth: usize) -> Self {
        let change = match (old, new) {
            _ if depth > MAX_DEPTH => None,
            (Value::Object(old), Value::Object(new)) => Some(Self::of_keys(old, new, depth)),
            (Value::Array(old), Value::Array(new)) => Some(Self::of_list(old, new, depth)),
            _ => None,
        };
        let is_shorter = |change: &Self| json(change).len() < json(new).len();
        change
            .filter(is_shorter)
            .unwrap_or_else(|| Self::To(new.clone()))
    }

    fn of_keys(old: &Map<String, Value>, new: &Map<String, Value>, depth: usize) -> Self {
        let mut changes = Vec::new();
        for (key, value) in new {
            match old.get(key) {
                Some(was) if was == value => {}
                Some(was) => changes.push((key.clone(), Self::of_value(was, value, depth + 1))),
                None => changes.push((key.clone(), Self::To(value.clone()))),
            }
        }
        let removed = old.keys().filter(|key| !new.contains_key(*key));
        changes.extend(removed.map(|key| (key.clone(), Self::Gone)));
        Self::Keys(changes)
    }

    fn of_list(old: &[Value], new: &[Value], depth: usize) -> Self {
        let places: HashMap<&Value, usize> = old.iter().map(identity).zip(0..).collect();
        let mut items = Vec::new();
        // The place after the last old item that was used, which is the likeliest to come next.
        let mut next = 0;
        for item in new {
            let place = if old.get(next) == Some(item) {
                next
            } else {
                places.get(identity(item)).copied().unwrap_or(next)
            };
            match old.get(place) {
                Some(was) if was == item => keep(&mut items, place),
                Some(was) => {
                    items.push(Items::Changed(place, Self::of_value(was, item, depth + 1)))
                }
                None => items.push(Items::New(item.clone())),
            }
            next = place + 1;
        }
        Self::List(hash(&old), items)
    }

    /// The new value, unless `old` is too unlike the value that this change was made from.
    pub fn applied_to(&self, old: &Value) -> Option<Value> {
        match self {
            Self::To(value) => Some(value.clone()),
            Self::Gone => None,
            Self::Keys(changes) => changed_keys(old, changes).map(Value::Object),
            Self::List(of, items) => {
                let old = old.as_array().filter(|old| hash(old) == *of)?;
                changed_list(old, items).map(Value::Array)
            }
        }
    }

    /// Forgets the changes to all of an object's keys but one.
    pub fn keep_only(&mut self, wanted: &str) {
        if let Self::Keys(changes) = self {
            changes.retain(|(key, _)| key == wanted);
        }
    }
}

/// What an item of a list is known by when it has been moved or edited.
fn identity(item: &Value) -> &Value {
    item.get("name").unwrap_or(item)
}

fn keep(items: &mut Vec<Items>, place: usize) {
    match items.last_mut() {
        Some(Items::Kept(_, end)) if *end == place => *end += 1,
        _ => items.push(Items::Kept(place, place + 1)),
    }
}

fn changed_keys(old: &Value, changes: &[(String, Change)]) -> Option<Map<String, Value>> {
    let mut keys = old.as_object()?.clone();
    for (key, change) in changes {
        if matches!(change, Change::Gone) {
            keys.shift_remove(key);
        } else {
            // Files leave out an object in which every key has its default.
            let value = keys.entry(key).or_insert_with(|| Map::new().into());
            *value = change.applied_to(value)?;
        }
    }
    Some(keys)
}

fn changed_list(old: &[Value], items: &[Items]) -> Option<Vec<Value>> {
    let mut list = Vec::new();
    for item in items {
        match item {
            Items::Kept(start, end) => list.extend_from_slice(old.get(*start..*end)?),
            Items::Changed(place, change) => list.push(change.applied_to(old.get(*place)?)?),
            Items::New(value) => list.push(value.clone()),
        }
    }
    Some(list)
}

pub fn hash(value: &impl Serialize) -> u32 {
    digest(&json(value)) as u32
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("documents have only strings as keys")
}
