//! Whether a hand-in was made on the task that is open, as that now stands.

use serde_json::{Value, json};

use crate::curves::fingerprint;
use crate::scenario::{Lab, Scenario, Task};

/// How the task that a student was given differs from ours, so that a mark would mean nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    /// Theirs has points, and ours has none or is another kind of task.
    Task,
    /// Theirs has none of our steps.
    Lesson,
    World,
    Seed,
    StartingPoint,
}

/// What a task gives students to start from.
#[derive(Clone, PartialEq)]
pub struct Given {
    /// A data file's isn't compared, since students group its columns.
    world: Option<Value>,
    seed: Option<Value>,
    /// The variants, or the rules and kinds.
    work: Option<Value>,
}

impl Given {
    /// Of a students' copy, however much has been done to it since.
    pub fn of(copy: &Scenario) -> Self {
        Self::in_lab(&copy.start.as_deref().unwrap_or(copy).lab)
    }

    fn in_lab(lab: &Lab) -> Self {
        let mut keys = lab.without_data().keys();
        let mut take = |key: &str| keys.swap_remove(key);
        match lab {
            Lab::Networks(lab) => Self {
                world: take("target").filter(|_| lab.data.is_none()),
                seed: take("seed"),
                work: take("variants").filter(|_| lab.data.is_none()),
            },
            Lab::Occam(_) => Self {
                world: None,
                seed: None,
                work: Some(json!([take("rules"), take("kinds")])),
            },
        }
    }

    /// Equal for students who were given the same.
    pub fn print(&self) -> u64 {
        let parts = [&self.world, &self.seed, &self.work];
        fingerprint(&parts.map(|part| part.as_ref().map(Value::to_string)))
    }

    /// Whether a student's lab is still as this gave it.
    pub fn is_unchanged_in(&self, student: &Scenario) -> bool {
        self.work.is_some() && *self == Self::in_lab(&student.lab)
    }

    /// Refuses a `student` who was given something else for our `task`.
    pub fn check(&self, task: &Task, student: &Scenario) -> Result<(), Mismatch> {
        let theirs = Self::of(student);
        // A file that was edited by hand has no record of its start, and may be a real attempt.
        let compares_work = task.is_scored() && task.preset.is_some() && student.start.is_some();
        if theirs.world != self.world {
            Err(Mismatch::World)
        } else if theirs.seed != self.seed {
            Err(Mismatch::Seed)
        } else if compares_work && theirs.work != self.work {
            Err(Mismatch::StartingPoint)
        } else {
            Ok(())
        }
    }
}

impl Scenario {
    /// Refuses a `student` who was told of points for some other kind of task. One who was told of
    /// none can be marked on any scenario.
    pub fn check_kind_of_task(&self, student: &Self) -> Result<(), Mismatch> {
        let Some(theirs) = student.task.as_ref().filter(|it| it.rubric().is_some()) else {
            return Ok(());
        };
        let is_alike = |ours: &Task| {
            let presets = ours.preset.zip(theirs.preset);
            ours.rubric().is_some()
                && presets.is_none_or(|(ours, theirs)| ours == theirs)
                && (theirs.steps.is_empty() || !ours.steps.is_empty())
        };
        let is_alike = self.task.as_ref().is_some_and(is_alike);
        is_alike.then_some(()).ok_or(Mismatch::Task)
    }
}
