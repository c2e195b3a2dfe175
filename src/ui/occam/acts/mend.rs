//! Mend: the proof with its broken link made whole, or the example that a rule learns from.

use yew::prelude::*;

use super::candidates::candidates;
use super::explain::Explain;
use crate::occam::Moment;
use crate::ui::occam::foot::CaseProps;
use crate::ui::occam::parts::{Titled, notation, sentences};
use crate::ui::occam::proof::{Proof, Telling};
use crate::ui::occam::state::State;
use crate::words::occam::english::Clause;

#[component]
pub fn Mend(props: &CaseProps) -> Html {
    let CaseProps { state, moment, .. } = props;
    let picture = match moment.proof_of_the_blame() {
        Some(attempt) if !moment.revisions().is_empty() => html! {
            <Proof state={state.clone()} case={props.case} explanation={attempt.clone()} telling={Telling::Mended} />
        },
        None if moment.derived_example().is_some() => derived_example(state, moment),
        None if moment.chosen_candidate().is_some() => {
            return candidates(state, moment, true).unwrap_or_default();
        }
        _ => html! { <Explain ..props.clone() /> },
    };
    html! { <div class="stack">{ picture }{ candidates(state, moment, false) }</div> }
}

/// The one step of the case that the blamed rule should have covered.
pub fn derived_example(state: &State, moment: &Moment) -> Html {
    let Some(example) = moment.derived_example() else {
        return Html::default();
    };
    let clauses = state
        .english()
        .applied(example, &moment.parties_of_the_example());
    let is_cause = |clause: &Clause| clause.path.first() < Some(&example.antecedents.len());
    let (cause, effect): (Vec<Clause>, Vec<Clause>) = clauses.into_iter().partition(is_cause);
    html! {
        <div class="stack">
            <p class="hint">
                { "This is the part of the case that the rule should have explained. \
                   The paper calls this a new foundational example." }
            </p>
            <div class="columns">
                <Titled class="known" title="What came first">{ sentences(&cause) }</Titled>
                <Titled class="happened" title="What followed">{ sentences(&effect) }</Titled>
            </div>
            { notation(state, &format!("{example:#}")) }
        </div>
    }
}
