//! What came of presenting a case, in a word.

use crate::occam::notation::Rule;
use crate::occam::report::{Event, Prediction, Revision, Schema, Stop};

/// The one thing about a case's events that matters most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending<'a> {
    /// What the learner knew was right about it, and nothing changed.
    AlreadyKnown,
    /// Nothing changed, although memory's predictions conflict.
    Conflict,
    Explained(&'a Schema),
    RuleMade(&'a Rule),
    Revised(&'a Revision),
    Stopped(&'a Stop),
}

impl<'a> Ending<'a> {
    /// A stop comes before all else, since it rolls back any revision. Then comes the first change.
    pub fn of(events: &'a [Event]) -> Self {
        let change = |event: &'a Event| match event {
            Event::Generalized(schema) => Some(Self::Explained(schema)),
            Event::RuleMade(rule) => Some(Self::RuleMade(rule)),
            Event::Revised(revision) => Some(Self::Revised(revision)),
            _ => None,
        };
        if let Some(Event::Stopped(stop)) = events.last() {
            return Self::Stopped(stop);
        }
        if let Some(change) = events.iter().find_map(change) {
            return change;
        }
        match events.last() {
            Some(Event::Predicted {
                prediction: Prediction::Conflicting,
                ..
            }) => Self::Conflict,
            _ => Self::AlreadyKnown,
        }
    }
}
