//! A file that a student opens in a package, to go on with work that they saved elsewhere.

use crate::scenario::{Lab, Scenario, Task};

impl Scenario {
    /// What the `present` work on a package's `task` becomes when this file is opened. A file for
    /// any other task, or with no work in it, takes the place of nothing.
    pub fn in_place_of(&self, present: &Self, task: &Self) -> Option<Self> {
        if !self.is_on(task) || !self.has_work_beyond(task) {
            return None;
        }
        let mut next = self.clone();
        next.about.clone_from(&task.about);
        next.task.clone_from(&task.task);
        let work = &mut next.work;
        work.name.clone_from(&present.work.name);
        if work.answer.is_empty() {
            work.answer.clone_from(&present.work.answer);
        }
        // A prediction stands.
        for (place, answer) in present.work.answers().into_iter().enumerate() {
            if let Some(prediction) = answer {
                work.set_answer(place, prediction);
            }
        }
        work.finished = work.finished.max(present.work.finished);
        Some(next)
    }

    fn is_on(&self, package: &Self) -> bool {
        // A copy that was given out as a link has no anchors.
        let bare = |task: &Task| Task {
            anchors: None,
            ..task.clone()
        };
        let is_the_packages = |lab: &Lab| {
            package.lab.lacks_its_file() || lab.without_data() == package.lab.without_data()
        };
        self.title == package.title
            && self.lab.name() == package.lab.name()
            && self.assigned().map(bare) == package.assigned().map(bare)
            && self.start.iter().all(|start| is_the_packages(&start.lab))
    }

    fn has_work_beyond(&self, task: &Self) -> bool {
        self.lab != task.lab || !self.work.answer.is_empty() || !self.work.answers().is_empty()
    }
}
