//! A chart's title and its small print: what the lines are, and where they come from.

use yew::prelude::*;

use super::drawing::text;
use super::lines::drawn_points;
use crate::networks::SYNTHETIC;
use crate::runner::Results;
use crate::ui::widgets::{fitted, text_width};
use crate::words::capitalized;
use crate::words::numbers::grouped;

const FIRST_BASELINE: f64 = 13.0;
const ROW_HEIGHT: f64 = 14.0;
/// A note is cut short after this many rows.
const MAX_ROWS: usize = 4;
/// Notes are in smaller and lighter type than the labels that `text_width` measures.
const WIDTH_BESIDE_LABELS: f64 = 0.82;
/// The least room between two notes on one row.
const GAP: f64 = 9.0;
/// Between the last baseline and the plot.
const SPACE_BELOW: f64 = 10.0;

#[derive(Clone, Default, PartialEq)]
pub struct Notes {
    /// What the lines and the bands are.
    trials: String,
    source: String,
    /// Such a source is drawn only where it costs no row.
    is_synthetic: bool,
    /// What else is needed to read them rightly.
    cautions: Vec<String>,
}

/// The title and the notes, laid out for a chart of some width.
pub struct NoteRows {
    title: String,
    pieces: Vec<Piece>,
}

/// A note, or one row of a long one.
struct Piece {
    words: String,
    left: f64,
    row: usize,
    /// An exported chart leaves the source out, since its caption has it.
    is_source: bool,
}

impl Notes {
    pub fn of(results: &Results) -> Self {
        let plan = results.plan();
        let cautions = [
            results.job.notes.random_faults(),
            thinning(plan.points.len()),
        ];
        Self {
            trials: trials(results),
            is_synthetic: plan.source == SYNTHETIC,
            source: format!("Source: {}", results.job.source_in_words()),
            cautions: cautions.into_iter().flatten().collect(),
        }
    }

    /// All the notes as sentences, for those who can't see the drawing.
    pub fn spoken(&self) -> String {
        let phrases = [&self.trials, &self.source].into_iter();
        let phrases = phrases.filter(|phrase| !phrase.is_empty());
        let sentences = phrases.map(|phrase| format!("{}.", capitalized(phrase)));
        let sentences: Vec<String> = sentences.chain(self.cautions.clone()).collect();
        sentences.join(" ")
    }

    /// The notes run on from the title. One that doesn't fit starts a new row.
    pub fn rows(&self, title: &str, width: f64) -> NoteRows {
        let title = fitted(title, width);
        let mut pieces = Vec::new();
        let mut left = text_width(&title) + GAP;
        let mut row = 0;
        let notes = [&self.trials].into_iter().chain(&self.cautions);
        for note in notes.chain([&self.source]).filter(|note| !note.is_empty()) {
            let is_source = *note == self.source;
            for words in wrapped(note, width / WIDTH_BESIDE_LABELS) {
                let needed = text_width(&words) * WIDTH_BESIDE_LABELS;
                if left + needed > width {
                    if is_source && self.is_synthetic {
                        continue;
                    }
                    left = 0.0;
                    row += 1;
                }
                pieces.push(Piece {
                    words,
                    left,
                    row,
                    is_source,
                });
                left += needed + 1.5 * GAP;
            }
        }
        NoteRows { title, pieces }
    }
}

impl NoteRows {
    /// Where the plot may start.
    pub fn bottom(&self) -> f64 {
        baseline(self.pieces.last().map_or(0, |piece| piece.row)) + SPACE_BELOW
    }

    pub fn draw(&self) -> Html {
        html! {
            <g>
                { text("title", 0.0, baseline(0), &self.title) }
                for piece in &self.pieces {
                    { text(if piece.is_source { "note source" } else { "note" }, piece.left, baseline(piece.row), &piece.words) }
                }
            </g>
        }
    }
}

fn baseline(row: usize) -> f64 {
    FIRST_BASELINE + ROW_HEIGHT * row as f64
}

fn trials(results: &Results) -> String {
    let finished = || {
        let counts = results.curves.iter().map(|curve| curve.finished());
        counts.filter(|&count| count > 0).map(u64::from)
    };
    let (Some(fewest), Some(most)) = (finished().min(), finished().max()) else {
        return String::new();
    };
    if most == 1 {
        return "one run, so no interval".into();
    }
    let trials = if fewest == most {
        format!("{} runs", grouped(most))
    } else {
        format!("{} to {} runs so far", grouped(fewest), grouped(most))
    };
    format!("mean of {trials}, 95% bands")
}

/// Says so if the lines leave some points out.
fn thinning(points: usize) -> Option<String> {
    let drawn = drawn_points(points).len();
    (drawn < points).then(|| {
        let points = grouped(points as u64);
        format!("Each line passes through {drawn} of its {points} points.")
    })
}

/// The text, broken between words into rows that fit. The last row allowed takes what is left, and
/// is cut short if need be.
fn wrapped(text: &str, room: f64) -> Vec<String> {
    let mut rows = Vec::new();
    let mut rest = text;
    while rows.len() + 1 < MAX_ROWS && text_width(rest) > room {
        let spaces = rest.match_indices(' ').map(|(at, _)| at);
        let Some(end) = spaces
            .take_while(|&at| text_width(&rest[..at]) <= room)
            .last()
        else {
            break;
        };
        rows.push(rest[..end].to_owned());
        rest = &rest[end + 1..];
    }
    rows.push(fitted(rest, room));
    rows
}
