//! From a run's results to the lines that show them.

use super::Ink;
use crate::curves::{Curve, Plan, Role};
use crate::networks::Floor;
use crate::runner::Results;
use crate::runner::csv::{Axis, Summary};

/// A longer curve is drawn through this many of its points at most.
const MAX_MARKS: usize = 250;

#[derive(Clone, PartialEq)]
pub struct Line {
    /// What the exported tables call it.
    pub name: String,
    /// What the chart calls it.
    pub label: String,
    pub ink: Ink,
    /// Whether it is the one to emphasize.
    pub current: bool,
    /// A reference keeps its label when there isn't room for all.
    pub reference: bool,
    /// From left to right.
    pub marks: Vec<Mark>,
}

/// A point that a line passes through.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub x: f64,
    /// A share, from 0 to 1.
    pub y: f64,
    /// Half the height of the band.
    pub margin: Option<f64>,
}

impl Mark {
    pub fn band_top(&self) -> f64 {
        self.y + self.margin.unwrap_or(0.0)
    }

    pub fn band_bottom(&self) -> f64 {
        self.y - self.margin.unwrap_or(0.0)
    }
}

impl Line {
    /// The line's height at `x`, if it gets there. Between marks it is read off the line.
    pub fn at(&self, x: f64) -> Option<Mark> {
        let place = self.marks.partition_point(|mark| mark.x < x);
        let after = *self.marks.get(place)?;
        if after.x == x {
            return Some(after);
        }
        let before = self.marks.get(place.checked_sub(1)?)?;
        let along = (x - before.x) / (after.x - before.x);
        Some(Mark {
            x,
            y: before.y + (after.y - before.y) * along,
            margin: after.margin,
        })
    }

    /// The place in `marks` of the one nearest to `x`.
    pub fn nearest(&self, x: f64) -> Option<usize> {
        let distance = |place: usize| (self.marks[place].x - x).abs();
        (0..self.marks.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }
}

/// A line for each series that has finished a trial, and one for the summary's floor.
pub fn of(results: &Results, summary: &Summary, current: Option<usize>) -> Vec<Line> {
    let plan = results.plan();
    let mut lines = Vec::new();
    for (at, (series, curve)) in results.series().enumerate() {
        if curve.finished() > 0 {
            lines.push(Line {
                name: plan.label(at).to_owned(),
                label: results.job.plain_label(at).to_owned(),
                ink: Ink::of(&results.job, at),
                current: current == Some(at),
                reference: series.role != Role::Subject,
                marks: marks(curve, summary),
            });
        }
    }
    if let Some(floor) = summary.floor {
        lines.extend(floor_line(plan, floor, &lines));
    }
    lines
}

/// Which of a curve's points are drawn. They are counted back from the end, to keep the last.
pub fn drawn_points(points: usize) -> impl ExactSizeIterator<Item = usize> {
    let stride = points.div_ceil(MAX_MARKS).max(1);
    (0..points).rev().step_by(stride).rev()
}

fn marks(curve: &Curve, summary: &Summary) -> Vec<Mark> {
    let probes_used = (summary.axis == Axis::Probes).then(|| curve.probes_used());
    let mark = |point: usize| {
        let error = curve.error(point);
        Mark {
            x: match &probes_used {
                Some(probes_used) => probes_used[point],
                None => summary.axis.count_at(curve.points(), point).into(),
            },
            y: error.mean,
            margin: error.margin(),
        }
    };
    drawn_points(curve.points().len()).map(mark).collect()
}

/// A level line across the whole chart, once the series whose floor it is has been drawn.
fn floor_line(plan: &Plan, floor: Floor, lines: &[Line]) -> Option<Line> {
    let current = lines.iter().find(|line| line.current)?;
    let xs = || lines.iter().flat_map(|line| &line.marks).map(|mark| mark.x);
    let first = xs().reduce(f64::min)?;
    let last = xs().reduce(f64::max)?;
    let mark = |x| Mark {
        x,
        y: floor.error.mean,
        margin: floor.error.margin(),
    };
    Some(Line {
        name: floor.label(plan),
        label: "best possible".into(),
        ink: current.ink.of_its_floor(),
        current: false,
        reference: true,
        // With only two marks it would be drawn as two dots.
        marks: [first, (first + last) / 2.0, last].map(mark).to_vec(),
    })
}
