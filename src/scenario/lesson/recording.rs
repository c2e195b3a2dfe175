//! Makes a step of what an author has changed in the lab.

use super::change::find_wired_like;
use super::{Kind, SHOWN, Step, patch};
use crate::curves::unused_name;
use crate::networks::{self, Variant};
use crate::occam::{self, Tab};
use crate::scenario::{Lab, Scenario};

/// Variants are recorded one by one, and a data file belongs to the starting point.
const UNRECORDED_KEYS: [&str; 2] = ["variants", "data"];

impl Step {
    /// A step, as yet without words, that leads from one scenario to the other. It asks for a
    /// choice about whatever is new.
    pub fn recorded(before: &Scenario, after: &Scenario) -> Self {
        let mut step = Self::default();
        if before.lab != after.lab {
            step.set = patch::between(&before.lab.keys(), &after.lab.keys());
            step.set
                .retain(|key, _| !UNRECORDED_KEYS.contains(&key.as_str()));
        }
        match (&before.lab, &after.lab) {
            (Lab::Networks(old), Lab::Networks(new)) => {
                step.make = new_variants(old, new);
                step.compare = variants_to_compare(&step.make, new, after.view.networks.variant);
            }
            (Lab::Occam(old), Lab::Occam(new)) => {
                let view = &after.view.occam;
                let is_measuring = view.cases.is_empty() || view.tabs.contains(&Tab::Experiment);
                if let Some(design) = new.experiment.as_ref().filter(|_| is_measuring) {
                    step.compare = learners_to_compare(old.experiment.as_ref(), design);
                    step.at_end = true;
                } else if view.cases != before.view.occam.cases || !step.set.is_empty() {
                    step.present = view.cases.iter().map(|it| it.case.clone()).collect();
                }
            }
            _ => {}
        }
        step
    }

    /// This step about other curves. It makes any of them that an earlier step made, so that it
    /// can be done whatever has become of those since.
    pub fn comparing(&self, names: Vec<String>, before: &Scenario) -> Self {
        let mut step = Self {
            compare: names,
            ..self.clone()
        };
        let (Lab::Networks(old), Some(Lab::Networks(start))) =
            (&before.lab, before.start.as_ref().map(|start| &start.lab))
        else {
            return step;
        };
        let is_made_earlier = |variant: &&Variant| {
            step.compare.contains(&variant.name) && find_wired_like(start, variant).is_none()
        };
        let earlier = old.variants.iter().filter(is_made_earlier);
        step.make = earlier.chain(self.variants_new_to(old)).cloned().collect();
        step
    }

    /// This step with another kind of question, about as many curves as that needs.
    pub fn asking_for(&self, kind: Kind, before: &Scenario) -> Self {
        let count = match kind {
            Kind::Choice if self.present.is_empty() => 2,
            Kind::Sketch | Kind::CostliestAblation | Kind::CostliestPruning => 1,
            _ => 0,
        };
        // The latest curve is the likeliest subject, and the intact learner its likeliest rival.
        let made = self.make.last().map(|variant| variant.name.clone());
        let known = self.compare.iter().cloned().chain(made);
        let mut names = Vec::new();
        for name in known.chain(self.curves(before)) {
            if names.len() < count && !names.contains(&name) && (name != SHOWN || count == 2) {
                names.push(name);
            }
        }
        Self {
            kind,
            ..self.comparing(names, before)
        }
    }

    /// The names of the curves that are on the chart once it is done.
    pub fn curves(&self, before: &Scenario) -> Vec<String> {
        let done = self.performed(before);
        match &done.as_ref().unwrap_or(before).lab {
            Lab::Networks(lab) => {
                let implied = Variant::references().into_iter().filter(|reference| {
                    let is_it = |variant: &Variant| {
                        let is_alike =
                            variant.flat == reference.flat && variant.guess == reference.guess;
                        variant.name == reference.name || (is_alike && lab.is_reference(variant))
                    };
                    !lab.variants.iter().any(is_it)
                });
                let listed = lab.variants.iter().cloned();
                listed.chain(implied).map(|variant| variant.name).collect()
            }
            Lab::Occam(lab) => {
                let learners = lab.experiment.iter().flat_map(|design| &design.variants);
                learners.map(|learner| learner.name().to_owned()).collect()
            }
        }
    }

    /// Those of the variants that it makes which a lab lacks.
    pub fn variants_new_to(&self, lab: &networks::Lab) -> impl Iterator<Item = &Variant> {
        let is_new = |variant: &&Variant| find_wired_like(lab, variant).is_none();
        self.make.iter().filter(is_new)
    }
}

/// A variant that was edited where it stood gets a name of its own, to go beside its original.
fn new_variants(old: &networks::Lab, new: &networks::Lab) -> Vec<Variant> {
    // An edit of the true hierarchy rewires the old variants too, and makes none of them new.
    let earlier = networks::Lab {
        variants: old.variants.clone(),
        ..new.clone()
    };
    let is_taken = |name: &str| old.variants.iter().any(|variant| variant.name == name);
    let is_new = |variant: &&Variant| find_wired_like(&earlier, variant).is_none();
    let renamed = |variant: &Variant| Variant {
        name: unused_name(&variant.name, &is_taken),
        ..variant.clone()
    };
    new.variants.iter().filter(is_new).map(renamed).collect()
}

/// The last two that were made, or else the latest against its unmended twin or a reference.
fn variants_to_compare(made: &[Variant], lab: &networks::Lab, shown: usize) -> Vec<String> {
    if let [.., first, second] = made {
        return vec![first.name.clone(), second.name.clone()];
    }
    let subject = made.last().unwrap_or(&lab.variants[shown]);
    let [intact, flat, _] = Variant::references();
    let is_intact = |variant: &Variant| variant.has_true_shape() && lab.is_reference(variant);
    let twin = lab.unmended_twin(subject).filter(|_| subject.method.mend);
    let rival = match twin {
        Some(twin) => &lab.variants[twin],
        None if is_intact(subject) => &flat,
        None => lab
            .variants
            .iter()
            .find(|it| is_intact(it))
            .unwrap_or(&intact),
    };
    vec![subject.name.clone(), rival.name.clone()]
}

/// A learner that has just joined the experiment, or else the last, against the one before it.
fn learners_to_compare(old: Option<&occam::Design>, new: &occam::Design) -> Vec<String> {
    use occam::Variant::{Correct, Faulty, Nearest, Repaired, Written};
    let has_joined =
        |learner: &&occam::Variant| old.is_some_and(|it| !it.variants.contains(learner));
    let joined = new.variants.iter().filter(has_joined).take(1);
    let mut learners = Vec::new();
    for learner in joined.chain(&[Repaired, Faulty, Written, Nearest, Correct]) {
        let name = learner.name().to_owned();
        if learners.len() < 2 && new.variants.contains(learner) && !learners.contains(&name) {
            learners.push(name);
        }
    }
    learners
}
