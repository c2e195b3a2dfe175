//! Reads a concept's table from a spreadsheet's cells.
//!
//! The long form has a column for each child and one for the concept. In a grid, one child's values
//! run across the top, and the other children have a column each on the left.

use super::names::{nearest, place_of};
use super::{Combination, Definition, Error, Unknown};
use crate::networks::examples::cell_number;
use crate::networks::{self, Id, Target};
use crate::sheet::{self, Row, Words, all_rows};
use crate::text::MAX_DATA_FILE;

/// The headings are looked for in this many rows.
const OPENING_ROWS: usize = 12;

/// What a text says as a table, or None if it doesn't look like one.
pub fn read(
    target: &Target,
    concept: Id,
    text: &str,
) -> Option<Result<Definition, networks::Error>> {
    if text.len() > MAX_DATA_FILE {
        return Some(Err(sheet::Error::TooLarge.into()));
    }
    let rows = all_rows(text).ok()?;
    let reader = Reader::new(target, concept);
    let mut opening = rows.iter().take(OPENING_ROWS);
    let top = opening.position(|row| !reader.headings(row).is_empty());
    if top.is_none()
        && let Some(layout) = reader.unnamed_grid(&rows)
    {
        return Some(layout.and_then(|layout| reader.read_as(&layout, &rows)));
    }
    // Rules have no use for a tab between words, so cells with the wrong headings are still cells.
    let is_tabbed = rows.len() > 1 && text.lines().take(2).all(|line| line.trim().contains('\t'));
    let top = top
        .filter(|&top| rows.len() > top + 1)
        .or(is_tabbed.then_some(0))?;
    Some(reader.read(&rows[top..]))
}

/// A column that is headed by the child at some place.
#[derive(Clone, Copy)]
struct Heading {
    child: usize,
    column: usize,
}

/// A column of the concept's values. In a grid it stands for one value of one child.
struct ResultColumn {
    column: usize,
    across: Option<Across>,
}

#[derive(Clone, Copy)]
struct Across {
    child: usize,
    value: u8,
}

struct Layout {
    /// How many rows the headings take.
    heading_rows: usize,
    labels: Vec<Heading>,
    results: Vec<ResultColumn>,
    is_grid: bool,
}

/// A node's name, and its values in all their spellings.
struct Vocabulary<'a> {
    name: &'a str,
    values: Words,
}

impl<'a> Vocabulary<'a> {
    fn of(target: &'a Target, id: Id) -> Self {
        let mut values = Words::new(false);
        for name in target[id].values.names() {
            values.push(&name);
        }
        let name = &target[id].name;
        Self { name, values }
    }

    fn find(&self, cell: &str) -> Option<u8> {
        self.values
            .find(cell, cell.parse().ok())
            .map(|value| value as u8)
    }

    fn value(&self, cell: &str) -> Result<u8, Error> {
        self.find(cell).ok_or_else(|| {
            let node = self.name.to_owned();
            if cell.is_empty() {
                return Error::EmptyCell { node };
            }
            let word = Unknown::new(cell, self.values.all());
            Error::NotAValue { node, word }
        })
    }
}

struct Reader<'a> {
    target: &'a Target,
    concept: Id,
    own: Vocabulary<'a>,
    children: Vec<Vocabulary<'a>>,
    child_names: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(target: &'a Target, concept: Id) -> Self {
        let children = || target[concept].children.iter();
        Self {
            target,
            concept,
            own: Vocabulary::of(target, concept),
            children: children().map(|&id| Vocabulary::of(target, id)).collect(),
            child_names: children().map(|&id| target[id].name.clone()).collect(),
        }
    }

    /// The children that a row names. A grid's corner may name two, as `Fever \ Cough` does.
    fn headings(&self, row: &Row) -> Vec<Heading> {
        let child = |text: &str| place_of(text, &self.child_names);
        let mut headings = Vec::new();
        for (column, cell) in filled(row) {
            let corner = || {
                let (down, across) = cell.split_once(['\\', '/'])?;
                Some(vec![child(down)?, child(across)?])
            };
            let named = child(cell).map(|only| vec![only]).or_else(corner);
            headings.extend(
                named
                    .into_iter()
                    .flatten()
                    .map(|child| Heading { child, column }),
            );
        }
        headings
    }

    /// Reads rows that start with the headings.
    fn read(&self, rows: &[Row]) -> Result<Definition, networks::Error> {
        let layout = self.long_form(&rows[0]).map(Ok);
        let layout = layout.or_else(|| self.grid(&rows[..1]));
        let layout = layout.or_else(|| self.grid(&rows[..2]));
        let layout =
            layout.unwrap_or_else(|| Err(on_line(&rows[0], self.missing_heading(&rows[0]))))?;
        self.read_as(&layout, rows)
    }

    fn read_as(&self, layout: &Layout, rows: &[Row]) -> Result<Definition, networks::Error> {
        let mut filling = Filling {
            definition: Definition::empty(self.target, self.concept, false),
            lines: vec![0; self.target.cells(self.child_ids()) as usize],
            input: vec![None; self.children.len()],
        };
        for row in &rows[layout.heading_rows..] {
            if row.cells != rows[0].cells {
                self.read_row(row, layout, &mut filling)
                    .map_err(|cause| on_line(row, cause))?;
            }
        }
        Ok(filling.definition)
    }

    fn child_ids(&self) -> &[Id] {
        &self.target[self.concept].children
    }

    /// Whether some headings name each child once, but for any that runs across the top.
    fn are_complete(&self, labels: &[Heading], across: Option<usize>) -> bool {
        let uses = |child: usize| labels.iter().filter(|label| label.child == child).count();
        (0..self.children.len()).all(|child| uses(child) == usize::from(Some(child) != across))
    }

    /// The concept's column is the one with its name, or else the only one that is left.
    fn long_form(&self, top: &Row) -> Option<Layout> {
        let labels = self.headings(top);
        let is_free = |&(column, _): &(usize, &str)| labels.iter().all(|it| it.column != column);
        let free: Vec<(usize, &str)> = filled(top).filter(is_free).collect();
        let own_name = [self.own.name.to_owned()];
        let named = free
            .iter()
            .find(|(_, cell)| place_of(cell, &own_name).is_some());
        let &(column, _) = named.or(free.first().filter(|_| free.len() == 1))?;
        self.are_complete(&labels, None).then(|| Layout {
            heading_rows: 1,
            labels,
            results: vec![ResultColumn {
                column,
                across: None,
            }],
            is_grid: false,
        })
    }

    /// A grid whose headings take these rows, of which the last ends with one child's values.
    fn grid(&self, top: &[Row]) -> Option<Result<Layout, networks::Error>> {
        let mut labels: Vec<Heading> = top.iter().flat_map(|row| self.headings(row)).collect();
        let is_unnamed = |&child: &usize| labels.iter().all(|label| label.child != child);
        let unnamed = (0..self.children.len()).find(is_unnamed);
        let child = unnamed.or_else(|| Some(self.headings(&top[0]).last()?.child))?;
        labels.retain(|label| label.child != child);
        if !self.are_complete(&labels, Some(child)) {
            return None;
        }
        let last = &top[top.len() - 1];
        let results = self.columns_across(last, child, &labels)?;
        let layout = results.map(|results| Layout {
            heading_rows: top.len(),
            labels,
            results,
            is_grid: true,
        });
        Some(layout.map_err(|cause| on_line(last, cause)))
    }

    /// A grid of two children that names neither. The values across its top tell which is which.
    fn unnamed_grid(&self, rows: &[Row]) -> Option<Result<Layout, networks::Error>> {
        let ([first, second], [top, next, ..]) = (&self.child_names[..], rows) else {
            return None;
        };
        let (column, _) = filled(next).next()?;
        let layout = |down: usize, across: usize| {
            let labels = vec![Heading {
                child: down,
                column,
            }];
            let results = self.columns_across(top, across, &labels)?.ok()?;
            Some(Layout {
                heading_rows: 1,
                labels,
                results,
                is_grid: true,
            })
        };
        match (layout(0, 1), layout(1, 0)) {
            (Some(_), Some(_)) => {
                let children = [first.clone(), second.clone()];
                Some(Err(on_line(top, Error::EitherWayRound { children })))
            }
            (one, other) => one.or(other).map(Ok),
        }
    }

    /// A column for each of a child's values, if a row has those and nothing else but headings.
    fn columns_across(
        &self,
        row: &Row,
        child: usize,
        labels: &[Heading],
    ) -> Option<Result<Vec<ResultColumn>, Error>> {
        let vocabulary = &self.children[child];
        let cells: Vec<(usize, &str)> = filled(row).collect();
        let others = cells.len().checked_sub(vocabulary.values.all().len())?;
        let values = &cells[others..];
        let is_value = |&(_, cell): &(usize, &str)| vocabulary.find(cell).is_some();
        let is_nearly = |cell: &(usize, &str)| {
            is_value(cell) || nearest(cell.1, vocabulary.values.all()).is_some()
        };
        let has_more = !labels.is_empty() && others > self.headings(row).len();
        if has_more || !values.iter().any(is_value) || !values.iter().all(is_nearly) {
            return None;
        }
        // A browser copies the row of values without the empty cells before it.
        let after_labels = labels.iter().map(|label| label.column + 1).max();
        let start = values[0].0.max(after_labels.unwrap_or(0));
        let result = |(column, (_, cell)): (usize, &(usize, &str))| {
            let value = vocabulary.value(cell)?;
            let across = Some(Across { child, value });
            Ok(ResultColumn { column, across })
        };
        Some((start..).zip(values).map(result).collect())
    }

    fn missing_heading(&self, top: &Row) -> Error {
        let named = self.headings(top);
        let is_missing = |&child: &usize| named.iter().all(|heading| heading.child != child);
        let Some(child) = (0..self.children.len()).find(is_missing) else {
            let concept = self.own.name.to_owned();
            return Error::NoResults { concept };
        };
        let mut unknown = top.cells.clone();
        unknown.retain(|cell| place_of(cell, &self.child_names).is_none());
        let child = self.child_names[child].clone();
        let heading = nearest(&child, &unknown).cloned();
        Error::NoHeading { child, heading }
    }

    fn read_row(&self, row: &Row, layout: &Layout, filling: &mut Filling) -> Result<(), Error> {
        let cell = |column: usize| row.cells.get(column).map_or("", String::as_str);
        for &Heading { child, column } in &layout.labels {
            // Under a merged cell of a grid, the label above still holds.
            let is_merged = layout.is_grid && cell(column).is_empty();
            if !is_merged || filling.input[child].is_none() {
                filling.input[child] = Some(self.children[child].value(cell(column))?);
            }
        }
        let last = layout.results[layout.results.len() - 1].column;
        if let Some((_, text)) = filled(row).find(|&(column, _)| layout.is_grid && column > last) {
            return Err(Error::ExtraCell(text.into()));
        }
        for result in layout
            .results
            .iter()
            .filter(|it| !cell(it.column).is_empty())
        {
            if let Some(Across { child, value }) = result.across {
                filling.input[child] = Some(value);
            }
            self.fill(filling, self.own.value(cell(result.column))?, row)?;
        }
        Ok(())
    }

    fn fill(&self, filling: &mut Filling, output: u8, row: &Row) -> Result<(), Error> {
        let input: Vec<u8> = filling.input.iter().flatten().copied().collect();
        let cell = cell_number(&self.target.sizes(self.child_ids()), &input) as usize;
        if *filling.definition.cells[cell].get_or_insert(output) != output {
            return Err(Error::Contradiction {
                cell: Combination::new(self.target, self.child_ids(), &input),
                line: filling.lines[cell] as usize,
            });
        }
        filling.lines[cell] = row.line;
        Ok(())
    }
}

/// A table that is being filled in, row by row.
struct Filling {
    definition: Definition,
    /// The line that gave each cell its value.
    lines: Vec<u32>,
    /// Each child's latest value.
    input: Vec<Option<u8>>,
}

/// A row's cells that aren't empty, each with its column.
fn filled(row: &Row) -> impl Iterator<Item = (usize, &str)> {
    let cells = row.cells.iter().map(String::as_str).enumerate();
    cells.filter(|(_, cell)| !cell.is_empty())
}

fn on_line(row: &Row, cause: Error) -> networks::Error {
    networks::Error::OnLine(row.line as usize, Box::new(cause.into()))
}
