//! What became of the faults that were put into a theory, and of its true conditions.

use crate::occam::engine::{CompiledRule, ConditionId};
use crate::occam::learning::Learner;
use crate::occam::notation::{Mark, Path};
use crate::occam::report::describe::Conditions;

/// A condition that is marked as a fault, or a true one that a repair has touched.
#[derive(Clone, Debug, PartialEq)]
pub struct Audit {
    pub rule: String,
    pub condition: String,
    /// Its place in the rule as that was written.
    pub path: Path,
    pub is_fault: bool,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Untouched,
    /// Widened, or in a rule that now lets more conditions fail.
    Weakened,
    Dropped,
}

impl Audit {
    /// Whether this is a fault, and the repair dropped it.
    pub fn is_found(&self) -> bool {
        self.is_fault && self.fate == Fate::Dropped
    }
}

pub fn audit(learner: &Learner) -> Vec<Audit> {
    let mut audits = Vec::new();
    for rule in learner.given().ids() {
        let before = &learner.given()[rule];
        let after = &learner.knowledge().theory[rule];
        let pattern = &before.pattern;
        for id in pattern.features() {
            let fate = fate(id, before, after);
            let is_fault = pattern
                .lineage(id)
                .any(|above| pattern[above].mark == Mark::Fault);
            if is_fault || fate != Fate::Untouched {
                let conditions = Conditions::new(pattern, learner.database());
                audits.push(Audit {
                    rule: before.name.clone(),
                    condition: conditions.text(id),
                    path: conditions.path(id),
                    is_fault,
                    fate,
                });
            }
        }
    }
    if !audits.iter().any(|audit| audit.is_fault) {
        audits.clear();
    }
    audits
}

fn fate(id: ConditionId, before: &CompiledRule, after: &CompiledRule) -> Fate {
    let old = &before.pattern[id];
    let new = &after.pattern[id];
    let may_now_fail = after.all_but > before.all_but && !old.protected;
    if new.dropped {
        Fate::Dropped
    } else if new.test != old.test || may_now_fail {
        Fate::Weakened
    } else {
        Fate::Untouched
    }
}
