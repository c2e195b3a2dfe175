//! The order in which rules must be tried, so that "not" is only asked once its answer is known.

use std::collections::{HashMap, VecDeque};
use std::iter::successors;

use super::error::LabError;
use super::lab::Lab;
use crate::occam::notation::{ANY, Frame, Name, Role, Term};

/// One rule takes up a concept on its way to another. Concepts are numbered.
#[derive(Clone, Copy)]
struct Dependency {
    from: usize,
    to: usize,
    rule: usize,
    is_negated: bool,
}

/// The distinct consequents of a theory, and how they depend on each other.
struct Concepts {
    of_rule: Vec<usize>,
    /// For each concept, the dependencies that start at it.
    taken_up: Vec<Vec<Dependency>>,
}

impl Lab {
    /// A stratum for each rule, higher than that of any rule whose conclusion it denies, and at
    /// least that of any whose conclusion it needs. Refuses a cycle through a negation.
    pub(crate) fn strata(&self) -> Result<Vec<u32>, LabError> {
        let mut antecedents = self.rules.iter().flat_map(|rule| &rule.antecedents);
        if !antecedents.any(Term::is_negated) {
            return Ok(vec![0; self.rules.len()]);
        }
        let concepts = Concepts::of(self);
        let mut strata = vec![0; concepts.taken_up.len()];
        let mut waiting = vec![true; strata.len()];
        while waiting.contains(&true) {
            let still_waiting = concepts.behind_a_negation_of(&waiting);
            if still_waiting == waiting {
                let names = concepts.cycle().into_iter();
                let names = names.map(|rule| self.rules[rule].name.clone());
                return Err(LabError::NegationInCycle(names.collect()));
            }
            waiting = still_waiting;
            for (stratum, &waits) in strata.iter_mut().zip(&waiting) {
                *stratum += u32::from(waits);
            }
        }
        Ok(concepts.of_rule.iter().map(|&it| strata[it]).collect())
    }
}

impl Concepts {
    fn of(lab: &Lab) -> Self {
        let mut frames: Vec<&Frame> = Vec::new();
        let mut numbers: HashMap<Name, usize> = HashMap::new();
        let mut of_rule = Vec::new();
        for rule in &lab.rules {
            let wording = Name::new(&rule.consequent.to_string());
            let number = *numbers.entry(wording).or_insert(frames.len());
            if number == frames.len() {
                frames.push(&rule.consequent);
            }
            of_rule.push(number);
        }

        let kinds = Kinds(lab.kind_of_each_member());
        let mut taken_up = vec![Vec::new(); frames.len()];
        for (rule, written) in lab.rules.iter().enumerate() {
            for antecedent in &written.antecedents {
                let could_meet = |&from: &usize| kinds.could_meet(frames[from], antecedent);
                for from in (0..frames.len()).filter(could_meet) {
                    taken_up[from].push(Dependency {
                        from,
                        to: of_rule[rule],
                        rule,
                        is_negated: antecedent.is_negated(),
                    });
                }
            }
        }
        Self { of_rule, taken_up }
    }

    fn negations(&self) -> impl Iterator<Item = &Dependency> {
        self.taken_up.iter().flatten().filter(|it| it.is_negated)
    }

    /// The concepts that depend, however indirectly, on the negation of one that is `waiting`.
    fn behind_a_negation_of(&self, waiting: &[bool]) -> Vec<bool> {
        let negations = self.negations().filter(|negation| waiting[negation.from]);
        let reached = self.reached_by(negations.copied().collect());
        reached.iter().map(Option::is_some).collect()
    }

    /// For each concept that some dependencies lead to, the last step of the shortest way there.
    fn reached_by(&self, mut steps: VecDeque<Dependency>) -> Vec<Option<Dependency>> {
        let mut reached = vec![None; self.taken_up.len()];
        while let Some(step) = steps.pop_front() {
            if reached[step.to].is_none() {
                reached[step.to] = Some(step);
                steps.extend(&self.taken_up[step.to]);
            }
        }
        reached
    }

    /// The rules of a cycle through a negation. The first denies what the second concludes.
    fn cycle(&self) -> Vec<usize> {
        let around = |negation: &Dependency| {
            let reached = self.reached_by([*negation].into());
            let before = |step: &Dependency| reached[step.from].filter(|_| step.to != negation.to);
            let steps = successors(Some(reached[negation.from]?), before);
            let mut rules: Vec<usize> = steps.map(|step| step.rule).collect();
            rules.rotate_right(1);
            Some(rules)
        };
        self.negations().find_map(around).unwrap_or_default()
    }
}

/// The kind of each member.
struct Kinds<'a>(HashMap<&'a Name, &'a Name>);

impl Kinds<'_> {
    /// Whether what a consequent says might meet an antecedent, to judge by its head and roles.
    fn could_meet(&self, said: &Frame, antecedent: &Term) -> bool {
        let might_be_met = |asked: &Role| {
            let mut fillers = said.roles.iter().filter(|role| role.name == asked.name);
            asked.filler.is_negated()
                || fillers.any(|it| self.could_fill(&it.filler, &asked.filler))
        };
        let fits = |asked: &Frame| self.is_a(&said.head, &asked.head);
        antecedent.frame().is_some_and(fits) && antecedent.roles().iter().all(might_be_met)
    }

    fn could_fill(&self, said: &Term, asked: &Term) -> bool {
        match (said, asked.described()) {
            (Term::Frame(said), Term::Frame(asked)) => self.is_a(&said.head, &asked.head),
            (Term::Number(said), Term::Number(asked)) => said == asked,
            _ => true,
        }
    }

    fn is_a(&self, head: &Name, kind: &Name) -> bool {
        let mut above = successors(Some(head), |below| self.0.get(below).copied());
        **kind == *ANY || above.any(|above| above == kind)
    }
}
