//! Goes through all the concepts in rounds: a search for each, and then a choice for all at once.

use super::choice::{Ballot, Choice, TESTED, cost_of_picking};
use super::fit::{Fit, Judge, NoiseEstimate};
use super::memory::Memory;
use super::search::{Best, Candidate, MAX_PRESENT, NARROW, Search};
use super::wiring::{Wiring, without};
use crate::curves::Key;
use crate::networks::examples::Purpose;
use crate::networks::graph::same_nodes;
use crate::networks::{Id, Target};

/// How many of the sets that a search tried are kept for the choice.
const SHORTLIST: usize = 5;
/// A search for a concept that is not yet explained grows one set for every so many rows.
const ROWS_PER_SET: usize = 8;
const MAX_WIDTH: usize = 64;
/// A fit tells of the noise only if it has this much evidence to spare.
const TELLING: f64 = 5.0;
/// Bypassing the concepts below can divide the exceptions that wrong probes make by about this.
const BYPASS_GAIN: f64 = 3.0;
/// Among wrong probes, it takes this many repeats to put a concept's children to the test.
const TESTED_IN_NOISE: u32 = 100;

/// All that mending is told about the nodes.
#[derive(Clone, Debug)]
pub struct Nodes {
    /// How many values each has.
    pub sizes: Vec<usize>,
    pub(super) is_concept: Vec<bool>,
    /// Those that can be observed or probed. Their ids would give the target's shape away, so they
    /// are shuffled, and this order breaks every tie.
    pub(super) observed: Vec<Id>,
}

impl Nodes {
    pub fn of(target: &Target, trial: Key) -> Self {
        let mut observed: Vec<Id> = target.ids().filter(|&id| target[id].observed).collect();
        let mut random = trial.with(Purpose::Ties as u64).stream();
        random.shuffle(&mut observed);
        Self {
            sizes: target.ids().map(|id| target[id].values.count()).collect(),
            is_concept: target.ids().map(|id| !target[id].is_input()).collect(),
            observed,
        }
    }

    /// The concepts that can be probed.
    pub fn concepts(&self) -> impl Iterator<Item = Id> {
        let observed = self.observed.iter().copied();
        observed.filter(|&id| self.is_concept[id])
    }
}

/// What the searches have found for one concept.
#[derive(Clone, Debug)]
struct Dossier {
    concept: Id,
    /// From its latest searches in an even round and in an odd one.
    shortlists: [Vec<Vec<Id>>; 2],
    /// The fit by which to judge the noise, if any is good enough.
    witness: Option<Fit>,
    /// Its children had been tested and nothing contradicted them when it was last searched for.
    is_confirmed: bool,
}

#[derive(Clone, Debug)]
pub struct Survey {
    pub(super) nodes: Nodes,
    /// The best wiring so far. It has children even for a concept that has no place yet.
    pub wiring: Wiring,
    /// The wiring that it started from.
    given: Wiring,
    pub(super) noise: NoiseEstimate,
    dossiers: Vec<Dossier>,
    rounds: usize,
    /// How many concepts this round has dealt with.
    searched: usize,
}

impl Survey {
    pub fn new(nodes: Nodes, wiring: Wiring) -> Self {
        // No probe can test the wiring of a concept that has a hidden child.
        let is_testable = |&id: &Id| without(&wiring[id], &nodes.observed).is_empty();
        let dossier = |concept| Dossier {
            concept,
            shortlists: Default::default(),
            witness: None,
            is_confirmed: false,
        };
        Self {
            dossiers: nodes.concepts().filter(is_testable).map(dossier).collect(),
            given: wiring.clone(),
            noise: NoiseEstimate::default(),
            rounds: 0,
            searched: 0,
            nodes,
            wiring,
        }
    }

    /// Searches for the next concept's children, and returns about how many steps that took.
    /// Once every concept has had its turn it returns None, and the round should be concluded.
    pub fn search_next(&mut self, memory: &Memory) -> Option<usize> {
        let dossier = self.dossiers.get(self.searched)?;
        let concept = dossier.concept;
        let judge = Judge::new(memory, &self.nodes.is_concept, concept);
        let present = judge.fit(&self.wiring[concept]);
        let mut work = memory.rows() * (1 + self.wiring[concept].len());
        if !dossier.is_confirmed || present.agreement.exceptions > 0 {
            let width = if self.is_sound(&present, TESTED) {
                NARROW
            } else {
                (memory.rows() / ROWS_PER_SET).min(MAX_WIDTH)
            };
            let pool = self.pool(concept);
            let search = Search::run(&judge, &pool, &self.wiring[concept], width);
            work += search.work;
            self.file(present, &search.tried);
        }
        self.searched += 1;
        Some(work)
    }

    /// The nodes to try as a concept's children. Those above it tell so much about it that they can
    /// crowd out the rest, but the wiring may be upside down, so they are tried in every other round.
    fn pool(&self, concept: Id) -> Vec<Id> {
        let mut pool = without(&self.nodes.observed, &[self.wiring.root()]);
        if self.rounds % 2 == 1 {
            let is_above = self.wiring.at_or_above(concept);
            pool.retain(|&id| !is_above[id]);
        }
        pool
    }

    /// Keeps the best of what the search for the current concept has tried.
    fn file(&mut self, present: Fit, tried: &[Candidate]) {
        let concept = self.dossiers[self.searched].concept;
        let mut best = Best::new(SHORTLIST);
        let mut likeliest = Best::new(1);
        for (place, Candidate { children, fit }) in tried.iter().enumerate() {
            let is_same = |&other: &usize| same_nodes(&tried[other].children, children);
            let cost = cost_of_picking(children, concept, &self.given);
            if fit.evidence() > cost && !best.items.iter().any(is_same) {
                best.offer(self.noise.likely.score(fit) - cost, place);
            }
            if fit.evidence() > cost + TELLING {
                likeliest.offer(fit.evidence() - cost, place);
            }
        }
        let shortlisted = best.items.iter().chain(&likeliest.items);
        let shortlist = shortlisted.map(|&it| tried[it].children.clone()).collect();
        let is_confirmed = self.is_sound(&present, self.repeats_needed());
        let dossier = &mut self.dossiers[self.searched];
        dossier.shortlists[self.rounds % 2] = shortlist;
        dossier.witness = likeliest
            .items
            .first()
            .map(|&it| witness(present, tried[it].fit));
        dossier.is_confirmed = is_confirmed;
    }

    /// Ends a round by choosing the best wiring. Returns whether that is a change.
    pub fn conclude(&mut self, memory: &Memory) -> bool {
        self.searched = 0;
        self.rounds += 1;
        self.noise = NoiseEstimate::from(self.dossiers.iter().filter_map(|it| it.witness));
        let has_changed = self.choose(memory);
        if has_changed {
            // A node that has found a new parent may now be let go by its old one.
            self.choose(memory);
        }
        has_changed
    }

    fn choose(&mut self, memory: &Memory) -> bool {
        let parent_counts = self.wiring.parent_counts();
        let ballot = |dossier| self.ballot(memory, dossier, &parent_counts);
        let ballots: Vec<Ballot> = self.dossiers.iter().map(ballot).collect();
        let chosen = Choice::new(&self.given, &self.wiring, self.noise).best_wiring(&ballots);
        for (place, ballot) in ballots.iter().enumerate() {
            let is_kept = chosen[ballot.concept] == self.wiring[ballot.concept];
            let is_sound = self.is_sound(&ballot.present, self.repeats_needed());
            self.dossiers[place].is_confirmed &= is_kept && is_sound;
        }
        let has_changed = chosen != self.wiring;
        self.wiring = chosen;
        has_changed
    }

    fn ballot(&self, memory: &Memory, dossier: &Dossier, parent_counts: &[u32]) -> Ballot {
        let concept = dossier.concept;
        let judge = Judge::new(memory, &self.nodes.is_concept, concept);
        let present = &self.wiring[concept];
        let simpler = self.simpler_children(concept, parent_counts);
        let mut candidates: Vec<Candidate> = Vec::new();
        for children in dossier.shortlists.iter().flatten().chain(&simpler) {
            let is_same = |other: &Candidate| same_nodes(&other.children, children);
            if !same_nodes(children, present) && !candidates.iter().any(is_same) {
                candidates.push(Candidate {
                    fit: judge.fit(children),
                    children: children.clone(),
                });
            }
        }
        Ballot {
            concept,
            present: judge.fit(present),
            candidates,
        }
    }

    /// What a concept's children might shrink to, now that some of them also feed another concept:
    /// they may simply leave, or that concept may stand in for them.
    fn simpler_children(&self, concept: Id, parent_counts: &[u32]) -> Vec<Vec<Id>> {
        let present = &self.wiring[concept];
        let mut unshared = present.clone();
        unshared.retain(|&child| parent_counts[child] == 1);
        if unshared.len() == present.len() {
            return Vec::new();
        }
        let mut sets = vec![unshared];
        for other in self.nodes.concepts() {
            let rest = without(present, &self.wiring[other]);
            let is_new = other != concept && !present.contains(&other);
            if is_new && rest.len() < present.len().min(MAX_PRESENT) && other != self.wiring.root()
            {
                sets.push([rest, vec![other]].concat());
            }
        }
        sets
    }

    /// Whether every concept in use has children that have stood the test.
    pub fn is_satisfied(&self) -> bool {
        let in_use = self.wiring.in_use();
        let mut dossiers = self.dossiers.iter();
        dossiers.all(|dossier| dossier.is_confirmed || !in_use[dossier.concept])
    }

    fn repeats_needed(&self) -> u32 {
        if self.noise.likely.is_none() {
            TESTED
        } else {
            TESTED_IN_NOISE
        }
    }

    fn is_sound(&self, fit: &Fit, repeats_needed: u32) -> bool {
        fit.agreement.repeats >= repeats_needed && self.noise.likely.explains(fit)
    }
}

/// The likeliest fit understates the noise if it only bypasses some probes, so the present one is
/// preferred unless it is much worse.
fn witness(present: Fit, likeliest: Fit) -> Fit {
    let most_exceptions = BYPASS_GAIN * likeliest.agreement.share_of_exceptions();
    let is_close = present.agreement.repeats >= likeliest.agreement.repeats
        && present.agreement.share_of_exceptions() <= most_exceptions;
    if is_close { present } else { likeliest }
}
