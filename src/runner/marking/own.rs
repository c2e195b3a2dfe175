//! The points that a student's own page can work out, from the students' copy alone.

use super::measure::Judged;
use super::scheme::Yardstick;
use super::{Error, Runner, Scheme};
use crate::scenario::marking::Scale;
use crate::scenario::{Anchors, Criterion, Lab, Part, Scenario};

#[derive(Clone, Debug, PartialEq)]
pub struct OwnPoints {
    pub earned: f64,
    /// All the rubric's points, with those that are left for the marker.
    pub out_of: f64,
    pub left_for_marker: Vec<Criterion>,
}

impl OwnPoints {
    pub fn percent(&self) -> f64 {
        if self.out_of == 0.0 {
            return 0.0;
        }
        100.0 * self.earned / self.out_of
    }
}

/// Marks a student's `work` against the students' copy that they were `given`.
pub async fn own_points(
    given: &Scenario,
    work: &Scenario,
    runner: &mut impl Runner,
) -> Result<OwnPoints, Error> {
    let mut given = given.as_set();
    if given.lab.lacks_its_file() {
        // The student has been asked for the file, so their own starting point has it.
        given.lab = work.as_set().lab;
    }
    let left_for_marker = given.left_for_the_marker();
    let yardstick = match given.task.as_ref().filter(|task| task.is_scored()) {
        Some(task) if task.hide.contains(&Part::World) => {
            Some(Yardstick::new(&given.lab, task, runner).await?)
        }
        Some(task) => task.anchors.map(Yardstick::from),
        None => None,
    };
    let scheme = Scheme::with_yardstick(given, yardstick, runner).await?;
    let mark = scheme.mark(work, runner).await?;
    Ok(OwnPoints {
        earned: mark.grade().unwrap_or_default(),
        out_of: scheme.out_of(),
        left_for_marker,
    })
}

impl From<Anchors> for Yardstick {
    fn from(anchors: Anchors) -> Self {
        Self {
            scale: Scale {
                start: anchors.start,
                solution: anchors.solution,
            },
            share: anchors.share.clamp(0.0, 1.0),
            cases: None,
        }
    }
}

/// The anchors for a course package, from an author's copy. Only a scored OCCAM task has any: a
/// hidden hierarchy needs none, and no numbers could score the grouping of columns.
pub async fn anchors(ours: &Scenario, runner: &mut impl Runner) -> Result<Option<Anchors>, Error> {
    let ours = ours.as_set();
    let (Lab::Occam(lab), Some(task)) = (&ours.lab, &ours.task) else {
        return Ok(None);
    };
    if !task.is_authors_copy || !task.is_scored() {
        return Ok(task.anchors);
    }
    let start = Judged::of(lab, runner).await?.marks;
    let solution = Judged::of(&task.solved(lab), runner).await?.marks;
    let gain_on_given = solution.shown.right.saturating_sub(start.shown.right);
    let gain = solution.total().right.saturating_sub(start.total().right);
    Ok(Some(Anchors {
        start: start.shown.percentage().unwrap_or_default(),
        solution: solution.shown.percentage().unwrap_or_default(),
        share: f64::from(gain_on_given) / f64::from(gain.max(gain_on_given).max(1)),
    }))
}
