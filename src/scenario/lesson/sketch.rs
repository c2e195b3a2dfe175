//! A curve as a student sketches it, and how near that comes to the real one.

use serde::{Deserialize, Serialize};

use crate::curves::Curve;

/// A sketch has a height at so many places, evenly spread from the curve's first point to its last.
pub const STOPS: usize = 9;
/// A sketch earns full credit if it misses by at most this share of what the best level line does.
const FULL_CREDIT: f64 = 0.5;
/// It earns nothing from this share on, so that no level line earns anything.
const NO_CREDIT: f64 = 0.9;
/// A curve that a level line misses by less than this has no shape to sketch: full credit would
/// take a sketch within three points of it, which is finer than a hand can draw.
const LEAST_SHAPE: f64 = 0.06;

/// The error at each stop, in whole per cent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch(pub [u8; STOPS]);

/// The real curve's error at each stop, as a share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape(pub [f64; STOPS]);

/// The number of examples at a stop, on a curve that runs from `first` to `last`.
pub fn examples_at(stop: usize, first: f64, last: f64) -> f64 {
    first + (last - first) * stop as f64 / (STOPS - 1) as f64
}

impl Sketch {
    pub fn share(&self, stop: usize) -> f64 {
        f64::from(self.0[stop]) / 100.0
    }
}

impl Shape {
    pub fn of(curve: &Curve) -> Self {
        let points = curve.points();
        let examples = |point: usize| f64::from(points[point].examples);
        let last = points.len() - 1;
        Self(std::array::from_fn(|stop| {
            let x = examples_at(stop, examples(0), examples(last));
            let after = (0..last)
                .find(|&point| examples(point) >= x)
                .unwrap_or(last);
            let Some(before) = after.checked_sub(1) else {
                return curve.error(after).mean;
            };
            let along = (x - examples(before)) / (examples(after) - examples(before));
            curve.error(before).mean * (1.0 - along) + curve.error(after).mean * along
        }))
    }

    /// How far a sketch is from it, on average.
    pub fn miss(&self, sketch: &Sketch) -> f64 {
        self.mean_distance(&|stop| sketch.share(stop))
    }

    /// How far the nearest level line is. That line runs through one of the stops.
    pub fn miss_of_a_level_line(&self) -> f64 {
        let misses = self.0.iter().map(|&height| self.mean_distance(&|_| height));
        misses.fold(1.0, f64::min)
    }

    pub fn is_nearly_level(&self) -> bool {
        self.miss_of_a_level_line() < LEAST_SHAPE
    }

    /// From 0 to 1.
    pub fn credit(&self, sketch: &Sketch) -> f64 {
        let share = self.miss(sketch) / self.miss_of_a_level_line().max(f64::EPSILON);
        ((NO_CREDIT - share) / (NO_CREDIT - FULL_CREDIT)).clamp(0.0, 1.0)
    }

    fn mean_distance(&self, height: &dyn Fn(usize) -> f64) -> f64 {
        let distances = (0..STOPS).map(|stop| (self.0[stop] - height(stop)).abs());
        distances.sum::<f64>() / STOPS as f64
    }
}
