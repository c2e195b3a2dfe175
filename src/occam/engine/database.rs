//! The lab's symbols, parties and cases, compiled to one graph.
//!
//! Nodes are numbered in the order in which they are first met. That order decides how roles are
//! printed and which filler is tried first, so results depend on it.

use std::collections::HashMap;
use std::iter::successors;

use index_vec::{Idx, IndexVec};

use super::case::CompiledCase;
use super::graph::{Edge, Graph, Node};
use super::ids::CaseId;
use crate::occam::document::{Case, IF, Lab};
use crate::occam::notation::{ANY, Frame, Name, Role, Term};

/// So many of the values that fill a role are remembered.
const MAX_VALUES: usize = 32;

/// What a node stands for. A symbol or number is its own head.
#[derive(Clone)]
pub enum Label {
    Symbol(Name),
    Number(f64),
    Party(Name),
    Frame,
}

#[derive(Clone, Default)]
pub struct Database {
    pub graph: Graph,
    pub cases: IndexVec<CaseId, CompiledCase>,
    /// The predicted roles, the outcome last.
    pub predicted: Vec<Node>,
    /// The outcome that holds when nothing is predicted.
    pub default: Option<Node>,
    /// The parties, as the lab lists them.
    pub parties: Vec<Node>,
    labels: IndexVec<Node, Label>,
    /// For each node, the kind that it is a member of.
    kinds: IndexVec<Node, Option<Node>>,
    /// For each role, the first few values that fill it anywhere.
    values: IndexVec<Node, Vec<Node>>,
    /// The heads that make a conclusion an outcome, sorted.
    outcome_heads: Vec<Node>,
    symbol_named: HashMap<Name, Node>,
    party_named: HashMap<Name, Node>,
}

/// One of a case's own roles, for `=ROLE` to refer to.
struct CaseRole {
    name: Node,
    filler: Option<Node>,
}

impl Database {
    /// Compiles the vocabulary and parties of a checked lab, but not yet its cases.
    pub(super) fn new(lab: &Lab) -> Self {
        let mut database = Self::default();
        database.symbol(&ANY.into());
        // The rules' roles come first, since theirs is the best order to print roles in.
        for rule in &lab.rules {
            rule.visit(&mut |_, role| _ = database.symbol(&role.name));
        }
        database.symbol(&IF.into());
        for role in &lab.domain.predict {
            let role = database.symbol(role);
            database.predicted.push(role);
        }
        if let Some(name) = &lab.domain.default {
            database.default = Some(database.symbol(name));
        }
        for kind in &lab.kinds {
            for member in &kind.members {
                let member = database.symbol(member);
                database.kinds[member] = Some(database.symbol(&kind.name));
            }
        }
        database.add_parties(lab);
        database
    }

    /// Parties may name each other, so all get their nodes before any gets its roles.
    fn add_parties(&mut self, lab: &Lab) {
        for party in &lab.parties {
            let head = self.symbol(&party.frame.head);
            let node = self.add_node(head, Label::Party(party.name.clone()));
            self.parties.push(node);
            self.party_named.insert(party.name.clone(), node);
        }
        for (index, party) in lab.parties.iter().enumerate() {
            self.add_roles(self.parties[index], &party.frame, &[]);
        }
        self.graph.seal();
    }

    /// Compiles a case. Its predicted roles are kept apart from its root, out of the rules' sight.
    pub fn add_case(&mut self, case: &Case) -> CaseId {
        let root = self.add_frame(&case.frame);
        let own_roles = self.own_roles(case);

        let is_foundational = case.teaches.is_some();
        let mut observed = vec![None; self.predicted.len()];
        let mut given = Vec::new();
        for (written, own) in case.frame.roles.iter().zip(&own_roles) {
            let referred_to = || self.filler(&written.filler, &own_roles);
            let Some(filler) = own.filler.or_else(referred_to) else {
                continue;
            };
            if let Term::Frame(frame) = &written.filler {
                self.add_roles(filler, frame, &own_roles);
            }
            let predicted = self.predicted.iter().position(|&role| role == own.name);
            if let Some(index) = predicted
                && !is_foundational
            {
                observed[index].get_or_insert(filler);
                continue;
            }
            let edge = Edge {
                subject: root,
                role: own.name,
                filler,
            };
            self.link(edge);
            if is_foundational || self.is_frame(filler) {
                given.push(edge);
            }
        }
        self.graph.seal();

        let outcome = observed[observed.len() - 1];
        self.cases.push(CompiledCase {
            name: case.name.clone(),
            root,
            given: given.into(),
            observed: observed.into(),
            negative: outcome.is_some() && outcome == self.default,
            held_back: case.held_back,
            teaches: case.teaches.clone(),
        })
    }

    /// A node for each filler of a case's own roles, except those that are an `=ROLE`.
    fn own_roles(&mut self, case: &Case) -> Vec<CaseRole> {
        let own = |role: &Role| CaseRole {
            name: self.symbol(&role.name),
            filler: self.filler(&role.filler, &[]),
        };
        case.frame.roles.iter().map(own).collect()
    }

    fn add_node(&mut self, head: Node, label: Label) -> Node {
        self.labels.push(label);
        self.kinds.push(None);
        self.graph.add(head)
    }

    /// A new node for a frame, still without its roles.
    fn add_frame(&mut self, frame: &Frame) -> Node {
        let head = self.symbol(&frame.head);
        self.add_node(head, Label::Frame)
    }

    fn add_roles(&mut self, subject: Node, frame: &Frame, case_roles: &[CaseRole]) {
        for written in &frame.roles {
            let role = self.symbol(&written.name);
            let Some(filler) = self.filler(&written.filler, case_roles) else {
                continue;
            };
            if let Term::Frame(inner) = &written.filler {
                self.add_roles(filler, inner, case_roles);
            }
            self.link(Edge {
                subject,
                role,
                filler,
            });
        }
    }

    /// The node for a filler, still without its roles. An `=ROLE` may refer to nothing.
    fn filler(&mut self, term: &Term, case_roles: &[CaseRole]) -> Option<Node> {
        match term {
            Term::Frame(frame) if frame.roles.is_empty() => Some(self.symbol(&frame.head)),
            Term::Frame(frame) => Some(self.add_frame(frame)),
            Term::Number(number) => Some(self.number(*number)),
            Term::Party(name) => self.party(name),
            Term::Same(name) => {
                let name = self.symbol(name);
                case_roles.iter().find(|role| role.name == name)?.filler
            }
            Term::Variable(..) | Term::Bound(..) | Term::OneOf(_) | Term::Not(_) => None,
        }
    }

    fn link(&mut self, edge: Edge) {
        self.graph.link(edge);
        if self.is_frame(edge.filler) {
            return;
        }
        if self.values.len() <= edge.role.index() {
            self.values.resize(edge.role.index() + 1, Vec::new());
        }
        let values = &mut self.values[edge.role];
        if values.len() < MAX_VALUES && !values.contains(&edge.filler) {
            values.push(edge.filler);
        }
    }

    /// The node for a name, which is added if it is new. All spellings of a number share one.
    pub(super) fn symbol(&mut self, name: &Name) -> Node {
        if let Some(&node) = self.symbol_named.get(name) {
            return node;
        }
        let itself = self.graph.next_node();
        let node = match name.number() {
            Some(number) if spelling(number) != *name => self.number(number),
            Some(number) => self.add_node(itself, Label::Number(number)),
            None => self.add_node(itself, Label::Symbol(name.clone())),
        };
        self.symbol_named.insert(name.clone(), node);
        node
    }

    pub(super) fn number(&mut self, number: f64) -> Node {
        self.symbol(&spelling(number))
    }

    pub(super) fn set_outcome_heads(&mut self, mut heads: Vec<Node>) {
        heads.sort_unstable();
        heads.dedup();
        self.outcome_heads = heads;
    }
}

/// Looking things up.
impl Database {
    pub fn party(&self, name: &Name) -> Option<Node> {
        self.party_named.get(name).copied()
    }

    /// The node for a number, if the lab has that number anywhere.
    pub fn known_number(&self, number: f64) -> Option<Node> {
        self.symbol_named.get(&spelling(number)).copied()
    }

    /// The nodes that rules conclude come after the database's own, and are all frames.
    #[inline]
    pub fn label(&self, node: Node) -> &Label {
        self.labels.get(node).unwrap_or(&Label::Frame)
    }

    /// Whether a node is one that a rule concluded, and so not the database's own.
    #[inline]
    pub fn is_concluded(&self, node: Node) -> bool {
        node.index() >= self.labels.len()
    }

    /// Whether a node is a frame or party, and no mere value.
    pub fn is_frame(&self, node: Node) -> bool {
        matches!(self.label(node), Label::Frame | Label::Party(_))
    }

    pub fn is_party(&self, node: Node) -> bool {
        matches!(self.label(node), Label::Party(_))
    }

    #[inline]
    pub fn as_number(&self, node: Node) -> Option<f64> {
        match self.label(node) {
            Label::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn name(&self, node: Node) -> Name {
        match self.label(node) {
            Label::Symbol(name) | Label::Party(name) => name.clone(),
            Label::Number(number) => spelling(*number),
            Label::Frame => ANY.into(),
        }
    }

    /// The name of the predicted role in some place.
    pub fn predicted_name(&self, role: usize) -> Name {
        self.name(self.predicted[role])
    }

    /// The kind that a symbol is a member of.
    #[inline]
    pub fn kind_of(&self, symbol: Node) -> Option<Node> {
        self.kinds[symbol]
    }

    /// A symbol, and then each kind above it.
    #[inline]
    pub fn kinds_from(&self, symbol: Node) -> impl Iterator<Item = Node> {
        successors(Some(symbol), |&below| self.kind_of(below))
    }

    #[inline]
    pub fn is_a(&self, symbol: Node, kind: Node) -> bool {
        self.kinds_from(symbol).any(|above| above == kind)
    }

    /// The first few values that fill a role anywhere in the lab.
    pub fn values(&self, role: Node) -> &[Node] {
        self.values.get(role).map_or(&[], Vec::as_slice)
    }

    /// Whether a conclusion with this head is an outcome.
    pub fn is_outcome_head(&self, head: Node) -> bool {
        self.outcome_heads.binary_search(&head).is_ok()
    }
}

/// The one name under which a number is kept.
fn spelling(number: f64) -> Name {
    // Adding zero turns -0 into 0.
    (number + 0.0).to_string().into()
}
