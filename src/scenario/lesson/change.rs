//! Doing what a step asks, and telling whether a student has done it.

use std::rc::Rc;

use super::{Kind, SHOWN, Step, patch};
use crate::curves::unused_name;
use crate::networks::{self, Hierarchy, Target, Variant};
use crate::occam::{self, Tab};
use crate::scenario::{Error, Lab, Scenario};

impl Step {
    /// The scenario once the student has done what the step asks.
    pub fn performed(&self, scenario: &Scenario) -> Result<Scenario, Error> {
        let mut next = scenario.clone();
        if !self.set.is_empty() {
            let mut keys = scenario.lab.keys();
            patch::apply(&self.set, &mut keys);
            next.lab = scenario.lab.with_keys(keys)?;
        }
        match &mut next.lab {
            Lab::Networks(lab) => {
                for variant in self.variants_needed(scenario) {
                    if find_wired_like(lab, variant).is_none() {
                        next.view.networks.variant = add_variant(Rc::make_mut(lab), variant);
                    }
                }
            }
            Lab::Occam(_) if !self.present.is_empty() => {
                next.view = occam::View::presenting(self.present.clone()).into();
            }
            Lab::Occam(_) if !self.compare.is_empty() => next.view.occam.choose(Tab::Experiment),
            Lab::Occam(_) => {}
        }
        Ok(next)
    }

    /// Whether the student has done what the step asks.
    pub fn is_done_in(&self, scenario: &Scenario) -> bool {
        let presented = scenario.view.occam.cases.iter().map(|it| &it.case);
        let has_presented = self.present.is_empty() || presented.eq(&self.present);
        let leaves_the_lab = |done: Scenario| done.lab == scenario.lab;
        has_presented
            && (self.is_scripted() || students_own(scenario).is_some())
            && self.performed(scenario).is_ok_and(leaves_the_lab)
    }

    /// Whether a student who does the `other` step by hand may do this one in passing.
    pub(super) fn is_on_the_way_to(&self, other: &Self) -> bool {
        let is_part_of = |part: &Variant, whole: &Variant| {
            part.faults.iter().all(|fault| whole.faults.contains(fault))
        };
        let is_passed = |part: &Variant| other.make.iter().any(|whole| is_part_of(part, whole));
        let is_set = |(key, value)| other.set.get::<String>(key) == Some(value);
        self.make.iter().all(is_passed)
            && self.set.iter().all(is_set)
            && other.present.starts_with(&self.present)
    }

    /// Those that it makes, and any compared ones that the lesson started with, which the student
    /// may since have changed or deleted.
    fn variants_needed<'a>(&'a self, scenario: &'a Scenario) -> Vec<&'a Variant> {
        let is_made = |name: &&String| self.make.iter().any(|made| made.name == **name);
        let others = self.compare.iter().filter(|name| !is_made(name));
        let given = others.filter_map(|name| self.variant_named(name, scenario));
        given.chain(&self.make).collect()
    }

    /// The variant that one of `compare`'s names stands for, if it is made or was there at the start.
    pub(super) fn variant_named<'a>(
        &'a self,
        name: &str,
        scenario: &'a Scenario,
    ) -> Option<&'a Variant> {
        let mut known = self.make.iter().chain(starting_variants(scenario));
        known.find(|variant| variant.name == name && name != SHOWN)
    }

    /// The place in the lab of the variant that one of `compare`'s names stands for.
    pub(super) fn place_of(&self, name: &str, scenario: &Scenario) -> Option<usize> {
        let Lab::Networks(lab) = &scenario.lab else {
            return None;
        };
        if name == SHOWN {
            return students_own(scenario);
        }
        match self.variant_named(name, scenario) {
            Some(variant) => find_wired_like(lab, variant),
            None => lab.variants.iter().position(|it| it.name == name),
        }
    }

    /// Brings into view what the student needs in order to answer.
    pub(super) fn set_the_scene(&self, scenario: &mut Scenario) {
        let variant = self.variant_to_pick_in(scenario);
        let variant = match (&scenario.lab, variant) {
            (Lab::Networks(lab), Some(variant)) => find_wired_like(lab, &variant),
            _ => None,
        };
        let view = &mut scenario.view;
        view.networks.variant = variant.unwrap_or(view.networks.variant);
        match (self.kind, &scenario.lab) {
            (Kind::Sketch, Lab::Networks(_)) => {
                view.networks.counts_probes = false;
                view.networks.panel = None;
            }
            (Kind::Sketch, Lab::Occam(_)) => view.occam.choose(Tab::Experiment),
            (Kind::BlamedCondition, Lab::Occam(_)) => view.occam.choose(Tab::Rules),
            _ => {}
        }
    }
}

pub(super) fn starting_variants(scenario: &Scenario) -> &[Variant] {
    match scenario.start.as_ref().map(|start| &start.lab) {
        Some(Lab::Networks(start)) => &start.variants,
        _ => &[],
    }
}

/// The variant on show, unless it is one that the lesson started with.
fn students_own(scenario: &Scenario) -> Option<usize> {
    let (Lab::Networks(lab), Some(_)) = (&scenario.lab, &scenario.start) else {
        return None;
    };
    let shown = scenario.view.networks.variant;
    (!starting_variants(scenario).contains(&lab.variants[shown])).then_some(shown)
}

/// Adds a variant under a name that no other has, and returns its place.
fn add_variant(lab: &mut networks::Lab, variant: &Variant) -> usize {
    let is_taken = |name: &str| lab.variants.iter().any(|other| other.name == name);
    let name = unused_name(&variant.name, &is_taken);
    lab.variants.push(Variant {
        name,
        ..variant.clone()
    });
    lab.variants.len() - 1
}

/// The lab's first variant that is `wanted` in all but its name and the order of its faults.
pub(super) fn find_wired_like(lab: &networks::Lab, wanted: &Variant) -> Option<usize> {
    let target = Target::new(lab).ok()?;
    let essence = |variant: &Variant| {
        let wiring = Hierarchy::new(&target, variant).ok()?.learners(&target);
        let learner = Variant {
            flat: variant.flat,
            guess: variant.guess,
            method: variant.method,
            ..Variant::default()
        };
        Some((wiring, learner))
    };
    let wanted = essence(wanted)?;
    lab.variants
        .iter()
        .position(|variant| essence(variant).as_ref() == Some(&wanted))
}

impl Lab {
    /// The same kind of lab with other keys. It keeps any rows of data, which the keys leave out.
    fn with_keys(&self, keys: patch::Keys) -> Result<Self, Error> {
        let mut lab = Self::read(&self.name().into(), keys.into())?;
        if let (Self::Networks(new), Self::Networks(old)) = (&mut lab, self)
            && self.has_rows_to_carry()
        {
            Rc::make_mut(new).data.clone_from(&old.data);
        }
        Ok(lab)
    }
}
