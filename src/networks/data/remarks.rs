//! What a reader should know about how the rows were read.

use super::{Column, Data};
use crate::networks::{Lab, LearnerKind, Target};
use crate::sheet::{FEW_NUMBERS, Note};

#[derive(Clone, Debug, PartialEq)]
pub enum DataRemark {
    Sheet(Note),
    /// The file that was `given` doesn't hold the rows of the one that the scenario was made with.
    OtherRows {
        given: String,
        original: String,
    },
    UnmatchedColumn(String),
    InputWithoutColumn(String),
    /// The paper's learner does without it.
    ConceptWithoutColumn(String),
    /// It has no column, and the intact learner learns it from the class.
    HiddenConcept(String),
    /// The file needs a learner that can learn hidden concepts, so the variants now have this one.
    LearnerChosen(LearnerKind),
    /// A trial now has this many examples, since the file has no more rows.
    Shortened {
        examples: u32,
    },
    /// A trial now has this many examples, since the file has more rows than the last.
    Lengthened {
        examples: u32,
    },
    /// About the column with this name.
    Column(String, ColumnRemark),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ColumnRemark {
    /// It is the class, and this many rows are left out because it is empty in them.
    RowsWithoutClass(u32),
    /// This many empty cells count as a value of their own.
    EmptyCells(u32),
    /// It is a concept, which can't be probed in this many rows, since its cell is empty.
    Unprobed(u32),
    /// Only one row has this value.
    Stray(String),
    /// Its numbers are in bins with these names.
    Binned(Vec<String>),
    /// Its cells start like numbers and aren't, so each different one is a value.
    NotNumbers { example: String, values: usize },
}

impl Data {
    pub fn remarks(&self, lab: &Lab) -> Vec<DataRemark> {
        let mut remarks = Vec::new();
        for column in &self.columns {
            for remark in column.remarks(column.node == lab.target.name) {
                remarks.push(DataRemark::Column(column.name.clone(), remark));
            }
        }
        let target = Target::new(lab).unwrap_or_default();
        let nodes = target.ids().map(|id| &target[id]);
        for node in nodes.filter(|node| !node.observed) {
            let name = node.name.clone();
            remarks.push(if node.is_input() {
                DataRemark::InputWithoutColumn(name)
            } else if lab.usual_method().learner.learns_hidden_concepts() {
                DataRemark::HiddenConcept(name)
            } else {
                DataRemark::ConceptWithoutColumn(name)
            });
        }
        remarks
    }

    /// Says that the file called `given` is not the one that this describes.
    pub fn mismatch(&self, given: &str) -> DataRemark {
        DataRemark::OtherRows {
            given: given.into(),
            original: self.file.clone(),
        }
    }
}

impl Column {
    fn remarks(&self, is_class: bool) -> Vec<ColumnRemark> {
        let mut remarks = Vec::new();
        if self.empty > 0 && is_class {
            remarks.push(ColumnRemark::RowsWithoutClass(self.empty));
        } else if self.blank_is_unprobed {
            remarks.push(ColumnRemark::Unprobed(self.empty));
        } else if self.empty > 0 {
            remarks.push(ColumnRemark::EmptyCells(self.empty));
        }
        remarks.extend(self.stray().cloned().map(ColumnRemark::Stray));
        if !self.cuts.is_empty() {
            remarks.push(ColumnRemark::Binned(self.values.clone()));
        } else if let Some(example) = self.unread_quantity() {
            remarks.push(ColumnRemark::NotNumbers {
                example: example.clone(),
                values: self.values.len(),
            });
        }
        remarks
    }

    /// A value that only one row has, though its column has plenty of rows for each.
    fn stray(&self) -> Option<&String> {
        let text = self.text()?;
        if !self.cuts.is_empty() || text.len() < 8 * self.values.len() {
            return None;
        }
        let counts = self.counts();
        let mut values = self.values.iter().zip(super::column::SYMBOLS);
        let (stray, _) = values.find(|&(_, &symbol)| counts[usize::from(symbol)] == 1)?;
        Some(stray)
    }

    /// One of many values that start like numbers and aren't, such as dates or times.
    fn unread_quantity(&self) -> Option<&String> {
        let is_quantity = |value: &&String| {
            value.starts_with(|c: char| c.is_ascii_digit()) && value.parse::<f64>().is_err()
        };
        let mut quantities = self.values.iter().filter(is_quantity);
        let first = quantities.next()?;
        (quantities.count() >= FEW_NUMBERS).then_some(first)
    }
}
