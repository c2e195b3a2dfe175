//! Blocking several wrong proofs in one step. Where each of several rules accepts the same wrong
//! cases, mending any one of them alone gains nothing.

use super::bits::Bits;
use super::fit::{Fit, Version};
use super::ground::Ground;
use super::leverage::Leverage;
use super::shortlist::{Aim, Shortlist, Tolerating};
use crate::occam::engine::RuleId;

/// The most rules that are mended in one step.
const MAX_SUSPECTS: usize = 12;

impl Shortlist<'_> {
    /// Sets aside the rules that apply in most of some wrongly accepted cases, and brings them
    /// back one by one, each with the change that serves best while the rest are still away.
    pub fn offer_to_block(&mut self, misproved: &Bits) {
        let ground = self.ground;
        let suspects = self.suspects(misproved);
        if suspects.is_empty() {
            return;
        }
        let muted = suspects.iter().map(|&rule| self.from.rules[rule].muted());
        let mut fit =
            without_hidden_faults(self.from.with(muted.collect(), ground), &suspects, ground);
        for rule in suspects {
            let draft = &self.from.rules[rule].draft;
            let leverage = Leverage::of(rule, &fit, ground);
            let mut shortlist = Shortlist::new(&fit, Aim::Any, 1, ground);
            shortlist.tolerating = self.tolerating;
            shortlist.offer(fit.with(vec![(*self.from.rules[rule]).clone()], ground));
            shortlist.offer_edits(draft, &leverage);
            shortlist.offer_additions(draft, &leverage);
            fit = shortlist.best().expect("the rule as it was is on the list");
        }
        self.offer(fit);
    }

    /// A wrong condition may be doing the work of a missing one, so that dropping it alone only
    /// trades one mistake for another. This explains a case, and then adds a condition to one of
    /// the rules that had to be eased for it.
    pub fn offer_to_exchange(&mut self, case: usize) -> Option<()> {
        let ground = self.ground;
        let mut easings = Shortlist::new(self.from, Aim::Any, 1, ground);
        easings.tolerating = Tolerating::InNone;
        easings.offer_to_explain(case);
        let eased = easings.best()?;
        let mut additions = Shortlist::new(&eased, Aim::Improve { support: 1 }, 1, ground);
        additions.tolerating = Tolerating::InNone;
        for rule in eased.changed() {
            let version = &eased.rules[rule];
            if version.distance != self.from.rules[rule].distance {
                additions.offer_additions(&version.draft, &Leverage::of(rule, &eased, ground));
            }
        }
        self.offer(additions.best()?);
        Some(())
    }

    /// The rules that rest on the case alone, and apply in more than half of some cases.
    fn suspects(&self, misproved: &Bits) -> Vec<RuleId> {
        let ground = self.ground;
        let is_suspect = |&rule: &RuleId| {
            let mut linked = ground.matches[rule].linked.iter();
            let applies_in = self.from.rules[rule].accepted.cases(misproved.len());
            linked.all(|&antecedent| ground.pattern(rule)[antecedent].negated)
                && 2 * applies_in.and(misproved).count() > misproved.count()
        };
        ground
            .theory
            .ids()
            .filter(is_suspect)
            .take(MAX_SUSPECTS)
            .collect()
    }
}

/// A rule that accepts too much hides the others' needless conditions. While it is away they show,
/// and are dropped here, lest it be given those rules' work in place of its own.
fn without_hidden_faults(mut fit: Fit, away: &[RuleId], ground: &Ground) -> Fit {
    let rules: Vec<RuleId> = fit.rules_at_stake(ground).collect();
    for rule in rules.into_iter().filter(|rule| !away.contains(rule)) {
        for place in (0..fit.rules[rule].draft.checks.len()).rev() {
            let draft = &fit.rules[rule].draft;
            if draft.checks[place].dropped || !draft.can_drop(place, ground) {
                continue;
            }
            let draft = draft.clone().dropping(place, ground);
            if !draft.is_sound(ground) {
                continue;
            }
            let without = fit.with(vec![Version::of(draft, ground)], ground);
            let newly_wrong = without.verdicts.misproved.without(&fit.verdicts.misproved);
            if without.cost < fit.cost && !newly_wrong.has_any() {
                fit = without;
            }
        }
    }
    fit
}
