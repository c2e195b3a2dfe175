//! Where the students of a networks task start, and which learner marks their hierarchies.

use super::{Part, Preset, Task, Wiring};
use crate::networks::{
    self, Drawn, Fault, FaultKind, Hierarchy, Lab, Method, Target, Variant, View,
};

impl Variant {
    /// Whether it has a hierarchy other than the true one, which students could be given to mend.
    pub fn is_faulty(&self) -> bool {
        !self.has_true_shape() && !self.guess
    }

    /// Only the root, to draw on.
    pub fn empty_drawing(lab: &Lab, method: Method) -> Self {
        Self {
            hierarchy: Some(Drawn::leaf(&lab.target.name)),
            method,
            ..Self::named("my drawing")
        }
    }

    /// The true hierarchy with one fault that the seed chooses.
    pub fn with_a_random_fault(kind: FaultKind, method: Method) -> Self {
        Self {
            faults: vec![Fault::Random(kind)],
            method,
            ..Self::named("a random fault")
        }
    }
}

impl Task {
    /// How every hand-in learns when it is marked. Neither the student nor the marker's view has a
    /// say. A mender would do the student's work, so a scored task has none.
    pub fn learner(&self, lab: &Lab) -> Method {
        let given = self.given_variant(lab).map(|given| given.method);
        let method = given.or(self.learner).unwrap_or(lab.variants[0].method);
        Method {
            mend: method.mend && !self.is_scored(),
            ..method
        }
    }

    /// Its learners become those of the students' copy, so they must be sound themselves.
    pub(in crate::scenario) fn check_learners(&self) -> Result<(), networks::Error> {
        let given = self.start_from.iter().map(|variant| &variant.method);
        given.chain(&self.learner).try_for_each(Method::check)
    }

    /// Notes the learner in the task, so that no later change to the author's variants can change a
    /// mark. It is their first variant's or, in a task with no rubric, that of the one on show.
    pub(super) fn fix_the_learner(&mut self, lab: &Lab, view: View) {
        if self.learner.is_some() || self.given_variant(lab).is_some() {
            return;
        }
        let first = lab.variants[0].method;
        let shown = lab.variants[view.variant].method;
        if self.has_a_solution() {
            self.learner = Some(first);
        } else if self.rubric().is_none() && shown != first {
            self.learner = Some(shown);
        }
    }

    /// Makes it the author's own. Students go on starting where they did.
    pub(super) fn make_the_authors(&mut self, lab: &Lab) {
        let given = self.given_variant(lab).cloned();
        self.is_authors_copy = true;
        if self.given_variant(lab) != given.as_ref() {
            self.start_from = given;
        }
    }

    /// Whether students make their hierarchy by grouping the columns of flat data.
    pub fn has_students_group_columns(&self, lab: &Lab) -> bool {
        let is_open = !self.hide.contains(&Part::World);
        self.preset == Some(Preset::BuildTheHierarchy) && lab.data.is_some() && is_open
    }

    /// The hierarchy whose score earns nothing, whatever is on show.
    pub fn starting_point(&self, lab: &Lab) -> Variant {
        let method = self.learner(lab);
        if self.has_students_group_columns(lab) {
            return Variant {
                flat: true,
                ..Variant::named("flat")
            };
        }
        match self.given_variant(lab) {
            Some(given) => given.clone(),
            None => Variant::empty_drawing(lab, method),
        }
    }

    /// The variant that students are given, unless they start from nothing or from the whole lab.
    fn given_variant<'a>(&'a self, lab: &'a Lab) -> Option<&'a Variant> {
        let mut variants = lab.variants.iter();
        if self.start_from.is_some() || !self.hide.contains(&Part::World) {
            self.start_from.as_ref()
        } else if !self.is_authors_copy {
            // In the students' copy it comes straight after the intact learner.
            variants.find(|variant| variant.is_faulty())
        } else if self.preset.is_some_and(Preset::has_a_solution) {
            None
        } else {
            // A random fault names no node, so it is safe to give out unasked.
            variants.find(|variant| variant.has_only_random_faults())
        }
    }

    /// What students have on show when the true hierarchy is hidden.
    pub(super) fn variant_for_students(&self, lab: &Lab) -> Variant {
        let start = self.starting_point(lab);
        if start.has_only_random_faults() && self.preset != Some(Preset::FindTheFault) {
            // A random fault names no node, but the author's name for the variant might.
            return Variant {
                name: "the hierarchy to mend".into(),
                ..start
            };
        }
        // As a drawing, it keeps its wiring and loses the list of its faults.
        let (drawing, method) = if self.is_scored() {
            let wiring = Wiring::of(lab, &start).ok();
            (wiring.as_ref().map(Wiring::drawn), self.learner(lab))
        } else {
            (drawing_of(lab, &start), start.method)
        };
        let mut given = Variant::empty_drawing(lab, method);
        if start.is_faulty() && drawing.is_some() {
            given.hierarchy = drawing;
        }
        given
    }
}

fn drawing_of(lab: &Lab, variant: &Variant) -> Option<Drawn> {
    let target = Target::new(lab).ok()?;
    let hierarchy = Hierarchy::new(&target, variant).ok()?;
    Some(hierarchy.drawn(&target, target.root()))
}

/// Sets the switches and the starting point for finding a fault or building a hierarchy.
pub fn set_a_puzzle(task: &mut Task, lab: &Lab, view: View) {
    task.hide = vec![Part::World, Part::Extras, Part::Examples];
    task.lock = vec![Part::Settings];
    let shown = &lab.variants[view.variant];
    if task.preset == Some(Preset::FindTheFault) {
        let is_damaged = |variant: &&Variant| variant.is_faulty() && !variant.flat;
        let damaged = [shown].into_iter().chain(&lab.variants).find(is_damaged);
        let random = || Variant::with_a_random_fault(FaultKind::Move, task.learner(lab));
        task.start_from = Some(damaged.cloned().unwrap_or_else(random));
    } else if lab.data.is_some() && !lab.has_hidden_concepts() {
        // Students group the columns themselves, so their copy needs no hierarchy to hide.
        task.hide.retain(|&part| part != Part::World);
    }
    task.fix_the_learner(lab, view);
}
