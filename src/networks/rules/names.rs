//! Finds a name among tokens, in any letter case, and the name that a misspelling was meant for.

use super::Unknown;
use super::tokens::{Cursor, Kind, Token, split_line};
use crate::sheet::key;

/// An error quotes this many characters of an unknown word at most.
const QUOTED_LENGTH: usize = 60;

/// The names that may stand at one point of a rule: a concept's children, or a node's values.
pub struct Names {
    pub written: Vec<String>,
    /// Each name's tokens. One with an unclosed quotation mark has none, and has to be quoted.
    tokens: Vec<Vec<Token>>,
}

impl Names {
    pub fn new(written: Vec<String>) -> Self {
        let split = |name: &String| split_line(name, 0).unwrap_or_default();
        Self {
            tokens: written.iter().map(split).collect(),
            written,
        }
    }

    /// Steps over the name that comes next, and gives its place. The longest that fits is meant.
    pub fn take(&self, cursor: &mut Cursor) -> Option<usize> {
        let first = cursor.peek()?;
        if first.kind == Kind::Quoted {
            let place = place_of(&first.text, &self.written)?;
            cursor.skip(1);
            return Some(place);
        }
        let fits = |place: &usize| self.fits(*place, cursor.rest, |token| &token.lowercase);
        let closeness = |&place: &usize| {
            let has_same_case = self.fits(place, cursor.rest, |token| &token.text);
            (self.tokens[place].len(), has_same_case)
        };
        let place = (0..self.written.len()).filter(fits).max_by_key(closeness)?;
        cursor.skip(self.tokens[place].len());
        Some(place)
    }

    /// The cursor as it would be after the name that comes next, if one does.
    pub fn after<'a>(&self, mut cursor: Cursor<'a>) -> Option<Cursor<'a>> {
        self.take(&mut cursor).map(|_| cursor)
    }

    fn fits(&self, place: usize, ahead: &[Token], spelling: fn(&Token) -> &String) -> bool {
        let name = &self.tokens[place];
        let is_alike = |(own, other): (&Token, &Token)| {
            own.kind == other.kind && spelling(own) == spelling(other)
        };
        (1..=ahead.len()).contains(&name.len()) && name.iter().zip(ahead).all(is_alike)
    }
}

/// The place of the name that a whole text spells.
pub fn place_of(text: &str, names: &[String]) -> Option<usize> {
    names.iter().position(|name| name == text).or_else(|| {
        let wanted = key(text);
        names.iter().position(|name| key(name) == wanted)
    })
}

impl Unknown {
    pub(super) fn new(text: &str, names: &[String]) -> Self {
        let text: String = text.chars().take(QUOTED_LENGTH).collect();
        Self {
            nearest: nearest(&text, names).cloned(),
            names: names.to_vec(),
            text,
        }
    }
}

/// The name that is fewest slips away from a text, if it is near enough to have been meant.
pub fn nearest<'a>(text: &str, names: &'a [String]) -> Option<&'a String> {
    let letters = |text: &str| -> Vec<char> { key(text).chars().take(QUOTED_LENGTH).collect() };
    let typed = letters(text);
    let slips = |name: &String| {
        let name = letters(name);
        let slips = edit_distance(&typed, &name);
        let is_shortened = typed.len() >= 3 && name.starts_with(&typed);
        (is_shortened || 2 * slips <= typed.len().max(name.len())).then_some(slips)
    };
    let near = names.iter().filter_map(|name| Some((slips(name)?, name)));
    near.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

/// How many letters must be added, removed or replaced to turn one word into another.
fn edit_distance(from: &[char], to: &[char]) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for (done, letter) in from.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (place, other) in to.iter().enumerate() {
            let replaced = diagonal + usize::from(letter != other);
            diagonal = row[place + 1];
            row[place + 1] = replaced.min(diagonal + 1).min(row[place] + 1);
        }
    }
    row[to.len()]
}
