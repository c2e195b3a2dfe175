//! The changes that the reviser weighed, of which the user may choose another.

use yew::prelude::*;

use crate::occam::{Candidate, Moment, Move, Revision};
use crate::ui::occam::parts::keyed_by_place;
use crate::ui::occam::state::State;
use crate::words::occam::{revisions, weighing};

/// The list is folded away where the act has a table of cases to show, or has made its choice.
pub fn candidates(state: &State, moment: &Moment, is_open: bool) -> Option<Html> {
    let shown = moment.candidates();
    let summary = match (shown.len(), moment.chosen_candidate()) {
        (0, _) => return None,
        (1, Some(_)) => "The cases for and against this change",
        (_, Some(_)) => "OCCAM weighed other changes too. Choose among the best",
        (_, None) => "OCCAM weighed these changes, and made none. Choose for it",
    };
    let items = shown.iter().map(|each| candidate(state, each));
    Some(html! {
        <details class="weighed" open={is_open}>
            <summary>{ summary }</summary>
            <ol class="candidates">{ keyed_by_place(items) }</ol>
        </details>
    })
}

fn candidate(state: &State, candidate: &Candidate) -> Html {
    let change = |revision: &Revision| {
        let number = state.rule_number(&revision.before.name);
        let changes = revisions::in_words(revision, state.english());
        format!("Rule {number} {changes}. ")
    };
    let evidence = &candidate.evidence;
    let choose = state.on_move_in_place(Move::ChooseCandidate(candidate.rank));
    html! {
        <li class={candidate.chosen.then_some("chosen")}>
            <p class="change">{ for candidate.revisions.iter().map(change) }</p>
            <p class="evidence">
                <span><b>{ "For: " }</b>{ weighing::cases_or_none(&evidence.supporting) }{ ". " }</span>
                <span class={(!evidence.opposing.is_empty()).then_some("problem")}>
                    <b>{ "Against: " }</b>{ weighing::cases_or_none(&evidence.opposing) }{ "." }
                </span>
            </p>
            <button type="button" class="action" aria-disabled={candidate.chosen.then_some("true")}
                onclick={(!candidate.chosen).then_some(choose)}>
                { if candidate.chosen { "Chosen" } else { "Choose this one" } }
            </button>
        </li>
    }
}
