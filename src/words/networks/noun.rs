//! A lab's examples, by the name that its scenario gives them.

use crate::networks::{Lab, Noun};
use crate::words::capitalized;
use crate::words::numbers::{counted, grouped};

/// Speaks of "applicants", say, or else of "examples".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Examples<'a> {
    pub one: &'a str,
    pub many: &'a str,
}

impl<'a> Examples<'a> {
    pub fn of(lab: &'a Lab) -> Self {
        match &lab.noun {
            Some(Noun { one, many }) => Self { one, many },
            None => Self {
                one: "example",
                many: "examples",
            },
        }
    }

    /// "1 applicant", "300 applicants".
    pub fn counted(self, count: u32) -> String {
        counted(count.into(), self.one, self.many)
    }

    /// "Applicant 97".
    pub fn numbered(self, number: u32) -> String {
        format!("{} {}", capitalized(self.one), grouped(number.into()))
    }
}

/// A noun with its likeliest plural, which the user can then correct. Nothing if `one` is blank.
pub fn with_regular_plural(one: &str) -> Option<Noun> {
    let one = one.trim();
    let stem_before_y = one.strip_suffix('y');
    let many = match stem_before_y {
        _ if one.is_empty() => return None,
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| one.ends_with(end)) => format!("{one}es"),
        _ => format!("{one}s"),
    };
    Some(Noun {
        one: one.to_owned(),
        many,
    })
}
