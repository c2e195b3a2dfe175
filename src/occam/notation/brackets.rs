//! Finds where a missing bracket belongs, which a parser notices only when the text runs out.

/// A place in a text. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub line: usize,
    pub column: usize,
}

/// An opening bracket that nothing closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unclosed {
    pub bracket: char,
    pub at: Spot,
}

impl Unclosed {
    pub fn closer(self) -> char {
        match self.bracket {
            '[' => ']',
            '{' => '}',
            _ => ')',
        }
    }
}

/// If a text has too few closing brackets, the bracket that its layout says was left open, and the
/// spot where that should have been closed.
pub fn missing_closer(text: &str) -> Option<(Unclosed, Spot)> {
    if text.matches(['(', '[', '{']).count() <= text.matches([')', ']', '}']).count() {
        return None;
    }
    let mut open: Vec<Unclosed> = Vec::new();
    let mut end = Spot { line: 1, column: 1 };
    for (line, words) in (1..).zip(text.lines()) {
        let signs = (1..)
            .zip(words.chars())
            .filter(|(_, sign)| !sign.is_whitespace());
        for (column, sign) in signs {
            let is_first = end.line < line;
            let is_closer = matches!(sign, ')' | ']' | '}');
            if let Some(&inner) = open.last() {
                // What a bracket holds is written to the right of it.
                let is_outside = is_first && !is_closer && column <= inner.at.column;
                let cannot_be_inside = inner.bracket == '{' && matches!(sign, '(' | '[' | '{');
                if is_outside || cannot_be_inside || (is_closer && sign != inner.closer()) {
                    return Some((inner, end));
                }
            }
            if is_closer {
                open.pop()?;
            } else if matches!(sign, '(' | '[' | '{') {
                let at = Spot { line, column };
                open.push(Unclosed { bracket: sign, at });
            }
            end = Spot {
                line,
                column: column + 1,
            };
        }
    }
    Some((*open.last()?, end))
}
