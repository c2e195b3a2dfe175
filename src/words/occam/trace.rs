//! The walk-through as text, in the notation and close to the wording of the paper's own trace.

use std::fmt::{Display, Write};

use super::{and_more, events, joined, questions, reasons, revisions};
use crate::occam::{
    Answer, Ask, Candidate, Cause, Change, Contrast, Event, Explanation, Index, Lab, LabError,
    Parting, Prediction, Question, Revision, Rule, Schema, Turn, View, Walk, WhatIf,
};

const NOTHING_PREDICTED: &str = "No schema is retrieved by predictive indices.";

impl Lab {
    /// Presents the cases in order, then asks the questions, and says all that happens.
    pub fn trace(&self) -> Result<String, LabError> {
        self.trace_of((0..self.cases.len()).map(Turn::from).collect())
    }

    /// The same for the cases that a view has presented, if it has any.
    pub fn trace_in(&self, view: &View) -> Result<String, LabError> {
        if view.cases.is_empty() {
            return self.trace();
        }
        self.trace_of(view.turns(self))
    }

    /// The same for some of the cases, in any order.
    fn trace_of(&self, turns: Vec<Turn>) -> Result<String, LabError> {
        let mut walk = Walk::new(self)?;
        let mut trace = Trace::default();
        for turn in turns {
            let case = &self.cases[turn.case].name;
            trace.heading(case);
            for event in walk.present(turn) {
                trace.event(&event, case);
            }
            trace.line("");
        }
        for question in &self.questions {
            trace.question(question, &walk);
            trace.line("");
        }
        trace.changes(&walk);
        Ok(trace.text)
    }
}

#[derive(Default)]
struct Trace {
    text: String,
}

impl Trace {
    fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    /// A line that belongs to the one before it.
    fn detail(&mut self, line: impl Display) {
        self.line(format_args!("  {line}"));
    }

    fn heading(&mut self, title: &str) {
        self.line(format_args!("=== {title} ==="));
    }

    /// A rule or frame laid out as the paper does, under a caption.
    fn block(&mut self, caption: impl Display, notation: impl Display) {
        self.line(format_args!("{caption}\n{notation:#}"));
    }

    fn schema(&mut self, caption: impl Display, schema: &Schema) {
        self.block(caption, &schema.frame);
        for negation in &schema.negations {
            self.line(format_args!("AND {negation}"));
        }
        for constraint in &schema.constraints {
            self.line(format_args!("WHERE {constraint}"));
        }
    }

    fn event(&mut self, event: &Event, case: &str) {
        match event {
            Event::Predicted {
                answers,
                prediction,
            } => self.predicted(answers, *prediction),
            Event::Explained(proof) => self.proof(format!("Explained {case} by chaining:"), proof),
            Event::Unexplained(nearest) => {
                self.line(format!("Cannot explain {case}."));
                for reason in nearest.iter().flat_map(reasons::failures) {
                    self.detail(reason);
                }
            }
            Event::Generalized(schema) => {
                self.schema(format!("Created schema {}:", schema.number), schema);
                self.dependencies(schema);
            }
            Event::Retrieved(schemata) => {
                self.line("Trying retrieval by explanatory indices.");
                for schema in schemata {
                    self.schema("Found schema:", schema);
                }
            }
            Event::Differences { frame, .. } => {
                self.block(format!("Difference between {case} and schema:"), frame)
            }
            Event::Blamed(rules) => self.blamed(rules),
            Event::NewExample(example) => self.block("New example:", example),
            Event::Candidates { shown, left_out } => self.candidates(shown, *left_out),
            Event::Misproved(proof) => self.proof(format!("Wrongly proved for {case}:"), proof),
            Event::Contrasted(contrast) => self.contrast(contrast),
            Event::RuleMade(rule) => self.block(format!("Created rule “{}”:", rule.name), rule),
            Event::RuleHolds(rule) => self.line(events::rule_holds(&format!("“{}”", rule.name))),
            Event::Revised(revision) => self.revised(revision),
            Event::Rebuilt(all) => {
                for rebuilt in all {
                    let caption = format!("Deleted schema {} and rebuilt it:", rebuilt.old.number);
                    self.schema(caption, &rebuilt.new);
                }
            }
            Event::Stopped(stop) => self.line(stop),
        }
    }

    fn predicted(&mut self, answers: &[Answer], prediction: Prediction) {
        for answer in answers {
            self.answer(answer);
        }
        self.line(match prediction {
            Prediction::Nothing => NOTHING_PREDICTED,
            Prediction::Default => {
                "No schema predicts anything, and the default outcome is what happened."
            }
            Prediction::Right => "That is what happened.",
            Prediction::Wrong => "That is not what happened.",
            Prediction::OutcomeOnly | Prediction::Conflicting => events::predicted(prediction),
        });
    }

    fn answer(&mut self, answer: &Answer) {
        self.line(questions::predicts(&answer.schema) + ":");
        for role in &answer.follows {
            self.detail(format_args!("{} {}", role.name, role.filler));
        }
    }

    fn proof(&mut self, caption: String, explanation: &Explanation) {
        self.line(caption);
        for (fact, way) in explanation.way_taken() {
            self.detail(format_args!("{}: {} {}", way.rule, way.link, fact.term));
        }
    }

    /// A schema's predictive features, each with the rules behind it.
    fn dependencies(&mut self, schema: &Schema) {
        for feature in &schema.features {
            if feature.index == Some(Index::Predictive) && !feature.rules.is_empty() {
                let rules = feature.rules.join(" and ");
                self.detail(format_args!("{}, from {rules}", feature.text));
            }
        }
    }

    /// The paper names a rule by its heads and its link.
    fn blamed(&mut self, rules: &[Rule]) {
        self.line(match rules {
            [_] => "Responsible rule is:",
            _ => "Responsible rules are:",
        });
        for rule in rules {
            let antecedents = rule.frames().take(rule.antecedents.len());
            let before = joined(antecedents.map(|frame| format!("<{}>", frame.head)), " ");
            let Rule {
                name,
                link,
                consequent,
                ..
            } = rule;
            self.line(format!("{name}: <{before} {link} <{}>>", consequent.head));
        }
    }

    /// The paper knows no marks, but the reviser's rules may turn on which conditions must hold.
    fn revised(&mut self, revision: &Revision) {
        let mut changes = revision.changes.iter();
        self.line(if changes.all(Change::generalizes) {
            "Generalizing antecedent to accommodate new example"
        } else {
            "Revising antecedent to accommodate new example"
        });
        for (caption, rule) in [("Old:", &revision.before), ("New:", &revision.after)] {
            match rule.all_but {
                0 => self.block(caption, rule.without_marks()),
                _ => self.block(caption, rule),
            }
        }
    }

    fn contrast(&mut self, contrast: &Contrast) {
        let Contrast {
            rule,
            rightly,
            wrongly,
            ..
        } = contrast;
        self.line(format!(
            "Comparing the cases that “{rule}” accepts, {} rightly and {} wrongly:",
            rightly.count, wrongly.count
        ));
        for found in &contrast.traits {
            let roles = joined(found.within.iter().chain([&found.role]), " ");
            self.detail(match &found.parting {
                Parting::Always => format!("{roles} parts them."),
                Parting::Mostly { parted, of } => format!("{roles} parts {parted} of {of}."),
                Parting::No(_) => format!("{roles} doesn't part them."),
            });
        }
    }

    fn candidates(&mut self, shown: &[Candidate], left_out: usize) {
        self.line("Revisions, the best first:");
        for candidate in shown {
            let changes = joined(candidate.revisions.iter().map(summary), ". ");
            let evidence = revisions::evidence(&candidate.evidence);
            let chosen = if candidate.chosen { " Chosen." } else { "" };
            self.detail(format!("{changes}. {evidence}{chosen}"));
        }
        if left_out > 0 {
            self.detail(and_more(left_out));
        }
    }

    /// A question that meets a limit says so in place of its reply, as a case does.
    fn question(&mut self, Question { ask, about, frame }: &Question, walk: &Walk) {
        self.heading(if about.is_empty() {
            questions::opening(*ask)
        } else {
            about
        });
        self.line(format_args!("{frame:#}"));
        let answered = match ask {
            Ask::WhatIf => walk.what_if(frame).map(|reply| self.what_if(&reply)),
            Ask::WhatCouldCause => walk
                .what_could_cause(frame)
                .map(|causes| self.causes(&causes)),
        };
        if let Err(error) = answered {
            self.line(error);
        }
    }

    fn what_if(&mut self, reply: &WhatIf) {
        for answer in &reply.answers {
            self.answer(answer);
            self.line("Because:");
            self.dependencies(&answer.schema);
        }
        if reply.answers.is_empty() {
            self.line(NOTHING_PREDICTED);
        }
        if let Some(outcome) = &reply.default {
            self.line(questions::by_default(format_args!("({outcome})")));
        }
        if let Some(nearest) = &reply.nearest {
            self.line(questions::comes_nearest(&nearest.schema) + ".");
            for difference in &nearest.differences {
                self.detail(difference);
            }
        }
    }

    fn causes(&mut self, causes: &[Cause]) {
        if causes.is_empty() {
            self.line("No schema is retrieved by explanatory indices.");
        }
        for cause in causes {
            let caption = format!(
                "In schema {}, “{}” leads to",
                cause.schema.number, cause.rule
            );
            self.block(caption, &cause.consequent);
            self.line("when:");
            self.dependencies(&cause.schema);
            for cast in &cause.cast {
                self.line(format!(
                    "{} could be: {}",
                    cast.role,
                    questions::parties(cast)
                ));
            }
        }
    }

    fn changes(&mut self, walk: &Walk) {
        self.heading("What changed");
        let revisions = walk.revisions();
        if revisions.is_empty() {
            self.line("No rule was revised.");
        }
        for revision in &revisions {
            let cases = revisions::forcing_cases(revision, usize::MAX);
            self.line(format!("{}, forced by {cases}.", summary(revision)));
        }
        for audit in walk.audit() {
            self.line(audit);
        }
    }
}

fn summary(revision: &Revision) -> String {
    format!(
        "In “{}”: {}",
        revision.before.name,
        revisions::changes(revision)
    )
}
