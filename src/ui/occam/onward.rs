//! Where the walk-through goes next, and the button that takes it there.

use yew::prelude::*;

use super::focus::Focus;
use super::state::State;
use super::tabs::is_offered;
use crate::occam::{Act, Moment, Move, Position, Tab};
use crate::words::occam::events;

/// The cases that the step of a lesson asks for, in order, if it asks for any.
fn lessons_cases(state: &State) -> Option<Vec<usize>> {
    let step = state.store.scenario.lesson_step()?;
    let number = |name: &String| state.lab.cases.iter().position(|case| case.name == *name);
    let cases: Vec<usize> = step.present.iter().map(number).collect::<Option<_>>()?;
    (!cases.is_empty()).then_some(cases)
}

/// A lesson leads the way until its last step is done.
fn next_move(state: &State, moment: &Moment) -> Option<Move> {
    let Some(wanted) = lessons_cases(state) else {
        return moment.next(&state.lab);
    };
    let presented: Vec<usize> = moment.turns.iter().map(|turn| turn.case).collect();
    if state.store.scenario.is_on_its_last_step() && presented.starts_with(&wanted) {
        return moment.next(&state.lab);
    }
    moment.next_towards(&wanted)
}

/// The case whose story is told. Until one is presented, that is the first to come.
pub fn case_on_show(state: &State) -> Option<usize> {
    let moment = state.moment.as_ref()?;
    moment.case().or_else(|| match next_move(state, moment)? {
        Move::Present { case, .. } => Some(case),
        _ => None,
    })
}

/// A callback that shows a case's story, and presents the case if it must.
pub fn go_to(state: &State, case: usize) -> Callback<MouseEvent> {
    state.on(move |state, _| {
        let Some(moment) = &state.moment else { return };
        let act = Act::Story;
        let place = moment.turns.iter().position(|turn| turn.case == case);
        state.make(match place {
            Some(place) => Move::To(Position::new(place + 1, act)),
            None => Move::Present { case, act },
        });
        state.focus(Focus::Onward);
    })
}

pub fn button(state: &State, moment: &Moment) -> Html {
    let next = next_move(state, moment);
    let onclick = next.map(|next| state.on_move(next));
    html! {
        <>
            <button type="button" class="primary" data-action="next" disabled={next.is_none()} {onclick}>
                { label(state, moment, next) }
            </button>
            if next.is_none() { { beyond_the_end(state) } }
        </>
    }
}

/// Leads from the last case to the questions, if the lab has any, or else to the experiment. A
/// lesson says for itself what comes next.
fn beyond_the_end(state: &State) -> Html {
    let has_questions = !state.lab.questions.is_empty() && is_offered(state, Tab::Ask);
    let (tab, label) = if has_questions {
        (Tab::Ask, "Ask questions")
    } else {
        (Tab::Experiment, "Try an experiment")
    };
    let onclick = state.on(move |state, _| {
        state.choose(tab);
        state.focus(Focus::Tab);
    });
    html! {
        if is_offered(state, tab) && state.store.scenario.lesson_step().is_none() {
            <button type="button" class="primary" {onclick}>{ label }</button>
        }
    }
}

fn label(state: &State, moment: &Moment, next: Option<Move>) -> String {
    if let Some(act) = moment.next_act() {
        return events::onward(moment, act);
    }
    let label = match next {
        None if moment.still_to_learn(&state.lab).next().is_none() => "The end",
        None => "Done for now",
        Some(Move::StartWith(_)) => "Start again",
        Some(Move::Present { case, .. }) if moment.turns.is_empty() => {
            match state.lab.cases[case].teaches {
                Some(_) => "Learn from it",
                None => "Explain it",
            }
        }
        Some(_) => "Next case",
    };
    label.into()
}
