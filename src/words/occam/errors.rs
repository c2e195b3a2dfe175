//! Why a text, a lab, an edit, a question or an experiment is refused.

use std::fmt::{Display, Formatter, Result};

use crate::occam::{
    Counted, EditError, Expected, ExperimentError, FillerError, ItemError, LabError, Limit, List,
    MAX_FACTS, MAX_FEATURES, MAX_NESTING, MAX_PHRASE, MAX_STEPS, PhraseError, QuestionError,
    SyntaxError, SyntaxProblem, UnreadableFrame,
};
use crate::words::numbers::grouped;

/// How much of a key an error quotes.
const QUOTED_CHARACTERS: usize = 60;

impl Display for SyntaxError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "line {}, column {}: ", self.line, self.column)?;
        match &self.problem {
            SyntaxProblem::TooDeep => {
                write!(f, "frames nest deeper than the limit of {MAX_NESTING}")
            }
            SyntaxProblem::TooManyOperations => write!(
                f,
                "it passes the limit of {MAX_NESTING} operators and brackets"
            ),
            SyntaxProblem::Unclosed(unclosed) => write!(
                f,
                "a \"{}\" is missing, to close the \"{}\" at line {}, column {}",
                unclosed.closer(),
                unclosed.bracket,
                unclosed.at.line,
                unclosed.at.column
            ),
            SyntaxProblem::Unexpected { expected, found } => match found {
                Some(found) => write!(f, "expected {expected}, but found \"{found}\""),
                None => write!(f, "expected {expected}, but the text ends"),
            },
        }
    }
}

impl Display for Expected {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Frame => "a frame, which starts with \"(\"",
            Self::Head => "a head",
            Self::RoleOrBracket => "a role or \")\"",
            Self::Filler => "a filler such as (VALUE), ?X, =ROLE, @PARTY or a number",
            Self::VariableName => "a variable's name",
            Self::RoleName => "a role's name",
            Self::PartyName => "a party's name",
            Self::Value => "a value",
            Self::ValueOrBrace => "a value or \"}\"",
            Self::Number => "a number",
            Self::WholeNumber => "a whole number",
            Self::Link => "a link such as RESULT",
            Self::Operand => "a number, a variable such as ?X, or \"(\"",
            Self::OperatorOrBracket => "one of + - * / or \")\"",
            Self::Relation => "one of = < <= > >=",
            Self::End => "nothing more",
        })
    }
}

impl Display for UnreadableFrame {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Self { start, error } = self;
        write!(f, "in the frame that starts \"{start}\", {error}")
    }
}

impl Display for LabError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::TooMany { what, limit } => too_many(f, *what, *limit),
            Self::NamedTwice { what, name } => write!(f, "Two {what} are named “{name}”."),
            Self::InItem { list, name, error } => write!(f, "{} “{name}”: {error}", title(*list)),
            Self::InPhrase { key, error } => {
                let start: String = key.chars().take(QUOTED_CHARACTERS).collect();
                write!(f, "The wording for “{start}” {error}")
            }
            Self::NothingToPredict => {
                f.write_str("The domain must name a role to predict: the outcome.")
            }
            Self::NoSupport => f.write_str("\"support\" must be at least 1."),
            Self::KindIsNoWord(name) => {
                write!(f, "{name} can't be a kind or a member of one. Use a word.")
            }
            Self::KindsWithoutEnd(member) => write!(
                f,
                "The kinds above {member} form a circle, or pass the limit of {MAX_NESTING} \
                 levels."
            ),
            Self::NegationInCycle(rules) => negation_in_cycle(f, rules),
            Self::NothingToRun => {
                f.write_str("An experiment needs at least one trial and one variant.")
            }
            Self::ExamplesDoNotRise => f.write_str("The numbers in \"examples\" must rise."),
            Self::NoiseIsNoChance(noise) => {
                write!(f, "\"noise\" is a chance from 0 to 1, not {noise}.")
            }
            Self::ImpossibleShape => f.write_str(
                "The generator needs at least 1 chain, 2 steps and 2 values, from 1 condition up \
                 to the number of features, and a chance of near misses from 0 to 1.",
            ),
        }
    }
}

/// Written to follow "The wording for" and its key.
impl Display for PhraseError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::TooLong => write!(f, "is past the limit of {MAX_PHRASE} characters."),
            Self::Empty => f.write_str("is empty."),
            Self::UnmatchedBrace => {
                f.write_str("has a brace without its partner. Each { needs a } before the next {.")
            }
            Self::NoSlot(inside) => write!(
                f,
                "has {{{inside}}}. Braces hold a role such as {{ACTOR}} or {{ACTOR:seller}}, one \
                 of {{owner}}, {{value}} and {{it}}, or a verb’s two forms such as {{has|have}}."
            ),
            Self::NoHeadKey => f.write_str(
                "needs a key that is a head and then pairs of a role and a value, such as \
                 “ACT TYPE SELL”. To speak of a role instead, use {owner} in the wording.",
            ),
            Self::NoRoleKey => f.write_str(
                "has {owner} or {value}, so its key must be a role and at most one value, such as \
                 “WEIGHT” or “WEIGHT LIGHT”.",
            ),
            Self::ValueUnspoken => f.write_str(
                "never says what fills the role. Add {value} to it, or a value to its key.",
            ),
            Self::NegativeOfNothing => {
                f.write_str("is among the negatives, but no phrase has that key.")
            }
        }
    }
}

fn negation_in_cycle(f: &mut Formatter, rules: &[String]) -> Result {
    if let [rule] = rules {
        return write!(
            f,
            "The rule “{rule}” can't deny the very thing that it concludes."
        );
    }
    f.write_str("A rule can't depend on the negation of its own conclusion: ")?;
    for (place, rule) in rules.iter().enumerate() {
        let next = &rules[(place + 1) % rules.len()];
        if place == 0 {
            write!(f, "“{rule}” denies what “{next}” concludes")?;
        } else {
            write!(f, ", and “{rule}” depends on what “{next}” concludes")?;
        }
    }
    f.write_str(".")
}

fn too_many(f: &mut Formatter, what: Counted, limit: usize) -> Result {
    let limit = grouped(limit as u64);
    write!(f, "The number of {what} is past the limit of {limit}.")
}

impl Display for Counted {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::Rules => "rules",
            Self::Cases => "cases",
            Self::Parties => "parties",
            Self::Questions => "questions",
            Self::PredictedRoles => "roles to predict",
            Self::Members => "members of kinds",
            Self::Phrases => "phrases",
            Self::SpokenNames => "spoken names",
            Self::Conditions => "conditions",
            Self::Fillers => "fillers in one frame",
            Self::Trials => "trials",
            Self::Variants => "variants",
            Self::Points => "entries in \"examples\"",
            Self::GeneratedRules => "rules to generate",
            Self::GeneratedCases => "cases to generate",
            Self::GeneratedFeatures => "features to generate",
            Self::GeneratedValues => "values to generate in all",
        })
    }
}

/// What stands before an item's name at the start of a sentence.
fn title(list: List) -> &'static str {
    match list {
        List::Rules => "Rule",
        List::Parties => "Party",
        List::Cases => "Case",
        List::Questions => "Question",
    }
}

/// Written to follow the item's name and a colon.
impl Display for ItemError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::TooMany { what, limit } => too_many(f, *what, *limit),
            Self::TooDeep => write!(f, "its frames nest deeper than the limit of {MAX_NESTING}."),
            Self::NoAntecedent => f.write_str("it needs at least one antecedent."),
            Self::AntecedentIsNoFrame(term) => write!(f, "the antecedent {term} must be a frame."),
            Self::LinkIsKeyword(link) => write!(
                f,
                "{link} is a word of the notation, so it can't be a link."
            ),
            Self::NegationInNegation => f.write_str(
                "one NOT stands inside another. Let a rule of its own conclude the inner part.",
            ),
            Self::NoValueFor(variable) => write!(
                f,
                "it calculates with ?{variable}, which no antecedent or earlier constraint gives a \
                 value."
            ),
            Self::Filler { role, error } => write!(f, "{} {} {error}.", role.name, role.filler),
        }
    }
}

/// Written to follow the role and its filler.
impl Display for FillerError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self {
            Self::VariableOutsideRule => "has a variable, which only a rule can have",
            Self::VariableDescribesVariable => "describes a variable by another",
            Self::UnknownParty => "names a party that isn't described",
            Self::RoleOfCaseInParty => "refers to a role of a case",
            Self::TestOutsideAntecedent => "is a test, which only a rule's antecedent can have",
            Self::NotFinite => "isn't a finite number",
            Self::NoValues => "needs at least one value",
        })
    }
}

impl Display for EditError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::NoSuchItem => f.write_str("That item is no longer there."),
            Self::StillInUse(error) => write!(f, "It is still in use. {error}"),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl Display for QuestionError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Invalid(error) => error.fmt(f),
            Self::Limit(limit) => limit.fmt(f),
        }
    }
}

impl Display for ExperimentError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Invalid(error) => error.fmt(f),
            Self::NoExperiment => f.write_str("The lab has no experiment."),
            Self::TooFewCases => f.write_str(
                "The experiment needs at least two cases with outcomes to learn from. Add some, \
                 or import them from a CSV file.",
            ),
            Self::NothingHeldBack => {
                f.write_str("The experiment tests on the cases held back, but none is.")
            }
            Self::TooManyExamples { asked, most } => write!(
                f,
                "The experiment asks for {asked} training cases, but only {most} can be learnt \
                 from with any left to test on."
            ),
            Self::Stopped { variant, limit } => {
                write!(f, "In the variant “{}”: {limit}", variant.name())
            }
        }
    }
}

impl Display for Limit {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Steps => write!(
                f,
                "Matching stopped at the limit of {MAX_STEPS} steps: a rule fits this case in too \
                 many ways."
            ),
            Self::Facts => write!(
                f,
                "Chaining stopped at the limit of {MAX_FACTS} conclusions: some rules keep \
                 bringing in new parties or frames, or apply in too many ways."
            ),
            Self::Features => write!(
                f,
                "What was learnt would pass the limit of {MAX_FEATURES} features, or of \
                 {MAX_NESTING} levels."
            ),
        }
    }
}

impl std::error::Error for LabError {}
