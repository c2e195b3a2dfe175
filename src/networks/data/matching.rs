//! Fits the columns of a file to the nodes of a lab.

use std::cmp::Ordering;

use super::column::{EMPTY, Known, Source};
use super::flat::Grouping;
use super::{Column, Data, DataRemark, DerivedColumn, Length, Unused, hash};
use crate::networks::target::MAX_VALUES;
use crate::networks::{DataError, Error, Lab, Quantity, Target, Values};
use crate::sheet::{Header, NoPause, Pause, Sheet, at_once};

/// How many bins numbers go into when nothing says otherwise.
pub const BINS: usize = 4;
/// A trial that is cut down to a small file still has this many blocks.
const BLOCKS: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Matching {
    /// For each column, the name of its node, if it is used.
    pub nodes: Vec<Option<String>>,
    /// To start a new hierarchy: the column of the class. The other nodes hang under it.
    pub class: Option<usize>,
    /// How many bins numbers go into. None gives as many as the node has values.
    pub bins: Option<usize>,
    /// In a new hierarchy, a column that others determine becomes a concept with those under it.
    pub groups_concepts: bool,
    /// For each column, why a new hierarchy starts without it, if it does.
    pub reasons: Vec<Option<Unused>>,
}

/// A lab that has been given a file's rows, and what a reader should know of that.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub lab: Lab,
    pub remarks: Vec<DataRemark>,
}

impl Matching {
    /// Gives each node the column that it had before, or else the one with its name.
    pub fn by_name(lab: &Lab, sheet: &Sheet) -> Self {
        let mut nodes = vec![None; sheet.header().len()];
        let target = Target::new(lab).unwrap_or_default();
        for node in target.ids().rev().map(|id| &target[id].name) {
            let earlier = lab.column_of(node).and_then(|it| sheet.column(&it.name));
            let Some(at) = earlier.or_else(|| sheet.column(node)) else {
                continue;
            };
            // Where two names differ only in their spelling, the exact one wins.
            if nodes[at].is_none() || sheet.header()[at] == *node {
                nodes[at] = Some(node.clone());
            }
        }
        Self {
            reasons: vec![None; nodes.len()],
            nodes,
            class: None,
            bins: None,
            groups_concepts: false,
        }
    }

    pub fn has_column_for(&self, node: &str) -> bool {
        self.nodes.iter().flatten().any(|name| name == node)
    }

    /// Gives a column to a node, which loses any other that it had, or to none.
    pub fn assign(&mut self, at: usize, node: Option<String>) {
        for other in self.nodes.iter_mut().filter(|other| **other == node) {
            *other = None;
        }
        self.nodes[at] = node;
    }

    /// The columns of a new hierarchy that other columns determine.
    pub async fn concepts(
        &self,
        lab: &Lab,
        sheet: &Sheet,
        pause: &mut impl Pause,
    ) -> Result<Vec<DerivedColumn>, Error> {
        let Some(class) = self.class_name()? else {
            return Ok(Vec::new());
        };
        let columns = self.columns(lab, sheet, pause).await?;
        let mut grouping = Grouping::new(class, &columns);
        grouping.find_concepts(pause).await;
        Ok(grouping.derived_columns())
    }

    fn class_name(&self) -> Result<Option<&str>, Error> {
        match self.class.map(|class| self.nodes[class].as_deref()) {
            Some(None) => Err(DataError::NoClassChosen.into()),
            Some(_) if self.nodes.iter().flatten().count() < 2 => {
                Err(DataError::NoInputChosen.into())
            }
            name => Ok(name.flatten()),
        }
    }

    /// Reads the columns that are used.
    async fn columns(
        &self,
        lab: &Lab,
        sheet: &Sheet,
        pause: &mut impl Pause,
    ) -> Result<Vec<Column>, Error> {
        let mut columns = Vec::new();
        for (at, node) in self.nodes.iter().enumerate() {
            let Some(node) = node else { continue };
            let known = match self.class {
                Some(_) => Known::Nothing,
                None => lab.known_values(node),
            };
            let values = known
                .names()
                .map(<[String]>::len)
                .filter(|&count| count > 0);
            let bins = self.bins.or(values).unwrap_or(BINS);
            Quantity::Bins.check(bins as u64, 1..=MAX_VALUES as u64)?;
            let source = Source::new(sheet, at, pause).await;
            columns.push(source.read(node, &known, bins, pause).await?);
        }
        Ok(columns)
    }
}

impl Lab {
    /// The names that this lab would look for in a file's header.
    pub fn column_names(&self) -> Vec<String> {
        let target = Target::new(self).unwrap_or_default();
        let name = |node: &String| self.column_of(node).map_or(node, |it| &it.name).clone();
        target.ids().map(|id| name(&target[id].name)).collect()
    }

    /// This lab on a file, with columns matched by name. Also gives remarks on how it was read.
    pub fn with_file(
        &self,
        file: &str,
        text: &str,
        header: Option<Header>,
    ) -> Result<Import, Error> {
        let mut remarks = Vec::new();
        if let Some(data) = &self.data {
            if let Some(lab) = at_once(self.with_own_rows(text, header, &mut NoPause)) {
                let remarks = data.remarks(self);
                return Ok(Import { lab, remarks });
            }
            remarks.push(data.mismatch(file));
        }
        let sheet = at_once(Sheet::read(
            text,
            header,
            &self.column_names(),
            &mut NoPause,
        ))?;
        remarks.extend(sheet.notes().iter().cloned().map(DataRemark::Sheet));
        let matching = Matching::by_name(self, &sheet);
        self.require_inputs(&matching, &sheet)?;
        for (name, node) in sheet.header().iter().zip(&matching.nodes) {
            if node.is_none() {
                remarks.push(DataRemark::UnmatchedColumn(name.clone()));
            }
        }
        let import = at_once(self.with_matching(file, &sheet, &matching, &mut NoPause))?;
        let lab = import.lab;
        remarks.extend(import.remarks);
        remarks.extend(lab.data.iter().flat_map(|data| data.remarks(&lab)));
        Ok(Import { lab, remarks })
    }

    fn require_inputs(&self, matching: &Matching, sheet: &Sheet) -> Result<(), Error> {
        let target = Target::new(self)?;
        let nodes = target.ids().map(|id| &target[id]);
        let mut inputs = nodes.filter(|node| node.is_input() && node.observed);
        match inputs.find(|input| !matching.has_column_for(&input.name)) {
            Some(input) => Err(Error::Data(DataError::InputWithoutColumn {
                input: input.name.clone(),
                heading: sheet.heading(),
            })),
            None => Ok(()),
        }
    }

    /// This lab on a sheet, with a remark if the length of its trials had to change.
    pub async fn with_matching(
        &self,
        file: &str,
        sheet: &Sheet,
        matching: &Matching,
        pause: &mut impl Pause,
    ) -> Result<Import, Error> {
        let mut columns = matching.columns(self, sheet, pause).await?;
        let mut lab = self.clone();
        lab.drop_data();
        if let Some(class) = matching.class_name()? {
            let mut grouping = Grouping::new(class, &columns);
            if matching.groups_concepts {
                grouping.find_concepts(pause).await;
            }
            lab.target = grouping.tree();
            lab.noun = None;
            lab.decoys.clear();
            lab.variants = Self::default().variants;
            columns.retain(|column| lab.target.find(&column.node).is_some());
        }
        // The rows take the place of the tables, which would only give the answer away.
        lab.target.forget_tables();
        lab.read_blanks_as_unprobed(&mut columns, sheet.rows());
        for column in &columns {
            lab.take_values_from(column, sheet.rows())?;
        }
        pause.pause().await;
        let mut data = Data {
            file: file.to_owned(),
            hash: hash(&columns),
            rows: sheet.rows() as u32,
            header: Some(sheet.header_place()),
            shortened_from: None,
            columns,
        };
        data.shortened_from = lab.shorten_to(data.labelled_rows(&lab.target.name));
        let remarks = Vec::from_iter(length_remark(self, &lab));
        lab.data = Some(data);
        lab.check()?;
        Ok(Import { lab, remarks })
    }

    fn column_of(&self, node: &str) -> Option<&Column> {
        let columns = &self.data.as_ref()?.columns;
        columns.iter().find(|column| column.node == node)
    }

    fn known_values(&self, name: &str) -> Known {
        let Some(node) = self.node_called(name) else {
            return Known::Nothing;
        };
        let mut names = node.values.names();
        names.retain(|name| name != EMPTY);
        match node.values {
            Values::Counted(_) => Known::Counted(names),
            Values::Named(_) if self.column_of(name).is_some() => Known::Imported(names),
            Values::Named(_) => Known::Named(names),
        }
    }

    /// Marks the concepts' columns that have blanks. One that is all blank is as good as none.
    fn read_blanks_as_unprobed(&self, columns: &mut Vec<Column>, rows: usize) {
        for column in columns.iter_mut() {
            let node = self.node_called(&column.node);
            let is_concept = node.is_some_and(|node| !node.children.is_empty());
            column.blank_is_unprobed =
                column.empty > 0 && is_concept && column.node != self.target.name;
        }
        columns.retain(|column| !column.blank_is_unprobed || (column.empty as usize) < rows);
    }

    fn take_values_from(&mut self, column: &Column, rows: usize) -> Result<(), Error> {
        let is_class = column.node == self.target.name;
        let names = column.node_values(is_class);
        if is_class && column.empty as usize == rows {
            return Err(DataError::EmptyClass {
                column: column.name.clone(),
            }
            .into());
        }
        let node = self.node(&column.node)?;
        if names != node.values.names() {
            node.values = Values::Named(names);
        }
        Ok(())
    }

    /// Cuts a trial down to this many examples. If it had more, gives the length that it had.
    fn shorten_to(&mut self, examples: u32) -> Option<Length> {
        if self.examples <= examples {
            return None;
        }
        let length = Length::of(self);
        self.examples = examples;
        self.block = self.block.min(examples.div_ceil(BLOCKS));
        Some(length)
    }

    /// Gives the nodes whose values are only counted those of their columns.
    pub(in crate::networks) fn name_values_after_columns(&mut self) {
        for column in self.data.clone().iter().flat_map(|data| &data.columns) {
            let names = column.node_values(column.node == self.target.name);
            if let Ok(node) = self.node(&column.node)
                && let Values::Counted(_) = node.values
            {
                node.values = Values::Named(names);
            }
        }
    }
}

fn length_remark(before: &Lab, after: &Lab) -> Option<DataRemark> {
    let examples = after.examples;
    match examples.cmp(&before.examples) {
        Ordering::Less => Some(DataRemark::Shortened { examples }),
        Ordering::Equal => None,
        Ordering::Greater => Some(DataRemark::Lengthened { examples }),
    }
}
