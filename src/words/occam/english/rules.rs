//! Rules and schemata as sentences.

use super::cast::{Cast, Identity, Manner, Position, is_word};
use super::choice::filler_at;
use super::clause::{Clause, Part, Sentence, clause_at};
use super::grammar::joint;
use super::lexicon::English;
use super::speaker::{Filled, Place, Speaker};
use crate::occam::{Frame, Mark, Name, Path, Rule, Schema, Term};

/// All the clauses of a rule or schema, and the speaker that has said them.
pub(super) struct Spoken<'a> {
    pub speaker: Speaker<'a>,
    pub conditions: Vec<Clause>,
    pub conclusions: Vec<Clause>,
}

impl Spoken<'_> {
    pub fn clause_at(&self, path: &[usize]) -> Option<&Clause> {
        clause_at(self.conditions.iter().chain(&self.conclusions), path)
    }
}

impl English {
    /// "If a seller refuses to sell goods to a buyer, and …, then …."
    pub fn rule(&self, rule: &Rule) -> Sentence {
        let spoken = self.speak_with_musts(rule, Manner::General);
        sentence(spoken, rule.all_but, true)
    }

    /// The same for a schema's frame, whose predicted roles follow "then".
    pub fn schema(&self, frame: &Frame) -> Sentence {
        sentence(self.speak_schema(frame, Manner::General, &[]), 0, false)
    }

    /// The same for a whole schema, with what it denies and what it asks of numbers. Those clauses
    /// have paths beyond the roles of its frame. Every clause keeps its subject, so that they can
    /// be listed.
    pub fn whole_schema(&self, schema: &Schema) -> Sentence {
        let mut spoken = self.speak_schema(&schema.frame, Manner::General, &[]);
        let mut places = schema.frame.roles.len()..;
        for (term, place) in schema.negations.iter().zip(&mut places) {
            let path = &[place];
            let clause = spoken.speaker.negated_antecedent(Place { term, path });
            spoken.conditions.push(clause);
        }
        for (constraint, place) in schema.constraints.iter().zip(places) {
            let clause = spoken.speaker.constraint(constraint, &[place]);
            spoken.conditions.push(clause);
        }
        let mut parts = vec![Part::If, words(" ")];
        add_list(spoken.conditions, &mut parts);
        parts.extend([words(", "), Part::Then, words(" ")]);
        add_list(spoken.conclusions, &mut parts);
        parts.push(words("."));
        Sentence { parts }
    }

    /// One condition by itself: "the buyer has a free economy".
    pub fn condition(&self, rule: &Rule, path: &[usize]) -> Clause {
        let spoken = self.speak_rule(rule, Manner::Quoting, &[]);
        spoken.clause_at(path).cloned().unwrap_or_default()
    }

    /// A rule's clauses with a case's parties put in: "the US exports grain".
    pub fn applied(&self, rule: &Rule, filled: &[Filled]) -> Vec<Clause> {
        let spoken = self.speak_rule(rule, Manner::Checking, filled);
        let mut clauses = [spoken.conditions, spoken.conclusions].concat();
        clauses.retain(|clause| !spoken.speaker.only_names_its_owner(rule, &clause.path));
        clauses
    }

    /// What a rule's sentence calls a variable: "the buyer".
    pub fn called_in_rule(&self, rule: &Rule, variable: &Name) -> String {
        let mut cast = self.speak_rule(rule, Manner::Quoting, &[]).speaker.cast;
        let identity = Identity::Variable(variable.clone());
        cast.mention(&identity, None, "thing", Position::Subject)
            .text
    }

    /// The same without its article, "buyer". A variable that is a word stays that word.
    pub fn noun_in_rule(&self, rule: &Rule, variable: &Name) -> String {
        if is_word(variable) {
            return variable.to_lowercase();
        }
        let called = self.called_in_rule(rule, variable);
        called.trim_start_matches("the ").to_owned()
    }

    /// What a schema's sentence calls whatever fills one of its roles: "the goods".
    pub fn called_in_schema(&self, schema: &Frame, role: &Name) -> String {
        let word = self.word(role);
        let Some(index) = schema.roles.iter().position(|it| it.name == *role) else {
            return format!("the {word}");
        };
        let mut cast = self.speak_schema(schema, Manner::Quoting, &[]).speaker.cast;
        let identity = Identity::of(&schema.roles[index].filler, &[index]);
        cast.mention(&identity, None, &word, Position::Subject).text
    }

    /// The paths of the phrases that one version of a rule has and another lacks.
    pub fn phrases_only_in(&self, rule: &Rule, other: &Rule) -> Vec<Path> {
        let clauses = |rule| {
            let spoken = self.speak_with_musts(rule, Manner::Quoting);
            [spoken.conditions, spoken.conclusions].concat()
        };
        let mut others: Vec<String> = clauses(other).iter().map(Clause::to_string).collect();
        let mut paths = Vec::new();
        for clause in clauses(rule) {
            let words = clause.to_string();
            match others.iter().position(|other| *other == words) {
                Some(index) => _ = others.remove(index),
                None => paths.push(clause.path),
            }
        }
        paths
    }

    /// One feature of a schema by itself.
    pub fn feature(&self, schema: &Frame, path: &[usize]) -> Clause {
        let spoken = self.speak_schema(schema, Manner::Quoting, &[]);
        spoken.clause_at(path).cloned().unwrap_or_default()
    }

    /// Where some conditions may fail, this points out those that may not.
    fn speak_with_musts(&self, rule: &Rule, manner: Manner) -> Spoken<'_> {
        let mut spoken = self.speak_rule(rule, manner, &[]);
        rule.visit(&mut |path, role| {
            let mut clauses = spoken.conditions.iter_mut();
            if rule.all_but > 0
                && role.mark == Mark::Kept
                && let Some(clause) = clauses.find(|clause| clause.path == *path)
            {
                clause.push(" (a must)");
            }
        });
        spoken
    }

    pub(super) fn speak_rule(&self, rule: &Rule, manner: Manner, filled: &[Filled]) -> Spoken<'_> {
        let mut speaker = Speaker::new(self, manner);
        for antecedent in &rule.antecedents {
            speaker.cast.note(antecedent);
        }
        for frame in rule.frames() {
            speaker.cast.survey(frame);
        }
        speaker.note_constraints(&rule.constraints);
        for found in filled {
            if let Some(condition) = rule.term_at(&found.0) {
                speaker.learn(found, condition);
            }
        }

        let mut conditions = Vec::new();
        for (index, term) in rule.antecedents.iter().enumerate() {
            let path = &[index];
            if term.is_negated() {
                conditions.push(speaker.negated_antecedent(Place { term, path }));
            } else {
                speaker.antecedent(Place { term, path }, &mut conditions);
            }
        }
        for (index, constraint) in rule.constraints.iter().enumerate() {
            conditions.push(speaker.constraint(constraint, &rule.path_of_constraint(index)));
        }
        let consequent = Place {
            term: &Term::Frame(rule.consequent.clone()),
            path: &[rule.antecedents.len()],
        };
        let mut conclusions = vec![speaker.statement(consequent, true)];
        speaker.rest(consequent, &mut conclusions);
        Spoken {
            speaker,
            conditions,
            conclusions,
        }
    }

    pub(super) fn speak_schema<'a>(
        &'a self,
        frame: &'a Frame,
        manner: Manner,
        filled: &[Filled],
    ) -> Spoken<'a> {
        let mut speaker = self.speaker_of_schema(frame, manner);
        speaker
            .cast
            .prefer_nouns_of(&self.cast_of_known_events(frame));
        for found in filled {
            if let Some(feature) = filler_at(&frame.roles, &found.0) {
                speaker.learn(found, feature);
            }
        }

        let mut conditions = Vec::from_iter(speaker.event(frame, &[]));
        let owner = speaker.owner_of_root(frame, conditions.is_empty());
        let mut conclusions = Vec::new();
        for (index, role) in frame.roles.iter().enumerate() {
            let clauses = if self.predicted.contains(&role.name) {
                &mut conclusions
            } else {
                &mut conditions
            };
            speaker.role_and_rest(&owner, role, &[index], clauses);
        }
        if conditions.is_empty() {
            let mut any = Clause::about(&[]);
            any.push(format!("there is any {}", self.word(&frame.head)));
            conditions.push(any);
        }
        Spoken {
            speaker,
            conditions,
            conclusions,
        }
    }

    fn speaker_of_schema<'a>(&'a self, frame: &'a Frame, manner: Manner) -> Speaker<'a> {
        let mut speaker = Speaker::new(self, manner);
        speaker.root = Some(frame);
        speaker.cast.survey(frame);
        speaker.share_roles_referred_to(frame);
        speaker
    }

    /// Who takes part in the events that a schema starts from. The rules are about those events,
    /// so their nouns are the rules' own: "seller" and "buyer", and not "country" and "target".
    fn cast_of_known_events<'a>(&'a self, frame: &'a Frame) -> Cast<'a> {
        let mut speaker = self.speaker_of_schema(frame, Manner::General);
        for (index, role) in frame.roles.iter().enumerate() {
            let place = Place {
                term: &role.filler,
                path: &[index],
            };
            if let Some(event) = role.filler.frame()
                && !self.predicted.contains(&role.name)
                && speaker.is_event(place)
            {
                speaker.event(event, place.path);
            }
        }
        speaker.cast
    }
}

impl Speaker<'_> {
    /// Whether the role at a path only repeats what a named party is called, as in "grain is of the
    /// type “grain”".
    fn only_names_its_owner(&self, rule: &Rule, path: &[usize]) -> bool {
        let repeats = || {
            let (_, above) = path.split_last().filter(|(_, above)| !above.is_empty())?;
            let owner = rule.term_at(above)?;
            let name = self.cast.name(&Identity::of(owner, above))?;
            let filler = rule
                .term_at(path)?
                .frame()
                .filter(|it| it.roles.is_empty())?;
            let word = self.english.word(&filler.head);
            let is_its_name = name.trim_start_matches("the ").eq_ignore_ascii_case(&word);
            Some(is_its_name || word == self.english.value(owner))
        };
        repeats().unwrap_or(false)
    }

    /// Adds the clauses of one antecedent. The case itself needs none but those of its roles.
    fn antecedent(&mut self, place: Place, clauses: &mut Vec<Clause>) {
        let first = clauses.len();
        let Some(frame) = place.term.frame() else {
            return;
        };
        let is_the_case = self.case.is_none()
            && self.cast.noun(&Identity::Case).is_none()
            && self.is_about_the_case(place.term, frame, place.path);
        if is_the_case {
            self.case = Some(place.path.to_vec());
        }
        if is_the_case && !frame.roles.is_empty() {
            self.described.insert(place.path.to_vec());
        } else {
            clauses.push(self.statement(place, false));
        }
        self.rest(place, clauses);
        self.take_up(place.path, &mut clauses[first]);
    }

    /// Whether an antecedent could be the case itself, with no phrase of its own.
    pub(super) fn is_about_the_case(&self, term: &Term, frame: &Frame, path: &[usize]) -> bool {
        matches!(term, Term::Frame(_))
            && self.english.is_case_head(&frame.head)
            && self.phrase_for_frame(frame, path).is_none()
    }

    /// Makes a participant of each role of a schema that `=ROLE` refers to.
    fn share_roles_referred_to(&mut self, schema: &Frame) {
        for (index, role) in schema.roles.iter().enumerate() {
            let identity = Identity::At(vec![index]);
            self.cast.count_use(&identity);
            schema.visit(&mut Path::new(), &mut |_, other| {
                if matches!(&other.filler, Term::Same(name) if *name == role.name) {
                    self.cast.count_use(&identity);
                }
            });
        }
    }

    /// Whatever has the roles of a case or schema: "it" for a thing, and its noun for an event.
    pub(super) fn owner_of_root(&mut self, frame: &Frame, is_a_thing: bool) -> Identity {
        let owner = if is_a_thing {
            self.case = Some(Path::new());
            Identity::Case
        } else {
            Identity::At(Path::new())
        };
        self.cast.give_head(&owner, &frame.head);
        if !is_a_thing {
            self.cast.take_as_known(&owner);
        }
        owner
    }
}

/// With `has_one_conclusion`, any further conclusions only describe the first.
fn sentence(spoken: Spoken, all_but: u32, has_one_conclusion: bool) -> Sentence {
    let mut parts = vec![Part::If, words(" ")];
    add_conditions(spoken.conditions, &mut parts);
    if all_but > 0 {
        parts.push(words(&format!(" (up to {all_but} of these may fail)")));
    }
    parts.extend([words(", "), Part::Then, words(" ")]);
    let mut conclusions = spoken.conclusions;
    if has_one_conclusion {
        parts.push(Part::Main(conclusions.remove(0)));
        if !conclusions.is_empty() {
            parts.push(words(", provided "));
        }
    }
    add_list(conclusions, &mut parts);
    parts.push(words("."));
    Sentence { parts }
}

fn words(words: &str) -> Part {
    Part::Words(words.into())
}

/// Conditions on the case share it as their subject: "a thing is light and has a handle".
fn add_conditions(mut conditions: Vec<Clause>, parts: &mut Vec<Part>) {
    let on_the_case = conditions.iter().take_while(|it| it.starts_with_the_case);
    let mut others = conditions.split_off(on_the_case.count());
    let mut opening = conditions;
    if !opening.is_empty() {
        let subjects: Vec<String> = opening.iter_mut().map(Clause::take_subject).collect();
        parts.push(words(&format!("{} ", subjects[0])));
        add_list(opening, parts);
    } else if others
        .first()
        .is_some_and(|first| first.path.len() <= 1 && first.key.is_some())
    {
        parts.push(Part::Main(others.remove(0)));
    } else {
        return add_list(others, parts);
    }
    if !others.is_empty() {
        parts.push(words(", and "));
        add_list(others, parts);
    }
}

fn add_list(clauses: Vec<Clause>, parts: &mut Vec<Part>) {
    let count = clauses.len();
    for (position, clause) in clauses.into_iter().enumerate() {
        if position > 0 {
            parts.push(Part::Words(joint(position, count, "and")));
        }
        parts.push(Part::Phrase(clause));
    }
}
