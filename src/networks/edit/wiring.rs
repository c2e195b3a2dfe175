//! Changes to one variant's faults and drawing.
//!
//! A moved node becomes its parent's last child, and the order of a concept's children decides its
//! random first guesses. So a variant that gets its true wiring back must get the true order back
//! too, or its curve would differ from the intact learner's by chance, and seem to show a cost.

use std::collections::HashSet;

use super::drawing;
use super::names::is_named_after_faults;
use super::remark::Remark;
use crate::networks::{Drawn, Error, Fault, Hierarchy, Standing, Target, Variant, VariantError};

pub fn make_fault(
    variant: &mut Variant,
    target: &Target,
    fault: Fault,
) -> Result<Vec<Remark>, Error> {
    let before = Hierarchy::new(target, variant)?;
    let mut after = before.clone();
    after.apply(target, &fault)?;
    if after.is_wired_like(&before) {
        return Ok(Vec::new());
    }
    if !variant.flat && after.is_wired_like(&Hierarchy::intact_for(target, variant.method)) {
        return Ok(make_true(variant, target));
    }
    if variant.hierarchy.is_some() {
        let drawing = after.drawn(target, target.root());
        return Ok(redraw(variant, drawing, fault.node()));
    }
    match faults_before_undone(variant, target, &fault, &after) {
        Some(faults) => variant.faults = faults,
        None => variant.faults.push(fault),
    }
    Ok(Vec::new())
}

/// If a new fault only undoes earlier faults of the same node, the list without those.
fn faults_before_undone(
    variant: &Variant,
    target: &Target,
    fault: &Fault,
    wanted: &Hierarchy,
) -> Option<Vec<Fault>> {
    let node = fault.node()?;
    let mut shorter = variant.clone();
    while let Some(last) = shorter
        .faults
        .iter()
        .rposition(|earlier| earlier.node() == Some(node))
    {
        shorter.faults.remove(last);
        if Hierarchy::new(target, &shorter).is_ok_and(|hierarchy| hierarchy.is_wired_like(wanted)) {
            return Some(shorter.faults);
        }
    }
    None
}

/// Gives a variant the true hierarchy, in the true order.
///
/// One that was merely named after its faults loses them. Any other may be the answer to a task
/// that hides the target, so it stays apart from the intact learner, as a drawing, and no remark
/// says that it is right.
fn make_true(variant: &mut Variant, target: &Target) -> Vec<Remark> {
    if is_named_after_faults(variant) && !variant.has_random_fault() {
        variant.faults.clear();
        return vec![Remark::TrueAgain];
    }
    let drawing = Hierarchy::intact_for(target, variant.method).drawn(target, target.root());
    redraw(variant, drawing, None)
}

/// Replaces a variant's drawing and faults with a new drawing. It needs no remark that the node
/// `chosen` by the user has gone.
fn redraw(variant: &mut Variant, drawing: Drawn, chosen: Option<&str>) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut told: HashSet<&str> = drawing.names_below().into_iter().chain(chosen).collect();
    let old_names = variant.hierarchy.iter().flat_map(Drawn::names_below);
    let nodes: Vec<String> = old_names
        .filter(|&name| told.insert(name))
        .map(String::from)
        .collect();
    if !nodes.is_empty() {
        remarks.push(Remark::LeftDrawing {
            variant: variant.name.clone(),
            nodes,
        });
    }
    if !variant.faults.is_empty() {
        let faults = std::mem::take(&mut variant.faults);
        remarks.push(Remark::FaultsDrawn {
            variant: variant.name.clone(),
            faults,
        });
    }
    variant.hierarchy = Some(drawing);
    remarks
}

/// Gives a variant a whole new hierarchy.
pub fn repair(variant: &mut Variant, target: &Target, drawing: Drawn) {
    variant.flat = false;
    redraw(variant, drawing, None);
    tidy(variant, target);
}

/// Takes back the faults that removed or rewired a node.
pub fn restore(variant: &mut Variant, target: &Target, name: &str) -> Result<Vec<Remark>, Error> {
    let hierarchy = Hierarchy::new(target, variant)?;
    let id = target.id(name)?;
    if !variant.method.can_use(target, id) {
        return Err(VariantError::Unobserved(name.into()).into());
    }
    let is_at_or_above = |node: &str| {
        target
            .id(node)
            .is_ok_and(|above| hierarchy.is_at_or_below(id, above))
    };
    let is_cause = |fault: &Fault| match (hierarchy.standing(id), fault) {
        (Standing::Ablated, Fault::Ablate(node)) => node == name,
        (Standing::Kept, Fault::Ablate(_) | Fault::Prune(_)) => false,
        (Standing::Kept, rewiring) => rewiring.node() == Some(name),
        (Standing::Pruned, Fault::Prune(node) | Fault::Cut { node, .. }) => is_at_or_above(node),
        _ => false,
    };
    variant.faults.retain(|fault| !is_cause(fault));
    Ok(tidy(variant, target))
}

/// Takes back the fault at this place in the list.
pub fn retract(variant: &mut Variant, target: &Target, place: usize) -> Vec<Remark> {
    if place < variant.faults.len() {
        variant.faults.remove(place);
    }
    tidy(variant, target)
}

/// Takes out of a variant whatever the target no longer has.
pub fn fit_to_target(variant: &mut Variant, target: &Target) -> Vec<Remark> {
    let mut remarks = Vec::new();
    if let Some(drawn) = &mut variant.hierarchy {
        let fitted = drawing::fit(drawn, target);
        *drawn = fitted.drawing;
        if !fitted.gone.is_empty() {
            remarks.push(Remark::LeftDrawing {
                variant: variant.name.clone(),
                nodes: fitted.gone,
            });
        }
        if !fitted.now_inputs.is_empty() {
            remarks.push(Remark::BecameInputs {
                variant: variant.name.clone(),
                nodes: fitted.now_inputs,
            });
        }
    }
    remarks.extend(tidy(variant, target));
    remarks
}

/// Drops the faults that can no longer be made, and restores the true order if the wiring is true.
fn tidy(variant: &mut Variant, target: &Target) -> Vec<Remark> {
    let mut remarks = Vec::from_iter(drop_broken_faults(variant, target));
    let hierarchy = Hierarchy::new(target, variant);
    if !variant.flat
        && hierarchy.is_ok_and(|hierarchy| hierarchy.is_true_but_for_order(target, variant.method))
    {
        remarks.extend(make_true(variant, target));
    }
    remarks
}

pub fn drop_broken_faults(variant: &mut Variant, target: &Target) -> Option<Remark> {
    let mut hierarchy = Hierarchy::before_faults(target, variant).ok()?;
    let is_broken = |fault: &mut Fault| hierarchy.apply(target, fault).is_err();
    let faults: Vec<Fault> = variant.faults.extract_if(.., is_broken).collect();
    (!faults.is_empty()).then(|| Remark::FaultsDropped {
        variant: variant.name.clone(),
        faults,
    })
}
