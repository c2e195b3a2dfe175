//! What is on show. It travels in links, but changes no result and is no step to undo.
//!
//! Each lab owns its view. This is where they meet the `view` key of a file.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Lab;
use crate::{networks, occam};

/// The view of a scenario's lab. The other lab's stays at its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub networks: networks::View,
    pub occam: occam::View,
}

/// A view as files have it, with one set of keys for both labs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WrittenView {
    variant: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
    phase: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    act: Option<occam::Act>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cases: Vec<occam::Presented>,
    /// The keys of the open panels or tabs, with spaces between them.
    #[serde(skip_serializing_if = "String::is_empty")]
    panel: String,
    #[serde(skip_serializing_if = "Not::not")]
    probes: bool,
}

impl From<networks::View> for View {
    fn from(networks: networks::View) -> Self {
        Self {
            networks,
            ..Self::default()
        }
    }
}

impl From<occam::View> for View {
    fn from(occam: occam::View) -> Self {
        Self {
            occam,
            ..Self::default()
        }
    }
}

impl WrittenView {
    pub fn new(view: &View, lab: &Lab) -> Self {
        match lab {
            Lab::Networks(_) => {
                let view = view.networks;
                Self {
                    variant: view.variant,
                    step: view.example,
                    phase: view.phase,
                    panel: view.panel.map_or("", networks::Panel::key).into(),
                    probes: view.counts_probes,
                    ..Self::default()
                }
            }
            Lab::Occam(_) => {
                let view = &view.occam;
                let tabs: Vec<&str> = view.tabs.iter().map(|tab| tab.key()).collect();
                let mut written = Self {
                    cases: view.cases.clone(),
                    step: view.step,
                    panel: tabs.join(" "),
                    ..Self::default()
                };
                match view.cue {
                    occam::Cue::Act(act) => written.act = Some(act),
                    occam::Cue::Event(place) => written.phase = place,
                }
                written
            }
        }
    }

    /// A panel that the lab doesn't have is left closed.
    pub fn read(self, lab: &Lab) -> View {
        match lab {
            Lab::Networks(_) => View::from(networks::View {
                variant: self.variant,
                example: self.step,
                phase: self.phase,
                panel: networks::Panel::with_key(&self.panel),
                counts_probes: self.probes,
            }),
            Lab::Occam(_) => {
                let by_phase = occam::Cue::Event(self.phase);
                let mut view = occam::View {
                    cases: self.cases,
                    step: self.step,
                    cue: self.act.map_or(by_phase, occam::Cue::Act),
                    tabs: Vec::new(),
                };
                view.choose_by_keys(self.panel.split(' '));
                view.into()
            }
        }
    }
}
