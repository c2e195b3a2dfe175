//! Splits rules into words and marks, and steps through them.

use crate::networks::Error;
use crate::networks::outline::split_quotation;
use crate::sheet::tidy;

/// A rule goes on over the end of a line that stops with one of these, or before one of these.
const OPEN_ENDS: [&str; 5] = ["and", "or", "if", "then", "("];
const CONTINUATIONS: [&str; 4] = ["and", "or", "then", ")"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A run of letters and digits, or a single mark.
    Plain,
    Quoted,
    EndOfLine,
}

pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub lowercase: String,
    pub is_after_space: bool,
    /// Counting from 1.
    pub line: usize,
}

impl Token {
    fn new(kind: Kind, text: &str, line: usize) -> Self {
        Self {
            kind,
            text: text.to_owned(),
            lowercase: text.to_lowercase().replace('’', "'"),
            is_after_space: false,
            line,
        }
    }

    pub fn is(&self, word: &str) -> bool {
        self.kind == Kind::Plain && self.lowercase == word
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }
}

/// The tokens of some rules, with an end of line after each. Blank lines have none.
pub fn split(text: &str) -> Result<Vec<Token>, Error> {
    let mut tokens: Vec<Token> = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let on_line =
            split_line(text, line).map_err(|cause| Error::OnLine(line, Box::new(cause)))?;
        let Some(first) = on_line.first() else {
            continue;
        };
        if let [.., last, _end] = &tokens[..]
            && (last.is_any(&OPEN_ENDS) || first.is_any(&CONTINUATIONS))
        {
            tokens.pop();
        }
        tokens.extend(on_line);
        tokens.push(Token::new(Kind::EndOfLine, "", line));
    }
    Ok(tokens)
}

pub fn split_line(text: &str, line: usize) -> Result<Vec<Token>, Error> {
    let text = tidy(text);
    let mut rest: &str = &text;
    let mut tokens = Vec::new();
    while let Some(first) = rest.trim_start().chars().next() {
        let is_after_space = rest.starts_with(char::is_whitespace);
        rest = rest.trim_start();
        let token = if let Some((name, after)) = split_quotation(rest)? {
            rest = after;
            Token::new(Kind::Quoted, &name, line)
        } else {
            let letters = rest
                .find(|c: char| !c.is_alphanumeric())
                .unwrap_or(rest.len());
            let (word, after) = rest.split_at(letters.max(first.len_utf8()));
            rest = after;
            Token::new(Kind::Plain, word, line)
        };
        tokens.push(Token {
            is_after_space,
            ..token
        });
    }
    Ok(tokens)
}

/// A place among some tokens. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [Token],
}

impl<'a> Cursor<'a> {
    /// The next token, unless the line has ended.
    pub fn peek(self) -> Option<&'a Token> {
        self.rest
            .first()
            .filter(|token| token.kind != Kind::EndOfLine)
    }

    pub fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    /// Steps over the first of some phrases that comes next. A phrase's tokens are parted by spaces.
    pub fn take(&mut self, phrases: &[&str]) -> bool {
        for phrase in phrases {
            let mut ahead = self.rest.iter();
            let is_next = |word| ahead.next().is_some_and(|token| token.is(word));
            if phrase.split(' ').all(is_next) {
                self.rest = ahead.as_slice();
                return true;
            }
        }
        false
    }

    pub fn sees(mut self, phrases: &[&str]) -> bool {
        self.take(phrases)
    }

    /// What is written from here up to the next of some words, for an error to quote.
    pub fn words_until(self, stops: &[&str]) -> Option<String> {
        let mut text = self.peek()?.text.clone();
        for token in &self.rest[1..] {
            if token.kind != Kind::Plain || token.is_any(stops) {
                break;
            }
            if token.is_after_space {
                text.push(' ');
            }
            text += &token.text;
        }
        Some(text)
    }
}
