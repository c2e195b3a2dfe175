//! Why a step can't be set as it stands. `words::lesson` has the sentences.

use super::node::puzzle;
use super::{Blame, Finding, Kind, Outcome, SHOWN, Step};
use crate::networks::{self, Edit, VariantEdit};
use crate::occam::{self, Rule};
use crate::scenario::{Error, Lab, Part, Scenario};

#[derive(Clone, Debug, PartialEq)]
pub struct StepProblem {
    /// The step's place, from 0.
    pub place: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    NoQuestion,
    TooFewChoices,
    BlankChoice,
    /// It names neither the curves nor the case that would decide it.
    Undecided,
    ForOtherLab,
    /// Students need this part of the page, and the task hides it.
    Hidden(Part),
    /// The lab refuses the step's change, as it would a student's.
    Refused(Error),
    /// It changes an item of this name, which the lab no longer has.
    ItemGone(String),
    CaseHeldBack(String),
    CaseGone(String),
    CurveGone(String),
    SameCurveTwice,
    /// The starting point or an earlier step has made its change already.
    AlreadyDone,
    /// There is no chart yet to sketch on.
    NoChart,
    /// The curve to be sketched is in plain view.
    CurveOnShow,
    NothingMisplaced,
    NothingBlamed,
    /// The blamed rule, of this name, is made only after students have had to answer.
    RuleNotYetMade(String),
    /// The students' copy would name the misplaced node, or mark the faulty condition.
    GivesItselfAway,
    /// The run gives this outcome, which no choice stands for.
    NoChoiceFor(Outcome),
    /// Every choice stands for the outcome that the run gives.
    EveryChoiceIsRight,
    TooLevelToSketch,
    /// No node clearly costs less than the costliest.
    EveryNodeIsRight,
}

/// Whatever can be seen to be wrong before the step is tried. `authors` is the author's own lab.
pub(super) fn before_trying(step: &Step, before: &Scenario, authors: &Lab) -> Result<(), Problem> {
    match (&before.lab, authors) {
        (Lab::Networks(lab), _) => check_in_networks(step, before, lab)?,
        (Lab::Occam(lab), Lab::Occam(authors)) => check_in_occam(step, before, lab, authors)?,
        (Lab::Occam(_), Lab::Networks(_)) => return Err(Problem::ForOtherLab),
    }
    if step.kind == Kind::Choice && step.choices.is_empty() {
        return Err(Problem::TooFewChoices);
    }
    if !step.is_decided() {
        return Err(Problem::Undecided);
    }
    if step.kind == Kind::Sketch {
        require(before, Part::Chart)?;
    }
    Ok(())
}

/// The same once its change has been made.
pub(super) fn after_trying(step: &Step, before: &Scenario) -> Result<(), Problem> {
    let curves = step.curves(before);
    let is_known = |name: &&String| {
        *name == SHOWN || curves.contains(name) || step.variant_named(name, before).is_some()
    };
    if let Some(name) = step.compare.iter().find(|name| !is_known(name)) {
        return Err(Problem::CurveGone(name.clone()));
    }
    if matches!(&step.compare[..], [first, second] if first == second) {
        return Err(Problem::SameCurveTwice);
    }
    if step.is_judged() && step.is_done_in(before) {
        match step.kind {
            Kind::Sketch => return Err(Problem::CurveOnShow),
            Kind::Choice | Kind::BlamedCondition if step.has_a_change() => {
                return Err(Problem::AlreadyDone);
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether students can pick what is blamed among the rules that they see beforehand.
pub(super) fn in_the_blame(finding: Option<&Finding>, before: &Scenario) -> Result<(), Problem> {
    let Some(Finding::Blamed(blames)) = finding else {
        return Ok(());
    };
    let rules = before.rules_on_show();
    let is_on_show = |blame: &Blame| rules.iter().any(|rule| rule.name == blame.rule.name);
    match blames.first() {
        None => Err(Problem::NothingBlamed),
        Some(_) if blames.iter().any(is_on_show) => Ok(()),
        Some(blame) => Err(Problem::RuleNotYetMade(blame.rule.name.clone())),
    }
}

pub(super) fn in_the_words(step: &Step) -> Result<(), Problem> {
    let offers_choices = step.kind == Kind::Choice;
    if step.ask.trim().is_empty() {
        Err(Problem::NoQuestion)
    } else if offers_choices && step.choices.len() < 2 {
        Err(Problem::TooFewChoices)
    } else if offers_choices && step.choices.iter().any(|it| it.text.trim().is_empty()) {
        Err(Problem::BlankChoice)
    } else {
        Ok(())
    }
}

/// Whether a student could be right about what the run showed, and could be wrong.
pub(super) fn in_the_finding(step: &Step, finding: &Finding) -> Result<(), Problem> {
    if let Some(outcome) = finding.outcome() {
        let right = step.choices.iter().filter(|it| it.when == outcome).count();
        return match right {
            0 => Err(Problem::NoChoiceFor(outcome)),
            all if all == step.choices.len() => Err(Problem::EveryChoiceIsRight),
            _ => Ok(()),
        };
    }
    match finding {
        Finding::Curve { shape, .. } if shape.is_nearly_level() => Err(Problem::TooLevelToSketch),
        Finding::Costs { costs, .. } if costs.len() == finding.costliest().len() => {
            Err(Problem::EveryNodeIsRight)
        }
        _ => Ok(()),
    }
}

fn require(scenario: &Scenario, part: Part) -> Result<(), Problem> {
    if scenario.shows(part) {
        Ok(())
    } else {
        Err(Problem::Hidden(part))
    }
}

fn check_in_networks(step: &Step, before: &Scenario, lab: &networks::Lab) -> Result<(), Problem> {
    if step.kind == Kind::BlamedCondition || !step.present.is_empty() {
        return Err(Problem::ForOtherLab);
    }
    for variant in step.variants_new_to(lab) {
        // Whatever a variant on the chart has already, a copy of it has too.
        let is_given = |fault: &&_| lab.variants.iter().any(|it| it.faults.contains(fault));
        for fault in variant.faults.iter().filter(|fault| !is_given(fault)) {
            let edit = Edit::Variant(VariantEdit::Fault(fault.clone()));
            if let Err(Error::HiddenTool(tool)) = before.check_networks_edit(&edit) {
                return Err(Problem::Hidden(tool));
            }
        }
        if lab.variants.iter().all(|it| it.method != variant.method) {
            require(before, Part::Extras)?;
        }
    }
    if step.kind == Kind::MisplacedNode {
        check_the_puzzle(before, lab)?;
    }
    Ok(())
}

fn check_the_puzzle(before: &Scenario, lab: &networks::Lab) -> Result<(), Problem> {
    let puzzle = puzzle(before).ok_or(Problem::NothingMisplaced)?;
    let made = before.steps().iter().flat_map(|step| &step.make);
    let faults = lab.variants.iter().chain(made).flat_map(|it| &it.faults);
    let mut named = faults.filter_map(networks::Fault::node);
    let is_named = named.any(|node| puzzle.misplaced.iter().any(|it| it == node));
    let is_pointed_out = before.shows(Part::World) && !puzzle.variant.has_random_fault();
    if is_named || is_pointed_out {
        return Err(Problem::GivesItselfAway);
    }
    Ok(())
}

fn check_in_occam(
    step: &Step,
    before: &Scenario,
    lab: &occam::Lab,
    authors: &occam::Lab,
) -> Result<(), Problem> {
    if step.kind.asks_for_a_node() || !step.make.is_empty() || !step.is_scripted() {
        return Err(Problem::ForOtherLab);
    }
    for name in &step.present {
        require(before, Part::Steps)?;
        match authors.cases.iter().find(|case| case.name == *name) {
            Some(case) if case.held_back => return Err(Problem::CaseHeldBack(name.clone())),
            Some(_) => {}
            None => return Err(Problem::CaseGone(name.clone())),
        }
    }
    if let Some(name) = rule_gone(step, lab) {
        return Err(Problem::ItemGone(name.clone()));
    }
    if step.set.contains_key("repair") {
        require(before, Part::Extras)?;
    }
    match step.kind {
        Kind::Sketch if lab.experiment.is_none() => Err(Problem::NoChart),
        Kind::BlamedCondition if lab.rules.iter().any(Rule::has_faults) => {
            Err(Problem::GivesItselfAway)
        }
        Kind::BlamedCondition => require(before, Part::Rules),
        _ => Ok(()),
    }
}

/// A rule that the step edits, and that the lab lacks. One that it adds comes with its name.
fn rule_gone<'a>(step: &'a Step, lab: &occam::Lab) -> Option<&'a String> {
    let changes = step.set.get("rules")?.as_object()?;
    let mut edits = changes
        .iter()
        .filter(|(_, change)| change["name"].is_null());
    let (name, _) = edits.find(|(name, _)| lab.rules.iter().all(|rule| rule.name != **name))?;
    Some(name)
}
