//! Writes a generalized event, which is a graph, as a pattern, which is a tree with variables.

use std::collections::VecDeque;
use std::mem::take;

use index_vec::IndexVec;

use super::event::{Entity, EntityId, GeneralizedEvent, TestOf};
use super::justification::{Dependency, Justification, Source};
use crate::occam::engine::condition::{Part, Place, Test, Variable};
use crate::occam::engine::database::Label;
use crate::occam::engine::ids::{ConditionId, VariableId};
use crate::occam::engine::limit::Limit;
use crate::occam::engine::pattern::Pattern;

pub struct Writer<'a> {
    pub(super) event: GeneralizedEvent<'a>,
    pub(super) written: Justification,
    /// For each entity, the condition that describes it. Any other only refers to it.
    pub(super) homes: IndexVec<EntityId, Option<ConditionId>>,
    queue: VecDeque<Unwritten>,
}

/// An entity that is still to be written in some place.
struct Unwritten {
    place: Place,
    entity: EntityId,
    sources: Vec<Source>,
}

impl<'a> Writer<'a> {
    pub fn new(event: GeneralizedEvent<'a>) -> Self {
        let entities = event.entities.len();
        let mut written = Justification::default();
        written.pattern.conditions.reserve(entities);
        Self {
            event,
            written,
            homes: vec![None; entities].into(),
            queue: VecDeque::with_capacity(entities),
        }
    }

    /// Writes an entity and all that hangs on it. It goes breadth first, so that each party is
    /// described in the role nearest the top.
    pub fn write(&mut self, part: Part, entity: EntityId) -> Result<(), Limit> {
        self.queue.push_back(Unwritten {
            place: Place::Top(part),
            entity,
            sources: Vec::new(),
        });
        while let Some(next) = self.queue.pop_front() {
            let entity = self.event.find(next.entity);
            if part != Part::Antecedent(0) {
                self.house_if_calculated(entity)?;
            }
            let id = self.written.pattern.add(next.place, Test::Any);
            let mut dependency = Dependency {
                role: next.sources,
                test: Vec::new(),
            };
            match self.homes[entity] {
                Some(home) => self.written.pattern[id].variable = Some(self.variable(entity, home)),
                None => dependency.test = self.describe(entity, id),
            }
            self.record(dependency);
            self.written.pattern.check_size()?;
        }
        Ok(())
    }

    /// Gives a condition an entity's main test and queues its roles. Gives that test's sources.
    fn describe(&mut self, entity: EntityId, id: ConditionId) -> Vec<Source> {
        let database = self.event.database;
        let Entity {
            example,
            roles,
            tests,
            ..
        } = &mut self.event.entities[entity];
        let condition = &mut self.written.pattern[id];

        // The notation can write roles only under a head, so an entity with roles leads with that.
        let is_head = |test: &Test| match test {
            Test::Is(head) => matches!(database.label(*head), Label::Symbol(_)),
            _ => false,
        };
        let mut sources = Vec::new();
        let can_lead = |known: &TestOf| roles.is_empty() || is_head(&known.test);
        if let Some(main) = tests.iter().position(can_lead) {
            tests[..=main].rotate_right(1);
            condition.test = tests[0].test.clone();
            sources = tests[0].sources.clone();
        }
        // A value that a consequent asserts is simply written again wherever it recurs.
        if !condition.concludes || database.is_concluded(*example) {
            self.homes[entity] = Some(id);
        }
        for known in take(roles) {
            self.queue.push_back(Unwritten {
                place: Place::Role {
                    parent: id,
                    role: known.role,
                },
                entity: known.filler,
                sources: known.sources,
            });
        }
        sources
    }

    /// The variable for an entity that is described at `home`. It is `=ROLE` if the entity alone
    /// fills a role of the case.
    pub(super) fn variable(&mut self, entity: EntityId, home: ConditionId) -> VariableId {
        let pattern = &mut self.written.pattern;
        if let Some(variable) = pattern[home].variable {
            return variable;
        }
        let is_role = match pattern[home].place {
            Place::Role { parent, role } => {
                parent == Pattern::ROOT && pattern.children_in(parent, role).count() == 1
            }
            Place::Top(_) => false,
        };
        let name = match self.event.entities[entity].name {
            Some(name) if !is_role => name,
            _ => pattern[home].name(),
        };
        let variable = pattern.variables.push(Variable::new(name, is_role));
        pattern[home].variable = Some(variable);
        variable
    }

    pub(super) fn record(&mut self, dependency: Dependency) {
        if self.event.records_sources {
            self.written.dependencies.push(dependency);
        }
    }

    pub fn finish(mut self) -> Justification {
        for entity in self.homes.indices() {
            if let Some(home) = self.homes[entity] {
                self.write_further_tests(entity, home);
            }
        }
        self.written.pattern.arrange();
        self.written
    }

    /// An entity that several rules test in different ways has its role once more for each test.
    fn write_further_tests(&mut self, entity: EntityId, home: ConditionId) {
        let first = self.written.pattern[home].clone();
        if first.concludes || first.is_top() {
            return;
        }
        let example = self.event.entities[entity].example;
        let is_frame = self.event.database.is_frame(example);
        for TestOf { test, sources } in take(&mut self.event.entities[entity].tests) {
            if test == first.test {
                continue;
            }
            let id = self.written.pattern.add(first.place, test);
            if is_frame || first.variable.is_some() {
                self.written.pattern[id].variable = Some(self.variable(entity, home));
            }
            self.record(Dependency {
                role: sources.clone(),
                test: sources,
            });
        }
    }
}
