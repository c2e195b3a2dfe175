//! Why a document, an edit, an outline, a file or a question is refused.

use std::fmt::{Display, Formatter, Result};

use crate::networks::{
    CellError, DataError, EditError, Error, FormatError, MAX_MEGABYTES, MAX_NODES, MAX_VALUES,
    MAX_WRITTEN_CELLS, OutlineError, Quantity, Standing, TargetError, VariantError,
};
use crate::words::numbers::{counted, grouped};

/// The combinations of a node's inputs are counted only if there are fewer than this.
const COUNTED_CELLS: usize = 1 << 30;

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::OutOfRange(quantity, range) => write!(f, "{quantity} {range}."),
            Self::UnknownNode(name) => write!(f, "There is no node called “{name}”."),
            Self::Target(error) => error.fmt(f),
            Self::Variant(error) => error.fmt(f),
            Self::InVariant(name, error) => write!(f, "In the variant “{name}”: {error}"),
            Self::Outline(error) => error.fmt(f),
            Self::OnLine(line, error) => write!(f, "Line {line}: {error}"),
            Self::Rules(error) => error.fmt(f),
            Self::Dexi(error) => error.fmt(f),
            Self::Sheet(error) => error.fmt(f),
            Self::Data(error) => error.fmt(f),
            Self::Edit(error) => error.fmt(f),
            Self::Plan(error) => error.fmt(f),
            Self::TooMuchMemory { megabytes } => write!(
                f,
                "The learners could need {megabytes:.0} MB for the examples they store, and the \
                 limit is {MAX_MEGABYTES} MB. Use fewer examples, inputs or variants."
            ),
            Self::SampleTooLarge { most } => {
                let most = grouped(*most as u64);
                write!(f, "With so many nodes, the limit is {most} examples.")
            }
            Self::StudyOfTheGuess => f.write_str("The guess has no hierarchy to study."),
            Self::WorkedExampleOfTheGuess => f.write_str("The guess has no network to watch."),
        }
    }
}

/// Written to start a sentence.
impl Display for Quantity {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Seed => f.write_str("The seed"),
            Self::Trials => f.write_str("The number of trials"),
            Self::Examples => f.write_str("The number of examples"),
            Self::Block => f.write_str("The block size"),
            Self::LettersOfNoun => f.write_str("The number of letters in the word for an example"),
            Self::Variants => f.write_str("The number of variants"),
            Self::Faults => f.write_str("The number of faults in a variant"),
            Self::RandomFaults => f.write_str("The number of random faults in a variant"),
            Self::Neighbours => f.write_str("The number of neighbours, k,"),
            Self::Depth => f.write_str("The depth of the hierarchy"),
            Self::References => f.write_str("The number of further uses of shared nodes"),
            Self::Values(node) => write!(f, "The number of values of “{node}”"),
            Self::Bins => f.write_str("The number of bins"),
            Self::RowsTimesNodes => f.write_str("The number of rows times the number of nodes"),
            Self::SweptFaults => f.write_str("The number of random faults"),
            Self::ExamplesToProbe => f.write_str("The number of examples to probe"),
            Self::Measurements => f.write_str("The number of results (nodes × trials)"),
        }
    }
}

impl Display for TargetError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::TooManyNodes => {
                let limit = grouped(MAX_NODES as u64);
                write!(f, "The hierarchy has more nodes than the limit of {limit}.")
            }
            Self::UnnamedNode => f.write_str("A node has no name."),
            Self::NamedTwice(name) => write!(
                f,
                "Two nodes are called “{name}”. Each needs its own name. If they are one node that \
                 feeds two concepts, write it out once, and put {{\"same\": \"{name}\"}} in the \
                 other place."
            ),
            Self::DanglingReference(name) => write!(
                f,
                "“{name}” is used as a shared node, but the hierarchy has no input or concept of \
                 that name."
            ),
            Self::ChildTwice { node, child } => {
                write!(f, "“{child}” is among the children of “{node}” twice.")
            }
            Self::Cycle(nodes) => cycle(f, nodes),
            Self::RootWithoutInputs(root) => {
                write!(f, "The root “{root}” needs at least one input.")
            }
            Self::DecoyWithChildren(decoy) => write!(
                f,
                "The decoy “{decoy}” is an input, so it can't have children."
            ),
            Self::UnnamedValue(node) => write!(f, "A value of “{node}” has no name."),
            Self::RepeatedValue { node, value } => {
                write!(f, "“{node}” has the value “{value}” twice.")
            }
            Self::TableOfInput(node) => {
                write!(f, "“{node}” has a table, but no children to look up in it.")
            }
            Self::TableSize {
                node,
                entries,
                cells,
            } => table_size(f, node, *entries, *cells),
            Self::ForeignValueInTable(node) => write!(
                f,
                "The table of “{node}” holds a value that the node doesn't have."
            ),
        }
    }
}

fn cycle(f: &mut Formatter, nodes: &[String]) -> Result {
    let first = &nodes[0];
    write!(f, "The hierarchy has a cycle: “{first}” depends on ")?;
    for node in &nodes[1..] {
        write!(f, "“{node}”, which depends on ")?;
    }
    write!(f, "“{first}”. No concept can depend on itself.")
}

fn table_size(f: &mut Formatter, node: &str, entries: usize, cells: usize) -> Result {
    let entries = counted(entries as u64, "entry", "entries");
    let cells = if cells < COUNTED_CELLS {
        counted(cells as u64, "combination", "combinations")
    } else {
        "far more combinations".into()
    };
    write!(
        f,
        "The table of “{node}” has {entries}, but its children's values have {cells}."
    )
}

impl Display for VariantError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Unnamed => f.write_str("A variant has no name."),
            Self::NamedTwice(name) => write!(
                f,
                "Two variants are called “{name}”. Each needs its own name."
            ),
            Self::NoiseIsNoShare => {
                f.write_str("The noise is a share of the probes, from 0 to 1 (100%).")
            }
            Self::ProbedIsNoShare => {
                f.write_str("`probed` is a share of the examples, from 0 to 1 (100%).")
            }
            Self::SoftTablesTooLarge { widest, most } => write!(
                f,
                "Soft tables can have at most {} entries in all, one for each value in each cell, \
                 and “{widest}” has too many cells for that. Neural networks have no such limit.",
                grouped(*most)
            ),
            Self::NoNeighbours => {
                f.write_str("Only the `nearest` learner has a `k` and a `distance`.")
            }
            Self::SeveralShapes => f.write_str("Give only one of `flat`, `guess` and `hierarchy`."),
            Self::AlteredGuess => {
                f.write_str("The guess has no hierarchy to put faults in, and no method.")
            }
            Self::DrawingWithoutRoot { root } => {
                write!(f, "The hierarchy must start at the root, “{root}”.")
            }
            Self::DrawnTwice(node) => write!(f, "“{node}” is in the hierarchy twice."),
            Self::FeedsAlready { node, to } => write!(f, "“{node}” feeds “{to}” already."),
            Self::NoSuchWire { node, from } => {
                write!(f, "“{node}” doesn't hang directly under “{from}”.")
            }
            Self::FaultAtRoot(root) => write!(
                f,
                "“{root}” is the root, so it can't be ablated, pruned or moved."
            ),
            Self::AblatedInput(input) => write!(
                f,
                "“{input}” is an input, so it can be pruned but not ablated."
            ),
            Self::UnderItself { node, to } => under_itself(f, node, to),
            Self::UnderInput { node, to } => {
                write!(f, "“{to}” is an input, so “{node}” can't hang under it.")
            }
            Self::Unobserved(node) => write!(
                f,
                "“{node}” has no column in the data, so this learner can’t use it."
            ),
            Self::NotKept(node, Standing::Ablated) => {
                write!(f, "“{node}” has been ablated already.")
            }
            Self::NotKept(node, Standing::Pruned) => write!(f, "“{node}” has been pruned already."),
            Self::NotKept(node, _) => write!(f, "“{node}” is not in this hierarchy."),
            Self::NoPlaceForRandomFault(kind) => write!(f, "There is no node to {kind} at random."),
        }
    }
}

fn under_itself(f: &mut Formatter, node: &str, to: &str) -> Result {
    write!(
        f,
        "“{node}” can't move under “{to}”, which is in its own subtree."
    )
}

impl Display for OutlineError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Empty => f.write_str("The outline is empty."),
            Self::SecondRoot(node) => write!(
                f,
                "“{node}” would be a second root. Indent it under the first line."
            ),
            Self::Repeated { node, line } => write!(
                f,
                "“{node}” is on line {line} too. If it is one node that feeds both concepts, write \
                 “{node}: same” here. Otherwise give it a name of its own."
            ),
            Self::UnderReference(node) => write!(
                f,
                "Nothing can be indented under “{node}: same”. Put what feeds “{node}” under the \
                 line that gives its values."
            ),
            Self::Misaligned(node) => write!(f, "“{node}” lines up with no line above it."),
            Self::MissingSeparator { separator, after } => {
                write!(f, "Expected “{separator}” after “{after}”.")
            }
            Self::OpenQuote => f.write_str("A quotation mark is not closed."),
            Self::NoSizes => f.write_str("Give the size of each level, as in 16-8-4-2-1."),
            Self::NotASize(word) => write!(
                f,
                "“{word}” is not the size of a level. Write sizes as in 16-8-4-2-1."
            ),
            Self::LevelTooSmall { size, above } => write!(
                f,
                "A level of {} is too small to feed one of {above}.",
                counted(*size as u64, "node", "nodes")
            ),
        }
    }
}

impl Display for DataError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::RowsMissing { file } => write!(
                f,
                "This scenario runs on the file {file}, and doesn't carry its rows. Give it \
                 that file."
            ),
            Self::RowsDamaged { file } => write!(
                f,
                "The rows of {file} have been changed or cut short. Import the file again."
            ),
            Self::TooFewRows { file, rows } => write!(
                f,
                "A trial takes each row once, so the number of examples is past the limit of {} \
                 that {file} has.",
                grouped((*rows).into())
            ),
            Self::NoClassChosen => f.write_str("Choose a column as the class."),
            Self::NoInputChosen => f.write_str("Choose at least one column as an input."),
            Self::EmptyClass { column } => {
                write!(f, "The class, “{column}”, is empty in every row.")
            }
            Self::RootWithoutColumn(root) => write!(
                f,
                "The root, “{root}”, needs a column: it is the class to learn."
            ),
            Self::InputWithoutColumn { input, heading } => {
                write!(f, "There is no column for the input “{input}”. {heading}")
            }
            Self::TwoColumns { node } => write!(f, "“{node}” has two columns. Choose one."),
            Self::ValueMissing { node, value } => write!(
                f,
                "“{node}” needs the value “{value}”, which its column has."
            ),
            Self::Cell { place, text, error } => {
                write!(f, "{place}: ")?;
                cell(f, text, error)
            }
        }
    }
}

fn cell(f: &mut Formatter, text: &str, error: &CellError) -> Result {
    match error {
        CellError::NotANumber => write!(f, "“{text}” is not a number. Mend the cell, or empty it."),
        CellError::NotAValue { node, values } => {
            let values = values.join(", ");
            write!(f, "“{text}” is not a value of “{node}”: {values}.")
        }
        CellError::TooManyValues => write!(
            f,
            "with “{text}”, the column is past the limit of {MAX_VALUES} different values."
        ),
    }
}

impl Display for EditError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::UnderItself { node, to } => under_itself(f, node, to),
            Self::NameTaken(name) => write!(
                f,
                "Another node is called “{name}”. Each needs its own name."
            ),
            Self::RootMustStay(root) => write!(f, "“{root}” is the root, so it has to stay."),
            Self::NoSuchCell(node) => write!(f, "“{node}” has no such cell."),
            Self::TableTooLarge(node) => write!(
                f,
                "A written table for “{node}” would pass the limit of {} cells. Only a random one \
                 can be that big.",
                grouped(MAX_WRITTEN_CELLS as u64)
            ),
            Self::OnlyVariant => f.write_str("This is the only variant, so it has to stay."),
        }
    }
}

/// Written to follow the place in the file.
impl Display for FormatError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::FaultKeys => f.write_str(
                "a fault has either `ablate`, or `prune`, or both `move` and `to`, or both `share` \
                 and `to`, or `random`; `prune` and `move` may also have `from`",
            ),
            Self::RulesWithoutTable { node } => write!(
                f,
                "“{node}” has `rules` but no `table`. The page writes a table from rules, and it is \
                 the table that counts"
            ),
            Self::NoName => f.write_str("a node needs a `name`"),
            Self::NoValues { node } => write!(f, "“{node}” needs `values`"),
            Self::CrowdedReference { node } => write!(
                f,
                "`same` stands alone, since all else about “{node}” is given where it is written out"
            ),
            Self::Values { node } => write!(
                f,
                "the values of “{node}” must be a whole number, or a list of names in quotes"
            ),
            Self::TableEntry { node, entry } => write!(
                f,
                "the table of “{node}” holds {entry}, which is not one of its values"
            ),
        }
    }
}
