//! Ids are numbered children first in the target, so mending must make no use of their order.

use super::{Memory, Nodes, Survey, Wiring};
use crate::curves::Key;
use crate::networks::Id;

const INPUTS: usize = 8;
const NODES: usize = 2 * INPUTS - 1;

/// The children that a survey finds for each node of a binary tree, starting from none. The node at
/// each place has the id that `ids` gives it. With two values, many wirings fit equally well.
fn found(seed: u64, ids: &[usize]) -> Vec<Vec<usize>> {
    let key = Key::trial(seed, 0);
    let mut memory = Memory::new(vec![2; NODES]);
    for example in 1..=80 {
        let mut values = [0; NODES];
        for place in 0..NODES {
            let cell = match place.checked_sub(INPUTS) {
                Some(pair) => 2 * values[ids[2 * pair]] + values[ids[2 * pair + 1]],
                None => example,
            };
            values[ids[place]] = key.with(place as u64).with(cell.into()).below(2) as u8;
        }
        memory.add(example.into(), &values);
    }
    let place_of = |id: Id| ids.iter().position(|&it| it == id.index()).unwrap();
    let nodes = Nodes {
        sizes: vec![2; NODES],
        is_concept: Id::all(NODES).map(|id| place_of(id) >= INPUTS).collect(),
        observed: ids.iter().map(|&id| Id::new(id)).collect(),
    };
    let mut survey = Survey::new(nodes, Wiring(vec![Vec::new(); NODES]));
    for _ in 0..3 {
        while survey.search_next(&memory).is_some() {}
        survey.conclude(&memory);
    }
    let children = |&id: &usize| survey.wiring.0[id].iter().copied().map(place_of).collect();
    ids.iter().map(children).collect()
}

#[test]
fn what_it_finds_does_not_depend_on_how_the_nodes_are_numbered() {
    let children_first: Vec<usize> = (0..NODES).collect();
    let mut wires = 0;
    for seed in 0..20 {
        let mut shuffled = children_first.clone();
        // Everyone knows which node is the class.
        Key::trial(seed, 1)
            .stream()
            .shuffle(&mut shuffled[..NODES - 1]);
        let wiring = found(seed, &children_first);
        assert_eq!(wiring, found(seed, &shuffled));
        wires += wiring.concat().len();
    }
    assert!(wires > 100);
}
