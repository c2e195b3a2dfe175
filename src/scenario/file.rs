//! Scenario files: JSON with a format number, the keys that both labs share, and one lab's own.

use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Error, FileError, Lab, Scenario, WrittenView};
use crate::networks::dexi;
use crate::text::MAX_FILE;

type Keys = Map<String, Value>;

const FORMAT: u64 = 1;
/// Room for the deepest tree that the labs allow, and well within the stack.
const MAX_NESTING: usize = 300;
/// A file that lacks a key is told so many of those that it has.
const KEYS_TO_NAME: usize = 12;
/// The keys that can hold a whole data file. A task's `start` doesn't repeat them.
const DATA_KEYS: [&str; 2] = ["data", "cases"];

impl Scenario {
    /// Reads and checks a scenario.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_FILE {
            return Err(FileError::TooBig.into());
        }
        Self::from_own_json(text)
    }

    /// Reads and checks a file that a user opens: a scenario, or else a DEXi model.
    pub fn from_file(text: &str) -> Result<Self, Error> {
        if !dexi::is_xml(text) {
            return Self::from_json(text);
        }
        let model = dexi::read(text)?;
        let scenario = Self {
            title: model.name.clone(),
            about: model.to_string(),
            ..Self::new(Lab::Networks(Rc::new(model.lab)))
        };
        scenario.check()?;
        Ok(scenario)
    }

    /// Reads text that Faultline wrote for itself, which may be of any size.
    pub fn from_own_json(text: &str) -> Result<Self, Error> {
        Self::from_keys(object(parse(text)?)?)
    }

    fn from_keys(mut keys: Keys) -> Result<Self, Error> {
        let format: u64 = typed("format", required(&mut keys, "format")?)?;
        if format != FORMAT {
            return Err(FileError::OtherFormat(format).into());
        }
        let lab = required(&mut keys, "lab")?;
        let start = keys.shift_remove("start");
        let start = start.map(|start| read_start(start, &keys)).transpose()?;
        let title = optional(&mut keys, "title")?;
        let about = optional(&mut keys, "about")?;
        let view: WrittenView = optional(&mut keys, "view")?;
        let task = optional(&mut keys, "task")?;
        let work = optional(&mut keys, "work")?;
        // All the keys that are left belong to the lab.
        let lab = Lab::read(&lab, keys.into())?;
        let scenario = Self {
            title,
            about,
            view: view.read(&lab),
            lab,
            task,
            work,
            start: start.map(Rc::new),
        };
        scenario.check()?;
        Ok(scenario)
    }

    /// The text of a file that [`Scenario::from_json`] will read. It is indented if there is room.
    pub fn to_file(&self) -> Result<String, Error> {
        let json = self.to_json();
        let indented = format!("{json:#}\n");
        if indented.len() <= MAX_FILE {
            return Ok(indented);
        }
        let compact = json.to_string();
        if compact.len() > MAX_FILE {
            return Err(FileError::TooBig.into());
        }
        Ok(compact)
    }

    pub fn to_json(&self) -> Value {
        self.to_keys().into()
    }

    pub(super) fn to_keys(&self) -> Keys {
        let mut keys = Keys::new();
        keys.insert("format".into(), FORMAT.into());
        keys.insert("lab".into(), self.lab.name().into());
        put(&mut keys, "title", &self.title);
        put(&mut keys, "about", &self.about);
        put(&mut keys, "task", &self.task);
        put(&mut keys, "work", &self.work);
        put(&mut keys, "view", &WrittenView::new(&self.view, &self.lab));
        keys.extend(self.lab.keys());
        if let Some(start) = &self.start {
            let start = write_start(start, &keys);
            keys.insert("start".into(), start.into());
        }
        keys
    }
}

/// A task's start. Under `unchanged` it lists the data that it shares with the `outer` scenario.
fn write_start(start: &Scenario, outer: &Keys) -> Keys {
    let mut keys = start.to_keys();
    let is_unchanged = |key: &&str| keys.contains_key(*key) && keys.get(*key) == outer.get(*key);
    let unchanged: Vec<&str> = DATA_KEYS.into_iter().filter(is_unchanged).collect();
    keys.retain(|key, _| !unchanged.contains(&key.as_str()));
    put(&mut keys, "unchanged", &unchanged);
    keys
}

fn read_start(start: Value, outer: &Keys) -> Result<Scenario, Error> {
    let mut keys = object(start)?;
    let unchanged: Vec<String> = optional(&mut keys, "unchanged")?;
    for key in DATA_KEYS {
        if let Some(value) = outer.get(key)
            && unchanged.iter().any(|listed| listed == key)
        {
            keys.insert(key.into(), value.clone());
        }
    }
    Scenario::from_keys(keys)
}

impl Lab {
    pub(super) fn read(name: &Value, keys: Value) -> Result<Self, Error> {
        match name.as_str() {
            Some("networks") => Ok(Self::Networks(Rc::new(typed("", keys)?))),
            Some("occam") => Ok(Self::Occam(Rc::new(typed("", keys)?))),
            _ => Err(FileError::UnknownLab(name.to_string()).into()),
        }
    }

    /// The lab's own keys in a file.
    pub(super) fn keys(&self) -> Keys {
        let json = match self {
            Self::Networks(lab) => untyped(lab),
            Self::Occam(lab) => untyped(lab),
        };
        object(json).expect("a lab is written as an object")
    }
}

pub(super) fn parse(text: &str) -> Result<Value, Error> {
    if nesting(text) > MAX_NESTING {
        return Err(FileError::TooDeep.into());
    }
    let mut json = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    json.disable_recursion_limit();
    let value = Value::deserialize(&mut json).and_then(|value| json.end().map(|()| value));
    value.map_err(|error| {
        if error.is_eof() {
            FileError::CutShort { line: error.line() }.into()
        } else {
            FileError::NotJson(error.to_string()).into()
        }
    })
}

/// How deep brackets go. The parser's own limit is too low for a tree of depth 64.
fn nesting(text: &str) -> usize {
    let mut depth = 0usize;
    let mut deepest = 0;
    let mut quoted = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => quoted = !quoted,
            b'[' | b'{' if !quoted => depth += 1,
            b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn object(json: Value) -> Result<Keys, Error> {
    match json {
        Value::Object(keys) => Ok(keys),
        _ => Err(FileError::NotAnObject.into()),
    }
}

fn required(keys: &mut Keys, key: &'static str) -> Result<Value, Error> {
    keys.shift_remove(key).ok_or_else(|| {
        let found = keys.keys().take(KEYS_TO_NAME).cloned().collect();
        FileError::MissingKey { key, found }.into()
    })
}

fn optional<T: DeserializeOwned + Default>(keys: &mut Keys, key: &str) -> Result<T, Error> {
    keys.shift_remove(key)
        .map_or_else(|| Ok(T::default()), |value| typed(key, value))
}

/// Reads the value found under `key`, naming the path to any mistake.
fn typed<T: DeserializeOwned>(key: &str, value: Value) -> Result<T, Error> {
    serde_path_to_error::deserialize(&value).map_err(|error| {
        let path = format!("{key}.{}", error.path())
            .trim_matches('.')
            .to_owned();
        let cause = error.inner().to_string();
        FileError::WrongValue { path, cause }.into()
    })
}

fn untyped(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("documents have only strings as keys")
}

fn put<T: Serialize + Default + PartialEq>(keys: &mut Keys, key: &str, value: &T) {
    if *value != T::default() {
        keys.insert(key.into(), untyped(value));
    }
}
