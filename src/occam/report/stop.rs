//! The reasons for which the learner goes no further with a case.

use crate::occam::engine::Limit;
use crate::occam::notation::Name;

/// Why nothing more was learnt from a case.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    NoOutcome,
    HeldBack,
    RepairOff,
    /// An outcome was predicted for a negative case.
    Commission,
    /// Explanatory indices retrieved nothing.
    NoSchema,
    SeveralSchemata(usize),
    /// The differences come from all these rules.
    SeveralRules(Vec<String>),
    /// A difference that no rule's antecedent caused.
    Uncaused {
        difference: String,
    },
    /// The case fails a condition that is marked as never to be dropped.
    Protected {
        rule: String,
        condition: String,
    },
    /// Dropping the condition would leave the consequent with nothing for a variable.
    NeededBinding {
        rule: String,
        variable: Name,
    },
    /// The revision was rolled back.
    StillUnexplained,
    /// A foundational example isn't an instance of its rule, however that is generalized.
    OtherRule {
        rule: String,
    },
    MalformedExample,
    /// The reviser finds no change that would get the case right.
    NoCandidate,
    /// The other cases speak against any change that would, so it is taken for noise for now.
    Outweighed,
    /// The best change would mend fewer cases than the lab asks for.
    TooFewCases {
        found: u32,
        needed: u32,
    },
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}
