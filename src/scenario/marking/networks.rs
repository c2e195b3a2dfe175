//! Moves a student's hierarchy onto the instructor's networks lab.

use super::Flag;
use crate::networks::{Drawn, Edit, Hierarchy, Lab, Method, Target, TargetEdit, Variant};
use crate::scenario::task::{Wiring, flattened};
use crate::scenario::{Error, Task};

const HANDED_IN: &str = "handed in";

/// Our lab with the variant that a student has `shown`, as the tree that they saw.
pub fn as_shown(ours: &Lab, method: Method, theirs: &Lab, shown: &Variant) -> Result<Lab, Error> {
    let mut variant = Variant {
        flat: shown.flat,
        guess: shown.guess,
        method,
        ..Variant::named(HANDED_IN)
    };
    if shown.flat || shown.guess {
        variant.faults.clone_from(&shown.faults);
    } else {
        let target = Target::new(theirs)?;
        let hierarchy = Hierarchy::new(&target, shown)?;
        variant.hierarchy = Some(hierarchy.drawn(&target, target.root()));
    }
    with_only(variant, ours)
}

/// A hierarchy on its way to being measured against the true one.
pub struct Attempt {
    /// Our lab, with that hierarchy as its only variant.
    pub lab: Lab,
    /// What keeps it from earning all that its score would.
    pub flag: Option<Flag>,
}

impl Attempt {
    /// Takes nothing of a variant but its wiring. It gets the task's learner, and no concept's value
    /// is given to it.
    pub fn new(ours: &Lab, task: &Task, theirs: &Lab, variant: &Variant) -> Result<Self, Error> {
        let method = task.learner(ours);
        let target = Target::new(ours)?;
        let wiring = Wiring::of(theirs, variant)?.within(&target);
        let intact = Variant {
            method,
            ..Variant::intact()
        };
        let flag = shortcut_in(&wiring, &Wiring::of(ours, &intact)?);

        let drawing = wiring.drawn();
        let regroups = ours.data.is_some() && groups_an_input(&target, &drawing);
        let variant = Variant {
            hierarchy: Some(drawing),
            method,
            ..Variant::named(HANDED_IN)
        };
        let lab = if regroups {
            // Moving columns about in the true hierarchy could leave a concept as an input.
            with_only(variant, &flattened(ours)?)?
        } else {
            with_only(variant, ours)?
        };
        lab.check()?;
        Ok(Self { lab, flag })
    }
}

/// A smaller hierarchy learns sooner, so in a short run it can outscore the true one.
fn shortcut_in(wiring: &Wiring, truth: &Wiring) -> Option<Flag> {
    if truth.has_concepts() && !wiring.has_concepts() {
        return Some(Flag::NoConcepts);
    }
    let needed = truth.leaves().count();
    let kept = truth.leaves().filter(|input| wiring.has(input)).count();
    (kept < needed).then_some(Flag::FewerInputs { kept, needed })
}

fn groups_an_input(ours: &Target, tree: &Drawn) -> bool {
    let is_input = ours.id(&tree.name).is_ok_and(|id| ours[id].is_input());
    let mut children = tree.children.iter();
    (is_input && !tree.children.is_empty()) || children.any(|child| groups_an_input(ours, child))
}

/// Our lab, with one variant in place of its own.
fn with_only(variant: Variant, ours: &Lab) -> Result<Lab, Error> {
    let mut lab = Lab {
        variants: vec![Variant::named("intact")],
        ..ours.clone()
    };
    if ours.data.is_some()
        && let Some(tree) = &variant.hierarchy
    {
        let target = Target::new(ours)?;
        group_columns(&mut lab, &target, tree)?;
    }
    lab.variants = vec![variant];
    Ok(lab)
}

/// With data, a column that the instructor left as an input is a concept once others hang under it.
fn group_columns(lab: &mut Lab, ours: &Target, tree: &Drawn) -> Result<(), Error> {
    for child in &tree.children {
        if ours[ours.id(&tree.name)?].is_input() {
            let node = child.name.clone();
            let to = tree.name.clone();
            let group = if child.is_reference {
                TargetEdit::Share { node, to }
            } else {
                TargetEdit::Move { node, to }
            };
            lab.edit(Edit::Target(group), &mut 0)?;
        }
        group_columns(lab, ours, child)?;
    }
    Ok(())
}
