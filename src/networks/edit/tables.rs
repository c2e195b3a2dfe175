//! Carries written tables over to a target whose shape or values have changed.

use super::remark::Remark;
use super::values::Retyped;
use crate::networks::target::{TrueNode, combinations};
use crate::networks::{Error, Lab, Node, Target, Values, rules};

/// A concept, with each of its children wherever that is written out.
struct Family<'a> {
    name: &'a String,
    values: &'a Values,
    children: Vec<&'a TrueNode>,
}

impl<'a> Family<'a> {
    fn of(target: &'a Target, node: &'a TrueNode) -> Self {
        Self {
            name: &node.name,
            values: &node.values,
            children: node.children.iter().map(|&child| &target[child]).collect(),
        }
    }
}

impl Lab {
    /// Gives each concept the table that its namesake had in the `old` target, whose root was
    /// `old_root`. A new child makes no difference yet, and one that has gone is held at its first
    /// value.
    pub(super) fn carry_tables(
        &mut self,
        old_root: &Node,
        old: &Target,
    ) -> Result<Vec<Remark>, Error> {
        self.target.forget_tables();
        let new = Target::new(self)?;
        let mut remarks = Vec::new();
        let mut lost = Vec::new();
        for written in old_root.subtree() {
            let Some(table) = &written.table else {
                continue;
            };
            let name = &written.name;
            let Some(id) = new.id(name).ok().filter(|&id| !new[id].is_input()) else {
                lost.push(name.clone());
                continue;
            };
            if new.cells(&new[id].children) > table.len() as f64 {
                rules::writable_cells(&new, id)?;
            }
            let change = Change {
                old: Family::of(old, &old[old.id(name)?]),
                new: Family::of(&new, &new[id]),
                table,
            };
            for remark in change.remarks() {
                if !remarks.contains(&remark) {
                    remarks.push(remark);
                }
            }
            let node = self.node(name)?;
            node.table = Some(change.new_table());
            node.rules.clone_from(&written.rules);
        }
        if !lost.is_empty() {
            remarks.insert(0, Remark::TablesLost { nodes: lost });
        }
        Ok(remarks)
    }
}

/// One concept before and after an edit, and the table that it had before.
struct Change<'a> {
    old: Family<'a>,
    new: Family<'a>,
    table: &'a [u8],
}

/// Where an old child is now.
struct Successor {
    place: usize,
    /// The old value that stands for each new one.
    old_values: Vec<u8>,
}

impl Change<'_> {
    fn new_place(&self, child: &TrueNode) -> Option<usize> {
        self.new
            .children
            .iter()
            .position(|new| new.name == child.name)
    }

    fn successor(&self, child: &TrueNode) -> Option<Successor> {
        let place = self.new_place(child)?;
        let values = Retyped::new(&child.values, &self.new.children[place].values);
        Some(Successor {
            place,
            old_values: values.new_to_old(),
        })
    }

    fn new_table(&self) -> Vec<u8> {
        let old_children = &self.old.children;
        let successors: Vec<_> = old_children
            .iter()
            .map(|child| self.successor(child))
            .collect();
        let outputs = Retyped::new(self.old.values, self.new.values).old_to_new();
        let entry = |input: Vec<u8>| {
            let mut old_cell = 0;
            for (child, successor) in old_children.iter().zip(&successors) {
                let value = match successor {
                    Some(Successor { place, old_values }) => old_values[usize::from(input[*place])],
                    None => 0,
                };
                old_cell = old_cell * child.values.count() + usize::from(value);
            }
            outputs[usize::from(self.table[old_cell])]
        };
        let sizes = self.new.children.iter().map(|child| child.values.count());
        combinations(sizes.collect()).map(entry).collect()
    }

    fn remarks(&self) -> Vec<Remark> {
        let mut remarks = self.remarks_on_own_values();
        for (old_place, child) in self.old.children.iter().enumerate() {
            match self.new_place(child) {
                Some(place) => {
                    remarks.extend(self.remarks_on_child(child, &self.new.children[place].values))
                }
                None if self.depends_on(old_place) => remarks.push(Remark::ChildLost {
                    node: self.old.name.clone(),
                    child: child.name.clone(),
                    kept: child.values.name(0),
                    entries: self.table.len() - self.entries_per_value(child),
                }),
                None => {}
            }
        }
        remarks
    }

    fn remarks_on_own_values(&self) -> Vec<Remark> {
        let values = Retyped::new(self.old.values, self.new.values);
        let replacements = values.old_to_new();
        let mut remarks = values.guesses(self.old.name);
        for removed in values.removed() {
            let entries = self.table.iter().filter(|&&entry| entry == removed).count();
            if entries > 0 {
                remarks.push(Remark::EntriesReplaced {
                    node: self.old.name.clone(),
                    old: self.old.values.name(removed),
                    new: self.new.values.name(replacements[usize::from(removed)]),
                    entries,
                });
            }
        }
        remarks
    }

    fn remarks_on_child(&self, child: &TrueNode, new_values: &Values) -> Vec<Remark> {
        let values = Retyped::new(&child.values, new_values);
        let mut remarks = values.guesses(&child.name);
        let removed = values.removed();
        if !removed.is_empty() {
            remarks.push(Remark::EntriesLost {
                node: self.old.name.clone(),
                child: child.name.clone(),
                values: removed
                    .iter()
                    .map(|&value| child.values.name(value))
                    .collect(),
                entries: removed.len() * self.entries_per_value(child),
            });
        }
        let added = values.added();
        if !added.is_empty() {
            remarks.push(Remark::EntriesAdded {
                node: self.old.name.clone(),
                child: child.name.clone(),
                values: added.iter().map(|&value| new_values.name(value)).collect(),
            });
        }
        remarks
    }

    fn entries_per_value(&self, child: &TrueNode) -> usize {
        self.table.len() / child.values.count()
    }

    /// Whether the old child at this place ever makes a difference to the table's value.
    fn depends_on(&self, place: usize) -> bool {
        let children = &self.old.children;
        // The child keeps one value through each run of this many entries.
        let run: usize = children[place + 1..]
            .iter()
            .map(|child| child.values.count())
            .product();
        self.table
            .chunks(run * children[place].values.count())
            .any(|runs| runs.chunks(run).any(|other| *other != runs[..run]))
    }
}
