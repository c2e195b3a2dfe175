//! Chooses one set of children for each concept, so that no concept depends on itself.

use libm::log;

use super::fit::{Fit, NoiseEstimate};
use super::search::Candidate;
use super::wiring::{Wiring, without};
use crate::networks::Id;

/// The evidence that any change needs: odds of 20 to 1.
const CHANGE: f64 = 3.0;
/// The further evidence that it takes to let go of a given child that does no harm and feeds
/// nothing else. A child that matters only now and then looks needless for a long while.
const LETTING_GO: f64 = 25.0;
/// New children must have met this many repeats. With fewer, one of the many wrong sets often fits by luck.
const REPEATS_TO_GAIN: u32 = 20;
/// A concept's children have been put to the test once its cells have repeated this often.
pub const TESTED: u32 = 30;

/// The evidence that it takes to pick, out of all the nodes, each child that wasn't given.
pub fn cost_of_picking(children: &[Id], concept: Id, given: &Wiring) -> f64 {
    let picked = children.iter().filter(|id| !given[concept].contains(id));
    picked.count() as f64 * log(given.0.len() as f64)
}

/// One concept's present children, and the others that a search has found for it.
pub struct Ballot {
    pub concept: Id,
    pub present: Fit,
    pub candidates: Vec<Candidate>,
}

pub struct Choice<'a> {
    given: &'a Wiring,
    wiring: &'a Wiring,
    noise: NoiseEstimate,
    parent_counts: Vec<u32>,
}

/// Some children, and the evidence for them less what it costs to change to them.
#[derive(Clone)]
struct Bid {
    children: Vec<Id>,
    worth: f64,
}

impl<'a> Choice<'a> {
    pub fn new(given: &'a Wiring, wiring: &'a Wiring, noise: NoiseEstimate) -> Self {
        Self {
            given,
            wiring,
            noise,
            parent_counts: wiring.parent_counts(),
        }
    }

    /// Gives each concept its best children. While that makes a cycle, the wire in it that is missed
    /// the least is barred.
    pub fn best_wiring(&self, ballots: &[Ballot]) -> Wiring {
        let mut chosen = self.wiring.clone();
        for ballot in ballots {
            chosen[ballot.concept] = self.best_bid(ballot, &[]).children;
        }
        let concepts: Vec<Id> = ballots.iter().map(|ballot| ballot.concept).collect();
        let mut barred = Wiring(vec![Vec::new(); chosen.0.len()]);
        while let Err(cycle) = chosen.children_first(&concepts) {
            let mut least_loss = f64::INFINITY;
            let mut cheapest = None;
            for ballot in ballots {
                let Some(place) = cycle.iter().position(|&id| id == ballot.concept) else {
                    continue;
                };
                let mut bars = barred[ballot.concept].clone();
                let worth = self.best_bid(ballot, &bars).worth;
                bars.push(cycle[(place + 1) % cycle.len()]);
                let fallback = self.best_bid(ballot, &bars);
                if worth - fallback.worth < least_loss {
                    least_loss = worth - fallback.worth;
                    cheapest = Some((ballot.concept, bars, fallback));
                }
            }
            let (concept, bars, fallback) = cheapest.expect("a new cycle has a changed concept");
            barred[concept] = bars;
            chosen[concept] = fallback.children;
        }
        chosen
    }

    fn best_bid(&self, ballot: &Ballot, barred: &[Id]) -> Bid {
        let present = &self.wiring[ballot.concept];
        let children = without(present, barred);
        // Children that explain nothing are worth nothing, however badly they fit.
        let worth = if children == *present {
            let cost = cost_of_picking(present, ballot.concept, self.given);
            (self.noise.possible.score(&ballot.present) - cost).max(0.0)
        } else {
            -self.cost(ballot, &children)
        };
        let mut best = Bid { children, worth };
        for candidate in &ballot.candidates {
            let children = &candidate.children;
            let worth = self.noise.likely.score(&candidate.fit) - self.cost(ballot, children);
            if worth > best.worth
                && !children.iter().any(|id| barred.contains(id))
                && self.may_replace(ballot, candidate)
            {
                let gained = without(children, present);
                let kept = without(present, &without(present, children));
                best = Bid {
                    children: [kept, gained].concat(),
                    worth,
                };
            }
        }
        best
    }

    fn cost(&self, ballot: &Ballot, children: &[Id]) -> f64 {
        let present = &self.wiring[ballot.concept];
        let mut cost = CHANGE + cost_of_picking(children, ballot.concept, self.given);
        let is_let_go = |id: &Id| {
            let was_given = self.given[ballot.concept].contains(id);
            was_given && self.parent_counts[*id] == 1 && !children.contains(id)
        };
        if present.iter().any(is_let_go) && self.noise.likely.explains(&ballot.present) {
            cost += LETTING_GO;
        }
        cost
    }

    /// Children that nothing contradicts never give way to some that are contradicted. Once tested,
    /// nor do they give way to nodes further down, which can only help by being probed more surely.
    fn may_replace(&self, ballot: &Ballot, candidate: &Candidate) -> bool {
        let gained = without(&candidate.children, &self.wiring[ballot.concept]);
        if !gained.is_empty() && candidate.fit.agreement.repeats < REPEATS_TO_GAIN {
            return false;
        }
        if !self.noise.likely.explains(&ballot.present) {
            return true;
        }
        if !self.noise.likely.explains(&candidate.fit) {
            return false;
        }
        if ballot.present.agreement.repeats < TESTED {
            return true;
        }
        let is_below = self.wiring.at_or_below(ballot.concept);
        !gained.into_iter().any(|id| is_below[id])
    }
}
