//! Who and what a sentence speaks of, and what each is called: "a buyer" at first, then "the buyer".

use std::collections::HashMap;

use super::grammar::{article, is_preposition, numbered};
use super::lexicon::English;
use crate::occam::{ANY, Frame, Name, Path, Term};

/// A variable with this many letters is a word, which its participant is called by.
const LETTERS_IN_A_WORD: usize = 3;

/// What makes two mentions those of one participant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    Case,
    Variable(Name),
    /// What a rule calls `=ROLE`.
    RoleOfCase(Name),
    /// The filler at a path, which has no variable.
    At(Path),
}

impl Identity {
    pub fn of(term: &Term, path: &[usize]) -> Self {
        match term {
            Term::Variable(name, _) => Self::Variable(name.clone()),
            Term::Same(role) => Self::RoleOfCase(role.clone()),
            _ => Self::At(path.to_vec()),
        }
    }
}

#[derive(Clone, Default)]
struct Participant {
    /// How many places refer to it.
    uses: usize,
    head: Option<Name>,
    /// The party or value that it is known to be.
    name: Option<String>,
    noun: Option<Noun>,
    /// The noun that it is to get, whichever phrase mentions it first.
    preferred: Option<String>,
    is_known: bool,
}

#[derive(Clone)]
struct Noun {
    /// "seller"
    plain: String,
    /// "second seller"
    distinct: String,
}

/// The words for one participant or value at one place.
#[derive(Clone, Default)]
pub struct Mention {
    pub text: String,
    pub is_plural: bool,
    pub is_value: bool,
}

/// How participants are referred to.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// As a rule is read from its start: "a thing", "goods", and then "it" and "them".
    General,
    /// As one condition is quoted from a rule: "the thing", "the goods".
    Quoting,
    /// As a case is told: "it", "a handle".
    Telling,
    /// As a rule's conditions are checked on a case: "it", "the handle".
    Checking,
}

/// Where a mention stands in its clause.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Subject,
    Possessor,
    Object,
}

pub struct Cast<'a> {
    english: &'a English,
    pub manner: Manner,
    participants: HashMap<Identity, Participant>,
    /// How many participants have each noun.
    nouns: HashMap<String, usize>,
    plural_nouns: usize,
}

impl<'a> Cast<'a> {
    pub fn new(english: &'a English, manner: Manner) -> Self {
        Self {
            english,
            manner,
            participants: HashMap::new(),
            nouns: HashMap::new(),
            plural_nouns: 0,
        }
    }

    fn participant(&mut self, identity: &Identity) -> &mut Participant {
        self.participants.entry(identity.clone()).or_default()
    }

    /// Notes the variables in a frame, so that each is known before its first mention.
    pub fn survey(&mut self, frame: &Frame) {
        frame.visit(&mut Path::new(), &mut |_, role| self.note(&role.filler));
    }

    pub fn note(&mut self, term: &Term) {
        let Term::Variable(name, _) = term.affirmed() else {
            return;
        };
        let identity = Identity::Variable(name.clone());
        self.count_use(&identity);
        match term.described() {
            Term::Frame(frame) => self.give_head(&identity, &frame.head),
            party @ Term::Party(_) => self.give_name(&identity, self.english.value(party)),
            _ => {}
        }
    }

    pub fn count_use(&mut self, identity: &Identity) {
        self.participant(identity).uses += 1;
    }

    pub fn give_head(&mut self, identity: &Identity, head: &Name) {
        self.participant(identity).head.get_or_insert(head.clone());
    }

    pub fn give_name(&mut self, identity: &Identity, name: String) {
        self.participant(identity).name.get_or_insert(name);
    }

    /// Has each participant take the noun that it has in another cast.
    pub fn prefer_nouns_of(&mut self, other: &Cast) {
        for (identity, participant) in &other.participants {
            if let Some(noun) = &participant.noun {
                self.participant(identity).preferred = Some(noun.plain.clone());
            }
        }
    }

    /// Notes that a clause has told of an event, which is "the" event from then on.
    pub fn take_as_known(&mut self, identity: &Identity) {
        self.participant(identity).is_known = true;
    }

    pub fn name(&self, identity: &Identity) -> Option<&str> {
        self.participants.get(identity)?.name.as_deref()
    }

    pub fn is_shared(&self, identity: &Identity) -> bool {
        self.participants
            .get(identity)
            .is_some_and(|it| it.uses > 1)
    }

    /// Whether there is nothing yet to call a participant by but the role that it fills.
    pub fn is_unknown(&self, identity: &Identity) -> bool {
        let noun = self.noun(identity).or(self.name(identity));
        noun.is_none() && self.choose_noun(identity, None).is_none()
    }

    /// The noun that a participant has been called by, without any number.
    pub fn noun(&self, identity: &Identity) -> Option<&str> {
        Some(&self.participants.get(identity)?.noun.as_ref()?.plain)
    }

    /// Refers to a participant. If it has no name or noun yet, it takes its variable's word, or
    /// else the `suggested` noun, its head, or the `last_resort`.
    pub fn mention(
        &mut self,
        identity: &Identity,
        suggested: Option<&str>,
        last_resort: &str,
        position: Position,
    ) -> Mention {
        if let Some(name) = self.name(identity) {
            return self.named(name.into());
        }
        let is_new = self.noun(identity).is_none();
        if is_new {
            let noun = self.choose_noun(identity, suggested);
            let last_resort = if is_preposition(last_resort) {
                "thing"
            } else {
                last_resort
            };
            self.give_noun(identity, noun.unwrap_or(last_resort.into()));
        }
        let noun = self.participant(identity).noun.clone();
        let Noun { plain, distinct } = noun.expect("it has just been given one");
        let is_plural = self.english.is_plural(&plain);
        let is_introduced = is_new
            && !self.participant(identity).is_known
            && matches!(self.manner, Manner::General | Manner::Telling)
            && !matches!(identity, Identity::RoleOfCase(_));
        let text = match self.pronoun(identity, is_new, is_plural, position) {
            Some(pronoun) => pronoun.into(),
            None if !is_introduced => format!("the {distinct}"),
            None if is_plural => distinct,
            None => format!("{} {distinct}", article(&distinct)),
        };
        Mention {
            text,
            is_plural,
            is_value: false,
        }
    }

    pub fn named(&self, name: String) -> Mention {
        Mention {
            is_plural: self.english.is_plural(&name),
            text: name,
            ..Mention::default()
        }
    }

    fn pronoun(
        &self,
        identity: &Identity,
        is_new: bool,
        is_plural: bool,
        position: Position,
    ) -> Option<&'static str> {
        let is_case = *identity == Identity::Case;
        match self.manner {
            Manner::Telling | Manner::Checking if is_case => Some("it"),
            Manner::General if is_new => None,
            Manner::General if is_case && position == Position::Subject => Some("it"),
            Manner::General if is_plural && self.plural_nouns == 1 => {
                (position == Position::Object).then_some("them")
            }
            _ => None,
        }
    }

    fn choose_noun(&self, identity: &Identity, suggested: Option<&str>) -> Option<String> {
        match identity {
            Identity::Variable(name) if is_word(name) => return Some(self.english.word(name)),
            Identity::RoleOfCase(role) => return Some(self.english.word(role)),
            _ => {}
        }
        let head = || self.participants.get(identity)?.head.as_ref();
        let by_head = || head().filter(|head| ***head != *ANY);
        let participant = self.participants.get(identity);
        let preferred = participant.and_then(|it| it.preferred.as_deref());
        preferred
            .or(suggested)
            .map(String::from)
            .or_else(|| by_head().map(|head| self.english.word(head)))
    }

    fn give_noun(&mut self, identity: &Identity, plain: String) {
        let earlier = self.nouns.entry(plain.clone()).or_default();
        let distinct = numbered(&plain, *earlier);
        *earlier += 1;
        self.plural_nouns += usize::from(self.english.is_plural(&plain));
        self.participant(identity).noun = Some(Noun { plain, distinct });
    }
}

/// Whether a variable's name is a word such as `BUYER`, and not a letter such as `X` or `X-2`.
pub fn is_word(variable: &str) -> bool {
    variable.chars().filter(|c| c.is_alphabetic()).count() >= LETTERS_IN_A_WORD
}
