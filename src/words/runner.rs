//! Why a job failed, what its lines are called, and what a reader must be told about its numbers.

use std::fmt::{Display, Formatter, Result};

use super::numbers::grouped;
use super::occam::count;
use super::occam::experiment::variant_with_key;
use crate::curves::{Plan, Role, Series, TrialError};
use crate::networks::{Floor, Scored, Share, Varied};
use crate::occam::{Faults, OWN_CASES};
use crate::runner::{Error, FaultSettings, Job, Notes};
use crate::scenario::Lab;

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Networks(error) => error.fmt(f),
            Self::Occam(error) => error.fmt(f),
            Self::Trial(error) => error.fmt(f),
            Self::NoJob => f.write_str("The worker was given no experiment that it could read."),
            Self::FromWorker(sentence) => f.write_str(sentence),
            Self::KeepsDying => f.write_str(
                "The run keeps stopping, perhaps for lack of memory. Try fewer examples or \
                 variants.",
            ),
            Self::RowsForHost(range) => write!(
                f,
                "The number of rows to send to the host page (variants × points) {range}."
            ),
        }
    }
}

impl Display for TrialError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.0.fmt(f)
    }
}

impl Plan {
    /// What a chart and its exports call a series. The guess that a scenario doesn't list is
    /// "guessing", unless a variant has that name.
    pub fn label(&self, series: usize) -> &str {
        const GUESSING: &str = "guessing";
        let series = &self.series[series];
        let is_taken = || self.series.iter().any(|other| other.name == GUESSING);
        if series.implied && series.role == Role::Guess && !is_taken() {
            GUESSING
        } else {
            &series.name
        }
    }
}

impl Job {
    /// What the page calls a series. Files and exported tables keep such keys as "flat".
    pub fn plain_label(&self, series: usize) -> &str {
        let all = &self.plan().series;
        let Series { name, role, .. } = &all[series];
        if self.notes.are_names_keys {
            return variant_with_key(name);
        }
        let plain = reference_with_key(name);
        let is_taken = all.iter().any(|other| other.name == plain);
        if is_taken || *role == Role::Subject {
            name
        } else {
            plain
        }
    }

    /// Where its examples come from, as a chart says it. Exported rows keep the plan's bare word.
    pub fn source_in_words(&self) -> String {
        match self.plan().source.as_str() {
            OWN_CASES => format!("this scenario’s own {}", count(self.notes.cases, "case")),
            source => source.to_owned(),
        }
    }
}

/// What the page calls the curve that has this name in a lab's file.
pub(super) fn plain_name<'a>(name: &'a str, lab: &Lab) -> &'a str {
    match lab {
        Lab::Networks(_) => reference_with_key(name),
        Lab::Occam(_) => variant_with_key(name),
    }
}

/// The everyday name of a reference that files know as "flat" or "guess".
pub(super) fn reference_with_key(name: &str) -> &str {
    match name {
        "flat" => "no hierarchy",
        "guess" => "guessing",
        _ => name,
    }
}

impl Floor {
    pub fn label(&self, plan: &Plan) -> String {
        format!("floor of {}", plan.label(self.series))
    }
}

impl Notes {
    /// The warning that goes with one series' interval, if its random fault is drawn once.
    pub fn random_fault_of(&self, series: usize) -> Option<&'static str> {
        self.rests_on_one_draw(series).then_some(
            "The variant’s random fault is the same in every trial, so the interval holds for \
             that fault only.",
        )
    }

    /// The same warning for a whole chart or table, with the variants' names.
    pub fn random_faults(&self) -> Option<String> {
        let names: Vec<String> = self.drawn_once.iter().map(|name| quoted(name)).collect();
        let variants = match &names[..] {
            [] => return None,
            [name] => {
                return Some(format!(
                    "The random fault of {name} is the same in every trial, so intervals hold \
                     for that fault only."
                ));
            }
            [first, second] => format!("{first} and {second}"),
            [first, others @ ..] => format!("{first} and {} other variants", others.len()),
        };
        Some(format!(
            "The random faults of {variants} are the same in every trial, so intervals hold for \
             those faults only."
        ))
    }

    /// All that there is to say about one series.
    pub fn on_series(&self, series: usize) -> String {
        let settings = self.fault_settings.as_ref().map(ToString::to_string);
        let notes = [settings.as_deref(), self.random_fault_of(series)];
        notes.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// A name in quotes. A long one is cut short, so that the sentence around it fits on a chart.
fn quoted(name: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    match name.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("“{}…”", &name[..end]),
        None => format!("“{name}”"),
    }
}

impl Display for FaultSettings {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Planted { faults, noise } => planted(f, *faults, *noise),
            Self::Swept {
                variant,
                varied: Varied::Faults { .. },
                scored,
            } => write!(
                f,
                "Each trial adds its own random faults to “{variant}”, and is scored on {scored}."
            ),
            Self::Swept {
                variant,
                varied: Varied::Share(share),
                scored,
            } => write!(
                f,
                "Each trial trains “{variant}” with each share of {share}, and is scored on {scored}."
            ),
        }
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Noise => f.write_str("wrong probes"),
            Self::Probed => f.write_str("examples probed"),
        }
    }
}

impl Display for Scored {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::AllExamples => f.write_str("all the examples"),
            Self::LastBlock => f.write_str("the last block"),
        }
    }
}

fn planted(f: &mut Formatter, faults: Faults, noise: f64) -> Result {
    let kinds = [borrowing(faults), random_conditions(faults)];
    let kinds: Vec<String> = kinds.into_iter().flatten().collect();
    if kinds.is_empty() {
        f.write_str("No faults are planted besides any that the rules have as written.")?;
    } else {
        write!(f, "Faults, drawn anew in each trial: {}.", kinds.join("; "))?;
    }
    if noise > 0.0 {
        let percent = (noise * 1e8).round() / 1e6;
        write!(
            f,
            " Each training case has a {percent}% chance of a wrong outcome."
        )?;
    }
    Ok(())
}

fn borrowing(faults: Faults) -> Option<String> {
    let conditions = match faults.borrowed {
        _ if faults.borrow_all => "all the conditions that it can".to_owned(),
        0 => return None,
        1 => "1 condition".to_owned(),
        count => format!("{} conditions", grouped(count.into())),
    };
    let contradictions = if faults.contradictions {
        ", even ones that contradict it"
    } else {
        ""
    };
    Some(format!(
        "each rule borrows {conditions} from the others of its class{contradictions}"
    ))
}

fn random_conditions(faults: Faults) -> Option<String> {
    let rules = match faults.random {
        0 => return None,
        1 => "1 rule gets".to_owned(),
        count => format!("{} rules get", grouped(count.into())),
    };
    Some(format!("{rules} a random condition"))
}

impl std::error::Error for Error {}
