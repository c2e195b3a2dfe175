//! Why students couldn't do a task. `words::marking` says what the author can do about each.

use super::{Criterion, Part, Preset, Task, Wiring};
use crate::networks::{self, Variant};
use crate::occam::{self, Case, TestOn, Trials};
use crate::scenario::lesson::StepProblem;
use crate::scenario::{Lab, Scenario};

#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    PresetOfOtherLab,
    NoSteps,
    Step(StepProblem),
    NoPoints,
    /// The rubric gives points for predictions, and no step asks for one that a run can judge.
    NoPredictions,
    /// Students have nothing to tell a better answer from a worse one by.
    NoEvidence,
    /// The rubric scores students against a solution that their copy would show.
    SolutionOnShow,

    /// The hierarchy to be found has no concepts.
    FlatWorld {
        is_data: bool,
    },
    /// The starting point lacks some nodes, and only the palette could add them.
    HiddenPalette,
    /// The starting point has a node in the wrong place, and no tool could move it.
    NoWayToRewire,
    /// Students are to group columns, and can't edit the hierarchy over them.
    LockedColumns,
    NoFaultInHierarchy,
    /// The world has changed since the starting point was chosen.
    StartDoesNotFit(networks::Error),

    LockedRules,
    NoFaultInRules,
    /// Every case ends the same way, so the best rules can't be told from ones that always say so.
    CasesEndAlike,
    /// Students have no case with an outcome.
    NoCases,
    TestsOnHeldBack,
    /// The experiment that students get can't be run.
    Experiment(occam::ExperimentError),

    // Only scoring the starting point and the solution shows those below.
    /// With their percentages of right answers.
    NoGain {
        start: f64,
        solution: f64,
    },
    /// The flat learner does as well as the solution.
    FlatIsAsGood {
        flat: f64,
        solution: f64,
    },
    /// The solution gets the cases of only one outcome right.
    OneOutcome,
    /// The fault shows in none of the cases that students have.
    FaultUnseen,
    /// The solution or the starting point can't be scored, for this cause.
    Unscorable(crate::curves::TrialError),
}

impl Scenario {
    /// What can be told against an author's task without running anything.
    /// `runner::marking::obstacles` finds the rest.
    pub fn obstacles(&self) -> Vec<Obstacle> {
        let ours = self.at_start();
        let Some(task) = ours.task.as_ref().filter(|task| task.is_authors_copy) else {
            return Vec::new();
        };
        if task
            .preset
            .is_some_and(|it| !ours.lab.presets().contains(&it))
        {
            return vec![Obstacle::PresetOfOtherLab];
        }
        let mut found = in_the_rubric(task);
        match &ours.lab {
            Lab::Networks(lab) => found.extend(in_networks(task, lab)),
            Lab::Occam(lab) => {
                found.extend(in_the_rules(task, lab));
                found.extend(in_the_experiment(&ours, task, lab));
            }
        }
        if !task.steps.is_empty() {
            found.extend(self.lesson_problems().into_iter().map(Obstacle::Step));
        }
        found
    }

    /// Whether it is sure, with nothing run, that students could do whatever task it sets.
    pub(in crate::scenario) fn is_surely_doable(&self) -> bool {
        let is_unproven = |task: &Task| task.is_authors_copy && task.needs_trying_out();
        !self.task.as_ref().is_some_and(is_unproven) && self.obstacles().is_empty()
    }
}

impl Task {
    /// Whether only a run can show that students could do it.
    pub fn needs_trying_out(&self) -> bool {
        self.has_a_solution() || self.steps.iter().any(|step| step.present.is_empty())
    }

    fn hides_all(&self, parts: &[Part]) -> bool {
        parts.iter().all(|part| self.hide.contains(part))
    }

    /// Whether students work toward something that the author knows, for points or not.
    pub fn has_a_solution(&self) -> bool {
        self.is_scored() || self.preset.is_some_and(Preset::has_a_solution)
    }
}

fn in_the_rubric(task: &Task) -> Vec<Obstacle> {
    let Some(rubric) = task.rubric() else {
        return Vec::new();
    };
    let needs_steps = task.preset == Some(Preset::FollowALesson)
        || rubric.counts(Criterion::Steps)
        || rubric.counts(Criterion::Predictions);
    if needs_steps && task.steps.is_empty() {
        vec![Obstacle::NoSteps]
    } else if rubric.counts(Criterion::Predictions) && !task.has_predictions() {
        vec![Obstacle::NoPredictions]
    } else if rubric.criteria().next().is_none() {
        vec![Obstacle::NoPoints]
    } else {
        Vec::new()
    }
}

fn in_networks(task: &Task, lab: &networks::Lab) -> Vec<Obstacle> {
    let is_hidden = task.hide.contains(&Part::World);
    let groups_columns = task.has_students_group_columns(lab);
    if !is_hidden && !groups_columns {
        return Vec::from_iter(task.has_a_solution().then_some(Obstacle::SolutionOnShow));
    }
    // A lesson may only compare variants of its own, and ask for no drawing.
    if !task.steps.is_empty() && !task.has_a_solution() && !task.has_a_step_to_mend() {
        return Vec::new();
    }
    let mut found =
        in_the_hierarchy(task, lab).unwrap_or_else(|cause| vec![Obstacle::StartDoesNotFit(cause)]);
    if task.has_a_solution() && task.hides_all(&[Part::Chart, Part::Table, Part::Steps]) {
        found.push(Obstacle::NoEvidence);
    }
    found
}

/// Whether the tools that students have lead from their starting point to the true hierarchy.
fn in_the_hierarchy(task: &Task, lab: &networks::Lab) -> Result<Vec<Obstacle>, networks::Error> {
    let intact = Variant {
        method: task.learner(lab),
        ..Variant::intact()
    };
    let truth = Wiring::of(lab, &intact)?;
    // With no concepts, there is still something to find if some inputs are decoys.
    let is_data = lab.data.is_some();
    if !truth.has_concepts() && (is_data || lab.decoys.is_empty()) {
        return Ok(vec![Obstacle::FlatWorld { is_data }]);
    }
    if task.has_students_group_columns(lab) {
        return Ok(Vec::from_iter(
            task.locks(Part::World).then_some(Obstacle::LockedColumns),
        ));
    }

    let chosen = task.start_from.as_ref().map(|start| Wiring::of(lab, start));
    let has_no_fault = match chosen.transpose()? {
        Some(chosen) => chosen == truth,
        None => task.preset == Some(Preset::FindTheFault),
    };
    let start = Wiring::of(lab, &task.variant_for_students(lab))?;
    if has_no_fault || start == truth {
        return Ok(vec![Obstacle::NoFaultInHierarchy]);
    }

    let has_palette = !task.locks(Part::Vocabulary);
    // A node that is pruned from a drawing goes back to the palette.
    let can_rewire = !task.locks(Part::Rewire) || (has_palette && !task.locks(Part::Prune));
    let mut found = Vec::new();
    if start.lacks_a_node_of(&truth) && !has_palette {
        found.push(Obstacle::HiddenPalette);
    }
    if start.has_a_wire_unlike(&truth) && !can_rewire {
        found.push(Obstacle::NoWayToRewire);
    }
    Ok(found)
}

fn in_the_rules(task: &Task, lab: &occam::Lab) -> Vec<Obstacle> {
    let mut found = Vec::new();
    if !task.has_a_solution() {
        return found;
    }
    if task.locks(Part::Rules) {
        found.push(Obstacle::LockedRules);
    }
    if lab.has_only_one_outcome() {
        found.push(Obstacle::CasesEndAlike);
    } else if task.solved(lab).rules == lab.rules {
        found.push(Obstacle::NoFaultInRules);
    }
    let is_given = |case: &Case| !case.held_back && lab.scores(case);
    if !lab.cases.iter().any(is_given) {
        found.push(Obstacle::NoCases);
    }
    if task.hides_all(&[Part::Cases, Part::Table, Part::Steps]) {
        found.push(Obstacle::NoEvidence);
    }
    if task.compares(occam::Variant::Correct.name()) {
        found.push(Obstacle::SolutionOnShow);
    }
    found
}

fn in_the_experiment(ours: &Scenario, task: &Task, lab: &occam::Lab) -> Option<Obstacle> {
    let design = lab.experiment.as_ref().filter(|it| it.generate.is_none())?;
    let Lab::Occam(given) = ours.students_copy(task).lab else {
        return None;
    };
    if given.experiment.is_none() || given.awaits_cases() {
        return None;
    }
    if design.test_on == TestOn::HeldBack {
        return Some(Obstacle::TestsOnHeldBack);
    }
    Trials::of(&given).err().map(Obstacle::Experiment)
}
