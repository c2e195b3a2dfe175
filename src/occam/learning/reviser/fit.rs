//! One version of the whole theory, with how well it fits the known cases and what it costs.

use std::rc::Rc;

use index_vec::IndexVec;

use super::bits::Bits;
use super::draft::Draft;
use super::ground::Ground;
use super::network::{Verdicts, Versions};
use super::prices::Cost;
use crate::occam::engine::{ConditionId, RuleId, Theory};

/// A draft that has been tried on the cases.
#[derive(Clone)]
pub struct Version {
    pub draft: Draft,
    pub accepted: Bits,
    pub distance: Cost,
    stratum: u32,
}

impl Version {
    pub fn of(draft: Draft, ground: &Ground) -> Self {
        let accepted = draft.accepted(draft.all_but, ground);
        Self {
            distance: draft.distance(ground) + draft.looseness(&accepted, ground),
            accepted,
            stratum: ground.theory[draft.rule].stratum,
            draft,
        }
    }

    /// This version, supposing that it accepted just these rows.
    pub fn supposing(&self, accepted: Bits) -> Self {
        Self {
            accepted,
            ..self.clone()
        }
    }

    pub fn muted(&self) -> Self {
        self.supposing(Bits::none(self.accepted.len()))
    }
}

type Rules = IndexVec<RuleId, Rc<Version>>;

impl Versions for Rules {
    #[inline]
    fn accepted(&self, rule: RuleId) -> &Bits {
        &self[rule].accepted
    }

    #[inline]
    fn ignored(&self, rule: RuleId) -> &[ConditionId] {
        &self[rule].draft.ignored
    }

    fn stratum(&self, rule: RuleId) -> u32 {
        self[rule].stratum
    }
}

#[derive(Clone)]
pub struct Fit {
    pub rules: Rules,
    pub verdicts: Verdicts,
    pub mistakes: usize,
    /// What the changes to all its rules cost.
    pub distance: Cost,
    /// That, and the price of its mistakes.
    pub cost: Cost,
}

impl Fit {
    /// The theory as it was given.
    pub fn given(ground: &Ground) -> Self {
        let version = |rule| Version::of(Draft::given(rule, ground), ground).into();
        Self::of(ground.theory.ids().map(version).collect(), ground)
    }

    fn of(rules: Rules, ground: &Ground) -> Self {
        let network = &ground.network;
        let verdicts = network.judge(&rules);
        ground.count_work(network.uses.len() * (3 * network.words + 20));
        let mistakes = verdicts.mistakes.count();
        let distance = rules.iter().map(|version| version.distance).sum();
        Self {
            rules,
            verdicts,
            mistakes,
            distance,
            cost: distance + ground.prices.of_mistakes(mistakes),
        }
    }

    /// This fit with other versions of some rules.
    pub fn with(&self, versions: Vec<Version>, ground: &Ground) -> Self {
        let mut rules = self.rules.clone();
        for version in versions {
            let rule = version.draft.rule;
            rules[rule] = version.into();
        }
        Self::of(rules, ground)
    }

    /// Whether the cases bear out going from another fit to this one. If it is further from the
    /// given theory, it must get `support` more cases right. And where it loses some cases to win
    /// others, it must win by more than luck would, which is a sign test at about one sigma.
    pub fn is_borne_out(&self, from: &Self, support: usize) -> bool {
        let gain = from.mistakes.saturating_sub(self.mistakes);
        let lost = self
            .verdicts
            .mistakes
            .without(&from.verdicts.mistakes)
            .count();
        self.distance <= from.distance || gain >= support && gain.saturating_mul(gain) > 2 * lost
    }

    /// The rows in which a rule applies.
    pub fn applied(&self, rule: RuleId, ground: &Ground) -> Bits {
        self.linked(rule, &self.rules[rule].accepted, ground)
    }

    /// Those of some rows of a rule in which the conclusions that it rests on are as it needs.
    pub fn linked(&self, rule: RuleId, rows: &Bits, ground: &Ground) -> Bits {
        let ignored = &self.rules[rule].draft.ignored;
        ground
            .network
            .linked_rows(rule, rows, ignored, &self.verdicts)
    }

    /// The rules that have been changed, or that could have a say in some mistake.
    pub fn rules_at_stake(&self, ground: &Ground) -> impl Iterator<Item = RuleId> {
        let mistakes = &self.verdicts.mistakes;
        self.rules.indices().filter(|&rule| {
            let mut present = ground.matches[rule]
                .present
                .iter()
                .zip(mistakes.iter().cycle());
            self.rules[rule].distance > 0 || present.any(|(rows, wrong)| rows & wrong != 0)
        })
    }

    /// The rules that differ from those given.
    pub fn changed(&self) -> impl Iterator<Item = RuleId> {
        self.rules
            .indices()
            .filter(|&rule| self.rules[rule].distance > 0)
    }

    pub fn theory(&self, ground: &Ground) -> Theory {
        let mut theory = ground.theory.clone();
        for rule in self.changed() {
            theory.revise(rule, |compiled| self.rules[rule].draft.write(compiled));
        }
        theory
    }
}
