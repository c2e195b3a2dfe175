//! The controls for stepping through a trial, and what the selected node has learnt.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::grid::{cell_name, grid, row_count};
use super::walk::Walk;
use super::{Model, show};
use crate::curves::Score;
use crate::networks::{Belief, Id, LearnerKind, MAX_WORKED_EXAMPLES, View, WorkedExample};
use crate::scenario::{Action, Notice};
use crate::ui::store::use_store;
use crate::ui::widgets::{Icon, Shared, button, icon_button_if, number_field, set, toggle};
use crate::words::numbers::grouped;

const PLAY_MS: u32 = 900;
/// Stands for an example's last phase, whichever that is.
const END: u32 = u32::MAX;

#[derive(PartialEq, Properties)]
pub struct StepperProps {
    pub model: Shared<Model>,
    pub walk: Shared<Walk>,
    pub selected: Option<Id>,
}

#[component]
pub fn Stepper(props: &StepperProps) -> Html {
    let StepperProps {
        model,
        walk,
        selected,
    } = props;
    let store = use_store();
    let playing = use_state(|| false);
    let example = walk.worked.example;
    let last = model.lab.examples.min(MAX_WORKED_EXAMPLES);
    let variant = model.shown;
    let phase = walk.phase.number;
    let go = move |example: u32, phase: u32| {
        show(View {
            variant,
            example: Some(example.clamp(1, last)),
            phase,
            ..View::default()
        })
    };
    let back = if phase > 0 {
        go(example, phase - 1)
    } else {
        go(example - 1, END)
    };
    let forward = if phase < walk.phase.last() {
        go(example, phase + 1)
    } else {
        go(example + 1, 0)
    };
    let more = phase < walk.phase.last() || example < last;
    let tick = store.on(forward.clone());
    use_effect_with((*playing && more, walk.clone()), move |(playing, _)| {
        let timeout = playing.then(|| Timeout::new(PLAY_MS, move || tick.emit(())));
        move || drop(timeout)
    });

    // This example counts as the next mistake until it has been shown to be one.
    let after = example - u32::from(walk.phase.events().is_empty());
    let lab = model.lab.clone();
    let verdict_phase = walk.phase.first_of_diagnosis();
    let next_mistake =
        store.with(
            move |_| match WorkedExample::next_mistake(&lab, variant, after) {
                Ok(Some(mistake)) => go(mistake, verdict_phase),
                _ => Action::Notify(Some(Notice::Remark(format!(
                    "There are no more mistakes up to example {}.",
                    grouped(last.into())
                )))),
            },
        );
    let Score {
        mistakes, probes, ..
    } = walk.phase.score();
    html! {
        <>
            <div class="row transport">
                { icon_button_if(example > 1 || phase > 0, Icon::Left, "Back", store.on(back)) }
                { button("primary", "Next", store.on(if more { forward } else { go(example, END) })) }
                { toggle(*playing && more, "Play".into(), set(&playing, !*playing)) }
                { button("", "Next mistake", next_mistake) }
                <span class="spacer" />
                { number_field(&store, "Example", "", example.into(), move |number| go(number.min(last.into()) as u32, 0)) }
            </div>
            <p class="narration" role="status">{ walk.narration(model) }</p>
            { selected.or(walk.phase.last_updated()).map(|id| knowledge(model, walk, id)) }
            <p class="hint">
                { format!("First trial so far: mistakes {mistakes}, probes {probes}. A probe checks one node against the truth.") }
            </p>
        </>
    }
}

fn knowledge(model: &Model, walk: &Walk, id: Id) -> Html {
    let target = &model.target;
    let name = model.name(id);
    let Some(knowledge) = walk.worked.knowledge(id, walk.phase.moment(id)) else {
        return html! { <p class="hint">{ format!("{name} has no table to learn.") }</p> };
    };
    let inputs = &knowledge.inputs;
    let values = &target[id].values;
    let current: Vec<u8> = inputs
        .iter()
        .map(|&input| walk.worked.answers[input])
        .collect();
    let cell = |belief: &Belief| {
        let (class, truth) = match belief.truth {
            Some(truth) if truth == belief.answer => ("right", "✓".to_owned()),
            Some(truth) => ("wrong", format!("✗ {}", values.name(truth))),
            None => ("unknown", "?".to_owned()),
        };
        let class = classes!(
            class,
            belief.stored.then_some("stored"),
            (walk.phase.has_answered(id) && belief.input == current).then_some("current")
        );
        html! { <td {class}>{ values.name(belief.answer) }{ " " }<small>{ truth }</small></td> }
    };
    let row = |belief: &Belief| html! { <tr><th scope="row">{ cell_name(target, inputs, &belief.input) }</th>{ cell(belief) }</tr> };
    let unknown = knowledge
        .beliefs
        .iter()
        .any(|belief| belief.truth.is_none());
    let method = model.variant().method;
    let rest = match (method.learner, method.k) {
        (LearnerKind::Nearest, 1) => "the rest copy the nearest one".into(),
        (LearnerKind::Nearest, k) => format!("in every cell, the nearest {k} vote"),
        (LearnerKind::Soft | LearnerKind::Neural, _) => {
            "every cell is fitted to the class too".into()
        }
        (LearnerKind::Rote, _) => "the rest keep their random start".into(),
        (LearnerKind::Counting, _) => {
            "they give their commonest label, and the rest the node’s".into()
        }
    };
    let unseen = if model.lab.data.is_some() {
        " ? means that the rows disagree, or that none has this cell."
    } else {
        " ? means that the truth depends on something this node can’t see."
    };
    html! {
        <div class="knowledge">
            if knowledge.whole {
                { grid(target, inputs, 0..row_count(target, inputs), &|number, _| cell(&knowledge.beliefs[number])) }
            } else {
                <table class="grid">{ for knowledge.beliefs.iter().map(row) }</table>
            }
            <p class="hint">
                <b>{ format!("What {name} has learnt.") }</b>
                { format!(" Stored cells ({}) are bold; {rest}. ✗ gives the truth.", knowledge.stored) }
                { unknown.then_some(unseen) }
                { (!knowledge.whole).then_some(" It has too many cells to show, so these are the latest.") }
            </p>
        </div>
    }
}
