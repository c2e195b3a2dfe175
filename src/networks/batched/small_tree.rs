//! The paper's diagnosis on a tree of small nodes, which is the commonest case by far.
//!
//! A mistake is a walk down the tree and an update is a walk back up, and each step waits for the
//! one before. So every node keeps at hand what those steps need: which of its children are wrong,
//! and which cell they put it in. A child whose answers change corrects both in its parent.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::cast;
use wide::{u8x16, u16x8};

use super::learner::BatchLearner;
use super::scoring::next_mistake;
use super::structure::{Place, Structure};
use crate::curves::{Key, Score};
use crate::networks::examples::{LANES, Lanes, Probes};
use crate::networks::{DiagnosisKind, Id, Target};

/// A cell's number has to fit in a byte.
const MAX_CELLS: usize = 256;
/// Each child has one bit of a byte.
const MAX_CHILDREN: usize = 8;

/// What all the trials of a small tree share.
#[derive(Debug)]
pub struct TreeStructure {
    structure: Arc<Structure>,
    /// The links of each concept, by its place.
    links: Vec<Links>,
    inputs: Vec<InputWire>,
}

/// How a concept is joined to the others.
#[derive(Clone, Copy, Debug, Default)]
struct Links {
    /// The root has none.
    parent: Option<u16>,
    /// How far the parent's cell moves when this concept's value goes up by one.
    stride: [u16; 8],
    /// This concept's bit among its parent's children, in every lane.
    bit: Lanes,
    /// The children that are concepts, by their bits.
    concepts: [u16; MAX_CHILDREN],
    concept_count: u16,
}

#[derive(Debug)]
struct InputWire {
    input: Id,
    parent: Place,
    stride: [u16; 8],
}

impl TreeStructure {
    /// None unless the structure is a small tree with the paper's diagnosis.
    pub fn new(structure: &Arc<Structure>) -> Option<Arc<Self>> {
        if structure.shares_concepts || structure.method.diagnosis != DiagnosisKind::Paper {
            return None;
        }
        let mut links = vec![Links::default(); structure.nodes.len()];
        let mut inputs = Vec::new();
        for (parent, node) in structure.nodes.iter().enumerate() {
            let space = &node.cells.space;
            if space.tabled? > MAX_CELLS || space.children.len() > MAX_CHILDREN {
                return None;
            }
            links[parent].concept_count = node.concepts.len() as u16;
            let mut step = 1;
            for child in space.children.iter().rev() {
                let stride = [step; 8];
                step *= child.size;
                let is_child = |&place: &Place| structure.nodes[place].id == child.id();
                let Some(bit) = node.concepts.iter().position(is_child) else {
                    let input = child.id();
                    inputs.push(InputWire {
                        input,
                        parent,
                        stride,
                    });
                    continue;
                };
                let place = node.concepts[bit];
                links[parent].concepts[bit] = place as u16;
                links[place].parent = Some(parent as u16);
                links[place].stride = stride;
                links[place].bit = [1 << bit; LANES];
            }
        }
        Some(Arc::new(Self {
            structure: structure.clone(),
            links,
            inputs,
        }))
    }
}

/// A concept, and its state in each example of the batch.
#[derive(Debug)]
struct Node {
    /// The cell that its children's answers put it in, which is the paper's `last_input`.
    cells: Lanes,
    /// A bit for each child whose answer a probe would find wrong.
    wrong_children: Lanes,
    last_value: Lanes,
    probed: Lanes,
    links: Links,
    id: Id,
    learner: BatchLearner,
}

impl Node {
    /// Answers from its cells, and returns how that moves its parent's.
    #[inline(always)]
    fn reason(&mut self) -> Change {
        let before: u16x8 = cast(self.last_value);
        self.last_value = self.learner.infer_cells(self.cells);
        let bit = u8x16::from_array(self.links.bit);
        let is_right = u8x16::from_array(self.last_value).simd_eq(u8x16::from_array(self.probed));
        Change {
            cells: (cast::<_, u16x8>(self.last_value) - before)
                * u16x8::from_array(self.links.stride),
            bit,
            wrong: bit & !is_right,
        }
    }

    #[inline(always)]
    fn take(&mut self, change: Change) {
        self.move_cells(change.cells);
        let others = u8x16::from_array(self.wrong_children) & !change.bit;
        self.wrong_children = (others | change.wrong).to_array();
    }

    /// SIMD can't multiply bytes, so the steps come as words of two lanes each. One lane may borrow
    /// from the other on the way, but every cell ends within its byte.
    #[inline(always)]
    fn move_cells(&mut self, steps: u16x8) {
        self.cells = cast(cast::<_, u16x8>(self.cells) + steps);
    }
}

/// What a child's new answers mean to its parent.
struct Change {
    cells: u16x8,
    /// The child's bit in every lane, and in just those where it is wrong.
    bit: u8x16,
    wrong: u8x16,
}

#[derive(Debug)]
pub struct SmallTree {
    structure: Arc<TreeStructure>,
    /// Children come before their parents.
    nodes: Vec<Node>,
    probes: Probes,
    /// The nodes found wrong whose children are still to be probed.
    suspects: Vec<Place>,
}

impl SmallTree {
    pub fn new(tree: &Arc<TreeStructure>, target: &Target, trial: Key) -> Self {
        let structure = &*tree.structure;
        let mut nodes = Vec::with_capacity(tree.links.len());
        for (wiring, &links) in structure.nodes.iter().zip(&tree.links) {
            nodes.push(Node {
                cells: [0; LANES],
                wrong_children: [0; LANES],
                last_value: [0; LANES],
                probed: [0; LANES],
                links,
                id: wiring.id,
                learner: structure.learner(wiring, target, trial),
            });
        }
        Self {
            structure: tree.clone(),
            nodes,
            probes: Probes::new(target, trial, structure.method),
            suspects: Vec::new(),
        }
    }

    /// Table 1, for a whole new batch.
    #[inline(never)]
    pub fn start_batch(&mut self, truth: &[Lanes]) {
        self.probes.start_batch(truth);
        let probed = self.probes.results(truth);
        let nodes = &mut self.nodes[..];
        for node in &mut *nodes {
            node.cells = [0; LANES];
            node.last_value = [0; LANES];
            node.probed = probed[node.id];
        }
        for wire in &self.structure.inputs {
            let values: u16x8 = cast(truth[wire.input]);
            nodes[wire.parent].move_cells(values * u16x8::from_array(wire.stride));
        }
        for a in 0..nodes.len() {
            let change = nodes[a].reason();
            if let Some(parent) = nodes[a].links.parent {
                nodes[usize::from(parent)].take(change);
            }
        }
    }

    /// Answers and learns from some examples of the batch last started.
    #[inline(never)]
    pub fn train(&mut self, classes: Lanes, lanes: Range<usize>, score: &mut Score) {
        let nodes = &mut self.nodes[..];
        let root = nodes.len() - 1;
        // Every example takes one probe, of the root.
        score.probes += lanes.len() as u32;
        let mut lane = lanes.start;
        loop {
            lane = next_mistake(&nodes[root].last_value, &classes, &nodes[root].probed, lane);
            if lane >= lanes.end.min(LANES) {
                return;
            }
            let answer = nodes[root].last_value[lane];
            score.mistakes += u32::from(answer != classes[lane]);
            if answer != nodes[root].probed[lane] {
                score.probes += an_learning(nodes, &mut self.suspects, lane);
            }
            lane += 1;
        }
    }
}

/// Table 2, from a root that was wrong. Returns the number of further probes that it made.
#[inline(always)]
fn an_learning(nodes: &mut [Node], suspects: &mut Vec<Place>, lane: usize) -> u32 {
    let mut probes = 0;
    let mut a = nodes.len() - 1;
    loop {
        let node = &mut nodes[a];
        probes += u32::from(node.links.concept_count);
        let mut wrong = node.wrong_children[lane];
        if wrong != 0 {
            // Blame goes on to the last wrong child, and any others wait their turn.
            loop {
                a = node.links.concepts[wrong.trailing_zeros() as usize % MAX_CHILDREN].into();
                wrong &= wrong - 1;
                if wrong == 0 {
                    break;
                }
                suspects.push(a);
            }
            continue;
        }
        if node
            .learner
            .update_cell(node.cells[lane].into(), node.probed[lane])
        {
            reason_again(nodes, a);
        }
        match suspects.pop() {
            Some(next) => a = next,
            None => return probes,
        }
    }
}

/// Brings the answers up to date from a node that has learnt, up to the root.
#[inline(always)]
fn reason_again(nodes: &mut [Node], a: Place) {
    let mut node = &mut nodes[a];
    loop {
        let change = node.reason();
        let Some(parent) = node.links.parent else {
            return;
        };
        node = &mut nodes[usize::from(parent)];
        node.take(change);
    }
}
