//! What mending gained, beside the same learner left as it was.

use super::cause::add_causes;
use super::claim::{Claim, Stress};
use super::verdict::{Account, interval_as_told};
use crate::curves::{Curve, Difference};
use crate::networks::{Cause, Target, Verdict};
use crate::words::difference::{is_nil, size};
use crate::words::numbers::{grouped, percent};

/// A learner that mends its wiring, and its twin that doesn't.
pub struct Twins {
    pub mending: Verdict,
    pub unmended: Verdict,
    /// Why the unmended one makes more mistakes than the intact learner.
    pub causes: Vec<Cause>,
    /// How far the mending one's final error is above its twin's.
    pub change: Difference,
}

impl Twins {
    pub fn account(&self, target: &Target) -> Account {
        let mut claim = Claim::default();
        self.tell_of_unmended(&mut claim, target);
        self.tell_of_mending(&mut claim);
        let small_print = if is_nil(self.change) {
            "They end level in every run.".into()
        } else {
            let interval = interval_as_told(self.change);
            format!(
                "Their final errors differ by {} ({interval}).",
                size(self.change)
            )
        };
        Account { claim, small_print }
    }

    fn tell_of_unmended(&self, claim: &mut Claim, target: &Target) {
        let is_lasting = |it: &Cause| matches!(it, Cause::LostInputs(_) | Cause::Starved { .. });
        let error = percent(self.unmended.error);
        if self.causes.iter().any(is_lasting) {
            claim.say("Left miswired, the learner ");
            claim.stress(Stress::Cost, &format!("sticks at {error} wrong"));
            add_causes(claim, &self.causes[..1], target);
        } else {
            claim.say("Left as it is, the learner ");
            claim.stress(Stress::Key, &format!("ends at {error} wrong"));
        }
        claim.say(". ");
    }

    fn tell_of_mending(&self, claim: &mut Claim) {
        let error = percent(self.mending.error);
        if self.change.estimate.could_be_chance() {
            claim.say("Mending makes ");
            claim.stress(Stress::Key, "no clear difference");
        } else if self.change.favours_first() {
            claim.say("By mending its wiring, it gets ");
            claim.stress(Stress::Gain, &format!("down to {error}"));
        } else {
            claim.say("Mending its wiring, it ");
            claim.stress(Stress::Key, &format!("ends at {error}"));
        }
        claim.say(".");
    }
}

/// What a learner that mends has paid, if that is more than the intact learner has.
pub fn price_in_probes(mending: &Curve, intact: &Curve) -> Option<String> {
    let probes = |curve: &Curve| Some(curve.probes_used().last()?.round() as u64);
    let paid = probes(mending)?;
    let usual = probes(intact)?;
    let gain = Difference::in_mistakes(mending, intact);
    let opening = if gain.favours_first() && gain.estimate.is_clear() {
        "It beats “intact” by paying for more probes"
    } else {
        "It pays for more probes than “intact”"
    };
    (paid > usual).then(|| format!("{opening}: {} against {}.", grouped(paid), grouped(usual)))
}
