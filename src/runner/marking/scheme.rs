//! What is worked out once for a whole pile of hand-ins, and the mark that it gives to each.

use super::measure::{CurveEnds, Judged, JudgedEnds, curve_of, percent_right};
use super::{Error, Runner};
use crate::occam;
use crate::runner::AnswerKey;
use crate::scenario::lesson::{Likeness, Review};
use crate::scenario::marking::{Flag, Given, Mismatch, Points, Scale, Scores};
use crate::scenario::{Lab, Obstacle, Part, Rubric, Scenario, Task};

pub struct Scheme {
    ours: Scenario,
    given: Given,
    rubric: Option<Rubric>,
    /// If the task has a lesson.
    key: Option<AnswerKey>,
    /// If the rubric gives points for a score.
    yardstick: Option<Yardstick>,
}

/// What a hierarchy or a set of rules is measured by.
pub(super) struct Yardstick {
    pub scale: Scale,
    /// The share of the points for the score that it can give.
    pub share: f64,
    /// In OCCAM, a lab with the cases to judge the rules on.
    pub cases: Option<occam::Lab>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    /// Under a rubric.
    pub points: Option<Points>,
    /// The percentage of right answers that the points for the score come from.
    pub percent_right: Option<f64>,
    /// Without a rubric.
    pub scores: Option<Scores>,
    pub flags: Vec<Flag>,
    pub writing: Vec<Writing>,
    pub steps: Vec<Review>,
}

/// Something that a student wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Writing {
    /// The step's question. It is empty for the answer to the task as a whole.
    pub ask: String,
    pub text: String,
}

impl Mark {
    /// This mark with any points that the marker has `given` for the written answers.
    pub fn with_written(&self, given: Option<f64>) -> Self {
        Self {
            points: self.points.map(|points| points.with_written(given)),
            ..self.clone()
        }
    }

    pub fn grade(&self) -> Option<f64> {
        match (self.points, &self.scores) {
            (Some(points), _) => Some(points.total()),
            (None, Some(scores)) => scores.first.or(scores.second),
            (None, None) => None,
        }
    }
}

impl Scheme {
    pub async fn new(ours: &Scenario, runner: &mut impl Runner) -> Result<Self, Error> {
        let ours = ours.as_set();
        let yardstick = match ours.task.as_ref().filter(|task| task.is_scored()) {
            Some(task) => Some(Yardstick::new(&ours.lab, task, runner).await?),
            None => None,
        };
        Self::with_yardstick(ours, yardstick, runner).await
    }

    pub(super) async fn with_yardstick(
        ours: Scenario,
        yardstick: Option<Yardstick>,
        runner: &mut impl Runner,
    ) -> Result<Self, Error> {
        let key = match &ours.task {
            Some(task) if !task.steps.is_empty() => Some(answer_key(&ours, runner).await?),
            _ => None,
        };
        Ok(Self {
            rubric: ours.task.as_ref().and_then(Task::rubric),
            given: Given::of(&ours.for_sharing()),
            ours,
            key,
            yardstick,
        })
    }

    /// The grade of a perfect hand-in.
    pub fn out_of(&self) -> f64 {
        self.rubric.map_or(100.0, Rubric::total)
    }

    pub fn scale(&self) -> Option<Scale> {
        Some(self.yardstick.as_ref()?.scale)
    }

    pub async fn mark(&self, student: &Scenario, runner: &mut impl Runner) -> Result<Mark, Error> {
        let hand_in = self.ours.take_in(student)?;
        self.ours.check_kind_of_task(student)?;
        let steps = self
            .key
            .as_ref()
            .map_or(Vec::new(), |key| key.review(student));
        let mut mark = Mark {
            flags: hand_in.flags,
            writing: writing_in(student, &steps),
            ..Mark::default()
        };
        mark.flags.extend(unlike_steps(&steps, student)?);
        mark.flags.extend(self.compare_with_given(student)?);
        let lab = &hand_in.rerun.lab;
        let Some(rubric) = self.rubric else {
            let scores = two_scores(lab, runner).await?;
            mark.flags.extend(scores.flag.clone());
            mark.scores = Some(scores);
            return Ok(mark);
        };
        let mut share = 0.0;
        if let Some(yardstick) = &self.yardstick {
            let score = yardstick.measure(lab, &mut mark.flags, runner).await?;
            let ceilings = mark.flags.iter().map(Flag::ceiling);
            share = yardstick.share * ceilings.fold(yardstick.scale.share(score), f64::min);
            mark.percent_right = Some(score);
        }
        mark.points = Some(Points::new(rubric, &steps, share, !mark.writing.is_empty()));
        mark.steps = steps;
        Ok(mark)
    }

    /// A score or a prediction can be judged only on what the student was given.
    fn compare_with_given(&self, student: &Scenario) -> Result<Option<Flag>, Mismatch> {
        let is_judged = |task: &&Task| task.is_scored() || !task.steps.is_empty();
        let Some(task) = self.ours.task.as_ref().filter(is_judged) else {
            return Ok(None);
        };
        self.given.check(task, student)?;
        let is_unchanged = task.is_scored() && self.given.is_unchanged_in(student);
        Ok(is_unchanged.then_some(Flag::Unchanged))
    }
}

impl Yardstick {
    pub(super) async fn new(
        lab: &Lab,
        task: &Task,
        runner: &mut impl Runner,
    ) -> Result<Self, Error> {
        // A students' copy has the solution only where it hides the true hierarchy.
        let has_the_solution = task.is_authors_copy || task.hide.contains(&Part::World);
        let (scale, cases) = match lab {
            _ if !has_the_solution => return Err(Error::NeedsOwnCopy),
            _ if lab.lacks_its_file() => return Err(Error::NeedsData),
            Lab::Networks(lab) => (CurveEnds::of(lab, task, runner).await?.scale(), None),
            Lab::Occam(lab) => {
                let ends = JudgedEnds::of(lab, task, runner).await?;
                (ends.scale(), Some(ends.lab))
            }
        };
        let Scale { start, solution } = scale;
        if solution <= start {
            return Err(Error::NoScale(Obstacle::NoGain { start, solution }));
        }
        Ok(Self {
            scale,
            share: 1.0,
            cases,
        })
    }

    /// A rerun's percentage of right answers. Adds any `flags` that it raises.
    async fn measure(
        &self,
        rerun: &Lab,
        flags: &mut Vec<Flag>,
        runner: &mut impl Runner,
    ) -> Result<f64, Error> {
        let theirs = match rerun {
            Lab::Networks(lab) => return Ok(percent_right(&*curve_of(lab.clone(), runner).await?)),
            Lab::Occam(lab) => lab,
        };
        let lab = self.cases.as_ref().unwrap_or(theirs).with_rules_of(theirs);
        let judged = Judged::of(&lab, runner).await?;
        flags.extend(Scores::from(judged.marks).flag);
        flags.extend(judged.gives_one_outcome.then_some(Flag::OneOutcome));
        Ok(judged.percent_right())
    }
}

pub(super) async fn answer_key(
    ours: &Scenario,
    runner: &mut impl Runner,
) -> Result<AnswerKey, Error> {
    if ours.lab.lacks_its_file() {
        return Err(Error::NeedsData);
    }
    let mut key = AnswerKey::new(ours);
    for job in key.jobs() {
        key.record(&runner.run(job).await?);
    }
    Ok(key)
}

async fn two_scores(rerun: &Lab, runner: &mut impl Runner) -> Result<Scores, Error> {
    Ok(match rerun {
        Lab::Networks(lab) => Scores::from(&*curve_of(lab.clone(), runner).await?),
        Lab::Occam(lab) => Scores::from(Judged::of(lab, runner).await?.marks),
    })
}

/// A flag for each way in which a hand-in's steps differ from ours. They must have one in common.
fn unlike_steps(steps: &[Review], student: &Scenario) -> Result<Vec<Flag>, Mismatch> {
    let shared = steps
        .iter()
        .filter(|it| it.likeness != Likeness::Missing)
        .count();
    if shared == 0 && !steps.is_empty() {
        return Err(Mismatch::Lesson);
    }
    let flag = |(place, step): (usize, &Review)| match step.likeness {
        Likeness::Same => None,
        Likeness::Changed => Some(Flag::StepChanged(place)),
        Likeness::Missing => Some(Flag::StepMissing(place)),
    };
    let mut flags: Vec<Flag> = steps.iter().enumerate().filter_map(flag).collect();
    let extra = student.steps().len() - shared;
    flags.extend((extra > 0).then_some(Flag::ExtraSteps(extra)));
    Ok(flags)
}

fn writing_in(student: &Scenario, steps: &[Review]) -> Vec<Writing> {
    let reason = |step: &Review| {
        Some(Writing {
            ask: step.ask.clone(),
            text: step.reason.clone()?,
        })
    };
    let answer = Writing {
        ask: String::new(),
        text: student.work.answer.clone(),
    };
    let all = steps.iter().filter_map(reason).chain([answer]);
    all.filter(|writing| !writing.text.trim().is_empty())
        .collect()
}
