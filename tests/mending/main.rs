//! Probing when unsure, and mending. With `--nocapture`, these print the figures that
//! `docs/results.md` gives.

mod figures;
mod history;
mod mends;
mod targets;
mod unsure;

use faultline::networks::Lab;
use faultline::scenario::{self, Scenario};
use serde_json::{Value, json};

/// The first of the seeds used here. The method's constants were chosen on seeds below it.
const FIRST_SEED: u64 = 1_000;

fn networks(scenario: &Scenario) -> Lab {
    let scenario::Lab::Networks(lab) = &scenario.lab else {
        panic!("not a networks lab")
    };
    (**lab).clone()
}

/// A lab of one variant and two decoys, with 1,000 examples in blocks of 10.
fn lab(target: &Value, variant: &Value, seed: u64) -> Lab {
    let mut variant = variant.clone();
    variant["name"] = json!("it");
    let json = json!({
        "format": 1, "lab": "networks", "seed": seed, "examples": 1000, "block": 10,
        "decoys": [{"name": "Hair", "values": 4}, {"name": "Shoes", "values": 3}],
        "target": target, "variants": [variant],
    });
    networks(&Scenario::from_json(&json.to_string()).unwrap())
}

/// A variant with these keys added to its method.
fn with_method(variant: &Value, keys: Value) -> Value {
    let mut variant = variant.clone();
    for (key, value) in keys.as_object().unwrap() {
        variant["method"][key] = value.clone();
    }
    variant
}

/// A variant that probes when unsure, and mends.
fn mending(variant: &Value) -> Value {
    with_method(variant, json!({"diagnosis": "unsure", "mend": true}))
}

fn moved(node: &str, to: &str) -> Value {
    json!({"faults": [{"move": node, "to": to}]})
}
