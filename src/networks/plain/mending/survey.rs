//! Goes through all the concepts in rounds: a search for each, and then a choice for all at once.

use super::choice::{Ballot, Choice, TESTED, cost_of_gaining};
use super::fit::{Fit, Judge, Noise};
use super::memory::Memory;
use super::search::{Best, Candidate, NARROW, Search};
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

    pub(super) fn concepts(&self) -> impl Iterator<Item = Id> {
        let observed = self.observed.iter().copied();
        observed.filter(|&id| self.is_concept[id])
    }
}

/// What the searches have found for one concept.
#[derive(Clone, Debug)]
struct Dossier {
    concept: Id,
    shortlist: Vec<Vec<Id>>,
    /// The fit with the most evidence, however many exceptions it has.
    likeliest: Fit,
    /// Its children had been tested and nothing contradicted them when it was last searched for.
    is_confirmed: bool,
}

#[derive(Clone, Debug)]
pub struct Survey {
    pub(super) nodes: Nodes,
    /// The best wiring so far. It has children even for a concept that has no place yet.
    pub wiring: Wiring,
    pub(super) noise: Noise,
    /// The nodes that may become children: all that are observed but the class.
    pool: Vec<Id>,
    dossiers: Vec<Dossier>,
    /// How many concepts this round has dealt with.
    searched: usize,
}

impl Survey {
    pub fn new(nodes: Nodes, wiring: Wiring) -> Self {
        // No probe can test the wiring of a concept that has a hidden child.
        let is_testable = |&id: &Id| without(&wiring[id], &nodes.observed).is_empty();
        let dossier = |concept| Dossier {
            concept,
            shortlist: Vec::new(),
            likeliest: Fit::default(),
            is_confirmed: false,
        };
        Self {
            dossiers: nodes.concepts().filter(is_testable).map(dossier).collect(),
            pool: without(&nodes.observed, &[wiring.root()]),
            noise: Noise::default(),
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
            let search = Search::run(&judge, &self.pool, &self.wiring[concept], width);
            work += search.work;
            self.dossiers[self.searched] = self.dossier(concept, present, &search.tried);
        }
        self.searched += 1;
        Some(work)
    }

    fn dossier(&self, concept: Id, present: Fit, tried: &[Candidate]) -> Dossier {
        let mut best = Best::new(SHORTLIST);
        let mut likeliest = Best::new(1);
        for (place, Candidate { children, fit }) in tried.iter().enumerate() {
            let is_same = |&other: &usize| same_nodes(&tried[other].children, children);
            let cost = cost_of_gaining(children, &self.wiring[concept], self.nodes.sizes.len());
            if fit.evidence() > cost && !best.items.iter().any(is_same) {
                likeliest.offer(fit.evidence() - cost, place);
                best.offer(self.noise.score(fit) - cost, place);
            }
        }
        let shortlisted = best.items.iter().chain(&likeliest.items);
        Dossier {
            concept,
            shortlist: shortlisted.map(|&it| tried[it].children.clone()).collect(),
            likeliest: likeliest.items.first().map_or(present, |&it| tried[it].fit),
            is_confirmed: self.is_sound(&present, self.repeats_needed()),
        }
    }

    /// Ends a round by choosing the best wiring. Returns whether that is a change.
    pub fn conclude(&mut self, memory: &Memory) -> bool {
        self.searched = 0;
        let likeliest: Vec<Fit> = self.dossiers.iter().map(|it| it.likeliest).collect();
        self.noise = Noise::seen_in(&likeliest);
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
        let chosen = Choice::new(&self.wiring, self.noise).best_wiring(&ballots);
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
        let mut unshared = present.clone();
        unshared.retain(|&child| parent_counts[child] == 1);
        let candidate = |children: &Vec<Id>| Candidate {
            fit: judge.fit(children),
            children: children.clone(),
        };
        let sets = dossier.shortlist.iter().chain([&unshared]);
        let others = sets.filter(|children| !same_nodes(children, present));
        Ballot {
            concept,
            present: judge.fit(present),
            candidates: others.map(candidate).collect(),
        }
    }

    /// Whether every concept in use has children that have stood the test.
    pub fn is_satisfied(&self) -> bool {
        let in_use = self.wiring.in_use();
        let mut dossiers = self.dossiers.iter();
        dossiers.all(|dossier| dossier.is_confirmed || !in_use[dossier.concept])
    }

    fn repeats_needed(&self) -> u32 {
        if self.noise.is_none() {
            TESTED
        } else {
            TESTED_IN_NOISE
        }
    }

    fn is_sound(&self, fit: &Fit, repeats_needed: u32) -> bool {
        fit.agreement.repeats >= repeats_needed && self.noise.explains(fit)
    }
}
