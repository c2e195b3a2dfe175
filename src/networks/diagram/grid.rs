//! Arranges the cells of a table as a tile.

/// A tile that would be longer than this, for its breadth, is wrapped into a square.
const MOST_ELONGATION: u32 = 4;

/// A table's cells in rows, in the order of their numbers. The first few children pick the row,
/// and the others the column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub cells: u32,
    pub rows: u32,
    pub columns: u32,
    /// Where several children pick the row, the last one's values make a block of this many rows.
    pub block_rows: u32,
    pub block_columns: u32,
}

impl Grid {
    /// The squarest grid for children with so many values each. Of two that are as square, it is
    /// the `tall` one or else the broad one.
    pub fn new(sizes: &[usize], tall: bool) -> Self {
        let product = |sizes: &[usize]| sizes.iter().product::<usize>() as u32;
        let cells = product(sizes);
        let split_at = |count: usize| {
            let (down, across) = sizes.split_at(count);
            let block = |sizes: &[usize]| sizes.last().map_or(1, |&size| size as u32);
            Self {
                cells,
                rows: product(down),
                columns: product(across),
                block_rows: block(down),
                block_columns: block(across),
            }
        };
        let misfit = |grid: &Self| (grid.length(), (grid.rows > grid.columns) != tall);
        let splits = (0..=sizes.len()).map(split_at);
        let best = splits
            .min_by_key(misfit)
            .expect("there is always one split");
        if best.length() <= MOST_ELONGATION * best.rows.min(best.columns) {
            return best;
        }
        let columns = (cells - 1).isqrt() + 1;
        let rows = cells.div_ceil(columns);
        Self {
            cells,
            rows,
            columns,
            block_rows: rows,
            block_columns: columns,
        }
    }

    pub fn row(self, cell: u32) -> u32 {
        cell / self.columns
    }

    pub fn column(self, cell: u32) -> u32 {
        cell % self.columns
    }

    fn length(self) -> u32 {
        self.rows.max(self.columns)
    }
}
