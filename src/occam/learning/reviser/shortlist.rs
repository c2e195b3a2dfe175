//! The cheapest of the revisions that are offered as the next step from one fit.

use super::draft::Draft;
use super::fit::{Fit, Version};
use super::ground::Ground;
use super::leverage::Leverage;
use super::prices::Cost;
use crate::occam::engine::RuleId;

/// What a step must do to be taken into account.
#[derive(Clone, Copy)]
pub enum Aim {
    /// Lower the cost, and be borne out by at least so many cases.
    Improve {
        support: usize,
    },
    /// Get one case right, at whatever cost.
    Mend {
        case: usize,
    },
    Any,
}

/// The rules in which a step may let more conditions fail.
#[derive(Clone, Copy, PartialEq)]
pub enum Tolerating {
    InAny,
    NotIn(RuleId),
    InNone,
}

pub struct Shortlist<'a> {
    pub ground: &'a Ground,
    pub from: &'a Fit,
    pub aim: Aim,
    pub tolerating: Tolerating,
    /// The cheapest first, and of those that cost the same, the one that was offered first.
    pub fits: Vec<Fit>,
    room: usize,
    /// What a step must cost less than to get in.
    bar: Cost,
}

impl<'a> Shortlist<'a> {
    pub fn new(from: &'a Fit, aim: Aim, room: usize, ground: &'a Ground) -> Self {
        let bar = match aim {
            Aim::Improve { .. } => from.cost,
            Aim::Mend { .. } | Aim::Any => Cost::MAX,
        };
        Self {
            ground,
            from,
            aim,
            tolerating: Tolerating::InAny,
            fits: Vec::new(),
            room,
            bar,
        }
    }

    pub fn best(self) -> Option<Fit> {
        self.fits.into_iter().next()
    }

    /// Whether a version of a rule could get in, if it cost `distance` and made so many mistakes.
    #[inline]
    pub fn has_a_chance(&self, rule: RuleId, distance: Cost, mistakes: usize) -> bool {
        let of_others = self.from.distance - self.from.rules[rule].distance;
        of_others + distance + self.ground.prices.of_mistakes(mistakes) < self.bar
    }

    /// Offers a draft of one rule that differs only in its checks.
    pub fn offer_draft(&mut self, draft: Draft, leverage: &Leverage) {
        let rule = draft.rule;
        if !self.has_a_chance(
            rule,
            draft.distance(self.ground),
            leverage.fewest_mistakes(),
        ) {
            return;
        }
        let version = Version::of(draft, self.ground);
        if self.has_a_chance(rule, version.distance, leverage.mistakes(&version.accepted)) {
            self.offer_versions(vec![version]);
        }
    }

    /// Offers drafts of some rules as one step.
    pub fn offer_drafts(&mut self, drafts: Vec<Draft>) {
        let version = |draft| Version::of(draft, self.ground);
        self.offer_versions(drafts.into_iter().map(version).collect());
    }

    fn offer_versions(&mut self, versions: Vec<Version>) {
        let is_allowed = |Version { draft, .. }: &Version| {
            let tolerates_more = draft.all_but > self.from.rules[draft.rule].draft.all_but;
            let is_barred =
                [Tolerating::InNone, Tolerating::NotIn(draft.rule)].contains(&self.tolerating);
            !(tolerates_more && is_barred) && draft.is_sound(self.ground)
        };
        if versions.iter().all(is_allowed) {
            self.offer(self.from.with(versions, self.ground));
        }
    }

    pub fn offer(&mut self, fit: Fit) {
        let serves = match self.aim {
            Aim::Improve { support } => fit.is_borne_out(self.from, support),
            Aim::Mend { case } => !fit.verdicts.mistakes.has(case),
            Aim::Any => true,
        };
        if !serves || fit.cost >= self.bar {
            return;
        }
        let place = self.fits.partition_point(|other| other.cost <= fit.cost);
        self.fits.insert(place, fit);
        self.fits.truncate(self.room);
        if self.fits.len() == self.room {
            self.bar = self.fits[self.room - 1].cost;
        }
    }
}
