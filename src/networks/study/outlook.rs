//! What the best possible learner could know about a node, when it can't see every input.
//!
//! That learner knows the target's tables. From the inputs that it sees, it forms a belief about
//! each node: a chance for each of its values. Different examples lead to different beliefs, and a
//! node's outlook lists them all. A module's sources are independent, so its outlook follows from
//! theirs.

use super::module::Module;
use crate::curves::{Key, Stream};
use crate::networks::Values;
use crate::networks::examples::{Domain, Purpose};

/// Beyond these, a node's beliefs, the cells behind one belief, and all its cells are sampled.
const MAX_BELIEFS: f64 = 4_096.0;
const MAX_CELLS: f64 = 16_384.0;
const MAX_WORK: f64 = 262_144.0;
/// A module with more nodes than this gets less work, in proportion.
const WIDE: usize = 64;

/// Something that may happen, with a chance above zero.
#[derive(Clone, Copy)]
struct Outcome<T> {
    what: T,
    chance: f64,
}

/// The values that a node may have, as far as the learner can tell.
type Belief = Vec<Outcome<u8>>;

/// Each belief that the learner may come to hold about a node, and how often it does.
pub struct Outlook {
    beliefs: Vec<Outcome<Belief>>,
}

impl Outlook {
    pub fn of_seen_input(values: &Values) -> Self {
        Self {
            beliefs: certainties(uniform(values)).collect(),
        }
    }

    pub fn of_unseen_input(values: &Values) -> Self {
        Self {
            beliefs: vec![Outcome {
                what: uniform(values),
                chance: 1.0,
            }],
        }
    }

    pub fn of_module(domain: &Domain, trial: Key, module: &Module, sources: &[Self]) -> Self {
        let id = module.concept;
        let values = domain.target[id].values.count();
        let mut function = module.function(domain, trial);
        let budget = Budget::new(module, sources);
        let key = Purpose::Floor.key(trial, &domain.target, id);
        let mut random_beliefs = key.stream();
        let mut random_cells = key.with(1).stream();
        let mut beliefs = Vec::new();
        // All the beliefs that leave no doubt are merged: there is one chance here for each value.
        let mut certain = vec![0.0; values];
        let outlooks: Vec<_> = sources.iter().map(Self::borrowed).collect();
        each_combination(
            &outlooks,
            budget.beliefs,
            &mut random_beliefs,
            |held, chance| {
                let mut chances = vec![0.0; values];
                each_combination(held, budget.cells, &mut random_cells, |input, chance| {
                    chances[usize::from(function(input))] += chance;
                });
                let belief = possible(&chances);
                match belief[..] {
                    [only] => certain[usize::from(only.what)] += chance,
                    _ => beliefs.push(Outcome {
                        what: belief,
                        chance,
                    }),
                }
            },
        );
        beliefs.extend(certainties(possible(&certain)));
        Self { beliefs }
    }

    /// How often the learner is wrong if it always answers with the likeliest value.
    pub fn least_error(&self) -> f64 {
        let error = |belief: &Outcome<Belief>| {
            let likeliest = belief
                .what
                .iter()
                .map(|value| value.chance)
                .fold(0.0, f64::max);
            belief.chance * (1.0 - likeliest)
        };
        self.beliefs.iter().map(error).sum()
    }

    fn borrowed(&self) -> Vec<Outcome<&Belief>> {
        let beliefs = self.beliefs.iter();
        beliefs
            .map(|belief| Outcome {
                what: &belief.what,
                chance: belief.chance,
            })
            .collect()
    }

    /// The most values that any of its beliefs leaves open.
    fn widest_belief(&self) -> f64 {
        let widths = self.beliefs.iter().map(|belief| belief.what.len());
        widths.max().unwrap_or(1) as f64
    }
}

/// The most combinations of its sources' beliefs that a module visits, and of cells for each.
struct Budget {
    beliefs: f64,
    cells: f64,
}

impl Budget {
    fn new(module: &Module, sources: &[Outlook]) -> Self {
        let nodes = sources.len() + module.between.len();
        let work = MAX_WORK / nodes.div_ceil(WIDE) as f64;
        let cells_needed: f64 = sources.iter().map(Outlook::widest_belief).product();
        let cells = cells_needed.min(MAX_CELLS).min(work / 4.0);
        Self {
            beliefs: MAX_BELIEFS.min(work / cells),
            cells,
        }
    }
}

fn uniform(values: &Values) -> Belief {
    let chance = 1.0 / values.count() as f64;
    values.all().map(|what| Outcome { what, chance }).collect()
}

/// The values whose chances are above zero.
fn possible(chances: &[f64]) -> Belief {
    let values = (0..)
        .zip(chances)
        .map(|(what, &chance)| Outcome { what, chance });
    values.filter(|value| value.chance > 0.0).collect()
}

/// For each value, the belief that the node certainly has it.
fn certainties(values: Vec<Outcome<u8>>) -> impl Iterator<Item = Outcome<Belief>> {
    values.into_iter().map(|value| Outcome {
        what: vec![Outcome {
            chance: 1.0,
            ..value
        }],
        chance: value.chance,
    })
}

/// Visits every way to take one outcome from each list, with its chance; or, if there are more
/// than `most` ways, that many drawn at random.
fn each_combination<T: Copy>(
    lists: &[impl AsRef<[Outcome<T>]>],
    most: f64,
    random: &mut Stream,
    visit: impl FnMut(&[T], f64),
) {
    let ways: f64 = lists
        .iter()
        .map(|list| list.as_ref().len() as f64)
        .product();
    if ways <= most {
        enumerate(lists, ways as usize, visit);
    } else {
        sample(lists, most as u32, random, visit);
    }
}

fn enumerate<T: Copy>(
    lists: &[impl AsRef<[Outcome<T>]>],
    ways: usize,
    mut visit: impl FnMut(&[T], f64),
) {
    let mut taken = Vec::with_capacity(lists.len());
    for way in 0..ways {
        taken.clear();
        let mut chance = 1.0;
        // The way's number has one digit for each list.
        let mut digits = way;
        for list in lists.iter().map(AsRef::as_ref) {
            let outcome = list[digits % list.len()];
            digits /= list.len();
            taken.push(outcome.what);
            chance *= outcome.chance;
        }
        visit(&taken, chance);
    }
}

fn sample<T: Copy>(
    lists: &[impl AsRef<[Outcome<T>]>],
    count: u32,
    random: &mut Stream,
    mut visit: impl FnMut(&[T], f64),
) {
    let totals: Vec<Vec<f64>> = lists
        .iter()
        .map(|list| running_totals(list.as_ref()))
        .collect();
    let mut taken = Vec::with_capacity(lists.len());
    for _ in 0..count {
        taken.clear();
        for (list, totals) in lists.iter().zip(&totals) {
            let drawn = f64::from(random.below(u32::MAX)) / f64::from(u32::MAX);
            // Rounding can leave the last total just short of one.
            let place = totals
                .partition_point(|&total| total <= drawn)
                .min(totals.len() - 1);
            taken.push(list.as_ref()[place].what);
        }
        visit(&taken, 1.0 / f64::from(count));
    }
}

fn running_totals<T>(outcomes: &[Outcome<T>]) -> Vec<f64> {
    let mut totals = Vec::with_capacity(outcomes.len());
    let mut total = 0.0;
    for outcome in outcomes {
        total += outcome.chance;
        totals.push(total);
    }
    totals
}
