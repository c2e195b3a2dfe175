//! Every way in which the rules might chain, on all the known cases at once.
//!
//! The cases share one network. A claim stands for the first, second or later conclusion of some
//! form in each case, and a use for one way in which a rule leads from some claims to another.

use index_vec::{IndexVec, define_index_type};

use super::bits::Bits;
use crate::occam::engine::{ConditionId, RuleId};

define_index_type! {
    pub struct ClaimId = u32;
}

/// The claim that stands for whatever the cases themselves give, and so always holds.
pub const GIVEN: ClaimId = ClaimId::from_raw_unchecked(0);

/// The cases in which a claim would be an outcome.
#[derive(Clone, Default)]
pub struct Claim {
    /// It is what happened.
    pub right: Bits,
    pub wrong: Bits,
}

#[derive(Clone, PartialEq)]
pub struct Use {
    pub rule: RuleId,
    /// Its place among the uses of its rule, which says where its rows are.
    pub place: usize,
    pub links: Vec<Link>,
    pub concludes: ClaimId,
}

/// An antecedent, and a claim that meets it.
#[derive(Clone, Copy, PartialEq)]
pub struct Link {
    pub antecedent: ConditionId,
    pub claim: ClaimId,
    pub is_negated: bool,
}

#[derive(Clone)]
pub struct Network {
    /// How many words a set of cases takes.
    pub words: usize,
    pub claims: IndexVec<ClaimId, Claim>,
    pub uses: Vec<Use>,
    /// The cases that some rule must conclude an outcome for.
    pub positive: Bits,
    /// If so, no order of the uses gives all that follows in one pass.
    pub has_cycles: bool,
}

/// What the network needs to know of a version of a rule.
pub trait Versions {
    /// The rows in which its conditions on the case are met.
    fn accepted(&self, rule: RuleId) -> &Bits;
    /// The antecedents that it has dropped.
    fn ignored(&self, rule: RuleId) -> &[ConditionId];
    fn stratum(&self, rule: RuleId) -> u32;
}

/// What one version of the theory makes of the cases.
#[derive(Clone)]
pub struct Verdicts {
    /// For each claim in turn, the cases in which it is proved.
    proved: Bits,
    /// The cases in which something is proved that didn't happen.
    pub misproved: Bits,
    /// The cases in which what happened isn't proved.
    pub unexplained: Bits,
    pub mistakes: Bits,
}

impl Network {
    pub fn new(words: usize) -> Self {
        Self {
            words,
            claims: vec![Claim::default()].into(),
            uses: Vec::new(),
            positive: Bits::none(words),
            has_cycles: false,
        }
    }

    /// Puts each use after all those that conclude what it is linked to, as far as that can be.
    pub fn sort(&mut self, stratum_of: &dyn Fn(RuleId) -> u32) {
        let mut unsorted_ways: IndexVec<ClaimId, usize> = vec![0; self.claims.len()].into();
        let mut takers: IndexVec<ClaimId, Vec<usize>> = vec![Vec::new(); self.claims.len()].into();
        let mut open_links = vec![0; self.uses.len()];
        for (place, used) in self.uses.iter().enumerate() {
            unsorted_ways[used.concludes] += 1;
            for link in used.links.iter().filter(|link| link.claim != GIVEN) {
                takers[link.claim].push(place);
                open_links[place] += 1;
            }
        }
        let places = 0..self.uses.len();
        let mut order: Vec<usize> = places.clone().filter(|&it| open_links[it] == 0).collect();
        let mut done = 0;
        while let Some(&place) = order.get(done) {
            done += 1;
            let claim = self.uses[place].concludes;
            unsorted_ways[claim] -= 1;
            for &taker in takers[claim].iter().filter(|_| unsorted_ways[claim] == 0) {
                open_links[taker] -= 1;
                if open_links[taker] == 0 {
                    order.push(taker);
                }
            }
        }
        self.has_cycles = order.len() < self.uses.len();
        order.extend(places.filter(|&place| open_links[place] > 0));

        // No use depends on one of a higher stratum, so this keeps what has been sorted in order.
        let mut strata: Vec<Vec<Use>> = Vec::new();
        for place in order {
            let stratum = stratum_of(self.uses[place].rule) as usize;
            strata.resize(strata.len().max(stratum + 1), Vec::new());
            strata[stratum].push(self.uses[place].clone());
        }
        self.uses = strata.concat();
    }

    /// Chains a version of the theory on all the cases.
    pub fn judge(&self, versions: &impl Versions) -> Verdicts {
        let words = self.words;
        let mut proved = Bits::none(self.claims.len() * words);
        proved[..words].fill(u64::MAX);
        let mut applies = vec![0; words];
        let is_same_stratum = |a: &Use, b: &Use| {
            !self.has_cycles || versions.stratum(a.rule) == versions.stratum(b.rule)
        };
        for stratum in self.uses.chunk_by(is_same_stratum) {
            while self.chain(stratum, versions, &mut proved, &mut applies) && self.has_cycles {}
        }

        let mut misproved = Bits::none(words);
        let mut unexplained = self.positive.clone();
        for (claim, proved) in self.claims.iter().zip(proved.chunks(words)) {
            for (word, wrong) in claim.wrong.iter().enumerate() {
                misproved[word] |= proved[word] & wrong;
                unexplained[word] &= !(proved[word] & claim.right[word]);
            }
        }
        let mut mistakes = misproved.clone();
        mistakes.add_all(&unexplained);
        Verdicts {
            proved,
            misproved,
            unexplained,
            mistakes,
        }
    }

    /// Applies each use once, and says whether that proved anything new.
    fn chain(
        &self,
        uses: &[Use],
        versions: &impl Versions,
        proved: &mut Bits,
        applies: &mut [u64],
    ) -> bool {
        let mut news = 0;
        for used in uses {
            applies.copy_from_slice(self.part(versions.accepted(used.rule), used.place));
            self.keep_linked(used, versions.ignored(used.rule), proved, applies);
            let concluded = &mut proved[used.concludes.index() * self.words..];
            for (word, applies) in concluded.iter_mut().zip(&*applies) {
                news |= applies & !*word;
                *word |= applies;
            }
        }
        news != 0
    }

    /// Keeps those of `cases` in which a use has the claims that it needs, and none that it denies.
    fn keep_linked(&self, used: &Use, ignored: &[ConditionId], proved: &Bits, cases: &mut [u64]) {
        for link in &used.links {
            if ignored.contains(&link.antecedent) {
                continue;
            }
            let flip = if link.is_negated { u64::MAX } else { 0 };
            for (word, proved) in cases.iter_mut().zip(self.part(proved, link.claim.index())) {
                *word &= proved ^ flip;
            }
        }
    }

    /// Those of a rule's `rows` in which its links are as it needs them.
    pub fn linked_rows(
        &self,
        rule: RuleId,
        rows: &Bits,
        ignored: &[ConditionId],
        verdicts: &Verdicts,
    ) -> Bits {
        let mut linked = rows.clone();
        for used in self.uses.iter().filter(|used| used.rule == rule) {
            let cases = &mut linked[used.place * self.words..][..self.words];
            self.keep_linked(used, ignored, &verdicts.proved, cases);
        }
        linked
    }

    pub fn is_proved(&self, claim: ClaimId, case: usize, verdicts: &Verdicts) -> bool {
        verdicts.proved.has(self.row(claim.index(), case))
    }

    /// The bit for a case in the set at some place of a list of sets.
    pub fn row(&self, place: usize, case: usize) -> usize {
        place * self.words * super::bits::WORD + case
    }

    #[inline]
    fn part<'a>(&self, sets: &'a [u64], place: usize) -> &'a [u64] {
        &sets[place * self.words..][..self.words]
    }
}
