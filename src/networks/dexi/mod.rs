//! Opens a model from DEXi, the usual tool for experts' hierarchies of decision tables.
//!
//! `attribute` reads the XML, `function` reads one attribute's table, and `linking` turns the
//! attributes into the nodes of a target.

mod attribute;
mod function;
mod linking;

use super::rules::Combination;
use super::{Lab, Variant};
use crate::text::MAX_DATA_FILE;
use attribute::{Attribute, child, text_of};

/// A DEXi model as a lab, in which the intact learner is compared with the flat one.
pub struct Model {
    pub name: String,
    /// The lines of its description that aren't blank.
    pub description: Vec<String>,
    pub lab: Lab,
    /// The top-level attributes that are no part of the largest tree.
    pub left_out: Vec<String>,
    /// The names that several attributes had without being linked.
    pub told_apart: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    TooLarge,
    /// With the XML parser's own account.
    NotXml(String),
    /// The file's outermost element has this name.
    NotDexi(String),
    NoAttributes,
    /// The attribute with this name has something that a target can't express.
    Attribute(String, Problem),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    NoScale,
    ContinuousScale,
    NoFunction,
    /// Its function has so many entries for so many combinations of its children's values.
    FunctionSize {
        entries: usize,
        cells: f64,
    },
    /// So many entries of its function aren't one value each, and this is the first.
    Entries {
        count: usize,
        cell: Combination,
        entry: Vague,
    },
}

/// An entry of a function that isn't one of its attribute's values.
#[derive(Clone, Debug, PartialEq)]
pub enum Vague {
    Undefined,
    /// Any value from the first of these to the second.
    Interval(String, String),
    /// A set of values, or a distribution over them.
    Several,
    OffTheScale,
}

/// Whether a file is XML, as a DEXi model is and a scenario or a table is not.
pub fn is_xml(text: &str) -> bool {
    let text = without_padding(text);
    text.starts_with("<?xml") || text.starts_with("<DEXi") || text.starts_with("<!--")
}

fn without_padding(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_start()
}

pub fn read(text: &str) -> Result<Model, super::Error> {
    if text.len() > MAX_DATA_FILE {
        return Err(Error::TooLarge.into());
    }
    let document = roxmltree::Document::parse(without_padding(text));
    let document = document.map_err(|error| Error::NotXml(error.to_string()))?;
    let model = document.root_element();
    if !model.has_tag_name("DEXi") {
        return Err(Error::NotDexi(model.tag_name().name().into()).into());
    }
    let setting = child(model, "SETTINGS").map(|settings| text_of(settings, "LINKING"));
    let is_linking = ["true", "t", "1"].contains(&&*setting.unwrap_or_default().to_lowercase());
    let trees = Attribute::all_in(model)?;
    // The first of the largest, where `max_by_key` gives the last.
    let largest = trees.iter().rev().max_by_key(|tree| tree.subtree().len());
    let root = largest.ok_or(Error::NoAttributes)?;
    let linked = linking::link(root, &trees, is_linking)?;
    let [intact, flat, _guess] = Variant::references();
    Ok(Model {
        name: match text_of(model, "NAME") {
            "" => linked.target.name.clone(),
            name => name.to_owned(),
        },
        description: child(model, "DESCRIPTION")
            .map(lines_of)
            .unwrap_or_default(),
        left_out: linked.left_out,
        told_apart: linked.told_apart,
        lab: Lab {
            target: linked.target,
            variants: vec![intact, flat],
            ..Lab::default()
        },
    })
}

/// A description is either plain text or a list of lines.
fn lines_of(description: roxmltree::Node) -> Vec<String> {
    let texts = description.descendants().filter(|node| node.is_text());
    let lines = texts.filter_map(|node| node.text()).flat_map(str::lines);
    let said = lines.map(str::trim).filter(|line| !line.is_empty());
    said.map(String::from).collect()
}
