//! Seeded labs of every shape, for the property tests.

use faultline::curves::{Key, Score, Stream, run_trial};
use faultline::networks::{
    DiagnosisKind, Distance, Engine, Fault, Hierarchy, Lab, LearnerKind, Method, Node, Target,
    Values,
};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn stream(seed: u64) -> Stream {
    Key::trial(seed, 0).stream()
}

pub fn pick<T: Clone>(random: &mut Stream, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize].clone()
}

/// Roughly how many nodes a target has, and the most children and values of any.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub nodes: u32,
    pub fan_in: u32,
    pub values: u32,
}

pub const fn shape(nodes: u32, fan_in: u32, values: u32) -> Shape {
    Shape {
        nodes,
        fan_in,
        values,
    }
}

/// An irregular target, with one variant and one example in each block.
pub fn random_lab(random: &mut Stream, shape: Shape) -> Lab {
    Lab {
        target: random_tree(random, "n", shape),
        examples: 1 + random.below(600),
        decoys: vec![Node::new("decoy", Values::Counted(3)); random.below(2) as usize],
        seed: random.bits() >> 11,
        block: 1,
        ..Lab::default()
    }
}

/// A lab like those, in which up to `wires` more wires make some nodes feed several concepts.
pub fn random_graph(random: &mut Stream, shape: Shape, wires: u32) -> Lab {
    let mut lab = random_lab(random, shape);
    let names: Vec<String> = lab.target.subtree().map(|node| node.name.clone()).collect();
    for _ in 0..wires {
        let mut wired = lab.clone();
        let children = &mut wired
            .target
            .find_mut(&pick(random, &names))
            .unwrap()
            .children;
        let place = random.below(children.len() as u32 + 1) as usize;
        children.insert(place, Node::same(pick(random, &names)));
        if Target::new(&wired).is_ok() {
            lab = wired;
        }
    }
    lab
}

fn random_tree(random: &mut Stream, name: &str, shape: Shape) -> Node {
    let values = 1 + random.below(shape.values).max(random.below(shape.values));
    let mut node = Node::new(name, Values::Counted(values as usize));
    let children = (1 + random.below(shape.fan_in)).min(shape.nodes - 1);
    for place in 0..children {
        let nodes = if random.chance(0.2) {
            1
        } else {
            (shape.nodes - 1) / children
        };
        node.children.push(random_tree(
            random,
            &format!("{name}.{place}"),
            Shape { nodes, ..shape },
        ));
    }
    node
}

/// Every learner, with every distance and diagnosis, and a `k` on each side of every threshold.
pub fn every_method() -> Vec<Method> {
    let paper = Method::default();
    let mut learners = vec![
        Method {
            learner: LearnerKind::Rote,
            ..paper
        },
        Method {
            learner: LearnerKind::Counting,
            ..paper
        },
    ];
    for k in [1, 2, 3, 5, 16, 17, 200] {
        for distance in [Distance::Hamming, Distance::Ordinal] {
            learners.push(Method {
                k,
                distance,
                ..paper
            });
        }
    }
    let mut methods = Vec::new();
    for learner in learners {
        for diagnosis in [DiagnosisKind::Paper, DiagnosisKind::Every] {
            methods.extend([0.0, 0.1].map(|noise| Method {
                diagnosis,
                noise,
                ..learner
            }));
        }
    }
    methods
}

/// Tries some random faults on the first variant, and keeps those that can be made.
pub fn damage(lab: &mut Lab, random: &mut Stream, attempts: u32) {
    let target = Target::new(lab).unwrap();
    let names: Vec<String> = target.ids().map(|id| target[id].name.clone()).collect();
    let variant = &mut lab.variants[0];
    for _ in 0..attempts {
        let node = pick(random, &names);
        let to = pick(random, &names);
        let above = target[target.id(&node).unwrap()].parents.last();
        let from = above.map_or(to.clone(), |&parent| target[parent].name.clone());
        let faults = [
            Fault::Cut {
                node: node.clone(),
                from: from.clone(),
            },
            Fault::MoveWire {
                node: node.clone(),
                from,
                to: to.clone(),
            },
            Fault::Share {
                node: node.clone(),
                to: to.clone(),
            },
            Fault::Ablate(node.clone()),
            Fault::Prune(node.clone()),
            Fault::Move { node, to },
        ];
        variant.faults.push(pick(random, &faults));
        if Hierarchy::new(&target, variant).is_err() {
            variant.faults.pop();
        }
    }
}

/// The first variant's scores in the first trial.
pub fn scores(lab: &Lab, engine: Engine) -> Vec<Score> {
    run_trial(lab.experiment_on(engine).unwrap().trial(0, &[0])).unwrap()
}
