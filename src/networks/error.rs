//! Why the lab refuses a document, an edit, a file or a question. `words` has the sentences.

use std::ops::RangeInclusive;

use super::{FaultKind, Standing, dexi, rules};
use crate::curves::{OutOfRange, PlanError, check_range};
use crate::sheet::{self, Heading, Place};

#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    OutOfRange(Quantity, OutOfRange),
    UnknownNode(String),
    Target(TargetError),
    Variant(VariantError),
    /// The variant with this name can't be built.
    InVariant(String, Box<Error>),
    Outline(OutlineError),
    /// This line of an outline, counting from 1, can't be read.
    OnLine(usize, Box<Error>),
    Rules(rules::Error),
    Dexi(dexi::Error),
    Sheet(sheet::Error),
    Data(DataError),
    Edit(EditError),
    Plan(PlanError),
    /// The learners of one trial could store this much.
    TooMuchMemory {
        megabytes: f64,
    },
    /// With so many nodes, no more examples than this can be kept at once.
    SampleTooLarge {
        most: usize,
    },
    StudyOfTheGuess,
    WorkedExampleOfTheGuess,
}

/// A number that has limits.
#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Seed,
    Trials,
    Examples,
    Block,
    LettersOfNoun,
    Variants,
    Faults,
    RandomFaults,
    Neighbours,
    Depth,
    /// The further uses of nodes that feed several concepts.
    References,
    /// The values of the node with this name.
    Values(String),
    Bins,
    RowsTimesNodes,
    SweptFaults,
    ExamplesToProbe,
    Measurements,
}

impl Quantity {
    pub(super) fn check(self, number: u64, range: RangeInclusive<u64>) -> Result<(), Error> {
        check_range(number, range).map_err(|broken| Error::OutOfRange(self, broken))
    }
}

/// What is wrong with the true hierarchy. A lone string is a node's name.
#[derive(Clone, Debug, PartialEq)]
pub enum TargetError {
    TooManyNodes,
    UnnamedNode,
    NamedTwice(String),
    /// A reference names a node that is written out nowhere in the target.
    DanglingReference(String),
    ChildTwice {
        node: String,
        child: String,
    },
    /// Each of these nodes has the next as a child, and the last has the first.
    Cycle(Vec<String>),
    RootWithoutInputs(String),
    DecoyWithChildren(String),
    UnnamedValue(String),
    RepeatedValue {
        node: String,
        value: String,
    },
    TableOfInput(String),
    TableSize {
        node: String,
        entries: usize,
        cells: usize,
    },
    ForeignValueInTable(String),
}

/// What is wrong with a variant: its name, its method, its drawing or one of its faults.
#[derive(Clone, Debug, PartialEq)]
pub enum VariantError {
    Unnamed,
    NamedTwice(String),
    NoiseIsNoShare,
    ProbedIsNoShare,
    /// Its soft tables would have more than the `most` entries.
    SoftTablesTooLarge {
        widest: String,
        most: u64,
    },
    /// It gives a `k` or a distance to a learner that has no neighbours.
    NoNeighbours,
    /// It is more than one of flat, the guess and a drawing.
    SeveralShapes,
    AlteredGuess,
    DrawingWithoutRoot {
        root: String,
    },
    DrawnTwice(String),
    FeedsAlready {
        node: String,
        to: String,
    },
    NoSuchWire {
        node: String,
        from: String,
    },
    FaultAtRoot(String),
    AblatedInput(String),
    UnderItself {
        node: String,
        to: String,
    },
    UnderInput {
        node: String,
        to: String,
    },
    /// The data has no column for this node.
    Unobserved(String),
    /// The learner doesn't have this node.
    NotKept(String, Standing),
    NoPlaceForRandomFault(FaultKind),
}

/// Why an outline, or a list of level sizes, can't be read.
#[derive(Clone, Debug, PartialEq)]
pub enum OutlineError {
    Empty,
    SecondRoot(String),
    /// This node has been written out already, on this line.
    Repeated {
        node: String,
        line: usize,
    },
    /// Something is indented under a further use of this node.
    UnderReference(String),
    /// This node's indent is that of no line above it.
    Misaligned(String),
    MissingSeparator {
        separator: char,
        after: String,
    },
    OpenQuote,
    NoSizes,
    NotASize(String),
    LevelTooSmall {
        size: usize,
        above: usize,
    },
}

/// Why the lab can't run on a file's rows.
#[derive(Clone, Debug, PartialEq)]
pub enum DataError {
    /// The scenario describes this file's rows, and hasn't been given them.
    RowsMissing {
        file: String,
    },
    RowsDamaged {
        file: String,
    },
    TooFewRows {
        file: String,
        rows: u32,
    },
    NoClassChosen,
    NoInputChosen,
    EmptyClass {
        column: String,
    },
    RootWithoutColumn(String),
    InputWithoutColumn {
        input: String,
        heading: Heading,
    },
    TwoColumns {
        node: String,
    },
    /// A column has a value that its node has lost.
    ValueMissing {
        node: String,
        value: String,
    },
    /// The cell at this place, which holds this text, can't be read.
    Cell {
        place: Place,
        text: String,
        error: CellError,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum CellError {
    NotANumber,
    NotAValue {
        node: String,
        values: Vec<String>,
    },
    /// It would be one value more than a node can have.
    TooManyValues,
}

/// Why an edit can't be made. A lone string is a node's name.
#[derive(Clone, Debug, PartialEq)]
pub enum EditError {
    UnderItself { node: String, to: String },
    NameTaken(String),
    RootMustStay(String),
    NoSuchCell(String),
    TableTooLarge(String),
    OnlyVariant,
}

/// Why a node or a fault in a scenario file can't be read.
#[derive(Clone, Debug, PartialEq)]
pub enum FormatError {
    /// A fault's keys are not those of any one kind.
    FaultKeys,
    NoName,
    RulesWithoutTable {
        node: String,
    },
    NoValues {
        node: String,
    },
    /// A reference to this node has other keys beside `same`.
    CrowdedReference {
        node: String,
    },
    Values {
        node: String,
    },
    /// A table holds this JSON, which is no value of its node.
    TableEntry {
        node: String,
        entry: String,
    },
}

impl From<TargetError> for Error {
    fn from(error: TargetError) -> Self {
        Self::Target(error)
    }
}

impl From<VariantError> for Error {
    fn from(error: VariantError) -> Self {
        Self::Variant(error)
    }
}

impl From<OutlineError> for Error {
    fn from(error: OutlineError) -> Self {
        Self::Outline(error)
    }
}

impl From<rules::Error> for Error {
    fn from(error: rules::Error) -> Self {
        Self::Rules(error)
    }
}

impl From<dexi::Error> for Error {
    fn from(error: dexi::Error) -> Self {
        Self::Dexi(error)
    }
}

impl From<sheet::Error> for Error {
    fn from(error: sheet::Error) -> Self {
        Self::Sheet(error)
    }
}

impl From<DataError> for Error {
    fn from(error: DataError) -> Self {
        Self::Data(error)
    }
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Self {
        Self::Edit(error)
    }
}

impl From<PlanError> for Error {
    fn from(error: PlanError) -> Self {
        Self::Plan(error)
    }
}
