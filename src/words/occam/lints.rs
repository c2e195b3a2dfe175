//! The likely mistakes that forms show beside their fields.

use std::fmt::{self, Display, Formatter};

use super::english::English;
use crate::occam::{Content, Mistake, Name, Stop};

impl Mistake {
    /// The mistake in the words of its item's sentence. `Display` gives it in the notation.
    pub fn in_words(&self, content: &Content, english: &English) -> String {
        let called = |variable: &Name| match content {
            Content::Rule(rule) => english.called_in_rule(rule, variable),
            _ => english.word(variable),
        };
        let quoted = |word: &Name| format!("“{}”", english.word(word));
        match self {
            Self::UsedOnce { variable } => {
                format!("Nothing else in the rule refers to {}.", called(variable))
            }
            Self::NothingKnown { variable } => format!(
                "The conclusion speaks of {}, of which the conditions say nothing.",
                called(variable)
            ),
            Self::DescriptionIgnored { variable } => format!(
                "The conditions already speak of {}, so this description is ignored.",
                called(variable)
            ),
            Self::NeverTriggered { head } => format!(
                "This rule can’t apply yet: no case gives the {} that it asks for, and no rule \
                 concludes it.",
                quoted(head)
            ),
            Self::AsksAboutPrediction { role } => {
                format!(
                    "{} is to be predicted, so no rule can ask about it.",
                    quoted(role)
                )
            }
            Self::NoOutcome { role } => {
                format!(
                    "The case doesn’t say how it ends. Give it the feature {}.",
                    quoted(role)
                )
            }
            Self::NothingToReferTo { role } => {
                format!(
                    "The case has no {} of its own for this to refer to.",
                    quoted(role)
                )
            }
            Self::OnlyFirstCounts { role } => format!("Only the first {} counts.", quoted(role)),
            Self::AsksNothing | Self::MalformedExample => self.to_string(),
        }
    }
}

impl Display for Mistake {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::UsedOnce { variable } => write!(
                f,
                "?{variable} is used only once, so it ties nothing together."
            ),
            Self::NothingKnown { variable } => write!(
                f,
                "?{variable} isn't in any antecedent, so it is a new party of which nothing is \
                 known."
            ),
            Self::DescriptionIgnored { variable } => write!(
                f,
                "?{variable} is already in an antecedent, so this description of it is ignored."
            ),
            Self::NeverTriggered { head } => write!(
                f,
                "Nothing can trigger this: no case gives such a {head} and no rule concludes one."
            ),
            Self::AsksAboutPrediction { role } => {
                write!(f, "{role} is to be predicted, so no rule can ask about it.")
            }
            Self::AsksNothing => {
                f.write_str("Every condition may fail, so the rule asks for nothing.")
            }
            Self::MalformedExample => Stop::MalformedExample.fmt(f),
            Self::NoOutcome { role } => {
                write!(f, "The case has no outcome: give it the role {role}.")
            }
            Self::NothingToReferTo { role } => {
                write!(f, "The case has no {role} of its own for this to refer to.")
            }
            Self::OnlyFirstCounts { role } => write!(f, "Only the first {role} counts."),
        }
    }
}
