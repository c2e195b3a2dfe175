//! Why a step can't be set as it stands, and what its author can do about it.

use std::fmt::{Display, Formatter, Result};

use crate::scenario::lesson::{Outcome, Problem, StepProblem};
use crate::scenario::{Error, Part};
use crate::words::runner::reference_with_key;

impl Display for StepProblem {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "Step {} {}", self.place + 1, self.problem)
    }
}

/// The rest of a sentence whose subject is the step.
impl Display for Problem {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let text = match self {
            Self::NoQuestion => "has no question yet.",
            Self::TooFewChoices => "needs at least two choices.",
            Self::BlankChoice => "has a choice with no words.",
            Self::Undecided => {
                "has nothing to decide it. Record a change that puts curves on the chart or \
                 presents a case, or ask for a written reason."
            }
            Self::ForOtherLab => "asks for something that only the other lab has.",
            Self::Hidden(part) => &format!("needs {}, which the task hides.", needed(*part)),
            Self::Refused(Error::LockedKey(key)) => {
                &format!("changes “{key}”, which the task locks.")
            }
            Self::Refused(cause) => &format!("can’t be done any more. {cause}"),
            Self::ItemGone(name) => {
                &format!("edits the rule “{name}”, which is not there by then.")
            }
            Self::CaseHeldBack(name) => {
                &format!("presents “{name}”, which is held back from students.")
            }
            Self::CaseGone(name) => &format!("presents “{name}”, which is not among the cases."),
            Self::CurveGone(name) => &format!(
                "is about “{}”, which is not on the students’ chart by then.",
                reference_with_key(name)
            ),
            Self::SameCurveTwice => "compares a curve with itself.",
            Self::AlreadyDone => {
                "leaves students nothing to do, since its change has been made before it. Move it \
                 earlier, or record another change."
            }
            Self::NoChart => "asks for a sketch before there is a chart to sketch on.",
            Self::CurveOnShow => {
                "asks for a sketch of a curve that is on the chart already. Record the change that \
                 makes the curve."
            }
            Self::NothingMisplaced => {
                "asks for a misplaced node, but no variant that students start with has one."
            }
            Self::NothingBlamed => {
                "asks which condition is blamed, but OCCAM blames none in its last case."
            }
            Self::RuleNotYetMade(name) => &format!(
                "asks for a condition of “{name}” before OCCAM has made that rule. Present the \
                 earlier cases in a step of their own."
            ),
            Self::GivesItselfAway => {
                "gives its answer away, since the students’ copy points out the fault. Hide the true \
                 hierarchy and let no step name the node, or take the marks off the faulty conditions."
            }
            Self::NoChoiceFor(outcome) => {
                &format!("has no choice for what the run gives: {outcome}.")
            }
            Self::EveryChoiceIsRight => "has no wrong choice.",
            Self::TooLevelToSketch => {
                "asks for a sketch of a curve that is level for most of its length, so a flat line would do nearly as well as a good sketch. Ask about a curve that goes on falling, or offer a choice."
            }
            Self::EveryNodeIsRight => {
                "has no wrong answer, since every node costs about the same. More trials may tell \
                 them apart."
            }
        };
        f.write_str(text)
    }
}

fn needed(part: Part) -> &'static str {
    match part {
        Part::Ablate => "the Ablate tool",
        Part::Prune => "the Prune tool",
        Part::Rewire => "the Rewire tool",
        Part::Chart => "the chart",
        Part::Steps => "the acts of a case",
        Part::Rules => "the rules",
        _ => "a learner or repair from beyond the paper",
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Better => "the first does better",
            Self::Unclear => "no clear difference",
            Self::Worse => "the first does worse",
            Self::Predicted => "the case is predicted",
            Self::Explained => "the case is explained",
            Self::Revised => "a rule is mended",
            Self::Stopped => "OCCAM is stuck",
        })
    }
}
