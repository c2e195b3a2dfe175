//! The chart's geometry: where on the drawing a value goes, and where the ticks are.

use super::interactive::LineChartProps;
use super::lines::Mark;

/// The room for the ticks of the y-axis.
const LEFT_MARGIN: f64 = 39.0;
/// Keeps a dot at the end of a line whole.
const RIGHT_MARGIN: f64 = 5.0;
/// The room under the plot for the ticks of the x-axis, for its title, and for a playhead's slider.
const TICKS_HEIGHT: f64 = 20.0;
const TITLE_HEIGHT: f64 = 16.0;
const SLIDER_HEIGHT: f64 = 26.0;
/// The height that a tick of the y-axis needs.
const TICK_HEIGHT: f64 = 28.0;
/// The width that a tick of the x-axis needs.
const TICK_WIDTH: f64 = 64.0;
/// How far above the highest curve a sketch may go.
const ROOM_TO_SKETCH: f64 = 0.1;

/// The edges of the area in which lines are drawn, in pixels, and the values that they stand for.
#[derive(Clone, Copy, PartialEq)]
pub struct Plot {
    pub width: f64,
    pub height: f64,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    /// Where the room for the ticks of the x-axis starts.
    pub ticks_top: f64,
    pub x_axis: XAxis,
    y_axis: YAxis,
}

#[derive(Clone, Copy, PartialEq)]
pub enum XAxis {
    /// Starts at 0.
    Linear {
        max: f64,
    },
    Logarithmic {
        min: f64,
        max: f64,
    },
}

#[derive(Clone, Copy, PartialEq)]
struct YAxis {
    min: f64,
    max: f64,
    /// Between two ticks.
    step: f64,
}

impl Plot {
    /// `top` is where the title and the notes end.
    pub fn new(chart: &LineChartProps, (width, height): (f64, f64), top: f64) -> Self {
        let marks: Vec<&Mark> = chart.lines.iter().flat_map(|line| &line.marks).collect();
        let (slider, title) = if chart.has_playhead {
            (SLIDER_HEIGHT, 0.0)
        } else {
            (0.0, TITLE_HEIGHT)
        };
        // A chart has no height until it has been measured.
        let ticks_top = (height - title - TICKS_HEIGHT).max(0.0);
        let bottom = ticks_top - slider;
        Self {
            width,
            height,
            left: LEFT_MARGIN,
            right: width - RIGHT_MARGIN,
            top,
            bottom,
            ticks_top,
            x_axis: XAxis::around(&marks, chart.logarithmic),
            y_axis: YAxis::around(&marks, (bottom - top) / TICK_HEIGHT, chart.has_a_sketch),
        }
    }

    pub fn x(&self, value: f64) -> f64 {
        let across = match self.x_axis {
            XAxis::Linear { max } => value / max,
            XAxis::Logarithmic { min, max } => (value / min).ln() / (max / min).ln(),
        };
        self.left + across.clamp(0.0, 1.0) * (self.right - self.left)
    }

    /// The value that [`Plot::x`] would put at `x`.
    pub fn value_at(&self, x: f64) -> f64 {
        let across = (x - self.left) / (self.right - self.left);
        match self.x_axis {
            XAxis::Linear { max } => across * max,
            XAxis::Logarithmic { min, max } => min * (across * (max / min).ln()).exp(),
        }
    }

    pub fn y(&self, share: f64) -> f64 {
        let YAxis { min, max, .. } = self.y_axis;
        let up = ((share - min) / (max - min)).clamp(0.0, 1.0);
        self.bottom - up * (self.bottom - self.top)
    }

    /// The share that [`Plot::y`] would put at `y`.
    pub fn share_at(&self, y: f64) -> f64 {
        let YAxis { min, max, .. } = self.y_axis;
        min + (self.bottom - y) / (self.bottom - self.top) * (max - min)
    }

    /// The shares to label, from the bottom up.
    pub fn y_ticks(&self) -> impl Iterator<Item = f64> {
        let YAxis { min, max, step } = self.y_axis;
        multiples(step, max - min).map(move |above| min + above)
    }

    pub fn x_ticks(&self) -> Vec<f64> {
        let most_ticks = (self.right - self.left) / TICK_WIDTH;
        match self.x_axis {
            XAxis::Linear { max } => multiples(round_step(max, most_ticks).max(1.0), max).collect(),
            XAxis::Logarithmic { min, max } => logarithmic_ticks(min, max, most_ticks),
        }
    }
}

impl XAxis {
    fn around(marks: &[&Mark], logarithmic: bool) -> Self {
        let xs = || marks.iter().map(|mark| mark.x);
        let max = xs().fold(1.0, f64::max);
        if !logarithmic {
            return Self::Linear { max };
        }
        // Zero has no logarithm, so a mark there is drawn at the axis's start.
        let min = xs().filter(|&x| x > 0.0).fold(max / 2.0, f64::min) * 0.9;
        Self::Logarithmic { min, max }
    }
}

impl YAxis {
    /// Starts at 0, unless every band stays in the upper half.
    fn around(marks: &[&Mark], most_steps: f64, has_a_sketch: bool) -> Self {
        let highest = marks.iter().map(|mark| mark.band_top()).reduce(f64::max);
        let room = if has_a_sketch { ROOM_TO_SKETCH } else { 0.0 };
        let highest = (highest.unwrap_or(1.0) + room).clamp(0.01, 1.0);
        let lowest = marks.iter().map(|mark| mark.band_bottom()).reduce(f64::min);
        let lowest = match lowest {
            Some(lowest) if lowest > 0.5 && !has_a_sketch => lowest.min(highest - 0.05),
            _ => 0.0,
        };
        let step = round_step(highest - lowest, most_steps.clamp(2.5, 5.0));
        Self {
            min: (lowest / step).floor() * step,
            // A little headroom lets a label stand over the highest line.
            max: (highest + 0.06 * (highest - lowest)).min(1.0),
            step,
        }
    }
}

/// The multiples of `step`, from 0 up to `most`.
fn multiples(step: f64, most: f64) -> impl Iterator<Item = f64> {
    let last = (most / step + 1e-9) as u32;
    (0..=last).map(move |multiple| f64::from(multiple) * step)
}

/// The powers of ten in a range, and three times each if there is room.
fn logarithmic_ticks(min: f64, max: f64, most_ticks: f64) -> Vec<f64> {
    let has_room = (max / min).log10() * 2.0 < most_ticks;
    let factors: &[f64] = if has_room { &[1.0, 3.0] } else { &[1.0] };
    (0..12)
        .flat_map(|power| factors.iter().map(move |factor| factor * 10f64.powi(power)))
        .filter(|value| (min..=max).contains(value))
        .collect()
}

/// The smallest of 1, 2, 5, 10 and so on, and of their tenths, that cuts `span` into at most
/// `parts`.
fn round_step(span: f64, parts: f64) -> f64 {
    // Steps are counted in ten-thousandths, so that they are exact.
    const UNITS: f64 = 1e4;
    let is_large_enough = |step: &f64| span * UNITS / step <= parts.max(1.0) + 1e-9;
    let mut power = 1.0;
    loop {
        let steps = [power, 2.0 * power, 5.0 * power];
        if let Some(step) = steps.into_iter().find(is_large_enough) {
            return step / UNITS;
        }
        power *= 10.0;
    }
}
