//! An inference rule in the form that is matched.

use super::condition::{Part, Place, Test, Variable};
use super::database::Database;
use super::graph::Node;
use super::ids::{ConditionId, VariableId};
use super::matcher::Match;
use super::pattern::Pattern;
use crate::occam::notation::{Constraint, Formula, Mark, Name, Rule, Term};

#[derive(Clone, PartialEq)]
pub struct CompiledRule {
    pub name: String,
    pub link: Name,
    /// How many of the conditions may fail.
    pub all_but: u32,
    /// Rules of a lower stratum conclude all that they can before this one concludes anything.
    pub stratum: u32,
    pub pattern: Pattern,
}

impl CompiledRule {
    pub(super) fn new(rule: &Rule, stratum: u32, database: &mut Database) -> Self {
        let mut compiler = Compiler {
            database,
            pattern: Pattern::default(),
        };
        compiler.add_antecedents(&rule.antecedents);
        compiler.add_constraints(rule);
        let consequent = Term::Frame(rule.consequent.clone());
        compiler.add(Place::Top(Part::Conclusion(0)), &consequent);
        compiler.bind_roles_of_the_case();

        let mut pattern = compiler.pattern;
        pattern.arrange();
        Self {
            name: rule.name.clone(),
            link: rule.link.clone(),
            all_but: rule.all_but,
            stratum,
            pattern,
        }
    }

    pub fn consequent(&self) -> ConditionId {
        self.pattern.conclusions()[0]
    }

    /// How many of a match's unmet conditions keep the rule from applying.
    #[inline]
    pub fn shortfall(&self, found: &Match) -> u32 {
        let unmet = found.unmet.iter();
        let essential = unmet.filter(|&&id| self.pattern[id].essential).count() as u32;
        let too_many = (found.unmet.len() as u32).saturating_sub(self.all_but);
        too_many.max(essential)
    }

    /// Stops asking for what a match lacked: the whole role, or only its test if a filler of
    /// another kind had the features that were asked for.
    pub fn drop_unmet(&mut self, found: &Match) {
        for &id in &found.unmet {
            match found.fillers[id] {
                None => self.pattern[id].dropped = true,
                Some(_) => self.pattern[id].test = Test::Any,
            }
        }
    }
}

struct Compiler<'a> {
    database: &'a mut Database,
    pattern: Pattern,
}

impl Compiler<'_> {
    fn add_antecedents(&mut self, antecedents: &[Term]) {
        let mut negated = 0;
        for (number, antecedent) in (0..).zip(antecedents) {
            let part = if antecedent.is_negated() {
                Part::Negated(negated)
            } else {
                Part::Antecedent(number - negated)
            };
            negated += u16::from(antecedent.is_negated());
            self.add(Place::Top(part), antecedent);
        }
    }

    fn add_constraints(&mut self, rule: &Rule) {
        if rule.constraints.is_empty() {
            return;
        }
        let mut known = rule.bound_variables();
        for constraint in &rule.constraints {
            let calculated = constraint.equated().filter(|name| !known.contains(name));
            known.extend(calculated);
            let id = self.add_constraint(constraint);
            self.pattern[id].variable = calculated.map(|name| self.variable(name, false));
        }
    }

    fn add_constraint(&mut self, constraint: &Constraint) -> ConditionId {
        let numbered = &mut |name: &Name| Some(Formula::Variable(self.variable(name, false)));
        let constraint = constraint.replacing(numbered);
        self.pattern
            .add_constraint(constraint.expect("every variable has been given a number"))
    }

    /// Adds a condition for a term, and one for each of its roles at any depth.
    fn add(&mut self, place: Place, term: &Term) -> ConditionId {
        let test = self.test(term.described());
        let id = self.pattern.add(place, test);
        self.pattern[id].negated = term.is_negated();
        self.pattern[id].variable = match term.affirmed() {
            Term::Variable(name, _) => Some(self.variable(name, false)),
            Term::Same(name) => Some(self.variable(name, true)),
            _ => None,
        };
        for written in term.roles() {
            let role = self.database.symbol(&written.name);
            let child = self.add(Place::Role { parent: id, role }, &written.filler);
            self.pattern[child].mark = written.mark;
        }
        id
    }

    fn test(&mut self, description: &Term) -> Test {
        let database = &mut *self.database;
        match description {
            Term::Frame(frame) => Test::of(database.symbol(&frame.head)),
            Term::Number(number) => Test::Is(database.number(*number)),
            Term::Party(name) => Test::Is(database.party(name).expect("the lab has been checked")),
            Term::Bound(comparison, bound) => Test::Bound(*comparison, *bound),
            Term::OneOf(values) => {
                Test::OneOf(values.iter().map(|value| database.symbol(value)).collect())
            }
            Term::Same(_) | Term::Variable(..) | Term::Not(_) => Test::Any,
        }
    }

    /// The variable with this name, which is added if it is new.
    fn variable(&mut self, name: &Name, is_role: bool) -> VariableId {
        let variable = Variable::new(self.database.symbol(name), is_role);
        let variables = &mut self.pattern.variables;
        let known = variables.position(|known| *known == variable);
        known.unwrap_or_else(|| variables.push(variable))
    }

    /// Each `=ROLE` is a variable, which a hidden antecedent binds to that role of the case. A rule
    /// that only denies has such an antecedent too, so that the case sets it off.
    fn bind_roles_of_the_case(&mut self) {
        let variables = self.pattern.variables.iter_enumerated();
        let roles: Vec<(VariableId, Node)> = variables
            .filter(|(_, variable)| variable.is_role)
            .map(|(id, variable)| (id, variable.name))
            .collect();
        if roles.is_empty() && self.pattern.inputs() > 0 {
            return;
        }
        let parent = self.pattern.add(Place::Top(Part::Case), Test::Any);
        for (variable, role) in roles {
            let id = self.pattern.add(Place::Role { parent, role }, Test::Any);
            self.pattern[id].variable = Some(variable);
            self.pattern[id].mark = Mark::Kept;
        }
    }
}
