//! How soon, how surely and how cheaply mending works.

use faultline::networks::plain::DiagnosisEvent;
use serde_json::{Value, json};

use crate::history::{Curve, History};
use crate::targets::{balanced, irregular, loan, paper, shuffled, with_shared_nodes};
use crate::{FIRST_SEED, lab, mending, moved, with_method};

const STARTS: [&str; 5] = [
    "miswired",
    "half pruned",
    "every other input pruned",
    "flat",
    "shuffled",
];

fn start(name: &str, target: &Value, seed: u64) -> Value {
    let prune_input = |pair: u32| json!({"prune": format!("L0.{}", 2 * pair)});
    match name {
        "intact" => json!({}),
        "miswired" => moved("L1.1", "L2.3"),
        "half pruned" => json!({"faults": [{"prune": "L3.1"}]}),
        "every other input pruned" => json!({"faults": Vec::from_iter((1..=8).map(prune_input))}),
        "an input dropped" => json!({"faults": [{"random": "drop"}]}),
        "flat" => json!({"flat": true}),
        "shuffled" => shuffled(target, seed),
        _ => panic!("no start is called {name}"),
    }
}

fn on_the_papers_tree(name: &str, noise: f64) -> Curve {
    let target = paper();
    let curve = Curve::of(40, |seed| {
        let variant = mending(&start(name, &target, seed));
        lab(
            &target,
            &with_method(&variant, json!({"noise": noise})),
            seed,
        )
    });
    curve.printed(&format!("{name}, noise {noise}"))
}

#[test]
fn it_learns_the_papers_tree_within_180_examples_from_any_start() {
    for name in STARTS {
        let curve = on_the_papers_tree(name, 0.0);
        assert!(curve.examples_to_learn() <= 180);
        assert!(curve.rightly_wired >= 0.95);
        // Its doubts are long over, so it is told only the class.
        assert!(curve.probes_after(1000) - curve.probes_after(500) < 510.0);
    }
}

#[test]
fn it_needs_no_more_than_400_if_a_twentieth_of_the_probes_are_wrong() {
    for name in STARTS.into_iter().chain(["intact"]) {
        let curve = on_the_papers_tree(name, 0.05);
        assert!(curve.examples_to_learn() <= 400);
        assert!(curve.rightly_wired >= 0.8);
        assert!(curve.probes_after(1000) < 4_000.0);
    }
}

#[test]
fn with_true_probes_it_leaves_a_true_hierarchy_alone_and_pays_nothing() {
    for seed in (FIRST_SEED..).take(8) {
        for target in [paper(), loan(), with_shared_nodes(), irregular(seed, 3)] {
            for diagnosis in ["paper", "every", "unsure"] {
                let [mending, fixed] = [true, false].map(|mend| {
                    let variant = json!({"method": {"diagnosis": diagnosis, "mend": mend}});
                    History::of(&lab(&target, &variant, seed))
                });
                assert!(mending.events == fixed.events, "{diagnosis} on {target}");
            }
        }
    }
}

#[test]
fn on_irregular_trees_it_ends_level_with_an_intact_learner_that_probes_every_node() {
    let target = |seed| irregular(seed, 3 + seed as u32 % 2);
    let every = json!({"method": {"diagnosis": "every"}});
    let intact = Curve::of(40, |seed| lab(&target(seed), &every, seed));
    let intact = intact.printed("irregular, intact, every node");
    for name in ["an input dropped", "flat", "shuffled"] {
        let curve = Curve::of(40, |seed| {
            let target = target(seed);
            lab(&target, &mending(&start(name, &target, seed)), seed)
        });
        let curve = curve.printed(&format!("irregular, {name}"));
        assert!(curve.last_error() <= intact.last_error() + 0.01);
    }
}

#[test]
fn it_builds_a_hierarchy_of_255_nodes() {
    let target = balanced("n", 7);
    let flat = mending(&json!({"flat": true}));
    let curve = Curve::of(2, |seed| lab(&target, &flat, seed)).printed("255 nodes, flat");
    assert_eq!(curve.rightly_wired, 1.0);
    assert!(curve.examples_to_learn() <= 400);
}

#[test]
fn it_lets_a_node_feed_several_concepts() {
    let target = with_shared_nodes();
    let cut =
        json!({"faults": [{"prune": "b", "from": "Side"}, {"prune": "Low", "from": "Right"}]});
    for variant in [cut, json!({"flat": true})] {
        let curve = Curve::of(20, |seed| lab(&target, &mending(&variant), seed));
        assert_eq!(curve.rightly_wired, 1.0);
    }
}

#[test]
fn it_works_with_each_diagnosis_and_learner() {
    let target = loan();
    for diagnosis in ["paper", "every", "unsure"] {
        for learner in ["nearest", "rote", "counting", "soft", "neural"] {
            let method = json!({"diagnosis": diagnosis, "learner": learner, "mend": true});
            let variant = with_method(&moved("Rent", "Stability"), method);
            let curve = Curve::of(2, |seed| lab(&target, &variant, seed));
            assert_eq!(curve.rightly_wired, 1.0, "{variant}");
            assert!(curve.last_error() < 0.03, "{variant}");
        }
    }
}

#[test]
fn it_gives_up_when_no_wiring_can_explain_the_probes() {
    let hopeless = mending(&json!({"flat": true, "method": {"noise": 0.75}}));
    let history = History::of(&lab(&paper(), &hopeless, FIRST_SEED));
    assert!(history.has(&DiagnosisEvent::GaveUp));
    assert_eq!(history.scores[99].probes, 10);
}
