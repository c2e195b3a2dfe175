//! A student's way through a lesson: one prediction for each step, made before it is tried.

use std::rc::Rc;

use super::{Prediction, Step};
use crate::occam;
use crate::scenario::{Error, Lab, Scenario};

impl Scenario {
    /// The place of the step that the student has come to.
    pub fn lesson_place(&self) -> usize {
        let last = self.steps().len().saturating_sub(1);
        self.work.step.min(self.work.predictions.len()).min(last)
    }

    /// That step. The lesson's author isn't led through it.
    pub fn lesson_step(&self) -> Option<&Step> {
        self.assigned()?.steps.get(self.lesson_place())
    }

    pub fn is_on_its_last_step(&self) -> bool {
        self.lesson_place() + 1 == self.steps().len()
    }

    /// What the student has answered to that step.
    pub fn prediction(&self) -> Option<&Prediction> {
        self.work.predictions.get(self.lesson_place())
    }

    /// That step, unless the student has answered it.
    pub fn open_question(&self) -> Option<&Step> {
        self.lesson_step().filter(|_| self.prediction().is_none())
    }

    /// Whether a lesson has yet to ask what becomes of some case.
    pub fn awaits_a_prediction_on_cases(&self) -> bool {
        let mut unanswered = self.steps().iter().skip(self.work.predictions.len());
        self.assigned().is_some() && unanswered.any(|step| !step.present.is_empty())
    }

    /// How many steps the student has both answered and carried out.
    pub fn steps_finished(&self) -> usize {
        let place = self.lesson_place();
        let counted = self.work.finished.max(place);
        let is_done = |step: &Step| {
            let as_predicted = self.before_adopting();
            step.is_finished_in(self) || as_predicted.is_some_and(|it| step.is_finished_in(&it))
        };
        if counted == place
            && self.prediction().is_some()
            && self.lesson_step().is_some_and(is_done)
        {
            return place + 1;
        }
        counted.min(self.work.predictions.len())
    }

    /// Whether the lab differs, in more than its variants, from how the lesson's own steps leave it.
    pub fn strays_from_the_lesson(&self) -> bool {
        let as_predicted = self.before_adopting();
        let mut own = as_predicted.as_ref().unwrap_or(self).lab.clone();
        let replayed = self.after_steps(self.lesson_place() + 1).lab;
        match (&mut own, &replayed) {
            (Lab::Networks(own), Lab::Networks(replayed)) => {
                Rc::make_mut(own).variants.clone_from(&replayed.variants);
            }
            (Lab::Occam(own), Lab::Occam(replayed)) => {
                Rc::make_mut(own).questions.clone_from(&replayed.questions);
            }
            _ => {}
        }
        own != replayed && self.lab != replayed
    }

    /// A new students' copy, without any half-written step, and showing what the first asks about.
    pub(in crate::scenario) fn ready_to_follow(mut self) -> Self {
        if let Some(task) = &mut self.task {
            task.steps.retain(Step::is_decided);
        }
        if let Some(first) = self.steps().first().cloned() {
            first.set_the_scene(&mut self);
        }
        self
    }

    pub(super) fn predict(&mut self, prediction: Prediction) {
        if self.open_question().is_some() {
            self.work.step = self.lesson_place();
            self.work.set_answer(self.work.step, prediction);
            self.work.rules_before_adopting = None;
        }
    }

    pub(super) fn go_on(&mut self) {
        let place = self.lesson_place();
        let Some(next) = self.steps().get(place + 1).cloned() else {
            return;
        };
        if self.steps_finished() <= place {
            return;
        }
        // The next question is about the lesson's own rules, unless adopting others was this step.
        if let Some(as_predicted) = self.before_adopting()
            && self.steps()[place].is_done_in(&as_predicted)
        {
            self.lab = as_predicted.lab;
        }
        self.work.rules_before_adopting = None;
        self.work.step = place + 1;
        next.set_the_scene(self);
    }

    /// Refuses a change that would show any step's result before it has been predicted, and counts
    /// a step that the change has finished.
    pub(in crate::scenario) fn keep_to_the_lesson(&mut self, before: &Self) -> Result<(), Error> {
        let is_changed = self.lab.identity() != before.lab.identity()
            || self.view.occam.cases != before.view.occam.cases;
        if is_changed && self.gives_an_answer_away(before) {
            return Err(Error::NotYetPredicted);
        }
        self.count_finished_steps();
        Ok(())
    }

    fn gives_an_answer_away(&self, before: &Self) -> bool {
        let is_tried = |step: &Step| step.is_done_in(self) && !step.is_done_in(before);
        // Whatever it takes to do the step that has been answered must not be refused.
        let answered = before
            .lesson_step()
            .filter(|_| before.prediction().is_some());
        let is_asked_for =
            |step: &Step| answered.is_some_and(|it| step.is_on_the_way_to(it) || is_tried(it));
        let steps = before.assigned().map_or(&[][..], |task| &task.steps);
        let mut unanswered = steps.iter().skip(before.work.predictions.len());
        unanswered.any(|step| step.is_judged() && is_tried(step) && !is_asked_for(step))
    }

    pub(in crate::scenario) fn count_finished_steps(&mut self) {
        if self.assigned().is_some() {
            self.work.finished = self.steps_finished();
        }
    }

    /// Notes the rules that the student's latest prediction was about, when revised ones are
    /// adopted in their place. After any other change the student's new rules are the ones judged.
    pub(in crate::scenario) fn follow_rules(&mut self, before: &occam::Lab, is_adopting: bool) {
        let Lab::Occam(after) = &self.lab else { return };
        let work = &mut self.work;
        if work.predictions.is_empty() || before.rules == after.rules {
            return;
        }
        if is_adopting {
            work.rules_before_adopting
                .get_or_insert_with(|| before.rules.clone());
        } else {
            work.rules_before_adopting = None;
        }
    }

    pub(super) fn before_adopting(&self) -> Option<Self> {
        let rules = self.work.rules_before_adopting.clone()?;
        let mut before = self.clone();
        before.work.rules_before_adopting = None;
        if let Lab::Occam(lab) = &mut before.lab {
            Rc::make_mut(lab).rules = rules;
        }
        Some(before)
    }
}
