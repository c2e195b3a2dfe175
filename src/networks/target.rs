//! The true hierarchy, checked and numbered.

use std::collections::{HashMap, HashSet};
use std::ops::Index;

use super::{Data, Error, Id, Lab, Node, Quantity, TargetError, Values, graph};
use crate::curves::Key;

pub const MAX_NODES: usize = 2_000;
pub const MAX_DEPTH: usize = 64;
pub const MAX_VALUES: usize = 64;
/// The most further uses of shared nodes in one hierarchy.
pub const MAX_REFERENCES: usize = 2_000;

/// A node's key starts with one of these. Links freeze them.
const TREE: u64 = 0;
const DECOYS: u64 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct TrueNode {
    pub name: String,
    pub values: Values,
    pub table: Option<Vec<u8>>,
    pub children: Vec<Id>,
    /// The concepts that it feeds. The root and the decoys have none, and a shared node has several.
    pub parents: Vec<Id>,
    /// How many steps its furthest input lies below it.
    height: usize,
    /// False if the examples come from a file, and it has no column for this node.
    pub observed: bool,
    /// Keys the node's random streams by its first place in the tree, which a new name doesn't change.
    pub(super) key: Key,
}

impl TrueNode {
    /// Whether this is one of the paper's leaves. Any other node is a concept.
    pub fn is_input(&self) -> bool {
        self.children.is_empty()
    }
}

/// The paper's fixed network, with the decoys. Index it by [`Id`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    nodes: Vec<TrueNode>,
    ids: HashMap<String, Id>,
    /// The lab's seed, from which random faults are drawn.
    pub(super) seed: u64,
}

impl Target {
    pub fn new(lab: &Lab) -> Result<Self, Error> {
        let mut target = Self {
            seed: lab.seed,
            ..Self::default()
        };
        for (place, decoy) in (0..).zip(&lab.decoys) {
            if !decoy.children.is_empty() {
                return Err(TargetError::DecoyWithChildren(decoy.name.clone()).into());
            }
            if decoy.is_reference {
                return Err(TargetError::DanglingReference(decoy.name.clone()).into());
            }
            target.add(decoy, Vec::new(), Key::default().with(DECOYS).with(place))?;
        }
        let mut descent = Descent::new(&lab.target)?;
        target.add_from_below(&lab.target, Key::default().with(TREE), &mut descent)?;
        if lab.target.children.is_empty() {
            return Err(TargetError::RootWithoutInputs(lab.target.name.clone()).into());
        }
        if let Some(data) = &lab.data {
            target.observe_only_columns_of(data);
        }
        Ok(target)
    }

    fn observe_only_columns_of(&mut self, data: &Data) {
        let with_columns: HashSet<&String> =
            data.columns.iter().map(|column| &column.node).collect();
        for node in &mut self.nodes {
            node.observed = with_columns.contains(&node.name);
        }
    }

    /// Numbers a node after all those below it. A shared node is numbered and keyed where it is
    /// first used, so it makes no difference in which of its places it is written out.
    fn add_from_below<'a>(
        &mut self,
        used: &'a Node,
        key: Key,
        descent: &mut Descent<'a>,
    ) -> Result<Id, Error> {
        if let Some(&id) = descent.numbered.get(used.name.as_str()) {
            return Ok(id);
        }
        let node = descent.enter(&used.name)?;
        let mut children = Vec::new();
        for (place, child) in (0..).zip(&node.children) {
            children.push(self.add_from_below(child, key.with(place), descent)?);
        }
        let id = self.add(node, children, key)?;
        descent.leave(id);
        Ok(id)
    }

    /// Gives the next number to a node whose children have theirs.
    fn add(&mut self, node: &Node, children: Vec<Id>, key: Key) -> Result<Id, Error> {
        check_name(&node.name)?;
        check_values(&node.name, &node.values)?;
        if let Some(table) = &node.table {
            check_table(node, table, self.cells(&children) as usize)?;
        }
        let id = Id::new(self.nodes.len());
        if id.index() == MAX_NODES {
            return Err(TargetError::TooManyNodes.into());
        }
        if self.ids.insert(node.name.clone(), id).is_some() {
            return Err(TargetError::NamedTwice(node.name.clone()).into());
        }
        let mut height = 0;
        for &child in &children {
            let child = &mut self.nodes[child];
            if child.parents.last() == Some(&id) {
                return Err(TargetError::ChildTwice {
                    node: node.name.clone(),
                    child: child.name.clone(),
                }
                .into());
            }
            child.parents.push(id);
            height = height.max(child.height + 1);
        }
        check_depth(height)?;
        self.nodes.push(TrueNode {
            name: node.name.clone(),
            values: node.values.clone(),
            table: node.table.clone(),
            children,
            parents: Vec::new(),
            height,
            observed: true,
            key,
        });
        Ok(id)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator + Clone + use<> {
        Id::all(self.nodes.len())
    }

    pub fn root(&self) -> Id {
        Id::new(self.nodes.len() - 1)
    }

    pub fn id(&self, name: &str) -> Result<Id, Error> {
        self.ids
            .get(name)
            .copied()
            .ok_or_else(|| Error::UnknownNode(name.into()))
    }

    pub fn is_decoy(&self, id: Id) -> bool {
        self[id].parents.is_empty() && id != self.root()
    }

    /// Whether any node feeds more than one concept.
    pub fn has_shared_nodes(&self) -> bool {
        self.nodes.iter().any(|node| node.parents.len() > 1)
    }

    /// Whether `id` is `other`, or feeds it by way of any number of concepts.
    pub fn is_at_or_below(&self, id: Id, other: Id) -> bool {
        id == other || graph::reach(&|id| &self[id].parents, id, &|_| true).contains(&other)
    }

    /// How many values each of some nodes has.
    pub fn sizes(&self, nodes: &[Id]) -> Vec<usize> {
        nodes.iter().map(|&id| self[id].values.count()).collect()
    }

    /// Every combination of the values of `inputs`, the last varying fastest.
    pub fn combinations(&self, inputs: &[Id]) -> impl Iterator<Item = Vec<u8>> + use<> {
        combinations(self.sizes(inputs))
    }

    /// How many such combinations there are.
    pub fn cells(&self, inputs: &[Id]) -> f64 {
        inputs
            .iter()
            .map(|&input| self[input].values.count() as f64)
            .product()
    }
}

impl Index<Id> for Target {
    type Output = TrueNode;

    fn index(&self, id: Id) -> &TrueNode {
        &self.nodes[id]
    }
}

/// The walk down a written target that numbers its nodes.
struct Descent<'a> {
    /// Where each node is written out.
    written: HashMap<&'a str, &'a Node>,
    /// The nodes that have been numbered.
    numbered: HashMap<&'a str, Id>,
    /// The names on the way from the root to the node in hand.
    path: Vec<&'a str>,
}

impl<'a> Descent<'a> {
    fn new(root: &'a Node) -> Result<Self, Error> {
        let mut written = HashMap::new();
        let mut references = 0;
        for node in root.subtree().filter(|node| !node.is_reference) {
            check_name(&node.name)?;
            if written.insert(node.name.as_str(), node).is_some() {
                return Err(TargetError::NamedTwice(node.name.clone()).into());
            }
            references += node.children.iter().filter(|it| it.is_reference).count();
        }
        check_references(references)?;
        Ok(Self {
            written,
            numbered: HashMap::new(),
            path: Vec::new(),
        })
    }

    /// Steps down to the node with this name, and returns it as it is written out.
    fn enter(&mut self, name: &'a str) -> Result<&'a Node, Error> {
        if let Some(start) = self.path.iter().position(|&above| above == name) {
            let cycle = self.path[start..].iter().map(|&name| name.to_owned());
            return Err(TargetError::Cycle(cycle.collect()).into());
        }
        check_depth(self.path.len())?;
        self.path.push(name);
        let node = self.written.get(name).copied();
        node.ok_or_else(|| TargetError::DanglingReference(name.into()).into())
    }

    fn leave(&mut self, id: Id) {
        if let Some(name) = self.path.pop() {
            self.numbered.insert(name, id);
        }
    }
}

/// Counts through every list of digits below `radices`, the last varying fastest.
pub(super) fn combinations(radices: Vec<usize>) -> impl Iterator<Item = Vec<u8>> {
    std::iter::successors(Some(vec![0; radices.len()]), move |digits| {
        let place = (0..digits.len()).rfind(|&at| usize::from(digits[at]) + 1 < radices[at])?;
        let mut next = digits.clone();
        next[place] += 1;
        next[place + 1..].fill(0);
        Some(next)
    })
}

pub(super) fn check_depth(depth: usize) -> Result<(), Error> {
    Quantity::Depth.check(depth as u64, 0..=MAX_DEPTH as u64)
}

pub(super) fn check_references(count: usize) -> Result<(), Error> {
    Quantity::References.check(count as u64, 0..=MAX_REFERENCES as u64)
}

pub(super) fn check_values(name: &str, values: &Values) -> Result<(), Error> {
    Quantity::Values(name.into()).check(values.count() as u64, 1..=MAX_VALUES as u64)?;
    let Values::Named(names) = values else {
        return Ok(());
    };
    for (at, value) in names.iter().enumerate() {
        if value.trim().is_empty() {
            return Err(TargetError::UnnamedValue(name.into()).into());
        }
        if names[..at].contains(value) {
            return Err(TargetError::RepeatedValue {
                node: name.into(),
                value: value.clone(),
            }
            .into());
        }
    }
    Ok(())
}

fn check_name(name: &str) -> Result<(), TargetError> {
    if name.trim().is_empty() {
        return Err(TargetError::UnnamedNode);
    }
    Ok(())
}

fn check_table(node: &Node, table: &[u8], cells: usize) -> Result<(), TargetError> {
    if node.children.is_empty() {
        return Err(TargetError::TableOfInput(node.name.clone()));
    }
    if table.len() != cells {
        return Err(TargetError::TableSize {
            node: node.name.clone(),
            entries: table.len(),
            cells,
        });
    }
    if !table.iter().all(|value| node.values.all().contains(value)) {
        return Err(TargetError::ForeignValueInTable(node.name.clone()));
    }
    Ok(())
}
