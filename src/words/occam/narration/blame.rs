//! How the paper's repair finds the rule at fault.

use super::{Aside, Narrator, numbered};
use crate::occam::{Difference, Explanation, Rule, Schema};
use crate::words::occam::english::Clause;
use crate::words::occam::{count, listed};

/// Up to this many differences are named. More are counted.
const MAX_NAMED: usize = 2;

impl Narrator<'_> {
    pub(super) fn retrieved(&mut self, schemata: &[Schema]) {
        match schemata {
            [] => self.said.say(
                "To find the fault, OCCAM searches its memory for a case that ended the same way. ",
            ),
            [schema] => {
                self.said
                    .say("OCCAM recalls one case that ended the same way: ");
                self.said.link(&schema.case, Aside::Recalled);
                self.said.say(". ");
            }
            several => {
                self.said.say("OCCAM recalls ");
                self.said
                    .link(count(several.len(), "case"), Aside::Recalled);
                self.said.say(" that ended the same way. ");
            }
        }
    }

    /// The sentence is left open if the rules behind the differences are named next.
    pub(super) fn differences(&mut self, differences: &[Difference]) {
        let questions = self.questions_that_differ(differences);
        self.said.say(match differences.len() {
            1 => format!("The only difference that matters is {}", listed(&questions)),
            2..=MAX_NAMED => format!("The differences that matter are {}", listed(&questions)),
            many => format!("The two differ in {many} ways that matter"),
        });
        if self.moment.blamed().is_empty() {
            self.said.say(". ");
        }
    }

    /// Each difference as "whether …". Where the proof shows the same failures, they are in the
    /// words of its rules.
    fn questions_that_differ(&self, differences: &[Difference]) -> Vec<String> {
        let mut clauses = Vec::new();
        let proof = self.moment.proof_of_the_blame().into_iter();
        for (_, taken) in proof.flat_map(Explanation::way_taken) {
            let unmet = taken.unmet.iter().filter(|_| !taken.holds);
            clauses.extend(unmet.map(|unmet| self.english.condition(&taken.written, &unmet.path)));
        }
        if let [schema] = self.moment.retrieved()
            && clauses.len() != differences.len()
        {
            let clause = |it: &Difference| self.english.feature(&schema.frame, &it.feature.path);
            clauses = differences.iter().map(clause).collect();
        }
        let question = |clause: &Clause| format!("whether {clause}");
        clauses.iter().map(question).collect()
    }

    pub(super) fn blamed(&mut self, rules: &[Rule]) {
        let named = numbered(self.moment, rules.iter().map(|rule| rule.name.as_str()));
        let is_one_difference = self.moment.differences().len() == 1;
        let those = if is_one_difference { "that" } else { "those" };
        if rules.len() > 1 {
            return self.said.say(format!(", and {named} ask for {those}. "));
        }
        self.said
            .say(format!(", and only {named} asks for {those}. "));
        if self.moment.stop().is_none() {
            self.said.conclude(format!("So {named} is to blame."));
        }
    }
}
