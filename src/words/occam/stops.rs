//! Why the learner goes no further with a case, in plain words. The trace has its own, in `reasons`.

use crate::occam::Stop;

/// What is said in place of `Stop::NoSchema` while memory is empty.
pub const NO_MEMORY: &str =
    "It remembers no case yet, so it has nothing to compare, and blames no rule.";

pub fn sentence(stop: &Stop) -> String {
    let sentence = match stop {
        Stop::NoOutcome => "This case doesn’t say how it ended, so there is nothing to explain.",
        Stop::HeldBack => "This case is held back for testing, so OCCAM learns nothing from it.",
        Stop::RepairOff => "Repair is off, so the rules stay as they are.",
        Stop::Commission => {
            "Some rule must ask too little, and dropping a condition can’t mend that. The paper \
             calls this an error of commission. The reviser, under Repair, can mend it."
        }
        Stop::NoSchema => {
            "No case that it remembers came to the same end by the same route, so it has nothing to \
             compare, and blames no rule."
        }
        Stop::SeveralSchemata(_) => {
            "It can’t tell which earlier case to compare with this one, so it blames no rule."
        }
        Stop::SeveralRules(_) => {
            "OCCAM mends only when a single rule is to blame, so it changes nothing."
        }
        Stop::Uncaused { .. } => {
            "No condition of a rule lies behind what differs, so there is nothing to drop."
        }
        Stop::Protected { .. } => {
            "The condition that fails is marked as never to be dropped, so the rule stays as it is."
        }
        Stop::NeededBinding { .. } => {
            "Without the condition that fails, the rule could no longer say whom or what its \
             conclusion is about, so it stays as it is."
        }
        Stop::StillUnexplained => {
            "But even then the case isn’t explained, so OCCAM takes the change back."
        }
        Stop::OtherRule { rule } => {
            return format!(
                "This example has another cause or another effect than the rule “{rule}”, so it \
                 can’t teach that rule anything."
            );
        }
        Stop::MalformedExample => {
            "This one doesn’t say both what came first and the one thing that followed, so OCCAM \
             can’t learn from it."
        }
        Stop::NoCandidate => {
            "No change that OCCAM may make would get this case right, so the rules stay as they are."
        }
        Stop::Outweighed => {
            "No change is yet worth making for this case, so OCCAM takes it for an exception."
        }
        Stop::TooFewCases { needed, .. } => {
            return format!("It may be a fluke, so OCCAM waits until {needed} cases agree.");
        }
        Stop::Limit(limit) => return format!("OCCAM gives up on this case. {limit}"),
    };
    sentence.into()
}
