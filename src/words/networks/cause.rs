//! Why a hierarchy makes more mistakes, as the end of a sentence.

use super::and_list;
use super::claim::{Claim, Stress};
use crate::networks::{Cause, Growth, Id, Target};
use crate::words::numbers::from_log;

/// More lost inputs than this are counted, and not named.
const NAMED_INPUTS: usize = 3;

/// Adds ", because …" if there is a cause.
pub fn add_causes(claim: &mut Claim, causes: &[Cause], target: &Target) {
    for (at, cause) in causes.iter().enumerate() {
        claim.say(if at == 0 { ", because " } else { ", and " });
        add_cause(claim, cause, target);
    }
}

fn add_cause(claim: &mut Claim, cause: &Cause, target: &Target) {
    let name = |id: &Id| target[*id].name.clone();
    match cause {
        Cause::LostInputs(inputs) => {
            let inputs = match inputs.len() {
                ..=NAMED_INPUTS => and_list(inputs.iter().map(name).collect()),
                count => format!("{count} of the inputs"),
            };
            claim.say("it ");
            claim.stress(Stress::Key, &format!("can’t see {inputs}"));
        }
        Cause::Starved {
            concept,
            needs,
            others: 0,
        } => {
            claim.say(&format!("{} ", name(concept)));
            let words = format!("can’t be predicted without {}", name(needs));
            claim.stress(Stress::Key, &words);
        }
        Cause::Starved { others, .. } => {
            claim.say(&format!("{} concepts ", others + 1));
            claim.stress(Stress::Key, "can’t be predicted from their children");
        }
        Cause::Grown {
            concept,
            growth,
            others,
            has_decoy,
        } => {
            let concept = name(concept);
            claim.say(&match (others, has_decoy) {
                (0, false) => format!("{concept} now has "),
                (0, true) => format!("an input that tells it nothing gives {concept} "),
                _ => format!("{} tables have grown: {concept} has ", others + 1),
            });
            claim.stress(Stress::Key, &cells_instead(*growth));
        }
        Cause::OneTable(growth) => {
            claim.say("its one table has ");
            claim.stress(Stress::Key, &cells_instead(*growth));
            claim.say(" in all");
        }
    }
}

fn cells_instead(growth: Growth) -> String {
    let after = from_log(growth.log_after);
    let before = from_log(growth.log_before);
    format!("{after} cells to learn instead of {before}")
}
