//! Cases, parties, questions and single facts in words.

use super::cast::{Identity, Manner};
use super::clause::Clause;
use super::grammar::{article, joint, listed};
use super::lexicon::English;
use super::speaker::{Place, Speaker};
use crate::occam::{ANY, Ask, Case, Frame, Party, Question, Role, Term};

/// A story that is made from a case's facts tells this many of them.
const FACTS_IN_A_STORY: usize = 8;

impl English {
    /// One fact or conclusion: "the USSR’s demand for grain rises".
    pub fn fact(&self, term: &Term) -> Clause {
        let mut speaker = Speaker::new(self, Manner::Telling);
        let place = Place { term, path: &[] };
        if let Some(frame) = term.frame()
            && frame.roles.is_empty()
            && self.is_case_head(&frame.head)
            && speaker.phrase_for_frame(frame, &[]).is_none()
        {
            return self.what_it_is("it", frame, false);
        }
        let mut clauses = vec![speaker.statement(place, true)];
        speaker.rest(place, &mut clauses);
        as_one(clauses)
    }

    /// One role of a case, such as what a schema predicts.
    pub fn role(&self, role: &Role) -> Clause {
        let mut speaker = Speaker::new(self, Manner::Telling);
        let mut clauses = Vec::new();
        speaker.role_and_rest(&Identity::Case, role, &[0], &mut clauses);
        as_one(clauses)
    }

    /// How a case ends: "it is a cup".
    pub fn outcome(&self, outcome: &Term) -> Clause {
        match self.predicted.last() {
            Some(role) => self.role(&Frame::new(ANY).with(role.clone(), outcome.clone()).roles[0]),
            None => self.fact(outcome),
        }
    }

    /// All that a case states. The first clause is about its head, and has the empty path.
    pub fn case(&self, frame: &Frame) -> Vec<Clause> {
        let mut speaker = Speaker::new(self, Manner::Telling);
        speaker.root = Some(frame);
        let event = speaker.event(frame, &[]);
        let owner = speaker.owner_of_root(frame, event.is_none());
        let mut clauses = vec![event.unwrap_or_else(|| self.what_it_is("it", frame, false))];
        for (index, role) in frame.roles.iter().enumerate() {
            speaker.role_and_rest(&owner, role, &[index], &mut clauses);
        }
        clauses
    }

    /// The same for a party: "the US is a country", "the US exports grain".
    pub fn party(&self, party: &Party) -> Vec<Clause> {
        let mut speaker = Speaker::new(self, Manner::Telling);
        let name = self.party_name(&party.name);
        let mut clauses = vec![self.what_it_is(&name, &party.frame, self.is_plural(&name))];
        let owner = Identity::At(Vec::new());
        speaker.cast.give_name(&owner, name);
        for (index, role) in party.frame.roles.iter().enumerate() {
            if self.only_repeats(&role.filler, party) {
                speaker.described.insert(vec![index]);
                speaker.take_up(&[index], &mut clauses[0]);
            }
            speaker.role_and_rest(&owner, role, &[index], &mut clauses);
        }
        clauses
    }

    /// Whether a filler is no more than a party's own name, or the noun for its head.
    fn only_repeats(&self, filler: &Term, party: &Party) -> bool {
        let Term::Frame(Frame { head, roles }) = filler else {
            return false;
        };
        roles.is_empty() && (*head == party.name || self.word(head) == self.word(&party.frame.head))
    }

    fn what_it_is(&self, subject: &str, frame: &Frame, is_plural: bool) -> Clause {
        let head = self.word(&frame.head);
        let verb = if is_plural { "are" } else { "is" };
        let mut clause = Clause::about(&[]);
        clause.push(format!("{subject} {verb} {} {head}", article(&head)));
        clause
    }

    /// What a case's author tells of it, or else its first facts and how it ended.
    pub fn story(&self, case: &Case) -> String {
        if !case.about.trim().is_empty() {
            return case.about.clone();
        }
        let (ending, known): (Vec<Clause>, Vec<Clause>) = self
            .case(&case.frame)
            .into_iter()
            .partition(|clause| self.is_predicted(&case.frame, clause));
        let told = known.iter().take(FACTS_IN_A_STORY);
        let mut sentences: Vec<String> = told.map(Clause::sentence).collect();
        match known.len().saturating_sub(FACTS_IN_A_STORY) {
            0 => {}
            1 => sentences.push(known[FACTS_IN_A_STORY].sentence()),
            more => sentences.push(format!("There are {more} more facts.")),
        }
        sentences.extend(ending.iter().take(FACTS_IN_A_STORY).map(Clause::sentence));
        sentences.join(" ")
    }

    /// Whether one of a case's clauses tells of a role that is to be predicted.
    pub fn is_predicted(&self, case: &Frame, clause: &Clause) -> bool {
        let role = clause.path.first().and_then(|&index| case.roles.get(index));
        role.is_some_and(|role| self.predicted.contains(&role.name))
    }

    /// A question in its author's words, or else as its frame reads.
    pub fn question(&self, question: &Question) -> String {
        if !question.about.trim().is_empty() {
            return question.about.clone();
        }
        match question.ask {
            Ask::WhatIf => {
                let clauses = self.case(&question.frame);
                let facts: Vec<String> = clauses.iter().map(Clause::to_string).collect();
                format!("What happens if {}?", listed(&facts, "and"))
            }
            Ask::WhatCouldCause => {
                let effect = self.fact(&Term::Frame(question.frame.clone()));
                format!("What could bring it about that {effect}?")
            }
        }
    }
}

/// The first clause, followed by those that describe what it mentions.
fn as_one(clauses: Vec<Clause>) -> Clause {
    let mut clauses = clauses.into_iter();
    let mut whole = clauses.next().unwrap_or_default();
    let count = clauses.len();
    for (position, clause) in clauses.enumerate() {
        match position {
            0 => whole.append(", where ", clause),
            _ => whole.append(&joint(position, count, "and"), clause),
        }
    }
    whole
}
