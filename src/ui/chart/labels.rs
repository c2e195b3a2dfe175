//! Each line's name, inside the plot, at a place where it is clear which line is meant.

use std::ops::RangeInclusive;

use yew::prelude::*;

use super::drawing::{path, text};
use super::lines::Line;
use super::plot::Plot;
use crate::ui::widgets::{fitted, px, text_width};
use crate::words::numbers::percent;

const HEIGHT: f64 = 15.0;
/// A label may take this share of the plot's width.
const WIDEST: f64 = 0.6;
/// More labels than this would hide the lines.
const MAX_LABELS: usize = 12;
/// A chart is this short only beside an open panel. There a label is left out if it would lie on a line.
const SHORT_CHART: f64 = 190.0;
/// The plot is cut into columns of this width, in each of which a line has one height.
const COLUMN: f64 = 6.0;
/// How far a label may stand from its line. Beyond the first, a leader joins them.
const GAPS: [f64; 5] = [2.0, 14.0, 28.0, 44.0, 60.0];
/// Lines that are nearer to each other than this are hard to tell apart.
const NEAR: f64 = 7.0;

/// A playhead starts in this share of the plot, and writes its own figures there.
const PLAYHEADS_PART: f64 = 0.45;

/// A playhead that has reached the end writes its figures in a box of this size, by their lines.
const FIGURE_WIDTH: f64 = 42.0;
const FIGURE_ABOVE: f64 = 22.0;
const FIGURE_BELOW: f64 = 7.0;
/// Labels stop this far short of the right edge, where the playhead's rule comes to rest.
const MARGIN: f64 = 4.0;

/// What counts against a place, in the same units as its distance in pixels from the right edge.
const COST_OF_CROSSING: f64 = 900.0;
const COST_OF_HIDING_UNDER_A_FIGURE: f64 = 3000.0;
const COST_OF_A_NEAR_LINE: f64 = 160.0;
const COST_OF_THE_PLAYHEADS_PART: f64 = 800.0;
const COST_OF_EACH_PIXEL_OF_GAP: f64 = 7.0;

pub struct Labels<'a> {
    labels: Vec<Label<'a>>,
    /// A sentence for each line whose name was cut short or left out.
    missing: Vec<String>,
    /// The heights at which a playhead writes its last figures.
    figures: Vec<f64>,
}

struct Label<'a> {
    line: &'a Line,
    words: String,
    place: Place,
}

/// A label's box, and the point on its line that it belongs to.
#[derive(Clone, Copy)]
struct Place {
    left: f64,
    right: f64,
    top: f64,
    gap: f64,
    anchor_column: usize,
    anchor_x: f64,
    anchor_y: f64,
}

/// A line's height in each column of the plot that it reaches.
struct Track(Vec<Option<f64>>);

impl<'a> Labels<'a> {
    /// The current line chooses first, then the references, and the others while there is room.
    pub fn new(plot: &Plot, lines: &'a [Line]) -> Self {
        let tracks: Vec<Track> = lines.iter().map(|line| Track::new(plot, line)).collect();
        let current = (0..lines.len()).filter(|&at| lines[at].current);
        let others = || (0..lines.len()).filter(|&at| !lines[at].current);
        let references = others().filter(|&at| lines[at].reference);
        let subjects = others().filter(|&at| !lines[at].reference);
        let is_short = plot.height < SHORT_CHART;

        let mut placed = Self {
            labels: Vec::new(),
            missing: Vec::new(),
            figures: last_figures(plot, lines),
        };
        for at in current.chain(references).chain(subjects) {
            let line = &lines[at];
            let words = fitted(&line.label, (plot.right - plot.left) * WIDEST);
            let is_needed = line.current || line.ink.is_correct() || !is_short;
            let highest_cost = if is_needed {
                f64::INFINITY
            } else {
                COST_OF_CROSSING
            };
            let place = placed.best_place(plot, &tracks, at, text_width(&words), highest_cost);
            if (place.is_none() || words != line.label)
                && let Some(end) = line.marks.last()
            {
                let sentence = format!("“{}” ends at {}.", line.label, percent(end.y));
                placed.missing.push(sentence);
            }
            if let Some(place) = place {
                placed.labels.push(Label { line, words, place });
            }
        }
        placed
    }

    /// The cheapest place that is inside the plot and clear of the labels so far.
    fn best_place(
        &self,
        plot: &Plot,
        tracks: &[Track],
        own: usize,
        width: f64,
        highest_cost: f64,
    ) -> Option<Place> {
        if self.labels.len() == MAX_LABELS {
            return None;
        }
        let mut best = None;
        let mut lowest_cost = highest_cost;
        // The good places are on the right, and once one is known most others are quickly ruled out.
        for place in tracks[own].places(plot, width).into_iter().rev() {
            if place.cost_alone(plot) > lowest_cost {
                continue;
            }
            let is_inside = place.top >= plot.top - HEIGHT / 3.0 && place.bottom() <= plot.bottom;
            if !is_inside || self.labels.iter().any(|it| it.place.overlaps(place)) {
                continue;
            }
            let mut cost = place.cost_alone(plot) + place.cost_among(plot, tracks, own);
            if self.figures.iter().any(|&y| place.meets_figure(plot, y)) {
                cost += COST_OF_HIDING_UNDER_A_FIGURE;
            }
            if cost <= lowest_cost {
                lowest_cost = cost;
                best = Some(place);
            }
        }
        best
    }

    /// The names that there was no room for, to print under an exported figure.
    pub fn legend(&self) -> Option<String> {
        (!self.missing.is_empty()).then(|| self.missing.join(" "))
    }

    pub fn draw(&self) -> Html {
        self.labels.iter().map(Label::draw).collect()
    }
}

impl Track {
    fn new(plot: &Plot, line: &Line) -> Self {
        let mut heights = vec![None; column_at(plot, plot.right) + 1];
        for (column, height) in heights.iter_mut().enumerate() {
            let mark = line.at(plot.value_at(x_of(plot, column)));
            *height = mark.map(|mark| plot.y(mark.y));
        }
        // A line of one mark lies between the columns.
        if let Some(end) = line.marks.last() {
            heights[column_at(plot, plot.x(end.x))] = Some(plot.y(end.y));
        }
        Self(heights)
    }

    /// The top and bottom of the line in some columns, if it reaches any of them.
    fn extent(&self, columns: RangeInclusive<usize>) -> Option<RangeInclusive<f64>> {
        let heights = || self.0[columns.clone()].iter().flatten().copied();
        Some(heights().reduce(f64::min)?..=heights().reduce(f64::max)?)
    }

    /// The places above and below the line for a label of some width.
    fn places(&self, plot: &Plot, width: f64) -> Vec<Place> {
        let centred = self.places_reaching(plot, width, width / 2.0);
        // Like a flag, a label can fly to the right of its leader, over the heads of the others.
        let flags = self.places_reaching(plot, width, width - COLUMN);
        [centred, flags].concat()
    }

    /// Those of the places in which the label ends `reach` to the right of its anchor.
    fn places_reaching(&self, plot: &Plot, width: f64, reach: f64) -> Vec<Place> {
        let mut places = Vec::new();
        for (anchor_column, &height) in self.0.iter().enumerate() {
            let anchor_x = x_of(plot, anchor_column);
            let right = (anchor_x + reach)
                .max(plot.left + width)
                .min(plot.right - MARGIN);
            let left = right - width;
            let columns = column_at(plot, left)..=column_at(plot, right);
            let (Some(anchor_y), Some(extent)) = (height, self.extent(columns)) else {
                continue;
            };
            for gap in GAPS {
                for top in [extent.start() - gap - HEIGHT, extent.end() + gap] {
                    places.push(Place {
                        left,
                        right,
                        top,
                        gap,
                        anchor_column,
                        anchor_x,
                        anchor_y,
                    });
                }
            }
        }
        places
    }
}

fn has_playhead(plot: &Plot) -> bool {
    plot.ticks_top > plot.bottom
}

/// Where the lines end that a playhead reads: the current one, and the intact learner's.
fn last_figures(plot: &Plot, lines: &[Line]) -> Vec<f64> {
    let is_read = |line: &&Line| has_playhead(plot) && (line.current || line.ink.is_correct());
    let ends = lines
        .iter()
        .filter(is_read)
        .filter_map(|line| line.marks.last());
    ends.map(|end| plot.y(end.y)).collect()
}

fn x_of(plot: &Plot, column: usize) -> f64 {
    plot.left + column as f64 * COLUMN
}

fn column_at(plot: &Plot, x: f64) -> usize {
    ((x.min(plot.right) - plot.left) / COLUMN) as usize
}

impl Place {
    fn bottom(self) -> f64 {
        self.top + HEIGHT
    }

    /// The edge of the box that faces its line.
    fn near_edge(self) -> f64 {
        self.anchor_y.clamp(self.top, self.bottom())
    }

    /// Whether the boxes meet, or either one's leader runs through the other.
    fn overlaps(self, other: Self) -> bool {
        let are_side_by_side = self.right + COLUMN < other.left || other.right + COLUMN < self.left;
        let are_level = self.top < other.bottom() && other.top < self.bottom();
        (are_level && !are_side_by_side) || self.leads_through(other) || other.leads_through(self)
    }

    fn meets_figure(self, plot: &Plot, y: f64) -> bool {
        self.right > plot.right - FIGURE_WIDTH
            && self.top < y + FIGURE_BELOW
            && self.bottom() > y - FIGURE_ABOVE
    }

    fn leads_through(self, other: Self) -> bool {
        let top = self.anchor_y.min(self.near_edge());
        let bottom = self.anchor_y.max(self.near_edge());
        let is_in_line = (other.left - COLUMN..=other.right + COLUMN).contains(&self.anchor_x);
        is_in_line && top < other.bottom() && other.top < bottom
    }

    /// What counts against this place whatever the other lines do.
    fn cost_alone(self, plot: &Plot) -> f64 {
        let from_right_edge = plot.right - self.anchor_x.min(self.right);
        let from_centre = (self.anchor_x - (self.left + self.right) / 2.0).abs();
        let mut cost = from_right_edge + 1.1 * from_centre + self.gap * COST_OF_EACH_PIXEL_OF_GAP;
        if has_playhead(plot) && self.left < plot.left + PLAYHEADS_PART * (plot.right - plot.left) {
            cost += COST_OF_THE_PLAYHEADS_PART;
        }
        cost
    }

    /// What the other lines add to that.
    fn cost_among(self, plot: &Plot, tracks: &[Track], own: usize) -> f64 {
        let mut cost = 0.0;
        let columns = column_at(plot, self.left)..=column_at(plot, self.right);
        let in_the_way =
            self.anchor_y.min(self.top) - NEAR..=self.anchor_y.max(self.bottom()) + NEAR;
        for (_, track) in tracks.iter().enumerate().filter(|&(at, _)| at != own) {
            let extent = track.extent(columns.clone());
            let comes_within = |margin: f64| {
                extent.as_ref().is_some_and(|extent| {
                    *extent.start() < self.bottom() + margin && *extent.end() > self.top - margin
                })
            };
            if comes_within(0.0) {
                cost += COST_OF_CROSSING;
            } else if comes_within(NEAR) {
                cost += COST_OF_A_NEAR_LINE;
            }
            if track.0[self.anchor_column].is_some_and(|y| in_the_way.contains(&y)) {
                cost += COST_OF_A_NEAR_LINE;
            }
        }
        cost
    }
}

impl Label<'_> {
    fn draw(&self) -> Html {
        let place = self.place;
        let x = px(place.anchor_x);
        let leader = format!("M{x} {}V{}", px(place.anchor_y), px(place.near_edge()));
        html! {
            <g class={classes!(self.line.ink, self.line.current.then_some("current"))}>
                if place.gap > GAPS[0] {
                    { path("leader", leader) }
                    <circle cx={x} cy={px(place.anchor_y)} r="2.2" />
                }
                { text("label end", place.right, place.top + 0.78 * HEIGHT, &self.words) }
            </g>
        }
    }
}
