//! The Ask tab: the paper's two kinds of question to the memory, with their answers.

use yew::prelude::*;

use super::cases::{add_button, edit_button, editor};
use super::focus::Focus;
use super::parts::{Panel, Titled, keyed_by_place, notation, paged};
use super::pattern::{self, Contrast, Half};
use super::state::State;
use crate::occam::{
    Answer, Ask, Cast, Cause, Item, List, Moment, Move, NearestSchema, Question, Term, WhatIf,
};
use crate::ui::widgets::button;
use crate::words::occam::{memory, questions as words};

pub fn questions(state: &State) -> Html {
    let moment = match state.shown_moment() {
        Ok(moment) => moment,
        Err(stand_in) => return stand_in,
    };
    let questions = &state.lab.questions;
    let card = |index: usize| {
        let question = &questions[index];
        let title = state.english().question(question);
        html! {
            <article class="question">
                <div class="heading">
                    <h2>{ &title }</h2>
                    { edit_button(state, Item::Question(index), &title) }
                </div>
                { notation(state, &format!("{:#}", question.frame)) }
                { reply(state, moment, question) }
            </article>
        }
    };
    html! {
        <Panel key="ask" label="Questions">
            { introduction(state, moment) }
            if let Some(item) = state.edited(List::Questions) {
                { editor(state, item) }
                { reply(state, moment, &questions[item.index()]) }
            } else {
                <div class="stack">{ keyed_by_place((0..questions.len()).map(card)) }</div>
                <div class="row">{ add_button(state, List::Questions) }</div>
            }
        </Panel>
    }
}

/// Says what the answers rest on, and offers to learn the cases that are left.
fn introduction(state: &State, moment: &Moment) -> Html {
    let is_empty = moment.memory().is_empty();
    let has_more = moment.still_to_learn(&state.lab).next().is_some();
    let is_midway = moment.step < moment.turns.len() || !moment.is_last_act();
    let present_all = state.on(|state, _| {
        let Some(moment) = &state.moment else { return };
        let mut view = state.view().clone();
        view.make(Move::PresentAll, moment, &state.lab);
        state.show(view);
        state.focus(Focus::MainPanel);
    });
    html! {
        <div class="row introduction">
            <p class="hint">{ words::introduction(is_empty) }</p>
            if has_more || is_midway {
                { button(if is_empty { "primary" } else { "" }, "Present all the cases", present_all) }
            }
        </div>
    }
}

fn reply(state: &State, moment: &Moment, question: &Question) -> Html {
    let walk = moment.walk();
    let reply = match question.ask {
        _ if moment.memory().is_empty() => Ok(Html::default()),
        Ask::WhatIf => {
            let reply = walk.what_if(&question.frame);
            reply.map(|reply| what_if(state, &reply))
        }
        Ask::WhatCouldCause => {
            let causes = walk.what_could_cause(&question.frame);
            causes.map(|causes| what_could_cause(state, &causes))
        }
    };
    let reply =
        reply.unwrap_or_else(|error| html! { <p class="problem">{ error.to_string() }</p> });
    html! { <div aria-live="polite"><div class="stack reply">{ reply }</div></div> }
}

fn what_if(state: &State, reply: &WhatIf) -> Html {
    let answers = reply.answers.iter().map(|each| answer(state, each));
    html! {
        <>
            if reply.answers.is_empty() { <p>{ "No pattern in memory predicts anything." }</p> }
            { paged(answers.collect()) }
            if let Some(default) = &reply.default {
                <p>{ words::expected_by_default(&state.english().outcome(&Term::symbol(default.clone()))) }</p>
            }
            if let Some(schema) = &reply.nearest { { nearest(state, schema) } }
        </>
    }
}

fn answer(state: &State, answer: &Answer) -> Html {
    html! {
        <div>
            <Titled class="expected" title="OCCAM predicts">{ pattern::expected(state, answer) }</Titled>
            <details>
                <summary>{ "Why?" }</summary>
                { pattern::titled(state, &answer.schema, Contrast::None) }
            </details>
        </div>
    }
}

fn nearest(state: &State, nearest: &NearestSchema) -> Html {
    let NearestSchema {
        schema,
        differences,
    } = nearest;
    html! {
        <Titled title={format!("{} comes nearest", memory::title(schema))}>
            <ul class="features">
                for difference in differences {
                    <li class="failure"><span>{ pattern::difference(state, schema, difference) }</span></li>
                }
            </ul>
        </Titled>
    }
}

fn what_could_cause(state: &State, causes: &[Cause]) -> Html {
    if causes.is_empty() {
        return html! { <p>{ "No pattern in memory leads to that." }</p> };
    }
    paged(causes.iter().map(|each| cause(state, each)).collect())
}

fn cause(state: &State, cause: &Cause) -> Html {
    let candidates = |cast: &Cast| words::candidates(cast, &cause.schema, state.english());
    html! {
        <Titled class="expected" title={words::could_happen(&cause.schema)}>
            { pattern::half(state, &cause.schema, Half::When, Contrast::None) }
            <p>
                { format!("Rule {} then brings it about. ", state.rule_number(&cause.rule)) }
                { for cause.cast.iter().map(candidates) }
            </p>
            { notation(state, &cause.consequent.to_string()) }
        </Titled>
    }
}
