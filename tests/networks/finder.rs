use faultline::networks::plain::mending::ProofKind;
use faultline::networks::{Edit, Finder, Findings, Hierarchy, Target, VariantEdit};
use faultline::words::networks::{Examples, Mending};

use super::*;

const SEEDS: u64 = 50;

fn puzzle(faults: Value, noise: f64) -> Lab {
    let decoys = ["a", "b", "c"].map(|name| json!({"name": name, "values": 4}));
    paper(
        json!({"decoys": decoys, "variants": [{"name": "it", "faults": faults, "method": {"noise": noise}}]}),
    )
}

fn findings(lab: &Lab, examples: u32) -> Findings {
    let question = Study::Finder {
        variant: 0,
        examples,
    };
    study(lab, question).findings().unwrap().clone()
}

fn is_repaired(lab: &Lab, findings: &Findings) -> bool {
    let mut lab = lab.clone();
    let mut shown = 0;
    let repair = VariantEdit::Repair(findings.repaired.clone());
    lab.edit(Edit::Variant(repair), &mut shown).unwrap();
    let target = Target::new(&lab).unwrap();
    let repaired = Hierarchy::new(&target, &lab.variants[shown]).unwrap();
    repaired.learners(&target) == Hierarchy::intact(&target).learners(&target)
}

fn assert_proof_is_in_sample(lab: &Lab, findings: &Findings) {
    let Some(proof) = &findings.proof else { return };
    let sample = Finder::new(lab, 0, findings.examples).unwrap().sample;
    let rows = proof.same.iter().chain(&proof.differing);
    for compared in rows.chain([&proof.concept]) {
        let probed = |number: u32| sample.value(number as usize - 1, compared.node);
        assert_eq!(compared.values, proof.examples.map(probed));
    }
    assert!(proof.same.iter().all(|it| it.values[0] == it.values[1]));
    assert!(
        proof
            .differing
            .iter()
            .all(|it| it.values[0] != it.values[1])
    );
    let [first, second] = proof.concept.values;
    assert_eq!(first != second, proof.kind == ProofKind::Conflict);
}

/// In how many seeds the finder's repairs, if any, give exactly the true hierarchy.
fn successes(faults: Value, noise: f64) -> usize {
    let puzzle = puzzle(faults.clone(), noise);
    let succeeds = |&seed: &u64| {
        let lab = Lab {
            seed,
            ..puzzle.clone()
        };
        let findings = findings(&lab, 300);
        assert_proof_is_in_sample(&lab, &findings);
        is_repaired(&lab, &findings)
    };
    let count = (0..SEEDS).filter(succeeds).count();
    println!("{faults} with noise {noise}: right in {count} of {SEEDS} seeds");
    count
}

#[test]
fn it_repairs_any_one_fault() {
    for kind in ["move", "drop", "prune", "ablate"] {
        assert_eq!(successes(json!([{"random": kind}]), 0.0), 50);
        assert!(successes(json!([{"random": kind}]), 0.05) >= 43);
    }
}

#[test]
fn it_repairs_several_faults_at_once() {
    let faults = ["move", "move", "drop", "ablate"].map(|kind| json!({"random": kind}));
    assert!(successes(json!(faults), 0.0) >= 48);
    assert!(successes(json!(faults), 0.05) >= 40);
}

#[test]
fn it_leaves_intact_networks_alone() {
    assert_eq!(successes(json!([]), 0.0), 50);
    assert!(successes(json!([]), 0.05) >= 48);
}

#[test]
fn many_noisy_examples_do_not_make_it_bypass_a_concept() {
    let findings = findings(&puzzle(json!([]), 0.1), 10_000);
    assert_eq!(findings.mends, []);
    assert_eq!(findings.probes, 150_000);
}

#[test]
fn it_says_what_it_found() {
    let told = |faults: Value, examples: u32| {
        let lab = puzzle(faults, 0.0);
        let findings = findings(&lab, examples);
        let words = Mending {
            target: &Target::new(&lab).unwrap(),
            examples: Examples::of(&lab),
        };
        let mut parts = vec![words.verdict(&findings), words.basis(&findings)];
        parts.push(words.repair_button(&findings.mends));
        parts.extend(words.repairs(&findings.mends));
        parts.join(" ")
    };
    let pruned = json!({"prune": "L1.3"});
    let moved = json!({"move": "L0.1", "to": "L1.8"});
    for (faults, examples, expected) in [
        (json!([pruned]), 300, "With L1.3 under it, that falls to 0."),
        (json!([pruned]), 300, "Restore L1.3 under L2.2"),
        (json!([moved]), 300, "Move L0.1 under L1.1"),
        (json!([pruned, moved]), 300, "Make both repairs"),
        (json!([pruned, moved]), 300, "moves L0.1 from L1.8 to L1.1."),
        (
            json!([{"move": "a", "to": "L1.1"}]),
            300,
            "L1.1 does as well without a.",
        ),
        (json!([]), 300, "No fault found."),
        (json!([]), 2, "hardly been tested"),
    ] {
        let told = told(faults, examples);
        assert!(told.contains(expected), "expected {expected:?} in {told:?}");
    }
}
