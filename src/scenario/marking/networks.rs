//! Moves a student's hierarchy onto the instructor's networks lab.

use crate::networks::{Drawn, Edit, Hierarchy, Lab, Target, TargetEdit, Variant};
use crate::scenario::Error;

/// The variant that a student has `shown`, as the tree that they saw. It learns in the way that the
/// one which the instructor `set` does.
pub fn handed_in(set: &Variant, shown: &Variant, theirs: &Lab) -> Result<Variant, Error> {
    let mut variant = Variant {
        flat: shown.flat,
        guess: shown.guess,
        method: set.method,
        ..Variant::named("handed in")
    };
    if shown.flat || shown.guess {
        variant.faults.clone_from(&shown.faults);
    } else {
        let target = Target::new(theirs)?;
        let hierarchy = Hierarchy::new(&target, shown)?;
        variant.hierarchy = Some(hierarchy.drawn(&target, target.root()));
    }
    Ok(variant)
}

/// Our lab, with one variant in place of its own.
pub fn with_only(variant: Variant, ours: &Lab) -> Result<Lab, Error> {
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
