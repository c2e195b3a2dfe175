//! What an act points out among the rules.

use crate::occam::{Act, Event, Explanation, Moment, Path};
use crate::ui::occam::editor::{Marking, RuleMark};
use crate::ui::occam::state::State;
use crate::ui::occam::wires::{Course, Wire};

pub fn rule_marks(moment: &Moment) -> Vec<RuleMark> {
    let mark = |rule: &str, kind| RuleMark {
        rule: rule.to_owned(),
        kind,
    };
    let mut marks = Vec::new();
    if moment.act == Act::Mend {
        for revision in moment.revisions() {
            let before = revision.before.clone();
            let note = String::new();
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
            marks.push(mark(rule, Marking::Blamed(failed_paths(moment, rule))));
        }
    } else if moment.act == Act::Explain {
        let steps = moment.proof().into_iter().flat_map(Explanation::way_taken);
        marks.extend(steps.map(|(_, taken)| mark(&taken.rule, Marking::Used)));
    }
    marks
}

/// A case that goes no further than its broken proof shows the fault there and then.
fn is_tracing_the_fault(moment: &Moment) -> bool {
    moment.act == Act::Blame || (moment.act == Act::Explain && moment.is_last_act())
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
        names.dedup();
    }
    names
}

fn failed_paths(moment: &Moment, rule: &str) -> Vec<Path> {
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
    line().into_iter().collect()
}
