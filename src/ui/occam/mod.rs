//! The OCCAM lab, on two cards. The main one has a case, the questions or the experiment, and the
//! one beside it has the rules and what has been learnt.

mod acts;
mod cases;
mod changes;
mod chips;
mod controls;
mod editor;
mod experiment;
mod focus;
mod foot;
mod import;
mod memory;
mod numbers;
mod onward;
mod own_cases;
mod parts;
mod pattern;
mod proof;
mod questions;
mod replay;
mod settings;
mod side;
mod state;
mod table;
mod tabs;
mod trial;
mod wires;

use yew::prelude::*;

use super::holding::use_held;
use super::widgets::Shared;
use crate::occam::{Lab, Tab};
use experiment::Experiment;
use state::{State, use_lab_state};
use wires::Wires;

#[derive(PartialEq, Properties)]
pub struct LabProps {
    pub lab: Shared<Lab>,
}

#[component]
pub fn OccamLab(LabProps { lab }: &LabProps) -> Html {
    let is_held = use_held_results(lab);
    let state = use_lab_state(lab, is_held);
    let main = tabs::main(&state);
    html! {
        <>
            { tabs::bar(&state, main) }
            <div class="lab occam">
                if let Some(tab) = main {
                    <section class="card learning" aria-label="Learning">{ content(&state, tab) }</section>
                }
                { side::card(&state, main) }
                <Wires wires={acts::line_to_the_rule(&state)} state={state.clone()} />
                <own_cases::OwnCases state={state.clone()} />
            </div>
        </>
    }
}

/// Whether the class has yet to predict what the lab would show. Stepping through a case reveals
/// it by degrees, but a jump to the end is a result like any other.
#[hook]
fn use_held_results(lab: &Shared<Lab>) -> bool {
    let store = super::store::use_store();
    let jumped_to = use_mut_ref(|| 0);
    let view = &store.scenario.view.occam;
    if view.step.is_none() && !view.cases.is_empty() {
        jumped_to.replace(view.cases.len());
    }
    let jumped_to = *jumped_to.borrow();
    use_held((lab.clone(), jumped_to))
}

fn content(state: &State, tab: Tab) -> Html {
    match tab {
        Tab::Experiment if state.lab.experiment.is_none() => experiment::invitation(state),
        Tab::Experiment => html! { <Experiment state={state.clone()} /> },
        Tab::Ask => questions::questions(state),
        _ => cases::cases(state, tab),
    }
}
