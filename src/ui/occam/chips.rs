//! The cases as a row of chips: those presented, in their order, and then those to come.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::onward::go_to;
use super::parts::keyed_by_place;
use super::state::State;
use crate::occam::{Fared, Moment};
use crate::words::numbers::grouped;
use crate::words::occam::events;

/// The row reaches this many cases either way from the one on show. The table has all the others.
const REACH: usize = 20;

#[derive(PartialEq, Properties)]
pub struct ChipsProps {
    pub state: State,
    /// The lab's number for the case on show.
    pub current: Option<usize>,
}

#[component]
pub fn Chips(ChipsProps { state, current }: &ChipsProps) -> Html {
    let row = use_node_ref();
    let scrolled = row.clone();
    use_effect_with(
        (*current, state.moment.as_ref().map(|moment| moment.act)),
        move |_| {
            centre_the_current_chip(&scrolled);
        },
    );
    html! {
        <div ref={row} class="chips" role="group" aria-label="Cases">
            if let Some(moment) = &state.moment { { chips(state, moment, *current) } }
        </div>
    }
}

fn chips(state: &State, moment: &Moment, current: Option<usize>) -> Html {
    let mut order: Vec<usize> = moment.turns.iter().map(|turn| turn.case).collect();
    order.extend(moment.waiting(&state.lab));
    let first = moment.step.saturating_sub(REACH);
    let end = order.len().min(moment.step + REACH);
    let chip = |place: usize| {
        let case = order[place];
        let fared = moment.fared(place + 1).filter(|_| !state.is_veiled());
        let is_waiting = place >= moment.turns.len();
        html! {
            <button type="button" class={is_waiting.then_some("waiting")} title={fared.map(events::fared)}
                aria-pressed={(current == Some(case)).to_string()} onclick={go_to(state, case)}>
                if let Some(fared) = fared { <span class={mark(fared)} aria-hidden="true" /> }
                { &state.lab.cases[case].name }
            </button>
        }
    };
    let more = |count: usize, words: &str| {
        html! { if count > 0 { <small>{ format!("{} {words}", grouped(count as u64)) }</small> } }
    };
    html! {
        <>
            { more(first, "earlier") }
            { keyed_by_place((first..end).map(chip)) }
            { more(order.len() - end, "more") }
        </>
    }
}

fn mark(fared: Fared) -> &'static str {
    match fared {
        Fared::Well => "tick",
        Fared::Badly => "cross",
        Fared::Mended => "mended",
    }
}

fn centre_the_current_chip(row: &NodeRef) -> Option<()> {
    let row: HtmlElement = row.cast()?;
    let chip = row.query_selector("[aria-pressed=true]").ok()??;
    let chip: &HtmlElement = wasm_bindgen::JsCast::unchecked_ref(&chip);
    row.set_scroll_left(chip.offset_left() + (chip.offset_width() - row.client_width()) / 2);
    Some(())
}
