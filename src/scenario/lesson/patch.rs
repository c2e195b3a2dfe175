//! The differences between two versions of a lab's keys, as a step's `set` holds them.
//!
//! A patch has only the keys that change, at any depth, and `null` for one that goes. A list whose
//! items have names, such as the rules, is patched as if those names were its keys.

use serde_json::{Map, Value};

pub type Keys = Map<String, Value>;

pub fn apply(patch: &Keys, to: &mut Keys) {
    for (key, change) in patch {
        if change.is_null() {
            to.shift_remove(key);
        } else {
            apply_to_value(change, to.entry(key).or_insert(Value::Null));
        }
    }
}

fn apply_to_value(change: &Value, to: &mut Value) {
    match (change, to) {
        (Value::Object(patch), Value::Object(keys)) => apply(patch, keys),
        (Value::Object(patch), Value::Array(items)) => apply_to_list(patch, items),
        (change, to) => *to = change.clone(),
    }
}

fn apply_to_list(patch: &Keys, items: &mut Vec<Value>) {
    for (name, change) in patch {
        match items.iter().position(|item| item["name"] == *name) {
            Some(place) if change.is_null() => _ = items.remove(place),
            Some(place) => apply_to_value(change, &mut items[place]),
            None if change.is_null() => {}
            None => items.push(change.clone()),
        }
    }
}

/// The patch that makes `after` of `before`.
pub fn between(before: &Keys, after: &Keys) -> Keys {
    let mut patch = Keys::new();
    for (key, new) in after {
        match before.get(key) {
            Some(old) if old == new => {}
            Some(old) => _ = patch.insert(key.clone(), change_between(old, new)),
            None => _ = patch.insert(key.clone(), new.clone()),
        }
    }
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        patch.insert(key.clone(), Value::Null);
    }
    patch
}

fn change_between(old: &Value, new: &Value) -> Value {
    let (Some(before), Some(after)) = (keys_of(old), keys_of(new)) else {
        return new.clone();
    };
    let change = between(&before, &after).into();
    let mut patched = old.clone();
    apply_to_value(&change, &mut patched);
    // A patch can't put a list in another order.
    if patched == *new { change } else { new.clone() }
}

fn keys_of(value: &Value) -> Option<Keys> {
    let by_name = |item: &Value| Some((item["name"].as_str()?.to_owned(), item.clone()));
    match value {
        Value::Object(keys) => Some(keys.clone()),
        Value::Array(items) => items.iter().map(by_name).collect(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn patch_for(before: Value, after: Value) -> Value {
        let mut keys = keys_of(&before).unwrap();
        let patch = between(&keys, &keys_of(&after).unwrap());
        apply(&patch, &mut keys);
        assert_eq!(Value::from(keys), after);
        patch.into()
    }

    #[test]
    fn a_patch_holds_only_what_changes() {
        let before = json!({"seed": 1, "support": 2, "rules": [
            {"name": "a", "if": ["X"], "then": "Z"}, {"name": "b"}, {"name": "c"}]});
        let after = json!({"seed": 1, "rules": [
            {"name": "a", "if": ["Y"], "then": "Z"}, {"name": "c"}, {"name": "d"}]});
        assert_eq!(
            patch_for(before, after),
            json!({"support": null, "rules": {"a": {"if": ["Y"]}, "b": null, "d": {"name": "d"}}})
        );
    }

    #[test]
    fn a_list_in_another_order_is_given_whole() {
        let after = json!({"rules": [{"name": "b"}, {"name": "a"}]});
        let before = json!({"rules": [{"name": "a"}, {"name": "b"}]});
        assert_eq!(patch_for(before, after.clone()), after);
    }
}
