//! The search for the cheapest theory, a step at a time so that it can pause.

use std::rc::Rc;

use super::draft::Draft;
use super::fit::{Fit, Version};
use super::ground::Ground;
use super::grounding::Grounding;
use super::leverage::Leverage;
use super::prices;
use super::shortlist::{Aim, Shortlist, Tolerating};
use crate::occam::engine::{CaseId, Explainer, RuleId, Theory};

/// So many unexplained cases have their failed explanations tried in each step.
const SEEDS: usize = 24;

/// A revision in the making.
#[derive(Clone)]
pub enum Search {
    Grounding {
        grounding: Box<Grounding>,
        support: usize,
    },
    Descending(Box<Descent>),
}

#[derive(Clone)]
pub struct Descent {
    ground: Rc<Ground>,
    fit: Fit,
    /// How many cases a change must mend.
    support: usize,
    stage: Stage,
}

#[derive(Clone)]
enum Stage {
    /// Taking the best step, until none lowers the cost.
    Stepping,
    /// Revising each of these rules afresh, in case its first change led it astray.
    Rethinking {
        rules: Vec<RuleId>,
        has_helped: bool,
    },
    /// Stepping once more, now that faults have been undone, without papering over any.
    Tidying,
    /// Starting again without letting more conditions fail, to see if plain rules fit as well.
    Plainly(Fit),
    Done,
}

impl Search {
    pub fn new(theory: Theory, cases: Vec<CaseId>, support: usize) -> Self {
        let grounding = Grounding::new(theory, cases).into();
        Self::Grounding { grounding, support }
    }

    /// Works for a moment, adds that to `work`, and gives the revised theory if it is ready.
    pub fn advance(&mut self, explainer: &mut Explainer, work: &mut u64) -> Option<Theory> {
        /// So many words of bits take about as long as matching one condition.
        const WORDS_IN_A_STEP: u64 = 16;
        match self {
            Self::Grounding { grounding, .. } if !grounding.is_done() => {
                grounding.add_next_case(explainer);
                None
            }
            Self::Grounding { grounding, support } => {
                let spent = Grounding::new(Theory::default(), Vec::new());
                let grounding = std::mem::replace(&mut **grounding, spent);
                let ground = Ground::new(grounding, explainer.workspace.clone());
                *self = Self::Descending(Box::new(Descent {
                    fit: Fit::given(&ground),
                    ground: ground.into(),
                    support: *support,
                    stage: Stage::Stepping,
                }));
                None
            }
            Self::Descending(descent) => {
                descent.advance();
                *work += descent.ground.work.take() / WORDS_IN_A_STEP;
                matches!(descent.stage, Stage::Done).then(|| descent.fit.theory(&descent.ground))
            }
        }
    }
}

impl Descent {
    fn advance(&mut self) {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Stepping if self.step(Tolerating::InAny) => Stage::Stepping,
            Stage::Stepping => Stage::Rethinking {
                rules: self.fit.changed().collect(),
                has_helped: false,
            },
            Stage::Rethinking {
                mut rules,
                has_helped,
            } => match rules.pop() {
                Some(rule) => Stage::Rethinking {
                    has_helped: self.rethink(rule) || self.tighten(rule) || has_helped,
                    rules,
                },
                None if has_helped => Stage::Stepping,
                None if self.undo_faults() => Stage::Tidying,
                None => self.after_tidying(),
            },
            Stage::Tidying if self.step(Tolerating::InNone) => Stage::Tidying,
            Stage::Tidying => self.after_tidying(),
            Stage::Plainly(plain) => self.go_on_plainly(plain),
            Stage::Done => Stage::Done,
        };
    }

    /// One rule that lets conditions fail can paper over faults in several others.
    fn after_tidying(&self) -> Stage {
        if self.fit.mistakes == 0 && !self.loosened().is_empty() {
            Stage::Plainly(Fit::given(&self.ground))
        } else {
            Stage::Done
        }
    }

    fn go_on_plainly(&mut self, plain: Fit) -> Stage {
        if plain.distance > self.fit.distance + prices::FOR_PLAIN_RULES {
            return Stage::Done;
        }
        match self.best_step(&plain, Tolerating::InNone) {
            Some(better) => return Stage::Plainly(better),
            None if plain.mistakes == 0 => self.fit = plain,
            None => {}
        }
        Stage::Done
    }

    /// The rules that have come to let more conditions fail.
    fn loosened(&self) -> Vec<RuleId> {
        let is_loosened =
            |&rule: &RuleId| self.fit.rules[rule].draft.all_but > self.ground.theory[rule].all_but;
        self.fit.changed().filter(is_loosened).collect()
    }

    fn shortlist<'a>(&'a self, from: &'a Fit) -> Shortlist<'a> {
        let support = self.support;
        Shortlist::new(from, Aim::Improve { support }, 1, &self.ground)
    }

    /// Takes the step that lowers the cost most, and says whether any does.
    fn step(&mut self, tolerating: Tolerating) -> bool {
        let better = self.best_step(&self.fit, tolerating);
        better.is_some_and(|better| self.keep_if_cheaper(better))
    }

    fn keep_if_cheaper(&mut self, fit: Fit) -> bool {
        let is_cheaper = fit.cost < self.fit.cost && fit.is_borne_out(&self.fit, self.support);
        if is_cheaper {
            self.fit = fit;
        }
        is_cheaper
    }

    /// A rule gains a condition only when nothing else helps, since some new condition nearly
    /// always fits.
    fn best_step(&self, fit: &Fit, tolerating: Tolerating) -> Option<Fit> {
        let mut shortlist = self.shortlist(fit);
        shortlist.tolerating = tolerating;
        let mut stakes = Vec::new();
        for rule in fit.rules_at_stake(&self.ground) {
            let draft = &fit.rules[rule].draft;
            shortlist.offer_antecedents(draft);
            if self.ground.can_change_checks(rule) {
                let leverage = Leverage::of(rule, fit, &self.ground);
                shortlist.offer_edits(draft, &leverage);
                stakes.push((draft, leverage));
            }
        }
        let unexplained = &fit.verdicts.unexplained;
        let gap = unexplained.count().div_ceil(SEEDS).max(1);
        for case in unexplained.members().step_by(gap) {
            shortlist.offer_to_explain(case);
        }
        if shortlist.fits.is_empty() {
            for (draft, leverage) in &stakes {
                shortlist.offer_additions(draft, leverage);
            }
            shortlist.offer_to_block(&fit.verdicts.misproved);
            if let Some(case) = unexplained.members().next() {
                shortlist.offer_to_exchange(case);
            }
        }
        shortlist.best()
    }

    /// One loose rule may have taken over the work of several. This lets one condition fewer fail
    /// in it, and has the others make up for that. It keeps the result if that is cheaper.
    fn tighten(&mut self, rule: RuleId) -> bool {
        let ground = &self.ground;
        let draft = &self.fit.rules[rule].draft;
        if draft.all_but <= ground.theory[rule].all_but {
            return false;
        }
        let tighter = Version::of(draft.clone().tolerating(draft.all_but - 1), ground);
        let mut fit = self.fit.with(vec![tighter], ground);
        while let Some(better) = self.best_step(&fit, Tolerating::NotIn(rule)) {
            fit = better;
        }
        self.keep_if_cheaper(fit)
    }

    /// Revises one rule from the start, with the others as they now are and with new conditions
    /// allowed from the first. Keeps that if it is cheaper, and says whether it is.
    fn rethink(&mut self, rule: RuleId) -> bool {
        let ground = &self.ground;
        let given = Version::of(Draft::given(rule, ground), ground);
        let mut fit = self.fit.with(vec![given], ground);
        loop {
            let mut shortlist = self.shortlist(&fit);
            let leverage = Leverage::of(rule, &fit, ground);
            shortlist.offer_edits(&fit.rules[rule].draft, &leverage);
            shortlist.offer_additions(&fit.rules[rule].draft, &leverage);
            match shortlist.best() {
                Some(better) => fit = better,
                None => break,
            }
        }
        self.keep_if_cheaper(fit)
    }

    /// Letting conditions fail is a cheap first step, but it may only paper over a fault. Where
    /// dropping the conditions that do fail fits as well, this does that, and says whether it did.
    /// If it doesn't for most of the rules, the theory is one of checklists, and stays so.
    fn undo_faults(&mut self) -> bool {
        let ground = &self.ground;
        let loosened = self.loosened();
        let mut fit = self.fit.clone();
        let mut undone = 0;
        for &rule in &loosened {
            let draft = without_what_fails(rule, &fit, ground).filter(|it| it.is_sound(ground));
            let plainer = draft.map(|draft| fit.with(vec![Version::of(draft, ground)], ground));
            if let Some(plainer) = plainer.filter(|plainer| plainer.mistakes <= fit.mistakes) {
                fit = plainer;
                undone += 1;
            }
        }
        let are_faults = 2 * undone > loosened.len();
        if are_faults {
            self.fit = fit;
        }
        are_faults
    }
}

/// A rule that has come to let conditions fail, with those dropped instead that fail in the
/// cases that need it. `None` if many more would go than ever fail together, since failures
/// that are spread so thinly are the mark of a true checklist and not of a few faults.
fn without_what_fails(rule: RuleId, fit: &Fit, ground: &Ground) -> Option<Draft> {
    let loose = &fit.rules[rule].draft;
    let mut draft = loose.clone().tolerating(ground.theory[rule].all_but);
    let strict = fit.with(vec![Version::of(draft.clone(), ground)], ground);
    let needing = strict.verdicts.mistakes.without(&fit.verdicts.mistakes);
    let applied = fit.applied(rule, ground);
    let mut room = loose.all_but + loose.all_but.div_ceil(2);
    for (place, check) in loose.checks.iter().enumerate().rev() {
        let failing = applied.and(&check.fails).cases(needing.len());
        if !check.dropped && failing.and(&needing).has_any() {
            room = room.checked_sub(1)?;
            draft = draft.dropping(place, ground);
        }
    }
    Some(draft)
}
