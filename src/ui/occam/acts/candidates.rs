//! The changes that the reviser weighed, of which the user may choose another.

use yew::prelude::*;

use crate::occam::{Candidate, Event, Moment, Move, Revision};
use crate::ui::occam::parts::keyed_by_place;
use crate::ui::occam::state::State;
use crate::words::occam::{and_more, count, revisions, weighing};

/// The list is folded away where the act has a table of cases to show, or has made its choice.
pub fn candidates(state: &State, moment: &Moment, is_open: bool) -> Option<Html> {
    let (shown, left_out) = moment
        .events_so_far()
        .iter()
        .find_map(|event| match event {
            Event::Candidates { shown, left_out } => Some((shown, *left_out)),
            _ => None,
        })?;
    let changes = count(shown.len(), "change");
    let summary = match moment.chosen_candidate() {
        Some(_) if shown.len() == 1 => "The cases for and against this change".to_owned(),
        Some(_) => format!("OCCAM weighed {changes}. Choose another"),
        None => format!("OCCAM weighed {changes}, and made none. Choose for it"),
    };
    let items = shown.iter().map(|each| candidate(state, each));
    Some(html! {
        <details class="weighed" open={is_open}>
            <summary>{ summary }</summary>
            <ol class="candidates">{ keyed_by_place(items) }</ol>
            if left_out > 0 { <p class="hint">{ and_more(left_out) }</p> }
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
