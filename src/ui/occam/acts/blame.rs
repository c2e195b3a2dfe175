//! Blame: the broken proof again, now with its fault traced to a rule.

use yew::prelude::*;

use super::candidates::candidates;
use super::explain::Explain;
use crate::occam::Moment;
use crate::ui::occam::foot::CaseProps;
use crate::ui::occam::parts::paged;
use crate::ui::occam::pattern::{self, Contrast};
use crate::ui::occam::state::State;

#[component]
pub fn Blame(props: &CaseProps) -> Html {
    let CaseProps { state, moment, .. } = props;
    // The blame can fall on a rule that the nearest attempt doesn't use.
    let shows_the_proof = moment.proof_of_the_blame().is_some() || moment.retrieved().is_empty();
    let is_mended_elsewhere =
        moment.proof_of_the_blame().is_none() && moment.chosen_candidate().is_some();
    html! {
        <div class="stack">
            if !shows_the_proof {
                { recalled(state, moment) }
            } else if !is_mended_elsewhere {
                <Explain ..props.clone() />
            }
            { candidates(state, moment, true) }
        </div>
    }
}

/// The patterns that explanatory indices retrieved, and what the case lacks of them.
pub fn recalled(state: &State, moment: &Moment) -> Html {
    let contrast = Contrast::Case(moment.differences());
    let titled = |schema| pattern::titled(state, schema, contrast);
    paged(moment.retrieved().iter().map(titled).collect())
}
