//! A networks lab's examples as a table.

use super::{Cell, Table};
use crate::networks::{Error, Id, Lab, NamedSample};

/// The first trial's examples: the inputs, then the concepts, then the class. Within each group
/// the columns are in alphabetical order, so that they don't give the hierarchy away.
pub fn examples_table(lab: &Lab) -> Result<Table, Error> {
    let NamedSample { target, sample } = lab.sample()?;
    let mut nodes: Vec<Id> = target.ids().collect();
    nodes.sort_by_key(|&id| {
        let is_class = id == target.root();
        let is_concept = !target[id].is_input();
        (is_class, is_concept, &target[id].name)
    });
    let header: Vec<&str> = nodes.iter().map(|&id| target[id].name.as_str()).collect();
    let column = |&node: &Id| {
        let names = target[node].values.names();
        let values = names.iter().map(|name| Cell::text(name)).collect();
        Column { node, values }
    };
    let columns: Vec<Column> = nodes.iter().map(column).collect();
    Ok(Table::lazy(&header, sample.count, move |example| {
        let cell = |column: &Column| {
            let value = sample.value(example, column.node);
            let named = column.values.get(usize::from(value));
            named.cloned().unwrap_or_else(|| Cell::text(""))
        };
        columns.iter().map(cell).collect()
    }))
}

struct Column {
    node: Id,
    /// A cell for each of the node's values.
    values: Vec<Cell>,
}
