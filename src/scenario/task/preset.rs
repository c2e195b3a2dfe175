//! The kinds of task that an author starts from.

use serde::{Deserialize, Serialize};

use super::{Criterion, Part, Task, starting};
use crate::scenario::{Lab, Scenario, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Explore,
    FollowALesson,
    FindTheFault,
    BuildTheHierarchy,
    MendTheRules,
}

impl Preset {
    /// Whether students work toward something that the author knows.
    pub fn has_a_solution(self) -> bool {
        !matches!(self, Self::Explore | Self::FollowALesson)
    }
}

impl Lab {
    /// The presets that make sense in this lab.
    pub fn presets(&self) -> &'static [Preset] {
        use Preset::*;
        match self {
            Self::Networks(_) => &[Explore, FollowALesson, FindTheFault, BuildTheHierarchy],
            Self::Occam(_) => &[Explore, FollowALesson, MendTheRules],
        }
    }
}

impl Scenario {
    /// Its task as the author's own, or else an empty one.
    pub fn authors_task(&self) -> Task {
        let mut task = self.task.clone().unwrap_or_default();
        match &self.lab {
            Lab::Networks(lab) if self.assigned().is_some() => task.make_the_authors(lab),
            _ => task.is_authors_copy = true,
        }
        if let Lab::Networks(lab) = &self.lab {
            task.fix_the_learner(lab, self.view.networks);
        }
        task
    }

    /// An author's copy of a task that was set for students, with nothing of the student's work.
    pub fn own_copy(&self) -> Self {
        let mut copy = self.clone();
        copy.return_to_start();
        copy.work = Work::default();
        copy.task = Some(copy.authors_task());
        copy
    }

    /// Its task with a preset's switches, starting point and rubric. What the author wrote stays.
    pub fn task_from(&self, preset: Preset) -> Task {
        let written = self.authors_task();
        let mut task = Task {
            preset: Some(preset),
            text: written.text,
            steps: written.steps,
            solution: written.solution,
            is_authors_copy: true,
            ..Task::default()
        };
        match (preset, &self.lab) {
            (Preset::FollowALesson, _) if !task.steps.is_empty() && written.preset.is_none() => {
                // The lesson was written for these switches.
                task.hide = written.hide;
                task.lock = written.lock;
                task.start_from = written.start_from;
                task.learner = written.learner;
            }
            (Preset::Explore | Preset::FollowALesson, _) => {}
            (_, Lab::Networks(lab)) => starting::set_a_puzzle(&mut task, lab, self.view.networks),
            (_, Lab::Occam(_)) => {
                task.hide = vec![Part::Chart, Part::Extras, Part::Examples];
                task.lock = vec![Part::Cases, Part::Settings];
            }
        }
        task
    }
}

impl Task {
    /// The criteria that its preset lets a rubric give points for, and any that have some already.
    pub fn possible_criteria(&self) -> Vec<Criterion> {
        let is_a_lesson = self.preset == Some(Preset::FollowALesson) || !self.steps.is_empty();
        let is_possible = |criterion| match criterion {
            Criterion::Steps | Criterion::Predictions => is_a_lesson,
            Criterion::Score => {
                self.preset.is_some_and(Preset::has_a_solution) || self.has_a_step_to_mend()
            }
            Criterion::Written => true,
        };
        let rubric = self.rubric().unwrap_or_default();
        let all = Criterion::ALL.into_iter();
        all.filter(|&it| is_possible(it) || rubric.counts(it))
            .collect()
    }
}
