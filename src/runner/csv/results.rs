//! A run's results as tables: the means over trials, and the counts behind them.

use super::{Cell, Table};
use crate::curves::Point;
use crate::networks::Floor;
use crate::networks::{Share, Varied};
use crate::runner::Results;
use crate::runner::results::VERSION;

/// What the points of a chart are counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Axis {
    #[default]
    Examples,
    /// The points are still numbers of examples, but each is placed by the probes used so far.
    Probes,
    /// The points are those of a sweep, in which each has one fault more than the last.
    Faults,
    /// The points are those of a sweep over a share, which is counted in per cent.
    Percent(Share),
}

impl Axis {
    pub fn of_sweep(varied: Varied) -> Self {
        match varied {
            Varied::Faults { .. } => Self::Faults,
            Varied::Share(share) => Self::Percent(share),
        }
    }

    /// The name of the column that says which point a row is about.
    pub fn column(self) -> &'static str {
        match self {
            Self::Examples | Self::Probes => "examples",
            Self::Faults => "faults",
            Self::Percent(Share::Noise) => "noise_percent",
            Self::Percent(Share::Probed) => "probed_percent",
        }
    }

    /// What that column holds for one of a plan's points.
    pub fn count_at(self, points: &[Point], point: usize) -> u32 {
        match self {
            Self::Examples | Self::Probes => points[point].examples,
            Self::Faults => point as u32,
            Self::Percent(share) => share.percents()[point],
        }
    }
}

/// What a table of means holds. The default is the program's table; each field adds something
/// that a chart or a table on the page shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// Adds rows for the references that the scenario doesn't list.
    pub references: bool,
    pub axis: Axis,
    /// Adds the shares of right and of wrong answers.
    pub accuracy: bool,
    /// Adds a last row for a floor.
    pub floor: Option<Floor>,
    /// Adds a column for the job's notes, if it has any.
    pub notes: bool,
}

impl Results {
    /// The program's table as text.
    pub fn summary_csv(&self) -> String {
        self.summary_table(Summary::default()).into_text()
    }

    /// The mean over trials, for each series and point.
    pub fn summary_table(&self, summary: Summary) -> Table {
        let series = self.series_in(&summary);
        let points = self.plan().points.len();
        let count = series.len() * points + usize::from(summary.floor.is_some());
        let mut rows = SummaryRows {
            provenance: Provenance::new(self, summary.notes),
            results: self.clone(),
            summary,
            probes_used: Vec::new(),
        };
        Table::lazy(&rows.columns(), count, move |row| {
            match series.get(row / points) {
                Some(series) => rows.mean(series, row % points),
                None => rows.floor(),
            }
        })
    }

    /// The counts of each trial, from which that summary is made. The run must be complete.
    pub fn trials_table(&self, summary: &Summary) -> Table {
        let series = self.series_in(summary);
        let provenance = Provenance::new(self, summary.notes);
        let mut columns = vec!["variant", "trial", summary.axis.column()];
        columns.extend(["tested", "mistakes", "unanswered", "probes"]);
        columns.extend(provenance.columns());

        let width = columns.len();
        let axis = summary.axis;
        let curves = self.curves.clone();
        let points = self.plan().points.len();
        let trials = self.plan().trials as usize;
        Table::lazy(&columns, series.len() * trials * points, move |row| {
            let series = &series[row / (trials * points)];
            let trial = (row / points % trials) as u32;
            let curve = &curves[series.index];
            let point = row % points;
            let score = curve.trial(trial).expect("the run is complete")[point];
            let mut cells = Vec::with_capacity(width);
            cells.extend([
                series.name.clone(),
                (trial + 1).into(),
                axis.count_at(curve.points(), point).into(),
                curve.points()[point].tested.into(),
                score.mistakes.into(),
                score.unanswered.into(),
                score.probes.into(),
            ]);
            cells.extend(provenance.cells(series.index));
            cells
        })
    }

    /// Adds to each of a study's rows the number of trials, the seed, the source, the version and
    /// any note. Each row comes with the series that it is about.
    pub fn study_table(&self, columns: &[&str], rows: Vec<(usize, Vec<Cell>)>) -> Table {
        let provenance = Provenance::new(self, true);
        let columns = [columns, &["trials"], &provenance.columns()].concat();
        let complete = |(series, mut cells): (usize, Vec<Cell>)| {
            cells.push(self.plan().trials.into());
            cells.extend(provenance.cells(series));
            cells
        };
        Table::new(&columns, rows.into_iter().map(complete).collect())
    }

    fn series_in(&self, summary: &Summary) -> Vec<Named> {
        let plan = self.plan();
        (0..plan.series.len())
            .filter(|&index| summary.references || !plan.series[index].implied)
            .map(|index| Named {
                index,
                name: Cell::text(plan.label(index)),
            })
            .collect()
    }
}

/// One of the plan's series, with the cell that starts its rows.
struct Named {
    index: usize,
    name: Cell,
}

/// The last cells of a row, which say what made it.
struct Provenance {
    seed: Cell,
    source: Cell,
    version: Cell,
    /// A note for each series, or none at all if there is nothing to say.
    notes: Vec<Cell>,
}

impl Provenance {
    fn new(results: &Results, with_notes: bool) -> Self {
        let plan = results.plan();
        let notes = &results.job.notes;
        let note = |series| Cell::text(&notes.on_series(series));
        let noted = if with_notes && !notes.is_empty() {
            plan.series.len()
        } else {
            0
        };
        Self {
            seed: Cell::Count(plan.seed),
            source: Cell::text(&plan.source),
            version: Cell::text(VERSION),
            notes: (0..noted).map(note).collect(),
        }
    }

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["seed", "source", "version"];
        if !self.notes.is_empty() {
            columns.push("note");
        }
        columns
    }

    fn cells(&self, series: usize) -> impl Iterator<Item = Cell> {
        [&self.seed, &self.source, &self.version]
            .into_iter()
            .chain(self.notes.get(series))
            .cloned()
    }
}

/// Makes the rows of a summary, one series after another.
struct SummaryRows {
    results: Results,
    summary: Summary,
    provenance: Provenance,
    /// For the series in hand, if the axis counts probes.
    probes_used: Vec<f64>,
}

impl SummaryRows {
    fn columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["variant", self.summary.axis.column()];
        columns.extend(["error", "se", "unanswered", "probes", "trials"]);
        columns.extend(self.provenance.columns());
        if self.summary.axis == Axis::Probes {
            columns.push("probes_used");
        }
        if self.summary.accuracy {
            columns.extend(["accuracy", "wrong_answer"]);
        }
        columns
    }

    fn mean(&mut self, series: &Named, point: usize) -> Vec<Cell> {
        let curve = &self.results.curves[series.index];
        let error = curve.error(point);
        let unanswered = curve.unanswered(point);
        let mut cells = vec![
            series.name.clone(),
            self.summary.axis.count_at(curve.points(), point).into(),
            error.mean.into(),
            error.se.into(),
            unanswered.into(),
            curve.probes(point).into(),
            error.trials.into(),
        ];
        cells.extend(self.provenance.cells(series.index));
        if self.summary.axis == Axis::Probes {
            if point == 0 {
                self.probes_used = curve.probes_used();
            }
            cells.push(self.probes_used[point].into());
        }
        if self.summary.accuracy {
            cells.push((1.0 - error.mean).into());
            cells.push((error.mean - unanswered).into());
        }
        cells
    }

    /// A floor is the same however many examples are seen, so its row is about no one point.
    fn floor(&self) -> Vec<Cell> {
        let floor = self.summary.floor.expect("the last row is the floor's");
        let mut cells = vec![
            Cell::text(&floor.label(self.results.plan())),
            Cell::Empty,
            floor.error.mean.into(),
            floor.error.se.into(),
            Cell::Empty,
            Cell::Empty,
            floor.error.trials.into(),
        ];
        cells.extend(self.provenance.cells(floor.series));
        cells.resize(self.columns().len(), Cell::Empty);
        cells
    }
}
