//! What must hold of any target, any faults and any seed.

use std::collections::HashMap;

use faultline::curves::run_trial;
use faultline::networks::plain::DiagnosisEvent;
use faultline::networks::{
    Edit, Engine, Fault, Hierarchy, Id, Place, Recording, Target, TargetEdit, Values, Variant,
    outline,
};
use proptest::prelude::*;

use super::random_labs::*;
use super::watching::find;
use super::*;

fn floor(lab: &Lab) -> f64 {
    let first_trial = Lab {
        trials: 1,
        ..lab.clone()
    };
    floor_of(&first_trial, &lab.variants[0].name)
}

/// The target, with the first trial's random tables written down.
fn written_target(lab: &Lab) -> Target {
    let mut written = lab.clone();
    for concept in lab
        .target
        .subtree()
        .filter(|node| !node.children.is_empty())
    {
        let edit = Edit::Target(TargetEdit::WriteTable(concept.name.clone()));
        written.edit(edit, &mut 0).unwrap();
    }
    Target::new(&written).unwrap()
}

/// The floor of the first variant's first trial, from every combination of the inputs.
fn enumerated_floor(lab: &Lab) -> f64 {
    let target = written_target(lab);
    let (inputs, concepts): (Vec<Id>, Vec<Id>) =
        target.ids().partition(|&id| target[id].is_input());
    let seen = Hierarchy::new(&target, &lab.variants[0])
        .unwrap()
        .inputs(&target);
    let mut classes_by_view: HashMap<Vec<u8>, [u32; 64]> = HashMap::new();
    let mut values = vec![0; target.ids().len()];
    for combination in target.combinations(&inputs) {
        for (&input, value) in inputs.iter().zip(combination) {
            values[input] = value;
        }
        for &concept in &concepts {
            let with_child = |cell, &child: &Id| {
                cell * target[child].values.count() + usize::from(values[child])
            };
            let cell = target[concept].children.iter().fold(0, with_child);
            values[concept] = target[concept].table.as_ref().unwrap()[cell];
        }
        let view = seen.iter().map(|&input| values[input]).collect();
        classes_by_view.entry(view).or_insert([0; 64])[usize::from(values[target.root()])] += 1;
    }
    let best_answers = classes_by_view
        .values()
        .map(|counts| counts.iter().max().unwrap());
    1.0 - f64::from(best_answers.sum::<u32>()) / target.cells(&inputs)
}

#[test]
fn a_sampled_floor_is_close_to_the_enumerated_one() {
    // Each root has more cells than are enumerated.
    for seed in 0..4 {
        let target = outline::balanced("8-1", &Values::Counted(4)).unwrap();
        let mut lab = Lab {
            seed,
            target,
            ..Lab::default()
        };
        lab.variants[0].faults.push(Fault::Prune("L0.3".into()));
        assert_near(floor(&lab), enumerated_floor(&lab), 0.01);
    }
}

/// Faults that ablate every concept but the root, in a random order.
fn ablations(target: &Target, seed: u64) -> Vec<Fault> {
    let concepts = target
        .ids()
        .filter(|&id| id != target.root() && !target[id].is_input());
    let mut faults: Vec<Fault> = concepts
        .map(|id| Fault::Ablate(target[id].name.clone()))
        .collect();
    stream(seed).shuffle(&mut faults);
    faults
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn the_floor_is_that_of_brute_force(seed: u64, faults in 0..6u32, wires in 0..12u32) {
        let random = &mut stream(seed);
        let mut lab = random_graph(random, shape(11, 3, 3), wires);
        damage(&mut lab, random, faults);
        assert_near(floor(&lab), enumerated_floor(&lab), 1e-6);
    }

    #[test]
    fn the_floor_of_a_graph_that_has_lost_inputs_is_that_of_brute_force(seed: u64) {
        let random = &mut stream(seed);
        let mut lab = random_graph(random, shape(16, 3, 2), 20);
        let inputs = lab.target.subtree().filter(|node| node.children.is_empty());
        let lost = inputs.filter(|_| random.chance(0.4));
        lab.variants[0].faults = lost.map(|input| Fault::Prune(input.name.clone())).collect();
        assert_near(floor(&lab), enumerated_floor(&lab), 1e-6);
    }

    #[test]
    fn with_no_input_lost_mistakes_never_exceed_cells(seed: u64, ablated in 0..3usize, wires in 0..6u32) {
        let mut lab = random_graph(&mut stream(seed), shape(10, 3, 3), wires);
        let target = Target::new(&lab).unwrap();
        lab.variants[0].faults = ablations(&target, seed).into_iter().take(ablated).collect();
        let concepts = Hierarchy::new(&target, &lab.variants[0]).unwrap().learners(&target);
        let cells: f64 = concepts.iter().map(|concept| target.cells(&concept.children)).sum();
        // There must be far more examples than cells, or the bound would hold for any learner.
        lab.examples = 20 * cells as u32;
        lab.block = lab.examples;
        prop_assert!(f64::from(scores(&lab, Engine::Fastest)[0].mistakes) <= cells);
    }

    #[test]
    fn only_a_wrong_node_with_right_children_is_updated(seed: u64, faults in 0..5u32, wires in 0..20u32) {
        let random = &mut stream(seed);
        let mut lab = random_graph(random, shape(25, 3, 4), wires);
        damage(&mut lab, random, faults);
        let target = Target::new(&lab).unwrap();
        let root = target.root();
        let hierarchy = Hierarchy::new(&target, &lab.variants[0]).unwrap();
        let mut recording = Recording::new(&lab, 0).unwrap();
        for example in (1..=lab.examples).step_by(37) {
            let step = find(&mut recording, Place::Example(example)).unwrap();
            let is_right = |id: Id| Some(step.answers[id]) == step.example.truth[id];
            if step.is_right() {
                prop_assert_eq!(&step.events, &[DiagnosisEvent::Probed { node: root, right: true }]);
            } else {
                prop_assert!(!step.events.iter().all(DiagnosisEvent::is_probe), "a mistake teaches something");
            }
            for (place, event) in step.events.iter().enumerate() {
                prop_assert!(!step.events[..place].contains(event), "a node is probed at most once");
                if let DiagnosisEvent::Updated { node, .. } = *event {
                    prop_assert!(!is_right(node) && hierarchy.children(node).into_iter().all(is_right));
                }
            }
        }
    }

    #[test]
    fn ablating_every_concept_gives_the_flat_shape(seed: u64, wires in 0..20u32) {
        let lab = Lab { decoys: Vec::new(), ..random_graph(&mut stream(seed), shape(40, 4, 4), wires) };
        let target = Target::new(&lab).unwrap();
        let concepts = |variant| Hierarchy::new(&target, &variant).unwrap().learners(&target);
        let ablated = Variant { faults: ablations(&target, seed), ..Variant::default() };
        let flat = Variant { flat: true, ..Variant::default() };
        prop_assert_eq!(concepts(ablated), concepts(flat));
    }

    #[test]
    fn blocks_names_and_other_variants_change_no_count(seed: u64, block in 1..700u32, wires in 0..10u32) {
        let random = &mut stream(seed);
        let mut lab = random_graph(random, shape(20, 3, 4), wires);
        damage(&mut lab, random, 2);
        let mistakes = |scores: &[_]| faultline::curves::Score::mistakes_in(scores);
        let alone: Vec<i64> = scores(&lab, Engine::Fastest).chunks(block as usize).map(mistakes).collect();

        lab.block = block;
        lab.variants.insert(0, Variant { flat: true, ..Variant::named("another") });
        let rename = TargetEdit::Rename { node: "n.0".into(), name: "renamed".into() };
        lab.edit(Edit::Target(rename), &mut 0).unwrap();
        let both = run_trial(lab.experiment().unwrap().trial(0, &[0, 1])).unwrap();
        let beside_another: Vec<i64> = both[alone.len()..].chunks(1).map(mistakes).collect();
        prop_assert_eq!(beside_another, alone);
    }

    #[test]
    fn an_outline_round_trips(seed: u64, names in prop::collection::btree_set("[-*a-c0-9:,\" é\n]{0,5}[a-c1]", 2..6)) {
        let mut target = random_graph(&mut stream(seed), shape(20, 3, 5), 5).target;
        let mut names = names.into_iter();
        target.name = names.next().unwrap();
        target.values = Values::Named(names.collect());
        prop_assert_eq!(outline::parse(&outline::print(&target)), Ok(target));
    }
}
