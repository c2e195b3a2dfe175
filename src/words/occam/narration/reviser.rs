//! How the reviser finds the rule at fault.

use super::{Narrator, numbered};
use crate::occam::{Change, Contrast};
use crate::words::occam::weighing;

impl Narrator<'_> {
    pub(super) fn misproved(&mut self) {
        self.said
            .say("Every step of this proof holds, and yet it ends in something that isn’t so. ");
        self.said.conclude("So some rule may ask too little. ");
    }

    pub(super) fn contrasted(&mut self, contrast: &Contrast) {
        let rule = self.rule(&contrast.rule);
        self.said.say(format!(
            "OCCAM sets the cases that {rule} rightly accepts beside those that it shouldn’t. "
        ));
        self.said.say(weighing::finding(contrast, self.english));
    }

    pub(super) fn candidates(&mut self) {
        if self.moment.contrast().is_none() {
            self.said.say(
                "OCCAM weighs each change that would get this case right against all the cases \
                 so far. ",
            );
        }
        let blamed = self.moment.blamed();
        let rules = numbered(self.moment, blamed.iter().map(|rule| rule.name.as_str()));
        let chosen = self.moment.chosen_candidate();
        let is_elsewhere =
            !self.moment.is_misproved() && self.moment.proof_of_the_blame().is_none();
        if chosen.is_some_and(|chosen| chosen.rank > 0) {
            self.said
                .conclude(format!("You have chosen another change, to {rules}. "));
        } else if is_elsewhere && !blamed.is_empty() {
            self.said.conclude(format!(
                "The best is not just where that chain broke: it changes {rules}. "
            ));
        } else if let Some(part) = self.part_that_gains_a_condition() {
            self.said.conclude(format!(
                "The {part} is mentioned in {rules}, so the blame falls there. "
            ));
        } else if !blamed.is_empty() {
            self.said.conclude(format!("The blame falls on {rules}. "));
        }
    }

    /// The part that a rule already speaks of, if the chosen revision is one more condition on it.
    fn part_that_gains_a_condition(&self) -> Option<String> {
        let [revision] = &self.moment.chosen_candidate()?.revisions[..] else {
            return None;
        };
        let [Change::Added { path, .. }] = &revision.changes[..] else {
            return None;
        };
        revision.before.term_at(&path[..path.len() - 1])?;
        let used = self
            .moment
            .contrast()?
            .traits
            .iter()
            .find(|it| it.is_used)?;
        weighing::part(used, self.english)
    }
}
