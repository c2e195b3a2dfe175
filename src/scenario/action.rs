//! All that can be done to a scenario, and what each edit makes of it.

use std::rc::Rc;

use super::lesson::{self, Page, Step};
use super::{DraftOf, Error, Lab, Origin, Scenario, Task, View, Work};
use crate::{networks, occam};

#[derive(Clone, Debug)]
pub enum Action {
    /// Starts a new piece of work on a scenario.
    Open(Origin, Box<Scenario>),
    /// Shows a piece of work that was open before, as it was left.
    Return(u32),
    Undo,
    Redo,
    Notify(Option<Notice>),
    /// Shows the students' copy, to be tried out and thrown away.
    Preview,
    /// Comes back from that, as if it had never been.
    EndPreview,

    Networks(networks::Edit),
    Occam(occam::Edit),
    /// Replaces the lab with one made from it: with its missing rows given, say.
    Lab(Lab),
    /// Replaces the lab with one that runs on a new data file, in one step.
    Import {
        lab: Lab,
        remark: Option<String>,
    },
    Describe {
        title: String,
        about: String,
    },
    Task(Option<Task>),
    Work(Work),
    Lesson(lesson::Action),
    /// Does what a step of a lesson asks.
    Perform(Box<Step>),
    /// Puts the lab back as the task set it.
    Reset,
    View(View),
    /// An edit, and what to show once it is made. If the edit is refused, the view stays too.
    EditAndShow(Box<Action>, View),
    /// Keeps text that has been typed but not applied, or discards it.
    Draft(DraftOf, Option<String>),
    /// Makes the edit that a draft's text stands for. If that is refused, the draft stays.
    ApplyDraft(DraftOf, Box<Action>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Why the last action changed nothing.
    Refusal(String),
    Remark(String),
}

/// What the user should know about an edit that was made.
pub enum Remark {
    Networks(Vec<networks::Remark>),
    Import(String),
    Reset,
    ResetKeepingPredictions,
    ChangeLeftUnrecorded,
    LessonsRulesRestored,
    OwnCopyOpened,
}

/// A checked scenario, with a remark if something else had to give way to the edit.
pub(super) struct Edited {
    pub scenario: Scenario,
    pub remark: Option<Remark>,
}

impl Action {
    /// Whether it was made for the piece of work on show, and would be wrong for any other.
    pub fn is_for_the_work_on_show(&self) -> bool {
        !matches!(
            self,
            Self::Open(..) | Self::Return(_) | Self::Undo | Self::Redo | Self::Notify(_)
        )
    }

    /// Whether it sets a task or writes a lesson, as opposed to doing one.
    pub(super) fn is_an_authors(&self) -> bool {
        use lesson::Action::{Next, Predict};
        match self {
            Self::Task(_) => true,
            Self::Lesson(action) => !matches!(action, Predict(_) | Next),
            Self::EditAndShow(edit, _) => edit.is_an_authors(),
            _ => false,
        }
    }

    /// Whether it replaces so much that what came before is kept as a piece of work of its own.
    pub(super) fn replaces_the_work(&self) -> bool {
        matches!(self, Self::Reset | Self::Import { .. })
    }
}

impl Scenario {
    /// A copy of this scenario with an edit made, or the reason that it can't be.
    pub(super) fn edited(&self, edit: Action) -> Result<Edited, Error> {
        let mut next = self.clone();
        let mut remark = None;
        match (edit, &mut next.lab) {
            (Action::Networks(edit), Lab::Networks(lab)) => {
                self.check_networks_edit(&edit)?;
                let mut remarks = Rc::make_mut(lab).edit(edit, &mut next.view.networks.variant)?;
                remarks.extend(next.replace_outdated_names(self));
                remark = (!remarks.is_empty()).then_some(Remark::Networks(remarks));
                next.keep_a_drawing_on_show(self)?;
            }
            (Action::Occam(edit), Lab::Occam(lab)) => {
                next.view.occam.follow_renamed_case(lab, &edit);
                let before = lab.clone();
                let is_adopting = matches!(edit, occam::Edit::Adopt(_));
                Rc::make_mut(lab).apply(edit).map_err(Error::OccamEdit)?;
                next.follow_rules(&before, is_adopting);
            }
            (Action::Lab(lab), _) => next.lab = lab,
            (Action::Import { lab, remark: said }, _) => {
                next.take_imported(lab);
                remark = said.map(Remark::Import);
            }
            (Action::Perform(step), _) => next = step.performed(self)?,
            (Action::Describe { title, about }, _) => {
                next.title = title;
                next.about = about;
            }
            (Action::Task(task), _) => {
                if !task.as_ref().is_some_and(|task| task.is_authors_copy) {
                    next = self.at_start();
                }
                next.task = task;
            }
            (Action::Lesson(action), _) => return self.with_lesson_action(action),
            (Action::Work(work), _) => next.work = work,
            (Action::EditAndShow(edit, view), _) => {
                let mut edited = self.edited(*edit)?;
                edited.scenario.view = view;
                edited.scenario.check_view()?;
                edited.scenario.keep_to_the_lesson(self)?;
                return Ok(edited);
            }
            (Action::Reset, _) => return Ok(self.reset()),
            _ => return Err(Error::EditForOtherLab),
        }
        if next.lab.identity() != self.lab.identity() {
            next.check()?;
            next.keep_to_task(self)?;
            next.follow_source(self);
        }
        next.keep_to_the_lesson(self)?;
        Ok(Edited {
            scenario: next,
            remark,
        })
    }

    fn with_lesson_action(&self, action: lesson::Action) -> Result<Edited, Error> {
        let goes_on = matches!(action, lesson::Action::Next);
        let leaves_the_page = action.leaves_the_page();
        let mut scenario = self.clone();
        scenario.act_on_the_lesson(action)?;
        scenario.count_finished_steps();
        let remark = if goes_on && scenario.lab != self.lab {
            Some(Remark::LessonsRulesRestored)
        } else if leaves_the_page && self.has_an_unrecorded_change() {
            Some(Remark::ChangeLeftUnrecorded)
        } else {
            None
        };
        Ok(Edited { scenario, remark })
    }

    fn take_imported(&mut self, lab: Lab) {
        // New data is a new starting point for a lesson that is being written.
        if self.is_writing_a_lesson() {
            self.start = None;
            self.work.writing = Some(Page::Start);
        }
        if let Lab::Networks(lab) = &lab
            && self.view.networks.variant >= lab.variants.len()
        {
            self.view.networks.variant = 0;
        }
        self.view.occam.forget_the_walk();
        if matches!(&lab, Lab::Occam(lab) if lab.experiment.is_none()) {
            self.view.occam.choose(occam::Tab::Table);
        }
        self.view.networks.example = None;
        self.work.own_data = self.assigned().is_some();
        self.lab = lab;
    }

    fn reset(&self) -> Edited {
        let mut scenario = self.clone();
        scenario.work.finished = self.steps_finished();
        scenario.return_to_start();
        scenario.work.step = 0;
        scenario.work.rules_before_adopting = None;
        let remark = if self.work.predictions.is_empty() {
            Remark::Reset
        } else {
            Remark::ResetKeepingPredictions
        };
        Edited {
            remark: (scenario != *self).then_some(remark),
            scenario,
        }
    }
}
