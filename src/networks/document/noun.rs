//! What a scenario calls its examples.

use serde::{Deserialize, Serialize};

use crate::networks::{Error, Quantity};

const MAX_LETTERS: u64 = 40;

/// Such as "applicant" and "applicants".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a noun with \"one\" and \"many\"")]
pub struct Noun {
    pub one: String,
    pub many: String,
}

impl Noun {
    pub(super) fn check(&self) -> Result<(), Error> {
        for form in [&self.one, &self.many] {
            let letters = form.trim().chars().count() as u64;
            Quantity::LettersOfNoun.check(letters, 1..=MAX_LETTERS)?;
        }
        Ok(())
    }
}
