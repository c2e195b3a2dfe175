//! A worked example told in phases: values rise a level at a time, and then each event of the
//! diagnosis follows.

use std::rc::Rc;

use super::WorkedExample;
use super::training::{Checks, Training};
use crate::curves::Score;
use crate::networks::Id;
use crate::networks::plain::mending::{Doubt, Mend};
use crate::networks::plain::{DiagnosisEvent, Network};

/// What has happened to a node so far in an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeState {
    /// It has no value yet.
    Waiting,
    /// It gets its value in this phase.
    Rising,
    /// It got its value in an earlier phase, and has not been probed.
    Answered,
    Right,
    Wrong,
    /// It has been given a cell to learn.
    Updated,
}

/// The three things that a learner does with an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Answering,
    Asking,
    Learning,
}

/// One phase of a worked example.
pub struct Phase {
    pub worked: Rc<WorkedExample>,
    /// In phase 0 the inputs are observed.
    pub number: u32,
    /// Each node's height above the inputs, which is the phase in which it gets its value.
    levels: Vec<u32>,
    /// For each phase of the diagnosis, the place of its event. A mend, with all that follows from
    /// it, takes only one.
    told: Vec<usize>,
    states: Vec<NodeState>,
}

impl Phase {
    /// Stands for an example's last phase, whichever that is.
    pub const END: u32 = u32::MAX;

    /// The phase with this number, or the last if there aren't so many.
    pub fn new(worked: Rc<WorkedExample>, number: u32) -> Self {
        let levels = levels(&worked.before.trainee.network);
        let mut phase = Self {
            told: events_to_tell(&worked.events, &levels),
            levels,
            worked,
            number,
            states: Vec::new(),
        };
        phase.number = number.min(phase.last());
        phase.states = phase.work_out_states();
        phase
    }

    /// The number of the example's last phase.
    pub fn last(&self) -> u32 {
        self.root_level() + self.told.len() as u32
    }

    pub fn is_last(&self) -> bool {
        self.number == self.last()
    }

    /// The number of the phase in which the class is told.
    pub fn verdict(&self) -> u32 {
        self.root_level() + 1
    }

    fn root_level(&self) -> u32 {
        self.levels[self.worked.domain.target.root()]
    }

    /// The events so far.
    pub fn events(&self) -> &[DiagnosisEvent] {
        let events = &self.worked.events;
        match self.own_event() {
            _ if self.is_last() => events,
            Some(place) => &events[..=place],
            None => &[],
        }
    }

    /// The place of the event that this phase tells of.
    fn own_event(&self) -> Option<usize> {
        let phase_of_diagnosis = self.number.checked_sub(self.verdict())?;
        Some(self.told[phase_of_diagnosis as usize])
    }

    /// An example in which something was learnt ends on that, whichever event came last.
    pub fn stage(&self) -> Stage {
        let root = self.worked.domain.target.root();
        if self.is_last() && self.states.contains(&NodeState::Updated) {
            return Stage::Learning;
        }
        match self.own_event().map(|place| &self.worked.events[place]) {
            None => Stage::Answering,
            Some(&DiagnosisEvent::Probed { node, .. }) if node == root => Stage::Answering,
            Some(DiagnosisEvent::Probed { .. }) => Stage::Asking,
            Some(_) => Stage::Learning,
        }
    }

    pub fn state(&self, id: Id) -> NodeState {
        self.states[id]
    }

    /// The concept that this phase's event concerns.
    pub fn active_node(&self) -> Option<Id> {
        match &self.worked.events[self.own_event()?] {
            DiagnosisEvent::Probed { node, .. } | DiagnosisEvent::Updated { node, .. } => {
                Some(*node)
            }
            DiagnosisEvent::Mended(mend) => Some(mend.changes[0].concept),
            _ => None,
        }
    }

    /// The mends that have been made so far in this example.
    pub fn mends(&self) -> impl Iterator<Item = &Rc<Mend>> {
        self.events().iter().filter_map(|event| match event {
            DiagnosisEvent::Mended(mend) => Some(mend),
            _ => None,
        })
    }

    /// The reason, if there is one, that a learner which mends itself has for probing everything.
    pub fn doubt(&self) -> Option<Doubt> {
        let raised = self.events().iter().find_map(|event| match event {
            DiagnosisEvent::Doubted(doubt) => Some(*doubt),
            _ => None,
        });
        raised.or(self.worked.before.trainee.diagnosis.doubt())
    }

    /// Whether a concept was wired in when the example was answered.
    pub fn has_taken_part(&self, concept: Id) -> bool {
        self.levels[concept] > 0
    }

    /// The concepts that have been given a cell to learn after answering wrongly.
    pub fn blamed(&self) -> impl Iterator<Item = Id> {
        let is_blamed = |&id: &Id| {
            self.states[id] == NodeState::Updated
                && self.worked.example.probed[id] != Some(self.worked.answers[id])
        };
        self.worked.domain.target.ids().filter(is_blamed)
    }

    /// The trial's totals so far. A mistake counts once the class has been told.
    pub fn score(&self) -> Score {
        let events = self.events();
        let mut score = self.worked.before.score;
        score.probes += events.iter().filter(|event| event.is_probe()).count() as u32;
        score.mistakes += u32::from(!events.is_empty() && !self.worked.is_right());
        score
    }

    /// The network as it is wired in this phase.
    pub fn network(&self) -> &Network {
        &self.training(self.is_last()).trainee.network
    }

    /// The network in which a node knows what it does in this phase.
    pub(super) fn network_of(&self, id: Id) -> &Network {
        &self
            .training_of(id, self.states[id] == NodeState::Updated)
            .trainee
            .network
    }

    /// The cells of a node that have been checked by this phase.
    pub(super) fn checks_of(&self, id: Id) -> &Checks {
        use NodeState::{Right, Updated, Wrong};
        let is_probed = matches!(self.states[id], Right | Wrong | Updated);
        &self.training_of(id, is_probed).checks[id]
    }

    /// The trial after this example if a node's turn `has_come`, and else before it. A node that is
    /// about to be rewired keeps its old table until it is.
    fn training_of(&self, id: Id, has_come: bool) -> &Training {
        let children = |is_after| &self.training(is_after).trainee.network[id].children;
        self.training(self.is_last() || (has_come && children(false) == children(true)))
    }

    fn training(&self, is_after: bool) -> &Training {
        if is_after {
            &self.worked.after
        } else {
            &self.worked.before
        }
    }

    fn work_out_states(&self) -> Vec<NodeState> {
        let before_the_diagnosis = |&level: &u32| match level {
            level if level < self.number => NodeState::Answered,
            level if level == self.number => NodeState::Rising,
            _ => NodeState::Waiting,
        };
        let mut states: Vec<NodeState> = self.levels.iter().map(before_the_diagnosis).collect();
        let so_far = (self.number + 1).saturating_sub(self.verdict()) as usize;
        for &place in &self.told[..so_far] {
            match self.worked.events[place] {
                DiagnosisEvent::Probed { node, right: true } => states[node] = NodeState::Right,
                DiagnosisEvent::Probed { node, right: false } => states[node] = NodeState::Wrong,
                DiagnosisEvent::Updated { node, .. } => states[node] = NodeState::Updated,
                _ => {}
            }
        }
        states
    }
}

fn levels(network: &Network) -> Vec<u32> {
    let mut levels = vec![0; network.ids().len()];
    for concept in network.concepts() {
        let children = network[concept].children.iter();
        levels[concept] = 1 + children.map(|&child| levels[child]).max().unwrap_or(0);
    }
    levels
}

/// The places of the probes and updates of the concepts that answered, and of the first rewiring.
/// What a rewired concept relearns after that comes from other examples than this one.
fn events_to_tell(events: &[DiagnosisEvent], levels: &[u32]) -> Vec<usize> {
    let mut places = Vec::new();
    for (place, event) in events.iter().enumerate() {
        match *event {
            DiagnosisEvent::Probed { node, .. } | DiagnosisEvent::Updated { node, .. }
                if levels[node] > 0 =>
            {
                places.push(place);
            }
            DiagnosisEvent::Mended(_) | DiagnosisEvent::Rewired { .. } => {
                places.push(place);
                break;
            }
            _ => {}
        }
    }
    places
}
