//! What a DEXi model became, or why it can't be opened.

use std::fmt::{Display, Formatter, Result};

use super::edits::listed;
use crate::networks::dexi::{Error, Model, Problem, Vague};
use crate::text::MAX_DATA_FILE;
use crate::words::numbers::{counted, grouped};

/// The introduction to the scenario that is made of a model.
impl Display for Model {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.description[..] {
            [] => f.write_str("This hierarchy and its tables come from a DEXi model.")?,
            [first, ..] if first.ends_with(['.', '?', '!']) => f.write_str(first)?,
            [only] => write!(f, "{only}.")?,
            [first, ..] => write!(f, "{}…", first.trim_end_matches([':', ',', ' ']))?,
        }
        if !self.left_out.is_empty() {
            let trees = listed(&self.left_out);
            write!(f, " This is the file’s largest tree, without {trees}.")?;
        }
        if !self.told_apart.is_empty() {
            write!(
                f,
                " Attributes that share a name without being linked are told apart by what they \
                 feed: {}.",
                listed(&self.told_apart)
            )?;
        }
        Ok(())
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::TooLarge => {
                let megabytes = MAX_DATA_FILE / 1_000_000;
                write!(f, "The model is larger than the limit of {megabytes} MB.")
            }
            Self::NotXml(cause) => {
                write!(f, "The file’s XML is damaged or cut short: {cause}.")
            }
            Self::NotDexi(element) => write!(
                f,
                "This XML is not a DEXi model: it starts with <{element}>, and not with <DEXi>."
            ),
            Self::NoAttributes => f.write_str("The DEXi model has no attributes."),
            Self::Attribute(name, problem) => write!(f, "The attribute “{name}” {problem}"),
        }
    }
}

/// Written to follow the attribute's name.
impl Display for Problem {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::NoScale => f.write_str("has no scale. Give it its values in DEXi."),
            Self::ContinuousScale => f.write_str(
                "has a continuous scale, and Faultline needs a list of values. In DEXi, delete it, \
                 so that the attribute which discretises it becomes an input.",
            ),
            Self::NoFunction => {
                f.write_str("has attributes under it but no function. Give it one in DEXi.")
            }
            Self::FunctionSize { entries, cells } => write!(
                f,
                "has a function with {}, but the values under it have {} combinations.",
                counted(*entries as u64, "entry", "entries"),
                grouped(*cells as u64)
            ),
            Self::Entries { count, cell, entry } => {
                write!(
                    f,
                    "{entry} when {cell}. Faultline needs one value in every cell"
                )?;
                if *count > 1 {
                    write!(
                        f,
                        ", and {} cells of this function lack one",
                        grouped(*count as u64)
                    )?;
                }
                f.write_str(".")
            }
        }
    }
}

/// Written to follow the attribute's name.
impl Display for Vague {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Undefined => f.write_str("is undefined, or an interval over its whole scale,"),
            Self::Interval(low, high) => write!(f, "is the interval from “{low}” to “{high}”"),
            Self::Several => f.write_str("is a set or a distribution of values"),
            Self::OffTheScale => f.write_str("has a value that is not on its scale"),
        }
    }
}
