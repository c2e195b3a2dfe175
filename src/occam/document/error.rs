//! The reasons for which a lab is refused.

use super::item::List;
use super::phrase::PhraseError;
use crate::occam::notation::{Name, Role, Term};

/// Why nothing can be run on a lab.
#[derive(Clone, Debug, PartialEq)]
pub enum LabError {
    TooMany {
        what: Counted,
        limit: usize,
    },
    NamedTwice {
        what: Counted,
        name: String,
    },
    /// Something is wrong inside one rule, party, case or question.
    InItem {
        list: List,
        name: String,
        error: Box<ItemError>,
    },
    /// Something is wrong with the phrase or spoken name that has this key.
    InPhrase {
        key: String,
        error: PhraseError,
    },
    NothingToPredict,
    NoSupport,
    /// A kind or a member of one is a number, or `*`.
    KindIsNoWord(Name),
    /// The kinds above this member form a circle, or have too many levels.
    KindsWithoutEnd(Name),
    /// The first of these rules denies what the second concludes. Each of the others needs what
    /// the next concludes, and the last what the first does.
    NegationInCycle(Vec<String>),
    /// The experiment has no trial or no variant.
    NothingToRun,
    ExamplesDoNotRise,
    NoiseIsNoChance(f64),
    /// No domain has the shape that the generator asks for.
    ImpossibleShape,
}

/// The things that a lab may have only so many of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Rules,
    Cases,
    Parties,
    Questions,
    PredictedRoles,
    Members,
    Phrases,
    SpokenNames,
    Conditions,
    Fillers,
    Trials,
    Variants,
    Points,
    GeneratedRules,
    GeneratedCases,
    GeneratedFeatures,
    GeneratedValues,
}

/// What is wrong inside a rule, party, case or question.
#[derive(Clone, Debug, PartialEq)]
pub enum ItemError {
    TooMany {
        what: Counted,
        limit: usize,
    },
    TooDeep,
    NoAntecedent,
    AntecedentIsNoFrame(Term),
    LinkIsKeyword(Name),
    NegationInNegation,
    /// A constraint uses a variable that neither an antecedent nor an earlier constraint gives a value.
    NoValueFor(Name),
    Filler {
        role: Role,
        error: FillerError,
    },
}

/// Why a filler can't stand where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillerError {
    VariableOutsideRule,
    VariableDescribesVariable,
    UnknownParty,
    /// `=ROLE` in a party, which belongs to no one case.
    RoleOfCaseInParty,
    TestOutsideAntecedent,
    NotFinite,
    NoValues,
}
