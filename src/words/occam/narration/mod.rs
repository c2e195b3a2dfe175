//! What a lecturer would say in each act of a case.

mod blame;
mod reviser;

use std::fmt::{self, Display, Formatter};

use super::english::English;
use super::{listed, revisions, stops};
use crate::occam::{
    Act, Answer, Case, Event, Explanation, Lab, Moment, Prediction, Rule, Schema, Stop,
};

/// A few sentences.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narration {
    pub passages: Vec<Passage>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    Plain(String),
    /// What the act comes to.
    Verdict(String),
    /// Words that open one of the paper's steps.
    Link(String, Aside),
}

/// A step of the paper that an act shows on request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aside {
    /// The schemata that predictive indices retrieved.
    Predicting,
    /// Those that explanatory indices retrieved, with any differences from the case.
    Recalled,
    DerivedExample,
}

impl Narration {
    fn say(&mut self, text: impl Into<String>) {
        self.passages.push(Passage::Plain(text.into()));
    }

    fn conclude(&mut self, text: impl Into<String>) {
        self.passages.push(Passage::Verdict(text.into()));
    }

    fn link(&mut self, text: impl Into<String>, aside: Aside) {
        self.passages.push(Passage::Link(text.into(), aside));
    }

    /// What is said of the first case before it is presented.
    pub fn opening(case: &Case) -> Self {
        let mut narration = Self::default();
        if case.teaches.is_some() {
            narration.say(FOUNDATIONAL);
        } else {
            narration.say("OCCAM has met no case yet, so it has only its rules to go on. ");
            narration.conclude("Can they explain what happened?");
        }
        narration
    }

    /// At the very end, says why some of a lab's cases haven't been presented.
    pub fn mention_held_back(&mut self, moment: &Moment, lab: &Lab) {
        let held_back = lab.cases.iter().filter(|case| case.held_back).count();
        let is_over = moment.is_last_act() && moment.step == moment.turns.len();
        if held_back > 0 && is_over && moment.still_to_learn(lab).next().is_none() {
            let cases = super::count(held_back, "case");
            self.say(format!(
                " The lab holds back {cases} for testing, so this is the end."
            ));
        }
    }

    /// What is said in the act on show of a case.
    pub fn of(moment: &Moment, case: &Case, english: &English) -> Self {
        let mut narrator = Narrator {
            moment,
            english,
            is_foundational: case.teaches.is_some(),
            said: Self::default(),
        };
        if moment.act == Act::Story && case.teaches.is_some() {
            narrator.said.say(FOUNDATIONAL);
        }
        for event in moment.events_of_this_act() {
            narrator.tell(event);
        }
        narrator.said
    }
}

const FOUNDATIONAL: &str = "This case shows one cause with its effect, so OCCAM can learn a rule \
    from it directly. The paper calls it a foundational example. ";

impl Display for Narration {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for passage in &self.passages {
            let (Passage::Plain(text) | Passage::Verdict(text) | Passage::Link(text, _)) = passage;
            f.write_str(text)?;
        }
        Ok(())
    }
}

/// "rule 1", or "rules 1 and 3".
pub fn numbered<'a>(moment: &Moment, names: impl IntoIterator<Item = &'a str>) -> String {
    let mut numbers: Vec<String> = Vec::new();
    for name in names {
        let place = moment.rules().iter().position(|rule| rule.name == name);
        let number = (place.unwrap_or(moment.rules().len()) + 1).to_string();
        if !numbers.contains(&number) {
            numbers.push(number);
        }
    }
    let noun = if numbers.len() == 1 { "rule" } else { "rules" };
    format!("{noun} {}", listed(&numbers))
}

struct Narrator<'a> {
    moment: &'a Moment,
    english: &'a English,
    is_foundational: bool,
    said: Narration,
}

impl Narrator<'_> {
    fn tell(&mut self, event: &Event) {
        match event {
            Event::Predicted { .. } if self.moment.act == Act::Remember => {
                self.said.conclude("Memory now predicts this case too. ");
            }
            Event::Predicted {
                answers,
                prediction,
            } => self.predicted(answers, *prediction),
            Event::Misproved(_) => self.misproved(),
            Event::Contrasted(contrast) => self.contrasted(contrast),
            Event::Explained(_) => self.explained(),
            Event::Unexplained(nearest) => self.unexplained(nearest.as_ref()),
            Event::Retrieved(schemata) => self.retrieved(schemata),
            Event::Differences { differences, .. } => self.differences(differences),
            Event::Blamed(rules) => self.blamed(rules),
            Event::Candidates { .. } => self.candidates(),
            Event::NewExample(example) => self.derived(example),
            Event::RuleMade(rule) => self.made(rule),
            Event::RuleHolds(rule) => self.holds(rule),
            Event::Revised(revision) => {
                let rule = self.rule(&revision.before.name);
                self.introduce_revision(&rule);
                let changes = revisions::in_words(revision, self.english);
                self.said.conclude(format!("So {rule} {changes}. "));
            }
            Event::Generalized(_) => self.generalized(),
            Event::Rebuilt(rebuilt) => self.rebuilt(rebuilt.len()),
            Event::Stopped(Stop::NoSchema) if self.moment.memory().is_empty() => {
                self.said.conclude(stops::NO_MEMORY);
            }
            Event::Stopped(stop) => self.said.conclude(stops::sentence(stop)),
        }
    }

    fn rule(&self, name: &str) -> String {
        numbered(self.moment, [name])
    }

    fn predicted(&mut self, answers: &[Answer], prediction: Prediction) {
        let goes_on = self.moment.stop().is_none();
        let (finding, verdict) = match prediction {
            Prediction::Nothing => (
                "OCCAM first searches its memory, but no pattern there predicts how this ends. ",
                "Can the rules explain what happened?",
            ),
            Prediction::Default => (
                "No pattern in memory fits this case, so OCCAM expects the default outcome. ",
                "That is right, so there is nothing to learn.",
            ),
            Prediction::Right => (
                ", which predicts just what happened. ",
                "OCCAM needs no rules, and has nothing to learn.",
            ),
            Prediction::OutcomeOnly => (
                ", which predicts how it ended, but not how that came about. ",
                "Can the rules explain the rest?",
            ),
            Prediction::Wrong => (
                ", which predicts something that didn’t happen. ",
                "Can the rules explain what did?",
            ),
            Prediction::Conflicting => (
                ", and the predictions conflict. ",
                "One has the right outcome, but that counts as a mistake.",
            ),
        };
        if !matches!(prediction, Prediction::Nothing | Prediction::Default) {
            self.said.say("This case fits ");
            self.said.link(patterns(answers), Aside::Predicting);
        }
        self.said.say(finding);
        if self.moment.is_misproved() {
            self.said.conclude("What do the rules make of it?");
        } else if goes_on {
            self.said.conclude(verdict);
        }
    }

    fn explained(&mut self) {
        if self.moment.act == Act::Remember {
            return self.said.say("The mended rules explain this case. ");
        }
        self.said.say(
            "The rules lead from what was known to what happened, and the case has the facts that \
             they ask for. ",
        );
        self.said.conclude("So the case is explained. ");
    }

    fn unexplained(&mut self, nearest: Option<&Explanation>) {
        let Some(attempt) = nearest else {
            self.said
                .say("No rule leads to anything like this outcome. ");
            return self.said.conclude("So the case can’t be explained. ");
        };
        let broken: Vec<&str> = attempt.unmet().map(|unmet| unmet.rule.as_str()).collect();
        if let Some(role) = &attempt.disagrees {
            let role = self.english.word(role);
            self.said.say(format!(
                "The rules head for the right outcome, but not by way of this case’s {role}. "
            ));
        } else {
            self.said.say("This is as near as the rules come. ");
        }
        if broken.is_empty() {
            return self.said.conclude("So the case isn’t explained. ");
        }
        let rules = numbered(self.moment, broken);
        self.said.conclude(format!(
            "The chain breaks at {rules}, so the case isn’t explained. "
        ));
        self.said
            .say("That shows only where this attempt stopped, not which rule is wrong. ");
    }

    fn derived(&mut self, example: &Rule) {
        let rule = self.rule(&example.name);
        self.said.say("OCCAM takes ");
        self.said.link(
            format!("the part of this case that {rule} should have explained"),
            Aside::DerivedExample,
        );
        self.said
            .say(", and keeps only the conditions that it meets. ");
    }

    /// Says how the first revision of the act came about, unless an event has told that.
    fn introduce_revision(&mut self, rule: &str) {
        if !self.said.passages.is_empty() {
            return;
        }
        let chosen = self.moment.chosen_candidate();
        self.said.say(match chosen.map(|candidate| candidate.rank) {
            _ if self.is_foundational => {
                format!("OCCAM compares {rule} with this example, and keeps only what they share. ")
            }
            Some(0) => "OCCAM makes the smallest change that fits the cases well. ".into(),
            Some(_) => "OCCAM makes the change that you chose. ".into(),
            None => "With this last case in hand, OCCAM weighs them all once more. ".into(),
        });
    }

    fn made(&mut self, rule: &Rule) {
        self.said.say(
            "OCCAM has no such rule yet, so it makes one that fits this example and little else. ",
        );
        self.said
            .conclude(format!("That is {}.", self.rule(&rule.name)));
    }

    fn holds(&mut self, rule: &Rule) {
        let rule = self.rule(&rule.name);
        self.said
            .say(format!("This example has all that {rule} asks for. "));
        self.said.conclude("So the rule stays as it is.");
    }

    fn generalized(&mut self) {
        self.said.say(
            "OCCAM keeps the explanation as a pattern, which the paper calls a schema. It holds \
             only what some rule asked for. ",
        );
        if self.moment.revisions().is_empty() {
            self.said
                .conclude("Any case that fits it can now be predicted at once.");
        }
    }

    fn rebuilt(&mut self, patterns: usize) {
        self.said.say(match patterns {
            1 => {
                "OCCAM rebuilds the one pattern in memory that rested on the old rule. ".to_owned()
            }
            _ => format!(
                "OCCAM rebuilds the {patterns} patterns in memory that rested on the old rule. "
            ),
        });
    }
}

/// The patterns that gave some answers, as a phrase.
fn patterns(answers: &[Answer]) -> String {
    let mut schemata: Vec<&Schema> = answers.iter().map(|answer| &answer.schema).collect();
    schemata.dedup_by_key(|schema| schema.number);
    match schemata[..] {
        [schema] => format!("the pattern learnt from “{}”", schema.case),
        _ => format!("{} patterns in memory", schemata.len()),
    }
}
