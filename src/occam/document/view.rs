//! What is on show in the OCCAM lab.

use serde::{Deserialize, Serialize};

use super::design::Design;
use super::edit::Edit;
use super::lab::Lab;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// The cases presented so far, in order.
    pub cases: Vec<Presented>,
    /// The place among them of the case on show, from 1. `None` shows the end of the last.
    pub step: Option<u32>,
    pub cue: Cue,
    /// The tabs that the user has chosen, at most one for each card.
    pub tabs: Vec<Tab>,
}

/// One of the parts in which a case is told. A case has only those in which something happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Story,
    Explain,
    Blame,
    Mend,
    Remember,
}

impl Act {
    pub const ALL: [Self; 5] = [
        Self::Story,
        Self::Explain,
        Self::Blame,
        Self::Mend,
        Self::Remember,
    ];
}

/// Which act of a case to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Act(Act),
    /// The act that tells the case's event at this place, from 0, which a file gives as `phase`.
    Event(u32),
}

impl Cue {
    /// The last act, whichever that is.
    pub const END: Self = Self::Act(Act::Remember);
}

impl Default for Cue {
    fn default() -> Self {
        Self::Event(0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Presented {
    /// The case's name.
    pub case: String,
    /// The rank of the candidate repair that the user chose in place of the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidate: Option<usize>,
}

impl View {
    /// The view at the end of presenting the cases with these names.
    pub fn presenting(cases: impl IntoIterator<Item = String>) -> Self {
        let present = |case| Presented {
            case,
            candidate: None,
        };
        Self {
            cases: cases.into_iter().map(present).collect(),
            ..Self::default()
        }
    }

    /// The view of a trial once it has learnt from as many cases as its experiment gives it.
    pub fn of_trial(trial: &Lab, design: &Design) -> Self {
        let last_point = design.examples.last();
        let most = last_point.map_or(usize::MAX, |&examples| examples as usize);
        let training = trial.cases.iter().filter(|case| !case.held_back);
        let mut view = Self::presenting(training.take(most).map(|case| case.name.clone()));
        view.choose(Tab::Walk);
        view.choose(Tab::Changes);
        view
    }

    /// Opens a tab in place of any other of its card.
    pub fn choose(&mut self, tab: Tab) {
        self.tabs.retain(|other| other.card() != tab.card());
        self.tabs.push(tab);
    }

    /// Opens the tabs that a file names. Of several for one card the last counts, except that the
    /// experiment comes before any other.
    pub fn choose_by_keys<'a>(&mut self, keys: impl Iterator<Item = &'a str>) {
        for tab in keys.filter_map(Tab::with_key) {
            if tab.card() == Card::Side || !self.tabs.contains(&Tab::Experiment) {
                self.choose(tab);
            }
        }
    }

    /// Takes back every presented case.
    pub fn forget_the_walk(&mut self) {
        self.cases.clear();
        self.step = None;
        self.cue = Cue::default();
    }

    /// Keeps a case presented when an edit is about to rename it.
    pub fn follow_renamed_case(&mut self, lab: &Lab, edit: &Edit) {
        let Edit::Case(index, renamed) = edit else {
            return;
        };
        let Some(old) = lab.cases.get(*index) else {
            return;
        };
        for presented in &mut self.cases {
            if presented.case == old.name {
                presented.case.clone_from(&renamed.name);
            }
        }
    }
}

/// What one of the lab's two cards can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    /// One case, told act by act.
    Walk,
    /// All the cases, each with its verdict.
    Table,
    Ask,
    Experiment,

    Rules,
    /// The parties, the kinds and what is to be predicted.
    Domain,
    Changes,
    Memory,
    Settings,
    Numbers,
}

#[derive(Clone, Copy, PartialEq)]
enum Card {
    Main,
    Side,
}

impl Tab {
    const ALL: [Self; 10] = [
        Self::Walk,
        Self::Table,
        Self::Ask,
        Self::Experiment,
        Self::Rules,
        Self::Domain,
        Self::Changes,
        Self::Memory,
        Self::Settings,
        Self::Numbers,
    ];

    /// What files and links call it. The page's label may change, but this may not.
    pub fn key(self) -> &'static str {
        match self {
            Self::Walk => "Walk-through",
            Self::Table => "Table",
            Self::Ask => "Ask",
            Self::Experiment => "Experiment",
            Self::Rules => "Rules",
            Self::Domain => "Domain",
            Self::Changes => "Changes",
            Self::Memory => "Memory",
            Self::Settings => "Settings",
            Self::Numbers => "Numbers",
        }
    }

    /// Two tabs have a second key, for a part of what they show.
    fn with_key(key: &str) -> Option<Self> {
        match key {
            "Cases" => Some(Self::Table),
            "Parties" => Some(Self::Domain),
            _ => Self::ALL.into_iter().find(|tab| tab.key() == key),
        }
    }

    fn card(self) -> Card {
        match self {
            Self::Walk | Self::Table | Self::Ask | Self::Experiment => Card::Main,
            _ => Card::Side,
        }
    }
}
