//! Where students start, and what the author's solution is.

use yew::prelude::*;

use super::changing;
use crate::networks::{self, FaultKind, Variant};
use crate::occam;
use crate::scenario::examples::Example;
use crate::scenario::{Lab, Part, Preset, Task};
use crate::ui::store::Store;
use crate::ui::widgets::{Choice, button};

const RANDOM_FAULTS: [(FaultKind, &str); 3] = [
    (FaultKind::Move, "A random node in the wrong place"),
    (FaultKind::Ablate, "A random concept skipped"),
    (FaultKind::Drop, "A random input lost"),
];

const HIERARCHY_IS_HELD: &str = "The true hierarchy is the solution. The task never shows it, but \
    the students’ copy needs it to run, so a determined student could dig it out of the link.";
const COLUMNS_ARE_FLAT: &str = "Your hierarchy over the columns is the solution. Students get the \
    columns flat, with nothing of it.";

pub fn starting_point(store: &Store, task: &Task) -> Option<Html> {
    match &store.scenario.at_start().lab {
        Lab::Networks(lab) if task.has_students_group_columns(lab) => {
            Some(html! { <p class="hint">{ COLUMNS_ARE_FLAT }</p> })
        }
        Lab::Networks(lab) => task
            .hide
            .contains(&Part::World)
            .then(|| hierarchies(store, task, lab)),
        Lab::Occam(lab) => task.has_a_solution().then(|| solution(store, task, lab)),
    }
}

struct Start {
    label: String,
    variant: Variant,
}

fn hierarchies(store: &Store, task: &Task, lab: &networks::Lab) -> Html {
    if task.preset == Some(Preset::BuildTheHierarchy) && task.start_from.is_none() {
        return how_well_hidden(lab);
    }
    let mut starts = starts(task, lab);
    let current = task.starting_point(lab);
    let chosen = starts.iter().position(|start| start.variant == current);
    let chosen = chosen.unwrap_or_else(|| {
        starts.push(Start {
            label: format!("“{}”, as it was when you chose it", current.name),
            variant: current,
        });
        starts.len() - 1
    });
    let options: Vec<String> = starts.iter().map(|start| start.label.clone()).collect();
    let onchange = changing(store, task, move |task, chosen: usize| {
        task.start_from = Some(starts[chosen].variant.clone());
    });
    html! {
        <>
            <Choice label="Students start from" {options} {chosen} {onchange} />
            { how_well_hidden(lab) }
        </>
    }
}

fn how_well_hidden(lab: &networks::Lab) -> Html {
    let Some(example) = Example::showing(&lab.target) else {
        return html! { <p class="hint">{ HIERARCHY_IS_HELD }</p> };
    };
    let caution = format!(
        "The true hierarchy is the solution. The task hides it, but anyone who opens Faultline can \
         see it in the example “{}”. For marks that count, change it under “Edit the world”, or use \
         your own data.",
        example.title
    );
    html! { <p class="hint">{ caution }</p> }
}

/// The hierarchies that an author can give out.
fn starts(task: &Task, lab: &networks::Lab) -> Vec<Start> {
    let method = task.learner(lab);
    let mut starts = Vec::new();
    if task.preset != Some(Preset::FindTheFault) {
        starts.push(Start {
            label: "An empty drawing".into(),
            variant: Variant::empty_drawing(lab, method),
        });
    }
    for variant in lab.variants.iter().filter(|it| it.is_faulty()) {
        starts.push(Start {
            label: format!("The hierarchy of “{}”, to mend", variant.name),
            variant: variant.clone(),
        });
    }
    starts.extend(RANDOM_FAULTS.map(|(kind, label)| Start {
        label: label.into(),
        variant: Variant::with_a_random_fault(kind, method),
    }));
    starts
}

fn solution(store: &Store, task: &Task, lab: &occam::Lab) -> Html {
    let has_planted_faults = lab.rules.iter().any(occam::Rule::has_faults);
    let sentence = match &task.solution {
        Some(kept) if *kept == lab.rules && !has_planted_faults => {
            "These rules are kept as your solution. Now close this and break them: students get the \
             rules as you leave them."
        }
        Some(_) => {
            "Your solution is the rules that you kept. Students get the rules as they are now."
        }
        None if has_planted_faults => {
            "Your solution is these rules without their planted faults. Students get the faults, unmarked."
        }
        None => {
            "Students get the rules as you leave them. Keep the right ones first, and then break them."
        }
    };
    let rules = lab.rules.clone();
    let keep = changing(store, task, move |task, _| {
        task.solution = Some(rules.clone())
    });
    let forget = changing(store, task, |task, _| task.solution = None);
    let (label, onclick) = match task.solution {
        Some(_) => ("Forget the kept rules", forget),
        None => ("Keep these rules as my solution", keep),
    };
    html! {
        <fieldset class="task-section">
            <legend>{ "Your solution" }</legend>
            <div class="row">
                <p>{ sentence }</p>
                if task.solution.is_some() || !has_planted_faults { { button("", label, onclick) } }
            </div>
        </fieldset>
    }
}
