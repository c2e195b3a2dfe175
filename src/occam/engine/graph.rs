//! Frames as a graph: each node has a head, and an edge for each filler of each of its roles.

use std::num::NonZeroU32;
use std::ops::Range;

use index_vec::Idx;

/// A symbol, number, party or frame. Two fillers are the same thing when their nodes are equal.
///
/// It counts from 1, so that an `Option<Node>`, of which matches are made, takes no more room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(NonZeroU32);

impl Node {
    /// The first node of every lab: the head `*`, which fits any other.
    pub const ANY: Self = Self(NonZeroU32::MIN);

    /// The numbers that rules calculate have nodes from here on, beyond those of any graph.
    const FIRST_CALCULATED: usize = 1 << 31;

    /// The node for a calculated number, by its place among those of the case in hand.
    pub(super) fn calculated(place: usize) -> Self {
        Self::from_usize(Self::FIRST_CALCULATED + place)
    }

    #[inline]
    pub(super) fn place_if_calculated(self) -> Option<usize> {
        self.index().checked_sub(Self::FIRST_CALCULATED)
    }

    #[inline]
    pub fn is_calculated(self) -> bool {
        self.place_if_calculated().is_some()
    }
}

impl Idx for Node {
    #[inline]
    fn from_usize(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// One filler of one role of a frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub subject: Node,
    pub role: Node,
    pub filler: Node,
}

#[derive(Clone)]
struct NodeData {
    head: Node,
    /// The node's stretch of the graph's edges, which is sorted by role.
    edges: Range<u32>,
}

/// The heads and edges of a run of nodes.
#[derive(Clone, Default)]
pub struct Graph {
    /// How many nodes come before this graph's own, in the graph that it extends.
    offset: usize,
    nodes: Vec<NodeData>,
    edges: Vec<Edge>,
    /// How many of the edges have been sorted and given to their nodes.
    sealed: usize,
}

impl Graph {
    /// An empty graph whose nodes come after this one's.
    pub fn extension(&self) -> Self {
        Self {
            offset: self.next_node().index(),
            ..Self::default()
        }
    }

    /// The node that [`Self::add`] will give next.
    #[inline]
    pub fn next_node(&self) -> Node {
        Node::from_usize(self.offset + self.nodes.len())
    }

    /// Whether a node belongs to the graph that this one extends.
    #[inline]
    pub fn inherits(&self, node: Node) -> bool {
        node.index() < self.offset
    }

    /// The nodes from `first` to the newest.
    pub fn nodes_from(&self, first: Node) -> impl ExactSizeIterator<Item = Node> + use<> {
        (first.index()..self.next_node().index()).map(Node::from_usize)
    }

    #[inline]
    pub fn add(&mut self, head: Node) -> Node {
        let node = self.next_node();
        self.nodes.push(NodeData { head, edges: 0..0 });
        node
    }

    pub fn set_head(&mut self, node: Node, head: Node) {
        self.nodes[node.index() - self.offset].head = head;
    }

    /// Adds an edge, which shows after [`Self::seal`]. A node gets all its edges between two seals.
    #[inline]
    pub fn link(&mut self, edge: Edge) {
        self.edges.push(edge);
    }

    /// Sorts the edges added since the last seal, and gives each node its own.
    pub fn seal(&mut self) {
        let new_edges = &mut self.edges[self.sealed..];
        new_edges.sort_unstable();
        for edges in new_edges.chunk_by(|a, b| a.subject == b.subject) {
            let start = self.sealed as u32;
            self.sealed += edges.len();
            self.nodes[edges[0].subject.index() - self.offset].edges = start..self.sealed as u32;
        }
    }

    /// Forgets the nodes from `node` on.
    pub fn truncate(&mut self, node: Node) {
        self.nodes.truncate(node.index() - self.offset);
        self.sealed = self.edges.partition_point(|edge| edge.subject < node);
        self.edges.truncate(self.sealed);
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.sealed = 0;
    }

    #[inline]
    pub fn head(&self, node: Node) -> Node {
        self.nodes[node.index() - self.offset].head
    }

    #[inline]
    pub fn edges(&self, node: Node) -> &[Edge] {
        let Range { start, end } = self.nodes[node.index() - self.offset].edges;
        &self.edges[start as usize..end as usize]
    }
}
