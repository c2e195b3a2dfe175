//! Chooses the most specific of the phrases that fit a frame or a role.

use super::grammar::before_article;
use super::lexicon::Entry;
use crate::occam::{Path, Role, Slot, Term, Token};

/// A phrase that fits.
pub struct Choice<'a> {
    pub entry: &'a Entry,
    /// The features that its key fixes, by their paths within the frame or the role's filler.
    pub fixed: Vec<Path>,
}

/// What a phrase would be speaking of.
pub struct Subject<'t> {
    /// The role's filler, for the phrase of a role.
    pub value: Option<&'t Term>,
    /// Whether that filler is spoken as a clause of its own.
    pub is_event: bool,
    /// The roles of the frame, or of that filler.
    pub roles: &'t [Role],
    /// Whether a filler, at a path within the subject, is also referred to elsewhere.
    pub is_shared: &'t dyn Fn(&Term, &[usize]) -> bool,
    /// Whether a filler is spoken as a bare word or number.
    pub is_value: &'t dyn Fn(&Term, &[usize]) -> bool,
}

/// The choice that fixes most features, and of those the one that has most slots.
pub fn best<'a>(
    choices: impl Iterator<Item = Choice<'a>>,
    subject: &Subject,
) -> Option<Choice<'a>> {
    let usable = choices.filter(|choice| {
        !hides_a_shared_filler(choice, subject)
            && can_be_filled(&choice.entry.phrase.template, subject)
    });
    usable.max_by_key(|choice| {
        let slots = choice.entry.phrase.template.iter();
        let filled = slots.filter(|token| match token {
            Token::Slot(Slot::Role(name), _) => subject.roles.iter().any(|role| role.fills(name)),
            _ => false,
        });
        (choice.fixed.len(), filled.count())
    })
}

/// A filler that is the same as another has to be mentioned, or that would go unsaid.
fn hides_a_shared_filler(choice: &Choice, subject: &Subject) -> bool {
    let is_value = |token: &Token| matches!(token, Token::Slot(Slot::Value, _));
    let says_the_value = choice.entry.phrase.template.iter().any(is_value);
    choice.fixed.iter().any(|path| {
        let filler = match &path[..] {
            [] => subject.value.filter(|_| !says_the_value),
            _ => filler_at(subject.roles, path),
        };
        filler.is_some_and(|filler| (subject.is_shared)(filler, path))
    })
}

pub fn filler_at<'t>(roles: &'t [Role], path: &[usize]) -> Option<&'t Term> {
    let (&first, rest) = path.split_first()?;
    let filler = &roles.get(first)?.filler;
    match rest {
        [] => Some(filler),
        _ => filler_at(filler.roles(), rest),
    }
}

/// A slot needs a filler, or a noun to stand in for one. After "a" it needs a bare word, and after
/// "that" a whole clause.
pub fn can_be_filled(template: &[Token], subject: &Subject) -> bool {
    let mut follows_article = false;
    let mut follows_that = false;
    for token in template {
        let fits = match token {
            Token::Slot(Slot::Value, _) if follows_that => subject.is_event,
            Token::Slot(Slot::Value, _) => {
                !follows_article || subject.value.is_some_and(|it| (subject.is_value)(it, &[]))
            }
            Token::Slot(Slot::Role(name), noun) => {
                match subject.roles.iter().position(|role| role.fills(name)) {
                    Some(index) if follows_article => {
                        (subject.is_value)(&subject.roles[index].filler, &[index])
                    }
                    Some(_) => true,
                    None => noun.is_some() && !follows_article,
                }
            }
            _ => true,
        };
        if !fits {
            return false;
        }
        follows_that = matches!(token, Token::Text(words) if words.ends_with(" that "));
        follows_article = matches!(token, Token::Text(words) if before_article(words).is_some());
    }
    true
}
