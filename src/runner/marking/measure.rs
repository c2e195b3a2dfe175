//! How well one hierarchy or one set of rules does.

use std::rc::Rc;

use super::{Error, Runner};
use crate::curves::Curve;
use crate::networks::{self, Variant};
use crate::occam::{self, Marks, Table};
use crate::runner::{self, Job};
use crate::scenario::marking::{Attempt, Scale, Scores, gives_one_outcome, with_unseen_cases};
use crate::scenario::{self, Lab, Task};

/// The curve of a lab's first variant.
pub async fn curve_of(
    lab: Rc<networks::Lab>,
    runner: &mut impl Runner,
) -> Result<Rc<Curve>, Error> {
    let job = Job::of(&Lab::Networks(lab))?.ok_or(runner::Error::NoJob)?;
    Ok(runner.run(job).await?.curves[0].clone())
}

/// Right answers over all examples, in per cent.
pub fn percent_right(curve: &Curve) -> f64 {
    Scores::from(curve).first.unwrap_or_default()
}

/// The curve that one of the author's variants would have, if it were handed in.
pub async fn curve_as_handed_in(
    lab: &networks::Lab,
    task: &Task,
    variant: Variant,
    runner: &mut impl Runner,
) -> Result<Rc<Curve>, Error> {
    let variant = Variant {
        method: task.learner(lab),
        guess: false,
        ..variant
    };
    curve_of(Rc::new(Attempt::new(lab, task, lab, &variant)?.lab), runner).await
}

/// How a lab's rules do on its cases, with repair off.
#[derive(Clone, Copy)]
pub struct Judged {
    pub marks: Marks,
    pub gives_one_outcome: bool,
}

impl Judged {
    pub async fn of(lab: &occam::Lab, runner: &mut impl Runner) -> Result<Self, Error> {
        runner.pause().await;
        let mut table = Table::new(lab).map_err(scenario::Error::Occam)?;
        while !table.advance(&[]) {
            runner.pause().await;
        }
        Ok(Self {
            marks: table.marks().unwrap_or_default(),
            gives_one_outcome: gives_one_outcome(lab, &|case| table.is_mistake(case)),
        })
    }

    pub fn percent_right(self) -> f64 {
        self.marks.total().percentage().unwrap_or_default()
    }
}

/// The two ends of an OCCAM task's scale, and the cases that they were judged on.
pub struct JudgedEnds {
    pub lab: occam::Lab,
    pub start: Judged,
    pub solution: Judged,
}

impl JudgedEnds {
    pub async fn of(
        ours: &occam::Lab,
        task: &Task,
        runner: &mut impl Runner,
    ) -> Result<Self, Error> {
        let lab = with_unseen_cases(ours, &task.solved(ours));
        Ok(Self {
            start: Judged::of(&lab, runner).await?,
            solution: Judged::of(&task.solved(&lab), runner).await?,
            lab,
        })
    }

    pub fn scale(&self) -> Scale {
        Scale {
            start: self.start.percent_right(),
            solution: self.solution.percent_right(),
        }
    }
}

/// The two ends of a networks task's scale.
pub struct CurveEnds {
    pub start: Rc<Curve>,
    pub solution: Rc<Curve>,
}

impl CurveEnds {
    pub async fn of(
        lab: &networks::Lab,
        task: &Task,
        runner: &mut impl Runner,
    ) -> Result<Self, Error> {
        Ok(Self {
            start: curve_as_handed_in(lab, task, task.starting_point(lab), runner).await?,
            solution: curve_as_handed_in(lab, task, Variant::intact(), runner).await?,
        })
    }

    pub fn scale(&self) -> Scale {
        Scale {
            start: percent_right(&self.start),
            solution: percent_right(&self.solution),
        }
    }
}
