//! The walk-through at one act of one case.

use std::cell::OnceCell;
use std::rc::Rc;

use super::acts::{Fared, act_of_each};
use super::walk::{GeneralNode, Turn, Walk};
use crate::occam::document::{Act, Cue};
use crate::occam::notation::{Path, Rule, Term};
use crate::occam::report::{
    Candidate, Contrast, Difference, Event, Explanation, Revision, Schema, Stop,
};

/// The learner after some case, with what it did on that case.
pub(super) struct Snapshot {
    pub walk: Walk,
    pub events: Vec<Event>,
    /// The act that tells each of the events.
    acts: Vec<Act>,
    rules: OnceCell<Vec<Rule>>,
    memory: OnceCell<Vec<GeneralNode>>,
}

impl Snapshot {
    pub fn new(walk: Walk, events: Vec<Event>) -> Rc<Self> {
        Rc::new(Self {
            walk,
            acts: act_of_each(&events),
            events,
            rules: OnceCell::new(),
            memory: OnceCell::new(),
        })
    }
}

impl Cue {
    /// The act that this cue leads to in a case whose events are told in `acts`. For an act that
    /// the case skips, that is the next one that it has, or else its last.
    fn act_among(self, acts: &[Act]) -> Act {
        let found = match self {
            Self::Act(Act::Story) => Some(&Act::Story),
            Self::Act(wanted) => acts.iter().find(|&&act| act >= wanted),
            Self::Event(place) => acts.get(place as usize),
        };
        found.or(acts.last()).copied().unwrap_or(Act::Story)
    }

    /// Whether it leads to the last act of a case with these events.
    pub fn is_at_the_end_of(self, events: &[Event]) -> bool {
        let acts = act_of_each(events);
        acts.last() <= Some(&self.act_among(&acts))
    }
}

pub struct Moment {
    /// The cases presented, including any after the one on show.
    pub turns: Vec<Turn>,
    /// The place of the case on show among them, from 1. With none presented, 0.
    pub step: usize,
    pub act: Act,
    /// How OCCAM fared with each case before the one on show.
    earlier: Vec<Option<Fared>>,
    after: Rc<Snapshot>,
    /// The learner as it is in this act: before the case, until something has been learnt.
    now: Rc<Snapshot>,
}

/// Where it is.
impl Moment {
    /// The moment in the case that follows the `earlier` ones, and takes the learner from `before`
    /// to `after`.
    pub(super) fn new(
        turns: Vec<Turn>,
        earlier: Vec<Option<Fared>>,
        cue: Cue,
        before: Rc<Snapshot>,
        after: Rc<Snapshot>,
    ) -> Self {
        let mut moment = Self {
            step: turns.len().min(earlier.len() + 1),
            turns,
            act: cue.act_among(&after.acts),
            earlier,
            after,
            now: before,
        };
        if moment.is_last_act() || moment.events_so_far().iter().any(Event::changes_knowledge) {
            moment.now = moment.after.clone();
        }
        moment
    }

    /// Whether the case on show has an act. Every case has a story.
    pub fn has_act(&self, act: Act) -> bool {
        act == Act::Story || self.after.acts.contains(&act)
    }

    pub fn next_act(&self) -> Option<Act> {
        self.after.acts.iter().copied().find(|&act| act > self.act)
    }

    pub fn is_last_act(&self) -> bool {
        self.next_act().is_none()
    }

    /// How OCCAM fared with the case at a step, as far as that has been told.
    pub fn fared(&self, step: usize) -> Option<Fared> {
        if step == self.step {
            return Fared::after(self.events_so_far());
        }
        *self.earlier.get(step.checked_sub(1)?)?
    }
}

/// What has happened in the case on show.
impl Moment {
    /// All its events, including those still to be told.
    pub fn events(&self) -> &[Event] {
        &self.after.events
    }

    /// Those up to the end of this act.
    pub fn events_so_far(&self) -> &[Event] {
        let told = self.after.acts.partition_point(|&act| act <= self.act);
        &self.events()[..told]
    }

    pub fn events_of_this_act(&self) -> &[Event] {
        let first = self.after.acts.partition_point(|&act| act < self.act);
        &self.events_so_far()[first..]
    }

    /// The first proof so far, right or wrong, or else the attempt that came nearest to one.
    pub fn proof(&self) -> Option<&Explanation> {
        self.events_so_far().iter().find_map(|event| match event {
            Event::Explained(explanation) | Event::Misproved(explanation) => Some(explanation),
            Event::Unexplained(nearest) => nearest.as_ref(),
            _ => None,
        })
    }

    /// Whether the rules prove something of this case that didn't happen, told yet or not.
    pub fn is_misproved(&self) -> bool {
        let mut events = self.events().iter();
        events.any(|event| matches!(event, Event::Misproved(_)))
    }

    /// The rightly and wrongly accepted cases that the reviser has compared.
    pub fn contrast(&self) -> Option<&Contrast> {
        self.events_so_far().iter().find_map(|event| match event {
            Event::Contrasted(contrast) => Some(&**contrast),
            _ => None,
        })
    }

    /// The revisions that the reviser has weighed.
    pub fn candidates(&self) -> &[Candidate] {
        let found = self.events_so_far().iter().find_map(|event| match event {
            Event::Candidates { shown, .. } => Some(&shown[..]),
            _ => None,
        });
        found.unwrap_or_default()
    }

    pub fn chosen_candidate(&self) -> Option<&Candidate> {
        self.candidates().iter().find(|candidate| candidate.chosen)
    }

    /// The nearest attempt, unless the blame has fallen on other rules than those which break it.
    pub fn proof_of_the_blame(&self) -> Option<&Explanation> {
        let proof = self.proof()?;
        let blamed = self.blamed();
        let is_blamed = |name: &String| blamed.iter().any(|rule| rule.name == *name);
        let breaks = |rule: &&Rule| proof.unmet().any(|unmet| unmet.rule == rule.name);
        let agrees = proof.unmet().all(|unmet| is_blamed(&unmet.rule)) && blamed.iter().all(breaks);
        (blamed.is_empty() || agrees).then_some(proof)
    }

    /// The schemata that explanatory indices have retrieved.
    pub fn retrieved(&self) -> &[Schema] {
        let found = self.events_so_far().iter().find_map(|event| match event {
            Event::Retrieved(schemata) => Some(&schemata[..]),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// How the case differs from the one schema that was retrieved.
    pub fn differences(&self) -> &[Difference] {
        let found = self.events_so_far().iter().find_map(|event| match event {
            Event::Differences { differences, .. } => Some(&differences[..]),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// The rules that the repair holds responsible.
    pub fn blamed(&self) -> Vec<&Rule> {
        let mut rules = Vec::new();
        for event in self.events_so_far() {
            match event {
                Event::Blamed(blamed) => rules.extend(blamed),
                Event::Candidates { shown, .. } => {
                    let chosen = shown.iter().filter(|candidate| candidate.chosen);
                    let revisions = chosen.flat_map(|candidate| &candidate.revisions);
                    rules.extend(revisions.map(|revision| &revision.before));
                }
                _ => {}
            }
        }
        rules
    }

    /// The foundational example that has been derived for the blamed rule.
    pub fn derived_example(&self) -> Option<&Rule> {
        self.events_so_far().iter().find_map(|event| match event {
            Event::NewExample(example) => Some(example),
            _ => None,
        })
    }

    /// The parties in that example's roles. It describes them in full, where the proof names them.
    pub fn parties_of_the_example(&self) -> Vec<(Path, Term)> {
        let mut parties = Vec::new();
        let (Some(example), Some(proof)) = (self.derived_example(), self.proof_of_the_blame())
        else {
            return parties;
        };
        let mut steps = proof.way_taken();
        let Some((_, broken)) = steps.find(|(_, taken)| !taken.holds && taken.rule == example.name)
        else {
            return parties;
        };
        for (antecedent, &input) in broken.from.iter().enumerate() {
            for (place, role) in proof.facts[input].term.roles().iter().enumerate() {
                if matches!(role.filler, Term::Party(_)) {
                    parties.push((vec![antecedent, place], role.filler.clone()));
                }
            }
        }
        parties
    }

    /// The revisions so far, unless they have been rolled back.
    pub fn revisions(&self) -> Vec<&Revision> {
        if self.stop().is_some() {
            return Vec::new();
        }
        let events = self.events_so_far().iter();
        let revisions = events.filter_map(|event| match event {
            Event::Revised(revision) => Some(&**revision),
            _ => None,
        });
        revisions.collect()
    }

    /// Why the learner goes no further, if it stops in this act.
    pub fn stop(&self) -> Option<&Stop> {
        match self.events_so_far().last()? {
            Event::Stopped(stop) => Some(stop),
            _ => None,
        }
    }
}

/// What the learner knows.
impl Moment {
    pub fn walk(&self) -> &Walk {
        &self.now.walk
    }

    pub fn rules(&self) -> &[Rule] {
        self.now.rules.get_or_init(|| self.now.walk.rules())
    }

    pub fn memory(&self) -> &[GeneralNode] {
        self.now.memory.get_or_init(|| self.now.walk.memory())
    }

    /// All the schemata in memory, under whatever node.
    pub fn schemata(&self) -> impl Iterator<Item = &Schema> {
        self.memory().iter().flat_map(|node| &node.schemata)
    }
}
