//! One phrase of a lab: a key that says what it speaks of, and a template that says how.

use crate::occam::notation::{Frame, Name, Path, Role, Term};

/// The most characters in a key, a template or a spoken name.
pub const MAX_PHRASE: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub key: Key,
    pub template: Vec<Token>,
}

/// What a phrase speaks of. The roles of its frame are the features that it takes as fixed.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// `ACT TYPE SELL`: a whole frame.
    Head(Frame),
    /// `ECONOMY`, or `PART HANDLE`: one role of any frame, perhaps with a certain filler.
    Role(Name, Option<Frame>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Text(String),
    /// `{ACTOR}`, or `{ACTOR:seller}` with a noun for a filler that has no name.
    Slot(Slot, Option<String>),
    /// `{has|have}`
    Verb {
        singular: String,
        plural: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    /// `{it}`: the case itself.
    Case,
    /// `{owner}`: whatever has the role.
    Owner,
    /// `{value}`: the role's filler.
    Value,
    /// A role of the frame, or of the role's filler.
    Role(Name),
}

/// Why a key and a template make no phrase.
#[derive(Clone, Debug, PartialEq)]
pub enum PhraseError {
    TooLong,
    Empty,
    UnmatchedBrace,
    /// What stands between these braces is neither a slot nor a verb's two forms.
    NoSlot(String),
    /// The template speaks of a frame, and the key isn't a head with pairs of a role and a value.
    NoHeadKey,
    /// The template speaks of a role, and the key isn't a role with at most one value.
    NoRoleKey,
    /// Neither the key nor the template says what fills the role.
    ValueUnspoken,
    /// It words the opposite of a phrase that isn't there.
    NegativeOfNothing,
}

impl Phrase {
    /// A template with `{owner}` or `{value}` speaks of a role, and any other of a frame.
    pub fn read(key: &str, template: &str) -> Result<Self, PhraseError> {
        if key.chars().count() > MAX_PHRASE {
            return Err(PhraseError::TooLong);
        }
        let template = read_template(template)?;
        let has_value = has_slot(&template, &Slot::Value);
        let spaced = key.replace('(', " ( ").replace(')', " ) ");
        let words = &mut spaced.split_whitespace().peekable();
        let key = if has_value || has_slot(&template, &Slot::Owner) {
            role_key(words).ok_or(PhraseError::NoRoleKey)?
        } else {
            let frame = key_frame(words).filter(|_| words.next().is_none());
            Key::Head(frame.ok_or(PhraseError::NoHeadKey)?)
        };
        if matches!(key, Key::Role(_, None)) && !has_value {
            return Err(PhraseError::ValueUnspoken);
        }
        Ok(Self { key, template })
    }
}

/// The key under which a template speaks of a role like this one. It fixes the value unless the
/// template says it.
pub fn key_for_role(role: &Role, template: &str) -> String {
    let tokens = read_template(template).unwrap_or_default();
    match role.filler.described() {
        _ if has_slot(&tokens, &Slot::Value) => role.name.to_string(),
        Term::Frame(frame) if fixed_roles(frame, &tokens).is_empty() => {
            format!("{} {}", role.name, frame.head)
        }
        Term::Frame(frame) => format!("{} ({})", role.name, key_for_frame(frame, template)),
        Term::Number(number) => format!("{} {number}", role.name),
        _ => role.name.to_string(),
    }
}

/// The same for a frame. It fixes each one-word value that the template has no slot for.
pub fn key_for_frame(frame: &Frame, template: &str) -> String {
    let tokens = read_template(template).unwrap_or_default();
    format!("{}{}", frame.head, fixed_roles(frame, &tokens))
}

fn fixed_roles(frame: &Frame, template: &[Token]) -> String {
    let mut fixed = String::new();
    for role in &frame.roles {
        if let Term::Frame(value) = &role.filler
            && value.roles.is_empty()
            && !has_slot(template, &Slot::Role(role.name.clone()))
        {
            fixed += &format!(" {} {}", role.name, value.head);
        }
    }
    fixed
}

fn has_slot(template: &[Token], sought: &Slot) -> bool {
    let is_sought = |token: &Token| matches!(token, Token::Slot(slot, _) if slot == sought);
    template.iter().any(is_sought)
}

fn read_template(text: &str) -> Result<Vec<Token>, PhraseError> {
    if text.chars().count() > MAX_PHRASE {
        return Err(PhraseError::TooLong);
    }
    let mut rest = text.trim();
    if rest.is_empty() {
        return Err(PhraseError::Empty);
    }
    let mut tokens = Vec::new();
    while !rest.is_empty() {
        let words_end = rest.find(['{', '}']).unwrap_or(rest.len());
        if words_end > 0 {
            tokens.push(Token::Text(rest[..words_end].into()));
            rest = &rest[words_end..];
            continue;
        }
        let braced = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
        let (inside, after) = braced
            .filter(|(inside, _)| !inside.contains('{'))
            .ok_or(PhraseError::UnmatchedBrace)?;
        tokens.push(slot_or_verb(inside).ok_or_else(|| PhraseError::NoSlot(inside.into()))?);
        rest = after;
    }
    Ok(tokens)
}

fn slot_or_verb(inside: &str) -> Option<Token> {
    let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    if let Some((singular, plural)) = inside.split_once('|') {
        return Some(Token::Verb {
            singular: filled(singular)?,
            plural: filled(plural).filter(|plural| !plural.contains('|'))?,
        });
    }
    let (name, noun) = match inside.split_once(':') {
        Some((name, noun)) => (name, Some(filled(noun)?)),
        None => (inside, None),
    };
    let slot = match name.trim() {
        "it" => Slot::Case,
        "owner" => Slot::Owner,
        "value" => Slot::Value,
        role => Slot::Role(name_of(role)?),
    };
    Some(Token::Slot(slot, noun))
}

type Words<'a> = std::iter::Peekable<std::str::SplitWhitespace<'a>>;

fn name_of(word: &str) -> Option<Name> {
    (!word.is_empty() && word.chars().all(Name::allows)).then(|| word.into())
}

fn role_key(words: &mut Words) -> Option<Key> {
    let role = name_of(words.next()?)?;
    if words.peek().is_none() {
        return Some(Key::Role(role, None));
    }
    let value = key_value(words).filter(|_| words.next().is_none())?;
    Some(Key::Role(role, Some(value)))
}

/// A head, and then pairs of a role and a value up to a closing bracket or the end.
fn key_frame(words: &mut Words) -> Option<Frame> {
    let mut frame = Frame::new(name_of(words.next()?)?);
    while let Some(role) = words.next_if(|word| *word != ")") {
        frame = frame.with(name_of(role)?, Term::Frame(key_value(words)?));
    }
    Some(frame)
}

/// One word, or a frame in brackets.
fn key_value(words: &mut Words) -> Option<Frame> {
    match words.next()? {
        "(" => key_frame(words).filter(|_| words.next() == Some(")")),
        word => name_of(word).map(Frame::new),
    }
}

impl Key {
    /// The head or role that it starts with.
    pub fn first_word(&self) -> &Name {
        match self {
            Self::Head(frame) => &frame.head,
            Self::Role(role, _) => role,
        }
    }

    /// If it speaks of this frame, the paths within the frame of the features that it fixes.
    pub fn fit_frame(&self, frame: &Frame) -> Option<Vec<Path>> {
        match self {
            Self::Head(fixed) if fixed.head == frame.head => fixed_features(fixed, &frame.roles),
            _ => None,
        }
    }

    /// The same for a role. The paths are within its filler, which is itself the empty path.
    pub fn fit_role(&self, role: &Role) -> Option<Vec<Path>> {
        match self {
            Self::Role(name, None) if *name == role.name => Some(Vec::new()),
            Self::Role(name, Some(fixed)) if *name == role.name => {
                fixed_filler(fixed, &role.filler)
            }
            _ => None,
        }
    }
}

fn fixed_filler(fixed: &Frame, filler: &Term) -> Option<Vec<Path>> {
    let has_the_head = match filler.described() {
        Term::Frame(frame) => frame.head == fixed.head,
        Term::Number(number) => fixed.head.number() == Some(*number),
        _ => false,
    };
    if !has_the_head {
        return None;
    }
    let mut paths = fixed_features(fixed, filler.roles())?;
    paths.push(Path::new());
    Some(paths)
}

fn fixed_features(fixed: &Frame, roles: &[Role]) -> Option<Vec<Path>> {
    let mut paths = Vec::new();
    for feature in &fixed.roles {
        let mut namesakes = (0..roles.len()).filter(|&index| roles[index].fills(&feature.name));
        let (index, below) = namesakes.find_map(|index| {
            let below = fixed_filler(feature.filler.frame()?, &roles[index].filler)?;
            Some((index, below))
        })?;
        paths.extend(below.iter().map(|path| [&[index], &path[..]].concat()));
    }
    Some(paths)
}
