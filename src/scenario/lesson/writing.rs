//! What the lesson editor does to its author's scenario.
//!
//! While the editor shows a step, the lab is as that step leaves it, and the scenario's `start`
//! holds the lesson's starting point.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Kind, Step};
use crate::scenario::{Lab, Scenario, Task};

/// What the editor has on show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    /// The starting point, which any change to the lab then changes.
    Start,
    /// The step at this place. Past the last, it is the one that has yet to be recorded.
    Step(usize),
}

impl Scenario {
    pub fn is_writing_a_lesson(&self) -> bool {
        self.work.writing.is_some() && self.assigned().is_none()
    }

    /// This scenario with the editor closed, and so with the lab that students will start from.
    pub fn at_start(&self) -> Self {
        let mut scenario = self.clone();
        if scenario.work.writing.take().is_some() {
            scenario.return_to_start();
        }
        scenario
    }

    pub(in crate::scenario) fn return_to_start(&mut self) {
        if let Some(start) = self.start.take() {
            self.lab = start.lab.clone();
            self.view = start.view.clone();
        }
    }

    /// The lesson once so many of its steps have been done. One that can't be done is passed over.
    pub fn after_steps(&self, count: usize) -> Self {
        let mut scenario = self.clone();
        scenario.return_to_start();
        scenario.start = Some(Rc::new(Self {
            view: scenario.view.clone(),
            ..Self::new(scenario.lab.clone())
        }));
        for step in self.steps().iter().take(count) {
            let done = step.performed(&scenario).ok();
            scenario = done.filter(|it| it.check().is_ok()).unwrap_or(scenario);
        }
        scenario
    }

    /// The place of the step that the editor has on show.
    pub fn place_being_written(&self) -> Option<usize> {
        match self.work.writing? {
            Page::Step(place) if place < self.steps().len() => Some(place),
            _ => None,
        }
    }

    /// The place that a newly recorded step takes.
    pub fn place_for_a_new_step(&self) -> usize {
        let after_this_one = self.place_being_written().map(|place| place + 1);
        after_this_one.unwrap_or(self.steps().len())
    }

    /// A step for what the author has changed since `before`, which is where the last step left the
    /// lab. If that is nothing, it asks for a reason.
    pub fn new_step(&self, before: &Self) -> Step {
        let mut step = Step::recorded(before, self);
        if !step.has_a_change() {
            return step.asking_for(Kind::Reason, before);
        }
        // A change of settings alone most likely puts the last question again.
        let earlier = self.steps()[..self.place_for_a_new_step()].iter();
        let mut comparisons = earlier.filter(|it| it.compare.len() == 2 && it.is_scripted());
        if let Some(last) = comparisons.next_back()
            && step.make.is_empty()
            && matches!(self.lab, Lab::Networks(_))
        {
            step.compare.clone_from(&last.compare);
            step.at_end = last.at_end;
        }
        step.asking_for(Kind::Choice, before)
    }

    /// Whether the author has changed the lab since the editor last set it.
    pub fn has_an_unrecorded_change(&self) -> bool {
        matches!(self.work.writing, Some(Page::Step(_)))
            && Step::recorded(&self.after_steps(self.place_for_a_new_step()), self).has_a_change()
    }

    pub(super) fn start_writing(&mut self) {
        if self.is_writing_a_lesson() {
            return;
        }
        self.start = None;
        self.task.get_or_insert_with(Task::default).is_authors_copy = true;
        self.turn_to(Page::Step(0));
    }

    pub(super) fn turn_to(&mut self, page: Page) {
        match page {
            Page::Start => self.return_to_start(),
            Page::Step(place) => *self = self.after_steps(place.saturating_add(1)),
        }
        self.work.writing = Some(page);
    }

    pub(super) fn reword_step(&mut self, step: Step) {
        if let (Some(place), Some(task)) = (self.place_being_written(), &mut self.task) {
            task.steps[place] = step;
        }
    }

    pub(super) fn replace_step(&mut self, step: Step) {
        if let Some(place) = self.place_being_written() {
            self.reword_step(step);
            self.turn_to(Page::Step(place));
        }
    }

    pub(super) fn add_step(&mut self, step: Step) {
        let place = self.place_for_a_new_step();
        if let Some(task) = &mut self.task {
            task.steps.insert(place, step);
            self.turn_to(Page::Step(place));
        }
    }

    pub(super) fn move_step(&mut self, to: usize) {
        if let (Some(from), Some(task)) = (self.place_being_written(), &mut self.task)
            && to < task.steps.len()
        {
            let step = task.steps.remove(from);
            task.steps.insert(to, step);
            self.turn_to(Page::Step(to));
        }
    }

    pub(super) fn delete_step(&mut self) {
        if let (Some(place), Some(task)) = (self.place_being_written(), &mut self.task) {
            task.steps.remove(place);
            self.turn_to(Page::Step(place.saturating_sub(1)));
        }
    }
}
