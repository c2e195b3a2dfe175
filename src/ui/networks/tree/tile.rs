//! Draws a concept's table: as cells, as dots when there are many, or as a bar.

use std::fmt::Write;
use std::rc::Rc;

use yew::prelude::*;

use crate::networks::diagram::{Grid, Point, Size};
use crate::networks::{CellState, MAX_DRAWN_CELLS, Tile};
use crate::ui::widgets::px;

/// Up to this many cells, all have one size. Beyond it they shrink, and the tile keeps its area.
const FULL_SIZE_CELLS: f64 = 81.0;
/// A cell that is closer than this to the next has no room for a cross.
const LEAST_CROSSED_PITCH: f64 = 5.5;
/// Cells are drawn in units of their own: this many from one to the next, and between blocks.
const PITCH: u32 = 16;
const BLOCK_GAP: u32 = 3;
const BAR: Size = Size {
    width: 28.0,
    height: 5.0,
};
/// A part of a bar that isn't empty is at least this wide.
const LEAST_PART: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Grid { grid: Grid, pitch: f64 },
    Bar { cells: f64, size: Size },
}

impl Shape {
    /// For children with so many values each. `pitch` is that of a small table.
    pub fn new(sizes: &[usize], cells: f64, pitch: Option<f64>, is_tall: bool) -> Self {
        match pitch {
            Some(pitch) if cells <= MAX_DRAWN_CELLS => Self::Grid {
                grid: Grid::new(sizes, is_tall),
                pitch: pitch * (FULL_SIZE_CELLS / cells).min(1.0).sqrt(),
            },
            Some(pitch) => Self::Bar {
                cells,
                size: Size {
                    width: pitch * FULL_SIZE_CELLS.sqrt(),
                    height: pitch,
                },
            },
            None => Self::Bar { cells, size: BAR },
        }
    }

    pub fn is_grid(self) -> bool {
        matches!(self, Self::Grid { .. })
    }

    pub fn size(self) -> Size {
        match self {
            Self::Bar { size, .. } => size,
            Self::Grid { grid, pitch } => {
                let cells = Cells::new(grid, pitch);
                let (right, bottom) = cells.corner_at(grid.rows - 1, grid.columns - 1);
                Size {
                    width: f64::from(right + PITCH) * cells.scale,
                    height: f64::from(bottom + PITCH) * cells.scale,
                }
            }
        }
    }

    /// A bar is as wide as its box allows.
    pub fn stretch_to(&mut self, width: f64) {
        if let Self::Bar { size, .. } = self {
            size.width = width;
        }
    }
}

/// Where a grid's cells go.
#[derive(Clone, Copy)]
struct Cells {
    grid: Grid,
    /// Pixels to a unit.
    scale: f64,
    are_dots: bool,
}

impl Cells {
    fn new(grid: Grid, pitch: f64) -> Self {
        Self {
            grid,
            scale: pitch / f64::from(PITCH),
            are_dots: pitch < LEAST_CROSSED_PITCH,
        }
    }

    fn corner_at(self, row: u32, column: u32) -> (u32, u32) {
        let gap = if self.are_dots { 0 } else { BLOCK_GAP };
        let offset = |count: u32, block: u32| count * PITCH + count / block * gap;
        (
            offset(column, self.grid.block_columns),
            offset(row, self.grid.block_rows),
        )
    }

    fn corner(self, cell: u32) -> (u32, u32) {
        self.corner_at(self.grid.row(cell), self.grid.column(cell))
    }

    /// One path that draws the same `figure` in some cells, from the top left corner of each.
    fn path(self, cells: impl Iterator<Item = u32>, figure: &str) -> String {
        let mut path = String::new();
        for cell in cells {
            let (x, y) = self.corner(cell);
            _ = write!(path, "M{x} {y}{figure}");
        }
        path
    }
}

const SQUARE: &str = "m4.5 1.5h7q3 0 3 3v7q0 3-3 3h-7q-3 0-3-3v-7q0-3 3-3z";
const CROSS: &str = "m5 5l6 6m0-6l-6 6";
const DOT: &str = "h16v16h-16z";

#[derive(PartialEq, Properties)]
pub struct TileProps {
    pub at: Point,
    pub shape: Shape,
    pub tile: Option<Rc<Tile>>,
    /// The number of the cell to ring.
    pub current: Option<u32>,
}

#[component]
pub fn TileView(props: &TileProps) -> Html {
    let unchecked = use_memo(props.shape, |&shape| AttrValue::from(all_cells(shape)));
    let empty = Tile::default();
    let tile = props.tile.as_deref().unwrap_or(&empty);
    let corner = format!("translate({} {})", px(props.at.x), px(props.at.y));
    match props.shape {
        Shape::Bar { cells, size } => {
            html! { <g class="tile dots" transform={corner}>{ bar(tile, cells, size) }</g> }
        }
        Shape::Grid { grid, pitch } => {
            let cells = Cells::new(grid, pitch);
            let transform = format!("{corner} scale({:.4})", cells.scale);
            html! {
                <g class={classes!("tile", cells.are_dots.then_some("dots"))} {transform}>
                    <path class="unchecked" d={(*unchecked).clone()} />
                    { checked_cells(tile, cells) }
                    { props.current.map(|cell| ring(cells, cell)) }
                </g>
            }
        }
    }
}

fn all_cells(shape: Shape) -> String {
    let Shape::Grid { grid, pitch } = shape else {
        return String::new();
    };
    let cells = Cells::new(grid, pitch);
    if !cells.are_dots {
        return cells.path(0..grid.cells, SQUARE);
    }
    // The last row may be short.
    let width = grid.columns * PITCH;
    let last_width = (grid.column(grid.cells - 1) + 1) * PITCH;
    format!(
        "M0 0H{width}V{}H{last_width}v{PITCH}H0z",
        (grid.rows - 1) * PITCH
    )
}

fn checked_cells(tile: &Tile, cells: Cells) -> Html {
    let path = |state: CellState, figure: &str| {
        let in_state = tile.cells.iter().filter(|&&(_, other)| other == state);
        cells.path(in_state.map(|&(cell, _)| cell), figure)
    };
    let figure = if cells.are_dots { DOT } else { SQUARE };
    html! {
        <>
            <path class="right" d={path(CellState::Right, figure)} />
            if tile.inferred > 0 { <path class="inferred" d={path(CellState::Inferred, figure)} /> }
            if tile.wrong > 0 {
                <path class="wrong" d={path(CellState::Wrong, figure)} />
                if !cells.are_dots { <path class="cross" d={path(CellState::Wrong, CROSS)} /> }
            }
        </>
    }
}

/// The ring keeps a size that can be seen, however small the cell.
fn ring(cells: Cells, cell: u32) -> Html {
    let (x, y) = cells.corner(cell);
    let side = f64::from(PITCH + 1).max(7.0 / cells.scale);
    let start = |corner: u32| px(f64::from(corner + PITCH / 2) - side / 2.0);
    html! {
        <rect class="current" x={start(x)} y={start(y)} width={px(side)} height={px(side)} rx={px(side / 4.0)}
            stroke-width={px(1.8 / cells.scale)} />
    }
}

fn bar(tile: &Tile, cells: f64, size: Size) -> Html {
    let part = |class: &'static str, from: f64, width: f64| {
        let d = format!("M{} 0h{}v{}h-{1}z", px(from), px(width), px(size.height));
        html! { <path {class} {d} /> }
    };
    let width = |count: u32| match count {
        0 => 0.0,
        _ => (f64::from(count) / cells * size.width).max(LEAST_PART),
    };
    let wrong = width(tile.wrong);
    let right = width(tile.right).min(size.width - wrong);
    let inferred = width(tile.inferred).min(size.width - wrong - right);
    html! {
        <>
            { part("unchecked", 0.0, size.width) }
            { part("right", 0.0, right) }
            { part("inferred", right, inferred) }
            { part("wrong", right + inferred, wrong) }
        </>
    }
}

/// One cell by itself, for the legend.
pub fn sample(state: CellState, is_current: bool) -> Html {
    let class = match state {
        CellState::Unchecked => "unchecked",
        CellState::Right => "right",
        CellState::Wrong => "wrong",
        CellState::Inferred => "inferred",
    };
    html! {
        <svg class="tile sample" viewBox="0 0 16 16" aria-hidden="true">
            <path class={if is_current { "current" } else { class }} d={format!("M0 0{SQUARE}")} stroke-width="2" />
            if state == CellState::Wrong { <path class="cross" d={format!("M0 0{CROSS}")} /> }
        </svg>
    }
}
