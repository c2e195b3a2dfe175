//! Probing when unsure, without mending.

use serde_json::{Value, json};

use crate::history::{Curve, History};
use crate::targets::{irregular, loan, paper, with_shared_nodes};
use crate::{FIRST_SEED, lab, moved, with_method};

fn probing(diagnosis: &str, variant: &Value) -> Value {
    with_method(variant, json!({"diagnosis": diagnosis}))
}

#[test]
fn it_learns_the_papers_tree_within_120_examples_and_400_probes() {
    let target = paper();
    let unsure = probing("unsure", &json!({}));
    let curve = Curve::of(200, |seed| lab(&target, &unsure, seed)).printed("unsure");
    assert!(curve.examples_to_learn() <= 120);
    assert!(curve.probes_after(curve.examples_to_learn()) <= 400.0);
}

#[test]
fn under_a_true_wiring_it_makes_the_mistakes_of_a_learner_that_probes_every_node() {
    for target in [
        paper(),
        loan(),
        with_shared_nodes(),
        irregular(FIRST_SEED, 3),
    ] {
        let [unsure, every] = ["unsure", "every"]
            .map(|name| History::of(&lab(&target, &probing(name, &json!({})), FIRST_SEED)).scores);
        for (unsure, every) in unsure.iter().zip(&every) {
            assert_eq!(unsure.mistakes, every.mistakes);
            assert!(unsure.probes <= every.probes);
        }
        assert!(unsure[99].probes < every[99].probes / 3);
    }
}

#[test]
fn it_outvotes_wrong_probes() {
    let target = paper();
    let noisy = probing("unsure", &json!({"method": {"noise": 0.05}}));
    let curve = Curve::of(40, |seed| lab(&target, &noisy, seed)).printed("unsure, 5% wrong");
    assert!(curve.examples_to_learn() <= 200);
    assert!(curve.last_error() < 0.005);
    assert!(curve.probes_after(1000) < 2_500.0);
}

#[test]
fn under_a_faulty_wiring_it_does_no_worse_than_probing_every_node() {
    let target = paper();
    let [unsure, every] = ["unsure", "every"].map(|name| {
        let variant = probing(name, &moved("L1.1", "L2.3"));
        Curve::of(20, |seed| lab(&target, &variant, seed)).printed(&format!("{name}, miswired"))
    });
    assert!(unsure.last_error() <= every.last_error());
    assert!(unsure.probes_after(1000) < every.probes_after(1000) / 3.0);
}
