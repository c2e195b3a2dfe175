//! The document that a user edits, saves and shares.

mod action;
mod data;
mod drafts;
mod error;
pub mod examples;
mod file;
mod history;
pub mod lesson;
pub mod link;
pub mod marking;
pub mod markup;
pub mod saved;
pub mod scorm;
mod sharing;
mod task;
mod title;
mod view;
mod work;

use std::rc::Rc;

use crate::{networks, occam};

pub use action::{Action, Notice, Remark};
pub use data::{Import, ImportRemark};
pub use drafts::{DraftOf, Drafts};
pub use error::{Error, FileError, LinkError};
pub use history::{History, Origin, Version};
pub use task::{Access, Anchors, Criterion, Obstacle, Part, Preset, Rubric, Task};
pub use view::{View, WrittenView};
pub use work::Work;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub title: String,
    pub about: String,
    pub view: View,
    pub lab: Lab,
    pub task: Option<Task>,
    pub work: Work,
    /// The lab and view as the task set them, once a student has changed the lab.
    pub start: Option<Rc<Scenario>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lab {
    Networks(Rc<networks::Lab>),
    Occam(Rc<occam::Lab>),
}

impl Scenario {
    pub fn new(lab: Lab) -> Self {
        Self {
            title: String::new(),
            about: String::new(),
            view: View::default(),
            lab,
            task: None,
            work: Work::default(),
            start: None,
        }
    }

    /// Refuses, with the cause, anything that can't be run. Every way in passes through here.
    pub fn check(&self) -> Result<(), Error> {
        match &self.lab {
            Lab::Networks(lab) => lab.check()?,
            Lab::Occam(lab) => lab.check().map_err(Error::Occam)?,
        }
        self.task.iter().try_for_each(Task::check_learners)?;
        // An author's own steps may be half written.
        self.assigned()
            .iter()
            .flat_map(|task| &task.steps)
            .try_for_each(lesson::Step::check)?;
        self.check_view()
    }

    fn check_view(&self) -> Result<(), Error> {
        match &self.lab {
            Lab::Networks(lab) if self.view.networks.variant >= lab.variants.len() => {
                Err(Error::NoSuchVariant)
            }
            _ => Ok(()),
        }
    }
}

impl Lab {
    /// What files call this lab.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Networks(_) => "networks",
            Self::Occam(_) => "occam",
        }
    }

    pub fn set_trials(&mut self, trials: u32) {
        match self {
            Self::Networks(lab) => Rc::make_mut(lab).trials = trials,
            Self::Occam(lab) => Rc::make_mut(lab).set_trials(trials),
        }
    }

    /// Equal for clones of one lab, and for nothing else while they last.
    pub fn identity(&self) -> *const () {
        match self {
            Self::Networks(lab) => Rc::as_ptr(lab).cast(),
            Self::Occam(lab) => Rc::as_ptr(lab).cast(),
        }
    }
}
