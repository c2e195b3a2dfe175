//! Puts frames into clauses, so that each of their roles is spoken once and none is left out.

use std::collections::{HashMap, HashSet};

use super::cast::{Cast, Identity, Manner, Position};
use super::choice::{Choice, Subject, best};
use super::clause::Clause;
use super::grammar::{article, is_preposition};
use super::lexicon::English;
use super::plain;
use crate::occam::{Frame, Path, Role, Term, Token};

/// Speaks one rule, schema, case or fact. It remembers what it has said.
pub struct Speaker<'a> {
    pub english: &'a English,
    pub cast: Cast<'a>,
    /// The case or schema whose roles `=ROLE` refers to. Its path is the empty one.
    pub root: Option<&'a Frame>,
    /// The path of the frame that is the case itself, and is spoken of as "it".
    pub case: Option<Path>,
    /// What a case has where a condition allows several values.
    pub found: HashMap<Path, Term>,
    /// The roles that a clause has spoken of.
    pub spoken: HashSet<Path>,
    /// The fillers whose own head or value has been said, too.
    pub described: HashSet<Path>,
}

/// What a case has for the condition at a path. A frame is given by its head alone.
pub type Filled = (Path, Term);

/// A filler and where it stands.
#[derive(Clone, Copy)]
pub struct Place<'t> {
    pub term: &'t Term,
    pub path: &'t [usize],
}

/// What the slots of a template are filled from.
#[derive(Clone, Copy)]
pub struct Topic<'t> {
    /// Whatever has the role, for the template of a role.
    pub owner: Option<&'t Identity>,
    pub role: Option<&'t Role>,
    /// The roles of the frame, or of that role's filler.
    pub roles: &'t [Role],
    pub path: &'t [usize],
}

pub fn below(path: &[usize], steps: &[usize]) -> Path {
    [path, steps].concat()
}

impl<'a> Speaker<'a> {
    pub fn new(english: &'a English, manner: Manner) -> Self {
        Self {
            english,
            cast: Cast::new(english, manner),
            root: None,
            case: None,
            found: HashMap::new(),
            spoken: HashSet::new(),
            described: HashSet::new(),
        }
    }

    /// Takes in what a case has for one condition.
    pub fn learn(&mut self, (path, filler): &Filled, condition: &Term) {
        let identity = Identity::of(condition, path);
        let is_blank = matches!(condition, Term::Variable(_, None) | Term::Same(_));
        match filler {
            Term::Party(_) => self.cast.give_name(&identity, self.english.value(filler)),
            Term::Frame(frame) if is_blank => self.cast.give_head(&identity, &frame.head),
            _ if is_blank => self.cast.give_name(&identity, self.english.value(filler)),
            _ => _ = self.found.insert(path.clone(), filler.clone()),
        }
    }

    pub fn identity(&self, place: Place) -> Identity {
        match &self.case {
            Some(case) if case == place.path => Identity::Case,
            _ => Identity::of(place.term, place.path),
        }
    }

    /// Whether a filler is spoken as a bare word or number, and not as a participant.
    pub fn is_value(&self, place: Place) -> bool {
        let identity = self.identity(place);
        if self.cast.is_shared(&identity) || self.cast.name(&identity).is_some() {
            return false;
        }
        match place.term.described() {
            Term::Frame(frame) => frame.roles.is_empty() && !self.english.is_implied(&frame.head),
            Term::Number(_) | Term::Bound(..) | Term::OneOf(_) => true,
            Term::Party(_) | Term::Same(_) | Term::Variable(..) | Term::Not(_) => false,
        }
    }

    /// Asks something of a frame or role as the phrases see it.
    pub fn with_subject<T>(&self, topic: Topic, ask: impl FnOnce(&Subject) -> T) -> T {
        let is_shared = |term: &Term, steps: &[usize]| {
            self.cast
                .is_shared(&Identity::of(term, &below(topic.path, steps)))
        };
        let is_value = |term: &Term, steps: &[usize]| {
            let path = &below(topic.path, steps);
            self.is_value(Place { term, path })
        };
        ask(&Subject {
            value: topic.role.map(|role| &role.filler),
            is_event: topic.role.is_some_and(|role| {
                self.is_event(Place {
                    term: &role.filler,
                    path: topic.path,
                })
            }),
            roles: topic.roles,
            is_shared: &is_shared,
            is_value: &is_value,
        })
    }

    pub fn phrase_for_frame(&self, frame: &Frame, path: &[usize]) -> Option<Choice<'a>> {
        let choices = self
            .english
            .entries(&frame.head)
            .iter()
            .filter_map(|entry| {
                let fixed = entry.phrase.key.fit_frame(frame)?;
                Some(Choice { entry, fixed })
            });
        self.with_subject(Topic::of_frame(frame, path), |subject| {
            best(choices, subject)
        })
    }

    pub fn phrase_for_role(&self, topic: Topic) -> Option<Choice<'a>> {
        let role = topic.role?;
        let choices = self.english.entries(&role.name).iter().filter_map(|entry| {
            let fixed = entry.phrase.key.fit_role(role)?;
            Some(Choice { entry, fixed })
        });
        self.with_subject(topic, |subject| best(choices, subject))
    }

    /// The clause that a phrase of the lab makes.
    pub fn say(&mut self, choice: &Choice, topic: Topic) -> Clause {
        let mut clause = Clause::about(topic.path);
        clause.key = Some(choice.entry.key.clone());
        for steps in &choice.fixed {
            let path = below(topic.path, steps);
            self.described.insert(path.clone());
            self.cast.take_as_known(&Identity::At(path.clone()));
            self.take_up(&path, &mut clause);
        }
        self.fill(&choice.entry.phrase.template, topic, &mut clause);
        clause
    }

    /// Notes that a clause speaks of a role.
    pub fn take_up(&mut self, path: &[usize], clause: &mut Clause) {
        self.spoken.insert(path.to_vec());
        if !clause.covers(path) {
            clause.speaks_of.push(path.to_vec());
        }
    }

    /// The clause for a frame as a whole, if the lab has a phrase for it.
    pub fn event(&mut self, frame: &Frame, path: &[usize]) -> Option<Clause> {
        let choice = self.phrase_for_frame(frame, path)?;
        self.described.insert(path.to_vec());
        self.cast.take_as_known(&Identity::At(path.to_vec()));
        Some(self.say(&choice, Topic::of_frame(frame, path)))
    }

    /// The clause for one role of an owner.
    pub fn role(&mut self, owner: &Identity, role: &Role, path: &[usize]) -> Clause {
        let topic = Topic::of_role(owner, role, path);
        self.spoken.insert(path.to_vec());
        if let Some(choice) = self.phrase_for_role(topic) {
            return self.say(&choice, topic);
        }
        let mut clause = Clause::about(path);
        let template = self.plain_template(role, path);
        self.fill(&template, topic, &mut clause);
        clause
    }

    fn plain_template(&mut self, role: &Role, path: &[usize]) -> Vec<Token> {
        let word = self.english.word(&role.name);
        let term = &role.filler;
        let place = Place { term, path };
        if self.is_event(place) {
            return plain::event(&word, self.english.predicted.contains(&role.name));
        }
        if self.is_value(place) {
            self.described.insert(path.to_vec());
            return plain::outcome(&word, term)
                .or_else(|| plain::yes_or_no(&word, term))
                .unwrap_or_else(|| plain::role(&word));
        }
        let is_blank = matches!(term, Term::Variable(..)) && term.frame().is_none();
        let identity = self.identity(place);
        let is_called_by_the_role = identity == Identity::Variable(role.name.clone())
            && self
                .cast
                .noun(&identity)
                .or(self.cast.name(&identity))
                .is_none();
        let is_uncalled = is_called_by_the_role || self.cast.is_unknown(&identity);
        if is_blank && !is_preposition(&word) && is_uncalled {
            return plain::has();
        }
        plain::role(&word)
    }

    /// Whether a filler is spoken as a clause of its own.
    pub fn is_event(&self, place: Place) -> bool {
        let identity = self.identity(place);
        let has_a_phrase = |frame| self.phrase_for_frame(frame, place.path).is_some();
        !self.cast.is_shared(&identity)
            && self.cast.name(&identity).is_none()
            && place.term.frame().is_some_and(has_a_phrase)
    }

    /// Adds a clause for everything in a filler that is still unspoken.
    pub fn rest(&mut self, place: Place, clauses: &mut Vec<Clause>) {
        clauses.extend(self.description(place));
        let owner = self.identity(place);
        if let Some(frame) = place.term.frame() {
            self.cast.give_head(&owner, &frame.head);
        }
        for (index, role) in place.term.roles().iter().enumerate() {
            self.role_and_rest(&owner, role, &below(place.path, &[index]), clauses);
        }
    }

    pub fn role_and_rest(
        &mut self,
        owner: &Identity,
        role: &Role,
        path: &[usize],
        clauses: &mut Vec<Clause>,
    ) {
        if role.filler.is_negated() {
            return clauses.push(self.negated_role(owner, role, path));
        }
        if !self.spoken.contains(path) {
            clauses.push(self.role(owner, role, path));
        }
        let term = &role.filler;
        self.rest(Place { term, path }, clauses);
    }

    /// "the seller is a polity", if what a participant is called doesn't say so already.
    fn description(&mut self, place: Place) -> Option<Clause> {
        if !self.described.insert(place.path.to_vec()) {
            return None;
        }
        let identity = self.identity(place);
        let what = self.english.value(place.term);
        let is_said = [self.cast.noun(&identity), self.cast.name(&identity)].contains(&Some(&what));
        let what = match place.term.described() {
            Term::Party(_) if matches!(place.term, Term::Party(_)) => return None,
            Term::Same(_) | Term::Variable(..) => return None,
            _ if is_said => return None,
            Term::Frame(frame) if self.english.is_implied(&frame.head) => return None,
            Term::Frame(_) => format!("{} {what}", article(&what)),
            _ => what,
        };
        let mut clause = Clause::about(place.path);
        let subject = self
            .cast
            .mention(&identity, None, "thing", Position::Subject);
        clause.push(format!("{} ", subject.text));
        clause.push_verb(if subject.is_plural { "are" } else { "is" }, "be");
        clause.push(format!(" {what}"));
        Some(clause)
    }
}

impl<'t> Topic<'t> {
    pub fn of_frame(frame: &'t Frame, path: &'t [usize]) -> Self {
        Self {
            owner: None,
            role: None,
            roles: &frame.roles,
            path,
        }
    }

    pub fn of_role(owner: &'t Identity, role: &'t Role, path: &'t [usize]) -> Self {
        Self {
            owner: Some(owner),
            role: Some(role),
            roles: role.filler.roles(),
            path,
        }
    }
}
