//! True hierarchies to learn, and wrong ones to start from.

use faultline::curves::{Key, Stream};
use serde_json::{Value, json};

fn target_in(path: &str) -> Value {
    let text = std::fs::read_to_string(path).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["target"].take()
}

pub fn paper() -> Value {
    target_in("tests/scenarios/paper.json")
}

pub fn loan() -> Value {
    target_in("static/examples/loan.json")
}

/// A target in which both an input and a concept feed two concepts.
pub fn with_shared_nodes() -> Value {
    let input = |name: &str| json!({"name": name, "values": 4});
    let concept =
        |name: &str, children: [Value; 2]| json!({"name": name, "values": 4, "children": children});
    let low = concept("Low", [input("a"), input("b")]);
    let side = concept("Side", [json!({"same": "b"}), input("c")]);
    let left = concept("Left", [low, side]);
    let right = concept("Right", [json!({"same": "Low"}), input("d")]);
    concept("Class", [left, right])
}

/// A tree with up to this many levels of concepts, a fan-in of 2 or 3, and 2 to 6 values at each node.
pub fn irregular(seed: u64, levels: u32) -> Value {
    irregular_below(&mut Key::trial(seed, 1).stream(), "n", levels)
}

fn irregular_below(random: &mut Stream, name: &str, levels: u32) -> Value {
    let mut node = json!({"name": name, "values": 2 + random.below(5)});
    if levels > 0 {
        let fan_in = 2 + random.below(2);
        let child = |place| {
            let levels = if random.chance(0.2) { 0 } else { levels - 1 };
            irregular_below(random, &format!("{name}.{place}"), levels)
        };
        node["children"] = (0..fan_in).map(child).collect();
    }
    node
}

/// A tree in which every concept has two children, and every node four values.
pub fn balanced(name: &str, levels: u32) -> Value {
    let mut node = json!({"name": name, "values": 4});
    if levels > 0 {
        let child = |place| balanced(&format!("{name}.{place}"), levels - 1);
        node["children"] = (0..2).map(child).collect();
    }
    node
}

/// A variant with the target's shape, in which the concepts' names are shuffled, and the inputs' too.
pub fn shuffled(target: &Value, seed: u64) -> Value {
    let mut names = Names::default();
    names.gather(target);
    let mut random = Key::trial(seed, 2).stream();
    random.shuffle(&mut names.inputs);
    random.shuffle(&mut names.concepts);
    json!({"hierarchy": names.deal(target, target["name"].clone())})
}

#[derive(Default)]
struct Names {
    inputs: Vec<Value>,
    concepts: Vec<Value>,
}

impl Names {
    fn like(&mut self, node: &Value) -> &mut Vec<Value> {
        match children(node) {
            [] => &mut self.inputs,
            _ => &mut self.concepts,
        }
    }

    fn gather(&mut self, node: &Value) {
        for child in children(node) {
            self.like(child).push(child["name"].clone());
            self.gather(child);
        }
    }

    fn deal(&mut self, node: &Value, name: Value) -> Value {
        let mut drawn = Vec::new();
        for child in children(node) {
            let name = self.like(child).pop().unwrap();
            drawn.push(self.deal(child, name));
        }
        json!({"name": name, "children": drawn})
    }
}

fn children(node: &Value) -> &[Value] {
    node["children"].as_array().map_or(&[], Vec::as_slice)
}
