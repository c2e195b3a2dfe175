//! Tries a task before it goes out.

use std::sync::Arc;

use super::measure::{CurveEnds, JudgedEnds, curve_as_handed_in, percent_right};
use super::scheme::answer_key;
use super::{Error, Runner};
use crate::curves::{Curve, Difference, TrialError};
use crate::networks::{self, Variant};
use crate::occam;
use crate::scenario::marking::Scale;
use crate::scenario::{Lab, Obstacle, Scenario, Task};

/// All that would keep students from doing an author's task. Any other scenario has none.
pub async fn obstacles(ours: &Scenario, runner: &mut impl Runner) -> Vec<Obstacle> {
    let plain = ours.obstacles();
    if !plain.is_empty() {
        return plain;
    }
    let found = shown_by_runs(&ours.as_set(), runner).await;
    found.unwrap_or_else(|cause| vec![Obstacle::Unscorable(TrialError(Arc::new(cause)))])
}

async fn shown_by_runs(ours: &Scenario, runner: &mut impl Runner) -> Result<Vec<Obstacle>, Error> {
    let Some(task) = ours.task.as_ref().filter(|task| task.is_authors_copy) else {
        return Ok(Vec::new());
    };
    let mut found = Vec::new();
    if !task.steps.is_empty() {
        let problems = answer_key(ours, runner).await?.problems();
        found.extend(problems.into_iter().map(Obstacle::Step));
    }
    if task.has_a_solution() {
        found.extend(match &ours.lab {
            Lab::Networks(lab) => in_the_hierarchy(lab, task, runner).await?,
            Lab::Occam(lab) => in_the_rules(lab, task, runner).await?,
        });
    }
    Ok(found)
}

async fn in_the_hierarchy(
    lab: &networks::Lab,
    task: &Task,
    runner: &mut impl Runner,
) -> Result<Option<Obstacle>, Error> {
    let ends = CurveEnds::of(lab, task, runner).await?;
    let Scale { start, solution } = ends.scale();
    if !is_better(&ends.solution, &ends.start) {
        return Ok(Some(Obstacle::NoGain { start, solution }));
    }
    let [_, flat, _] = Variant::references();
    let flat = percent_right(&*curve_as_handed_in(lab, task, flat, runner).await?);
    Ok((flat >= solution).then_some(Obstacle::FlatIsAsGood { flat, solution }))
}

/// A gap that could be chance would make the marks a lottery.
fn is_better(first: &Curve, second: &Curve) -> bool {
    let difference = Difference::in_mistakes(first, second);
    difference.favours_first() && !difference.estimate.could_be_chance()
}

async fn in_the_rules(
    lab: &occam::Lab,
    task: &Task,
    runner: &mut impl Runner,
) -> Result<Option<Obstacle>, Error> {
    let ends = JudgedEnds::of(lab, task, runner).await?;
    let Scale { start, solution } = ends.scale();
    Ok(if solution <= start {
        Some(Obstacle::NoGain { start, solution })
    } else if ends.solution.gives_one_outcome {
        Some(Obstacle::OneOutcome)
    } else if ends.solution.marks.shown.right <= ends.start.marks.shown.right {
        Some(Obstacle::FaultUnseen)
    } else {
        None
    })
}
