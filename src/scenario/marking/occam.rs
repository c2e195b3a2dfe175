//! The cases on which students' rules are measured against the author's.

use std::collections::HashSet;

use crate::curves::unused_name;
use crate::occam::{Case, Lab, Name, Term};

/// A value that no rule asks for.
const OTHER: &str = "ANY-OTHER-VALUE";

impl Lab {
    /// Whether a case has an outcome for the rules to get right.
    pub(in crate::scenario) fn scores(&self, case: &Case) -> bool {
        case.teaches.is_none() && self.domain.is_decided(case)
    }

    pub(in crate::scenario) fn has_only_one_outcome(&self) -> bool {
        let scored = self.cases.iter().filter(|case| self.scores(case));
        let mut outcomes = scored.map(|case| self.domain.outcome(case));
        let first = outcomes.next();
        first.is_some_and(|first| outcomes.all(|other| other == first))
    }

    pub fn holds_cases_back(&self) -> bool {
        let mut cases = self.cases.iter();
        cases.any(|case| case.held_back && self.scores(case))
    }
}

/// Our lab, with cases that students haven't seen. Rules that only list the given cases would
/// otherwise do as well as any. If the author holds none back, each case gets a held-back twin,
/// which differs from it in the features that neither the given rules nor the solution look at.
pub fn with_unseen_cases(ours: &Lab, solved: &Lab) -> Lab {
    let is_scored = |case: &&Case| ours.scores(case);
    if ours.holds_cases_back() {
        return ours.clone();
    }
    let mut read = roles_read_by(solved);
    read.extend(roles_read_by(ours));
    let names: HashSet<&str> = ours.cases.iter().map(|case| case.name.as_str()).collect();
    let mut lab = ours.clone();
    for (number, case) in ours.cases.iter().filter(is_scored).enumerate() {
        let name = unused_name(&format!("twin of case {number}"), &|it| names.contains(it));
        lab.cases.push(twin_of(case, &name, &read));
    }
    // The twins may take a large lab past the limit on cases.
    if lab.check().is_ok() {
        lab
    } else {
        ours.clone()
    }
}

/// The roles that are predicted, or that the rules or the foundational examples name.
fn roles_read_by(lab: &Lab) -> HashSet<&Name> {
    let mut roles: HashSet<&Name> = lab.domain.predict.iter().collect();
    let examples = lab.cases.iter().filter(|case| case.teaches.is_some());
    let rules = lab.rules.iter().flat_map(|rule| rule.frames());
    for frame in rules.chain(examples.map(|case| &case.frame)) {
        frame.visit(&mut Vec::new(), &mut |_, role| _ = roles.insert(&role.name));
    }
    roles
}

fn twin_of(case: &Case, name: &str, read: &HashSet<&Name>) -> Case {
    let mut twin = Case::new(name, case.frame.clone());
    twin.held_back = true;
    for role in &mut twin.frame.roles {
        let is_plain = matches!(role.filler, Term::Number(_))
            || role.filler.frame().is_some_and(|it| it.roles.is_empty());
        if is_plain && !read.contains(&role.name) {
            role.filler = Term::symbol(OTHER);
        }
    }
    twin
}

/// Whether the rules are right on all the cases of one outcome and on no others, as no rules at
/// all are, and as one that fires on everything is.
pub fn gives_one_outcome(lab: &Lab, is_mistake: &dyn Fn(usize) -> bool) -> bool {
    let scored = || {
        lab.cases
            .iter()
            .enumerate()
            .filter(|(_, case)| lab.scores(case))
    };
    let Some((_, first_right)) = scored().find(|&(place, _)| !is_mistake(place)) else {
        return false;
    };
    let outcome = lab.domain.outcome(first_right);
    scored().all(|(place, case)| (lab.domain.outcome(case) == outcome) != is_mistake(place))
}
