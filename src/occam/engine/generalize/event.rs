//! The generalized event: a graph of entities that grows as the rules of a proof are laid over it.

use std::mem::take;

use index_vec::{IndexVec, define_index_type};

use super::justification::Source;
use crate::occam::engine::case::CompiledCase;
use crate::occam::engine::condition::{Place, Test};
use crate::occam::engine::database::{Database, Label};
use crate::occam::engine::graph::Node;
use crate::occam::engine::ids::{ConditionId, VariableId};
use crate::occam::engine::proof::{Input, RuleUse};
use crate::occam::engine::rule::CompiledRule;
use crate::occam::notation::{Constraint, Formula};

define_index_type! {
    pub struct EntityId = u32;
}

/// The entity that stands for the case itself.
const ROOT: EntityId = EntityId::from_raw_unchecked(0);

/// A party, frame or value of the generalized event.
pub struct Entity {
    /// What it was in the example.
    pub example: Node,
    pub roles: Vec<RoleOf>,
    pub tests: Vec<TestOf>,
    /// A name that some rule's variable has for it.
    pub name: Option<Node>,
    /// Whether a consequent asserts it, so that it needs no testing.
    is_asserted: bool,
    /// The entity that it has been made one with, which now has its roles and tests.
    merged_into: Option<EntityId>,
}

/// A role that an entity must have, and the conditions that ask for it.
pub struct RoleOf {
    pub role: Node,
    pub filler: EntityId,
    pub sources: Vec<Source>,
}

/// A test that an entity must pass, and the conditions that ask for it.
pub struct TestOf {
    pub test: Test,
    pub sources: Vec<Source>,
}

/// What each variable of one use of a rule stands for.
pub type Meanings = IndexVec<VariableId, Option<EntityId>>;

/// A negation or constraint of one of the rules.
#[derive(Clone)]
pub struct Proviso {
    pub source: Source,
    pub says: Says,
}

#[derive(Clone)]
pub enum Says {
    Calculation(EntityId, Formula<EntityId>),
    Comparison(Constraint<EntityId>),
    /// `subject` has the negated role. A negated antecedent has none.
    Negation {
        subject: Option<EntityId>,
        meanings: Meanings,
    },
}

/// Two entities that are to become one.
struct Twins {
    kept: EntityId,
    merged: EntityId,
}

pub struct GeneralizedEvent<'a> {
    pub database: &'a Database,
    pub entities: IndexVec<EntityId, Entity>,
    pub provisos: Vec<Proviso>,
    pub records_sources: bool,
    case: &'a CompiledCase,
}

impl<'a> GeneralizedEvent<'a> {
    /// An event that has only the head of the case, which is its general node in memory.
    pub fn blank(database: &'a Database, case: &'a CompiledCase, records_sources: bool) -> Self {
        const USUAL_SIZE: usize = 32;
        let entities = IndexVec::with_capacity(USUAL_SIZE);
        let mut event = Self {
            database,
            entities,
            provisos: Vec::new(),
            records_sources,
            case,
        };
        event.add_entity(case.root, false);
        event.require(ROOT, &Test::Is(database.graph.head(case.root)), None);
        event
    }

    /// The entity for the case itself, with its roles in the order in which they are printed.
    pub fn sorted_root(&mut self) -> EntityId {
        let root = self.find(ROOT);
        self.entities[root].roles.sort_by_key(|role| role.role);
        root
    }

    /// The entity that now stands for `id`, after any merging.
    pub fn find(&self, mut id: EntityId) -> EntityId {
        while let Some(merged) = self.entities[id].merged_into {
            id = merged;
        }
        id
    }

    /// Lays one rule over the event, and gives the entity for its consequent. `consequents` holds
    /// those of the rules before it in the proof.
    pub fn apply(
        &mut self,
        used: &RuleUse,
        rule: &CompiledRule,
        consequents: &[EntityId],
    ) -> EntityId {
        let pattern = &rule.pattern;
        let mut entities: IndexVec<ConditionId, Option<EntityId>> =
            vec![None; pattern.conditions.len()].into();
        let mut variables: IndexVec<VariableId, Option<EntityId>> =
            vec![None; pattern.variables.len()].into();
        for &id in pattern.order() {
            let condition = &pattern[id];
            if condition.negated || condition.is_constraint() {
                self.add_proviso(used, pattern, id, &entities, &mut variables);
                continue;
            }
            let Some(filler) = used.fillers[id] else {
                continue;
            };
            let source = self.records_sources.then_some(Source {
                rule: used.rule,
                condition: id,
            });
            let entity = match condition.place {
                Place::Top(part) => match pattern.input_for(part).map(|input| used.inputs[input]) {
                    Some(Input::Case) => ROOT,
                    Some(Input::Given(role)) => self.follow(ROOT, role, filler, false, source),
                    Some(Input::Concluded(earlier)) => consequents[earlier],
                    None => self.add_entity(filler, true),
                },
                Place::Role { parent, role } => {
                    let subject = entities[parent].expect("a filled role has a filled parent");
                    self.follow(subject, role, filler, condition.concludes, source)
                }
            };
            entities[id] = Some(entity);

            let test_matters = if condition.concludes {
                !pattern.is_bound(id)
            } else {
                !self.entities[self.find(entity)].is_asserted && !used.unmet.contains(&id)
            };
            if test_matters {
                self.require(entity, &condition.test, source);
            }
            if let Some(variable) = condition.variable {
                let first = *variables[variable].get_or_insert(entity);
                self.unify(first, entity);
                self.suggest_name(entity, Some(pattern.variables[variable].name));
            }
        }
        entities[rule.consequent()].expect("a rule that was used has concluded something")
    }

    pub fn add_entity(&mut self, example: Node, is_asserted: bool) -> EntityId {
        self.entities.push(Entity {
            example,
            roles: Vec::new(),
            tests: Vec::new(),
            name: None,
            is_asserted,
            merged_into: None,
        })
    }

    /// The entity that fills `role` of `subject` as `example` did. It is added if it is new.
    fn follow(
        &mut self,
        subject: EntityId,
        role: Node,
        example: Node,
        is_asserted: bool,
        source: Option<Source>,
    ) -> EntityId {
        let subject = self.find(subject);
        if let Some(known) = self.role_of(subject, role, example) {
            known.sources.extend(source);
            return known.filler;
        }
        let filler = self.add_entity(example, is_asserted);
        let sources = source.into_iter().collect();
        self.entities[subject].roles.push(RoleOf {
            role,
            filler,
            sources,
        });

        // If a party of the case takes part in one of its events, the schema says which party.
        if self.is_event_of_the_case(subject)
            && let Some(case_role) = self.case.role_of(example)
        {
            let party = self.follow(ROOT, case_role, example, false, None);
            self.unify(party, filler);
        }
        filler
    }

    fn is_event_of_the_case(&self, id: EntityId) -> bool {
        let example = self.entities[id].example;
        matches!(self.database.label(example), Label::Frame) && self.case.role_of(example).is_some()
    }

    fn role_of(&mut self, subject: EntityId, role: Node, example: Node) -> Option<&mut RoleOf> {
        let is_it =
            |known: &RoleOf| known.role == role && self.entities[known.filler].example == example;
        let place = self.entities[subject].roles.iter().position(is_it)?;
        Some(&mut self.entities[subject].roles[place])
    }

    fn require(&mut self, id: EntityId, test: &Test, sources: impl IntoIterator<Item = Source>) {
        if *test == Test::Any {
            return;
        }
        let id = self.find(id);
        let tests = &mut self.entities[id].tests;
        match tests.iter_mut().find(|known| known.test == *test) {
            Some(known) => known.sources.extend(sources),
            None => tests.push(TestOf {
                test: test.clone(),
                sources: sources.into_iter().collect(),
            }),
        }
    }

    /// Of several names, an entity keeps the one that the lab uses first.
    pub fn suggest_name(&mut self, id: EntityId, name: Option<Node>) {
        let id = self.find(id);
        let entity = &mut self.entities[id];
        entity.name = entity.name.into_iter().chain(name).min();
    }

    /// Makes two entities one, and then likewise the fillers of any role that both have.
    fn unify(&mut self, kept: EntityId, merged: EntityId) {
        let mut twins = self.merge(kept, merged);
        while let Some(Twins { kept, merged }) = twins.pop() {
            twins.extend(self.merge(kept, merged));
        }
    }

    /// Moves all that is known of one entity to another, and gives the fillers that both had.
    fn merge(&mut self, kept: EntityId, merged: EntityId) -> Vec<Twins> {
        let kept = self.find(kept);
        let merged = self.find(merged);
        let mut twins = Vec::new();
        if kept == merged {
            return twins;
        }
        self.entities[merged].merged_into = Some(kept);
        self.entities[kept].is_asserted &= self.entities[merged].is_asserted;
        self.suggest_name(kept, self.entities[merged].name);
        for TestOf { test, sources } in take(&mut self.entities[merged].tests) {
            self.require(kept, &test, sources);
        }
        for moved in take(&mut self.entities[merged].roles) {
            match self.role_of(kept, moved.role, self.entities[moved.filler].example) {
                Some(twin) => {
                    twin.sources.extend(moved.sources);
                    twins.push(Twins {
                        kept: twin.filler,
                        merged: moved.filler,
                    });
                }
                None => self.entities[kept].roles.push(moved),
            }
        }
        twins
    }
}
