//! The changes that the nearest repair weighed, of which the user may choose another.

use yew::prelude::*;

use crate::occam::{Candidate, Event, Moment, Move, Revision};
use crate::ui::occam::parts::{Titled, keyed_by_place};
use crate::ui::occam::state::State;
use crate::ui::widgets::button;
use crate::words::occam::{and_more, revisions};

pub fn candidates(state: &State, moment: &Moment) -> Option<Html> {
    let mut events = moment.events_of_this_act().iter();
    let (shown, left_out) = events.find_map(|event| match event {
        Event::Candidates { shown, left_out } if !shown.is_empty() => Some((shown, *left_out)),
        _ => None,
    })?;
    let items = shown.iter().map(|each| candidate(state, each));
    Some(html! {
        <Titled title="Changes that would explain the case, smallest first">
            <ol class="candidates">{ keyed_by_place(items) }</ol>
            if left_out > 0 { <p class="hint">{ and_more(left_out) }</p> }
        </Titled>
    })
}

fn candidate(state: &State, candidate: &Candidate) -> Html {
    let change = |revision: &Revision| {
        let number = state.rule_number(&revision.before.name);
        let changes = revisions::in_words(revision, state.english());
        format!("Rule {number} {changes}. ")
    };
    html! {
        <li class={candidate.chosen.then_some("chosen")}>
            <p>{ for candidate.revisions.iter().map(change) }</p>
            if let Some(reason) = &candidate.refused {
                <p class="problem">{ revisions::refusal(reason) }</p>
            } else if candidate.chosen {
                <b class="right">{ "Chosen" }</b>
            } else {
                { button("action", "Choose this one", state.on_move(Move::ChooseCandidate(candidate.rank))) }
            }
        </li>
    }
}
