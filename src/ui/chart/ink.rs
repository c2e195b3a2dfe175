//! The colour and dash of each line. Rust is for the first fault, and green only for a mend.

use yew::Classes;

use crate::curves::Role;
use crate::runner::Job;

/// These are classes in `chart.css`. The numbers of colours and of dashes have no common factor, so
/// thirty faults get thirty different lines.
const FAULT_COLOURS: [&str; 5] = ["ink-0", "ink-1", "ink-2", "ink-3", "ink-4"];
const FAULT_DASHES: [&str; 6] = ["dash-0", "dash-1", "dash-2", "dash-3", "dash-4", "dash-5"];
const CORRECT: &str = "ink-correct";
const MEND_COLOURS: [&str; 2] = ["ink-mend-0", "ink-mend-1"];
const MEND_DASHES: [&str; 5] = ["dash-mend", "dash-2", "dash-3", "dash-4", "dash-5"];

/// As classes, it sets the CSS variables `--ink` and `--dash`.
#[derive(Clone, Copy, PartialEq)]
pub struct Ink {
    colour: &'static str,
    dash: &'static str,
}

impl Ink {
    /// The ink of one of a job's series.
    pub fn of(job: &Job, at: usize) -> Self {
        let series = &job.plan().series;
        let (colour, dash) = match series[at].role {
            Role::Correct => (CORRECT, "dash-none"),
            Role::Flat => ("ink-quiet", "dash-flat"),
            Role::Guess => ("ink-quiet", "dash-guess"),
            Role::Subject => {
                let mends = job.notes.mends(at);
                let is_alike = |&other: &usize| {
                    series[other].role == Role::Subject && job.notes.mends(other) == mends
                };
                return Self::of_subject(mends, (0..at).filter(is_alike).count());
            }
        };
        Self { colour, dash }
    }

    /// `earlier` is how many learners of the same kind come before this one.
    fn of_subject(mends: bool, earlier: usize) -> Self {
        let pick = |classes: &[&'static str]| classes[earlier % classes.len()];
        if mends {
            Self {
                colour: pick(&MEND_COLOURS),
                dash: pick(&MEND_DASHES),
            }
        } else {
            Self {
                colour: pick(&FAULT_COLOURS),
                dash: pick(&FAULT_DASHES),
            }
        }
    }

    /// Whether it is that of the learner whose knowledge is right.
    pub fn is_correct(self) -> bool {
        self.colour == CORRECT
    }

    /// The ink for the floor of the line that has this one.
    pub fn of_its_floor(self) -> Self {
        Self {
            dash: "dash-floor",
            ..self
        }
    }
}

impl From<Ink> for Classes {
    fn from(ink: Ink) -> Self {
        yew::classes!(ink.colour, ink.dash)
    }
}
