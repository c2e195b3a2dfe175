//! Edits to the true hierarchy. Written tables and the variants follow them as far as they can.

use super::remark::Remark;
use super::shape::OldWires;
use super::{NodeName, wiring};
use crate::curves::Key;
use crate::networks::examples::Domain;
use crate::networks::rules::{self, Definition};
use crate::networks::target::check_values;
use crate::networks::{EditError, Error, Lab, Node, Target, outline};

#[derive(Clone, Debug, PartialEq)]
pub enum TargetEdit {
    /// Adds an input under a node.
    AddChild(String),
    /// Adds a concept under a node, with one input.
    AddConcept(String),
    /// Puts a new concept between a node and some of its children. A blank name gets one made up.
    Group {
        parent: String,
        children: Vec<String>,
        name: String,
    },
    AddDecoy,
    /// Deletes a node with all below it that feeds nothing else.
    Delete(String),
    Rename {
        node: String,
        name: String,
    },
    /// Makes a node feed this one alone.
    Move {
        node: String,
        to: String,
    },
    /// Makes a node feed `to` in the place of `from`.
    MoveWire {
        node: String,
        from: String,
        to: String,
    },
    /// Makes a node feed this one as well.
    Share {
        node: String,
        to: String,
    },
    /// Stops a node from feeding this one. If it feeds no other, it is deleted.
    Cut {
        node: String,
        from: String,
    },
    SetValues {
        node: String,
        values: String,
    },
    /// Writes down the first trial's random table, so that it can be edited.
    WriteTable(String),
    RandomTable(String),
    /// Writes a concept's table from rules, or from cells that were pasted.
    Define {
        node: String,
        text: String,
    },
    SetCell {
        node: String,
        cell: usize,
        value: u8,
    },
    Outline(String),
    Balanced {
        sizes: String,
        values: String,
    },
}

impl Lab {
    pub(super) fn edit_target(&mut self, edit: TargetEdit) -> Result<Vec<Remark>, Error> {
        match edit {
            TargetEdit::AddChild(parent) => self.reshape(&|lab| lab.add_child(&parent).map(drop)),
            TargetEdit::AddConcept(parent) => self.reshape(&|lab| lab.add_concept(&parent)),
            TargetEdit::Group {
                parent,
                children,
                name,
            } => self.group(&parent, &children, name.trim()),
            TargetEdit::AddDecoy => self.reshape(&Self::add_decoy),
            TargetEdit::Delete(node) => self.reshape(&|lab| lab.rewire(&node, OldWires::All, None)),
            TargetEdit::Move { node, to } => {
                self.reshape(&|lab| lab.rewire(&node, OldWires::All, Some(&to)))
            }
            TargetEdit::MoveWire { node, from, to } => {
                self.reshape(&|lab| lab.rewire(&node, OldWires::To(&from), Some(&to)))
            }
            TargetEdit::Share { node, to } => {
                self.reshape(&|lab| lab.rewire(&node, OldWires::None, Some(&to)))
            }
            TargetEdit::Cut { node, from } => {
                self.reshape(&|lab| lab.rewire(&node, OldWires::To(&from), None))
            }
            TargetEdit::SetValues { node, values } => {
                self.reshape(&|lab| lab.set_values(&node, &values))
            }
            TargetEdit::Outline(text) => self.use_outline(outline::parse(&text)?),
            TargetEdit::Balanced { sizes, values } => {
                self.start_afresh(outline::balanced(&sizes, &outline::parse_values(&values)?)?)
            }
            TargetEdit::RandomTable(node) => self.discard_table(node),
            TargetEdit::Rename { node, name } => {
                self.rename_node(&node, name.trim())?;
                Ok(Vec::new())
            }
            TargetEdit::WriteTable(node) => {
                self.write_table(&node)?;
                Ok(Vec::new())
            }
            TargetEdit::Define { node, text } => {
                self.define(&node, &text)?;
                Ok(Vec::new())
            }
            TargetEdit::SetCell { node, cell, value } => {
                self.set_cell(&node, cell, value)?;
                Ok(Vec::new())
            }
        }
    }

    /// Makes a change to the target's shape or values, and fits the tables and variants to it.
    fn reshape(
        &mut self,
        change: &dyn Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<Vec<Remark>, Error> {
        let old_root = self.target.clone();
        let old = Target::new(self)?;
        change(self)?;
        let mut remarks = self.carry_tables(&old_root, &old)?;
        remarks.extend(self.fit_variants_to_target()?);
        Ok(remarks)
    }

    fn group(
        &mut self,
        parent: &str,
        children: &[String],
        name: &str,
    ) -> Result<Vec<Remark>, Error> {
        let concept = self.unused_node_name(NodeName::Concept);
        let remarks = self.reshape(&|lab| lab.insert_concept(&concept, parent, children))?;
        if !name.is_empty() {
            self.rename_node(&concept, name)?;
        }
        Ok(remarks)
    }

    fn fit_variants_to_target(&mut self) -> Result<Vec<Remark>, Error> {
        let target = Target::new(self)?;
        let variants = self.variants.iter_mut();
        Ok(variants
            .flat_map(|variant| wiring::fit_to_target(variant, &target))
            .collect())
    }

    fn use_outline(&mut self, outline: Node) -> Result<Vec<Remark>, Error> {
        let mut remarks = self.rename_as_in(&outline)?;
        remarks.extend(self.reshape(&|lab| {
            lab.target = outline.clone();
            lab.name_values_after_columns();
            Ok(())
        })?);
        Ok(remarks)
    }

    /// Replaces the target with one whose tables are all random.
    fn start_afresh(&mut self, target: Node) -> Result<Vec<Remark>, Error> {
        let before = std::mem::replace(&mut self.target, target);
        let written = before.subtree().filter(|node| node.table.is_some());
        let nodes: Vec<String> = written.map(|node| node.name.clone()).collect();
        let mut remarks = self.fit_variants_to_target()?;
        if !nodes.is_empty() {
            remarks.insert(0, Remark::TablesLost { nodes });
        }
        Ok(remarks)
    }

    fn set_values(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let values = outline::parse_values(text)?;
        check_values(name, &values)?;
        self.node(name)?.values = values;
        Ok(())
    }

    fn write_table(&mut self, name: &str) -> Result<(), Error> {
        let domain = Domain::new(self)?;
        let id = domain.target.id(name)?;
        let cells = rules::writable_cells(&domain.target, id)?;
        let function = domain.table(Key::trial(self.seed, 0), id);
        self.node(name)?.table = Some((0..cells as u64).map(function).collect());
        Ok(())
    }

    fn define(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let target = Target::new(self)?;
        let definition = Definition::read(&target, target.id(name)?, text)?;
        let node = self.node(name)?;
        node.table = Some(definition.table()?);
        if definition.is_rules {
            text.trim().clone_into(&mut node.rules);
        }
        Ok(())
    }

    fn discard_table(&mut self, name: String) -> Result<Vec<Remark>, Error> {
        let node = self.node(&name)?;
        node.rules.clear();
        Ok(match node.table.take() {
            Some(_) => vec![Remark::TablesLost { nodes: vec![name] }],
            None => Vec::new(),
        })
    }

    fn set_cell(&mut self, name: &str, cell: usize, value: u8) -> Result<(), Error> {
        let table = self.node(name)?.table.as_mut();
        let entry = table.and_then(|table| table.get_mut(cell));
        *entry.ok_or_else(|| EditError::NoSuchCell(name.into()))? = value;
        Ok(())
    }

    /// The node of the target, or the decoy, that has this name.
    pub(in crate::networks) fn node(&mut self, name: &str) -> Result<&mut Node, Error> {
        std::iter::once(&mut self.target)
            .chain(&mut self.decoys)
            .find_map(|tree| tree.find_mut(name))
            .ok_or_else(|| Error::UnknownNode(name.into()))
    }
}
