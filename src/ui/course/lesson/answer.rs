//! The controls with which a student answers each kind of step.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::picking::conditions_on_show;
use super::{consider, tentative};
use crate::scenario::lesson::{self, Kind, Prediction};
use crate::ui::store::{Store, use_store};
use crate::ui::widgets::{Choice, button};
use crate::words::capitalized;

/// In characters. A hand-in has to fit in a spreadsheet's cell.
const LONGEST_REASON: &str = "2000";

/// Tells a student where to answer, if that isn't on the card.
pub fn hint(kind: Kind) -> &'static str {
    match kind {
        Kind::Choice | Kind::Reason => "",
        Kind::Sketch => "Draw across the chart below, from left to right.",
        Kind::BlamedCondition => "Click its phrase in the rules, or take it from the list.",
        Kind::CostliestAblation | Kind::CostliestPruning | Kind::MisplacedNode => {
            "Click it in the hierarchy, or take it from the list."
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct AnswerProps {
    pub onanswer: Callback<Prediction>,
}

#[component]
pub fn Answer(AnswerProps { onanswer }: &AnswerProps) -> Html {
    let store = use_store();
    let Some(step) = store.scenario.open_question() else {
        return Html::default();
    };
    let (control, label) = match step.kind {
        Kind::Choice => return choices(&step.choices, onanswer),
        Kind::Sketch => (Html::default(), "Use this sketch"),
        Kind::Reason => (html! { <Reason /> }, "Give this reason"),
        Kind::BlamedCondition => (condition_list(&store), "Use this condition"),
        Kind::CostliestAblation | Kind::CostliestPruning | Kind::MisplacedNode => {
            let nodes = step.nodes_to_pick(&store.scenario).into_iter();
            let options = nodes.map(|node| (node.clone(), Prediction::Node(node)));
            (list(&store, "Node", options.collect()), "Use this node")
        }
    };
    let onclick = tentative(&store).map(|answer| onanswer.reform(move |_| answer.clone()));
    html! {
        <>
            { control }
            <button type="button" class="leading" disabled={onclick.is_none()} {onclick}>{ label }</button>
        </>
    }
}

fn choices(choices: &[lesson::Choice], onanswer: &Callback<Prediction>) -> Html {
    let choice = |(place, choice): (usize, &lesson::Choice)| {
        button(
            "",
            &choice.text,
            onanswer.reform(move |_| Prediction::Choice(place)),
        )
    };
    choices.iter().enumerate().map(choice).collect()
}

fn condition_list(store: &Store) -> Html {
    let conditions = conditions_on_show(&store.scenario).into_iter();
    let options = conditions.map(|condition| {
        let label = format!("{}: {}", capitalized(&condition.rule), condition.says);
        (label, Prediction::Condition(condition))
    });
    list(store, "Condition", options.collect())
}

/// Every answer that can be clicked in the lab, each with its label.
fn list(store: &Store, label: &'static str, answers: Vec<(String, Prediction)>) -> Html {
    let picked = tentative(store);
    let place = answers
        .iter()
        .position(|(_, it)| Some(it) == picked.as_ref());
    let mut options = vec!["Choose…".to_owned()];
    options.extend(answers.iter().map(|(label, _)| label.clone()));
    let store = store.clone();
    let onchange = Callback::from(move |chosen: usize| {
        let answer = chosen.checked_sub(1).map(|place| answers[place].1.clone());
        consider(&store, answer);
    });
    html! { <Choice bare=true {label} {options} chosen={place.map_or(0, |place| place + 1)} {onchange} /> }
}

#[component]
fn Reason() -> Html {
    let store = use_store();
    let field = use_node_ref();
    let kept = match tentative(&store) {
        Some(Prediction::Reason(reason)) => reason,
        _ => String::new(),
    };
    // A text area has the same `value` property as an input, so it is cast to one.
    let filled = field.clone();
    use_effect_with(store.piece, move |_| {
        if let Some(field) = filled.cast::<HtmlInputElement>() {
            field.set_value(&kept);
        }
    });
    let oninput = Callback::from(move |event: InputEvent| {
        let typed = event.target_unchecked_into::<HtmlInputElement>().value();
        let reason = Some(typed.trim().to_owned()).filter(|reason| !reason.is_empty());
        consider(&store, reason.map(Prediction::Reason));
    });
    html! {
        <textarea ref={field} aria-label="Your reason" placeholder="Your reason" rows="2" maxlength={LONGEST_REASON} {oninput} />
    }
}
