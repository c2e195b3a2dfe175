//! What a task means in the OCCAM lab: its parts, and the students' copy.

use std::collections::{HashMap, HashSet};

use super::{Part, Preset, Task};
use crate::occam::{
    Case, Design, Frame, Lab, Mark, Name, Party, Repair, Rule, Tab, Term, TestOn, Texts, Variant,
    View, Wording,
};
use crate::scenario::lesson::Step;

pub const PARTS: &[Part] = &[
    Part::Rules,
    Part::Cases,
    Part::Settings,
    Part::Vocabulary,
    Part::Steps,
    Part::Table,
    Part::Memory,
    Part::Chart,
    Part::Extras,
    Part::Examples,
];

/// The part that locks a key of the lab's file, if any does.
pub fn part_of(key: &str) -> Option<Part> {
    match key {
        "questions" => None,
        "rules" | "kinds" | "phrases" | "wording" => Some(Part::Rules),
        "cases" | "source" | "parties" | "domain" => Some(Part::Cases),
        _ => Some(Part::Settings),
    }
}

/// The students' lab, and what they have on show in it. Their `task` loses any step that presents
/// a held-back case.
pub fn for_students(lab: &Lab, mut view: View, authors: &Task, task: &mut Task) -> (Lab, View) {
    leave_out_held_back(lab, task, &mut view);
    let mut given = students_lab(lab, task, authors.solution.is_some());
    if task.preset == Some(Preset::MendTheRules) && task.steps.is_empty() {
        // OCCAM's own repair would do the students' work, and the table shows what is marked.
        given.repair = Repair::Off;
        view.choose(Tab::Table);
    }
    (given, view)
}

/// Takes the held-back cases out of the walk-through and the lesson.
fn leave_out_held_back(lab: &Lab, task: &mut Task, view: &mut View) {
    let given = lab.cases.iter().filter(|case| !case.held_back);
    let given: HashSet<&str> = given.map(|case| case.name.as_str()).collect();
    let can_be_done = |step: &Step| {
        step.present
            .iter()
            .all(|case| given.contains(case.as_str()))
    };
    task.steps.retain(can_be_done);

    let mut presented = view.cases.clone();
    presented.retain(|it| given.contains(it.case.as_str()) && !task.hide.contains(&Part::Steps));
    if presented != view.cases {
        view.forget_the_walk();
        view.cases = presented;
    }
}

fn students_lab(lab: &Lab, task: &Task, keeps_a_solution: bool) -> Lab {
    // The correct theory is the written one less its marked faults, so its curve needs the marks.
    let needs_marks = task.compares(Variant::Correct.name());
    let mut rules = lab.rules.clone();
    if !needs_marks {
        rules.iter_mut().for_each(unmark_faults);
    }
    let knows_the_correct_theory = rules == lab.rules && !keeps_a_solution;
    let shows_the_experiment =
        !task.hide.contains(&Part::Chart) || task.steps.iter().any(|step| !step.compare.is_empty());
    let experiment = lab.experiment.as_ref().filter(|_| shows_the_experiment);

    let cases: Vec<Case> = lab
        .cases
        .iter()
        .filter(|case| !case.held_back)
        .cloned()
        .collect();
    let questions = if task.hide.contains(&Part::Memory) {
        Vec::new()
    } else {
        lab.questions.clone()
    };
    let frames = (rules.iter().flat_map(Rule::frames))
        .chain(cases.iter().map(|case| &case.frame))
        .chain(questions.iter().map(|question| &question.frame));
    let unworded = Lab {
        domain: lab.domain.clone(),
        kinds: lab.kinds.clone(),
        parties: parties_named_in(frames, &lab.parties),
        source: lab.source.clone(),
        repair: lab.repair,
        support: lab.support,
        experiment: experiment
            .map(|design| students_experiment(design, lab, knows_the_correct_theory)),
        rules,
        cases,
        questions,
        phrases: Texts::new(),
        wording: Wording::default(),
    };
    unworded.with_wording_of(lab)
}

impl Task {
    /// The author's lab with the right rules: those that they kept, or else the written ones, and
    /// in either case without the conditions that are marked as planted faults.
    pub fn solved(&self, lab: &Lab) -> Lab {
        let mut rules = self.solution.as_ref().unwrap_or(&lab.rules).clone();
        for frame in rules.iter_mut().flat_map(Rule::frames_mut) {
            frame.retain(&mut |role| role.mark != Mark::Fault);
        }
        Lab {
            rules,
            ..lab.clone()
        }
    }
}

/// Makes a planted fault look like any other condition.
fn unmark_faults(rule: &mut Rule) {
    for frame in rule.frames_mut() {
        frame.retain(&mut |role| {
            if role.mark == Mark::Fault {
                role.mark = Mark::Plain;
            }
            true
        });
    }
}

/// The experiment as it can be run without the marks and the held-back cases.
fn students_experiment(design: &Design, lab: &Lab, knows_the_correct_theory: bool) -> Design {
    let mut design = design.clone();
    if design.generate.is_some() {
        return design;
    }
    if design.test_on == TestOn::HeldBack {
        design.test_on = TestOn::Unseen;
    }
    // At least one of the given cases has to be left to test on.
    let is_given = |case: &&Case| {
        !case.held_back && case.teaches.is_none() && lab.domain.outcome(case).is_some()
    };
    let given = lab.cases.iter().filter(is_given).count();
    design
        .examples
        .retain(|&examples| (examples as usize) < given);
    if !knows_the_correct_theory {
        design
            .variants
            .retain(|&variant| variant != Variant::Correct);
        if design.variants.is_empty() {
            design.variants.push(Variant::Written);
        }
    }
    design
}

/// The parties that some frames name, and those that these name in turn, in their own order.
fn parties_named_in<'a>(frames: impl Iterator<Item = &'a Frame>, all: &'a [Party]) -> Vec<Party> {
    let mut unnamed: HashMap<&Name, &Party> =
        all.iter().map(|party| (&party.name, party)).collect();
    let mut waiting: Vec<&Frame> = frames.collect();
    while !unnamed.is_empty()
        && let Some(frame) = waiting.pop()
    {
        frame.visit(&mut Vec::new(), &mut |_, role| {
            if let Term::Party(name) = role.filler.described()
                && let Some(party) = unnamed.remove(name)
            {
                waiting.push(&party.frame);
            }
        });
    }
    let named = all
        .iter()
        .filter(|party| !unnamed.contains_key(&party.name));
    named.cloned().collect()
}
