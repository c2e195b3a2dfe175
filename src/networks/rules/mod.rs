//! Quick ways to write a concept's table: as rules, or as cells pasted from a spreadsheet.
//!
//! Rules read as `yes if Fever is high or Cough is wet`, and the first that fits a cell decides it.
//! `tokens` splits them, `parse` reads them, and `derive` finds short ones for a given table.
//! `docs/networks-editing.md` gives the language as users see it.

mod cells;
mod condition;
mod derive;
mod error;
mod names;
mod parse;
mod pasted;
mod tokens;

pub use derive::derive;
pub use error::{Combination, Error, Expected, Setting, Unknown};

use super::target::combinations;
use super::{EditError, Id, Target};

/// The most cells that an edit may give a written table.
pub const MAX_WRITTEN_CELLS: usize = 65_536;
/// The longest text of rules, in bytes. A pasted table may be as large as a data file.
pub const MAX_RULES: usize = 200_000;
/// The most combinations that an error names.
const NAMED_COMBINATIONS: usize = 3;

/// How many cells a concept has, if they are few enough to be written down.
pub fn writable_cells(target: &Target, concept: Id) -> Result<usize, super::Error> {
    let cells = target.cells(&target[concept].children);
    if cells > MAX_WRITTEN_CELLS as f64 {
        return Err(EditError::TableTooLarge(target[concept].name.clone()).into());
    }
    Ok(cells as usize)
}

/// What a text says about a concept, which may not be enough to make its table.
#[derive(Debug, PartialEq)]
pub struct Definition {
    /// Each cell's value, if the text gives it one.
    pub cells: Vec<Option<u8>>,
    /// Whether the text is rules, and not a pasted table.
    pub is_rules: bool,
    /// The lines of the rules that decide no cell.
    pub idle_lines: Vec<usize>,
    /// The first few cells that have no value.
    gaps: Vec<Combination>,
}

impl Definition {
    pub fn read(target: &Target, concept: Id, text: &str) -> Result<Self, super::Error> {
        writable_cells(target, concept)?;
        let mut definition = match parse::read(target, concept, text) {
            Ok(definition) => definition,
            Err(error) => pasted::read(target, concept, text).unwrap_or(Err(error))?,
        };
        let children = &target[concept].children;
        let cells = combinations(target.sizes(children)).zip(&definition.cells);
        let gaps = cells.filter(|(_, value)| value.is_none());
        let name = |(values, _): (Vec<u8>, _)| Combination::new(target, children, &values);
        definition.gaps = gaps.take(NAMED_COMBINATIONS).map(name).collect();
        Ok(definition)
    }

    /// One that says nothing yet.
    fn empty(target: &Target, concept: Id, is_rules: bool) -> Self {
        Self {
            cells: vec![None; target.cells(&target[concept].children) as usize],
            is_rules,
            idle_lines: Vec::new(),
            gaps: Vec::new(),
        }
    }

    /// The table, unless some cell has been left without a value.
    pub fn table(&self) -> Result<Vec<u8>, Error> {
        let table: Option<Vec<u8>> = self.cells.iter().copied().collect();
        table.ok_or_else(|| Error::Uncovered {
            first: self.gaps.clone(),
            count: self.cells.iter().filter(|cell| cell.is_none()).count(),
            is_rules: self.is_rules,
        })
    }
}

/// Whether some rules make exactly the table that a concept has.
pub fn hold(target: &Target, concept: Id, rules: &str) -> bool {
    let Some(table) = &target[concept].table else {
        return false;
    };
    let makes_it = |read: Definition| read.cells.into_iter().eq(table.iter().copied().map(Some));
    table.len() <= MAX_WRITTEN_CELLS && parse::read(target, concept, rules).is_ok_and(makes_it)
}

/// Rules that use a concept's own names, to show how they are written.
pub fn example(target: &Target, concept: Id) -> String {
    let children = &target[concept].children;
    let last_value = |id: Id| target[id].values.name(target[id].values.all().end - 1);
    let test = |&child: &Id| format!("{} is {}", target[child].name, last_value(child));
    let tests: Vec<String> = children.iter().take(2).map(test).collect();
    let condition = tests.join(" or ");
    let usual = target[concept].values.name(0);
    format!("{} if {condition}\notherwise {usual}", last_value(concept))
}
