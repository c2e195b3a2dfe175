//! The rules as sentences, read only.

use yew::prelude::*;

use super::state::{State, StateProps};
use crate::occam::{Item, List, Path, Rule};
use crate::ui::widgets::{Shared, button, checkbox, set};
use crate::words::occam::english::Part;

#[derive(Clone, PartialEq)]
pub struct RuleMark {
    pub rule: String,
    pub kind: Marking,
}

#[derive(Clone, PartialEq)]
pub enum Marking {
    Used,
    Blamed(Vec<Path>),
    Revised { before: Rule, note: String },
    New,
}

#[derive(PartialEq, Properties)]
pub struct RulesProps {
    pub state: State,
    pub rules: Option<Shared<Vec<Rule>>>,
    pub marks: Vec<RuleMark>,
    pub footer: Html,
    pub shows_domain: bool,
    pub on_domain: Callback<bool>,
}

#[component]
pub fn Rules(props: &RulesProps) -> Html {
    let state = &props.state;
    let rules = props.rules.as_deref().unwrap_or(&state.lab.rules);
    let mark = |rule: &Rule| props.marks.iter().find(|mark| mark.rule == rule.name);
    html! {
        <>
            { checkbox("Paper’s notation", *state.shows_notation, set(&state.shows_notation, !*state.shows_notation)) }
            <div class="rule-list panel">for rule in rules { { rule_view(state, rule, mark(rule)) } }</div>
            { props.footer.clone() }
        </>
    }
}

pub fn rule_view(state: &State, rule: &Rule, mark: Option<&RuleMark>) -> Html {
    let blamed = match mark.map(|mark| &mark.kind) {
        Some(Marking::Blamed(paths)) => &paths[..],
        _ => &[],
    };
    let part = |part: &Part| match part {
        Part::If => html! { <b>{ "If" }</b> },
        Part::Then => html! { <b>{ "then" }</b> },
        Part::Words(words) => html! { { words } },
        Part::Main(clause) | Part::Phrase(clause) => {
            let mark = blamed
                .iter()
                .any(|path| clause.covers(path))
                .then_some("blamed");
            html! { <span data-mark={mark}>{ clause.to_string() }</span> }
        }
    };
    let number = state.rule_number(&rule.name);
    html! {
        <div data-rule={(number - 1).to_string()}>
            <h2>{ format!("{number}. {}", rule.name) }</h2>
            <p>{ for state.english().rule(rule).parts.iter().map(part) }</p>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ItemProps {
    pub state: State,
    pub item: Item,
    pub on_close: Callback<()>,
    pub on_move: Callback<Item>,
}

#[component]
pub fn ItemEditor(props: &ItemProps) -> Html {
    button("", "Done", props.on_close.reform(|_| ()))
}

#[derive(PartialEq, Properties)]
pub struct AddProps {
    pub state: State,
    pub list: List,
    pub on_added: Callback<Item>,
}

#[component]
pub fn AddButtons(_: &AddProps) -> Html {
    Html::default()
}

#[component]
pub fn DomainEditor(_: &StateProps) -> Html {
    Html::default()
}
