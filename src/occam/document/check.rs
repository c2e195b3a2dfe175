//! What a lab must be before anything is run on it. Mistakes that do no harm are for `lint`.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use super::design::{Design, Generator};
use super::error::{Counted, FillerError, ItemError, LabError};
use super::item::List;
use super::lab::Lab;
use crate::occam::notation::{ALL_BUT, AND, ANY, Frame, MAX_NESTING, Name, Rule, Term};

const MAX_RULES: usize = 5_000;
/// Also the most parties, and the most members of kinds.
pub const MAX_CASES: usize = 100_000;
/// The most roles in one rule, at all depths together.
pub const MAX_CONDITIONS: usize = 1_000;
const MAX_FILLERS: usize = 5_000;
const MAX_PREDICTED: usize = 8;
const MAX_QUESTIONS: usize = 100;
const MAX_PHRASES: usize = 2_000;
const MAX_TRIALS: usize = 10_000;
const MAX_POINTS: usize = 200;
const MAX_GENERATED_FEATURES: usize = 200;
const MAX_GENERATED_VALUES: usize = 2_000_000;

fn at_most(what: Counted, count: usize, limit: usize) -> Result<(), LabError> {
    if count > limit {
        return Err(LabError::TooMany { what, limit });
    }
    Ok(())
}

/// Refuses the first name that occurs twice.
fn unique<'a>(what: Counted, mut names: impl Iterator<Item = &'a str>) -> Result<(), LabError> {
    let mut seen = HashSet::with_capacity(names.size_hint().0);
    match names.find(|name| !seen.insert(*name)) {
        Some(name) => Err(LabError::NamedTwice {
            what,
            name: name.into(),
        }),
        None => Ok(()),
    }
}

/// Says which item an error is in.
fn in_item(list: List, name: &str) -> impl FnOnce(ItemError) -> LabError {
    move |error| LabError::InItem {
        list,
        name: name.into(),
        error: error.into(),
    }
}

impl Lab {
    /// Refuses a lab that is past a limit, or that names what isn't there.
    pub fn check(&self) -> Result<(), LabError> {
        self.check_counts()?;
        self.check_names()?;
        self.check_items()?;
        if self.support == Some(0) {
            return Err(LabError::NoSupport);
        }
        self.check_kinds()?;
        self.check_wording()?;
        self.strata()?;
        self.experiment.as_ref().map_or(Ok(()), Design::check)
    }

    fn check_counts(&self) -> Result<(), LabError> {
        at_most(Counted::Rules, self.rules.len(), MAX_RULES)?;
        at_most(Counted::Cases, self.cases.len(), MAX_CASES)?;
        at_most(Counted::Parties, self.parties.len(), MAX_CASES)?;
        at_most(Counted::Questions, self.questions.len(), MAX_QUESTIONS)?;
        let predicted = self.domain.predict.len();
        if predicted == 0 {
            return Err(LabError::NothingToPredict);
        }
        at_most(Counted::PredictedRoles, predicted, MAX_PREDICTED)
    }

    fn check_names(&self) -> Result<(), LabError> {
        let predicted = self.domain.predict.iter();
        unique(Counted::PredictedRoles, predicted.map(|role| &**role))?;
        unique(Counted::Rules, self.rules.iter().map(|rule| &*rule.name))?;
        unique(Counted::Cases, self.cases.iter().map(|case| &*case.name))?;
        unique(
            Counted::Parties,
            self.parties.iter().map(|party| &*party.name),
        )
    }

    fn check_items(&self) -> Result<(), LabError> {
        let parties: HashSet<&Name> = self.parties.iter().map(|party| &party.name).collect();
        let is_party = &|name: &Name| parties.contains(name);
        for rule in &self.rules {
            check_rule(rule, is_party).map_err(in_item(List::Rules, &rule.name))?;
        }
        for party in &self.parties {
            let checked = check_frame(&party.frame, Within::Party, is_party, 1);
            checked.map_err(in_item(List::Parties, &party.name))?;
        }
        for case in &self.cases {
            let checked = check_frame(&case.frame, Within::Case, is_party, 1);
            checked.map_err(in_item(List::Cases, &case.name))?;
        }
        for question in &self.questions {
            let checked = check_question(&question.frame, is_party);
            checked.map_err(in_item(List::Questions, &question.about))?;
        }
        Ok(())
    }

    fn check_wording(&self) -> Result<(), LabError> {
        at_most(Counted::Phrases, self.phrases.len(), MAX_PHRASES)?;
        at_most(Counted::SpokenNames, self.wording.names.len(), MAX_CASES)?;
        let checked = self.wording.check(&self.phrases);
        checked.map_err(|(key, error)| LabError::InPhrase {
            key: key.into(),
            error,
        })
    }

    fn check_kinds(&self) -> Result<(), LabError> {
        let members = || self.kinds.iter().flat_map(|kind| &kind.members);
        at_most(Counted::Members, members().count(), MAX_CASES)?;
        unique(Counted::Members, members().map(|member| &**member))?;

        // A number can be spelt in several ways, which would hide a circle.
        let is_no_word = |name: &&Name| name.number().is_some() || ***name == *ANY;
        let mut names = members().chain(self.kinds.iter().map(|kind| &kind.name));
        if let Some(name) = names.find(is_no_word) {
            return Err(LabError::KindIsNoWord(name.clone()));
        }

        let kind_of: HashMap<&Name, &Name> = self.kind_of_each_member();
        for member in members() {
            let mut above = successors(kind_of.get(member), |kind| kind_of.get(*kind));
            if above.nth(MAX_NESTING).is_some() {
                return Err(LabError::KindsWithoutEnd(member.clone()));
            }
        }
        Ok(())
    }
}

/// Says whether the lab describes a party of some name.
type IsParty<'a> = &'a dyn Fn(&Name) -> bool;

/// Where a frame stands, which decides what may fill its roles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Within {
    Antecedent,
    Consequent,
    /// A case or a question.
    Case,
    Party,
}

fn check_rule(rule: &Rule, is_party: IsParty) -> Result<(), ItemError> {
    if rule.antecedents.is_empty() {
        return Err(ItemError::NoAntecedent);
    }
    if [AND, ALL_BUT].contains(&&*rule.link) {
        return Err(ItemError::LinkIsKeyword(rule.link.clone()));
    }
    for antecedent in &rule.antecedents {
        let Some(frame) = antecedent.frame() else {
            return Err(ItemError::AntecedentIsNoFrame(antecedent.clone()));
        };
        check_frame(frame, Within::Antecedent, is_party, 1)?;
    }
    check_frame(&rule.consequent, Within::Consequent, is_party, 1)?;

    check_negations(rule)?;

    let mut conditions = rule.antecedents.len() + rule.constraints.len();
    rule.visit(&mut |_, _| conditions += 1);
    if conditions > MAX_CONDITIONS {
        return Err(ItemError::TooMany {
            what: Counted::Conditions,
            limit: MAX_CONDITIONS,
        });
    }
    check_constraints(rule)
}

fn check_negations(rule: &Rule) -> Result<(), ItemError> {
    let mut terms: Vec<&Term> = rule.antecedents.iter().collect();
    rule.visit(&mut |_, role| terms.push(&role.filler));
    for negation in terms.into_iter().filter(|term| term.is_negated()) {
        let mut holds_another = negation.affirmed().is_negated();
        if let Some(frame) = negation.frame() {
            frame.visit(&mut Vec::new(), &mut |_, role| {
                holds_another |= role.filler.is_negated();
            });
        }
        if holds_another {
            return Err(ItemError::NegationInNegation);
        }
    }
    Ok(())
}

fn check_constraints(rule: &Rule) -> Result<(), ItemError> {
    if rule.constraints.is_empty() {
        return Ok(());
    }
    let mut known = rule.bound_variables();
    for constraint in &rule.constraints {
        let needed = match constraint.equated() {
            Some(_) => constraint.right.variables(),
            None => constraint.variables(),
        };
        if let Some(unknown) = needed.into_iter().find(|name| !known.contains(name)) {
            return Err(ItemError::NoValueFor(unknown.clone()));
        }
        known.extend(constraint.equated());
    }
    Ok(())
}

/// A question is written as a case is.
pub fn check_question(frame: &Frame, is_party: IsParty) -> Result<(), ItemError> {
    check_frame(frame, Within::Case, is_party, 1)
}

fn check_frame(
    frame: &Frame,
    within: Within,
    is_party: IsParty,
    depth: usize,
) -> Result<(), ItemError> {
    if depth > MAX_NESTING {
        return Err(ItemError::TooDeep);
    }
    if frame.roles.len() > MAX_FILLERS {
        return Err(ItemError::TooMany {
            what: Counted::Fillers,
            limit: MAX_FILLERS,
        });
    }
    for role in &frame.roles {
        if let Some(error) = filler_error(&role.filler, within, is_party) {
            let role = role.clone();
            return Err(ItemError::Filler { role, error });
        }
        if let Some(inner) = role.filler.frame() {
            check_frame(inner, within, is_party, depth + 1)?;
        }
    }
    Ok(())
}

/// What is wrong with a filler itself, apart from its own roles.
fn filler_error(filler: &Term, within: Within, is_party: IsParty) -> Option<FillerError> {
    let in_rule = matches!(within, Within::Antecedent | Within::Consequent);
    Some(match (filler.affirmed(), filler.described()) {
        _ if filler.is_negated() && within != Within::Antecedent => {
            FillerError::TestOutsideAntecedent
        }
        (Term::Variable(..), _) if !in_rule => FillerError::VariableOutsideRule,
        (Term::Variable(_, Some(_)), Term::Variable(..) | Term::Same(_)) => {
            FillerError::VariableDescribesVariable
        }
        (_, Term::Party(name)) if !is_party(name) => FillerError::UnknownParty,
        (_, Term::Same(_)) if within == Within::Party => FillerError::RoleOfCaseInParty,
        (_, Term::Bound(..) | Term::OneOf(_)) if within != Within::Antecedent => {
            FillerError::TestOutsideAntecedent
        }
        (_, Term::Number(number) | Term::Bound(_, number)) if !number.is_finite() => {
            FillerError::NotFinite
        }
        (_, Term::OneOf(values)) if values.is_empty() => FillerError::NoValues,
        _ => return None,
    })
}

fn is_chance(number: f64) -> bool {
    (0.0..=1.0).contains(&number)
}

impl Design {
    fn check(&self) -> Result<(), LabError> {
        at_most(Counted::Trials, self.trials as usize, MAX_TRIALS)?;
        at_most(Counted::Points, self.examples.len(), MAX_POINTS)?;
        unique(
            Counted::Variants,
            self.variants.iter().map(|variant| variant.name()),
        )?;
        if self.trials == 0 || self.variants.is_empty() {
            return Err(LabError::NothingToRun);
        }
        if !self.examples.is_sorted_by(|a, b| a < b) {
            return Err(LabError::ExamplesDoNotRise);
        }
        if !is_chance(self.noise) {
            return Err(LabError::NoiseIsNoChance(self.noise));
        }
        self.generate.as_ref().map_or(Ok(()), Generator::check)
    }
}

impl Generator {
    pub(crate) fn check(&self) -> Result<(), LabError> {
        let rules = self.chains.saturating_mul(self.steps) as usize;
        let cases = self.cases.saturating_add(self.held_back) as usize;
        let features = self.features as usize;
        at_most(Counted::GeneratedRules, rules, MAX_RULES)?;
        at_most(Counted::GeneratedCases, cases, MAX_CASES)?;
        at_most(Counted::GeneratedFeatures, features, MAX_GENERATED_FEATURES)?;
        at_most(
            Counted::GeneratedValues,
            features * cases,
            MAX_GENERATED_VALUES,
        )?;

        let is_possible = self.chains > 0
            && self.steps > 1
            && self.values > 1
            && (1..=self.features).contains(&self.conditions)
            && is_chance(self.near_misses);
        if !is_possible {
            return Err(LabError::ImpossibleShape);
        }
        Ok(())
    }
}
