//! A lesson replayed from its starting point, as a student who does just what it asks would find
//! it. That shows its author what is wrong with it, and its marker what is right.

use std::rc::Rc;

use super::{Experiment, Finding, Kind, Prediction, Problem, Step, StepProblem, patch, problem};
use crate::curves::{Curve, Plan};
use crate::networks::NodeCost;
use crate::scenario::{Scenario, Task};

/// The keys of a step's `set` that can hold what the students' copy leaves out.
const PRIVATE_KEYS: [&str; 7] = [
    "rules",
    "cases",
    "parties",
    "questions",
    "phrases",
    "wording",
    "target",
];

#[derive(Clone)]
pub struct Rehearsal {
    steps: Vec<Rehearsed>,
}

#[derive(Clone)]
struct Rehearsed {
    step: Step,
    /// The scenario once the step is done, if it can be.
    done: Option<Scenario>,
    problem: Option<Problem>,
    finding: Option<Finding>,
    /// False for a step that the students' copy leaves out.
    is_given: bool,
}

/// How one student did in one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub ask: String,
    pub kind: Kind,
    pub likeness: Likeness,
    /// Whether it was both answered and carried out.
    pub is_finished: bool,
    /// How right the prediction was, from 0 to 1. None if no run can judge the step.
    pub credit: Option<f64>,
    pub reason: Option<String>,
    pub prediction: Option<Prediction>,
    /// The words of the choice that they made, if the step has choices.
    pub choice: String,
}

/// How a hand-in's copy of a step compares with ours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    /// It does the same, however it is worded.
    Same,
    /// It asks the same question, about some other change.
    Changed,
    Missing,
}

impl Rehearsal {
    /// `lesson` is its author's copy, or anyone else's.
    pub fn new(lesson: &Scenario) -> Self {
        let lesson = lesson.at_start();
        let students = lesson.for_sharing();
        let mut given = students.steps().iter().peekable();
        let mut before = students.after_steps(0);
        let mut steps = Vec::new();
        for (place, step) in lesson.steps_for_students().into_iter().enumerate() {
            let authors = lesson.after_steps(place + 1).lab;
            let done = done_by_a_student(&step, &before);
            let finding = done.as_ref().ok().and_then(|done| step.finding(done, None));
            let problem = problem::before_trying(&step, &before, &authors)
                .and(done.as_ref().map_err(Problem::clone))
                .and_then(|_| problem::after_trying(&step, &before))
                .and_then(|()| problem::in_the_blame(finding.as_ref(), &before))
                .and(problem::in_the_words(&step));
            let done = done.ok();
            steps.push(Rehearsed {
                is_given: given.next_if_eq(&&step).is_some(),
                finding,
                problem: problem.err(),
                done: done.clone(),
                step,
            });
            before = done.unwrap_or(before);
        }
        Self { steps }
    }

    /// What has to be run for each step, in order.
    pub fn experiments(&self) -> impl Iterator<Item = Option<Experiment>> {
        let experiment = |it: &Rehearsed| it.step.experiment(it.done.as_ref()?);
        self.steps.iter().map(experiment)
    }

    /// Takes the curves of a step's experiment.
    pub fn record_curves(&mut self, place: usize, plan: &Plan, curves: &[Rc<Curve>]) {
        let Rehearsed { step, done, .. } = &self.steps[place];
        let run = Some((plan, curves));
        self.steps[place].finding = done.as_ref().and_then(|done| step.finding(done, run));
    }

    /// Takes the result of a step's study.
    pub fn record_costs(&mut self, place: usize, costs: Vec<NodeCost>) {
        let rehearsed = &mut self.steps[place];
        rehearsed.finding = Some(rehearsed.step.finding_of_costs(costs));
    }

    pub fn finding(&self, place: usize) -> Option<&Finding> {
        self.steps.get(place)?.finding.as_ref()
    }

    /// The first thing that is wrong with each step, as far as the runs so far can tell.
    pub fn problems(&self) -> Vec<StepProblem> {
        let problem = |(place, it): (usize, &Rehearsed)| {
            let in_the_finding = || problem::in_the_finding(&it.step, it.finding.as_ref()?).err();
            let problem = it.problem.clone().or_else(in_the_finding)?;
            Some(StepProblem { place, problem })
        };
        self.steps.iter().enumerate().filter_map(problem).collect()
    }

    /// Takes only the student's predictions, and how far they got. What was right is ours to say.
    pub fn review(&self, student: &Scenario) -> Vec<Review> {
        let finished = student.steps_finished();
        let given: Vec<&Rehearsed> = self.steps.iter().filter(|it| it.is_given).collect();
        let places = places_in_hand_in(&given, student);
        let review = |(it, theirs): (&Rehearsed, Option<usize>)| {
            let prediction = theirs.and_then(|theirs| prediction_at(theirs, &it.step, student));
            let credit = || Some(it.step.credit(prediction.as_ref()?, it.finding.as_ref()?));
            Review {
                ask: it.step.ask.clone(),
                kind: it.step.kind,
                likeness: match theirs {
                    None => Likeness::Missing,
                    Some(place) if student.steps()[place].does_the_same_as(&it.step) => {
                        Likeness::Same
                    }
                    Some(_) => Likeness::Changed,
                },
                is_finished: prediction.is_some() && theirs.is_some_and(|it| it < finished),
                credit: it.step.is_judged().then(|| credit().unwrap_or(0.0)),
                reason: match &prediction {
                    Some(Prediction::Reason(reason)) => Some(reason.clone()),
                    _ => None,
                },
                choice: theirs
                    .and_then(|place| choice_at(place, student))
                    .unwrap_or_default(),
                prediction,
            }
        };
        given.into_iter().zip(places).map(review).collect()
    }
}

fn done_by_a_student(step: &Step, before: &Scenario) -> Result<Scenario, Problem> {
    let mut done = step.performed(before).map_err(Problem::Refused)?;
    done.check().map_err(Problem::Refused)?;
    done.keep_to_task(before).map_err(Problem::Refused)?;
    Ok(done)
}

/// Where a hand-in has each of our steps. We may have reworded or reordered them since it was set.
/// The closest likenesses are settled first, and none of its steps stands for two of ours.
fn places_in_hand_in(ours: &[&Rehearsed], student: &Scenario) -> Vec<Option<usize>> {
    type Alike<'a> = &'a dyn Fn(&Step, &Step) -> bool;
    let theirs = student.steps();
    let is_worded_alike = |a: &Step, b: &Step| a.kind == b.kind && a.ask == b.ask;
    let is_the_same = |a: &Step, b: &Step| is_worded_alike(a, b) && a.does_the_same_as(b);
    let tests: [Alike; 3] = [&is_the_same, &Step::does_the_same_as, &is_worded_alike];
    let mut places = vec![None; ours.len()];
    for is_it in tests {
        for (at, Rehearsed { step, .. }) in ours.iter().enumerate() {
            let fits = |&place: &usize| {
                !places.contains(&Some(place))
                    && theirs.get(place).is_some_and(|it| is_it(it, step))
            };
            let found = || [at].into_iter().chain(0..theirs.len()).find(fits);
            places[at] = places[at].or_else(found);
        }
    }
    // Any two steps that only ask for a reason do the same, which doesn't make them one lesson.
    let is_telling = |(it, place): (&&Rehearsed, &Option<usize>)| {
        place.is_some_and(|place| it.step.is_judged() || is_worded_alike(&it.step, &theirs[place]))
    };
    if ours.iter().any(|it| it.step.is_judged()) && !ours.iter().zip(&places).any(is_telling) {
        places.fill(None);
    }
    places
}

impl Step {
    /// What the step does, without what it says.
    pub(in crate::scenario) fn without_words(&self) -> Self {
        Self {
            ask: String::new(),
            choices: Vec::new(),
            act: String::new(),
            moral: String::new(),
            ..self.clone()
        }
    }

    fn does_the_same_as(&self, other: &Self) -> bool {
        self.without_words() == other.without_words()
    }
}

fn choice_at(place: usize, student: &Scenario) -> Option<String> {
    let Prediction::Choice(chosen) = student.work.predictions.get(place)? else {
        return None;
    };
    Some(student.steps()[place].choices.get(*chosen)?.text.clone())
}

/// A student's answer to one of their steps. A choice is found among ours by what it stands for.
fn prediction_at(place: usize, ours: &Step, student: &Scenario) -> Option<Prediction> {
    let prediction = student.work.predictions.get(place)?;
    let Prediction::Choice(chosen) = prediction else {
        return Some(prediction.clone());
    };
    let theirs = student.steps()[place].choices.get(*chosen)?;
    let by_text = ours.choices.iter().position(|it| it.text == theirs.text);
    let by_outcome = || ours.choices.iter().position(|it| it.when == theirs.when);
    let unoffered = ours.choices.len();
    Some(Prediction::Choice(
        by_text.or_else(by_outcome).unwrap_or(unoffered),
    ))
}

impl Scenario {
    /// What is wrong with its lesson, as far as that can be told without running anything.
    pub fn lesson_problems(&self) -> Vec<StepProblem> {
        Rehearsal::new(self).problems()
    }

    /// The steps, with each change as it is made in the students' copy of the lab. That has no
    /// marked faults and no held-back cases, so a step must not bring them in.
    pub(in crate::scenario) fn steps_for_students(&self) -> Vec<Step> {
        let mut steps = self.steps().to_vec();
        let is_private = |key: &String| PRIVATE_KEYS.contains(&key.as_str());
        for (place, step) in steps.iter_mut().enumerate() {
            if self.assigned().is_some() || !step.set.keys().any(is_private) {
                continue;
            }
            let before = self.students_keys_after(place);
            let after = self.students_keys_after(place + 1);
            let mut changes = patch::between(&before, &after);
            changes.retain(|key, _| is_private(key));
            // A change that can't be made stays in outline, so that its author hears of it.
            if self.after_steps(place).lab == self.after_steps(place + 1).lab {
                changes = outline(&step.set);
            }
            step.set.retain(|key, _| !is_private(key));
            step.set.extend(changes);
        }
        steps
    }

    fn students_keys_after(&self, count: usize) -> patch::Keys {
        let without_its_set = |step: &Step| Step {
            set: patch::Keys::new(),
            ..step.clone()
        };
        let task = self.task.clone().map(|task| Task {
            steps: task.steps.iter().map(without_its_set).collect(),
            ..task
        });
        let authors = Self {
            task,
            start: None,
            ..self.after_steps(count)
        };
        authors.for_sharing().lab.keys()
    }
}

/// The names of the rules that a `set` edits, with none of their contents.
fn outline(set: &patch::Keys) -> patch::Keys {
    let mut keys = patch::Keys::new();
    if let Some(rules) = set.get("rules").and_then(|rules| rules.as_object()) {
        let unchanged = |name: &String| (name.clone(), patch::Keys::new().into());
        let rules: patch::Keys = rules.keys().map(unchanged).collect();
        keys.insert("rules".into(), rules.into());
    }
    keys
}
