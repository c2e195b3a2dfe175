//! The foot of a case: what is happening, the five acts, and the way on.

use yew::prelude::*;

use super::state::State;
use super::{acts, onward};
use crate::occam::{Act, Moment, Move, Position};
use crate::ui::guide::Glossed;
use crate::ui::widgets::{Dialog, Menu, Shared, button, set};
use crate::words::occam::events;
use crate::words::occam::narration::{Aside, Narration, Passage};

#[derive(Clone, PartialEq, Properties)]
pub struct CaseProps {
    pub state: State,
    pub moment: Shared<Moment>,
    /// The lab's number for the case on show, which may not have been presented yet.
    pub case: usize,
}

#[component]
pub fn Foot(props: &CaseProps) -> Html {
    let CaseProps { state, moment, .. } = props;
    let aside = use_state(|| None::<Aside>);
    let case = &state.lab.cases[props.case];
    let mut narration = match moment.case() {
        Some(_) => Narration::of(moment, case, state.english()),
        None => Narration::opening(case),
    };
    narration.mention_held_back(moment, &state.lab);
    let passage = |passage: Passage| match passage {
        Passage::Plain(text) => html! { <Glossed {text} /> },
        Passage::Verdict(text) => html! { <b>{ text }</b> },
        Passage::Link(text, opened) => button("link", &text, set(&aside, Some(opened))),
    };
    let previous = moment
        .previous()
        .map(|position| state.on_move_in_place(Move::To(position)));
    html! {
        <div class="foot">
            <p class="sentence" role="status" tabindex="-1">
                { for narration.passages.into_iter().map(passage) }
            </p>
            <div class="acts" role="group" aria-label="Acts">
                for act in Act::ALL { { act_button(props, act) } }
            </div>
            <div class="onward">
                <Menu label="More">{ more(state, moment) }</Menu>
                <button type="button" class="quiet back" aria-disabled={previous.is_none().then_some("true")}
                    onclick={previous}>{ "Back" }</button>
                { onward::button(state, moment) }
            </div>
            if let Some(opened) = *aside {
                <Dialog class="broad" title={acts::aside_title(opened)} onclose={set(&aside, None)}>
                    { acts::aside(state, moment, opened) }
                </Dialog>
            }
        </div>
    }
}

/// An act that the case skips looks like any other until the story has passed it.
fn act_button(props: &CaseProps, act: Act) -> Html {
    let CaseProps { state, moment, .. } = props;
    let is_presented = moment.case().is_some();
    let is_passed = act < moment.act || (is_presented && moment.is_last_act());
    let is_skipped = is_passed && !moment.has_act(act);
    let chosen = if is_presented {
        Move::To(Position::new(moment.step, act))
    } else {
        let case = props.case;
        Move::Present { case, act }
    };
    let class = if is_skipped {
        Some("skipped")
    } else {
        (act < moment.act).then_some("told")
    };
    html! {
        <button type="button" {class} aria-current={(act == moment.act).then_some("step")}
            aria-disabled={is_skipped.then_some("true")}
            title={is_skipped.then_some("This case has no need of this act.")}
            onclick={(!is_skipped).then(|| state.on_move_in_place(chosen))}>
            { events::act(act) }
        </button>
    }
}

fn more(state: &State, moment: &Moment) -> Html {
    html! {
        <>
            if moment.still_to_learn(&state.lab).next().is_some() {
                { button("", "Present all the cases", state.on_move(Move::PresentAll)) }
            }
            if moment.case().is_some() {
                { button("", "Take this case back", state.on_move(Move::TakeBack)) }
                { button("", "Start over", state.on_move(Move::StartOver)) }
            }
        </>
    }
}
