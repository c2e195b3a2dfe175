//! Fits a variant's drawing to a target that has changed.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use crate::networks::{Drawn, Target};

/// A drawing with only what the target still has, and the names of what had to give way.
pub struct Fitted {
    pub drawing: Drawn,
    pub gone: Vec<String>,
    /// Drawn concepts that have become inputs.
    pub now_inputs: Vec<String>,
}

pub fn fit(drawing: &Drawn, target: &Target) -> Fitted {
    let mut fitting = Fitting {
        target,
        children: HashMap::new(),
        redrawn: HashSet::new(),
        gone: IndexSet::new(),
        now_inputs: IndexSet::new(),
    };
    fitting.note_children(&drawing.children);
    let drawing = fitting.redraw(&target[target.root()].name, &drawing.children);
    Fitted {
        drawing,
        gone: fitting.gone.into_iter().map(String::from).collect(),
        now_inputs: fitting.now_inputs.into_iter().map(String::from).collect(),
    }
}

struct Fitting<'a> {
    target: &'a Target,
    /// The children of each node in the old drawing, wherever it was written out.
    children: HashMap<&'a str, &'a [Drawn]>,
    /// The nodes that have been written out in the new one.
    redrawn: HashSet<&'a str>,
    gone: IndexSet<&'a str>,
    now_inputs: IndexSet<&'a str>,
}

impl<'a> Fitting<'a> {
    fn note_children(&mut self, nodes: &'a [Drawn]) {
        for node in nodes.iter().filter(|node| !node.is_reference) {
            self.children.insert(&node.name, &node.children);
            self.note_children(&node.children);
        }
    }

    fn old_children(&self, name: &str) -> &'a [Drawn] {
        self.children.get(name).copied().unwrap_or_default()
    }

    fn redraw(&mut self, name: &str, old_children: &'a [Drawn]) -> Drawn {
        let mut drawn = Drawn::leaf(name);
        self.hang_survivors(old_children, &mut drawn, &mut HashSet::new());
        drawn
    }

    /// Hangs under `parent` what stands in the place of some drawn nodes: each itself if it still
    /// can, or else its children. Those that have been `met` on the way there are left out.
    fn hang_survivors(
        &mut self,
        nodes: &'a [Drawn],
        parent: &mut Drawn,
        met: &mut HashSet<&'a str>,
    ) {
        for node in nodes {
            let name = node.name.as_str();
            if !met.insert(name) {
                continue;
            }
            let children = self.old_children(name);
            match self
                .target
                .id(name)
                .ok()
                .filter(|&id| id != self.target.root())
            {
                Some(id) if self.target[id].is_input() && !children.is_empty() => {
                    parent.children.push(self.use_of(name, &[]));
                    self.hang_survivors(children, parent, met);
                    self.now_inputs.insert(name);
                }
                Some(_) => parent.children.push(self.use_of(name, children)),
                None => {
                    self.hang_survivors(children, parent, met);
                    self.gone.insert(name);
                }
            }
        }
    }

    /// The node written out, or a reference if it has been already.
    fn use_of(&mut self, name: &'a str, old_children: &'a [Drawn]) -> Drawn {
        if self.redrawn.insert(name) {
            self.redraw(name, old_children)
        } else {
            Drawn::same(name)
        }
    }
}
