//! The shape of an explanation: which of its steps hold, and whether they form a chain or a tree.

use crate::occam::report::{Derivation, Explanation};

impl Explanation {
    /// The derivation that was taken to a fact. A fact that the case gives has none.
    pub fn taken_to(&self, fact: usize) -> Option<&Derivation> {
        self.facts[fact].derivations.first()
    }

    /// Whether a fact is the case itself, and not one of its events or a conclusion.
    pub fn is_the_case(&self, fact: usize) -> bool {
        self.taken_to(fact).is_none() && self.facts[fact].role.is_none()
    }

    /// The facts that the rules conclude on the way taken. Each comes after those it rests on.
    pub fn conclusions(&self) -> impl Iterator<Item = usize> {
        (0..=self.goal).filter(|&fact| self.taken_to(fact).is_some())
    }

    /// The conclusions that a fact rests on directly, each once.
    pub fn premises(&self, fact: usize) -> Vec<usize> {
        self.inputs(fact, |input| self.taken_to(input).is_some())
    }

    /// The same for the events that the case gives in its roles.
    pub fn givens(&self, fact: usize) -> Vec<usize> {
        self.inputs(fact, |input| {
            self.taken_to(input).is_none() && !self.is_the_case(input)
        })
    }

    fn inputs(&self, fact: usize, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut inputs = Vec::new();
        for &input in self.taken_to(fact).map_or(&[][..], |taken| &taken.from) {
            if is_wanted(input) && !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        inputs
    }

    /// For each fact up to the goal, whether the rules get as far as that, given which derivations
    /// hold.
    pub fn reached(&self, holds: impl Fn(&Derivation) -> bool) -> Vec<bool> {
        let mut reached: Vec<bool> = Vec::new();
        for fact in 0..=self.goal {
            let follows =
                |taken: &Derivation| holds(taken) && taken.from.iter().all(|&input| reached[input]);
            reached.push(self.taken_to(fact).is_none_or(follows));
        }
        reached
    }

    /// How many rules deep the way taken is, if it is a tree: some rule joins several conclusions,
    /// and no conclusion serves twice.
    pub fn depth_as_a_tree(&self) -> Option<usize> {
        let mut depths = vec![0; self.goal + 1];
        let mut has_served = vec![false; self.goal + 1];
        let mut branches = false;
        for fact in self.conclusions() {
            let premises = self.premises(fact);
            branches |= premises.len() > 1;
            depths[fact] = 1;
            for premise in premises {
                if std::mem::replace(&mut has_served[premise], true) {
                    return None;
                }
                depths[fact] = depths[fact].max(depths[premise] + 1);
            }
        }
        branches.then_some(depths[self.goal])
    }
}
