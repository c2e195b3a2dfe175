//! Presets, rubrics, and why a task can't go out or be marked.

use std::fmt::{Display, Formatter, Result};

use super::numbers::counted;
use crate::runner::marking::Error;
use crate::scenario::lesson::{Prediction, Review};
use crate::scenario::marking::Mismatch;
use crate::scenario::{Criterion, Lab, Obstacle, Preset, Rubric, Scenario, Task};

impl Preset {
    pub fn name(self) -> &'static str {
        match self {
            Self::Explore => "Explore",
            Self::FollowALesson => "Follow a lesson",
            Self::FindTheFault => "Find the fault",
            Self::BuildTheHierarchy => "Build the hierarchy",
            Self::MendTheRules => "Mend the rules",
        }
    }

    /// What students do, as an author is told.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Explore => "Students try what they like, and write an answer.",
            Self::FollowALesson => "Students predict, try and see, in steps that you write.",
            Self::FindTheFault => "Students get a faulty hierarchy, and put it right.",
            Self::BuildTheHierarchy => "Students start from nothing, and work out the true one.",
            Self::MendTheRules => "Students get faulty rules, and make them fit the cases.",
        }
    }

    /// What students are told if the author writes nothing.
    pub fn instruction(self) -> &'static str {
        match self {
            Self::Explore => "Try some changes, and write what you found under Hand in.",
            Self::FollowALesson => "",
            Self::FindTheFault => {
                "Something is wrong with this hierarchy. Find it, and put it right."
            }
            Self::BuildTheHierarchy => "Build the hierarchy that learns best.",
            Self::MendTheRules => "These rules get some cases wrong. Mend them.",
        }
    }
}

impl Criterion {
    /// Its heading in a form or a table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Steps => "Steps finished",
            Self::Predictions => "Predictions",
            Self::Score => "Score",
            Self::Written => "Written answers",
        }
    }

    /// How it is marked, as an author is told.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Steps => "Shared equally among the steps.",
            Self::Predictions => "Right ones, in finished steps.",
            Self::Score => "None at the starting point, and all at your solution.",
            Self::Written => "You mark these by hand.",
        }
    }

    /// What earns it, as a student is told.
    fn earned_by(self, lab: &Lab) -> &'static str {
        match (self, lab) {
            (Self::Steps, _) => "finishing the steps",
            (Self::Predictions, _) => "right predictions",
            (Self::Score, Lab::Networks(_)) => "how well your hierarchy learns",
            (Self::Score, Lab::Occam(_)) => "how many cases your rules get right",
            (Self::Written, _) => "what you write",
        }
    }
}

/// A number of points, with no more decimal places than it needs.
pub fn points(points: f64) -> String {
    let digits = format!("{points:.2}");
    digits
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

/// One sentence that tells students what earns the points.
pub fn what_earns_points(rubric: Rubric, lab: &Lab) -> String {
    let mut parts = Vec::new();
    for criterion in rubric.criteria() {
        let most = rubric.points(criterion);
        let most = if parts.is_empty() {
            counted(most.into(), "point", "points")
        } else {
            most.to_string()
        };
        parts.push(format!("{most} for {}", criterion.earned_by(lab)));
    }
    match parts.split_last() {
        None => "This task earns no points.".into(),
        Some((only, [])) => format!("You can earn {only}."),
        Some((last, others)) => format!("You can earn {} and {last}.", others.join(", ")),
    }
}

/// How the score is worked out, as students are told when they hand in.
pub fn how_it_is_scored(task: &Task, lab: &Lab) -> &'static str {
    match lab {
        Lab::Networks(lab) if task.has_students_group_columns(lab) => COLUMNS_ARE_SCORED,
        Lab::Networks(_) => {
            "Your hierarchy is rerun with the task’s own learner and settings. It earns nothing if \
             it does no better than the one you were given or has no concepts, and full points if \
             it has all the inputs and does as well as the true one."
        }
        Lab::Occam(_) => {
            "Your rules are tried on these cases and on others that you haven’t seen. They earn \
             nothing if they do no better than those you were given, and full points if they do as \
             well as your instructor’s."
        }
    }
}

const COLUMNS_ARE_SCORED: &str = "Your hierarchy is rerun with the task’s own learner and settings. \
    A column that sums up others is never given to it: that column is learnt from those you hang \
    under it, or else left out. A flat hierarchy earns nothing, and one that has all the inputs and \
    does as well as the true one earns full points.";

/// Students who group columns must know this from the start, since their own chart doesn't show it.
pub const HOW_TO_GROUP_COLUMNS: &str = "Some columns sum up others. Choose Edit the world, and drag \
    under each the columns that it follows from. In marking, such a column is learnt and never given.";

/// Says which points a course package can't report, if there are any.
pub fn left_for_marker(scenario: &Scenario) -> Option<String> {
    let what = |criterion: Criterion| match (criterion, &scenario.lab) {
        (Criterion::Score, Lab::Occam(_)) => "the held-back cases",
        (Criterion::Score, Lab::Networks(_)) => "the hierarchy",
        _ => "written answers",
    };
    let left: Vec<&str> = scenario
        .left_for_the_marker()
        .into_iter()
        .map(what)
        .collect();
    let sentence = format!(
        "The reported score leaves out the points for {}. Those come when the instructor marks the \
         hand-in.",
        left.join(" and for ")
    );
    (!left.is_empty()).then_some(sentence)
}

/// Each is the cause, and then what to do.
impl Display for Obstacle {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::PresetOfOtherLab => "Its kind of task belongs to the other lab. Choose another.",
            Self::NoSteps => {
                "It is marked as a lesson, but has no steps. Write the lesson, or choose another \
                 kind of task."
            }
            Self::Step(problem) => return problem.fmt(f),
            Self::NoPoints => "Nothing earns any points. Give some to at least one part.",
            Self::NoPredictions => {
                "Predictions earn points, but no step asks for one that a run can judge. Add such a \
                 step, or give those points to something else."
            }
            Self::NoEvidence => {
                "Everything that shows how well an answer does is hidden, so students could only \
                 guess. Open the chart or the table."
            }
            Self::SolutionOnShow => {
                "Students would be shown the solution. Hide the true hierarchy, or in OCCAM take out \
                 any step that compares the correct theory."
            }
            Self::FlatWorld { is_data: true } => {
                "The data is flat, so there is no hierarchy for students to find. Choose Edit the \
                 world, and drag columns onto the one that sums them up. That is your solution. Then \
                 choose Build the hierarchy."
            }
            Self::FlatWorld { is_data: false } => {
                "The true hierarchy is flat, so there is nothing for students to find. Choose Edit \
                 the world, and give it some concepts."
            }
            Self::HiddenPalette => {
                "Students have to add nodes to their hierarchy, but the palette that holds them is \
                 hidden. Open the palette."
            }
            Self::NoWayToRewire => {
                "A node hangs in the wrong place, and students have no tool that can move it. Open \
                 the Rewire tool."
            }
            Self::LockedColumns => {
                "Students build a hierarchy on data by grouping its columns, but the true hierarchy \
                 is locked. Open it: their copy is flat, and holds nothing of yours."
            }
            Self::NoFaultInHierarchy => {
                "Students would start from the true hierarchy, so there is no fault to find. Under \
                 “Students start from”, choose a faulty variant or a random fault."
            }
            Self::StartDoesNotFit(cause) => {
                return write!(
                    f,
                    "The starting point doesn’t fit the true hierarchy. {cause} Choose again under \
                     “Students start from”."
                );
            }
            Self::LockedRules => {
                "Students have to change the rules, but those are locked or hidden. Open the rules."
            }
            Self::NoFaultInRules => {
                "No fault has been put into these rules, so there is nothing to mend. Keep them as \
                 your solution and then break them, or mark a condition as a planted fault."
            }
            Self::CasesEndAlike => {
                "All these cases have the same outcome, so a rule that always predicts it would get \
                 full points. Add a case that ends another way, or open the example “What is a cup?”, \
                 which is ready to set."
            }
            Self::NoCases => {
                "Students get no case with an outcome, so they can’t test their rules. Add some \
                 cases, and don’t hold all of them back."
            }
            Self::TestsOnHeldBack => {
                "The experiment tests on held-back cases, which students don’t get. In its settings, \
                 test on the cases not yet seen, or else hide the experiment."
            }
            Self::Experiment(cause) => {
                return write!(
                    f,
                    "The experiment can’t run on the cases that students get. {cause} Hold fewer \
                     back, or hide the experiment."
                );
            }
            Self::NoGain { start, solution } => {
                return write!(
                    f,
                    "Your solution gets {solution:.1}% right, which isn’t clearly better than the \
                     starting point’s {start:.1}%, so no work could earn the points. Start students \
                     from a worse fault, or give the task more examples or cases that show it."
                );
            }
            Self::FlatIsAsGood { flat, solution } => {
                return write!(
                    f,
                    "With no hierarchy at all a learner gets {flat:.1}% right, and the true one gets \
                     only {solution:.1}%, so finding it would gain students nothing. Use more \
                     examples, or a world in which the hierarchy helps."
                );
            }
            Self::OneOutcome => {
                "Your solution does no better than giving every case the same outcome. Add cases \
                 with another outcome, and rules that get them right."
            }
            Self::FaultUnseen => {
                "The fault shows only in held-back cases, so students have nothing to find it by. \
                 Give them a case that the faulty rules get wrong."
            }
            Self::Unscorable(cause) => return write!(f, "The task can’t be tried out. {}", cause.0),
        })
    }
}

/// What a student answered in a step, and what came of it.
pub fn how_a_step_went(step: &Review) -> String {
    let answer = match &step.prediction {
        None => return "Not answered.".into(),
        Some(Prediction::Choice(_)) => format!("Chose “{}”.", step.choice),
        Some(Prediction::Sketch(_)) => "Sketched a curve.".into(),
        Some(Prediction::Node(node)) => format!("Picked {node}."),
        Some(Prediction::Condition(condition)) => format!("Picked “{}”.", condition.says),
        Some(Prediction::Reason(_)) => "Wrote a reason.".into(),
    };
    match step.credit {
        _ if !step.is_finished => format!("{answer} The step wasn’t carried out."),
        None => answer,
        Some(1.0) => format!("{answer} That is right."),
        Some(0.0) => format!("{answer} That is wrong."),
        Some(credit) => format!("{answer} That earns {:.0}% of the credit.", 100.0 * credit),
    }
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let cause = match self {
            Self::Task => "It was made on a task other than what is open",
            Self::Lesson => "It has none of the steps of the lesson that is open",
            Self::World => "It was made on a different true hierarchy",
            Self::Seed => "It was made with a different seed",
            Self::StartingPoint => "It began from a different starting point",
        };
        write!(
            f,
            "{cause}, so it gets no grade. Open your own copy as it was when you gave it out."
        )
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Scenario(error) => error.fmt(f),
            Self::Run(error) => error.fmt(f),
            Self::NeedsOwnCopy => f.write_str(
                "What is open is the students’ copy, which doesn’t hold your solution. Open your own \
                 copy from the File menu, and the hand-ins will be marked on that.",
            ),
            Self::NeedsData => f.write_str(
                "The task runs on a data file, and this copy lacks it. Give that file first.",
            ),
            Self::Mismatch(mismatch) => mismatch.fmt(f),
            Self::NoScale(obstacle) => obstacle.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
