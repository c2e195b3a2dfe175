//! Explain: the proof, or the attempt that came nearest to one.

use yew::prelude::*;

use super::story::Story;
use crate::ui::occam::foot::CaseProps;
use crate::ui::occam::proof::Proof;

#[component]
pub fn Explain(props: &CaseProps) -> Html {
    match props.moment.proof() {
        Some(explanation) => html! {
            <Proof state={props.state.clone()} case={props.case} explanation={explanation.clone()} />
        },
        None => html! { <Story ..props.clone() /> },
    }
}
