//! Opens the experiment's first trial beside the user's work, which stays as it is.

use std::rc::Rc;

use yew::prelude::*;

use super::focus::Focus;
use super::state::State;
use crate::occam::{Design, ExperimentError, Lab, Repair, Variant, View};
use crate::scenario::{self, Origin, Part, Scenario};
use crate::ui::widgets::button;

/// A trial shows all of these, so a task that locks any of them keeps it shut.
const PARTS_SHOWN: [Part; 4] = [Part::Rules, Part::Cases, Part::Settings, Part::Steps];

pub fn open_button(state: &State) -> Html {
    let is_allowed = PARTS_SHOWN.iter().all(|&part| state.allows(part));
    html! {
        if is_allowed && state.lab.experiment.is_some() {
            { button("", "Open the first run", state.on(open)) }
        }
    }
}

fn open(state: &State, _: MouseEvent) {
    let Some(design) = &state.lab.experiment else {
        return;
    };
    let trial = first_trial(&state.store.scenario, &state.lab, design);
    let trial = trial.map_err(|error| error.to_string());
    state.store.open(Origin::Trial, trial);
    state.focus(Focus::Tab);
}

/// The first trial as a scenario of its own, with its faults marked and its cases presented.
fn first_trial(
    scenario: &Scenario,
    lab: &Lab,
    design: &Design,
) -> Result<Scenario, ExperimentError> {
    let mut trial = lab.trial(0)?;
    // It shows a repair that the chart has, whichever the walk-through was using.
    trial.repair = if design.variants.contains(&Variant::Nearest) {
        Repair::Nearest
    } else {
        Repair::Paper
    };
    let title = match scenario.title.as_str() {
        "" => "The first run".to_owned(),
        title => format!("The first run of “{title}”"),
    };
    Ok(Scenario {
        title,
        view: View::of_trial(&trial, design).into(),
        // The task goes with it, so that what is held back stays so if the trial is shared.
        task: scenario.task.clone(),
        work: scenario.work.clone(),
        ..Scenario::new(scenario::Lab::Occam(Rc::new(trial)))
    })
}
