//! Each variant's floor, beside the size of what it has to learn.

use yew::prelude::*;

use super::{Answer, Overlay, StudyView, finding, headings, hint, share, table};
use crate::curves::Estimate;
use crate::networks::{Capacity, Cause, DiagnosisKind, Hierarchy, LearnerKind};
use crate::runner::Results;
use crate::runner::csv::{Cell, Table};
use crate::ui::export::Offer;
use crate::ui::networks::Model;
use crate::words::numbers::{from_log, from_log_of_log, percent};

/// One variant's row of the table.
struct Row {
    name: String,
    floor: Estimate,
    /// The error in the last block, once the learning curves are finished and revealed.
    final_error: Option<f64>,
    /// None for a hierarchy that the task hides.
    capacity: Option<Capacity>,
}

/// Puts the shown variant's floor on the chart.
pub(super) fn line_only(panel: &StudyView, floors: &Results) -> Answer {
    Answer {
        overlay: Overlay {
            floor: Some(floors.floor(panel.model.shown).error),
            ..Overlay::default()
        },
        ..Answer::default()
    }
}

/// Also explains that floor, and lists every variant's.
pub(super) fn answer(panel: &StudyView, floors: &Results) -> Answer {
    let model = panel.model;
    let variants = 0..model.lab.variants.len();
    let rows: Vec<Row> = variants.map(|at| Row::new(panel, floors, at)).collect();
    let words: Vec<Vec<String>> = rows.iter().map(Row::words).collect();
    let headings = headings(&["Variant", "At best", "Ends at", "Cells"]);
    let source = if model.lab.data.is_some() {
        "on the rows of this file"
    } else {
        "in the same worlds as the chart’s"
    };
    let html = html! {
        <>
            { finding(&explanation(model, rows[model.shown].floor.mean)) }
            { table("", headings, &words, Some(model.shown)) }
            { hint(&format!(
                "The best possible error, or floor, is the lowest that any learner could reach from the inputs that a variant sees, {source}. \
                 Cells are the entries of its tables."
            )) }
            { floors.job.notes.random_faults().map(|caution| hint(&caution)) }
        </>
    };
    let results = floors.clone();
    let table = Callback::from(move |()| exported(&results, &rows));
    Answer {
        html,
        offers: html! { <Offer name="Floors" file="floors" {table} /> },
        ..line_only(panel, floors)
    }
}

fn exported(floors: &Results, rows: &[Row]) -> Table {
    let columns = ["variant", "floor", "se", "ends_at", "cells", "hypotheses"];
    floors.study_table(&columns, rows.iter().map(Row::cells).enumerate().collect())
}

impl Row {
    fn new(panel: &StudyView, floors: &Results, at: usize) -> Self {
        let Model { lab, target, .. } = panel.model;
        let variant = &lab.variants[at];
        let is_hidden = panel.model.secret && variant.has_true_shape();
        let hierarchy = Hierarchy::new(target, variant).ok().filter(|_| !is_hidden);
        let curve = panel.curves.and_then(|results| results.curves.get(at));
        Self {
            name: variant.name.clone(),
            floor: floors.floor(at).error,
            final_error: curve.map(|curve| curve.error(curve.points().len() - 1).mean),
            capacity: hierarchy.map(|hierarchy| Capacity::new(target, &hierarchy)),
        }
    }

    /// The numbers of cells and of hypotheses. They outgrow any number type, so they are words.
    fn sizes(&self) -> [String; 2] {
        match self.capacity {
            Some(capacity) => [
                from_log(capacity.log_cells),
                from_log_of_log(capacity.log_log_hypotheses),
            ],
            None => ["hidden".into(), "hidden".into()],
        }
    }

    fn words(&self) -> Vec<String> {
        let [cells, _] = self.sizes();
        let final_error = self.final_error.map_or("…".into(), percent);
        vec![self.name.clone(), share(self.floor), final_error, cells]
    }

    fn cells(&self) -> Vec<Cell> {
        let [cells, hypotheses] = self.sizes();
        vec![
            Cell::text(&self.name),
            self.floor.mean.into(),
            self.floor.se.into(),
            self.final_error.into(),
            Cell::text(&cells),
            Cell::text(&hypotheses),
        ]
    }
}

fn explanation(model: &Model, floor: f64) -> String {
    let name = &model.variant().name;
    let sees = if model.variant().method.mend {
        "can bring in"
    } else {
        "sees"
    };
    let statement = if floor > 0.0 {
        let floor = percent(floor);
        format!("From the inputs that “{name}” {sees}, no learner could get under {floor} error.")
    } else {
        format!("“{name}” {sees} all that decides the class, so its best possible error is 0%.")
    };
    match starvation(model).or_else(|| last_label(model, floor)) {
        Some(reason) => format!("{statement} {reason}"),
        None => statement,
    }
}

/// Why a miswired variant stays above its floor.
fn starvation(model: &Model) -> Option<String> {
    // The reason would give a hidden fault away.
    if model.secret || model.variant().has_random_fault() || model.variant().method.mend {
        return None;
    }
    let method = model.variant().learning();
    let causes = Cause::all(&model.target, &model.hierarchy, method);
    let &Cause::Starved { concept, needs, .. } = causes.last()? else {
        return None;
    };
    // A concept that is fitted to the class need not predict its own value.
    if method.learner.learns_hidden_concepts() {
        return None;
    }
    let above = match method.diagnosis {
        _ if concept == model.target.root() => "",
        DiagnosisKind::Paper => {
            " No node above can make up for it: none is updated while a child is wrong."
        }
        DiagnosisKind::Every | DiagnosisKind::Unsure => {
            " The nodes above learn from its probed value, and then have to use its answer."
        }
    };
    Some(format!(
        "But more examples won’t take it there: {} depends on {}, which is wired elsewhere, so it can never predict its own value.{above}",
        model.name(concept),
        model.name(needs)
    ))
}

/// Why a learner that keeps one label for each cell stays above a floor that isn't zero.
fn last_label(model: &Model, floor: f64) -> Option<String> {
    let variant = model.variant();
    let method = variant.learning();
    let keeps_last_label = matches!(method.learner, LearnerKind::Nearest | LearnerKind::Rote)
        && method.k == 1
        && !variant.guess;
    (floor > 0.0 && keeps_last_label).then(|| {
        "This learner stays above that, since each cell keeps the last answer that it saw, and not the commonest.".into()
    })
}
