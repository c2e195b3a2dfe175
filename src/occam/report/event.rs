//! The steps in presenting a case.

use super::explanation::Explanation;
use super::revision::Revision;
use super::schema::{Answer, Difference, Schema};
use super::stop::Stop;
use super::weighing::{Candidate, Contrast};
use crate::occam::notation::{Frame, Rule};

/// One step in presenting a case, in the order in which they can occur.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// What predictive indices retrieved, and how that compares with what happened.
    Predicted {
        answers: Vec<Answer>,
        prediction: Prediction,
    },
    /// The rules chain from the known roles to what happened.
    Explained(Explanation),
    /// They don't. This is the attempt with the fewest unmet conditions, if any comes near.
    Unexplained(Option<Explanation>),
    /// The reviser only: the rules prove an outcome that didn't happen.
    Misproved(Explanation),
    /// The explanation became a new schema.
    Generalized(Schema),
    /// What explanatory indices retrieved, each with its justification rederived.
    Retrieved(Vec<Schema>),
    /// The features of the one retrieved schema that the case lacks, also as one `frame`.
    Differences {
        differences: Vec<Difference>,
        frame: Frame,
    },
    /// The rules responsible for them.
    Blamed(Vec<Rule>),
    /// The foundational example for the blamed rule, written as a rule without variables.
    NewExample(Rule),
    /// The reviser only: the cases that a rule of that proof accepts, rightly and wrongly.
    Contrasted(Box<Contrast>),
    /// The reviser only: the best few revisions, and which was chosen, if any was.
    Candidates {
        shown: Vec<Candidate>,
        /// How many more there are.
        left_out: usize,
    },
    /// A first foundational example became a rule.
    RuleMade(Rule),
    /// A later one was no news to its rule.
    RuleHolds(Rule),
    Revised(Box<Revision>),
    /// Each schema that used a revised rule.
    Rebuilt(Vec<Rebuilt>),
    Stopped(Stop),
}

impl Event {
    /// Whether the learner's rules or memory are different from this event on.
    pub fn changes_knowledge(&self) -> bool {
        matches!(
            self,
            Self::Generalized(_) | Self::Revised(_) | Self::RuleMade(_)
        )
    }
}

/// How memory's answers compare with what happened. As in the experiment, the outcome decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prediction {
    /// No schema applies.
    Nothing,
    /// No schema applies, and the default outcome is what happened.
    Default,
    Right,
    /// The outcome is right, but no schema has all that led to it.
    OutcomeOnly,
    /// One schema has the outcome and another has a different one, which is a mistake.
    Conflicting,
    Wrong,
}

/// A schema before and after one of its rules was revised.
#[derive(Clone, Debug, PartialEq)]
pub struct Rebuilt {
    pub old: Schema,
    pub new: Schema,
}

impl Rebuilt {
    /// The features that the old schema had and the new one hasn't, in the notation.
    pub fn lost_features(&self) -> impl Iterator<Item = &str> {
        let old = self
            .old
            .features
            .iter()
            .map(|feature| feature.text.as_str());
        old.filter(|&text| self.new.features.iter().all(|kept| kept.text != text))
    }
}
