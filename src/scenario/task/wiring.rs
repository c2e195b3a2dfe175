//! A hierarchy as nothing but its wires, so that two which are wired alike get the same mark.

use std::collections::{BTreeMap, BTreeSet};

use crate::networks::{Drawn, Edit, Error, Hierarchy, Lab, Target, TargetEdit, Variant};

type Names = BTreeSet<String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Wiring {
    root: String,
    /// Every node that the learner has, with its children.
    children: BTreeMap<String, Names>,
}

impl Wiring {
    pub fn of(lab: &Lab, variant: &Variant) -> Result<Self, Error> {
        let target = Target::new(lab)?;
        let hierarchy = Hierarchy::new(&target, variant)?;
        let name = |id| target[id].name.clone();
        let mut children = BTreeMap::new();
        for id in target.ids().filter(|&id| hierarchy.is_kept(id)) {
            let below = hierarchy.children(id).into_iter().map(name);
            children.insert(name(id), below.collect());
        }
        Ok(Self {
            root: name(target.root()),
            children,
        })
    }

    /// Whether any node but the root has children.
    pub fn has_concepts(&self) -> bool {
        let mut nodes = self.children.iter();
        nodes.any(|(name, children)| *name != self.root && !children.is_empty())
    }

    /// The nodes that have no children.
    pub fn leaves(&self) -> impl Iterator<Item = &String> {
        let nodes = self.children.iter();
        nodes.filter_map(|(name, children)| children.is_empty().then_some(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.children.contains_key(name)
    }

    /// Whether `other` has a node that this lacks.
    pub fn lacks_a_node_of(&self, other: &Self) -> bool {
        other.children.keys().any(|name| !self.has(name))
    }

    /// Whether a node that `other` has too hangs somewhere that it doesn't in `other`.
    pub fn has_a_wire_unlike(&self, other: &Self) -> bool {
        self.children.iter().any(|(parent, children)| {
            let is_alike = |child| {
                other
                    .children
                    .get(parent)
                    .is_some_and(|it| it.contains(child))
            };
            children
                .iter()
                .any(|child| other.has(child) && !is_alike(child))
        })
    }

    /// This wiring as it can be learnt in the true world. A concept's value is never given, so one
    /// with nothing under it goes. A node that the world lacks gives way to its children.
    pub fn within(&self, world: &Target) -> Self {
        let root = world[world.root()].name.clone();
        let mut fitted = Self {
            children: BTreeMap::new(),
            root,
        };
        let mut known = BTreeMap::new();
        let top = self.fit_children(&self.root, world, &mut fitted, &mut known);
        fitted.children.insert(fitted.root.clone(), top);
        fitted
    }

    /// The nodes that stand for a node's children in `fitted`. `known` has those of each node so far.
    fn fit_children(
        &self,
        parent: &str,
        world: &Target,
        fitted: &mut Self,
        known: &mut BTreeMap<String, Names>,
    ) -> Names {
        if let Some(children) = known.get(parent) {
            return children.clone();
        }
        let mut children = Names::new();
        for child in self.children.get(parent).into_iter().flatten() {
            let below = self.fit_children(child, world, fitted, known);
            match world.id(child) {
                // The class is what is to be predicted, so it can't feed anything.
                Ok(id) if id == world.root() => children.extend(below),
                Ok(id) if below.is_empty() && !world[id].is_input() => {}
                Ok(_) => {
                    fitted.children.insert(child.clone(), below);
                    children.insert(child.clone());
                }
                Err(_) => children.extend(below),
            }
        }
        known.insert(parent.to_owned(), children.clone());
        children
    }

    /// A drawing with each node's children in alphabetical order, which shows nothing of how the
    /// wiring came about.
    pub fn drawn(&self) -> Drawn {
        self.draw(&self.root, &mut Names::new())
    }

    fn draw(&self, name: &str, drawn: &mut Names) -> Drawn {
        if !drawn.insert(name.to_owned()) {
            return Drawn::same(name);
        }
        let children = self.children.get(name).into_iter().flatten();
        Drawn {
            children: children.map(|child| self.draw(child, drawn)).collect(),
            ..Drawn::leaf(name)
        }
    }
}

/// A lab on data with every column straight under the class, in alphabetical order.
pub fn flattened(lab: &Lab) -> Result<Lab, Error> {
    let target = Target::new(lab)?;
    let mut flat = Lab {
        variants: vec![Variant::intact()],
        ..lab.clone()
    };
    let root = target.root();
    for id in target.ids() {
        if target[id].parents.iter().any(|&parent| parent != root) {
            let lift = TargetEdit::Move {
                node: target[id].name.clone(),
                to: target[root].name.clone(),
            };
            flat.edit(Edit::Target(lift), &mut 0)?;
        }
    }
    let columns = flat.target.children.drain(..);
    let by_name: BTreeMap<String, _> = columns.map(|it| (it.name.clone(), it)).collect();
    flat.target.children = by_name.into_values().collect();
    flat.target.forget_tables();
    flat.variants = vec![Variant::intact()];
    Ok(flat)
}
