//! What an act points out among the rules.

use crate::occam::{Act, Change, Event, Explanation, Moment, Path, Stop};
use crate::ui::occam::editor::{Marking, RuleMark};
use crate::ui::occam::state::State;
use crate::ui::occam::wires::{Course, Wire};
use crate::words::occam::weighing;

pub fn rule_marks(moment: &Moment) -> Vec<RuleMark> {
    let mark = |rule: &str, kind| RuleMark {
        rule: rule.to_owned(),
        kind,
    };
    let mut marks = Vec::new();
    if moment.act == Act::Mend {
        for revision in moment.revisions() {
            let before = revision.before.clone();
            let chosen = moment.chosen_candidate();
            let note = chosen.map_or(String::new(), |chosen| weighing::result(&chosen.evidence));
            marks.push(mark(
                &revision.after.name,
                Marking::Revised { before, note },
            ));
        }
        for event in moment.events_of_this_act() {
            match event {
                Event::RuleMade(rule) => marks.push(mark(&rule.name, Marking::New)),
                Event::RuleHolds(rule) => marks.push(mark(&rule.name, Marking::Used)),
                _ => {}
            }
        }
    } else if is_tracing_the_fault(moment) {
        for rule in rules_at_fault(moment) {
            let is_compared = moment.contrast().is_some_and(|it| it.rule == rule);
            let kind = if is_compared {
                Marking::TooGeneral
            } else {
                Marking::Blamed(failed_paths(moment, rule))
            };
            marks.push(mark(rule, kind));
        }
    } else if matches!(moment.act, Act::Explain | Act::Blame) {
        let steps = moment.proof().into_iter().flat_map(Explanation::way_taken);
        marks.extend(steps.map(|(_, taken)| mark(&taken.rule, Marking::Used)));
    }
    marks
}

/// A case that goes no further than its broken proof shows the fault there and then.
fn is_tracing_the_fault(moment: &Moment) -> bool {
    let has_nothing_to_compare = matches!(
        moment.stop(),
        Some(Stop::NoSchema | Stop::SeveralSchemata(_))
    );
    let is_time = moment.act == Act::Blame || (moment.act == Act::Explain && moment.is_last_act());
    is_time && !has_nothing_to_compare
}

/// The rules that are blamed, or else those at which the proof breaks.
fn rules_at_fault(moment: &Moment) -> Vec<&str> {
    let mut names: Vec<&str> = moment
        .blamed()
        .iter()
        .map(|rule| rule.name.as_str())
        .collect();
    if names.is_empty() {
        let unmet = moment.proof().into_iter().flat_map(Explanation::unmet);
        names.extend(unmet.map(|unmet| unmet.rule.as_str()));
        names.extend(moment.contrast().map(|contrast| contrast.rule.as_str()));
        names.dedup();
    }
    names
}

fn failed_paths(moment: &Moment, rule: &str) -> Vec<Path> {
    if moment.proof_of_the_blame().is_none()
        && let Some(chosen) = moment.chosen_candidate()
    {
        let own = chosen.revisions.iter().filter(|it| it.before.name == rule);
        let changes = own.flat_map(|revision| &revision.changes);
        return changes.filter_map(Change::path).cloned().collect();
    }
    let unmet = moment.proof().into_iter().flat_map(Explanation::unmet);
    let own = unmet.filter(|unmet| unmet.rule == rule);
    own.map(|unmet| unmet.path.clone()).collect()
}

/// The line from the first fact that fails to the phrase in the rule that asks for it.
pub fn line_to_the_rule(state: &State) -> Vec<Wire> {
    let line = || {
        let moment = state.moment.as_ref()?;
        let unmet = moment.proof_of_the_blame()?.unmet().next()?;
        let rule = state.rule_number(&unmet.rule) - 1;
        let (class, mark) = match moment.act {
            Act::Mend => ("mended", "removed"),
            _ if is_tracing_the_fault(moment) => ("fault", "blamed"),
            _ => return None,
        };
        Some(Wire {
            from: ".stage .failure".into(),
            to: format!("[data-rule='{rule}'] [data-mark={mark}]"),
            course: Course::Across,
            class,
        })
    };
    line()
        .or_else(|| line_from_the_cases(state))
        .into_iter()
        .collect()
}

/// The line from what tells the cases apart to the phrase that the rule has gained for it.
fn line_from_the_cases(state: &State) -> Option<Wire> {
    let moment = state
        .moment
        .as_ref()
        .filter(|moment| moment.act == Act::Mend)?;
    let rule = state.rule_number(&moment.contrast()?.rule) - 1;
    Some(Wire {
        from: ".stage tr.used".into(),
        to: format!("[data-rule='{rule}'] [data-mark=added]"),
        course: Course::Across,
        class: "mended",
    })
}
