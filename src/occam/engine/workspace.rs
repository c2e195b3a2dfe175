//! Working memory: the database, and the frames that rules have concluded about the case in hand.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use indexmap::IndexSet;

use super::condition::Test;
use super::database::Database;
use super::graph::{Edge, Graph, Node};
use super::limit::{Limit, MAX_STEPS};
use crate::occam::notation::MAX_NESTING;

#[derive(Clone)]
pub struct Workspace {
    pub database: Arc<Database>,
    pub(super) concluded: Graph,
    /// The bits of each number that rules have calculated, and that the lab doesn't have.
    calculated: RefCell<IndexSet<u64>>,
    /// Conditions tried so far: a measure of time that is the same on every machine.
    steps: Cell<u64>,
    /// The count of steps at which the search in hand must stop.
    deadline: u64,
}

impl Workspace {
    pub fn new(database: Arc<Database>) -> Self {
        Self {
            concluded: database.graph.extension(),
            database,
            calculated: RefCell::default(),
            steps: Cell::new(0),
            deadline: MAX_STEPS,
        }
    }

    /// Forgets all conclusions, and starts a new search.
    pub fn clear(&mut self) {
        self.concluded.clear();
        self.calculated.get_mut().clear();
        self.deadline = self.steps() + MAX_STEPS;
    }

    /// How many conditions have ever been tried here.
    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    /// Counts one more condition tried, and refuses if the search has tried too many.
    #[inline]
    pub fn count_step(&self) -> Result<(), Limit> {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get() > self.deadline {
            return Err(Limit::Steps);
        }
        Ok(())
    }

    #[inline]
    pub fn is_concluded(&self, node: Node) -> bool {
        !self.concluded.inherits(node)
    }

    /// The graph that a node is in. A calculated number is in none.
    #[inline]
    fn graph_of(&self, node: Node) -> Option<&Graph> {
        if self.is_concluded(node) {
            (!node.is_calculated()).then_some(&self.concluded)
        } else {
            Some(&self.database.graph)
        }
    }

    #[inline]
    pub fn head(&self, node: Node) -> Node {
        self.graph_of(node)
            .map_or(Node::ANY, |graph| graph.head(node))
    }

    #[inline]
    pub fn edges(&self, node: Node) -> &[Edge] {
        self.graph_of(node).map_or(&[], |graph| graph.edges(node))
    }

    #[inline]
    pub fn as_number(&self, node: Node) -> Option<f64> {
        match node.place_if_calculated() {
            Some(place) => Some(f64::from_bits(self.calculated.borrow()[place])),
            None => self.database.as_number(node),
        }
    }

    /// The one node for a number that has been calculated.
    pub fn number(&self, number: f64) -> Node {
        self.database.known_number(number).unwrap_or_else(|| {
            // Adding zero turns -0 into 0.
            let bits = (number + 0.0).to_bits();
            Node::calculated(self.calculated.borrow_mut().insert_full(bits).0)
        })
    }

    // This and `passes` are the matcher's innermost loop, also where the page is built for size.
    #[inline(always)]
    pub fn fillers(&self, node: Node, role: Node) -> impl Iterator<Item = Node> {
        let edges = self.edges(node);
        let start = edges.partition_point(|edge| edge.role < role);
        let in_role = edges[start..]
            .iter()
            .take_while(move |edge| edge.role == role);
        in_role.map(|edge| edge.filler)
    }

    #[inline(always)]
    pub fn passes(&self, node: Node, test: &Test) -> bool {
        match test {
            Test::Any => true,
            Test::Is(kind) => self.is_a(node, *kind),
            Test::OneOf(kinds) => kinds.iter().any(|&kind| self.is_a(node, kind)),
            Test::Bound(comparison, bound) => {
                let number = self.as_number(node);
                number.is_some_and(|number| comparison.holds(number, *bound))
            }
        }
    }

    #[inline(always)]
    fn is_a(&self, node: Node, kind: Node) -> bool {
        node == kind || self.database.is_a(self.head(node), kind)
    }

    /// Whether what was observed has all that a conclusion says of it.
    pub fn agrees(&self, concluded: Node, observed: Node) -> Result<bool, Limit> {
        self.agrees_below(concluded, observed, &mut Vec::new())
    }

    /// `above` holds the frames that are being compared further up, since new parties can name
    /// each other in a circle.
    fn agrees_below(
        &self,
        concluded: Node,
        observed: Node,
        above: &mut Vec<Node>,
    ) -> Result<bool, Limit> {
        self.count_step()?;
        if !self.is_concluded(concluded) {
            // A party of the case agrees only with itself, and a symbol with anything of its kind.
            let is_symbol = !self.database.is_frame(concluded);
            return Ok(
                concluded == observed || is_symbol && self.passes(observed, &Test::of(concluded))
            );
        }
        if concluded.is_calculated() || !self.passes(observed, &Test::of(self.head(concluded))) {
            return Ok(false);
        }
        if self.edges(concluded).is_empty() || above.contains(&concluded) {
            return Ok(true);
        }
        if above.len() > MAX_NESTING {
            return Err(Limit::Facts);
        }
        above.push(concluded);
        let agreed = self.roles_agree(concluded, observed, above);
        above.pop();
        agreed
    }

    fn roles_agree(
        &self,
        concluded: Node,
        observed: Node,
        above: &mut Vec<Node>,
    ) -> Result<bool, Limit> {
        'roles: for edge in self.edges(concluded) {
            for filler in self.fillers(observed, edge.role) {
                if self.agrees_below(edge.filler, filler, above)? {
                    continue 'roles;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}
