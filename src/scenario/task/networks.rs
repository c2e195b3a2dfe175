//! What a task means in the networks lab: its parts, its rules, and the students' copy.

use std::rc::Rc;

use super::{Part, Task, flattened};
use crate::curves::unused_name;
use crate::networks::{Data, Edit, Fault, Lab, Remark, Variant, VariantEdit, View};
use crate::scenario::{self, Error, Scenario};

pub const PARTS: &[Part] = &[
    Part::World,
    Part::Settings,
    Part::Vocabulary,
    Part::Ablate,
    Part::Prune,
    Part::Rewire,
    Part::Chart,
    Part::Table,
    Part::Steps,
    Part::Extras,
    Part::Examples,
];

/// The part that locks a key of the lab's file, if any does.
pub fn part_of(key: &str) -> Option<Part> {
    match key {
        "variants" => None,
        "target" | "decoys" | "data" => Some(Part::World),
        _ => Some(Part::Settings),
    }
}

impl Scenario {
    /// Refuses a fault whose tool the task doesn't offer.
    pub(in crate::scenario) fn check_networks_edit(&self, edit: &Edit) -> Result<(), Error> {
        let Edit::Variant(VariantEdit::Fault(fault)) = edit else {
            return Ok(());
        };
        let tool = match fault {
            Fault::Ablate(_) => Part::Ablate,
            Fault::Prune(_) | Fault::Cut { .. } => Part::Prune,
            // The palette moves nodes too.
            Fault::Move { .. } if !self.allows(Part::Vocabulary) => Part::Rewire,
            Fault::MoveWire { .. } | Fault::Share { .. } if !self.allows(Part::Vocabulary) => {
                Part::Rewire
            }
            Fault::Move { .. }
            | Fault::MoveWire { .. }
            | Fault::Share { .. }
            | Fault::Random(_) => return Ok(()),
        };
        if self.allows(tool) {
            Ok(())
        } else {
            Err(Error::HiddenTool(tool))
        }
    }

    /// A lesson finds its variants by name, and a name that lists faults would tell of a hidden
    /// hierarchy, so a task may keep names that would otherwise be replaced.
    pub(in crate::scenario) fn replace_outdated_names(&mut self, before: &Self) -> Vec<Remark> {
        let (scenario::Lab::Networks(lab), scenario::Lab::Networks(earlier)) =
            (&mut self.lab, &before.lab)
        else {
            return Vec::new();
        };
        let is_needed_by =
            |task: &Task, name: &str| task.compares(name) || task.hide.contains(&Part::World);
        let are_needed = |name: &str| before.task.iter().any(|task| is_needed_by(task, name));
        let shown = &mut self.view.networks.variant;
        Rc::make_mut(lab).replace_outdated_names(earlier, shown, &are_needed)
    }

    /// With the true hierarchy hidden, the intact learner can be neither drawn nor handed in. So
    /// an edit that would leave it on show, such as a deletion, shows another variant instead.
    pub(in crate::scenario) fn keep_a_drawing_on_show(
        &mut self,
        before: &Self,
    ) -> Result<(), Error> {
        let (scenario::Lab::Networks(lab), scenario::Lab::Networks(earlier)) =
            (&self.lab, &before.lab)
        else {
            return Ok(());
        };
        let is_drawable = |variant: &Variant| !variant.has_true_shape();
        let was_drawable = is_drawable(&earlier.variants[before.view.networks.variant]);
        if was_drawable
            && !self.shows(Part::World)
            && !is_drawable(&lab.variants[self.view.networks.variant])
        {
            self.view.networks.variant = lab
                .variants
                .iter()
                .rposition(is_drawable)
                .ok_or(Error::LastDrawing)?;
        }
        Ok(())
    }
}

/// The students' lab, and what they have on show in it.
pub fn for_students(lab: &Lab, view: View, authors: &Task) -> (Lab, View) {
    if authors.has_students_group_columns(lab) {
        return (with_columns_to_group(lab, authors), View::default());
    }
    if !authors.hide.contains(&Part::World) {
        let data = used_data(lab);
        return (
            Lab {
                data,
                ..lab.clone()
            },
            view,
        );
    }
    let start = authors.variant_for_students(lab);
    (
        with_hidden_world(lab, start, authors),
        View { variant: 1, ..view },
    )
}

impl Variant {
    pub fn has_only_random_faults(&self) -> bool {
        let is_random = |fault: &Fault| matches!(fault, Fault::Random(_));
        self.hierarchy.is_none() && !self.faults.is_empty() && self.faults.iter().all(is_random)
    }
}

/// The author's variants would give the hidden hierarchy away. Students get the intact learner to
/// measure against, one to start from, and any that the lesson speaks of.
fn with_hidden_world(lab: &Lab, mut start: Variant, task: &Task) -> Lab {
    let intact = Variant {
        method: lab.usual_method(),
        ..Variant::intact()
    };
    let is_needed =
        |variant: &&Variant| variant.name != intact.name && task.compares(&variant.name);
    let needed: Vec<Variant> = lab.variants.iter().filter(is_needed).cloned().collect();
    let is_taken = |name: &str| name == intact.name || needed.iter().any(|it| it.name == name);
    start.name = unused_name(&start.name, &is_taken);

    let mut target = lab.target.clone();
    if lab.data.is_some() {
        // The rows take the place of the true tables.
        target.forget_tables();
    } else {
        // The author's rules would say in plain words what the task hides.
        target.visit_mut(&mut |node| node.rules.clear());
    }
    Lab {
        seed: lab.seed,
        trials: lab.trials,
        examples: lab.examples,
        block: lab.block,
        noun: lab.noun.clone(),
        variants: [vec![intact, start], needed].concat(),
        target,
        decoys: lab.decoys.clone(),
        data: used_data(lab),
    }
}

/// The rows need no hierarchy, so students get none of the author's.
fn with_columns_to_group(lab: &Lab, task: &Task) -> Lab {
    let flat = flattened(lab).expect("any node of a checked target can hang under its root");
    let start = Variant {
        method: task.learner(lab),
        ..Variant::named("my hierarchy")
    };
    Lab {
        variants: vec![start],
        data: used_data(&flat),
        ..flat
    }
}

/// The data, less the rows of any column whose node the author has deleted.
fn used_data(lab: &Lab) -> Option<Data> {
    let data = lab.data.as_ref()?;
    Some(if data.is_carried() {
        data.without_unused_columns(lab)
    } else {
        data.clone()
    })
}
