//! The clause for a frame that stands by itself: an antecedent, a consequent or a fact.

use super::cast::{Identity, Manner, Position};
use super::clause::Clause;
use super::grammar::{article, joint};
use super::speaker::{Place, Speaker, below};
use crate::occam::{ANY, Frame, Name};

impl Speaker<'_> {
    /// Without a phrase, its roles are left for clauses of their own, unless it is said `whole`.
    pub fn statement(&mut self, place: Place, whole: bool) -> Clause {
        let Some(frame) = place.term.frame() else {
            let mut clause = Clause::about(place.path);
            clause.push(self.english.value(place.term));
            return clause;
        };
        let identity = self.identity(place);
        self.cast.give_head(&identity, &frame.head);
        if let Some(mut clause) = self.event(frame, place.path) {
            if self.cast.is_shared(&identity) {
                let name = self.mention(place, None, "event", Position::Subject, &mut clause);
                clause.push(format!(" ({})", name.text));
            }
            return clause;
        }
        if self.is_value(place) && !self.english.is_case_head(&frame.head) {
            return self.symbol(place, &frame.head);
        }
        let mut clause = Clause::about(place.path);
        let is_at_hand = matches!(self.cast.manner, Manner::Telling | Manner::Checking);
        if identity == Identity::Case && is_at_hand {
            let noun = self.english.word(&frame.head);
            clause.push("it ");
            clause.push_verb("is", "be");
            clause.push(format!(" {} {noun}", article(&noun)));
            return clause;
        }
        clause.push("there ");
        clause.push_verb("is", "be");
        let name = self.participant(place, None, "thing", Position::Object, &mut clause);
        clause.push(format!(" {}", name.text));
        if whole {
            self.list_roles(frame, place.path, &mut clause);
        }
        clause
    }

    /// "“stable” holds", or "its class is mammal" for an outcome.
    fn symbol(&mut self, place: Place, head: &Name) -> Clause {
        let outcome = self.english.predicted.last();
        if let Some(outcome) = outcome.filter(|_| self.english.is_outcome(head)) {
            let holder = Frame::new(ANY).with(outcome.clone(), place.term.clone());
            return self.role(&Identity::Case, &holder.roles[0], place.path);
        }
        self.described.insert(place.path.to_vec());
        let mut clause = Clause::about(place.path);
        clause.push(format!("“{}” ", self.english.word(head)));
        clause.push_verb("holds", "hold");
        clause
    }

    /// ", with actor the US and object grain"
    fn list_roles(&mut self, frame: &Frame, path: &[usize], clause: &mut Clause) {
        let is_unspoken = |index: &usize| !self.spoken.contains(&below(path, &[*index]));
        let unspoken: Vec<usize> = (0..frame.roles.len()).filter(is_unspoken).collect();
        for (position, &index) in unspoken.iter().enumerate() {
            let role = &frame.roles[index];
            let word = self.english.word(&role.name);
            let before = match position {
                0 => ", with ".into(),
                _ => joint(position, unspoken.len(), "and"),
            };
            let place = Place {
                term: &role.filler,
                path: &below(path, &[index]),
            };
            self.take_up(place.path, clause);
            let filler = self.mention(place, None, &word, Position::Subject, clause);
            clause.push(format!("{before}{word} {}", filler.text));
        }
    }
}
