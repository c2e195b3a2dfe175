//! The foot of the editor: what the author has changed in the lab, and the buttons that record it.

use yew::prelude::*;

use super::rearranging;
use crate::scenario::lesson::{self, Step};
use crate::scenario::{Action, Lab, Scenario};
use crate::ui::store::use_store;
use crate::ui::widgets::{Shared, button};
use crate::words::lesson::{drafted, redrafted, with_new_drafts};

#[component]
pub fn Recorder() -> Html {
    let store = use_store();
    let scenario = &store.scenario;
    let step = use_memo(Shared(scenario.clone()), |scenario| {
        let before = scenario.after_steps(scenario.place_for_a_new_step());
        drafted(&scenario.new_step(&before), &before)
    });
    let add = rearranging(&store, lesson::Action::Add(Box::new((*step).clone())));
    let place = scenario.place_being_written();
    let content = if step.has_a_change() {
        let replace = |place: usize| {
            let scenario = scenario.clone();
            let onclick = store.with(move |_| recording_again(&scenario, place));
            button(
                "",
                &format!("Record in step {} instead", place + 1),
                onclick,
            )
        };
        html! {
            <div class="row">
                { button("primary", "Record as a new step", add) }
                { place.map(replace) }
            </div>
        }
    } else if place.is_none() {
        button("", "Add a step with no change", add)
    } else {
        Html::default()
    };
    let status = match place {
        _ if step.has_a_change() => html! { <><b>{ "Not yet recorded. " }</b>{ format!("Students will be told: “{}”", step.act) }</> },
        Some(_) if matches!(scenario.lab, Lab::Networks(_)) => {
            "For the next step, change the lab again. A fault adds to those on show, unless you first press “Compare another”.".into()
        }
        Some(_) => "For the next step, change the lab again.".into(),
        None => "You have changed nothing yet.".into(),
    };
    html! {
        <div class={classes!("recorder", step.has_a_change().then_some("pending"))}>
            <p role="status">{ status }</p>
            { content }
        </div>
    }
}

/// Gives the step at a place all that has changed since the step before it.
fn recording_again(scenario: &Scenario, place: usize) -> Action {
    let old = &scenario.steps()[place];
    let before = scenario.after_steps(place);
    let mut step = Step::recorded(&before, scenario);
    let curves = step.curves(&before);
    let keeps_its_curves = old.compare.iter().all(|name| curves.contains(name));
    if keeps_its_curves && step.present.is_empty() && !old.compare.is_empty() {
        step.compare.clone_from(&old.compare);
        step.at_end = old.at_end;
    }
    let step = redrafted(old, &step.asking_for(old.kind, &before), &before);
    let replace = lesson::Action::Replace(Box::new(step));
    Action::Lesson(with_new_drafts(replace, scenario))
}
