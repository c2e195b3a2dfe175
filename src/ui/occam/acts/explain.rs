//! Explain: the proof, right or wrong, or the attempt that came nearest to one.

use yew::prelude::*;

use super::story::Story;
use crate::ui::occam::foot::CaseProps;
use crate::ui::occam::proof::{Proof, Telling};

#[component]
pub fn Explain(props: &CaseProps) -> Html {
    let moment = &props.moment;
    let Some(explanation) = moment.proof() else {
        return html! { <Story ..props.clone() /> };
    };
    let telling = if moment.is_misproved() {
        Telling::Wrong
    } else {
        Telling::AsItStands
    };
    let blamed = moment.contrast().map(|contrast| contrast.rule.clone());
    html! {
        <Proof state={props.state.clone()} case={props.case} explanation={explanation.clone()} {telling} {blamed} />
    }
}
