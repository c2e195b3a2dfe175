//! The words on and about a concept's tile.

use crate::networks::{CellState, Tile};
use crate::words::numbers::{from_log, grouped};

/// What an exported diagram says beneath itself.
pub const LEGEND: &str = "Grey boxes are inputs. Each tile is a concept’s table at one moment of \
    one run, as cells or as a bar: solid blue is right, pale blue is worked out from the class, \
    rust is wrong, and empty has not been checked. Any values and ringed cells are those of that \
    moment’s example. A dashed box is lost to the learner.";

pub fn state(state: CellState) -> &'static str {
    match state {
        CellState::Right => "right",
        CellState::Wrong => "wrong",
        CellState::Unchecked => "not checked yet",
        CellState::Inferred => "worked out",
    }
}

/// A bin's name is too long for a box, so "5 to under 7" becomes "5–7".
pub fn value_in_brief(name: &str) -> String {
    let is_plain_number = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == '.');
    match name.split_once(" to under ") {
        Some((start, end)) if is_plain_number(start) => format!("{start}–{end}"),
        _ => name.into(),
    }
}

/// A number of cells, which can be astronomical.
fn many(cells: f64) -> String {
    from_log(cells.log10().min(f64::MAX_10_EXP.into()))
}

fn cells(count: f64) -> String {
    let noun = if count == 1.0 { "cell" } else { "cells" };
    format!("{} {noun}", many(count))
}

/// How many words there is room for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wordiness {
    Full,
    Short,
    Bare,
}

/// The lines that say how a table has grown.
pub fn growth(from: f64, to: f64, wordiness: Wordiness) -> Vec<String> {
    match wordiness {
        Wordiness::Full => vec![
            "Grown from".into(),
            format!("{} to {}", cells(from), many(to)),
        ],
        Wordiness::Short => vec![format!("{} → {}", many(from), cells(to))],
        Wordiness::Bare => vec![format!("{} → {}", many(from), many(to))],
    }
}

pub fn tally(learnt: u32, cells: f64, wordiness: Wordiness) -> String {
    let verb = if wordiness == Wordiness::Bare {
        ""
    } else {
        " learnt"
    };
    format!("{} of {}{verb}", grouped(learnt.into()), many(cells))
}

/// A whole tile, for those who can't see it.
pub fn summary(count: f64, tile: Option<&Tile>) -> String {
    let Some(tile) = tile else {
        return cells(count);
    };
    let [right, wrong, inferred] = [tile.right, tile.wrong, tile.inferred]
        .map(u64::from)
        .map(grouped);
    match tile.inferred {
        0 => format!("{}: {right} right and {wrong} wrong", cells(count)),
        _ => format!(
            "{}: {right} right, {wrong} wrong and {inferred} worked out",
            cells(count)
        ),
    }
}

/// A value of a concept that has been learnt from the class alone, and so has no names.
pub fn group(value: u8) -> String {
    format!("group {}", value + 1)
}
