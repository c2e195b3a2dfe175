//! The revisions that would get one case right, for a reader to choose among.

use super::fit::Fit;
use super::ground::Ground;
use super::grounding::Grounding;
use super::leverage::Leverage;
use super::shortlist::{Aim, Shortlist};
use crate::occam::engine::{CaseId, Explainer, Theory};

/// So many are listed, before those that come to the same are left out.
const LISTED: usize = 10;

/// The theory as it stands, laid over the known cases, with the best single steps from it.
pub struct Alternatives {
    pub ground: Ground,
    pub before: Fit,
    /// The place of the case in hand among the known ones.
    pub case: usize,
    /// The cheapest first.
    pub steps: Vec<Fit>,
}

impl Alternatives {
    /// The case in hand is the last of `known`.
    pub fn find(theory: &Theory, known: &[CaseId], explainer: &mut Explainer) -> Self {
        let mut grounding = Grounding::new(theory.clone(), known.to_vec());
        while !grounding.is_done() {
            grounding.add_next_case(explainer);
        }
        let ground = Ground::new(grounding, explainer.workspace.clone());
        let before = Fit::given(&ground);
        let case = known.len() - 1;
        let steps = steps_that_mend(case, &before, &ground);
        Self {
            ground,
            before,
            case,
            steps,
        }
    }
}

fn steps_that_mend(case: usize, before: &Fit, ground: &Ground) -> Vec<Fit> {
    let mut shortlist = Shortlist::new(before, Aim::Mend { case }, LISTED, ground);
    let is_misproved = before.verdicts.misproved.has(case);
    for rule in ground.theory.ids() {
        let present = &ground.matches[rule].present;
        if !present.cases(ground.network.words).has(case) {
            continue;
        }
        let draft = &before.rules[rule].draft;
        shortlist.offer_antecedents(draft);
        if ground.can_change_checks(rule) {
            let leverage = Leverage::of(rule, before, ground);
            shortlist.offer_edits(draft, &leverage);
            if is_misproved {
                shortlist.offer_additions(draft, &leverage);
            }
        }
    }
    shortlist.offer_to_explain(case);
    shortlist.fits
}
