//! What a proof's rules deny, compare and calculate. None of it is a feature of the example, so it
//! is carried into the schema as it stands, with the schema's own names for things.

use std::mem::take;

use index_vec::IndexVec;

use super::event::{EntityId, GeneralizedEvent, Meanings, Proviso, Says};
use super::justification::{Dependency, Source};
use super::writer::Writer;
use crate::occam::engine::condition::{Part, Place, Test, Variable};
use crate::occam::engine::ids::{ConditionId, VariableId};
use crate::occam::engine::limit::{Limit, MAX_FEATURES};
use crate::occam::engine::pattern::Pattern;
use crate::occam::engine::proof::RuleUse;
use crate::occam::engine::theory::Theory;
use crate::occam::notation::{Constraint, Formula, Relation};

impl GeneralizedEvent<'_> {
    /// Takes note of a constraint or negation of a rule, given the entities for its other premises.
    pub(super) fn add_proviso(
        &mut self,
        used: &RuleUse,
        pattern: &Pattern,
        id: ConditionId,
        entities: &IndexVec<ConditionId, Option<EntityId>>,
        meanings: &mut Meanings,
    ) -> Option<()> {
        if used.unmet.contains(&id) {
            return None;
        }
        let meaning = &mut |&variable: &VariableId| meanings[variable].map(Formula::Variable);
        let says = match (pattern.constraint(id), pattern[id].variable) {
            (Some(constraint), None) => Says::Comparison(constraint.replacing(meaning)?),
            (Some(constraint), Some(variable)) => {
                let formula = constraint.right.replacing(meaning)?;
                let result = self.add_entity(used.fillers[id]?, false);
                self.suggest_name(result, Some(pattern.variables[variable].name));
                meanings[variable] = Some(result);
                Says::Calculation(result, formula)
            }
            (None, _) => Says::Negation {
                subject: match pattern[id].parent() {
                    Some(parent) => Some(entities[parent]?),
                    None => None,
                },
                meanings: meanings.clone(),
            },
        };
        let source = Source {
            rule: used.rule,
            condition: id,
        };
        self.provisos.push(Proviso { source, says });
        Some(())
    }

    /// The place among the provisos of the first one that calculates an entity.
    fn calculation_of(&self, entity: EntityId) -> Option<usize> {
        self.provisos.iter().position(|proviso| {
            matches!(proviso.says, Says::Calculation(result, _) if self.find(result) == entity)
        })
    }
}

impl Writer<'_> {
    /// Writes the provisos, once all else has been written.
    pub(super) fn write_provisos(&mut self, theory: &Theory) -> Result<(), Limit> {
        for (place, proviso) in self.event.provisos.clone().into_iter().enumerate() {
            let Proviso { source, says } = proviso;
            match says {
                Says::Comparison(constraint) => self.write_comparison(&constraint, source)?,
                Says::Calculation(result, formula) => {
                    self.write_demands_on(result, formula, place, source)?;
                }
                Says::Negation { subject, meanings } => {
                    let pattern = &theory[source.rule].pattern;
                    self.write_negation(pattern, source, subject, &meanings)?;
                }
            }
        }
        Ok(())
    }

    /// Gives a number that is calculated, and that nothing describes yet, a constraint as its home.
    pub(super) fn house_if_calculated(&mut self, entity: EntityId) -> Result<(), Limit> {
        let calculation = self.event.calculation_of(entity);
        let Some(place) = calculation.filter(|_| self.homes[entity].is_none()) else {
            return Ok(());
        };
        let right = self.spell_out(&Formula::Variable(entity))?;
        let name = self.event.entities[entity].name;
        let variable = Variable::new(name.expect("a constraint has named it"), false);
        let variable = self.written.pattern.variables.push(variable);
        let constraint = Constraint {
            left: Formula::Variable(variable),
            relation: Relation::Equals,
            right,
        };
        let home = self.add_constraint(constraint, self.event.provisos[place].source);
        self.written.pattern[home].variable = Some(variable);
        self.homes[entity] = Some(home);
        Ok(())
    }

    /// A calculation needs no constraint of its own, since its formula stands wherever its result
    /// does. But the rules may ask that the result pass tests, or equal some other number.
    fn write_demands_on(
        &mut self,
        result: EntityId,
        formula: Formula<EntityId>,
        place: usize,
        source: Source,
    ) -> Result<(), Limit> {
        let result = self.event.find(result);
        let pattern = &self.written.pattern;
        let is_given = self.homes[result].is_some_and(|home| !pattern[home].is_constraint());
        let mut demands = Vec::new();
        if is_given || self.event.calculation_of(result) != Some(place) {
            demands.push((Relation::Equals, Formula::Variable(result)));
        } else {
            let example = self.event.entities[result].example;
            for known in take(&mut self.event.entities[result].tests) {
                let (relation, number) = match known.test {
                    Test::Bound(comparison, bound) => (Relation::Compares(comparison), Some(bound)),
                    _ => (Relation::Equals, self.event.database.as_number(example)),
                };
                demands.extend(number.map(|number| (relation, Formula::Number(number))));
            }
        }
        for (relation, right) in demands {
            let constraint = Constraint {
                left: formula.clone(),
                relation,
                right,
            };
            self.write_comparison(&constraint, source)?;
        }
        Ok(())
    }

    fn write_comparison(
        &mut self,
        constraint: &Constraint<EntityId>,
        source: Source,
    ) -> Result<(), Limit> {
        let constraint = Constraint {
            left: self.spell_out(&constraint.left)?,
            relation: constraint.relation,
            right: self.spell_out(&constraint.right)?,
        };
        // Between two constants it holds in every case, as it did in the example.
        if !constraint.variables().is_empty() {
            self.add_constraint(constraint, source);
        }
        self.written.pattern.check_size()
    }

    fn add_constraint(
        &mut self,
        constraint: Constraint<VariableId>,
        source: Source,
    ) -> ConditionId {
        self.record_source(source);
        self.written.pattern.add_constraint(constraint)
    }

    /// A formula in terms of the case's own numbers and the rules' constants.
    fn spell_out(&mut self, formula: &Formula<EntityId>) -> Result<Formula<VariableId>, Limit> {
        // Calculations that build on each other can double the length with each step.
        let mut room = MAX_FEATURES / 4;
        let spelt = self.spell_within(formula, &mut room);
        spelt.ok_or(Limit::Features)
    }

    fn spell_within(
        &mut self,
        formula: &Formula<EntityId>,
        room: &mut usize,
    ) -> Option<Formula<VariableId>> {
        formula.replacing(&mut |&entity| {
            *room = room.checked_sub(1)?;
            let entity = self.event.find(entity);
            if let Some(variable) = self.variable_in_premises(entity) {
                self.written.pattern.variables[variable].is_role = false;
                return Some(Formula::Variable(variable));
            }
            let calculation = self.event.calculation_of(entity);
            match calculation.map(|place| self.event.provisos[place].says.clone()) {
                Some(Says::Calculation(_, formula)) => self.spell_within(&formula, room),
                _ => {
                    let constant = self.event.entities[entity].example;
                    self.event.database.as_number(constant).map(Formula::Number)
                }
            }
        })
    }

    fn variable_in_premises(&mut self, entity: EntityId) -> Option<VariableId> {
        let home = self.home_in_premises(entity)?;
        Some(self.variable(entity, home))
    }

    fn home_in_premises(&self, entity: EntityId) -> Option<ConditionId> {
        self.homes[self.event.find(entity)].filter(|&home| !self.written.pattern[home].concludes)
    }

    /// Copies a negated condition of a rule, with all that is under it.
    fn write_negation(
        &mut self,
        rule: &Pattern,
        source: Source,
        subject: Option<EntityId>,
        meanings: &Meanings,
    ) -> Result<(), Limit> {
        let negated = source.condition;
        let mut copies: IndexVec<ConditionId, _> = vec![None; rule.conditions.len()].into();
        if let Some((subject, parent)) = subject.zip(rule[negated].parent()) {
            copies[parent] = self.home_in_premises(subject);
        }
        let mut own_variables: IndexVec<VariableId, _> = vec![None; meanings.len()].into();
        for &id in [negated].iter().chain(rule.under_negation(negated)) {
            let place = match rule[id].place {
                Place::Top(_) => Place::Top(Part::Negated(0)),
                Place::Role { parent, role } => match copies[parent] {
                    Some(parent) => Place::Role { parent, role },
                    // A concluded frame lacks the role in every case, as it did in the example.
                    None => return Ok(()),
                },
            };
            let mut test = rule[id].test.clone();
            let mut variable = None;
            if let Some(theirs) = rule[id].variable {
                let meant = meanings[theirs].map(|entity| self.event.find(entity));
                variable = meant.and_then(|entity| self.variable_in_premises(entity));
                if variable.is_none() {
                    test = meant.and_then(|it| self.constant(it)).unwrap_or(test);
                    let fresh = Variable::new(rule.variables[theirs].name, false);
                    let variables = &mut self.written.pattern.variables;
                    own_variables[theirs].get_or_insert_with(|| variables.push(fresh));
                    variable = own_variables[theirs];
                }
            }
            self.record_source(source);
            let copy = self.written.pattern.add(place, test);
            self.written.pattern[copy].negated = id == negated;
            self.written.pattern[copy].variable = variable;
            self.written.pattern.check_size()?;
            copies[id] = Some(copy);
        }
        Ok(())
    }

    /// The test for an entity that is a plain value, which some consequent asserted.
    fn constant(&self, entity: EntityId) -> Option<Test> {
        let example = self.event.entities[entity].example;
        let is_constant =
            !self.event.database.is_frame(example) && self.event.calculation_of(entity).is_none();
        is_constant.then_some(Test::Is(example))
    }

    fn record_source(&mut self, source: Source) {
        self.record(Dependency {
            role: vec![source],
            test: vec![source],
        });
    }
}
