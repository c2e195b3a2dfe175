//! What leaves the page: in the address bar, through Share, and in a hand-in.

use std::rc::Rc;

use super::{Error, Lab, Scenario, Work, link};
use crate::occam;

/// The address follows every edit, so it leaves out scenarios that are slow to compress. In bytes.
const MAX_IN_ADDRESS: usize = 1_000_000;
/// A spreadsheet's cell holds 32,767 characters, and the site's address needs some of them.
const MAX_HAND_IN: usize = 32_000;

impl Scenario {
    /// The copy for someone else. An author's own copy becomes the students' copy, and a student's
    /// name, answer and predictions stay behind.
    pub fn for_sharing(&self) -> Self {
        match &self.task {
            Some(task) if task.is_authors_copy => {
                self.at_start().students_copy(task).ready_to_follow()
            }
            _ => Self {
                work: Work::default(),
                ..self.clone()
            },
        }
    }

    /// The copy that Share gives, with or without the rows or cases of the user's own file.
    pub fn for_sharing_with_data(&self, includes_data: bool) -> Self {
        if !includes_data {
            return self.for_the_address();
        }
        let lab = self.lab.carrying_rows(true);
        Self {
            lab,
            ..self.clone()
        }
        .for_sharing()
    }

    /// The copy for the address bar, which anyone may see over a shoulder or be sent by mistake.
    pub fn for_the_address(&self) -> Self {
        let shared = self.for_sharing();
        if self.has_private_cases() {
            return shared.without_data();
        }
        shared
    }

    /// The fragment for the address bar, unless the scenario is too big for one. A networks lab on
    /// the user's own file has none either, since its nodes and their values are words of that file.
    /// Nor has a task that students might not be able to do.
    pub fn address(&self) -> Option<String> {
        if !self.is_surely_doable() {
            return None;
        }
        if self.lab.has_rows_to_carry() && self.data_is_the_users() {
            return None;
        }
        link::write_if_under(MAX_IN_ADDRESS, &self.for_the_address()).ok()
    }

    /// Whether [`Scenario::for_the_address`] leaves out anything that the user would miss.
    pub fn has_private_parts(&self) -> bool {
        self.lab.has_rows_to_carry() || self.for_the_address() != *self
    }

    /// The fragment that a student hands in. Where the task's data would make it too long for a
    /// spreadsheet, it goes without: the marker has that data already.
    pub fn hand_in_link(&self) -> Result<String, Error> {
        if !self.has_private_cases()
            && let Ok(whole) = link::write_if_under(MAX_IN_ADDRESS, self)
            && whole.len() <= MAX_HAND_IN
        {
            return Ok(whole);
        }
        link::write(&self.without_data())
    }

    /// Whether it has OCCAM cases from the user's own file, and not from a task that they were set.
    pub fn has_private_cases(&self) -> bool {
        let is_imported = |lab: &occam::Lab| !lab.source.is_empty() && !lab.cases.is_empty();
        matches!(&self.lab, Lab::Occam(lab) if is_imported(lab)) && self.data_is_the_users()
    }

    fn data_is_the_users(&self) -> bool {
        self.assigned().is_none() || self.work.own_data
    }

    /// This scenario without its rows or cases. Whoever opens it is asked for their file.
    fn without_data(&self) -> Self {
        let mut scenario = self.clone();
        scenario.lab = self.lab.without_data();
        scenario.start = self
            .start
            .as_ref()
            .map(|start| Rc::new(start.without_data()));
        scenario.view.occam.forget_the_walk();
        scenario
    }
}

impl Lab {
    /// This lab with the name of its data, but none of the rows or cases.
    pub(super) fn without_data(&self) -> Self {
        let Self::Occam(lab) = self else {
            return self.carrying_rows(false);
        };
        let is_unnamed = lab.source.is_empty() && !lab.cases.is_empty();
        let bare = occam::Lab {
            domain: lab.domain.clone(),
            kinds: lab.kinds.clone(),
            rules: lab.rules.clone(),
            parties: lab.parties.clone(),
            cases: Vec::new(),
            source: if is_unnamed {
                "the task".into()
            } else {
                lab.source.clone()
            },
            questions: lab.questions.clone(),
            repair: lab.repair,
            support: lab.support,
            experiment: lab.experiment.clone(),
            phrases: lab.phrases.clone(),
            wording: lab.wording.clone(),
        };
        Self::Occam(Rc::new(bare))
    }

    /// Whether it names a data file, and has none of that file's rows.
    pub fn lacks_its_file(&self) -> bool {
        match self {
            Self::Networks(_) => self.lacks_rows(),
            Self::Occam(lab) => lab.awaits_cases(),
        }
    }
}
