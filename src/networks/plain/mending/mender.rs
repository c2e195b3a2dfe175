//! The diagnosis that mends. It leaves the learning to another diagnosis, and watches.
//!
//! While nothing gives it reason to doubt the wiring, it makes no probe of its own. While something
//! does, it probes every concept, remembers the results, and surveys them every so often.

use std::rc::Rc;

use super::lessons::Lessons;
use super::{Memory, Mend, Nodes, Survey, Wiring};
use crate::networks::Id;
use crate::networks::examples::BLANK;
use crate::networks::graph::same_nodes;
use crate::networks::plain::{Diagnosis, DiagnosisEvent, Network, Record};

/// The most examples that are remembered. If they don't settle its doubts, it gives up.
pub const MAX_REMEMBERED: usize = 512;
/// The first survey waits for this many rows. Each later one waits for a sixth more, or these few.
const FIRST_SURVEY: usize = 12;
const FEW_ROWS: usize = 4;
/// Once searches have taken this many steps, the rest wait for the next example.
const WORK_PER_EXAMPLE: usize = 600_000;
/// A concept with more cells than this repeats too seldom to show up a fault at or below it.
const TOO_MANY_CELLS: f64 = 2_048.0;
/// Among wrong probes, doubt returns after this many more contradictions than they would make.
const EXCESS_CONTRADICTIONS: f64 = 8.0;

/// A reason to doubt the wiring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// A probe of this concept contradicted what the same cell had been taught.
    Contradiction { concept: Id },
    /// This concept can be probed, but has no place in the hierarchy.
    Unplaced { concept: Id },
    /// This concept has so many cells that they would hardly ever repeat.
    TooWide { concept: Id },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// It has yet to look at the hierarchy that it was given.
    New,
    Trusting,
    Doubting(Doubt),
    /// Its memory is full, and has nothing more to tell.
    Resigned,
}

#[derive(Clone)]
pub struct Mender {
    diagnosis: Box<dyn Diagnosis>,
    state: State,
    /// The number of the current example, counting from 1.
    example: u32,
    /// These three are shared with copies of the trial until they change.
    memory: Rc<Memory>,
    survey: Rc<Survey>,
    lessons: Vec<Rc<Lessons>>,
    /// The number of rows at which the next survey begins.
    next_survey: usize,
    /// How far contradictions have lately outrun those that wrong probes would make.
    excess: f64,
}

impl Diagnosis for Mender {
    fn learn(&mut self, network: &mut Network) {
        self.example += 1;
        if self.state == State::New {
            self.state = State::Trusting;
            self.begin_to_doubt(network, self.doubt_at_first_sight());
        }
        if self.doubt().is_some() {
            self.probe_every_concept(network);
        }
        self.diagnosis.learn(network);
        if self.state == State::Resigned {
            return;
        }
        let contradiction = self.note_lessons(network);
        if self.state == State::Trusting {
            self.begin_to_doubt(network, contradiction);
        }
        if self.doubt().is_some() {
            self.probe_every_concept(network);
            self.remember(network);
            self.go_on_surveying(network);
        } else {
            self.remember(network);
            self.drop_needless_children(network);
        }
    }

    fn doubt(&self) -> Option<Doubt> {
        match self.state {
            State::Doubting(doubt) => Some(doubt),
            _ => None,
        }
    }
}

impl Mender {
    pub fn new(diagnosis: Box<dyn Diagnosis>, nodes: Nodes, network: &Network) -> Self {
        Self {
            diagnosis,
            state: State::New,
            example: 0,
            memory: Rc::new(Memory::new(nodes.sizes.clone())),
            lessons: vec![Rc::default(); nodes.sizes.len()],
            survey: Rc::new(Survey::new(nodes, wiring_of(network))),
            next_survey: FIRST_SURVEY,
            excess: 0.0,
        }
    }

    fn doubt_at_first_sight(&self) -> Option<Doubt> {
        let Survey { nodes, wiring, .. } = &*self.survey;
        let in_use = wiring.in_use();
        if let Some(concept) = nodes.concepts().find(|&id| !in_use[id]) {
            return Some(Doubt::Unplaced { concept });
        }
        let size = |&id: &Id| nodes.sizes[id] as f64;
        let cells = |id: Id| wiring[id].iter().map(size).product::<f64>();
        let concept = nodes.concepts().find(|&id| cells(id) > TOO_MANY_CELLS)?;
        Some(Doubt::TooWide { concept })
    }

    fn begin_to_doubt(&mut self, network: &mut Network, reason: Option<Doubt>) {
        let Some(doubt) = reason else { return };
        self.state = State::Doubting(doubt);
        self.next_survey = FIRST_SURVEY.max(self.memory.rows() + FEW_ROWS);
        network.report(DiagnosisEvent::Doubted(doubt));
    }

    fn probe_every_concept(&self, network: &mut Network) {
        for concept in network.ids().rev() {
            network.probe(concept);
        }
    }

    /// Notes what the other diagnosis has just taught. Returns any reason for doubt in that.
    fn note_lessons(&mut self, network: &Network) -> Option<Doubt> {
        let noise = self.survey.noise.likely;
        let mut doubt = None;
        for event in network.events() {
            let DiagnosisEvent::Updated {
                node,
                input,
                output,
            } = event
            else {
                continue;
            };
            // Where a child's value is only presumed, the lesson may be for the wrong cell.
            let children = &network[*node].children;
            if !children.iter().all(|&child| network.can_probe(child)) {
                continue;
            }
            let lessons = Rc::make_mut(&mut self.lessons[*node]);
            let Some(earlier) = lessons.note(input, *output, self.example) else {
                continue;
            };
            if !noise.is_none() {
                let expected = noise.exceptions(1 + children.len() as u32);
                self.excess = (self.excess - expected).max(0.0);
            }
            if network.probe_made(*node) != Some(earlier) {
                self.excess += 1.0;
                if noise.is_none() || self.excess > EXCESS_CONTRADICTIONS {
                    doubt.get_or_insert(Doubt::Contradiction { concept: *node });
                }
            }
        }
        doubt
    }

    /// Remembers the current example, if every concept that could be probed in it was.
    fn remember(&mut self, network: &Network) {
        let nodes = &self.survey.nodes;
        let is_unasked = |id: Id| network.can_probe(id) && network.probe_made(id).is_none();
        if self.memory.rows() == MAX_REMEMBERED || nodes.concepts().any(is_unasked) {
            return;
        }
        // The class alone says nothing of the other concepts, if there are any.
        let probed = nodes.concepts().filter(|&id| network.can_probe(id)).count();
        if probed == 1 && nodes.concepts().count() > 1 {
            return;
        }
        let value = |id: Id| network.probe_made(id).unwrap_or(BLANK);
        let values: Vec<u8> = network.ids().map(value).collect();
        Rc::make_mut(&mut self.memory).add(self.example, &values);
    }

    /// Does one example's share of any survey that is due, and acts on it once it is complete.
    fn go_on_surveying(&mut self, network: &mut Network) {
        let rows = self.memory.rows();
        if rows < self.next_survey.min(MAX_REMEMBERED) {
            return;
        }
        let survey = Rc::make_mut(&mut self.survey);
        let mut work = 0;
        while let Some(steps) = survey.search_next(&self.memory) {
            work += steps;
            if work > WORK_PER_EXAMPLE {
                return;
            }
        }
        if survey.conclude(&self.memory) {
            self.rewire(network, &self.memory.clone());
        }
        self.next_survey = rows + FEW_ROWS.max(rows / 6);
        if self.survey.is_satisfied() {
            self.state = State::Trusting;
            self.excess = 0.0;
            network.report(DiagnosisEvent::Reassured);
        } else if rows == MAX_REMEMBERED {
            self.state = State::Resigned;
            network.report(DiagnosisEvent::GaveUp);
        }
    }

    /// A needless child causes no contradiction, but it shows in what the concept has been taught.
    fn drop_needless_children(&mut self, network: &mut Network) {
        let nodes = &self.survey.nodes;
        let is_due = |&id: &Id| self.lessons[id].are_due_a_look();
        let Some(concept) = nodes.concepts().find(is_due) else {
            return;
        };
        let lessons = Rc::make_mut(&mut self.lessons[concept]);
        if let Some(simpler) = lessons.simplify(nodes, concept, &network[concept].children) {
            Rc::make_mut(&mut self.survey).wiring[concept] = simpler.children;
            self.rewire(network, &simpler.memory);
        }
    }

    /// Wires the network as the survey says, as far as the class depends on it.
    fn rewire(&mut self, network: &mut Network, memory: &Memory) {
        let survey = self.survey.clone();
        let old = wiring_of(network);
        let new = &survey.wiring;
        let was_in_use = old.in_use();
        for mend in Mend::between(&old, new, memory) {
            network.report(DiagnosisEvent::Mended(Rc::new(mend)));
        }
        // Children go first, so that there is no cycle even for a moment.
        let in_use = new.children_first(&[new.root()]);
        for id in in_use.expect("a survey leaves no cycle") {
            let is_unchanged = was_in_use[id] && same_nodes(&old[id], &new[id]);
            if !network[id].is_leaf() && !is_unchanged {
                let rewired = network.rewire(id, new[id].clone());
                rewired.expect("a survey leaves no cycle");
                self.relearn(network, id, memory);
            }
        }
    }

    /// Teaches a rewired concept each cell's leading value among the remembered probes.
    fn relearn(&mut self, network: &mut Network, concept: Id, memory: &Memory) {
        let cases = memory.cases(concept, &network[concept].children);
        let mut record = Record::default();
        for case in &cases {
            record.add(&case.input, case.output);
        }
        for (input, tally) in &record.cells {
            network.update(concept, input.clone(), tally.leader);
        }
        let mut lessons = Lessons::default();
        for case in &cases {
            if record.cells[&case.input].leader == case.output {
                lessons.note(&case.input, case.output, case.example);
            }
        }
        self.lessons[concept] = Rc::new(lessons);
        self.diagnosis.take_over(concept, record);
    }
}

fn wiring_of(network: &Network) -> Wiring {
    let children = |id: Id| network[id].children.clone();
    Wiring(network.ids().map(children).collect())
}
