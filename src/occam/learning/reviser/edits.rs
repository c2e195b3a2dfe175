//! The changes that can be made to one rule in one step.

use super::bits::Bits;
use super::draft::{Check, Draft, Origin, must_always_hold};
use super::leverage::Leverage;
use super::prices;
use super::shortlist::{Aim, Shortlist};
use super::survey::Offer;
use crate::occam::engine::{ConditionId, Pattern, Test};

/// One way for a new condition to count, with the rows that the rule then accepts.
struct Manner {
    must: bool,
    all_but: u32,
    /// The rows that are accepted whether the new condition holds or not, and only if it does.
    always: Bits,
    if_it_holds: Bits,
}

impl Shortlist<'_> {
    /// Offers each change to what a rule already asks, and the undoing of each earlier change.
    pub fn offer_edits(&mut self, draft: &Draft, leverage: &Leverage) {
        if !self.has_a_chance(draft.rule, 0, leverage.fewest_mistakes()) {
            return;
        }
        for place in 0..draft.checks.len() {
            self.offer_to_restore(draft, place, leverage);
            if !draft.checks[place].dropped {
                self.offer_to_drop(draft, place, leverage);
                self.offer_to_require(draft, place, leverage);
                self.offer_to_retest(draft, place, leverage);
            }
        }
        for all_but in 0..draft.optional_checks() {
            let by = all_but.abs_diff(draft.all_but);
            if by == 1 || by > 1 && self.takes_pairs() {
                self.offer_draft(draft.clone().tolerating(all_but), leverage);
            }
        }
    }

    /// Offers to drop each antecedent that other rules conclude, or to take it back.
    pub fn offer_antecedents(&mut self, draft: &Draft) {
        for &antecedent in &self.ground.matches[draft.rule].linked {
            if draft.can_ignore(antecedent, self.ground) {
                self.offer_drafts(vec![draft.clone().toggling(antecedent)]);
            }
        }
    }

    /// Whether a step may change how many conditions can fail along with something else. The
    /// search needs such pairs to get on, but a reader is shown one change at a time.
    fn takes_pairs(&self) -> bool {
        !matches!(self.aim, Aim::Mend { .. })
    }

    /// Offers a draft as it is, and with `all_but` conditions that may fail.
    fn offer_pair(&mut self, draft: Draft, all_but: Option<u32>, leverage: &Leverage) {
        let paired = all_but.filter(|_| self.takes_pairs());
        let paired = paired.map(|all_but| draft.clone().tolerating(all_but));
        for draft in [draft].into_iter().chain(paired) {
            self.offer_draft(draft, leverage);
        }
    }

    fn offer_to_restore(&mut self, draft: &Draft, place: usize, leverage: &Leverage) {
        let check = &draft.checks[place];
        let pattern = self.ground.pattern(draft.rule);
        if let Some(id) = check.given_id()
            && (check.dropped || check.test != pattern[id].test)
            && !draft.lacks_parent(id, pattern)
        {
            let restored = draft.clone().restoring(place, self.ground);
            self.offer_pair(restored, draft.all_but.checked_add(1), leverage);
        }
    }

    fn offer_to_drop(&mut self, draft: &Draft, place: usize, leverage: &Leverage) {
        if draft.can_drop(place, self.ground) {
            let dropped = draft.clone().dropping(place, self.ground);
            self.offer_pair(dropped, draft.all_but.checked_sub(1), leverage);
        }
    }

    /// Offers to make a check one that must hold, or one that needn't.
    fn offer_to_require(&mut self, draft: &Draft, place: usize, leverage: &Leverage) {
        let check = &draft.checks[place];
        let is_plain = match &check.origin {
            Origin::Given(id) => !must_always_hold(self.ground.pattern(draft.rule), *id),
            Origin::Added { column, .. } => column.way.is_empty() && column.same_as.is_none(),
        };
        if !is_plain {
            return;
        }
        let changed = draft.clone().requiring(place, !check.must);
        if draft.all_but > 0 {
            self.offer_pair(changed, draft.all_but.checked_add(1), leverage);
        } else if self.takes_pairs() {
            self.offer_draft(changed.tolerating(1), leverage);
        }
    }

    fn offer_to_retest(&mut self, draft: &Draft, place: usize, leverage: &Leverage) {
        let ground = self.ground;
        let Some(column) = draft.column(place, ground) else {
            return;
        };
        let test = &draft.checks[place].test;
        for near in column.tests_near(test, draft.is_head(place, ground), &ground.workspace) {
            self.offer_draft(draft.clone().retesting(place, near, ground), leverage);
        }
    }

    /// Offers each condition that the rule might gain.
    pub fn offer_additions(&mut self, draft: &Draft, leverage: &Leverage) {
        let ground = self.ground;
        let distance = draft.distance(ground);
        let at_best = distance + prices::of_choosing_among(0);
        if !self.has_a_chance(draft.rule, at_best, leverage.fewest_mistakes()) {
            return;
        }
        // Surveying the conditions is slow, and is no use to a rule that already asks too much.
        let manners = self.manners(draft);
        let fewest = leverage.fewest_mistakes_within(&manners[manners.len() - 1].if_it_holds);
        if !self.has_a_chance(draft.rule, at_best, fewest) {
            return;
        }
        let least = distance + ground.price_of_addition();
        if !self.has_a_chance(draft.rule, least, fewest) {
            return;
        }
        let mut accepted = manners[0].always.clone();
        for anchor in ground.anchors(draft.rule) {
            let offers = anchor.survey.offers(&ground.workspace);
            for offer in offers {
                if !self.takes_pairs()
                    && repeats_a_part(offer, anchor.condition, ground.pattern(draft.rule))
                {
                    continue;
                }
                let is_plain = offer.column.way.is_empty() && offer.column.same_as.is_none();
                for manner in manners.iter().filter(|manner| manner.must || is_plain) {
                    for (word, accepted) in accepted.iter_mut().enumerate() {
                        *accepted =
                            manner.always[word] | manner.if_it_holds[word] & !offer.fails[word];
                    }
                    if self.has_a_chance(draft.rule, least, leverage.mistakes(&accepted)) {
                        let check = Check::added(anchor.condition, offer, manner.must);
                        let added = draft.clone().adding(check).tolerating(manner.all_but);
                        self.offer_draft(added, leverage);
                    }
                }
            }
            ground.count_work(offers.len() * manners.len() * 4 * accepted.len());
        }
    }

    /// A new condition can be one that must hold. Where some may fail, it can also be one more of
    /// those, with as many failures allowed as before or with one more. The last
    /// manner accepts the most.
    fn manners(&self, draft: &Draft) -> Vec<Manner> {
        let accepted = |all_but| draft.accepted(all_but, self.ground);
        let now = accepted(draft.all_but);
        let mut manners = vec![Manner {
            must: true,
            all_but: draft.all_but,
            always: Bits::none(now.len()),
            if_it_holds: now,
        }];
        if draft.all_but > 0 {
            manners.extend(
                [draft.all_but, draft.all_but.saturating_add(1)].map(|all_but| Manner {
                    must: false,
                    all_but,
                    always: accepted(all_but - 1),
                    if_it_holds: accepted(all_but),
                }),
            );
        }
        manners
    }
}

/// Whether a new condition would bring in a second time a part that the rule already speaks of. To
/// a reader that says the same as the condition on the part itself.
fn repeats_a_part(offer: &Offer, anchor: ConditionId, pattern: &Pattern) -> bool {
    offer.column.way.first().is_some_and(|step| {
        let mut parts = pattern.children_in(anchor, step.role);
        parts.any(|part| [Test::Is(step.head), Test::Any].contains(&pattern[part].test))
    })
}
