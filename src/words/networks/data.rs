//! How a file's rows were read, and what was made of its columns.

use std::fmt::{Display, Formatter, Result};

use super::and_list;
use crate::networks::{ColumnRemark, DataRemark, DerivedColumn, LearnerKind, Unused};
use crate::words::numbers::{counted, grouped};

impl Display for DataRemark {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Sheet(note) => note.fmt(f),
            Self::OtherRows { given, original } => write!(
                f,
                "The rows of {given} are not those of the {original} that this scenario was \
                 made with."
            ),
            Self::UnmatchedColumn(column) => {
                write!(f, "The column “{column}” matches no node, and is not used.")
            }
            Self::InputWithoutColumn(input) => write!(
                f,
                "“{input}” has no column, so it can't be seen, and is pruned."
            ),
            Self::ConceptWithoutColumn(concept) => write!(
                f,
                "“{concept}” has no column, so it can't be probed, and is ablated. Soft tables and \
                 neural networks can learn it from the class."
            ),
            Self::HiddenConcept(concept) => write!(
                f,
                "“{concept}” has no column, so it is never probed, and is learnt from the class."
            ),
            Self::LearnerChosen(learner) => learner_chosen(f, *learner),
            Self::Shortened { examples } => write!(
                f,
                "A trial takes each row once, so it now has {}.",
                counted((*examples).into(), "example", "examples")
            ),
            Self::Lengthened { examples } => write!(
                f,
                "This file has more rows than the last, so a trial now has {}.",
                counted((*examples).into(), "example", "examples")
            ),
            Self::Column(name, remark) => about_column(f, name, remark),
        }
    }
}

pub(super) fn learner_chosen(f: &mut Formatter, learner: LearnerKind) -> Result {
    let learners = match learner {
        LearnerKind::Neural => "neural networks",
        _ => "soft tables",
    };
    write!(
        f,
        "This file lacks some concepts’ values, so the nodes now have {learners}, which \
         can learn a concept from the class alone. To see what the hierarchy adds, compare it with \
         the neural network that has none."
    )
}

fn about_column(f: &mut Formatter, name: &str, remark: &ColumnRemark) -> Result {
    match remark {
        ColumnRemark::RowsWithoutClass(rows) => {
            let rows = grouped((*rows).into());
            write!(f, "Rows with no class in “{name}” are left out: {rows}.")
        }
        ColumnRemark::EmptyCells(cells) => {
            let cells = grouped((*cells).into());
            write!(
                f,
                "Empty cells in “{name}” count as a value of their own: {cells}."
            )
        }
        ColumnRemark::Unprobed(cells) => write!(
            f,
            "“{name}” is blank in {}, where it counts as not probed.",
            counted((*cells).into(), "row", "rows")
        ),
        ColumnRemark::Stray(value) => write!(
            f,
            "Only one row has “{value}” in “{name}”. If that is a slip, mend it."
        ),
        ColumnRemark::Binned(bins) => write!(f, "“{name}” is binned: {}.", bins.join("; ")),
        ColumnRemark::NotNumbers { example, values } => write!(
            f,
            "Cells such as “{example}” aren't numbers, so “{name}” has {values} separate values \
             and no bins."
        ),
    }
}

/// Written to follow a sentence that names the column.
impl Display for Unused {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Unreadable(error) => error.fmt(f),
            Self::Empty => f.write_str("It is empty."),
            Self::NamesRows => f.write_str("It gives each row a name of its own."),
            Self::NumbersRows => f.write_str("It only numbers the rows."),
            Self::Constant => f.write_str("It is the same in every row."),
            Self::NoRoom => f.write_str("The hierarchy has no room for more nodes."),
        }
    }
}

impl Display for DerivedColumn {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let sources = self.sources.iter().map(|source| format!("“{source}”"));
        let sources = and_list(sources.collect());
        write!(f, "“{}” follows from {sources}.", self.name)?;
        if !self.fits_tree {
            f.write_str(" A column can feed only one concept, so grouping leaves this one out.")?;
        }
        Ok(())
    }
}
