//! Deals a file's rows to a trial: in a new seeded order, without replacement.

use std::sync::Arc;

use super::column::{BLANK, EMPTY, SYMBOLS};
use super::{Column, Data, hash};
use crate::curves::{Key, Stream, fingerprint};
use crate::networks::examples::{self, LANES, Lanes};
use crate::networks::{DataError, Error, Id, Quantity, Target};

/// The limit on the number of rows times the number of nodes.
const MAX_SIZE: u64 = 50_000_000;

#[derive(Debug)]
pub struct Rows {
    /// A fingerprint of the rows as the nodes see them.
    pub key: u64,
    /// How many have a class.
    pub count: u32,
    columns: Vec<NodeColumn>,
    /// The place in `columns` of the root's.
    class: usize,
    /// The concepts that have no column.
    hidden: Vec<Id>,
}

/// A column, read as the values of its node.
#[derive(Debug)]
struct NodeColumn {
    node: Id,
    /// One symbol for each row.
    symbols: Arc<str>,
    /// The node's value for each symbol.
    values: Vec<u8>,
}

impl NodeColumn {
    fn is_blank(&self, row: u32) -> bool {
        self.symbols.as_bytes()[row as usize] == BLANK
    }

    fn value(&self, row: u32) -> u8 {
        self.values[usize::from(self.symbols.as_bytes()[row as usize])]
    }
}

/// One trial's rows: those dealt, and then the rest.
pub struct Deck {
    order: Vec<u32>,
    dealt: usize,
    random: Stream,
}

impl Deck {
    /// Draws up to `count` of the rows that are left.
    fn deal(&mut self, count: usize) -> &[u32] {
        let hand = self.dealt..self.order.len().min(self.dealt + count);
        for next in hand.clone() {
            let left = (self.order.len() - next) as u32;
            self.order
                .swap(next, next + self.random.below(left) as usize);
        }
        self.dealt = hand.end;
        &self.order[hand]
    }
}

impl Rows {
    pub fn new(data: &Data, target: &Target, examples: u32) -> Result<Self, Error> {
        if data.is_carried() && hash(&data.columns) != data.hash {
            return Err(damaged(data));
        }
        let mut columns: Vec<NodeColumn> = Vec::new();
        let mut key = fingerprint(&data.hash);
        for (place, column) in data.columns.iter().enumerate() {
            // A column waits, unused, if its node has been deleted.
            let Ok(node) = target.id(&column.node) else {
                continue;
            };
            if columns.iter().any(|other| other.node == node) {
                return Err(DataError::TwoColumns {
                    node: column.node.clone(),
                }
                .into());
            }
            if column
                .text()
                .is_some_and(|text| text.len() != data.rows as usize)
            {
                return Err(damaged(data));
            }
            let values = values_by_symbol(column, target, node)?;
            key = fingerprint(&(key, place, node, &values));
            let symbols = column.text().cloned().unwrap_or_default();
            columns.push(NodeColumn {
                node,
                symbols,
                values,
            });
        }
        let count = rows_with_a_class(data, &target[target.root()].name)?;
        check_size(data, count, target, examples)?;
        let class = columns
            .iter()
            .position(|column| column.node == target.root());
        let is_hidden = |&id: &Id| !target[id].is_input() && !target[id].observed;
        Ok(Self {
            hidden: target.ids().filter(is_hidden).collect(),
            key,
            count,
            columns,
            class: class.expect("the root has been found to have a column"),
        })
    }

    /// All the rows that have a class, ready to be dealt in the order that `key` decides.
    pub fn deck(&self, key: Key) -> Deck {
        let classes = &self.columns[self.class];
        let rows = 0..classes.symbols.len() as u32;
        Deck {
            order: rows.filter(|&row| !classes.is_blank(row)).collect(),
            dealt: 0,
            random: key.stream(),
        }
    }

    /// Fills a batch with the next rows. Lanes past the last row are never scored.
    pub fn deal(&self, deck: &mut Deck, batch: &mut [Lanes]) {
        let rows = deck.deal(LANES);
        for &concept in &self.hidden {
            batch[concept] = [examples::BLANK; LANES];
        }
        for column in &self.columns {
            for (lane, &row) in batch[column.node].iter_mut().zip(rows) {
                *lane = column.value(row);
            }
        }
    }

    /// The class of a row drawn at random from the whole file, whether or not it has been dealt.
    pub fn random_class(&self, random: &mut Stream) -> u8 {
        let classes = &self.columns[self.class];
        loop {
            let row = random.below(classes.symbols.len() as u32);
            if !classes.is_blank(row) {
                return classes.value(row);
            }
        }
    }
}

fn damaged(data: &Data) -> Error {
    DataError::RowsDamaged {
        file: data.file.clone(),
    }
    .into()
}

fn rows_with_a_class(data: &Data, root: &str) -> Result<u32, Error> {
    let Some(class) = data.columns.iter().find(|column| column.node == root) else {
        return Err(DataError::RootWithoutColumn(root.into()).into());
    };
    if let Some(symbols) = &class.cells {
        let blanks = symbols.bytes().filter(|&symbol| symbol == BLANK).count();
        if blanks != class.empty as usize {
            return Err(damaged(data));
        }
    }
    Ok(data.rows.saturating_sub(class.empty))
}

fn check_size(data: &Data, rows: u32, target: &Target, examples: u32) -> Result<(), Error> {
    let size = u64::from(rows) * target.ids().len() as u64;
    Quantity::RowsTimesNodes.check(size, 0..=MAX_SIZE)?;
    if examples > rows {
        return Err(DataError::TooFewRows {
            file: data.file.clone(),
            rows,
        }
        .into());
    }
    Ok(())
}

/// The node's value for each symbol of its column: the one with the same name, or else the one in
/// the same place, so that a node's values can be reordered or renamed.
fn values_by_symbol(column: &Column, target: &Target, node: Id) -> Result<Vec<u8>, Error> {
    let node_names = target[node].values.names();
    let is_new_name = |name: &String| name != EMPTY && !column.values.contains(name);
    let mut values = vec![0; 256];
    let is_unprobed = column.blank_is_unprobed && !target[node].is_input();
    if is_unprobed {
        values[usize::from(BLANK)] = examples::BLANK;
    }
    // Any other blank is a value of its own, except that a row with no class is left out.
    let has_blank_value = column.empty > 0 && !is_unprobed && node != target.root();
    let blank = has_blank_value.then_some((EMPTY, &BLANK));
    let named_symbols = column
        .values
        .iter()
        .map(String::as_str)
        .zip(SYMBOLS)
        .chain(blank);
    for (place, (name, &symbol)) in named_symbols.enumerate() {
        let namesake = node_names.iter().position(|other| other == name);
        let renamed = node_names
            .get(place)
            .is_some_and(is_new_name)
            .then_some(place);
        let Some(value) = namesake.or(renamed) else {
            return Err(DataError::ValueMissing {
                node: column.node.clone(),
                value: name.into(),
            }
            .into());
        };
        values[usize::from(symbol)] = value as u8;
    }
    Ok(values)
}
