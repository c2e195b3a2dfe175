//! What an edit did besides what was asked of it.

use std::fmt::{Display, Formatter, Result};

use super::and_list;
use crate::networks::{Fault, Remark};
use crate::words::numbers::counted;

/// A list names this many things, and counts the rest.
const LISTED: usize = 8;

/// All of an edit's remarks as one paragraph, with the losses first.
pub fn edit_remarks(remarks: &[Remark]) -> Option<String> {
    let (losses, others): (Vec<&Remark>, Vec<&Remark>) =
        remarks.iter().partition(|remark| remark.is_loss());
    let told = losses.iter().chain(&others).take(LISTED);
    let mut sentences: Vec<String> = told.map(ToString::to_string).collect();
    if remarks.len() > LISTED {
        let rest = counted(
            (remarks.len() - LISTED) as u64,
            "more change",
            "more changes",
        );
        sentences.push(format!("The edit made {rest} like these."));
    }
    if !losses.is_empty() {
        sentences.push("Undo brings everything back.".into());
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

impl Display for Remark {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let entries = |count: &usize| counted(*count as u64, "entry", "entries");
        match self {
            Self::NameOutdated(name) => write!(
                f,
                "“{name}” has changed, so it is now named after its faults. A name that you type will stay."
            ),
            Self::TablesLost { nodes } => {
                let tables = if nodes.len() == 1 { "table" } else { "tables" };
                write!(
                    f,
                    "This discards the written {tables} of {}.",
                    listed(nodes)
                )
            }
            Self::ChildLost {
                node,
                child,
                kept,
                entries: lost,
            } => write!(
                f,
                "Without “{child}”, the table of “{node}” loses {}, and keeps those in which \
                 “{child}” was “{kept}”.",
                entries(lost)
            ),
            Self::EntriesLost {
                node,
                child,
                values,
                entries: lost,
            } => write!(
                f,
                "The table of “{node}” loses {}, since “{child}” no longer has {}.",
                entries(lost),
                listed(values)
            ),
            Self::EntriesAdded {
                node,
                child,
                values,
            } => write!(
                f,
                "Now that “{child}” has {}, the table of “{node}” has new entries, which copy \
                 those of the nearest value.",
                listed(values)
            ),
            Self::EntriesReplaced {
                node,
                old,
                new,
                entries: changed,
            } => write!(
                f,
                "“{node}” no longer has the value “{old}”, so “{new}” replaces it in {} of its \
                 table.",
                entries(changed)
            ),
            Self::ValueRenamed { node, old, new } => {
                write!(
                    f,
                    "“{new}” is taken to be the new name for the value “{old}” of “{node}”."
                )
            }
            Self::NodeRenamed { old, new } => {
                write!(f, "“{new}” is taken to be the new name of “{old}”.")
            }
            Self::FaultsDropped { variant, faults } => {
                write!(
                    f,
                    "The variant “{variant}” loses {}, which can no longer be made.",
                    the_faults(faults)
                )
            }
            Self::FaultsDrawn { variant, faults } => {
                write!(
                    f,
                    "The variant “{variant}” is kept as a drawing, and no longer lists {}.",
                    the_faults(faults)
                )
            }
            Self::LeftDrawing { variant, nodes } => {
                write!(f, "The drawing “{variant}” loses {}.", listed(nodes))
            }
            Self::BecameInputs { variant, nodes } => write!(
                f,
                "An input has no children, so in the drawing “{variant}” those of {} move up a \
                 level.",
                listed(nodes)
            ),
            Self::LearnerChosen(learner) => super::data::learner_chosen(f, *learner),
            Self::TablesTooLarge => f.write_str(
                "The tables are now too large to fill, so the nodes have neural networks.",
            ),
            Self::TrueAgain => write!(
                f,
                "With that, the variant is wired as the true hierarchy is, so its faults are gone."
            ),
            Self::VariantDeleted {
                variant,
                drawn,
                faults,
            } => {
                let contents = match (drawn, faults.is_empty()) {
                    (true, true) => "its drawing".to_owned(),
                    (true, false) => format!("its drawing and {}", the_faults(faults)),
                    (false, _) => the_faults(faults),
                };
                write!(f, "The variant “{variant}” is deleted, with {contents}.")
            }
        }
    }
}

fn the_faults(faults: &[Fault]) -> String {
    let noun = if faults.len() == 1 { "fault" } else { "faults" };
    format!("the {noun} {}", listed(faults))
}

/// Things in quotation marks, as in “a”, “b” and “c”.
pub(super) fn listed(things: &[impl Display]) -> String {
    let named = things.iter().take(LISTED);
    let mut parts: Vec<String> = named.map(|thing| format!("“{thing}”")).collect();
    if things.len() > LISTED {
        parts.push(counted((things.len() - LISTED) as u64, "other", "others"));
    }
    and_list(parts)
}
