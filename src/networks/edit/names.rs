//! Variants' names. Until the user gives it one, a variant is named after its faults and method.

use super::remark::Remark;
use crate::curves::unused_name;
use crate::networks::{Error, Lab, LearnerKind, Variant};

/// A name that an edit gives to a variant. `words` spells it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AutomaticName<'a> {
    /// For one that is waiting for its first fault.
    New,
    /// For one that is to be drawn from nothing.
    Drawing,
    Repaired,
    /// For the paper's learner with no faults, where the intact learner is of another kind.
    Papers,
    /// For a copy that mends, of the variant with this name.
    Mending(&'a str),
    /// After this variant's faults and method.
    Describing(&'a Variant),
    /// The same in the words of a scenario file, such as "ablate Budget". Links and lessons hold
    /// such names, so they count as automatic too.
    Listing(&'a Variant),
}

/// A name that an edit gives to a new node, with the number that tells it apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NodeName {
    Node(usize),
    Concept(usize),
    Decoy(usize),
}

impl Lab {
    pub(super) fn unused_variant_name(&self, name: &str) -> String {
        let is_taken = |name: &str| self.variants.iter().any(|variant| variant.name == name);
        unused_name(name, &is_taken)
    }

    /// Makes an edit that may change any variant's faults, and brings their names up to date.
    pub(super) fn keeping_names_true(
        &mut self,
        shown: &mut usize,
        edit: impl FnOnce(&mut Self) -> Result<Vec<Remark>, Error>,
    ) -> Result<Vec<Remark>, Error> {
        let before = self.variants.clone();
        let remarks = edit(self)?;
        // From the last to the first, since naming a variant may remove it.
        for (place, was) in before.iter().enumerate().rev() {
            // One that hasn't changed keeps its very name, by which a lesson may know it.
            if is_named_after_faults(was) && self.variants[place] != *was {
                self.name_after_faults(place, shown);
            }
        }
        Ok(remarks)
    }

    /// A name from a file, such as "level 1", describes its variant as that was. This renames the
    /// variants that an edit of `before` has changed, except those whose names `are_needed`.
    pub fn replace_outdated_names(
        &mut self,
        before: &Self,
        shown: &mut usize,
        are_needed: &dyn Fn(&str) -> bool,
    ) -> Vec<Remark> {
        let mut remarks = Vec::new();
        // An edit of the target may respell a fault without changing it, but it can only drop one.
        let is_same_world = self.target == before.target && self.decoys == before.decoys;
        // From the last to the first, since naming a variant may remove it.
        for place in (0..self.variants.len()).rev() {
            let now = &self.variants[place];
            let Some(was) = before.variants.iter().find(|was| was.name == now.name) else {
                continue;
            };
            let has_changed = if is_same_world {
                now.faults != was.faults || now.method != was.method
            } else {
                now.faults.len() != was.faults.len()
            };
            let stays_reference = before.is_reference(was) && self.is_reference(now);
            if has_changed
                && !stays_reference
                && has_descriptive_name(was)
                && !are_needed(&was.name)
            {
                self.name_after_faults(place, shown);
                remarks.push(Remark::NameOutdated(was.name.clone()));
            }
        }
        remarks
    }

    /// Gives a variant another learner. A name that was made for it is made anew.
    pub(in crate::networks) fn set_learner(&mut self, place: usize, learner: LearnerKind) {
        let variant = &mut self.variants[place];
        let is_renamed = is_named_after_faults(variant) && !variant.is_reference();
        variant.method.learner = learner;
        if is_renamed {
            let name = description(variant);
            self.variants[place].name = self.unused_variant_name(&name);
        }
    }

    /// Adds a variant, under the name that its faults and method give it.
    pub(in crate::networks) fn add_described(&mut self, mut variant: Variant) {
        variant.name = self.unused_variant_name(&description(&variant));
        self.variants.push(variant);
    }

    /// Names a variant after its faults. If it has none left, and repeats an earlier one, it goes.
    pub(super) fn name_after_faults(&mut self, place: usize, shown: &mut usize) {
        match self.first_like_reference(place) {
            Some(first) if first != place => {
                let new = AutomaticName::New.to_string();
                if !self.variants[place].name.starts_with(&new) {
                    self.remove_repeat(place, first, shown);
                }
            }
            None if self.variants[place].is_reference() => {
                self.variants[place].name.clear();
                self.variants[place].name =
                    self.unused_variant_name(&AutomaticName::Papers.to_string());
            }
            _ => {
                self.variants[place].name.clear();
                self.variants[place].name =
                    self.unused_variant_name(&description(&self.variants[place]));
            }
        }
    }

    pub(super) fn remove_repeat(&mut self, repeat: usize, first: usize, shown: &mut usize) {
        self.variants.remove(repeat);
        if *shown == repeat {
            *shown = first;
        }
        if *shown > repeat {
            *shown -= 1;
        }
    }

    /// If the variant at this place is a reference, the place of the first one of the same kind.
    pub(super) fn first_like_reference(&self, place: usize) -> Option<usize> {
        let this = &self.variants[place];
        if !self.is_reference(this) {
            return None;
        }
        let is_alike = |other: &Variant| {
            self.is_reference(other) && other.flat == this.flat && other.guess == this.guess
        };
        self.variants.iter().position(is_alike)
    }
}

/// Whether a variant's name was made for it, perhaps with a number such as "(2)" to tell it apart.
pub fn is_named_after_faults(variant: &Variant) -> bool {
    let name = variant.name.as_str();
    let numbered = name
        .strip_suffix(')')
        .and_then(|name| name.rsplit_once(" ("));
    let stem = numbered.map_or(name, |(stem, _number)| stem);
    let spellings = [
        AutomaticName::Describing(variant),
        AutomaticName::Listing(variant),
        AutomaticName::New,
        AutomaticName::Papers,
    ];
    let is_spelt = |automatic: AutomaticName| [name, stem].contains(&&*automatic.to_string());
    !variant.keep_name && variant.hierarchy.is_none() && spellings.into_iter().any(is_spelt)
}

/// Whether a variant's name came with its file, and may stand for its faults or its method. That of
/// a drawing or a puzzle, such as "my answer" or "suspect", stays true however it is rewired.
fn has_descriptive_name(variant: &Variant) -> bool {
    !variant.keep_name
        && variant.hierarchy.is_none()
        && !variant.has_random_fault()
        && !is_named_after_faults(variant)
}

fn description(variant: &Variant) -> String {
    // Only a repair turns a variant that was named after its faults into a drawing.
    if variant.hierarchy.is_some() {
        return AutomaticName::Repaired.to_string();
    }
    AutomaticName::Describing(variant).to_string()
}
