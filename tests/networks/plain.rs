//! The plain engine: the paper's tables by hand, and a learner and a diagnosis from outside it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use faultline::curves::{Key, Score};
use faultline::networks::plain::{
    BadWiring, Diagnosis, DiagnosisEvent, Example, Learner, Network, PapersDiagnosis,
    ProbeEveryNode, Spaces, Trainee,
};
use faultline::networks::{Engine, Hierarchy, Id, Method, Target, Values, outline};

use super::random_labs::scores;
use super::*;

fn trial() -> Key {
    Key::trial(1, 0)
}

fn trainee(lab: &Lab) -> Trainee {
    let target = Target::new(lab).unwrap();
    let hierarchy = Hierarchy::new(&target, &lab.variants[0]).unwrap();
    Trainee::new(&target, &hierarchy, Method::default(), trial())
}

fn with_learner<L: Learner + 'static>(lab: &Lab, new: fn(Spaces) -> L) -> Network {
    let target = Target::new(lab).unwrap();
    Network::new(
        &target,
        &Hierarchy::intact(&target),
        trial(),
        move |spaces| Box::new(new(spaces)),
    )
}

/// Answers with the last label that it was given, whatever the input, and with 0 before any.
#[derive(Clone)]
struct Parrot(u8);

impl Learner for Parrot {
    fn infer(&self, _: &[u8]) -> u8 {
        self.0
    }

    fn update(&mut self, _: &[u8], output: u8) {
        self.0 = output;
    }
}

/// The nodes of [`small_lab`] are numbered a, b, left, c, right, root.
const LEFT: Id = Id::new(2);
const RIGHT: Id = Id::new(4);
const ROOT: Id = Id::new(5);

fn small_lab() -> Lab {
    let target = outline::parse("root\n left\n  a\n  b\n right\n  c").unwrap();
    Lab {
        target,
        ..Lab::default()
    }
}

#[test]
fn blame_descends_to_the_lowest_wrong_nodes_as_in_table_2() {
    let network = with_learner(&small_lab(), |_| Parrot(0));
    let mut trainee = Trainee {
        network,
        diagnosis: Box::new(PapersDiagnosis),
    };
    let mut score = Score::default();
    let mut train = |truth: [u8; 6]| trainee.train(&Example::fully_probed(&truth), &mut score);
    let probed = |node, right| DiagnosisEvent::Probed { node, right };
    let updated = |node, input: &[u8], output| DiagnosisEvent::Updated {
        node,
        input: input.to_vec(),
        output,
    };

    // A right answer hides a wrong child.
    assert_eq!(train([1, 2, 3, 1, 0, 0]), [probed(ROOT, true)]);
    // The root is wrong, but so is a child, which takes the blame.
    assert_eq!(
        train([1, 2, 3, 1, 0, 2]),
        [
            probed(ROOT, false),
            probed(LEFT, false),
            updated(LEFT, &[1, 2], 3),
            probed(RIGHT, true)
        ]
    );
    // Now its children are right, so the root learns.
    assert_eq!(
        train([1, 2, 3, 1, 0, 2]),
        [
            probed(ROOT, false),
            probed(LEFT, true),
            probed(RIGHT, true),
            updated(ROOT, &[3, 0], 2)
        ]
    );
    assert_eq!(
        score,
        Score {
            mistakes: 2,
            unanswered: 0,
            probes: 7
        }
    );
}

/// A learner that the product lacks. It takes its concept to copy one of its children, and keeps
/// count of how often each has agreed with it.
#[derive(Clone)]
struct Copycat {
    agreements: Vec<u32>,
}

impl Learner for Copycat {
    fn infer(&self, input: &[u8]) -> u8 {
        let best = (0..input.len()).max_by_key(|&child| self.agreements[child]);
        best.map_or(0, |child| input[child])
    }

    fn update(&mut self, input: &[u8], output: u8) {
        for (agreements, &value) in self.agreements.iter_mut().zip(input) {
            *agreements += u32::from(value == output);
        }
    }
}

#[test]
fn a_new_learner_needs_only_definition_1() {
    let target = outline::balanced("4-2-1", &Values::Counted(8)).unwrap();
    let mut lab = Lab {
        target,
        examples: 200,
        ..Lab::default()
    };
    for concept in ["L1.1", "L1.2", "L2.1"] {
        let copy_of_first_child = (0..64).map(|cell| cell / 8).collect();
        lab.target.find_mut(concept).unwrap().table = Some(copy_of_first_child);
    }
    let network = with_learner(&lab, |spaces| Copycat {
        agreements: vec![0; spaces.inputs.len()],
    });
    let copycats = Trainee {
        network,
        diagnosis: Box::new(PapersDiagnosis),
    };
    let theirs = Score::mistakes_in(&lab.train(copycats, trial(), 0.0).unwrap());

    let papers = lab.train(trainee(&lab), trial(), 0.0).unwrap();
    assert_eq!(papers, scores(&lab, Engine::Fastest));
    assert!((1..=5).contains(&theirs), "{theirs}");
    assert!(Score::mistakes_in(&papers) > 20);
}

/// A diagnosis that the product lacks. It probes everything and keeps the results. When a concept's
/// children no longer determine it, it looks for one more child that would.
#[derive(Default, Clone)]
struct Mender {
    examples: Vec<Vec<u8>>,
    /// The rewirings made, for the test to read.
    mends: Rc<RefCell<BTreeSet<(Id, Id)>>>,
}

impl Mender {
    /// Enough examples that no child will seem to help by chance.
    const PATIENCE: usize = 200;

    fn determines(&self, children: &[Id], concept: Id) -> bool {
        let mut table = HashMap::new();
        self.examples.iter().all(|values| {
            let cell: Vec<u8> = children.iter().map(|&child| values[child]).collect();
            *table.entry(cell).or_insert(values[concept]) == values[concept]
        })
    }

    fn mend(&self, network: &mut Network, concept: Id) {
        for other in network.ids() {
            let children = [&network[concept].children[..], &[other]].concat();
            if self.determines(&children, concept) && network.rewire(concept, children).is_ok() {
                self.mends.borrow_mut().insert((concept, other));
                return;
            }
        }
    }
}

impl Diagnosis for Mender {
    fn learn(&mut self, network: &mut Network) {
        self.examples
            .push(network.ids().flat_map(|id| network.probe(id)).collect());
        if self.examples.len() == Self::PATIENCE {
            for concept in network.concepts() {
                if !self.determines(&network[concept].children, concept) {
                    self.mend(network, concept);
                }
            }
        }
        ProbeEveryNode.learn(network);
    }
}

#[test]
fn a_diagnosis_can_rewire_its_network_in_the_middle_of_a_trial() {
    let lab = paper_with(json!([{"move": "L1.1", "to": "L2.3"}, {"prune": "L0.16"}]));
    let mender = Mender::default();
    let mends = mender.mends.clone();
    let mending = Trainee {
        diagnosis: Box::new(mender),
        ..trainee(&lab)
    };
    let mended = lab.train(mending, trial(), 0.0).unwrap();
    let unmended = lab.train(trainee(&lab), trial(), 0.0).unwrap();

    let target = Target::new(&lab).unwrap();
    let id = |name| target.id(name).unwrap();
    let expected = [(id("L2.1"), id("L1.1")), (id("L1.8"), id("L0.16"))];
    assert_eq!(*mends.borrow(), BTreeSet::from(expected));
    assert!(mended[1].mistakes > 15 && unmended[9].mistakes > 15);
    assert_eq!(mended[9].mistakes, 0);
    assert_eq!(
        mended[9].probes,
        15 * 100,
        "each concept costs one probe, however often it is asked"
    );
}

#[test]
fn rewiring_refuses_a_cycle_and_a_leaf_with_children() {
    let mut network = trainee(&small_lab()).network;
    assert_eq!(
        network.rewire(LEFT, vec![Id::new(0), ROOT]),
        Err(BadWiring::Cycle { child: ROOT })
    );
    assert_eq!(
        network.rewire(LEFT, vec![LEFT]),
        Err(BadWiring::Cycle { child: LEFT })
    );
    assert_eq!(
        network.rewire(Id::new(0), vec![Id::new(1)]),
        Err(BadWiring::Leaf)
    );
    assert_eq!(network[LEFT].children, [0, 1].map(Id::new));
    assert_eq!(network.take_events(), []);

    network.rewire(ROOT, vec![RIGHT]).unwrap();
    assert_eq!(network.concepts(), [RIGHT, ROOT]);
}
