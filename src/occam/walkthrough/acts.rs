//! How the events of a case are grouped into the acts in which it is told.

use crate::occam::document::Act;
use crate::occam::report::{Event, Prediction, Stop};

/// The act that tells each of a case's events. Acts never go backwards, so whatever the learner
/// does to check a mend, such as predicting the case again, belongs to Remember.
pub fn act_of_each(events: &[Event]) -> Vec<Act> {
    // A mend that is rolled back leaves nothing to remember.
    let is_stopped = matches!(events.last(), Some(Event::Stopped(_)));
    let latest = if is_stopped { Act::Mend } else { Act::Remember };
    let mut current = Act::Story;
    let mut acts = Vec::new();
    for event in events {
        current = act_of(event, current).clamp(current, latest);
        acts.push(current);
    }
    acts
}

fn act_of(event: &Event, current: Act) -> Act {
    match event {
        Event::Predicted { .. } | Event::Explained(_) if current >= Act::Mend => Act::Remember,
        Event::Predicted { .. } => Act::Story,
        Event::Explained(_) | Event::Unexplained(_) | Event::Misproved(_) => Act::Explain,
        Event::Retrieved(_)
        | Event::Differences { .. }
        | Event::Blamed(_)
        | Event::Contrasted(_)
        | Event::Candidates { .. } => Act::Blame,
        Event::NewExample(_) | Event::Revised(_) | Event::RuleMade(_) | Event::RuleHolds(_) => {
            Act::Mend
        }
        Event::Generalized(_) | Event::Rebuilt(_) => Act::Remember,
        Event::Stopped(_) => current,
    }
}

/// How OCCAM has fared with a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fared {
    /// It predicted the case, explained it, or made a rule of it.
    Well,
    Badly,
    /// The case changed a rule.
    Mended,
}

impl Fared {
    /// What some of a case's events, from its first on, have shown. `None` if they leave it open.
    pub fn after(events: &[Event]) -> Option<Self> {
        let mut fared = None;
        for event in events {
            match Self::shown_by(event) {
                Some(Self::Well) if fared == Some(Self::Mended) => {}
                Some(news) => fared = Some(news),
                None => {}
            }
        }
        fared
    }

    fn shown_by(event: &Event) -> Option<Self> {
        match event {
            Event::Predicted { prediction, .. } => match prediction {
                Prediction::Right | Prediction::Default => Some(Self::Well),
                Prediction::Wrong | Prediction::Conflicting => Some(Self::Badly),
                Prediction::Nothing | Prediction::OutcomeOnly => None,
            },
            Event::Explained(_) | Event::RuleMade(_) | Event::RuleHolds(_) => Some(Self::Well),
            Event::Revised(_) => Some(Self::Mended),
            Event::Stopped(Stop::HeldBack | Stop::NoOutcome) => None,
            Event::Unexplained(_) | Event::Misproved(_) | Event::Stopped(_) => Some(Self::Badly),
            _ => None,
        }
    }
}
