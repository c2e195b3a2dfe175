//! Reads an attribute's function, which has an entry for each combination of its children's values.

use super::attribute::{Attribute, child, children, text_of};
use super::{Problem, Vague};
use crate::networks::rules::{Combination, Setting};

/// One entry as it is written.
#[derive(Clone, Copy)]
enum Entry {
    /// The places on the scale of the lowest value and the highest.
    Range(usize, usize),
    Undefined,
    Several,
    Unreadable,
}

/// An attribute's table, the last child varying fastest. The attribute has the scale `values`, and
/// its children have `scales`.
pub fn table(
    attribute: &Attribute,
    values: &[String],
    scales: &[&[String]],
) -> Result<Vec<u8>, Problem> {
    let entries = entries(attribute).ok_or(Problem::NoFunction)?;
    let cells: f64 = scales.iter().map(|scale| scale.len() as f64).product();
    if entries.len() as f64 != cells {
        let entries = entries.len();
        return Err(Problem::FunctionSize { entries, cells });
    }
    let mut table = Vec::new();
    for (cell, entry) in entries.iter().enumerate() {
        table.push(entry.value(values).map_err(|entry| {
            Problem::Entries {
                count: entries
                    .iter()
                    .filter(|it| it.value(values).is_err())
                    .count(),
                cell: combination(attribute, scales, cell),
                entry,
            }
        })?);
    }
    Ok(table)
}

/// DEXi writes a `FUNCTION`, and its successor DEXiWin a `TABLE` of `RULE`s.
fn entries(attribute: &Attribute) -> Option<Vec<Entry>> {
    if let Some(table) = child(attribute.element, "TABLE") {
        let rules = children(table, "RULE").map(|rule| rule.text().unwrap_or_default());
        return Some(rules.map(Entry::of_rule).collect());
    }
    let function = child(attribute.element, "FUNCTION")?;
    let lows = text_of(function, "LOW");
    let highs = match text_of(function, "HIGH") {
        "" => lows,
        highs => highs,
    };
    let place = |code: char| (code as usize).checked_sub('0' as usize);
    let mut highs = highs.chars();
    let entry = |low| match (place(low), highs.next().and_then(place)) {
        (Some(low), Some(high)) => Entry::Range(low, high),
        _ => Entry::Unreadable,
    };
    (!lows.is_empty()).then(|| lows.chars().map(entry).collect())
}

impl Entry {
    /// Reads `2`, `0:2`, `*`, `undefined`, a set such as `{0;2}` or a distribution in angle brackets.
    fn of_rule(text: &str) -> Self {
        let text = text.trim().trim_start_matches('{').trim_end_matches('}');
        let (low, high) = text.split_once(':').unwrap_or((text, text));
        if let (Ok(low), Ok(high)) = (low.parse(), high.parse()) {
            Self::Range(low, high)
        } else if text.is_empty() || text == "*" || text.to_lowercase().starts_with("undef") {
            Self::Undefined
        } else if text.contains(';') {
            Self::Several
        } else {
            Self::Unreadable
        }
    }

    fn value(self, scale: &[String]) -> Result<u8, Vague> {
        match self {
            Self::Range(low, high) if low.max(high) >= scale.len() => Err(Vague::OffTheScale),
            Self::Range(low, high) if low == high => Ok(low as u8),
            // DEXi saves an entry that nobody has filled in as the whole scale.
            Self::Range(0, high) if high == scale.len() - 1 => Err(Vague::Undefined),
            Self::Range(low, high) => Err(Vague::Interval(scale[low].clone(), scale[high].clone())),
            Self::Undefined => Err(Vague::Undefined),
            Self::Several => Err(Vague::Several),
            Self::Unreadable => Err(Vague::OffTheScale),
        }
    }
}

fn combination(attribute: &Attribute, scales: &[&[String]], mut cell: usize) -> Combination {
    let mut settings = Vec::new();
    for (child, scale) in attribute.children.iter().zip(scales).rev() {
        settings.push(Setting {
            child: child.name.to_owned(),
            value: scale[cell % scale.len()].clone(),
        });
        cell /= scale.len();
    }
    settings.reverse();
    Combination(settings)
}
