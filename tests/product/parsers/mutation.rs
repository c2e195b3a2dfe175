//! Small random changes to a parser's inputs. JSON stays JSON, so that it reaches the later checks.

use std::collections::BTreeMap;

use faultline::curves::Stream;
use serde_json::{Value, json};

use super::{Check, Parser};

const PIECES: [&str; 28] = [
    "(", ")", "[", "]", "{", "?", "?X", "=", "@", ":", ",", ";", "\"", "\\", "\n", "\t", " ", "-",
    "!", "~", "<", "é", "🙂", "1e999", "0", "%", "#", "Z",
];

pub struct Mutator {
    pub seeds: Vec<Vec<u8>>,
    pub words: Vec<String>,
    is_for_json: bool,
    /// Each key in the seeds, with the values that it has there.
    values: BTreeMap<String, Vec<Value>>,
}

pub fn pick<'a, T>(random: &mut Stream, items: &'a [T]) -> &'a T {
    &items[below(random, items.len())]
}

fn below(random: &mut Stream, count: usize) -> usize {
    random.below(count as u32) as usize
}

impl Mutator {
    pub fn new(parser: &Parser) -> Self {
        let seeds = (parser.seeds)();
        let mut values = BTreeMap::<String, Vec<Value>>::new();
        for seed in seeds.iter().flat_map(|it| serde_json::from_slice(it)) {
            for place in pointers(&seed) {
                let known = values.entry(last_key(&place).into()).or_default();
                let value = seed.pointer(&place).filter(|it| !known.contains(it));
                known.extend(value.cloned());
            }
        }
        Self {
            seeds,
            words: parser.words(),
            is_for_json: matches!(parser.check, Check::Json(_)),
            values,
        }
    }

    pub fn mutated(&self, random: &mut Stream, input: &[u8]) -> Vec<u8> {
        self.mutated_json(random, input)
            .unwrap_or_else(|| self.mangled(random, input))
    }

    /// The input with one or two of its values changed, if it is meant to be JSON and is.
    pub fn mutated_json(&self, random: &mut Stream, input: &[u8]) -> Option<Vec<u8>> {
        if !self.is_for_json {
            return None;
        }
        let mut json: Value = serde_json::from_slice(input).ok()?;
        for _ in 0..=random.below(2) {
            let places = pointers(&json);
            let place = pick(random, &places);
            let other = json.pointer(pick(random, &places).as_str())?.clone();
            let value = json.pointer_mut(place)?;
            match (random.below(8), self.values.get(last_key(place))) {
                (0, _) => *value = other,
                (1, _) => *value = self.odd_value(random),
                (2 | 3, Some(known)) => *value = pick(random, known).clone(),
                _ => self.change(random, value),
            }
        }
        Some(json.to_string().into())
    }

    /// Makes a change that keeps the value's type.
    fn change(&self, random: &mut Stream, value: &mut Value) {
        match value {
            Value::Null => *value = self.odd_value(random),
            Value::Bool(is_set) => *is_set = !*is_set,
            Value::Number(_) => *value = random.below(10).into(),
            Value::String(text) if random.chance(0.3) => text.clone_from(pick(random, &self.words)),
            Value::String(text) => {
                *text = String::from_utf8_lossy(&self.mangled(random, text.as_bytes())).into();
            }
            Value::Array(items) if items.is_empty() => items.push(self.odd_value(random)),
            Value::Array(items) => match random.below(3) {
                0 => drop(items.remove(below(random, items.len()))),
                1 => items.push(pick(random, items).clone()),
                _ => random.shuffle(items),
            },
            Value::Object(keys) if !keys.is_empty() && random.chance(0.4) => {
                let gone = keys.keys().nth(below(random, keys.len())).unwrap().clone();
                keys.shift_remove(&gone);
            }
            Value::Object(keys) => {
                let key = pick(random, &self.words);
                let added = match self.values.get(key) {
                    Some(known) => pick(random, known).clone(),
                    None => self.odd_value(random),
                };
                keys.insert(key.clone(), added);
            }
        }
    }

    fn odd_value(&self, random: &mut Stream) -> Value {
        let word = pick(random, &self.words);
        let numbers = json!([0, 1, 2, 65, 255, u32::MAX, u64::MAX, -1, 0.5, 1e308]);
        let others = json!(["", word, [], [word], {}, null, true]);
        let kind = if random.chance(0.5) { numbers } else { others };
        pick(random, kind.as_array().unwrap()).clone()
    }

    /// The bytes with a few stretches cut, repeated or replaced.
    fn mangled(&self, random: &mut Stream, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..=random.below(3) {
            let start = below(random, bytes.len() + 1);
            let end = bytes.len().min(start + below(random, 6));
            let with = match random.below(4) {
                0 => Vec::new(),
                1 => bytes[start..end].repeat(1 + below(random, 40)),
                2 => pick(random, &self.words).clone().into(),
                _ => pick(random, &PIECES).as_bytes().into(),
            };
            bytes.splice(start..end, with);
        }
        bytes
    }
}

/// The JSON pointer to this value, and those to all the values inside it.
fn pointers(json: &Value) -> Vec<String> {
    let mut found = Vec::new();
    add_pointers(json, String::new(), &mut found);
    found
}

fn add_pointers(json: &Value, at: String, found: &mut Vec<String>) {
    for (key, value) in json.as_object().into_iter().flatten() {
        let key = key.replace('~', "~0").replace('/', "~1");
        add_pointers(value, format!("{at}/{key}"), found);
    }
    for (place, value) in json.as_array().into_iter().flatten().enumerate() {
        add_pointers(value, format!("{at}/{place}"), found);
    }
    found.push(at);
}

fn last_key(pointer: &str) -> &str {
    pointer.rsplit('/').next().unwrap_or_default()
}
