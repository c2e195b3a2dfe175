use faultline::networks::{
    Edit, Fault, Finder, Finding, Hierarchy, Id, Repair, Target, VariantEdit,
};

use super::*;

const SEEDS: u64 = 400;

fn puzzle(faults: Value, noise: f64) -> Lab {
    let decoys = ["a", "b", "c"].map(|name| json!({"name": name, "values": 4}));
    paper(
        json!({"decoys": decoys, "variants": [{"name": "it", "faults": faults, "method": {"noise": noise}}]}),
    )
}

fn first_finding(lab: &Lab) -> (Finder, Finding) {
    let question = Study::Finder {
        variant: 0,
        examples: 300,
    };
    let finding = study(lab, question).findings()[0].clone();
    (Finder::new(lab, 0, 300).unwrap(), finding)
}

/// In how many seeds the finder's first repair is the right one, or none where none is needed.
fn successes(faults: Value, noise: f64) -> usize {
    let puzzle = puzzle(faults.clone(), noise);
    let succeeds = |&seed: &u64| {
        let lab = Lab {
            seed,
            ..puzzle.clone()
        };
        let target = Target::new(&lab).unwrap();
        let hierarchy = Hierarchy::new(&target, &lab.variants[0]).unwrap();
        let astray = target
            .ids()
            .find(|&id| hierarchy.parents(id) != target[id].parents);
        let (finder, finding) = first_finding(&lab);
        if let Some(Repair { node: other, .. }) = finding.repair {
            let [a, b] = finder.proof(&finding).unwrap();
            let agree = |&id: &Id| finder.sample.value(a, id) == finder.sample.value(b, id);
            assert!(finding.children.iter().all(agree) && !agree(&finding.node) && !agree(&other));
        }
        finding
            .repair
            .map(|repair| (repair.node, Some(finding.node)))
            == astray.map(|id| (id, target[id].parents.first().copied()))
    };
    let count = (0..SEEDS).filter(succeeds).count();
    println!("{faults} with noise {noise}: right in {count} of {SEEDS} seeds");
    count
}

#[test]
fn it_names_the_node_and_the_repair() {
    for kind in ["move", "drop"] {
        for noise in [0.0, 0.05] {
            assert!(successes(json!([{"random": kind}]), noise) >= 380);
        }
    }
}

#[test]
fn it_leaves_intact_networks_alone() {
    assert_eq!(successes(json!([]), 0.0), 400);
    assert!(successes(json!([]), 0.05) >= 380);
}

#[test]
fn its_repairs_rebuild_a_pruned_subtree_one_at_a_time() {
    let (mut lab, mut repairs) = (puzzle(json!([{"prune": "L1.3"}]), 0.0), 0);
    let target = Target::new(&lab).unwrap();
    while let (
        _,
        Finding {
            node,
            repair: Some(Repair { node: other, .. }),
            ..
        },
    ) = first_finding(&lab)
    {
        let repair = Fault::Move {
            node: target[other].name.clone(),
            to: target[node].name.clone(),
        };
        lab.edit(Edit::Variant(VariantEdit::Repair(repair)), &mut 0)
            .unwrap();
        lab.variants.remove(0);
        repairs += 1;
    }
    assert_eq!(repairs, 3);
    assert!(last_error(&run(&lab), &lab.variants[0].name) < 0.01);
}
