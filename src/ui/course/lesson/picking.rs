//! Answering a lesson by clicking in the lab: a node of the hierarchy, or a phrase of a rule.

use yew::prelude::*;

use super::{consider, tentative};
use crate::occam::Rule;
use crate::scenario::lesson::{Condition, Kind, Prediction};
use crate::scenario::{Lab, Scenario};
use crate::ui::store::Store;
use crate::words::occam::english::{Clause, English, Part};

/// Whether a click on a node is an answer, and no use of a tool.
pub fn asks_for_a_node(store: &Store) -> bool {
    let question = store.scenario.open_question();
    question.is_some_and(|step| step.kind.asks_for_a_node())
}

pub fn pick_node(store: &Store, name: String) {
    let Some(step) = store.scenario.open_question() else {
        return;
    };
    if step.nodes_to_pick(&store.scenario).contains(&name) {
        consider(store, Some(Prediction::Node(name)));
    } else if step.kind == Kind::CostliestAblation {
        store.remark(format!(
            "“{name}” can’t be ablated. Pick one of the concepts below the root."
        ));
    } else {
        store.remark(format!(
            "“{name}” can’t be the answer. Pick one of the nodes below the root."
        ));
    }
}

/// The node that the student is thinking of.
pub fn picked_node(store: &Store) -> Option<String> {
    match tentative(store)? {
        Prediction::Node(name) => Some(name),
        _ => None,
    }
}

pub fn asks_for_a_condition(store: &Store) -> bool {
    let question = store.scenario.open_question();
    question.is_some_and(|step| step.kind == Kind::BlamedCondition)
}

pub(super) fn conditions_on_show(scenario: &Scenario) -> Vec<Condition> {
    let Lab::Occam(lab) = &scenario.lab else {
        return Vec::new();
    };
    let english = English::of(lab);
    let mut conditions = Vec::new();
    for rule in scenario.rules_on_show() {
        let sentence = english.rule(&rule);
        conditions.extend(sentence.clauses().map(|it| condition(&english, &rule, it)));
    }
    conditions
}

fn condition(english: &English, rule: &Rule, clause: &Clause) -> Condition {
    let says = english.condition(rule, &clause.path).to_string();
    Condition::new(rule, says, &clause.speaks_of)
}

/// While the lesson asks for a condition, a rule's sentence with each phrase a possible answer.
pub fn pickable_rule(store: &Store, english: &English, rule: &Rule) -> Option<Html> {
    if !asks_for_a_condition(store) {
        return None;
    }
    let part = |part: &Part| match part {
        Part::If => html! { <b>{ "If" }</b> },
        Part::Then => html! { <b>{ "then" }</b> },
        Part::Words(words) => words.into(),
        Part::Main(clause) | Part::Phrase(clause) => {
            phrase(store, clause, condition(english, rule, clause))
        }
    };
    Some(
        html! { <p class="phrases pickable">{ for english.rule(rule).parts.iter().map(part) }</p> },
    )
}

fn phrase(store: &Store, clause: &Clause, condition: Condition) -> Html {
    let answer = Some(Prediction::Condition(condition));
    let is_picked = tentative(store) == answer;
    let store = store.clone();
    let onclick = Callback::from(move |_| consider(&store, answer.clone()));
    html! {
        <button type="button" class="phrase chip" aria-pressed={is_picked.to_string()} {onclick}>
            { clause.to_string() }
        </button>
    }
}
