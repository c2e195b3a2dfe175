//! Turns a DEXi model's attributes into a target. Linked attributes become one shared node, and
//! other attributes with the same name are told apart.

use std::collections::{HashMap, HashSet};

use super::attribute::Attribute;
use super::{Error, Problem, function};
use crate::curves::unused_name;
use crate::networks::examples::cell_number;
use crate::networks::target::{check_depth, combinations};
use crate::networks::{self, Node, NodeName, Values};

pub struct Linked {
    pub target: Node,
    pub left_out: Vec<String>,
    pub told_apart: Vec<String>,
}

/// The target that `root` heads. With linking, any of the model's `trees` may define a part of it.
pub fn link<'a>(
    root: &'a Attribute<'a>,
    trees: &'a [Attribute<'a>],
    is_linking: bool,
) -> Result<Linked, networks::Error> {
    let mut linker = Linker {
        is_linking,
        own_tree: root.subtree(),
        everything: trees.iter().flat_map(Attribute::subtree).collect(),
        parts: Vec::new(),
        places: HashMap::new(),
        path: Vec::new(),
    };
    let top = linker.add(root)?;
    let is_used = |tree: &Attribute| linker.parts.iter().any(|part| part.name == tree.name);
    let left_out = trees.iter().filter(|tree| !is_used(tree));
    let (names, told_apart) = distinct_names(&linker.parts);
    Ok(Linked {
        target: write_out(&linker.parts, &names, top, &mut HashSet::new()),
        left_out: left_out.map(|tree| tree.name.to_owned()).collect(),
        told_apart,
    })
}

/// A node of the target, whose name may not be unique yet.
struct Part<'a> {
    name: &'a str,
    /// The name of the attribute that it first feeds.
    parent: Option<&'a str>,
    values: &'a [String],
    /// Their places in the list of parts.
    children: Vec<usize>,
    table: Option<Vec<u8>>,
}

impl Part<'_> {
    fn says_the_same_as(&self, other: &Self) -> bool {
        self.name == other.name
            && self.values == other.values
            && self.children == other.children
            && self.table == other.table
    }
}

struct Linker<'a> {
    is_linking: bool,
    own_tree: Vec<&'a Attribute<'a>>,
    everything: Vec<&'a Attribute<'a>>,
    /// Children come before their parents.
    parts: Vec<Part<'a>>,
    /// The place of the part that each attribute has become.
    places: HashMap<roxmltree::NodeId, usize>,
    /// The attributes on the way from the root to the one in hand.
    path: Vec<&'a Attribute<'a>>,
}

impl<'a> Linker<'a> {
    /// Adds an attribute and all that it depends on, and gives its place among the parts.
    fn add(&mut self, attribute: &'a Attribute<'a>) -> Result<usize, networks::Error> {
        let attribute = self.definition_of(attribute).unwrap_or(attribute);
        if let Some(&place) = self.places.get(&attribute.element.id()) {
            return Ok(place);
        }
        check_depth(self.path.len())?;
        self.path.push(attribute);
        let mut children = Vec::new();
        for child in &attribute.children {
            children.push(self.add(child)?);
        }
        self.path.pop();
        let part = self.part(attribute, &children);
        let part = part.map_err(|problem| Error::Attribute(attribute.name.into(), problem))?;
        let is_linked = |other: &Part| self.is_linking && other.says_the_same_as(&part);
        let place = self.parts.iter().position(is_linked).unwrap_or_else(|| {
            self.parts.push(part);
            self.parts.len() - 1
        });
        self.places.insert(attribute.element.id(), place);
        Ok(place)
    }

    /// The concept that an input is linked to: the only one with its name and scale, in the model's
    /// own tree if any is there. As in DEXi, a link that would make a cycle is not made.
    fn definition_of(&self, input: &Attribute) -> Option<&'a Attribute<'a>> {
        if !self.is_linking || !input.children.is_empty() {
            return None;
        }
        let namesakes = |attributes: &[&'a Attribute<'a>]| -> Vec<&'a Attribute<'a>> {
            let defines_it = |other: &&Attribute| {
                other.name == input.name && other.scale == input.scale && !other.children.is_empty()
            };
            attributes.iter().copied().filter(defines_it).collect()
        };
        let mut concepts = namesakes(&self.own_tree);
        if concepts.is_empty() {
            concepts = namesakes(&self.everything);
        }
        match concepts[..] {
            [only] if !self.depends_on_path(only) => Some(only),
            _ => None,
        }
    }

    /// Whether a concept is, or has written out below it, one that is still being added.
    fn depends_on_path(&self, concept: &Attribute<'a>) -> bool {
        let encloses =
            |above: &&Attribute| above.element.ancestors().any(|it| it == concept.element);
        self.path.iter().any(encloses)
    }

    fn part(&self, attribute: &'a Attribute<'a>, children: &[usize]) -> Result<Part<'a>, Problem> {
        let mut part = Part {
            name: attribute.name,
            parent: self.path.last().map(|parent| parent.name),
            values: attribute.scale.as_deref().map_err(Problem::clone)?,
            children: Vec::new(),
            table: None,
        };
        if !children.is_empty() {
            let scales: Vec<&[String]> = children.iter().map(|&it| self.parts[it].values).collect();
            let table = function::table(attribute, part.values, &scales)?;
            self.wire(&mut part, children, &table);
        }
        Ok(part)
    }

    /// Gives a part its children and table. If two children are linked to each other, they are one,
    /// and only the cells in which they agree are kept.
    fn wire(&self, part: &mut Part, children: &[usize], table: &[u8]) {
        let mut places = Vec::new();
        for child in children {
            if !part.children.contains(child) {
                part.children.push(*child);
            }
            places.extend(part.children.iter().position(|other| other == child));
        }
        let size = |&child: &usize| self.parts[child].values.len();
        let sizes: Vec<usize> = children.iter().map(size).collect();
        let entry = |input: Vec<u8>| {
            let written: Vec<u8> = places.iter().map(|&place| input[place]).collect();
            table[cell_number(&sizes, &written) as usize]
        };
        let cells = combinations(part.children.iter().map(size).collect());
        part.table = Some(cells.map(entry).collect());
    }
}

/// A name of its own for each part, and the names that were shared. Those get the name of what
/// they feed, as in `Cost (Hotel)`.
fn distinct_names(parts: &[Part]) -> (Vec<String>, Vec<String>) {
    let is_shared = |name: &str| parts.iter().filter(|part| part.name == name).count() > 1;
    let mut taken: HashSet<String> = parts.iter().map(|part| part.name.to_owned()).collect();
    let mut names = Vec::new();
    let mut shared: Vec<String> = Vec::new();
    for (place, part) in parts.iter().enumerate() {
        let wanted = match (part.name, part.parent) {
            ("", _) => NodeName::Node(place + 1).to_string(),
            (name, Some(parent)) if is_shared(name) => {
                if !shared.iter().any(|other| other == name) {
                    shared.push(name.to_owned());
                }
                format!("{name} ({parent})")
            }
            (name, _) => {
                names.push(name.to_owned());
                continue;
            }
        };
        let name = unused_name(&wanted, &|name| taken.contains(name));
        taken.insert(name.clone());
        names.push(name);
    }
    (names, shared)
}

/// The part at this place as a node, or as a reference if it has been `written` already.
fn write_out(parts: &[Part], names: &[String], place: usize, written: &mut HashSet<usize>) -> Node {
    if !written.insert(place) {
        return Node::same(&names[place]);
    }
    let part = &parts[place];
    let mut node = Node::new(&names[place], Values::Named(part.values.to_vec()));
    node.table.clone_from(&part.table);
    for &child in &part.children {
        node.children.push(write_out(parts, names, child, written));
    }
    node
}
