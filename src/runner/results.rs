//! What a run has found: its curves and their rows for a host page, or the result of a study.

use std::rc::Rc;

use serde::Serialize;

use super::record::Record;
use super::{Error, Job};
use crate::curves::{Curve, Plan, Role, Series, check_range};
use crate::networks::{Findings, Floor, Measurements, NodeCost};

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// A message is copied in one step, during which neither the frame nor its host can answer.
const MAX_ROWS_FOR_HOST: u64 = 500_000;

/// The trials so far. Each series of the job's plan has a curve, or else each has measurements.
/// Equal series share theirs.
#[derive(Clone)]
pub struct Results {
    pub job: Job,
    pub curves: Vec<Rc<Curve>>,
    pub(super) measured: Vec<Rc<Measurements>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row<'a> {
    pub variant: &'a str,
    pub examples: u32,
    pub error: f64,
    /// None with one trial.
    pub se: Option<f64>,
    /// The part of the error that is no answer at all.
    pub unanswered: f64,
    /// Probes for each prediction.
    pub probes: f64,
    pub trials: u32,
    pub seed: u64,
    pub source: &'a str,
    pub version: &'static str,
}

impl Results {
    pub fn plan(&self) -> &Plan {
        self.job.plan()
    }

    pub fn series(&self) -> impl Iterator<Item = (&Series, &Curve)> {
        self.plan()
            .series
            .iter()
            .zip(self.curves.iter().map(|curve| &**curve))
    }

    /// The curve of the series that has this role.
    pub fn playing(&self, role: Role) -> Option<&Curve> {
        self.series()
            .find(|(series, _)| series.role == role)
            .map(|(_, curve)| curve)
    }

    /// The result of [`crate::networks::Study::Floor`] for one variant.
    pub fn floor(&self, variant: usize) -> Floor {
        Floor::new(variant, &self.measured[variant])
    }

    /// The result of [`crate::networks::Study::Sensitivity`].
    pub fn node_costs(&self) -> Vec<NodeCost> {
        NodeCost::all(self.plan(), &self.measured)
    }

    /// The result of [`crate::networks::Study::Finder`].
    pub fn findings(&self) -> Option<&Findings> {
        Findings::of(&self.measured[0])
    }

    pub(super) fn records(&self) -> impl Iterator<Item = Record> {
        let curves = self.curves.iter().cloned().map(Record::Curve);
        curves.chain(self.measured.iter().cloned().map(Record::Measurements))
    }

    /// How many trials each series has finished.
    fn finished(&self) -> impl Iterator<Item = u32> {
        let curves = self.curves.iter().map(|curve| curve.finished());
        curves.chain(self.measured.iter().map(|series| series.finished()))
    }

    pub fn is_complete(&self) -> bool {
        let trials = self.plan().trials;
        self.finished().all(|finished| finished == trials)
    }

    /// Whether the rows are final. The implied references may still be running.
    pub fn has_rows(&self) -> bool {
        let plan = self.plan();
        let mut series = plan.series.iter().zip(self.finished());
        series.all(|(series, finished)| series.implied || finished == plan.trials)
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        let series = self.plan().series.iter().zip(self.finished());
        let done = series.map(|(series, finished)| series.seconds * f64::from(finished));
        done.sum::<f64>() / self.job.seconds().max(f64::MIN_POSITIVE)
    }

    /// A row for each point of each variant that the scenario lists.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let points = 0..self.plan().points.len();
        let mut rows = Vec::new();
        for (series, curve) in self.series().filter(|(series, _)| !series.implied) {
            rows.extend(points.clone().map(|point| self.row(series, curve, point)));
        }
        rows
    }

    /// The same rows, unless they are too many to send to a host page in one message.
    pub fn rows_to_post(&self) -> Result<Vec<Row<'_>>, Error> {
        let plan = self.plan();
        let variants = plan.series.iter().filter(|series| !series.implied).count();
        let rows = (variants * plan.points.len()) as u64;
        check_range(rows, 0..=MAX_ROWS_FOR_HOST).map_err(Error::RowsForHost)?;
        Ok(self.rows())
    }

    fn row<'a>(&'a self, series: &'a Series, curve: &Curve, point: usize) -> Row<'a> {
        let error = curve.error(point);
        Row {
            variant: &series.name,
            examples: curve.points()[point].examples,
            error: rounded(error.mean),
            se: error.se.map(rounded),
            unanswered: rounded(curve.unanswered(point)),
            probes: rounded(curve.probes(point)),
            trials: error.trials,
            seed: self.plan().seed,
            source: &self.plan().source,
            version: VERSION,
        }
    }
}

/// Results of one job only grow, so two with as many trials finished are the same.
impl PartialEq for Results {
    fn eq(&self, other: &Self) -> bool {
        self.job == other.job && self.finished().eq(other.finished())
    }
}

/// To eight decimal places: enough to read, and the same digits in a CSV as in a message.
pub(super) fn rounded(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 1e8).round() / 1e8 + 0.0
}
