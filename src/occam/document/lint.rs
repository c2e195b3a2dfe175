//! Likely mistakes in a lab that is valid all the same, each with the field that it belongs beside.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use super::item::Item;
use super::lab::{Case, IF, Lab};
use crate::occam::notation::{ANY, Frame, Name, Path, Role, Rule, Term};

/// A likely mistake, and the field that it is in.
#[derive(Clone, Debug, PartialEq)]
pub struct Lint {
    pub item: Item,
    /// The role within the item. Empty for the item as a whole; one number for a rule's whole
    /// antecedent or consequent.
    pub path: Path,
    pub mistake: Mistake,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    /// A variable of an antecedent occurs nowhere else.
    UsedOnce {
        variable: Name,
    },
    /// A variable of the consequent has no description and occurs nowhere else.
    NothingKnown {
        variable: Name,
    },
    /// The consequent describes a variable that an antecedent binds.
    DescriptionIgnored {
        variable: Name,
    },
    /// No case gives a frame that could meet an antecedent, and no rule concludes one.
    NeverTriggered {
        head: Name,
    },
    /// A condition is about a role that is hidden until it has been predicted.
    AsksAboutPrediction {
        role: Name,
    },
    /// The rule lets all its conditions fail.
    AsksNothing,
    MalformedExample,
    NoOutcome {
        role: Name,
    },
    /// `=ROLE` in a case that doesn't fill that role.
    NothingToReferTo {
        role: Name,
    },
    /// A predicted role has several fillers.
    OnlyFirstCounts {
        role: Name,
    },
}

impl Lab {
    /// The likely mistakes in the rules, and then those in the cases.
    pub fn mistakes(&self) -> Vec<Lint> {
        let linter = Linter::new(self);
        let mut lints = Vec::new();
        let mut report = |item, path, mistake| {
            lints.push(Lint {
                item,
                path,
                mistake,
            })
        };
        for (index, rule) in self.rules.iter().enumerate() {
            let report = &mut |path, mistake| report(Item::Rule(index), path, mistake);
            lint_variables(rule, report);
            linter.lint_triggers(index, report);
            linter.lint_conditions(rule, report);
        }
        for (index, case) in self.cases.iter().enumerate() {
            let report = &mut |path, mistake| report(Item::Case(index), path, mistake);
            linter.lint_shape(case, report);
            linter.lint_roles(case, report);
        }
        lints
    }
}

/// Takes a mistake in the item at hand, with its path.
type Report<'a> = &'a mut dyn FnMut(Path, Mistake);

/// A lab, with what is looked up in it again and again.
struct Linter<'a> {
    lab: &'a Lab,
    kind_of: HashMap<&'a Name, &'a Name>,
    /// The heads of the cases themselves.
    case_heads: HashSet<&'a Name>,
    /// The heads of the frames and parties in their known roles.
    given_heads: HashSet<&'a Name>,
}

impl<'a> Linter<'a> {
    fn new(lab: &'a Lab) -> Self {
        let parties = lab.parties.iter();
        let party_heads: HashMap<_, _> = parties
            .map(|party| (&party.name, &party.frame.head))
            .collect();
        let mut given_heads = HashSet::new();
        for case in &lab.cases {
            for role in &case.frame.roles {
                let head = match &role.filler {
                    Term::Party(name) => party_heads.get(name).copied(),
                    Term::Frame(frame) if !frame.roles.is_empty() || case.teaches.is_some() => {
                        Some(&frame.head)
                    }
                    _ => None,
                };
                given_heads.extend(head.filter(|_| !lab.domain.predict.contains(&role.name)));
            }
        }
        Self {
            lab,
            kind_of: lab.kind_of_each_member(),
            case_heads: lab.cases.iter().map(|case| &case.frame.head).collect(),
            given_heads,
        }
    }

    fn lint_triggers(&self, index: usize, report: Report) {
        // Rules are usually written before the cases that trigger them.
        if self.lab.cases.is_empty() {
            return;
        }
        let (earlier, later) = self.lab.rules.split_at(index);
        for (place, antecedent) in later[0].antecedents.iter().enumerate() {
            // What must not be so needs nothing to bring it about.
            let Some(wanted) = antecedent.frame().filter(|_| !antecedent.is_negated()) else {
                continue;
            };
            // A case may state anything under the right head.
            let mut given = self.case_heads.iter().chain(&self.given_heads);
            let is_given = given.any(|head| self.is_a(head, &wanted.head));
            // The rule that leads to this one is most often just before it.
            let mut rules = earlier.iter().rev().chain(later);
            if !is_given && !rules.any(|rule| self.could_meet(&rule.consequent, wanted)) {
                let head = wanted.head.clone();
                report(vec![place], Mistake::NeverTriggered { head });
            }
        }
    }

    fn is_a(&self, head: &Name, kind: &Name) -> bool {
        let mut kinds = successors(Some(head), |name| self.kind_of.get(name).copied());
        **kind == *ANY || kinds.any(|above| above == kind)
    }

    /// Whether a consequent says something that fits each role of an antecedent.
    fn could_meet(&self, concluded: &Frame, wanted: &Frame) -> bool {
        let fits = |said: &Role, asked: &Role| match (&said.filler, asked.filler.frame()) {
            _ if said.name != asked.name => false,
            (Term::Frame(said), Some(asked)) => self.could_meet(said, asked),
            _ => true,
        };
        let is_said = |asked: &Role| {
            asked.filler.is_negated() || concluded.roles.iter().any(|said| fits(said, asked))
        };
        self.is_a(&concluded.head, &wanted.head) && wanted.roles.iter().all(is_said)
    }

    fn lint_conditions(&self, rule: &Rule, report: Report) {
        let mut conditions = 0;
        for (place, antecedent) in rule.antecedents.iter().filter_map(Term::frame).enumerate() {
            antecedent.visit(&mut Path::new(), &mut |_, _| conditions += 1);
            if !self.case_heads.contains(&antecedent.head) {
                continue;
            }
            for (index, role) in antecedent.roles.iter().enumerate() {
                if self.lab.domain.predict.contains(&role.name) {
                    let role = role.name.clone();
                    report(vec![place, index], Mistake::AsksAboutPrediction { role });
                }
            }
        }
        if rule.all_but > 0 && rule.all_but >= conditions {
            report(Path::new(), Mistake::AsksNothing);
        }
    }

    /// A foundational example needs its two parts, and any other case its outcome.
    fn lint_shape(&self, case: &Case, report: Report) {
        let domain = &self.lab.domain;
        if case.teaches.is_some() {
            let roles = &case.frame.roles;
            let antecedents = roles.iter().filter(|role| *role.name == *IF).count();
            if antecedents == 0 || roles.len() != antecedents + 1 {
                report(Path::new(), Mistake::MalformedExample);
            }
        } else if domain.outcome(case).is_none()
            && let Some(role) = domain.predict.last().cloned()
        {
            report(Path::new(), Mistake::NoOutcome { role });
        }
    }

    fn lint_roles(&self, case: &Case, report: Report) {
        case.frame.visit(&mut Path::new(), &mut |path, role| {
            if let Term::Same(other) = &role.filler
                && !case.fills(other)
            {
                let role = other.clone();
                report(path.clone(), Mistake::NothingToReferTo { role });
            }
            if let [index] = path[..]
                && self.lab.domain.predict.contains(&role.name)
                && case.frame.roles[..index]
                    .iter()
                    .any(|earlier| earlier.name == role.name)
            {
                let role = role.name.clone();
                report(path.clone(), Mistake::OnlyFirstCounts { role });
            }
        });
    }
}

/// One place where a rule names a variable.
struct Occurrence<'a> {
    name: &'a Name,
    path: Path,
    is_described: bool,
    in_consequent: bool,
}

fn occurrences<'a>(rule: &'a Rule) -> Vec<Occurrence<'a>> {
    let mut occurrences = Vec::new();
    let mut note = |path: &Path, term: &'a Term| {
        if let Term::Variable(name, description) = term.affirmed() {
            occurrences.push(Occurrence {
                name,
                path: path.clone(),
                is_described: description.is_some(),
                in_consequent: path[0] == rule.antecedents.len(),
            });
        }
    };
    for (index, antecedent) in rule.antecedents.iter().enumerate() {
        note(&vec![index], antecedent);
    }
    rule.visit(&mut |path, role| note(path, &role.filler));
    for (index, constraint) in rule.constraints.iter().enumerate() {
        occurrences.extend(constraint.variables().into_iter().map(|name| Occurrence {
            name,
            path: rule.path_of_constraint(index),
            is_described: false,
            in_consequent: false,
        }));
    }
    occurrences
}

fn lint_variables(rule: &Rule, report: Report) {
    let occurrences = occurrences(rule);
    for this in &occurrences {
        let all = || occurrences.iter().filter(|other| other.name == this.name);
        let is_alone = all().count() == 1;
        let is_bound = all().any(|other| !other.in_consequent);
        let variable = this.name.clone();
        let mistake = if is_alone && !this.in_consequent {
            Mistake::UsedOnce { variable }
        } else if is_alone && !this.is_described {
            Mistake::NothingKnown { variable }
        } else if this.in_consequent && is_bound && this.is_described {
            Mistake::DescriptionIgnored { variable }
        } else {
            continue;
        };
        report(this.path.clone(), mistake);
    }
}
