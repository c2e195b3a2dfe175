//! Fills the slots of a template, and makes its verbs and articles agree with what fills them.

use super::cast::{Identity, Mention, Position};
use super::clause::{Clause, Piece};
use super::grammar::{after_possessive, article, before_article, possessive};
use super::lexicon::is_code;
use super::plain;
use super::speaker::{Place, Speaker, Topic, below};
use crate::occam::{Frame, Name, Slot, Term, Token};

/// What a slot is filled with.
enum Filling {
    Mention(Mention),
    Clause(Clause),
}

impl Speaker<'_> {
    /// Adds the words of a template to a clause.
    pub fn fill(&mut self, template: &[Token], topic: Topic, clause: &mut Clause) {
        let mut is_plural = false;
        let mut follows_possessor = false;
        for (index, token) in template.iter().enumerate() {
            match token {
                Token::Text(words) => {
                    let rest = after_possessive(words).filter(|_| follows_possessor);
                    clause.push(rest.unwrap_or(words));
                    // A verb agrees only with a slot that is its whole subject.
                    is_plural &= words.trim().is_empty();
                }
                Token::Verb { singular, plural } => {
                    let infinitive = if plural == "are" { "be" } else { plural };
                    clause.push_verb(if is_plural { plural } else { singular }, infinitive);
                }
                Token::Slot(slot, noun) => {
                    let position = position_of(template, index);
                    follows_possessor = position == Position::Possessor;
                    let is_the_case = *slot == Slot::Case
                        || (*slot == Slot::Owner && topic.owner == Some(&Identity::Case));
                    let is_followed =
                        matches!(template.get(1), Some(Token::Text(it)) if it.starts_with(' '));
                    clause.starts_with_the_case |= index == 0 && is_the_case && is_followed;
                    match self.slot(slot, noun.as_deref(), topic, position, clause) {
                        Filling::Mention(mention) => {
                            is_plural = mention.is_plural && index == 0;
                            push_mention(clause, mention, position);
                        }
                        Filling::Clause(inner) => embed(clause, inner, follows_possessor),
                    }
                }
            }
        }
    }

    fn slot(
        &mut self,
        slot: &Slot,
        noun: Option<&str>,
        topic: Topic,
        position: Position,
        clause: &mut Clause,
    ) -> Filling {
        let (role, path) = match (slot, topic.role) {
            (Slot::Value, Some(role)) => (role, topic.path.to_vec()),
            (Slot::Role(name), _) => match topic.roles.iter().position(|it| it.fills(name)) {
                Some(index) => (&topic.roles[index], below(topic.path, &[index])),
                None => return Filling::Mention(self.stand_in(noun)),
            },
            _ => {
                let owner = topic.owner.filter(|_| *slot == Slot::Owner);
                let identity = owner.unwrap_or(&Identity::Case);
                let last_resort = match identity {
                    Identity::Case => self.english.noun_for_the_case(),
                    _ => "thing".into(),
                };
                return Filling::Mention(self.cast.mention(identity, noun, &last_resort, position));
            }
        };
        let place = Place {
            term: &role.filler,
            path: &path,
        };
        self.take_up(&path, clause);
        let may_be_a_clause = *slot == Slot::Value || !role.filler.roles().is_empty();
        if let Some(frame) = role.filler.frame()
            && may_be_a_clause
            && self.is_event(place)
            && let Some(event) = self.event(frame, &path)
        {
            return Filling::Clause(event);
        }
        let word = self.english.word(&role.name);
        Filling::Mention(self.mention(place, noun, &word, position, clause))
    }

    /// "a seller", for a role that the frame doesn't have.
    fn stand_in(&self, noun: Option<&str>) -> Mention {
        let noun = noun.unwrap_or("thing");
        let mut mention = self.cast.named(noun.into());
        if !mention.is_plural {
            mention.text = format!("{} {noun}", article(noun));
        }
        mention
    }

    /// The words for any filler. A new kind of term gets its words in `English::value`, and is
    /// listed in `Speaker::is_value`.
    pub fn mention(
        &mut self,
        place: Place,
        noun: Option<&str>,
        role: &str,
        position: Position,
        clause: &mut Clause,
    ) -> Mention {
        if let Term::Party(party) = place.term {
            return self.cast.named(self.english.party_name(party));
        }
        if let (Term::Same(role), Some(root)) = (place.term, self.root)
            && let Some(mention) = self.role_of_root(root, role, noun, position)
        {
            return mention;
        }
        if self.is_value(place) {
            self.described.insert(place.path.to_vec());
            return Mention {
                is_value: true,
                ..self.cast.named(self.value(place))
            };
        }
        self.participant(place, noun, role, position, clause)
    }

    /// The words for whatever fills a role of the case or schema.
    fn role_of_root(
        &mut self,
        root: &Frame,
        role: &Name,
        noun: Option<&str>,
        position: Position,
    ) -> Option<Mention> {
        let index = root.roles.iter().position(|it| it.name == *role)?;
        let term = &root.roles[index].filler;
        let place = Place {
            term,
            path: &[index],
        };
        if matches!(term, Term::Party(_)) || self.is_value(place) {
            return Some(self.cast.named(self.english.value(term)));
        }
        let identity = self.identity(place);
        if let Some(frame) = term.frame() {
            self.cast.give_head(&identity, &frame.head);
        }
        Some(
            self.cast
                .mention(&identity, noun, &self.english.word(role), position),
        )
    }

    /// What a condition asks for, or what the case has there.
    fn value(&self, place: Place) -> String {
        let asked = self.english.value(place.term);
        match (self.found.get(place.path), place.term.described()) {
            (Some(found), Term::Bound(..)) => format!("{} ({asked})", self.english.value(found)),
            (Some(found), _) => self.english.value(found),
            (None, _) => asked,
        }
    }

    /// The words for a participant. One that has no other noun is called by its type and head.
    pub fn participant(
        &mut self,
        place: Place,
        noun: Option<&str>,
        role: &str,
        position: Position,
        clause: &mut Clause,
    ) -> Mention {
        let identity = self.identity(place);
        let Some(frame) = place.term.frame() else {
            return self.cast.mention(&identity, noun, role, position);
        };
        self.cast.give_head(&identity, &frame.head);
        let is_uncalled = self
            .cast
            .noun(&identity)
            .or(self.cast.name(&identity))
            .is_none();
        let typed = plain::type_of(frame).filter(|_| is_uncalled && noun.is_none());
        let Some(index) = typed.filter(|_| matches!(identity, Identity::At(_))) else {
            return self.cast.mention(&identity, noun, role, position);
        };
        let type_path = below(place.path, &[index]);
        self.take_up(&type_path, clause);
        self.described.extend([type_path, place.path.to_vec()]);
        let sort = self.english.value(&frame.roles[index].filler);
        let before = if is_code(&sort) { "type " } else { "" };
        let noun = format!("{before}{sort} {}", self.english.word(&frame.head));
        self.cast.mention(&identity, Some(&noun), role, position)
    }
}

fn position_of(template: &[Token], index: usize) -> Position {
    match template.get(index + 1) {
        Some(Token::Text(words)) if after_possessive(words).is_some() => Position::Possessor,
        _ if index == 0 => Position::Subject,
        _ => Position::Object,
    }
}

fn push_mention(clause: &mut Clause, mention: Mention, position: Position) {
    if let Some(last) = clause.pieces.last_mut()
        && let Some(before) = before_article(&last.text)
    {
        last.text = format!("{before}{} ", article(&mention.text));
    }
    clause.pieces.push(Piece {
        text: match position {
            Position::Possessor => possessive(&mention.text, mention.is_plural),
            _ => mention.text,
        },
        is_value: mention.is_value,
    });
}

/// Puts one clause inside another, which it may be the whole of.
fn embed(clause: &mut Clause, inner: Clause, is_possessor: bool) {
    if clause.pieces.is_empty() {
        clause.verb.clone_from(&inner.verb);
        clause.starts_with_the_case = inner.starts_with_the_case;
    }
    if inner.key.is_some() {
        clause.key.clone_from(&inner.key);
    }
    clause.append("", inner);
    if is_possessor {
        clause.push("’s");
    }
}
