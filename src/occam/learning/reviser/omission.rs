//! All that a failed explanation calls for, as one step. Without this, a theory that falls short
//! in several rules at once would have no first step that helps.

use index_vec::IndexVec;

use super::draft::Draft;
use super::fit::Fit;
use super::ground::Ground;
use super::network::{ClaimId, GIVEN, Link, Use};
use super::shortlist::Shortlist;

/// How to deal with a rule's unmet conditions. What can't be dealt with so is dropped.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Drop,
    Widen,
    Tolerate,
}

/// The way to a claim that has the fewest conditions in it unmet.
#[derive(Clone, Copy)]
struct Way<'a> {
    unmet: usize,
    /// `None` if the claim is proved already.
    last: Option<&'a Use>,
}

/// One case under one fit.
struct Attempt<'a> {
    case: usize,
    fit: &'a Fit,
    ground: &'a Ground,
}

impl Shortlist<'_> {
    /// Offers the changes that would make the nearest failed explanation of a case hold.
    pub fn offer_to_explain(&mut self, case: usize) {
        let attempt = Attempt {
            case,
            fit: self.from,
            ground: self.ground,
        };
        let uses = attempt.nearest_explanation();
        for manner in [Manner::Drop, Manner::Widen, Manner::Tolerate] {
            if let Some(drafts) = attempt.drafts(&uses, manner) {
                self.offer_drafts(drafts);
            }
        }
    }
}

impl<'a> Attempt<'a> {
    /// The uses of rules on the way to the case's outcome that don't apply as things stand.
    fn nearest_explanation(&self) -> Vec<&'a Use> {
        let network = &self.ground.network;
        let ways = self.cheapest_ways();
        let is_goal = |&claim: &ClaimId| {
            let right = &network.claims[claim].right;
            !right.is_empty() && right.has(self.case)
        };
        let goals = network.claims.indices().filter(is_goal);
        let reached = goals.filter_map(|goal| ways[goal]);
        let mut pending: Vec<Way> = reached.min_by_key(|way| way.unmet).into_iter().collect();
        let mut is_met: IndexVec<ClaimId, bool> = vec![false; ways.len()].into();
        let mut uses = Vec::new();
        while let Some(way) = pending.pop() {
            if let Some(used) = way.last
                && !std::mem::replace(&mut is_met[used.concludes], true)
            {
                let needed = self.links(used).filter(|link| !link.is_negated);
                pending.extend(needed.filter_map(|link| ways[link.claim]));
                uses.push(used);
            }
        }
        uses
    }

    fn cheapest_ways(&self) -> IndexVec<ClaimId, Option<Way<'a>>> {
        let network = &self.ground.network;
        let as_it_stands = |claim| {
            let way = Way {
                unmet: 0,
                last: None,
            };
            self.is_proved(claim).then_some(way)
        };
        let mut ways: IndexVec<_, _> = network.claims.indices().map(as_it_stands).collect();
        loop {
            let mut has_changed = false;
            for used in &network.uses {
                let best: Option<Way> = ways[used.concludes];
                if best.is_some_and(|best| best.unmet == 0) {
                    continue;
                }
                if let Some(unmet) = self.unmet_on_the_way(used, &ways)
                    && best.is_none_or(|best| unmet < best.unmet)
                {
                    let last = Some(used);
                    ways[used.concludes] = Some(Way { unmet, last });
                    has_changed = true;
                }
            }
            self.ground.count_work(20 * network.uses.len());
            if !has_changed || !network.has_cycles {
                return ways;
            }
        }
    }

    /// How many conditions keep a use from applying, in it and in all that it rests on.
    fn unmet_on_the_way(&self, used: &Use, ways: &IndexVec<ClaimId, Option<Way>>) -> Option<usize> {
        let row = self.row(used);
        if !self.ground.matches[used.rule].present.has(row) {
            return None;
        }
        let mut unmet = in_the_way(&self.fit.rules[used.rule].draft, row).count();
        for link in self.links(used) {
            unmet = unmet.saturating_add(if link.is_negated {
                usize::from(self.is_proved(link.claim))
            } else {
                ways[link.claim]?.unmet
            });
        }
        Some(unmet)
    }

    /// The rules of an explanation, changed so that it holds. `None` if that takes no change, or
    /// one that can't be made, or if this manner would come to no more than dropping.
    fn drafts(&self, uses: &[&Use], manner: Manner) -> Option<Vec<Draft>> {
        let mut drafts: Vec<Draft> = Vec::new();
        let mut is_distinct = manner == Manner::Drop;
        for used in uses {
            let earlier = drafts.iter().position(|draft| draft.rule == used.rule);
            let draft = earlier.map_or(&self.fit.rules[used.rule].draft, |place| &drafts[place]);
            let refuted = |link: &Link| link.is_negated && self.is_proved(link.claim);
            let refuted: Vec<Link> = self.links(used).filter(refuted).collect();
            if refuted.is_empty() && in_the_way(draft, self.row(used)).next().is_none() {
                continue;
            }
            let mut draft = self.eased(draft.clone(), self.row(used), manner, &mut is_distinct)?;
            for link in refuted {
                if !draft.ignored.contains(&link.antecedent) {
                    draft = draft.toggling(link.antecedent);
                }
            }
            match earlier {
                Some(place) => drafts[place] = draft,
                None => drafts.push(draft),
            }
        }
        (is_distinct && !drafts.is_empty()).then_some(drafts)
    }

    /// A draft that accepts one row. Sets `is_distinct` if it does more than drop.
    fn eased(
        &self,
        mut draft: Draft,
        row: usize,
        manner: Manner,
        is_distinct: &mut bool,
    ) -> Option<Draft> {
        let ground = self.ground;
        let failing = draft
            .active()
            .filter(|(_, it)| !it.must && it.fails.has(row));
        let failing = failing.count() as u32;
        if manner == Manner::Tolerate
            && draft.all_but < failing
            && failing < draft.optional_checks()
        {
            draft = draft.tolerating(failing);
            *is_distinct = true;
        }
        loop {
            let Some(place) = in_the_way(&draft, row).next() else {
                return Some(draft);
            };
            let is_head = draft.is_head(place, ground);
            let test = &draft.checks[place].test;
            let wider = draft
                .column(place, ground)
                .and_then(|column| column.widened_for(test, row, is_head, &ground.workspace));
            let dropped = draft
                .can_drop(place, ground)
                .then(|| draft.clone().dropping(place, ground));
            // A filler of another kind that has the features asked for needs only its head let go.
            let must_widen = is_head || dropped.as_ref().is_none_or(|it| !it.is_sound(ground));
            draft = match wider.filter(|wider| wider != test) {
                Some(wider) if manner == Manner::Widen || must_widen => {
                    *is_distinct |= !must_widen;
                    draft.retesting(place, wider, ground)
                }
                _ => dropped?,
            };
        }
    }

    /// The links of a use, but for those of antecedents that its rule has dropped.
    fn links(&self, used: &Use) -> impl Iterator<Item = Link> {
        let ignored = &self.fit.rules[used.rule].draft.ignored;
        used.links
            .iter()
            .copied()
            .filter(|link| !ignored.contains(&link.antecedent))
    }

    fn is_proved(&self, claim: ClaimId) -> bool {
        claim == GIVEN
            || self
                .ground
                .network
                .is_proved(claim, self.case, &self.fit.verdicts)
    }

    fn row(&self, used: &Use) -> usize {
        self.ground.network.row(used.place, self.case)
    }
}

/// The places of the checks that keep a draft from accepting a row. As many as it lets fail
/// anyway aren't among them.
fn in_the_way(draft: &Draft, row: usize) -> impl Iterator<Item = usize> {
    let mut allowed = draft.all_but;
    draft.active().filter_map(move |(place, check)| {
        if !check.fails.has(row) {
            return None;
        }
        let is_allowed = !check.must && allowed > 0;
        allowed -= u32::from(is_allowed);
        (!is_allowed).then_some(place)
    })
}
