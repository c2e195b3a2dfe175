//! Keeps each answer with its own step when the instructor replaces a package with a changed lesson.
//!
//! Work holds its answers by their places, so what is kept of it also says how to recognise the
//! step that each place had.

use serde::{Deserialize, Serialize};

use super::Restored;
use super::change::hash;
use crate::scenario::lesson::{Kind, Outcome, Prediction, Step};
use crate::scenario::{DraftOf, Drafts, Scenario};

/// An answer whose step, or whose choice, the lesson no longer has.
#[derive(Clone, Debug, PartialEq)]
pub struct LostAnswer {
    /// The place that its step had, from 0.
    pub place: usize,
    pub prediction: Prediction,
}

/// What a step is recognised by. The numbers are hashes, since a platform has little room.
#[derive(Serialize, Deserialize)]
pub struct KnownStep {
    ask: u32,
    /// Of its kind, its change and its curves, which together decide what is right.
    test: u32,
    /// For a reason, the `test` of the prediction before it. Many reasons only ask why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    about: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chosen: Option<KnownChoice>,
}

#[derive(Serialize, Deserialize)]
struct KnownChoice {
    text: u32,
    when: Outcome,
}

/// The steps of some work's lesson, or none if the student has yet to start on an answer.
pub fn known_steps(work: &Scenario, drafts: &Drafts) -> Vec<KnownStep> {
    let answers = work.work.answers();
    if answers.is_empty() && drafted_answers(drafts).is_empty() {
        return Vec::new();
    }
    let mut known = unanswered(work.steps());
    for ((known, step), answer) in known.iter_mut().zip(work.steps()).zip(answers) {
        if let Some(Prediction::Choice(place)) = answer {
            known.chosen = step.choices.get(place).map(|choice| KnownChoice {
                text: hash(&choice.text),
                when: choice.when,
            });
        }
    }
    known
}

fn unanswered(steps: &[Step]) -> Vec<KnownStep> {
    let mut known = Vec::new();
    let mut last_predicted = None;
    for step in steps {
        let change = (&step.make, &step.set, &step.present);
        let test = hash(&(step.kind, change, &step.compare, step.at_end));
        let is_a_reason = step.kind == Kind::Reason;
        known.push(KnownStep {
            ask: hash(&step.ask),
            test,
            about: last_predicted.filter(|_| is_a_reason),
            chosen: None,
        });
        if !is_a_reason {
            last_predicted = Some(test);
        }
    }
    known
}

/// A way to tell whether an old step is the one at some place in today's lesson.
type Likeness<'a> = &'a dyn Fn(&KnownStep, usize) -> bool;

/// The place that each of the `old` steps has among today's, if it has one.
fn new_places(old: &[KnownStep], steps: &[Step]) -> Vec<Option<usize>> {
    let new = unanswered(steps);
    let is_alike = |old: &KnownStep, at: usize| old.test == new[at].test && old.ask == new[at].ask;
    let is_the_same = |old: &KnownStep, at: usize| is_alike(old, at) && old.about == new[at].about;
    let is_still_there = |test| new.iter().any(|step| step.test == test);
    let is_moved =
        |old: &KnownStep, at: usize| is_alike(old, at) && old.about.is_none_or(is_still_there);
    // A reason is nothing but its words.
    let is_reworded =
        |old: &KnownStep, at: usize| old.test == new[at].test && steps[at].kind != Kind::Reason;

    let mut places = vec![None; old.len()];
    let surest_first: [Likeness; 3] = [&is_the_same, &is_moved, &is_reworded];
    for is_it in surest_first {
        for (was, step) in old.iter().enumerate() {
            let mut free = (0..new.len()).filter(|&at| !places.contains(&Some(at)));
            places[was] = places[was].or_else(|| free.find(|&at| is_it(step, at)));
        }
    }
    places
}

impl KnownStep {
    /// The same answer to today's `step`. A choice goes by its words, or else by what it stands for.
    fn answer_to(&self, step: &Step, prediction: &Prediction) -> Option<Prediction> {
        if !matches!(prediction, Prediction::Choice(_)) {
            return Some(prediction.clone());
        }
        let chosen = self.chosen.as_ref()?;
        let choices = || step.choices.iter();
        let by_text = choices().position(|it| hash(&it.text) == chosen.text);
        let by_outcome = || choices().position(|it| it.when == chosen.when);
        by_text.or_else(by_outcome).map(Prediction::Choice)
    }
}

impl Restored {
    /// Moves answers, drafts and progress from the places of the `old` steps to those of today's.
    pub(super) fn follow_the_steps(&mut self, old: &[KnownStep]) {
        let places = new_places(old, self.scenario.steps());
        self.move_answers(old, &places);
        self.move_drafts(&places);

        let work = &mut self.scenario.work;
        let finished = &places[..work.finished.min(places.len())];
        let answered = 0..work.predictions.len();
        work.finished = answered
            .take_while(|&at| finished.contains(&Some(at)))
            .count();
        let has_moved = places
            .get(work.step)
            .is_some_and(|&at| at != Some(work.step));
        if has_moved || work.step > work.finished {
            work.step = work.finished;
            work.rules_before_adopting = None;
        }
    }

    fn move_answers(&mut self, old: &[KnownStep], places: &[Option<usize>]) {
        let answers = self.scenario.work.answers();
        self.scenario.work.predictions.clear();
        self.scenario.work.later.clear();
        for (place, answer) in answers.into_iter().enumerate() {
            let Some(prediction) = answer else { continue };
            if let Some(&Some(at)) = places.get(place)
                && let Some(answer) = old[place].answer_to(&self.scenario.steps()[at], &prediction)
            {
                self.scenario.work.set_answer(at, answer);
            } else {
                self.lost.push(LostAnswer { place, prediction });
            }
        }
    }

    fn move_drafts(&mut self, places: &[Option<usize>]) {
        let drafted = drafted_answers(&self.drafts);
        let old = self.drafts.clone();
        self.drafts.drop_answered(usize::MAX);
        for place in drafted {
            let text = old.get(&DraftOf::Prediction(place)).unwrap_or_default();
            if let Some(&Some(at)) = places.get(place) {
                self.drafts.set(DraftOf::Prediction(at), Some(text.into()));
            } else if let Ok(prediction) = serde_json::from_str(text) {
                self.lost.push(LostAnswer { place, prediction });
            }
        }
    }
}

/// The places of the steps whose answers are being worked on.
fn drafted_answers(drafts: &Drafts) -> Vec<usize> {
    let place = |of: &DraftOf| match of {
        DraftOf::Prediction(place) => Some(*place),
        _ => None,
    };
    drafts.things().filter_map(place).collect()
}
